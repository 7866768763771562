"""Sees every request of a tab. It aborts, and never holds: a held request is sent if we die."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import urldefrag

from openfang.core import actions
from openfang.core.policy import Policy
from openfang.core.requests import Request
from openfang.session.intent import Intent
from openfang.web.gate import domains
from openfang.web.gate.network import Suspicion, judge_request
from openfang.web.gate.operations import changes_state, is_poll, is_routine, is_telemetry, signature

SUSPICION_SECONDS = 20  # how long after an action a request may still be its doing
REPEAT_SECONDS = 30


@dataclass
class Window:
    """What one yes lets through: each request once."""

    link: str
    is_open: bool = True
    sent: set[str] = field(default_factory=set)
    changes: int = 0
    loaded_page: bool = False
    fetched: bool = False
    used_socket: bool = False
    last_sent: float = field(default_factory=time.monotonic)


class Watch:
    def __init__(self, policy: Policy, on_stop: Callable[[Intent, str], None]) -> None:
        self.policy = policy
        self.saw_internet = False
        self.refused: str | None = None  # why the current action's page was not loaded
        self.reloadable = True  # the page came from a plain GET
        self.cause: Intent | None = None
        self.paying_control = ""  # the label of what the latest yes was for
        self._on_stop = on_stop
        self._caused_at = 0.0
        self._left_page = False
        self._window: Window | None = None
        self._paid_pages: set[str] = set()

    @property
    def is_paying(self) -> bool:
        return self._window is not None and self._window.is_open

    @property
    def sent_over_socket(self) -> bool:
        """The latest yes sent a WebSocket message, whose answer we cannot see."""
        return self._window is not None and self._window.used_socket

    def expect(self, intent: Intent) -> None:
        """Waiting or scrolling does not clear the suspicion that the action before it raised."""
        self.refused = None
        if not intent.is_passive or self.cause is None:
            self.cause, self._caused_at, self._left_page = intent, time.monotonic(), False

    def open_window(self, intent: Intent) -> Window:
        self.paying_control = intent.label
        self._window = Window(link=urldefrag(intent.address).url)
        return self._window

    def allows(self, request: Request) -> bool:
        is_page = request.kind == "Document"
        reason = domains.refusal(
            request.url, self.policy, from_internet=self.saw_internet, is_page=is_page, resolved=request.resolved
        )
        if reason:
            if request.url.startswith(("blob:", "data:", "chrome-extension:")):  # the page's own, or the PDF viewer
                return True
            if request.main_frame and is_page:
                self.refused = f"{domains.host_of(request.url) or 'That address'} was not opened: {reason}."
            return False
        paying = self.is_paying
        if not (self._once(request) if paying else self._judge(request)):
            return False
        if is_page and request.main_frame:
            self._left_page = True
            self.reloadable = request.method == "GET" and not paying
            self.saw_internet |= domains.is_on_internet(request.url, request.resolved)
        return True

    def _once(self, request: Request) -> bool:
        window = self._window
        assert window
        if request.redirected or is_telemetry(request):
            return True
        if changes_state(request) or request.url == window.link:
            mark = signature(request)
            if mark in window.sent and not is_poll(request):
                return False
            window.sent.add(mark)
            window.changes += 1
            window.used_socket |= request.method == "WS"
            if request.kind == "Document":
                self._paid_pages.add(mark)
        window.loaded_page |= request.kind == "Document"
        window.fetched |= request.kind in ("XHR", "Fetch")
        window.last_sent = time.monotonic()
        return True

    def _judge(self, request: Request) -> bool:
        cause = self.cause
        if cause is None:
            return True
        if self._repeats_payment(request, cause):
            if request.main_frame and request.kind == "Document":
                self.refused = "That would send a payment again, so it was stopped."
            return False
        ruling = judge_request(request, self._suspicion(request, cause))
        if ruling.outcome == "ask":
            self._on_stop(cause, ruling.reason)
        return ruling.outcome == "send"

    def _repeats_payment(self, request: Request, cause: Intent) -> bool:
        window = self._window
        if window is None or (not changes_state(request) and request.url != window.link):
            return False
        if isinstance(cause.action, actions.History):
            return signature(request) in self._paid_pages
        is_an_echo = self._caused_at < window.last_sent or not is_routine(request)
        return time.monotonic() - window.last_sent < REPEAT_SECONDS and is_an_echo and signature(request) in window.sent

    def _suspicion(self, request: Request, cause: Intent) -> Suspicion:
        """A new page may load its data, but may not send a form by itself for an action that was in doubt."""
        has_lapsed = time.monotonic() - self._caused_at > SUSPICION_SECONDS
        was_paid = self._window is not None and self._caused_at < self._window.last_sent
        if has_lapsed or was_paid or (self._left_page and request.kind != "Document"):
            return Suspicion(pages=() if self._left_page else cause.pages)
        return replace(cause.suspicion, scripted=False) if self._left_page else cause.suspicion
