import pytest
from playwright.async_api import expect

from openfang.client import Failed
from tests.support.dashboard import open_view
from tests.support.layouts import SIZES, assert_presentable, use_size
from tests.support.site import Response

NEVER = "0 3 29 2 *"


def shirt(large="24.00", extra_large="disabled"):
    return f"""<title>Linen Shirt</title><main><h1>Linen Shirt</h1><p class=price id=price>$20.00</p>
    <form onchange="price.textContent = event.target.dataset.price"><fieldset><legend>Size</legend>
    <label><input type=radio name=size data-price=$20.00 checked>M</label>
    <label><input type=radio name=size data-price=${large}>L</label>
    <label><input type=radio name=size data-price=$26.00 {extra_large}>XL</label>
    </fieldset><button>Add to cart</button></form></main>"""


def accounts(savings="750.00"):
    """Each row is 40 pixels high, and two of them hold the same amount."""
    rows = {"Checking": "750.00", "Savings": savings, "My &lt;b&gt;Card": "-12.50"}
    cells = "".join(f"<tr style=height:40px><td>{name}<td>${amount}" for name, amount in rows.items())
    return f"""<body style=margin:0><table style=border-spacing:0><tr style=height:40px><th>Account<th>Balance{cells}
    </table><p>Status: All systems normal</p>"""


async def show(page, url):
    await open_view(page, "schedules/watch")
    await page.get_by_label("Address of the page").fill(url)
    await page.get_by_role("button", name="Show the page").click()


def run(client, watch):
    assert client.post(f"/api/schedules/{watch['id']}/run")["usage"]["model_calls"] == 0
    return [notice["title"] for notice in client.get("/api/inbox") if notice["schedule_id"] == watch["id"]]


async def test_a_clicked_variant_is_the_one_that_is_watched(client, page, site):
    await show(page, site.add("/shirt", shirt()))
    await expect(page.locator(".chosen")).to_contain_text("$20.00")
    await page.get_by_role("button", name="Choose L", exact=True).click()
    await expect(page.locator(".chosen")).to_contain_text("Linen Shirt (L)$24.00")
    await assert_presentable(page)
    await page.get_by_label("Limit, in USD").fill("22")
    await page.get_by_label("When", exact=True).fill(NEVER)
    await page.get_by_role("button", name="Start watching").dblclick()

    await expect(page.locator(".schedule")).to_contain_text("Linen Shirt (L) is $24.00")
    (watch,) = client.get("/api/schedules")
    assert run(client, watch) == []
    site.add("/shirt", shirt(large="21.00"))
    assert run(client, watch) == ["Linen Shirt (L) is $21.00, below $22.00"]


@pytest.mark.parametrize("size", SIZES)
async def test_a_clicked_number_is_the_one_that_is_watched(client, page, site, size):
    await use_size(page, size)
    await show(page, site.add("/bank", accounts()))
    await expect(page.locator(".chosen")).to_contain_text("several values")
    await page.get_by_role("button", name="Savings Balance").wait_for()

    picture = await page.locator(".sheet img").bounding_box()
    savings = await page.get_by_role("button", name="Savings Balance").bounding_box()
    assert 80 < (savings["y"] + savings["height"] / 2 - picture["y"]) * 1280 / picture["width"] < 120
    await page.get_by_role("button", name="Savings Balance").click()
    await expect(page.get_by_label("Value", exact=True)).to_contain_text("My <b>Card")
    await page.get_by_label("Limit, in $").fill("500")
    await assert_presentable(page)
    await page.get_by_role("button", name="Start watching").click()

    await expect(page.locator(".schedule")).to_contain_text("Savings Balance is $750.00")
    site.add("/bank", accounts(savings="480.00"))
    assert run(client, *client.get("/api/schedules")) == ["Savings Balance is $480.00, below $500"]


def test_a_sold_out_variant_is_watched_until_it_is_back(client, site):
    chosen = {"url": site.add("/shirt", shirt()), "variant": [{"question": "Size", "name": "XL"}]}
    watch = client.post("/api/pointing/watch", chosen | {"reads": "product", "spec": NEVER, "when": "back in stock"})
    assert watch["reads"] == "Linen Shirt (XL) is sold out"

    site.add("/shirt", shirt(extra_large=""))
    assert run(client, watch) == ["Linen Shirt (XL) is back in stock at $26.00"]

    site.add("/shirt", shirt().replace("XL", "XS"))
    assert 'has no option "Size: XL"' in client.post(f"/api/schedules/{watch['id']}/run")["answer"]


def test_drop_downs_and_rows_of_buttons_are_variants_but_other_buttons_are_not(client, site):
    url = site.add(
        "/lamp",
        """<h1>Desk Lamp</h1><p class=price id=price>$40.00</p>
        <p><label>Finish <select onchange="price.textContent = '$45.00'">
        <option>Steel<option>Brass (+$5.00)<option>Copper - sold out</select></label>
        <p><button aria-pressed=true>Short</button> <button aria-pressed=false>Tall</button>
        <p><button>Archive</button> <button>Duplicate</button><p><button>Add to cart</button>""",
    )
    look = client.post("/api/pointing/look", {"url": url, "variant": [{"question": "Finish", "name": "Brass"}]})

    options = {option["name"]: option["is_available"] for option in look["options"]}
    assert options == {"Steel": True, "Brass": True, "Copper": False, "Short": True, "Tall": True}
    assert (look["spots"][0]["label"], look["spots"][0]["amount"]) == ("Desk Lamp (Brass)", "45.00")


async def test_a_page_that_cannot_be_opened_says_why_once(daemon, client, page, site):
    await show(page, site.add("/gone", Response("<h1>Gone</h1>", 404)))
    await expect(page.locator(".note.bad, .toast.bad")).to_have_text([f"{site.url}/gone answered with HTTP 404."])

    for address in ((daemon.home.workflows / "any.toml").as_uri(), daemon.url, site.url + "/{{vault:shop}}"):
        with pytest.raises(Failed):
            client.post("/api/pointing/look", {"url": address})
    assert not [each for each in client.get("/api/live") if each["session"].startswith("pointing")]


def test_a_value_far_down_a_pane_that_scrolls_is_in_the_picture_and_any_change_of_it_is_told(client, site):
    def app(savings):
        pane = f"<main style=height:100vh;overflow:auto><div style=height:2000px></div>{accounts(savings)}</main>"
        return site.add("/app", pane)

    look = client.post("/api/pointing/look", {"url": app("750.00")})
    assert all(spot["box"]["y"] > 2000 for spot in look["spots"]) and len(look["spots"]) == 4

    watch = client.post("/api/pointing/watch", {"url": look["url"], "spec": NEVER, "when": '"Savings Balance" changes'})
    app("751.00")
    (told,) = run(client, watch)
    assert "751.00" in told
