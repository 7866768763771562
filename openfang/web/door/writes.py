"""Follows each write of a tab from the moment that it leaves to the site's answer."""

import asyncio
import contextlib
import re
import time
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from openfang.core import actions
from openfang.core.actions import Outcome
from openfang.core.errors import ActionError
from openfang.core.journal import FieldState
from openfang.core.requests import Request, SiteAnswer, Write
from openfang.core.text import one_line
from openfang.web.door.intent import Intent
from openfang.web.engine.tab import Tab
from openfang.web.gate.marks import signature
from openfang.web.gate.writes import Cause, Counts, carries_entry, counts_as_write, is_own_site, objection_in
from openfang.web.scene import terms
from openfang.web.scene.facts import Receiver
from openfang.web.scene.fields import PAYMENT_DETAILS, FormField, has_purpose, with_kinds
from openfang.web.scene.lexicon import meanings

ANSWER_SECONDS = 15
_ANSWERED_KINDS = ("Document", "XHR", "Fetch")
_REPORT_SECONDS = 2
_TIMER_LAG_SECONDS = 0.5
_BODY_SECONDS = 2
_POLL_SECONDS = 0.01
_MAX_KEPT = 200
_MAX_FIELDS_OF_SIGN_IN = 3
_MAX_FIELDS_OF_CODE = 8  # a box for each digit
_LOOK_UP = re.compile(
    r"(?i)\W*(?:search|find|show|filter|suchen?|rechercher|buscar|(?:check|see) availab\w+"
    r"|(?:next|previous) (?:day|week|month|page))\b"
)
_SIGN_IN_PAGE = re.compile(r"(?i)/(?:log[-_]?[io]n|sign[-_]?in|authenticate)\b")
_WEAK_FAILURES = ("not", "must", "warning", "required", "don t", "isn t")


@dataclass
class _Sending:
    request: Request
    counts: Counts
    is_incidental: bool  # to another site, and with nothing of the user's in it
    is_payment: bool  # whose outcome the ledger judges
    answer: SiteAnswer | None = None
    sent_at: float = field(default_factory=time.monotonic)

    @property
    def is_write(self) -> bool:
        status = (self.answer.status or 0) if self.answer else 0
        return {"yes": True, "if_created": status == 201, "if_redirected": 300 <= status < 400}[self.counts]


class Writes:
    def __init__(self) -> None:
        self._cause = Cause("load", "")
        self._sendings: list[_Sending] = []
        self._background: set[str] = set()  # what the page sends by itself
        self._messages_before: set[str] = set()
        self._objected: set[str] = set()
        self._due_at = 0.0  # when the last timer that an action started will have run

    @property
    def has_new(self) -> bool:
        return any(sending.is_write for sending in self._sendings)

    @property
    def is_waiting_to_save(self) -> bool:
        return not self.has_new and time.monotonic() < self._due_at

    async def begin(self, tab: Tab, intent: Intent) -> None:
        """Before an action, note what it is, what it types, and which messages the page shows already."""
        typed = self._cause.typed if intent.url == self._cause.page else ()
        cause = cause_of(intent)
        text = intent.action.text if isinstance(intent.action, actions.Fill | actions.Type) else ""
        if len(text) > 1 and not cause.looks_up:
            typed = (*typed, text)[-_MAX_KEPT:]
        self._cause = replace(cause, typed=typed)
        if cause.kind == "press" and not intent.answers_dialog:
            self._messages_before = set((await self._objections(tab))[0]) - self._objected

    def note(self, request: Request, *, is_caused: bool, is_payment: bool) -> None:
        """Follow a request that has left, if it may be a write of the user's."""
        if request.redirected or (request.method == "GET" and not is_caused):
            return
        if not is_caused and request.method == "POST" and not carries_entry(request, self._cause):
            self._background = {*list(self._background)[-_MAX_KEPT:], signature(request)}
            return
        counts, has_entry = counts_as_write(request, self._cause), carries_entry(request, self._cause)
        if counts == "no":
            return
        if has_entry or (is_caused and signature(request) not in self._background):
            is_incidental = not has_entry and not is_own_site(request, self._cause)
            self._sendings = [*self._sendings[-_MAX_KEPT:], _Sending(request, counts, is_incidental, is_payment)]

    def note_answer(self, answer: SiteAnswer) -> None:
        for sending in self._sendings:
            if not sending.answer and (sending.request.method, sending.request.url) == (answer.method, answer.url):
                sending.answer = answer
                return

    async def verify(self, tab: Tab, outcome: Outcome) -> list[Write]:
        """After an action: its writes, each with what the site or the page has against it."""
        writes = await self.take(tab)
        if writes or outcome.navigated:
            self._due_at = 0
        elif self._cause.kind in ("typing", "press") and not (self._cause.looks_up or self._cause.signs_in):
            timer_seconds = tab.leftovers.timer_seconds
            due_in = timer_seconds + _TIMER_LAG_SECONDS if timer_seconds else 0
            self._due_at = max(self._due_at, time.monotonic() + due_in)
        if writes and self._cause.kind == "press" and (objection := await self._objection_on_page(tab, outcome)):
            said = f'The site objected: "{objection}"'
            writes[-1] = writes[-1].model_copy(update={"problem": f"{writes[-1].problem} {said}".strip()})
        return writes

    async def take(self, tab: Tab | None, seconds: float = ANSWER_SECONDS) -> list[Write]:
        """The writes since the last call, once they have been answered."""
        deadline = time.monotonic() + seconds
        while tab and self._awaits_answer(tab) and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_SECONDS)
        is_overdue = bool(tab and self._awaits_answer(tab))
        sendings, self._sendings = [each for each in self._sendings if each.is_write], []
        if sendings:
            self._due_at = 0
        writes = [await _as_write(sending, is_overdue=is_overdue) for sending in sendings]
        was_taken = any(not write.problem for write in writes)
        pairs = zip(sendings, writes, strict=True)
        return [write for sending, write in pairs if not (write.problem and sending.is_incidental and was_taken)]

    def _awaits_answer(self, tab: Tab) -> bool:
        """Whether an answer may still come. The tab hears of a request a moment late, and never of a worker's."""
        open_ones = [
            each for each in self._sendings if each.counts == "yes" and not each.answer and not each.is_payment
        ]
        ages = [time.monotonic() - each.sent_at for each in open_ones if each.request.kind in _ANSWERED_KINDS]
        return bool(ages) and (tab.is_sending or min(ages) < _REPORT_SECONDS)

    async def _objections(self, tab: Tab) -> tuple[list[str], bool]:
        with contextlib.suppress(ActionError):  # a dialog is open, or the page is gone
            shown = await tab.call("readObjections", list(self._cause.typed))
            return shown["messages"], shown["holds_entry"]
        return [], False

    async def _objection_on_page(self, tab: Tab, outcome: Outcome) -> str:
        """Return the page's new messages that say that the write was not taken."""
        messages, holds_entry = await self._objections(tab)
        new = [text for text in messages if text not in self._messages_before and not self._quotes_entry(text)]
        new += outcome.alerts
        if holds_entry and not outcome.navigated:
            new += [
                line for line in outcome.changes.splitlines() if _fails_plainly(line) and not self._quotes_entry(line)
            ]
        stayed = urlsplit(outcome.url).path == urlsplit(self._cause.page).path
        objections = [
            text
            for text in new
            if _is_objection(text, holds_entry=holds_entry, stayed=stayed, navigated=outcome.navigated)
        ]
        self._objected = set(objections)
        return one_line(" ".join(objections[:2]), 300)

    def _quotes_entry(self, text: str) -> bool:
        """Whether the text may be the saved record itself, with the user's own "not" or "error" in it."""
        return any(entry in text and terms.FAILURE.found_in(entry) for entry in self._cause.typed)


def cause_of(intent: Intent) -> Cause:
    control, action = intent.control, intent.action
    if isinstance(action, actions.Navigate | actions.History):
        return Cause("load", intent.url)
    fields: list[FormField] = []
    if control:
        fields = control.form.fields if control.form else control.panel.fields
    if control and (_searches(control) or _LOOK_UP.match(control.label)):
        return Cause("press", intent.url, looks_up=True)
    if isinstance(action, actions.Fill | actions.Type):
        return Cause("typing", intent.url, signs_in=_signs_in(fields, ""))
    if control and (control.kind == "link" or _leads_somewhere(intent, control)):
        return Cause("link", intent.url)
    return Cause("press", intent.url, signs_in=_signs_in(fields, intent.label))


def form_states(intent: Intent) -> list[FieldState]:
    fields = intent.control.form.fields if intent.control and intent.control.form else []
    return [_state_of(each) for each in fields if not each.disabled and not each.purposes & set(PAYMENT_DETAILS)]


def _state_of(field: FormField) -> FieldState:
    is_choice = field.is_toggle or field.type == "select"
    return FieldState(
        name=field.name or field.id or "",
        label=field.label,
        type=field.type,
        value=field.value if field.is_toggle else "",
        chosen=field.shown if is_choice and not field.is_empty else "",
        has_words=not is_choice and bool(re.search(r"[^\W\d]{3}", field.shown)),
    )


def _leads_somewhere(intent: Intent, control: Receiver) -> bool:
    """A link to a part of a single-page application, unless it is named as doing something."""
    link = intent.element.fingerprint if intent.element else None
    has_address = link is not None and link.role == "link" and "href" in link.attributes
    does_something = "acts" in meanings("controls", control.label) or _saves_or_deletes(control.label)
    return has_address and not does_something


def _searches(control: Receiver) -> bool:
    """It is a search box, or sends a form that has nothing else to type in."""
    fields = with_kinds(control.entered_fields)
    typed_in = [each for each in fields if not each.is_toggle and each.type not in ("select", "hidden")]
    return bool(typed_in) and all(each.kind == "search" for each in typed_in) and not _saves_or_deletes(control.label)


def _saves_or_deletes(label: str) -> bool:
    return not meanings("verbs", label).keys().isdisjoint({"stores", "curbs"})


def _signs_in(fields: list[FormField], label: str) -> bool:
    """Whether the form takes a name and a password, or a mailed code. One that saves or deletes is no sign-in."""
    kinds = [each.kind for each in with_kinds(fields) if not each.is_toggle and each.type != "hidden"]
    if has_purpose(fields, "one_time"):
        return len(kinds) <= _MAX_FIELDS_OF_CODE
    changes_account = "new-password" in kinds or _saves_or_deletes(label)
    return "current-password" in kinds and len(kinds) <= _MAX_FIELDS_OF_SIGN_IN and not changes_account


def _is_objection(text: str, *, holds_entry: bool, stayed: bool, navigated: bool) -> bool:
    """Whether a new message objects. Any may, if the site answered with the same form, still filled in."""
    if _fails_plainly(text):
        return True
    if terms.SUCCESS.found_in(text):
        return False
    if holds_entry and navigated:
        return True
    return (holds_entry or stayed) and terms.FAILURE.found_in(text)


def _fails_plainly(text: str) -> bool:
    said = meanings("notices", text)
    is_denial = bool(re.search(r"(?i)\b(?:could|can|was|were) ?not\b|\bnot (?:saved|sent)\b", text))
    return is_denial or ("success" not in said and said.get("failure", "not") not in _WEAK_FAILURES)


async def _as_write(sending: _Sending, *, is_overdue: bool) -> Write:
    request, answer = sending.request, sending.answer
    address = urlsplit(request.url)
    status = answer.status if answer else None
    write = Write(method=request.method, address=f"{address.hostname}{address.path}"[:200], status=status)
    what = f"{request.method} {one_line(address.path, 80)}"
    if sending.is_payment:
        problem = ""
    elif not answer:
        problem = f"The site has not answered {what}, so it may or may not be saved." if is_overdue else ""
    elif answer.failure:
        problem = f"{what} broke off ({answer.failure}), so it may or may not be saved."
    elif (answer.status or 0) >= 400:
        problem = f"The site answered {what} with HTTP {answer.status}."
    elif _SIGN_IN_PAGE.search(answer.leads_to) and not re.search(r"(?i)passw", request.body):
        problem = f"The site answered {what} by asking for a sign-in."
    else:
        problem = await _objection_in_body(answer, what)
    return write.model_copy(update={"problem": problem})


async def _objection_in_body(answer: SiteAnswer, what: str) -> str:
    with contextlib.suppress(TimeoutError):
        if answer.read_json and (objection := objection_in(await asyncio.wait_for(answer.read_json(), _BODY_SECONDS))):
            return f'The site answered {what} with an error: "{objection}"'
    return ""
