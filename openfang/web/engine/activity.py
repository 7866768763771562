"""What the browser, as opposed to the page's script, is doing for a tab: navigations, pop-ups, and what went wrong."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable, Hashable
from urllib.parse import urlsplit

from playwright.async_api import CDPSession, ConsoleMessage, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from openfang.core import requests
from openfang.core.data import Json
from openfang.core.results import PageErrors
from openfang.core.text import one_line
from openfang.web.engine.request_log import RequestLog

# How long each may keep a settle waiting, in seconds.
_REQUESTED = 0.3  # a navigation that was asked for may never start: mailto:, or a script cancels it
_TOP_NAVIGATION = 600
_FRAME_NAVIGATION = 3
_SCRIPT = 3
_POPUP = 10
_POLL = 0.005
_NETWORK_QUIET = 0.5
_ERRORS_KEPT = 50
_ANSWERS_KEPT = 200
_LONG_POLL = 10  # a request that has been open for longer is not what the page waits for
_ANSWERED_KINDS = {"document": "Document", "xhr": "XHR", "fetch": "Fetch"}
_READING_METHODS = ("GET", "HEAD", "OPTIONS")
POPUP = "popup"


class Activity:
    def __init__(self) -> None:
        self.status: int | None = None  # of the last top document
        self.submitted = False
        self.request_log: RequestLog | None = None
        self.on_answer: Callable[[requests.SiteAnswer], None] = lambda _: None
        self._holds: dict[Hashable, float] = {}
        self.answers: deque[tuple[requests.Request, int]] = deque(maxlen=_ANSWERS_KEPT)  # each with its status
        self._requests: dict[Request, float] = {}  # the open ones, and when each began
        self._last_traffic = 0.0
        self._errors: dict[str, deque[str]] = {kind: deque(maxlen=_ERRORS_KEPT) for kind in PageErrors.model_fields}

    @property
    def errors(self) -> PageErrors:
        return PageErrors(**{kind: list(messages) for kind, messages in self._errors.items()})

    def clear_errors(self) -> None:
        for messages in self._errors.values():
            messages.clear()

    def begin_action(self) -> None:
        self._holds.clear()
        self.submitted = False

    def is_held_by(self, key: Hashable) -> bool:
        return self._holds.get(key, 0) > time.monotonic()

    @property
    def busy(self) -> bool:
        return any(map(self.is_held_by, self._holds))

    @property
    def network_is_quiet(self) -> bool:
        return not self._requests and time.monotonic() - self._last_traffic >= _NETWORK_QUIET

    @property
    def is_sending(self) -> bool:
        return any(request.method not in _READING_METHODS for request in self._requests)

    @property
    def awaits_content(self) -> bool:
        """Whether a script, a page or data is still on its way."""
        recent = (request for request, began in self._requests.items() if time.monotonic() - began < _LONG_POLL)
        return any(request.resource_type in ("document", "script", "xhr", "fetch") for request in recent)

    async def until_idle(self) -> None:
        while self.busy:
            await asyncio.sleep(_POLL)

    def hold(self, key: Hashable, seconds: float) -> None:
        self._holds[key] = time.monotonic() + seconds

    def release(self, key: Hashable) -> None:
        self._holds.pop(key, None)

    def watch_session(self, cdp: CDPSession, is_top: Callable[[str], bool]) -> None:
        def on_requested(event: Json) -> None:
            if event["disposition"] == "currentTab" and not self.is_held_by(event["frameId"]):
                self.hold(event["frameId"], _REQUESTED)

        def on_started(event: Json) -> None:
            self.hold(event["frameId"], _TOP_NAVIGATION if is_top(event["frameId"]) else _FRAME_NAVIGATION)

        cdp.on("Page.frameRequestedNavigation", on_requested)
        cdp.on("Page.frameStartedNavigating", on_started)
        cdp.on("Page.frameStartedLoading", on_started)
        cdp.on("Page.frameNavigated", lambda event: self.release(event["frame"]["id"]))
        for ending in ("frameStoppedLoading", "navigatedWithinDocument", "frameDetached"):
            cdp.on(f"Page.{ending}", lambda event: self.release(event["frameId"]))
        cdp.on("Page.windowOpen", lambda _: self.hold(POPUP, _POPUP))

    def watch_page(self, page: Page) -> None:
        page.on("request", lambda request: self._on_request(page, request))
        page.on("response", self._on_response)
        page.on("requestfinished", self._on_end)
        page.on("requestfailed", self._on_failure)
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self._note("page", f"{error.name or 'Error'}: {error.message}"))

    def _on_request(self, page: Page, request: Request) -> None:
        kind = request.resource_type
        if _is_top_document(request):
            self._requests.clear()  # those of the old page may end without a word
        if kind not in ("eventsource", "media"):
            self._requests[request] = time.monotonic()
        is_own = _last_two_labels(request.url) == _last_two_labels(page.url)
        if kind == "script" and is_own:
            self.hold(request, _SCRIPT)
        is_form_or_own_call = kind == "document" or (is_own and kind != "ping")
        if request.method not in _READING_METHODS and is_form_or_own_call:
            self.submitted = True

    def _on_response(self, response: Response) -> None:
        request = response.request
        if _is_top_document(request):
            self.status = response.status
        if kind := _ANSWERED_KINDS.get(request.resource_type):
            body = (request.post_data_buffer or b"").decode(errors="replace")
            self.answers.append((requests.Request(request.method, request.url, kind, body), response.status))
        if response.status >= 400 and not response.url.endswith("/favicon.ico"):
            self._note("network", f"{response.status} {request.method} {response.url}")
        self.on_answer(_answer_of(response))
        if self.request_log:
            self.request_log.add(response)

    def _on_end(self, request: Request) -> None:
        self.release(request)
        self._requests.pop(request, None)
        self._last_traffic = time.monotonic()

    def _on_failure(self, request: Request) -> None:
        self._on_end(request)
        is_called_off = request.failure == "net::ERR_ABORTED"  # by the page, which has moved on
        self.on_answer(
            requests.SiteAnswer(request.method, request.url, failure="" if is_called_off else str(request.failure))
        )
        if not is_called_off:
            self._note("network", f"{request.failure} {request.method} {request.url}")

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._note("console", message.text)

    def _note(self, kind: str, message: str) -> None:
        self._errors[kind].append(one_line(message, 500))


def _answer_of(response: Response) -> requests.SiteAnswer:
    async def read_json() -> str:
        with contextlib.suppress(PlaywrightError, UnicodeDecodeError):  # the page has moved on
            return await response.text()
        return ""

    request, headers = response.request, response.headers
    is_json = "json" in headers.get("content-type", "")
    return requests.SiteAnswer(
        request.method,
        request.url,
        response.status,
        leads_to=headers.get("location", ""),
        read_json=read_json if is_json else None,
    )


def _is_top_document(request: Request) -> bool:
    try:
        return request.is_navigation_request() and not request.frame.parent_frame
    except PlaywrightError:  # a pop-up's first request has no frame yet
        return True


def _last_two_labels(url: str) -> list[str]:
    """Tell roughly whose host it is. That only decides what is waited for, so the list of suffixes is not loaded."""
    return (urlsplit(url).hostname or "").split(".")[-2:]
