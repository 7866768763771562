"""Puts what a page hands over on the disk."""

import asyncio
import contextlib
import filecmp
import itertools
import re
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path

from playwright.async_api import CDPSession, Download
from playwright.async_api import Error as PlaywrightError

from openfang.core.data import Json
from openfang.core.errors import ActionError
from openfang.core.policy import DEFAULT_DOWNLOAD_MB
from openfang.core.text import one_line, printable
from openfang.system.files import make_private_folder, open_private

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_MEANINGLESS = re.compile(r"([0-9a-f-]{32,36}|download)(\.\w+)?")
_MAX_STEM_BYTES = 150
_SIZE_CHECK_SECONDS = 0.1


class Sizes:
    """The bytes announced or received of a browser's downloads under way, which Playwright does not tell."""

    def __init__(self) -> None:
        self._urls: dict[str, str] = {}  # both by Chromium's id
        self._bytes: dict[str, float] = {}

    async def follow(self, cdp: CDPSession, folder: Path) -> None:
        """Listen to the downloads' progress.

        Chromium tells it only once the whole behaviour is set, so this repeats Playwright's.
        """
        cdp.on("Browser.downloadWillBegin", lambda event: self._urls.update({event["guid"]: event["url"]}))
        cdp.on("Browser.downloadProgress", self._on_progress)
        behaviour = {"behavior": "allowAndName", "downloadPath": str(folder), "eventsEnabled": True}
        await cdp.send("Browser.setDownloadBehavior", behaviour)

    def of(self, download: Download) -> float:
        return max((self._bytes.get(id_, 0) for id_, url in self._urls.items() if url == download.url), default=0)

    def _on_progress(self, event: Json) -> None:
        self._bytes[event["guid"]] = max(event["totalBytes"], event["receivedBytes"])
        if event["state"] != "inProgress":
            del self._bytes[event["guid"]]
            self._urls.pop(event["guid"], None)


class Downloads:
    """The downloads of one tab."""

    def __init__(self, folder: Path, sizes: Sizes) -> None:
        self.folder = folder
        self.max_mb: float = DEFAULT_DOWNLOAD_MB
        self.begun = self.ended = 0
        self.saved: list[Path] = []
        self._sizes = sizes

    async def save(self, download: Download, page_title: Callable[[], Awaitable[str]]) -> None:
        name = download.suggested_filename
        try:
            source = await self._within_limit(download)
            self.saved.append(await asyncio.to_thread(keep, source, self.folder, name, await page_title()))
        except (PlaywrightError, OSError, ActionError) as error:
            raise ActionError(f"The download of {one_line(name)} failed: {one_line(str(error))}") from None
        finally:
            self.ended += 1
            with contextlib.suppress(PlaywrightError):
                await download.cancel()
                await download.delete()

    async def _within_limit(self, download: Download) -> Path:
        limit, finished = self.max_mb * 1e6, asyncio.ensure_future(download.path())
        try:
            while not finished.done() and self._sizes.of(download) <= limit:
                await asyncio.wait([finished], timeout=_SIZE_CHECK_SECONDS)
            if finished.done() and finished.result().stat().st_size <= limit:
                return finished.result()
        finally:
            finished.cancel()
        raise ActionError(f"it is over {self.max_mb:g} MB.", fix="Raise files.max_download_mb to allow it.")


def keep(source: Path, folder: Path, suggested_name: str, page_title: str) -> Path:
    """Copy a download into the folder, overwriting nothing.

    If these bytes have this name there already, return that.
    """
    make_private_folder(folder)
    name = _file_name(suggested_name, page_title)
    for number in itertools.count(1):
        path = folder / (name if number == 1 else name.with_stem(f"{name.stem} ({number})"))
        try:
            with open(path, "xb", opener=open_private) as copy, source.open("rb") as original:
                shutil.copyfileobj(original, copy)
        except FileExistsError:
            if not (path.is_file() and filecmp.cmp(source, path, shallow=False)):
                continue
        break
    return path


def _file_name(suggested: str, page_title: str) -> Path:
    if page_title and (generated := _MEANINGLESS.fullmatch(suggested)):  # a blob is named by its random address
        suggested = page_title + (generated[2] or "")
    name = re.sub(r'[<>:"/\\|?*\s]+', " ", printable(suggested)).strip(" .") or "download"
    path = Path(f"_{name}" if _RESERVED_ON_WINDOWS.fullmatch(name) else name)
    return Path(path.stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore") + path.suffix[:20])
