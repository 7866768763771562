"""Turns a finished task into a workflow."""

import json
from collections.abc import Sequence
from datetime import tzinfo
from itertools import takewhile
from typing import NamedTuple

from openfang.core.errors import UserError
from openfang.core.secrets import PLACEHOLDER
from openfang.core.tasks import Task
from openfang.workflows.fetching import asks_for_every_file, with_every_download
from openfang.workflows.model import Do, Result, Workflow
from openfang.workflows.moves import READING_TOOLS, Move, moves_of, without_dead_ends
from openfang.workflows.parameters import as_relative_date
from openfang.workflows.readings import Answer, narrowed_search, reading_of
from openfang.workflows.shaping import Parameters, with_lists, with_sign_in_optional


class Look(NamedTuple):
    workflow: Workflow  # looks where the model looked
    seen: list[str]


def record(task: Task, zone: tzinfo) -> Workflow:
    if not task.result.ok:
        raise UserError(f"Task {task.id} did not finish: its status is {task.result.status}.", fix="Save one that did.")
    if task.spec.replay:
        return Workflow.model_validate(task.spec.replay.workflow)
    conversation, request = task.conversation, task.spec.request
    moves = _moves(task)
    needs_judgement = task.result.usage.model_calls > 0 and _add_readings(moves, Answer(task.result.answer, request))
    for move in moves:
        move.has_effect |= move.step.report and move.step.do in (*READING_TOOLS, "read")
    steps = with_lists(_joined(without_dead_ends(moves)))
    if not steps:
        raise UserError(f"Task {task.id} did nothing on the web, so there is nothing to replay.")

    today = task.created_at.astimezone(zone).date()
    parameters = Parameters(lambda text: as_relative_date(text, request, today))
    looped = with_every_download(steps) if asks_for_every_file(request) else steps
    shaped = [parameters.extract(step) for step in looped]
    calls = [call for step in conversation.steps for call in step.reply.calls]
    written = [call.arguments.get("path") for call in calls if call.name == "file_write"]
    return Workflow(
        request=request,
        hand=task.spec.hand,
        learned_with_calls=task.result.usage.model_calls,
        parameters=parameters.values,
        result=Result(judge=needs_judgement, write=written[-1] if written else None),
        steps=with_sign_in_optional(shaped),
    )


def record_look(task: Task) -> Look | None:
    """Of a task that could not be done yet."""
    moves: list[Move] = []
    for move in takewhile(lambda move: not move.commits, _moves(task)):
        moves.append(move)
        if move.glance:
            moves.append(Move(Do(do="read", what="choices"), move.url, move.url))
    if not (seen := [line for move in moves if move.glance for line in move.glance.choices]):
        return None
    steps = with_sign_in_optional(list(_joined(moves)))
    calls = task.result.usage.model_calls
    return Look(Workflow(request=task.spec.request, hand=task.spec.hand, learned_with_calls=calls, steps=steps), seen)


def _moves(task: Task) -> list[Move]:
    conversation = task.conversation
    moves = moves_of(conversation.steps)
    if url := conversation.url:
        moves.insert(0, Move(Do(do="navigate", url=url), "", url, glance=conversation.glance))
    return moves


def _add_readings(moves: list[Move], answer: Answer) -> bool:
    """Adds the steps that read what the answer said. True if code cannot do all of that."""
    acted = any(move.commits for move in moves)
    looked_at: set[str] = set()
    for index, move in reversed(list(enumerate(moves))):
        if move.step.do in READING_TOOLS:
            _keep_if_used(move, answer)
        if move.glance and move.url not in looked_at:
            looked_at.add(move.url)
            typed = [earlier.step.arguments["text"] for earlier in moves[: index + 1] if earlier.step.do == "fill"]
            query = typed[-1] if typed and not PLACEHOLDER.search(typed[-1]) else ""
            if (answer.unexplained or not answer.has_reading) and (
                reading := reading_of(answer, move.glance, query, acted=acted)
            ):
                moves.insert(index + 1, Move(reading, move.url, move.url))
    if not answer.needs_judgement(acted=acted):
        return False
    for index, move in reversed(list(enumerate(moves))):  # the judge gets all that the model had read
        if move.step.do in READING_TOOLS:
            move.step = move.step.model_copy(update={"report": True})
        elif move.glance and (index + 1 == len(moves) or moves[index + 1].opens_its_own_page):
            moves.insert(index + 1, Move(Do(do="read", what="page"), move.url, move.url))
    return True


def _keep_if_used(move: Move, answer: Answer) -> None:
    step, items = move.step, move.data.get("items") or []
    if step.do == "search_site" or step.arguments.get("what") == "listing":
        arguments = narrowed_search(answer, step.arguments, items)
        used = arguments is not None
        if arguments and arguments != step.arguments:
            step = Do(do=step.do if step.do == "search_site" else "read", **arguments)
    else:
        used = "report" in move.data  # prose from a page is no answer until a model has read it
    if used:
        answer.account_for(f"{json.dumps(move.data)} {len(items)}")
    move.step = step.model_copy(update={"report": used})


def _joined(moves: Sequence[Move]) -> list[Do]:
    """Where a move that was dropped had changed the page, open that page by its address."""
    steps, url = [], ""
    for move in moves:
        if move.step.do in READING_TOOLS and not move.step.report and not move.url:
            continue
        if move.url_before.startswith("http") and move.url_before != url and not move.opens_its_own_page:
            steps.append(Do(do="navigate", url=move.url_before))
        steps.append(move.step)
        url = move.url or url
    return steps
