"""Telegram's Bot API, by long polling.

It is spoken directly: python-telegram-bot and aiogram each need an older version of a library than we do.
"""

import asyncio
import contextlib
import json
import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import httpx

from openfang.core.approvals import Channel
from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.core.hosts import host_of, is_loopback
from openfang.telegram.phone_text import PhoneText, phone_text, utf16_length
from openfang.telegram.seam import Button, Pressed, Refused, Said, Unreachable, Update

MESSAGE_LENGTH = 4096
MOST_ENTITIES = 100
LARGEST_FILE = 50_000_000
POLL_SECONDS = 25
THROTTLED_TRIES = 5
_TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
# A preview would have Telegram open each address, such as a link that works once.
_NO_PREVIEW = {"link_preview_options": {"is_disabled": True}}


def _has_no_token(record: logging.LogRecord) -> bool:
    return not re.search(rf"/bot{_TOKEN.pattern}", record.getMessage())


logging.getLogger("httpx").addFilter(_has_no_token)  # it logs each address


class Telegram:
    channel: Channel = "telegram"

    def __init__(self, api_url: str, token: str) -> None:
        if not _TOKEN.fullmatch(token):
            raise UserError("That is no bot's token.", fix="@BotFather gives one, such as 123456:ABC-DEF.")
        self._url = f"{api_url.rstrip('/')}/bot{token}"
        is_here = is_loopback(host_of(api_url))
        self._client = httpx.AsyncClient(timeout=httpx.Timeout(2 * POLL_SECONDS, connect=10), trust_env=not is_here)

    async def introduce(self, commands: dict[str, str]) -> str:
        name = str((await self._call("getMe"))["username"])
        listed = [{"command": command, "description": about} for command, about in commands.items()]
        with contextlib.suppress(Refused):  # they work without the menu
            await self._call("setMyCommands", commands=listed)
        return name

    async def receive(self, cursor: int | None) -> list[Update]:
        kinds = ["message", "callback_query"]
        updates = await self._call("getUpdates", offset=cursor, timeout=POLL_SECONDS, allowed_updates=kinds)
        return [Update(update["update_id"] + 1, _content(update)) for update in updates]

    async def send(self, chat: str, text: str, buttons: Sequence[Button] = (), *, asks: bool = False) -> str:
        keyboard = [[{"text": button.label, "callback_data": button.data}] for button in buttons]
        markup: Json | None = None
        if buttons:
            markup = {"inline_keyboard": keyboard}
        elif asks:
            markup = {"force_reply": True}
        *earlier, last = [*phone_text(text).in_parts(MESSAGE_LENGTH)] or [PhoneText("(empty)")]
        for part in earlier:
            await self._with_text("sendMessage", part, chat_id=int(chat))
        return str((await self._with_text("sendMessage", last, chat_id=int(chat), reply_markup=markup))["message_id"])

    async def send_file(self, chat: str, path: Path, *, as_picture: bool = False) -> None:
        if path.stat().st_size > LARGEST_FILE:
            raise Refused(f"It is larger than the {LARGEST_FILE // 1_000_000} MB that Telegram takes.")
        file = (path.name, await asyncio.to_thread(path.read_bytes))
        if as_picture:
            with contextlib.suppress(Refused):  # a very long page is no photo to Telegram
                await self._call("sendPhoto", {"photo": file}, chat_id=int(chat))
                return
        await self._call("sendDocument", {"document": file}, chat_id=int(chat))

    async def edit(self, chat: str, message: str, text: str) -> None:
        first = next(phone_text(text).in_parts(MESSAGE_LENGTH))
        await self._with_text("editMessageText", first, chat_id=int(chat), message_id=int(message))

    async def remove_buttons(self, chat: str, message: str) -> None:
        none: Json = {"inline_keyboard": []}
        await self._call("editMessageReplyMarkup", chat_id=int(chat), message_id=int(message), reply_markup=none)

    async def delete(self, chat: str, message: str) -> None:
        await self._call("deleteMessage", chat_id=int(chat), message_id=int(message))

    async def acknowledge(self, press: Pressed, text: str) -> None:
        await self._call("answerCallbackQuery", callback_query_id=press.receipt, text=text[:200])

    async def close(self) -> None:
        await self._client.aclose()

    async def _with_text(self, method: str, part: PhoneText, **fields: Any) -> Any:
        if entities := _entities(part):
            with contextlib.suppress(Refused):  # such as for a link to a host with no dot
                return await self._call(method, text=part.text, entities=entities, **_NO_PREVIEW, **fields)
        return await self._call(method, text=part.text, **_NO_PREVIEW, **fields)

    async def _call(self, method: str, files: Json | None = None, /, **fields: Any) -> Any:
        given = {name: value for name, value in fields.items() if value is not None}
        form = {name: json.dumps(value) for name, value in given.items()}
        body: Json = {"data": form, "files": files} if files else {"json": given}
        for _ in range(THROTTLED_TRIES):
            try:
                response = await self._client.post(f"{self._url}/{method}", **body)
                answer = dict(response.json())
            except (httpx.HTTPError, ValueError, TypeError) as error:  # whose text may hold the address
                raise Unreachable(f"Telegram cannot be reached ({type(error).__name__}).") from None
            if answer.get("ok"):
                return answer["result"]
            if (wait := answer.get("parameters", {}).get("retry_after")) is None:
                break
            await asyncio.sleep(wait)
        raise _failure(response.status_code, str(answer.get("description")))


def _failure(status: int, description: str) -> Unreachable | Refused:
    if status in (401, 404):
        return Refused("Telegram does not know that token.", fix="Get one from @BotFather, and pair again.")
    if status == 409:
        return Unreachable("Another program takes this bot's messages.", fix="Stop it, or give OpenFang its own bot.")
    return (Unreachable if status == 429 or status >= 500 else Refused)(f"Telegram says: {description[:200]}")


def _entities(part: PhoneText) -> list[Json]:
    return [
        {
            "type": "text_link" if each.style == "link" else each.style,
            "offset": utf16_length(part.text[: each.start]),
            "length": utf16_length(part.text[each.start : each.end]),
            **({"url": each.url} if each.style == "link" else {}),
        }
        for each in sorted(part.stretches, key=lambda each: (each.start, -each.end))[:MOST_ENTITIES]
    ]


def _content(update: Json) -> Said | Pressed | None:
    press = update.get("callback_query")
    message = (press or update).get("message") or {}
    sender = (press or message).get("from")
    if not sender or message.get("chat", {}).get("type") != "private":
        return None
    where = str(sender["id"]), str(message["chat"]["id"]), str(message["message_id"])
    if press:
        return Pressed(*where, press.get("data", ""), press["id"])
    earlier = message.get("reply_to_message") or {}
    replies_to = str(earlier["message_id"]) if earlier else None
    return Said(*where, message.get("text", "").strip(), replies_to, earlier.get("text", ""))
