"""What a replay's steps read and did, as its answer and its data."""

from collections.abc import Sequence
from datetime import date
from urllib.parse import urlsplit

from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.products import Item
from openfang.core.text import markdown_text
from openfang.web.commands.answers import describe, describe_approval_outcome
from openfang.web.readings.rows import Rows
from openfang.web.skills import reports
from openfang.web.tools.browser import browser_navigate
from openfang.web.workflows.format import Do, ForEach, Workflow, walk
from openfang.web.workflows.parameters import NoRows, worded
from openfang.web.workflows.run.step_tools import OPERATIONS
from openfang.web.workflows.wording import in_words

NO_ROWS = "No row fits."
MAX_WRITES_TOLD = 20


class ReplayAnswer:
    def __init__(
        self, workflow: Workflow, results: Sequence[tuple[Do, ToolResult]], scope: Json, today: date, wants_files: bool
    ) -> None:
        self.data: Json = {"downloads": []} if wants_files else {}
        self._reports: list[str] = []
        self._products: list[Item] = []
        self._writes: list[str] = []
        for step, result in results:
            self._add(step, result)
        if workflow.result.answer:
            self._word(workflow, scope, today)
        loops = [step.for_each for _, step in walk(workflow.steps) if isinstance(step, ForEach)]
        looped = [scope.get(name) for name in loops if isinstance(name, str)]
        if not self._writes and any(isinstance(rows, Rows) and not rows.rows for rows in looped):
            self._reports = [workflow.result.when_empty or "No row fits, so there was nothing to do."]

    @property
    def text(self) -> str:
        if len(self._products) > 1:
            offers = [reports.SiteOffer(site=urlsplit(item.url or "").netloc, item=item) for item in self._products]
            products = [reports.comparison(self._products[0].title, offers)]
        else:
            products = [reports.product_report(item) for item in self._products]
        files = "\n".join(f"- Saved {path}" for path in dict.fromkeys(self.data.get("downloads", [])))
        if self.data.get("downloads") == []:
            files = "There is no new file."
        return "\n\n".join(filter(None, [*products, *self._reports, self._what_was_sent(), files]))

    def _what_was_sent(self) -> str:
        lines = [f"- {markdown_text(write)}" for write in self._writes[:MAX_WRITES_TOLD]]
        if len(self._writes) > MAX_WRITES_TOLD:
            lines.append(f"- and {len(self._writes) - MAX_WRITES_TOLD} more")
        return "\n".join(["Done. The site took what these steps sent:", *lines]) if lines else ""

    def _add(self, step: Do, result: ToolResult) -> None:
        facts = result.facts
        if approval := facts.get("approval"):
            if approval["kind"] != "checkout":
                self._reports.append(describe_approval_outcome(approval))
        elif facts.get("wrote"):
            self._writes.append(in_words(step))
        elif step.report and step.arguments.get("what") == "product":
            self._products.append(Item.model_validate(facts["items"][0]))
        elif step.report and step.do not in (*OPERATIONS, browser_navigate.name) and not facts.get("resumed"):
            self._reports.append(facts.get("report") or facts.get("content") or describe(step.do, result))
        if step.report:
            for name in ("items", "lines", "tables", "downloads", "rows", "missing_shops"):
                if facts.get(name) or (name in ("items", "rows") and name in facts):
                    self.data[name] = [*self.data.get(name, []), *facts[name]]
            self.data |= {name: facts[name] for name in ("content", "passed_over", "cart") if name in facts}
            if "value" in facts:
                name = step.arguments.get("label") or step.keep_as or step.arguments["line"]
                self.data["values"] = self.data.get("values", {}) | {name: facts["value"]}

    def _word(self, workflow: Workflow, scope: Json, today: date) -> None:
        try:
            answer = worded(workflow.result.answer or "", scope, today)
        except NoRows:
            self._reports.insert(0, worded(workflow.result.when_empty or NO_ROWS, scope, today).text)
            self.data.setdefault("rows", [])
            return
        is_empty = answer.rows == [] and workflow.result.when_empty
        self._reports.insert(
            0, worded(workflow.result.when_empty or "", scope, today).text if is_empty else answer.text
        )
        if answer.values:
            self.data["values"] = self.data.get("values", {}) | answer.values
        if answer.rows is not None:
            self.data["rows"] = [*self.data.get("rows", []), *answer.rows]
