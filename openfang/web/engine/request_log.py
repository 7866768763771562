"""A tab's requests as JSON lines, without credentials."""

import asyncio
import contextlib
import json
import re
from collections.abc import Callable
from pathlib import Path

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Response

from openfang.core import secret_words
from openfang.core.data import Json, now
from openfang.system.files import write_atomically
from openfang.web.engine.background import Background

_HIDDEN = "(hidden)"
_MAX_BODY = 20_000
_BODY_SECONDS = 2
# Hiding too much costs a log little, so bare stems such as "pass" and "card" count here.
_SECRET_WORD = secret_words.in_names(
    secret_words.PASSWORD,
    secret_words.CARD_NUMBER,
    secret_words.CARD_CODE,
    secret_words.SECOND_FACTOR,
    secret_words.ONE_TIME_CODE,
    secret_words.BACKUP_CODE,
    secret_words.SECURITY_CODE,
    r"pass|secret|token|auth|cookie|session|csrf|api.?key|signature|card",
    r"(?<![a-z])(?:pin|key|code|sig|cc|pw)(?![a-z])",
)
_SECRET_NAME = rf"[\w.%\[\]-]{{0,40}}?{_SECRET_WORD}[\w.%\[\]-]{{0,40}}"
_SECRET_VALUES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"((?:^|[?&#;]){_SECRET_NAME}=)[^&#]+",
        rf'("{_SECRET_NAME}"\s*:\s*")(?:[^"\\]|\\.)+',
        rf'("{_SECRET_NAME}"\s*:\s*)\d+',
        rf'(name="{_SECRET_NAME}"\r\n\r\n)[^\r]+',
        r"(://[^/:@]+:)[^/@]+(?=@)",
        r"(?<![\d.])()[2-6]\d{3}(?:[ +-]?\d){10,15}(?!\d)",  # a card number, under any name
    )
]


class RequestLog:
    """`mask` hides the secrets that are known by value. Others are hidden by their names."""

    def __init__(self, path: Path, mask: Callable[[str], str]) -> None:
        self.path = path
        self.count = 0
        self._mask = mask
        self._writing = Background()
        self._lock = asyncio.Lock()

    async def start(self) -> None:
        await asyncio.to_thread(write_atomically, self.path, "")

    async def finish(self) -> None:
        await self._writing.finish()

    def add(self, response: Response) -> None:
        self._writing.start(self._write(response))

    async def _write(self, response: Response) -> None:
        request = response.request
        entry: Json = {
            "time": now().isoformat(),
            "method": request.method,
            "url": self._clean(request.url),
            "type": request.resource_type,
            "status": response.status,
            "headers": {
                name: _HIDDEN if re.fullmatch(_SECRET_NAME, name) else self._clean(value)
                for name, value in request.headers.items()
            },
            "body": self._clean((request.post_data_buffer or b"").decode(errors="replace")),
        }
        if "json" in response.headers.get("content-type", ""):
            with contextlib.suppress(PlaywrightError, TimeoutError, UnicodeDecodeError):
                entry["response"] = self._clean(await asyncio.wait_for(response.text(), _BODY_SECONDS))
        async with self._lock:
            await asyncio.to_thread(self._append, json.dumps(entry))
            self.count += 1

    def _append(self, line: str) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            print(line, file=file)

    def _clean(self, text: str) -> str:
        text = self._mask(text)[:_MAX_BODY]
        for pattern in _SECRET_VALUES:
            text = pattern.sub(rf"\1{_HIDDEN}", text)
        return text
