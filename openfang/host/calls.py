"""Runs a task's tool calls and writes each into its journal, whoever chose them: a model, the planner or a workflow."""

import contextlib
import logging
import time
from collections.abc import Sequence

from pydantic import ValidationError

from openfang.core.conversation import Conversation, Reply, ToolCall, ToolResult
from openfang.core.data import describe_invalid
from openfang.core.errors import ActionError, Blocked, NeedsHuman, NotFoundError, OpenFangError, SetupError, UserError
from openfang.core.events import Emit, StepDone
from openfang.core.journal import Called, Read
from openfang.core.results import Status, TraceStep
from openfang.core.text import one_line
from openfang.host.models.model import Model
from openfang.host.progress import goal_score, stuck_score
from openfang.host.task import Record
from openfang.host.tools.tool import Tool
from openfang.web.pictures import take_picture
from openfang.web.skills.snapshots import take_snapshot
from openfang.web.task import ToolContext
from openfang.web.tools.sightings import record_sightings

log = logging.getLogger(__name__)


class Halted(OpenFangError):
    """The task reached a limit."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


class Executor:
    def __init__(self, record: Record, tools: Sequence[Tool], context: ToolContext) -> None:
        self.record = record
        self.context = context
        self.tools = {tool.name: tool for tool in tools}

    async def ask(self, model: Model, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        usage, budget = self.record.result.usage, self.context.config.file.budget
        if usage.cost_usd and usage.cost_usd >= budget.usd_per_task:
            raise Halted("max_steps", f"The model has cost ${usage.cost_usd:.4f}: raise budget.usd_per_task to go on.")
        if (tokens := usage.input_tokens + usage.output_tokens) >= budget.tokens_per_task:
            raise Halted("max_steps", f"The model has used {tokens:,} tokens: raise budget.tokens_per_task to go on.")
        return await model.reply(conversation, tools, emit)

    async def save(self) -> None:
        await self.context.store.tasks.save(self.record.task)

    async def finish_work(self) -> None:
        """Waits for autosaves and downloads, and notes them."""
        try:
            await self.context.page.finish_work()
        finally:
            self.record.note_happened(self.context.page.take_happened())

    async def run_open_calls(self) -> None:
        """Those of the last step that have no result. Raises NeedsHuman, Blocked or Halted."""
        while call := self.record.open_call:
            await self._run(call, self.tools.get(call.name))

    async def _run(self, call: ToolCall, tool: Tool | None) -> None:
        record, page = self.record, self.context.page
        record.enter(tool.phase if tool else "understand")
        record.note_happened(page.take_happened())
        if tool:
            record.note(Called(call=call.id, effect=tool.effect, replayable=tool.replayable))
        await self.save()  # so that a crash shows what may have been done
        started = time.monotonic()
        try:
            result = await self._result_of(tool, call)
        except (NeedsHuman, Blocked, Halted) as stop:
            await self._trace(call, started, str(stop), pictured=True, waited=isinstance(stop, NeedsHuman))
            raise
        finally:
            record.note_happened(page.take_happened(), call.id)
        taken = record.task.journal.acted_in(call.id)
        has_moved = any(acted.moved for acted in taken)
        is_seen = has_moved or call is record.conversation.steps[-1].reply.calls[-1]
        if result.from_page:
            await self._note_reading(call, result, is_looked_at=is_seen and tool is not None and tool.shows_page)
        record.add_result(result.model_copy(update={"opened_page": has_moved or result.opened_page}))
        # A replay is there to be fast, and a form that is filled in one reply needs only one picture.
        pictured = bool(taken) and is_seen and not record.task.spec.replay if result.ok else result.from_page
        await self._trace(call, started, None if result.ok else result.text, pictured=pictured)
        await record_sightings(self.context, result)
        if not result.ok:
            record.skip_open_calls()

    async def _note_reading(self, call: ToolCall, result: ToolResult, *, is_looked_at: bool) -> None:
        """Where a language model is about to read the open page for itself, code keeps that page as data."""
        page, snapshot = self.context.page, result.snapshot
        source = result.facts.get("url") or page.url or call.name
        is_for_model = bool(self.record.conversation.steps[-1].reply.usage.model_calls)
        if is_for_model and is_looked_at and result.ok:
            snapshot = await take_snapshot(page)
        self.record.note(Read(call=call.id, source=source, page=snapshot if is_for_model else None))
        self.context.has_read_pages = True

    async def _result_of(self, tool: Tool | None, call: ToolCall) -> ToolResult:
        if tool is None:
            offered = (name for name, each in self.tools.items() if each.is_offered)
            return ToolResult(ok=False, text=f"There is no tool {call.name!r}. There are: {', '.join(offered)}.")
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
            if self.context.page.is_open:
                return await self.context.page.observe()
        return ""

    async def _trace(
        self, call: ToolCall, started: float, error: str | None, *, pictured: bool, waited: bool = False
    ) -> None:
        record, page = self.record, self.context.page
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
            url=page.url,
            screenshot=next((path for path in record.result.screenshots[-1:] if path not in shown), None),
            tokens=step.reply.usage.input_tokens + step.reply.usage.output_tokens if call is step.reply.calls[0] else 0,
            goal_done=goal_score(record.task),
            stuck=stuck_score(record.conversation.steps),
        )
        if pictured and not entry.screenshot and not record.task.spec.secrets:
            entry = entry.model_copy(update={"picture": await take_picture(page, self.context.config.home)})
        log.info("task %s: %s %s", record.task.id, call.name, "ok" if entry.ok else entry.error)
        record.emit(StepDone(step=entry))
