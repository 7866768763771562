"""From a request to commands. It is understood whole or not at all, so that no half of a task gets done."""

import re
from collections.abc import Callable

from openfang.core.text import printable
from openfang.web.commands import cart_changes, checkouts, errands, purchases, questions, searches, watches
from openfang.web.commands.amendments import amend
from openfang.web.commands.clauses import split_clauses
from openfang.web.commands.command import Command, not_understood, unknown_request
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
    """Reads a request as commands, or raises CannotPlan.

    `is_site` says whether words in lower case, as in "on amazon", may be a site's name.
    """
    request = printable(request)
    if len(request) > MAX_REQUEST_CHARS:
        raise not_understood(request, f"A request has at most {MAX_REQUEST_CHARS:,} characters.")
    if schedule := parse_schedule(request):
        _check_task(schedule.arguments["description"], is_site, is_watch="when" in schedule.arguments)
        return [schedule]
    return _parse_clauses(request, is_site)


def _check_task(task: str, is_site: IsSite, *, is_watch: bool) -> None:
    """Refuses a task that a schedule cannot carry out, since it would fail at every run."""
    if parse_schedule(task):
        raise not_understood(task, "Give a schedule one time and one thing to watch for.")
    commands = _parse_clauses(task, is_site)
    if is_watch and any(command.tool in _CHANGES_SOMETHING for command in commands):  # at every run, met or not
        raise not_understood(task, "A watch only looks. To act on its news, use `openfang cron create` with --then.")
    if commands[0].pick not in (None, "it"):
        raise not_understood(task, "A schedule does not know this chat's lists. Name the product.")


def _parse_clauses(request: str, is_site: IsSite) -> list[Command]:
    commands: list[Command] = []
    clauses = split_clauses(request)
    for clause in clauses:
        opening = re.fullmatch(r"(?i)(?:on|at) (.+)", clause)  # "On Amazon, find..."
        if opening and (site := site_named(opening[1])):
            commands.append(Command("browser_navigate", {"url": site}))
        elif len(clauses) > 1 and re.match(r"(?i)my (?:\w+ )?(?:budget|limit|max\w*)\b", clause):
            raise not_understood(clause, 'Put the limit after the product: "mugs under $20".')
        elif not amend(commands, clause, is_site):
            found = next(filter(None, (rule(clause, is_site) for rule in _RULES)), None)
            if not found:
                raise unknown_request(clause)
            commands += found
    if not commands:
        raise unknown_request(request)
    return _merged(commands)


def _merged(commands: list[Command]) -> list[Command]:
    """Merges neighbours: "go to a site and search it" is one call, and "buy it and check out" is one checkout."""
    merged: list[Command] = []
    for command in commands:
        last = merged[-1] if merged else Command("")
        if last.tool == "browser_navigate" and _can_take_a_site(command):
            command.arguments["site"] = merged.pop().arguments["url"]
            command.pick = None
        elif last.tool == "search_site" and command.pick in ("cheapest", "best_rated"):
            last.arguments.setdefault("sort", command.pick)  # of all results, not of the first few
        elif last.tool == command.tool == "check_out":
            details = add_values(merged.pop().arguments.get("details", {}), command.arguments.get("details", {}))
            command = Command("check_out", {"details": details} if details else {})
        merged.append(command)
    return merged


def _can_take_a_site(command: Command) -> bool:
    if command.tool not in _TAKES_A_SITE or {"site", "url"} & command.arguments.keys():
        return False
    if command.pick == "it":
        return command.tool != "change_cart"  # there "it" is a line of the cart, not the page's product
    return command.pick is None
