"""How many of a product. A number is a quantity only where it cannot be part of the name."""

import re
from dataclasses import dataclass

from openfang.core.counts import COUNT, TIMES_AFTER_NAME, TIMES_BEFORE_NAME, read_count
from openfang.core.matching import is_named, mentions, words_and_numbers
from openfang.web.commands.command import not_understood
from openfang.web.commands.names import is_plural
from openfang.web.commands.phrase import GAP, LITERAL, PART_ENDS, START, ShoppingPhrase
from openfang.web.commands.vocabulary import LARGEST_BARE_COUNT, MEASURE, THINGS, UNIT


@dataclass(frozen=True)
class Quantity:
    count: int | None = None
    more: bool = False  # on top of what the cart holds
    has_times_sign: bool = False  # "2 x milk": a line of a shopping list
    doubtful_number: str = ""  # as it was written, if only the shop can tell it from a name: "7 Wonders"


def take_marked_count(phrase: ShoppingPhrase) -> int | None:
    """Cuts out a count that is marked as one, such as "quantity 3", wherever it stands."""
    match = phrase.take(rf"(?:with |and )?(?:an? )?(?:quantity|qty)(?: of|:| =)? ?({COUNT})")
    match = match or phrase.take(rf"(?<=, )({COUNT}) of them")
    return read_count(match[1]) if match else None


def take_quantity(phrase: ShoppingPhrase, marked: int | None) -> Quantity:
    """Cuts out how many are wanted. `marked` is what `take_marked_count` found, and the two must agree."""
    more = phrase.take(rf"{START}another(?: of)?") or phrase.take(rf"{START}({COUNT}) more(?! than)", leaving=r"")
    if more and more.groups():
        phrase.take(rf"{START}(?:pairs? )?of")
        return Quantity(_checked_count(marked, read_count(more[1])), more=True)
    if sides := phrase.find(rf"{START}(\d\d? ?[x×] \d\d?) (?!{MEASURE})\w+"):
        raise not_understood(sides[1], 'If it is a size, put the name in quotes. If not, write 2 x "the name".')
    times = phrase.take(rf"{START}{TIMES_BEFORE_NAME}")
    times = times or phrase.take(rf"{TIMES_AFTER_NAME}{PART_ENDS}")
    if times:
        return Quantity(_checked_count(marked, int(times[1])), bool(more), has_times_sign=True)
    counted = phrase.take(rf"{START}({COUNT}) (?:(?:pairs?|units?|pieces|cop(?:y|ies)|packs) )?of")
    counted = counted or phrase.take(rf"{START}({COUNT})(?: pairs?| units?)?(?= {GAP}|$| {LITERAL}(?: {GAP}|$))")
    if counted:
        return Quantity(_checked_count(marked, read_count(counted[1])), bool(more))
    if marked is not None:
        return Quantity(_checked_count(None, marked), bool(more))
    count, doubtful_number = _take_bare_number(phrase)
    return Quantity(count, bool(more), doubtful_number=doubtful_number)


def is_number_in_name(numbered_name: str, titles: list[str]) -> bool:
    """Whether a leading number is part of the name, going by the titles that a shop finds for it.

    A "Set of 2 Mugs" counts only if no product is called just "Mug".
    """
    if any(is_named(title, numbered_name) for title in titles):
        return True
    if any(is_named(title, numbered_name.partition(" ")[2]) for title in titles):
        return False
    start = " ".join(words_and_numbers(numbered_name)[:2])
    return any(
        f" {start} " in f" {' '.join(words_and_numbers(title))} " and mentions(title, numbered_name) for title in titles
    )


def _checked_count(marked: int | None, count: int) -> int:
    if marked is not None and marked != count:
        raise not_understood(f"quantity {marked}", "Give one quantity for each product.")
    if count == 0:
        raise not_understood("0", 'To take a product out, say "remove the mug from my cart".')
    return count


def _take_bare_number(phrase: ShoppingPhrase) -> tuple[int | None, str]:
    """Cuts out a leading number that is a count. Returns it, and its spelling if it may belong to the name.

    "3 mugs" are three, "2 Person Tent" is a name, and "501 jeans" could be either.
    """
    if unclear := phrase.find(
        rf"{START}\d+[.,–-]\d+(?= )(?! {MEASURE})|(?:cheapest|rated) (?!one)(?:{COUNT})(?! {MEASURE})"
    ):
        raise not_understood(phrase.spelled(unclear[0]), 'Begin with a whole number: "2 of the cheapest mug".')
    match = phrase.find(rf"{START}(the )?({COUNT})(?= )(?! {UNIT})")
    if not match:
        return None, ""
    has_article, number, count = bool(match[1]), match[2], read_count(match[2])
    following = phrase.text[match.end() :].partition(GAP)[0].strip()
    name = phrase.spelled(following)
    may_measure = re.match(MEASURE, name, re.IGNORECASE)
    if may_measure and (has_article or not is_plural(name)):
        return None, ""
    is_large = count > LARGEST_BARE_COUNT
    is_common_plural = name.islower() and is_plural(name)
    if has_article and (is_large or not is_common_plural):
        return None, ""
    if has_article or is_large:
        raise not_understood(
            f"{number} {name}", f'For a quantity write {count} x {name}. For a name write "{number} {name}" in quotes.'
        )
    phrase.cut(*match.span())
    is_spelled_out = number.isalpha() and number.islower()
    is_plain_plural = name[:1].islower() and is_plural(name) and not may_measure
    is_certain = is_spelled_out or is_plain_plural or count == 1 or re.search(rf"^\d|\b(?:{THINGS})$", name)
    return _checked_count(None, count), "" if is_certain else number
