"""Sees every request of a tab. It aborts, and never holds: a held request is sent if we die."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import urldefrag

from openfang.core import actions
from openfang.core.approvals import ApprovalKind
from openfang.core.hosts import host_of
from openfang.core.policy import Policy
from openfang.core.requests import Request
from openfang.web.door.bars import Bar, Bars
from openfang.web.door.intent import Intent
from openfang.web.door.writes import Writes
from openfang.web.gate import domains
from openfang.web.gate.marks import content_mark, operation_mark, signature
from openfang.web.gate.network import Suspicion, judge_request
from openfang.web.gate.operations import changes_state, is_poll, is_routine, is_telemetry, is_write

SUSPICION_SECONDS = 20  # how long after an action a request may still be its doing
REPEAT_SECONDS = 30


@dataclass
class Allowance:
    """What one yes lets through: each request once."""

    link: str
    is_open: bool = True
    sent: set[str] = field(default_factory=set)
    changes: int = 0
    loaded_page: bool = False
    fetched: bool = False
    used_socket: bool = False
    last_sent: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class Stop:
    """A request that was aborted, for a person to be asked about."""

    cause: Intent
    kind: ApprovalKind
    reason: str
    is_strong: bool = False  # the request itself shows that it pays
    by_script: bool = True  # so the page lives on, and may remember it


class RequestFilter:
    def __init__(self, policy: Policy, bars: Bars, on_stop: Callable[[Stop], None]) -> None:
        self.policy = policy
        self.saw_internet = False
        self.refused: str | None = None  # why the current action's page was not loaded
        self.reloadable = True  # the page came from a plain GET
        self.cause: Intent | None = None
        self.paying_control = ""  # the label of what the latest yes was for
        self.wrote = False  # the current action has sent something that should not be sent twice
        self.dropped_repeat = False  # a payment that was stopped earlier has tried to leave, during this action
        self.stopped_operations: set[str] = set()  # the marks of what the current action was stopped from sending
        self.writes = Writes()
        self._bars = bars
        self._on_stop = on_stop
        self._caused_at = 0.0
        self._was_stopped = False
        self._left_page = False
        self._page_bars: dict[str, str] = {}  # operations that only the open page's own memory could repeat
        self._senders: dict[str, str] = {}  # the label of the control that first sent each stopped request
        self._allowance: Allowance | None = None
        self._paid_pages: set[str] = set()

    @property
    def is_paying(self) -> bool:
        return self._allowance is not None and self._allowance.is_open

    @property
    def page_holds_a_payment(self) -> bool:
        """Whether a payment that was stopped may still be in the page's memory."""
        return bool(self._page_bars)

    @property
    def sent_over_socket(self) -> bool:
        """The latest yes sent a WebSocket message, whose answer we cannot see."""
        return self._allowance is not None and self._allowance.used_socket

    def expect(self, intent: Intent) -> None:
        """Take this action as the cause of what is sent next. After a wait or a scroll, the one before it still is."""
        self.refused, self.dropped_repeat = None, False
        if not intent.is_passive or self.cause is None:
            self.cause, self._caused_at, self._left_page = intent, time.monotonic(), False
            self.wrote, self._was_stopped, self.stopped_operations = False, False, set()

    def open_allowance(self, intent: Intent) -> Allowance:
        self.paying_control = intent.label
        self._allowance = Allowance(link=urldefrag(intent.address).url)
        return self._allowance

    def forget_allowance(self) -> None:
        """Drop the allowance of a click that paid nothing, so that whatever it still sends needs a new yes."""
        self._allowance = None

    def bar_for_this_page_only(self) -> None:
        """Let the bars on what was just stopped end with the page, since no storage holds it any more."""
        self._page_bars |= dict.fromkeys(self.stopped_operations, self.cause.amount if self.cause else "")
        self._bars.lift(self.stopped_operations)

    def leave_page(self) -> None:
        self._page_bars.clear()

    def allows(self, request: Request) -> bool:
        is_page = request.kind == "Document"
        reason = domains.refusal(
            request.url, self.policy, from_internet=self.saw_internet, is_page=is_page, resolved=request.resolved
        )
        if reason:
            if request.url.startswith(("blob:", "data:", "chrome-extension:")):  # the page's own, or the PDF viewer
                return True
            if request.main_frame and is_page:
                self.refused = f"{host_of(request.url) or 'That address'} was not opened: {reason}."
            return False
        paying, bar = self.is_paying, self._bar_against(request)
        if bar and not self._is_covered_by_yes(bar):
            self._refuse_again(request, bar)
            return False
        may_go = self._allow_once(request) if paying else self._judge(request)
        if not may_go:
            if bar:
                self._bar(request, bar.amount)  # the page held it twice
            return False
        if bar:
            self._bars.lift([content_mark(request), operation_mark(request)])
            self._page_bars.pop(operation_mark(request), None)
        self.wrote |= is_write(request)
        is_caused = self.cause is not None and self._is_still_acting
        self.writes.note(request, is_caused=is_caused, is_payment=paying)
        if is_page and request.main_frame:
            self._left_page = True
            self.reloadable = request.method == "GET" and not paying
            self.saw_internet |= domains.is_on_internet(request.url, request.resolved)
        return True

    def _allow_once(self, request: Request) -> bool:
        """Let a request through under a yes, unless it repeats a change that this yes has sent already."""
        allowance = self._allowance
        assert allowance
        if request.redirected or is_telemetry(request):
            return True
        if changes_state(request) or request.url == allowance.link:
            mark = signature(request)
            if mark in allowance.sent and not is_poll(request):
                self._bar(request, self.cause.amount if self.cause else "")
                return False
            allowance.sent.add(mark)
            allowance.changes += 1
            allowance.used_socket |= request.method == "WS"
            if request.kind == "Document":
                self._paid_pages.add(mark)
        allowance.loaded_page |= request.kind == "Document"
        allowance.fetched |= request.kind in ("XHR", "Fetch")
        allowance.last_sent = time.monotonic()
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
            self._stop(request, Stop(cause, "payment", ruling.reason, ruling.is_strong))
        elif ruling.outcome == "send" and self._is_unasked_submit(request, cause):
            self._stop(request, Stop(cause, "submit", "it would send a form"))
            return False
        return ruling.outcome == "send"

    def _stop(self, request: Request, stop: Stop) -> None:
        self._bar(request, stop.cause.amount)
        self._was_stopped = True
        self._senders[content_mark(request)] = stop.cause.label
        if request.kind != "Document":
            self.stopped_operations.add(operation_mark(request))
        self._on_stop(replace(stop, by_script=request.kind != "Document"))

    def _bar(self, request: Request, amount: str) -> None:
        """Bar a script's request from being sent later. A page's own form is judged anew at each click."""
        if request.kind != "Document":
            self._bars.add([content_mark(request), operation_mark(request)], amount)

    def _bar_against(self, request: Request) -> Bar | None:
        if bar := self._bars.against(request):
            return bar
        mark = operation_mark(request) if self._page_bars else ""
        return Bar(mark, self._page_bars[mark], is_exact=False) if mark in self._page_bars else None

    def _is_covered_by_yes(self, bar: Bar) -> bool:
        """Whether a yes lifts this bar. One to $12 does not let out the $500 that still lies in the page's outbox."""
        cause = self.cause
        if cause is None:
            return False
        is_approved = self.is_paying or (cause.is_approved and self._is_recent)
        return is_approved and (not bar.is_exact or bar.amount == cause.amount)

    def _refuse_again(self, request: Request, bar: Bar) -> None:
        """Drop a barred request. Where a button may have sent it, ask a person, so that no write is lost unseen."""
        cause = self.cause
        if cause is None or self._was_stopped or self.is_paying:
            return
        is_anothers = self._senders.get(bar.mark, cause.label) != cause.label
        is_pressed = cause.is_press and self._is_still_acting and not is_anothers
        ruling = judge_request(request, self._suspicion(request, cause)) if is_pressed else None
        if ruling and ruling.outcome == "ask":
            self._stop(request, Stop(cause, "payment", ruling.reason, ruling.is_strong))
        elif is_pressed and not bar.is_exact:
            reason = f"the page may still hold a payment that was stopped earlier ({bar.amount or 'amount unknown'})"
            self._stop(request, Stop(cause, "payment", f"{reason}, and this request could carry it", is_strong=True))
        else:
            self.dropped_repeat = True

    def _is_unasked_submit(self, request: Request, cause: Intent) -> bool:
        asks = self.policy.ask_before == "submits" and self.policy.actor == "task"
        is_its_doing = self._is_still_acting and not cause.is_approved
        return asks and is_its_doing and cause.may_send_form and is_write(request)

    @property
    def _is_recent(self) -> bool:
        return time.monotonic() - self._caused_at <= SUSPICION_SECONDS

    @property
    def _is_still_acting(self) -> bool:
        """Whether the last action is recent, and its page is still open."""
        return self._is_recent and not self._left_page

    def _repeats_payment(self, request: Request, cause: Intent) -> bool:
        allowance = self._allowance
        if allowance is None or (not changes_state(request) and request.url != allowance.link):
            return False
        if isinstance(cause.action, actions.History):
            return signature(request) in self._paid_pages
        is_an_echo = self._caused_at < allowance.last_sent or not is_routine(request)
        return (
            time.monotonic() - allowance.last_sent < REPEAT_SECONDS
            and is_an_echo
            and signature(request) in allowance.sent
        )

    def _suspicion(self, request: Request, cause: Intent) -> Suspicion:
        """Return what to suspect of a request.

        A new page may load its data, but may not send a form by itself for an action that was in doubt.
        """
        was_paid = self._allowance is not None and self._caused_at < self._allowance.last_sent
        if not self._is_recent or was_paid or (self._left_page and request.kind != "Document"):
            return Suspicion(scenes=() if self._left_page else cause.scenes)
        return replace(cause.suspicion, scripted=False) if self._left_page else cause.suspicion
