"""Compares names and amounts as a reader would, whatever their case, quotes or entities."""

import html
import re
from decimal import ROUND_HALF_UP, Decimal


def plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", html.unescape(text).casefold()))


def mentions(text: str, phrase: str) -> bool:
    return f" {plain(phrase)} " in f" {plain(text)} "


def money(amount: str | Decimal) -> Decimal:
    return Decimal(amount).quantize(Decimal("0.01"), ROUND_HALF_UP)


def amounts_in(text: str) -> set[Decimal]:
    return {money(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)}
