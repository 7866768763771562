import json
from decimal import Decimal

import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import ActionError, NeedsHuman
from openfang.web.skills.cart import add_to_cart
from openfang.web.skills.checkout import check_out
from openfang.web.skills.search import Wanted, best_offer, completed, search_site
from openfang.web.skills.shopping_list import fill_cart
from tests.support.shops import SINGLE_PAGE, TableShop
from tests.support.site import Response

CUSTOMER = {"name": "Jeanne Roy", "email": "jeanne@example.com", "address": "5 Hauptstr., 10115 Berlin, Germany"}


@pytest.fixture
async def tables(guarded_page, site):
    shop = TableShop(site)
    await guarded_page.act(Navigate(url=shop.url))
    return shop


@pytest.fixture
async def single_page(guarded_page, site):
    site.add("/cart", {})
    await guarded_page.act(Navigate(url=site.add("/", SINGLE_PAGE)))
    return lambda: {name: line["n"] for name, line in json.loads(site.received("/cart", "PUT")[-1].body).items()}


async def titles(guarded_page, **wanted):
    return [item.title for item in (await search_site(guarded_page, Wanted(**wanted))).items]


async def test_the_cheapest_in_stock_come_first_and_accessories_do_not_count(guarded_page, shop):
    await guarded_page.act(Navigate(url=shop.url))

    assert await titles(guarded_page, query="keyboards", sort="cheapest", min_price=35, limit=3) == [
        "Basalt TKL Mechanical Keyboard",
        "Pipit 61 Mechanical Keyboard",
        "Tern K2 Mechanical Keyboard",
    ]
    assert (await best_offer(guarded_page, "hush buds")).item.title == "Hush Buds Pro"


async def test_search_pages_on_knows_plurals_and_completes_titles(guarded_page, tables):
    found = await search_site(guarded_page, Wanted(query="lampes", max_price=Decimal(100), sort="best_rated"))

    items = [await completed(guarded_page, item) for item in found.items]
    assert [(item.title, str(item.money), item.rating) for item in items] == [
        ("Lampe de poche rechargeable", "€19.50", 4),
        ("Lampe de chevet en céramique bleue", "€39.90", 3),
    ]


async def test_search_loads_more_in_a_single_page_app(guarded_page, single_page):
    assert await titles(guarded_page, query="Wollmützen", max_price=Decimal(25)) == [
        "Wollmütze Nord",
        "Wollmütze Fjord",
    ]


async def test_a_product_without_the_size_is_passed_over_and_a_second_run_adds_nothing(guarded_page, shop):
    for _ in range(2):
        await guarded_page.act(Navigate(url=shop.url))
        added = await add_to_cart(guarded_page, Wanted(query="running shoes", max_price=Decimal(100)), {"size": "10"})

    assert [(line.title, line.size, line.quantity) for line in shop.cart_lines] == [
        ("Fell Daily Running Shoes", "10", 1)
    ]
    assert added.quantity == 1


async def test_what_cannot_be_had_is_not_replaced_by_something_else(guarded_page, shop):
    await guarded_page.act(Navigate(url=shop.url))

    for query, options, reason in (
        ("Alder 75", {}, "sold out"),
        ("Fell Tempo Running Shoes", {"size": "10"}, "not available in size 10"),
        ("teapot", {}, 'no "teapot"'),
    ):
        with pytest.raises(ActionError, match=reason):
            await add_to_cart(guarded_page, Wanted(query=query), options)
    with pytest.raises(NeedsHuman, match=r"Size \(8 / 9 / 10\)"):
        await add_to_cart(guarded_page, Wanted(query="Fell Daily Running Shoes"), {})

    assert shop.cart_lines == []


async def test_a_size_button_and_a_stepper_work_without_any_markup(guarded_page, single_page):
    with pytest.raises(NeedsHuman, match="Größe wählen"):
        await add_to_cart(guarded_page, Wanted(query="Wollmütze Nord"), {})

    await add_to_cart(guarded_page, Wanted(query="Wollmütze Nord"), {"size": "medium"}, 3)

    assert single_page() == {"Wollmütze Nord M": 3}


async def test_a_guest_checkout_asks_for_what_is_missing_and_stops_at_the_order_button(guarded_page, tables):
    await add_to_cart(guarded_page, Wanted(query="lampe de poche"), {"colour": "blanc"}, 2)
    assert tables.cart == {(3, "Blanc"): 2}

    with pytest.raises(NeedsHuman, match=r"Transport \(Standard / Express\)"):
        await check_out(guarded_page, {}, CUSTOMER)
    with pytest.raises(NeedsHuman, match="Code postal invalide"):
        await check_out(guarded_page, {"transport": "express", "zip": "x"}, CUSTOMER)
    with pytest.raises(NeedsHuman) as stop:
        await check_out(guarded_page, {"transport": "express", "zip": "10117"}, CUSTOMER)

    assert (stop.value.approval.kind, stop.value.approval.total, tables.orders) == ("payment", 39, [])
    assert tables.delivery == {"p": "Jeanne", "n": "Roy", "a": "5 Hauptstr.", "cp": "10117", "v": "Berlin", "e": "jeanne@example.com", "pays": "2", "t": "vite"}  # fmt: skip


async def test_a_shop_without_search_product_pages_or_quantity_controls_is_shopped_too(guarded_page, site):
    cart = []
    rows = "".join(
        f'<tr><td>{name}<td>£2.00<td><form method="post" action="/add?name={name}"><input type="submit" value="Add to basket"></form>'
        for name in ("Oat bread", "Rye bread")
    )
    back = Response(status=303, headers={"Location": "/all"})
    site.add("/", '<a href="/all">Products</a>')
    site.add("/all", f'<h1>Bakery</h1><a href="/basket">Basket</a><table>{rows}</table>')
    site.add("/add", lambda request: cart.append(request.query["name"]) or back)
    site.add(
        "/basket",
        lambda _: f"<h1>Basket</h1>{''.join(f'<p>{name} £2.00' for name in cart)}<p>Total: £{2 * len(cart)}.00",
    )
    await guarded_page.act(Navigate(url=site.add("/help", "<p>Nothing to search here</p>")))

    await add_to_cart(guarded_page, Wanted(query="rye bread"), {}, 2)

    assert cart == ["Rye bread", "Rye bread"]


async def test_an_empty_cart_is_not_checked_out(guarded_page, shop):
    await guarded_page.act(Navigate(url=shop.url))
    with pytest.raises(ActionError, match="cart is empty"):
        await check_out(guarded_page, {}, CUSTOMER)


async def test_a_list_goes_on_past_what_is_sold_out_and_doubles_nothing(guarded_page, shop):
    await guarded_page.act(Navigate(url=shop.url))
    guarded_page.policy = guarded_page.policy.model_copy(update={"max_pages": 5})
    filled = await fill_cart(guarded_page, ["2 x Blue Mug", "Alder 75 Mechanical Keyboard", "Loom HDMI Cable 2m"])
    assert filled.problems == ['"Alder 75 Mechanical Keyboard" is sold out.']

    await fill_cart(guarded_page, ["2 x Blue Mug", "3 x Loom HDMI Cable 2m"])
    assert [line.quantity for line in shop.cart_lines] == [2, 3]
