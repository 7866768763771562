"""The user's details in a sentence: "John Doe, john@example.com, subject: Demo Request"."""

import re
from collections.abc import Sequence

from openfang.core.currencies import CURRENCY_SYMBOL
from openfang.core.field_kinds import kind_of_words
from openfang.web.commands.command import not_understood
from openfang.web.commands.names import grammar_start, is_grammar
from openfang.web.commands.vocabulary import EMAIL, QUOTED

_LABELS = (
    r"(?:first |last |full |user ?|company )?name|e-?mail(?: address)?"
    r"|(?:tele)?phone(?: number)?|(?:shipping |street |delivery )?address"
    r"|city|state|zip(?: code)?|post(?:al )?code|country|company|subject"
    r"|topic|message|password|card(?: number)?|expiry|cv[cv]"
)
_LABELLED = re.compile(
    r"(?i)(?:^|[,;.]\s+|\s+and\s+|\s+(?:with|using)\s+|\n)(?:(?:and|with|using|set|my|the|an?)\s+)*"
    rf"(?:(?P<free>(?!(?:ship|deliver|send) (?:\w+ )?to:)[^\W\d][\w/'’-]*(?: (?!and |with )[\w/'’-]+){{0,4}}?)"
    r"\??\s*(?::(?!//)|=)"
    rf"|(?P<known>{_LABELS})(?: (?:is|as|to|of))?(?=\s)"
    r"|(?P<ship>(?:(?:have|get) (?:it|them) )?(?:ship|deliver|send|sent)"
    r"(?:ping|p?ed)?(?: it| them| everything)? to\b):?"
    r"|(?P<saying>saying))\s*"
    rf"|(?<=[\s])(?P<bare>{_LABELS})\s*[:=]\s*|\s(?P<said>saying)\s+"
)
_LEAD_IN = re.compile(
    r"(?i)^(?:\W*(?:with|using|use|as|for|and)\b)*\W*"
    r"(?:(?:my|these|this|the following|the) (?:saved |usual )?"
    r"(?:info(?:rmation)?|details|data|values|address$)\b(?: (?:is|are)\b)?)?[\s:,;.-]*"
)
_PHONE = re.compile(r"\+?\(?\d[\d ()./-]{5,}\d")
_PERSON = re.compile(r"[^\W\d][^\W\d_.'’-]*(?:[ .'’-]+[^\W\d_]+){1,4}\.?")
_IN_AN_ADDRESS = ("on", "and", "the", "am", "an", "a", "in", "by", "under", "via", "do", "no", "us", "or", "me", "id")
_LABEL_IT = 'Give each detail a label, and put free text in quotes: name: Jo Li, note: "ring twice".'


def parse_values(text: str) -> dict[str, str]:
    """Reads details by key. Labelled values keep their labels; the others are known by their shape, or refused."""
    text = text.strip()
    starts_with_a_value = re.match(r"[\w ]+=|\W*\{\{", text)
    if not starts_with_a_value and re.match(r"(?i)\W|(?:with|using|use|as|for|and|my|these|this|the)\b", text):
        text = _LEAD_IN.sub("", text, count=1)
    marks = _labels_in(text)
    values = _by_shape(text[: marks[0].start()] if marks else text)
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        value = text[mark.end() : following.start() if following else None].strip()
        values = add_values(values, _labelled(mark, value))
    return values


def add_values(values: dict[str, str], more: dict[str, str]) -> dict[str, str]:
    for key, value in more.items():
        if values.get(key, value) != value:
            raise not_understood(value, f"The request gives the {key} twice. Give it once.")
    return values | more


def _labels_in(text: str) -> list[re.Match[str]]:
    """Finds the labels, except in quotes. Inside an unquoted message, only the label of a known field counts."""
    quoted = [match.span() for match in re.finditer(QUOTED, text)]
    marks: list[re.Match[str]] = []
    for mark in _LABELLED.finditer(text):
        if any(start < mark.end() < end for start, end in quoted):
            continue
        if marks and _key(marks[-1]) == "message":
            is_message_quoted = any(start == marks[-1].end() for start, _ in quoted)
            if not is_message_quoted and not kind_of_words(mark["free"] or mark["bare"] or ""):
                continue
        marks.append(mark)
    return marks


def _labelled(mark: re.Match[str], value: str) -> dict[str, str]:
    """The value of a label, and those without one that follow it."""
    key = _key(mark)
    kind = kind_of_words(key)
    if re.fullmatch(rf"(?:{QUOTED})\W?", value):
        return {key: value.rstrip(".,;")[1:-1]}
    if mark["ship"]:
        # The checkout takes the remembered address by itself.
        return {} if re.fullmatch(r"(?i)me|my (?:usual |saved )?address", value) else _by_shape(value)
    if kind in ("name", "email", "tel", "username"):
        own, _, others = value.partition(",")
        if kind != "username":
            _require_plain(own)
        return add_values({key: own.rstrip(".;")} if own else {}, _by_shape(others))
    if kind == "address-line1" and value:
        found = _by_shape(value, is_address=True)
        return {key if name == "address" else name: part for name, part in found.items()}
    if not value:
        return {}
    return {key: value if key == "message" else value.rstrip(".,;")}


def _key(mark: re.Match[str]) -> str:
    if mark["saying"] or mark["said"]:
        return "message"
    return (mark["free"] or mark["known"] or mark["bare"] or "address").lower()


def _by_shape(text: str, *, is_address: bool = False) -> dict[str, str]:
    values: dict[str, str] = {}
    address: list[str] = []
    for email in re.findall(EMAIL, text):
        values = add_values(values, {"email": email})
        text = text.replace(email, ",")
    pieces = re.split(r"[,;\n]|\s+(?:and|at)\s+(?=[\d+(])", text)
    parts = [re.sub(r"(?i)^(?:and|at|with)\b ?| (?:and|at|with)$", "", piece.strip(' .:()<>"“”')) for piece in pieces]
    parts = [part for part in parts if part and part != "please"]
    for part in parts:
        is_postcode = address and re.fullmatch(r"\d{4,6}(?:-\d{4})?|\d{3}-\d{4}", part)
        if _PHONE.fullmatch(part) and not is_postcode:
            values = add_values(values, {"phone": part})
        elif address or is_address or _is_street(part):
            _require_plain(part, after=address)
            address.append(part)
        elif "name" not in values and _is_person(part, among_other_details=len(parts) > 1 or bool(values)):
            values["name"] = part
        else:
            raise not_understood(part, _LABEL_IT)
    return values | ({"address": ", ".join(address)} if address else {})


def _is_street(part: str) -> bool:
    return bool(re.search(r"\d", part) and re.search(r"[^\W\d]{2}", part) and " " in part)


def _is_person(part: str, *, among_other_details: bool) -> bool:
    """Whether the words are a person's name. With no other detail, only capitals tell "Jo Li" from "gift wrap"."""
    if any(map(is_grammar, part.split())):
        return False
    if among_other_details:
        return bool(_PERSON.fullmatch(part) or part.istitle())
    return bool(_PERSON.fullmatch(part)) and not part.islower()


def _require_plain(part: str, after: Sequence[str] = ()) -> None:
    """Refuses an instruction that would end up in a name or an address: "…, 62701, gift wrapped"."""
    start = grammar_start(part, _IN_AN_ADDRESS)
    is_aside = after and not after[0].islower() and re.fullmatch(r"[a-z]+(?:[ -][a-z]+)+", part)
    if start is not None or is_aside or re.search(rf"{CURRENCY_SYMBOL}|\band (?:an?|the|\d+) |\d\. \w+ [a-z]", part):
        raise not_understood(part[start or 0 :], _LABEL_IT)
