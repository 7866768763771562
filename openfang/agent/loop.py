"""The task loop: ask the model, run its calls, and stop at an answer, a limit or a need for a person."""

import contextlib
import logging
import time
from collections.abc import Sequence

from pydantic import ValidationError

from openfang.agent.llm.repair import GAVE_UP
from openfang.agent.model import Model
from openfang.agent.pictures import take_picture
from openfang.agent.progress import goal_score, stuck_score
from openfang.agent.record import Record
from openfang.agent.structured import Unfit, structured
from openfang.core.conversation import CHECKOUT_APPROVED, Performed, Reply, ToolCall, ToolResult
from openfang.core.data import describe_invalid
from openfang.core.errors import ActionError, Blocked, NeedsHuman, NotFoundError, OpenFangError, SetupError, UserError
from openfang.core.events import StepDone
from openfang.core.results import Status, TraceStep
from openfang.core.text import one_line
from openfang.core.urls import hosts_in
from openfang.tools.context import ToolContext
from openfang.tools.glances import glance_at
from openfang.tools.registry import Tool
from openfang.tools.sightings import record_sightings
from openfang.web.skills.cart_page import open_cart

ANSWER_ATTEMPTS = 3
EMPTY_REPLY = "Your reply was empty. Call a tool, or give the final answer."
NEVER_LOOKED = 'has not been opened, so that answer rests on nothing. Call a tool, or begin with "Could not".'
GOING_IN_CIRCLES = "That is getting nowhere. Try another way, or say that you could not."

log = logging.getLogger(__name__)


class Halted(OpenFangError):
    """The task reached a limit."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


class Loop:
    def __init__(self, record: Record, model: Model, tools: Sequence[Tool], context: ToolContext) -> None:
        self.record = record
        self.model = model
        self.context = context
        self.steering: list[str] = []  # what the user typed while it ran
        self._unfit_answers = 0
        self._tools = {tool.name: tool for tool in tools}

    async def run(self) -> Reply:
        """The final reply. Raises NeedsHuman, Blocked, Halted or ModelError."""
        record, hand = self.record, self.context.config.hand
        limit = record.task.spec.max_steps or hand.choices.agent.max_iterations or hand.manifest.agent.max_iterations
        await self._run_calls()  # those that waited for the user's consent
        for _ in range(limit):
            self._check_budget()
            while self.steering:
                record.add_aside(f"The user adds: {self.steering.pop(0)}", from_user=True)
            reply = await self.model.reply(record.conversation, list(self._tools.values()), record.emit)
            record.add_reply(reply)
            record.update(model=self.model.name)
            if reply.calls:
                await self.context.store.tasks.save(record.task)  # so that a crash shows what may have been done
                await self._run_calls()
            elif not reply.text:
                record.add_aside(EMPTY_REPLY)
            elif not self.steering and (answer := self._accepted(reply)):
                await self._ask_about_cart(answer)
                return answer
            self._check_progress()
            await self.context.store.tasks.save(record.task)
        raise Halted("max_steps", f"I stopped at the limit of {limit} steps.")

    def _accepted(self, reply: Reply) -> Reply | None:
        """None if the model must try again."""
        grounded = self._grounded(reply)
        return grounded and self._fitted_to_schema(grounded)

    def _grounded(self, reply: Reply) -> Reply | None:
        """An answer about a site that was never opened is sent back once, and then counts as a failure."""
        if reply.usage.model_calls and not reply.failed and (site := self._site_never_seen()):
            if any(NEVER_LOOKED in step.aside for step in self.record.conversation.steps):
                text = f"{GAVE_UP} do it: the model answered without opening {site}. It said: {reply.text}"
                return reply.model_copy(update={"text": text, "failed": True})
            self.record.add_aside(f"{site} {NEVER_LOOKED}")
            return None
        return reply

    def _fitted_to_schema(self, reply: Reply) -> Reply | None:
        if (schema := self.record.task.spec.output_schema) is None or reply.failed:
            return reply
        try:
            return reply.model_copy(update={"data": structured(reply, schema)})
        except Unfit as unfit:
            self._unfit_answers += 1
            if not reply.usage.model_calls or self._unfit_answers == ANSWER_ATTEMPTS:
                raise
            self.record.add_aside(f"{unfit} Answer again, with JSON alone.")
            return None

    def _site_never_seen(self) -> str | None:
        """One that the request names, while no page is open and no call has worked."""
        conversation = self.record.conversation
        if self.context.session.has_page or any(result.ok for result in conversation.results):
            return None
        return next(
            iter([*hosts_in(conversation.request), *self.context.config.file.sites_in(conversation.request)]), None
        )

    def _check_budget(self) -> None:
        usage, budget = self.record.result.usage, self.context.config.file.budget
        if usage.cost_usd and usage.cost_usd >= budget.usd_per_task:
            raise Halted("max_steps", f"The model has cost ${usage.cost_usd:.4f}: raise budget.usd_per_task to go on.")
        if (tokens := usage.input_tokens + usage.output_tokens) >= budget.tokens_per_task:
            raise Halted("max_steps", f"The model has used {tokens:,} tokens: raise budget.tokens_per_task to go on.")

    def _check_progress(self) -> None:
        steps = self.record.conversation.steps
        if (score := stuck_score(steps)) >= 1:
            last = next((f" The last error: {one_line(r.text)}" for r in steps[-1].results if not r.ok), "")
            raise Halted("stuck", f"I stopped, because the last steps got nowhere.{last}")
        if score >= 0.6 and not steps[-1].aside:
            self.record.add_aside(GOING_IN_CIRCLES)

    async def _run_calls(self) -> None:
        while call := self.record.open_call:
            tool = self._tools.get(call.name)
            self.record.enter(tool.phase if tool else "understand")
            started, already = time.monotonic(), len(self.context.session.performed)
            try:
                result = await self._call(tool, call)
            except (NeedsHuman, Blocked, Halted) as stop:
                self.record.hold(self.context.session.performed[already:])
                await self._trace(call, started, str(stop), pictured=True, waited=isinstance(stop, NeedsHuman))
                raise
            performed = self.context.session.performed[already:]
            glance = await glance_at(self.context.session) if result.ok and self._model_looks(call, performed) else None
            self.record.add_result(result.model_copy(update={"performed": performed, "glance": glance}))
            self.context.has_read_pages |= result.from_page
            pictured = self._is_worth_a_picture(call, performed) if result.ok else result.from_page
            await self._trace(call, started, None if result.ok else result.text, pictured=pictured)
            if result.ok:
                await record_sightings(self.context, result)
            else:
                self.record.skip_open_calls()

    def _model_looks(self, call: ToolCall, performed: Sequence[Performed]) -> bool:
        """Whether a language model is about to read a page for itself, and may take its answer from it."""
        reply = self.record.conversation.steps[-1].reply
        is_shown = call is reply.calls[-1] or any(done.url != done.url_before for done in performed)
        return (
            bool(reply.usage.model_calls)
            and call.name.startswith("browser_")
            and is_shown
            and self.context.session.has_page
        )

    def _is_worth_a_picture(self, call: ToolCall, performed: Sequence[Performed]) -> bool:
        """A replay is there to be fast, and a form that is filled in one reply needs only one."""
        ends_reply = call is self.record.conversation.steps[-1].reply.calls[-1]
        has_moved = any(done.url != done.url_before for done in performed)
        return bool(performed) and (ends_reply or has_moved) and not self.record.task.spec.replay

    async def _call(self, tool: Tool | None, call: ToolCall) -> ToolResult:
        if tool is None:
            return ToolResult(ok=False, text=f"There is no tool {call.name!r}. There are: {', '.join(self._tools)}.")
        if call.malformed:
            return ToolResult(ok=False, text=call.malformed)
        try:
            return await tool(self.context, call.arguments)
        except SetupError:
            raise
        except ActionError as error:
            if error.kind == "limit":
                raise Halted("max_steps", str(error)) from None
            page = await self._outline() if tool.is_skill else ""
            return ToolResult(ok=False, text=str(error), data={"failure": error.kind}, from_page=True, page=page)
        except (UserError, NotFoundError) as error:
            return ToolResult(ok=False, text=str(error))
        except ValidationError as error:
            return ToolResult(ok=False, text=describe_invalid(error))

    async def _outline(self) -> str:
        with contextlib.suppress(ActionError):
            if self.context.session.has_page:
                return await self.context.session.observe()
        return ""

    async def _trace(
        self, call: ToolCall, started: float, error: str | None, *, pictured: bool, waited: bool = False
    ) -> None:
        record, session = self.record, self.context.session
        step = record.conversation.steps[-1]
        shown = {earlier.screenshot for earlier in record.result.trace}
        entry = TraceStep(
            step=len(record.result.trace) + 1,
            phase=record.phase or "understand",
            tool=call.name,
            arguments=call.arguments,
            ok=error is None,
            waited=waited,
            ms=round((time.monotonic() - started) * 1000),
            error=error and one_line(error, 400),
            url=session.url,
            screenshot=next((path for path in record.result.screenshots[-1:] if path not in shown), None),
            tokens=step.reply.usage.input_tokens + step.reply.usage.output_tokens if call is step.reply.calls[0] else 0,
            goal_done=goal_score(record.conversation),
            stuck=stuck_score(record.conversation.steps),
        )
        if pictured and not entry.screenshot and not record.task.spec.secrets:
            entry = entry.model_copy(update={"picture": await take_picture(session, self.context.config.home)})
        log.info("task %s: %s %s", record.task.id, call.name, "ok" if entry.ok else entry.error)
        record.emit(StepDone(step=entry))

    async def _ask_about_cart(self, reply: Reply) -> None:
        """A chat that ends with something newly in the cart asks whether to check out."""
        session, steps = self.context.session, self.record.conversation.steps
        asked = self.record.result.approval or any(CHECKOUT_APPROVED in step.aside for step in steps)
        wanted = self.record.task.spec.mode == "chat" and session.policy.approval_mode and session.cart_changed
        if wanted and not asked and not reply.failed:
            self.record.update(answer=reply.text, data=reply.data)
            with contextlib.suppress(ActionError):  # a site with no cart page has nothing to ask about
                await open_cart(session)
                await session.ask_checkout()
