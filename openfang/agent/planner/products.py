"""How a clause refers to a product: by its name, or by its place in the last list."""

import re

from openfang.agent.planner.intents import Pick
from openfang.agent.planner.phrase import COUNT, Phrase, to_number

THINGS = r"ones?|results?|items?|products?|options?|matches|match|hits?|deals?|listings?"

_MAX_NAME_WORDS = 12
_MORE_THAN_A_NAME = re.compile(
    r"(?i)\b(?:that|which|who|whose|whether|if|unless|when|why|how|what|where|except|than|would|should|my|i|most"
    r"|cheaper|tomorrow|tonight|flights?|tickets? (?:to|from))\b"
)
_OF_THE_LIST = re.compile(rf" (?:{THINGS})\b| of (?:them|those|these)$| (?:from|in|on) the (?:list|results)$")
_NUMBERED = re.compile(rf"(?:#|no\.? ?|(?:number|item|result|option) #?)({COUNT})|(\d\d?)(?:st|nd|rd|th)")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PICKS: dict[str, Pick] = {
    **{word: index for index, word in enumerate(_ORDINALS)},
    "top": 0,
    "last": -1,
    **dict.fromkeys(("cheapest", "cheaper"), "cheapest"),
    **dict.fromkeys(("best", "best rated", "top rated", "highest rated"), "best_rated"),
    **dict.fromkeys(("it", "this", "that", "them", "these", "those", "one"), "it"),
}


def product_name(phrase: Phrase) -> str | None:
    """What is left once the known parts are cut out, unless it says more than a name can."""
    phrase.take(rf"^(?:the )?(?:{THINGS}) (?:for|of)|(?:{THINGS})$")
    is_a_name = not _MORE_THAN_A_NAME.search(phrase.text) and len(phrase.text.split()) <= _MAX_NAME_WORDS
    return phrase.rest() if is_a_name else None


def pick_in(phrase: Phrase) -> Pick | None:
    text = _OF_THE_LIST.sub("", phrase.rest().lower()).replace("-", " ")
    if number := _NUMBERED.fullmatch(text):
        return max(to_number(number[1] or number[2]) - 1, 0)
    return _PICKS.get(text)
