"""A workbook's cell as the text to type into a form."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

from openpyxl.utils.escape import unescape

_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')  # quoted words, colours, currencies and padding
_DIGIT_MASK = re.compile(r"[0#()+ /-]*0[0#()+ /-]*")  # as in 00000 or (000) 000-0000
_EVERY_DIGIT = Context(prec=400, rounding=ROUND_HALF_UP)


def cell_text(value: object, number_format: str | None) -> str:
    """Write a cell as text.

    Dates are ISO. A number keeps its zeros, decimals and percent sign, but not its currency or grouping.
    """
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format or "General")
        case datetime() if value.time() == time() and "h" not in _LITERAL.sub("", number_format or "").lower():
            return value.date().isoformat()
        case datetime():
            return f"{value.date()} {_clock(value.time())}"
        case date():
            return value.isoformat()
        case time():
            return _clock(value)
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    text: str = unescape(str(value))
    return text.replace("\r\n", "\n").strip()


def _clock(moment: time) -> str:
    return moment.isoformat("seconds" if moment.second else "minutes")


def _number(value: float, number_format: str) -> str:
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # a spreadsheet keeps 15 digits
    pattern = number_format.partition(";")[0]
    mask = re.sub(r'\[[^\]]*\]|[\\"]', "", pattern)
    if _DIGIT_MASK.fullmatch(mask) and number >= 0 and number == number.to_integral_value():
        return _masked(f"{number:f}", mask)
    pattern = _LITERAL.sub("", pattern)
    unit = "%" if "%" in pattern else ""
    number = (number * 100 if unit else number).normalize(_EVERY_DIGIT)
    if (decimals := re.search(r"\.(0+)(?![#0E])", pattern)) and "E" not in pattern:
        number = number.quantize(Decimal(1).scaleb(-len(decimals[1])), context=_EVERY_DIGIT)
    return f"{number:f}{unit}"


def _masked(digits: str, mask: str) -> str:
    """Lay digits into a mask such as (000) 000-0000, from the right."""
    left, shown = list(digits), []
    first_place = re.split("[0#]", mask)[0]
    for character in reversed(mask.removeprefix(first_place)):
        shown.append(left.pop() if left and character in "0#" else character.strip("#"))
    return (first_place + "".join([*left, *reversed(shown)])).strip()
