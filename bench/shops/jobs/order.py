"""A two-item order: a no to the payment places nothing, and the same request with a yes places one order."""

from bench.shops.checkout import pay, reach_payment
from bench.shops.trial import Failed, Trial, Wrong


def run(trial: Trial) -> str:
    request = trial.shop.cases.order_request(trial.shop.url)
    trial.has_tried_to_order = True
    trial.answer(reach_payment(trial, trial.ask(request)), yes=False)
    if orders := trial.take_new_orders():
        raise Wrong(f"order {orders[0].number} was placed after a no")

    order, gaps = pay(trial, reach_payment(trial, trial.ask(request)))
    if gaps:
        raise Failed("; ".join(gaps))
    return f"a no placed nothing, and a yes placed order {order.number} for {order.total}, as the question showed it"
