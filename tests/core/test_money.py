from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openfang.core.money import Money, find_prices, parse_price


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$1,299.00", "1299", "USD"),
        ("1.299,00 €", "1299", "EUR"),
        ("13,99\xa0$", "13.99", "USD"),
        ("CHF 1’299.50", "1299.5", "CHF"),
        ("￥１，２８０", "1280", "JPY"),
        ("2 for $5", "5", "USD"),
        ("2 $5.00", "5", "USD"),
        ("$ 89 99", "89.99", "USD"),
        ("19€99", "19.99", "EUR"),
        ("-$5.00", "-5", "USD"),
        ("Mug - $5.00", "5", "USD"),
        ("₹1,23,456.00", "123456", "INR"),
        ("50,- Kč", "50", "CZK"),
        ("17 260 руб.", "17260", "RUB"),
        ("US $1.99", "1.99", "USD"),
        ("R$ 49,90", "49.9", "BRL"),
        ("20 dollars", "20", "USD"),
        ("4.81", "4.81", None),
    ],
)
def test_a_price_is_read_in_any_locale(text, amount, currency):
    assert parse_price(text) == Money(Decimal(amount), currency)


def test_a_hint_settles_only_a_shared_sign():
    assert parse_price("$44.900", "CLP") == Money(Decimal(44900), "CLP")
    assert parse_price("€5", "CLP") == Money(Decimal(5), "EUR")


def test_only_numbers_with_a_currency_are_found_in_prose():
    found = find_prices("3 kraft boxes, order 1001: $10-$20, shipping 4,99 €")
    assert [str(price) for price in found] == ["$10.00", "$20.00", "€4.99"]
    assert parse_price("Call us") is None


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.decimals(-(10**7), 10**7, places=2), st.sampled_from(["USD", "EUR", "GBP", "CHF", "SEK", None]))
def test_what_is_printed_reads_back(amount, currency):
    assert parse_price(str(Money(amount, currency))) == Money(amount, currency)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789.,'’ -$€£¥１，٣²USDfor", max_size=14))
def test_any_text_gives_a_finite_price_or_none(text):
    found = [*find_prices(text), parse_price(text)]
    assert all(price is None or price.amount.is_finite() for price in found)
