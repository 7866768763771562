"""The price that anyone pays, and stock that is really there."""

import asyncio
import json

import pytest

from openfang.core.actions import Evaluate, Navigate
from openfang.core.products import Item
from openfang.web.skills.listing import read_listing, read_results
from openfang.web.skills.product import read_product
from openfang.web.skills.search import Wanted, search_site

ADD = "<button>Add to cart</button>"
RANGE = "<p class=price><span><bdi>$15.00</bdi></span> <span>–</span> <span><bdi>$20.00</bdi></span></p>"


@pytest.fixture
def show(tab, site):
    async def show(html, query=""):
        await tab.perform(Navigate(url=site.add("/", html) + query), None)
        return tab

    return show


def json_ld(*nodes):
    return f'<script type="application/ld+json">{json.dumps({"@graph": nodes})}</script>'


def card(title, body="$5.00"):
    return f'<li><h3><a href="/{title}">{title}</a></h3><p>{body}</p></li>'


@pytest.mark.parametrize(
    ("body", "price"),
    [
        (RANGE, "$15.00 – $20.00"),
        ("<p>$15-$20</p>", "$15.00 – $20.00"),
        ("<p>15,00–20,00 €</p>", "€15.00 – €20.00"),
        ("<p>Starting at: $15.00</p>", "from $15.00"),
        ("<p>From <s>$30.00</s> <b>$15.00</b></p>", "from $15.00"),
        (f"{RANGE}<div><span class=price>$20.00</span></div>", "$20.00"),
        (
            f"{RANGE}<label><input type=radio> S $15.00</label><label><input type=radio checked> L $20.00</label>",
            "$20.00",
        ),
        ("<label><input type=radio> S $15.00</label><label><input type=radio> L $20.00</label>", "$15.00 – $20.00"),
        ("<label><input type=checkbox checked> Gift box $3.00</label><p>$20.00</p>", "$20.00"),
        ("<p>Member price: $15.00</p><p>Regular price: $20.00</p>", "$20.00"),
        ("<p>$15.00 for members</p><p><s>$20.00</s></p>", "$20.00"),
        ("<p>$15.00 with Clubcard</p>", ""),
        ("<p>Was $25.00</p>", ""),
        ("<p>£100.00 ex VAT</p><p>£120.00 inc VAT</p>", "£120.00"),
        ("<p><a href=/sellers>Used (4) $9.00</a></p><p>$20.00</p>", "$20.00"),
        (
            "<div class=row><p>$20.00</p><button>Add</button></div><div class=row><a href=/care>Care</a> <b>$4.00</b></div>",
            "$20.00",
        ),
    ],
)
async def test_the_price_is_what_anyone_pays_for_the_chosen_variant(show, body, price):
    assert (await read_product(await show(f"<h1>Tee</h1>{body}"))).price_in_words == price


async def test_the_address_chooses_among_variants_that_are_linked_by_id(show):
    offers = [
        {"@id": f"#{number}", "url": f"/?v={number}", "price": price, "priceCurrency": "USD", "availability": stock}
        for number, price, stock in ((1, 15, "https://schema.org/InStock"), (2, 20, "https://schema.org/BackOrder"))
    ]
    page = (
        json_ld({"@type": "Product", "name": "Tee", "offers": [{"@id": "#1"}, {"@id": "#2"}]}, *offers) + "<h1>Tee</h1>"
    )

    chosen = await read_product(await show(page, "?v=2"))
    unchosen = await read_product(await show(page))

    assert (chosen.price_in_words, chosen.availability, chosen.in_stock) == ("$20.00", "back_order", False)
    assert (unchosen.price_in_words, unchosen.availability) == ("$15.00 – $20.00", "in_stock")


async def test_markup_does_not_pick_the_price_of_an_option_that_is_not_chosen(show):
    markup = json_ld({"@type": "Product", "name": "Tee", "offers": {"price": 15}})
    page = await show(f"{markup}<h1>Tee</h1><p>$20.00</p><label><input type=radio> S $15.00</label>")
    assert (await read_product(page)).price == 20


async def test_a_placeholder_is_read_again_once_the_price_is_drawn(show, monkeypatch):
    page = await show(f"<h1>Tent</h1><p class=price>$0.00</p>{ADD}")
    call = page.call

    async def draw_when_waited_for(name, *arguments):
        if name == "waitForNewContent":
            waiting = asyncio.create_task(call(name, *arguments))
            await page.perform(Evaluate(code="document.querySelector('.price').textContent = '$240.00'"), None)
            return await waiting
        return await call(name, *arguments)

    with monkeypatch.context() as impatient:
        impatient.setattr("openfang.web.skills.product.LATE_PRICE_SECONDS", 0)
        assert (await read_product(page)).price is None
    monkeypatch.setattr(page, "call", draw_when_waited_for)
    assert (await read_product(page)).price == 240


@pytest.mark.parametrize(
    ("body", "availability"),
    [
        (f"<p>Availability: Pre-Order</p>{ADD}", "pre_order"),
        (f"<p>9 in stock</p>{ADD}<p>This product will be in stock on Sunday 10 January, 2027.</p>", "pre_order"),
        (f"<p>Availability: 2-3 Days</p>{ADD}", None),
        (f"<p>Chat is unavailable</p><p>Not available for collection</p>{ADD}", "in_stock"),
        ("<p>Back in stock soon!</p><button>Notify me</button>", "sold_out"),
    ],
)
async def test_a_products_button_counts_as_stock_only_where_nothing_else_is_said(show, body, availability):
    assert (await read_product(await show(f"<h1>Tee</h1><p>$20.00</p>{body}"))).availability == availability


async def test_a_card_is_in_stock_only_if_it_says_so(show):
    bodies = {"Button": ADD, "Said": "In stock", "Early": "<button>Pre-order</button>", "Sold out sign": ""}
    page = await show(
        "<h1>All</h1><ul>" + "".join(card(title, f"$5.00</p><p>{body}") for title, body in bodies.items())
    )
    assert [item.availability for item in (await read_listing(page)).items] == [None, "in_stock", "pre_order", None]


async def test_a_heading_of_a_common_word_and_a_number_is_a_title(show):
    page = await show(f"<h1>All</h1><ul>{card('Product 8', '<b>$12.00</b> <i>Ex Tax: $10.00</i>')}{card('Mug')}</ul>")
    assert [(item.title, item.price) for item in (await read_listing(page)).items] == [("Product 8", 12), ("Mug", 5)]


async def test_a_long_list_is_read_whole(show):
    page = await show("<h1>All</h1><ul>" + "".join(card(f"Mug {number}") for number in range(510)))
    assert len((await read_listing(page)).items) == 510


@pytest.mark.parametrize(
    "page",
    [
        "<h1>Search</h1><p>No products were found.</p><h2>New in</h2><ul>{}</ul>",
        "<main><ul><li><a href=/search>Search</a></ul><h1>Search</h1><p>No results</p><ul>{}</ul></main>",
        "<main><ul><li><a href=/search>Search</a></ul><h1>Search</h1></main>",
        "<h1>Your cart</h1><ul>{}</ul>",
        "<h1>Search</h1><section><h2>You may also like</h2><ul>{}</ul></section>",
        '<div style="float: right; width: 200px"><ul>{}</ul><button>Place order</button></div>'
        '<div style="margin-right: 220px"><h1>Search</h1></div>',
    ],
)
async def test_adverts_and_cart_lines_are_no_results(show, page):
    assert await read_results(await show(page.format(card("Mug") + card("Pen")))) == []


async def test_a_search_reads_on_for_the_product_of_exactly_that_name(guarded_page, site):
    site.add("/second", f"<h1>Results</h1><ul>{card('Logo Beanie')}{card('Beanie')}</ul>")
    site.add(
        "/found", f"<h1>Results</h1><ul>{card('Beanie with Logo')}{card('Beanie Hat')}</ul><a href=/second>Next</a>"
    )
    await guarded_page.act(Navigate(url=site.add("/", "<form action=/found><input type=search name=q></form>")))

    found = await search_site(guarded_page, Wanted(query="beanie", limit=1))

    assert [item.title for item in found.items] == ["Beanie"]


async def test_a_search_that_leads_to_the_product_does_not_take_its_relatives(guarded_page, site):
    site.add("/found", f"<h1>Beanie</h1><p>$18.00</p>{ADD}<ul>{card('Beanie with Logo')}{card('Cap')}</ul>")
    await guarded_page.act(Navigate(url=site.add("/", "<form action=/found><input type=search name=q></form>")))
    assert [item.title for item in (await search_site(guarded_page, Wanted(query="Beanie"))).items] == ["Beanie"]


async def test_a_match_whose_own_page_says_pre_order_makes_room_for_the_next(guarded_page, site):
    for name, stock in (("Mug-1", "Pre-Order"), ("Mug-2", "In Stock")):
        site.add(f"/{name}", f"<h1>{name}</h1><p>$5.00</p><p>Availability: {stock}</p>{ADD}")
    site.add("/found", f"<h1>Results</h1><ul>{card('Mug-1', '$5.00' + ADD)}{card('Mug-2', '$5.00' + ADD)}</ul>")
    await guarded_page.act(Navigate(url=site.add("/", "<form action=/found><input type=search name=q></form>")))

    found = await search_site(guarded_page, Wanted(query="mug", limit=1), check_stock=True)

    assert [(item.title, item.availability) for item in found.items] == [("Mug-2", "in_stock")]
    assert [(item.title, item.availability) for item in found.passed_over] == [("Mug-1", "pre_order")]


async def test_results_without_prices_are_opened_to_keep_to_a_limit(guarded_page, site):
    for name, price in (("red", 30), ("blue", 10)):
        site.add(f"/{name}", f"<h1>{name} mug</h1><p>${price}.00</p>{ADD}")
    links = "".join(f"<div><h2><a href=/{name}>{name} mug</a></h2></div>" for name in ("red", "blue"))
    site.add("/found", f"<h1>Results</h1>{links}")
    await guarded_page.act(Navigate(url=site.add("/", "<form action=/found><input type=search name=q></form>")))

    found = await search_site(guarded_page, Wanted(query="mug", max_price=20))

    assert [(item.title, item.price) for item in found.items] == [("blue mug", 10)]


async def test_a_site_without_search_is_browsed_and_its_other_products_are_no_suggestions(guarded_page, site):
    site.add("/all", f"<h1>Shop</h1><ul>{card('Mug')}{card('Acme Pennant')}</ul>")
    home = site.add(
        "/", f'<h1>Welcome</h1><a href=/all>Shop</a><footer><a href="{site.other_origin}/">Acme</a></footer>'
    )
    await guarded_page.act(Navigate(url=home))

    found = [await search_site(guarded_page, Wanted(query=query)) for query in ("Acme Pennant", "zebra")]

    assert [[item.title for item in each.items] for each in found] == [["Acme Pennant"], []]


def test_a_range_is_listed_under_a_limit_that_not_every_variant_keeps():
    tee, wanted = Item(title="Tee", price=15, highest_price=20, price_varies=True), Wanted(query="tee", max_price=16)
    assert (wanted.may_afford(tee), wanted.can_afford(tee)) == (True, False)
