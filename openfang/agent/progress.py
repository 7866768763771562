"""Whether a task is getting anywhere, judged from its steps and not from what the model says."""

import json
import re
from collections.abc import Sequence
from itertools import takewhile

from openfang.core.conversation import Conversation, Step, ToolResult
from openfang.web.scene import terms
from openfang.web.scene.matching import keywords

RECENT_STEPS = 10
REPEATS_WHEN_STUCK = 3
FAILURES_WHEN_STUCK = 5
GOAL_REACHED = 0.9
_WORDS_WEIGHT = 0.6
_INSTRUCTION = re.compile(
    r"(?i)\S+://\S+|\b(?:go|open|find|search|show|tell|me|please|click|visit|navigate|what|is|are|how|page|site|then|it)\b"
)


def goal_score(conversation: Conversation) -> float:
    """From 0 to 1: how many of the request's words the latest page shows, and what the site has confirmed."""
    results = conversation.results
    start = max((index for index, result in enumerate(results) if _opens_a_page(result)), default=0)
    here = [result for result in results[start:] if result.ok and (result.from_page or result.note)]
    if not here or (here[0].facts.get("status") or 0) >= 400:
        return 0
    wanted = set(keywords(_INSTRUCTION.sub(" ", conversation.request)))
    shown = set(keywords(" ".join(result.text for result in here)))
    coverage = len(wanted & shown) / len(wanted) if wanted else 1
    if any(map(_confirms, here)):
        return round(GOAL_REACHED + (1 - GOAL_REACHED) * coverage, 2)
    return round(_WORDS_WEIGHT * coverage + 0.2 * any(result.facts.get("items") for result in here), 2)


def _opens_a_page(result: ToolResult) -> bool:
    return any(done.url != done.url_before for done in result.performed)


def _confirms(result: ToolResult) -> bool:
    data = result.facts
    approval = data.get("approval", {})
    is_paid = approval.get("kind") == "payment" and not approval.get("idle_click")
    is_thanked = any(done.submitted for done in result.performed) and bool(terms.SUCCESS.found_in(result.text))
    return is_paid or is_thanked or data.get("state") == "confirmed"


def stuck_score(steps: Sequence[Step]) -> float:
    """From 0 to 1. It rises as the same calls keep giving the same results, or as every step fails."""
    recent = list(takewhile(lambda step: not step.from_user, reversed(steps[-RECENT_STEPS:])))
    if not recent:
        return 0
    failures = len(list(takewhile(_failed, recent)))
    return round(min(1, max(_repeats(recent) / REPEATS_WHEN_STUCK, failures / FAILURES_WHEN_STUCK)), 2)


def _repeats(newest_first: list[Step]) -> int:
    """How often the latest cycle of steps came again with nothing new between."""
    marks = [_mark(step) for step in newest_first]
    most = 0
    for length in (1, 2, 3):
        matching = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(marks, marks[length:], strict=False))))
        most = max(most, matching // length + (matching >= length > 1))
    return most


def _mark(step: Step) -> str:
    calls = [(call.name, call.arguments) for call in step.reply.calls]
    return json.dumps([calls, [result.text for result in step.results]], sort_keys=True)


def _failed(step: Step) -> bool:
    return not any(result.ok for result in step.results)
