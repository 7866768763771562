"""The rates change with their package, so each amount is far from its cap."""

from decimal import Decimal

import pytest

from openfang.core.exchange_rates import reference_rates
from openfang.core.money import Money, Spend
from openfang.core.policy import Policy
from openfang.web.gate.caps import conversion_notes, over_cap

PER_PURCHASE = Policy(max_per_purchase=Money(Decimal(100), "USD"))
PER_DAY = Policy(max_per_day=Money(Decimal(100), "USD"))
MONTH = f"{reference_rates().month:%B %Y}"


def spend(amount, *currencies):
    return Spend(Decimal(amount), currencies)


@pytest.mark.parametrize("paid", [spend(100, "USD"), spend(5000, "JPY"), spend(19990, "CLP"), spend(0)])
def test_a_payment_within_the_cap_is_let_through(paid):
    assert over_cap(paid, [spend(500, "USD")], PER_PURCHASE) is None


@pytest.mark.parametrize(
    ("paid", "reason"),
    [
        (spend("100.01", "USD"), "The total of 100.01 USD is over approvals.max_per_purchase, which is 100.00 USD."),
        (spend(60, "KWD"), f"reference rates for {MONTH}"),
        (spend(5000, "JPY", "CNY"), "5,000.00 JPY or CNY, about"),
        (spend(1), "does not say its currency"),
        (spend(1, "KPW"), "none from KPW to USD"),
        (None, "no total"),
    ],
)
def test_a_refusal_says_why(paid, reason):
    assert reason in over_cap(paid, [], PER_PURCHASE)


def test_the_day_converts_each_payment_from_its_own_currency():
    assert over_cap(spend(40, "USD"), [spend(2000, "JPY"), spend(9000, "CLP")], PER_DAY) is None
    assert MONTH in over_cap(spend(40, "USD"), [spend(2000, "JPY"), spend(25, "KWD")], PER_DAY)
    assert "earlier payment of 3.00 cannot be held" in over_cap(spend(1, "USD"), [spend(3)], PER_DAY)


def test_a_cap_in_the_payments_own_currency_needs_no_rate():
    policy = Policy(max_per_day=Money(Decimal(10), "KPW"))
    assert over_cap(spend(5, "KPW"), [spend(5, "KPW")], policy) is None
    assert conversion_notes(spend(5, "KPW"), policy) == []


def test_a_cap_with_no_currency_compares_numbers():
    policy = Policy(max_per_day=Money(Decimal(100)))
    assert over_cap(spend(60, "KWD"), [spend(40)], policy) is None
    assert "on top of today's 40.00 is over" in over_cap(spend(61, "JPY"), [spend(40)], policy)


def test_a_conversion_goes_by_the_rates_and_never_rounds_down():
    rates = reference_rates()
    assert rates.convert(Money(Decimal(10_000), "GBP"), "EUR") == 10_000 * rates.per_pound["EUR"]
    assert rates.convert(Money(Decimal(1), "VND"), "USD") == Decimal("0.01")
