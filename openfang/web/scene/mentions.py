"""What an amount on a product's page or card stands for, going by the words beside it."""

import re
from collections.abc import Iterable
from typing import Literal

from openfang.core.data import Data
from openfang.core.words import Phrase, tokens
from openfang.web.scene.lexicon import meanings

# "regular" is the price unless a lower one stands beside it. "net" is without tax. "other" is a saving, fee or rate.
Role = Literal["asking", "regular", "former", "members", "net", "other"]

_LONGEST_LABEL = 7  # words, or characters of a script without spaces
_SURCHARGE_OR_DEDUCTION = re.compile(r"[+×]\s*$|\d\s?x\s*$|(?:^|\()[-−]$")
_RATE = re.compile(r"(?i)^\W?\s*(?:/|(?:per|pro|je|par|por|al|za)\b)\s*\d*\s*(?P<unit>.*)")


class Mention(Data, frozen=True):
    """An amount on the page, with its surroundings."""

    text: str
    before: str
    after: str
    struck: bool
    former: bool  # its class name says "old price"
    members: bool  # its class name says "member's price"
    net: bool  # its class name says "without tax"
    marked: bool  # its class name says "price"
    linked: bool  # it is in a link to another page
    option: Literal["", "chosen", "unchosen"]  # it is in the label of a radio or a checkbox
    size: float
    distance: int = 0

    @property
    def is_starting_price(self) -> bool:
        return "lowest" in _label_before(self.before) or "upward" in _label_after(self.after)

    @property
    def role(self) -> Role:
        before, after = _label_before(self.before), _label_after(self.after)
        # Words that lead on to a figure, or that follow one, label that figure.
        owns_before = self.before.endswith(":") or not re.search(r"\d", self.before)
        beside = before if re.search(r"[\d:]", self.after) else before | after
        is_named_as_other = "other" in before or "fee" in beside or "deduction" in after
        if is_named_as_other or self._is_rate_or_surcharge():
            return "other"
        if self.struck or "former" in before:
            return "former"
        is_for_members = "for_members" in after or ("for_members" in before and owns_before)
        if self.members or is_for_members or "members" in beside:
            return "members"
        if self.net or "net" in (beside if owns_before else beside - before):
            return "net"
        return "regular" if self.former or "regular" in before else "asking"

    def _is_rate_or_surcharge(self) -> bool:
        rate = _RATE.match(self.after)
        return bool(_SURCHARGE_OR_DEDUCTION.search(self.before) or (rate and "unit" in _label_after(rate["unit"])))


def _label_before(text: str) -> set[str]:
    """The meanings of the phrase that ends the text, and of any that a word such as "price" or "from" joins to it."""
    words = tokens(text)[-_LONGEST_LABEL:]
    label: set[str] = set()
    while words and label <= {"joining", "lowest"}:
        phrase, said = _first_known(words[start:] for start in range(len(words)))
        if not said:
            break
        label |= said
        words = words[: -len(phrase)]
    return label


def _label_after(text: str) -> set[str]:
    words = tokens(text)[:_LONGEST_LABEL]
    return _first_known(words[:end] for end in range(len(words), 0, -1))[1]


def _first_known(phrases: Iterable[Phrase]) -> tuple[Phrase, set[str]]:
    for phrase in phrases:
        found = meanings("prices", " ".join(phrase))
        if said := {meaning for meaning, words in found.items() if tokens(words) == phrase}:
            return phrase, said
    return (), set()
