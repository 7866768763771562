"""Runs a task's tool calls and writes each into its journal, whoever chose them: a model, the planner or a workflow."""

import contextlib
import logging
import time
from collections.abc import Sequence

from pydantic import ValidationError

from openfang.core.conversation import Conversation, Reply, ToolCall, ToolResult
from openfang.core.data import describe_invalid
from openfang.core.errors import ActionError, Blocked, NeedsHuman, NotFoundError, SetupError, UserError
from openfang.core.events import Emit, StepDone
from openfang.core.journal import Called
from openfang.core.results import TraceStep
from openfang.core.text import one_line
from openfang.host.progress import stuck_score
from openfang.host.task import Halted, RunningTask
from openfang.host.tools.tool import Tool

log = logging.getLogger(__name__)


async def ask_model(task: RunningTask, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
    """Get the model's next reply, unless the task's budget is used up."""
    usage, budget = task.result.usage, task.config.file.budget
    if usage.cost_usd and usage.cost_usd >= budget.usd_per_task:
        raise Halted("max_steps", f"The model has cost ${usage.cost_usd:.4f}: raise budget.usd_per_task to go on.")
    if (tokens := usage.input_tokens + usage.output_tokens) >= budget.tokens_per_task:
        raise Halted("max_steps", f"The model has used {tokens:,} tokens: raise budget.tokens_per_task to go on.")
    return await task.model.reply(conversation, tools, emit)


async def run_open_calls(task: RunningTask) -> None:
    """Run the calls of the last step that have no result yet. Raises NeedsHuman, Blocked or Halted."""
    while call := task.open_call:
        await _run(task, call, task.tools.get(call.name))


async def _run(task: RunningTask, call: ToolCall, tool: Tool | None) -> None:
    task.enter(tool.phase if tool else "understand")
    task.note_actions()
    if tool:
        task.note(Called(call=call.id, effect=tool.effect, replayable=tool.replayable))
    await task.save()  # so that a crash shows what may have been done
    started = time.monotonic()
    try:
        result = await _result_of(task, tool, call)
    except (NeedsHuman, Blocked, Halted) as stop:
        step = _trace_step(task, call, started, str(stop), waited=isinstance(stop, NeedsHuman))
        task.emit(StepDone(step=await task.call_ended(call, None, step)))
        raise
    finally:
        task.note_actions(call.id)
    has_moved = any(acted.moved for acted in task.journal.acted_in(call.id))
    task.add_result(result.model_copy(update={"opened_page": has_moved or result.opened_page}))
    step = _trace_step(task, call, started, None if result.ok else result.text)
    try:
        step = await task.call_ended(call, result, step)
    finally:  # a call that has run is in the trace, even if the task is stopped just now
        task.emit(StepDone(step=step))
    if not result.ok:
        task.skip_open_calls()


async def _result_of(task: RunningTask, tool: Tool | None, call: ToolCall) -> ToolResult:
    if tool is None:
        offered = (name for name, each in task.tools.items() if each.is_offered)
        return ToolResult(ok=False, text=f"There is no tool {call.name!r}. There are: {', '.join(offered)}.")
    if call.malformed:
        return ToolResult(ok=False, text=call.malformed)
    try:
        return await tool(task, call.arguments)
    except SetupError:
        raise
    except ActionError as error:
        if error.kind == "limit":
            raise Halted("max_steps", str(error)) from None
        outline = ""
        if tool.is_skill:
            with contextlib.suppress(ActionError):
                outline = await task.observe()
        return ToolResult(ok=False, text=str(error), data={"failure": error.kind}, from_page=True, page=outline)
    except (UserError, NotFoundError) as error:
        return ToolResult(ok=False, text=str(error))
    except ValidationError as error:
        return ToolResult(ok=False, text=describe_invalid(error))


def _trace_step(
    task: RunningTask, call: ToolCall, started: float, error: str | None, *, waited: bool = False
) -> TraceStep:
    log.info("task %s: %s %s", task.id, call.name, "ok" if error is None else one_line(error, 400))
    reply = task.conversation.steps[-1].reply
    return TraceStep(
        step=len(task.result.trace) + 1,
        phase=task.phase or "understand",
        tool=call.name,
        arguments=call.arguments,
        ok=error is None,
        waited=waited,
        ms=round((time.monotonic() - started) * 1000),
        error=error and one_line(error, 400),
        tokens=reply.usage.input_tokens + reply.usage.output_tokens if call is reply.calls[0] else 0,
        stuck=stuck_score(task.conversation.steps),
    )
