"""A tab behind the guard: nothing is performed here that was not assessed, and every request is watched."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import urlsplit

from openfang.core import actions
from openfang.core.actions import Action, Outcome, Target
from openfang.core.errors import ActionError
from openfang.core.hosts import site_of
from openfang.core.policy import ATTACHED_PROFILE, Policy
from openfang.core.purchases import Purchase
from openfang.host.store import Store
from openfang.web.door.bars import Bars
from openfang.web.door.credentials import Credentials
from openfang.web.door.http_sign_in import HttpSignIn
from openfang.web.door.intent import Before, Intent, assess, by_fingerprint, follow, read_scene
from openfang.web.door.request_filter import RequestFilter, Stop
from openfang.web.door.trail import MAX_STEPS, TrailStep
from openfang.web.door.undoing import Noted, note_storage, undo
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.tab import Tab
from openfang.web.gate import challenges, domains
from openfang.web.gate.exemptions import EXEMPT
from openfang.web.gate.rule import DISTRUSTED
from openfang.web.gate.sight import leading_verb
from openfang.web.scene import terms
from openfang.web.scene.facts import Arrival
from openfang.web.scene.fields import has_purpose
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.scene import Scene
from openfang.web.scene.urls import is_checkout_address

ORDER_REMEMBERED_SECONDS = 600
STOPPED_AGAIN = "The page tried again to send a payment that was stopped earlier. It was not sent."
_PAGES_REMEMBERED = 6


def shop_of(url: str) -> str:
    """Return the key of a shop's purchase: its registrable site and its port."""
    return f"{site_of(url)}:{urlsplit(url).port or ''}"


def _leads_on(intent: Intent) -> bool:
    """It is a step or a choice on the way to paying, which can be taken again."""
    control = intent.control
    if control is None:
        return False
    if control.kind != "button" or intent.adds_to_cart or intent.decision.verdict == "checkout":
        return True
    is_step = (terms.CONTINUE | terms.REVIEW | terms.CHOOSE | terms.APPLY).found_in(control.label)
    only_looks = leading_verb(meanings("verbs", control.label)) == "looks" or terms.SHOW.found_in(control.label)
    is_in_checkout = any(scene.is_checkout_step for scene in intent.scenes[:1])
    return is_step or only_looks or is_in_checkout


class Door:
    def __init__(
        self,
        browsers: Browsers,
        profile: str | None,
        policy: Policy,
        credentials: Credentials,
        store: Store,
        bars: Bars,
        on_stop: Callable[[Stop], None],
    ) -> None:
        self.profile = profile
        self.credentials = credentials
        self.request_filter = RequestFilter(policy, bars, on_stop)
        self.bars = bars
        self.http_sign_in = HttpSignIn(credentials, lambda: self.policy)
        self.trail: list[TrailStep] = []
        self.seen: deque[Scene] = deque(maxlen=_PAGES_REMEMBERED)  # newest first
        self.purchases: dict[str, Purchase] = {}  # what the task was asked to buy, by shop
        self.digest_on_load: int | None = None
        self.opened_headless = policy.browser.headless
        self._browsers = browsers
        self._exemptions = store.exemptions
        self._noted: Noted | None = None
        self._tab: Tab | None = None
        self._opening = asyncio.Lock()
        self._opener = ""
        self._recent: deque[tuple[float, Scene]] = deque(maxlen=3)

    @property
    def policy(self) -> Policy:
        return self.request_filter.policy

    @property
    def open_tab(self) -> Tab | None:
        return self._tab if self._tab and not self._tab.closed else None

    async def tab(self) -> Tab:
        async with self._opening:
            if not (tab := self.open_tab):
                await self.close()
                await self.credentials.load()
                await self.bars.load()
                tab = self._tab = await self._browsers.open_tab(self.profile, self.policy.browser)
                self.opened_headless = self.policy.browser.headless
                tab.request_judge = self.request_filter.allows
                tab.tell_of_answers(self.request_filter.writes.note_answer)
                tab.answer_password_prompts(partial(self.http_sign_in.answer, tab))
                if self.profile:
                    tab.judge_strays(lambda request: self.bars.against(request) is None)
                else:  # its workers end with its tab
                    tab.judge_strays(lambda _: True)
        tab.timeout_seconds = self.policy.timeout_seconds
        tab.favour(self.policy.request)
        tab.downloads.max_mb = self.policy.max_download_mb
        return tab

    async def close(self) -> None:
        tab, self._tab = self._tab, None
        if tab:
            await tab.close()
        await self.bars.save()

    async def may_reload(self) -> bool:
        """Whether the page is ours to load again: it is the only one, and nobody else can have typed into it."""
        is_ours_alone = self.policy.browser.headless and self.profile != ATTACHED_PROFILE
        with contextlib.suppress(ActionError):
            if is_ours_alone and (tab := self.open_tab):
                return len(await tab.tabs()) == 1
        return False

    async def undo_stopped(self) -> None:
        """Takes what the last action was stopped from sending out of the page's storage."""
        noted, self._noted, request_filter = self._noted, None, self.request_filter
        was_stopped = noted and noted.before is request_filter.cause and request_filter.stopped_operations
        if noted and was_stopped and (tab := self.open_tab):
            may_reload = request_filter.reloadable and await self.may_reload()
            if await undo(tab, request_filter, noted, may_reload=may_reload):
                back = TrailStep(action=actions.Navigate(url=noted.before.url), url=noted.before.url, navigated=True)
                self.trail = [*self.trail, back]
        await self.bars.save()

    def purchase_paid_by(self, intent: Intent) -> Purchase:
        """Find what the task was asked to buy here, or at the shop that this checkout was entered from."""
        entrances = [step.url for step in reversed(self.trail) if step.enters_checkout]
        known = (self.purchases.get(shop_of(url)) for url in [intent.url, *entrances[:1]])
        purchase = next(filter(None, known), None) if self.policy.actor == "task" else None
        return purchase or Purchase()

    def forget_order(self, url: str) -> None:
        self.purchases.pop(shop_of(url), None)
        self._recent.clear()
        self.trail = []

    def note_only_opened(self) -> None:
        """Mark the last click as one that paid nothing, so it can be taken again on the way to one that does."""
        self.trail = [*self.trail[:-1], *(step.model_copy(update={"only_opened": True}) for step in self.trail[-1:])]

    def check_address(self, url: str) -> None:
        if reason := domains.refusal(url, self.policy, from_internet=self.request_filter.saw_internet):
            raise ActionError(f"{url} was not opened: {reason}.", "refused")

    async def assess(self, action: Action) -> Intent:
        try:
            if isinstance(action, actions.Navigate):
                self.check_address(action.url)
                return follow(action, await self.known_pages(action.url), (await self.tab()).url)
            before = Before(self._recent_order_page(), self.request_filter.cause, self._opener)
            return await self._exempted(await assess(await self.tab(), action, before))
        except ActionError as error:
            raise self._masked_error(error) from None

    async def _exempted(self, intent: Intent) -> Intent:
        could_ask = intent.is_watched or intent.decision.in_doubt or intent.decision.stake
        if could_ask and (exemption := intent.exemption) and await self._exemptions.covers(exemption):
            return replace(intent, decision=EXEMPT)
        return intent

    async def way_to_checkout(self) -> Intent | None:
        for ref, label in reversed(await (await self.tab()).call("gateLabels")):
            if meanings("controls", label).keys() & {"checkout", "pays", "buys", "forward"}:
                intent = await self.assess(actions.Click(target=Target(ref=ref)))
                if intent.decision.verdict == "checkout":
                    return intent
        return None

    async def known_pages(self, url: str) -> list[Scene]:
        """The pages that may hold a link to this address. One that cannot be read must not keep us on it."""
        with contextlib.suppress(ActionError):
            tab = self.open_tab
            if tab and (is_checkout_address(url) or (tab.url != url and await tab.call("gateLinksTo", url))):
                return [await read_scene(tab), *self.seen]
        return list(self.seen)

    async def perform(self, intent: Intent) -> Outcome:
        """Do an assessed action under the request filter, and return its outcome with secrets masked."""
        tab, action = await self.tab(), intent.action
        if isinstance(action, actions.Fill | actions.Type):
            text = await self.credentials.reveal(action.text, tab, intent.element, self.policy.named_hosts)
            action = action.model_copy(update={"text": text})
        recorded = self.recordable(intent)
        self._remember(intent)
        if not intent.is_passive:
            noted = await note_storage(tab, self.request_filter, intent)
            if intent.answers_dialog and self._noted:
                noted = replace(self._noted, before=intent)  # the storage as it was before the click that asked
            self._noted = noted
            await self.request_filter.writes.begin(tab, intent)
        self.request_filter.expect(intent)
        try:
            outcome = await tab.perform(action, intent.element)
        except ActionError as error:
            raise self._refusal() or self._masked_error(error) from None
        if refusal := self._refusal():
            raise refusal
        await self.bars.save()
        if outcome.navigated and outcome.status is not None:
            self.request_filter.leave_page()
        if self.request_filter.dropped_repeat:
            outcome = outcome.model_copy(update={"warnings": [*outcome.warnings, STOPPED_AGAIN]})
        if not intent.is_passive:
            self._add_to_trail(intent, recorded, outcome)
        return self._masked(outcome)

    def recordable(self, intent: Intent) -> Action:
        """The action by fingerprint, with a placeholder for whatever was typed into a secret field."""
        action = by_fingerprint(intent)
        if isinstance(action, actions.Fill | actions.Type) and intent.control:
            text = self.credentials.conceal(action.text, intent.control.field, intent.scenes[0].facts.url)
            action = action.model_copy(update={"text": text})
        return type(action).model_validate(self.credentials.mask_all(action.model_dump(mode="json")))

    async def arrival(self) -> Arrival | None:
        """Take a quick look at the page. None if it cannot be read just now."""
        with contextlib.suppress(ActionError):
            if tab := self.open_tab:
                return Arrival.model_validate_json(await tab.call("gateArrival", list(challenges.MARKERS)))
        return None

    def _refusal(self) -> ActionError | None:
        return ActionError(self.request_filter.refused, "refused") if self.request_filter.refused else None

    def _masked_error(self, error: ActionError) -> ActionError:
        return ActionError(self.credentials.mask(str(error)), error.kind)

    def _masked(self, outcome: Outcome) -> Outcome:
        masked = self.credentials.mask_all(outcome.model_dump(exclude={"result"}))
        result = self.credentials.mask_all(outcome.result, vault_only=self.policy.actor == "direct")
        return Outcome(**masked, result=result)

    def _remember(self, intent: Intent) -> None:
        """Keep what later verdicts need: what may have opened a dialog, the order on show, and the page's links."""
        control = intent.control
        if control and control.kind in ("button", "link") and not control.panel.is_dialog:
            self._opener = intent.label if intent.suspicion.trust in DISTRUSTED else ""
        if isinstance(intent.action, actions.Navigate | actions.History):
            self._recent.clear()
        elif control and control.kind == "link":
            if intent.decision.trust == "known":
                self._recent.clear()
        elif control and intent.scenes and intent.decision.stake:
            self._recent.appendleft((time.monotonic(), intent.scenes[0]))
        if intent.scenes and intent.scenes[0].facts.links:
            scene = intent.scenes[0]
            self.seen = deque((old for old in self.seen if old.facts.url != scene.facts.url), _PAGES_REMEMBERED)
            self.seen.appendleft(scene)

    def _recent_order_page(self) -> list[Scene]:
        """Return the last page, if any, that showed a total and could take money, since a dialog may now hide it."""
        fresh = (scene for when, scene in self._recent if time.monotonic() - when < ORDER_REMEMBERED_SECONDS)
        return [scene for scene in fresh if scene.total and scene.total.amount > 0 and scene.readiness][:1]

    def _add_to_trail(self, intent: Intent, action: Action, outcome: Outcome) -> None:
        form = intent.control.form if intent.control else None
        step = TrailStep(
            action=action,
            url=self.credentials.mask(intent.url),
            navigated=outcome.navigated or isinstance(action, actions.Navigate),
            submitted=outcome.submitted,
            enters_checkout=intent.decision.verdict == "checkout",
            adds_to_cart=intent.adds_to_cart,
            wrote=self.request_filter.wrote and intent.is_press and not _leads_on(intent),
            signs_in=bool(form and has_purpose(form.fields, "password")),
        )
        self.trail = [*self.trail, step][-MAX_STEPS:]
