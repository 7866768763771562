"""The seam between the wings: all that the host knows of the code behind a hand's tools."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from openfang.core.approvals import Approval, Channel
    from openfang.core.conversation import Reply
    from openfang.core.events import Emit
    from openfang.core.journal import Acted, Followed
    from openfang.core.policy import Policy
    from openfang.core.schedules import Schedule
    from openfang.core.tasks import Task, TaskSpec
    from openfang.host.config import Config, Shell
    from openfang.host.models.model import Model
    from openfang.host.runner import Started, TaskRunner
    from openfang.host.schedule.verdicts import Attempt
    from openfang.host.task import AnswerFindings, RunningTask
    from openfang.host.tools.tool import Tool


class CarriedOut(NamedTuple):
    """What came of a yes, and the entries for its task's journal."""

    approval: Approval
    happened: Sequence[Acted | Followed]


class Toolkit(Protocol):
    """One for each process. A `key` names what a task or a chat keeps open between its stops."""

    @property
    def tools(self) -> Mapping[str, Tool]:
        """Every tool that a hand may list."""

    def planner(self) -> Model:
        """What chooses the steps where there is no language model."""

    def jobs(self, runner: TaskRunner) -> Jobs: ...

    async def admit(self, spec: TaskSpec, config: Config) -> None:
        """Raise UserError if the task must not start."""

    def new_task(self, record: Task, config: Config, model: Model, tools: Sequence[Tool]) -> RunningTask: ...

    async def replay(self, task: RunningTask) -> Reply:
        """Run the task's workflow in place of the loop."""

    def check_answer(self, record: Task, reply: Reply) -> AnswerFindings: ...

    async def learn_from(self, task: RunningTask, reply: Reply, *, is_done: bool) -> None:
        """Keep what later tasks can use of one that has answered."""

    async def approve(
        self, approval_id: str, channel: Channel, policy: Policy, emit: Emit, *, not_a_payment: bool
    ) -> CarriedOut:
        """Record a yes in the ledger, and do what was held for it."""

    def holds(self, key: str) -> bool: ...

    async def release(self, key: str) -> None: ...

    async def release_all(self) -> None: ...

    async def release_idle(self) -> None: ...

    @property
    def is_in_direct_use(self) -> bool:
        """Whether something is open for commands that belong to no task."""

    async def share_login(self, profile: str, upload: Callable[[bytes], Awaitable[None]]) -> None:
        """Hand a profile's sign-ins to `upload`, if they have changed here."""

    async def adopt_login(self, profile: str, login: bytes, *, close_tabs: bool) -> None:
        """Take over what `share_login` gave on another machine."""


class Jobs(Protocol):
    """Turns a schedule's runs into tasks, and their ends into attempts. The first run teaches it a workflow."""

    def split_condition(self, prompt: str) -> tuple[str, str | None]:
        """Part a request such as "… and tell me when it drops" into its task and its condition."""

    async def start(self, schedule: Schedule, task_id: str, shell: Shell | None = None) -> Started: ...

    async def look(self, schedule: Schedule, config: Config) -> Attempt | None:
        """Run a new watch's task once, with no model. None if the task may do more than read."""

    async def assess(self, schedule: Schedule, task: Task) -> Attempt: ...

    def require_workflow(self, name: str) -> None: ...

    def retire_workflow(self, name: str) -> None: ...
