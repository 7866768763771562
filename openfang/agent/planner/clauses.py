"""Splits a request into clauses that each ask for one thing."""

import re

QUOTED = r""""[^"]+"|“[^”]+”|(?<!\w)'[^']+'(?!\w)"""

_VERBS = (
    r"open|go|visit|navigate|browse|load|read|take|screenshot|capture"
    r"|search|find|look|show|list|tell|give|report|extract"
    r"|return|get|sort|filter|compare|check ?out|check(?! in)|proceed|fill"
    r"|complete|submit|send|add|put|buy|order(?! (?:number|no|id|#))"
    r"|purchase|place|pay|log ?[io]n|sign ?in|remember|recall|save|click"
    r"|type|press|scroll|close|what|how|which|is (?:it|the)"
    r"|do not|don['’]t|never|stop|summari[sz]e|write|book|reply|post"
    r"|delete|cancel|download|translate|view|pick|choose|select"
    r"|subscribe|unsubscribe|remove|upload|share|forward|recommend|explain|ask|wait|confirm|verify|make sure"
)
_OPENING = re.compile(
    r"(?i)^(?:\s*(?:[-*•]|\d+[.)]|step \d+:?)\s+"
    r"|(?:please|kindly|now|next|then|also|and|but|finally|first|just"
    r"|after that|afterwards|ok(?:ay)?|hey|hi)\b[,!:]?\s+"
    r"|(?:can|could|would|will) you\s+|i(?:['’]d| would) like (?:you )?to\s+"
    r"|i (?:want|need) (?:you )?to\s+|help me\s+(?:to\s+)?|let['’]s\s+)+"
)
_CLOSING = re.compile(r"(?i)(?:[\s,.!?;]+(?:please|thanks|thank you|for me))*[\s,.!?;]*$")
_BOUNDARY = re.compile(
    r"(?i)(?:[.!?;,]\s+|\s+(?=(?:and|then|but)\s))"
    rf"(?:(?:and|then|but|also|please|finally|after that),?\s+)*(?=(?:{_VERBS})\b(?![:=-]))"
)
_FREE_TEXT = re.compile(r"(?i)\b(?:message|comments?|note|body)\s*[:=]\s*(?![\s\"“']).*|\bsaying\s+(?![\"“']).*")
_SENT = re.compile(
    r"(?i)(?:[.,]\s+(?:and |then |but )*|\s+(?:and |then |but )+)"
    r"(?=(?:submit|send)(?: it| the form)?\W*$|(?:do not|don['’]t) (?:submit|send)(?: it| the form)?(?: yet)?\W*$)"
)


def split_clauses(request: str) -> list[str]:
    clauses = [piece for line in _joined_lines(request) for part in _SENT.split(line) for piece in _split_line(part)]
    return [tidied for clause in clauses if (tidied := _tidy(clause))]


def without_courtesies(text: str) -> str:
    return _CLOSING.sub("", _OPENING.sub("", text.strip()))


def _tidy(clause: str) -> str:
    """A message keeps its last full stop."""
    if _FREE_TEXT.search(clause):
        return _OPENING.sub("", clause.strip())
    return "" if re.fullmatch(r"(?i)\W*(?:thanks|thank you|please)\W*", clause) else without_courtesies(clause)


def _joined_lines(request: str) -> list[str]:
    """A line that gives no order of its own goes on from the one before: it is a wrapped sentence, or a detail."""
    lines: list[str] = []
    for line in filter(None, map(str.strip, request.splitlines())):
        if line.startswith("# "):
            continue
        bare = _OPENING.sub("", line)
        if not lines or re.match(rf"(?i)(?:{_VERBS})\b(?!\s*[:=])", bare):
            lines.append(bare)
        elif re.match(r"[\w /-]{1,30}[:=]\s|[-*•]", line) or lines[-1].endswith(":") or ": " in lines[-1]:
            lines[-1] += f"{' ' if lines[-1].endswith(':') else '; '}{bare}"
        else:
            lines[-1] += f" {line}"
    return lines


def _split_line(line: str) -> list[str]:
    literal = [match.span() for pattern in (QUOTED, _FREE_TEXT) for match in re.finditer(pattern, line)]
    pieces, start = [], 0
    if place := re.match(rf"(?i)(?:on|at) \S+(?: \S+)??(?= (?:{_VERBS})\b)", line):  # "On Amazon find..."
        pieces, start = [place[0]], place.end()
    for boundary in _BOUNDARY.finditer(line):
        if boundary.start() >= start and not any(first <= boundary.start() < last for first, last in literal):
            pieces.append(line[start : boundary.start()])
            start = boundary.end()
    return [*pieces, line[start:]]
