"""What a page of a checkout is, and which of its controls does what."""

from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import STREET_KINDS
from openfang.web.scene.scene import Scene, read_label, spends_by_label
from openfang.web.skills.cart_page import is_cart_page
from openfang.web.skills.checkout_forms import (
    forms_to_fill,
    open_controls,
    open_fields,
)
from openfang.web.skills.controls import named


def step_of(scene: Scene) -> tuple[object, ...]:
    """What identifies a step of the checkout: its address, its title, what is in front, and its fields."""
    url = scene.facts.url.removesuffix("#")
    return url, scene.facts.title, scene.front, tuple(field.name or field.label for field in open_fields(scene))


def identity_of(scene: Scene, control: Control) -> tuple[str, ...]:
    """What identifies a press of this control, even after the page has redrawn it."""
    return "press", control.name, scene.heading_over(control)


def asks_for_address(scene: Scene) -> bool:
    forms = forms_to_fill(scene)
    streets = (field for field in open_fields(scene) if field.kind in STREET_KINDS and field.type != "select")
    return any(field.form in forms for field in streets)


def asks_for_more_than_an_account(scene: Scene) -> bool:
    forms = forms_to_fill(scene)
    is_order_here = find_order_button(open_controls(scene)) is not None
    return is_order_here or any(field.form in forms and field.kind != "other" for field in open_fields(scene))


def is_in_checkout(scene: Scene) -> bool:
    if asks_for_address(scene) or any(field.kind == "cc-number" for field in open_fields(scene)):
        return True
    if is_cart_page(scene) or ("thanks" in scene.is_about and not scene.pay_labels):
        return False
    has_order_button = find_order_button(open_controls(scene)) is not None and scene.total is not None
    return scene.is_checkout_step or terms.CHECKOUT.found_in(scene.facts.title) or has_order_button


def find_checkout_buttons(cart: Scene) -> list[Control]:
    """The buttons that may start the checkout, the likeliest first.

    That is one in front, which sends a form or leads somewhere, and stands after the cart's lines.
    """

    def rank(control: Control) -> tuple[bool, bool, bool, int]:
        does_something = control.submits or bool(control.url)
        return control.region == "dialog", does_something, control.region == "main", control.box.top

    usable = [each for each in cart.controls if not each.disabled and each.region != "related"]
    onward = [each for each in usable if not (terms.DETOUR | terms.WALLET).found_in(each.name)]
    named_so = [each for each in usable if (terms.CHECKOUT & ~terms.WALLET).found_in(each.name)]
    if named_so:
        return sorted(named_so, key=rank, reverse=True)
    fallback = find_order_button(onward) or named(onward, terms.CONTINUE)
    return [fallback] if fallback else []


def find_order_button(controls: list[Control]) -> Control | None:
    """The button that places the order. A wallet's "Buy with …" counts only if there is no other way on."""
    paying = [each for each in controls if not each.disabled and spends_by_label(each.name) and len(each.name) < 80]
    buttons = [each for each in paying if not each.url] or paying
    own = [each for each in buttons if not terms.WALLET.found_in(each.name)]
    has_way_on = named(controls, terms.CONTINUE & ~terms.DETOUR) is not None
    candidates = reversed(own if own or has_way_on else buttons)
    return max(candidates, key=lambda each: "pays" in read_label(each.name), default=None)


def sends_a_step(control: Control, scene: Scene) -> bool:
    """Whether the control hands in what was entered on this step."""
    if (terms.CONTINUE | terms.GUEST | terms.CHECKOUT | terms.SAVE).found_in(control.name):
        return True
    if scene.front == "dialog":
        if (terms.SUBMIT | terms.CHOOSE | terms.COMMIT).found_in(control.name):
            return True
    elif terms.CHOOSE.found_in(control.name):  # outside a dialog, it opens one
        return False
    submitters = [each for each in scene.controls if each.submits and each.form == control.form]
    return control.submits and len(submitters) == 1


def find_way_back(scene: Scene) -> Control | None:
    is_about_paying = scene.total and (scene.means or scene.pay_labels or scene.is_last_step)
    return named([each for each in open_controls(scene) if each.submits], terms.BACK) if is_about_paying else None


def find_address_changer(scene: Scene) -> Control | None:
    """The control that opens the delivery address for editing."""
    controls = [each for each in open_controls(scene) if not each.disabled]

    def is_about_delivery(control: Control) -> bool:
        about = f"{control.name} {scene.heading_over(control)}"
        return not terms.BILLING.found_in(about) and (terms.PLACE.found_in(about) or terms.NEW_ADDRESS.found_in(about))

    return named(filter(is_about_delivery, controls), terms.NEW_ADDRESS, terms.CHANGE)
