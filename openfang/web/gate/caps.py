"""Spending caps. A payment in another currency than its cap is converted by reference rates."""

from collections.abc import Sequence
from decimal import Decimal

from openfang.core.currencies import TABLE
from openfang.core.exchange_rates import reference_rates
from openfang.core.money import Money, Spend
from openfang.core.policy import Policy


class _NoRate(Exception):
    """Holds the end of a sentence that says why."""


def over_cap(spend: Spend | None, spent_today: Sequence[Spend], policy: Policy) -> str | None:
    """Why the payment is refused, if it is."""
    caps = [("max_per_purchase", policy.max_per_purchase, ()), ("max_per_day", policy.max_per_day, spent_today)]
    for name, cap, earlier in caps:
        if cap is None:
            continue
        if spend is None:
            return "The page shows no total, so it cannot be held to your spending cap."
        if reason := _objection(spend, earlier, cap, f"approvals.{name}"):
            return reason
    return None


def conversion_notes(spend: Spend | None, policy: Policy) -> list[str]:
    """Return sentences for the question that say what the payment counts as in the currency of each cap."""
    notes = []
    for currency in dict.fromkeys(cap.currency for cap in (policy.max_per_purchase, policy.max_per_day) if cap):
        if spend and _is_converted(spend, currency):
            try:
                counted = _written(_value(spend, currency), currency)
            except _NoRate:
                continue  # it is refused, and no question is asked
            notes.append(f"For your spending cap, {_as_shown(spend)} counts as {counted}, by {reference_rates()}.")
    return notes


def _objection(spend: Spend, earlier: Sequence[Spend], cap: Money, name: str) -> str | None:
    limit = f"{name}, which is {_written(cap.amount, cap.currency)}"
    values = []
    for each in (spend, *earlier):
        try:
            values.append(_value(each, cap.currency))
        except _NoRate as why:
            what = "The total" if each is spend else "Today's earlier payment"
            return f"{what} of {_as_shown(each)} cannot be held to {limit}: {why}."
    if sum(values) <= cap.amount:
        return None
    total = _as_shown(spend)
    if _is_converted(spend, cap.currency):
        total += f", about {_written(values[0], cap.currency)},"
    if earlier:
        total += f" on top of today's {_written(sum(values[1:], Decimal(0)), cap.currency)}"
    is_converted = any(_is_converted(each, cap.currency) for each in (spend, *earlier))
    rates = f" That is by {reference_rates()}." if is_converted else ""
    return f"The total of {total} is over {limit}.{rates}"


def _value(spend: Spend, currency: str | None) -> Decimal:
    """Convert a payment, at the dearest reading of its sign. A cap with no currency compares bare numbers."""
    if currency is None or not spend.amount:
        return spend.amount
    if not spend.currencies:
        raise _NoRate("the page does not say its currency")
    values = []
    for code in spend.currencies:
        if (value := reference_rates().convert(Money(spend.amount, code), currency)) is None:
            raise _NoRate(f"{reference_rates()} have none from {code} to {currency}")
        values.append(value)
    return max(values)


def _is_converted(spend: Spend, currency: str | None) -> bool:
    return bool(currency and spend.amount) and spend.currencies != (currency,)


def _as_shown(spend: Spend) -> str:
    return _written(spend.amount, " or ".join(spend.currencies))


def _written(amount: Decimal, currency: str | None) -> str:
    """Format an amount with its currency's code, since the sign may be what is in doubt."""
    is_whole = currency in TABLE.without_cents and amount == amount.to_integral_value()
    return f"{amount:,.{0 if is_whole else 2}f} {currency or ''}".strip()
