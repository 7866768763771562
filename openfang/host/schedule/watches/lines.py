"""A page's lines of Markdown or plain text, as a person reads them. Pure."""

import re
from collections.abc import Sequence
from functools import lru_cache

from openfang.core.text import plain_text

AGO = re.compile(r"(?i:\b(?:\d+|an?|a few) ?(?:sec\w*|min\w*|hours?|hrs?|days?|weeks?|months?|years?|[smhd]) ago\b)")
_LINK = re.compile(r"\[((?:\\.|[^\[\]\\])*)\]\(([^)\s]*)(?: \"[^\"]*\")?\)")
_MARKER = re.compile(r"^(?:[-*+:>] |\d+\. |#+ )+")


def cells_of(line: str) -> list[str]:
    """The plain text of a table row's cells. Any other line is one cell. What is struck through is left out."""
    text = _LINK.sub(r"\1 ", re.sub(r"~~.*?~~", " ", _MARKER.sub("", line)))
    text = re.sub(r"(?<=\w)\*\*(?=[A-Z\d])", " ", text)  # parts that only their style sets apart
    cells = re.split(r"(?<!\\)\|", text.strip().removeprefix("|").removesuffix("|")) if line[:1] == "|" else [text]
    return [" ".join(plain_text(re.sub(r"(?<!\\)[*`]", "", cell)).split()) for cell in cells]


@lru_cache(maxsize=4096)  # a comparison asks for each line several times
def plain_line(line: str) -> str:
    return " | ".join(filter(None, cells_of(line)))


def with_labels(lines: Sequence[str]) -> list[str]:
    """Joins each line with no words, such as a bare amount, to the line above it, unless it is an entry."""
    joined: list[str] = []
    awaits_value = False
    for line in lines:
        has_words = any(map(str.isalpha, plain_line(line)))
        if awaits_value and not has_words and not is_entry(line):
            joined[-1] += f" {line}"
            awaits_value = False
        else:
            joined.append(line)
            awaits_value = (has_words or is_entry(line)) and not line.startswith("|")
    return joined


def first_link(line: str) -> str:
    link = _LINK.search(line)
    return link[2] if link else ""


def is_entry(line: str) -> bool:
    """Whether the line is a list's item, a table's row or a heading, as opposed to prose."""
    return line.startswith("|") or bool(_MARKER.match(line))
