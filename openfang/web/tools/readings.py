"""Rows and values of any page, as data. A model and a workflow use the same reading."""

import asyncio
import contextlib
import re
from datetime import date

from pydantic import ValidationError

from openfang.core.conversation import ToolResult
from openfang.core.data import describe_invalid, now
from openfang.core.errors import ActionError, UserError
from openfang.core.snapshot import LINK
from openfang.core.spreadsheet import csv_text
from openfang.core.text import markdown_text
from openfang.host.tools.files import allowed_path
from openfang.host.tools.tool import tool
from openfang.system.files import write_atomically
from openfang.web.readings import values
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.rows import Query, Rows, run_query
from openfang.web.skills.records import read_records, read_whole_list, when_shown
from openfang.web.task import BrowserTask

MAX_ROWS_FOR_MODEL = 40
_AMOUNT = re.compile(r"(?!#|[A-Za-z]+-|v\d)\S{0,4} ?[-−\d][\d.,'  ]*\S*")  # not "#12", "AB-12", "v4.1" or "5mo ago"


@tool(phase="navigate", effect="reads", is_repairable=False)
async def read_rows(
    task: BrowserTask,
    columns: list[str] | None = None,
    where: list[str] | None = None,
    group_by: str = "",
    sort: str = "",
    top: int = 0,
    under: str = "",
    source: str = "",
    save_as: str = "",
) -> ToolResult:
    """The page's table or list over all its pages, with count and sums. where: "Amount > 50", "Date in this month",
    "Title has x". sort: "-Amount" is largest first. group_by sums the columns. under: its heading.
    save_as: a CSV file."""
    today = now().astimezone(task.config.timezone).date()
    try:
        query = Query(
            source=source, under=under, columns=columns or [], where=where or [], group_by=group_by, sort=sort, top=top
        )
    except ValidationError as error:
        raise UserError(f"{describe_invalid(error)}.") from None
    page = await read_whole_list(task.page, query, today)
    found = run_query(query, page.lists[0], page.language, today)
    report = found.as_markdown() if found.rows else "No row fits."
    data = found.model_dump() | {"report": report}
    text = _for_model(found, today)
    if top and len(found.rows) == top:
        text = f"Only the first {top} were asked for, and are counted here.\n{text}"
    if save_as:
        data["path"] = await _exported(task, found, save_as)
        text += f"\nWrote {data['path']}"
    return ToolResult(text=text, data=data, from_page=True, snapshot=page)


@tool(phase="navigate", effect="reads", is_offered=False, is_repairable=False)
async def read_value(task: BrowserTask, label: str = "", line: str = "", kind: values.Kind = "text") -> ToolResult:
    """One value of the open page, by its label or by its line. Only a text may be blank."""
    if bool(label) == bool(line) or (line and "*" not in line):
        raise UserError("A value needs either a label, or a line with * in the value's place.")

    async def look() -> str:
        return values.read_value(await read_records(task.page), label=label, line=line, kind=kind)

    try:
        value = await when_shown(task.page, look)
    except values.Blank:
        if kind != "text":
            raise
        value = ""
    worded = value or "(blank)"
    shown = f"{label}: {worded}" if label else line.replace("*", worded, 1).replace("#", "…")
    return ToolResult(text=shown, data={"value": value, "report": f"- {markdown_text(shown, 500)}"}, from_page=True)


def _for_model(found: Rows, today: date) -> str:
    facts = [f"{len(found.rows)} rows"]
    for column in (found.column(name, today) for name in found.columns if len(found.rows) > 1):
        with contextlib.suppress(Unreadable):
            is_amount = column.holds_numbers and _AMOUNT.fullmatch(column.total())
            facts += [f"sum of {column.name}: {column.total()}"] if is_amount else []
    if len(found.rows) > MAX_ROWS_FOR_MODEL:
        facts.append(f"the first {MAX_ROWS_FOR_MODEL} are shown")
    shown = [name for name in found.columns if name != LINK or len(found.rows) <= 5]
    lines = [shown, *([row.get(name, "") for name in shown] for row in found.rows[:MAX_ROWS_FOR_MODEL])]
    return "\n".join(["; ".join(facts), *(" | ".join(line) for line in lines)])


async def _exported(task: BrowserTask, found: Rows, name: str) -> str:
    path = allowed_path(task, name)
    lines = [found.columns, *([row.get(column, "") for column in found.columns] for row in found.rows)]
    try:
        await asyncio.to_thread(write_atomically, path, "\ufeff" + csv_text(lines))
    except OSError as error:
        raise ActionError(f"{name} cannot be written: {error.strerror}.") from None
    return str(path)
