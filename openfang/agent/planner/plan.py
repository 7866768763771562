"""Carries intents out as tool calls, and words the answer. A generator yields each reply and is sent its step."""

import re
from collections.abc import Collection, Generator
from decimal import Decimal

from openfang.agent.planner.answers import describe, describe_approval_outcome
from openfang.agent.planner.errands import parse_credentials
from openfang.agent.planner.intents import CannotPlan, Intent, Pick
from openfang.agent.planner.parser import parse
from openfang.agent.planner.phrase import Phrase
from openfang.agent.planner.values import parse_values
from openfang.core.answers import is_go_on, is_no, is_yes
from openfang.core.conversation import CHECKOUT_APPROVED, Conversation, Reply, Step, ToolCall, ToolResult
from openfang.core.data import Json
from openfang.core.text import markdown_text
from openfang.web.scene.field_kinds import kind_of_words
from openfang.web.scene.matching import is_named, mentions
from openfang.web.skills.details import ANSWER

Turns = Generator[Reply, Step, None]

_STEERING = "The user adds: "


class Plan:
    def __init__(self, conversation: Conversation, tools: Collection[str]) -> None:
        self.conversation = conversation
        self.tools = tools
        self.has_page = conversation.url.startswith("http")
        self.pending: list[Intent] = []
        self.reports: list[str] = []
        self.data: Json = {}
        results = [exchange.data for exchange in conversation.earlier if isinstance(exchange.data, dict)]
        # What "the second one" and "it" refer to. A product that was added does not replace the list it came from.
        self.listed: list[Json] = next((data["items"] for data in reversed(results) if _is_list(data)), [])
        last = conversation.earlier[-1].data if conversation.earlier else None
        self.latest: list[Json] = last.get("items", []) if isinstance(last, dict) else []

    def turns(self) -> Turns:
        request: str | None = self.conversation.request
        while True:
            try:
                if request:
                    self.pending = self._understand(request)
                yield from self._carry_out()
                reply = Reply(text="\n\n".join(self.reports) or "Done.", data=self.data or None)
            except CannotPlan as failure:
                reply = Reply(text="\n\n".join([*self.reports, str(failure)]), data=self.data or None, failed=True)
            step = yield reply
            self.reports = []
            if CHECKOUT_APPROVED in step.aside:
                request = "check out"
            elif not is_go_on(step.aside):
                request = step.aside.rpartition(_STEERING)[2]
            elif self.pending:
                request = None  # try the call that failed again, and none of those before it

    def _understand(self, request: str) -> list[Intent]:
        if is_yes(request) or is_no(request):
            raise CannotPlan("Nothing is waiting for a yes or a no.")
        intents = parse(request, self._is_site)
        if absent := [intent.tool for intent in intents if intent.tool not in self.tools]:
            raise CannotPlan(f"That needs the tool {absent[0]}, which this hand does not have.")
        return intents

    def _carry_out(self) -> Turns:
        while self.pending:
            call = self._completed(self.pending[0])
            result = yield from self._call(call)
            self._note(call, result, quietly=call.tool == "browser_navigate" and len(self.pending) > 1)
            self.pending.pop(0)

    def _call(self, call: Intent) -> Generator[Reply, Step, ToolResult]:
        """Calls again after each stop for a person, until the call has a result of its own."""
        arguments = call.arguments
        while True:
            step = yield Reply(calls=[ToolCall(name=call.tool, arguments=arguments)])
            result = step.results[0]
            if _STEERING in step.aside:
                raise CannotPlan(
                    "I stopped: the built-in planner cannot change course.", fix="Send that as a new request."
                )
            if not result.facts.get("resumed"):
                return result
            answer = result.facts.get("answer", "")
            if call.tool == "log_in" and "{{vault:" not in answer:
                return ToolResult(text="Going on from your sign-in.")
            if call.tool == "fill_form" and any(done.submitted for done in result.performed):
                return ToolResult(text="The form was sent before the pause, so I did not send it again.")
            arguments = _with_answer(call.tool, arguments, answer)

    def _note(self, call: Intent, result: ToolResult, *, quietly: bool) -> None:
        data = dict(result.facts)
        report = data.pop("report", None)
        if approval := data.get("approval"):
            report = describe_approval_outcome(approval)
        self.data = data if "failure" not in data else self.data
        if not result.ok:
            # An error may quote the page, but its backticks mark our own commands.
            raise CannotPlan(report or markdown_text(result.text, 2000).replace("\\`", "`"))
        if (data.get("status") or 0) >= 400:
            raise CannotPlan(f"{data['url']} answered with HTTP {data['status']}.")
        self.has_page |= result.from_page and call.tool.startswith(("browser_", "search_site", "extract"))
        self.latest = data.get("items", [])
        self.listed = self.latest if _is_list(data) else self.listed
        if not quietly:
            self.reports.append(report or describe(call.tool, result))

    def _completed(self, intent: Intent) -> Intent:
        """With what the request left to earlier results."""
        arguments = dict(intent.arguments)
        has_place = self.has_page or bool(self.reports) or "site" in arguments
        match intent.tool:
            case "add_to_cart":
                if item := self._picked(intent.pick) or self._named(arguments):
                    arguments |= {"product": item["title"]} | ({"url": item["url"]} if item["url"] else {})
            case "extract" if item := self._picked(intent.pick):
                arguments |= {"site": item["url"]} if item["url"] else {}
            case "search_site" if not has_place and arguments.keys() <= {"query", "limit"}:
                return Intent("web_search", {"query": arguments["query"], "max_results": arguments["limit"]})
            case "log_in" if given := re.search(r"the password is (\{\{.+?\}\})", self.conversation.notes):
                arguments.setdefault("password", given[1])
            case "file_write":
                earlier = [exchange.answer for exchange in self.conversation.earlier[-1:]]
                arguments["content"] = "\n\n".join(self.reports or earlier) + "\n"
        return Intent(intent.tool, arguments)

    def _picked(self, pick: Pick | None) -> Json | None:
        if pick is None or (pick == "it" and not self.latest):
            return None
        items = self.latest if pick == "it" else self.listed
        if not items:
            raise CannotPlan("There is no list to choose from yet.", fix="Search first, or name the product.")
        if isinstance(pick, int):
            if pick >= len(items):
                raise CannotPlan(f"The last list has only {len(items)} item{'s' * (len(items) > 1)}.")
            return items[pick]
        if pick == "best_rated":
            return max(items, key=lambda item: item["rating"] or 0)
        if pick == "it" and len(items) > 1 and "site" not in items[0]:
            raise CannotPlan("Which one?", fix='Name it, or say "the first one".')
        return min(items, key=lambda item: (item["in_stock"] is False, Decimal(item["price"] or "Infinity")))

    def _named(self, arguments: Json) -> Json | None:
        """The one item of the last list that these words name."""
        product = arguments.get("product")
        if not product or {"site", "url", "sort"} & arguments.keys():
            return None
        matches = [item for item in self.listed if is_named(item["title"], product)]
        matches = matches or [item for item in self.listed if mentions(item["title"], product)]
        return matches[0] if len(matches) == 1 else None

    def _is_site(self, name: str) -> bool:
        """With a page open, "clip on earrings" is a product; with none, a request must be naming its site."""
        known = f"{self.conversation.notes} {' '.join(self.conversation.remembered)}"
        return not self.has_page or re.sub(r"\W", "", name.lower()) in re.sub(r"[\W_]", "", known.lower())


def _is_list(data: Json) -> bool:
    return bool(data.get("items")) and ("exact" in data or len(data["items"]) > 1)


def _with_answer(tool: str, arguments: Json, answer: str) -> Json:
    if not answer or is_go_on(answer):
        return arguments
    if tool == "log_in":
        return arguments | parse_credentials(answer)
    if tool == "add_to_cart":
        known = arguments.get("options", {})
        return arguments | {"options": known | _options_in(answer, len(known))}
    if name := {"check_out": "details", "fill_form": "values"}.get(tool):
        return arguments | {name: _corrected(arguments.get(name, {}), answer)}
    return arguments


def _options_in(answer: str, known: int) -> dict[str, str]:
    named = Phrase(answer, lambda _: False).options() or (parse_values(answer) if ":" in answer else {})
    return named or {f"option {known + 1}" if known else "option": answer.strip()}


def _corrected(before: dict[str, str], answer: str) -> dict[str, str]:
    """A new value takes the place of an old one of its kind, whatever that was called."""
    bare = {ANSWER: answer.strip()}
    if re.search(r"[:=@]| is ", answer):
        values = parse_values(answer)
    else:
        values = bare | (parse_values(answer) if "," in answer else {})
    kinds = {kind_of_words(key) for key in values} - {None, "other"}
    kept = {key: value for key, value in before.items() if key != ANSWER and kind_of_words(key) not in kinds}
    return kept | (values or bare)
