"""What an answer says of its task: that it was answered, that something was changed, or that it failed.

A model says so itself when it calls `finish`. Of an answer in plain text, the words and the request must tell.
"""

import re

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
    """`has_changed`: the journal shows a change, so a "no" in the answer need not be about that."""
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
    """One of its clauses opens with an order such as "add" or "delete". In "Ana and Mark", a capital marks a name."""
    for sentence in _SENTENCE_END.split(_NOT_WORDS.sub(" it ", request)):
        if sentence.rstrip().endswith("?") and not re.match(r"(?i)\W*(?:can|could|would|will) you\b", sentence):
            continue
        words = _WORD.findall(sentence)
        joints = [index + 1 for index, word in enumerate(words) if word in ",;:" or "and" in meanings("answers", word)]
        starts = [
            0,
            *(index for index in joints if index < len(words) and (words[index].islower() or words[index - 1] == ":")),
        ]
        if any(len(tokens(rest := " ".join(words[start:]))) > 1 and _ORDERS_CHANGE.found_in(rest) for start in starts):
            return True
    return False


def admission_in(answer: str) -> str | None:
    """The first sentence in which it says that it could not do something."""
    sentences = _SENTENCE_END.split(_NOT_WORDS.sub(" ", answer))
    return next((sentence for sentence in sentences if _ADMITS.found_in(sentence)), None)
