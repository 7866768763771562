"""What on a page can be watched, and the task and steps that watch it. Pure."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from pydantic import Field

from openfang.core.data import Data, Json
from openfang.core.errors import UserError
from openfang.core.products import Item
from openfang.host.schedule.watches.conditions import parse_condition
from openfang.host.schedule.watches.lines import plain_line
from openfang.host.schedule.watches.readings import text_reading
from openfang.host.schedule.watches.value_watch import told_apart, values_of
from openfang.web.skills.variant_prices import VariantOption
from openfang.web.workflows.format import Do, Workflow, WorkflowStep
from openfang.web.workflows.parameters import with_no_slot

MAX_SPOTS = 500
_LABELLED_TEXT = re.compile(r"([^\W\d_][^:|\d]{1,39})(?:: | \| )([^|]{1,80})")


class PictureBox(Data, frozen=True):
    """In pixels of the page's picture."""

    x: float
    y: float
    width: float
    height: float


class Spot(Data, frozen=True):
    """A value on the page."""

    kind: Literal["product", "number", "text"]
    label: str  # its name in a condition
    text: str
    amount: str | None = None
    unit: str = ""
    can_be_watched: bool = True  # a run finds it again by its label
    box: PictureBox | None = None
    beside: str = Field(default="", exclude=True)  # words that stand near it


class Pointed(Data, frozen=True):
    """What a person chose on a page."""

    url: str
    variant: list[VariantOption] = Field(default_factory=list, max_length=10)
    reads: Literal["product", "page"] = "page"

    @property
    def task(self) -> str:
        chosen = ", ".join(f'"{option.in_words}"' for option in self.variant)
        task = f"Check the price at {self.url}" if self.reads == "product" else f"Read {self.url}"
        return f"{task} with {chosen} chosen" if chosen else task

    @property
    def workflow(self) -> Workflow:
        steps: list[WorkflowStep] = [Do(do="navigate", url=self.url)]
        variant: Json = {"variant": [_as_written(option) for option in self.variant]} if self.variant else {}
        if self.reads == "product" or variant:
            steps.append(Do(do="read", what="product", when_drawn=True, report=self.reads == "product", **variant))
        if self.reads == "page":
            steps.append(Do(do="read", what="page", when_drawn=True))
        return Workflow(request=self.task, steps=steps)


def spots_in(content: str) -> list[Spot]:
    """Find what a watch can read in a page's Markdown: its numbers in their order, then its labelled texts."""
    if not (reading := text_reading(content, "content")):
        return []
    values = values_of(reading)
    numbers = [
        Spot(
            kind="number",
            label=value.label,
            text=value.text,
            amount=f"{value.amount:f}",
            unit=value.unit,
            can_be_watched=is_distinct and _can_be_named(value.label),
            beside=value.name,
        )
        for value, is_distinct in zip(values, told_apart(values), strict=True)
    ]
    lines = reading.lines or []
    pairs = [match for line in lines if (match := _LABELLED_TEXT.fullmatch(plain_line(line)))]
    uses = Counter([*(match[1] for match in pairs), *(value.name for value in values)])
    headers = {plain_line(line) for line, rule in pairwise(lines) if "| ---" in rule}
    texts = [
        Spot(kind="text", label=match[1], text=match[2], beside=match[1])
        for match in pairs
        if uses[match[1]] == 1 and match[0] not in headers and _can_be_named(match[1])
    ]
    return numbers + texts


def with_product(product: Item, spots: Sequence[Spot]) -> list[Spot]:
    """The product comes first, and takes the place of the number that is its price."""
    prices = (spot for spot in spots if spot.unit and spot.amount and Decimal(spot.amount) == product.price)
    price = next(prices, None)
    own = Spot(
        kind="product",
        label=product.title,
        text=", ".join(filter(None, [product.price_in_words, product.stock_in_words])),
        amount=None if product.price is None else f"{product.price:f}",
        unit=product.currency or "",
        box=price.box if price else None,
    )
    return [own, *(spot for spot in spots if spot is not price)]


def _can_be_named(label: str) -> bool:
    try:
        return bool(label) and parse_condition(f'"{label}" below 1').name == label
    except UserError:
        return False


def _as_written(option: VariantOption) -> Json:
    """Keep a page's words from becoming a slot of the workflow."""
    return {key: with_no_slot(text) for key, text in option.model_dump(exclude_defaults=True).items()}
