"""Whether a product's name is what a request asks for."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from openfang.core.money import MONEY_WITH_SYMBOL

_FILLER = re.compile(r"an?|the|some|of|and|pairs?|my|for|with|in|to|der|die|das|eine?|le|la|les|une?|de")
_ACCESSORY = re.compile(
    r"(?i)\b(?:case|cover|sleeve|skin|strap|protector|holder|mount|stand|adapter|charger|cable|tip|lace|refill)s?\b"
)
_UNSPACED_SCRIPT = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_SIZES = {"small": "s", "medium": "m", "large": "l"}
_PRICE = re.compile(MONEY_WITH_SYMBOL)  # "Size 9, $10" is no size 10
_IRREGULAR = {
    "mice": "mouse",
    "knives": "knife",
    "shelves": "shelf",
    "scarves": "scarf",
    "feet": "foot",
    "gray": "grey",
}


def words_and_numbers(text: str) -> list[str]:
    """Words and numbers, without case or accents: "2m" and "2 m" are alike, "10" and "10.5" are not."""
    plain = re.sub("[\u0300-\u036f]|['’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return [token.replace(",", ".") for token in re.findall(r"\d+(?:[.,]\d+)?|[^\W\d_]+", plain)]


def keywords(text: str) -> list[str]:
    return [_stem(token) for token in words_and_numbers(text) if not _FILLER.fullmatch(token)]


def singular(text: str) -> str:
    """The text with its English plurals made singular, for a site whose search knows no plurals."""
    return re.sub(
        r"(?i)(?<=[a-z]{3})(?:(?<=ss|sh|ch)es|(?<=x)es|(?<![su])s)\b", "", re.sub(r"(?<=\w{3})ies\b", "y", text)
    )


def mentions(text: str, query: str) -> bool:
    """Whether every word of the query is in the text."""
    have, want = keywords(text), keywords(query)
    # "USBC" is "USB-C", and "Air Pods" is "AirPods".
    known = {*have, *(_stem(a + b) for a, b in pairwise(have))}
    found = {word for word in want if word in known or (_UNSPACED_SCRIPT.search(word) and word in "".join(have))}
    found.update(word for pair in pairwise(want) if "".join(pair) in known for word in pair)
    return found >= set(want)


def is_named(title: str, query: str) -> bool:
    """Whether the title is the query and no more, apart from case, spacing, plurals and filler words."""
    return "".join(keywords(title)) == "".join(keywords(query))


def is_accessory(title: str, query: str) -> bool:
    """Whether the title is of something that goes with what the query names, such as a case for it."""
    head, *fitted = re.split(r"(?i)\b(?:for|fits|compatible|für|pour|para)\b", title, maxsplit=1)
    if fitted and not mentions(head, query) and mentions(fitted[0], query):
        return True
    subject = words_and_numbers(re.split(r"(?i)\b(?:with|mit|avec|con|incl)\b|[,(+]| [-–] ", head)[0])
    return bool(subject and _ACCESSORY.fullmatch(subject[-1])) and not _ACCESSORY.search(query)


def _stem(word: str) -> str:
    """Cuts a word to what its singular and its plural share. That need not be a word."""
    word = _IRREGULAR.get(word, word)
    if len(word) == 3 and word[1] not in "aeiou":  # "TVs", but not "gas"
        return word.removesuffix("s")
    if len(word) <= 3 or not word.isalpha():
        return word
    return re.sub(r"(?<=\w{3})(?:ies|ie|y|en|es|e|(?<!s)s)$", "", word)


def best_choice(wanted: str, labels: Sequence[str]) -> int | None:
    """The index of the option that is meant: the same words, else the shortest that holds them."""
    want = _option_words(wanted)
    have = [_option_words(label) for label in labels]
    if not want:
        return None
    holding = [index for index, label in enumerate(have) if _holds_in_order(label, want)]
    return min(holding, key=lambda index: len(have[index]), default=None)


def _holds_in_order(words: list[str], part: list[str]) -> bool:
    return any(words[start : start + len(part)] == part for start in range(len(words)))


def _option_words(text: str) -> list[str]:
    text = re.sub(r"(?i)\b(?:extra|x)[ -](large|small)\b", lambda size: f"x{size[1][0]}", text)
    text = re.sub(r"\s?(?:½|1/2)", ".5", text)
    words = [token.lstrip("0") or token for token in words_and_numbers(_PRICE.sub("", text) or text)]
    return [_SIZES.get(word) or _IRREGULAR.get(word, word) for word in words]
