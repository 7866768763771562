"""The task loop: ask the model, run its calls, and stop at an answer that holds, a limit or a need for a person."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from openfang.core.conversation import Conversation, Reply
from openfang.core.errors import ActionError
from openfang.core.events import Warned
from openfang.core.journal import Answered, SentBack
from openfang.core.text import markdown_text, one_line
from openfang.core.urls import hosts_in
from openfang.host.calls import Executor, Halted
from openfang.host.models.model import Model
from openfang.host.output_schema import Unfit, structured
from openfang.host.progress import stuck_score
from openfang.host.tools.offer import names_to_offer, topics_of, way_to, with_direct_calls
from openfang.host.tools.tool import Tool
from openfang.web.evidence import Findings, hold_against
from openfang.web.evidence.endings import GO_ON, why_it_cannot_end
from openfang.web.skills.cart_page import open_cart

ANSWER_ATTEMPTS = 3
EMPTY_REPLY = "Your reply was empty. Call a tool, or give the final answer."
GOING_IN_CIRCLES = "That is getting nowhere. Try another way, or say that you could not."
SENT_BACK = (
    "Your answer was checked against what happened, and does not hold. {problems} Do what is missing, but send nothing "
    "twice; or finish again with only what is so, showing any figures that you calculated from."
)


class Loop:
    def __init__(
        self,
        executor: Executor,
        model: Model,
        steering: list[str],
        shown: Callable[[Conversation], Conversation] = lambda whole: whole,
    ) -> None:
        """`steering` is what the user types while it runs. `shown` is the part of the task that the model sees."""
        self._executor = executor
        self._record = executor.record
        self._context = executor.context
        self._model = model
        self._steering = steering
        self._shown = shown
        self._unfit_answers = 0

    @property
    def name(self) -> str:
        return self._model.name

    async def run(self) -> Reply:
        """The final reply. Raises NeedsHuman, Blocked, Halted or ModelError."""
        record, executor, hand = self._record, self._executor, self._context.config.hand
        limit = hand.choices.agent.max_iterations or hand.manifest.agent.max_iterations
        limit = limit if record.task.spec.replay else record.task.spec.max_steps or limit
        tools = self._tools_to_show()
        await executor.run_open_calls()  # those that waited for the user's consent
        for _ in range(limit):
            while self._steering:
                record.add_steering(self._steering.pop(0))
            reply = await executor.ask(self._model, self._shown(record.conversation), tools, record.emit)
            record.add_reply(with_direct_calls(reply, list(executor.tools.values())))
            if not record.task.spec.replay:
                record.update(model=self._model.name)
            if reply.calls:
                await executor.run_open_calls()
                answer = await self._ended_with_calls(reply)
            elif not reply.text:
                record.add_aside(EMPTY_REPLY)
                answer = None
            else:
                answer = None if self._steering else await self._accepted(reply)
            if answer:
                await self._ask_about_cart(answer)
                return answer
            self._check_progress()
            await executor.save()
        raise Halted("max_steps", f"I stopped at the limit of {limit} steps.")

    def _tools_to_show(self) -> list[Tool]:
        record, executor = self._record, self._executor
        tools = [tool for tool in executor.tools.values() if tool.is_offered]
        if (names := record.conversation.offered) is None:
            names = names_to_offer(tools, topics_of(record.conversation, is_chat=record.task.spec.mode == "chat"))
            record.update_conversation(offered=names)
        shown = [tool for tool in tools if tool.name in names]
        if others := [tool for tool in tools if tool.name not in names]:
            way = way_to(others)
            executor.tools[way.name] = replace(way, is_offered=False)
            shown.append(way)
        return shown

    async def _ended_with_calls(self, reply: Reply) -> Reply | None:
        if not reply.ending or self._steering:
            return None
        if why := why_it_cannot_end(reply.ending, self._record.conversation.steps[-1].results):
            self._record.add_aside(GO_ON.format(why=why))
            return None
        return await self._accepted(Reply(text=reply.ending.answer, claim="changed", usage=reply.usage))

    async def _accepted(self, reply: Reply) -> Reply | None:
        """None if the model must try again."""
        await self._executor.finish_work()
        checked = self._borne_out(reply) if reply.usage.model_calls else self._unless_refused(reply)
        return checked and self._fitted_to_schema(checked)

    def _unless_refused(self, reply: Reply) -> Reply:
        """The planner words its answer from what its calls gave, so only a refusal that came later can belie it."""
        refusal = "" if reply.failed or self._record.result.approval else self._record.task.journal.refusal
        return reply.model_copy(update={"text": markdown_text(refusal, 600), "failed": True}) if refusal else reply

    def _borne_out(self, reply: Reply) -> Reply | None:
        """An answer that does not hold is sent back once. Then a fault fails the task, and a doubt is a warning."""
        record, verdict = self._record, hold_against(self._record.task, reply)
        if verdict.claim != "failed" and (site := self._site_never_seen()):
            verdict = Findings(verdict.claim, faults=[f"{site} has not been opened, so the answer rests on nothing."])
        problems = [*verdict.faults, *verdict.doubts]
        if problems and not record.task.journal.of(SentBack):
            record.note(SentBack(doubts=problems))
            record.add_aside(SENT_BACK.format(problems=" ".join(problems)))
            return None
        if verdict.faults:
            text = f"Could not confirm it. {markdown_text(' '.join(verdict.faults), 600)} The model said: {reply.text}"
            return reply.model_copy(update={"text": text, "failed": True, "claim": "failed", "doubts": problems})
        for doubt in verdict.doubts:
            record.emit(Warned(code="unverified", message=doubt))
        return reply.model_copy(
            update={"failed": verdict.claim == "failed", "claim": verdict.claim, "doubts": problems}
        )

    def _fitted_to_schema(self, reply: Reply) -> Reply | None:
        if (schema := self._record.task.spec.output_schema) is None or reply.failed:
            return reply
        try:
            return reply.model_copy(update={"data": structured(reply, schema)})
        except Unfit as unfit:
            self._unfit_answers += 1
            if not reply.usage.model_calls or self._unfit_answers == ANSWER_ATTEMPTS:
                raise
            self._record.add_aside(f"{unfit} Answer again, with JSON alone.")
            return None

    def _site_never_seen(self) -> str | None:
        """One that the request names, while no page is open and no call has worked."""
        conversation = self._record.conversation
        if self._context.page.is_open or any(result.ok for result in conversation.results):
            return None
        named = [*hosts_in(conversation.request), *self._context.config.file.sites_in(conversation.request)]
        return next(iter(named), None)

    def _check_progress(self) -> None:
        steps = self._record.conversation.steps
        if (score := stuck_score(steps)) >= 1:
            last = next((f" The last error: {one_line(r.text)}" for r in steps[-1].results if not r.ok), "")
            raise Halted("stuck", f"I stopped, because the last steps got nowhere.{last}")
        if score >= 0.6 and not steps[-1].aside:
            self._record.add_aside(GOING_IN_CIRCLES)

    async def _ask_about_cart(self, reply: Reply) -> None:
        """A chat that ends with something newly in the cart asks whether to check out."""
        record, page = self._record, self._context.page
        asked = record.result.approval or any(answered.approval for answered in record.task.journal.of(Answered))
        wanted = record.task.spec.mode == "chat" and page.policy.approval_mode and page.cart_changed
        if wanted and not asked and not reply.failed:
            record.update(answer=reply.text, data=reply.data)
            with contextlib.suppress(ActionError):  # a site with no cart page has nothing to ask about
                await open_cart(page)
                await page.ask_checkout()
