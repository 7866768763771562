import pytest

from openfang.core.matching import best_choice
from openfang.core.products import Item
from openfang.web.skills.details import own_details, split_address
from openfang.web.skills.search import matching


@pytest.mark.parametrize(
    ("query", "title", "matches"),
    [
        ("USB-C cables", "Braided USBC Cable, 2 m", True),
        ("USB-C cables", "USB-A Cable", False),
        ("cable 2m", "Cable 12m", False),
        ("batteries", "AA Battery", True),
        ("wireless mice", "Wireless Mouse", True),
        ("watches", "Dive Watch", True),
        ("wine glass", "Wine Glasses", True),
        ("cafe creme", "Café Crème", True),
        ("键盘", "无线机械键盘", True),
        ("AirPods Pro", "AirPods Pro with Charging Case", True),
        ("AirPods Pro", "Ear tips for AirPods Pro", False),
        ("AirPods Pro", "AirPods Pro Case, black", False),
        ("AirPods Pro case", "Case for AirPods Pro", True),
    ],
)
def test_a_title_matches_the_words_of_a_request(query, title, matches):
    assert bool(matching([Item(title=title)], query)) is matches


@pytest.mark.parametrize(
    ("wanted", "labels", "index"),
    [
        ("10", ["10.5", "US 10", "110"], 1),
        ("10", ["9 ($10)", "10½"], None),
        ("10", ["9 (₹10)", "8 (10 ₽)"], None),
        ("42", ["EUR 41 / US 8", "EUR 42 / US 9"], 1),
        ("large", ["Extra Large", "L"], 1),
        ("blue", ["Light blue", "Blue"], 1),
    ],
)
def test_an_option_is_chosen_by_whole_words(wanted, labels, index):
    assert best_choice(wanted, labels) == index


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("1 Main St, Apt 4, Springfield, IL 62701, USA", ["1 Main St", "Apt 4", "Springfield", "IL", "62701", "USA"]),
        ("Hauptstr. 5, 10115 Berlin, Germany", ["Hauptstr. 5", None, "Berlin", None, "10115", "Germany"]),
        ("2 High St, London, SW1A 1AA", ["2 High St", None, "London", None, "SW1A 1AA", None]),
        ("12345 Long Road", ["12345 Long Road", None, None, None, None, None]),
    ],
)
def test_an_address_is_split_and_nothing_is_added(address, parts):
    kinds = ("address-line1", "address-line2", "address-level2", "address-level1", "postal-code", "country")
    assert [split_address(address).get(kind) for kind in kinds] == parts


def test_only_the_users_own_details_are_taken_from_memory():
    facts = {"user_email": "a", "My shipping address": "b", "landlord's email": "c", "dog name": "d", "shoe size": "e"}
    assert list(own_details(facts).values()) == ["a", "b"]
