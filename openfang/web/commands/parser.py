"""From a request to intents. It is understood whole or not at all, so that no half of a task gets done."""

import re
from collections.abc import Callable

from openfang.core.text import printable
from openfang.web.commands import cart_changes, checkouts, errands, purchases, questions, searches, watches
from openfang.web.commands.amendments import amend
from openfang.web.commands.clauses import split_clauses
from openfang.web.commands.intents import Command, not_understood, unknown_request
from openfang.web.commands.phrase import IsSite
from openfang.web.commands.places import site_named
from openfang.web.commands.scheduling import parse_schedule
from openfang.web.commands.values import add_values

MAX_REQUEST_CHARS = 5000

_TAKES_A_SITE = ("search_site", "add_to_cart", "change_cart", "fill_form", "log_in", "extract")
_CHANGES_SOMETHING = ("add_to_cart", "change_cart", "check_out", "fill_form", "schedule_delete")
# A rule gives None for a clause of another kind, and refuses one of its own kind that it cannot read to the end.
_RULES: tuple[Callable[[str, IsSite], list[Command] | None], ...] = (
    errands.parse_memory,
    errands.parse_login,
    watches.parse_watches,
    checkouts.parse_checkout,
    purchases.parse_purchase,
    cart_changes.parse_cart_change,
    errands.parse_form,
    questions.parse_which,
    questions.parse_open_result,
    errands.parse_plain,
    errands.parse_open,
    questions.parse_price_check,
    searches.parse_search,
)


def parse(request: str, is_site: IsSite = lambda _: True) -> list[Command]:
    """`is_site` says whether words in lower case, as in "on amazon", may be a site's name."""
    request = printable(request)
    if len(request) > MAX_REQUEST_CHARS:
        raise not_understood(request, f"A request has at most {MAX_REQUEST_CHARS:,} characters.")
    if schedule := parse_schedule(request):
        _check_task(schedule.arguments["description"], is_site, is_watch="when" in schedule.arguments)
        return [schedule]
    return _parse_clauses(request, is_site)


def _check_task(task: str, is_site: IsSite, *, is_watch: bool) -> None:
    """What a schedule could not understand would fail at every run."""
    if parse_schedule(task):
        raise not_understood(task, "Give a schedule one time and one thing to watch for.")
    intents = _parse_clauses(task, is_site)
    if is_watch and any(intent.tool in _CHANGES_SOMETHING for intent in intents):  # at every run, met or not
        raise not_understood(task, "A watch only looks. To act on its news, use `openfang cron create` with --then.")
    if intents[0].pick not in (None, "it"):
        raise not_understood(task, "A schedule does not know this chat's lists. Name the product.")


def _parse_clauses(request: str, is_site: IsSite) -> list[Command]:
    intents: list[Command] = []
    clauses = split_clauses(request)
    for clause in clauses:
        opening = re.fullmatch(r"(?i)(?:on|at) (.+)", clause)  # "On Amazon, find..."
        if opening and (site := site_named(opening[1])):
            intents.append(Command("browser_navigate", {"url": site}))
        elif len(clauses) > 1 and re.match(r"(?i)my (?:\w+ )?(?:budget|limit|max\w*)\b", clause):
            raise not_understood(clause, 'Put the limit after the product: "mugs under $20".')
        elif not amend(intents, clause, is_site):
            found = next(filter(None, (rule(clause, is_site) for rule in _RULES)), None)
            if not found:
                raise unknown_request(clause)
            intents += found
    if not intents:
        raise unknown_request(request)
    return _without_detours(intents)


def _without_detours(intents: list[Command]) -> list[Command]:
    """ "Go to a site and search it" is one call, and "buy it and check out" is one checkout."""
    merged: list[Command] = []
    for intent in intents:
        last = merged[-1] if merged else Command("")
        is_placeless = not {"site", "url"} & intent.arguments.keys() and intent.pick in (None, "it")
        is_about_the_cart = intent.tool == "change_cart" and intent.pick == "it"
        if last.tool == "browser_navigate" and intent.tool in _TAKES_A_SITE and is_placeless and not is_about_the_cart:
            intent.arguments["site"] = merged.pop().arguments["url"]
            intent.pick = None
        elif last.tool == "search_site" and intent.pick in ("cheapest", "best_rated"):
            last.arguments.setdefault("sort", intent.pick)  # of all results, not of the first few
        elif last.tool == intent.tool == "check_out":
            details = add_values(merged.pop().arguments.get("details", {}), intent.arguments.get("details", {}))
            intent = Command("check_out", {"details": details} if details else {})
        merged.append(intent)
    return merged
