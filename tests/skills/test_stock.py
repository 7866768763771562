import pytest

from openfang.core.products import Item
from openfang.web.scene.stock import availability_in, is_sold_out


@pytest.mark.parametrize(
    ("line", "availability"),
    [
        ("Only 3 left in stock - order soon", "in_stock"),
        ("Back in stock!", "in_stock"),
        ("5 in stock (can be backordered)", "in_stock"),
        ("Availability: 15", "in_stock"),
        ("Blue - 5 in stock", "in_stock"),
        ("0 Units in Stock", "sold_out"),
        ("-2 Units in Stock", "sold_out"),
        ("Currently unavailable.", "sold_out"),
        ("Back in stock soon!", "sold_out"),
        ("In stock on January 5", "sold_out"),
        ("Email me when back in stock", "sold_out"),
        ("Available for pre-order", "pre_order"),
        ("Out of stock, available on backorder", "back_order"),
        ("Available in three colours", None),
        ("Unavailable for store pickup", None),
        ("Bald wieder auf Lager", "sold_out"),
        ("Jetzt vorbestellen", "pre_order"),
        ("Нет в наличии", "sold_out"),
        ("在庫あり", "in_stock"),
        ("予約受付中", "pre_order"),
    ],
)
def test_a_promise_of_stock_is_not_stock(line, availability):
    assert availability_in([line]) == availability


def test_promised_stock_that_can_be_ordered_is_a_back_order():
    assert availability_in(["In stock on January 5"], can_order=True) == "back_order"


def test_an_options_label_says_whether_it_is_sold_out():
    assert [is_sold_out(label) for label in ("XL - unavailable", "M (sold out)", "S (pre-order)", "Blue")] == [
        True,
        True,
        False,
        False,
    ]


def test_in_stock_and_availability_agree_and_a_stored_item_gains_the_latter():
    assert Item(title="Mug", availability="pre_order").in_stock is False
    assert Item.model_validate({"title": "Mug", "in_stock": False}).availability == "sold_out"
