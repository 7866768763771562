"""What code can read from a page that a model looked at. A workflow learns from it how to read the same answer."""

import contextlib

from openfang.core.conversation import Glance
from openfang.core.errors import ActionError
from openfang.core.money import find_prices
from openfang.session.session import Session
from openfang.web.skills.controls import read_controls
from openfang.web.skills.fields import read_fields
from openfang.web.skills.listing import read_items
from openfang.web.skills.product import read_product

MAX_LINES, MAX_LINE_CHARS, MAX_ITEMS, MAX_CONTROLS = 300, 200, 60, 500


def page_lines(text: str) -> list[str]:
    return [line for raw in text.splitlines() if 0 < len(line := " ".join(raw.split())) <= MAX_LINE_CHARS]


async def glance_at(session: Session) -> Glance | None:
    with contextlib.suppress(ActionError):
        lines = page_lines(await session.text())[:MAX_LINES]
        controls = [control.name for control in await read_controls(session) if not control.disabled]
        for field in await read_fields(session):
            if not field.disabled:
                controls += [field.label, *(option.label for option in field.choices)]
        if not find_prices("\n".join(lines)):
            return Glance(lines=lines, controls=controls[:MAX_CONTROLS])
        items, product = await read_items(session), await read_product(session)
        is_product_page = product.price is not None and (product.in_stock is not None or not items)
        return Glance(
            lines=lines,
            controls=controls[:MAX_CONTROLS],
            items=[item.model_dump(mode="json") for item in items[:MAX_ITEMS]],
            product=product.model_dump(mode="json") if is_product_page else None,
        )
    return None
