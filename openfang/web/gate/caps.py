"""Spending caps. They compare numbers, whatever the currency."""

from decimal import Decimal

from openfang.core.policy import Policy


def over_cap(total: Decimal | None, spent_today: Decimal, policy: Policy) -> str | None:
    if policy.max_per_purchase is None and policy.max_per_day is None:
        return None
    if total is None:
        return "The page shows no total, so it cannot be held to your spending cap."
    if policy.max_per_purchase is not None and total > policy.max_per_purchase:
        return f"The total of {total} is over approvals.max_per_purchase, which is {policy.max_per_purchase}."
    if policy.max_per_day is not None and spent_today + total > policy.max_per_day:
        return f"{total} on top of today's {spent_today} is over approvals.max_per_day, which is {policy.max_per_day}."
    return None
