"""How near a task is to its goal, judged from the pages and not from what the model says."""

import re
from collections.abc import Sequence

from openfang.core.conversation import ToolResult
from openfang.core.matching import keywords
from openfang.core.requests import refusal_among
from openfang.core.tasks import Task
from openfang.web.scene import terms

GOAL_REACHED = 0.9
_WORDS_WEIGHT = 0.6
_ITEMS_BONUS = 0.2
_INSTRUCTION = re.compile(
    r"(?i)\S+://\S+|\b(?:go|open|find|search|show|tell|me|please|click|visit|navigate|what|is|are|how|page|site|then|it)\b"
)


def goal_score(task: Task) -> float:
    """From 0 to 1: how many of the request's words the latest page shows, and what the site has confirmed."""
    conversation = task.conversation
    results = conversation.results
    start = max((index for index, result in enumerate(results) if result.opened_page), default=0)
    here = [result for result in results[start:] if result.ok and (result.from_page or result.note)]
    if not here or (here[0].facts.get("status") or 0) >= 400:
        return 0
    wanted = set(keywords(_INSTRUCTION.sub(" ", conversation.request)))
    shown = set(keywords(" ".join(result.text for result in here)))
    coverage = len(wanted & shown) / len(wanted) if wanted else 1
    if any(map(_confirms, here)) or _is_thanked(task, here):
        return round(GOAL_REACHED + (1 - GOAL_REACHED) * coverage, 2)
    bonus = _ITEMS_BONUS if any(result.facts.get("items") for result in here) else 0
    return round(_WORDS_WEIGHT * coverage + bonus, 2)


def _is_thanked(task: Task, here: Sequence[ToolResult]) -> bool:
    """For something that it sent, and that the site took."""
    thanks = [result for result in here if terms.SUCCESS.found_in(result.text)]
    calls = {done.call.id for done in task.calls if done.result in thanks} if thanks else ()
    writes = [write for call in calls for acted in task.journal.acted_in(call) for write in acted.writes]
    return bool(writes) and not refusal_among(writes)


def _confirms(result: ToolResult) -> bool:
    data = result.facts
    approval = data.get("approval", {})
    is_paid = approval.get("kind") == "payment" and not approval.get("idle_click")
    return is_paid or data.get("state") == "confirmed"
