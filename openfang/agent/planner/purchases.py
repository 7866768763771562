"""Clauses that fill a cart or check it out."""

import re

from openfang.agent.planner.intents import Intent, given
from openfang.agent.planner.phrase import COUNT, IsSite, Phrase
from openfang.agent.planner.products import pick_in, product_name
from openfang.agent.planner.values import EMAIL, parse_values
from openfang.core.data import Json

CART = r"(?:(?:my|the|your) )?(?:shopping )?(?:cart|basket|bag|trolley)"

_CHECK_OUT = re.compile(
    r"(?i)(?:(?:(?:(?:go|proceed|continue|head) (?:on )?to|do|complete|finish|start) (?:the )?)?check ?out"
    rf"(?: {CART})?|(?:place|complete|finish|submit) (?:the |my )?(?:order|purchase)"
    r"|pay(?: for (?:it|them|everything))?)"
    r"(?: now)?(?P<rest>(?:[:,.]| (?:on|at|with|using|as|and|for)\b).*|)"
)
_ADD_TO_CART = re.compile(rf"(?i)(?:add|put|place|throw|drop)\b(.*?) (?:to|in|into) {CART}\b(.*)")
_ADD = re.compile(r"(?i)add (?!.* (?:to|as) )(.+)")  # "add a comment to the post" is something else
_BUY = re.compile(r"(?i)(?:buy|order|purchase|re-?order)(?: me)? (.+)")
_DETAILS_START = re.compile(
    r"(?i)[,.;:]?\s+(?:and\s+)?(?=(?:with|using|use) (?:my|these|the following|e-?mail|name|card)\b"
    r"|(?:ship|deliver)\w*(?: it| them)? to\b|as (?:a )?guest"
    r"|(?:my )?(?:name|e-?mail|address|info|details)(?::| is| are)"
    rf"|(?:as|for|with|using) [^,]+, {EMAIL}|{EMAIL})"
)
_NEXT_PRODUCT = re.compile(rf"(?i)(?:,? and|,) (?=(?:an?|the|{COUNT}) (?!size\b))")
_LIST = re.compile(r"(?i)\d+ ?[x×] .+(?:,| and) \d+ ?[x×] ")
_NEXT_LINE = re.compile(r"(?i)(?:,? and|,) (?=\d+ ?[x×] )")


def parse_purchase(clause: str, is_site: IsSite) -> list[Intent] | None:
    if match := _CHECK_OUT.fullmatch(clause):
        place = re.match(r"(?i) (?:on|at) (.+?)(?=$|[,:.] | (?:with|using|as|and|for) )", match["rest"])
        opening = [Intent("browser_navigate", {"url": place[1]})] if place else []
        return [*opening, _check_out(match["rest"][place.end() if place else 0 :])]
    if match := _ADD_TO_CART.fullmatch(clause) or _ADD.fullmatch(clause):
        return _additions(" ".join(match.groups()), is_site)
    if match := _BUY.fullmatch(clause):
        wanted, *details = _DETAILS_START.split(match[1], maxsplit=1)
        additions = _additions(wanted, is_site)
        return additions and [*additions, _check_out("".join(details))]
    return None


def _check_out(details: str) -> Intent:
    return Intent("check_out", given(details=parse_values(re.sub(r"(?i)\bas (?:a )?guest\b", "", details))))


def _additions(text: str, is_site: IsSite) -> list[Intent] | None:
    whole = Phrase(text, is_site)
    limits = whole.price_limits()
    site, *other_sites = whole.sites() or [""]
    if _LIST.match(listed := whole.with_quotes().strip()) and not limits and not other_sites:
        return [Intent("add_to_cart", given(items=_NEXT_LINE.split(listed), site=site))]
    parts = _NEXT_PRODUCT.split(whole.with_quotes())
    intents = [intent for part in parts if (intent := _addition(Phrase(part.strip(), is_site), site, limits))]
    return intents if len(intents) == len(parts) and not other_sites and "min_price" not in limits else None


def _addition(phrase: Phrase, site: str, limits: Json) -> Intent | None:
    arguments = limits | given(options=phrase.options()) | phrase.quantity()
    phrase.take("too|also|as well")
    pick = pick_in(phrase) if phrase.rest() else "it"
    if pick is not None:
        return Intent("add_to_cart", arguments | given(url=site), None if site else pick)
    arguments |= phrase.sort()
    phrase.take(r"^(?:the )?first|(?:that is |that are )?in stock")
    product = product_name(phrase)
    return Intent("add_to_cart", given(product=product, site=site) | arguments) if product else None
