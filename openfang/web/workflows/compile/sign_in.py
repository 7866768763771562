"""A replay may be signed in already, so the steps that sign in are taken only when the page asks for them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from openfang.core.actions import Fingerprint
from openfang.core.secret_words import CARD_CODE, CARD_NUMBER, in_names
from openfang.core.secrets import PLACEHOLDER
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.format import Do, Expect, IfPresent, WorkflowStep

_SIGN_IN = re.compile(r"(?i)log.?[io]n|sign.?in|anmeld|connexion|iniciar|accedi|ログイン|登录")
_CARD = re.compile(rf"(?i){in_names(CARD_NUMBER, CARD_CODE)}|card|cc-|expir|iban")


def with_way_to_sign_in_optional(moves: Sequence[Move]) -> list[Move]:
    shaped = _without_expected_sign_in(moves)
    for index, move in enumerate(shaped):
        if move.signs_in and not (index and shaped[index - 1].signs_in):
            _make_way_optional(shaped, index)
    return shaped


def _without_expected_sign_in(moves: Sequence[Move]) -> list[Move]:
    """A step that led to the sign-in page leads elsewhere for someone who is signed in."""
    shaped = [replace(move) for move in moves]
    for index, move in enumerate(shaped):
        if any(later.signs_in and later.url_before == move.url for later in moves[index + 1 :]) and not move.signs_in:
            move.step = move.step.model_copy(update={"expect": move.step.expect.model_copy(update={"path": None})})
    return shaped


def _make_way_optional(moves: Sequence[Move], sign_in: int) -> None:
    """The clicks that bring the form up, such as a menu or the choice of a method, and the link to its page."""
    end = next((index for index in range(sign_in, len(moves)) if not moves[index].signs_in), len(moves))
    for index in reversed(range(sign_in)):
        move, target = moves[index], moves[index].step.target
        if move.step.do not in ("click", "check", "select") or move.commits or not isinstance(target, Fingerprint):
            return
        if move.url == move.url_before:
            move.asked_by = target
        elif not _SIGN_IN.search(move.step.describe()):
            return
        else:
            for later in moves[index:end]:
                later.asked_by = target


def with_sign_in_optional(steps: list[WorkflowStep]) -> list[WorkflowStep]:
    """A replay that is still signed in skips the steps that sign in."""
    flat = {index: step for index, step in enumerate(steps) if isinstance(step, Do)}
    aimed = {index: step.target for index, step in flat.items() if step.target}
    entries = {index for index, step in flat.items() if step.do in ("fill", "type", "check")}

    def says(index: int, pattern: re.Pattern[str]) -> bool:
        return index in aimed and bool(pattern.search(flat[index].describe()))

    secrets = [index for index in sorted(entries) if says(index, PLACEHOLDER) and not says(index, _CARD)]
    if not secrets:
        return steps
    start, end = secrets[0], secrets[-1]
    # What is typed at the cursor belongs with the step that put the cursor there.
    while start - 1 in entries or says(start - 1, _SIGN_IN) or (start not in aimed and start - 1 in aimed):
        start -= 1
    while end in entries:
        end += 1
    first_target = next(target for index, target in aimed.items() if index >= start)
    opening = steps[:start]
    if before := flat.get(start - 1):  # signed in, it leads somewhere else
        opening[-1] = before.model_copy(update={"expect": Expect()})
    return [*opening, IfPresent(if_present=first_target, steps=steps[start : end + 1]), *steps[end + 1 :]]
