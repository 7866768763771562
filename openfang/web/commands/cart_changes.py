"""Clauses that change what a cart already holds: remove, set a quantity, empty."""

import re

from openfang.core.counts import COUNT, read_count
from openfang.core.purchases import EVERYTHING
from openfang.web.commands.command import Command, Described, given, not_understood
from openfang.web.commands.names import refusal_of
from openfang.web.commands.phrase import GAP, START, IsSite, ShoppingPhrase
from openfang.web.commands.places import take_one_site
from openfang.web.commands.products import pick_in, split_products
from openfang.web.commands.vocabulary import CART, LARGEST_BARE_COUNT, MEASURE

_ALL = r"(?:everything|it all|all(?: (?:of )?(?:the |my )?(?:items|products|things))?)"
_OUT_OF_THE_CART = rf"(?:from|out of|off|in) {CART}"
_EMPTY = rf"(?:empty|clear|wipe|reset)(?: out)? {CART}(?: out)?"
_REMOVALS = (
    rf"(?:remove|delete|drop|take out|take|get rid of|ditch|clear|cancel) (?P<what>.+?) {_OUT_OF_THE_CART}",
    r"(?:remove|take out|get rid of) (?P<what>.+)",
    r"take (?P<what>.+) out",
    r"i (?:don['’]t|do not) (?:want|need) (?P<what>.+) any ?more",
    r"i no longer (?:want|need) (?P<what>.+)",
)
_NUMBER = rf"(?:just |only )?(?P<count>{COUNT}|zero)(?: of (?:them|those|it))?(?: instead)?"
_SET = r"(?:change|set|update|make|increase|raise|decrease|reduce|lower|bump)"
_QUANTITY = r"(?:quantity|qty|number|amount|count)"
_NEW_QUANTITIES = (
    rf"{_SET} (?:the |its )?{_QUANTITY}(?: (?:of|for) (?P<what>.+?))? to {_NUMBER}",
    rf"{_SET} (?P<what>.+?)(?:['’]s)? {_QUANTITY} (?:to )?{_NUMBER}",
    rf"{_SET} (?P<what>.+?) (?:up |down )?to {_NUMBER}",
    rf"make (?P<what>it|that|them|the .+?) {_NUMBER}",
    rf"make (?:it|that) (?P<count>{COUNT}) (?:x |of )?(?!{MEASURE}|more\b)(?P<what>.+?)(?: instead)?",
    rf"i (?:only|just) (?:want|need) (?P<count>{COUNT})(?: of (?P<what>.+))?",
)
_NOT_IN_A_CART = re.compile(r"(?i)\b(?:colou?r|limit|volume|password|(?-i:watch))$")
_WHERE = r"(?P<where>,? (?:on|at) .+)?"


def parse_cart_change(clause: str, is_site: IsSite) -> list[Command] | None:
    if match := re.fullmatch(_EMPTY + _WHERE, clause, re.IGNORECASE):
        return [_change(EVERYTHING, 0, _site_in(match["where"], is_site))]
    for pattern in _REMOVALS:
        if match := re.fullmatch(pattern + _WHERE, clause, re.IGNORECASE):
            return _changes(match, 0, is_site)
    for pattern in _NEW_QUANTITIES:
        if match := re.fullmatch(rf"{pattern}(?: in {CART})?{_WHERE}", clause, re.IGNORECASE):
            return _changes(match, read_count(match["count"]), is_site)
    return None


def _changes(match: re.Match[str], quantity: int, is_site: IsSite) -> list[Command]:
    phrase = ShoppingPhrase(match["what"] or "it", is_site)
    phrase.take(f"in {CART}")
    site = _site_in(match["where"], is_site) or take_one_site(phrase)
    if not re.search(rf"(?i)\b{_OUT_OF_THE_CART}", match[0]) and _NOT_IN_A_CART.search(phrase.spelled(phrase.text)):
        raise not_understood(match[0], 'For a product, add "from my cart". For a watch, say "stop watching the mug".')
    if quantity == 0 and re.fullmatch(_ALL, phrase.text.strip(f"{GAP} "), re.IGNORECASE):
        return [_change(EVERYTHING, 0, site)]
    return [_change_of(part, quantity, site) for part in split_products(phrase)]


def _change_of(phrase: ShoppingPhrase, quantity: int, site: str) -> Command:
    said = phrase.spelled(phrase.text)
    some = phrase.find(rf"{START}(?:an?|some|({COUNT})(?! {MEASURE})|\d+[x×])(?= |$)")
    is_a_model = some and some[1] and read_count(some[1]) > LARGEST_BARE_COUNT
    if some and not is_a_model:
        raise not_understood(said, 'Say "remove the mug" for all of it, or "change the quantity of the mug to 2".')
    pick = pick_in(phrase)
    if pick == "it":
        return Command("change_cart", {"quantity": quantity} | given(site=site), pick)
    if isinstance(pick, Described):
        return _change(pick.words, quantity, site)
    product = phrase.name() if pick is None else ""
    if product in ("", EVERYTHING):
        raise not_understood(said, "Name the product as the cart does.")
    return _change(product, quantity, site)


def _change(product: str, quantity: int, site: str) -> Command:
    return Command("change_cart", {"product": product, "quantity": quantity} | given(site=site))


def _site_in(where: str | None, is_site: IsSite) -> str:
    phrase = ShoppingPhrase(where or "", is_site)
    site = take_one_site(phrase)
    if phrase.runs():
        raise refusal_of(phrase.spelled(phrase.text))
    return site
