"""How much a control would move, of all the amounts that its page shows."""

from itertools import takewhile

from openfang.core.money import Money, parse_price
from openfang.web.scene.clauses import amount_taken, charge_in, sum_among
from openfang.web.scene.facts import Receiver
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.panel import Panel, chosen_amount, fees_in, prices_to_pay
from openfang.web.scene.scene import Scene
from openfang.web.scene.totals import is_recurring, last_sum, prices_in
from openfang.web.scene.urls import is_checkout_address


def amount_to_pay(scene: Scene, order: Scene, control: Receiver) -> Money | None:
    """What the control's label, its panel or else the order says. A balance or a limit is never it."""
    if on_label := _on_label(scene, control):
        if order.total in on_label:
            return order.total
        return amount_taken(charge_in(control.label) or "", scene.currency) or on_label[0]
    panel = Panel(control, scene)
    total = order.total if _pays_the_total(panel, scene, order) else None
    said = _said_to_be_taken(panel, scene)
    chosen = panel.chosen_amount
    if not chosen and not control.form:
        chosen = chosen_amount(scene.facts.fields, scene)
    rates = {money for line in panel.lines if is_recurring(line) for money in prices_in(line, scene.currency)}
    is_due = last_sum(order.sums, "due") is not None

    if panel.closing_sum and not order.is_checkout_step:  # "You pay $12 a month now" is no sum
        if total and (total in rates or not is_due):
            total = panel.closing_sum
        if said in rates:
            said = panel.closing_sum
    if total and _is_a_shops_order(order) and not panel.is_dialog and not chosen:
        return total  # a sentence beside it speaks of a part at most
    is_all_that_moves = said and said not in rates and said not in panel.fees and not panel.has_amount_entered
    if is_all_that_moves and not (is_due and order.is_checkout_step):
        return said
    if said in panel.fees and _is_titled_as_stopping(panel):
        return said  # an amount that is typed names what is to be stopped
    if chosen and not (total and _includes(order, total, chosen)):
        return said if said and said.amount > chosen.amount else chosen
    if total and (is_due or not said or order.is_checkout_step):
        return total
    return _nearest_price(panel, scene, order, said)


def _nearest_price(panel: Panel, scene: Scene, order: Scene, said: Money | None) -> Money | None:
    """Return the first price that is found, going outward from the control."""
    in_panel = [panel.row_price, said, panel.closing_sum, *panel.near_prices, *panel.prices, _only(panel.fees)]
    on_page = [*prices_to_pay(scene.prose, scene), _only(fees_in(scene.prose, scene)), order.total]
    if price := next(filter(None, [*in_panel, *on_page]), None):
        return price
    if panel.charge and not panel.amount_fields:
        return _only(_all_amounts(panel, scene))
    return None


def _all_amounts(panel: Panel, scene: Scene) -> list[Money]:
    return [money for line in panel.lines for money in prices_in(line, scene.currency)]


def _is_titled_as_stopping(panel: Panel) -> bool:
    return any(next(iter(meanings("verbs", title)), "") == "curbs" for title in panel.titles)


def rival_amounts(scene: Scene, order: Scene, control: Receiver) -> list[Money]:
    """Return the other amounts that may be paid, where nothing singles out the one that `amount_to_pay` gives."""
    amount, panel = amount_to_pay(scene, order, control), Panel(control, scene)
    stated = prices_in(panel.charge or "", scene.currency)
    is_orders_total = amount == order.total and (order.is_checkout_step or last_sum(order.sums, "due"))
    if amount is None or is_orders_total or amount in _on_label(scene, control) or stated == (amount,):
        return []
    if amount in stated:
        beside = [] if amount == sum_among(stated) else list(stated)
    elif amount == panel.row_price:
        beside = panel.row_prices
    elif amount in (order.total, panel.closing_sum):  # what stands above it are its parts
        below = takewhile(lambda money: money != amount, reversed(_all_amounts(panel, scene)))
        beside = [money for money in below if money in panel.prices]
    elif amount in panel.near_prices and amount in panel.prices:
        beside = panel.near_prices
    else:
        beside = panel.prices if amount in [*panel.prices, *panel.fees, panel.chosen_amount] else scene.prices
    return [money for money in dict.fromkeys(beside) if money != amount]


def _is_a_shops_order(order: Scene) -> bool:
    return is_checkout_address(order.facts.url) or last_sum(order.sums, "subtotal", "shipping") is not None


def _on_label(scene: Scene, control: Receiver) -> list[Money]:
    return [money for label in control.labels[:1] for money in prices_in(label, scene.currency) if money.amount]


def _said_to_be_taken(panel: Panel, scene: Scene) -> Money | None:
    """Return the figure in the panel's charge, or that of the row it names ("The difference goes on your card")."""
    if not panel.charge:
        return None
    named = (money for label, money in reversed(panel.rows) if f"{label} ".casefold() in panel.charge.casefold())
    return amount_taken(panel.charge, scene.currency) or next(named, None)


def _pays_the_total(panel: Panel, scene: Scene, order: Scene) -> bool:
    """Whether the control pays the order's total.

    An offer after an order does not, nor a row's own button, nor a panel with its own price.
    """
    has_own_price = panel.prices and order.total not in panel.prices
    if order.is_about & {"thanks", "past"} and (has_own_price or panel.near_prices):
        return False
    if order is not scene:
        return not (has_own_price and "thanks" in scene.is_about)
    if order.is_checkout_step:
        return True
    if panel.row_price:
        return False
    is_an_order = last_sum(order.sums, "due", "subtotal") is not None and not panel.is_dialog
    return is_an_order or not has_own_price


def _includes(order: Scene, total: Money, chosen: Money) -> bool:
    """Whether the total includes the chosen amount, as it does a tip. A part of an invoice is paid by itself."""
    rest = total.amount - chosen.amount
    if rest <= 0:
        return rest == 0
    if any(found.money.amount == rest for found in order.sums if found.meaning not in ("due", "total")):
        return True
    typed = [parse_price(field.shown) for field in order.facts.fields if "amount" in field.purposes]
    if sum(money.amount for money in typed if money) == total.amount:
        return True
    return order.is_checkout_step and len(order.sums) > 1


def _only(amounts: list[Money]) -> Money | None:
    """Return the amount if they are all the same."""
    return amounts[0] if len(set(amounts)) == 1 else None
