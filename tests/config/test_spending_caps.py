import tomllib
from decimal import Decimal

import pytest

from openfang.core.errors import UserError
from openfang.core.money import Money
from openfang.host.config import Config
from openfang.host.config.main_file import set_value


@pytest.mark.parametrize(
    ("typed", "amount", "currency"),
    [
        ("100 USD", "100", "USD"), ("$100", "100", "USD"), ("100usd", "100", "USD"), ("eur 99.5", "99.5", "EUR"),
        ("1,000 EUR", "1000", "EUR"), ("100,50 €", "100.50", "EUR"), ("1.299,50€", "1299.50", "EUR"),
        ("1\u202f000 euros", "1000", "EUR"), ("CHF 1’500.-", "1500", "CHF"), ("₹1,00,000", "100000", "INR"),
        ("$80 cad", "80", "CAD"), ("CA$80", "80", "CAD"), ("50.000 CLP", "50000", "CLP"), ("£20", "20", "GBP"),
        ("１００円", "100", "JPY"), ("0 USD", "0", "USD"), ("250", "250", None), ("1,250.75", "1250.75", None),
    ],
)  # fmt: skip
def test_a_cap_is_read_as_people_type_it(home, typed, amount, currency):
    set_value(home, "approvals.max_per_day", typed)
    assert Config.load(home).policy().max_per_day == Money(Decimal(amount), currency)


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("1.000 EUR", '"1000 EUR" or "1 EUR"'), ("500 kr", 'SEK or DKK.*"500 SEK"'), ("¥9000", "JPY or CNY"),
        ("€100 USD", "one currency"), ("100 USX", "one currency"), ("5k USD", "one currency"),
        ("10,00,0 EUR", "1000.50"), ("0,500 EUR", "1000.50"), ("1,000,50 EUR", "1000.50"), ("$.50", "100 USD"),
        ("-5 USD", "100 USD"), ("$-5", "100 USD"), ("-5", "100 USD"), ("inf", "100 USD"), ("nan", "100 USD"),
        ("true", "100 USD"), ("USD", "100 USD"), ("10-20 USD", "100 USD"), ("[100]", "100 USD"),
    ],
)  # fmt: skip
def test_an_unclear_cap_is_refused_with_its_fix(home, typed, fix):
    with pytest.raises(UserError, match=f"approvals.max_per_purchase: .*{fix}"):
        set_value(home, "approvals.max_per_purchase", typed)
    assert not home.config_file.exists()


def test_the_usual_currency_settles_a_bare_number_and_a_shared_sign(home):
    for key, value in {"currency": "nok", "max_per_purchase": "500 kr", "max_per_day": "900"}.items():
        set_value(home, f"approvals.{key}", value)
    assert Config.load(home).policy().max_per_day == Money(900, "NOK")

    set_value(home, "approvals.currency", "DKK")
    stored = tomllib.loads(home.config_file.read_text())["approvals"]
    assert (stored["max_per_purchase"], stored["max_per_day"]) == ("500 NOK", 900)
    with pytest.raises(UserError, match="no currency's code"):
        set_value(home, "approvals.currency", "kroner")


def test_doctor_asks_for_the_currency_of_a_bare_cap(command):
    command("config", "set", "approvals.max_per_day", "50")
    assert command("config", "get", "approvals.max_per_day") == "50"
    assert "config set approvals.currency" in command("doctor")["checks"][0]["detail"]
