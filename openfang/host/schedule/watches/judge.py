"""Holds one run's reading against a condition and the last good reading. Pure."""

import re
from typing import NamedTuple

from openfang.core.money import signs_of_prices
from openfang.core.schedules import Condition, Schedule, ValueRead
from openfang.core.secret_words import PASSWORD
from openfang.core.text import one_line
from openfang.host.schedule.watches.lines import plain_line
from openfang.host.schedule.watches.product_watch import judge_products, products_in_words
from openfang.host.schedule.watches.readings import CannotJudge, News, Reading, Wall
from openfang.host.schedule.watches.text_watch import has_phrase, judge_text, text_in_words
from openfang.host.schedule.watches.value_watch import judge_value, values_of

MAX_WALL_CHARS = 600
_SIGN_IN = re.compile(r"(?is)(?=.*(?:log.?[io]n|sign.?in|anmeld|connexion|iniciar|accedi))")
_PASSWORD = re.compile(rf"(?i){PASSWORD}|to continue|session")
_OUTAGE = re.compile(
    r"(?i)(?:service|temporarily) unavailable|maintenance|server error|bad gateway|access denied|forbidden"
    r"|went wrong|error occurred|too many requests|not found|try again|be (?:right )?back|^\W*loading\W*$"
)


class Finding(NamedTuple):
    baseline: Reading
    news: list[News]


def judge(schedule: Schedule, reading: Reading | None) -> Finding:
    """Finds the new baseline and the news.

    Raises CannotJudge for a reading that must neither alert nor become the baseline.
    """
    condition, before = _condition_of(schedule), _baseline_of(schedule)
    if reading is None:
        raise CannotJudge(f'The page showed nothing to check "{schedule.when}" against.')
    if reading.files is not None:
        if condition.kind not in ("new item", "any change"):
            raise CannotJudge(f'The task fetched no text to check "{schedule.when}" against.')
        return Finding(reading, [News(text=f"Saved {path}") for path in reading.files])
    if _is_about_products(condition, reading):
        return Finding(*judge_products(condition, before, reading))
    if schedule.condition:
        _refuse_wall(condition, before, reading)
    if condition.kind == "back in stock":
        raise CannotJudge('The task reads no product. Ask for its price, or watch for "Sold out disappears".')
    if condition.is_about_a_number:
        return Finding(*judge_value(condition, schedule.prompt, before, reading))
    return Finding(*judge_text(condition, before, reading))


def reads_in_words(schedule: Schedule) -> str | None:
    """What a watch read last."""
    if not (schedule.is_watch and (reading := _baseline_of(schedule))):
        return None
    condition = _condition_of(schedule)
    if reading.value:
        return reading.value.in_words
    if reading.files is not None:
        return ", ".join(reading.files) or "No new file"
    if condition.is_about_text:
        return f'"{condition.text}" is {"on" if has_phrase(reading, condition.text) else "not on"} the page'
    if _is_about_products(condition, reading):
        return products_in_words(condition, reading)
    return text_in_words(reading)


def watched_value(schedule: Schedule) -> ValueRead | None:
    """The one number that a watch read last, unless it is a product's price."""
    if not (schedule.is_watch and (reading := _baseline_of(schedule))):
        return None
    if reading.value:
        values = [reading.value]
    elif reading.items is None and (_condition_of(schedule).name or reading.fields):
        values = values_of(reading)
    else:
        return None
    if len(values) != 1:
        return None
    return ValueRead(label=values[0].label, **values[0].model_dump(include={"text", "amount", "unit"}))


def _baseline_of(schedule: Schedule) -> Reading | None:
    return Reading.model_validate(schedule.baseline) if schedule.baseline else None


def _condition_of(schedule: Schedule) -> Condition:
    """The schedule's condition. One that was stored with a currency and no unit gets the sign that its words use."""
    condition = schedule.condition or Condition(kind="any change")
    if condition.currency and not condition.unit:
        signs = signs_of_prices(schedule.when or "")
        return condition.model_copy(update={"unit": signs[0] if signs else condition.currency})
    return condition


def _is_about_products(condition: Condition, reading: Reading) -> bool:
    if reading.items is None or condition.is_about_text:
        return False
    if condition.is_about_a_number:
        return not (reading.fields and values_of(reading))
    return condition.kind == "back in stock" or reading.rows is None


def _refuse_wall(condition: Condition, before: Reading | None, now: Reading) -> None:
    """Raises Wall if a sign-in form or an outage's notice stands in the page's place, whatever its HTTP status."""
    if now.source not in ("content", "page"):
        return
    if condition.kind == "appears" and has_phrase(now, condition.text):
        return
    lines = [plain_line(line) for line in now.lines or []]
    text = " ".join(lines)
    if len(text) > MAX_WALL_CHARS:
        return
    old = [plain_line(line) for line in before.lines or []] if before else []
    kept = set(old) & set(lines)
    has_lost_half = len(kept) * 2 <= len(old)
    if _is_sign_in(text) and not _is_sign_in(" ".join(old)) and has_lost_half:
        raise Wall(f'The site asks for a sign-in: "{one_line(text, 120)}"')
    if not old or kept:
        return
    begins_alike = old[0].split()[:1] == lines[0].split()[:1]
    if not begins_alike and _OUTAGE.search(text):
        raise Wall(f'The site shows a notice in place of the page: "{one_line(text, 120)}"')


def _is_sign_in(text: str) -> bool:
    return bool(_SIGN_IN.match(text) and _PASSWORD.search(text))
