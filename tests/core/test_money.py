from decimal import Decimal

import pytest
from babel.numbers import get_currency_symbol
from hypothesis import given, settings
from hypothesis import strategies as st

from openfang.core.money import Money, currency_of_place, find_prices, parse_price


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$1,299.00", "1299", "USD"),
        ("1.299,00 €", "1299", "EUR"),
        ("13,99\xa0$", "13.99", "USD"),
        ("CHF 1’299.50", "1299.5", "CHF"),
        ("￥１，２８０", "1280", "JPY"),
        ("2 for $5", "5", "USD"),
        ("2 $5.00", "5", "USD"),
        ("$ 89 99", "89.99", "USD"),
        ("19€99", "19.99", "EUR"),
        ("-$5.00", "-5", "USD"),
        ("Mug - $5.00", "5", "USD"),
        ("₹1,23,456.00", "123456", "INR"),
        ("50,- Kč", "50", "CZK"),
        ("17 260 руб.", "17260", "RUB"),
        ("US $1.99", "1.99", "USD"),
        ("R$ 49,90", "49.9", "BRL"),
        ("20 dollars", "20", "USD"),
        ("4.81", "4.81", None),
    ],
)
def test_a_price_is_read_in_any_locale(text, amount, currency):
    assert parse_price(text) == Money(Decimal(amount), currency)


def test_a_hint_settles_only_a_shared_sign():
    assert parse_price("$44.900", "CLP") == Money(Decimal(44900), "CLP")
    assert parse_price("€5", "CLP") == Money(Decimal(5), "EUR")


def test_only_numbers_with_a_currency_are_found_in_prose():
    found = find_prices("3 kraft boxes, order 1001: $10-$20, shipping 4,99 €")
    assert [str(price) for price in found] == ["$10.00", "$20.00", "€4.99"]
    assert parse_price("Call us") is None


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.decimals(-(10**7), 10**7, places=2), st.sampled_from(["USD", "EUR", "GBP", "CHF", "SEK", None]))
def test_what_is_printed_reads_back(amount, currency):
    assert parse_price(str(Money(amount, currency))) == Money(amount, currency)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789.,'’ -$€£¥１，٣²USDfor", max_size=14))
def test_any_text_gives_a_finite_price_or_none(text):
    found = [*find_prices(text), parse_price(text)]
    assert all(price is None or price.amount.is_finite() for price in found)


@pytest.mark.parametrize(
    "text", ["TOP 10", "ALL 3 sizes", "TRY 2 free", "1 CUP", "PHP 8", "AMD 5600", "6 Ft cable", "R 15", "4 K", "1.50 L"]
)
def test_a_word_that_is_also_a_currency_is_no_price(text):
    assert find_prices(text) == []


@pytest.mark.parametrize(
    ("text", "hint", "price"),
    [
        ("TRY 199.00", None, "199.00 TRY"),
        ("12 990 Ft", None, "12,990 HUF"),
        ("990 Ft", "HUF", "990 HUF"),
        ("R 150", "ZAR", "150.00 ZAR"),
        ("₾25", None, "25.00 GEL"),
        ("KES 1,200", None, "1,200.00 KES"),
        ("$ 900", "UYU", "900.00 UYU"),
    ],
)
def test_a_doubtful_sign_counts_with_a_whole_amount_or_at_home(text, hint, price):
    assert [str(found) for found in find_prices(text, hint)] == [price]


@pytest.mark.parametrize(
    ("language", "host", "currency"),
    [
        ("en", "shop.example.ca", "CAD"),
        ("en-US", "shop.example.com.au", "AUD"),
        ("fr-CA", "shop.example", "CAD"),
        ("zh-Hant-TW", "", "TWD"),
        ("zh", "", "CNY"),
        ("nb", "127.0.0.1", "NOK"),
        ("ca", "", "EUR"),
        ("en", "shop.example.co", None),
        ("es", "shop.example.com.co", "COP"),
        ("", "", None),
    ],
)
def test_a_place_has_the_currency_of_its_domain_or_else_of_its_language(language, host, currency):
    assert currency_of_place(language, host) == currency


def test_the_table_has_babels_signs():
    for code in ("USD", "BRL", "INR", "TWD", "ILS"):
        assert parse_price(f"{get_currency_symbol(code, 'en')}5") == Money(Decimal(5), code)
