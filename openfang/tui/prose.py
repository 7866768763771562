"""Markdown from a model or a page."""

import re
from typing import Any

from textual.widgets import Markdown

from openfang.core.text import printable


class Prose(Markdown):
    def __init__(self, text: str = "", **options: Any) -> None:
        super().__init__(printable(text), open_links=False, **options)

    def on_markdown_link_clicked(self, event: Markdown.LinkClicked) -> None:
        if re.match("https?://", event.href):  # any other scheme could start a program
            self.app.open_url(event.href)
