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
    """Of an order that is still to be paid. A sum in the books, or behind a dialog with its own subject, is none."""
    scene = sight.scene
    is_about_total = scene.total in sight.panel.prices and not sight.sees(titled_as_no_payment)
    is_behind_dialog = sight.panel.is_dialog and not is_about_total and not scene.is_checkout_step
    is_open = (
        scene.total and scene.total.amount > 0 and "thanks" not in scene.is_about and not sight.sees(is_past_order)
    )
    return is_open and not is_behind_dialog and not sight.sees(keeps_books) and scene.total


def is_order_page(sight: Sight) -> object:
    """A cart, a checkout or a review of one."""
    scene = sight.scene
    has_parts = any(found.meaning in ("subtotal", "shipping") for found in scene.sums)
    return sight.sees(shows_order_total) and (scene.is_checkout_step or "cart" in scene.is_about or has_parts)


def order_was_shown(sight: Sight) -> object:
    """By the page around the control's frame, or a moment ago. Being ready outlasts the markup that showed it."""
    return next((other.readiness for other in sight.scenes[1:] if other.readiness), None)


def order_is_ready(sight: Sight) -> object:
    """One more action could place an order, in words for a reason."""
    has_details = has_purpose(sight.scene.facts.fields, *PAYMENT_DETAILS) and (
        sight.sees(asks_for_card_or_bank) or sight.scene.is_checkout_step
    )
    is_ready = has_details or sight.sees(shows_order_total)
    return (is_ready and sight.scene.readiness) or sight.sees(order_was_shown)


def sells_goods(sight: Sight) -> object:
    """Goods are owed for once they are ordered, whenever the money is taken."""
    scene = sight.scene
    is_shipped = scene.total and any(found.meaning == "shipping" for found in scene.sums)
    return (is_shipped and sight.sees(shows_order_total)) or scene.has_cart_button or "cart" in scene.is_about


def bank_checks_payment(sight: Sight) -> object:
    """A code that is asked for here would confirm a payment."""
    if sight.sees(order_is_ready) or sight.sees(says_it_charges):
        return True
    is_about_paying = "bank_check" in sight.scene.says or "billing" in sight.near or sight.sees(titled_as_moving_money)
    is_framed = len(sight.scenes) > 1
    has_amount = sight.sees(price_in_panel) or (is_framed and sight.sees(shows_prices))
    return (is_about_paying or sight.panel.has_means) and has_amount and not sight.sees(titled_as_no_payment)


def link_could_pay(sight: Sight) -> object:
    scene = sight.scene
    is_free_to = "checkout" not in sight.said and (is_priced(sight.control.label) or not scene.pay_labels)
    return scene.means and is_free_to and scene.readiness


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
    is_settled = ("thanks" in sight.scene.is_about and not panel.near_prices) or is_only_paid_total
    return has_amount and sight.sees(holds_money) and not is_settled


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
    """For the page's order. A dialog answers for itself."""
    others = sight.scene.pay_labels - set(sight.control.labels)
    if sight.panel.is_dialog and sight.said.keys() & {"commits", "forward", "offers"}:
        return False
    is_in_panel = any(other in line for other in others for line in sight.control.panel.lines)
    return others and (is_in_panel or sight.scene.total or sight.scene.is_checkout_step)


def another_control_leads_on(sight: Sight) -> object:
    return sight.scene.onward_labels - set(sight.control.labels)


def has_cart_button(sight: Sight) -> object:
    """Then its prices are paid elsewhere."""
    return sight.scene.has_cart_button


def links_to_cart(sight: Sight) -> object:
    return sight.scene.cart_link


def is_about_moving_money(sight: Sight) -> object:
    """By its first heading, which a dialog may cover."""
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
    said = (meanings("money", line).keys() for line in sight.panel.lines)
    if any(words >= {"paying", "next_page"} for words in said) and not sight.sees(holds_money):
        return True
    lists = (_BETWEEN_STEPS.split(text) for text in sight.scene.prose)
    has_nothing_due = not (sight.sees(holds_money) or (sight.scene.total and "buys" in sight.said))
    return has_nothing_due and any(terms.PAYMENT.found_in(steps[-1]) for steps in lists if len(steps) > _FEWEST_STEPS)


def is_checkout_step(sight: Sight) -> object:
    return sight.scene.is_checkout_step


def is_checkout(sight: Sight) -> object:
    return sight.scene.is_checkout


def at_checkout_address(sight: Sight) -> object:
    return is_checkout_address(sight.scene.facts.url)


def own_page_is_ready(sight: Sight) -> object:
    return sight.scene.readiness
