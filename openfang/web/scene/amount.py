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
        said = amount_taken(charge_in(control.label) or "", scene.currency)
        return order.total if order.total in on_label else said or on_label[0]
    panel = Panel(control, scene)
    total = order.total if _is_paid_by(panel, scene, order) else None
    said = _said_to_be_taken(panel, scene)
    chosen = panel.chosen_amount or (None if control.form else chosen_amount(scene.facts.fields, scene))
    rates = {money for line in panel.lines if is_recurring(line) for money in prices_in(line, scene.currency)}
    is_due = last_sum(order.sums, "due") is not None
    if panel.closing_sum and not order.is_checkout_step:  # "You pay $12 a month now" is no sum
        total = panel.closing_sum if total and (total in rates or not is_due) else total
        said = panel.closing_sum if said in rates else said
    if total and _is_a_shops_order(order) and not panel.is_dialog and not chosen:
        return total  # a sentence beside it speaks of a part at most
    is_all_that_moves = said and said not in rates and said not in panel.fees and not panel.has_amount_entered
    if is_all_that_moves and not (is_due and order.is_checkout_step):
        return said
    if said in panel.fees and any(next(iter(meanings("verbs", title)), "") == "curbs" for title in panel.titles):
        return said  # an amount that is typed names what is to be stopped
    if chosen and not (total and _includes(order, total, chosen)):
        return said if said and said.amount > chosen.amount else chosen
    if total and (is_due or not said or order.is_checkout_step):
        return total
    prices = [panel.row_price, said, panel.closing_sum, *panel.near_prices, *panel.prices, _only(panel.fees)]
    prices += [*prices_to_pay(scene.prose, scene), _only(fees_in(scene.prose, scene)), order.total]
    shown = [money for line in panel.lines for money in prices_in(line, scene.currency)]
    return next(filter(None, prices), _only(shown) if panel.charge and not panel.amount_fields else None)


def rival_amounts(scene: Scene, order: Scene, control: Receiver) -> list[Money]:
    """Others that it may be, where nothing singles out the one that `amount_to_pay` gives."""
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
        shown = [money for line in panel.lines for money in prices_in(line, scene.currency)]
        beside = [money for money in takewhile(amount.__ne__, reversed(shown)) if money in panel.prices]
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
    """The sentence may give a figure, or name a row, as in "The difference goes on your card"."""
    if not panel.charge:
        return None
    named = (money for label, money in reversed(panel.rows) if f"{label} ".casefold() in panel.charge.casefold())
    return amount_taken(panel.charge, scene.currency) or next(named, None)


def _is_paid_by(panel: Panel, scene: Scene, order: Scene) -> bool:
    """The page's total is not that of an offer after an order, a row's own button, or a panel with its own price."""
    has_own_price = panel.prices and order.total not in panel.prices
    if order.is_about & {"thanks", "past"} and (has_own_price or panel.near_prices):
        return False
    if order is not scene:
        return not (has_own_price and scene.is_about & {"thanks"})
    is_an_order = order.is_checkout_step or (last_sum(order.sums, "due", "subtotal") and not panel.is_dialog)
    return not (panel.row_price and not order.is_checkout_step) and bool(is_an_order or not has_own_price)


def _includes(order: Scene, total: Money, chosen: Money) -> bool:
    """As a total does a tip, or a transfer and its fee. A part of an invoice is paid by itself."""
    rest = total.amount - chosen.amount
    is_explained = any(found.money.amount == rest for found in order.sums if found.meaning not in ("due", "total"))
    typed = [parse_price(field.shown) for field in order.facts.fields if "amount" in field.purposes]
    is_explained = is_explained or sum(money.amount for money in typed if money) == total.amount
    return rest == 0 or (rest > 0 and (is_explained or (order.is_checkout_step and len(order.sums) > 1)))


def _only(amounts: list[Money]) -> Money | None:
    """A fee that is added to no price is the price, and so is the one figure of a panel that speaks of a charge."""
    return amounts[0] if len(set(amounts)) == 1 else None
