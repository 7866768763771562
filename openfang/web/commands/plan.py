"""Carries commands out as tool calls, and words the answer. A generator yields each reply and is sent its step."""

import re
from collections.abc import Collection, Generator

from openfang.core.answers import is_go_on, is_no, is_yes
from openfang.core.conversation import Conversation, Reply, Step, ToolCall, ToolResult
from openfang.core.data import Json
from openfang.core.text import markdown_text
from openfang.web.commands.answers import describe, describe_approval_outcome, describe_ranking
from openfang.web.commands.command import NAME_THE_PICK, CannotPlan, Command, Described
from openfang.web.commands.parser import parse
from openfang.web.commands.places import is_page_address
from openfang.web.commands.quantities import is_number_in_name
from openfang.web.commands.replies import with_answer
from openfang.web.commands.shown import Shown, ranked_first
from openfang.web.commands.watches import schedule_meant

Turns = Generator[Reply, Step, None]


class Plan:
    def __init__(self, conversation: Conversation, tools: Collection[str]) -> None:
        self.conversation = conversation
        self.tools = tools
        self.is_open = conversation.url.startswith("http")
        self.pending: list[Command] = []
        self.reports: list[str] = []
        self.data: Json = {}
        self.shown = Shown(conversation.earlier)
        self.priced: list[Json] = []  # the products of this request's questions about prices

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
            if step.checkout_approved:
                request = "check out"
            elif not is_go_on(step.aside):
                request = step.steering or step.aside
            elif self.pending:
                request = None  # try the call that failed again, and none of those before it

    def _understand(self, request: str) -> list[Command]:
        if is_yes(request) or is_no(request):
            raise CannotPlan("Nothing is waiting for a yes or a no.")
        commands = parse(request, self._is_site)
        if absent := [command.tool for command in commands if command.tool not in (*self.tools, NAME_THE_PICK)]:
            raise CannotPlan(f"That needs the tool {absent[0]}, which this hand does not have.")
        return commands

    def _carry_out(self) -> Turns:
        while self.pending:
            command = self.pending[0]
            if command.tool == NAME_THE_PICK:
                self._name_the_pick(command)
            elif command.tool == "schedule_delete" and isinstance(command.pick, Described):
                yield from self._stop_schedule(command.pick.words)
            else:
                if command.numbered_name:
                    command = self.pending[0] = yield from self._with_number_settled(command)
                call = self._completed(command)
                result = yield from self._call(call)
                self._note(call, result, quietly=call.tool == "browser_navigate" and len(self.pending) > 1)
            self.pending.pop(0)

    def _name_the_pick(self, command: Command) -> None:
        assert command.pick in ("cheapest", "dearest", "best_rated")
        if not self.shown.listed:
            raise CannotPlan("There is no list to choose from yet.", fix="Search first.")
        winners = ranked_first(self.shown.listed, command.pick)
        self.reports.append(describe_ranking(command.pick, winners, len(self.shown.listed)))
        self.data = {"items": winners}
        self.shown.latest = winners

    def _stop_schedule(self, words: str) -> Turns:
        listed = yield from self._call(Command("schedule_list"))
        _require_success(listed)
        schedule = schedule_meant(words, listed.facts["schedules"])
        _require_success((yield from self._call(Command("schedule_delete", {"id": schedule["id"]}))))
        self.reports.append(f"Stopped schedule {schedule['id']}: {markdown_text(schedule['prompt'])}")

    def _with_number_settled(self, command: Command) -> Generator[Reply, Step, Command]:
        """Searches the shop, whose titles say whether "7 Wonders" is a game or seven of something."""
        site = {"site": command.arguments["site"]} if "site" in command.arguments else {}
        found = yield from self._call(Command("search_site", {"query": command.numbered_name} | site))
        _require_success(found)
        if not is_number_in_name(command.numbered_name, [item["title"] for item in found.facts["items"]]):
            return Command(command.tool, command.arguments)
        arguments = {name: value for name, value in command.arguments.items() if name != "quantity"}
        return Command(command.tool, arguments | {"product": command.numbered_name})

    def _call(self, call: Command) -> Generator[Reply, Step, ToolResult]:
        """Calls again after each stop for a person, until the call has a result of its own."""
        arguments = call.arguments
        while True:
            step = yield Reply(calls=[ToolCall(name=call.tool, arguments=arguments)])
            result = step.results[0]
            if step.steering:
                raise CannotPlan(
                    "I stopped: the built-in planner cannot change course.", fix="Send that as a new request."
                )
            if not result.facts.get("resumed"):
                return result
            answer = result.facts.get("answer", "")
            if call.tool == "log_in" and "{{vault:" not in answer:
                return ToolResult(text="Going on from your sign-in.")
            if call.tool == "fill_form" and result.facts.get("sent"):
                return ToolResult(text="The form was sent before the pause, so I did not send it again.")
            arguments = with_answer(call.tool, arguments, answer)

    def _note(self, call: Command, result: ToolResult, *, quietly: bool) -> None:
        data = dict(result.facts)
        report = data.pop("report", None)
        if approval := data.get("approval"):
            report = describe_approval_outcome(approval)
        if "failure" not in data:
            self.data = data
        _require_success(result, report)
        if (data.get("status") or 0) >= 400:
            raise CannotPlan(f"{data['url']} answered with HTTP {data['status']}.")
        if result.from_page and call.tool.startswith(("browser_", "search_site", "extract")):
            self.is_open = True
        if call.tool == "compare_prices":
            self.priced += data["items"]
            self.data = data | {"items": self.priced.copy()}
        self.shown.note(self.data)
        if not quietly:
            self.reports.append(report or describe(call.tool, result))

    def _completed(self, command: Command) -> Command:
        """The command with the arguments that the request left to earlier results, such as what "it" is."""
        arguments = dict(command.arguments)
        has_place = self.is_open or bool(self.reports) or "site" in arguments
        match command.tool:
            case "add_to_cart":
                arguments = self._with_product(command)
            case "change_cart" if command.pick == "it":
                arguments["product"] = self.shown.cart_line()["title"]
            case "extract" if command.pick is not None:
                item = self.shown.picked(command.pick, arguments.get("site", ""))
                if item and item["url"]:
                    arguments["site"] = item["url"]
                elif product := self._title_for_another_site(command):
                    return Command("compare_prices", {"product": product, "sites": [arguments["site"]]})
            case "compare_prices" if command.pick == "it" and (item := self.shown.picked("it")):
                arguments["product"] = item["title"]
            case "schedule_create":
                arguments["description"] = self._self_contained(arguments["description"])
            case "search_site" if not has_place and arguments.keys() <= {"query", "limit"}:
                return Command("web_search", {"query": arguments["query"], "max_results": arguments["limit"]})
            case "log_in" if given := re.search(r"the password is (\{\{.+?\}\})", self.conversation.notes):
                arguments.setdefault("password", given[1])
            case "file_write":
                earlier = [exchange.answer for exchange in self.conversation.earlier[-1:]]
                arguments["content"] = "\n\n".join(self.reports or earlier) + "\n"
        return Command(command.tool, arguments)

    def _with_product(self, command: Command) -> Json:
        arguments = dict(command.arguments)
        if command.pick is not None:
            item = self.shown.picked(command.pick, arguments.get("site", ""))
        elif "product" in arguments and not {"site", "sort"} & arguments.keys():
            item = self.shown.named(arguments["product"])
        else:
            item = None
        if item:
            arguments["product"] = item["title"]
            if item["url"]:
                arguments["url"] = item["url"]
            return arguments
        if product := self._title_for_another_site(command):
            return arguments | {"product": product}
        if command.pick == "it" and "site" not in arguments and not self.is_open:
            raise CannotPlan("Which product?", fix='Name it and its shop: "add the mug on shop.example".')
        return arguments

    def _title_for_another_site(self, command: Command) -> str | None:
        """The latest product's title, for "how much is it on eBay". None if the site is a product's own page."""
        site = command.arguments.get("site", "")
        if command.pick != "it" or not site or is_page_address(site):
            return None
        item = self.shown.picked("it")
        return str(item["title"]) if item else None

    def _self_contained(self, task: str) -> str:
        """Names the product in a task such as "check its price", because a schedule runs outside this chat."""
        if not re.fullmatch(r"(?i)check (?:the price(?: of (?:it|this|that))?|it|this|that)", task):
            return task
        item = self.shown.picked("it")
        if item and item["url"]:
            return f"Check the price of {item['url']}"
        if not self.is_open:
            raise CannotPlan("Which product?", fix='Name it: "Tell me when the mug on shop.example drops".')
        return f'Check the price of "{item["title"]}"' if item else task

    def _is_site(self, name: str) -> bool:
        """Whether words in lower case name a site: one that is known, or any while no page is open.

        With a page open, "clip on earrings" is a product.
        """
        known = f"{self.conversation.notes} {' '.join(self.conversation.remembered)}"
        return not self.is_open or re.sub(r"\W", "", name.lower()) in re.sub(r"[\W_]", "", known.lower())


def _require_success(result: ToolResult, report: str | None = None) -> None:
    if not result.ok:
        # An error may quote the page, but its backticks mark our own commands.
        raise CannotPlan(report or markdown_text(result.text, 2000).replace("\\`", "`"))
