"""The question before a checkout or a payment."""

from collections.abc import Iterator
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Static

from openfang.core.answers import NOT_A_PAYMENT
from openfang.core.text import one_line

QUIET_SECONDS = 0.7
_TITLES = {"checkout": "Go to checkout?", "payment": "Pay for this order?", "submit": "Send this form?"}
_YES = {"checkout": "Yes, check out", "payment": "Yes, pay", "submit": "Yes, send"}
_WORDS = {"yes": "yes", "no": "no", "exempt": NOT_A_PAYMENT}  # what each button says in the chat
_DETAILS = {
    "Recurring": "recurring",
    "Deliver to": "address",
    "Delivery": "delivery_method",
    "Payment": "payment_method",
    "Pay to": "payee",
    "Card ending": "card_ending",
}


class ApprovalDialog(ModalScreen[str | None]):
    """It takes no answer until the keyboard has been still, so that words meant for the chat cannot give one."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "answer('yes')"),
        ("x", "answer('exempt')"),
        ("n,escape", "answer('no')"),
        ("left,right", "app.focus_next"),
    ]

    def __init__(self, approval: dict[str, Any]) -> None:
        super().__init__()
        self.approval = approval
        self.is_armed = False

    def compose(self) -> Iterator[Widget]:
        approval = self.approval
        with VerticalGroup(id="dialog") as dialog:
            dialog.border_title = _TITLES[approval["kind"]]
            yield _row("Site", one_line(approval["origin"]), "strong")
            with VerticalScroll(id="order", can_focus=False):
                yield from (
                    Static(Content(f"! {one_line(text, 400)}"), classes="warning") for text in approval["warnings"]
                )
                for item in approval["items"]:
                    options = f" ({one_line(item['options'])})" if item["options"] else ""
                    yield _row(f"{item['quantity']} × {one_line(item['title'])}{options}", self._money(item["price"]))
                yield from (_row(name, self._money(amount), "dim") for name, amount in _sums(approval) if amount)
                yield from (
                    _row(name, one_line(approval[key]), "dim") for name, key in _DETAILS.items() if approval[key]
                )
            if approval["kind"] == "checkout" and (amount := approval["total"] or approval["subtotal"]):
                yield _row("In the cart", self._money(amount), "strong total")
            elif approval["kind"] == "payment":
                name = "Total as read, uncertain" if approval["adds_up"] is False else "Total"
                yield _row(name, self._money(approval["total"]) or "not shown on the page", "strong total")
            yield Static(Content(f'A yes presses "{one_line(approval["control"], 50)}".'), classes="dim")
            if approval["exemption"]:
                yield Static('"Not a payment" is a yes that is kept for this control on this page.', classes="dim")
            with HorizontalGroup(id="answers"):
                yield Button("No (n)", id="no", disabled=True, compact=True)
                if approval["exemption"]:
                    yield Button("Not a payment (x)", id="exempt", disabled=True, compact=True)
                yield Button(f"{_YES[approval['kind']]} (y)", id="yes", disabled=True, compact=True)

    def on_mount(self) -> None:
        self._stillness = self.set_timer(QUIET_SECONDS, self._arm)

    def on_key(self, event: events.Key) -> None:
        if not self.is_armed:
            event.stop()
            event.prevent_default()
            self._stillness.stop()
            self._stillness = self.set_timer(QUIET_SECONDS, self._arm)
        elif event.key in ("up", "down"):
            self.query_one("#order").scroll_relative(y=1 if event.key == "down" else -1)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer(event.button.id or "no")

    def action_answer(self, button: str) -> None:
        if self.is_armed and self.query(f"#{button}"):
            self.dismiss(_WORDS[button])

    def _arm(self) -> None:
        self.is_armed = True
        for button in self.query(Button):
            button.disabled = False
        self.query_one("#no").focus()

    def _money(self, amount: str | None) -> str:
        return f"{amount} {self.approval['currency'] or ''}".strip() if amount else ""


def _sums(approval: dict[str, Any]) -> list[tuple[str, str | None]]:
    return [
        ("Subtotal", approval["subtotal"]),
        ("Shipping", approval["shipping"]),
        *((f'Fee "{one_line(fee["title"])}"', fee["price"]) for fee in approval["fees"]),
        ("Discount", approval["discount"] and f"-{approval['discount']}"),
        ("Tax included" if approval["tax_included"] else "Tax", approval["tax"]),
    ]


def _row(name: str, value: str, classes: str = "") -> Widget:
    return HorizontalGroup(
        Static(Content(name), classes="name"), Static(Content(value), classes="value"), classes=classes
    )
