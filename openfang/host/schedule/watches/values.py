"""Finds the numbers in a text, each with its sign, its unit and the label that it stands beside. Pure."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from openfang.core.currencies import CURRENCY_SIGN, is_plainly_a_code, owners_of_sign
from openfang.core.data import Data
from openfang.core.figures import NUMBER, DecimalMark, decimal_mark_of, parse_figure, plain_digits
from openfang.core.text import one_line
from openfang.host.schedule.watches.lines import AGO, cells_of, plain_line

MAX_NAME_CHARS = 80
_SCALES = {"k": 1000, "K": 1000, "M": 10**6, "bn": 10**9, " thousand": 1000, " million": 10**6, " billion": 10**9}
_MEASURE = r"(?:[kKMGT]i?B|°[CF]?|[mk]g|[ck]m|mm|ms|[kM]Wh?|min|[gmsh])(?![\w'])"
_VALUE = re.compile(
    rf"(?P<open>\()?(?P<minus>[-–−]|− )?(?:(?P<before>{CURRENCY_SIGN})\.? ?(?P<inner_minus>[-–−] ?)?)?"
    rf"(?P<number>{NUMBER.pattern})(?P<late_minus>(?<=[.,]\d\d)[-−](?!\S))?(?:[.,]-+)?"
    rf"(?P<scale>(?:{'|'.join(_SCALES)})\b)?"
    rf"(?: ?(?P<after>%|percent\b|(?:{CURRENCY_SIGN})(?!\d)|{_MEASURE}))?(?(open)(?P<close>\))?)"
)
_MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|märz|apr(?:il)?|ma[iy]|ju[nl][eiy]?|aug(?:ust)?|sep(?:t|tember)?"
    r"|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\b\.?"
)
_YEAR, _WHOLE = r"(?:19|20)\d\d", r"(?![\d%]|[.,]\d)"
_NO_VALUE = re.compile(
    "|".join([
        r"https?://\S+|(?<!\S)[^\s@]+@\S+",
        rf"\b{_YEAR}-\d\d(?:-\d\dT?)?{_WHOLE}|\b\d\d?[./-]\d\d?[./-](?:\d\d){{1,2}}{_WHOLE}",
        r"(?<![\d.,])\d\d?:\d\d(?::\d\d)?(?i: ?[ap]m\b)?",
        rf"(?i:(?<![\d.,])\d\d?(?:st|nd|rd|th|\.)? {_MONTH}(?:,? {_YEAR}{_WHOLE})?)",
        rf"(?i:\b{_MONTH} (?:\d\d?(?:st|nd|rd|th)?(?:,? {_YEAR})?|{_YEAR}){_WHOLE})",
        rf"(?i:©|\(c\)|copyright) ?{_YEAR}(?: ?[-–] ?{_YEAR})?",
        AGO.pattern,
        r"(?<=\d)(?: ?/ ?| (?:out )?of )\d+(?:[.,]\d+)*",  # the 5 of "3 of 5"
    ])
)  # fmt: skip
_PART_OF_A_NAME = re.compile(r"(?:[A-Za-z][-_]?|#|[*•…]{2} ?|\d[-–])$")  # Q4, INV-50, #12, ••1234
_WORD = re.compile(r"[^\W\d_]")


class Value(Data, frozen=True):
    name: str
    text: str  # as the page shows it
    amount: Decimal
    unit: str = ""  # a currency's sign or code, "%", or a measure such as "GB"
    column: str = ""  # of a table
    heading: str = ""  # the one that it stands under
    stands_alone: bool = False  # its line has no words, so its name is the line before
    is_badge: bool = False  # a count in brackets, as in "Basket (0)"

    @property
    def label(self) -> str:
        return f"{self.name} {self.column}".strip()

    @property
    def in_words(self) -> str:
        return f"{self.label or 'The value'} is {self.text}"


def currencies_of(unit: str) -> set[str]:
    """The currencies that a unit may stand for. Empty if it is no currency's sign."""
    return set() if re.fullmatch(_MEASURE, unit) else set(owners_of_sign(unit))


def units_agree(one: str, other: str) -> bool:
    """Whether two units can be compared. A bare number fits any, and a bare $ each currency that uses it."""
    if not one or not other:
        return True
    return one.lower() == other.lower() or bool(currencies_of(one) & currencies_of(other))


def whole_value(text: str) -> Value | None:
    """Reads a text that begins with its only number, such as "−$1,299.00" or "5 seats". The rest is its name."""
    text = plain_digits(text).removeprefix("+")
    if not (match := _VALUE.match(text)):
        return None
    value, rest = _value_of(match, None), text[match.end() :]
    if not value or re.match(r"\w|.*\d", rest):
        return None
    return value.model_copy(update={"name": _name(rest)})


def values_in_fields(fields: Mapping[str, str]) -> list[Value]:
    mark = _decimal_mark(list(fields.values()))
    named = [(name, value) for name, text in fields.items() for value in _values_in(text, mark)]
    return [value.model_copy(update={"name": name, "is_badge": False}) for name, value in named]


def values_in_lines(lines: Sequence[str]) -> list[Value]:
    """Finds the values in lines of Markdown or plain text."""
    mark = _decimal_mark([plain_line(line) for line in lines])
    currency = _currency_of_sums(lines)
    values: list[Value] = []
    heading, last_label, columns = "", "", list[str]()
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        cells = cells_of(line)
        if re.fullmatch(r"\|(?: -+ \|)+", following) and not _is_row_of_data(cells):
            columns = cells
            continue
        if not line.startswith("|"):
            columns = []
        found = list(_values_in_row(cells, columns, mark))
        for value in found:
            update: dict[str, object] = {"heading": heading}
            if not value.name:
                update |= {"name": last_label, "stands_alone": True}
            if not value.unit and value.amount.as_tuple().exponent == -2:
                update["unit"] = currency
            values.append(value.model_copy(update=update))
        if (label := _label_of(cells, found)) is not None:
            last_label = label
            if line.startswith("#"):
                heading = label
    return _told_apart_by_heading(values)


def _label_of(cells: Sequence[str], found: Sequence[Value]) -> str | None:
    """The name that a line lends to bare numbers below it. None if it has no words to lend."""
    text = " ".join(cells)
    if not _WORD.search(text):
        return None
    if not found:
        return _name(_NO_VALUE.sub(" ", text))
    return found[0].name if any(value.name for value in found) else None


def _told_apart_by_heading(values: Sequence[Value]) -> list[Value]:
    """Puts the heading in front of each label that occurs under several headings."""
    headings = Counter(label for label, _ in {(value.label, value.heading) for value in values})
    return [
        value.model_copy(update={"name": f"{value.heading} {value.name}".strip()})
        if headings[value.label] > 1
        else value
        for value in values
    ]


def _currency_of_sums(lines: Sequence[str]) -> str:
    """The only currency that heads a column or a list, as "USD" or "Amount (EUR)" does."""
    headers = (
        re.fullmatch(r"([A-Z]{3})|\D{1,30}(?:\(|in )([A-Z]{3})\)?", cell) for line in lines for cell in cells_of(line)
    )
    codes = {code for header in headers if header and is_plainly_a_code(code := header[1] or header[2])}
    return codes.pop() if len(codes) == 1 else ""


def _is_row_of_data(cells: Sequence[str]) -> bool:
    """Whether a row holds figures other than years. Markdown makes a header of any table's first row."""
    figures = [value for cell in cells if (value := whole_value(cell)) and not value.name]
    return any(not re.fullmatch(_YEAR, value.text) for value in figures)


def _values_in_row(cells: Sequence[str], columns: Sequence[str], mark: DecimalMark | None) -> Iterator[Value]:
    if len(cells) == 1:
        yield from _values_in(cells[0], mark)
        return
    found = [list(_values_in(cell, mark)) for cell in cells]
    is_text = [_is_text_cell(cell, found[at], is_first=at == 0) for at, cell in enumerate(cells)]
    row = next((_name(cell) for cell, holds in zip(cells, is_text, strict=True) if holds), "")
    for at, values in enumerate(found):
        column = _name(columns[at]) if at < len(columns) else ""
        if not is_text[at]:
            yield from (value.model_copy(update={"name": row or value.name, "column": column}) for value in values)


def _is_text_cell(cell: str, values: Sequence[Value], *, is_first: bool) -> bool:
    """Whether a cell holds words and no value. In a row's first cell, a number among words is part of its name."""
    if not _WORD.search(cell):
        return False
    if not values:
        return True
    return is_first and bool(values[0].name)


def _values_in(line: str, mark: DecimalMark | None) -> Iterator[Value]:
    """Yields a line's values, each named by the words before it, else those after it, else like the one before."""
    if not re.search(r"\d", line):
        return
    line = _NO_VALUE.sub(" ", plain_digits(line))
    matches = [match for match in _VALUE.finditer(line) if not _is_part_of_a_name(match)]
    edges = [0, *(edge for match in matches for edge in match.span()), len(line)]
    words = [_name(line[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    names_follow = not words[0] and bool(words[-1])  # "3 open, 5 closed"
    is_lone_and_unlabelled = len(matches) == 1 and not re.search(r"[:=]", line)
    name = ""
    for at, match in enumerate(matches):
        name = (words[at + 1] if names_follow else words[at]) or name
        if is_lone_and_unlabelled and words[0] and len(words[1].split()) <= 2:
            name = f"{name} {words[1]}".strip()  # "Only 3 seats left"
        if value := _value_of(match, mark):
            yield value.model_copy(update={"name": name})


def _is_part_of_a_name(match: re.Match[str]) -> bool:
    if match["before"] or match["after"] or match["open"] or re.search(r"[.,]\d", match["number"]):
        return False
    before, after = _just_before(match, match.start("number")), match.string[match.end() : match.end() + 1]
    return bool(_PART_OF_A_NAME.search(before) or re.match(r"[A-Za-z]", after))


def _just_before(match: re.Match[str], position: int) -> str:
    return match.string[max(position - 3, 0) : position]


def _value_of(match: re.Match[str], mark: DecimalMark | None) -> Value | None:
    unit = match["before"] or match["after"] or ""
    if match["before"] and match["after"] in currencies_of(match["before"]):  # $25 CAD
        unit = match["after"]
    follows_a_number = _just_before(match, match.start())[-1:].isdigit()  # a range's dash is no minus
    is_negative = (match["minus"] and not follows_a_number) or match["inner_minus"] or match["late_minus"]
    signed = f"({match['number']})" if match["close"] and not is_negative else match["number"]
    # With nothing else to go by, 1.299 € is a thousand and more, and $1.299 is not.
    if mark is None:
        currencies = currencies_of(unit)
        groups_with_dots = bool(currencies) and currencies.isdisjoint({"USD", "GBP"})
        mark = "," if groups_with_dots and "." in match["number"] else "."
    if not (figure := parse_figure(signed, mark)):
        return None
    amount = figure.amount * _SCALES.get(match["scale"], 1)
    brackets_mean_minus = figure.amount < 0  # as in an account's "(12.50)"
    is_aside = bool(match["close"]) and not brackets_mean_minus
    return Value(
        name="",
        text=match[0] if brackets_mean_minus else match[0].strip("()"),
        amount=-amount if is_negative else amount,
        unit="%" if unit == "percent" else unit,
        is_badge=is_aside and not unit,
    )


def _decimal_mark(texts: Sequence[str]) -> DecimalMark | None:
    """The decimal mark that the texts use. None if no number among them settles it."""
    texts = [_NO_VALUE.sub(" ", text) for text in texts]
    mark = decimal_mark_of(texts, ".")
    return mark if mark == decimal_mark_of(texts, ",") else None


def _name(words: str) -> str:
    name = re.sub(r"^[\W_]+|[\W_]+$", "", " ".join(words.split()))
    return one_line(name, MAX_NAME_CHARS) if _WORD.search(name) else ""
