"""Splits text in any script into words that compare without case and accents."""

import re
import unicodedata

Phrase = tuple[str, ...]

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai, kana, Han, Hangul: a character is a token
_TOKEN = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[\u0900-\u097f])+")
_IGNORED = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")  # accents, and marks that hide inside a word
_WORD_IN_IDENTIFIER = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)")


def tokens(text: str) -> Phrase:
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("ı", "i")
    return tuple(_TOKEN.findall(unicodedata.normalize("NFC", plain)))


def is_unspaced(phrase: str) -> bool:
    """In these scripts the verb and the noun are often one word."""
    return bool(re.match(f"[{UNSPACED}]", phrase))


def spell_out(identifier: str) -> str:
    """`placeOrder` as words."""
    return _WORD_IN_IDENTIFIER.sub(" ", identifier)
