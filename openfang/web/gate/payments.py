"""The action layer: does using this control spend money? `rules.py` has the answers."""

from collections.abc import Sequence

from openfang.web.gate import rules
from openfang.web.gate.operations import is_cart_change, names_payment
from openfang.web.gate.rule import Decision, Rule
from openfang.web.gate.sight import Sight
from openfang.web.gate.signals import beside, label, looking
from openfang.web.gate.signals import page as whole_page
from openfang.web.scene.facts import PageFacts, Receiver
from openfang.web.scene.fields import FormField
from openfang.web.scene.scene import Scene, spends_by_label
from openfang.web.scene.urls import is_checkout_address

_TABLES = {
    "field": rules.FIELDS,
    "choice": rules.CHOICES,
    "link": rules.LINKS,
    "button": rules.BUTTONS,
    "toggle": rules.BUTTONS,
}


def judge(control: Receiver, scenes: Sequence[Scene]) -> Decision:
    """Decide whether using the control spends money.

    `scenes` starts with the control's own frame; any others are around it, or were shown just before.
    """
    if radio := _radio_named_by(control, scenes[0]):
        control = control.model_copy(update={"kind": "choice", "field": radio})
    sight = Sight(control, scenes)
    decision = _first(_TABLES[control.kind], sight)
    if control.kind == "button" and _is_let_through(decision):
        decision = next(filter(None, (rule.decide(sight) for rule in rules.DOUBTS)), decision)
    return decision.model_copy(update={"stake": _stake(sight), "in_doubt": _needs_second_reader(decision, sight)})


def judge_dialog(text: str) -> Decision:
    """Decide whether accepting a `confirm()` with this text spends money."""
    return _first(rules.DIALOGS, Sight(Receiver(labels=[text]), [Scene(PageFacts())]))


def judge_address(url: str, scenes: Sequence[Scene]) -> Decision:
    """Decide whether opening an address spends money. If a known page links to it, that link is judged."""
    for scene in scenes:
        if (words := scene.label_of_link(url)) is not None:
            decision = _first(rules.LINKS, Sight(Receiver(kind="link", labels=[words], href=url), [scene]))
            # A link that says "Cart" may have led here, where the cart and the checkout are one page.
            if decision.verdict != "harmless" or scenes[0].facts.url != url:
                return decision
            break
    if names_payment("GET", url):
        return Decision(verdict="spends", rule="order-address", reasons=["the address completes an order"])
    if is_checkout_address(url):
        return Decision(verdict="checkout", rule="checkout-address", reasons=["the address is a checkout"])
    return Decision(verdict="harmless", rule="address", reasons=["it is an ordinary address"])


def adds_to_cart(control: Receiver) -> bool:
    sight = Sight(control, [Scene(PageFacts())])
    sends_to_cart = control.form is not None and is_cart_change(control.form.action, adding=True)
    return sends_to_cart or bool(sight.sees(label.says_add_to_cart) or sight.sees(label.markup_says_add_to_cart))


def _first(table: Sequence[Rule], sight: Sight) -> Decision:
    return next(decision for rule in table if (decision := rule.decide(sight)))


def _is_let_through(decision: Decision) -> bool:
    """Whether it is harmless, and not already under the strictest watch."""
    return decision.verdict == "harmless" and decision.trust != "charged"


def _needs_second_reader(decision: Decision, sight: Sight) -> bool:
    may_be_missed = _is_a_command(sight) and _is_let_through(decision) and sight.sees(whole_page.may_hide_a_charge)
    if not (decision.in_doubt or may_be_missed):
        return False
    return not sight.sees(looking.only_looks)


def _is_a_command(sight: Sight) -> bool:
    control = sight.control
    if control.kind == "link":
        return "?" in control.href and sight.panel.has_means
    return control.kind in ("button", "choice")


def _stake(sight: Sight) -> str | None:
    """Say why the action could take money, if it could."""
    if ready := sight.sees(whole_page.order_is_ready):
        return str(ready)
    amounts = (label.label_has_price, beside.price_beside, beside.amount_entered, beside.amount_picked)
    has_amount_and_means = any(map(sight.sees, amounts)) and sight.scene.means
    if has_amount_and_means or sight.sees(whole_page.money_is_exposed):
        return f"the page shows an amount and {sight.scene.means or 'a balance'}"
    return None


def _radio_named_by(control: Receiver, scene: Scene) -> FormField | None:
    """Find the radio that this button stands for. The words beside a radio are often a button that picks it."""
    if control.kind != "button" or control.form or any(map(spends_by_label, control.labels)):
        return None
    radios = (field for field in scene.facts.fields if field.type == "radio" and field.label in control.labels)
    return next((radio for radio in radios if radio.box.shares_line_with(control.box)), None)
