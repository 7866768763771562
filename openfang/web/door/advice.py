"""Where a skill or the gate turns when neither a page's markup nor its words settle a doubt."""

from collections.abc import Sequence
from typing import Protocol


class Adviser(Protocol):
    async def choose(self, question: str, options: Sequence[str]) -> int | None:
        """The index of the option that a model picks. None if there is no model, or it picks none."""

    async def reads_as_payment(self, surroundings: str) -> bool | None:
        """Whether a model thinks that the control spends. None if there is no model, or it gives no answer."""

    async def recall(self, key: str) -> str | None: ...

    async def keep(self, key: str, choice: str) -> None: ...

    async def forget(self, key: str) -> None: ...
