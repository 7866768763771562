"""From a request to intents. It is understood whole or not at all, so that no half of a task gets done."""

import re
from collections.abc import Callable

from openfang.agent.planner import errands, purchases, searches
from openfang.agent.planner.clauses import split_clauses
from openfang.agent.planner.intents import Intent, needs_a_model
from openfang.agent.planner.phrase import IsSite
from openfang.agent.planner.purchases import CART
from openfang.agent.planner.scheduling import parse_schedule
from openfang.core.text import one_line, printable

MAX_REQUEST_CHARS = 5000

_TAKES_A_SITE = ("search_site", "add_to_cart", "fill_form", "log_in", "extract")
# What the skills and the gate do anyway, after which tools.
_IMPLIED = {
    "": r"(?:do not|don['’]t|never|stop(?: before| at)?) (?:the )?"
    r"(?:add|buy|purchas|order|check|pay|plac|proceed)\w*(?: [\w'’]+){0,5}"
    r"|stop(?: there)?|(?:ask me|wait for (?:me|my \w+))(?: first| before .*)?"
    r"|(?:report|tell me)(?: back| the (?:results?|outcome))?",
    "fill_form": r"(?:submit|send)(?: it| the form)?|(?:take a )?screenshot (?:it )?(?:first|before .*)"
    r"|(?:confirm|verify|check|make sure|tell me)\b.*\b(?:sent|submi\w+|succe\w+|worked|through|confirmation)\b.*",
    "add_to_cart": rf"(?:confirm|verify|make sure) (?:{CART}|(?:that )?it .*)",
    "check_out": r"pay|(?:place|complete|submit|confirm) (?:the |my )?order"
    r"|(?:tell|give|show) me the (?:order|confirmation) number",
    "log_in": r"(?:confirm|verify|check|make sure|tell me)\b.*\b(?:logged|signed|worked|succe\w+)\b.*",
}


def parse(request: str, is_site: IsSite = lambda _: True) -> list[Intent]:
    """`is_site` says whether words in lower case, as in "on amazon", may be a site's name."""
    request = printable(request)
    if len(request) > MAX_REQUEST_CHARS:
        raise needs_a_model(one_line(request, 80))
    if schedule := parse_schedule(request):
        _parse_clauses(schedule.arguments["description"], is_site)  # it would fail at every run
        return [schedule]
    return _parse_clauses(request, is_site)


def _parse_clauses(request: str, is_site: IsSite) -> list[Intent]:
    intents: list[Intent] = []
    for clause in split_clauses(request):
        if opening := re.fullmatch(r"(?i)(?:on|at) (\S+(?: \S+){0,2})", clause):  # "On Amazon, find..."
            intents.append(Intent("browser_navigate", {"url": opening[1]}))
        elif not _amend(intents, clause, is_site):
            found = next(filter(None, (rule(clause, is_site) for rule in _RULES)), None)
            if not found:
                raise needs_a_model(one_line(clause, 120))
            intents += found
    if not intents:
        raise needs_a_model(one_line(request, 120))
    return _without_detours(intents)


def _amend(intents: list[Intent], clause: str, is_site: IsSite) -> bool:
    """Some clauses only say more about the one before."""
    last = intents[-1] if intents else Intent("")
    if last.tool == "fill_form" and re.match(r"(?i)(?:do not|don['’]t|stop before) (?:submit|send)", clause):
        last.arguments["submit"] = False
        return True
    if (
        last.tool in ("search_site", "compare_prices")
        and (more := searches.parse_refinement(clause, is_site)) is not None
    ):
        for intent in intents:
            if intent.tool == "search_site" and intent.arguments["query"] == last.arguments.get("query"):
                intent.arguments |= more
        return True
    if last.tool == "search_site" and re.fullmatch(r"(?i)compare(?: them|(?: the| their)? prices)?", clause):
        searched = [intent for intent in intents if intent.arguments.get("query") == last.arguments["query"]]
        sites = [intent.arguments.get("site", "") for intent in searched]
        intents[-len(searched) :] = [Intent("compare_prices", {"product": last.arguments["query"], "sites": sites})]
        return True
    if last.tool == "check_out" and re.match(r"(?i)(?:do not|don['’]t|never|stop).{0,12}(?:check|proceed)", clause):
        intents.pop()
        return True
    return bool(intents) and any(
        re.fullmatch(_IMPLIED.get(tool, ""), clause, re.IGNORECASE) for tool in ("", last.tool)
    )


def _without_detours(intents: list[Intent]) -> list[Intent]:
    """ "Go to a site and search it" is one call, and "buy it and check out" is one checkout."""
    merged: list[Intent] = []
    for intent in intents:
        last = merged[-1] if merged else Intent("")
        is_placeless = not {"site", "url"} & intent.arguments.keys() and intent.pick in (None, "it")
        if last.tool == "browser_navigate" and intent.tool in _TAKES_A_SITE and is_placeless:
            intent = Intent(intent.tool, intent.arguments | {"site": merged.pop().arguments["url"]})
        elif last.tool == "search_site" and intent.pick in ("cheapest", "best_rated"):
            last.arguments["sort"] = intent.pick  # of all results, not of the first few
        elif last.tool == intent.tool == "check_out":
            intent = Intent("check_out", merged.pop().arguments | intent.arguments)
        merged.append(intent)
    return merged


_RULES: tuple[Callable[[str, IsSite], list[Intent] | None], ...] = (
    errands.parse_memory,
    errands.parse_login,
    purchases.parse_purchase,
    errands.parse_form,
    searches.parse_open_result,
    errands.parse_plain,
    errands.parse_open,
    searches.parse_price_check,
    searches.parse_search,
)
