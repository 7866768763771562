"""What an answer says of its task: that it was answered, that something was changed, or that it failed.

A model says so itself when it calls `finish`. Of an answer in plain text, the words and the request must tell.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from openfang.core.conversation import Reply
from openfang.core.journal import Claim
from openfang.core.words import tokens
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.terms import anywhere, at_start

_NOT_WORDS = re.compile(r'\S+://\S+|"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»')
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|[\n。！？]")
_WORD = re.compile(r"[^\s,;:]+|[,;:]")

_ADMITS = (
    anywhere("answers", "i_cannot")
    | at_start("answers", "cannot")
    | (anywhere("answers", "i_could") & anywhere("answers", "denies"))
)
_REPORTS_CHANGE = anywhere("answers", "i_changed") | at_start("answers", "changed")
_ORDERS_CHANGE = at_start("answers", "change") | anywhere("answers", "please_change")
_NOTHING_TO_DO = anywhere("answers", "already")
_DENIES = anywhere("answers", "denies")
_MAY_BE_NONE = anywhere("answers", "conditional", "every")
ON_THIS_MACHINE = anywhere("answers", "local")


def claim_of(reply: Reply, request: str, *, has_changed: bool = False) -> Claim:
    """Tell what a reply claims. `has_changed`: the journal shows a change, so a "no" need not be about that."""
    opening = _SENTENCE_END.split(_NOT_WORDS.sub(" ", reply.text).strip())[0]
    if reply.failed or (reply.claim is None and _ADMITS.found_in(opening)):
        return "failed"
    if reply.claim == "changed":
        return "changed"
    if not asks_for_change(request):
        return "changed" if anywhere("answers", "i_changed").found_in(opening) else "answered"
    if has_changed or _REPORTS_CHANGE.found_in(opening):
        return "changed"
    if _NOTHING_TO_DO.found_in(reply.text):
        return "answered"
    if _DENIES.found_in(opening):  # "there is none" fulfils "close all late tickets", and not "download the invoice"
        return "answered" if _MAY_BE_NONE.found_in(request) else "failed"
    return reply.claim or "changed"


def asks_for_change(request: str) -> bool:
    """Whether one of the request's clauses opens with an order such as "add" or "delete"."""
    for sentence in _SENTENCE_END.split(_NOT_WORDS.sub(" it ", request)):
        if sentence.rstrip().endswith("?") and not re.match(r"(?i)\W*(?:can|could|would|will) you\b", sentence):
            continue
        if any(len(tokens(clause)) > 1 and _ORDERS_CHANGE.found_in(clause) for clause in _from_each_clause(sentence)):
            return True
    return False


def _from_each_clause(sentence: str) -> Iterator[str]:
    """Yield the sentence from each place where a clause may begin. In "Ana and Mark", the capital marks a name."""
    words = _WORD.findall(sentence)
    yield " ".join(words)
    for index, (joint, word) in enumerate(pairwise(words), 1):
        joins_clauses = joint in (",", ";") or "and" in meanings("answers", joint)
        if joint == ":" or (joins_clauses and word.islower()):
            yield " ".join(words[index:])


def admission_in(answer: str) -> str | None:
    """Return the first sentence in which the answer says that something could not be done."""
    sentences = _SENTENCE_END.split(_NOT_WORDS.sub(" ", answer))
    return next((sentence for sentence in sentences if _ADMITS.found_in(sentence)), None)
