"""An approval as Markdown for a person. Whatever came from a page stays one literal line."""

from decimal import Decimal

from openfang.core.approvals import Approval, LineItem
from openfang.core.money import format_amount
from openfang.core.text import markdown_text

_THIRD_ANSWER = 'If it moves no money, answer "not a payment": that is a yes, kept for this control on this page.'


def describe_approval(approval: Approval, *, has_buttons: bool = False) -> str:
    """Words the question while it is open, and afterwards what came of it.

    With buttons the screenshot itself is shown, so its path is left out.
    """
    if approval.state != "pending":
        return markdown_text(approval.outcome or f"This request is {approval.state}.", 500)
    title = "**Approval Required**" if approval.kind == "submit" else "**Purchase Approval Required**"
    warnings = "\n".join(f"Warning: {markdown_text(warning, 400)}  " for warning in approval.warnings).rstrip()
    if has_buttons:
        parts = [title, _order(approval.model_copy(update={"screenshot": None})), warnings, _question(approval)]
    else:
        third_answer = _THIRD_ANSWER if approval.exemption else ""
        parts = [title, _order(approval), warnings, f"{_question(approval)} (yes/no)", third_answer]
    return "\n\n".join(filter(None, parts))


def _order(approval: Approval) -> str:
    def money(amount: Decimal | None) -> str | None:
        return None if amount is None else format_amount(amount, approval.currency)

    def line(item: LineItem) -> str:
        each = f" at {money(item.price)}" if item.price is not None else ""
        return f"- {item.quantity} × {markdown_text(_with_options(item))}{each}"

    items, is_cart = approval.items, approval.kind == "checkout"
    lines = []
    if items:
        noun = "Items" if len(items) > 1 else "Item"
        lines.append(f"{noun} in {'cart' if is_cart else 'order'}:")
    details: dict[str, object] = {}
    if len(items) == 1:
        lines.append(f"- {_quoted_if_misleading(markdown_text(items[0].title))}")
        details = {"Options": items[0].options, "Price": money(items[0].price), "Quantity": items[0].quantity}
    else:
        lines += map(line, items)
    total = money(approval.total)
    if total is None and approval.kind == "payment":
        total = "not shown on the page"
    if is_cart and approval.total == approval.subtotal:
        total = None
    total_label = "Total as read, uncertain" if approval.adds_up is False else "Total"
    tax_label = "Tax included" if approval.tax_included else "Tax"
    details |= {
        "Subtotal": money(approval.subtotal),
        "Shipping": money(approval.shipping),
        **{f'Fee "{markdown_text(fee.title, 100)}"': money(fee.price) for fee in approval.fees},
        "Discount": money(approval.discount and -approval.discount),
        tax_label: money(approval.tax),
        total_label: total,
        "Recurring": approval.recurring,
        "Deliver to": approval.address,
        "Delivery": approval.delivery_method,
        "Payment": approval.payment_method,
        "Pay to": approval.payee,
        "Card": approval.card_ending and f"ending in {approval.card_ending}",
        "Site": approval.origin,
        "Screenshot": None if is_cart else approval.screenshot,
    }
    lines += [f"- {name}: {markdown_text(str(value), 300)}" for name, value in details.items() if value is not None]
    return "\n".join(lines)


def _with_options(item: LineItem) -> str:
    return f"{item.title} ({item.options})" if item.options else item.title


def _quoted_if_misleading(title: str) -> str:
    """Quotes a title that could pass for a heading, or for one of our own lines such as "Total: $1.00"."""
    return f'"{title}"' if ":" in title or not title[:1].isalnum() else title


def _question(approval: Approval) -> str:
    control = f'"{markdown_text(approval.control, 80)}"'
    if approval.kind == "checkout":
        return "Do you want to proceed to checkout?"
    if approval.kind == "submit":
        return f"Do you want to go ahead with {control}? It may not be possible to undo."
    amount = "" if approval.total is None else f" {format_amount(approval.total, approval.currency)}"
    if approval.adds_up is False:
        return f"Do you want to pay with {control}, though I cannot be sure that the total is{amount}?"
    return f"Do you want to pay{amount} with {control}?"
