"""Keeps text from pages and models from acting as anything but text. Light enough for the CLI to import."""

import re
import unicodedata

# Control characters, which drive terminals, and the marks that reorder what is shown.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"([\\`*_\[\]<>|])")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def one_line(text: str, limit: int = 200) -> str:
    words = text.split(maxsplit=limit + 2)[: limit + 2]  # their spaces alone are over the limit
    line = printable(" ".join(words))
    return line if len(line) <= limit else line[: limit - 1] + "…"


def markdown_text(text: str, limit: int = 200) -> str:
    """One line that stays literal inside Markdown, tables included."""
    return _MARKDOWN.sub(r"\\\1", one_line(text, limit))


def plain_text(markdown: str) -> str:
    return re.sub(r"\\([\\`*_\[\]<>|])", r"\1", re.sub(r"(?<!\\)\*\*|(?m:^#+ )", "", markdown))


def folded(text: str) -> str:
    """The text without case and accents, for searching. Memory stores this, so a change here needs a migration."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)
