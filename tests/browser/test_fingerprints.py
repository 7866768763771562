import pytest

from openfang.core.actions import Target
from openfang.core.errors import ActionError


def cards(*titles, label="Add to cart", card="<div class=card><h3>{title}</h3><p>${price}</p>{button}</div>"):
    return "<h1>Shop</h1>" + "".join(
        card.format(
            title=title,
            price=n + 5,
            button=f"<button id=add{n} data-is='{title}'>{label}</button><button>Add to wishlist</button>",
        )
        for n, title in enumerate(titles)
    )


async def found_after(page, before, selector, after):
    """The `data-is` of what the fingerprint finds on the changed page, or the kind of error."""
    await page.open(before)
    fingerprint = (await page.tab.resolve(Target(css=selector))).fingerprint
    await page.open(after)
    try:
        element = await page.tab.resolve(Target(fingerprint=fingerprint))
    except ActionError as error:
        return error.kind
    return await page.js(f"document.querySelector('#{element.fingerprint.attributes['id']}').dataset.is")


SHOP = cards("Cable 1m", "Cable 2m", "Cable 2m Pro")
RESTYLED = "<section class=x><div><p>Sale</p><span><a href=/p>{title}</a></span></div><b>${price}</b><div><div>{button}</div></div></section>"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (cards("Cable 2m Pro", "Cable 1m", "Cable 2m"), "Cable 2m"),
        ("<p>Banner</p>" + cards("Cable 2m", "Cable 1m", card=RESTYLED), "Cable 2m"),
        (cards("Cable 2m", "Cable 1m", label="Add to basket"), "Cable 2m"),
        (cards("Cable 2m"), "Cable 2m"),
        (cards("Cable 1m", "Cable 2m Pro"), "not_found"),
        (cards("Cable 1m"), "not_found"),
        (cards("Cable 1m", "Cable 2m", label="Remove from cart"), "not_found"),
        (SHOP.replace("<button id=add1 data-is='Cable 2m'>Add to cart</button>", "Sold out"), "not_found"),
        (cards("Cable 2m", "Cable 2m"), "ambiguous"),
    ],
    ids=["reordered", "restyled", "reworded", "alone", "removed", "only a twin", "reversed", "sold out", "doubled"],
)
async def test_a_card_s_button_is_found_by_its_card_or_not_at_all(page, after, expected):
    assert await found_after(page, SHOP, "#add1", after) == expected


async def test_rows_with_one_title_are_told_apart_by_their_other_cells(page):
    def table(*sizes):
        return "<table>" + "".join(
            f"<tr><td>Boot<td>Size {s}<td><button id=b{n} data-is={s}>Pick</button>" for n, s in enumerate(sizes)
        )

    assert await found_after(page, table(8, 9, 10), "#b1", table(9, 10, 8)) == "9"
    assert await found_after(page, table(8, 9, 10), "#b1", table(8, 10)) == "not_found"


async def test_a_reworded_field_link_and_submit_button_are_found_by_what_they_do(page):
    before = "<form action=/s><label>Email <input name=e id=a></label><input name=z><button id=b>Search</button></form><a id=c href=/cart>Cart</a>"
    after = """<a id=z href=/cart data-is=link>Bag (2)</a><a href=/help>Cart help</a><form action=/s><input name=z id=a>
        <div><label>Your address <input name=e id=x data-is=field></label></div><button id=y data-is=button>Find</button></form>"""

    assert [await found_after(page, before, css, after) for css in ("#a", "#b", "#c")] == ["field", "button", "link"]


async def test_a_product_page_s_own_button_is_not_confused_with_a_suggestion_s(page):
    def product(title, suggestions):
        return (
            f"<div><h1>{title}</h1><p>$5</p><button id=own data-is=own>Add to cart</button></div>"
            + cards(*suggestions)[13:]
        )

    assert await found_after(page, product("Mug", []), "#own", product("Mug", ["Jug", "Cup"])) == "own"
    assert await found_after(page, product("Mug", ["Jug"]), "#own", product("Mug", [])) == "own"
    assert (
        await found_after(page, product("Mug", []), "#own", "<div><h1>Mug</h1>Sold out</div>" + cards("Jug")[13:])
        == "not_found"
    )
