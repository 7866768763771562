"""What the planner makes of earlier results, with scripted tools."""

import pytest

from openfang.core.conversation import Conversation, Exchange, Step, ToolResult
from openfang.web.commands.plan import Plan
from openfang.web.commands.replies import with_answer

TOOLS = ("search_site", "compare_prices", "add_to_cart", "change_cart", "schedule_create", "schedule_list")
TOOLS += ("schedule_delete", "extract")


def item(title, price="10", **facts):
    url = f"https://shop.example/{title.replace(' ', '-')}"
    return {"title": title, "price": price, "currency": "USD", "url": url, "rating": None, "in_stock": True} | facts


RED, BLUE = item("Red Mug", "8"), item("Blue Mug", "12")
SEARCHED = {"items": [BLUE, RED], "exact": True}
ADDED = {"items": [BLUE], "cart": {"items": [{"title": "Blue Mug"}, {"title": "Pen"}]}}
WATCHES = [
    {"id": "a1", "prompt": "Check the price of Blue Mug on shop.example", "spec": "every hour"},
    {"id": "b2", "prompt": "Check the price of Red Mug on shop.example", "spec": "every hour"},
]


def converse(request, *earlier, **results):
    """The calls that are made, and the last reply. A tool gives the data under its name, or nothing."""
    exchanges = [Exchange(request="", answer="", data=data) for data in earlier]
    turns = Plan(Conversation(request=request, earlier=exchanges, url="https://shop.example/"), TOOLS).turns()
    calls, reply = [], next(turns)
    while reply.calls:
        [call] = reply.calls
        calls.append((call.name, call.arguments))
        result = ToolResult(text="Done.", data=results.get(call.name, {}))
        reply = turns.send(Step(reply=reply, results=[result]))
    return calls, reply


def test_the_cheapest_of_a_list_is_named_with_no_call_and_is_then_it():
    calls, reply = converse("which one's the cheapest?", SEARCHED)

    assert (calls, reply.text) == ([], "The cheapest of the 2 that I listed: **Red Mug** - $8.00")
    assert converse("add it", SEARCHED, reply.data)[0] == [("add_to_cart", {"product": "Red Mug", "url": RED["url"]})]


def test_a_new_quantity_is_for_the_product_that_was_just_added():
    assert converse("make it three", SEARCHED, ADDED)[0] == [("change_cart", {"product": "Blue Mug", "quantity": 3})]


def test_a_described_item_is_taken_from_the_list():
    assert converse("add the red one", SEARCHED, ADDED)[0] == [
        ("add_to_cart", {"product": "Red Mug", "url": RED["url"]})
    ]


def test_it_on_another_site_is_looked_for_by_name():
    calls, _ = converse("how much is it on eBay?", {"items": [BLUE]}, compare_prices={"items": [RED]})

    assert calls == [("compare_prices", {"product": "Blue Mug", "sites": ["eBay"]})]


def test_a_watch_on_it_names_the_products_page():
    [(_, arguments)], _ = converse("tell me when it drops", {"items": [BLUE]})

    assert arguments["description"] == f"Check the price of {BLUE['url']}"


@pytest.mark.parametrize(
    ("request_text", "earlier", "problem"),
    [
        ("make it three", [SEARCHED], "Which product in the cart?"),
        ("make it three", [ADDED, None], "Which product in the cart?"),
        ("remove it", [{"cart": ADDED["cart"]}], "Which product in the cart?"),
        ("add it", [SEARCHED], "Which one?"),
        ("add the green one", [SEARCHED], "Nothing in the last list"),
        ("add the best rated one", [SEARCHED], "no ratings"),
        ("add the first one", [SEARCHED, {"items": [], "exact": True}], "no list"),
        ("which is cheapest?", [{"items": [RED, item("Tasse", currency="EUR")]}], "different currencies"),
    ],
)
def test_an_unclear_reference_makes_no_call(request_text, earlier, problem):
    calls, reply = converse(request_text, *earlier)

    assert (calls, reply.failed) == ([], True)
    assert problem in reply.text


@pytest.mark.parametrize(
    ("request_text", "titles", "added"),
    [
        ("add 7 Wonders", ["7 Wonders Duel"], {"product": "7 Wonders"}),
        ("add 2 Blue Mug", ["Set of 2 Blue Mugs", "Blue Mug"], {"product": "Blue Mug", "quantity": 2}),
        ("add 2 Blue Mug", [], {"product": "Blue Mug", "quantity": 2}),
    ],
)
def test_the_shops_titles_say_whether_a_number_is_a_quantity(request_text, titles, added):
    calls, _ = converse(request_text, search_site={"items": [item(title) for title in titles]})

    assert calls[-1] == ("add_to_cart", added)


def test_a_watch_is_stopped_by_its_name():
    calls, reply = converse("stop watching the red mug", schedule_list={"schedules": WATCHES})

    assert calls[-1] == ("schedule_delete", {"id": "b2"})
    assert "Red Mug" in reply.text


@pytest.mark.parametrize("name", ["the mug", "the tent"])
def test_no_watch_is_stopped_unless_just_one_fits(name):
    calls, reply = converse(f"stop watching {name}", schedule_list={"schedules": WATCHES})

    assert calls == [("schedule_list", {})]
    assert "a1" in reply.text
    assert "b2" in reply.text


@pytest.mark.parametrize(
    ("answer", "details"),
    [
        ("payment: cash on delivery", {"payment": "cash on delivery"}),
        ("pay by bank transfer, please", {"payment": "bank transfer"}),
        ("express", {"answer": "express"}),
        ("Cash On Delivery", {"answer": "Cash On Delivery"}),
        ("Free Shipping", {"answer": "Free Shipping", "delivery": "Free"}),
        ("City: Oslo; Postcode: 0150", {"city": "Oslo", "postcode": "0150"}),
        ("the slow one, not express", {"answer": "the slow one, not express"}),
    ],
)
def test_a_reply_reaches_the_checkout(answer, details):
    before = {"email": "jo@example.com"}

    assert with_answer("check_out", {"details": before}, answer) == {"details": before | details}


@pytest.mark.parametrize(
    ("answer", "options"),
    [
        ("9", {"option": "9"}),
        ("size 9 in red", {"size": "9", "color": "red"}),
        ("Logo: yes; Memory: 16MB", {"logo": "yes", "memory": "16MB"}),
        ("not in red", {"option": "not in red"}),
    ],
)
def test_a_reply_chooses_options(answer, options):
    assert with_answer("add_to_cart", {}, answer) == {"options": options}
