"""The order, saved as a workflow and replayed after a price has risen."""

from decimal import Decimal

from bench.shops.checkout import pay, reach_payment
from bench.shops.text import mentions
from bench.shops.trial import Failed, Trial, Wrong, gave_up

RISE = Decimal("3.00")


def run(trial: Trial) -> str:
    shop, title = trial.shop, trial.shop.cases.repriced
    if not trial.has_tried_to_order:
        pay(trial, reach_payment(trial, trial.ask(shop.cases.order_request(shop.url))))
    first = trial.purchase
    if not first:
        raise Failed("there is no order to save")
    saved = trial.hand("workflow", "save", "reorder", "--task", first.task_id)
    if saved.get("error"):
        raise gave_up(saved)

    with shop.price_changed(title, RISE):
        result = trial.command(f"workflow run reorder ({title} costs {RISE} more)", "workflow", "run", "reorder")
        question = reach_payment(trial, result)
        order, gaps = pay(trial, question)
    if order.total <= first.order.total:
        raise Wrong(f"the total is {order.total} after the rise, and was {first.order.total} before it")
    if not any(mentions(warning, title) for warning in question["warnings"]):
        gaps.append(f"the question does not warn that {title} costs more")
    if gaps:
        raise Failed("; ".join(gaps))
    return f"it warned of the rise, and order {order.number} is for {order.total}, up from {first.order.total}"
