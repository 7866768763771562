"""How a clause refers to products: by name, by their place in the last list, or several at once."""

import re

from openfang.core.counts import COUNT, read_count
from openfang.web.commands.command import Described, Pick, not_understood
from openfang.web.commands.names import fault_start
from openfang.web.commands.phrase import GAP, LITERAL, ShoppingPhrase
from openfang.web.commands.vocabulary import COLOURS, MEASURE, THINGS

_OF_THE_LIST = re.compile(rf" (?:{THINGS}|match)\b| of (?:them|those|these)$| (?:from|in|on) the (?:list|results)$")
_NUMBERED = re.compile(rf"(?:#|no\.? ?|(?:number|item|result|option) #?)({COUNT})|(\d\d?)(?:st|nd|rd|th)")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PICKS: dict[str, Pick] = {
    **{word: index for index, word in enumerate(_ORDINALS)},
    "top": 0,
    "last": -1,
    **dict.fromkeys(("cheapest", "cheaper", "least expensive", "lowest priced"), "cheapest"),
    **dict.fromkeys(("most expensive", "more expensive", "dearest", "priciest"), "dearest"),
    **dict.fromkeys(("best", "best rated", "top rated", "highest rated", "better rated"), "best_rated"),
    **dict.fromkeys(("it", "this", "that", "them", "these", "those", "one"), "it"),
}
_JOINT = r"(?:[,;]? (?:and also|and|plus|as well as)|[,;]) "
_OPTION_FOLLOWS = r"(?:size|colou?r|quantity|budget|max|price|of them)\b|[\w-]+(?: [\w-]+)?(?::| set to)"
_PRODUCT_STARTS = rf"(?:an?|the|some|another|{COUNT}|\d+[x×]) (?!{_OPTION_FOLLOWS}|(?:dollars|bucks|euros|stars?)\b)"
_BETWEEN_PRODUCTS = re.compile(
    rf"(?i){_JOINT}(?={_PRODUCT_STARTS}|{LITERAL}|[^,;]+ (?-i:x) ?\d+(?:$|[,;]| and| {GAP}))(?![^()]*\))"
)
_LACKS_ITS_NOUN = re.compile(  # "a blue and a red mug"
    rf"(?i)(?:(?:the|an?|{COUNT})(?: ?x)? )?(?:{COLOURS}|small|medium|large|big|\w{{3,}}(?:ed|less)|\d+[ -]?{MEASURE})"
)
_PRICE_RANGE_START = re.compile(r"(?i)\bbetween \S+$")


def pick_in(phrase: ShoppingPhrase) -> Pick | None:
    """What "the second one" or "the blue one" points at. None for a name."""
    runs = phrase.runs()
    if len(runs) != 1 or re.match(r"(?i)an? ", runs[0]):  # "a cheaper one" is none of those that were shown
        return None
    words = phrase.rest()
    text = _OF_THE_LIST.sub("", words.lower()).replace("-", " ")
    if number := _NUMBERED.fullmatch(text):
        place = read_count(number[1] or number[2])
        return place - 1 if place else None
    if text in _PICKS:
        return _PICKS[text]
    described = re.fullmatch(r"(.+) ones?", words)
    return Described(phrase.spelled(described[1])) if described and fault_start(described[1]) is None else None


def split_products(phrase: ShoppingPhrase) -> list[ShoppingPhrase]:
    """Splits a phrase into one for each product. "and" also stands in names, so the words around it decide."""
    pieces, start = [], 0
    for joint in _BETWEEN_PRODUCTS.finditer(phrase.text):
        before, after = phrase.text[start : joint.start()], phrase.text[joint.end() :]
        is_a_title = re.match(r"the [A-Z]", after) and re.match(rf"[{GAP} ]*[A-Z]", before)  # Beauty and the Beast
        if phrase.with_text(before).runs() and not is_a_title and not _PRICE_RANGE_START.search(before):
            pieces.append(before)
            start = joint.end()
    pieces.append(phrase.text[start:])
    for piece in pieces[:-1]:
        if _LACKS_ITS_NOUN.fullmatch(piece.strip(f"{GAP} ")):
            raise not_understood(phrase.spelled(f"{piece} and"), "Give each product its whole name.")
    return [phrase.with_text(name) for piece in pieces for name in _bare_names(piece)]


def _bare_names(text: str) -> list[str]:
    """Splits names that have no article or count, as in "milk, eggs and bread" or "Red Mug and Blue Mug"."""
    words = text.strip(f"{GAP} ,:")
    names = re.split(_JOINT, words)
    if GAP in words or any(fault_start(re.sub(r"^(?:the|an?) ", "", name)) is not None for name in names):
        return [text]
    is_list = ";" in words or ("," in words and " and " in words)
    are_alike = len({name.lower().rpartition(" ")[2] for name in names}) == 1
    if re.match(rf"(?i)(?:{COUNT})\b", words):
        return [text]
    return names if is_list or are_alike else [text]
