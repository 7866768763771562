"""The words for yes and no, and other short replies. Light enough for the CLI to import.

A person's yes may spend money, so `is_yes` takes only words of consent. "true", "on" and "1" are values for a setting
or a checkbox, and never approve anything.
"""

import re
from typing import Final

_YES = {"yes", "y", "yes please", "yes, please", "approve", "confirm", "confirm order", "确认下单"}
_NO = {"no", "n", "no thanks", "no, thanks", "nope", "reject", "cancel"}
NOT_A_PAYMENT: Final = "not a payment"
_GO_ON = {"continue", "go on", "resume", "done", "keep going", "retry", "try again"}

SETTING_WORDS: Final = {
    "true": True, "yes": True, "on": True, "1": True,
    "false": False, "no": False, "off": False, "0": False,
}  # fmt: skip
_CHECKBOX_WORDS = SETTING_WORDS | {"checked": True, "agree": True, "accept": True, "unchecked": False}
CHECKBOX_CHOICES: Final = ("yes", "no")  # what a question about a checkbox offers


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


def setting_state(text: str) -> bool | None:
    """Whether the text turns a setting on or off. None if it does neither."""
    return SETTING_WORDS.get(text.lower())


def checkbox_state(text: str) -> bool | None:
    """Whether the text ticks a checkbox or clears it. None if it does neither."""
    return _CHECKBOX_WORDS.get(text.lower())
