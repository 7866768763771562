import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openfang.web.commands.command import CannotPlan
from openfang.web.commands.parser import parse

URL = "http://127.0.0.1:8000/"
CABLES = [("search_site", {"query": "USB-C cables", "site": "Amazon", "max_price": "$20", "limit": 3})]
COMPARISON = [("compare_prices", {"product": "AirPods Pro", "sites": ["Amazon", "Best Buy", "Apple.com"]})]
CONTACT = [
    (
        "fill_form",
        {
            "site": "example.com/contact",
            "values": {"name": "John Doe", "email": "john@example.com", "subject": "Demo Request"},
        },
    )
]
SHOES = [
    ("add_to_cart", {"product": "running shoes", "site": "Nike.com", "max_price": "$100", "options": {"size": "10"}})
]
PURCHASE = [
    ("add_to_cart", {"product": "blue mug", "site": URL}),
    (
        "check_out",
        {"details": {"name": "Jane Doe", "email": "jane@example.com", "address": "1 Main St, Springfield, 62701"}},
    ),
]
PRICE = [("compare_prices", {"product": "Blue Mug", "sites": ["Etsy"]})]

PHRASINGS = {
    "Add 2 x oat milk, 1 x salt and pepper and 6 x eggs to my cart on Etsy": [("add_to_cart", {"items": ["2 x oat milk", "1 x salt and pepper", "6 x eggs"], "site": "Etsy"})],
    "Search Amazon for USB-C cables under $20 and show me the top 3 results.": CABLES,
    "Check Amazon for USB-C cables under $20, extract top 3 with prices": CABLES,
    "Top 3 USB-C cables under $20 on Amazon": CABLES,
    "On Amazon find the top 3 USB-C cables under $20": CABLES,
    "Search Amazon, Best Buy and Apple.com for AirPods Pro, compare the prices and tell me the lowest": COMPARISON,
    f"Add the blue mug to my cart on {URL}, quantity 3": [("add_to_cart", {"product": "blue mug", "site": URL, "quantity": 3})],
    "On Amazon, find three USB-C cables that cost less than $20. Don't buy anything.": CABLES,
    "Could you please show me the first 3 USB-C cables from Amazon for $20 or less?": CABLES,
    "1. Go to Amazon\n2. Search for USB-C cables\n   with a max price of $20\n3. List the top three with prices and links": CABLES,
    "Compare the price of AirPods Pro on Amazon, Best Buy, and Apple.com. Report the lowest price.": COMPARISON,
    "Where are AirPods Pro cheapest: Amazon, Best Buy or Apple.com?": COMPARISON,
    'compare "AirPods Pro" across Amazon, Best Buy and Apple.com and tell me which is cheaper': COMPARISON,
    "Fill out the contact form on example.com/contact with my info: John Doe, john@example.com, subject: Demo Request.": CONTACT,
    "Fill in the form at example.com/contact:\nName: John Doe\nEmail: john@example.com\nSubject: Demo Request": CONTACT,
    'Open example.com/contact and submit the form as John Doe (john@example.com) with subject "Demo Request"': CONTACT,
    "Add a pair of size 10 running shoes under $100 to cart on Nike.com.": SHOES,
    "Go to Nike.com and put running shoes in size 10 below $100 in my bag, but don't check out": SHOES,
    f"Buy the blue mug at {URL} and ship it to Jane Doe, 1 Main St, Springfield, 62701, email jane@example.com": PURCHASE,
    f"Order a blue mug from {URL}. My name is Jane Doe, my email is jane@example.com and my address is 1 Main St, Springfield, 62701.": PURCHASE,
    f"Add the blue mug on {URL} to my cart, then check out as a guest with Jane Doe, jane@example.com, 1 Main St, Springfield, 62701 and place the order": PURCHASE,
    "How much is the Blue Mug on Etsy?": PRICE,
    "Is the Blue Mug in stock at Etsy?": PRICE,
    "Find the cheapest mouse between €10 and €30 at best buy": [("search_site", {"query": "mouse", "site": "best buy", "min_price": "€10", "max_price": "€30", "sort": "cheapest", "limit": 1})],
    'Search for "salt and pepper under $5"': [("search_site", {"query": "salt and pepper under $5", "limit": 5})],
    "Add 3 blue mugs and a red mug to the cart": [("add_to_cart", {"product": "blue mugs", "quantity": 3}), ("add_to_cart", {"product": "red mug"})],
    f"Open {URL}, read the page and take a screenshot": [("browser_navigate", {"url": URL}), ("browser_read_page", {"text": True}), ("browser_screenshot", {})],
    f"What's the price of {URL}mug?": [("extract", {"what": "product", "site": f"{URL}mug"})],
    "Fill the form with plan=Pro, message: Hi, please call. Buy nothing. But don't submit it": [("fill_form", {"values": {"plan": "Pro", "message": "Hi, please call. Buy nothing"}, "submit": False})],
    "Sign in to Amazon as bob with password {{vault:amazon}}": [("log_in", {"site": "Amazon", "username": "bob", "password": "{{vault:amazon}}"})],
    "Remember that my name is Jo Li and my city is Oslo": [("memory_store", {"key": "name", "value": "Jo Li"}), ("memory_store", {"key": "city", "value": "Oslo"})],
    "What is my email?": [("memory_recall", {"key": "email"})],
    "What was the lowest price I saw for the Blue Mug?": [("knowledge_history", {"name": "Blue Mug"})],
    "Every weekday at 9am, search Etsy for mugs": [("schedule_create", {"description": "search Etsy for mugs", "schedule": "Every weekday at 9am"})],
    "Check Etsy and eBay every morning and tell me when the headphones drop below $200.": [("schedule_create", {"description": "Check the price of headphones on Etsy and eBay", "schedule": "every morning", "when": "below $200"})],
    "List my schedules": [("schedule_list", {})],
}  # fmt: skip


@pytest.mark.parametrize(("request_text", "calls"), PHRASINGS.items())
def test_a_phrasing_comes_to_its_calls(request_text, calls):
    assert [(command.tool, command.arguments) for command in parse(request_text)] == calls


@pytest.mark.parametrize(
    "request_text",
    [
        "Book me a flight to Paris",
        "What is the capital of France?",
        "Find a gift that my mother would like on Etsy",
        "If the mug is under $10, buy it",
        "Buy the mug unless it is over $10",
        "Open Etsy and cancel my last order",
        "Don't buy the mug",
        "Add a comment to the post",
        "Every day, write me a poem",
    ],
)
def test_a_request_that_is_not_understood_whole_needs_a_real_model(request_text):
    with pytest.raises(CannotPlan, match="needs a real model"):
        parse(request_text)


WORDS = [*sorted({word for phrasing in PHRASINGS for word in phrasing.split()}), "\n", "\0", '"', "#0", "٣", "²"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(list(PHRASINGS)), st.integers(0, 8), st.lists(st.sampled_from(WORDS), max_size=8))
def test_a_garbled_request_is_planned_or_refused(phrasing, kept, words):
    with contextlib.suppress(CannotPlan):
        assert parse(" ".join([*phrasing.split()[:kept], *words]))
