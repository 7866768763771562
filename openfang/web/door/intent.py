"""What an action would really do: its element resolved, its page read, and the guard's verdict on both."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import assert_never

from openfang.core import actions
from openfang.core.actions import Action, Target
from openfang.core.approvals import Exemption, OrderSummary
from openfang.core.money import format_amount
from openfang.core.text import one_line
from openfang.core.urls import origin_of
from openfang.web.engine.tab import Element, Tab
from openfang.web.gate.exemptions import exemption_for
from openfang.web.gate.network import Suspicion
from openfang.web.gate.payments import adds_to_cart, judge, judge_address, judge_dialog
from openfang.web.gate.rule import DISTRUSTED, Decision, Trust
from openfang.web.gate.sight import Sight, said_by
from openfang.web.scene.facts import Cell, PageFacts, Receiver
from openfang.web.scene.scene import Scene
from openfang.web.scene.summary import summarise
from openfang.web.scene.totals import prices_in

_ENTER = re.compile(r"(?:^|\+)(?:(?:numpad)?enter|return|\n|\r)$", re.I)
_SPACE = re.compile(r"(?:^|\+)(?:space| )$", re.I)
_MOVES = re.compile(
    r"(?:shift\+)?(?:tab|esc|escape|(?:arrow|page)?(?:up|down|left|right)|home|end|backspace|delete)", re.I
)
_QUIET_KINDS = ("field", "link")
_LOOKS_ONLY = Decision(verdict="harmless", rule="looks", reasons=["it only looks at the page"])


@dataclass(frozen=True)
class Intent:
    action: Action
    url: str  # of the tab, before the action
    decision: Decision = _LOOKS_ONLY
    element: Element | None = None
    control: Receiver | None = None
    scenes: Sequence[Scene] = ()  # the control's own frame first
    is_approved: bool = False  # a person has said yes to it

    @property
    def label(self) -> str:
        if self.control:
            return one_line(self.control.label, 120)
        if isinstance(self.action, actions.Navigate):
            return one_line(self.action.url, 120)
        return "a script" if isinstance(self.action, actions.Evaluate) else self.action.op

    @property
    def is_passive(self) -> bool:
        return isinstance(
            self.action, actions.Wait | actions.Scroll | actions.Hover | actions.Focus | actions.SwitchTab
        )

    @property
    def is_press(self) -> bool:
        """Whether it presses a button or a switch, or runs a script, which can press any."""
        return isinstance(self.action, actions.Evaluate) or bool(self.control and self.control.kind not in _QUIET_KINDS)

    @property
    def is_watched(self) -> bool:
        """The network layer would stop a change that it sends, with no other sign."""
        trust = self.suspicion.trust
        return trust in DISTRUSTED or (trust in ("choice", "unknown") and self.suspicion.stake is not None)

    @property
    def may_send_form(self) -> bool:
        """Whether it is a harmless button with fields to send. They need no form, since a script can collect them."""
        control = self.control
        if control is None or control.kind != "button" or self.decision.verdict != "harmless" or self.adds_to_cart:
            return False
        return bool(control.form or control.field or control.panel.fields or self.answers_dialog)

    @property
    def exemption(self) -> Exemption | None:
        return exemption_for(self.control, self.scenes) if self.control and self.scenes else None

    @property
    def may_only_record(self) -> bool:
        """An amount was typed, as in an entry of the books. A shop names its own."""
        return self.control is not None and Sight(self.control, self.scenes).panel.has_amount_entered

    @property
    def amount(self) -> str:
        total = self.summary.total
        return "" if total is None else format_amount(total, self.summary.currency)

    @property
    def adds_to_cart(self) -> bool:
        return self.control is not None and self.control.kind in ("button", "link") and adds_to_cart(self.control)

    @property
    def origin(self) -> str:
        is_from_nowhere = isinstance(self.action, actions.Navigate) and not self.url.startswith("http")
        return origin_of(self.address if is_from_nowhere else self.url)

    @property
    def address(self) -> str:
        """Where the action itself leads."""
        if isinstance(self.action, actions.Navigate):
            return self.action.url
        return self.control.address if self.control else ""

    @cached_property
    def summary(self) -> OrderSummary:
        if not self.scenes:
            return OrderSummary()
        if self.decision.verdict == "checkout":
            return summarise(self.scenes)
        return summarise(self.scenes, self.control or Receiver())

    @cached_property
    def suspicion(self) -> Suspicion:
        control, is_script = self.control, isinstance(self.action, actions.Evaluate)
        says_buy = control is not None and not said_by(control).keys().isdisjoint({"pays", "buys"})
        stake = self.decision.stake
        if not stake and (control is None or self.answers_dialog):
            stake = _stake(self.scenes, is_script)
        return Suspicion(
            trust="charged" if self.decision.verdict == "spends" else self.decision.trust,
            scenes=self.scenes,
            stake=stake,
            own_address=self.address,
            buys_priced_thing=says_buy and self.decision.trust in DISTRUSTED and self.decision.stake is not None,
            scripted=is_script,
        )

    @property
    def answers_dialog(self) -> bool:
        return isinstance(self.action, actions.AnswerDialog)


def _stake(scenes: Sequence[Scene], is_script: bool) -> str | None:
    """For an action with no control to look at, whatever could take money on its pages."""
    if is_script and any(scene.pay_labels or scene.total for scene in scenes):
        return "the page has a total, or a control that pays"
    return next((scene.readiness for scene in scenes if scene.readiness), None)


async def read_scene(tab: Tab) -> Scene:
    return Scene(PageFacts.model_validate_json(await tab.call("readScene")))


async def read_frames(tab: Tab) -> list[Scene]:
    return [Scene(PageFacts.model_validate_json(facts)) for facts in await tab.call_frames("readScene")]


@dataclass(frozen=True)
class Before:
    """What the tab showed and did a moment ago."""

    orders: Sequence[Scene] = ()  # pages that were ready to take money
    last: Intent | None = None
    opener: str = ""  # the label of a control that could have paid, and only opened something


async def assess(tab: Tab, action: Action, earlier: Before) -> Intent:
    match action:
        case actions.Navigate():
            return follow(action, [await read_scene(tab)], tab.url)
        case actions.AnswerDialog():
            return _answer(action, tab, earlier.last)
        case actions.Evaluate():
            scenes = [*await read_frames(tab), *earlier.orders]
            return Intent(action, tab.url, _watched("what a script sends is watched"), scenes=scenes)
        case actions.History() | actions.Wait() | actions.SwitchTab():
            return Intent(action, tab.url)
        case actions.Hover() | actions.Focus() | actions.Scroll():
            return Intent(action, tab.url, element=await tab.resolve(action.target) if action.target else None)
        case actions.Click() | actions.Drag():
            return await _use(tab, action, await tab.resolve(action.target), "press", earlier)
        case actions.Check() | actions.Select() | actions.Fill() | actions.Upload():
            return await _use(tab, action, await tab.resolve(action.target, for_field=True), "press", earlier)
        case actions.Type() | actions.Press():
            return await _use_keys(tab, action, earlier)
        case _:
            assert_never(action)


def _watched(reason: str, trust: Trust = "unknown") -> Decision:
    return Decision(verdict="harmless", rule="no-control", reasons=[reason], trust=trust)


def follow(action: actions.Navigate, scenes: Sequence[Scene], url: str) -> Intent:
    decision = judge_address(action.url, scenes)
    if decision.verdict == "spends":
        for scene in scenes:
            if (label := scene.label_of_link(action.url)) is not None:
                link = Receiver(kind="link", labels=[label], href=action.url)
                return Intent(action, scene.facts.url, decision, control=link, scenes=[scene])
    cart = scenes[:1] if decision.verdict == "checkout" else []
    return Intent(action, url, decision.model_copy(update={"trust": "known"}), scenes=cart)


def _answer(action: actions.AnswerDialog, tab: Tab, last: Intent | None) -> Intent:
    """Assess the answer to a dialog. The page cannot be read while it asks, so it counts as it was before."""
    scenes = last.scenes if last and last.scenes else [Scene(PageFacts(url=tab.url))]
    if not action.accept or tab.dialog is None:
        return Intent(action, tab.url, _watched("it declines"), scenes=scenes)
    question = Scene(PageFacts(url=tab.url, cells=[Cell(text=tab.dialog)]))
    answer = [action.text] if action.text and prices_in(action.text) else []
    opener = last.control if last and last.control else Receiver()
    control = Receiver(labels=[*answer, tab.dialog], near=opener.near, panel=opener.panel)
    decision = judge_dialog(tab.dialog)
    if last and decision.verdict == "harmless" and not _lifts_doubt(decision, last.decision):
        decision = last.decision.model_copy(update={"verdict": "harmless"})
    return Intent(action, tab.url, decision, control=control, scenes=[*scenes, question])


def _lifts_doubt(dialog: Decision, click: Decision) -> bool:
    """Whether the dialog clears the click: a denial always does, and a routine question clears a doubtful label."""
    return dialog.rule == "dialog-denies" or (click.trust == "doubted" and dialog.trust == "known")


async def _use_keys(tab: Tab, action: actions.Type | actions.Press, earlier: Before) -> Intent:
    if action.target:
        element = await tab.resolve(action.target, for_field=isinstance(action, actions.Type))
    elif focused := await tab.focused():
        element = focused
    else:
        scenes = [await read_scene(tab), *earlier.orders]
        return Intent(action, tab.url, _watched("what a shortcut sends is watched"), scenes=scenes)
    if isinstance(action, actions.Type):
        return await _use(tab, action, element, "press", earlier)  # a space presses a button
    if _SPACE.search(action.key):
        return await _use(tab, action, element, "press", earlier)
    is_enter, is_combination = _ENTER.search(action.key), "+" in action.key
    intent = await _use(tab, action, element, "enter" if is_enter else "edit", earlier)
    is_in_field = intent.control and intent.control.kind in ("field", "choice")
    if (is_enter or is_in_field) and not is_combination:
        return intent
    if is_enter and intent.decision.verdict != "harmless":
        return intent
    trust: Trust = "choice" if _MOVES.fullmatch(action.key) else "unknown"
    return replace(intent, decision=_watched("what a key sends is watched", trust), control=None)


async def _use(tab: Tab, action: Action, element: Element, gesture: str, earlier: Before) -> Intent:
    facts = json.loads(await tab.call("gateControl", gesture, element.point, element=element))
    control = Receiver.model_validate(facts["control"])
    if isinstance(action, actions.Select | actions.Fill) and control.kind == "choice":
        option = action.option if isinstance(action, actions.Select) else action.text
        control = control.model_copy(update={"labels": [f"{control.label}: {option}"]})
    scenes = [Scene(PageFacts.model_validate(facts["page"]))]
    is_code = control.field is not None and (control.field.is_box or "one_time" in control.field.purposes)
    spans_frames = element.frame.parent_id or scenes[0].has_payment_frame
    if spans_frames and (control.kind == "button" or is_code):
        scenes += [scene for scene in await read_frames(tab) if scene.facts.url != scenes[0].facts.url]
    scenes += [scene for scene in earlier.orders if scene.total != scenes[0].total]
    control = control.model_copy(update={"opened_by": earlier.opener})
    return Intent(action, tab.url, judge(control, scenes), element, control, scenes)


def by_fingerprint(intent: Intent) -> Action:
    """The action as it can be done again on a later load of the page."""
    if intent.element is None:
        return intent.action
    return intent.action.model_copy(update={"target": Target(fingerprint=intent.element.fingerprint)})
