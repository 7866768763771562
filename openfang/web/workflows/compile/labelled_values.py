"""The labelled values of a page that an answer repeated. Only where that is plainly all that it took from the page."""

import contextlib
import re
from collections.abc import Iterator
from decimal import Decimal

from openfang.core.figures import NUMBER
from openfang.core.snapshot import Snapshot
from openfang.core.words import tokens
from openfang.web.evidence.figures import amounts_in
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.values import kind_of, labelled_values, read_value
from openfang.web.tools import readings as reading_tools
from openfang.web.workflows.compile.model_choices import SELECTS, mentions, unquoted_words
from openfang.web.workflows.format import Do

_Readings = dict[str, tuple[Do, str]]  # by the value read: the step, and the value with its label

_SHORTEST_WORD = 4
_SIGNS = re.compile(r"[-−]?[$€£¥₹]?$")  # they belong to the value


def labelled_readings(page: Snapshot, request: str, answer: str, *, acted: bool) -> list[tuple[Do, str]]:
    """Return the steps that read the values which the answer repeated, each with the text that it reads."""
    request = unquoted_words(request)
    if SELECTS.found_in(request):
        return []
    found: _Readings = {}
    for label, value in _repeated_values(page, request, answer, acted=acted):
        _add(found, page, value, label=label)
    if acted:
        return list(found.values())
    _add_numbers_in_lines(found, page, request, _quoted_amounts(request, answer))
    if _took_more(page, request, answer, [text for _, text in found.values()]):
        return []
    return list(found.values())


def _quoted_amounts(request: str, answer: str) -> set[Decimal]:
    return amounts_in(answer) - amounts_in(request)


def _repeated_values(page: Snapshot, request: str, answer: str, *, acted: bool) -> Iterator[tuple[str, str]]:
    """Yield each label and value that the request asks for or the answer quotes.

    A chore's answer tells what was done, so there a quoted value counts only if its label is named too.
    """
    quoted = _quoted_amounts(request, answer)
    for label, value in labelled_values(page):
        if not value:
            continue
        is_asked = not acted and mentions(request, label) and f"{label}: {value}" in page.lines
        is_quoted = kind_of(value) != "text" and bool(amounts_in(value) & quoted)
        if is_asked or (is_quoted and _is_label_meant(label, page, request, answer, acted=acted)):
            yield label, value


def _is_label_meant(label: str, page: Snapshot, request: str, answer: str, *, acted: bool) -> bool:
    if _shares_a_word(label, request):
        return True
    if _is_a_row(label, page):
        return False
    return not acted or _shares_a_word(label, answer)


def _add_numbers_in_lines(found: _Readings, page: Snapshot, request: str, quoted: set[Decimal]) -> None:
    """Add a reading for each quoted number that has no label, but stands in a line about the request."""
    for line in page.lines:
        for number in NUMBER.finditer(line):
            amounts = amounts_in(number[0])
            if not amounts & quoted or any(amounts & amounts_in(text) for _, text in found.values()):
                continue
            if _shares_a_word(line, request) and not _is_a_row(line, page):
                before, after = NUMBER.sub("#", line[: number.start()]), NUMBER.sub("#", line[number.end() :])
                _add(found, page, number[0], line=f"{_SIGNS.sub('', before)}*{after}")


def _add(found: _Readings, page: Snapshot, value: str, **where: str) -> None:
    kind = kind_of(value)
    with contextlib.suppress(Unreadable):  # the label stands twice
        read = read_value(page, kind=kind, **where)
        step = Do(do=reading_tools.read_value.name, **where, **({} if kind == "text" else {"kind": kind}))
        found.setdefault(read, (step, f"{' '.join(where.values())} {read}"))


def _words(text: str) -> set[str]:
    return {word for word in tokens(text) if len(word) >= _SHORTEST_WORD and word.isalpha()}


def _shares_a_word(text: str, other: str) -> bool:
    return mentions(other, text) or not _words(text).isdisjoint(_words(other))


def _is_a_row(text: str, page: Snapshot) -> bool:
    """Whether the text is a cell of one of several records, of which the answer may have picked that day's winner."""
    lists = [each for each in page.lists if len(each.rows) > 1 and (each.key == "table" or "li" in each.key.split())]
    return any(text in row.values() for each in lists for row in each.rows)


def _took_more(page: Snapshot, request: str, answer: str, read: list[str]) -> bool:
    """Whether the answer has words of the page that neither the request nor a reading has, such as a state."""
    return bool((_words(answer) & _words(" ".join(page.lines[1:]))) - _words(" ".join([request, *read])))
