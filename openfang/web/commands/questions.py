"""Clauses that ask about products: price, stock, and which of a list is cheapest."""

import re

from openfang.core.counts import COUNT, read_count
from openfang.web.commands.command import NAME_THE_PICK, Command, Ranking, given, not_understood
from openfang.web.commands.options import take_options
from openfang.web.commands.phrase import START, IsSite, ShoppingPhrase
from openfang.web.commands.places import take_sites
from openfang.web.commands.products import pick_in, split_products
from openfang.web.commands.searches import SHOW, parse_search
from openfang.web.commands.vocabulary import LARGEST_BARE_COUNT, MEASURE

_RANKINGS: dict[Ranking, str] = {
    "cheapest": r"cheape(?:r|st)|(?:least|less) expensive|lowest[ -]priced?|costs? (?:the )?(?:least|less)",
    "dearest": r"(?:most|more) expensive|dear(?:er|est)|prici(?:er|est)|costs? (?:the )?(?:most|more)",
    "best_rated": r"(?:best|better|top|highest|higher)[ -](?:rated|ratings?|reviewed|reviews)|rated (?:best|highest)",
}
_STOCK = r"(?:in stock|available|sold out|out of stock)\b"
_OF_THEM = r"(?: of (?:them|these|those|the two))?"
_WHICH = rf"(?:tell me )?(?:which|what)(?: ones?| item| product)?{_OF_THEM}(?:['’]s| is| are| was| has)?(?: the)?"

# The first group is the product. A second one, where the verb comes between them, holds the sites.
_PRICE_QUESTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"compare(?: the)?(?: prices?| costs?)?(?: (?:of|for))? (.+)",
        r"(?:where|which (?:site|shop|store)) (?:is|are|has|sells|can i (?:get|buy|find)) "
        r"(.+?) (?:the )?(?:cheapest|cheaper|for less)\b(.*)",
        r"(?:is|are) (.+?) cheaper\b(.*)",
        r"which(?: one| site| shop| store)? is cheape(?:r|st) for ([^,:]+)(.*)",
        rf"(?:(?:{SHOW}|check|look up) )?(?:the )?(?:current |lowest |best |cheapest )?"
        r"(?:price|cost|stock|availability)s?(?: and (?:stock|availability|price))?"
        r"(?: check)?(?: (?:of|for)\b|(?= (?:on|at) )|$)(.*)",
        r"how much(?:['’]s| is| are| does| do| for) (.+?)(?: costs?\b(.*))?",
        r"what (?:does|do) (.+?) cost\b(.*)",
        r"(?:is|are|(?:check|see|tell me|find out) (?:if|whether)) (?!there )(.+?)(?: is| are|['’]s)? "
        rf"(?:still |back )?{_STOCK}(?!.* {_STOCK})(.*)",
        r"check (?!.+ for |out\b)(.+?)(?:['’]s)? (?:price|stock)\b(.*)",
        r"check (?!.+ for |out\b)(.+ (?:on|at) .+|\S+[.:/]\S+(?:,? (?:and )?\S+[.:/]\S+)*)",
    )
]
_SITES_AFTER_A_COLON = re.compile(r": (?!.* (?:on|at) )(?=.+(?:,| and| or| vs\.?) )")
_OPEN_RESULT = re.compile(r"(?i)(?:open|view|click(?: on)?|go to|show(?: me)?|tell me (?:more )?about) (.+)")


def parse_which(clause: str, is_site: IsSite) -> list[Command] | None:
    """Reads "which one is the cheapest?", asked of the last list, of products that it names, or of a kind."""
    for ranking, words in _RANKINGS.items():
        answer = Command(NAME_THE_PICK, pick=ranking)
        which = rf"(?i){_WHICH} (?:{words})(?: one)?{_OF_THEM}"
        if re.fullmatch(which, clause):
            return [answer]
        choice = re.fullmatch(rf"{which}[,:]? (?!for )(.+) or (.+)", clause)
        choice = choice or re.fullmatch(rf"(?i)(?:is|are) (.+) (?:{words}) than (.+)", clause)
        if choice:
            phrase = ShoppingPhrase(f"{choice[1]} or {choice[2]}", is_site)
            sites = take_sites(phrase)
            names = re.split(r",? or |, ", phrase.text)
            if not sites and not all(name.startswith("the ") for name in names):  # "Etsy or eBay"
                raise not_understood(
                    phrase.spelled(phrase.text), 'Say "the red mug or the blue mug", or name the shop.'
                )
            return [*(_price_check(phrase.with_text(name), sites) for name in names), answer]
        of_a_kind = re.fullmatch(
            rf"(?i)which (?!site|shop|store)(.+?) (?:is|are) (?:the )?(?:{words})( (?:on|at) .+)?", clause
        )
        if of_a_kind and ranking != "dearest":
            return parse_search(f"find the {ranking.replace('_', ' ')} {of_a_kind[1]}{of_a_kind[2] or ''}", is_site)
    return None


def parse_price_check(clause: str, is_site: IsSite) -> list[Command] | None:
    if not (match := next(filter(None, (question.fullmatch(clause) for question in _PRICE_QUESTIONS)), None)):
        return None
    subject, *places = (group or "" for group in match.groups())
    text = f"{subject} {re.sub('^[,:] ', 'on ', ''.join(places))}"
    phrase = ShoppingPhrase(_SITES_AFTER_A_COLON.sub(" on ", text), is_site)
    phrase.take(r"(?-i:right now|now|today|these days|at the moment|currently)")
    sites = take_sites(phrase)
    phrase.take(r"(?-i:prices?)")
    parts = split_products(phrase)
    if clause.lower().startswith("compare") and len(parts) == 1 and len(sites) < 2:
        raise not_understood(clause, 'Name two sites, or two products: "compare the red mug and the blue mug".')
    return [_price_check(part, sites) for part in parts]


def _price_check(phrase: ShoppingPhrase, sites: list[str]) -> Command:
    said = phrase.spelled(phrase.text)
    if take_options(phrase):
        raise not_understood(said, "It reads a product's price and stock, not an option's. Put a whole name in quotes.")
    several = phrase.find(rf"{START}({COUNT})(?= )(?! {MEASURE})")
    if several and 1 < read_count(several[1]) <= LARGEST_BARE_COUNT:
        raise not_understood(said, "Ask for the price of one. If the number belongs to the name, put that in quotes.")
    pick = pick_in(phrase)
    if pick not in (None, "it") and sites:
        raise not_understood(said, "Name the product, or leave the site out to choose from the last list.")
    if pick is not None or not phrase.runs():  # the pages themselves are the products'
        if len(sites) > 1:
            return Command("compare_prices", {"product": "", "sites": sites}, pick)
        return Command("extract", given(what="product", site="".join(sites)), pick)
    if sort := phrase.sort():
        if len(sites) > 1:
            raise not_understood(said, "Name the product without a ranking.")
        return Command("search_site", {"query": phrase.name(), "limit": 1} | sort | given(site="".join(sites)))
    return Command("compare_prices", {"product": phrase.name(), "sites": sites})


def parse_open_result(clause: str, is_site: IsSite) -> list[Command] | None:
    match = _OPEN_RESULT.fullmatch(clause)
    pick = pick_in(ShoppingPhrase(match[1], is_site)) if match else None
    is_several = re.search(r"(?i)\b(?:ones|results|items|products|them)$", clause)
    return None if pick is None or is_several else [Command("extract", {"what": "product"}, pick)]
