"""The seam for running tasks in other processes."""

from typing import Protocol

from openfang.core.approvals import Channel
from openfang.core.results import TaskResult
from openfang.core.tasks import Task
from openfang.host.config import Config


class Started(Protocol):
    """A task under way, here or on a worker."""

    @property
    def id(self) -> str: ...

    async def result(self) -> TaskResult: ...


class Fleet(Protocol):
    @property
    def is_waiting(self) -> bool: ...

    async def takes(self, task: Task, config: Config) -> bool: ...

    async def send(
        self,
        task: Task,
        *,
        answer: str | None = None,
        yes: tuple[str, Channel] | None = None,
        not_a_payment: bool = False,
    ) -> Started:
        """To begin, or to go on after an answer or after the yes to an approval."""

    async def has(self, task_id: str) -> bool:
        """Whether the task is queued, or running on a worker."""

    async def wait_for(self, task_id: str) -> None: ...

    async def steer(self, task_id: str, text: str) -> None: ...

    async def cancel(self, task_id: str, answer: str) -> TaskResult: ...
