"""Holds a cart or an order against its own figures and against the request, before a person is asked about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from openfang.core.approvals import OrderSummary
from openfang.core.matching import mentions
from openfang.core.money import format_amount
from openfang.core.purchases import Purchase, WantedLine
from openfang.web.scene.addresses import other_region_in, parts_missing_from
from openfang.web.scene.cart_lines import lines_of, variants_of
from openfang.web.scene.items import CartLine, cost_of
from openfang.web.scene.platforms import PlatformCart
from openfang.web.scene.reckoning import ROUNDING
from openfang.web.scene.scene import Scene


@dataclass
class Findings:
    faults: list[str] = field(default_factory=list)  # with one of these, the order is not offered
    warnings: list[str] = field(default_factory=list)


def check_order(
    order: OrderSummary, scene: Scene, purchase: Purchase, witness: PlatformCart | None, *, is_final: bool
) -> Findings:
    """Check the order that `scene` shows. `is_final` is for the payment question, and not for the checkout's."""
    findings = Findings()
    check = _Check(order, scene, findings)
    check.figures(witness, is_final=is_final)
    if purchase.lines:
        check.lines(purchase)
    if is_final:
        check.methods(purchase)
        check.address(purchase)
    findings.warnings += [f'The shop adds "{fee.title}": {check.money(fee.price)}.' for fee in order.fees]
    findings.warnings += purchase.notes
    return findings


def most_at_stake(order: OrderSummary, scene: Scene, witness: PlatformCart | None) -> Decimal | None:
    """What a spending cap is held against: where the sources disagree, the highest of them."""
    if order.total is None:
        return None
    by_arithmetic = scene.reckoning.expected if order.adds_up is False else None
    by_platform = witness.total if witness and _is_the_cart(order, scene) else None
    return max(order.total, by_arithmetic or Decimal(0), by_platform or Decimal(0))


def _is_the_cart(order: OrderSummary, scene: Scene) -> bool:
    """Whether the payment is for the page's total. A tip or a one-click offer on a shop's page is not."""
    return scene.total is not None and scene.total.amount == order.total


class _Check:
    def __init__(self, order: OrderSummary, scene: Scene, findings: Findings) -> None:
        self._order = order
        self._scene = scene
        self._findings = findings

    def money(self, amount: Decimal) -> str:
        return format_amount(amount, self._order.currency)

    def figures(self, witness: PlatformCart | None, *, is_final: bool) -> None:
        order, warnings = self._order, self._findings.warnings
        is_witnessed = witness is not None and witness.total is not None and witness.total == order.total
        expected = self._scene.reckoning.expected
        is_uncertain = order.adds_up is False and not is_witnessed
        if is_uncertain and order.total is not None and expected is not None:
            warnings.append(
                f"The total is uncertain. I read {self.money(order.total)}, but the lines, fees and tax that I read "
                f"come to {self.money(expected)}. Check the screenshot."
            )
        elif order.items and not self._lines_add_up() and order.subtotal is not None:
            warnings.append(
                f"The lines that I read come to {self.money(cost_of(order.items))}, and the subtotal is "
                f"{self.money(order.subtotal)}, so one may be missing or misread. Check the screenshot."
            )
        if is_final and witness and _is_the_cart(order, self._scene):
            self._against_platform(witness)

    def lines(self, purchase: Purchase) -> None:
        lines = self._scene.lines
        if not lines:
            self._without_lines(purchase)
            return
        claimed = [line for wanted in purchase.lines for line in lines_of(wanted, lines)]
        for wanted in purchase.lines:
            unclaimed = [line for line in lines if line not in claimed]
            same_price = [line for line in unclaimed if line.item.price == wanted.price_seen]
            held = lines_of(wanted, lines) or lines_of(wanted, same_price, loosely=True)  # a review may reword a title
            claimed += held
            self._line(wanted, held, variants_of(wanted, unclaimed))
        for item in (line.item for line in lines if line not in claimed):
            cost = f", {self.money(item.price * item.quantity)}" if item.price is not None else ""
            was_there = item.title in (purchase.in_cart_before or [])
            why = "It was in the cart before." if was_there else "You did not ask for it."
            self._findings.warnings.append(f'The order also holds {item.quantity} × "{item.title}"{cost}. {why}')

    def methods(self, purchase: Purchase) -> None:
        order = self._order
        for name, asked, shown in (
            ("payment", purchase.payment, order.payment_method),
            ("delivery", purchase.delivery, order.delivery_method),
        ):
            if not asked:
                continue
            if not shown:
                self._findings.warnings.append(f'The shop shows no {name} method, so it may not be "{asked}".')
            elif not mentions(shown, asked) and not mentions(asked, shown):
                self._findings.faults.append(f'The {name} method is "{shown}", and you asked for "{asked}".')

    def address(self, purchase: Purchase) -> None:
        shown = self._order.address
        if purchase.address and not shown:
            self._findings.warnings.append("The shop shows no delivery address, so I could not check it.")
        elif shown and (lacking := parts_missing_from(shown, purchase.address)):
            self._findings.faults.append(f'The order goes to "{shown}", which lacks your {" and ".join(lacking)}.')
        elif shown and (region := other_region_in(shown, purchase.address)):
            self._findings.faults.append(f'The order goes to "{shown}", and your address is not in {region}.')

    def _line(self, wanted: WantedLine, held: Sequence[CartLine], variants: Sequence[CartLine]) -> None:
        # What rests on a reading that does not add up is a doubt, and no proof that the order is wrong.
        mismatches = self._findings.faults if self._lines_add_up() else self._findings.warnings
        if not held:
            other = f" It has {variants[0].item.options or variants[0].item.title} instead." if variants else ""
            mismatches.append(f'"{wanted.name}" is not in the order.{other}')
            return
        if (count := sum(line.item.quantity for line in held)) != wanted.quantity:
            mismatches.append(f'The order holds {count} of "{wanted.name}", and you asked for {wanted.quantity}.')
        price = max(line.item.price or Decimal(0) for line in held)
        if wanted.max_price is not None and price > wanted.max_price:
            limit = self.money(wanted.max_price)
            mismatches.append(f'"{wanted.name}" costs {self.money(price)}, which is over your limit of {limit}.')
        elif wanted.price_seen is not None and price > wanted.price_seen + ROUNDING:
            self._findings.warnings.append(
                f'"{wanted.name}" now costs {self.money(price)}. Its page showed {self.money(wanted.price_seen)}.'
            )

    def _without_lines(self, purchase: Purchase) -> None:
        """Hold the subtotal against the prices that were seen, since a last step often shows only sums."""
        seen = sum((line.price_seen or Decimal(0)) * line.quantity for line in purchase.lines)
        subtotal = self._order.subtotal
        if subtotal is None:
            self._findings.warnings.append("I could read no items on this page, so I could not check them.")
        elif abs(subtotal - seen) > ROUNDING:
            self._findings.warnings.append(
                f"I could read no items on this page. Its subtotal is {self.money(subtotal)}, "
                f"and what you asked for came to {self.money(Decimal(seen))}."
            )

    def _lines_add_up(self) -> bool:
        order = self._order
        if order.subtotal is None:
            return order.adds_up is not False
        cost, leeway = cost_of(order.items), ROUNDING * sum(item.quantity for item in order.items)
        return order.subtotal - (order.discount or 0) - leeway <= cost <= order.subtotal + (order.tax or 0) + leeway

    def _against_platform(self, witness: PlatformCart) -> None:
        order = self._order
        stated, read = (witness.total, order.total) if witness.total is not None else (witness.goods, order.subtotal)
        if stated is not None and read is not None and abs(stated - read) > ROUNDING:
            self._findings.warnings.append(
                f"The total is uncertain. The page shows {self.money(read)}, but the shop's own cart record says "
                f"{self.money(stated)}."
            )
