"""Learn through a model, change the site, and replay."""

import datetime

import pytest

from openfang.core.errors import UserError
from tests.support.model import call, ref_of
from tests.support.site import Response

DETAILS = "my info: Ada Example, ada@example.com, 1 Mill Lane, Springfield, 12345"


def listing(prices):
    cards = (
        f'<li><h3><a href="/p/{name.split()[0]}">{name}</a></h3><p>${price}</p><form method=post action=/add><button name=id value="{name}">Add</button></form></li>'
        for name, price in prices.items()
    )
    return f"<title>Results</title><main><ul>{''.join(cards)}</ul></main>"


async def test_a_top_list_read_by_a_model_replays_with_todays_prices(hand, model, site, learn):
    prices = {
        "Red cable": "25.00",
        "Blue cable": "9.00",
        "Green cable": "12.00",
        "Gold cable": "14.00",
        "Pink cable": "8.00",
    }
    site.add("/", "<form action=/search><input name=q aria-label=Search></form><a href=/about>About</a>")
    site.add("/about", "<h1>About</h1>")
    site.add("/search", lambda _: listing(prices))
    saved = await learn(
        f"Show me the top 3 cables under $20 on {site.url}",
        call("browser_navigate", url=site.url),
        call("browser_click", selector="About"),
        call("browser_act", action="back"),
        call("browser_click", selector="e9999"),
        lambda request: call("browser_type", selector=ref_of(request, '"Search"'), text="cable", submit=True),
        "1. Blue cable, $9.00\n2. Green cable, $12.00\n3. Gold cable, $14.00",
    )
    assert [step["do"] for step in saved["steps"]] == ["navigate", "fill", "press", "read"]
    assert saved["parameters"] == {"search": "cable", "max_price": "$20"} and "ref" not in str(
        saved["steps"][1]["target"]
    )

    prices |= {"Blue cable": "7.50", "Green cable": "21.00"}
    result = await hand.replay("job")
    assert [(item["title"], item["price"]) for item in result.data["items"]] == [
        ("Blue cable", "7.50"),
        ("Gold cable", "14.00"),
        ("Pink cable", "8.00"),
    ]
    assert (model.asked, result.usage.model_calls, result.model_calls_saved) == ([], 0, 6)
    assert "$7.50" in result.answer and "$9.00" not in result.answer

    await hand.replay("job", search="hdmi")
    assert site.received("/search", "GET")[-1].query == {"q": "hdmi"}
    with pytest.raises(UserError, match="no parameter 'colour'"):
        await hand.replay("job", colour="red")


async def test_a_figure_beside_a_label_is_read_again(hand, model, site, learn):
    page = site.add("/", "<h1>Meter</h1><p>Customer 7781</p><dl><dt>Used this month</dt><dd>412</dd></dl>")
    await learn("How much did I use?", "You used 412 kWh.", url=page)
    site.add("/", "<h1>Meter</h1><p>Customer 7781</p><dl><dt>Used this month</dt><dd>1,530</dd></dl>")
    assert ((await hand.replay("job")).answer, model.asked) == ("- Used this month: 1,530", [])

    site.add("/", "<h1>Down for maintenance</h1>")
    assert (await hand.replay("job")).status == "error"


async def test_a_chores_answer_reads_no_line_that_only_shares_a_figure(site, learn):
    site.add("/saved", "<h1>Saved</h1><dl><dt>Cleo</dt><dd>-15.00</dd></dl>")
    url = site.add("/", "<form method=post action=/saved><button>Save</button></form>")
    steps = [call("browser_navigate", url=url), call("browser_click", selector="Save")]

    saved = await learn("Split the groceries", *steps, "Split three ways, 15.00 each.")

    assert [step["do"] for step in saved["steps"]] == ["navigate", "click"]


async def test_a_failure_after_a_sent_form_says_that_it_was_sent(hand, site, learn):
    site.add("/saved", "<h1>Saved</h1><p>Balance: 15.00</p>")
    url = site.add("/", "<form method=post action=/saved><button>Save</button></form>")
    await learn(
        "Save it", call("browser_navigate", url=url), call("browser_click", selector="Save"), "Your balance is 15.00."
    )
    site.add("/saved", "<h1>Saved</h1>")

    result = await hand.replay("job")

    assert result.status == "error" and "It had sent something" in result.answer


async def test_an_answer_that_needs_judgement_costs_one_call_and_says_so(hand, model, site, learn):
    await learn("Summarise the news", "All is calm.", url=site.add("/", "<h1>News</h1><p>Nothing happened.</p>"))
    site.add("/", "<h1>News</h1><p>A storm arrived.</p>")
    model.script = [lambda request: "Stormy." if "A storm arrived" in str(request) else "All is calm."]
    result = await hand.replay("job")
    assert (result.answer, result.usage.model_calls) == ("Stormy.", 1)
    assert "judgement" in result.warnings[0].message


async def test_of_identical_buttons_it_presses_the_same_products_or_none(hand, model, site, learn):
    prices = {"Red mug": "5.00", "Blue mug": "6.00", "Green mug": "7.00"}
    site.add("/add", "<h1>Added</h1>")
    page = site.add("/", lambda _: listing(prices))
    await learn("Add the blue mug", call("browser_click", selector='button[value="Blue mug"]'), "Added.", url=page)

    prices = dict(reversed({**prices, "Pink mug": "8.00"}.items()))
    assert (await hand.replay("job")).ok
    del prices["Blue mug"]
    model.script = [call("browser_click", selector='button[value="Red mug"]'), "Repaired"]
    assert (await hand.replay("job")).status == "error"
    assert [request.form["id"] for request in site.received("/add")] == ["Blue mug", "Blue mug"]


async def test_another_search_presses_that_products_button(hand, site, learn):
    site.add("/add", "<h1>Added</h1>")
    site.add("/search", listing({"Red mug": "5.00", "Blue mug": "6.00", "Green mug": "7.00"}))
    page = site.add("/", "<form action=/search><input name=q aria-label=Search></form>")
    search = call("browser_type", selector="Search", text="blue mug", submit=True)
    await learn("Add it", [search, call("browser_click", selector='button[value="Blue mug"]')], "Added.", url=page)

    assert (await hand.replay("job", search="green mug")).ok
    assert [request.form["id"] for request in site.received("/add")] == ["Blue mug", "Green mug"]


async def test_a_broken_step_alone_is_repaired_and_the_old_file_is_kept(hand, model, site, learn):
    site.add("/report", "<h1>Report</h1><p>Open tickets: 14</p>")
    await learn(
        "How many tickets?",
        call("browser_click", selector="Report"),
        "There are 14.",
        url=site.add("/", "<a href=/report>Report</a>"),
    )

    site.add("/", "<button onclick=\"location='/report'\">Statistics</button>")
    model.script = ["Could not find it."]
    assert "Step 2 of job" in (await hand.replay("job")).error

    model.script = [call("browser_click", selector="Statistics"), "Repaired"]
    repaired = await hand.replay("job")
    assert (repaired.answer, repaired.usage.model_calls) == ("- Open tickets: 14", 2)
    (old,) = (hand.home.workflows / "old").iterdir()
    assert '"Report"' in old.read_text() and '"Statistics"' in (hand.home.workflows / "job.toml").read_text()
    assert (await hand.replay("job")).usage.model_calls == 0


async def test_it_signs_in_only_when_signed_out_and_stores_no_password(hand, site, learn):
    form = "<h1>Sign in</h1><form method=post action=/login><label>Email <input name=u></label><label>Password <input type=password name=p></label><button>Sign in</button></form>"
    always_in = False
    site.add(
        "/", lambda request: "<p>Points: 250</p>" if always_in or "sid" in request.headers.get("cookie", "") else form
    )
    site.add("/login", Response("", 303, {"Location": "/", "Set-Cookie": "sid=1"}))
    typing = [
        call("browser_type", selector="Email", text="ada"),
        call("browser_type", selector="Password", text="{{vault:password-1}}", submit=True),
    ]
    saved = await learn(
        f"My password is tulip-Otter-93. How many points do I have on {site.url}?",
        call("browser_navigate", url=site.url),
        typing,
        "250 points.",
    )
    assert "tulip" not in str(saved)

    assert (await hand.replay("job")).answer == "- Points: 250"
    always_in = True
    assert (await hand.replay("job")).answer == "- Points: 250"
    assert [request.form["p"] for request in site.received("/login")] == [
        "tulip-Otter-93"
    ] * 3  # learning, the trial, and one replay


async def test_a_relative_date_stays_relative(hand, site, learn):
    site.add("/book", "<h1>Booked</h1>")
    page = site.add(
        "/", "<form method=post action=/book><label>Day <input name=day></label><button>Save</button></form>"
    )
    today = datetime.date.today()
    typed = call("browser_type", selector="Day", text=f"{today + datetime.timedelta(1):%d.%m.%Y}", submit=True)
    saved = await learn("Book a desk for tomorrow", typed, "Booked.", url=page)
    assert saved["parameters"] == {"day": "{{tomorrow|%d.%m.%Y}}"}
    await hand.replay("job", day="today+3")
    assert site.received("/book")[-1].form == {"day": f"{today + datetime.timedelta(3):%d.%m.%Y}"}


async def test_all_invoices_includes_next_months(hand, site, learn):
    months = ["May 2026"]
    site.add(
        "/",
        lambda _: (
            "".join(f'<p><a href="/{month[:3]}.pdf">Invoice {month}</a></p>' for month in months)
            + "<a href=/help>Help</a>"
        ),
    )
    for name in ("May", "Jun"):
        site.add(
            f"/{name}.pdf",
            Response(f"%PDF-{name}", headers={"Content-Disposition": "attachment"}, content_type="application/pdf"),
        )
    click = call("browser_click", selector="Invoice May 2026", save_in="bills")
    await learn("Download all my invoices", click, "Saved.", url=site.url)
    months.insert(0, "June 2026")
    assert (await hand.replay("job")).data == {"downloads": [str(hand.home.workspace / "bills" / "Jun.pdf")]}
    assert len(site.received("/May.pdf", "GET")) == 1


async def test_a_second_run_does_not_double_the_cart(hand, shop, learn):
    await learn(
        "Add the blue mug",
        call("browser_click", selector="Add to Cart"),
        "Added.",
        url=f"{shop.url.rstrip('/')}/product/blue-mug",
    )
    for _ in range(2):
        result = await hand.replay("job", profile="default")
        assert result.ok and not result.warnings
    assert [line.quantity for line in shop.cart_lines] == [1, 1]  # the learning run's cart, and the profile's


async def test_a_chat_that_began_on_an_open_page_saves_its_address_and_replay_meets_the_gate(hand, shop):
    hand.set(approval_mode=False)
    await hand.say(f"Open {shop.url}")
    await hand.say(f"Buy the blue mug with {DETAILS}")
    assert (await hand.say("yes")).ok
    await hand.save("mug")

    shop.set_price("blue mug", "20.00")
    stop = await hand.replay("mug")
    assert (str(stop.approval.total), len(shop.orders)) == ("24.99", 1)
    answered = await hand.runtime.approvals.approve(stop.approval.id, "cli")
    assert answered.result.ok and str(shop.orders[1].number) in answered.result.answer


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[steps]]\ndo = "clik"', "Step 1.*'clik' is no action"),
        ('[[steps]]\ndo = "navigate"\nurl = "localhost:9"\n[[steps]]\ndo = "click"', "Step 2.*target"),
        ('[[steps]]\ndo = "navigate"\nurl = "{{where}}"', "neither a parameter nor a date"),
        ('[[steps]]\nfor_each = "items"\nsteps = []', "needs a list"),
        ('[parameters]\npassword = "hunter22"\n[[steps]]\ndo = "press"\nkey = "a"', "vault"),
        ('version = "1"\n[[steps]]\ndo = "click"\ntarget = "Add"\ncart = { product = "a", quantity = "two" }', "whole"),
        ("version = 3\nsteps = []", "version"),
    ],
)
async def test_a_mistake_in_a_file_is_named_before_anything_runs(hand, text, message):
    hand.home.workflows.mkdir(parents=True)
    (hand.home.workflows / "bad.toml").write_text(text)
    with pytest.raises(UserError, match=message):
        await hand.replay("bad")
    assert await hand.store.tasks.recent() == []


async def test_a_click_on_a_point_replays_on_that_point(hand, site, learn):
    url = site.add(
        "/map",
        """<body style=margin:0><canvas width=300 height=200 onclick="at.textContent = `Pin ${event.clientX}`"></canvas>
        <p id=at>No pin</p>""",
    )
    await learn(
        f"put a pin on {url}", call("browser_navigate", url=url), call("browser_click", selector="@20,30"), "Done."
    )

    assert "Pin 20" in (await hand.replay("job")).page.content
