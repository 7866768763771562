"""Clauses that look for products: search, compare, price and stock."""

import re

from openfang.agent.planner.intents import Intent, given
from openfang.agent.planner.phrase import THIS_SITE, IsSite, Phrase
from openfang.agent.planner.products import THINGS, pick_in, product_name
from openfang.core.data import Json
from openfang.web.scene.matching import singular

DEFAULT_COUNT = 5

_SHOW = (
    r"(?:show|tell|give|list|report|return|extract|get|find|display|pick|what(?:['’]s| is| are)|which (?:is|are))"
    r"(?: (?:me|us|out))?"
)
_FACT = r"(?:the |their |its )?(?:prices?|ratings?|reviews?|review counts?|links?|names?|titles?|urls?|details)"
_FACTS = rf"(?:,? (?:and )?{_FACT})*"

_SEARCH_SITE_FOR = re.compile(
    r"(?i)(?:search|check|browse|look (?:on|at|in|through)|shop)(?: on| in)? (?!for\b)"
    r"(?P<sites>\S+(?: \S+){0,5}?) for (?P<what>.+)"
)
_SEARCH = r"(?:(?:search|look|shop|browse|check|hunt|i(?:['’]m| am) looking) for|search|look up|find)\b"
_LIST = r"(?:show|list|get|give|i (?:need|want)|(?:are|is) there|any)\b"
_ANY_VERB = re.compile(rf"(?i)(?:{_SHOW}\b|{_SEARCH}|{_LIST})\s*")

_REFINEMENT = re.compile(rf"(?i)(?:{_SHOW}|filter(?: (?:by|for|to))?(?: price)?|keep|only|(?=sort|order))\s*(.+)")
_ASKS_FOR_ONE = re.compile(r"(?i)(?!sort|order).*\b(?:one|result|item|product|match|price|cheapest|rated)")
_ABOUT_THE_REPORT = (
    rf"{THINGS}|{_FACT}|them|it|is|back|what you f(?:ind|ound)|(?:in |as )?(?:a )?(?:comparison )?table"
    r"|which|site|shop|store|has|cheaper|each|for|of|in stock"
)

# The first group is the product. A second one, where the verb comes between them, holds the sites.
_PRICE_QUESTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"compare(?: the)?(?: prices?| costs?)?(?: (?:of|for))? (.+)",
        r"(?:where|which (?:site|shop|store)) (?:is|are|has|sells|can i (?:get|buy|find)) "
        r"(.+?) (?:the )?(?:cheapest|cheaper|for less)\b(.*)",
        r"(?:is|are) (.+?) cheaper\b(.*)",
        r"which(?: one| site| shop| store)? is cheape(?:r|st) for ([^,:]+)(.*)",
        rf"(?:(?:{_SHOW}|check|look up) )?(?:the )?(?:current |lowest |best |cheapest )?"
        r"(?:price|cost|stock|availability)s?(?: and (?:stock|availability|price))?"
        r"(?: check)?(?: (?:of|for)\b|(?= (?:on|at) )|$)(.*)",
        r"how much (?:is|are|does|do|for) (.+?)(?: costs?\b(.*))?",
        r"what (?:does|do) (.+?) cost\b(.*)",
        r"(?:is|are|(?:check|see|tell me|find out) (?:if|whether)) (.+?) (?:is |are )?"
        r"(?:still |back )?(?:in stock|available|sold out)\b(.*)",
        r"check (?!.+ for )(.+?)(?: price)?",
    )
]
_OPEN_RESULT = re.compile(r"(?i)(?:open|view|click(?: on)?|go to|show(?: me)?|tell me (?:more )?about) (.+)")


def parse_search(clause: str, is_site: IsSite) -> list[Intent] | None:
    site_first, verb = _SEARCH_SITE_FOR.fullmatch(clause), _ANY_VERB.match(clause)
    phrase = Phrase(site_first["what"] if site_first else clause[verb.end() if verb else 0 :], is_site)
    arguments = _list_arguments(phrase)
    sites = (_site_names(site_first["sites"]) if site_first else []) or phrase.sites()
    # "Mugs under $10 on Etsy" needs no verb, but "what is the capital of France" is no search.
    is_search = site_first or re.match(_SEARCH, clause.lower()) or (sites and re.match(_LIST, clause.lower()))
    phrase.options()  # a listing cannot show sizes
    query = product_name(phrase)
    if not query or not (is_search or (arguments and (verb or sites or "limit" in arguments))):
        return None
    if "sort" in arguments and singular(query) == query:
        arguments.setdefault("limit", 1)
    if len(sites) > 1 and arguments == {"sort": "cheapest", "limit": 1}:
        return [Intent("compare_prices", {"product": query, "sites": sites})]
    arguments = {"query": query, "limit": DEFAULT_COUNT} | arguments
    return [Intent("search_site", arguments | given(site=site)) for site in sites or [""]]


def parse_refinement(clause: str, is_site: IsSite) -> Json | None:
    """More arguments for the search before it, from a clause such as "show me the top 3 with reviews"."""
    if not (match := _REFINEMENT.fullmatch(clause)):
        return None
    phrase = Phrase(match[1], is_site)
    is_lowest = phrase.take(r"(?:lowest|best|cheapest) price|lowest$|where it(?:['’]s| is) cheapest")
    arguments = _list_arguments(phrase) | ({"sort": "cheapest"} if is_lowest else {})
    if (phrase.take("first|top") or "sort" in arguments) and _ASKS_FOR_ONE.fullmatch(clause):
        arguments.setdefault("limit", 1)
    while phrase.take(_ABOUT_THE_REPORT):
        pass
    return None if phrase.rest() else arguments


def parse_price_check(clause: str, is_site: IsSite) -> list[Intent] | None:
    if not (match := next(filter(None, (question.fullmatch(clause) for question in _PRICE_QUESTIONS)), None)):
        return None
    subject, *places = (group or "" for group in match.groups())
    phrase = Phrase(f"{subject} {re.sub('^[,:] ', 'on ', ''.join(places))}".replace(": ", " on ").strip(), is_site)
    if phrase.price_limits():
        return None
    sites = phrase.sites()
    phrase.take(r"prices?|right now|now|today|these days")
    pick = pick_in(phrase)
    if pick is not None or not phrase.rest():  # the pages themselves are the products'
        if len(sites) > 1:
            return [Intent("compare_prices", {"product": "", "sites": sites})]
        return [Intent("extract", given(what="product", site="".join(sites)), None if sites else pick)]
    compares_products = clause.lower().startswith("compare") and len(sites) < 2
    product = None if compares_products else product_name(phrase)
    return [Intent("compare_prices", {"product": product, "sites": sites})] if product else None


def parse_open_result(clause: str, is_site: IsSite) -> list[Intent] | None:
    match = _OPEN_RESULT.fullmatch(clause)
    pick = pick_in(Phrase(match[1], is_site)) if match else None
    return None if pick is None else [Intent("extract", {"what": "product"}, pick)]


def _site_names(text: str) -> list[str]:
    names = re.split(r",? (?:and|or) |, ", text)
    plain = (re.sub(rf"(?i)^(?:{THIS_SITE})$|^the |(?:['’]s)? (?:web ?)?site$|[\"“”]", "", name) for name in names)
    return [name for name in plain if name]


def _list_arguments(phrase: Phrase) -> Json:
    arguments = phrase.price_limits()
    if phrase.take(rf"(?:along )?(?:with|including){_FACTS},? (?:and )?(?:their )?(?:reviews?|review counts?){_FACTS}"):
        arguments["reviews"] = True
    phrase.take(rf"(?:along )?(?:with|including|and) {_FACT}{_FACTS}")
    phrase.take(r"(?:(?:that|which) (?:is|are) )?(?:in[ -]stock|available)(?: only)?")
    phrase.text = re.sub(r"(?i)\b(top \w+) rated\b", r"\1 best rated", phrase.text)
    count = phrase.count()
    arguments |= phrase.sort()
    return arguments | given(limit=count or phrase.count())  # "cheapest 3" has its count after the sort
