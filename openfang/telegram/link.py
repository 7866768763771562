"""A messenger's link to the daemon: pairing, and listening to the one account that was paired."""

import asyncio
import contextlib
import hashlib
import hmac
import logging
import secrets
from collections.abc import Callable
from datetime import timedelta

from openfang.core.approvals import Channel
from openfang.core.data import Json, now
from openfang.core.errors import OpenFangError, UserError
from openfang.host.runtime import Runtime
from openfang.host.vault.vault import BOT
from openfang.telegram.conversation import COMMANDS, HELP, OwnerChat
from openfang.telegram.outbox import Outbox
from openfang.telegram.seam import Messenger, Pressed, Said
from openfang.telegram.state import Invitation, Owner, State, StateFile

INVITATION_TIME = timedelta(minutes=15)
CURSOR_TIME = timedelta(days=6)  # after a silent week, Telegram numbers its updates from anywhere
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 60.0

log = logging.getLogger(__name__)


class Link:
    def __init__(self, runtime: Runtime, channel: Channel, connect: Callable[[str], Messenger]) -> None:
        """`connect` makes the messenger from its bot's token."""
        self._runtime, self._channel, self._connect = runtime, channel, connect
        self._path = runtime.services.home.data / f"{channel}.json"
        self._vault = runtime.services.vault
        self._changing = asyncio.Lock()
        self._listening: asyncio.Task[None] | None = None
        self._problem: str | None = None

    @property
    def is_needed(self) -> bool:
        return self._listening is not None and not self._listening.done()

    def status(self) -> Json:
        state = StateFile(self._path).state
        waits = state.invitation is not None and state.invitation.expires_at > now()
        return {"bot": state.bot or None, "paired": state.owner is not None, "pairing": waits, "problem": self._problem}

    def start(self) -> None:
        if self._path.exists():
            self._listening = asyncio.create_task(self._keep_listening())

    async def stop(self) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        self._listening = self._problem = None

    async def pair(self, token: str) -> Json:
        """The account that was paired with this bot stays so until another sends the code."""
        messenger = await asyncio.to_thread(self._connect, token)
        try:
            bot = await messenger.introduce(COMMANDS)
        finally:
            await messenger.close()
        code = secrets.token_hex(8)
        async with self._changing:
            await asyncio.to_thread(self._vault.set_service_key, BOT + self._channel, token)
            await self.stop()
            file = StateFile(self._path)
            if file.state.bot != bot:
                file.state = State(bot=bot, conversation=file.state.conversation)
            file.state.invitation = Invitation(digest=_digest(code), expires_at=now() + INVITATION_TIME)
            file.save()
            self.start()
        return {"ok": True, "bot": bot, "code": code, "expires_at": file.state.invitation.expires_at.isoformat()}

    async def unpair(self) -> None:
        async with self._changing:
            if not self._path.exists():
                raise UserError("No bot is paired.")
            await self.stop()
            self._path.unlink()
            with contextlib.suppress(OpenFangError):
                await asyncio.to_thread(self._vault.remove_service_key, BOT + self._channel)

    async def _keep_listening(self) -> None:
        """Listen, and try again after a failure such as a locked keyring or a config that is being edited."""
        while True:
            try:
                if not (token := (await asyncio.to_thread(self._vault.service_keys)).get(BOT + self._channel)):
                    raise UserError("The vault holds no token for the bot.", fix="Pair it again.")
                messenger = await asyncio.to_thread(self._connect, token)
                async with contextlib.AsyncExitStack() as closing:
                    closing.push_async_callback(messenger.close)
                    return await self._listen(messenger, StateFile(self._path))
            except (OpenFangError, OSError) as error:
                self._note_problem(error)
                await asyncio.sleep(LONGEST_RETRY_SECONDS)

    async def _listen(self, messenger: Messenger, file: StateFile) -> None:
        """Take messages until nobody is paired and the code has run out."""
        state, retry = file.state, FIRST_RETRY_SECONDS
        async with contextlib.AsyncExitStack() as attending:
            conversation = state.owner and self._attend(messenger, file, state.owner, attending)
            while state.owner or (state.invitation and state.invitation.expires_at > now()):
                is_recent = state.cursor_at is not None and now() - state.cursor_at < CURSOR_TIME
                try:
                    updates = await messenger.receive(state.cursor if is_recent else None)
                except OpenFangError as error:
                    self._note_problem(error)
                    await asyncio.sleep(retry)
                    retry = min(2 * retry, LONGEST_RETRY_SECONDS)
                    continue
                self._problem, retry = None, FIRST_RETRY_SECONDS
                for update in updates:
                    state.cursor, state.cursor_at = update.cursor, now()
                    file.save()  # first, so that nothing is done twice after a crash
                    if isinstance(said := update.content, Said) and _has_the_code(said, state.invitation):
                        await attending.aclose()
                        conversation = await self._welcome(messenger, file, said, attending)
                    elif conversation and update.content and state.owner == _author_of(update.content):
                        await self._pass_on(conversation, update.content)

    async def _welcome(
        self, messenger: Messenger, file: StateFile, said: Said, attending: contextlib.AsyncExitStack
    ) -> OwnerChat:
        state, owner = file.state, _author_of(said)
        if state.owner != owner:
            newest = await self._runtime.store.inbox.recent(limit=1)
            state.last_notice = (newest[0].id or 0) if newest else 0
            state.conversation += 1 if state.owner else 0
            state.approvals, state.questions, state.following = {}, {}, []
        state.owner, state.invitation = owner, None
        file.save()
        with contextlib.suppress(OpenFangError):
            await messenger.send(owner.chat, f"**Paired.** I listen to this account alone.\n\n{HELP}")
        return self._attend(messenger, file, owner, attending)

    def _attend(
        self, messenger: Messenger, file: StateFile, owner: Owner, attending: contextlib.AsyncExitStack
    ) -> OwnerChat:
        outbox = Outbox(self._runtime, messenger, file, owner)
        conversation = OwnerChat(self._runtime, messenger, file, outbox)
        events = attending.enter_context(self._runtime.services.bus.listen())

        async def note_events() -> None:
            while True:
                outbox.note(await events.get())

        for job in map(asyncio.create_task, (note_events(), outbox.keep_telling())):
            attending.push_async_callback(asyncio.wait, [job])
            attending.callback(job.cancel)
        attending.push_async_callback(conversation.close)
        return conversation

    async def _pass_on(self, conversation: OwnerChat, content: Said | Pressed) -> None:
        try:
            await (conversation.hear(content) if isinstance(content, Said) else conversation.press(content))
        except Exception:  # the next message must still be heard
            log.exception("a message from %s failed", self._channel)

    def _note_problem(self, error: Exception) -> None:
        if str(error) != self._problem:
            log.warning("%s: %s", self._channel, error)
        self._problem = str(error)


def _author_of(content: Said | Pressed) -> Owner:
    return Owner(account=content.sender, chat=content.chat)


def _has_the_code(said: Said, invitation: Invitation | None) -> bool:
    command, _, code = said.text.partition(" ")
    if command != "/start" or not invitation or invitation.expires_at <= now():
        return False
    return hmac.compare_digest(_digest(code.strip()), invitation.digest)


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()
