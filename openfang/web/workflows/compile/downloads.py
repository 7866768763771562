"""Whether a request wants one file or all of a kind, and the loop that fetches all of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from openfang.core.actions import Fingerprint
from openfang.web.workflows.format import Do, Expect, ForEach, Matching, WorkflowStep

_DOWNLOAD = r"download|fetch"
_VAGUE_VERBS = r"save|get|grab|collect|export|retrieve"  # they count only where the request has no plainer one
_END_OF_OBJECT = r"$|[.,;:!?](?: |$)| (?:and|then|from|on|at|in|into|to|as|with|when|if)\b"
_HOW_OFTEN = re.compile(
    r"\b(?:each|every) (?:other |\d+ )?(?:\w*day|hour|week|month|quarter|year|morning|evening|night|time)s?\b(?!['’]s)"
)
_PLURAL = r"\w+[^\Wisu]s"
_RECURRING = r"invoice|bill|statement|receipt|payslip|report"  # "the new invoice" is another file each month
_EVERY = re.compile(rf"\b(?:all|each|every|any|new(?: [\w-]+)? (?:{_PLURAL}|{_RECURRING})|(?:is|are) new)\b")
_ONE_ARCHIVE = re.compile(r" (?:as|in) (?:one|a single|an? (?:zip|archive|tarball))\b")


def asks_for_every_file(request: str) -> bool:
    """True for "fetch the new invoices". False for "download the new branch", and for "close all and download it"."""
    text = _HOW_OFTEN.sub("", " ".join(request.lower().split()))
    things = list(_objects_of(_DOWNLOAD, text)) or _objects_of(_VAGUE_VERBS, text)
    return any(map(_EVERY.search, things))


def _objects_of(verbs: str, text: str) -> Iterator[str]:
    """Yield the words that say what each of these verbs acts on; none for what comes as one archive."""
    for order in re.finditer(rf"\b(?:{verbs})(?: and \w+)?( .+?)(?={_END_OF_OBJECT})", text):
        before = text[: order.start()]
        if _ONE_ARCHIVE.match(text, order.end()):
            yield ""
        elif order[1].strip() in ("them", "these", "those") or re.search(r"\bfor (?:each|every) [\w ]+,? $", before):
            yield before + order[1]
        else:
            yield order[1]


def with_every_download(steps: Sequence[WorkflowStep]) -> list[WorkflowStep]:
    """Replace a run of downloads with a loop over every element that is named like those that were clicked."""
    shaped: list[WorkflowStep] = []
    for folder, group in groupby(steps, _download_folder):
        run = list(group)
        links = [step.target for step in run if isinstance(step, Do) and isinstance(step.target, Fingerprint)]
        if folder is not None and links and (matching := _like_all(links)):
            click = Do(do="click", target="{{item}}", expect=Expect(download=True), save_in=folder)
            shaped.append(ForEach(for_each=matching, steps=[click]))
        else:
            shaped += run
    return shaped


def _download_folder(step: WorkflowStep) -> str | None:
    return step.save_in if isinstance(step, Do) and step.expect.download else None


def _like_all(links: Sequence[Fingerprint]) -> Matching | None:
    """Describe what the links have in common: their whole name, or a word of it. None if nothing."""
    first, words = links[0], links[0].name.split()
    if any(link.role != first.role for link in links):
        return None
    is_generic = "twins" in first.attributes or (len(words) == 1 and words[0].isalpha())
    if is_generic and all(link.name == first.name for link in links):
        return Matching(role=first.role, name=first.name, exact=True)
    stems = (re.split(r"[^\w ]|[\d_]", word)[0] for word in words)  # of "INV-2041.pdf", "INV"
    shared = (stem for stem in stems if len(stem) > 1 and all(stem in link.name for link in links))
    return Matching(role=first.role, name=word) if (word := next(shared, None)) else None
