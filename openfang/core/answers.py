"""Which messages are a plain yes, no, "not a payment" or "go on". Light enough for the CLI to import."""

import re
from typing import Final

_YES = {"yes", "y", "yes please", "yes, please", "approve", "confirm", "confirm order", "确认下单"}
_NO = {"no", "n", "no thanks", "no, thanks", "nope", "reject", "cancel"}
NOT_A_PAYMENT: Final = "not a payment"
_GO_ON = {"continue", "go on", "resume", "done", "keep going", "retry", "try again"}


def _plain(text: str) -> str:
    return " ".join(text.lower().split()).strip("\"'.! ")


def is_yes(text: str) -> bool:
    return _plain(text) in _YES


def is_no(text: str) -> bool:
    return _plain(text) in _NO


def is_not_a_payment(text: str) -> bool:
    return _plain(text) in (NOT_A_PAYMENT, f"this is {NOT_A_PAYMENT}")


def is_answer_to_approval(text: str) -> bool:
    return is_yes(text) or is_no(text) or is_not_a_payment(text)


def is_one_time_code(text: str) -> bool:
    return bool(re.fullmatch(r"\d{2,4}[ -]\d{2,4}|(?=.*\d)[A-Za-z\d-]{4,12}", text.strip()))


def is_go_on(text: str) -> bool:
    return _plain(text) in _GO_ON
