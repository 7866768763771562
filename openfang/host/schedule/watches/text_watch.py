"""A watch on text, rows or named values: what changed, what is new, and what appeared or went. Pure."""

import re
import unicodedata

from openfang.core.matching import mentions
from openfang.core.schedules import Condition
from openfang.core.text import markdown_text, one_line
from openfang.host.schedule.watches.differences import Differences, between_lines, between_records, shown
from openfang.host.schedule.watches.lines import first_link, plain_line
from openfang.host.schedule.watches.readings import CannotJudge, News, Reading, row_line, row_records
from openfang.host.schedule.watches.value_watch import values_of

# A baseline with no source holds at most so much of a page, and so much of a line.
_CUT_PAGE_CHARS, _CUT_LINES, _CUT_LINE_CHARS = 7000, 400, 500
_EDGE = "[0-9a-zà-ÿа-я]"  # scripts that put spaces between their words


def judge_text(condition: Condition, before: Reading | None, now: Reading) -> tuple[Reading, list[News]]:
    """The new baseline, and the news."""
    if condition.name:
        now = _named_part(condition.name, now)
    if before and condition.kind != "appears" and _may_be_partly_loaded(now, before):
        return before.model_copy(update={"missed_once": True}), []
    if condition.is_about_text:
        return now, _phrase_news(condition, before, now)
    if condition.kind == "new item" and now.rows is None and now.lines is None:
        raise CannotJudge(f'The task reads no list, so nothing can be new. Try "any change". {text_in_words(now)}.')
    found = _differences(condition, before, now) if before else Differences()
    if condition.kind == "any change":
        return now, [News(text=text) for text in found.in_words()]
    links = [link if (link := first_link(line)).startswith("http") else None for line in found.added]
    return now, [News(text=f"New: {shown(line)}", url=link) for line, link in zip(found.added, links, strict=True)]


def text_in_words(reading: Reading) -> str:
    if reading.rows is not None:
        count, lines = f"{len(reading.rows)} row", [row_line(row) for row in reading.rows]
    else:
        lines = _all_lines(reading)
        count = f"{len(lines)} line"
        if reading.fields or len(lines) <= 3:
            return one_line("; ".join(map(shown, lines)), 300)
    first = f', beginning with "{one_line(plain_line(lines[0]), 80)}"' if lines else ""
    return f"{count}{'' if len(lines) == 1 else 's'}{first}"


def has_phrase(reading: Reading, phrase: str) -> bool:
    return _holds(" ".join(map(plain_line, _all_lines(reading))), phrase)


def _holds(text: str, phrase: str) -> bool:
    """Whether the text holds the phrase as whole words, in any case."""
    text += "\n" + re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", text)  # cells may be run together, as in "AcmeSalary"
    text, phrase = (unicodedata.normalize("NFKC", each).casefold().replace("’", "'") for each in (text, phrase))
    start = f"(?<!{_EDGE})" if re.match(_EDGE, phrase[0]) else ""
    end = f"(?!{_EDGE})" if re.match(_EDGE, phrase[-1]) else ""
    return bool(re.search(f"{start}{re.escape(phrase)}{end}", text))


def _phrase_news(condition: Condition, before: Reading | None, now: Reading) -> list[News]:
    phrase = condition.text
    is_there, was_there = has_phrase(now, phrase), before is not None and has_phrase(before, phrase)
    if condition.kind == "goes":
        if before is None and not is_there:
            raise CannotJudge(f'"{phrase}" is not on the page, so it cannot go. It reads {text_in_words(now)}.')
        return [News(text=f'"{phrase}" is gone')] if was_there and not is_there else []
    was_told = was_there and before is not None and not before.is_preview
    if was_told or not is_there:
        return []
    line = next((shown(line) for line in _all_lines(now) if _holds(plain_line(line), phrase)), "")
    return [News(text=f'"{phrase}" is on the page\n{line}')]


def _field_lines(reading: Reading) -> dict[str, str]:
    return {name: markdown_text(f"{name}: {text}", 100_000) for name, text in (reading.fields or {}).items()}


def _all_lines(reading: Reading) -> list[str]:
    """The named values and the rows as lines, or else the reading's text."""
    if reading.fields or reading.rows:
        return [*_field_lines(reading).values(), *map(row_line, reading.rows or [])]
    return reading.lines or []


def _named_part(name: str, reading: Reading) -> Reading:
    """The values, rows or lines that hold the name. A line that is only the name takes the next line with it."""
    fields = {label: text for label, text in (reading.fields or {}).items() if mentions(label.replace("_", " "), name)}
    rows = [row for row in reading.rows or [] if _holds(plain_line(row_line(row)), name)]
    if fields or rows:
        return Reading(fields=fields or None, rows=rows or None)
    lines = reading.lines or []
    kept = [
        f"{line.rstrip(':')}: {following}" if len(plain_line(line)) <= len(name) + 1 else line
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
        if _holds(plain_line(line), name)
    ]
    if not kept:  # a table's row and column stand apart
        cells = [value for value in values_of(reading) if value.label.casefold() == name.casefold()]
        kept = [markdown_text(f"{value.label}: {value.text}") for value in cells]
    if not kept:
        raise CannotJudge(f'Nothing is named "{name}". It reads {text_in_words(reading)}.')
    return Reading(lines=kept, source=reading.source)


def _may_be_partly_loaded(reading: Reading, baseline: Reading) -> bool:
    """Whether several lines vanished and nothing else changed. They count as gone when the next run lacks them too."""
    if baseline.missed_once or reading.rows is not None or not reading.lines:
        return False
    now, before = set(reading.lines), set(baseline.lines or ())
    return now < before and len(before - now) > 1


def _differences(condition: Condition, before: Reading, now: Reading) -> Differences:
    """Compares records if both readings have them, else lines. With no form in common, nothing differs."""
    old: dict[str, str] = {}
    new: dict[str, str] = {}
    has_rows = before.rows is not None and now.rows is not None
    if has_rows:
        old, new = row_records(before.rows or []), row_records(now.rows or [])
    if before.fields and now.fields and condition.kind == "any change":
        old, new = _field_lines(before) | old, _field_lines(now) | new
    if has_rows or new:
        return between_records(old, new)
    if before.lines is None or now.lines is None or before.source not in (None, now.source):
        return Differences()
    if before.source is None:
        return _against_cut_lines(before.lines, now.lines)
    return between_lines(before.lines, now.lines)


def _against_cut_lines(before: list[str], now: list[str]) -> Differences:
    """Compares with a baseline that may be cut short. What lies past its end was never seen, so it is not new."""
    if re.fullmatch(r"\[part (?!1 )\d+ of \d+\]", before[-1]):
        return Differences()
    now = [one_line(line, _CUT_LINE_CHARS) for line in now]
    if not any(line.startswith("|") for line in before):
        now = [" ".join(line.replace("|", " ").split()) if line.startswith("|") else line for line in now]
    has_cut_line = any(len(line) == _CUT_LINE_CHARS for line in before)
    is_long = len(before) >= _CUT_LINES or sum(map(len, before)) >= _CUT_PAGE_CHARS or has_cut_line
    looks_cut = is_long and len(now) >= len(before) and now[-1] != before[-1]
    if looks_cut or before[-1].startswith("[part 1 of "):
        before = before[:-2]
        now = _as_far_as(before, now)
    return between_lines(before, now)


def _as_far_as(before: list[str], now: list[str]) -> list[str]:
    """The lines of `now` up to the last line of `before`. If that cannot be found for sure, as many as `before` has."""
    if before and before.count(before[-1]) == 1 and before[-1] in now:
        return now[: now.index(before[-1]) + 1]
    return now[: len(before)]
