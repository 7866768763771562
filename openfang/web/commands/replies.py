"""The user's reply to a skill's question, as more arguments for the same call."""

import re
from contextlib import suppress

from openfang.core.answers import is_go_on
from openfang.core.data import Json
from openfang.core.field_kinds import kind_of_words
from openfang.web.commands.checkouts import take_choices
from openfang.web.commands.clauses import without_courtesies
from openfang.web.commands.command import CannotPlan
from openfang.web.commands.errands import parse_credentials
from openfang.web.commands.options import take_options
from openfang.web.commands.phrase import GAP, ShoppingPhrase
from openfang.web.commands.values import parse_values
from openfang.web.skills.details import ANSWER


def with_answer(tool: str, arguments: Json, answer: str) -> Json:
    if not answer or is_go_on(answer):
        return arguments
    if tool == "log_in":
        return arguments | parse_credentials(answer)
    if tool == "add_to_cart":
        known = arguments.get("options", {})
        return arguments | {"options": known | _options_in(answer, len(known))}
    if tool == "change_cart":
        return arguments | {"product": without_courtesies(answer)}
    if name := {"check_out": "details", "fill_form": "values"}.get(tool):
        return arguments | {name: _corrected(arguments.get(name, {}), _values_in(answer.strip(), tool))}
    return arguments


def _options_in(answer: str, known: int) -> dict[str, str]:
    """Reads a reply as options. One that is not options from end to end goes to the skill as it is."""
    answer = without_courtesies(answer)
    phrase = ShoppingPhrase(f"{GAP} {answer}", lambda _: False)
    with suppress(CannotPlan):
        if (options := take_options(phrase)) and not phrase.runs():
            return options
    return {f"option {known + 1}" if known else "option": answer}


def _values_in(answer: str, tool: str) -> dict[str, str]:
    """Reads a reply as values. One that is not understood whole goes to the skill as it is, which may ask again."""
    bare = {ANSWER: without_courtesies(answer) if tool == "check_out" else answer}
    try:
        rest, choices = take_choices(bare[ANSWER]) if tool == "check_out" else (answer, {})
        if len(choices) == 1 and not rest and not re.match(r"(?i)(?:pay|use|with|by)\b|.*:", answer):
            return bare | choices  # "Free Shipping" may be the very label that was offered
        if choices or re.search(r"[:=@]| is ", rest):
            return (parse_values(rest) | choices) or bare
        return bare | (parse_values(rest) if "," in rest else {})
    except CannotPlan:
        return bare


def _corrected(before: dict[str, str], values: dict[str, str]) -> dict[str, str]:
    """Merges new values into old ones. Each replaces an old one of its kind, whatever that was called."""
    kinds = {kind_of_words(key) for key in values} - {None, "other"}
    kept = {key: value for key, value in before.items() if key != ANSWER and kind_of_words(key) not in kinds}
    return kept | values
