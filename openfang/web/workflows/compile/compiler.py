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
from openfang.web.workflows.compile.model_choices import chooses_among_records, why_not_replayable
from openfang.web.workflows.compile.moves import Move, moves_of, without_dead_ends
from openfang.web.workflows.compile.named_values import with_named_values
from openfang.web.workflows.compile.pagination import with_pages_joined
from openfang.web.workflows.compile.proof import Proved, Recording, prove
from openfang.web.workflows.compile.proposal import QUESTION, Proposal, parse_proposal, steps_and_pages
from openfang.web.workflows.compile.sign_in import with_sign_in_optional, with_way_to_sign_in_optional
from openfang.web.workflows.format import Do, ForEach, IfPresent, Result, Workflow, WorkflowStep

_PROSE_FILES = (".md", ".txt")  # a replay writes its answer there


class LookingWorkflow(NamedTuple):
    """A workflow that looks where the model looked, and the lines and controls that were there."""

    workflow: Workflow
    seen: list[str]


class _Review(NamedTuple):
    """A model's proposal, and how it fared on the recorded pages."""

    proposal: Proposal | None
    proved: Proved | None = None
    objection: str = ""

    @property
    def is_unproved(self) -> bool:
        return self.proposal is not None and self.proved is None


def question_for_model(task: Task, zone: tzinfo) -> Conversation | None:
    """Word the question that asks a model for a proposal. None if code alone can compile the task."""
    _refuse_unfit(task)
    if task.spec.replay or not task.result.usage.model_calls:
        return None
    request, answer, today = task.spec.request, task.result.answer, _day_of(task, zone)
    moves = _moves_to_propose_on(task)
    if not _needs_proposal(task, moves, today):
        return None
    question = QUESTION.format(today=f"{today:%A %Y-%m-%d}", request=request, answer=answer)
    files = "".join(
        f"\nThen it wrote the file {path}: {one_line(text, 300)}" for path, text in _files_written(task).items()
    )
    return Conversation(request=question, opening=steps_and_pages(moves, request, answer) + files)


def _needs_proposal(task: Task, moves: Sequence[Move], today: date) -> bool:
    """Whether the task's steps, files or answer depend on its pages in a way that code cannot work out."""
    request = task.spec.request
    if not any(move.page for move in moves):
        return False
    if _files_written(task):
        return True
    if why_not_replayable(with_dates(moves, request, today), request, _all_said(task), selects=True):
        return True
    if chooses_among_records(request) and any(move.step.expect.write for move in moves):
        return True
    return not is_settled_by_code(moves, AnswerCoverage(task.result.answer, request), acted=_is_chore(task, moves))


def record(task: Task, zone: tzinfo, proposed: str = "") -> Workflow:
    """Compile a finished task. `proposed` is the model's reply to `question_for_model`."""
    _refuse_unfit(task)
    if task.spec.replay:
        return Workflow.model_validate(task.spec.replay.workflow)
    request, today, calls = task.spec.request, _day_of(task, zone), task.result.usage.model_calls
    review = _review(task, parse_proposal(proposed), today)
    moves, result = _with_answer(task, review)
    moves = with_way_to_sign_in_optional(without_dead_ends(with_dates(moves, request, today)))
    if not moves:
        raise UserError(f"Task {task.id} did nothing on the web, so there is nothing to replay.")

    about = {"request": request, "hand": task.spec.hand, "learned_with_calls": calls}
    if why := _why_model_is_needed(task, moves, review):
        return left_to_model(Workflow(**about, steps=[moves[0].step]), why)

    proved, written = review.proved, _files_composed(task, moves)
    parameters = Parameters(proved.parameters if proved else {}, request)
    moves = with_record_expected(with_presets_set(moves, request) if calls else moves)
    steps = [parameters.extract(step) for step in _as_steps(moves, every_file=asks_for_every_file(request))]
    notes = {"write": written[-1] if written else None, "why": review.objection if result.judge else ""}
    workflow = Workflow(
        **about,
        parameters=parameters.values,
        result=result.model_copy(update=notes),
        steps=with_sign_in_optional(steps),
    )
    if not calls:
        return workflow
    return with_named_values(workflow, proved.narrowing if proved else ())


def _why_model_is_needed(task: Task, moves: Sequence[Move], review: _Review) -> str:
    """Say why a model must do the task on each run. Empty if the steps hold without one."""
    request, proposal = task.spec.request, review.proposal
    if proposal and proposal.needs_model and _is_chore(task, moves):
        return one_line(proposal.needs_model, 300)
    for path in _files_composed(task, moves):
        if not path.lower().endswith(_PROSE_FILES):
            return f"the model composed {path}, and no reading gives it."
    changes_steps = proposal is not None and bool(proposal.uses or proposal.loop)
    if review.is_unproved and changes_steps:
        return f"its steps depend on the day's data. {review.objection}".strip()
    if not task.result.usage.model_calls:
        return ""
    if asks_for_every_file(request):  # a loop will stand for the downloads
        moves = [move for move in moves if not move.step.expect.download]
    reading_selects = review.proved is not None and review.proved.selects
    selects = review.is_unproved or (chooses_among_records(request) and not reading_selects)
    return why_not_replayable(moves, request, _all_said(task), selects=selects)


def left_to_model(workflow: Workflow, why: str) -> Workflow:
    """Cut a workflow down to opening its first page, after which a model does the task."""
    opening = [step for step in workflow.steps[:1] if isinstance(step, Do) and step.do == "navigate"]
    steps = opening or [Do(do="wait", until="time", seconds=0)]
    return workflow.model_copy(update={"needs_model": why, "steps": steps, "result": Result()})


def record_look(task: Task) -> LookingWorkflow | None:
    """Compile a task that could not be done yet into a workflow that only looks at the same pages again."""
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
    """Whether the task was to change something. A question is none, whatever its steps sent on the way."""
    ending = task.journal.ending
    if ending and ending.claim == "answered" and AnswerCoverage("", task.spec.request).is_to_a_question:
        return False
    return any(move.commits for move in moves)


def _files_written(task: Task) -> dict[str, str]:
    writes = [
        made.call.arguments
        for made in task.calls
        if made.call.name == file_write.name and made.result and made.result.ok
    ]
    return {str(arguments["path"]): str(arguments["content"]) for arguments in writes}


def _files_composed(task: Task, moves: Sequence[Move]) -> list[str]:
    """Return the paths of the files that the model wrote and that no reading exports."""
    exported = {move.step.arguments.get("save_as") for move in moves}
    return [path for path in _files_written(task) if path not in exported]


def _day_of(task: Task, zone: tzinfo) -> date:
    return task.created_at.astimezone(zone).date()


def _all_said(task: Task) -> str:
    """Join all that the user gave: this request and earlier ones, asides, and what was remembered."""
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


def _review(task: Task, proposal: Proposal | None, today: date) -> _Review:
    if proposal is None or proposal.needs_model:
        return _Review(proposal)
    request, answer = task.spec.request, task.result.answer
    try:
        recording = Recording(_moves_to_propose_on(task), request, answer, today, _files_written(task))
        return _Review(proposal, prove(proposal, recording))
    except OpenFangError as error:
        reason = one_line(str(error), 300).rstrip(".")
        return _Review(proposal, objection=f"The readings that the model proposed do not hold: {reason}.")


def _with_answer(task: Task, review: _Review) -> tuple[list[Move], Result]:
    """Return the moves with the readings that give the answer, or else with the pages from which a model can."""
    moves, proved = _moves(task), review.proved
    if not task.result.usage.model_calls:
        return [replace(move, has_effect=move.has_effect or move.effect == "reads") for move in moves], Result()
    if proved and proved.result.answer:
        return [_without_report(move) for move in proved.moves], proved.result
    answer, is_chore = AnswerCoverage(task.result.answer, task.spec.request), _is_chore(task, moves)
    read = with_readings(proved.moves if proved else _moves_to_propose_on(task), answer, acted=is_chore)
    has_doubtful_values = review.is_unproved and answer.has_values and not is_chore
    if has_doubtful_values or answer.needs_judgement(acted=is_chore):
        return with_pages_for_judge(proved.moves if proved else moves), Result(judge=True)
    return read, proved.result if proved else Result()


def _without_report(move: Move) -> Move:
    return replace(move, step=move.step.model_copy(update={"report": False})) if move.effect == "reads" else move


def _as_steps(moves: Sequence[Move], *, every_file: bool) -> list[WorkflowStep]:
    """Turn moves into a workflow's steps, with a `for_each` around those of a loop."""
    steps: list[WorkflowStep] = []
    url = ""
    for loop, group in groupby(moves, lambda move: move.loop):
        run = list(group)
        if loop:  # each round begins where the first one did
            steps.append(ForEach(for_each=loop, steps=_joined(run, run[-1].url)))
        else:
            flat = with_lists(_joined(run, url))
            steps += with_every_download(flat) if every_file else flat
        url = next((move.url for move in reversed(run) if move.url), url)
        if loop and isinstance(loop, str):  # a loop over rows may have no round or many, and so end on any page
            url = ""
    return steps


def _joined(moves: Sequence[Move], url: str = "") -> list[WorkflowStep]:
    """Turn moves into steps that begin at `url`. Where a dropped move had changed the page, open it by its address."""
    steps: list[WorkflowStep] = []
    for move in moves:
        if _is_unused_reading(move):
            continue
        if steps and isinstance(block := steps[-1], IfPresent) and block.if_present == move.asked_by:
            steps[-1], url = block.model_copy(update={"steps": [*block.steps, move.step]}), ""
            continue
        if move.url_before.startswith("http") and move.url_before != url and not move.opens_its_own_page:
            steps.append(Do(do="navigate", url=move.url_before))
        steps.append(IfPresent(if_present=move.asked_by, steps=[move.step]) if move.asked_by else move.step)
        if move.asked_by and move.changes_url:  # a replay may skip it, and so be on either page
            url = ""
        elif move.url:
            url = move.url
    return steps


def _is_unused_reading(move: Move) -> bool:
    is_used = move.has_effect or move.step.report
    return move.effect == "reads" and not is_used and not move.changes_url
