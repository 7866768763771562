"""Splits a request into clauses that each ask for one thing."""

import re
from itertools import takewhile

from openfang.web.commands.vocabulary import CART, QUOTED, THE_LIST, VERBS

_OPENING = re.compile(
    r"(?i)^(?:\s*(?:[-*•]|\d+[.)]|step \d+:?)\s+"
    r"|(?:please|kindly|now|next|then|also|and|but|finally|first|just"
    r"|after that|afterwards|ok(?:ay)?|hey|hi|hello|actually|oh|oops|sorry|no(?=,)|wait(?=,)"
    r"|on second thoughts?)\b[,!:]?\s+"
    r"|(?:can|could|would|will) you\s+|i(?:['’]d| would) like (?:you )?to\s+"
    r"|i (?:want|need) (?:you )?to\s+|help me\s+(?:to\s+)?|let['’]s\s+)+"
)
_CLOSING = re.compile(r"(?i)(?:[\s,.!?;]+(?:please|thanks|thank you|for me))*[\s,.!?;]*$")
_BOUNDARY = re.compile(
    r"(?i)(?:[.!?;,]\s+|\s+(?=(?:and|then|but)\s))"
    rf"(?:(?:and|then|but|also|please|finally|after that|actually|now),?\s+)*(?=(?:{VERBS})\b(?![=-]|:.))"
)
_FREE_TEXT = re.compile(r"(?i)\b(?:message|comments?|note|body)\s*[:=]\s*(?![\s\"“']).*|\bsaying\s+(?![\"“']).*")
_SENT = re.compile(
    r"(?i)(?:[.,]\s+(?:and |then |but )*|\s+(?:and |then |but )+)"
    r"(?=(?:submit|send)(?: it| the form)?\W*$|(?:do not|don['’]t) (?:submit|send)(?: it| the form)?(?: yet)?\W*$)"
)
_BULLET = re.compile(r"^(?:[-*•](?: \[ \])?|\d+[.)])\s+")
_LIST_HEADING = re.compile(
    rf"(?i)(?:add|put|(?:re-?)?order|buy|purchase)(?: me)?(?: {THE_LIST})?"
    rf"(?: (?:to|in|into) {CART})?(?: (?:on|at|from) .+)?:?"
)
_AFTER_A_LIST = re.compile(
    r"(?i)(?:then|and|please|thanks|thank you|don['’]t|do not|check ?out|ship|deliver|send|use|apply|with)\b(?!-)"
    r"|pay(?:$| (?:by|with|using|via|cash)\b)"
    r"|(?:name|e-?mail|phone|address|payment|delivery|shipping|coupon):|(?:show|view) (?:me )?(?:my|the) "
)
_JOINING_WORD = r"(?:and|or|with|for|to|on|at|in|from|under|over|the|an?|of|as|that|using|by)"


def split_clauses(request: str) -> list[str]:
    """Splits a request into clauses. A shopping list stays one: its heading, and a line for each product."""
    lines = [line for line in map(str.strip, request.splitlines()) if line and not line.startswith("# ")]
    for index, line in enumerate(lines):
        last_clauses = _clauses_of([line])[-1:]
        products = list(takewhile(_is_product_line, lines[index + 1 :]))
        if products and any(map(_is_list_heading, last_clauses)):
            *before, heading = _clauses_of(lines[: index + 1])
            listed = [_BULLET.sub("", product).rstrip(",;.") for product in products]
            after = split_clauses("\n".join(lines[index + 1 + len(products) :]))
            return [*before, "\n".join([heading, *listed]), *after]
    return _clauses_of(lines)


def _is_list_heading(clause: str) -> bool:
    return bool(_LIST_HEADING.fullmatch(clause))


def _is_product_line(line: str) -> bool:
    return not _AFTER_A_LIST.match(_BULLET.sub("", line))


def _clauses_of(lines: list[str]) -> list[str]:
    clauses = [piece for line in _joined_lines(lines) for part in _SENT.split(line) for piece in _split_line(part)]
    return [tidied for clause in clauses if (tidied := _tidy(clause))]


def without_courtesies(text: str) -> str:
    return _CLOSING.sub("", _OPENING.sub("", text.strip()))


def _tidy(clause: str) -> str:
    """Strips courtesies and closing punctuation from a clause. A message keeps its ending."""
    if _FREE_TEXT.search(clause):
        return _OPENING.sub("", clause.strip())
    return "" if re.fullmatch(r"(?i)\W*(?:thanks|thank you|please)\W*", clause) else without_courtesies(clause)


def _joined_lines(written: list[str]) -> list[str]:
    """Joins each line that gives no order of its own to the one before: it is a wrapped sentence, or a detail."""
    lines: list[str] = []
    for line in written:
        bare = _OPENING.sub("", line)
        if not lines or re.match(rf"(?i)(?:{VERBS})\b(?!\s*[:=])", bare):
            lines.append(bare)
        elif lines[-1].endswith(":"):
            lines[-1] += f" {bare}"
        elif re.match(r"[\w /-]{1,30}[:=]\s|[-*•]", line) or ": " in lines[-1]:
            lines[-1] += f"; {bare}"
        elif re.match(rf"{_JOINING_WORD}\b", line) or re.search(rf"(?:\b{_JOINING_WORD}|[,.])$", lines[-1]):
            lines[-1] += f" {line}"
        else:
            lines[-1] += f"; {line}"
    return lines


def _split_line(line: str) -> list[str]:
    literal = [match.span() for pattern in (QUOTED, _FREE_TEXT) for match in re.finditer(pattern, line)]
    pieces, start = [], 0
    if place := re.match(rf"(?i)(?:on|at) \S+(?: \S+)??(?= (?:{VERBS})\b)", line):  # "On Amazon find..."
        pieces, start = [place[0]], place.end()
    for boundary in _BOUNDARY.finditer(line):
        is_literal = any(first <= boundary.start() < last for first, last in literal)
        is_in_a_title = boundary[0].lower() == " and " and line[boundary.end() :][:2].istitle()  # Point and Click
        if boundary.start() >= start and not is_literal and not is_in_a_title:
            pieces.append(line[start : boundary.start()])
            start = boundary.end()
    return [*pieces, line[start:]]
