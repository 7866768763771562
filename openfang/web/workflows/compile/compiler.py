"""Compiles a finished task into a workflow. What cannot be proved on its recorded pages is left to a model."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, tzinfo
from itertools import groupby, takewhile
from typing import NamedTuple

from openfang.core.conversation import Conversation
from openfang.core.errors import OpenFangError, UserError
from openfang.core.journal import Read
from openfang.core.tasks import Task
from openfang.core.text import one_line
from openfang.host.tools.files import file_write
from openfang.web.workflows.compile.answer_sources import (
    AnswerCoverage,
    is_settled_by_code,
    with_pages_for_judge,
    with_readings,
)
from openfang.web.workflows.compile.downloads import asks_for_every_file, with_every_download
from openfang.web.workflows.compile.form_defaults import with_presets_set
from openfang.web.workflows.compile.generalise import Parameters, with_dates, with_lists, with_record_expected
from openfang.web.workflows.compile.model_choices import chooses_among_records, frozen_choice
from openfang.web.workflows.compile.moves import Move, moves_of, without_dead_ends
from openfang.web.workflows.compile.named_values import with_named_values
from openfang.web.workflows.compile.pagination import with_pages_joined
from openfang.web.workflows.compile.proof import Proved, Recording, prove
from openfang.web.workflows.compile.proposal import QUESTION, Proposal, parse_proposal, steps_and_pages
from openfang.web.workflows.compile.sign_in import with_sign_in_optional, with_way_to_sign_in_optional
from openfang.web.workflows.format import Do, ForEach, IfPresent, Result, Workflow, WorkflowStep

_PROSE_FILES = (".md", ".txt")  # a replay writes its answer there


class LookingWorkflow(NamedTuple):
    workflow: Workflow  # looks where the model looked
    seen: list[str]


def question_for_model(task: Task, zone: tzinfo) -> Conversation | None:
    """None if code alone can compile the task."""
    _refuse_unfit(task)
    if task.spec.replay or not task.result.usage.model_calls:
        return None
    request, answer, today = task.spec.request, task.result.answer, _day_of(task, zone)
    moves = _moves_to_propose_on(task)
    choice = frozen_choice(with_dates(moves, request, today), request, _all_said(task), selects=True)
    may_have_chosen = chooses_among_records(request) and any(move.step.expect.write for move in moves)
    has_choice = bool(choice or may_have_chosen or _files_written(task))
    if not any(move.page for move in moves) or (
        is_settled_by_code(moves, AnswerCoverage(answer, request), acted=_is_chore(task, moves)) and not has_choice
    ):
        return None
    question = QUESTION.format(today=f"{today:%A %Y-%m-%d}", request=request, answer=answer)
    files = "".join(
        f"\nThen it wrote the file {path}: {one_line(text, 300)}" for path, text in _files_written(task).items()
    )
    return Conversation(request=question, opening=steps_and_pages(moves, request, answer) + files)


def record(task: Task, zone: tzinfo, proposed: str = "") -> Workflow:
    """`proposed` is the model's reply to `question_for_model`."""
    _refuse_unfit(task)
    if task.spec.replay:
        return Workflow.model_validate(task.spec.replay.workflow)
    request, today, calls = task.spec.request, _day_of(task, zone), task.result.usage.model_calls
    proposal = parse_proposal(proposed)
    proved, objection = _proved(task, proposal, today) if proposal else (None, "")
    moves, result = _with_answer(task, proved, is_distrusted=bool(proposal and not proved))
    moves = with_way_to_sign_in_optional(without_dead_ends(with_dates(moves, request, today)))
    if not moves:
        raise UserError(f"Task {task.id} did nothing on the web, so there is nothing to replay.")

    about = {"request": request, "hand": task.spec.hand, "learned_with_calls": calls}
    every_file = asks_for_every_file(request)
    chosen = [move for move in moves if not (every_file and move.step.expect.download)]
    is_unproved = proposal is not None and proved is None
    selects = is_unproved or (chooses_among_records(request) and not (proved and proved.selects))
    why = frozen_choice(chosen, request, _all_said(task), selects=selects) if calls else ""
    if proposal and is_unproved and (proposal.uses or proposal.loop):
        why = f"its steps depend on the day's data. {objection}".strip()
    exported = {move.step.arguments.get("save_as") for move in moves}
    written = [path for path in _files_written(task) if path not in exported]
    if data_files := [path for path in written if not path.lower().endswith(_PROSE_FILES)]:
        why = f"the model composed {data_files[0]}, and no reading gives it."
    if proposal and proposal.needs_model and _is_chore(task, moves):
        why = one_line(proposal.needs_model, 300)
    if why:
        return _left_to_model(moves, why, about)

    parameters = Parameters(proved.parameters if proved else {}, request)
    moves = with_record_expected(with_presets_set(moves, request) if calls else moves)
    steps = [parameters.extract(step) for step in _as_steps(moves, every_file=every_file)]
    notes = {"write": written[-1] if written else None, "why": objection if result.judge else ""}
    workflow = Workflow(
        **about,
        parameters=parameters.values,
        result=result.model_copy(update=notes),
        steps=with_sign_in_optional(steps),
    )
    return with_named_values(workflow, proved.sifting if proved else ()) if calls else workflow


def left_to_model(workflow: Workflow, why: str) -> Workflow:
    opening = [step for step in workflow.steps[:1] if isinstance(step, Do) and step.do == "navigate"]
    steps = opening or [Do(do="wait", until="time", seconds=0)]
    return workflow.model_copy(update={"needs_model": why, "steps": steps, "result": Result()})


def record_look(task: Task) -> LookingWorkflow | None:
    """Of a task that could not be done yet."""
    moves: list[Move] = []
    for move in takewhile(lambda move: not move.commits, _moves(task)):
        moves.append(move)
        if move.page:
            moves.append(Move(Do(do="read", what="choices"), move.url, move.url))
    if not (seen := [line for move in moves if move.page for line in move.page.choices]):
        return None
    steps = with_sign_in_optional(_joined(with_way_to_sign_in_optional(moves)))
    calls = task.result.usage.model_calls
    return LookingWorkflow(
        Workflow(request=task.spec.request, hand=task.spec.hand, learned_with_calls=calls, steps=steps), seen
    )


def _refuse_unfit(task: Task) -> None:
    if not task.result.ok:
        raise UserError(f"Task {task.id} did not finish: its status is {task.result.status}.", fix="Save one that did.")
    if (ending := task.journal.ending) and ending.doubts:
        raise UserError(f"The answer of task {task.id} was not borne out: {ending.doubts[0]}", fix="Do it again.")


def _is_chore(task: Task, moves: Sequence[Move]) -> bool:
    """As against a question, whose answer must be read anew whatever its steps sent on the way."""
    ending = task.journal.ending
    only_answered = (
        ending is not None and ending.claim == "answered" and AnswerCoverage("", task.spec.request).is_to_a_question
    )
    return any(move.commits for move in moves) and not only_answered


def _files_written(task: Task) -> dict[str, str]:
    writes = [
        made.call.arguments
        for made in task.calls
        if made.call.name == file_write.name and made.result and made.result.ok
    ]
    return {str(arguments["path"]): str(arguments["content"]) for arguments in writes}


def _day_of(task: Task, zone: tzinfo) -> date:
    return task.created_at.astimezone(zone).date()


def _all_said(task: Task) -> str:
    conversation = task.conversation
    asides = [step.aside for step in conversation.steps if step.from_user]
    earlier = [exchange.request for exchange in conversation.earlier]
    return "\n".join([*earlier, conversation.request, *asides, *conversation.remembered.values()])


def _moves(task: Task) -> list[Move]:
    moves = moves_of(task)
    if url := task.conversation.url:
        page = next((read.page for read in task.journal.of(Read) if read.page and not read.call), None)
        moves.insert(0, Move(Do(do="navigate", url=url), "", url, page=page))
    return moves


def _moves_to_propose_on(task: Task) -> list[Move]:
    return with_pages_joined(_moves(task))


def _proved(task: Task, proposal: Proposal, today: date) -> tuple[Proved | None, str]:
    """Or else why not."""
    if proposal.needs_model:
        return None, ""
    request, answer = task.spec.request, task.result.answer
    try:
        return prove(proposal, Recording(_moves_to_propose_on(task), request, answer, today, _files_written(task))), ""
    except OpenFangError as error:
        return None, f"The readings that the model proposed do not hold: {one_line(str(error), 300).rstrip('.')}."


def _with_answer(task: Task, proved: Proved | None, *, is_distrusted: bool) -> tuple[list[Move], Result]:
    """The moves with the readings that give the answer, or else with the pages from which a model can give it."""
    moves, answer = _moves(task), AnswerCoverage(task.result.answer, task.spec.request)
    if not task.result.usage.model_calls:
        return [replace(move, has_effect=move.has_effect or move.effect == "reads") for move in moves], Result()
    if proved and proved.result.answer:
        return [_without_report(move) for move in proved.moves], proved.result
    has_acted = _is_chore(task, moves)
    read = with_readings(proved.moves if proved else _moves_to_propose_on(task), answer, acted=has_acted)
    if not answer.needs_judgement(acted=has_acted) and not (is_distrusted and answer.has_values and not has_acted):
        return read, proved.result if proved else Result()
    return with_pages_for_judge(proved.moves if proved else moves), Result(judge=True)


def _without_report(move: Move) -> Move:
    return replace(move, step=move.step.model_copy(update={"report": False})) if move.effect == "reads" else move


def _left_to_model(moves: Sequence[Move], why: str, about: dict[str, object]) -> Workflow:
    return left_to_model(Workflow.model_validate(about | {"steps": [move.step for move in moves[:1]]}), why)


def _as_steps(moves: Sequence[Move], *, every_file: bool) -> list[WorkflowStep]:
    steps: list[WorkflowStep] = []
    url = ""
    for loop, group in groupby(moves, lambda move: move.loop):
        run = list(group)
        if loop:  # each round begins where the first one did
            steps.append(ForEach(for_each=loop, steps=_joined(run, run[-1].url)))
        else:
            flat = with_lists(_joined(run, url))
            steps += with_every_download(flat) if every_file else flat
        is_anywhere = bool(loop) and isinstance(loop, str)  # after no round or after many
        url = "" if is_anywhere else next((move.url for move in reversed(run) if move.url), url)
    return steps


def _joined(moves: Sequence[Move], url: str = "") -> list[WorkflowStep]:
    """Where a move that was dropped had changed the page, open that page by its address."""
    steps: list[WorkflowStep] = []
    for move in moves:
        if move.effect == "reads" and not move.has_effect and not move.step.report and move.url == move.url_before:
            continue
        if steps and isinstance(block := steps[-1], IfPresent) and block.if_present == move.asked_by:
            steps[-1], url = block.model_copy(update={"steps": [*block.steps, move.step]}), ""
            continue
        if move.url_before.startswith("http") and move.url_before != url and not move.opens_its_own_page:
            steps.append(Do(do="navigate", url=move.url_before))
        steps.append(IfPresent(if_present=move.asked_by, steps=[move.step]) if move.asked_by else move.step)
        may_end_elsewhere = (
            move.asked_by and move.url != move.url_before
        )  # a sign-in leads where it likes, if it is due
        url = "" if may_end_elsewhere else move.url or url
    return steps
