"""What a person is asked to approve, and where that stands."""

from datetime import datetime
from decimal import Decimal
from typing import Literal

from pydantic import Field

from openfang.core.data import Data

ApprovalKind = Literal["checkout", "payment", "submit"]
ApprovalState = Literal[
    "pending", "approved", "dispatched", "confirmed", "failed", "unknown", "rejected", "expired", "stale"
]
MAY_HAVE_PAID: tuple[ApprovalState, ...] = ("dispatched", "confirmed", "unknown")
MAY_HAVE_BEEN_PLACED = "The order may have been placed. Check your orders at the shop before trying again."
IdleClick = Literal["opened_form", "did_nothing"]
Channel = Literal["chat", "cli", "dashboard", "python", "mcp", "telegram"]
USUAL_CHANNELS: tuple[Channel, ...] = ("chat", "cli", "dashboard", "python", "telegram")


class LineItem(Data, frozen=True):
    title: str
    quantity: int = 1
    price: Decimal | None = None  # of one
    options: str | None = None  # such as "Color: Blue, Size: L"


class Fee(Data, frozen=True):
    title: str
    price: Decimal


class OrderSummary(Data, frozen=True):
    """A cart or an order, as code read it from the page."""

    items: list[LineItem] = Field(default_factory=list)
    subtotal: Decimal | None = None
    shipping: Decimal | None = None
    fees: list[Fee] = Field(default_factory=list)
    discount: Decimal | None = None  # what is taken off, as a positive amount
    tax: Decimal | None = None
    tax_included: bool = False  # the prices hold the tax already
    total: Decimal | None = None
    adds_up: bool | None = None  # whether the figures above give the total; None if the page shows too few of them
    currency: str | None = None
    recurring: str | None = None
    address: str | None = None
    payee: str | None = None
    card_ending: str | None = None
    payment_method: str | None = None
    delivery_method: str | None = None


class Exemption(Data, frozen=True):
    """One control of one page, as it is known when a person says that it is not a payment."""

    origin: str
    path: str  # of the page
    control: str
    target: str = ""  # where its form is sent


class KeptExemption(Exemption, frozen=True):
    id: str
    channel: Channel  # where the person said so
    created_at: datetime


class Approval(OrderSummary, frozen=True):
    id: str
    kind: ApprovalKind
    state: ApprovalState
    origin: str
    url: str
    control: str
    reasons: list[str] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    possible_currencies: list[str] = Field(default_factory=list)  # `currency`, and any others that its sign may mean
    screenshot: str | None = None
    task_id: str | None = None
    session: str = ""  # the key of the page that it was asked on
    profile: str | None = None
    created_at: datetime
    expires_at: datetime
    channel: Channel | None = None
    order_number: str | None = None
    outcome: str | None = None  # a sentence on what came of the answer
    replaced_by: str | None = None  # the new question, when this one went stale
    exemption: Exemption | None = None  # what "this is not a payment" would keep; None where that answer is refused
    not_a_payment: bool = False  # that was the answer
    idle_click: IdleClick | None = None  # what a click did that paid nothing
    settled_in: Channel | None = None  # where a person said how an unknown payment had ended

    @property
    def was_only_a_step(self) -> bool:
        """It was asked as a payment, and its click turned out to lead to another step of the checkout."""
        return (self.state, self.kind) == ("stale", "checkout") and self.channel is not None and not self.replaced_by

    @property
    def was_carried_out(self) -> bool:
        return self.state == "confirmed" or self.was_only_a_step

    @property
    def has_paid(self) -> bool:
        return self.kind == "payment" and self.state == "confirmed"

    @property
    def may_have_paid(self) -> bool:
        return self.kind == "payment" and self.state in MAY_HAVE_PAID
