import html

from playwright.async_api import expect

from openfang.host.store import Store
from openfang.host.store.knowledge import Graph, Relation
from tests.support.dashboard import DESK, PHONE, VIEWS, ask, open_view, say, serious_violations
from tests.support.till import CHECKOUT, PAY, errand

MARKUP = "Blue <img src=x onerror=alert(1)><b>bold</b> Mug"


def product(title, price):
    return f"<title>{title}</title><h1>{title}</h1><p class=price>${price}</p><button>Add to cart</button>"


async def test_a_task_asked_for_here_moves_the_counters_and_becomes_a_workflow(daemon, client, page, shop):
    before = client.get("/api/usage")["totals"]
    await page.get_by_label("A new task").fill(f"Search {shop.url} for mugs")
    await page.get_by_role("button", name="Go").click()

    await expect(page.locator(".answer").last).to_contain_text("Blue Mug")
    await page.get_by_role("link", name="Steps").last.click()
    await expect(page.locator(".step h3")).to_have_text(["Search site"])
    await expect(page.locator(".step img")).to_have_js_property("naturalWidth", 1280)
    await page.get_by_label("Workflow name").fill("mugs")
    await page.get_by_role("button", name="Save as workflow").click()
    await expect(page.locator(".toast")).to_contain_text("“mugs” under Workflows")

    await open_view(page, "overview")
    replayed = client.post("/api/workflows/mugs/run", {})
    assert [step["picture"] for step in replayed["trace"]] == [None]
    for name, more in {"tasks_completed": 2, "screenshots_taken": 0}.items():
        await expect(page.locator(f"[data-counter={name}] dd").first).to_have_text(str(before[name] + more))


async def test_a_waiting_task_can_be_cancelled(client, page, waiting):
    await open_view(page, f"tasks/{waiting['id']}")
    await page.get_by_role("button", name="Cancel task").click()

    await expect(page.locator(".heading .badge")).to_have_text("Cancelled")
    assert client.get("/api/approvals") == []


async def test_markup_stays_text_and_every_view_is_accessible_and_fits(client, page, site):
    schedule = client.post("/api/schedules", {"spec": "daily", "prompt": f"Check the price at {site.url}/item"})
    for price in ("12.00", "9.00"):
        site.add("/item", product(html.escape(MARKUP), price))
        found = client.post(f"/api/schedules/{schedule['id']}/run")
    asking = errand(site)
    site.add("/checkout", CHECKOUT.replace("Teapot", html.escape(MARKUP)) + PAY)
    waiting = say(client, asking)
    assert waiting["approval"], waiting["answer"]
    client.request("PUT", "/api/memory/browser/favourite", {"value": MARKUP})
    with_title = [
        "overview",
        "approvals",
        "prices",
        "graph",
        "memory",
        f"tasks/{found['id']}",
        f"tasks/{waiting['id']}",
    ]

    for size, scheme in ((DESK, "light"), (PHONE, "dark")):
        await page.set_viewport_size(size)
        await page.emulate_media(color_scheme=scheme)
        for view in dict.fromkeys([*VIEWS, *with_title]):
            await open_view(page, view)
            assert view not in with_title or MARKUP in await page.locator("main").text_content(), view
            assert await page.locator("main b, main img[src=x]").count() == 0, view
            assert await page.evaluate("document.documentElement.scrollWidth") <= size["width"], view
            assert await serious_violations(page) == [], view


async def test_a_models_markdown_runs_and_loads_nothing(page):
    text = "<script>1</script>\n\n[a](javascript:alert(1)) ![b](http://127.0.0.1/b.png) [c](https://shop.example)\n\n|d|\n|-|\n|**e**|"
    script = "async text => (await import('/static/js/markdown.js')).markdown(text).innerHTML"

    drawn = await page.evaluate(script, text)

    assert "&lt;script&gt;" in drawn and "<td><strong>e</strong></td>" in drawn
    assert drawn.count("href=") == 1 and "<img" not in drawn


async def test_settings_come_from_the_manifest_and_are_saved(daemon, page):
    await open_view(page, "settings")
    await page.get_by_label("Pages per task").select_option(label="50 (thorough)")
    await expect(page.locator(".toast")).to_have_text("Saved: Pages per task.")

    assert daemon.json("hand", "info", "browser")["settings"]["max_pages_per_task"] == "50"


async def test_a_hand_that_is_switched_off_stays_off_through_a_chat_here(client, page):
    await open_view(page, "settings")
    await page.get_by_label("Active").dblclick()
    await expect(page.locator(".toast")).to_have_text("Saved: Active.")
    await open_view(page, "chat/new")
    await ask(page, "Remember that my lamp is off")
    await expect(page.locator(".turn footer .badge")).to_have_text("Done")
    assert client.get("/api/hands/browser")["switched_off"]

    say(client, "Remember that my lamp is on")  # as `openfang chat browser` does
    assert client.get("/api/hands/browser")["active"]


async def test_an_error_is_told_once_and_without_an_id(client, page, site):
    failed = say(client, f'Open {site.add("/", "<h1>Empty</h1>")} and click "no_such *thing*"', "errors")
    await open_view(page, f"tasks/{failed['id']}")
    shown = await page.locator("main").inner_text()
    assert shown.count(failed["trace"][-1]["error"][:25]) == 1 and "\\" not in shown, shown

    await open_view(page, "tasks/0123456789ab")
    await expect(page.locator("main .note")).to_have_text(
        ["There is no such task. It may have been removed for its age."]
    )

    code = "A asks for a code. Send it with `openfang tasks answer 0123456789ab CODE`, or with `openfang login a.b`."
    worded = await page.evaluate(
        "async texts => texts.map((await import('/static/js/wording.js')).plain)",
        [
            code,
            "It took 3 steps. Run `openfang tasks resume 0123456789ab` to go on.",
            "Task 0123456789ab is not running.",
        ],
    )
    asked = "I added it.\n\n**Purchase Approval Required**\n\n- Total: $1"
    preface = "async text => (await import('/static/js/reply.js')).preface(text).textContent"
    assert await page.evaluate(preface, asked) == "I added it."
    assert worded == ["A asks for a code.", "It took 3 steps.", "That task is not running."]


async def test_a_list_that_is_cut_says_so_and_shows_more(client, page):
    for colour in ("red", "green"):
        say(client, f"Remember that my flag is {colour}", "flags")
    await page.evaluate("""async () => {
        const {pagedList} = await import("/static/js/paging.js");
        const draw = rows => rows.map(row => row.request).join("|");
        document.getElementById("main").replaceChildren(pagedList(limit => `api/tasks?limit=${limit}`, draw, 1));
    }""")
    await expect(page.locator("main")).to_contain_text("flag is greenThese are the latest 1.")

    await page.get_by_role("button", name="Show more").click()
    await expect(page.locator("main")).to_contain_text("flag is green|Remember that my flag is red")


async def test_the_graph_shows_no_id_and_says_when_it_is_cut(daemon, page):
    links = [Relation(source="task:0123456789ab", relation="saw", target=f"Cup {n}", origin="user") for n in range(41)]
    async with await Store.open(None, daemon.home) as store:
        await store.knowledge.add(Graph(relations=links))
    await open_view(page, "graph/task:0123456789ab")
    await expect(page.locator(".more")).to_contain_text("These are 40 relations, and there are more.")

    await page.get_by_role("button", name="Show more").click()

    await expect(page.locator(".rows li")).to_have_count(41)
    await expect(page.locator(".more")).to_have_count(0)
    assert "0123456789ab" not in await page.locator("main").text_content()
