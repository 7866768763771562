"""The parts of a shopping request, which people give in any order.

Each part that is understood is cut out and leaves a gap. One run of words may remain, and it must look like a name.
"""

import re
from collections.abc import Callable, Collection

from openfang.core.counts import COUNT, read_count
from openfang.core.data import Json
from openfang.core.money import FIGURE, MONEY
from openfang.web.commands.names import fault_start, is_plural, refusal_of
from openfang.web.commands.vocabulary import LARGEST_BARE_COUNT, MEASURE, QUOTED, SET_PHRASES

IsSite = Callable[[str], bool]

# Private-use characters: one marks a cut, and the others stand in for what is taken word for word.
GAP = "\ue000"
_FIRST_LITERAL = 0xF0000
LITERAL = "[\U000f0000-\U000ffffd]"
START = rf"^[{GAP} ]*"
PART_ENDS = rf"(?=$|[,;)]|\.(?: |$)| {GAP}| (?:and|on|at|from|in|with|for|to|but|each|sorted|that)\b)"

_PRICE = rf"(?:{MONEY}(?![.,]?\d)|{FIGURE}{PART_ENDS})"
_COSTING = (
    r"(?:but )?(?:(?:(?:only )?if|as long as) (?:it(?:['’]s| is)?|they(?:['’]re| are)?|the price is) "
    r"|(?:that|which)(?:['’]s| is| are)? )?(?:(?:costs?|costing|priced|for|at|with a(?: price(?: of)?)?) )?"
)
_NOT = (
    r"(?:(?:no|not|nothing|none)(?: (?:that costs|costing|priced))?"
    r"|(?:is|are)n['’]t|(?:do|does)(?:n['’]t| not) cost)"
)
_ABOVE = r"(?:over|above|(?:more(?: expensive)?|dearer|pricier|higher) than)"
_BELOW = r"(?:under|below|(?:less|cheaper|lower) than)"
_NO_AGE = r"(?<!kids )(?<!children )(?<!boys )(?<!girls )(?<!men )(?<!adults )(?<!ages )(?<!rated )(?<!size )"
_BUDGET = r"(?:(?:with|on) a |my )?budget(?: of| is|:)?"
_AT_MOST = r"up to|at most|within|max(?:imum)?\.?(?: price)?(?: of|:)?|<=?"
# A negated limit comes before the plain one that it holds. "Max 90" is a shoe, so some words need a currency.
_LIMITS = (
    ("max_price", rf"{_NOT} {_ABOVE} ({_PRICE})"),
    ("min_price", rf"{_NOT} {_BELOW} ({_PRICE})"),
    ("max_price", rf"(?:{_NO_AGE}{_BELOW}|{_BUDGET}|max(?:imum)? price(?: of|:)?) ?({_PRICE})"),
    ("max_price", rf"(?:{_AT_MOST}) ?({MONEY})"),
    ("max_price", rf"({MONEY}) (?:or (?:less|under|below|cheaper)|max(?:imum)?|tops|at most|budget)"),
    ("min_price", rf"{_NO_AGE}{_ABOVE} ({_PRICE})"),
    ("min_price", rf"(?:at least|min(?:imum)?(?: price)?(?: of|:)?) ({MONEY})"),
    ("min_price", rf"({MONEY}) (?:or (?:more|over|above)|and up)"),
)
_SORTED_BY = r"(?:sort(?:ed)?|order(?:ed)?|rank(?:ed)?)(?: (?:them|it|the results))? by"
_BEFORE_A_NAME = re.compile(r"(?i)^(?:me\b ?)?(?:(?:the|an?|some|any)(?: |$))?(?:pairs? of(?: |$))?")
_ONLY_JOINS = re.compile(r"(?i)(?:(?:and|the|an?|me|only|please)\b|[\s,.:;()–—-])*")


class ShoppingPhrase:
    def __init__(self, text: str, is_site: IsSite) -> None:
        self.is_site = is_site
        self._literals: dict[int, str] = {}
        text = re.sub(QUOTED, lambda quote: self._set_aside(quote[0][1:-1]), text)
        text = re.sub(rf"(?<![\w/.-]){SET_PHRASES}", lambda words: self._set_aside(words[0]), text)
        self.text = " ".join(text.split())

    def with_text(self, text: str) -> "ShoppingPhrase":
        """A piece of this phrase, to be read on its own."""
        piece = ShoppingPhrase("", self.is_site)
        piece.text, piece._literals = text.strip(), self._literals
        return piece

    def find(self, pattern: str) -> re.Match[str] | None:
        """Searches the phrase for whole words that match, in any case."""
        return re.search(rf"(?i)(?<![\w'’-])(?:{pattern})(?![\w'’-])", self.text)

    def take(self, pattern: str, leaving: str = GAP) -> re.Match[str] | None:
        """Like `find`, and cuts the match out."""
        if match := self.find(pattern):
            self.cut(*match.span(), leaving)
        return match

    def cut(self, start: int, end: int, leaving: str = GAP) -> None:
        self.text = " ".join(f"{self.text[:start]} {leaving} {self.text[end:]}".split())

    def spelled(self, text: str) -> str:
        """A piece of this phrase as it was written: without gaps, and with quotes and set phrases put back."""
        return " ".join(text.replace(GAP, " ").split()).translate(self._literals)

    def price_limits(self) -> Json:
        """Cuts out the price limits, and returns them as `min_price` and `max_price`."""
        span = self.take(rf"{_COSTING}{_NO_AGE}between ({MONEY}|{FIGURE}) and ({_PRICE})")
        span = span or self.take(rf"{_COSTING}(?:from )?(?={MONEY})(\S+?) ?(?:[-–]|to) ?({_PRICE})")
        span = span or self.take(rf"{_COSTING}(?:from )?({FIGURE}) ?(?:[-–]|to) ?({MONEY})")
        limits = {"min_price": span[1], "max_price": span[2]} if span else {}
        for name, pattern in _LIMITS:
            if name not in limits and (match := self.take(_COSTING + pattern)):
                limits[name] = match[1]
        return limits

    def sort(self) -> Json:
        """Cuts out the words for an order, and returns it as `sort`."""
        if self.take(
            rf"{_SORTED_BY} (?:(?:lowest )?price(?:,? low to high)?|cheapest)|by price|with the lowest price"
            r"|(?:cheapest|lowest[ -]priced|least expensive)(?: first(?! \w))?"
        ):
            return {"sort": "cheapest"}
        if self.take(
            rf"(?:{_SORTED_BY} )?(?:best|top|highest)[ -](?:rated|reviewed)(?: first(?! \w))?"
            rf"|(?:{_SORTED_BY}|by|with the (?:best|highest)) (?:ratings?|reviews)"
            r"|(?:^best|(?-i:best))(?![ -](?:sell|buy|value|price|deal|of|for))"
        ):
            return {"sort": "best_rated"}
        return {}

    def count(self) -> int | None:
        """Cuts out how many results are asked for, and returns that."""
        if ranked := self.take(rf"(?:top|first)[ -]({COUNT})(?! {MEASURE}|[.,]\d)"):
            return read_count(ranked[1])
        leading = self.find(rf"{START}(?:the [{GAP} ]*)?({COUNT})(?= |$)(?! {MEASURE}| [x×] )")
        if not leading or not 0 < read_count(leading[1]) <= LARGEST_BARE_COUNT:
            return None
        following = self.text[leading.end() :].strip()
        is_ranked = re.match(rf"(?i){GAP}|cheapest|best|top|highest|lowest|least|$", following)
        may_be_a_title = leading[1].isdecimal() and re.match(r"[A-Z][a-z]", following)  # "3 Musketeers"
        is_counted = leading[1] == "one" or is_plural(self.spelled(following.partition(GAP)[0]))
        if is_ranked or (is_counted and not may_be_a_title):
            self.cut(*leading.span())
            return read_count(leading[1])
        return None

    def runs(self) -> list[str]:
        """The stretches of words that no part has claimed."""
        runs = (run.strip(" ,.:;–—") for run in re.sub(rf"\([ ,{GAP}]*\)", GAP, self.text).split(GAP))
        return [run for run in runs if not _ONLY_JOINS.fullmatch(run)]

    def rest(self) -> str:
        """The one run of words that is left, less its article."""
        first, *others = self.runs() or [""]
        if others:
            runs = [_BEFORE_A_NAME.sub("", run) for run in (first, *others)]
            strays = [run for run in runs if fault_start(run) is not None]
            raise refusal_of(self.spelled(" … ".join(strays or runs)))
        return re.sub(r"(?:,? and|,? only)$", "", _BEFORE_A_NAME.sub("", first))

    def name(self, allowed: Collection[str] = ()) -> str:
        """The product's name that is left. Raises CannotPlan if it holds grammar beyond the `allowed` words."""
        name = self.rest()
        if (start := fault_start(name, allowed)) is not None:
            raise refusal_of(self.spelled(name[name.rfind(" ", 0, start + 1) + 1 :]))
        return self.spelled(name)

    def _set_aside(self, words: str) -> str:
        mark = _FIRST_LITERAL + len(self._literals)
        self._literals[mark] = words.translate(self._literals)
        return chr(mark)
