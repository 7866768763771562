"""Clauses that are not about products: open, read, forms, sign-in, memory."""

import re

from openfang.core.data import Json
from openfang.core.text import one_line
from openfang.core.urls import is_address
from openfang.web.commands.command import CannotPlan, Command, given, not_understood
from openfang.web.commands.names import grammar_start, plain, refusal_of
from openfang.web.commands.phrase import IsSite, ShoppingPhrase
from openfang.web.commands.places import LATE_SITE, site_named, take_one_site
from openfang.web.commands.values import parse_values
from openfang.web.commands.vocabulary import CART, CONDITIONS, EMAIL, NEVER_IN_A_NAME, THIS_SITE, masked, unquoted

_SHOW = (
    r"(?:show|list|get|give|tell|extract|read|view|open|check|go to|what(?:['’]?s| is| are)(?: in| on)?)(?: me| all)*"
)
_TAKE = r"(?:(?:take|grab|get|make|capture|save)(?: me)? )?(?:an? )?"
_PLACE = r"(?:(?: (?:of|on|at|from|in))? (?P<site>.+))?"
_LOWEST = r"the (?:lowest|best|cheapest) prices?"
_I_SAW = r"(?:that )?(?:i|we|you)(?:['’]ve| have)? (?:ever )?(?:saw|seen|found)"
_OF_PRODUCT = r"(?:for|of|on) (?:the )?(?P<name>.+?)"
_WEB = r"(?:the (?:web|internet)|online|google)"

# Clauses that are one call. A pattern's named groups become more arguments; a site is opened first.
_PLAIN = {
    rf"what(?:['’]s| is| was| were) {_LOWEST} {_I_SAW}(?: {_OF_PRODUCT})?": Command("knowledge_history"),
    rf"what was {_LOWEST} {_OF_PRODUCT}(?: {_I_SAW})?": Command("knowledge_history"),
    rf"(?:{_SHOW} )?(?:the )?price history(?: {_OF_PRODUCT})?": Command("knowledge_history"),
    rf"(?:{_SHOW} )?{CART}(?: (?:sub)?total| contents)?(?: (?:on|at) (?P<site>.+))?": Command(
        "extract", {"what": "cart"}
    ),
    rf"{_SHOW} (?:the|my) (?:sub)?total": Command("extract", {"what": "cart"}),
    r"what do you (?:remember|know)(?: about(?: me| (?:my )?(?P<query>.+)))?": Command("memory_recall"),
    r"(?:recall|do you remember|what did i (?:say|tell you) about) (?:my )?(?P<query>.+)": Command("memory_recall"),
    r"(?:what(?:['’]s| is| was| are)|tell me|show(?: me)?) my (?P<key>\w+(?: [\w-]+){0,2})": Command("memory_recall"),
    rf"(?:(?:search|look)(?: on)? {_WEB}|web search|google)(?: for)? (?P<query>.+)": Command("web_search"),
    rf"(?:search(?: for)?|look up|find) (?P<query>.+?)(?: on)? {_WEB}": Command("web_search"),
    rf"{_TAKE}full(?:[ -]page)? screen ?shot{_PLACE}": Command("browser_screenshot", {"full": True}),
    rf"{_TAKE}screen ?shot{_PLACE}": Command("browser_screenshot"),
    rf"{_SHOW} (?:the )?tables?{_PLACE}": Command("extract", {"what": "tables"}),
    rf"{_SHOW} (?:the )?(?:products|items|listing)(?: (?:on|at) (?P<site>.+))?": Command(
        "extract", {"what": "listing"}
    ),
    rf"{_SHOW} (?:the |its )?(?:page(?:['’]s)? )?title{_PLACE}": Command("browser_read_page"),
    rf"{_SHOW} (?:the |its )?(?:main |page )?(?:text|contents?|page){_PLACE}": Command(
        "browser_read_page", {"text": True}
    ),
    rf"read(?: me)?(?: the article)?(?! (?:the )?(?-i:[a-z ]+)$(?<! it)(?<! this)(?<! that)){_PLACE}": Command(
        "browser_read_page", {"text": True}
    ),
    r"(?:tell me )?what(?:['’]s| is) on (?P<site>.+)": Command("browser_read_page", {"text": True}),
    r"(?:tell me )?what (?:does )?(?P<site>.+) says?|tell me what you see": Command(
        "browser_read_page", {"text": True}
    ),
    r"go back|back": Command("browser_act", {"action": "back"}),
    r"(?:reload|refresh)(?: the page)?": Command("browser_act", {"action": "reload"}),
    r"scroll(?: to)?(?: the)? (?P<value>up|down|top|bottom)": Command("browser_act", {"action": "scroll"}),
    r"press (?P<value>enter|tab|escape)": Command("browser_act", {"action": "press"}),
    r"(?:click|tap|press)(?: on)? (?:the )?(?P<selector>.+?)(?: button| link| tab)?": Command("browser_click"),
    r"(?:open|go to|follow) the (?!home)(?P<selector>[^./]+) (?:page|link|tab|section)": Command("browser_click"),
    r"(?:type|enter) (?P<text>.+) in(?:to)? (?:the )?(?P<selector>.+?)(?: field| box)?": Command("browser_type"),
    r"close(?: the)?(?: browser| page| tab| it)?": Command("browser_close"),
    r"(?:save|write) (?:it|them|that|the \w+) (?:to|as|in) (?:the file )?(?P<path>\S+\.\w+)": Command("file_write"),
}
_HERE = re.compile(rf"(?i)it|this|that|{THIS_SITE}|the (?:results?|cart)|")
_OPEN = re.compile(
    r"(?i)(?:open(?: up)?|(?:go|navigate|browse|head|take me)(?: over)? to|visit|load|check out|look at) (.+)"
)
_NOT_IN_A_TARGET = CONDITIONS | NEVER_IN_A_NAME | {"twice", "times", "every", "each"}
_ON_A_SITE = re.compile(r"(?i)\b(?:orders?|wish ?list|account|balance|purchases|inbox|messages|on|at)\b")

_FILL = re.compile(
    r"(?is)(?P<verb>fill\b(?: (?:it )?(?:out|in|up))?|contact\b|send(?= a message)"
    r"|(?:complete|submit|send|use)(?= (?:[\w-]+ ){0,4}form\b))"
    r"(?P<place>.*?)(?P<values>(?:[:,;.] | (?:with|using|as|saying) | - ).*|)"
)
_THE_FORM = re.compile(
    r"(?i)(?:(?:the|this|that|their|its|an?) )?(?:(?P<kind>[\w -]+) )?(?:form|page|message)(?: out| in)?"
    r"|it|this|on (?:us|them)"
)
_WITHOUT_SENDING = re.compile(r"(?i),? without (?:submitting|sending)(?: it)?")
_LOG_IN = re.compile(
    r"(?i)(?:log|sign)(?: me)? ?[io]n(?:to)?\b(?: to| on| at)?(?: my account(?: on| at)?)?"
    r"(?P<site>.*?)(?P<credentials>(?:[:,]| with| as| using) .*|)"
)
_AROUND_CREDENTIALS = re.compile(
    r"(?i)\b(?:with|as|using|and|my|the|is|saved|stored|from|in|vault|credentials|details|account|e-?mail|address"
    r"|user ?name|user|login|pass(?:word)?|code|otp|totp|2fa)\b|\W"
)
_REMEMBER = re.compile(r"(?is)(?:remember|note|memori[sz]e|(?:save|store)(?= my))\b(?: that| this)?[:,]?\s*(.+)")
_STATEMENT = r"my [\w -]+ (?:is|are) "
_KEY_AND_VALUE = re.compile(r"(?is)(?:my |the )?(.{1,60}?)(?: (?:is|are|as) |: | ?= ?)(.+)")


def parse_plain(clause: str, is_site: IsSite) -> list[Command] | None:
    for pattern, command in _PLAIN.items():
        if not (match := re.fullmatch(pattern, clause, re.IGNORECASE)):
            continue
        arguments = command.arguments | {name: unquoted(value) for name, value in match.groupdict().items() if value}
        _check_target(match)
        place = arguments.pop("site", "")
        if _HERE.fullmatch(place):
            return [Command(command.tool, arguments)]
        if site := site_named(place):
            return [Command("browser_navigate", {"url": site}), Command(command.tool, arguments)]
    return None


def _check_target(match: re.Match[str]) -> None:
    """Refuses a condition inside a button's name, and a question to memory about what only a site knows."""
    groups = match.groupdict()
    if _ON_A_SITE.search(groups.get("key") or ""):
        raise not_understood(match[0], 'Open the page and say "read the page".')
    target = groups.get("selector") or groups.get("name") or ""
    for word in re.finditer(r"\S+", masked(target)):
        if word[0].islower() and plain(word[0]) in _NOT_IN_A_TARGET:
            raise refusal_of(target[word.start() :])


def parse_open(clause: str, is_site: IsSite) -> list[Command] | None:
    if match := _OPEN.fullmatch(clause):
        site = site_named(match[1])
        may_be_a_product = re.match(r"(?i)check out|look at", clause) and re.fullmatch(r"[a-z ]+", match[1])
        if site and not may_be_a_product:
            return [Command("browser_navigate", {"url": site})]
    elif is_address(clause) and " " not in clause:
        return [Command("browser_navigate", {"url": clause})]
    return None


def parse_form(clause: str, is_site: IsSite) -> list[Command] | None:
    clause, unsent = _WITHOUT_SENDING.subn("", clause)
    if not (match := _FILL.fullmatch(clause)):
        return None
    values = match["values"]
    place = f"on{match['place']}" if match["verb"].lower() == "contact" else match["place"].replace(" to ", " on ")
    phrase = ShoppingPhrase(place, is_site)
    site = take_one_site(phrase)
    for run in phrase.runs():
        which_form = _THE_FORM.fullmatch(run)
        if not which_form or grammar_start(which_form["kind"] or "", allowed=("in", "checkout")) is not None:
            raise not_understood(phrase.spelled(run), 'Say "Fill out the form on shop.example with name: Jo Li".')
    if not site and (late := LATE_SITE.search(values)):
        site, values = late[1], values[: late.start()]
    arguments: Json = {"values": parse_values(values)} | given(site=site)
    if unsent:
        arguments["submit"] = False
    return [Command("fill_form", arguments)]


def parse_login(clause: str, is_site: IsSite) -> list[Command] | None:
    if not (match := _LOG_IN.fullmatch(clause)):
        return None
    place = re.sub(r"(?i)^my | account$", "", match["site"].strip())
    site = "" if _HERE.fullmatch(place) else site_named(place)
    if site is None:
        raise refusal_of(place)
    credentials = parse_credentials(match["credentials"])
    unread = match["credentials"]
    for value in sorted(credentials.values(), key=len, reverse=True):
        unread = unread.replace(value, " ")
    if _AROUND_CREDENTIALS.sub("", unread):
        # The words are not repeated, because a password may be among them.
        raise not_understood("how to sign in", 'Say "Log in to shop.example as jo@example.com with password …".')
    return [Command("log_in", given(site=site) | credentials)]


def parse_credentials(text: str) -> Json:
    """Finds a user name, a password and a code. Of unlabelled vault placeholders, the last is the password."""

    def after(label: str) -> str | None:
        match = re.search(rf"(?i)\b(?:{label})(?::| is)? (\S+?)[,;]?(?:\s|$)", text)
        return unquoted(match[1]) if match else None

    placeholders = re.findall(r"\{\{vault:[^}]+\}\}", text)
    email = re.search(EMAIL, text)
    username = email[0] if email else (after("user ?name|user|login") or after("as"))
    if not username and len(placeholders) > 1:
        username = placeholders[0]
    code = after("code|otp|totp|2fa")
    password = after("pass(?:word)?")
    if not password and placeholders and placeholders[-1] != code:
        password = placeholders[-1]
    return given(username=username, password=password, code=code)


def parse_memory(clause: str, is_site: IsSite) -> list[Command] | None:
    if re.match(r"(?i)forget\b", clause):
        raise CannotPlan("I cannot forget from a chat.", fix="Run `openfang memory delete browser KEY`.")
    match = _REMEMBER.fullmatch(clause) or re.fullmatch(rf"(?is)({_STATEMENT}.+)", clause)
    if not match:
        return None
    if re.match(r"(?i)my (?:info(?:rmation)?|details)\b|\w+: .*[,;] \w+: ", match[1]):
        facts = parse_values(match[1])
    else:
        facts = dict(map(_fact, re.split(rf"(?i)(?:,? and|[,;.]) (?:that )?(?={_STATEMENT})", match[1])))
    return [Command("memory_store", {"key": key, "value": value}) for key, value in facts.items()]


def _fact(statement: str) -> tuple[str, str]:
    pair = _KEY_AND_VALUE.fullmatch(re.sub(r"(?i)^i live at ", "my address is ", statement))
    return (pair[1], unquoted(pair[2])) if pair else (one_line(statement, 60), statement)
