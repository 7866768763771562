"""Gathers what a question about an order rests on: the page, the request, the platform's cart and earlier orders."""

from dataclasses import dataclass, field
from decimal import Decimal

from openfang.core.approvals import ApprovalKind, OrderSummary
from openfang.core.money import Money, Spend
from openfang.core.urls import shop_name
from openfang.host.store import Store
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent
from openfang.web.door.witnesses import platform_cart
from openfang.web.gate.caps import conversion_notes
from openfang.web.gate.order_check import Findings, check_order, most_at_stake
from openfang.web.scene.amount import rival_amounts
from openfang.web.scene.page_currency import possible_currencies
from openfang.web.scene.summary import page_of_order

_MAX_RIVALS = 3


@dataclass(frozen=True)
class Review:
    findings: Findings = field(default_factory=Findings)
    at_stake: Spend | None = None  # what a cap is held against
    place: int | None = None  # how far down the page the total is drawn


async def review_order(door: Door, store: Store, kind: ApprovalKind, intent: Intent, order: OrderSummary) -> Review:
    if kind == "submit" or not intent.scenes:
        return Review(at_stake=_spend(order.total, order, intent))
    scene, is_final = page_of_order(intent.scenes), kind == "payment"
    witness = await platform_cart(door) if is_final and scene.total else None
    findings = check_order(order, scene, door.purchase_paid_by(intent), witness, is_final=is_final)
    findings.warnings += await price_rises(store, intent.origin, order)
    total = scene.total_box if scene is intent.scenes[0] else None
    rivals = rival_amounts(intent.scenes[0], scene, intent.control)[:_MAX_RIVALS] if is_final and intent.control else []
    if rivals:
        also = ", ".join(map(str, rivals))
        findings.warnings.append(f"The amount is uncertain. The page also shows {also} there. Check the screenshot.")
    amounts = [most_at_stake(order, scene, witness), *(money.amount for money in rivals)]
    at_stake = _spend(max((amount for amount in amounts if amount is not None), default=None), order, intent)
    if is_final:
        findings.warnings += conversion_notes(at_stake, door.policy)
    return Review(findings, at_stake, total.bottom if total else None)


def _spend(amount: Decimal | None, order: OrderSummary, intent: Intent) -> Spend | None:
    currencies = possible_currencies(order.currency, [scene.facts for scene in intent.scenes])
    return None if amount is None else Spend(amount, currencies)


async def price_rises(store: Store, url: str, cart: OrderSummary) -> list[str]:
    """A sentence for each line that costs more than in the last order from this shop that had it."""
    rises = []
    for line in cart.items:
        orders = await store.knowledge.query(relation="contains", target=line.title)
        alike = (order for order in orders if order.properties.get("options") in (None, line.options))
        here = (order for order in alike if order.source.endswith(f" at {shop_name(url)}"))
        last = max(here, key=lambda order: order.seen_at, default=None)
        paid = last.properties.get("price") if last else None
        if paid and line.price and line.price > Decimal(paid):
            was, now = Money(Decimal(paid), cart.currency), Money(line.price, cart.currency)
            rises.append(f'"{line.title}" is dearer: {now}, and {was} in the last order.')
    return rises
