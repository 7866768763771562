"""A page's lines of Markdown or plain text, as a person reads them. Pure."""

import re

from openfang.core.text import plain_text

AGO = re.compile(r"(?i:\b(?:\d+|an?|a few) ?(?:sec\w*|min\w*|hours?|hrs?|days?|weeks?|months?|years?|[smhd]) ago\b)")
_LINK = re.compile(r"\[((?:\\.|[^\]\\])*)\]\(([^)\s]*)(?: \"[^\"]*\")?\)")
_MARKER = re.compile(r"^(?:[-*+:>] |\d+\. |#+ )+")


def cells_of(line: str) -> list[str]:
    """One cell, unless it is a table's row. What is struck through is left out."""
    text = _LINK.sub(r"\1 ", re.sub(r"~~.*?~~", " ", _MARKER.sub("", line)))
    cells = re.split(r"(?<!\\)\|", text.strip().removeprefix("|").removesuffix("|")) if line[:1] == "|" else [text]
    return [" ".join(plain_text(re.sub(r"(?<!\\)[*`]", "", cell)).split()) for cell in cells]


def plain_line(line: str) -> str:
    return " | ".join(filter(None, cells_of(line)))


def first_link(line: str) -> str:
    link = _LINK.search(line)
    return link[2] if link else ""


def is_entry(line: str) -> bool:
    """Of a list or a table, or a heading, as opposed to prose."""
    return line.startswith("|") or bool(_MARKER.match(line))
