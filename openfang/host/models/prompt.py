"""Renders a conversation as chat messages that fit the model's window.

Each prompt is the one before it and more. Providers cache by prefix, and some refuse their model's own reasoning once
anything before it has changed. When the prompt outgrows the window, or the model or its tools change, all steps so far
become a report in the first message. That holds no turn of the model's, so nothing in it is bound to an older prompt.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from openfang.core.conversation import Compaction, Conversation, Prompted, Step
from openfang.core.data import Json
from openfang.core.text import one_line
from openfang.host.models.left_pages import without_left_pages
from openfang.host.models.messages import (
    SHRUNK_CHARS,
    estimate_tokens,
    fenced,
    pictures_in,
    result_text,
    step_messages,
    user_message,
)

WHOLE_RESULT_TOKENS = 12_000  # of page text that a compaction keeps whole
PICTURE_TOKENS = 2500
DROP_BATCH = 8
EARLIER_ANSWER_CHARS = 1500


@dataclass(frozen=True)
class Prompt:
    messages: list[Json]
    mark: Prompted  # to be stored with its reply
    repeated: int  # how many of the messages the last request held too

    @property
    def has_picture(self) -> bool:
        return any(isinstance(message["content"], list) for message in self.messages)


def render(
    system: str,
    conversation: Conversation,
    budget: int,
    *,
    vision: bool = False,
    setting: str = "",
    afresh: bool = False,
) -> Prompt:
    """The system prompt and the request are always there, whatever the budget.

    `setting` stands for all else that a reply is bound to: the model and its tools. `afresh` compacts in any case.
    """

    def told(compaction: Compaction) -> list[Json]:
        return [{"role": "system", "content": system}, *_messages(conversation, compaction, vision)]

    def marked(messages: list[Json], compaction: Compaction, repeated: int) -> Prompt:
        mark = Prompted(compaction=compaction, messages=len(messages), digest=_digest(setting, messages))
        return Prompt(messages, mark, repeated)

    if not afresh and conversation.steps and (last := conversation.steps[-1].reply.prompted):
        messages = told(last.compaction)
        if _digest(setting, messages[: last.messages]) == last.digest and prompt_tokens(messages) <= budget:
            return marked(messages, last.compaction, last.messages)
    for compaction, share in _smaller_and_smaller(conversation, budget):
        if prompt_tokens(messages := told(compaction)) <= budget * share:
            break
    return marked(messages, compaction, 0)


def prompt_tokens(messages: Sequence[Json]) -> int:
    total = 0
    for message in messages:
        if isinstance(parts := message["content"], list):
            total += sum(estimate_tokens(part["text"]) if "text" in part else PICTURE_TOKENS for part in parts)
        else:
            total += estimate_tokens(json.dumps(message, ensure_ascii=False))
    return total


def _digest(setting: str, messages: Sequence[Json]) -> str:
    return hashlib.sha256(json.dumps([setting, messages], sort_keys=True).encode()).hexdigest()[:16]


def _smaller_and_smaller(conversation: Conversation, budget: int) -> Iterator[tuple[Compaction, float]]:
    """Each with the share of the budget that it may fill. Room is left for the next steps, where that costs little."""
    steps = without_left_pages(conversation).steps
    count, last = len(steps), max(len(steps) - 1, 0)
    shrunk = _shrunk_count(steps, min(WHOLE_RESULT_TOKENS, budget // 3))
    roomy = 0.6 if steps else 1
    yield Compaction(steps=count, shrunk=shrunk), roomy
    for dropped in range(0, shrunk + 1, DROP_BATCH):
        yield Compaction(steps=count, dropped=dropped, shrunk=shrunk, earlier=1), roomy
    yield Compaction(steps=count, dropped=max(0, shrunk - DROP_BATCH), shrunk=shrunk, earlier=1), 1
    for dropped in (*range(0, last, DROP_BATCH), last):
        yield Compaction(steps=count, dropped=dropped, shrunk=last, earlier=0), 1
    for share in (1, 2, 4, 8, 32):
        yield Compaction(steps=count, dropped=last, shrunk=last, cap=2 * budget // share, earlier=0), 1


def _shrunk_count(steps: Sequence[Step], allowance: int) -> int:
    """The newest results stay whole. A page's differences mean little without its outline, so that may stay too."""
    sizes = [sum(estimate_tokens(result.text) for result in step.results) for step in steps]
    shrunk = next((index for index in range(len(steps)) if sum(sizes[index:]) <= allowance), max(len(steps) - 1, 0))
    opened = [index for index, step in enumerate(steps) if any(result.opened_page for result in step.results)]
    return min(shrunk, opened[-1]) if opened and sum(sizes[opened[-1] :]) <= allowance * 1.5 else shrunk


def _messages(conversation: Conversation, compaction: Compaction, vision: bool) -> Iterator[Json]:
    kept = len(conversation.earlier) if compaction.earlier is None else compaction.earlier
    for exchange in conversation.earlier[max(0, len(conversation.earlier) - kept) :]:
        yield {"role": "user", "content": exchange.request[:EARLIER_ANSWER_CHARS]}
        yield {"role": "assistant", "content": exchange.answer[:EARLIER_ANSWER_CHARS] or "(no answer)"}
    past = without_left_pages(conversation.model_copy(update={"steps": conversation.steps[: compaction.steps]}))
    text = "\n\n".join(filter(None, [*_briefing(past, compaction), *_report(past.steps, compaction)]))
    yield user_message([{"type": "text", "text": text}, *(pictures_in(past.steps[-1], vision) if past.steps else [])])
    for step in conversation.steps[compaction.steps :]:
        yield from step_messages(step, vision)


def _briefing(conversation: Conversation, compaction: Compaction) -> Iterator[str]:
    yield conversation.notes
    if conversation.remembered:
        yield "Remembered:\n" + "\n".join(f"{key}: {value}" for key, value in conversation.remembered.items())
    if conversation.opening:
        page = conversation.url if compaction.shrunk else conversation.opening[: compaction.cap]
        yield f"The {'first' if conversation.steps else 'open'} page:\n{fenced(page)}"
    yield f"Task: {conversation.request}"


def _report(steps: Sequence[Step], compaction: Compaction) -> Iterator[str]:
    if steps:
        left_out = f" The first {compaction.dropped} steps are left out." if compaction.dropped else ""
        yield f"You have begun it. This is what you did so far; go on from there, and send nothing twice.{left_out}"
    for index, step in enumerate(steps):
        cap = SHRUNK_CHARS if index < compaction.shrunk else compaction.cap
        if index >= compaction.dropped:
            yield f"You said:\n{fenced(step.reply.text[: compaction.cap])}" if step.reply.text else ""
            for call, result in zip(step.reply.calls, step.results, strict=True):
                arguments = one_line(json.dumps(call.arguments, ensure_ascii=False), cap or 2000)
                yield f"You called {call.name} with\n{fenced(arguments)}\n{result_text(result, cap)}"
        yield step.aside
        yield fenced(step.page[:cap]) if step.page and index >= compaction.dropped else ""
