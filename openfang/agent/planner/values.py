"""The user's details in a sentence: "John Doe, john@example.com, subject: Demo Request"."""

import re

from openfang.agent.planner.clauses import QUOTED
from openfang.web.scene.field_kinds import kind_of_words

EMAIL = r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"

_LABELS = (
    r"(?:first |last |full |user ?|company )?name|e-?mail(?: address)?"
    r"|(?:tele)?phone(?: number)?|(?:shipping |street |delivery )?address"
    r"|city|state|zip(?: code)?|post(?:al )?code|country|company|subject"
    r"|topic|message|password|card(?: number)?|expiry|cv[cv]"
)
_LABELLED = re.compile(
    r"(?i)(?:^|[,;.]\s+|\s+and\s+|\s+(?:with|using)\s+|\n)(?:(?:and|with|using|set|my|the|an?)\s+)*"
    rf"(?:(?P<free>[^\W\d][\w/'’-]*(?: (?!and |with )[\w/'’-]+){{0,4}}?)\??\s*(?::(?!//)|=)"
    rf"|(?P<known>{_LABELS})(?: (?:is|as|to|of))?(?=\s)"
    r"|(?P<ship>(?:ship|deliver|send)(?:ping|ed)?(?: it| them)? to)|(?P<saying>saying))\s*"
    rf"|(?<=[\s])(?P<bare>{_LABELS})\s*[:=]\s*|\s(?P<said>saying)\s+"
)
_LEAD_IN = re.compile(
    r"(?i)^(?:\W*(?:with|using|use|as|for|and)\b)*\W*"
    r"(?:(?:my|these|this|the following|the) (?:saved |usual )?"
    r"(?:info(?:rmation)?|details|data|values)\b(?: (?:is|are)\b)?)?[\s:,;.-]*"
)
_PHONE = re.compile(r"\+?\(?\d[\d ()./-]{5,}\d")
_PERSON = re.compile(r"[^\W\d][^\W\d_.'’-]*(?:[ .'’-]+[^\W\d_]+){1,4}\.?")


def parse_values(text: str) -> dict[str, str]:
    """Labelled values keep their labels. The others are known by their shape, or left out."""
    text = text.strip()
    starts_with_a_value = re.match(r"[\w ]+=|\W*\{\{", text)
    if not starts_with_a_value and re.match(r"(?i)\W|(?:with|using|use|as|for|and|my|these|this|the)\b", text):
        text = _LEAD_IN.sub("", text, count=1)
    quoted = [match.span() for match in re.finditer(QUOTED, text)]
    marks: list[re.Match[str]] = []
    for mark in _LABELLED.finditer(text):
        in_message = marks and _key(marks[-1]) == "message" and not kind_of_words(mark["free"] or mark["bare"] or "")
        is_closed = marks and any(first == marks[-1].end() for first, _ in quoted)
        if not any(first < mark.end() <= last - 1 for first, last in quoted) and (is_closed or not in_message):
            marks.append(mark)
    values = _by_shape(text[: marks[0].start()] if marks else text)
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        key, value = _key(mark), text[mark.end() : following.start() if following else None].strip()
        if re.fullmatch(rf"(?:{QUOTED})\W?", value):
            values[key] = value.rstrip(".,;")[1:-1]
        elif mark["ship"]:
            values |= _by_shape(value)
        elif kind_of_words(key) in ("name", "email", "tel", "username") and "," in value:
            values[key], _, others = value.partition(",")
            values = _by_shape(others) | values
        elif value:
            values[key] = value if key == "message" else value.rstrip(".,;")
    return values


def _key(mark: re.Match[str]) -> str:
    if mark["saying"] or mark["said"]:
        return "message"
    return (mark["free"] or mark["known"] or mark["bare"] or "address").lower()


def _by_shape(text: str) -> dict[str, str]:
    values: dict[str, str] = {}
    address: list[str] = []
    if email := re.search(EMAIL, text):
        values["email"] = email[0]
        text = text.replace(email[0], ",")
    for piece in re.split(r"[,;\n]|\s+(?:and|at)\s+", text):
        part = piece.strip(' .()<>"“”')
        if not part or part.lower() in ("and", "at", "with"):
            continue
        is_postcode = address and re.fullmatch(r"\d{4,6}(?:-\d{4})?|\d{3}-\d{4}", part)
        if _PHONE.fullmatch(part) and not is_postcode:
            values["phone"] = part
        elif address or (re.search(r"\d", part) and re.search(r"[^\W\d]{2}", part) and " " in part):
            address.append(part)
        elif "name" not in values and (_PERSON.fullmatch(part) or (email and part.istitle())):
            values["name"] = part
    return values | ({"address": ", ".join(address)} if address else {})
