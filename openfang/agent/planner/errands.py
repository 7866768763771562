"""Clauses that are not about products: open, read, forms, sign-in, memory."""

import re

from openfang.agent.planner.clauses import QUOTED
from openfang.agent.planner.intents import CannotPlan, Intent
from openfang.agent.planner.phrase import THIS_SITE, Phrase
from openfang.agent.planner.shopping import CART, IsSite
from openfang.agent.planner.values import EMAIL, parse_values
from openfang.core.data import Json
from openfang.core.text import one_line
from openfang.core.urls import is_address

_SHOW = r"(?:show|list|get|give|tell|extract|read|view|open|check|go to|what(?:['’]s| is| are)(?: in| on)?)(?: me)?(?: all)?"
_PLACE = r"(?:(?: (?:of|on|at|from|in))? (?P<site>.+))?"
_SCHEDULES = r"(?:(?:my|the|all) )*(?:schedules?|scheduled \w+|watch(?:es)?|cron jobs?)"

# A clause that is one call. Named groups become its arguments.
_PLAIN: list[tuple[str, str, Json]] = [
    (rf"(?:{_SHOW} )?{_SCHEDULES}(?: do i have)?|what(?: (?:is|have i)|['’]s) scheduled|what schedules .*", "schedule_list", {}),
    (rf"(?:delete|remove|cancel|stop) {_SCHEDULES} #?(?P<id>\S+)", "schedule_delete", {}),
    (r"what(?:['’]s| is| was| were) the (?:lowest|best|cheapest) prices? (?:that )?(?:i|we|you)(?:['’]ve| have)? (?:ever )?(?:saw|seen|found)"
     r"(?: (?:for|of|on) (?:the )?(?P<name>.+))?", "knowledge_history", {}),
    (r"what was the (?:lowest|best) price (?:for|of) (?:the )?(?P<name>.+?)(?: (?:that )?(?:i|we|you) (?:saw|found))?", "knowledge_history", {}),
    (rf"(?:{_SHOW} )?(?:the )?price history(?: (?:for|of) (?:the )?(?P<name>.+))?", "knowledge_history", {}),
    (rf"(?:{_SHOW} )?(?:{CART}(?: (?:sub)?total| contents)?|the (?:sub)?total)(?: (?:on|at) (?P<site>.+))?", "extract", {"what": "cart"}),
    (r"(?:what do you (?:remember|know)|recall|do you remember|what did i (?:say|tell you))(?: about)?(?: me$| (?:my )?(?P<query>.+))?", "memory_recall", {}),
    (r"(?:what(?:['’]s| is| was| are)|tell me|show(?: me)?) my (?P<key>\w+(?: [\w-]+){0,2})", "memory_recall", {}),
    (r"(?:(?:search|look)(?: on)? (?:the (?:web|internet)|online|google)(?: for)?|web search(?: for)?|google) (?P<query>.+)", "web_search", {}),
    (r"(?:search(?: for)?|look up|find) (?P<query>.+) (?:online|on the (?:web|internet))", "web_search", {}),
    (rf"(?:(?:take|grab|get|make|capture|save)(?: me)? )?(?:an? )?full(?:[ -]page)? screen ?shot{_PLACE}", "browser_screenshot", {"full": True}),
    (rf"(?:(?:take|grab|get|make|capture|save)(?: me)? )?(?:an? )?screen ?shot{_PLACE}", "browser_screenshot", {}),
    (rf"{_SHOW} (?:the )?tables?{_PLACE}", "extract", {"what": "tables"}),
    (rf"{_SHOW} (?:the )?(?:products|items|listing)(?: (?:on|at|from) (?P<site>.+))?", "extract", {"what": "listing"}),
    (rf"{_SHOW} (?:the |its )?(?:page(?:['’]s)? )?title{_PLACE}", "browser_read_page", {}),
    (rf"(?:read(?: me)?(?: the (?:page|article|text|contents?)\b)?|{_SHOW} (?:the |its )?(?:main |page )?(?:text|contents?|page)){_PLACE}", "browser_read_page", {"text": True}),
    (r"what(?: does|['’]s on| is on) (?P<site>.+?)(?: say)?|tell me what(?: it says|['’]s (?:on it|there)| is on (?:it|the page)| you see)", "browser_read_page", {"text": True}),
    (r"go back|back", "browser_act", {"action": "back"}),
    (r"(?:reload|refresh)(?: the page)?", "browser_act", {"action": "reload"}),
    (r"scroll(?: to)?(?: the)? (?P<value>up|down|top|bottom)", "browser_act", {"action": "scroll"}),
    (r"press (?P<value>enter|tab|escape)", "browser_act", {"action": "press"}),
    (r"close(?: the)?(?: browser| page| tab| it)?", "browser_close", {}),
    (r"(?:type|enter) (?P<text>.+) in(?:to)? (?:the )?(?P<selector>.+?)(?: (?:field|box))?", "browser_type", {}),
    (r"(?:save|write) (?:it|them|that|this|the (?:results?|report|list|table)) (?:to|as|in) (?:the file )?(?P<path>\S+\.\w+)", "file_write", {}),
]  # fmt: skip


def parse_plain(clause: str, is_site: IsSite) -> list[Intent] | None:
    for pattern, tool, fixed in _PLAIN:
        if not (match := re.fullmatch(f"(?i){pattern}", clause)):
            continue
        arguments = fixed | {name: _unquoted(value) for name, value in match.groupdict().items() if value}
        site = arguments.pop("site", "")
        if re.fullmatch(rf"(?i)it|this|that|{THIS_SITE}|the (?:results?|cart)|", site):
            return [Intent(tool, arguments)]
        if site := _site(site):
            return [Intent("browser_navigate", {"url": site}), Intent(tool, arguments)]
    return None


def parse_open(clause: str, is_site: IsSite) -> list[Intent] | None:
    if match := re.fullmatch(r"(?i)(?:click|tap|press)(?: on)? (?:the )?(.+?)(?: (?:button|link|tab))?", clause):
        return [Intent("browser_click", {"selector": _unquoted(match[1])})]
    match = re.fullmatch(
        r"(?i)(?:open(?: up)?|(?:go|navigate|browse|head|take me)(?: over)? to|visit|load|check out|look at) (.+)",
        clause,
    )
    site = _site(match[1]) if match else clause if is_address(clause) else None
    return [Intent("browser_navigate", {"url": site})] if site else None


def parse_form(clause: str, is_site: IsSite) -> list[Intent] | None:
    match = re.fullmatch(
        r"(?is)(?P<verb>fill\b(?: (?:it )?(?:out|in|up))?|(?:complete|submit|send|use)(?= (?:[\w-]+ ){0,4}form\b)|send(?= a message)|contact)"
        r"(?P<head>.*?)(?P<values>(?:[:,;.] | (?:with|using|as|saying) | - ).*)?",
        clause,
    )
    if not match:
        return None
    values = match["values"] or ""
    submit = not re.search(r"(?i)\bwithout (?:submitting|sending)\b", clause)
    values = re.sub(r"(?i),? without (?:submitting|sending)(?: it)?", "", values)
    head = f"on{match['head']}" if match["verb"].lower() == "contact" else match["head"].replace(" to ", " on ")
    sites = Phrase(head, is_site).sites()
    if not sites and (late := re.search(r"(?i) (?:on|at) (\S+)$", values)) and is_address(late[1]):
        sites, values = [late[1]], values[: late.start()]
    arguments: Json = {"values": parse_values(values)}
    return [
        Intent("fill_form", arguments | ({"site": sites[0]} if sites else {}) | ({} if submit else {"submit": False}))
    ]


def parse_login(clause: str, is_site: IsSite) -> list[Intent] | None:
    match = re.fullmatch(
        r"(?i)(?:log|sign)(?: me)? ?[io]n(?:to)?\b(?: (?:(?:to|on|at) )?(?!(?:with|as|using)\b)(?:my account (?:on|at) )?(.+?))??((?:[:,]| with| as| using) .*)?",
        clause,
    )
    if not match:
        return None
    site = _site(re.sub(r"(?i)^my | ?\baccount$", "", match[1] or ""))
    return [Intent("log_in", ({"site": site} if site else {}) | parse_credentials(match[2] or ""))]


def parse_credentials(text: str) -> Json:
    secrets = re.findall(r"\{\{vault:[^}]+\}\}", text)
    name = re.search(EMAIL, text) or re.search(r"(?i)\b(?:as|user ?name|user|login)(?::| is)? ([^\s,;]+)", text)
    password = re.search(r"(?i)\bpass(?:word)?(?::| is)? (\S+)", text)
    code = re.search(r"(?i)\b(?:code|otp|totp|2fa)(?::| is)? (\S+)", text)
    found = {
        "username": _unquoted(name[name.lastindex or 0]) if name else secrets[0] if len(secrets) > 1 else None,
        "password": _unquoted(password[1].rstrip(",")) if password else secrets[-1] if secrets else None,
        "code": code and code[1],
    }
    return {name: value for name, value in found.items() if value}


def parse_memory(clause: str, is_site: IsSite) -> list[Intent] | None:
    if re.match(r"(?i)forget\b", clause):
        raise CannotPlan("I cannot forget from a chat.", fix="Run `openfang memory delete browser KEY`.")
    if not (
        match := re.fullmatch(
            r"(?is)(?:(?:remember|note|memori[sz]e|(?:save|store)(?= my))\b(?: that| this)?[:,]?|(?=my [\w -]+ (?:is|are) ))\s*(.+)",
            clause,
        )
    ):
        return None
    if re.match(r"(?i)my (?:info(?:rmation)?|details)\b|\w+: .*[,;] \w+: ", match[1]):
        facts = parse_values(match[1])
    else:
        statements = re.split(r"(?i)(?:,? and|[,;.]) (?:that )?(?=my [\w -]+ (?:is|are) )", match[1])
        pairs = [
            re.fullmatch(r"(?is)(?:my |the )?(.{1,60}?)(?: (?:is|are|as) |: | ?= ?)(.+)|i live (?:at|in) (.+)", each)
            for each in statements
        ]
        facts = {
            (pair[1] or "address" if pair else one_line(each, 60)): _unquoted(pair[2] or pair[3] if pair else each)
            for pair, each in zip(pairs, statements, strict=True)
        }
    return [Intent("memory_store", {"key": key, "value": value}) for key, value in facts.items()]


def _site(text: str) -> str | None:
    """An address, or a name of a few words."""
    site = re.sub(
        r"(?i)^the (?:(?:web ?)?(?:site|page) )?|(?:['’]s)? (?:web ?site|site|home ?page)$", "", _unquoted(text)
    )
    is_name = re.fullmatch(r"[\w&'’.-]+(?: [\w&'’.-]+){0,2}", site) and not re.match(
        r"(?i)(?:an?|my|all|each|every)\s", site
    )
    return site if is_address(site) or "://" in site.split(" ")[0] or is_name else None


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(rf"{QUOTED}|<\S+>", text) else text
