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
    """`pages` starts with the control's own frame; any others are around it, or were shown just before."""
    if radio := _radio_named_by(control, scenes[0]):
        control = control.model_copy(update={"kind": "choice", "field": radio})
    sight = Sight(control, scenes)
    decision = _first(_TABLES[control.kind], sight)
    if control.kind == "button" and decision.verdict == "harmless" and decision.trust != "charged":
        decision = next(filter(None, (rule.decide(sight) for rule in rules.DOUBTS)), decision)
    is_trusted = _is_a_command(sight) and decision.verdict == "harmless" and decision.trust != "charged"
    in_doubt = decision.in_doubt or bool(is_trusted and sight.sees(whole_page.may_hide_a_charge))
    in_doubt = in_doubt and not sight.sees(looking.only_looks)
    return decision.model_copy(update={"stake": _stake(sight), "in_doubt": in_doubt})


def judge_dialog(text: str) -> Decision:
    """Accepting a `confirm()`."""
    return _first(rules.DIALOGS, Sight(Receiver(labels=[text]), [Scene(PageFacts())]))


def judge_address(url: str, scenes: Sequence[Scene]) -> Decision:
    """Going straight to an address is the same as following the link to it."""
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


def _is_a_command(sight: Sight) -> bool:
    control, is_beside_a_card = sight.control, sight.panel.has_means
    return control.kind in ("button", "choice") or (control.kind == "link" and "?" in control.href and is_beside_a_card)


def _stake(sight: Sight) -> str | None:
    if ready := sight.sees(whole_page.order_is_ready):
        return str(ready)
    amounts = (label.label_has_price, beside.price_beside, beside.amount_entered, beside.amount_picked)
    if (any(map(sight.sees, amounts)) and sight.scene.means) or sight.sees(whole_page.money_is_exposed):
        return f"the page shows an amount and {sight.scene.means or 'a balance'}"
    return None


def _radio_named_by(control: Receiver, scene: Scene) -> FormField | None:
    """The words beside a radio are often a link or a button that makes the choice."""
    if control.kind != "button" or control.form or any(map(spends_by_label, control.labels)):
        return None
    radios = (field for field in scene.facts.fields if field.type == "radio" and field.label in control.labels)
    return next((radio for radio in radios if radio.box.shares_line_with(control.box)), None)
