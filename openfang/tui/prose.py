"""Markdown from a model or a page."""

import re
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from textual.widgets import Markdown

from openfang.core.text import printable


class Prose(Markdown):
    def __init__(self, text: str = "", **options: Any) -> None:
        super().__init__(printable(text), open_links=False, parser_factory=_parser, **options)

    def on_markdown_link_clicked(self, event: Markdown.LinkClicked) -> None:
        if re.match("https?://", event.href):  # any other scheme could start a program
            self.app.open_url(event.href)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like")
    parser.core.ruler.push("short_links", _shorten_links_in_tables)
    return parser


def _shorten_links_in_tables(state: StateCore) -> None:
    """A whole address would squeeze the prices out of their column, so its host stands for it."""
    cells = (content for opening, content in pairwise(state.tokens) if opening.type == "td_open")
    for cell in cells:
        for link, label in pairwise(cell.children or ()):
            if link.type == "link_open" and (host := re.match(r"https?://([^/?#]+)", label.content)):
                label.content = host[1]
