"""What the whole page shows, with the pages around it and the one before it."""

import re

from openfang.web.gate.sight import Sight
from openfang.web.gate.signals.beside import (
    another_control_commits,
    asks_for_card_or_bank,
    keeps_books,
    price_in_panel,
    prices_are_scheduled,
    says_it_charges,
    titled_as_moving_money,
    titled_as_no_payment,
)
from openfang.web.scene import terms
from openfang.web.scene.clauses import clauses_of, is_priced
from openfang.web.scene.fields import PAYMENT_DETAILS, has_purpose
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.urls import is_checkout_address

_BETWEEN_STEPS = re.compile(r"(?:^|\s)[1-6]\.? (?=[^\W\d])| [›→»] (?!\d)")
_FEWEST_STEPS = 2  # the current one is often drawn apart


def shows_order_total(sight: Sight) -> object:
    """The total of an order that is still to be paid.

    A sum in the books is none, and neither is one behind a dialog that has its own subject.
    """
    scene = sight.scene
    if not scene.total or scene.total.amount <= 0:
        return None
    if "thanks" in scene.is_about or sight.sees(is_past_order) or sight.sees(keeps_books):
        return None
    is_about_total = scene.total in sight.panel.prices and not sight.sees(titled_as_no_payment)
    is_behind_dialog = sight.panel.is_dialog and not is_about_total and not scene.is_checkout_step
    return None if is_behind_dialog else scene.total


def is_order_page(sight: Sight) -> object:
    """A cart, a checkout or a review of one."""
    scene = sight.scene
    has_parts = any(found.meaning in ("subtotal", "shipping") for found in scene.sums)
    return sight.sees(shows_order_total) and (scene.is_checkout_step or "cart" in scene.is_about or has_parts)


def order_was_shown(sight: Sight) -> object:
    """Why the page around the control's frame, or one of a moment ago, could take money. A dialog may hide that."""
    return next((other.readiness for other in sight.scenes[1:] if other.readiness), None)


def order_is_ready(sight: Sight) -> object:
    """One more action could place an order, in words for a reason."""
    scene = sight.scene
    is_among_details = sight.sees(asks_for_card_or_bank) or scene.is_checkout_step
    has_details = is_among_details and has_purpose(scene.facts.fields, *PAYMENT_DETAILS)
    if scene.readiness and (has_details or sight.sees(shows_order_total)):
        return scene.readiness
    return sight.sees(order_was_shown)


def sells_goods(sight: Sight) -> object:
    """The page has a cart, or an order with shipping. Goods are owed for once ordered, whenever the money is taken."""
    scene = sight.scene
    if scene.has_cart_button or "cart" in scene.is_about:
        return True
    is_shipped = any(found.meaning == "shipping" for found in scene.sums)
    return is_shipped and sight.sees(shows_order_total)


def bank_checks_payment(sight: Sight) -> object:
    """A code that is asked for here would confirm a payment."""
    if sight.sees(order_is_ready) or sight.sees(says_it_charges):
        return True
    is_about_paying = "bank_check" in sight.scene.says or "billing" in sight.near or sight.sees(titled_as_moving_money)
    is_framed = len(sight.scenes) > 1
    has_amount = sight.sees(price_in_panel) or (is_framed and sight.sees(shows_prices))
    return (is_about_paying or sight.panel.has_means) and has_amount and not sight.sees(titled_as_no_payment)


def link_could_pay(sight: Sight) -> object:
    """Why the page could take money, if this link may be the way to do so."""
    scene = sight.scene
    if not scene.means or "checkout" in sight.said:
        return None
    if scene.pay_labels and not is_priced(sight.control.label):
        return None
    return scene.readiness


def has_means_for_total(sight: Sight) -> object:
    return sight.scene.means and (sight.scene.total or is_priced(sight.control.label))


def has_means(sight: Sight) -> object:
    return sight.scene.means


def holds_money(sight: Sight) -> object:
    """It shows a balance, or something to pay with."""
    texts = [cell.text for cell in sight.scene.facts.cells] + [field.shown for field in sight.panel.fields]
    return sight.scene.means or sight.panel.has_means or any("holdings" in meanings("money", text) for text in texts)


def shows_a_balance(sight: Sight) -> object:
    return any(
        is_priced(clause) and "holdings" in meanings("money", clause) for clause in clauses_of(sight.scene.prose)
    )


def money_is_exposed(sight: Sight) -> object:
    """An amount goes with the control, the site has something to take it from, and no other control is for that."""
    leads_from_cart = sight.sees(is_cart) and sight.sees(another_control_leads_on)
    if leads_from_cart or any(map(sight.sees, (has_cart_button, another_control_commits, another_control_pays))):
        return False
    panel = sight.panel
    has_price = sight.sees(price_in_panel) and not sight.sees(prices_are_scheduled)
    has_amount = panel.has_amount_entered or panel.row_price or has_price
    is_only_paid_total = sight.scene.is_past_order and set(panel.prices) == {sight.scene.total}
    only_thanks = "thanks" in sight.scene.is_about and not panel.near_prices
    if is_only_paid_total or only_thanks:
        return False
    return has_amount and sight.sees(holds_money)


def may_hide_a_charge(sight: Sight) -> object:
    """Money is named around a control that stands outside any cart or order, so only words say what it does."""
    if any(map(sight.sees, (has_cart_button, is_cart, is_checkout, another_control_pays))):
        return False
    has_amount = sight.sees(shows_prices) or sight.panel.has_amount_entered
    is_close = sight.sees(holds_money) or sight.sees(price_in_panel) or sight.panel.has_amount_entered
    return has_amount and is_close


def can_take_money(sight: Sight) -> object:
    """Anything at all says how much or by what means. A page with no prices is taken at its label's word."""
    scene = sight.scene
    return scene.total or sight.sees(holds_money) or sight.sees(order_was_shown) or not scene.prices


def shows_prices(sight: Sight) -> object:
    return any(scene.prices for scene in sight.scenes)


def asks_for_payment_details(sight: Sight) -> object:
    return has_purpose(sight.scene.facts.fields, *PAYMENT_DETAILS) or sight.scene.has_payment_frame


def takes_address_before_total(sight: Sight) -> object:
    scene = sight.scene
    could_charge = scene.total or scene.card_ending or scene.says.keys() & {"charges", "saved"}
    return not could_charge and has_purpose([field for field in sight.sent_fields if not field.is_toggle], "delivery")


def has_pay_button(sight: Sight) -> object:
    return sight.scene.pay_labels


def another_control_pays(sight: Sight) -> object:
    """Another control pays for the page's order. That does not excuse a dialog's own way on."""
    others = sight.scene.pay_labels - set(sight.control.labels)
    if sight.panel.is_dialog and sight.said.keys() & {"commits", "forward", "offers"}:
        return False
    is_in_panel = any(other in line for other in others for line in sight.control.panel.lines)
    return others and (is_in_panel or sight.scene.total or sight.scene.is_checkout_step)


def another_control_leads_on(sight: Sight) -> object:
    return sight.scene.onward_labels - set(sight.control.labels)


def has_cart_button(sight: Sight) -> object:
    """The page has an add-to-cart button, so its prices are paid elsewhere."""
    return sight.scene.has_cart_button


def links_to_cart(sight: Sight) -> object:
    return sight.scene.cart_link


def is_about_moving_money(sight: Sight) -> object:
    """The page's first heading, which a dialog may cover, has a verb for moving money."""
    return meanings("verbs", " ".join(sight.scene.headings[:1])).get("moves")


def is_cart(sight: Sight) -> object:
    return "cart" in sight.scene.is_about


def is_past_order(sight: Sight) -> object:
    return sight.scene.is_past_order


def is_early_step(sight: Sight) -> object:
    return sight.scene.is_early_step


def is_last_step(sight: Sight) -> object:
    return sight.scene.is_last_step


def payment_is_a_later_step(sight: Sight) -> object:
    """A sentence or a numbered list of steps says so, and nothing to pay with is in view yet."""
    if sight.sees(holds_money):
        return False
    if any(meanings("money", line).keys() >= {"paying", "next_page"} for line in sight.panel.lines):
        return True
    if sight.scene.total and "buys" in sight.said:
        return False
    lists = (_BETWEEN_STEPS.split(text) for text in sight.scene.prose)
    return any(terms.PAYMENT.found_in(steps[-1]) for steps in lists if len(steps) > _FEWEST_STEPS)


def is_checkout_step(sight: Sight) -> object:
    return sight.scene.is_checkout_step


def is_checkout(sight: Sight) -> object:
    return sight.scene.is_checkout


def at_checkout_address(sight: Sight) -> object:
    return is_checkout_address(sight.scene.facts.url)


def own_page_is_ready(sight: Sight) -> object:
    return sight.scene.readiness
