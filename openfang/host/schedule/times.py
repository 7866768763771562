"""From "every weekday at 9am", or a cron line, to the times that it means. What is unclear is refused."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from itertools import count, islice
from typing import TypeVar
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from openfang.core.counts import NUMBER_WORDS
from openfang.core.errors import UserError
from openfang.core.schedules import Run, Schedule, Timing
from openfang.core.text import one_line
from openfang.host.schedule.verdicts import RETRY_DELAYS

EXAMPLES = (
    'Write it like "every weekday at 9am", "every 2 hours", "in 20 minutes", "tomorrow at 18:30" or "0 9 * * 1-5".'
)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_UNIT = r"(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
_ONE_TO_TWELVE = {word: number for number, word in enumerate(NUMBER_WORDS) if number > 0}
_NUMBERS = {"a": 1, "an": 1, "other": 2, "fifteen": 15, "twenty": 20, "thirty": 30} | _ONE_TO_TWELVE
_COUNT = rf"([1-9]\d{{0,4}}|(?:{'|'.join(_NUMBERS)})(?= ))"
_DAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_DAY_GROUPS = {"day": "*", "weekday": "1-5", "workday": "1-5", "weekend": "0,6"}
_PARTS_OF_DAY = {"morning": 8, "afternoon": 14, "evening": 18, "night": 22}
_SYNONYMS = {
    r"^hourly": "every hour",
    r"^daily|^everyday": "every day",
    r"^nightly": "every night",
    r"^weekly": "every week",
    r"^monthly": "every month",
    r"\b(?:each|once an?|once per)\b": "every",
    r"\bhalf (?:an )?hour\b": "30 minutes",
    r"\btonight\b": "today night",
    r"\bthis(?= morning| afternoon| evening)": "today",
    r"\bnoon\b|\bmidday\b": "12:00pm",
    r"\bmidnight\b": "0:00",
    r"\b([ap])\.m\.?": r"\1m",
    r" o'clock": "",
}
_CRON_NAMES = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}
_ONE_CLOCK = r"(\d\d?)(?:[:.](\d\d))? ?([ap]m)?"
_CLOCKS = re.compile(
    rf"(?:\bat |\b(?=\d\d?(?::\d\d| ?[ap]m\b))){_ONE_CLOCK}(?:(?:,| and|, and) (?:at )?{_ONE_CLOCK})*(?![\w:])"
)

# As in cron: after a smaller step back, a run at a fixed hour is not done a second time.
LARGEST_SMALL_STEP = timedelta(hours=3)

T = TypeVar("T")


def parse_rule(spec: str, zone: ZoneInfo, now: datetime) -> Timing:
    words = " ".join(spec.lower().split()).rstrip(".")
    now = now.astimezone(zone).replace(microsecond=0)
    try:
        fields = _cron(words) or _moment(words, zone) or _phrase(words, now)
        rule = Timing(**{"timezone": zone.key, "start": now} | fields)
        is_empty = next_time(rule, now) is None
    except CronSimError as error:
        raise UserError(
            f"The schedule {one_line(spec)!r} cannot be used: {str(error).lower()}.", fix=EXAMPLES
        ) from None
    except (ValueError, OverflowError):
        raise UserError(f"I cannot tell when {one_line(spec)!r} is.", fix=EXAMPLES) from None
    if is_empty:
        raise UserError(f"{one_line(spec)!r} is in the past, or never comes.", fix=EXAMPLES)
    return rule


def next_times(rule: Timing, after: datetime, how_many: int) -> list[datetime]:
    zone, moment = ZoneInfo(rule.timezone), after.astimezone(UTC)
    # Compared in UTC: Python compares two times in one zone by their wall clocks, which repeat in autumn.
    later = (each.astimezone(UTC) for each in _times(rule, moment, zone))
    return [each.astimezone(zone) for each in islice((each for each in later if each > moment), how_many)]


def next_time(rule: Timing, after: datetime) -> datetime | None:
    return next(iter(next_times(rule, after, 1)), None)


def _times(rule: Timing, after: datetime, zone: ZoneInfo) -> Iterator[datetime]:
    if rule.cron:
        return iter(CronSim(rule.cron, after.astimezone(zone)))
    if not (step := timedelta(days=rule.days, seconds=rule.seconds)):
        return iter([rule.start])
    start = rule.start.astimezone(zone if rule.days else UTC)  # days keep their hour across a clock change
    return (start + step * number for number in count((after - start) // step - 1))


def _cron(words: str) -> dict[str, object] | None:
    is_cron = len(words.split()) == 5 and re.match(r"[\d*/,-]+ [\d*/,-]+ ", words)
    return {"cron": _CRON_NAMES.get(words, words)} if is_cron or words in _CRON_NAMES else None


def _moment(words: str, zone: ZoneInfo) -> dict[str, object] | None:
    with suppress(ValueError):
        text = re.sub(r"^(?:once )?(?:on|at) ", "", words).replace(" at ", " ").upper()
        moment = datetime.fromisoformat(text)
        if ":" in text:
            return {"start": moment if moment.tzinfo else moment.replace(tzinfo=zone)}
    return None


def _phrase(words: str, now: datetime) -> dict[str, object]:
    """Reads a time in English as fields of a Timing. Raises ValueError for what is unclear."""
    for pattern, plain in _SYNONYMS.items():
        words = re.sub(pattern, plain, words)
    if delay := re.fullmatch(rf"in {_COUNT} ?{_UNIT}", words):
        return {"start": now.astimezone(UTC) + timedelta(seconds=_number(delay[1]) * _SECONDS[delay[2][0]])}
    clocks, words = _take_clocks(words)
    if interval := re.fullmatch(rf"every (?:{_COUNT} ?)?{_UNIT}", words):
        unit = interval[2][0]
        seconds = _number(interval[1] or "1") * _SECONDS[unit]
        if unit in "smh" and not clocks:
            return {"seconds": seconds}
        if unit in "dw" and seconds > _SECONDS["d"]:
            return {"days": seconds // _SECONDS["d"], "start": _next_at(_the_only(clocks), now) if clocks else now}
    if once := re.fullmatch(rf"(?:once ?)?(?:(today|tomorrow)|(?:on|next|this) ({'|'.join(_DAYS)}))?", words):
        return {"start": _next_on(once[1] or once[2], _the_only(clocks), now)}
    clocks = clocks or [now.time()]
    minute = _the_only({clock.minute for clock in clocks})
    return {"cron": f"{minute} {','.join(str(clock.hour) for clock in clocks)} {_cron_days(words)}"}


def _next_on(day: str | None, clock: time, now: datetime) -> datetime:
    """That time today, tomorrow or on the next such weekday. With no day, the next time that the clock shows it."""
    if day == "today":
        return datetime.combine(now.date(), clock, now.tzinfo)
    if day == "tomorrow":
        return datetime.combine(now.date() + timedelta(days=1), clock, now.tzinfo)
    start = _next_at(clock, now)
    days_to_wait = (_DAYS.index(day) - start.isoweekday()) % 7 if day else 0
    return start + timedelta(days=days_to_wait)


def _the_only(readings: Collection[T]) -> T:
    """Raises ValueError if the words gave no reading, or several."""
    (only,) = readings
    return only


def _take_clocks(words: str) -> tuple[list[time], str]:
    """The times of day in the words, and the words without them."""
    part_of_day = ""
    if part := re.search(rf"(?:in the |at )?\b({'|'.join(_PARTS_OF_DAY)})s?\b", words):
        part_of_day = part[1]
        words = re.sub(r"^every\s*$", "every day", _without(words, part))
        words = re.sub(r"^every (?=at |\d\d?[:ap ])", "every day ", words)
    if found := _CLOCKS.search(words):
        clocks = [
            time(_hour_of_day(int(hour), half, part_of_day), int(minute or 0))
            for hour, minute, half in re.findall(_ONE_CLOCK, found[0])
        ]
        return clocks, _without(words, found)
    if part_of_day:
        return [time(_PARTS_OF_DAY[part_of_day])], words
    return [], words


def _hour_of_day(hour: int, half: str, part_of_day: str) -> int:
    """The hour on a 24-hour clock. `half` is "am", "pm" or empty, and then a word such as "evening" may settle it."""
    if not 1 <= hour <= 12:
        if half:
            raise ValueError(hour)
        return hour
    if not half:
        if not part_of_day:
            return hour
        is_after_midnight = part_of_day == "night" and not 6 <= hour < 12
        half = "am" if part_of_day == "morning" or is_after_midnight else "pm"
    return hour % 12 if half == "am" else hour % 12 + 12


def _cron_days(words: str) -> str:
    """The last three fields of a cron line: day of month, month, and day of week."""
    day = r"(?:the )?(first|last|\d\d?)(?:st|nd|rd|th)?(?: day)?"
    if monthly := re.fullmatch(rf"every month(?: on {day})?|(?:on |every )?{day} of (?:every|the) month", words):
        named = monthly[1] or monthly[2] or "first"
        return f"{ {'first': '1', 'last': 'L'}.get(named, named) } * *"
    if not re.match(r"every |.*s$|.* (?:to|through) |\w+-\w+$", words):
        raise ValueError(words)  # "monday" may be once or every week
    names = re.split(r",? and |, ?", re.sub(r"^(?:every week on|every|on) ", "", words))
    return "* * " + ",".join("-".join(map(_weekday, re.split(r" to | through |-", name))) for name in names)


def _weekday(name: str) -> str:
    """Cron's day of the week for a name such as "weekdays", "monday" or "mon"."""
    name = name.removesuffix("s")
    if name in _DAY_GROUPS:
        return _DAY_GROUPS[name]
    if len(name) < 3:
        raise ValueError(name)
    return _the_only([str(number) for number, day in enumerate(_DAYS) if day.startswith(name)])


def _next_at(clock: time, now: datetime) -> datetime:
    today = datetime.combine(now.date(), clock, now.tzinfo)
    return today if today > now else today + timedelta(days=1)


def _without(words: str, found: re.Match[str]) -> str:
    return " ".join(f"{words[: found.start()]} {words[found.end() :]}".split()).strip(", ")


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def corrected_next_run(schedule: Schedule, now: datetime) -> datetime | None:
    """The right time for a next run that was stored by a clock that was ahead. None if the stored one is good."""
    rule, stored = schedule.rule, schedule.next_run
    if stored is None or stored <= now:
        return None
    has_fixed_hour = bool(rule.days or (rule.cron and not rule.cron.split()[1].startswith("*")))
    latest = next_time(rule, now + LARGEST_SMALL_STEP if has_fixed_hour else now)
    return next_time(rule, now) if latest and stored > latest else None


def is_retry_due(run: Run, now: datetime) -> bool:
    """Whether the retry's time has come, or is so far off that a clock that was ahead must have set it."""
    if run.retry_at is None:
        return False
    return run.retry_at <= now or run.retry_at > now + max(RETRY_DELAYS)
