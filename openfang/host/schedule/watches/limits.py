"""Whether a number has passed a limit, or has moved far enough. Pure."""

from decimal import Decimal

from openfang.core.schedules import Condition


def unit_wanted(condition: Condition) -> str:
    """The unit that the value must be in. Empty for "drops by 10%", which fits any value."""
    return "" if condition.kind in ("drops", "rises") and condition.unit == "%" else condition.unit


def is_past(condition: Condition, amount: Decimal) -> bool:
    assert condition.amount is not None
    if amount == condition.amount:
        return condition.or_equal
    return amount < condition.amount if condition.kind == "below" else amount > condition.amount


def has_moved(condition: Condition, mark: Decimal, amount: Decimal) -> bool:
    distance = mark - amount if condition.kind == "drops" else amount - mark
    needed = condition.amount or Decimal(0)
    return distance > 0 and distance >= (abs(mark) * needed / 100 if condition.unit == "%" else needed)


def next_mark(condition: Condition, mark: Decimal, amount: Decimal) -> Decimal:
    """The amount to measure the next move from: the peak since the last alert, so that small steps add up."""
    if has_moved(condition, mark, amount):
        return amount
    return max(mark, amount) if condition.kind == "drops" else min(mark, amount)


def moved_in_words(condition: Condition) -> str:
    return "dropped" if condition.kind == "drops" else "rose"
