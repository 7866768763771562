"""Search results that are not drawn as cards."""

from decimal import Decimal

from openfang.core.actions import Navigate
from openfang.web.skills import search
from openfang.web.skills.product import read_product
from openfang.web.skills.reports import caveats, product_report, top_list
from openfang.web.skills.search import Wanted, best_offer, search_site

BOX = "<header><form action=/search><input name=q aria-label=Search></form></header>"
PRICES = {"Stone Mug": 24, "Tin Mug": 12, "Blue Mug": 9}
RATING_FORM = (
    "<div class=rating>Currently unrated <form>"
    + " ".join(f"<label><input type=radio name=r> {n}</label>" for n in range(1, 6))
    + "</form></div>"
)


def product(title):
    return f"{BOX}<h1>{title}</h1><div><a href=#><img alt='{title}' width=90 height=90></a><h3>${PRICES[title]}.00</h3><button>Add to cart</button></div>{RATING_FORM}"


async def test_numbered_results_beside_a_mini_cart_are_all_read_and_priced(guarded_page, site):
    hits = "".join(
        f'<h5>{rank}) <a href="/item?t={title}">{title}</a></h5><p>For every day.</p>'
        for rank, title in enumerate(PRICES, 1)
    )
    columns = f'<div style="display:flex"><div style="flex:3">{hits}</div><div style="flex:1"><a href=/cart/>0 items in cart: $0.00</a></div></div>'
    site.add("/search", f"{BOX}<h1>Search results</h1>{columns}")
    site.add("/item", lambda request: product(request.query["t"]))
    await guarded_page.act(Navigate(url=site.add("/", BOX)))

    found = await search_site(guarded_page, Wanted(query="mug", max_price=Decimal(20)))

    assert [(item.title, item.price, item.rating) for item in found.items] == [
        ("Tin Mug", 12, None),
        ("Blue Mug", 9, None),
    ]


async def test_a_single_hit_is_read_as_a_product_and_a_stock_that_is_not_stated_says_so(guarded_page, site):
    site.add("/search", product("Tin Mug"))
    await guarded_page.act(Navigate(url=site.add("/", BOX)))

    item, _ = await best_offer(guarded_page, "Tin Mug")

    assert (item.price, item.stock_is_inferred) == (12, True)
    assert "going by its button; the page does not say" in product_report(item)


async def test_a_search_that_takes_a_dash_for_an_operator_is_tried_with_plain_words(guarded_page, site):
    card = "<ul><li><h3><a href=/cup>Cup - White</a></h3>$5.00 In stock</ul>"
    site.add(
        "/search", lambda request: f"{BOX}<h1>Search</h1>{'No products found.' if '-' in request.query['q'] else card}"
    )
    await guarded_page.act(Navigate(url=site.add("/", BOX)))

    assert (await best_offer(guarded_page, "Cup - White")).item.price == 5


CARDS = "".join(
    f'<li><h3><a href="/item?t={title}">{title}</a></h3>${cost}.00 In stock' for title, cost in PRICES.items()
)


async def test_a_search_box_in_a_dialog_that_fades_in_is_used_and_a_product_is_listed_once(guarded_page, site):
    dialog = (
        "<dialog id=d><form action=/search><input type=search name=words aria-label='Product Search'></form></dialog>"
    )
    opener = '<header><button onclick="setTimeout(() => d.showModal(), 300)">Product Search</button></header>'
    site.add("/search", f"<h1>Search results</h1><ul>{CARDS}{CARDS}</ul>")
    await guarded_page.act(Navigate(url=site.add("/", opener + dialog)))

    found = await search_site(guarded_page, Wanted(query="mug"))

    assert ([item.title for item in found.items], caveats(found)) == (list(PRICES), [])


async def test_what_was_found_without_a_search_box_says_so(guarded_page, site):
    await guarded_page.act(Navigate(url=site.add("/", f"<h1>Featured</h1><ul>{CARDS}</ul>")))

    for query in ("mug", "kettle"):
        assert "I found no search box" in top_list(await search_site(guarded_page, Wanted(query=query)))


async def test_a_platforms_record_of_a_product_is_a_second_witness(guarded_page, site):
    variants = [{"id": 1, "price": 1200, "available": True}, {"id": 2, "price": 1500, "available": False}]
    site.add("/en/products/mug.js", {"variants": variants})
    page = product("Tin Mug") + '<script type=text/plain src="/cdn/shop/theme.js"></script>'
    url = site.add("/en/collections/cups/products/mug", page)

    async def read(variant):
        await guarded_page.act(Navigate(url=f"{url}?variant={variant}"))
        return await read_product(guarded_page)

    agreed, disputed = await read(1), await read(2)

    assert (agreed.price, agreed.price_on_record, agreed.in_stock) == (12, None, True)
    assert (disputed.price, disputed.price_on_record, disputed.in_stock) == (12, 15, False)
    assert "The price is uncertain: the shop's own record says 15.00" in product_report(disputed)


def mugs(page, cheap_page):
    price = 3 if page == cheap_page else 20
    return "".join(f"<li><a href=/p{page}-{n}><h3>Mug {page}-{n}</h3></a>${price + n}.00</li>" for n in range(8))


async def test_the_cheapest_of_an_unsorted_list_is_looked_for_past_five_pages(guarded_page, site):
    def results(request):
        page = int(request.query.get("page", 1))
        onward = f"<a rel=next href='/search?page={page + 1}'>Next</a>" if page < 6 else ""
        return f"{BOX}<h1>Results</h1><ul>{mugs(page, 6)}</ul>{onward}"

    site.add("/search", results)
    await guarded_page.act(Navigate(url=site.add("/", BOX)))

    found = await search_site(guarded_page, Wanted(query="mug", sort="cheapest", limit=1))

    assert (found.items[0].price, found.complete) == (3, True)


async def test_the_cheapest_of_a_list_that_scrolls_on_and_on_says_that_it_was_cut(guarded_page, site, monkeypatch):
    monkeypatch.setattr(search, "MAX_RESULT_PAGES", 1)
    monkeypatch.setattr(search, "MAX_UNSORTED_PAGES", 2)
    grow = f"const pages = {[mugs(page, 9) for page in range(2, 10)]}; onscroll = () => l.innerHTML += pages.shift()"
    style = "<style>li {height: 200px}</style>"
    site.add("/search", f"{style}{BOX}<h1>Results</h1><ul id=l>{mugs(1, 9)}</ul><script>{grow}</script>")
    await guarded_page.act(Navigate(url=site.add("/", BOX)))

    found = await search_site(guarded_page, Wanted(query="mug", sort="cheapest", limit=1))

    assert not found.complete
    assert "Cheapest First, of the Results That I Read" in top_list(found)
