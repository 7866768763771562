"""What a replay's steps read and did, as its answer and its data."""

from urllib.parse import urlsplit

from openfang.agent.planner.answers import describe, describe_approval_outcome
from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.text import markdown_text
from openfang.web.scene.offers import Item
from openfang.web.skills import reports
from openfang.workflows.model import Do
from openfang.workflows.performing import OPERATIONS


class Outcome:
    def __init__(self) -> None:
        self._reports: list[str] = []
        self._products: list[Item] = []
        self._data: Json = {}
        self._page = ""

    def add(self, step: Do, result: ToolResult) -> None:
        data = result.facts
        if "title" in data and "url" in data:
            self._page = f"The page is **{markdown_text(data['title'] or 'untitled')}**, at {data['url']}"
        if approval := data.get("approval"):
            if approval["kind"] != "checkout":
                self._reports.append(describe_approval_outcome(approval))
        elif step.report and step.arguments.get("what") == "product":
            self._products.append(Item.model_validate(data["items"][0]))
        elif step.report and step.do not in (*OPERATIONS, "browser_navigate") and not data.get("resumed"):
            self._reports.append(data.get("report") or data.get("content") or describe(step.do, result))
        if step.report:
            for name in ("items", "lines", "tables", "downloads"):
                if data.get(name) or (name == "items" and name in data):
                    self._data[name] = [*self._data.get(name, []), *data[name]]
            self._data |= {name: data[name] for name in ("content", "passed_over", "cart") if name in data}

    def expect_downloads(self) -> None:
        self._data.setdefault("downloads", [])

    def text(self) -> str:
        if len(self._products) > 1:
            offers = [reports.SiteOffer(site=urlsplit(item.url or "").netloc, item=item) for item in self._products]
            products = [reports.comparison(self._products[0].title, offers)]
        else:
            products = [reports.product_report(item) for item in self._products]
        files = "\n".join(f"- Saved {path}" for path in dict.fromkeys(self._data.get("downloads", [])))
        if self._data.get("downloads") == []:
            files = "There is no new file."
        return "\n\n".join(filter(None, [*products, *self._reports, files])) or f"Done. {self._page}"

    def data(self) -> Json | None:
        return self._data or None
