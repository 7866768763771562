from decimal import Decimal

import pytest

from openfang.core.figures import decimal_mark_of, parse_figure


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("−787.15", "-787.15", ""),
        ("-$1,299.00", "-1299.00", "$"),
        ("$-5", "-5", "$"),
        ("(12.50)", "-12.50", ""),
        ("(3)", "3", "()"),
        ("1.299,50 €", "1299.50", "€"),
        ("1\u202f299,50 kr", "1299.50", "kr"),
        ("12,34,567", "1234567", ""),
        ("250.00-", "-250.00", ""),
        ("+40 %", "40", "%"),
        ("0.125 BTC", "0.125", "BTC"),
        ("38.72 (9.68 each)", "38.72", ""),
        ("INV-42", "42", "INV-"),
    ],
)
def test_a_figure_keeps_its_sign_and_unit(text, amount, unit):
    figure = parse_figure(text)
    assert (figure.amount, figure.unit) == (Decimal(amount), unit)


@pytest.mark.parametrize("text", ["", "n/a", "2026-12-01", "1.2.2026", "3 of 12"])
def test_no_number_or_several_is_no_figure(text):
    assert parse_figure(text) is None


def test_the_other_numbers_say_what_a_lone_separator_means():
    assert parse_figure("1.299", decimal_mark_of(["1.299", "12,50"])).amount == 1299
    assert parse_figure("1.299", decimal_mark_of(["1.299", "12.50"], ",")).amount == Decimal("1.299")
