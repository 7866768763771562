"""The Python API: a hand in your own process, with no daemon."""

import asyncio
import contextlib
import inspect
import logging
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, TypeVar, Unpack

from pydantic import TypeAdapter, ValidationError

from openfang.client import Client
from openfang.core.answers import NOT_A_PAYMENT
from openfang.core.approvals import Approval
from openfang.core.data import describe_invalid
from openfang.core.errors import OpenFangError, UserError
from openfang.core.events import Event
from openfang.core.policy import DEFAULT_PROFILE
from openfang.core.results import PageFormat, TaskResult
from openfang.core.runs import RunRequest
from openfang.core.tasks import TaskSpec
from openfang.host.config import Shell
from openfang.host.runtime import Runtime
from openfang.host.tools.own import own_tool
from openfang.system.home import Home
from openfang.web.toolkit import open_runtime
from openfang.web.workflows.replays import run_spec
from openfang.web.workflows.saving import save_workflow

__all__ = ["Approval", "AsyncHand", "Event", "Hand", "OpenFangError", "TaskResult"]

T = TypeVar("T")
ApprovalAnswer = bool | Literal["not a payment"]
OnApproval = Callable[[Approval], ApprovalAnswer | Awaitable[ApprovalAnswer]]

log = logging.getLogger(__name__)


class HandOptions(TypedDict, total=False):
    on_approval: OnApproval | None
    on_event: Callable[[Event], object] | None
    tools: Sequence[Callable[..., Any]]
    model: str | None
    profile: str | None
    home: str | Path | None


class RunOptions(TypedDict, total=False):
    url: str
    max_steps: int
    max_seconds: float
    format: PageFormat
    max_chars: int
    screenshot: Literal["final", "none"]
    allow_typing: bool
    parameters: Mapping[str, Any]
    secret_origin: str
    password_file: str
    password_env: str
    cookie_file: str
    cookie_env: str


class AsyncHand:
    """Use it with `async with`. With no `on_approval`, approvals stay pending.

    Only a True from it is a yes, or "not a payment" where the approval has an `exemption`.
    """

    def __init__(
        self,
        hand: str = "browser",
        *,
        on_approval: OnApproval | None = None,
        on_event: Callable[[Event], object] | None = None,
        tools: Sequence[Callable[..., Any]] = (),
        model: str | None = None,
        profile: str | None = DEFAULT_PROFILE,
        home: str | Path | None = None,
    ) -> None:
        self._hand, self._model, self._profile = hand, model, profile
        self._on_approval, self._on_event = on_approval, on_event
        self._tools = [own_tool(function) for function in tools]
        self._home = Home(Path(home).expanduser().absolute()) if home else Home.from_environment()
        self._closing = contextlib.AsyncExitStack()
        self._opened: Runtime | None = None
        self._outputs: dict[str, TypeAdapter[Any]] = {}  # by task, while it waits

    async def __aenter__(self) -> Self:
        opening = open_runtime(self._home, own_ports=(Client().port,), extra_tools=self._tools)
        self._opened = await self._closing.enter_async_context(opening)
        self._opened.services.bus.tap = self._tell
        return self

    async def __aexit__(self, *_: object) -> None:
        self._opened = None
        await self._closing.aclose()

    async def run(self, task: str, *, output: Any = None, **options: Unpack[RunOptions]) -> TaskResult:
        """Do one task, or "workflow:NAME". With `output`, a type that Pydantic knows, `data` is one of those."""
        adapter = None if output is None else TypeAdapter(output)
        fixed = {
            "task": task,
            "hand": self._hand,
            "model": self._model,
            "output_schema": adapter and adapter.json_schema(),
        }
        profile = {"profile": self._profile} if self._profile else {"throwaway": True}
        with _as_user_error():
            request = RunRequest.model_validate({"screenshot": "none", **options, **fixed, **profile})
            spec = run_spec(request, self._runtime.services.config(Shell(), self._hand))
        running = await self._runtime.tasks.start(spec)
        if adapter:
            self._outputs[running.id] = adapter
        try:
            return await self._see_through(await running.wait())
        except asyncio.CancelledError:
            if here := self._runtime.tasks.running.get(running.id):
                here.stop()
            raise

    async def chat(self, message: str, session: str = "python") -> TaskResult:
        """A message in a conversation that keeps its page. A "yes" here never answers a payment."""
        with _as_user_error():
            spec = TaskSpec(
                request=message, hand=self._hand, mode="chat", chat=session, profile=self._profile, model=self._model
            )
        async with self._runtime.chats.turn(session):
            return await self._see_through(await self._runtime.chats.send(spec, None, None, "python"))

    async def approve(self, approval_id: str, *, not_a_payment: bool = False) -> TaskResult:
        """A person's yes. Gives the task's result at its next stop."""
        return await self._see_through(await self._answer(approval_id, NOT_A_PAYMENT if not_a_payment else True))

    async def reject(self, approval_id: str) -> TaskResult:
        return await self._see_through(await self._answer(approval_id, False))

    async def resume(self, task_id: str, answer: str = "") -> TaskResult:
        """Go on after a limit, a sign-in or a question."""
        return await self._see_through(await (await self._runtime.tasks.resume(task_id, None, answer)).wait())

    async def save_workflow(self, name: str, task_id: str | None = None) -> Path:
        config = self._runtime.services.config(Shell(), self._hand)
        return (await save_workflow(self._runtime.tasks, config, name, task_id)).path

    @property
    def _runtime(self) -> Runtime:
        if not self._opened:
            raise UserError("The hand is not open.", fix="Use it in a `with` or `async with` block.")
        return self._opened

    async def _answer(self, approval_id: str, answer: ApprovalAnswer) -> TaskResult:
        approvals = self._runtime.approvals
        if not (await self._runtime.store.approvals.get(approval_id)).task_id:
            raise UserError(f"Approval {approval_id} belongs to no task.", fix="Answer it with `openfang approvals`.")
        if answer is True or answer == NOT_A_PAYMENT:
            answered = await approvals.approve(approval_id, "python", not_a_payment=answer == NOT_A_PAYMENT)
        else:
            answered = await approvals.reject(approval_id, "python")
        assert answered.result
        return answered.result

    async def _see_through(self, result: TaskResult) -> TaskResult:
        while self._on_approval and result.need_human == "payment" and result.approval:
            answer = await asyncio.to_thread(self._on_approval, result.approval)  # it may wait on input()
            answer = await answer if inspect.isawaitable(answer) else answer
            result = await self._answer(result.approval.id, answer)
        if result.status == "needs_human" or not (adapter := self._outputs.pop(result.id, None)) or not result.ok:
            return result
        try:
            return result.model_copy(update={"data": adapter.validate_python(result.data)})
        except ValidationError as error:  # a validator of the type's own, which no schema states
            problem = f"The answer does not fit the output type: {describe_invalid(error)}."
            return result.model_copy(update={"ok": False, "status": "error", "error": problem})

    def _tell(self, event: Event) -> None:
        try:
            if self._on_event:
                self._on_event(event)
        except Exception:  # a listener's bug must not break off a payment
            log.exception("on_event raised")


class Hand:
    """`AsyncHand` for code that does not await. It has a thread of its own, so it also works in a notebook."""

    def __init__(self, hand: str = "browser", **options: Unpack[HandOptions]) -> None:
        self._hand = AsyncHand(hand, **options)
        self._loop: asyncio.AbstractEventLoop | None = None

    def __enter__(self) -> Self:
        if sys.platform == "win32":  # only this loop can start Playwright there, and Jupyter installs another
            self._loop = asyncio.ProactorEventLoop()
        else:
            self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="openfang", daemon=True)
        self._thread.start()
        try:
            self._wait(self._hand.__aenter__())
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if loop := self._loop:
            self._wait(self._hand.__aexit__())
            loop.call_soon_threadsafe(loop.stop)
            self._thread.join()
            loop.close()
            self._loop = None

    def run(self, task: str, *, output: Any = None, **options: Unpack[RunOptions]) -> TaskResult:
        return self._wait(self._hand.run(task, output=output, **options))

    def chat(self, message: str, session: str = "python") -> TaskResult:
        return self._wait(self._hand.chat(message, session))

    def approve(self, approval_id: str, *, not_a_payment: bool = False) -> TaskResult:
        return self._wait(self._hand.approve(approval_id, not_a_payment=not_a_payment))

    def reject(self, approval_id: str) -> TaskResult:
        return self._wait(self._hand.reject(approval_id))

    def resume(self, task_id: str, answer: str = "") -> TaskResult:
        return self._wait(self._hand.resume(task_id, answer))

    def save_workflow(self, name: str, task_id: str | None = None) -> Path:
        return self._wait(self._hand.save_workflow(name, task_id))

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        if not self._loop:
            work.close()
            raise UserError("The hand is not open.", fix="Use it in a `with` block.")
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        except KeyboardInterrupt:
            future.cancel()
            raise


@contextlib.contextmanager
def _as_user_error() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise UserError(f"{describe_invalid(error)}.") from None
