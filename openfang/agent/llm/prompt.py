"""Renders a conversation as chat messages that fit the model's window.

A page that was left keeps only its words, which rewrites the newest messages alone. Older results shrink in batches,
not one a turn. So the prefix that a provider has cached seldom changes far back.
"""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from openfang.agent.llm.left_pages import bare_words
from openfang.core.conversation import Conversation, Step, ToolResult
from openfang.core.data import Json
from openfang.core.text import one_line

WHOLE_RESULT_TOKENS = 8000  # page text kept whole before the oldest shrinks
SHRUNK_CHARS = 240
DROP_BATCH = 8
EARLIER_ANSWER_CHARS = 1500
_FENCE = re.compile(r"<(\s*/?\s*untrusted)", re.IGNORECASE)


def estimate_tokens(text: str) -> int:
    """Errs high, in any script."""
    return len(text.encode(errors="replace")) // 3 + 1


def fenced(text: str) -> str:
    inside = _FENCE.sub(r"‹\1", text)
    return f"<untrusted>\n{inside}\n</untrusted>"


def render(system: str, conversation: Conversation, budget: int, *, vision: bool = False) -> list[Json]:
    """The system prompt and the request are always there, whatever the budget."""
    conversation = _without_left_pages(conversation)
    messages: list[Json] = []
    for shape in _smaller_and_smaller(conversation, budget):
        messages = [{"role": "system", "content": system}, *_messages(conversation, *shape)]
        if estimate_tokens(json.dumps(messages, ensure_ascii=False)) <= budget:
            break
    if conversation.steps and (images := [r.image for r in conversation.steps[-1].results if r.image]):
        messages.append({"role": "user", "content": _picture(images[-1]) if vision else "You cannot see images."})
    return messages


def _without_left_pages(conversation: Conversation) -> Conversation:
    steps, is_left = [], False
    for step in reversed(conversation.steps):
        page, results = bare_words(step.page) if is_left else step.page, []
        for result in reversed(step.results):
            text = bare_words(result.text) if is_left and "[ref=" in result.text else result.text
            results.append(result.model_copy(update={"text": text}))
            is_left = is_left or bool(result.facts.get("status"))  # only a new document has one
        steps.append(step.model_copy(update={"page": page, "results": results[::-1]}))
    opening = bare_words(conversation.opening) if is_left else conversation.opening
    return conversation.model_copy(update={"steps": steps[::-1], "opening": opening})


def _smaller_and_smaller(conversation: Conversation, budget: int) -> Iterator[tuple[int, int, int, int | None]]:
    """Each is: earlier exchanges kept, steps dropped, steps shrunk, and a cap on each remaining result."""
    steps, earlier = conversation.steps, len(conversation.earlier)
    last = max(len(steps) - 1, 0)
    shrunk = _shrunk_count(steps, min(WHOLE_RESULT_TOKENS, budget // 2))
    yield earlier, 0, shrunk, None
    for dropped in range(0, shrunk + 1, DROP_BATCH):
        yield min(earlier, 1), dropped, shrunk, None
    for dropped in (*range(shrunk, last, DROP_BATCH), last):
        yield 0, dropped, last, None
    for share in (1, 2, 4, 8, 32):
        yield 0, last, last, 2 * budget // share


def _shrunk_count(steps: Sequence[Step], allowance: int) -> int:
    sizes = [sum(estimate_tokens(result.text) for result in step.results) for step in steps]
    shrunk = page_start = 0
    for index, step in enumerate(steps):
        if any(result.opened_page for result in step.results):
            page_start = index
        if sum(sizes[shrunk : index + 1]) > allowance:
            shrunk = page_start if sum(sizes[page_start : index + 1]) <= allowance * 3 // 4 else index
    return shrunk


def _messages(conversation: Conversation, earlier: int, dropped: int, shrunk: int, cap: int | None) -> Iterator[Json]:
    for exchange in conversation.earlier[len(conversation.earlier) - earlier :]:
        yield {"role": "user", "content": exchange.request[:EARLIER_ANSWER_CHARS]}
        yield {"role": "assistant", "content": exchange.answer[:EARLIER_ANSWER_CHARS] or "(no answer)"}
    parts = [conversation.notes]
    if conversation.remembered:
        parts.append("Remembered:\n" + "\n".join(f"{key}: {value}" for key, value in conversation.remembered.items()))
    if conversation.opening:
        parts.append("The open page:\n" + fenced(conversation.url if shrunk else conversation.opening[:cap]))
    parts.append(f"Task: {conversation.request}")
    if dropped:
        parts.append(f"(Your first {dropped} steps are left out.)")
        parts += [step.aside for step in conversation.steps[:dropped] if step.aside]
    yield {"role": "user", "content": "\n\n".join(filter(None, parts))}
    for index, step in list(enumerate(conversation.steps))[dropped:]:
        yield from _step_messages(step, SHRUNK_CHARS if index < shrunk else cap)


def _step_messages(step: Step, cap: int | None) -> Iterator[Json]:
    reply = step.reply
    message: Json = {"role": "assistant", "content": reply.text or (None if reply.calls else "(empty)")}
    if reply.calls:
        message["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)},
                **call.provider_fields,
            }
            for call in reply.calls
        ]
    yield message | reply.provider_fields
    for call, result in zip(reply.calls, step.results, strict=True):
        yield {"role": "tool", "tool_call_id": call.id, "content": _result_text(result, cap)}
    if step.aside:
        yield {"role": "user", "content": f"{step.aside}\n{fenced(step.page[:cap])}" if step.page else step.aside}


def _result_text(result: ToolResult, cap: int | None) -> str:
    text = f"{result.text}\nThe page:\n{result.page}" if result.page else result.text
    if cap is not None and len(text) > cap:
        text = f"{one_line(text, cap) if cap == SHRUNK_CHARS else text[:cap]} [shortened]"
    text = fenced(text) if result.from_page else text
    text = f"{result.note}\n{text}".strip()
    return text if result.ok else f"Error: {text}"


def _picture(path: str) -> list[Json] | str:
    try:
        data = base64.b64encode(Path(path).read_bytes()).decode()
    except OSError:
        return "The screenshot is gone."
    return [{"type": "image_url", "image_url": {"url": f"data:image/png;base64,{data}"}}]
