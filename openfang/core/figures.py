"""Numbers as pages and answers write them: with a sign, separators and a unit."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

DecimalMark = Literal[".", ","]

NUMBER = re.compile(
    r"(?<![\d.,])\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?(?![\d])"
    r"|\d+(?:[.,]\d+)*"
    r"|(?<![\w.])\.\d+"
)
_MINUS_BEFORE = re.compile(r"(?:^|[\s(:=]|[^\w\s])[-−–](?: ?[^\w\s]{1,3} ?|[A-Z]{1,3}\$? ?)?$|^[-−–] $")
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # such as 1,299, which has two readings
_REMARK = re.compile(r"^([^()]*\d[^()]*?) \([^()]*\d[^()]*\)$")
_LONGEST_UNIT = 20


@dataclass(frozen=True)
class Figure:
    amount: Decimal
    before: str = ""  # such as "$"
    after: str = ""  # such as " EUR" or "%"

    @property
    def unit(self) -> str:
        return f"{self.before}{self.after}".strip()


def plain_digits(text: str) -> str:
    """The text with ordinary digits, apostrophes and single spaces in place of their typographic forms."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


def decimal_mark_of(texts: Iterable[str], usual: DecimalMark = ".") -> DecimalMark:
    """The mark that the first unambiguous number among the texts uses."""
    for text in texts:
        for number in NUMBER.findall(plain_digits(text)):
            marks = re.findall("[.,]", number)
            if len(set(marks)) == 2 or (len(marks) == 1 and not _GROUPED.fullmatch(number)):
                return "." if marks[-1] == "." else ","
    return usual


def amount_of(number: str, mark: DecimalMark = ".") -> Decimal | None:
    """The value of one match of NUMBER. None for a date or a version, such as 1.2.2026."""
    digits = re.sub("[ ']", "", number)
    marks = re.findall("[.,]", digits)
    if not marks:
        return Decimal(digits)
    whole, last, fraction = digits.rpartition(marks[-1])
    is_grouping = marks.count(last) > 1 or (last != mark and bool(_GROUPED.fullmatch(digits)))
    if is_grouping:
        whole, fraction = digits, ""
    if re.search("[.,]", whole) and not re.fullmatch(r"\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}", whole):
        return None
    return Decimal(f"{re.sub('[.,]', '', whole) or 0}.{fraction}".rstrip("."))


def parse_figure(text: str, mark: DecimalMark = ".") -> Figure | None:
    """The one number of a text such as "−$1,299.00", "(12.50)" or "40 %". None if it has none, or several.

    A remark in brackets after it does not count, as in "38.72 (9.68 each)".
    """
    text = _REMARK.sub(r"\1", plain_digits(text))
    numbers = list(NUMBER.finditer(text))
    if len(numbers) != 1 or (amount := amount_of(numbers[0][0], mark)) is None:
        return None
    before, after = text[: numbers[0].start()], text[numbers[0].end() :]
    if len(before) + len(after) > _LONGEST_UNIT:
        return None
    is_bracketed_sum = before.startswith("(") and after.endswith(")") and amount.as_tuple().exponent == -2
    if is_bracketed_sum:
        return Figure(-amount, before[1:], after[:-1])
    if _MINUS_BEFORE.search(before) or re.fullmatch(r"[-−](?: \D{1,4})?", after):
        return Figure(-amount, re.sub("[-−–] ?", "", before), after.lstrip("-−"))
    return Figure(amount, before.removeprefix("+"), after)
