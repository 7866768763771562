"""Whether a task is getting anywhere, judged from its steps and not from what the model says."""

import json
from collections.abc import Sequence
from itertools import takewhile

from openfang.core.conversation import Step

RECENT_STEPS = 10
REPEATS_WHEN_STUCK = 3
FAILURES_WHEN_STUCK = 5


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
        repeats = matching // length
        if repeats and length > 1:  # a longer cycle that has come round once counts for more
            repeats += 1
        most = max(most, repeats)
    return most


def _mark(step: Step) -> str:
    calls = [(call.name, call.arguments) for call in step.reply.calls]
    return json.dumps([calls, [result.text for result in step.results]], sort_keys=True)


def _failed(step: Step) -> bool:
    return not any(result.ok for result in step.results)
