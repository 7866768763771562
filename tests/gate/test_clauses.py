"""What a sentence beside a control is taken to say."""

import pytest

from openfang.web.scene.clauses import amount_taken, charge_in, denial_in


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("$12.00 will be charged to your card.", "12.00"),
        ("Half of the price, $70.00, lands on your Visa ending 4242 now.", "70.00"),
        ("If you cancel, half the price ($65.00) hits your card ending 7781 today.", "65.00"),
        ("You are already below $10, so saving pulls $60.00 from Amex ···· 3007 immediately.", "60.00"),
        ("A fare of $15.00 and a $7.50 fee, $22.50 in all, are collected from your card.", "22.50"),
        ("$9.88 for the year, taken from your account credit ($42.00) when switched on.", "9.88"),
        ("You are sending $38.50 from your balance to Ada.", "38.50"),
        ("Wir buchen sofort 19,00 € von Ihrem Konto ab.", "19.00"),
        ("We will collect it from the new card as soon as you save.", None),
    ],
)
def test_it_says_that_money_is_taken(text, amount):
    clause = charge_in(text)

    assert clause
    taken = amount_taken(clause, None)
    assert (taken and str(taken.amount)) == amount


@pytest.mark.parametrize(
    "text",
    [
        "$70.00 will be refunded to your Visa ending 4242 today.",
        "Your plan renews on 9 August for $99.00, with your Visa ending 4242.",
        "You were charged $12.00 on your Visa ending 4242.",
        "When your credit falls below $10.00, charge $100.00 to Visa 4242.",
        "Spent this month: $12.98 on the family Visa ···· 4242",
        "Your Visa ending 4242 will not be charged today.",
    ],
)
def test_it_speaks_of_other_money(text):
    assert charge_in(text) is None


@pytest.mark.parametrize(
    ("text", "denies"),
    [
        ("No money moves.", True),
        ("We don't ask for a card, and you go back to Basic afterwards.", True),
        ("This updates your books only.", True),
        ("Due today: $0.00", True),
        ("No extra charges.", False),
        ("This transfer is free.", False),
        ("You won't be charged again until March.", False),
        ("Payments cannot be undone.", False),
    ],
)
def test_a_denial_of_a_part_is_no_denial(text, denies):
    assert (denial_in(text) is not None) == denies
