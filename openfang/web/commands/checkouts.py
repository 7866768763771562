"""Clauses about checking out: who it is for, how it is paid and delivered, and a coupon."""

import re

from openfang.web.commands.command import Command, given, not_understood
from openfang.web.commands.names import grammar_start, refusal_of
from openfang.web.commands.phrase import IsSite
from openfang.web.commands.places import LATE_SITE, site_named
from openfang.web.commands.values import add_values, parse_values
from openfang.web.commands.vocabulary import CART, EMAIL, QUOTED, masked, unquoted

DETAILS_START = re.compile(
    r"(?i)(?:^|[,.;:]?\s+)(?:and\s+)?(?=(?:with|using|use) (?:my|these|the following|e-?mail|name|card)\b"
    r"|(?:(?:have|get) (?:it|them) )?(?:ship|deliver|send|sent)\w*(?: it| them| everything)? to\b|as (?:a )?guest"
    r"|(?:my )?(?:name|e-?mail|phone|(?:shipping |delivery )?address|info|details)(?::| is| are)"
    rf"|(?:as|for|with|using) [^,]+, {EMAIL}|{EMAIL})"
)

_CHECK_OUT = re.compile(
    r"(?i)(?:(?:(?:(?:go|proceed|continue|head) (?:on )?to|do|complete|finish|start) (?:the )?)?check ?out"
    rf"(?: {CART})?|(?:place|complete|finish|submit) (?:the |my )?(?:order|purchase)"
    rf"|(?:buy|order) (?:everything|what(?:['’]s| is)) in {CART}|pay(?: for (?:it|them|everything|{CART}))?)"
    r"(?: now)?(?P<rest>(?:[:,.;]| (?:on|at|with|using|as|and|for|by|via|paying)\b).*|)"
)
_PLACE = re.compile(r"(?i) (?:on|at) (.+?)(?=$|[,:.;] |,$| (?:with|using|as|and|for) )")

_SITE_FOLLOWS = r" (?:on|at|from) (?:\S+[.:]\w|(?!delivery|pick-?up|collection|account|store)(?-i:[A-Z])\w+$)"
_ENDS = rf"(?=$|[,;]|\.(?: |$)| (?:and|with|using|then|via|to|for|as)\b|{_SITE_FOLLOWS})"
_WORD = r"(?!(?:and|with|using|use|by|via|to)\b)[\w'’/&+-]+"
_METHOD = rf"(?P<value>{QUOTED}|{_WORD}(?: {_WORD}){{0,4}}?)"
_SHORT_METHOD = rf"(?P<value>{QUOTED}|{_WORD}(?: {_WORD}){{0,2}}?)"
_USING = r"(?:with|using|use|by|via|choose|select|pick)(?: the| an?| my)?"
_IS = r"(?: method| option)?(?::| =| is| by| via)"
_SHIP = r"(?:(?:have|get) (?:it|them) )?(?:ship|shipped|deliver|delivered|send|sent)(?: it| them)?"
_KNOWN_PAYMENTS = (
    r"cash on delivery|cod|paypal|klarna|apple pay|google pay|invoice|(?:direct )?bank transfer|cheque|money order"
    r"|(?:credit|debit) card"
)
_SPEEDS = r"express|standard|overnight|economy|priority|next[ -]day|same[ -]day|free|flat[ -]rate"
_CODE = rf"(?P<value>{QUOTED}|[\w%-]+)"
_COUPON = r"(?:coupon|promo(?:tional)?|discount|voucher)"
_APPLY = r"(?:with|using|use|apply|applying|enter|redeem)(?: the| an?| my)?"
_PAY_BY = r"(?:pay|paying|paid)(?: for (?:it|them))? (?:by|with|using|via|in)"
_NO_CARD = r"(?!(?:the |my )?(?:credit |debit )?card:? (?:number|\d|\{\{))"
_CHOICES = (
    ("coupon", rf"(?:{_APPLY} |(?<=, )|(?<=and )|^){_COUPON}(?: code)?(?::| is)? {_CODE}"),
    ("coupon", rf"{_COUPON}(?: code)?: {_CODE}"),
    ("coupon", rf"{_APPLY} code:? {_CODE}"),
    ("coupon", rf"{_APPLY} {_CODE} {_COUPON}(?: code)?"),
    ("payment", rf"{_PAY_BY} {_NO_CARD}(?:the |an? |my )?{_METHOD}"),
    ("payment", rf"(?:with )?payment(?:{_IS}| method) {_METHOD}"),
    ("payment", rf"{_USING} {_METHOD} (?:as (?:the |my )?|for )?payment(?: method)?"),
    ("payment", rf"(?:(?:{_USING}|pay|paying) |(?<=, ))(?P<value>{_KNOWN_PAYMENTS})"),
    ("payment", r"(?:pay|paying) (?P<value>cash)"),
    ("delivery", rf"(?:with )?(?:delivery|shipping)(?:{_IS}| method) {_METHOD}"),
    ("delivery", rf"(?:{_SHIP}|shipping) (?:by|with|using|via) (?:the )?{_METHOD}(?: delivery| shipping)?"),
    ("delivery", rf"{_USING} {_SHORT_METHOD} (?:as (?:the |my )?|for )?(?:delivery|shipping)(?: method)?"),
    ("delivery", rf"(?:{_SHIP} )?(?P<value>{_SPEEDS}) (?:delivery|shipping)"),
    ("delivery", rf"(?:{_SHIP}|by|via) (?P<value>{_SPEEDS})"),
    ("delivery", rf"(?:(?:{_USING}|for) |(?<=, )|(?<=and ))(?P<value>(?:local |store )?pick-?up)"),
)
_PATTERNS = [(key, re.compile(rf"(?i)(?:,? and |[,;.] |\s|^)(?:{pattern}){_ENDS}")) for key, pattern in _CHOICES]
_IN_A_METHOD = ("on", "in", "at", "delivery", "shipping", "next", "same", "later", "per", "or")
_NEEDS_JUDGEMENT = re.compile(r"(?i)\bor\b(?! money order)|^(?:on|in|at|later|next|same)$")


def parse_checkout(clause: str, is_site: IsSite) -> list[Command] | None:
    if not (match := _CHECK_OUT.fullmatch(clause)):
        return None
    is_about_paying = re.match(r"(?i)pay(?: for \w+)? (?:by|with|using|via)\b", clause)
    rest, choices = take_choices(clause if is_about_paying else match["rest"])
    rest = re.sub(r"(?i)^pay(?: for \w+)?", "", rest)
    place = _PLACE.match(rest) or LATE_SITE.search(rest)
    if not place:
        return [check_out_with(rest, choices)]
    if not (site := site_named(place[1])):
        raise refusal_of(place[0])
    return [Command("browser_navigate", {"url": site}), check_out_with(rest.replace(place[0], "", 1), choices)]


def parse_more_details(clause: str) -> Command | None:
    """Reads a clause that only says more about a checkout: "choose express delivery", "send it to Jo Li, …"."""
    rest, choices = take_choices(clause)
    holds_only_choices = bool(choices) and not rest.strip(" ,.;")
    if holds_only_choices or DETAILS_START.match(masked(rest)):
        return check_out_with(rest, choices)
    return None


def check_out_with(details: str, choices: dict[str, str]) -> Command:
    details = re.sub(r"(?i)\bas (?:a )?guest\b", "", details)
    return Command("check_out", given(details=add_values(parse_values(details), choices)))


def take_choices(text: str) -> tuple[str, dict[str, str]]:
    """The text without its payment, delivery method and coupon, and those choices by kind."""
    choices: dict[str, str] = {}
    for key, pattern in _PATTERNS:
        while match := _outside_quotes(pattern, text):
            value = match["value"]
            is_plain = grammar_start(value, _IN_A_METHOD) is None and not _NEEDS_JUDGEMENT.search(value)
            if value == unquoted(value) and not is_plain:
                raise not_understood(match[0].strip(" ,"), f'Name it as the shop does: {key}: "…".')
            choices = add_values(choices, {key: unquoted(value)})
            before, after = text[: match.start()], text[match.end() :]
            if after.startswith(" to "):  # "ship it by express to Jo Li"
                after = f" ship{after}"
            text = before + after
    return text, choices


def _outside_quotes(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    quotes = [quote.span() for quote in re.finditer(QUOTED, text)]
    matches = pattern.finditer(text)
    return next((match for match in matches if not any(start <= match.start() < end for start, end in quotes)), None)
