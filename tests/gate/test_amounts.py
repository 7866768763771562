import pytest

from openfang.web.scene.facts import Cell, PageFacts, Receiver
from openfang.web.scene.scene import Scene
from openfang.web.scene.summary import summarise


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        (["Joining fee: £20.00"], "20.00"),
        (["Gebühr: 12,50 €", "Guthaben: 80,00 €"], "12.50"),
        (["Booking fee $2.00", "One seat, $40.00"], "40.00"),
        (["Late fee $5.00", "Annual fee $90.00"], None),
        (["Shipping fee $5.00"], None),
        (["Balance: $80.00"], None),
    ],
)
def test_a_fee_is_the_amount_to_pay_only_where_it_stands_alone(lines, total):
    page = Scene(PageFacts(cells=[Cell(text=line) for line in lines]))

    found = summarise([page], Receiver(labels=["Join"])).total

    assert (found and str(found)) == total
