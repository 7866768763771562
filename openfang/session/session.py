"""One page, as a task or a direct command may use it."""

import asyncio
import contextlib
import hashlib
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from openfang.browser.browsers import Browsers
from openfang.browser.tab import Tab
from openfang.core import actions
from openfang.core.actions import Action, Outcome, Target
from openfang.core.approvals import Approval, OrderSummary
from openfang.core.conversation import Performed
from openfang.core.data import new_id, now
from openfang.core.errors import ActionError
from openfang.core.events import Emit, Event, PageVisited, Progress, ScreenshotTaken, Warned
from openfang.core.files import write_atomically
from openfang.core.home import Home
from openfang.core.policy import Policy
from openfang.core.results import PageErrors
from openfang.guard.domains import look_alike_warning
from openfang.guard.facts import Arrival
from openfang.guard.page import is_checkout_address
from openfang.guard.payments import Decision
from openfang.guard.summary import summarise
from openfang.guard.vocabulary import meanings
from openfang.session import handover
from openfang.session.carts import CartHolds
from openfang.session.credentials import Credentials
from openfang.session.door import Door
from openfang.session.fetch import Fetched, fetch
from openfang.session.intent import Intent, read_page
from openfang.session.payment import Payment
from openfang.session.permission import is_irreversible, question_before
from openfang.session.questions import Questions, stop_for
from openfang.session.takeover import Takeover
from openfang.store import Store
from openfang.vault.vault import Vault

_BANK_ANSWER_SECONDS = 10
_LOADS = (actions.Navigate, actions.History)
_CLICKS_AND_LOADS = (actions.Click, actions.Press, *_LOADS)


class Session:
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
    ) -> None:
        self.key = key
        self.emit = emit
        self.pages_visited = 0
        self.screenshots: list[str] = []
        self.performed: list[Performed] = []
        self.cart_changed = False
        self.vet: Callable[[Action, str], None] | None = None  # sees each action and the page's URL first; may raise
        self.credentials = Credentials(vault, self._warn)
        self._home = home
        self._store = store
        self._carts = carts
        self._door = Door(browsers, profile, policy, self.credentials, self._on_request_stopped)
        self._questions = Questions(key, self._door, store, home, self._emit)
        self._turn = asyncio.Lock()
        self.takeover = Takeover(self._door, self._turn)
        self._warned: set[str] = set()
        self._stopped: asyncio.Task[Approval] | None = None  # the question about a request that was aborted
        self._bank_check: tuple[str, asyncio.Task[Approval]] | None = None

    def bind(self, policy: Policy, emit: Emit) -> None:
        """A new task starts with clean counts, on the same page."""
        if policy.task_id != self.policy.task_id:
            self.pages_visited, self.screenshots, self.performed = 0, [], []
            self.cart_changed = self.credentials.typed_password = False
            self.vet = self._stopped = None
            self._warned.clear()
            if tab := self._door.open_tab:
                tab.clear_errors()
        self.policy, self.emit = policy, emit

    @property
    def policy(self) -> Policy:
        return self._door.watch.policy

    @policy.setter
    def policy(self, policy: Policy) -> None:
        self._door.watch.policy = policy

    @property
    def profile(self) -> str | None:
        return self._door.profile

    @property
    def url(self) -> str:
        return self.mask(tab.url) if (tab := self._door.open_tab) else ""

    @property
    def has_page(self) -> bool:
        return self.url not in ("", "about:blank")

    @property
    def is_reloadable(self) -> bool:
        """The page came from a plain GET, and not from a form or a payment."""
        return self._door.watch.reloadable

    @property
    def errors(self) -> PageErrors:
        logged = dict(tab.errors) if (tab := self._door.open_tab) else {}
        mask = partial(self.credentials.mask, beginnings=True)
        return PageErrors(**{kind: list(map(mask, messages)) for kind, messages in logged.items()})

    @property
    def typed_password(self) -> bool:
        return self.credentials.typed_password

    async def tab(self) -> Tab:
        """For what cannot spend: cookies, the viewport, frames, a PDF, locating."""
        return await self._door.tab()

    async def close(self) -> None:
        """Closes the tab. The next action opens another."""
        await self._door.close()
        if self._bank_check:
            await self._bank_check[1]

    def progress(self, text: str) -> None:
        self.emit(Progress(text=self.mask(text)))

    def mask(self, text: str) -> str:
        return self.credentials.mask(text)

    def note_internet(self) -> None:
        """Text from the internet reached the task some other way, such as a web search."""
        self._door.watch.saw_internet = True

    # Acting

    async def act(self, action: Action) -> Outcome:
        """The only way to do anything to a page."""
        if isinstance(action, actions.Fill | actions.Type) and action.submit:
            return await self._type_and_submit(action)
        async with self._turn:
            await self._raise_if_request_stopped()
            self._check_limits(action)
            if self.vet:
                self.vet(action, self.url)
            intent = await self._assess(action)
            handover.refuse_to_solve(intent)
            await self._wait_for_cart(intent)
            if not self._answers_bank(intent) and (kind := await question_before(intent, self.policy, self._questions)):
                asked = await self._questions.ask(kind, await self._from_cart(intent) if kind == "checkout" else intent)
                self._carts.release(self.policy.task_id or "")
                raise stop_for(asked)
            try:
                outcome = await self._perform(intent)
            finally:
                await self._raise_if_request_stopped()
            await self._linger(intent, outcome)
            await handover.check_arrival(self._door, intent, outcome)
            return outcome

    async def explain(self, target: Target) -> Decision:
        return (await self._assess(actions.Click(target=target))).decision

    async def pending_for(self, target: Target) -> Approval | None:
        """The open question about a click on this very control, for the order that the page shows now."""
        return await self._questions.pending_for(await self._assess(actions.Click(target=target)))

    async def ask_checkout(self) -> NoReturn:
        if intent := await self._way_to_checkout():
            raise stop_for(await self._questions.ask("checkout", intent))
        raise ActionError("This page has no way to a checkout.", "not_found")

    async def carry_out(self, approval: Approval) -> Approval:
        """For `Sessions.approve`: the ledger must hold the yes already."""
        async with self._turn:
            payment = Payment(approval, self._door, self._questions, self._store, self._record)
            self._stopped = None
            result = await payment.carry_out()
            if result.state == "dispatched":
                self._bank_check = approval.id, asyncio.create_task(payment.await_bank())
            elif approval.kind == "checkout" and (arrival := await self._door.arrival()):
                self._door.digest_on_load = arrival.digest
            return result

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

    async def fetch(self, url: str) -> Fetched:
        await self.credentials.load()
        if self.vet:
            self.vet(actions.Navigate(url=url), self.url)
        return await fetch(self._door, url)

    # Reading, with secrets masked

    async def title(self) -> str:
        return self.mask(await (await self.tab()).title())

    async def observe(self, **options: Any) -> str:
        return self.mask(await (await self.tab()).observe(**options))

    async def find(self, text: str) -> str:
        return self.mask(await (await self.tab()).find(text))

    async def text(self) -> str:
        return self.mask(await (await self.tab()).text())

    async def html(self) -> str:
        return self.credentials.mask(await (await self.tab()).html(), vault_only=self.policy.actor == "direct")

    async def call(self, name: str, *args: Any, **options: Any) -> Any:
        return self.credentials.mask_all(await (await self.tab()).call(name, *args, **options))

    async def call_frames(self, name: str, *args: Any) -> list[Any]:
        return list(self.credentials.mask_all(await (await self.tab()).call_frames(name, *args)))

    async def arrival(self) -> Arrival | None:
        """For the guard's tests of a page; not masked. None if the page cannot be read just now."""
        return await self._door.arrival()

    async def summary(self) -> OrderSummary:
        return OrderSummary(**self.credentials.mask_all(summarise([await read_page(await self.tab())]).model_dump()))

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
        """Two actions, so that Enter is judged with the text in place."""
        typed = await self.act(action.model_copy(update={"submit": False}))
        if typed.navigated:  # the page sent the form by itself
            return typed
        sent = await self.act(actions.Press(key="Enter"))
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

    async def _assess(self, action: Action) -> Intent:
        try:
            return await self._door.assess(action)
        except ActionError as error:
            raise ActionError(self.mask(str(error)), error.kind) from None

    async def _way_to_checkout(self) -> Intent | None:
        for ref, label in reversed(await (await self.tab()).call("gateLabels")):
            if meanings("controls", label).keys() & {"checkout", "pays", "buys", "forward"}:
                intent = await self._assess(actions.Click(target=Target(ref=ref)))
                if intent.decision.verdict == "checkout":
                    return intent
        return None

    async def _from_cart(self, intent: Intent) -> Intent:
        """A shortcut to the checkout shows no items, so the question is asked from the cart instead."""
        if intent.summary.items or not (cart := intent.pages and intent.pages[0].cart_link):
            return intent
        await self._perform(await self._assess(actions.Navigate(url=cart)))
        if way := await self._way_to_checkout():
            return way
        return await self._assess(actions.Navigate(url=intent.address)) if intent.address else intent

    def _answers_bank(self, intent: Intent) -> bool:
        """The person's answer to their bank belongs to the yes that they gave already."""
        control = intent.control
        fields = [*control.form.fields, *[control.field] * bool(control.field)] if control and control.form else []
        return self._door.watch.is_paying and any(field and "one_time" in field.purposes for field in fields)

    async def _perform(self, intent: Intent) -> Outcome:
        if intent.address and intent.control:
            self._check_pages()
        submit = await self._record_submit(intent)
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
        self._record(intent, outcome)
        return outcome

    async def _record_submit(self, intent: Intent) -> str | None:
        """A form whose answer was never seen, after a timeout or a crash, is sent again only with a yes."""
        if not (task_id := self.policy.task_id) or not is_irreversible(intent):
            return None
        form = hashlib.sha256(f"{intent.url} {intent.address} {intent.label}".encode()).hexdigest()
        if submit := await self._store.approvals.begin_submit(task_id, form):
            return submit
        warning = "This form was sent before and no answer came. It may have arrived."
        raise stop_for(await self._questions.ask("submit", intent, warnings=[warning]))

    def _record(self, intent: Intent, outcome: Outcome) -> None:
        action = self._door.recordable(intent)
        if intent.element:
            action = action.model_copy(update={"target": getattr(intent.action, "target", None)})
        self.performed.append(
            Performed(
                action=action,
                element=outcome.element,
                url_before=self.mask(intent.url),
                url=outcome.url,
                title=outcome.title,
                submitted=outcome.submitted,
                adds_to_cart=intent.adds_to_cart,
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

    def _on_request_stopped(self, cause: Intent, reason: str) -> None:
        if self._stopped is None:
            self._stopped = asyncio.create_task(self._questions.ask("payment", cause, stopped_because=reason))

    async def _raise_if_request_stopped(self) -> None:
        if asking := self._stopped:
            try:
                approval = await asyncio.shield(asking)
            finally:
                self._stopped = None
            if (await self._store.approvals.get(approval.id)).state == "pending":
                raise stop_for(approval)

    def _warn(self, code: str, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.emit(Warned(code=code, message=message))

    def _emit(self, event: Event) -> None:
        self.emit(event)  # the emitter changes from task to task
