"""Whether some words can be a name. Those that still hold grammar cannot, whatever was cut out around them."""

import re
from collections.abc import Collection

from openfang.core.money import MONEY
from openfang.core.urls import is_address
from openfang.web.commands.command import QUOTE_A_NAME, CannotPlan, not_understood
from openfang.web.commands.vocabulary import CONDITIONS, GRAMMAR, NEGATIONS, NEVER_IN_A_NAME, NO_PRODUCT, RATINGS, TIMES

MAX_NAME_WORDS = 14

_SHOUTED = NEGATIONS | CONDITIONS | TIMES | {"and", "or"}
_STARS = r"\b(?:\d[\d.]*\+?|four|five)[ -]?stars?\b|[★⭐]|\d/5\b|-(?:rated|reviewed)\b"
_NOT_OF_A_NAME = re.compile(
    rf"(?i){MONEY}|{_STARS}|[,;:?!<>=@]|(?<!\bdr)(?<!\bst)(?<!\bmr)(?<!\bno)(?<!\bvol)\. | [-–—/+] (?-i:[a-z])"
    r"|(?<!\S)(?:-\w|\d+ ?[x×] (?!\d)|[x×] \d+$(?<!\d . \d)(?<!\d . \d\d))|^(?:of|for|with) "
    r"|\(\d\d?\)$| [-–] \d\d?$|^(?-i:extra) (?!large|small|long|virgin|strong|wide)|\bwith gift wrap"
)
_ADVICE = (
    (NEGATIONS, "It cannot leave products out: name the one that you want."),
    (RATINGS, 'It cannot filter by rating, but it can sort: say "the 3 best rated".'),
    (CONDITIONS, 'The only condition that it can check is a price: say "under $20".'),
    (TIMES, 'For a schedule, begin with the time: "Every day at 9am, …".'),
    (frozenset({"and", "or"}), 'For several products say "the mug and the pen", or "1 x mug and 2 x pen".'),
)


def plain(word: str) -> str:
    """The word in lower case, without apostrophes or the punctuation around it."""
    return re.sub(r"['’]|^\W+|\W+$", "", word.lower())


def is_grammar(word: str) -> bool:
    if plain(word) in NEVER_IN_A_NAME:
        return True
    if word.isupper() and plain(word) in _SHOUTED:
        return True
    return plain(word) in GRAMMAR and word.islower()


def grammar_start(text: str, allowed: Collection[str] = ()) -> int | None:
    """Where the first word stands that is grammar."""
    for word in re.finditer(r"\S+", text):
        is_inside_a_title = word[0] == "the" and text[: word.start()].endswith(" of ")  # Lord of the Rings
        if is_grammar(word[0]) and plain(word[0]) not in allowed and not is_inside_a_title:
            return word.start()
    return None


def fault_start(name: str, allowed: Collection[str] = ()) -> int | None:
    """Where these words stop being a product's name. None if they are one to the end."""
    if len(name.split()) > MAX_NAME_WORDS:
        return 0
    starts = [match.start() for pattern in (_NOT_OF_A_NAME, NO_PRODUCT) if (match := pattern.search(name))]
    starts += [word.start() for word in re.finditer(r"\S+", name) if "/" in word[0] and is_address(word[0])]
    # The capital of "No substitutes" begins a sentence, and those of "No Tears Shampoo" mark a name.
    uncapitalised = re.sub(r"^[A-Z](?=[a-z]+ [a-z])", lambda letter: letter[0].lower(), name)
    if (start := grammar_start(uncapitalised, allowed)) is not None:
        starts.append(start)
    return min(starts, default=None)


def is_plural(name: str) -> bool:
    """Whether a name's main word is plural: "cases for iPhone 15" is, and "case for AirPods" is not."""
    head = re.split(r" (?:with|for|of|in|on|at|from|under) |[,(]", name)[0]
    words = [word for word in head.lower().split() if re.fullmatch(r"[^\W\d][^\d]+", word)]
    return bool(words and re.search(r"(?<![su'’])s$|^mice$", words[-1]))


def refusal_of(words: str) -> CannotPlan:
    """The error for words that are not understood, with advice for the kind of thing that they try to say."""
    said = {plain(word) for word in words.split()}
    if re.search(_STARS, words):
        said.add("rating")
    advice = next((advice for kind, advice in _ADVICE if said & kind), "")
    if re.search(MONEY, words):
        advice = 'Give a price limit as "under $20" or "between $10 and $30".'
    return not_understood(words.strip(" ,;:."), f"{advice} {QUOTE_A_NAME}".strip())
