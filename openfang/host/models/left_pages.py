"""The outline of a page that the browser has left. Its refs are dead, so only its words are worth their tokens."""

import functools
import re

from openfang.core.conversation import Conversation, ToolResult

_ROW = re.compile(r'(?P<indent> *)- (?:text: (?P<text>.*)|[\w-]+(?: "(?P<name>[^"]*)")?(?P<state>.*))')
_NOT_WORDS = re.compile(
    r"\[(?:ref=|options:|hint=|type=|scrolls:|on hover|in other rows)[^\]]*\]|\[(?:required|collapsed|expanded)\]|:$"
)


def without_left_pages(conversation: Conversation) -> Conversation:
    steps, is_left = [], False
    for step in reversed(conversation.steps):
        page, results = bare_words(step.page) if is_left else step.page, []
        for result in reversed(step.results):
            results.append(_in_bare_words(result) if is_left else result)
            is_left = is_left or bool(result.facts.get("status"))  # only a new document has one
        steps.append(step.model_copy(update={"page": page, "results": results[::-1]}))
    opening = bare_words(conversation.opening) if is_left else conversation.opening
    return conversation.model_copy(update={"steps": steps[::-1], "opening": opening})


def without_views_passed(results: list[ToolResult]) -> list[ToolResult]:
    """Of one reply's results, those before its last new view."""
    last = max(
        (index for index, result in enumerate(results) if result.opened_page and "[ref=" in result.text), default=0
    )
    return [*map(_in_bare_words, results[:last]), *results[last:]]


def _in_bare_words(result: ToolResult) -> ToolResult:
    return result.model_copy(update={"text": bare_words(result.text)}) if "[ref=" in result.text else result


@functools.lru_cache(maxsize=128)  # each model call renders all of its task's pages again
def bare_words(outline: str) -> str:
    """A line for each card, row or region. What is no outline row, such as the title and URL, stays as it is."""
    lines: list[list[str]] = [[]]
    depth = 0
    for line in outline.splitlines():
        if line.lstrip().startswith("- gone: ") or not (row := _ROW.fullmatch(line)):
            lines += [[line], []]
            continue
        if len(row["indent"]) < depth or (row["state"] or "").endswith(":"):
            lines.append([])
        depth = len(row["indent"])
        state = " ".join(_NOT_WORDS.sub("", row["state"] or "").split())
        if words := row["text"] or f"{row['name'] or ''} {state}".replace(" :", ":").strip(" :"):
            lines[-1].append(words)
    return "\n".join(" | ".join(words) for words in lines if words)
