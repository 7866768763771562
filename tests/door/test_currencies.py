"""The currency of a question, and what a spending cap makes of it."""

from decimal import Decimal

import pytest

from openfang.core.errors import ActionError
from openfang.core.money import Money
from tests.support.till import PAY, click

JSON_LD = '<script type="application/ld+json">{"@type": "Offer", "priceCurrency": "%s"}</script>'
CAP = Money(Decimal(100), "USD")


def review(total, language="en", more=""):
    return f"<html lang={language}><h1>Review your order</h1><table><tr><td>Total<td>{total}</table>{more}{PAY}"


@pytest.mark.parametrize(
    ("page", "currencies"),
    [
        (review("$19.990", "es-CL"), ["CLP"]),
        (review("$500.00", "es-CL"), ["USD"]),
        (review("$88", "zh-HK"), ["HKD"]),
        (review("£450", "en-EG"), ["EGP"]),
        (review("Rs 900", "ne"), ["NPR"]),
        (review("249 kr", "da"), ["DKK"]),
        (review("$25.00 CAD"), ["CAD"]),
        (review("$500 USD", "es-MX"), ["USD"]),
        (review("$500", "es-MX", "<p>Precios en USD.</p>"), ["USD"]),
        (review("$500", "es-MX", "<a href=/usd>Ver precios en USD</a>"), ["MXN"]),
        (review("AUD<td>$25.00"), ["AUD"]),
        (review("$25.00", more="<table><tr><td>MXN<td>$450.00</table>"), ["USD"]),
        (review("$25.00 TOP"), ["USD"]),
        (review("$25.00", more=JSON_LD % "NZD"), ["NZD"]),
        (review("$25.00", more=JSON_LD % "NZD" + JSON_LD % "AUD"), ["USD"]),
        (review("249 kr", "nb", JSON_LD % "EUR"), ["NOK"]),
        (review("¥300", more='<meta property="og:price:currency" content="CNY">'), ["CNY"]),
        (review("¥300"), ["JPY", "CNY"]),
    ],
)
async def test_the_question_is_in_the_pages_currency(till, page, currencies):
    await till.open(page)
    question = await till.stopped(click("Place order"))
    assert (question.currency, question.possible_currencies) == (currencies[0], currencies)


async def test_the_question_says_what_the_cap_counts(till):
    till.under(max_per_purchase=CAP, max_per_day=CAP)
    await till.open(review("¥3,000", "ja"))
    question = await till.stopped(click("Place order"))
    [note] = [warning for warning in question.warnings if "3,000 JPY counts as" in warning]
    assert "reference rates for" in note
    await till.approve(question)
    assert till.charges == 1


async def test_a_sign_in_doubt_counts_at_its_dearest_also_later_in_the_day(till):
    await till.open(review("¥3,000"))
    await till.approve(await till.stopped(click("Place order")))
    till.under(max_per_day=CAP)
    await till.open(review("$1.00"))
    with pytest.raises(ActionError, match=r"on top of today's .* USD is over approvals\.max_per_day"):
        await till.page.act(click("Place order"))


async def test_a_cap_set_after_the_question_still_holds(till):
    await till.open(review("£99.00"))
    question = await till.stopped(click("Place order"))
    till.under(max_per_purchase=Money(Decimal(1000), "JPY"))
    answer = await till.approve(question)
    assert (answer.state, till.charges) == ("failed", 0)
