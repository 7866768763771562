"""The task loop: ask the model, run its calls, and stop at an answer that holds, a limit or a need for a person."""

from collections.abc import Callable

from openfang.core.actions import NOW_COVERED
from openfang.core.conversation import Conversation, Ending, Reply, ToolResult
from openfang.core.events import Warned
from openfang.core.journal import SentBack
from openfang.core.text import markdown_text, one_line
from openfang.core.words import tokens
from openfang.host.calls import ask_model, run_open_calls
from openfang.host.output_schema import Unfit, structured
from openfang.host.progress import stuck_score
from openfang.host.task import Halted, RunningTask
from openfang.host.tools.offer import tools_to_show, with_direct_calls

ANSWER_ATTEMPTS = 3
NEARLY_STUCK = 0.6
EMPTY_REPLY = "Your reply was empty. Call a tool, or give the final answer."
GOING_IN_CIRCLES = "That is getting nowhere. Try another way, or say that you could not."
GO_ON = "The task has not ended: {why} Check the results, and go on or finish again."
SENT_BACK = (
    "Your answer was checked against what happened, and does not hold. {problems} Do what is missing, but send nothing "
    "twice; or finish again with only what is so, showing any figures that you calculated from."
)


async def run_loop(task: RunningTask, shown: Callable[[Conversation], Conversation] = lambda whole: whole) -> Reply:
    """Return the final reply. Raises NeedsHuman, Blocked, Halted or ModelError.

    `shown` picks the part of the task that the model sees.
    """
    limit, tools, answers = _step_limit(task), tools_to_show(task), _AnswerCheck(task)
    await run_open_calls(task)  # those that waited for the user's consent
    for _ in range(limit):
        _pass_on_steering(task)
        reply = await ask_model(task, shown(task.conversation), tools, task.emit)
        task.add_reply(with_direct_calls(reply, task.tools))
        if not task.spec.replay:
            task.update(model=task.model.name)  # a fallback may have taken over
        await run_open_calls(task)
        proposed = _answer_in(task, reply)
        if proposed and (answer := await answers.accepted(proposed)):
            await task.answer_accepted(answer)
            return answer
        _check_progress(task)
        await task.save()
    raise Halted("max_steps", f"I stopped at the limit of {limit} steps.")


def _step_limit(task: RunningTask) -> int:
    if task.spec.max_steps and not task.spec.replay:
        return task.spec.max_steps
    hand = task.config.hand
    return hand.choices.agent.max_iterations or hand.manifest.agent.max_iterations


def _pass_on_steering(task: RunningTask) -> None:
    while task.steering:
        text = task.steering.pop(0)
        task.add_aside(f"The user adds: {text}", from_user=True)
        if task.conversation.steps:
            task.update_last_step(steering=text)


def _check_progress(task: RunningTask) -> None:
    last_step, score = task.conversation.steps[-1], stuck_score(task.conversation.steps)
    if score >= 1:
        errors = (f" The last error: {one_line(result.text)}" for result in last_step.results if not result.ok)
        raise Halted("stuck", f"I stopped, because the last steps got nowhere.{next(errors, '')}")
    if score >= NEARLY_STUCK and not last_step.aside:
        task.add_aside(GOING_IN_CIRCLES)


def _answer_in(task: RunningTask, reply: Reply) -> Reply | None:
    """Return the answer that a reply proposes. One may come beside its calls, which spares the model a turn."""
    if not reply.calls and not reply.text:
        task.add_aside(EMPTY_REPLY)
        return None
    if task.steering:
        return None
    if not reply.calls:
        return reply
    if not reply.ending:
        return None
    if why := _why_it_cannot_end(reply.ending, task.conversation.steps[-1].results):
        task.add_aside(GO_ON.format(why=why))
        return None
    return Reply(text=reply.ending.answer, claim="changed", usage=reply.usage)


def _why_it_cannot_end(ending: Ending, results: list[ToolResult]) -> str | None:
    last, wanted = results[-1], set(tokens(ending.shows))
    if not all(result.ok for result in results):
        return "a call failed."
    if not ending.answer or not wanted:
        return "a finish beside other calls needs the outcome changed, an answer and shows."
    if any(result.facts.get("changed") is False for result in results):
        return "a call changed nothing."
    if last.facts.get("dialog") or any(sign in last.text for sign in (NOW_COVERED, "[covered]", "[invalid")):
        return "the page asks for more."
    shown = [line for line in last.text.splitlines() if "gone" in wanted or not line.startswith("- gone:")]
    if not any(wanted <= set(tokens(line)) for line in shown):
        return "the last result does not hold those words."
    return None


class _AnswerCheck:
    """Holds each proposed answer against the journal, and against the caller's schema."""

    def __init__(self, task: RunningTask) -> None:
        self._task = task
        self._unfit_answers = 0

    async def accepted(self, reply: Reply) -> Reply | None:
        """Return the answer as it will be given, or None if the model must try again."""
        await self._task.finish_work()
        checked = self._borne_out(reply) if reply.usage.model_calls else self._unless_refused(reply)
        return checked and self._fitted_to_schema(checked)

    def _unless_refused(self, reply: Reply) -> Reply:
        """Fail the planner's answer if the site refused a write late. The rest it took from its calls' results."""
        refusal = self._task.journal.refusal
        if not refusal or reply.failed or self._task.result.approval:
            return reply
        return reply.model_copy(update={"text": markdown_text(refusal, 600), "failed": True})

    def _borne_out(self, reply: Reply) -> Reply | None:
        """Send an answer that does not hold back once. After that a fault fails the task, and a doubt is a warning."""
        task, found = self._task, self._task.check_answer(reply)
        problems = [*found.faults, *found.doubts]
        if problems and not task.journal.of(SentBack):
            task.note(SentBack(doubts=problems))
            task.add_aside(SENT_BACK.format(problems=" ".join(problems)))
            return None
        if found.faults:
            text = f"Could not confirm it. {markdown_text(' '.join(found.faults), 600)} The model said: {reply.text}"
            return reply.model_copy(update={"text": text, "failed": True, "claim": "failed", "doubts": problems})
        for doubt in found.doubts:
            task.emit(Warned(code="unverified", message=doubt))
        return reply.model_copy(update={"failed": found.claim == "failed", "claim": found.claim, "doubts": problems})

    def _fitted_to_schema(self, reply: Reply) -> Reply | None:
        if (schema := self._task.spec.output_schema) is None or reply.failed:
            return reply
        try:
            return reply.model_copy(update={"data": structured(reply, schema)})
        except Unfit as unfit:
            self._unfit_answers += 1
            if not reply.usage.model_calls or self._unfit_answers == ANSWER_ATTEMPTS:
                raise
            self._task.add_aside(f"{unfit} Answer again, with JSON alone.")
            return None
