"""What a page says came of a payment."""

import re
from dataclasses import dataclass
from typing import Literal

from openfang.web.scene.lexicon import meanings

_NUMBER = re.compile(r"(?<![\w$€£¥.,-])(?=[A-Z\d-]*\d)[A-Z\d][A-Z\d-]{2,}[A-Z\d](?![\w-]|[.,]\d)", re.ASCII)
_BANK_FRAME = re.compile(r"3d-?secure|three-?ds|\b3ds|\bacs\b|cardinalcommerce", re.I)
_RECEIPT_ADDRESS = re.compile(r"thank|success|receipt|order-received|confirmed", re.I)
_EMPTY_CART = re.compile(r"\b(?:cart|basket|bag) is (?:now )?empty", re.I)


@dataclass(frozen=True)
class Receipt:
    sign: Literal["paid", "declined", "bank_check"]
    words: str
    order_number: str | None = None


def read_receipt(before: str, after: str, frames: list[str], url: str) -> Receipt | None:
    """Only lines that are new since the click count: a footer that always says "thank you" proves nothing."""
    old = set(before.splitlines())
    lines = [line for line in after.splitlines() if line not in old and len(line) < 300]
    said = {meaning: line for line in reversed(lines) for meaning in meanings("page", line)}
    if "declined" in said:
        return Receipt("declined", said["declined"])
    number = _order_number(lines)
    has_gone_wrong = any(re.search(r"went wrong|error|try again", line, re.I) for line in lines)
    if "thanks" in said and (number or not has_gone_wrong) and "bank_check" not in said:
        return Receipt("paid", said["thanks"], number)
    if "bank_check" in said or "second_factor" in said or any(_BANK_FRAME.search(frame) for frame in frames):
        return Receipt("bank_check", said.get("bank_check", ""))
    if has_gone_wrong:
        return None
    is_new_page = len(lines) * 2 > len(after.splitlines()) - 4 and "final" not in said
    if number and (is_new_page or _RECEIPT_ADDRESS.search(url)):
        return Receipt("paid", said["reference"], number)
    return next((Receipt("paid", line) for line in lines if _EMPTY_CART.search(line)), None)


def _order_number(lines: list[str]) -> str | None:
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if "reference" in meanings("page", line):
            match = _NUMBER.search(line) or _NUMBER.fullmatch(following.lstrip("#"))
            if match and not re.search(r"(?:ending|ends) (?:in|with) $", line[: match.start()]):
                return match[0]
    return None
