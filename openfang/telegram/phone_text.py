"""Markdown as plain text with styled stretches, laid out for a narrow screen.

A messenger gets the text and the stretches apart, so nothing that a page wrote can be taken for markup.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

Style = Literal["bold", "italic", "code", "pre", "link"]

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_STYLES: dict[str, Style] = {"strong": "bold", "heading": "bold", "em": "italic"}


@dataclass(frozen=True)
class Stretch:
    style: Style
    start: int
    end: int
    url: str = ""


@dataclass
class PhoneText:
    text: str = ""
    stretches: list[Stretch] = field(default_factory=list)

    def in_parts(self, limit: int) -> Iterator["PhoneText"]:
        """Each of at most `limit` UTF-16 units, cut between paragraphs, lines or words where it can be."""
        start = 0
        while start < len(self.text):
            end = self._end_of_part(start, limit)
            if text := self.text[start:end].rstrip():
                stop = start + len(text)
                inside = (each for each in self.stretches if each.start < stop and each.end > start)
                moved = [replace(s, start=max(s.start - start, 0), end=min(s.end, stop) - start) for s in inside]
                yield PhoneText(text, moved)
            start = end

    def _end_of_part(self, start: int, limit: int) -> int:
        most = self.text[start : start + limit]
        while (excess := utf16_length(most) - limit) > 0:
            most = most[: -(excess + 1) // 2]
        if start + len(most) == len(self.text):
            return len(self.text)
        breaks = (most.rfind(gap) + len(gap) for gap in ("\n\n", "\n", " "))
        return start + next((place for place in breaks if place > len(most) // 2), len(most))


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def phone_text(markdown: str) -> PhoneText:
    writer = _Writer()
    writer.blocks(SyntaxTreeNode(_PARSER.parse(markdown.encode(errors="replace").decode())).children)
    return writer.written


class _Writer:
    def __init__(self) -> None:
        self.written = PhoneText()

    def blocks(self, nodes: list[SyntaxTreeNode], indent: str = "", gap: str = "\n\n") -> None:
        for index, node in enumerate(nodes):
            self._add(gap + indent if index else "")
            if node.type in ("bullet_list", "ordered_list"):
                self._list(node, indent)
            elif node.type == "table":
                self._table(node)
            elif node.type == "blockquote":
                self.blocks(node.children, indent, gap)
            else:
                self._inline(node)

    def _list(self, node: SyntaxTreeNode, indent: str) -> None:
        for index, item in enumerate(node.children):
            marker = f"{item.info}. " if node.type == "ordered_list" else "• "
            self._add(f"\n{indent}{marker}" if index else marker)
            self.blocks(item.children, indent + "   ", "\n")

    def _table(self, node: SyntaxTreeNode) -> None:
        """Lay each row out as a short block of its own, since columns do not fit a phone."""
        header, *rows = (row.children for section in node.children for row in section.children)
        for index, (first, *others) in enumerate(rows):
            if index:
                self._add("\n\n" if len(header) > 2 else "\n")
            self._inline(first, "bold")
            for name, cell in zip(header[1:], others, strict=True):
                if not cell.children[0].content:
                    continue
                if len(header) > 2:
                    self._add("\n")
                    self._inline(name)
                self._add(": ")
                self._inline(cell)

    def _inline(self, node: SyntaxTreeNode, style: Style | None = None) -> None:
        start, url = len(self.written.text), str(node.attrs.get("href", ""))
        style = style or _STYLES.get(node.type)
        if node.type in ("fence", "code_block", "code_inline"):
            style = "code" if node.type == "code_inline" else "pre"
            self._add(node.content.rstrip("\n"))
        elif node.type in ("softbreak", "hardbreak"):
            self._add("\n")
        elif node.type == "text":
            self._add(node.content)
        elif url.startswith(("http://", "https://")):
            style = "link"
        for child in node.children:
            self._inline(child)
        if style and len(self.written.text) > start:
            self.written.stretches.append(Stretch(style, start, len(self.written.text), url))

    def _add(self, text: str) -> None:
        self.written.text += text
