from openfang.core.approvals import Approval, LineItem, OrderSummary
from openfang.host.payments import record_order
from openfang.web.door.order_review import price_rises


async def test_a_price_is_dearer_than_in_the_last_order_from_that_shop(store):
    for number, (shop, price) in enumerate([("a.example", 1), ("a.example", 3), ("b.example", 2)], 1):
        items = [LineItem(title="Tea", price=price)]
        order = Approval.model_construct(
            id=str(number), kind="payment", state="confirmed", origin=f"https://{shop}", items=items
        )
        await record_order(store, order)

    async def rises(price):
        cart = OrderSummary(items=[LineItem(title="Tea", price=price)], currency="USD")
        return await price_rises(store, "https://a.example/cart", cart)

    assert await rises(3) == []
    assert await rises(4) == ['"Tea" is dearer: $4.00, and $3.00 in the last order.']
