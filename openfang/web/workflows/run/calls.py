"""A workflow's calls, which run just as a model's do."""

from collections.abc import Sequence
from typing import Any

from openfang.core.conversation import Conversation, Reply, Step, ToolCall, ToolResult
from openfang.core.data import Json
from openfang.core.errors import OpenFangError
from openfang.core.events import Warned
from openfang.host.calls import ask_model, run_open_calls
from openfang.host.task import Halted, RunningTask
from openfang.host.tools.tool import Tool

MAX_CALLS = 1000


class Broken(OpenFangError):
    """A step cannot be done."""


class ReplayCalls:
    """A call that was made before a pause is not made again: its stored result is taken."""

    def __init__(self, task: RunningTask, made: int) -> None:
        self.made = made
        self._task = task
        self._made_before = len(task.conversation.steps)

    @property
    def is_catching_up(self) -> bool:
        return self.made < len(self._task.conversation.steps)

    @property
    def last(self) -> Step:
        return self._task.conversation.steps[self.made - 1]

    async def call(self, name: str, arguments: Json) -> ToolResult:
        if not self.is_catching_up:
            self._add(Reply(calls=[ToolCall(name=name, arguments=arguments)]))
        step = await self._finish_next()
        if [(call.name, call.arguments) for call in step.reply.calls] != [(name, arguments)]:
            raise Broken("This run cannot go on from where it stopped.", fix="Look at the site, and run it again.")
        return step.results[0]

    async def must(self, name: str, **arguments: Any) -> ToolResult:
        if not (result := await self.call(name, arguments)).ok:
            raise Broken(result.text)
        return result

    async def consult(self, talk: Conversation, tools: Sequence[Tool], then: ToolCall, why: str) -> Step:
        """Give the model one turn. If it makes no call, `then` is made, so that the run goes on after its words."""
        if not self.is_catching_up:
            if not talk.steps:
                self._task.emit(Warned(code="model_used", message=why))
            reply = await ask_model(self._task, talk, tools, lambda _: None)
            if not reply.calls or not tools:
                reply = reply.model_copy(update={"calls": [then], "provider_fields": {}, "prompted": None})
            self._add(reply)
        return await self._finish_next()

    def _add(self, reply: Reply) -> None:
        if self.made - self._made_before >= MAX_CALLS:
            raise Halted("max_steps", f"I stopped at the limit of {MAX_CALLS} steps.")
        self._task.add_reply(reply)

    async def _finish_next(self) -> Step:
        if self.made == len(self._task.conversation.steps) - 1:
            await run_open_calls(self._task)
        self.made += 1
        return self.last
