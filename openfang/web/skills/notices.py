"""Whether what a site says after a form is its thanks or its objection."""

import re

from openfang.core.words import tokens
from openfang.web.scene import terms
from openfang.web.scene.lexicon import meanings

_SENTENCE_END = re.compile(r"[.!?;](?:\s+|$)|[。！]")
_CONTRAST = re.compile(r"(?i)\b(?:but|however|aber|jedoch|mais|pero)\b")


def is_objection(line: str) -> bool:
    return terms.FAILURE.found_in(_without_asides(line))


def is_praise(line: str) -> bool:
    return terms.SUCCESS.found_in(_without_asides(line)) and not is_objection(line)


def is_aside(line: str) -> bool:
    """It says nothing of this form: "If you do not hear from us, call." """
    return not _without_asides(line).strip(" .")


def _without_asides(line: str) -> str:
    """Each clause up to where it turns to a condition, advice or a promise."""
    clauses = [clause for sentence in _SENTENCE_END.split(line) for clause in _CONTRAST.split(sentence)]
    return ". ".join(map(_before_aside, clauses))


def _before_aside(clause: str) -> str:
    if not (aside := meanings("asides", clause).get("aside")):
        return clause
    return f" {' '.join(tokens(clause))} ".partition(f" {aside} ")[0]
