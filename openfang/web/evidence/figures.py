"""Finds the dates and numbers of an answer that are on no page which was read, and do not follow from one."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property

from openfang.core.figures import NUMBER, amount_of, plain_digits
from openfang.core.snapshot import RecordList, Snapshot
from openfang.core.tasks import Task
from openfang.web.evidence.arithmetic import of_columns, of_pairs, subset_sums
from openfang.web.readings.dates import WrittenDate, dates_in

_FEW_NUMBERS = 25  # among more, some pair would add up to almost anything
_NO_FIGURE = re.compile(r"\S+://\S+|\{\{.*?\}\}|(?m:^[\W_]*\d{1,3}[.)|] )|(?<![\w.])(?:~|\.{0,2})(?:/[\w.()-]+){2,}")
_TIME = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::\d\d)?(?![\d:])")
_REF = re.compile(r"\[ref=\w+\]")
_MAX_QUOTED = 5


def unsupported_figures(answer: str, task: Task) -> list[str]:
    """Return the first few figures of the answer that nothing which the task saw bears out."""
    conversation = task.conversation
    said = [conversation.request, *(step.aside for step in conversation.steps if step.from_user)]
    shown = [conversation.notes, conversation.opening, conversation.url, *conversation.remembered.values()]
    shown += [text for exchange in conversation.earlier for text in (exchange.request, exchange.answer)]
    shown += [step.page for step in conversation.steps]
    shown += [text for result in conversation.results for text in (result.text, result.note, result.page)]
    if any(result.image for result in conversation.results):  # what a picture shows cannot be checked
        return []
    return figures_not_in(answer, "\n".join(said), shown, task.journal.pages)


def figures_not_in(answer: str, request: str, texts: Iterable[str], pages: list[Snapshot]) -> list[str]:
    if not re.search(r"\d", answer):
        return []
    page_texts = [text for page in pages for text in _texts_of(page)]
    known = _Known(request, _REF.sub("", "\n".join([request, *texts, *page_texts])), pages)
    rest = "\n".join(map(plain_digits, _NO_FIGURE.sub(" ", answer).splitlines()))
    missing = []
    for day in list(dates_in(rest)):
        rest = rest.replace(day.text, " ")
        if not known.has_date(day):
            missing.append(day.text)
    missing += [time[0] for time in _TIME.finditer(rest) if (int(time[1]) % 12, time[2]) not in known.times]
    missing += known.unexplained(NUMBER.findall(_TIME.sub(" ", rest)), answer)
    return list(dict.fromkeys(missing))[:_MAX_QUOTED]


def without_dates(text: str) -> str:
    """Blank out the dates and the times of day."""
    text = "\n".join(map(plain_digits, text.splitlines()))
    for day in list(dates_in(text)):
        text = text.replace(day.text, " ")
    return _TIME.sub(" ", text)


def amounts_in(text: str) -> set[Decimal]:
    """Return every way to read each number, and the parts of those that may be several."""
    found: set[Decimal] = set()
    for number in NUMBER.findall(text):
        readings = _readings(number)
        found |= readings
        if not readings:  # such as a version
            found.update(*map(_readings, re.split("[.,]", number)))
        elif " " in number:
            found.update(*map(_readings, number.split(" ")))
    return found


class _Known:
    """The dates, times and numbers that a task was given or saw."""

    def __init__(self, request: str, text: str, pages: list[Snapshot]) -> None:
        self._request = request
        self._text = "\n".join(map(plain_digits, dict.fromkeys(text.splitlines())))
        self._pages = pages

    @cached_property
    def times(self) -> set[tuple[int, str]]:
        hours = {(int(hour) % 12, "00") for hour in re.findall(r"(?i)\b(\d\d?) ?(?:[ap]\.?m|h|uhr)\b", self._text)}
        return hours | {(int(time[1]) % 12, time[2]) for time in _TIME.finditer(self._text)}

    @cached_property
    def _dates(self) -> list[WrittenDate]:
        return [day for line in self._text.splitlines() if re.search(r"\d", line) for day in dates_in(line)]

    @cached_property
    def _amounts(self) -> set[Decimal]:
        return amounts_in(self._text)

    def has_date(self, day: WrittenDate) -> bool:
        return day.text in self._text or any(_may_be_same_day(day, other) for other in self._dates)

    def unexplained(self, numbers: list[str], answer: str) -> list[str]:
        """Return the numbers that were not shown and follow from none that was.

        A figure may also follow from another in the answer, so the sums are tried until nothing more is explained.
        """
        open_ones = [number for number in numbers if not self._is_shown(number)]
        if not open_ones:
            return []
        lists = _whole_lists(self._pages)
        most_rows = max([answer.count("\n") + 1, *(len(each.rows) for each in lists)])
        open_ones = [number for number in open_ones if not (number.isdecimal() and int(number) <= most_rows)]
        if not open_ones:
            return []
        sums = set(of_columns(lists, self._pages[-1].language if self._pages else ""))
        page_text = "\n".join(line for page in self._pages for line in page.lines)
        on_pages = amounts_in(without_dates(page_text or self._text))
        while open_ones:
            quoted = amounts_in("\n".join([self._request, *(number for number in numbers if number not in open_ones)]))
            operands = quoted | (on_pages if len(on_pages) <= _FEW_NUMBERS else set())
            results = sums | set(of_pairs(operands, quoted)) | subset_sums(quoted) | subset_sums(on_pages)
            rest = [number for number in open_ones if not _is_among(number, results, answer)]
            if rest == open_ones:
                break
            open_ones = rest
        return open_ones

    def _is_shown(self, number: str) -> bool:
        readings = _readings(number)
        if not readings:  # such as a version
            return number in self._text
        if readings & self._amounts or (" " in number and all(map(self._is_shown, number.split()))):
            return True
        return any(_rounds_to(amount, reading) for reading in readings if reading >= 100 for amount in self._amounts)


def _may_be_same_day(day: WrittenDate, other: WrittenDate) -> bool:
    if day.year and other.year and day.year != other.year:
        return False
    return bool(set(day.readings) & set(other.readings))


def _is_among(number: str, results: set[Decimal], answer: str) -> bool:
    """Whether the number is one of the results. A whole number must come out exactly, unless it is a percentage."""
    may_round = not number.isdecimal() or re.search(rf"{number} ?%", answer)
    return any(
        _rounds_to(result, reading) if may_round else abs(result) == reading
        for reading in _readings(number)
        for result in results
    )


def _rounds_to(amount: Decimal, figure: Decimal) -> bool:
    return abs(abs(amount) - figure) <= Decimal("0.5").scaleb(int(figure.as_tuple().exponent))


def _readings(number: str) -> set[Decimal]:
    return {amount for amount in (amount_of(number, "."), amount_of(number, ",")) if amount is not None}


def _texts_of(page: Snapshot) -> Iterator[str]:
    yield from page.lines
    yield from (value for _, value in page.pairs)
    yield from (cell for each in page.lists for row in each.rows for cell in row.values())


def _whole_lists(pages: list[Snapshot]) -> list[RecordList]:
    """Return each list as it was seen, and also those of one kind joined, as the pages of one."""
    seen = list({each.model_dump_json(): each for page in pages for each in page.lists}.values())
    together: dict[tuple[str, ...], RecordList] = {}
    for each in seen:
        before = together.get(kind := (each.key, *each.columns[:3]), each.model_copy(update={"rows": []}))
        together[kind] = before.model_copy(
            update={"rows": before.rows + [r for r in each.rows if r not in before.rows]}
        )
    return [*seen, *(each for each in together.values() if each not in seen)]
