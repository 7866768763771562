"""From "Checking below $500" or '"Sold out" goes' to a condition. What is unclear is refused."""

import re

from openfang.core.currencies import owners_of_sign
from openfang.core.errors import UserError
from openfang.core.schedules import Condition, ConditionKind
from openfang.core.text import one_line
from openfang.host.schedule.watches.values import currencies_of, whole_value

EXAMPLES = (
    'Write "below $200", "Checking above 5", "drops", "drops by 10%", "back in stock", "new item", "any change", '
    '"Sold out disappears", "Tickets appears" or "possible".'
)
MAX_CONDITION_CHARS = 300

_NAME = r'(?:(?P<name>"[^"]+"|.+?):? )??'  # a quoted one may hold a word such as "under"
_MOVES = r"(?:(?:is|are|gets?|go(?:es)?|drops?|falls?|dips?|rises?|climbs?|costs?) )?(?:to )?"
_BY = r"(?: (?:by )?(?:at least |more than |over )?(?P<amount>\S*\d.*?|\S+ \d\S*)(?: or more)?)?"
_DROPS = r"(?:drop|fall|decrease)s?|go(?:es)? down|(?:gets? |is )?(?:cheaper|lower)"
_RISES = r"(?:rise|increase|climb)s?|go(?:es)? up|(?:gets? |is )?(?:dearer|higher)"
_PAGE = r"(?:(?:the )?(?:page|text|it) )?"
_SAYS = r"(?:contains?|says?|shows?|mentions?)"
_TEXT = r"(?:(?:the )?(?:text|words?) )?(?P<text>.+?)"
_GOES = r"(?:disappears?|goes(?: away)?|is gone|vanishes|is removed|no longer appears)"
# The first that fits counts, so those with no name or text come first.
_WORDINGS: tuple[tuple[ConditionKind, str], ...] = (
    ("possible", r"(?:it is )?(?:as soon as )?possible|until (?:it is )?done"),
    ("new item", r"(?:an? |any |something )?new(?: (?:item|product|result|listing|row|line)s?| entry)?(?: appears?)?"),
    ("any change", r"(?:any |on |anything |it |they |(?:the )?(?:page|text) )?change[sd]?"),
    ("goes", rf"{_PAGE}(?:no longer|does not|doesn't) {_SAYS}:? {_TEXT}"),
    ("goes", rf"{_PAGE}{_GOES}:? (?P<text>[\"“'].+)"),
    ("appears", rf"{_PAGE}(?:{_SAYS}|appears):? {_TEXT}"),
    ("goes", rf"{_TEXT} {_GOES}"),
    ("appears", rf"{_TEXT} (?:appears?|shows up)"),
    ("back in stock", rf"{_NAME}(?:is |are )?(?:back|in stock|back in stock|available|restock(?:ed)?)(?: again)?"),
    ("drops", rf"(?:an? |any )?{_NAME}(?:{_DROPS})(?= by|$| \S*\d){_BY}"),
    ("rises", rf"(?:an? |any )?{_NAME}(?:{_RISES})(?= by|$| \S*\d){_BY}"),
    ("below", rf"{_NAME}{_MOVES}(?:(?P<or_equal>at most|at or below|<=|≤|(?:drops?|falls?) to)) ?(?P<amount>.+)"),
    ("above", rf"{_NAME}{_MOVES}(?:(?P<or_equal>at least|at or above|>=|≥|rises? to|reaches)) ?(?P<amount>.+)"),
    ("below", rf"{_NAME}{_MOVES}(?:below|under|(?:less|fewer|lower|cheaper) than|<) ?(?P<amount>.+)"),
    ("above", rf"{_NAME}{_MOVES}(?:above|over|(?:more|greater|higher) than|exceeds|>) ?(?P<amount>.+)"),
    ("any change", r"(?P<name>.+?) changes?"),
)
_NO_NAME = re.compile(r"(?i)^(?:(?:the|its|my|an?|any)(?: |$))?(?:(?:price(?: of(?: the)?)?|value|it|they)(?: |$))?")
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|longer|and|or|unless)\b|n['’]t\b")
_QUOTED = re.compile(r"[\"“'](.+)[\"”']")


def parse_condition(text: str) -> Condition:
    words = re.sub(r"(?i)^(?:when(?:ever)?|if|once) ", "", " ".join(text.split()))
    if re.fullmatch(r"[A-Za-z]+(?:[-_]\w+)+", words):  # back-in-stock
        words = re.sub("[-_]", " ", words)
    if len(words) <= MAX_CONDITION_CHARS:
        for kind, wording in _WORDINGS:
            match = re.fullmatch(wording, words, re.IGNORECASE)
            if match and (condition := _condition(kind, match.groupdict(""))):
                return condition
    raise UserError(f"I cannot tell what to watch for in {one_line(text)!r}.", fix=EXAMPLES)


def _condition(kind: ConditionKind, parts: dict[str, str]) -> Condition | None:
    name, text = parts.get("name", ""), parts.get("text", "")
    if quoted := _QUOTED.fullmatch(name):
        name = quoted[1]
    elif _NEGATION.search(name):
        return None
    else:
        name = _NO_NAME.sub("", name)
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    condition = Condition(kind=kind, name=name, text=text, or_equal=bool(parts.get("or_equal")))
    if condition.is_about_text and not text:
        return None
    return _with_amount(condition, parts["amount"]) if parts.get("amount") else condition


def _with_amount(condition: Condition, words: str) -> Condition | None:
    """Adds the limit that the words give.

    What follows the number is its currency, or the value's name, as in "below 5 seats".
    """
    words = re.sub(r"(?i)^zero$", "0", re.sub(r"(?i) (?:percentage )?points?$", "", words))
    words = re.sub(r"^[a-z]{3}(?= ?\d)", lambda code: code[0].upper(), words)
    if not (limit := whole_value(words)) or _NEGATION.search(limit.name):
        return None
    if condition.kind in ("drops", "rises") and limit.amount <= 0:
        return None
    unit, name = limit.unit, limit.name
    if len(name) > 1 and currencies_of(name):
        unit, name = name, ""
    currency = owners_of_sign(unit)[0] if currencies_of(unit) else None
    fields = {"amount": limit.amount, "unit": unit, "currency": currency, "name": condition.name or name}
    return condition.model_copy(update=fields)
