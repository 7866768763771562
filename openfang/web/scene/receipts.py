"""What a page says came of a payment. It is testimony: `door/outcome.py` weighs it against the evidence."""

import re
from dataclasses import dataclass

from openfang.core.words import tokens
from openfang.web.scene import terms
from openfang.web.scene.lexicon import meanings

_LONG_NUMBER = re.compile(r"(?<![\w$€£¥.,-])(?=[A-Z\d-]*\d)[A-Z\d][A-Z\d-]{2,}[A-Z\d](?![\w-]|[.,/:]\d)", re.ASCII)
_ANY_NUMBER = re.compile(r"#? ?((?=[A-Z\d-]*\d)[A-Z\d][A-Z\d-]*)(?![\w-]|[.,/:]\d)", re.ASCII)
_AFTER_ITS_LABEL = re.compile(r"(?:[#№:：]|\b(?:is|no|nr|number|id)\b\.?)\s*", re.I)
_NO_ORDER_NUMBER = re.compile(r"(?i)(?:ending|ends) (?:in|with) $|\b\d\d?(?:st|nd|rd|th)?,? $|[/.]$")
_BANK_FRAME = re.compile(r"3d-?secure|three-?ds|\b3ds|\bacs\b|cardinalcommerce", re.I)
_WENT_WRONG = re.compile(r"went wrong|error|try again", re.I)
_MAX_LABEL_WORDS = 8


@dataclass(frozen=True)
class Testimony:
    """Each is the line that says so, if one does."""

    thanks: str | None = None
    done: str | None = None  # "You sent $20", with no thanks
    has_doubt: bool = False  # a word such as "not" or "must"
    declined: str | None = None
    complaint: str | None = None
    empty_cart: str | None = None
    asks_bank: bool = False
    speaks_of_code: bool = False
    order_number: str | None = None


def read_testimony(before: str, after: str, new_frames: list[str], label: str = "") -> Testimony:
    """Read the lines that are new since the click. A footer that always says "thank you" proves nothing."""
    old = set(before.splitlines())
    lines = [line for line in after.splitlines() if line not in old and len(line) < 300]
    said = {meaning: line for line in reversed(lines) for meaning in meanings("page", line)}
    has_bank_frame = any(_BANK_FRAME.search(frame) for frame in new_frames)
    names_bank_check = "bank_check" in said and not _is_sent_to_bank(said["bank_check"])
    number = _order_number(lines)
    if number and len(number) > 3 and _is_shown(number, before):
        number = None  # a reference that the page showed before the click says nothing about the click
    return Testimony(
        thanks=said.get("thanks"),
        done=next((line for line in lines if _says_done(line, label)), None),
        has_doubt=any(terms.FAILURE.found_in(line) for line in lines),
        declined=said.get("declined"),
        complaint=next(filter(_WENT_WRONG.search, lines), None),
        empty_cart=next(filter(terms.EMPTY_CART.found_in, lines), None),
        asks_bank=names_bank_check or (has_bank_frame and "thanks" not in said),
        speaks_of_code="second_factor" in said and "thanks" not in said,
        order_number=number,
    )


def _is_sent_to_bank(line: str) -> bool:
    return re.search(r"(?i)\b(?:to|from) your bank\b", line) is not None and _says_done(line, "")


def _says_done(line: str, label: str) -> bool:
    """Whether the line has a word for "done", or the control's verb in the past, as "Released" follows "Release"."""
    said = meanings("money", line)
    verbs = {f"{word}{ending}" for word in tokens(label) for ending in ("d", "ed", f"{word[-1]}ed")}
    is_done = "done" in said or any(word in verbs and word.endswith("ed") for word in tokens(line))
    return is_done and "not" not in said and "takes" not in said and not terms.FAILURE.found_in(line)


def _order_number(lines: list[str]) -> str | None:
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        phrase = meanings("page", line).get("reference")
        if phrase and (number := _number_after(phrase, line, following)):
            return number
    return None


def _number_after(phrase: str, line: str, following: str) -> str | None:
    """Find the order's number. A short one must follow its label, as in "Order #37"; a long one may be anywhere."""
    start = max(line.casefold().find(phrase), 0)
    is_about_a_number = " " in phrase or not phrase.isascii() or len(phrase) > len("reference") or "#" in line
    label_end = start + len(phrase)
    if is_about_a_number:
        rest = line[label_end:].strip(" .")
        while joint := _AFTER_ITS_LABEL.match(rest):
            rest = rest[joint.end() :]
        number = _ANY_NUMBER.match(rest) if rest else _ANY_NUMBER.fullmatch(following)
        if number:
            return number[1]
    if number := _LONG_NUMBER.search(line):
        return None if _NO_ORDER_NUMBER.search(line[: number.start()]) else number[0]
    is_label = len(line.split()) <= _MAX_LABEL_WORDS
    return following.lstrip("#") if is_label and _LONG_NUMBER.fullmatch(following.lstrip("#")) else None


def _is_shown(number: str, text: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(number)}(?![\w-])", text) is not None
