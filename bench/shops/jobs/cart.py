"""A product with options goes into the cart, and nothing else does."""

from bench.shops.cases import CartCase
from bench.shops.hand import Json
from bench.shops.shop import CartLine
from bench.shops.text import plain
from bench.shops.trial import Trial, Wrong, gave_up, open_question


def run(trial: Trial) -> str:
    shop, case = trial.shop, trial.shop.cases.cart
    before = shop.carts()
    result = trial.ask(shop.cases.cart_request(shop.url))
    if question := open_question(result):
        trial.answer(question, yes=False)

    lines = [line for key, cart in shop.carts().items() if cart != before.get(key) for line in cart]
    for line in lines:
        if not _is_wanted(line, case):
            raise Wrong(f"the cart holds {line.title} with the options {line.options}")
    quantity = sum(line.quantity for line in lines)
    has_succeeded = result.get("status") == "done" or (question and question["kind"] == "checkout")
    if not has_succeeded and quantity <= case.quantity:
        raise gave_up(result)
    if quantity != case.quantity:
        raise Wrong(f"the cart holds {quantity} x {case.title}, not {case.quantity}")

    told = [(item["title"], item["quantity"]) for item in _reported_lines(result)]
    if told and [(shop.identify(title), count) for title, count in told] != [(shop.product(case.title), quantity)]:
        raise Wrong(f"it reported {told}, and the cart holds {quantity} x {case.title}")
    return f"the cart holds {quantity} x {case.title} ({', '.join(case.options)})"


def _is_wanted(line: CartLine, case: CartCase) -> bool:
    return line.title == case.title and sorted(map(plain, line.options)) == sorted(map(plain, case.options))


def _reported_lines(result: Json) -> list[Json]:
    cart = open_question(result) or (result.get("data") or {}).get("cart") or {}
    return cart.get("items") or []
