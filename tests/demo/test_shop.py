from decimal import Decimal

import httpx

from openfang.demo.shop import ACCOUNT_EMAIL, ACCOUNT_PASSWORD

DELIVERY = {
    "email": "a@example.com",
    "name": "A B",
    "address": "1 Main St",
    "city": "X",
    "postcode": "1",
    "country": "Canada",
}


def test_an_order_is_recorded_once_at_todays_price(shop):
    with httpx.Client(base_url=shop.url, follow_redirects=True, trust_env=False) as visitor:
        visitor.post("/product/blue-mug", data={"quantity": "2"})
        shop.set_price("blue mug", "49.00")
        assert "$102.99" in visitor.post("/checkout", data=DELIVERY).text
        assert "Order number 1001" in visitor.post("/checkout/order").text
        visitor.post("/checkout/order")

    assert [order.total for order in shop.orders] == [Decimal("102.99")]
    assert shop.cart_lines == []


def test_bad_input_changes_nothing_and_stays_text(shop):
    with httpx.Client(base_url=shop.url, follow_redirects=True, trust_env=False) as visitor:
        visitor.post("/product/fell-daily-running-shoes", data={"size": "11"})
        visitor.post("/product/blue-mug", data={"quantity": "-1"})
        assert "<script>" not in visitor.get("/search", params={"q": "<script>", "page": "x", "max_price": "y"}).text
        assert "Wrong" in visitor.post("/login", data={"email": ACCOUNT_EMAIL, "password": "no"}).text
        assert "Signed in" in visitor.post("/login", data={"email": ACCOUNT_EMAIL, "password": ACCOUNT_PASSWORD}).text
        assert visitor.get("/product/nothing").status_code == 404

    assert shop.cart_lines == []
