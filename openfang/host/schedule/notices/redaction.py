"""Takes addresses and card endings out of a notice that leaves the machine, since its topic may be public. Pure."""

import re
from collections.abc import Iterable

HIDDEN = "[hidden]"
_SHORTEST_PART = 4

_PRIVATE_LINE = re.compile(r"^- (?:Deliver to|Payment|Card|Screenshot): .*\n?", re.MULTILINE)
_CARD_ENDING = re.compile(
    r"(?:\b(?:ending|ends)(?: in| with)?|\blast (?:4|four)(?: digits)?|\b(?:card|visa|mastercard|amex|discover)"
    r"|[•*·●…]|\.{3}|\bx{2,})[ :#(-]*(?P<private>\d{4})(?!\d|[.,]\d)",
    re.IGNORECASE,
)
_LABELLED_ADDRESS = re.compile(
    r"\b(?:(?:ship|deliver)(?:s|ped|ed|ping|y|ing)?(?: it| them)? to:?|(?:address|street|zip|post(?:al )?code)"
    r"(?::| is| (?=\"))) *(?P<private>(?!https?:|\S+@)\S.*?)(?=\. +[A-Z]|\.?$)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBER_AND_NAME = r"\b\d+[a-zA-Z]?,? (?:[A-Z0-9][\w.'-]* ){1,3}"
_STREETS = (
    rf"{_NUMBER_AND_NAME}(?i:street|st|road|rd|avenue|ave|lane|ln|boulevard|blvd|terrace|crescent)\b\.?",
    rf"{_NUMBER_AND_NAME}(?:Drive|Dr|Way|Place|Court|Close|Square)(?=, [A-Z])",  # a "2 TB Hard Drive" is none
    r"\b[\w-]+(?:straße|strasse|str\.|gasse|weg|platz|straat|laan|gatan) \d+[a-z]?",
    r"\b\d+,? (?i:rue|avenue|boulevard) [\w' -]+",
    r"\b(?:Via|Calle|Avenida|Rua|ul\.) [^\W\d][^\d\n,]{2,30},? \d+",
)
_TOWN_AND_POSTCODE = r"(?:,(?: [A-Z\d#][\w-]*)+)*"
_STREET = re.compile(rf"(?P<private>(?:{'|'.join(_STREETS)}){_TOWN_AND_POSTCODE})")
_ACCOUNT_NUMBER = re.compile(r"\b(?P<private>[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?)\b")
_LINK = re.compile(r"(https?://\S+)")


def redacted(text: str, addresses: Iterable[str]) -> str:
    """`addresses` are known to be the user's. Others are found by their label or their form."""
    text = _PRIVATE_LINE.sub("", text)
    known = [_pattern_of(part) for address in addresses for part in _telling_parts(address)]
    pieces = _LINK.split(text)
    pieces[::2] = [_hide(piece, known) for piece in pieces[::2]]  # the links between them must still work
    return "".join(pieces)


def _hide(text: str, known: list[re.Pattern[str]]) -> str:
    for pattern in (_LABELLED_ADDRESS, _STREET, *known, _CARD_ENDING, _ACCOUNT_NUMBER):
        text = pattern.sub(lambda match: match[0].replace(match["private"], HIDDEN), text)
    return text


def _telling_parts(address: str) -> list[str]:
    """The whole, then its street and its postcode."""
    numbered = [part.strip() for part in re.split(r"[,\n]", address) if re.search(r"\d", part)]
    return [part for part in (address.strip(), *numbered) if len(part) >= _SHORTEST_PART]


def _pattern_of(part: str) -> re.Pattern[str]:
    words = r"[\s,]+".join(map(re.escape, re.split(r"[\s,]+", part)))
    return re.compile(rf"(?<![\da-z])(?P<private>{words})(?!\d)", re.IGNORECASE)
