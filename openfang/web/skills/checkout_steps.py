"""What a page of a checkout is, and which of its controls does what."""

from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import STREET_KINDS
from openfang.web.scene.page import Page, read_label, spends_by_label
from openfang.web.skills.cart_page import is_cart_page
from openfang.web.skills.checkout_forms import (
    forms_to_fill,
    open_controls,
    open_fields,
)
from openfang.web.skills.controls import named


def step_of(page: Page) -> tuple[object, ...]:
    url = page.facts.url.removesuffix("#")
    return url, page.facts.title, page.front, tuple(field.name or field.label for field in open_fields(page))


def identity_of(page: Page, control: Control) -> tuple[str, ...]:
    """It stays the same when the page redraws the control."""
    return "press", control.name, page.heading_over(control)


def asks_for_address(page: Page) -> bool:
    forms = forms_to_fill(page)
    streets = (field for field in open_fields(page) if field.kind in STREET_KINDS and field.type != "select")
    return any(field.form in forms for field in streets)


def asks_for_more_than_an_account(page: Page) -> bool:
    forms = forms_to_fill(page)
    is_order_here = find_order_button(open_controls(page)) is not None
    return is_order_here or any(field.form in forms and field.kind != "other" for field in open_fields(page))


def is_in_checkout(page: Page) -> bool:
    if asks_for_address(page) or any(field.kind == "cc-number" for field in open_fields(page)):
        return True
    if is_cart_page(page) or ("thanks" in page.is_about and not page.pay_labels):
        return False
    has_order_button = find_order_button(open_controls(page)) is not None and page.total is not None
    return page.is_checkout_step or terms.CHECKOUT.found_in(page.facts.title) or has_order_button


def find_checkout_buttons(cart: Page) -> list[Control]:
    """The likeliest first: one in front, that sends a form or leads somewhere, and stands after the cart's lines."""

    def rank(control: Control) -> tuple[bool, bool, bool, int]:
        does_something = control.submits or bool(control.url)
        return control.region == "dialog", does_something, control.region == "main", control.box.top

    usable = [each for each in cart.controls if not each.disabled and each.region != "related"]
    onward = [each for each in usable if not (terms.DETOUR | terms.WALLET).found_in(each.name)]
    named_so = [each for each in usable if (terms.CHECKOUT & ~terms.WALLET).found_in(each.name)]
    named_so.sort(key=rank, reverse=True)
    return named_so or list(filter(None, [find_order_button(onward) or named(onward, terms.CONTINUE)]))


def find_order_button(controls: list[Control]) -> Control | None:
    """A wallet's "Buy with …" is a short cut beside the checkout, unless it is all that there is."""
    paying = [each for each in controls if not each.disabled and spends_by_label(each.name) and len(each.name) < 80]
    buttons = [each for each in paying if not each.url] or paying
    own = [each for each in buttons if not terms.WALLET.found_in(each.name)]
    has_way_on = named(controls, terms.CONTINUE & ~terms.DETOUR) is not None
    candidates = reversed(own if own or has_way_on else buttons)
    return max(candidates, key=lambda each: "pays" in read_label(each.name), default=None)


def sends_a_step(control: Control, page: Page) -> bool:
    leads_on = (terms.CONTINUE | terms.GUEST | terms.CHECKOUT).found_in(control.name)
    closes_dialog = page.front == "dialog" and (terms.SUBMIT | terms.CHOOSE | terms.COMMIT).found_in(control.name)
    is_only_sender = control.submits and sum(each.submits and each.form == control.form for each in page.controls) == 1
    is_opener = terms.CHOOSE.found_in(control.name) and page.front != "dialog"
    return leads_on or closes_dialog or terms.SAVE.found_in(control.name) or (is_only_sender and not is_opener)


def find_way_back(page: Page) -> Control | None:
    is_about_paying = page.total and (page.means or page.pay_labels or page.is_last_step)
    return named([each for each in open_controls(page) if each.submits], terms.BACK) if is_about_paying else None


def find_address_changer(page: Page) -> Control | None:
    """The control that opens the delivery address for editing."""
    controls = [each for each in open_controls(page) if not each.disabled]

    def is_about_delivery(control: Control) -> bool:
        about = f"{control.name} {page.heading_over(control)}"
        return not terms.BILLING.found_in(about) and (terms.PLACE.found_in(about) or terms.NEW_ADDRESS.found_in(about))

    return named(filter(is_about_delivery, controls), terms.NEW_ADDRESS, terms.CHANGE)
