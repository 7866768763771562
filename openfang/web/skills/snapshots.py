"""What code can read from a page that a model looked at. Answers are checked against it, and workflows proved on it."""

import contextlib

from openfang.core.errors import ActionError
from openfang.core.money import find_prices
from openfang.core.snapshot import Snapshot
from openfang.web.door.page import GuardedPage
from openfang.web.skills.controls import read_controls, read_fields
from openfang.web.skills.listing import read_items
from openfang.web.skills.product import read_product
from openfang.web.skills.records import read_records

MAX_LINES, MAX_ROWS, MAX_ITEMS, MAX_CONTROLS = 1000, 1000, 60, 500


async def take_snapshot(page: GuardedPage) -> Snapshot | None:
    with contextlib.suppress(ActionError):
        if not page.is_open:
            return None
        snapshot = await read_records(page)
        controls = [control.name for control in await read_controls(page) if not control.disabled]
        for field in await read_fields(page):
            if not field.disabled:
                controls += [field.label, *(option.label for option in field.choices)]
        lists = [each.model_copy(update={"rows": each.rows[:MAX_ROWS]}) for each in snapshot.lists]
        kept = {"lines": snapshot.lines[:MAX_LINES], "lists": lists, "controls": controls[:MAX_CONTROLS]}
        if not find_prices("\n".join(snapshot.lines[:MAX_LINES])):
            return snapshot.model_copy(update=kept)
        items, product = await read_items(page, waits=False), await read_product(page, waits=False)
        is_product_page = product.price is not None and (product.in_stock is not None or not items)
        offers = {
            "items": [item.model_dump(mode="json") for item in items[:MAX_ITEMS]],
            "product": product.model_dump(mode="json") if is_product_page else None,
        }
        return snapshot.model_copy(update=kept | offers)
    return None
