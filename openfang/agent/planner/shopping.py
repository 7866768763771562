"""Clauses about products: search, compare, price, add to cart, buy, check out."""

import re
from collections.abc import Callable

from openfang.agent.planner.intents import Intent
from openfang.agent.planner.phrase import NUMBER_WORDS, THIS_SITE, Phrase, to_number
from openfang.agent.planner.values import EMAIL, parse_values
from openfang.core.data import Json
from openfang.skills.matching import singular

IsSite = Callable[[str], bool]

CART = r"(?:(?:my|the|your) )?(?:shopping )?(?:cart|basket|bag|trolley)"
DEFAULT_COUNT = 5

_SHOW = r"(?:show|tell|give|list|report|return|extract|get|find|display|pick|what(?:['’]s| is| are)|which (?:is|are))(?: (?:me|us|out))?"
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_THINGS = r"ones?|results?|items?|products?|options?|matches|match|hits?|deals?|listings?"
_FACT = r"(?:the |their |its )?(?:prices?|ratings?|reviews?|review counts?|links?|names?|titles?|urls?|details)"
_DETAILS_START = re.compile(
    rf"(?i)[,.;:]?\s+(?:and\s+)?(?=(?:with|using|use) (?:my|these|the following|e-?mail|name|card)\b|(?:ship|deliver)\w*(?: it| them)? to\b"
    rf"|as (?:a )?guest|(?:my )?(?:name|e-?mail|address|info|details)(?::| is| are)|(?:as|for) [^,]+, {EMAIL}|{EMAIL})"
)
# What is left of a request after its known parts are cut out should be a product's name, and no more.
_MORE_THAN_A_NAME = re.compile(
    r"(?i)\b(?:that|which|who|whose|whether|if|unless|when|why|how|what|where|except|than|would|should|my|i|most|cheaper"
    r"|tomorrow|tonight|flights?|tickets? (?:to|from))\b"
)


def parse_search(clause: str, is_site: IsSite) -> list[Intent] | None:
    site = ""
    match = re.fullmatch(
        r"(?i)(?:search|check|browse|look (?:on|at|in|through)|shop)(?: on| in)? (?!for\b)(\S+(?: \S+){0,3}?) for (.+)",
        clause,
    )
    if match:
        site, text = re.sub(rf"(?i)^(?:{THIS_SITE})$|^the |(?:['’]s)? (?:web ?)?site$", "", match[1]), match[2]
    elif match := re.fullmatch(
        rf"(?i)(?:(?:search|look|shop|browse|check|hunt) for|search|look up|{_SHOW}|i(?:['’]m| am) looking for|i (?:need|want)|are there|is there|any"
        r"|(?=(?:the )?(?:top|best|cheapest|\d+ (?:cheapest|best))\b))\s*(.+)",
        clause,
    ):
        text = match[1]
    else:
        text = clause
    phrase = Phrase(text, is_site)
    arguments = _list_arguments(phrase)
    sites = [name for name in re.split(r",? and |, ", site) if name] or phrase.sites()
    # "Mugs under $10 on Etsy" needs no verb, but "what is the capital of France" is no search.
    says_search = re.match(r"(?i)search|look|find|shop|browse|hunt|check|i(?:['’]m| am) looking", clause)
    says_list = sites and re.match(r"(?i)show|list|get|give|i (?:need|want)|are there|any", clause)
    if not (says_search or says_list or (arguments and (match or sites))):
        return None
    phrase.options()  # a listing cannot show them
    if not (query := _product(phrase)):
        return None
    if arguments.get("sort") and singular(query.split()[-1]) == query.split()[-1]:
        arguments.setdefault("limit", 1)
    arguments = {"query": query, "limit": DEFAULT_COUNT} | arguments
    return [Intent("search_site", arguments | _given(site=name)) for name in sites or [""]]


def parse_refinement(clause: str, is_site: IsSite) -> Json | None:
    """ "Show me the top 3 with reviews" says more about the search before it."""
    if not (
        match := re.fullmatch(
            rf"(?i)(?:{_SHOW}|filter(?: (?:by|for|to))?(?: price)?|keep|only|(?=sort|order))\s*(.+)", clause
        )
    ):
        return None
    phrase = Phrase(match[1], is_site)
    is_one = re.search(r"(?i)\b(?:one|result|item|product|match|price|cheapest|rated)$", clause) and not re.match(
        "(?i)sort|order", clause
    )
    is_lowest = phrase.take(r"(?:lowest|best|cheapest) price|where it(?:['’]s| is) cheapest")
    arguments = _list_arguments(phrase) | ({"sort": "cheapest"} if is_lowest else {})
    is_first = phrase.take("first|top")
    while phrase.take(
        rf"{_THINGS}|{_FACT}|them|it|is|back|what you f(?:ind|ound)|(?:in |as )?(?:a )?(?:comparison )?table|which|(?:site|shop|store)|has|cheaper|each|for|of|in stock"
    ):
        pass
    if is_one and (is_first or "sort" in arguments):
        arguments.setdefault("limit", 1)
    return None if phrase.rest() else arguments


def parse_price_check(clause: str, is_site: IsSite) -> list[Intent] | None:
    forms = (
        r"compare(?: the)?(?: prices?| costs?)?(?: (?:of|for))? (.+)",
        r"(?:where|which (?:site|shop|store)) (?:is|are|has|sells|can i (?:get|buy|find)) (.+?) (?:the )?(?:cheapest|cheaper|for less)\b(.*)",
        r"(?:is|are) (.+?) cheaper\b(.*)",
        r"which(?: one| site| shop| store)? is cheape(?:r|st) for ([^,:]+)(.*)",
        rf"(?:(?:{_SHOW}|check|look up|watch|monitor|track) )?(?:the )?(?:current |lowest |best |cheapest )?"
        r"(?:price|cost|stock|availability)s?(?: and (?:stock|availability|price))?(?: check)?(?: (?:of|for)\b|(?= (?:on|at) )|$)(.*)",
        r"how much (?:is|are|does|do|for) (.+?)(?: costs?\b(.*))?",
        r"what (?:does|do) (.+?) cost\b(.*)",
        r"(?:is|are|(?:check|see|tell me|find out) (?:if|whether)) (.+?) (?:is |are )?(?:still |back )?(?:in stock|available|sold out)\b(.*)",
        r"(?:check|watch|monitor|track) (?!.+ for )(.+?)(?: price)?",
    )
    if not (match := next(filter(None, (re.fullmatch(f"(?i){form}", clause) for form in forms)), None)):
        return None
    subject, *places = (group or "" for group in match.groups())
    phrase = Phrase(f"{subject} {re.sub('^[,:] ', 'on ', ''.join(places))}".replace(": ", " on ").strip(), is_site)
    if phrase.price_limits():
        return None
    sites = phrase.sites()
    phrase.take(r"prices?|right now|now|today|these days")
    if (pick := _pick(phrase)) is not None and not sites:
        return [Intent("extract", {"what": "product"}, pick)]
    if pick is not None or not phrase.rest():
        if len(sites) <= 1:
            return [Intent("extract", {"what": "product"} | _given(site="".join(sites)))]
        return [Intent("compare_prices", {"product": "", "sites": sites})]
    product = _product(phrase)
    is_comparison = clause.lower().startswith("compare")
    return (
        [Intent("compare_prices", {"product": product, "sites": sites})]
        if product and (len(sites) > 1 or not is_comparison)
        else None
    )


def parse_purchase(clause: str, is_site: IsSite) -> list[Intent] | None:
    checkout = re.fullmatch(
        rf"(?i)(?:(?:(?:go|proceed|continue|head) (?:on )?to|do|complete|finish|start) (?:the )?)?check ?out(?: {CART})?(?=$|[:,]| (?:on|at|with|using|as|and|now|for)\b)(.*)"
        r"|(?:place|complete|finish|submit) (?:the |my )?(?:order|purchase)\b(.*)|pay(?: for (?:it|them|everything))?()",
        clause,
    )
    if checkout:
        phrase = Phrase(next(group for group in checkout.groups() if group is not None), is_site)
        head, *_ = _DETAILS_START.split(f" {phrase.text}", maxsplit=1)
        sites = Phrase(head, is_site).sites() if re.match(r"\s*(?:on|at) ", head) else []
        details = clause[clause.index(sites[0]) + len(sites[0]) :] if sites else checkout[checkout.lastindex or 0]
        return [*(Intent("browser_navigate", {"url": site}) for site in sites[:1]), _check_out(details)]
    if match := re.fullmatch(rf"(?i)(?:add|put|place|throw|drop)\b(.*?) (?:to|in|into) {CART}\b(.*)", clause):
        return _additions(f"{match[1]} {match[2]}", is_site)
    if match := re.fullmatch(r"(?i)(add|buy|order|purchase|re-?order)(?: me)? (.+)", clause):
        wanted, *details = _DETAILS_START.split(match[2], maxsplit=1)
        additions = _additions(wanted, is_site)
        if match[1].lower() == "add":  # with no cart named, "add a comment to the post" is something else
            return None if re.search(r"(?i) (?:to|as) ", wanted) else additions
        return additions and [*additions, _check_out("".join(details))]
    return None


def parse_open_result(clause: str, is_site: IsSite) -> list[Intent] | None:
    match = re.fullmatch(r"(?i)(?:open|view|click(?: on)?|go to|show(?: me)?|tell me (?:more )?about) (.+)", clause)
    pick = _pick(Phrase(match[1], is_site)) if match else None
    return None if pick is None else [Intent("extract", {"what": "product"}, pick)]


def _check_out(details: str) -> Intent:
    return Intent("check_out", _given(details=parse_values(re.sub(r"(?i)\bas (?:a )?guest\b|^\s*now\b", "", details))))


def _additions(text: str, is_site: IsSite) -> list[Intent] | None:
    whole = Phrase(text, is_site)
    limits = {name: amount for name, amount in whole.price_limits().items() if name == "max_price"}
    site = "".join(whole.sites()[:1])
    counted = rf"an?|the|\d+|{'|'.join(NUMBER_WORDS)}"
    intents = []
    for part in re.split(rf"(?i)(?:,? and|,) (?=(?:{counted}) (?!size\b))", whole.with_quotes()):
        phrase = Phrase(part.strip(), is_site)
        arguments = limits | _given(options=phrase.options()) | phrase.quantity()
        phrase.take("too|also|as well")
        pick = _pick(phrase)
        if pick is not None or not phrase.rest():
            intents.append(
                Intent("add_to_cart", arguments | _given(url=site), None if site else "it" if pick is None else pick)
            )
            continue
        arguments |= phrase.sort()
        phrase.take(r"^(?:the )?first|(?:that is |that are )?in stock")
        if not (product := _product(phrase)):
            return None
        intents.append(Intent("add_to_cart", {"product": product} | _given(site=site) | arguments))
    return intents


def _pick(phrase: Phrase) -> int | str | None:
    """ "The second one", "the cheapest", "it"."""
    text = re.sub(
        rf"(?i) (?:{_THINGS})\b| of (?:them|those|these)$| (?:from|in|on) the (?:list|results)$", "", phrase.rest()
    ).lower()
    if text in _ORDINALS:
        return _ORDINALS.index(text)
    if number := re.fullmatch(
        rf"(?:#|no\.? ?|(?:number|item|result|option) #?)(\d+|{'|'.join(NUMBER_WORDS)})|(\d+)(?:st|nd|rd|th)", text
    ):
        return to_number(number[1] or number[2]) - 1
    if re.fullmatch(r"(?:best|top|highest)[ -]rated|best", text):
        return "best_rated"
    picks: dict[str, int | str] = {"top": 0, "last": -1, "cheapest": "cheapest", "cheaper": "cheapest"}
    return "it" if text in ("it", "this", "that", "them", "these", "those", "one") else picks.get(text)


def _list_arguments(phrase: Phrase) -> Json:
    arguments = phrase.price_limits()
    if phrase.take(
        rf"(?:along )?(?:with|including)(?:,? (?:and )?{_FACT})*,? (?:and )?(?:their )?(?:reviews?|review counts?)(?:,? (?:and )?{_FACT})*"
    ):
        arguments["reviews"] = True
    phrase.take(rf"(?:along )?(?:with|including|and) {_FACT}(?:,? (?:and )?{_FACT})*")
    phrase.take(r"(?:(?:that|which) (?:is|are) )?(?:in[ -]stock|available)(?: only)?")
    counted = re.search(r"(?i)\btop[ -]\d+ rated\b", phrase.text) and phrase.take("rated")
    arguments |= {"sort": "best_rated"} if counted else {}
    count = phrase.count()
    arguments |= phrase.sort()
    count = count or phrase.count()
    return arguments | _given(limit=count)


def _product(phrase: Phrase) -> str | None:
    phrase.take(rf"^(?:the )?(?:{_THINGS}) (?:for|of)|(?:{_THINGS})$")
    return None if _MORE_THAN_A_NAME.search(phrase.text) or len(phrase.text.split()) > 12 else phrase.rest()


def _given(**arguments: object) -> Json:
    return {name: value for name, value in arguments.items() if value}
