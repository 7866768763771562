"""Clauses that look for products, or say more about how to list them."""

import re

from openfang.core.counts import COUNT
from openfang.core.data import Json
from openfang.core.money import parse_price
from openfang.web.commands.command import Command, given, not_understood
from openfang.web.commands.names import is_plural, refusal_of
from openfang.web.commands.options import take_options
from openfang.web.commands.phrase import GAP, START, IsSite, ShoppingPhrase
from openfang.web.commands.places import site_named, take_sites
from openfang.web.commands.products import split_products
from openfang.web.commands.vocabulary import MEASURE, THINGS, THIS_SITE, VERBS

DEFAULT_COUNT = 5

SHOW = (
    r"(?:show|tell|give|list|report|return|extract|get|find|display|pick|what(?:['’]s| is| are)"
    r"|which(?: one)?(?:['’]s| is| are))(?: (?:me|us|out))?"
)
_FACT = r"(?:the |their |its )?(?:prices?|ratings?|reviews?|review counts?|links?|names?|titles?|urls?|details)"
_FACTS = rf"(?:,? (?:and )?{_FACT})*"

_SITE_FIRST = (
    re.compile(
        r"(?i)(?:search|check|browse|look (?:on|at|in|through)|shop)(?: on| in)? (?!for\b)"
        r"(?P<sites>\S+(?: \S+){0,5}?) for (?P<what>.+)"
    ),
    re.compile(r"(?i)does (?P<sites>\S+(?: \S+){0,2}?) (?:have|sell|stock|carry) (?P<what>.+)"),
)
_SEARCH = re.compile(
    r"(?i)(?:(?:search|look|shop|browse|check|hunt|(?:i(?:['’]m| am) )?(?:looking|searching|shopping)) for"
    r"|search|look up|find(?! out)(?: me)?|(?:(?:have )?(?:you|they) )?got(?= any)"
    r"|do (?:you|they) (?:have|sell|stock|carry))\b"
)
_LIST = re.compile(r"(?i)(?:(?:show|list|get|give)(?: me)?|i (?:need|want)|i['’]d like|(?:are|is) there|(?=any ))\b")
_SHOW = re.compile(rf"(?i){SHOW}\b")

_REFINEMENT = re.compile(rf"(?i)(?:{SHOW}|filter(?: (?:by|for|to))?(?: price)?|keep|only|(?=sort|order|which))\s*(.+)")
_ASKS_FOR_ONE = re.compile(r"(?i)(?!sort|order)(?!.*\b(?:ones|results|items|first$(?<!the first))\b).*")
_ABOUT_THE_REPORT = (
    rf"{THINGS}|match(?:es)?|{_FACT}|them|it|is|back|what you f(?:ind|ound)|(?:in |as )?(?:a )?(?:comparison )?table"
    r"|which|site|shop|store|has|each|for|of|in stock|with"
)


def parse_search(clause: str, is_site: IsSite) -> list[Command] | None:
    sites, what = _sites_first(clause)
    verb = None
    if sites is None:
        verb = _SEARCH.match(clause) or _LIST.match(clause) or _SHOW.match(clause)
    phrase = ShoppingPhrase(what[verb.end() :] if verb else what, is_site)
    arguments = _list_arguments(phrase)
    says_search = sites is not None or bool(_SEARCH.match(clause))
    sites = sites or take_sites(phrase)
    if not says_search and not _implies_a_search(clause, arguments, sites):
        return None
    has_bare_count = "limit" in arguments and "sort" not in arguments
    if has_bare_count and re.match(rf"(?i)(?:i \w+|i['’]d like|get me) (?:{COUNT}) ", clause):
        raise not_understood(clause, 'Say "find" to look for them, or "add" to put them into the cart.')
    queries = [_query(part) for part in split_products(phrase)]
    if not all(queries):
        return None
    if len(queries) > 1 and arguments:
        raise not_understood(f"and {queries[1]}", "With a limit or an order, search for one product at a time.")
    return [command for query in queries for command in _searches(query, sites, arguments)]


def _implies_a_search(clause: str, arguments: Json, sites: list[str]) -> bool:
    """Whether a clause with no verb for searching is a search all the same."""
    if _LIST.match(clause):  # "Show mugs on Etsy"
        return bool(arguments or sites)
    if _SHOW.match(clause):  # "What is the cheapest mug", but not "what is the capital of France"
        return bool(arguments)
    if re.match(rf"(?i)(?:{VERBS})\b", clause):
        return False
    return "limit" in arguments or bool(arguments and sites)  # "Mugs under $10 on Etsy"


def _searches(query: str, sites: list[str], arguments: Json) -> list[Command]:
    if "sort" in arguments and not is_plural(query):
        arguments = {"limit": 1} | arguments
    if len(sites) > 1 and arguments == {"sort": "cheapest", "limit": 1}:
        return [Command("compare_prices", {"product": query, "sites": sites})]
    arguments = {"query": query, "limit": DEFAULT_COUNT} | arguments
    return [Command("search_site", arguments | given(site=site)) for site in sites or [""]]


def _query(phrase: ShoppingPhrase) -> str:
    options = take_options(phrase)
    colour = options.pop("color", "")
    if options:
        raise not_understood(
            ", ".join(f"{name} {value}" for name, value in options.items()),
            "A list of results shows no options. Search without them, and give them when you add to the cart.",
        )
    phrase.take(
        rf"{START}(?:the )?(?:{THINGS}) (?:for|of)|{START}all(?: the)?|(?-i:results|products|items)(?=$| {GAP})"
    )
    name = phrase.name()
    if re.match(rf"(?i:1?\d (?!{MEASURE}))", phrase.rest()) and is_plural(name):
        raise not_understood(name, 'For a number of results say "the top 3". Put a name with a number in quotes.')
    return f"{colour} {name}" if colour and name else name


def parse_refinement(clause: str, is_site: IsSite) -> Json | None:
    """More arguments for the search before it, from a clause such as "show me the top 3 with reviews"."""
    if not (match := _REFINEMENT.fullmatch(clause)):
        return None
    phrase = ShoppingPhrase(match[1], is_site)
    is_lowest = phrase.take(r"(?:lowest|best|cheapest) price|lowest$|cheaper$|where it(?:['’]s| is) cheapest")
    arguments = _list_arguments(phrase)
    if is_lowest:
        arguments["sort"] = "cheapest"
    if (phrase.take("first|top") or "sort" in arguments) and _ASKS_FOR_ONE.fullmatch(clause):
        arguments.setdefault("limit", 1)
    while phrase.take(_ABOUT_THE_REPORT):
        pass
    return None if phrase.runs() else arguments


def _sites_first(clause: str) -> tuple[list[str] | None, str]:
    """Splits "Search A and B for mugs" into its sites and what is looked for.

    The sites are empty for the open one, and None for a clause of another form.
    """
    match = next(filter(None, (pattern.fullmatch(clause) for pattern in _SITE_FIRST)), None)
    if not match:
        return None, clause
    if re.fullmatch(rf"(?i){THIS_SITE}|it", match["sites"]):
        return [], match["what"]
    names = re.split(r",? (?:and|or) |, ", match["sites"])
    sites = [site for name in names if (site := site_named(name))]
    if len(sites) < len(names):
        raise refusal_of(match["sites"])
    return sites, match["what"]


def _list_arguments(phrase: ShoppingPhrase) -> Json:
    arguments = phrase.price_limits()
    if arguments:
        phrase.take(rf"(?<={GAP} )each")
    low, high = (parse_price(arguments.get(name, "")) for name in ("min_price", "max_price"))
    if low and high and low.amount > high.amount:
        raise not_understood(f"over {low} and under {high}", "No price is both.")
    if phrase.take(rf"(?:along )?(?:with|including){_FACTS},? (?:and )?(?:their )?(?:reviews?|review counts?){_FACTS}"):
        arguments["reviews"] = True
    phrase.take(rf"(?:along )?(?:with|including|and) {_FACT}{_FACTS}(?! \w)|with {_FACT}{_FACTS}(?= (?:on|at|from) )")
    phrase.take(r"(?:(?:that|which) (?:is|are) )?(?:in[ -]stock|available)(?: only)?")
    phrase.text = re.sub(r"(?i)\b(top \w+) rated\b", r"\1 best rated", phrase.text)
    count = phrase.count()
    arguments |= phrase.sort()
    return arguments | given(limit=count or phrase.count())  # "cheapest 3" has its count after the sort
