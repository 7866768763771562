"""One page, as a task or a direct command may act on it."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from openfang.core import actions
from openfang.core.actions import Action, Outcome, Target
from openfang.core.approvals import Approval
from openfang.core.data import Json, new_id, now
from openfang.core.errors import ActionError
from openfang.core.events import Emit, Event, PageVisited, Progress, ScreenshotTaken, Warned
from openfang.core.journal import Acted, FieldState, Followed
from openfang.core.policy import Policy
from openfang.core.requests import Write, refusal_among
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.web.door import handover
from openfang.web.door.advice import Adviser
from openfang.web.door.bars import Bars
from openfang.web.door.carts import CartHolds
from openfang.web.door.credentials import Credentials
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent
from openfang.web.door.payment import Payment
from openfang.web.door.permission import is_irreversible, question_before
from openfang.web.door.questions import Questions, stop_for
from openfang.web.door.request_filter import Stop
from openfang.web.door.second_reader import with_second_reading
from openfang.web.door.takeover import Takeover
from openfang.web.door.view import PageView
from openfang.web.door.writes import ANSWER_SECONDS, cause_of, form_states
from openfang.web.engine.browsers import Browsers
from openfang.web.gate.domains import look_alike_warning
from openfang.web.gate.rule import Decision
from openfang.web.scene.urls import is_checkout_address

if TYPE_CHECKING:
    from openfang.web.door.fetch import Fetched

_BANK_ANSWER_SECONDS = 10
_POLL_SECONDS = 0.02
_MAY_TOGGLE = ("checkbox", "switch", "menuitemcheckbox", "button", "generic")
_LOADS = (actions.Navigate, actions.History)
_CLICKS_AND_LOADS = (actions.Click, actions.Press, *_LOADS)


class GuardedPage(PageView):
    def __init__(
        self,
        key: str,
        profile: str | None,
        policy: Policy,
        emit: Emit,
        *,
        home: Home,
        browsers: Browsers,
        store: Store,
        vault: Vault,
        carts: CartHolds,
        bars: Bars,
    ) -> None:
        credentials = Credentials(vault, self._warn)
        super().__init__(Door(browsers, profile, policy, credentials, store, bars, self._on_request_stopped))
        self.key = key
        self.emit = emit
        self.pages_visited = 0
        self.screenshots: list[str] = []
        self.happened: list[Acted | Followed] = []  # since the task's journal last took them
        self.cart_changed = False
        self.vet: Callable[[Action, str], None] | None = None  # sees each action and the page's URL first; may raise
        self.adviser: Adviser | None = None  # for skills
        self.second_reader: Adviser | None = None  # for the gate
        self._home = home
        self._store = store
        self._carts = carts
        self._questions = Questions(key, self._door, store, home, self._emit)
        self._turn = asyncio.Lock()
        self.takeover = Takeover(self._door, self._turn)
        self._warned: set[str] = set()
        self._stopped: asyncio.Task[Approval] | None = None  # the question about a request that was aborted
        self._bank_check: tuple[str, asyncio.Task[Approval]] | None = None

    def bind(self, policy: Policy, emit: Emit) -> None:
        """A new task starts with clean counts, on the same page."""
        if policy.task_id != self.policy.task_id:
            self.pages_visited, self.screenshots, self.happened = 0, [], []
            self.cart_changed = self.credentials.typed_password = False
            self.vet = self.adviser = self.second_reader = self._stopped = None
            self._warned.clear()
            self.purchases.clear()
            if tab := self._door.open_tab:
                tab.clear_errors()
        self.policy, self.emit = policy, emit

    async def close(self) -> None:
        """Closes the tab. The next action opens another."""
        if self._stopped:
            await self._door.undo_stopped()
        await self._door.close()
        if self._bank_check:
            await self._bank_check[1]

    def is_open_otherwise(self, *, headless: bool) -> bool:
        """A tab keeps the setting that it was opened under."""
        return self._door.open_tab is not None and self._door.opened_headless != headless

    def progress(self, text: str) -> None:
        self.emit(Progress(text=self.mask(text)))

    @contextlib.contextmanager
    def uncounted(self) -> Iterator[None]:
        """Keep a skill's own checks from using up the limit on pages, which is there to end a task that wanders."""
        pages, self.pages_visited = self.pages_visited, 0
        try:
            yield
        finally:
            self.pages_visited = pages

    def note_internet(self) -> None:
        """Text from the internet reached the task some other way, such as a web search."""
        self._door.request_filter.saw_internet = True

    async def act(self, action: Action) -> Outcome:
        """The only way to do anything to a page."""
        if isinstance(action, actions.Fill | actions.Type) and action.submit:
            return await self._type_and_submit(action)
        async with self._turn:
            await self._raise_if_request_stopped()
            self._check_limits(action)
            if self.vet:
                self.vet(action, self.url)
            intent = await with_second_reading(await self._door.assess(action), self.second_reader, self.credentials)
            handover.refuse_to_solve(intent)
            await self._wait_for_cart(intent)
            if kind := await question_before(intent, self._door.request_filter, self._questions):
                asked = await self._questions.ask(kind, await self._from_cart(intent) if kind == "checkout" else intent)
                self._carts.release(self.policy.task_id or "")
                raise stop_for(asked)
            if self.policy.actor == "task" and _leaves_page(intent):
                await self.finish_work()
            try:
                with self._door.http_sign_in.stopping_if_unanswered():
                    outcome = await self._perform(intent)
            finally:
                await self._raise_if_request_stopped()
            await self._linger(intent, outcome)
            await handover.check_arrival(self._door, intent, outcome)
            return outcome

    def take_happened(self) -> list[Acted | Followed]:
        happened, self.happened = self.happened, []
        return happened

    async def finish_work(self, *, write_within: float = 0, download_within: float = 0) -> Followed:
        """Waits for what the last actions still have to do, such as an autosave or a slow download.

        A write or a download that is known to be due is waited for up to the given seconds.
        """
        writes, deadline = self._door.request_filter.writes, time.monotonic() + write_within
        while self._door.open_tab and not self._stopped:
            if not writes.is_waiting_to_save and (writes.has_new or time.monotonic() >= deadline):
                break
            await asyncio.sleep(_POLL_SECONDS)
        tab = self._door.open_tab
        followed = await self.note_late_writes(ANSWER_SECONDS)
        if tab and (downloads := await tab.late_downloads(download_within)):
            self.happened.append(Followed(downloads=downloads))
            followed = followed.model_copy(update={"downloads": downloads})
        await self._raise_if_request_stopped()
        return followed

    async def note_late_writes(self, seconds: float = 0) -> Followed:
        followed = Followed(
            writes=self._masked(await self._door.request_filter.writes.take(self._door.open_tab, seconds))
        )
        if followed.writes:
            self.happened.append(followed)
        return followed

    async def explain(self, target: Target) -> Decision:
        return (await self._door.assess(actions.Click(target=target))).decision

    async def pending_for(self, target: Target) -> Approval | None:
        """The open question about a click on this very control, for the order that the page shows now."""
        return await self._questions.pending_for(await self._door.assess(actions.Click(target=target)))

    async def ask_checkout(self) -> NoReturn:
        if intent := await self._door.way_to_checkout():
            raise stop_for(await self._questions.ask("checkout", intent))
        raise ActionError("This page has no way to a checkout.", "not_found")

    async def ask_before_filling_checkout(self) -> None:
        """Ask the checkout question about the page itself, where the cart is the checkout and no click enters it."""
        if self.policy.actor == "task" and self.policy.approval_mode:
            intent = await self._door.assess(actions.Navigate(url=self.url))
            if intent.decision.verdict == "checkout" and not await self._questions.checkout_was_approved(intent.origin):
                raise stop_for(await self._questions.ask("checkout", intent))

    async def carry_out(self, approval: Approval) -> Approval:
        """Do what was held for an approval. The ledger must hold the yes already."""
        async with self._turn:
            payment = Payment(approval, self._door, self._questions, self._store, self._record, self._question_of_stop)
            with contextlib.suppress(ActionError):
                await self._question_of_stop()
            result = await payment.carry_out()
            if result.state == "dispatched":
                self._bank_check = approval.id, asyncio.create_task(payment.await_bank())
            elif approval.kind == "checkout" and (arrival := await self._door.arrival()):
                self._door.digest_on_load = arrival.digest
            return result

    async def retry_http_sign_in(self) -> None:
        """Loads the page again that stopped at its server's request for a password, which the vault may hold by now."""
        if (prompt := self._door.http_sign_in.unanswered) and prompt.method == "GET":
            await self.act(actions.Navigate(url=prompt.url))

    async def enter_code(self, code: str) -> bool:
        """Type a code that a person was sent, for a sign-in or a bank's check. False if the page asks for none."""
        if entry := await handover.code_entry(self._door, code.strip()):
            await self.act(entry)
        return entry is not None

    async def bank_outcome(self) -> Approval | None:
        """The payment whose bank asked for the person, after a short wait for that check to end."""
        if not self._bank_check:
            return None
        approval_id, check = self._bank_check
        await asyncio.wait([check], timeout=_BANK_ANSWER_SECONDS)
        return await self._store.approvals.get(approval_id)

    async def fetch(self, url: str) -> "Fetched":
        from openfang.web.door.fetch import fetch  # httpx is slow to import

        await self.credentials.load()
        if self.vet:
            self.vet(actions.Navigate(url=url), self.url)
        return await fetch(self._door, url)

    async def screenshot(self, *, path: Path | None = None, full: bool = False, refs: bool = False) -> Path:
        path = path or self._home.screenshots / f"{now():%Y%m%d-%H%M%S}-{new_id()[:4]}.png"
        image = await (await self.tab()).screenshot(full=full, refs=refs, jpeg=path.suffix.lower() in (".jpg", ".jpeg"))
        try:
            await asyncio.to_thread(write_atomically, path, image)
        except OSError as error:
            raise ActionError(f"The screenshot could not be saved as {path}: {error.strerror}.") from None
        self.screenshots.append(str(path))
        self.emit(ScreenshotTaken(path=str(path)))
        return path

    async def _type_and_submit(self, action: actions.Fill | actions.Type) -> Outcome:
        """Type, then press Enter as a second action, so that it is judged with the text in place."""
        typed = await self.act(action.model_copy(update={"submit": False}))
        if typed.navigated:  # the page sent the form by itself
            return typed
        sent = await self.act(actions.Press(key="Enter"))
        if sent.changes == actions.NO_CHANGE != typed.changes:  # a search may answer each key
            sent = sent.model_copy(update={"changes": f"{typed.changes}\n(Enter changed nothing more.)"})
        return sent.model_copy(update={"element": typed.element})

    async def _wait_for_cart(self, intent: Intent) -> None:
        checks_out = intent.decision.verdict == "checkout" or is_checkout_address(intent.url)
        if self.profile and (task_id := self.policy.task_id) and (checks_out or intent.adds_to_cart):
            await self._carts.wait_for_turn(self.profile, intent.origin, task_id, hold=checks_out)

    def _check_limits(self, action: Action) -> None:
        policy = self.policy
        if isinstance(action, actions.Fill | actions.Type) and not policy.allow_typing:
            self._warn("typing_refused", "Typing is turned off, so a field was left as it was.")
            raise ActionError("Typing is turned off for this task.", "refused")
        if isinstance(action, _LOADS):
            self._check_pages()

    def _check_pages(self) -> None:
        if (most := self.policy.max_pages) is not None and self.pages_visited >= most:
            raise ActionError(
                f"This task has reached its limit of {most} pages.", "limit", fix="The setting is max_pages_per_task."
            )

    async def _from_cart(self, intent: Intent) -> Intent:
        """Go to the cart and ask from there, if a shortcut to the checkout shows no items."""
        if intent.summary.items or not (cart := intent.scenes and intent.scenes[0].cart_link):
            return intent
        await self._perform(await self._door.assess(actions.Navigate(url=cart)))
        if way := await self._door.way_to_checkout():
            return way
        return await self._door.assess(actions.Navigate(url=intent.address)) if intent.address else intent

    async def _perform(self, intent: Intent) -> Outcome:
        if intent.address and intent.control:
            self._check_pages()
        sends_form = is_irreversible(intent) or (intent.may_send_form and not cause_of(intent).looks_up)
        submit = await self._questions.begin_submit(intent) if sends_form else None
        meaning = await self._meaning_of(intent)
        started = time.monotonic()
        try:
            outcome = await self._door.perform(intent)
        except ActionError as error:
            if submit and error.kind not in ("timeout", "crashed", "network"):
                await self._store.approvals.end_submit(submit)
            if error.kind != "timeout" or not (
                isinstance(intent.action, actions.Navigate) and self.policy.retry_navigation
            ):
                raise
            self.progress(f"No answer after {time.monotonic() - started:.0f} seconds. Trying once more...")
            outcome = await self._door.perform(intent)
        if submit:
            await self._store.approvals.end_submit(submit)
        writes = self._masked(await self._door.request_filter.writes.verify(await self.tab(), outcome))
        refusal = refusal_among(writes)
        outcome = outcome.model_copy(
            update={"writes": writes, "warnings": [*outcome.warnings, *filter(None, [refusal])]}
        )
        self._record(intent, outcome, is_in_ledger=submit is not None, **meaning)
        return outcome

    async def _meaning_of(self, intent: Intent) -> Json:
        """Describe what an action makes of a switch or a longer text, so that a replay can bring about just that."""
        element, action = intent.element, intent.action
        if not element or not self.policy.task_id:
            return {}
        with contextlib.suppress(ActionError):  # it is an ordinary button
            if isinstance(action, actions.Click) and element.fingerprint.role in _MAY_TOGGLE:
                return {"checked": not await (await self.tab()).call("isChecked", element=element)}
            if isinstance(action, actions.Fill) and not action.append:
                return dict(await self.call("describeEdit", action.text, action.old, element=element))
        return {}

    def _masked(self, writes: list[Write]) -> list[Write]:
        return [Write(**self.credentials.mask_all(write.model_dump())) for write in writes]

    def _form_of(self, intent: Intent) -> list[FieldState]:
        return [FieldState(**self.credentials.mask_all(state.model_dump())) for state in form_states(intent)]

    def _record(self, intent: Intent, outcome: Outcome, **known: Any) -> None:
        action = self._door.recordable(intent)
        if intent.element:
            action = action.model_copy(update={"target": getattr(intent.action, "target", None)})
        tab, cause = self._door.open_tab, cause_of(intent)
        self.happened.append(
            Acted(
                action=action,
                element=outcome.element,
                url_before=self.mask(intent.url),
                url=outcome.url,
                title=outcome.title,
                status=outcome.status,
                changed_page=outcome.changes != actions.NO_CHANGE,
                form=self._form_of(intent) if outcome.writes and not cause.signs_in else [],
                is_press=cause.kind == "press" and not cause.looks_up and not intent.is_passive,
                adds_to_cart=intent.adds_to_cart,
                signs_in=cause.signs_in,
                stored=tab is not None and tab.leftovers.stored,
                writes=outcome.writes,
                downloads=outcome.downloads,
                **known,
            )
        )
        self.cart_changed |= intent.adds_to_cart
        if outcome.navigated and outcome.url.startswith("http"):
            self.pages_visited += 1
            self.emit(PageVisited(url=outcome.url, title=outcome.title))
            if warning := look_alike_warning(outcome.url, self.policy.named_hosts):
                self._warn("look_alike", warning)

    async def _linger(self, intent: Intent, outcome: Outcome) -> None:
        if not isinstance(intent.action, _CLICKS_AND_LOADS) or outcome.dialog is not None:
            return
        if self.policy.wait_seconds:
            await asyncio.sleep(self.policy.wait_seconds)
        if self.policy.screenshot_on_action:
            with contextlib.suppress(ActionError):
                await self.screenshot()

    def _on_request_stopped(self, stop: Stop) -> None:
        if self._stopped is None:
            self._stopped = asyncio.create_task(self._questions.ask_about(stop))

    async def _question_of_stop(self) -> Approval | None:
        """The open question about a request that was aborted since this was last asked."""
        if not (asking := self._stopped):
            return None
        try:
            asked = await asyncio.shield(asking)
        finally:
            await self._door.undo_stopped()
            self._stopped = None
        asked = await self._store.approvals.get(asked.id)
        return asked if asked.state == "pending" else None

    async def _raise_if_request_stopped(self) -> None:
        if asked := await self._question_of_stop():
            raise stop_for(asked)

    def _warn(self, code: str, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.emit(Warned(code=code, message=message))

    def _emit(self, event: Event) -> None:
        self.emit(event)  # the emitter changes from task to task


def _leaves_page(intent: Intent) -> bool:
    return isinstance(intent.action, _LOADS) or bool(
        intent.control and intent.control.kind == "link" and intent.address
    )
