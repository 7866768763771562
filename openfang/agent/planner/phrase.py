"""The parts of a shopping request, which people give in any order. Each is cut out in turn, and the product is left."""

import re
from collections.abc import Callable
from typing import NamedTuple

from openfang.agent.planner.clauses import QUOTED
from openfang.core.data import Json
from openfang.core.money import CURRENCY_SIGN
from openfang.core.urls import is_address

IsSite = Callable[[str], bool]

NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
AMOUNT = rf"(?:(?:{CURRENCY_SIGN}) ?)?\d(?:[\d.,]*\d)?(?: ?(?:{CURRENCY_SIGN}))?"
THIS_SITE = r"(?:this|that|the(?: same| current)?) (?:web ?)?(?:site|page|shop|store)|here|there"

_PRIVATE_USE = 0xF0000
COUNT = rf"\d{{1,3}}|{'|'.join(NUMBER_WORDS)}"
_PRICE = rf"{AMOUNT}(?![\w\"]|[.,]\d| ?(?:m|cm|mm|ft|feet|inch(?:es)?|kg|g|lbs?|gb|tb|w|watts?|stars?|years?)\b)"
_COSTING = r"(?:(?:that|which) (?:is |are )?)?(?:(?:costs?|costing|priced|for|at|with a(?: price(?: of)?)?) )?"
_AT_MOST = (
    r"under|below|(?:no|not) more than|(?:less|cheaper) than|up to|at most|within|max(?:imum)?\.?(?: price)?(?: of|:)?"
    r"|(?:(?:with|on) a |my )?budget(?: of| is|:)?|<=?"
)
_COLOURS = "black|white|gr[ae]y|red|blue|green|yellow|orange|pink|purple|brown|navy|silver|gold|beige|teal|olive"
_SIZES = r"\d+(?:[.,]5)?|(?:extra |x-?)?(?:small|large)|medium|x{0,3}[sl]|m|\dxl"
_NOT_A_SITE = re.compile(
    r"(?i)(?:sale|offer|stock|least|most|it|them|each|all|price|once|the (?:list|results?|cart)|my|an?"
    r"|quantity|qty|size|colou?r|x?\d+|in|with|for|sort(?:ed)?|top|cheapest)\b(?![.:]\w)"
)
_SITE_NAME = re.compile(
    r"(?i)(?:the )?([^\s,;]+(?: (?!(?:and|or|vs|versus|for|to|with|on|at|in|from"
    r"|under|as|using|that|is|are|now|today)\b)[^\s,;]+){0,2})"
)
_BETWEEN_SITES = re.compile(r"(?i)(?:,? (?:and|or|&|vs\.?|versus)|,) (?:(?:on|at) )?")


class _SiteList(NamedTuple):
    names: list[str]
    start: int
    end: int


class Phrase:
    def __init__(self, text: str, is_site: IsSite) -> None:
        self._is_site = is_site
        # What is quoted is taken word for word, so a private-use character stands in for it meanwhile.
        self._quotes: dict[int, str] = {}
        self.text = re.sub(QUOTED, self._set_aside, text)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(rf"(?i)(?<![\w-])(?:{pattern})(?![\w-])", self.text):
            self._cut(*match.span())
        return match

    def sites(self) -> list[str]:
        """ "on Amazon, Best Buy and apple.com", or a bare address."""
        self.take(rf"(?:on|at|from|in) (?:{THIS_SITE})")
        prepositions = re.finditer(r"(?i)(?<![\w-])(?:on|at|from|in|across|between|using|via):? ", self.text)
        if lists := [each for each in map(self._sites_after, prepositions) if each.names]:
            # Of "Harry Potter on DVD on Amazon" the last is the site; "on A and on B" are one list.
            likeliest = max(lists, key=lambda each: (any(map(is_address, each.names)), each.end))
            self._cut(likeliest.start, likeliest.end)
            return [name.translate(self._quotes) for name in likeliest.names]
        addresses = [word for word in re.split(r"[,;]?\s+", self.text) if _is_whole_address(word)]
        for address in addresses:
            self.take(rf"(?:and )?{re.escape(address)}")
        return addresses

    def price_limits(self) -> Json:
        if span := self.take(rf"{_COSTING}(?:between|from) ({_PRICE}) (?:and|to) ({_PRICE})") or self.take(
            rf"{_COSTING}(?=(?:{CURRENCY_SIGN}))({AMOUNT}) ?(?:[-–]|to) ?({_PRICE})"
        ):
            return {"min_price": span[1], "max_price": span[2]}
        high = self.take(rf"{_COSTING}(?:{_AT_MOST}) ?({_PRICE})") or self.take(
            rf"{_COSTING}({_PRICE}) (?:or (?:less|under|below|cheaper)|max|tops)"
        )
        low = self.take(rf"{_COSTING}(?:over|above|more than|at least|min(?:imum)?) ({_PRICE})")
        return {name: match[1] for name, match in (("max_price", high), ("min_price", low)) if match}

    def sort(self) -> Json:
        by = r"(?:sort(?:ed)?|order(?:ed)?|rank(?:ed)?)(?: (?:them|it|the results))? by"
        if self.take(
            rf"(?:{by} )?(?:cheapest|lowest[ -]priced|least expensive)(?: first)?"
            rf"|{by} (?:lowest )?price(?:,? low to high)?|by price"
        ):
            return {"sort": "cheapest"}
        if self.take(
            rf"(?:{by} )?(?:best|top|highest)[ -](?:rated|reviewed)(?: first)?"
            rf"|(?:{by}|by|with the (?:best|highest)) (?:ratings?|reviews)|best(?![ -]sell| buy)"
        ):
            return {"sort": "best_rated"}
        return {}

    def count(self) -> int | None:
        match = self.take(rf"(?:top|first)[ -]({COUNT})") or self.take(
            rf"^(?:the )?({COUNT})(?= )(?! ?(?:m|ft|inch|gb|w|pack|in)\b)"
        )
        return to_number(match[1]) if match else None

    def quantity(self) -> Json:
        more = self.take(r"^another|(?<=\w )more(?! than)")
        match = self.take(rf"(?:with )?(?:a )?(?:quantity|qty)(?: of|:)? ?({COUNT})|x(\d\d?)") or self.take(
            rf"^({COUNT}) ?[x×]?(?= |$)(?! (?:m|ft|inch|gb|tb|w|pack|in)\b)"
            r"(?: (?:pairs?|units?|pieces?|copies|packs))?(?: of)?"
        )
        amount = {"quantity": to_number(match[1] or match[2])} if match else {}
        return amount | ({"more": True} if more else {})

    def options(self) -> dict[str, str]:
        size = self.take(
            rf"(?:in |of )?(?:an? )?(?:(?:us|uk|eu) )?size:? ?(?:(?:us|uk|eu) )?({_SIZES}|\w+)"
        ) or self.take(r"in (?:an? )?((?:extra )?(?:small|large)|medium|x{1,3}[sl])")
        colour = self.take(r"(?:in )?(?:the )?colou?r:? (\w+)") or self.take(rf"in ((?:light |dark )?(?:{_COLOURS}))")
        return {name: match[1] for name, match in (("size", size), ("color", colour)) if match}

    def with_quotes(self) -> str:
        return self.text.translate({mark: f"“{quote}”" for mark, quote in self._quotes.items()})

    def rest(self) -> str:
        before = r"^(?:(?:the|an?|some|any|pairs?|of|for|me|and|with|only|is|are)(?:\s+|$)|[\s,:;-])+"
        after = r"(?:\s(?:for|and|with|only|is|are|that|which)|[\s,:;])+$"
        return re.sub(rf"(?i){before}|{after}|\([ ,]*\)| ,", "", self.text).strip().translate(self._quotes)

    def _set_aside(self, quote: re.Match[str]) -> str:
        mark = _PRIVATE_USE + len(self._quotes)
        self._quotes[mark] = quote[0][1:-1]
        return chr(mark)

    def _cut(self, start: int, end: int) -> None:
        self.text = " ".join(f"{self.text[:start]} {self.text[end:]}".split())

    def _sites_after(self, preposition: re.Match[str]) -> _SiteList:
        strict = preposition[0].lower() == "in "  # which more often leads to a size or a colour
        names, end, position = [], preposition.end(), preposition.end()
        while (words := _SITE_NAME.match(self.text, position)) and (site := self._site_in(words, strict=strict)):
            names.append(re.sub(r"(?i)(?:['’]s)? (?:web ?)?site$", "", site))
            end = words.start(1) + len(site)
            if not (joint := _BETWEEN_SITES.match(self.text, end)):
                break
            position = joint.end()
        return _SiteList(names, preposition.start(), end)

    def _site_in(self, words: re.Match[str], *, strict: bool) -> str | None:
        """The address or the name that these words begin with."""
        name = words[1]
        if is_address(address := name.split()[0].rstrip(".:")):
            return address
        if _NOT_A_SITE.match(words[0]):
            return None
        is_proper = name[0].isupper()
        if is_proper and not self._is_site(name):
            name = re.split(r" (?=[a-z])(?!(?:shop|store|site|website)\b)", name)[0]
        if strict:
            return name if self._is_site(name) and name.endswith(("shop", "store")) else None
        return name if is_proper or self._is_site(name) else None


def to_number(text: str) -> int:
    return int(text) if text.isdecimal() else NUMBER_WORDS.index(text.lower()) + 1


def _is_whole_address(word: str) -> bool:
    """Without "on" before it, "Node.js" is a subject and no site."""
    return is_address(word) and bool(re.search(r"://|:\d|^www\.|\.(?:com|org|net|example)\b|/", word))
