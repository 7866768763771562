"""Requests to do something later, or again and again."""

import contextlib
import re

from openfang.core.matching import mentions
from openfang.core.money import FIGURE, MONEY
from openfang.core.urls import is_address
from openfang.web.commands.clauses import without_courtesies
from openfang.web.commands.command import CannotPlan, Command, not_understood
from openfang.web.commands.places import LATE_SITE
from openfang.web.commands.vocabulary import QUOTED, VERBS, masked

DEFAULT_WATCH = "every hour"

_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun|week|work)days?|weekends?|mon|tue|wed|thu|fri|sat|sun"
_DAYS = rf"(?:{_DAY})(?:(?:,| and| to) (?:{_DAY}))*"
_PART_OF_DAY = r"(?:morning|afternoon|evening|night)"
_UNIT = rf"(?:second|minute|min|hour|day|week|month|{_PART_OF_DAY})s?|{_DAYS}"
_HOUR = r"(?:\d\d?(?::\d\d)?(?: ?[ap]m)?(?![\d:]|\.\d)|noon|midnight)"
_CLOCK = rf"at {_HOUR}(?: and (?:at )?{_HOUR})*"
_ADVERB = r"daily|hourly|weekly|monthly|nightly"
_TIME = re.compile(
    rf"(?i)(?<!\S)(?:{_CLOCK},? )?(?:(?:every|each) (?:other |half |\d+ |\w+ (?=minutes|hours|days|weeks))?(?:{_UNIT})"
    rf"(?: {_PART_OF_DAY})?(?: on (?:{_DAYS}|the (?:first|last|\d\d?(?:st|nd|rd|th))(?: day)?))?"
    rf"|{_ADVERB}|once an? (?:hour|day|week|month)|on (?:{_DAYS})(?:(?<=s)|(?= at))"
    rf"|in (?:\d+|an?) (?:second|minute|hour|day|week)s?|tomorrow(?: {_PART_OF_DAY}|(?= at))|tonight"
    rf"|(?:on )?\d{{4}}-\d\d-\d\d(?: at)? \d\d:\d\d)\b(?:,? {_CLOCK})?"
    r"|(?<!\S)(?:[\d*/,-]+ ){4}[\d*/,-]*[\d*](?![^\s,])"
)
_WATCH_VERB = r"(?:watch|monitor|track|keep an eye on)"
_WATCH = re.compile(rf"(?i)^{_WATCH_VERB}\b")
# "Monitor stands" and "track pants" are products.
_SURE_WATCH = re.compile(rf"(?i)keep an eye on|{_WATCH_VERB} (?:the |this\b|that\b|it\b|prices? |[\"“]|\S+[.:/]\w)")
_ALERT = re.compile(
    r"(?i)[,.;]?\s*(?:and |then )?\b(?:(?:tell|notify|alert|ping|warn) me|let me know) "
    r"(?:when(?:ever)?|if|once|as soon as) (.+)"
)
_TASK_FOLLOWS = re.compile(rf"(?i)[,:]\s|\s+(?:please |{_WATCH_VERB}|let me|notify|alert|(?-i:{VERBS})\b)")
_CLAUSE_ENDS = re.compile(r"(?i)$|[,.;:]\s|\s+(?:and|then|tell|let|notify|alert|on|at|for)\s")
_FREE_TEXT = rf"{QUOTED}|(?i:\b(?:message|subject|saying|remember)\b.*)"

_IS = r"(?:is|are|goes|go|gets?|comes?|becomes?)"
_FALLS = r"drops?|falls?|dips?|(?:goes|go|comes?) down"
_RISES = r"rises?|climbs?|increases?|(?:goes|go) up"
_LIMIT = rf"[-−]?(?:{FIGURE} ?(?:%|percent)|{MONEY}|{FIGURE})|zero"
_CONDITIONS = (
    (rf"(?:(?:{_FALLS}|costs?|{_IS}) )?(?:to )?(?:below|under|(?:less|cheaper) than) ({_LIMIT})", "below {}"),
    (rf"(?:(?:{_RISES}|costs?|{_IS}) )?(?:above|over|more than|exceeds) ({_LIMIT})", "above {}"),
    (rf"(?:{_IS} )?(?:back in stock|in stock|available|back|restocked)(?: again)?()", "back in stock"),
    (rf"(?:{_FALLS}) by ({_LIMIT})(?: or more)?", "drops by {}"),
    (rf"(?:{_RISES}) by ({_LIMIT})(?: or more)?", "rises by {}"),
    (rf"(?:(?:{_FALLS})(?: in price)?|{_IS} cheaper)()", "drops"),
    (rf"(?:{_RISES})()", "rises"),
    (r"changes?()", "any change"),
)
_PHRASE = rf"(?:the (?:text|words?) )?(?P<text>{QUOTED})"
_TEXT_CONDITIONS = (
    (rf"{_PHRASE} (?:appears?|shows? up)(?: (?:on|at) (?P<page>.+))?", "appears"),
    (rf"{_PHRASE} (?:disappears?|goes(?: away)?|is gone|vanishes)(?: (?:from|on|at) (?P<page>.+))?", "goes"),
    (rf"(?P<page>\S+|the page) no longer (?:says|shows|contains|mentions) {_PHRASE}", "goes"),
    (rf"(?P<page>\S+|the page) (?:says|shows|contains|mentions) {_PHRASE}", "appears"),
)
_PLACES = r"(?P<places> (?:on|at) .+)?"
_NEW_ITEM = re.compile(
    r"(?i)(?:there(?:['’]s| is| are) )?(?:an? |any |something |anything )?new\b(?: (?!on |at )(?P<subject>.+?))??"
    rf"(?: (?:appears?|arrives?|shows? up|(?:is|are) (?:listed|added)))?{_PLACES}"
)
_THE_SAME_THING = re.compile(
    r"(?i)^(?:(?:the price (?:of|for)|the|its|their|price|page|it|they|anything|something|one|ones|items?)\b\s*)+"
    r"|(?:['’]s)? price\b"
)
_AND_WHERE = re.compile(r"(?i),? and where it(?:['’]s| is) cheapest$")  # a notice about a comparison says so anyway
_WHAT_TO_WATCH_FOR = (
    'A watch can wait for: "drops below $10", "drops by 10%", "is back in stock", "a new item", "changes", '
    'or a text in quotes that "appears" or "disappears".'
)
_LATER = re.compile(r"(?i)\b(?:when|whenever|once|soon|drops?|falls?|rises?|changes?|goes|(?:dis)?appears?)\b")
_REPEATS = re.compile(rf"(?i)\b(?:every|each|{_ADVERB}|once an?)\b")


def parse_schedule(request: str) -> Command | None:
    text = without_courtesies(re.sub(r"[ \t]+", " ", request))
    text = re.sub(r"(?i)^(?:schedule|set up)(?: a (?:task|job))?(?: to|:)?\s+(?=(?-i:[a-z]))", "", text)
    time, text = _take_time(text)
    alert = _ALERT.search(masked(text, _FREE_TEXT))
    # "Tell me if it is in stock" asks about now.
    is_about_later = alert and _LATER.search(alert[0])
    is_watch = _SURE_WATCH.match(text) or (alert and _WATCH.match(text))
    if not (time or is_watch or is_about_later):
        return None
    if not alert:
        task = _WATCH.sub("Check", without_courtesies(text))
        return Command("schedule_create", {"description": task, "schedule": time or DEFAULT_WATCH})
    task, when = _watch(*_task_and_alert(text, alert))
    return Command("schedule_create", {"description": task, "schedule": time or DEFAULT_WATCH, "when": when})


def split_watch(request: str) -> tuple[str, str | None]:
    """Splits a request that has a schedule already into its task and its condition, if one is understood."""
    time, text = _take_time(request)
    alert = _ALERT.search(masked(request, _FREE_TEXT))
    restates_schedule = _REPEATS.search(time) and (alert or request.startswith(time))
    if not restates_schedule:  # in "book it tomorrow" the time is the task's own
        text = request
    if not (alert := _ALERT.search(masked(text, _FREE_TEXT))):
        task = _WATCH.sub("Check", text) if _SURE_WATCH.match(text) else text
        return task, None
    task, awaited = _task_and_alert(text, alert)
    if not _LATER.search(alert[0]) and not re.search(r"\d", awaited):  # "tell me if it is in stock" asks about now
        return text, None
    with contextlib.suppress(CannotPlan):
        return _watch(task, awaited)
    with contextlib.suppress(CannotPlan):  # a task for a model may name its value in other words
        subject, places, when = _condition(awaited)
        return task + places, f"{subject} {when}".strip()
    return text, None


def _task_and_alert(text: str, alert: re.Match[str]) -> tuple[str, str]:
    task = without_courtesies(text[: alert.start()] + text[alert.end() :])
    return _WATCH.sub("Check", task), without_courtesies(text[alert.start(1) : alert.end()])


def _watch(task: str, awaited: str) -> tuple[str, str]:
    """The task that reads what is awaited, and the condition."""
    opens = re.fullmatch(r"(?i)(check|look at|open|visit|read) (?:the page (?:at )?)?(\S+)", task)
    page = opens[2] if opens and is_address(opens[2]) else ""
    for pattern, kind in _TEXT_CONDITIONS:
        if match := re.fullmatch(pattern, awaited, re.IGNORECASE):
            if opens or not task:
                page = page or _THE_SAME_THING.sub("", match["page"] or "")
                task = f"Read {page or 'the page'}"
            return task, f"{match['text']} {kind}"

    subject, places, when = _condition(awaited)
    name = f"{subject}{places}"
    if not task:
        is_whole_page = is_address(subject) and not places
        if is_whole_page and when == "any change" and "price" not in awaited.lower():
            return f"Read {subject}", when
        if site := LATE_SITE.search(name):
            name, page = name[: site.start()], site[1]
    verb = opens[1].lower() if opens else ""
    if page and name and _is_about_a_value(verb, name, when):
        return f"Read {page}", f"{name} {'changes' if when == 'any change' else when}"
    return _task_about(task, subject, places, when), when


def _is_about_a_value(verb: str, name: str, when: str) -> bool:
    """Whether a watch is on a value that a page shows, such as "my balance", as opposed to a product."""
    if when in ("new item", "back in stock"):
        return False
    if verb == "read" or name.lower().startswith("my "):
        return True
    return bool(re.match(r"(?i)(?:below|above) (?:[-−]|zero|.*(?:%|percent))", when))  # no price has such a limit


def _take_time(text: str) -> tuple[str, str]:
    """The words that say when, and the rest. They count only at a clause's edge: "every day carry" is a knife."""
    literal = masked(text, _FREE_TEXT)
    for time in _TIME.finditer(literal):
        before, after = text[: time.start()], text[time.end() :]
        if _says_when(time[0], before, after):
            rest = f"{before.rstrip(', ')}{after}" if before else after.lstrip(",: \n")
            return time[0], without_courtesies(rest)
    return "", text


def _says_when(words: str, before: str, after: str) -> bool:
    if not before:
        return bool(_TASK_FOLLOWS.match(after))
    starts_a_sentence = before.endswith((". ", "\n"))
    is_in_a_title = words[0].isupper() and not starts_a_sentence
    if is_in_a_title or not _CLAUSE_ENDS.match(after):
        return False
    if re.search(r"(?i)\b(?:ship|deliver|arriv|send)\w*\b|\b(?:for|the|an?|of|with|by) $", before):
        return False  # it may say when a parcel is due, or be part of a name
    if re.fullmatch(_ADVERB, words):  # "the Guardian weekly"
        follows_a_site = re.search(r"(?:,|\d|\b(?:on|at|from) \S+) $", before)
        return bool(follows_a_site or _ALERT.search(after) or re.match(rf"(?i)check|{_WATCH_VERB}", before))
    return True


def _condition(text: str) -> tuple[str, str, str]:
    """What is watched, where, and what for."""
    text = _AND_WHERE.sub("", text)
    for pattern, condition in _CONDITIONS:
        if match := re.fullmatch(rf"(?i)(?P<subject>.+?)(?:['’]s|['’]re)? {pattern}{_PLACES}", text):
            return _THE_SAME_THING.sub("", match["subject"]).strip(), match["places"] or "", condition.format(match[2])
    if match := _NEW_ITEM.fullmatch(text):
        return _THE_SAME_THING.sub("", match["subject"] or ""), match["places"] or "", "new item"
    raise not_understood(text, _WHAT_TO_WATCH_FOR)


def _task_about(task: str, subject: str, places: str, condition: str) -> str:
    """The task that reads what the alert is about. The alert may name a product or a site that the task does not."""
    about = f"{subject}{places}".strip()
    if task and mentions(task, about):
        return task
    looks_at = re.fullmatch(r"(?i)(?:check|look at|open|visit) (?!the price)(.+)", task)
    task_names_only_the_site = looks_at and subject and not places
    if task and not task_names_only_the_site:
        if subject:
            raise not_understood(about, 'Name what is watched once, and then say "tell me when it drops".')
        return task + places
    where = f" on {looks_at[1]}" if looks_at else places
    if condition == "new item":
        return f"Search for {subject}{where}" if subject else f"List the products{where}"
    return f"Check the price of {subject}{where}" if subject else f"Check the price{where}"
