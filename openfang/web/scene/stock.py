"""What a page's words say about stock. A promise of stock is not stock."""

import re
from collections.abc import Sequence

from openfang.core.products import Availability
from openfang.core.words import tokens
from openfang.web.scene.lexicon import meanings

_LONGEST_STATEMENT = 9  # words: a longer line is a review or a policy
_NONE_LEFT = re.compile(r"(?<![\w.,])(?:0|(?<![\w ] )[-−]\d+)(?![\w.,])")
_SOME_LEFT = re.compile(r"(?<![\w.,])[1-9]\d*(?![\w.,])")


def is_sold_out(label: str) -> bool:
    """Whether an option's label says that it cannot be ordered, as "XL - unavailable" does."""
    said = meanings("stock", label).keys()
    return bool(said & {"sold_out", "unavailable", "promised", "notify"}) and not said & {"pre_order", "back_order"}


def availability_in(lines: Sequence[str], *, can_order: bool = False) -> Availability | None:
    """What the first line that speaks of stock says. `can_order`: the product has a working button to add it."""
    if any("not_yet" in meanings("stock", line) for line in lines):
        return "pre_order" if can_order else "sold_out"
    return next(filter(None, (_availability_of(line, can_order) for line in lines)), None)


def is_unclear_statement(line: str) -> bool:
    """A line such as "Availability: 2-3 days", which may or may not mean stock."""
    label, colon, value = line.partition(":")
    is_labelled = bool(colon) and "label" in meanings("stock", label) and not _other_words(label)
    return is_labelled and bool(value.strip()) and availability_in([line]) is None


def _availability_of(line: str, can_order: bool) -> Availability | None:
    said = meanings("stock", line)
    if len(line.split()) > _LONGEST_STATEMENT or "elsewhere" in said or line.endswith("?"):
        return None
    if "notify" in said and "sold_out" not in said:
        return None if can_order else "sold_out"
    if "pre_order" in said:
        return "pre_order"
    if "back_order" in said:
        return "back_order"
    if "sold_out" in said:
        return "sold_out"
    if "promised" in said:
        return "back_order" if can_order else "sold_out"
    if "in_stock" in said:
        return "sold_out" if _NONE_LEFT.search(line) else "in_stock"
    return _bare_statement(line) if said and not _other_words(line) else None


def _bare_statement(line: str) -> Availability | None:
    """Read a line that has only words of stock. With others, "available" may be about a chat or a gift box."""
    said = meanings("stock", line)
    if "unavailable" in said:
        return "sold_out"
    counts = _SOME_LEFT.findall(line) + _NONE_LEFT.findall(line)
    is_count = len(counts) == 1 and bool(said.keys() & {"label", "left", "available"})
    if is_count:
        return "sold_out" if _NONE_LEFT.search(line) else "in_stock"
    return "in_stock" if "available" in said else None


def _other_words(line: str) -> list[str]:
    """The words of a line that are no numbers, and that the lexicon's topic of stock does not know."""
    rest = f" {' '.join(tokens(line))} "
    while said := meanings("stock", rest):
        before = rest
        for phrase in said.values():
            rest = rest.replace(f" {' '.join(tokens(phrase))} ", " ", 1)
        if rest == before:
            break
    return [word for word in rest.split() if not word.isdigit()]
