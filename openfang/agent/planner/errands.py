"""Clauses that are not about products: open, read, forms, sign-in, memory."""

import re

from openfang.agent.planner.clauses import QUOTED
from openfang.agent.planner.intents import CannotPlan, Intent, given
from openfang.agent.planner.phrase import THIS_SITE, IsSite, Phrase
from openfang.agent.planner.purchases import CART
from openfang.agent.planner.values import EMAIL, parse_values
from openfang.core.data import Json
from openfang.core.text import one_line
from openfang.core.urls import is_address

_SHOW = (
    r"(?:show|list|get|give|tell|extract|read|view|open|check|go to|what(?:['’]s| is| are)(?: in| on)?)(?: me| all)*"
)
_TAKE = r"(?:(?:take|grab|get|make|capture|save)(?: me)? )?(?:an? )?"
_PLACE = r"(?:(?: (?:of|on|at|from|in))? (?P<site>.+))?"
_SCHEDULES = r"(?:(?:my|the|all) )*(?:schedules?|scheduled \w+|watch(?:es)?|cron jobs?)"
_LOWEST = r"the (?:lowest|best|cheapest) prices?"
_I_SAW = r"(?:that )?(?:i|we|you)(?:['’]ve| have)? (?:ever )?(?:saw|seen|found)"
_OF_PRODUCT = r"(?:for|of|on) (?:the )?(?P<name>.+?)"
_WEB = r"(?:the (?:web|internet)|online|google)"

# Clauses that are one call. A pattern's named groups become more arguments; a site is opened first.
_PLAIN = {
    rf"(?:{_SHOW} )?{_SCHEDULES}(?: do i have)?": Intent("schedule_list"),
    r"what(?: is| have i|['’]s) scheduled|what schedules .*": Intent("schedule_list"),
    rf"(?:delete|remove|cancel|stop) {_SCHEDULES} #?(?P<id>\S+)": Intent("schedule_delete"),
    rf"what(?:['’]s| is| was| were) {_LOWEST} {_I_SAW}(?: {_OF_PRODUCT})?": Intent("knowledge_history"),
    rf"what was {_LOWEST} {_OF_PRODUCT}(?: {_I_SAW})?": Intent("knowledge_history"),
    rf"(?:{_SHOW} )?(?:the )?price history(?: {_OF_PRODUCT})?": Intent("knowledge_history"),
    rf"(?:{_SHOW} )?{CART}(?: (?:sub)?total| contents)?(?: (?:on|at) (?P<site>.+))?": Intent(
        "extract", {"what": "cart"}
    ),
    rf"{_SHOW} the (?:sub)?total": Intent("extract", {"what": "cart"}),
    r"what do you (?:remember|know)(?: about(?: me| (?:my )?(?P<query>.+)))?": Intent("memory_recall"),
    r"(?:recall|do you remember|what did i (?:say|tell you) about) (?:my )?(?P<query>.+)": Intent("memory_recall"),
    r"(?:what(?:['’]s| is| was| are)|tell me|show(?: me)?) my (?P<key>\w+(?: [\w-]+){0,2})": Intent("memory_recall"),
    rf"(?:(?:search|look)(?: on)? {_WEB}|web search|google)(?: for)? (?P<query>.+)": Intent("web_search"),
    rf"(?:search(?: for)?|look up|find) (?P<query>.+?)(?: on)? {_WEB}": Intent("web_search"),
    rf"{_TAKE}full(?:[ -]page)? screen ?shot{_PLACE}": Intent("browser_screenshot", {"full": True}),
    rf"{_TAKE}screen ?shot{_PLACE}": Intent("browser_screenshot"),
    rf"{_SHOW} (?:the )?tables?{_PLACE}": Intent("extract", {"what": "tables"}),
    rf"{_SHOW} (?:the )?(?:products|items|listing)(?: (?:on|at) (?P<site>.+))?": Intent("extract", {"what": "listing"}),
    rf"{_SHOW} (?:the |its )?(?:page(?:['’]s)? )?title{_PLACE}": Intent("browser_read_page"),
    rf"{_SHOW} (?:the |its )?(?:main |page )?(?:text|contents?|page){_PLACE}": Intent(
        "browser_read_page", {"text": True}
    ),
    rf"read(?: me)?(?: the article)?{_PLACE}": Intent("browser_read_page", {"text": True}),
    r"(?:tell me )?what(?:['’]s| is) on (?P<site>.+)": Intent("browser_read_page", {"text": True}),
    r"(?:tell me )?what (?:does )?(?P<site>.+) says?|tell me what you see": Intent("browser_read_page", {"text": True}),
    r"go back|back": Intent("browser_act", {"action": "back"}),
    r"(?:reload|refresh)(?: the page)?": Intent("browser_act", {"action": "reload"}),
    r"scroll(?: to)?(?: the)? (?P<value>up|down|top|bottom)": Intent("browser_act", {"action": "scroll"}),
    r"press (?P<value>enter|tab|escape)": Intent("browser_act", {"action": "press"}),
    r"(?:click|tap|press)(?: on)? (?:the )?(?P<selector>.+?)(?: button| link| tab)?": Intent("browser_click"),
    r"(?:open|go to|follow) the (?!home)(?P<selector>[^./]+) (?:page|link|tab|section)": Intent("browser_click"),
    r"(?:type|enter) (?P<text>.+) in(?:to)? (?:the )?(?P<selector>.+?)(?: field| box)?": Intent("browser_type"),
    r"close(?: the)?(?: browser| page| tab| it)?": Intent("browser_close"),
    r"(?:save|write) (?:it|them|that|the \w+) (?:to|as|in) (?:the file )?(?P<path>\S+\.\w+)": Intent("file_write"),
}
_HERE = re.compile(rf"(?i)it|this|that|{THIS_SITE}|the (?:results?|cart)|")
_OPEN = re.compile(
    r"(?i)(?:open(?: up)?|(?:go|navigate|browse|head|take me)(?: over)? to|visit|load|check out|look at) (.+)"
)
_AROUND_A_SITE = re.compile(r"(?i)^the (?:(?:web ?)?(?:site|page) )?|(?:['’]s)? (?:web ?site|site|home ?page)$")
_SITE_NAME = re.compile(r"(?i)(?!(?:an?|my|all|each|every) )[\w&'’.-]+(?: [\w&'’.-]+){0,2}")

_FILL = re.compile(
    r"(?is)(?P<verb>fill\b(?: (?:it )?(?:out|in|up))?|contact\b|send(?= a message)"
    r"|(?:complete|submit|send|use)(?= (?:[\w-]+ ){0,4}form\b))"
    r"(?P<place>.*?)(?P<values>(?:[:,;.] | (?:with|using|as|saying) | - ).*|)"
)
_WITHOUT_SENDING = re.compile(r"(?i),? without (?:submitting|sending)(?: it)?")
_LOG_IN = re.compile(
    r"(?i)(?:log|sign)(?: me)? ?[io]n(?:to)?\b(?: to| on| at)?(?: my account(?: on| at)?)?"
    r"(?P<site>.*?)(?P<credentials>(?:[:,]| with| as| using) .*|)"
)
_REMEMBER = re.compile(r"(?is)(?:remember|note|memori[sz]e|(?:save|store)(?= my))\b(?: that| this)?[:,]?\s*(.+)")
_STATEMENT = r"my [\w -]+ (?:is|are) "
_KEY_AND_VALUE = re.compile(r"(?is)(?:my |the )?(.{1,60}?)(?: (?:is|are|as) |: | ?= ?)(.+)")


def parse_plain(clause: str, is_site: IsSite) -> list[Intent] | None:
    for pattern, intent in _PLAIN.items():
        if not (match := re.fullmatch(pattern, clause, re.IGNORECASE)):
            continue
        arguments = intent.arguments | {name: _unquoted(value) for name, value in match.groupdict().items() if value}
        place = arguments.pop("site", "")
        if _HERE.fullmatch(place):
            return [Intent(intent.tool, arguments)]
        if site := _site(place):
            return [Intent("browser_navigate", {"url": site}), Intent(intent.tool, arguments)]
    return None


def parse_open(clause: str, is_site: IsSite) -> list[Intent] | None:
    match = _OPEN.fullmatch(clause)
    site = _site(match[1]) if match else clause if is_address(clause) else None
    return [Intent("browser_navigate", {"url": site})] if site else None


def parse_form(clause: str, is_site: IsSite) -> list[Intent] | None:
    clause, unsent = _WITHOUT_SENDING.subn("", clause)
    if not (match := _FILL.fullmatch(clause)):
        return None
    values = match["values"]
    place = f"on{match['place']}" if match["verb"].lower() == "contact" else match["place"].replace(" to ", " on ")
    sites = Phrase(place, is_site).sites()
    if not sites and (late := re.search(r"(?i) (?:on|at) (\S+)$", values)) and is_address(late[1]):
        sites, values = [late[1]], values[: late.start()]
    arguments = {"values": parse_values(values)} | given(site="".join(sites[:1]))
    return [Intent("fill_form", arguments | ({"submit": False} if unsent else {}))]


def parse_login(clause: str, is_site: IsSite) -> list[Intent] | None:
    if not (match := _LOG_IN.fullmatch(clause)):
        return None
    site = _site(re.sub(r"(?i)^my | account$", "", match["site"].strip()))
    return [Intent("log_in", given(site=site) | parse_credentials(match["credentials"]))]


def parse_credentials(text: str) -> Json:
    def after(label: str) -> str | None:
        match = re.search(rf"(?i)\b(?:{label})(?::| is)? (\S+?)[,;]?(?:\s|$)", text)
        return match and _unquoted(match[1])

    *others, secret = [None, *re.findall(r"\{\{vault:[^}]+\}\}", text)]
    email, code = re.search(EMAIL, text), after("code|otp|totp|2fa")
    username = (email and email[0]) or after("user ?name|user|login") or after("as") or next(filter(None, others), None)
    return given(username=username, password=after("pass(?:word)?") or (secret != code and secret), code=code)


def parse_memory(clause: str, is_site: IsSite) -> list[Intent] | None:
    if re.match(r"(?i)forget\b", clause):
        raise CannotPlan("I cannot forget from a chat.", fix="Run `openfang memory delete browser KEY`.")
    match = _REMEMBER.fullmatch(clause) or re.fullmatch(rf"(?is)({_STATEMENT}.+)", clause)
    if not match:
        return None
    if re.match(r"(?i)my (?:info(?:rmation)?|details)\b|\w+: .*[,;] \w+: ", match[1]):
        facts = parse_values(match[1])
    else:
        facts = dict(map(_fact, re.split(rf"(?i)(?:,? and|[,;.]) (?:that )?(?={_STATEMENT})", match[1])))
    return [Intent("memory_store", {"key": key, "value": value}) for key, value in facts.items()]


def _fact(statement: str) -> tuple[str, str]:
    pair = _KEY_AND_VALUE.fullmatch(re.sub(r"(?i)^i live at ", "my address is ", statement))
    return (pair[1], _unquoted(pair[2])) if pair else (one_line(statement, 60), statement)


def _site(text: str) -> str | None:
    """An address, or a name of a few words."""
    site = _AROUND_A_SITE.sub("", _unquoted(text))
    return site if is_address(site) or "://" in site.split(" ")[0] or _SITE_NAME.fullmatch(site) else None


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(rf"{QUOTED}|<\S+>", text) else text
