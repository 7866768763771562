"""Where a skill turns when neither a page's markup nor its words say which control to use."""

from collections.abc import Sequence
from typing import Protocol


class Adviser(Protocol):
    async def choose(self, question: str, options: Sequence[str]) -> int | None:
        """The index of the option that a model picks. None if there is no model, or it picks none."""

    async def recall(self, key: str) -> str | None: ...

    async def keep(self, key: str, choice: str) -> None: ...

    async def forget(self, key: str) -> None: ...
