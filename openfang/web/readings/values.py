"""One value of a page, by its label or by the words around it."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal

from openfang.core.figures import parse_figure
from openfang.core.snapshot import Snapshot
from openfang.core.text import one_line
from openfang.core.words import tokens
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.dates import parse_moment

Kind = Literal["text", "number", "date"]

_LABELLED_LINE = re.compile(r"([^:：]{1,60}?) ?(?::(?: |$)|：)(.*)")
_ANY_DAY = date(2000, 1, 1)


class Blank(Unreadable):
    """The label is there, with nothing after it."""


def labelled_values(page: Snapshot) -> Iterator[tuple[str, str]]:
    """A label that ends its line has its value in the next element, which is then among the page's pairs."""
    pairs = [(label.rstrip(":： "), value) for label, value in page.pairs if not _holds_its_value(label)]
    paired = {label for label, _ in pairs}
    for line in page.lines:
        if (match := _LABELLED_LINE.fullmatch(line)) and (match[2] or match[1] not in paired):
            yield match[1], match[2]
    yield from pairs


def kind_of(text: str) -> Kind:
    if parse_moment(text, _ANY_DAY, day_first=False):
        return "date"
    figure = parse_figure(text)
    return "number" if figure and not re.search(r"[^\W\d_]{4}", figure.before) else "text"


def read_value(page: Snapshot, *, label: str = "", line: str = "", kind: Kind = "text") -> str:
    """A `label` may also be an id or a class. `line` has `*` for the value, and `#` for any other number."""
    if re.fullmatch(r"[.#][\w-]+", label):
        found = [page.marks[label]] if label in page.marks else []
    elif label:
        found = [value for name, value in labelled_values(page) if tokens(name) == tokens(label)]
    else:
        found = list(_in_lines(page, line))
    name = label or line
    fitting = {value for value in found if value and (kind == "text" or kind_of(value) == kind)}
    if len(fitting) == 1:
        return fitting.pop()
    if fitting:
        raise Unreadable(f'The page has {len(fitting)} values for "{name}": {one_line(", ".join(sorted(fitting)))}.')
    if other := next(filter(None, found), None):
        raise Unreadable(f'"{name}" is "{one_line(other, 60)}", which is no {kind}.')
    raise Blank(f'"{name}" is blank.') if found else Unreadable(f'The page does not show "{name}".')


def _holds_its_value(label: str) -> bool:
    match = _LABELLED_LINE.fullmatch(label)
    return bool(match and match[2])


def _in_lines(page: Snapshot, line: str) -> Iterator[str]:
    pattern = re.escape(line).replace(r"\*", "(.*)", 1).replace(r"\*", ".*").replace(r"\#", r"(?:#|[-−]?\d[\d.,:/-]*)")
    pattern = re.sub(r"([a-z]{3,}?)(?:e?s|e)?(?![a-z])", r"\1(?:e?s|e)?", pattern)  # "1 match", "2 matches"
    size = line.count("\n") + 1
    for start in range(len(page.lines)):
        if "*" in line and (match := re.fullmatch(pattern, "\n".join(page.lines[start : start + size]), re.I)):
            yield match[1].strip()
