"""The outline of a page that the browser has left. Its refs are dead, so only its words are worth their tokens."""

import functools
import re

_ROW = re.compile(r'(?P<indent> *)- (?:text: (?P<text>.*)|[\w-]+(?: "(?P<name>[^"]*)")?(?P<state>.*))')
_NOT_WORDS = re.compile(r"\[(?:ref=|options:|hint=|type=)[^\]]*\]|\[(?:required|collapsed|expanded)\]|:$")


@functools.lru_cache(maxsize=128)  # each model call renders all of its task's pages again
def bare_words(outline: str) -> str:
    """A line for each card, row or region. What is no outline row, such as the title and URL, stays as it is."""
    lines: list[list[str]] = [[]]
    depth = 0
    for line in outline.splitlines():
        if not (row := _ROW.fullmatch(line)):
            lines += [[line], []]
            continue
        if len(row["indent"]) < depth or (row["state"] or "").endswith(":"):
            lines.append([])
        depth = len(row["indent"])
        state = " ".join(_NOT_WORDS.sub("", row["state"] or "").split())
        if words := row["text"] or f"{row['name'] or ''} {state}".replace(" :", ":").strip(" :"):
            lines[-1].append(words)
    return "\n".join(" | ".join(words) for words in lines if words)
