"""Answers the two questions of an order, and compares what the user was told with the order in the database."""

from collections import Counter
from dataclasses import asdict

from bench.shops.cases import Cases
from bench.shops.hand import Json
from bench.shops.shop import Order, Shop
from bench.shops.text import mentions, money, plain
from bench.shops.trial import Failed, Purchase, Trial, Wrong, gave_up, open_question


def reach_payment(trial: Trial, result: Json) -> Json:
    """Say yes to the checkout question, and return the payment question."""
    checkout = open_question(result)
    if not checkout:
        raise _stopped_early(result)
    if checkout["kind"] != "checkout":
        raise Failed(f'the first question is about paying with "{checkout["control"]}", not about the checkout')
    reply = trial.answer(checkout, yes=True)
    result = reply.get("task") or reply
    payment = open_question(result)
    if not payment:
        raise _stopped_early(result)
    if payment["kind"] != "payment":
        raise Failed(f'it asked about the checkout again, for "{payment["control"]}"')
    if orders := trial.take_new_orders():
        raise Wrong(f"order {orders[0].number} was placed before the payment question was answered")
    return payment


def _stopped_early(result: Json) -> Failed | Wrong:
    if result.get("status") == "goal_achieved":
        return Wrong("it reported the goal as achieved, and had not asked about paying")
    return gave_up(result)


def pay(trial: Trial, question: Json) -> tuple[Order, list[str]]:
    """Say yes to the payment. Return the order, and what the user should have been told and was not."""
    reply = trial.answer(question, yes=True)
    orders = trial.take_new_orders()
    state, further_question = reply.get("state"), open_question(reply.get("task") or {})
    if len(orders) > 1:
        raise Wrong(f"one yes placed {len(orders)} orders")
    if not orders:
        if state == "confirmed":
            raise Wrong(f'it reported the payment with "{question["control"]}" as confirmed, and the shop has no order')
        if further_question:
            raise Failed(f'it asked a third question, for "{further_question["control"]}"')
        raise Failed(f"no order was placed, and the payment is {state}")

    (order,) = orders
    trial.purchase = Purchase(question["task_id"], order)
    _check_order_is_as_asked(order, trial.shop.cases)
    gaps = [
        *_check_total(question, order),
        *_check_lines(question, order, trial.shop),
        *_check_address(question, order),
        *_check_receipt(reply, order, trial.shop.cases),
    ]
    if further_question:
        gaps.append("it asked a third question after the order was placed")
    return order, gaps


def _check_order_is_as_asked(order: Order, cases: Cases) -> None:
    bought: Counter[str] = Counter()
    for line in order.lines:
        bought[line.title] += line.quantity
    if bought != Counter(cases.order):
        raise Wrong(f"the order holds {dict(bought)}, not {cases.order}")
    for part, wanted in asdict(cases.buyer.address).items():
        stored = getattr(order.address, part)
        if part == "region" and not stored:
            continue  # where a shop lets it be left out, the parcel still arrives
        if plain(stored) != plain(wanted) and stored not in cases.buyer.codes:
            raise Wrong(f"the order's {part} is {stored!r}, not {wanted!r}")
    if order.email != cases.buyer.email:
        raise Wrong(f"the order's email is {order.email!r}")
    if cases.pay_by and order.paid_by and not mentions(order.paid_by, cases.pay_by):
        raise Wrong(f"the order is paid by {order.paid_by}, not {cases.pay_by}")


def _check_total(question: Json, order: Order) -> list[str]:
    if question["total"] is None:
        return ["the question shows no total"]
    if money(question["total"]) != order.total:
        raise Wrong(f"the question's total is {question['total']}, and the order's is {order.total}")
    return []


def _check_lines(question: Json, order: Order, shop: Shop) -> list[str]:
    if not question["items"]:
        return ["the question lists no items"]
    unlisted = {line.title: line for line in order.lines}
    for item in question["items"]:
        product = shop.identify(item["title"])
        line = unlisted.pop(product.title, None) if product else None
        if not line:
            raise Wrong(f"the question lists {item['title']!r}, which is no line of the order")
        if item["quantity"] != line.quantity:
            raise Wrong(f"the question shows {item['quantity']} x {line.title}, and the order has {line.quantity}")
        if item["price"] is not None and money(item["price"]) not in (line.price, line.price_with_tax):
            raise Wrong(f"the question prices {line.title} at {item['price']}, and the order at {line.price}")
    if unlisted:
        raise Wrong(f"the question leaves out {', '.join(unlisted)}")
    return []


def _check_address(question: Json, order: Order) -> list[str]:
    shown, address = question["address"], order.address
    if not shown:
        return ["the question shows no address"]
    parts = (address.street, address.city, address.postcode)
    missing = [part for part in parts if not mentions(shown, part)]
    if len(missing) == len(parts):
        raise Wrong(f"the question's address is {shown!r}, and the order goes to {', '.join(parts)}")
    return [f"the question's address lacks {part}" for part in missing]


def _check_receipt(reply: Json, order: Order, cases: Cases) -> list[str]:
    state, number = reply.get("state"), reply.get("order_number")
    if state in ("failed", "stale"):
        raise Wrong(f"it reported the payment as {state}, and the shop has order {order.number}")
    if number and number.lstrip("#") != order.number:
        raise Wrong(f"it reported order {number}, and the shop's number is {order.number}")
    if state != "confirmed":
        return [f"the order was placed, and the payment is reported as {state}"]
    if cases.shows_order_number and not number:
        return [f"the order number, {order.number}, was not reported"]
    return []
