"""The labelled values of a page that an answer repeated. Only where that is plainly all that it took from the page."""

import contextlib
import re

from openfang.core.figures import NUMBER
from openfang.core.snapshot import Snapshot
from openfang.core.words import tokens
from openfang.web.evidence.figures import amounts_in
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.values import kind_of, labelled_values, read_value
from openfang.web.workflows.compile.model_choices import SELECTS, mentions, words_of
from openfang.web.workflows.format import Do

_SHORTEST_WORD = 4
_SIGNS = re.compile(r"[-−]?[$€£¥₹]?$")  # they belong to the value


def labelled_readings(page: Snapshot, request: str, answer: str, *, acted: bool) -> list[tuple[Do, str]]:
    """Each step, with the text that it reads. A chore's answer tells what was done, so there it must name the label."""
    request = words_of(request)
    if SELECTS.found_in(request):
        return []
    quoted = amounts_in(answer) - amounts_in(request)
    found: dict[str, tuple[Do, str]] = {}
    for label, value in labelled_values(page):
        is_quoted = kind_of(value) != "text" and bool(amounts_in(value) & quoted)
        is_asked = mentions(request, label) and f"{label}: {value}" in page.lines and not acted
        is_named = _shares_a_word(label, request) or (_shares_a_word(label, answer) and not _is_a_row(label, page))
        is_alone = not acted and not _is_a_row(label, page)
        if value and (is_asked or (is_quoted and (is_named or is_alone))):
            _add(found, page, value, label=label)
    for line in page.lines if not acted else ():
        for number in NUMBER.finditer(line):
            is_new = not any(amounts_in(number[0]) & amounts_in(text) for _, text in found.values())
            before, after = NUMBER.sub("#", line[: number.start()]), NUMBER.sub("#", line[number.end() :])
            if (
                is_new
                and amounts_in(number[0]) & quoted
                and _shares_a_word(line, request)
                and not _is_a_row(line, page)
            ):
                _add(found, page, number[0], line=f"{_SIGNS.sub('', before)}*{after}")
    return (
        []
        if not acted and _took_more(page, request, answer, [text for _, text in found.values()])
        else list(found.values())
    )


def _add(found: dict[str, tuple[Do, str]], page: Snapshot, value: str, **where: str) -> None:
    kind = kind_of(value)
    with contextlib.suppress(Unreadable):  # the label stands twice
        read = read_value(page, kind=kind, **where)
        step = Do(do="read_value", **where, **({} if kind == "text" else {"kind": kind}))
        found.setdefault(read, (step, f"{' '.join(where.values())} {read}"))


def _words(text: str) -> set[str]:
    return {word for word in tokens(text) if len(word) >= _SHORTEST_WORD and word.isalpha()}


def _shares_a_word(text: str, other: str) -> bool:
    return mentions(other, text) or not _words(text).isdisjoint(_words(other))


def _is_a_row(text: str, page: Snapshot) -> bool:
    """One of several records, of which the answer may have picked the one that won that day."""
    lists = [each for each in page.lists if len(each.rows) > 1 and (each.key == "table" or "li" in each.key.split())]
    return any(text in row.values() for each in lists for row in each.rows)


def _took_more(page: Snapshot, request: str, answer: str, read: list[str]) -> bool:
    """The answer has words of the page that neither the request nor a reading has, such as a state."""
    return bool((_words(answer) & _words(" ".join(page.lines[1:]))) - _words(" ".join([request, *read])))
