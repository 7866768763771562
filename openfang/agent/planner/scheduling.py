"""Requests to do something later, or again and again."""

import re

from openfang.agent.planner.clauses import QUOTED, without_courtesies
from openfang.agent.planner.intents import Intent
from openfang.agent.planner.phrase import AMOUNT

DEFAULT_WATCH = "every hour"

_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?"
_UNIT = rf"(?:second|minute|min|hour|day|week|month|morning|afternoon|evening|night)s?|{_DAY}"
_CLOCK = r"at (?:\d\d?(?::\d\d)? ?(?:[ap]m)?(?![\d.:])|noon|midnight)"
_TIME = re.compile(
    rf"(?i)(?:{_CLOCK} )?\b(?:(?:every|each) (?:other |\d+ |\w+ (?=minutes|hours|days|weeks))?"
    rf"(?:{_UNIT})(?:(?:,| and) (?:{_DAY}))*(?: (?:morning|evening|night))?"
    r"|(?-i:daily|hourly|weekly|monthly|nightly)(?=$|[,.:]| (?:at|and|on)\b)"
    rf"|^(?:daily|hourly|weekly|monthly)|once an? (?:hour|day|week|month)|on (?:{_DAY})"
    rf"|in (?:\d+|an?) (?:minute|hour|day|week)s?|tomorrow(?= at)|^tomorrow)\b(?: on (?:{_DAY}))?(?: {_CLOCK})?"
    r"|(?<!\S)(?:[\d*/,-]+ ){4}[\d*/,-]+(?!\S)"
)
_WATCH = re.compile(r"(?i)^(?:watch|monitor|track|keep an eye on)\b")
_ALERT = re.compile(
    r"(?i)[,.;]?\s*(?:and |then )?\b(?:(?:tell|notify|alert|ping|warn|message|email) me|let me know) "
    r"(?:when(?:ever)?|if|once|as soon as) (.+)"
)
_CONDITIONS = (
    (rf"(?:(?:drops?|falls?|goes|go|gets?|is|are|costs?) )?(?:below|under|less than|to) ({AMOUNT})", "below {}"),
    (rf"(?:(?:rises?|goes|go|is|are) )?(?:above|over) ({AMOUNT})", "above {}"),
    (r"(?:(?:is|are|comes?) )?(?:back in stock|in stock|available|back)(?: again)?()", "back in stock"),
    (r"(?:there (?:is|are) )?(?:an? |something |anything )?new\b.*()", "new item"),
    (r"(?:drops?|falls?|(?:gets?|is) cheaper)()", "drops"),
    (r"changes?()", "any change"),
)


def parse_schedule(request: str) -> Intent | None:
    text = without_courtesies(" ".join(request.split()))
    literal = re.sub(
        rf"{QUOTED}|(?i:\b(?:message|subject|saying|remember)\b.*)", lambda quote: "_" * len(quote[0]), text
    )
    time = _TIME.search(literal)
    if time:
        text = f"{text[: time.start()].rstrip(', ')} {text[time.end() :].lstrip(',: ')}".strip()
    alert = _ALERT.search(text) if _ALERT.search(literal) else None
    is_watch = _WATCH.match(text)
    # "Tell me if it is in stock" asks about now.
    is_about_later = alert and re.search(r"(?i)\b(?:when|once|soon|drops?|falls?|changes?)\b", alert[0])
    if not (time or is_watch or is_about_later):
        return None
    task = text[: alert.start()] if alert else text
    task = without_courtesies(re.sub(r"(?i)^(?:schedule|set up)(?: a (?:task|job))?(?: to|:)?\s*", "", task))
    task = _WATCH.sub("Check", task)
    arguments = {"description": task, "schedule": time[0].strip() if time else DEFAULT_WATCH}
    if alert:
        subject, arguments["when"] = _condition(alert[1])
        if subject and not re.search(r"(?i)\b(?:of|for)\b", task):
            places = re.sub(r"(?i)^(?:check|look at|open|visit)\s*", "", task)
            arguments["description"] = f"Check the price of {subject}" + (f" on {places}" if places else "")
    return Intent("schedule_create", arguments)


def _condition(text: str) -> tuple[str, str]:
    """What is watched, and what for."""
    for pattern, condition in _CONDITIONS:
        if match := re.search(rf"(?i)\b{pattern}(?!\w)", text):
            subject = f"{text[: match.start()].strip()} {text[match.end() :].strip()}"
            subject = re.sub(
                r"(?i)^(?:(?:the|its|price|of|it['’]s|it|they|anything|something)\b\s*)+", "", subject.strip()
            )
            return subject, condition.format(match[1])
    return "", text
