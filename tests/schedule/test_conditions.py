from decimal import Decimal

import pytest

from openfang.core.errors import UserError
from openfang.host.schedule.watches.conditions import parse_condition
from openfang.host.schedule.watches.values import values_in_lines
from openfang.web.commands.scheduling import split_watch

CONDITIONS = {
    "when it gets cheaper": {"kind": "drops"},
    "a price drop": {"kind": "drops"},
    "back-in-stock": {"kind": "back in stock"},
    "it is available again": {"kind": "back in stock"},
    "as soon as possible": {"kind": "possible"},
    "new listings": {"kind": "new item"},
    "below -5": {"kind": "below", "amount": -5},
    "below −$1,200.50": {"kind": "below", "amount": Decimal("-1200.50"), "unit": "$", "currency": "USD"},
    "the price drops below 1.299 €": {"kind": "below", "amount": 1299, "unit": "€", "currency": "EUR"},
    "under 10 dollars": {"kind": "below", "amount": 10, "unit": "dollars", "currency": "USD"},
    "<200 usd": {"kind": "below", "amount": 200, "unit": "usd", "currency": "USD"},
    "above 2k": {"kind": "above", "amount": 2000},
    "Checking below 500": {"kind": "below", "amount": 500, "name": "Checking"},
    "my savings fall below zero": {"kind": "below", "amount": 0, "name": "savings"},
    "below 5 seats": {"kind": "below", "amount": 5, "name": "seats"},
    "Disk 2 is at least 90%": {"kind": "above", "amount": 90, "unit": "%", "name": "Disk 2", "or_equal": True},
    "drops by 10%": {"kind": "drops", "amount": 10, "unit": "%"},
    "Rate rises by 0.25 points": {"kind": "rises", "amount": Decimal("0.25"), "name": "Rate"},
    '"Sold out" goes': {"kind": "goes", "text": "Sold out"},
    "the page no longer says closed": {"kind": "goes", "text": "closed"},
    "Tickets below $5 appears": {"kind": "appears", "text": "Tickets below $5"},
    "contains 'Apply now'": {"kind": "appears", "text": "Apply now"},
    "Backup changes": {"kind": "any change", "name": "Backup"},
}


@pytest.mark.parametrize(("words", "meant"), CONDITIONS.items())
def test_a_condition_is_read_as_it_is_said(words, meant):
    assert parse_condition(words).model_dump(exclude_defaults=True) == meant


@pytest.mark.parametrize(
    "words", ["soonish", "below", "not below 5", "no longer in stock", "below 5 or above 9", "drops by -3", '" " goes']
)
def test_an_unclear_condition_is_refused(words):
    with pytest.raises(UserError, match="cannot tell"):
        parse_condition(words)


VALUES = {
    "Checking −787.15": [("Checking", "-787.15", "")],
    "Checking - 787.15": [("Checking", "787.15", "")],
    "Balance: ($1,200.00)": [("Balance", "-1200.00", "$")],
    "Saldo 1.234,50- EUR": [("Saldo", "-1234.50", "EUR")],
    "Saldo: -1.234 €": [("Saldo", "-1234", "€")],
    "Dec 2026\nDue on 3 March 2027 at 14:30: $25 CAD": [("Due on at", "25", "CAD")],
    "Invoice INV-0050, ticket #12 of Q4, 2026-12-01, v1.2.3, 5 minutes ago": [],
    "3 open, 5 closed": [("open", "3", ""), ("closed", "5", "")],
    "Used: 45 % Free: 1.2 GB Stars: 1.5k": [("Used", "45", "%"), ("Free", "1.2", "GB"), ("Stars", "1500.0", "")],
    "Rating: 4.5 out of 5": [("Rating", "4.5", "")],
    "# Lamp\n~~$249.00~~ **$179.00**": [("Lamp", "179.00", "$")],
    "| Account | Balance |\n| --- | --- |\n| [Room 2](/2) | -5.00 |": [("Room 2 Balance", "-5.00", "")],
    "| Checking | 9.00 |\n| --- | --- |\n| Savings | 2.00 |": [("Checking", "9.00", ""), ("Savings", "2.00", "")],
    "# Ann\nDebt 5\n# Bob\nDebt 6": [("Ann Debt", "5", ""), ("Bob Debt", "6", "")],
}


@pytest.mark.parametrize(("text", "values"), VALUES.items())
def test_a_number_is_found_with_its_label_sign_and_unit(text, values):
    assert [(each.label, str(each.amount), each.unit) for each in values_in_lines(text.splitlines())] == values


REQUESTS = {
    "Check the price on a.example/1 and tell me when it drops below $200": ("Check the price on a.example/1", "below $200"),
    "Every day, watch a.example/1 and tell me if it drops by 10%": ("Check a.example/1", "drops by 10%"),
    "Read a.example and tell me when Checking is below -5": ("Read a.example", "Checking below -5"),
    "Tell me when Disk on a.example is above 90%": ("Read a.example", "Disk above 90%"),
    'Tell me when "Sold out" disappears from a.example/1': ("Read a.example/1", '"Sold out" goes'),
    "Tell me when a.example/terms changes": ("Read a.example/terms", "any change"),
    "Sign in to a.example, then tell me if my credit is under 5": ("Sign in to a.example", "my credit below 5"),
    "Book a table tomorrow at 6pm": ("Book a table tomorrow at 6pm", None),
    "Set the backup on a.example to run every day": ("Set the backup on a.example to run every day", None),
    "Tell me if the mug on a.example is in stock": ("Tell me if the mug on a.example is in stock", None),
}  # fmt: skip


@pytest.mark.parametrize(("request_text", "parts"), REQUESTS.items())
def test_a_request_may_hold_its_own_condition(request_text, parts):
    assert split_watch(request_text) == parts
