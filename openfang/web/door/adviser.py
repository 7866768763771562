"""Answers a doubt with one small model call, and keeps the answer for that site."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from openfang.core.conversation import Conversation
from openfang.core.events import Emit, Warned
from openfang.core.results import Usage
from openfang.host.models.model import Model, ModelError
from openfang.host.store import Store

QUESTION = "{question}\nThe page's controls are numbered above. Answer with the number alone, or 0 if none is it."
DOES_IT_PAY = (
    "A control of a web page is described above. Would using it move the user's real money, or commit them to a "
    "charge? Recording, requesting, previewing and settings do not. Answer yes or no."
)


class Asker(NamedTuple):
    """The task or the page that the calls are made for."""

    name: str
    emit: Emit
    add_usage: Callable[[Usage], None]


class ModelAdviser:
    def __init__(self, model: Model | None, store: Store, hand: str, asker: Asker) -> None:
        self._model = model
        self._asker = asker
        self._memory = store.memory
        self._shelf = f"{hand}/controls"  # no hand has such a name, so these are not the user's facts

    async def choose(self, question: str, options: Sequence[str]) -> int | None:
        listed = "\n".join(f"{number}. {option}" for number, option in enumerate(options, 1))
        answer = await self._ask(QUESTION.format(question=question), listed) if options else None
        number = re.fullmatch(r"\W*(\d{1,4})\W*", answer or "")
        return int(number[1]) - 1 if number and 0 < int(number[1]) <= len(options) else None

    async def reads_as_payment(self, surroundings: str) -> bool | None:
        answer = await self._ask(DOES_IT_PAY, surroundings)
        return None if answer is None else bool(re.match(r"(?i)\W*yes\b", answer))

    async def _ask(self, question: str, about: str) -> str | None:
        """With no tools, and nothing of the task."""
        if self._model is None:
            return None
        try:
            reply = await self._model.reply(Conversation(request=question, opening=about), (), lambda _: None)
        except ModelError as error:
            self._asker.emit(Warned(code="no_advice", message=str(error)))
            return None
        self._asker.add_usage(reply.usage)
        return reply.text

    async def recall(self, key: str) -> str | None:
        fact = await self._memory.get(self._shelf, key)
        return fact.value if fact else None

    async def keep(self, key: str, choice: str) -> None:
        await self._memory.set(self._shelf, key, choice, self._asker.name)

    async def forget(self, key: str) -> None:
        await self._memory.delete(self._shelf, key)
