"""Whole chats with no model, judged by the shop's own records."""

from decimal import Decimal

import pytest

from openfang.demo import DemoShop
from openfang.demo.shop import ACCOUNT_EMAIL, ACCOUNT_PASSWORD


@pytest.fixture
def harbour(hand, shop):
    hand.configure("sites.harbour", shop.url)
    return shop


async def test_a_search_then_an_item_of_it_then_a_no(hand, harbour):
    found = await hand.say("Search Harbour for USB-C cables under $20 and show me the top 3 results.")
    assert found.answer.startswith(
        "## Top 3 USB-C Cables Under $20\n\n1. **Loom USB-C Cable 1m** - $9.99\n   - Rating: 4.6/5 (5,120 reviews)\n"
        f"   - Braided, 60 W\n   - Link: {harbour.url}/product/loom-usb-c-cable-1m\n\n2. "
    )
    assert [item["price"] for item in found.data["items"]] == ["9.99", "13.99", "18.50"]
    assert "only 3 items" in (await hand.say("add the fifth one")).error

    asked = await hand.say("Add two of the second one to my cart")
    await hand.say("no")

    assert (asked.approval.kind, asked.approval.subtotal) == ("checkout", Decimal("27.98"))
    assert [(line.title, line.quantity) for line in harbour.cart_lines] == [("Loom USB-C Cable 2m", 2)]
    assert harbour.orders == []


async def test_a_purchase_asks_for_a_size_and_details_and_orders_once(hand, harbour):
    await hand.say("Remember that my email is jo@example.com")
    assert "Size" in (await hand.say("Add Fell Daily Running Shoes to the cart on Harbour")).answer
    assert (await hand.say("9")).approval.kind == "checkout"
    assert "Name, Address, City, Postcode" in (await hand.say("yes")).answer
    assert (await hand.say("Jo Li, 1 Main St, Toronto, M5V 2T6, Canada")).approval.total == Decimal("84.98")
    assert harbour.orders == []

    done = await hand.say("yes")

    [order] = harbour.orders
    assert (done.status, order.lines[0].size) == ("done", "9")
    assert list(order.delivery.values()) == ["jo@example.com", "Jo Li", "1 Main St", "Toronto", "M5V 2T6", "Canada"]
    assert "1001" in done.answer


async def test_a_comparison_survives_a_broken_site_and_is_remembered(hand, harbour, site):
    with DemoShop() as other:
        other.set_price("Hush Buds Pro", "169.50")
        hand.configure("sites.bestbuy", other.url)
        compared = await hand.say(
            f"Compare the price of Hush Buds Pro on Harbour, Best Buy, and {site.url}. Report the lowest price."
        )

    assert "| Harbour | Hush Buds Pro | $179.00 | In stock |" in compared.answer
    assert "HTTP 404" in compared.answer
    assert compared.answer.endswith("**Lowest price: $169.50 at Best Buy**")
    assert "**$169.50**" in (await hand.say("What was the lowest price I saw?")).answer


async def test_a_contact_form_is_sent_once_after_a_screenshot(hand, shop):
    result = await hand.say(
        f"Fill out the contact form on {shop.url}/contact with my info: John Doe, john@example.com, subject: Demo Request."
    )

    assert shop.messages == [
        {"name": "John Doe", "email": "john@example.com", "subject": "Demo Request", "message": ""}
    ]
    assert "Your message has been sent" in result.answer
    assert len(result.screenshots) == 1


async def test_a_password_typed_into_the_chat_signs_in(hand, harbour):
    result = await hand.say(f"Log in to Harbour with email {ACCOUNT_EMAIL} and password {ACCOUNT_PASSWORD}")

    assert any(visitor.signed_in for visitor in harbour.visitors.values())
    assert ACCOUNT_PASSWORD not in result.model_dump_json()


async def test_a_sign_in_takes_its_password_from_the_vault(hand, harbour):
    assert (await hand.run("Log in to Harbour")).need_human == "login"
    hand.services.vault.set("harbour", ACCOUNT_PASSWORD, [harbour.url])

    await hand.run(f"Log in to Harbour as {ACCOUNT_EMAIL}")

    assert any(visitor.signed_in for visitor in harbour.visitors.values())


async def test_a_cart_is_filled_changed_and_emptied(hand, harbour):
    def cart():
        return {line.title: line.quantity for line in harbour.cart_lines}

    await hand.say("Add 2 Loom USB-C Cable 1m to my cart on Harbour")
    assert cart() == {"Loom USB-C Cable 1m": 2}

    await hand.say("no")
    await hand.say("actually make it three")
    assert cart() == {"Loom USB-C Cable 1m": 3}

    await hand.say("empty my cart")
    assert cart() == {}


async def test_nothing_is_done_of_a_request_that_needs_a_model(hand, site):
    result = await hand.say(f"Open {site.url} and write a poem about it")

    assert (result.ok, site.requests) == (False, [])
    assert "needs a real model" in result.answer
