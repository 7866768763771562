"""A product's options: "in red", "size 10", "with logo: yes", "(memory: 16MB)"."""

import re

from openfang.web.commands.command import not_understood
from openfang.web.commands.names import grammar_start, refusal_of
from openfang.web.commands.phrase import GAP, LITERAL, PART_ENDS, ShoppingPhrase
from openfang.web.commands.vocabulary import COLOURS, SIZES

_LABEL = r"(?!(?:and|with|in)\b)[^\W\d][\w-]*(?: (?!(?:and|with|in)\b)[\w-]+)?"
_JOINT = rf"(?:(?:with|and) |(?<=[,;{GAP}] )|(?<=\())(?:the |an? )?"
_MEASURED = r"memory|ram|storage|capacity|length|width|height|weight|volume|waist|inseam|voltage"
_NAMED = r"material|style|flavou?r|finish|scent|edition|format|pattern|fit|model"
_LABELLED = (
    rf"{_JOINT}({_LABEL}) ?(?::(?!//)|=) ?([^,;()=:{GAP}]+?){PART_ENDS}",
    rf"{_JOINT}({_LABEL}) set to ([^,;(){GAP}]+?){PART_ENDS}",
    rf"{_JOINT}({_LABEL}) (yes|no){PART_ENDS}",
    rf"{_JOINT}({_MEASURED}) (?:of )?(\d[\w.]*(?: (?:[mgt]b|[cm]?m|ml|k?g))?){PART_ENDS}",
    rf"{_JOINT}({_NAMED}|engraving|text) ({LITERAL}|(?-i:[A-Z])[\w-]*){PART_ENDS}",
)
_NOT_AN_OPTION = re.compile(r"(?i)e-?mail|address|phone|pay(?:ment)?|delivery|shipping|coupon|price|budget|max|min")
_SCALE = r"(?:us|uk|eu) "


def take_options(phrase: ShoppingPhrase) -> dict[str, str]:
    options: dict[str, str] = {}
    while found := _take_labelled(phrase) or _take_size(phrase) or _take_colour(phrase):
        label, value = found
        if label in options:
            raise not_understood(f"{label} {value}", "Give each product its own options, one product after another.")
        options[label] = phrase.spelled(value)
    return options


def _take_labelled(phrase: ShoppingPhrase) -> tuple[str, str] | None:
    for pattern in _LABELLED:
        if match := phrase.take(pattern):
            label, value = match[1].lower(), match[2]
            if _NOT_AN_OPTION.fullmatch(label):
                raise not_understood(phrase.spelled(match[0]), "That is no option of a product. Say it at checkout.")
            is_plain = value.lower() == "no" or grammar_start(value) is None
            if not is_plain or grammar_start(label, allowed=("size", "delivery")) is not None:
                raise refusal_of(phrase.spelled(match[0]))
            return "color" if label == "colour" else label, value
    return None


def _take_size(phrase: ShoppingPhrase) -> tuple[str, str] | None:
    introduced = rf"(?:(?:in|of|with|and) |(?<=[,({GAP}] ))(?:an? )?"
    match = phrase.take(
        rf"{introduced}({_SCALE})?size:? ({_SCALE})?((?:{SIZES})(?: (?:us|uk|eu))?|{LITERAL}|[\w/]+){PART_ENDS}"
    )
    # In "red size 10 shoes" the name goes on around it.
    match = match or phrase.take(rf"({_SCALE})?size:? ?({_SCALE})?({SIZES})(?![./]\d)", leaving="")
    if match:
        return "size", f"{match[1] or match[2] or ''}{match[3]}"
    worded = phrase.take(
        rf"(?:in |(?<=[,{GAP}] ))(?:an? )?((?:extra )?(?:small|large)|medium|x{{1,3}}[sl]|(?-i:[SML])){PART_ENDS}"
    )
    return ("size", worded[1]) if worded else None


def _take_colour(phrase: ShoppingPhrase) -> tuple[str, str] | None:
    introduced = rf"(?:(?:in|with|and) |(?<=[,({GAP}] ))(?:the )?"
    match = phrase.take(rf"(?:{introduced}colou?r:?|colou?r:) ({COLOURS}|{LITERAL}|\w+){PART_ENDS}")
    match = match or phrase.take(rf"(?:in|colou?r) ({COLOURS})(?:{PART_ENDS}|(?= size))")
    return ("color", match[1]) if match else None
