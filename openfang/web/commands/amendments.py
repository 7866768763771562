"""Clauses that only say more about the one before."""

import re

from openfang.web.commands.checkouts import parse_more_details
from openfang.web.commands.command import Command, not_understood
from openfang.web.commands.phrase import IsSite
from openfang.web.commands.searches import parse_refinement
from openfang.web.commands.vocabulary import CART

_DO_NOT = r"(?:do not|don['’]t|never|stop(?: before| at)?)"
_IT = r"(?: (?:it|them|anything(?: else)?|any|yet|now|for it|the order|my order|an order|the form))*"
_NO_CHECKOUT = re.compile(rf"(?i){_DO_NOT} (?:the )?(?:check(?:ing)? ?out|proceed(?:ing)?(?: to checkout)?){_IT}")
_NO_SUBMIT = re.compile(rf"(?i){_DO_NOT} (?:submit(?:ting)?|send(?:ing)?){_IT}")
_NO_ADDING = re.compile(rf"(?i){_DO_NOT} add(?:ing)?{_IT}(?: to {CART})?{_IT}")
_CONFIRM = r"(?:confirm|verify|check|make sure|tell me)(?: that| if| whether)?"
_PAYING = r"(?:buy|buying|purchase|purchasing|order|ordering|pay|paying|payment|place|placing)"
# What the skills and the gate do anyway, after any tool and after certain ones.
_ALWAYS_IMPLIED = (
    rf"{_DO_NOT} (?:the )?{_PAYING}{_IT}(?: without (?:asking(?: me)?|my \w+))?|stop(?: there)?"
    rf"|(?:ask me|wait for (?:me|my \w+))(?: first| before (?:you )?(?:{_PAYING}|check(?:ing)? ?out){_IT})?"
    r"|(?:report|tell me)(?: back| the (?:results?|outcome))?"
)
_IMPLIED_AFTER = {
    "fill_form": r"(?:submit|send)(?: it| the form)?"
    rf"|(?:take a )?screenshot (?:it )?(?:first|before (?:you )?(?:submit|send)\w*{_IT})"
    rf"|{_CONFIRM} (?:it|the \w+|you see (?:an?|the)|there is an?)(?: was| is| has been| went)? "
    r"(?:sent|submitted|succe\w+|worked|through|confirmation)(?: successfully| message)?",
    "add_to_cart": rf"{_CONFIRM} (?:{CART}|it(?:['’]s| is| was) (?:added|there|in {CART}))",
    "check_out": r"pay|(?:place|complete|submit|confirm) (?:the |my )?order"
    r"|(?:tell|give|show) me the (?:order|confirmation) number",
    "log_in": rf"{_CONFIRM} (?:it|i|you|the \w+)(?:['’]m|['’]re| am| are| was)? "
    r"(?:logged in|signed in|worked|succe\w+)",
}


def amend(commands: list[Command], clause: str, is_site: IsSite) -> bool:
    """Works a clause that only says more about the last command into the commands. False for any other clause."""
    if not commands:
        return False
    last = commands[-1]
    if last.tool == "fill_form" and _NO_SUBMIT.fullmatch(clause):
        last.arguments["submit"] = False
        return True
    if last.tool in ("search_site", "compare_prices") and _refine(commands, clause, is_site):
        return True
    if last.tool == "check_out" and (more := parse_more_details(clause)):
        commands.append(more)
        return True
    if _NO_CHECKOUT.fullmatch(clause):
        if last.tool == "check_out":
            if last.arguments or len(commands) == 1:
                raise not_understood(clause, 'To stop at the cart, say "add it to my cart".')
            commands.pop()
        return True
    if _NO_ADDING.fullmatch(clause):
        return not any(command.tool == "add_to_cart" for command in commands)
    implied = (_ALWAYS_IMPLIED, _IMPLIED_AFTER.get(last.tool))
    return any(re.fullmatch(pattern, clause, re.IGNORECASE) for pattern in implied if pattern)


def _refine(commands: list[Command], clause: str, is_site: IsSite) -> bool:
    """Applies a clause such as "sort by price" or "compare them" to the searches before it. False if it cannot."""
    last = commands[-1]
    if last.tool == "compare_prices":
        more = parse_refinement(clause, is_site)
        # Across sites, the report names the lowest price anyway.
        is_in_the_report = len(last.arguments["sites"]) > 1 and more == {"sort": "cheapest", "limit": 1}
        return more == {} or is_in_the_report
    query = last.arguments["query"]
    searches = [each for each in commands if each.tool == "search_site" and each.arguments["query"] == query]
    if re.fullmatch(r"(?i)compare(?: them|(?: the| their)? prices)?", clause):
        if len(searches) > 1:
            if last.arguments.keys() - {"query", "limit", "site"}:
                raise not_understood(clause, "A comparison of sites takes a product, and no limit or order.")
            sites = [search.arguments.get("site", "") for search in searches]
            commands[-len(searches) :] = [Command("compare_prices", {"product": query, "sites": sites})]
        return True
    if (more := parse_refinement(clause, is_site)) is None:
        return False
    for name in more.keys() & last.arguments.keys() - {"limit"}:
        if more[name] != last.arguments[name]:
            return False
    for search in searches:
        search.arguments |= more
    return True
