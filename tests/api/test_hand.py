import os
from decimal import Decimal

import pytest
from pydantic import BaseModel

from openfang import AsyncHand, Hand, OpenFangError
from tests.support.model import call
from tests.support.till import errand


class Product(BaseModel):
    name: str
    price: Decimal


async def test_hand_works_inside_a_running_loop_with_typed_output_events_and_a_callback(home, shop, site):
    buy, events, asked = errand(site, from_cart=True), [], []

    def ask_me(approval):
        asked.append(approval.kind)
        return True if len(asked) <= 2 else "yes"  # only True is a yes

    with Hand("browser", home=home.root, on_approval=ask_me, on_event=events.append) as hand:
        found = hand.run(f"Top 2 mechanical keyboards under $100 on {shop.url}", output=list[Product])
        assert [type(product) for product in found.data] == [Product, Product] and found.data[0].price < 100
        assert hand.run(buy).approval.state == "confirmed"
        assert hand.run(buy).status == "cancelled"
    assert (asked, len(site.received("/x9"))) == (["checkout", "payment", "checkout"], 1)
    assert {"phase", "progress", "step", "approval", "result"} <= {event.type for event in events}


async def test_a_model_can_call_the_users_own_tools(home, model, monkeypatch):
    async def stock_level(sku: str, spare: int = 0) -> dict:
        """How many our warehouse holds."""
        return {"sku": sku, "count": {"A1": 7}[sku] + spare}

    monkeypatch.setattr(os, "environ", os.environ | model.env)
    model.script = [call("stock_level", sku="B2"), call("stock_level", sku="A1"), "Seven."]
    async with AsyncHand(home=home.root, tools=[stock_level]) as hand:
        assert (await hand.run("How many?")).answer == "Seven."
        with pytest.raises(OpenFangError, match="max_steps"):
            await hand.run("How many?", max_steps=0)
    assert [request["messages"][-1]["content"] for request in model.asked[1:]] == [
        "Error: KeyError: 'B2'",
        '{"sku":"A1","count":7}',
    ]
