"""What one run read, in a form that the next run's can be compared with. Pure."""

from collections import Counter
from decimal import Decimal
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field

from openfang.core.data import Data, Json
from openfang.core.products import Item
from openfang.core.text import markdown_text, one_line, printable
from openfang.host.schedule.watches.values import Value, whole_value


class CannotJudge(Exception):
    """The reading says nothing about the condition. The message says why."""


class CannotFire(CannotJudge):
    """The value is there, but the condition does not fit it, so waiting will not help."""


class Wall(CannotJudge):
    """The site showed something else in place of the page."""


class News(Data, frozen=True):
    text: str
    url: str | None = None


class Reading(Data, frozen=True):
    """The last good one is stored as the schedule's baseline, with what the watch keeps from run to run."""

    items: dict[str, Item] | None = None  # products, by their key
    fields: dict[str, str] | None = None  # a workflow's named values
    rows: list[dict[str, str]] | None = None
    lines: list[str] | None = None
    source: Literal["lines", "content", "page", "document"] | None = None  # None: the lines may have been cut short
    files: list[str] | None = None  # those that the run fetched
    sites: dict[str, str] = Field(default_factory=dict)  # in a comparison, the shop behind each key
    unread_sites: list[str] = Field(default_factory=list, exclude=True)  # its shops that did not answer this time

    value: Value | None = None  # the one that the condition is about
    marks: dict[str, Decimal] = Field(default_factory=dict)  # what "drops by" and "rises by" measure from
    missed_once: bool = False  # the latest run lacked some of these lines
    is_preview: bool = False  # taken at creation, so nothing in it has been told


def reading_of(data: Json, page_text: str) -> Reading | None:
    """Makes a reading of a task's data, or else of its last page. None if it saw nothing that can be trusted."""
    items, sites = _items(data.get("items") or [])
    table_rows = _rows(data.get("tables") or [])
    rows = data.get("rows", table_rows or None)
    # An empty list is a reading only if the products were there, and were all too dear or sold out.
    has_items = bool(items or ("items" in data and data.get("passed_over")))
    reading = Reading(items=items if has_items else None, sites=sites, fields=data.get("values") or None, rows=rows)
    if unread := [one_line(shop["site"]) for shop in data.get("missing_shops", []) if shop["state"] == "unreachable"]:
        reading = reading.model_copy(update={"unread_sites": unread})
    if data.get("lines"):
        return reading.model_copy(update={"lines": _lines("\n".join(data["lines"])), "source": "lines"})
    if has_items or reading.fields or rows is not None:
        return reading
    if "items" in data:
        return None
    is_an_action = "changed" in data  # whose result lists its downloads even if it was not after any
    if data.get("downloads") or ("downloads" in data and not is_an_action):
        return Reading(files=list(dict.fromkeys(data["downloads"])))
    return text_reading(data["content"], "content") if data.get("content") else text_reading(page_text, "page")


def text_reading(text: str, source: Literal["content", "page", "document"]) -> Reading | None:
    lines = _lines(text)
    return Reading(lines=lines, source=source) if lines else None


def row_line(row: dict[str, str]) -> str:
    """The row as a line of a Markdown table, with its link on its first cell."""
    cells = [markdown_text(text, 2000) for column, text in row.items() if column != "link"] or [""]
    if link := row.get("link"):
        cells[0] = f"[{cells[0]}]({link})"
    return f"| {' | '.join(cells)} |"


def row_records(rows: list[dict[str, str]]) -> dict[str, str]:
    """Each row's line, under its link or else its first text. Rows that share that are told apart by all cells."""
    keys = [row.get("link") or next((text for text in row.values() if _is_text(text)), "") for row in rows]
    shared, seen, records = Counter(keys), Counter[str](), {}
    for key, row in zip(keys, rows, strict=True):
        identity = key if key and shared[key] == 1 else row_line(row)
        seen[identity] += 1
        records[f"{identity} {seen[identity]}"] = row_line(row)
    return records


def _is_text(cell: str) -> bool:
    figure = whole_value(cell)
    if figure and not figure.name:  # any letters are its unit
        return False
    return any(map(str.isalpha, cell))


def _lines(text: str) -> list[str]:
    """Splits a text into its non-empty lines. The tabs between a row's cells become Markdown's bars."""
    lines = [line.strip() for line in printable(text).splitlines()]
    rows = ["| {} |".format(line.replace("\t", " | ")) if "\t" in line else line for line in lines]
    return [" ".join(line.split()) for line in rows if line]


def _rows(tables: list[Json]) -> list[dict[str, str]]:
    rows = []
    for table in tables:
        headers = table["headers"]
        for cells in table["rows"]:
            names = headers if len(set(headers)) == len(cells) else [f"column {n + 1}" for n in range(len(cells))]
            rows.append(dict(zip(names, cells, strict=False)))
    return rows


def _items(listed: list[Json]) -> tuple[dict[str, Item], dict[str, str]]:
    items: dict[str, Item] = {}
    sites: dict[str, str] = {}
    for found in listed:
        item = Item.model_validate({name: value for name, value in found.items() if name != "site"})
        key = f"{urlsplit(item.url or '').netloc} {item.title.casefold()}"
        if item.price is not None or item.in_stock is not None or len(listed) > 1:
            items[key] = item
            if "site" in found:
                sites[key] = found["site"]
    return items, sites
