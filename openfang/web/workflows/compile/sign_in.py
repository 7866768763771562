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
    """Mark the moves that lead up to each sign-in, so that a replay takes them only if the page offers them."""
    shaped = _without_expected_sign_in(moves)
    for index, move in enumerate(shaped):
        continues_sign_in = index > 0 and shaped[index - 1].signs_in
        if move.signs_in and not continues_sign_in:
            _make_way_optional(shaped, index)
    return shaped


def _without_expected_sign_in(moves: Sequence[Move]) -> list[Move]:
    """Drop the expected path of a step that led to the sign-in page, as it leads elsewhere once signed in."""
    shaped = [replace(move) for move in moves]
    for index, move in enumerate(shaped):
        sign_in_pages = {later.url_before for later in moves[index + 1 :] if later.signs_in}
        if move.url in sign_in_pages and not move.signs_in:
            move.step = move.step.expecting(path=None)
    return shaped


def _make_way_optional(moves: Sequence[Move], sign_in: int) -> None:
    """Mark the clicks that bring the form up, such as a menu or the choice of a method, and the link to its page."""
    end = next((index for index in range(sign_in, len(moves)) if not moves[index].signs_in), len(moves))
    for index in reversed(range(sign_in)):
        move, target = moves[index], moves[index].step.target
        if move.step.do not in ("click", "check", "select") or move.commits or not isinstance(target, Fingerprint):
            return
        if not move.changes_url:
            move.asked_by = target
        elif not _SIGN_IN.search(move.step.describe()):
            return
        else:
            for later in moves[index:end]:
                later.asked_by = target


def with_sign_in_optional(steps: list[WorkflowStep]) -> list[WorkflowStep]:
    """Put the steps that sign in under `if_present`, so that a replay which is still signed in skips them."""
    flat = {index: step for index, step in enumerate(steps) if isinstance(step, Do)}
    aimed = {index: step.target for index, step in flat.items() if step.target}
    entries = {index for index, step in flat.items() if step.do in ("fill", "type", "check")}

    def says(index: int, pattern: re.Pattern[str]) -> bool:
        return index in aimed and bool(pattern.search(flat[index].describe()))

    def begins_earlier(start: int) -> bool:
        if start - 1 in entries or says(start - 1, _SIGN_IN):
            return True
        return start not in aimed and start - 1 in aimed  # typing at the cursor goes with the step that put it there

    secrets = [index for index in sorted(entries) if says(index, PLACEHOLDER) and not says(index, _CARD)]
    if not secrets:
        return steps
    start, end = secrets[0], secrets[-1]
    while begins_earlier(start):
        start -= 1
    while end in entries:
        end += 1
    first_target = next(target for index, target in aimed.items() if index >= start)
    opening = steps[:start]
    if before := flat.get(start - 1):  # signed in, it leads somewhere else
        opening[-1] = before.model_copy(update={"expect": Expect()})
    return [*opening, IfPresent(if_present=first_target, steps=steps[start : end + 1]), *steps[end + 1 :]]
