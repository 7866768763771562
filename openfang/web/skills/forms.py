"""Reading a form, filling and sending it by the meaning of its fields, and telling whether the site took it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from openfang.core.actions import NO_CHANGE, Outcome, Press, Target
from openfang.core.data import Data
from openfang.core.errors import ActionError
from openfang.core.text import one_line
from openfang.core.words import tokens
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import NAME_KINDS, FormField
from openfang.web.scene.lexicon import meanings
from openfang.web.skills import details
from openfang.web.skills.controls import click, named, read_controls, read_fields
from openfang.web.skills.details import Values
from openfang.web.skills.filling import ask_for, fields_of, fill_in, list_choices, missing_in

_SENTENCE_END = re.compile(r"[.!?;](?:\s+|$)|[。！]")
_CONTRAST = re.compile(r"(?i)\b(?:but|however|aber|jedoch|mais|pero)\b")


class ReadForm(Data, frozen=True):
    fields: list[FormField]


class FilledForm(Data, frozen=True):
    state: Literal["filled", "confirmed", "sent", "rejected"]  # "sent": the page neither confirmed nor objected
    fields: list[str]
    unplaced: list[str]  # the keys of values that the form has no place for; with any, it is not sent
    messages: list[str] = Field(default_factory=list)
    screenshot: str
    url: str


class _Candidate(NamedTuple):
    fit: float  # the values that it takes, and a fraction to break ties
    form: str


async def read_form(page: GuardedPage) -> ReadForm:
    return ReadForm(fields=await read_fields(page))


async def fill_form(page: GuardedPage, values: Values, remembered: Values, *, submit: bool = True) -> FilledForm:
    form = await _find_form(page, {**remembered, **values})
    page.progress("Filling in the form...")
    marks_required = any(field.required for field in await fields_of(page, form))
    volunteer = (*NAME_KINDS, "email") if values and marks_required else details.PERSONAL_KINDS
    filled, unplaced = await fill_in(page, form, values, remembered, volunteer=volunteer)
    fields = await fields_of(page, form)
    missing = missing_in(fields) if submit else []
    if not missing and not filled:
        missing = fields
    if missing and not unplaced:
        raise ask_for(missing)
    report = FilledForm(
        state="filled",
        fields=[one_line(field.title, 80) for field in filled],
        unplaced=unplaced,
        screenshot=str(await page.screenshot(full=True)),
        url=page.url,
    )
    if unplaced:
        return report.model_copy(update={"state": "rejected", "messages": _why_unplaced(unplaced, values, fields)})
    if not submit:
        return report
    if problems := problems_in(fields):
        return report.model_copy(update={"state": "rejected", "messages": problems})
    page.progress("Submitting the form...")
    state, messages = await _submit(page, fields)
    return report.model_copy(update={"state": state, "messages": messages, "url": page.url})


def _why_unplaced(keys: Sequence[str], values: Values, fields: Sequence[FormField]) -> list[str]:
    titles = list(dict.fromkeys(field.title for field in fields if field.title))
    return [
        f'{one_line(key, 80)} has no choice "{one_line(values[key], 80)}"{list_choices(choices)}.'
        if (choices := details.choices_for(fields, key))
        else f'No field is left for "{one_line(key, 80)}" among the form\'s{list_choices(titles)}.'
        for key in keys
    ]


def problems_in(fields: Sequence[FormField]) -> list[str]:
    """What the browser itself would refuse."""
    return list(dict.fromkeys(f"{one_line(field.title, 80)}: {field.problem}" for field in fields if field.problem))


async def read_errors(page: GuardedPage) -> list[str]:
    errors = [one_line(error) for frame in await page.call_frames("readErrors") for error in frame or []]
    # Sites announce good news with role="alert" too.
    return [error for error in errors if not is_praise(error)]


def is_objection(line: str) -> bool:
    return terms.FAILURE.found_in(_without_asides(line))


def is_praise(line: str) -> bool:
    return terms.SUCCESS.found_in(_without_asides(line)) and not is_objection(line)


def _is_aside(line: str) -> bool:
    """Whether a line says nothing of this form, like "If you do not hear from us, call"."""
    return not _without_asides(line).strip(" .")


def _without_asides(line: str) -> str:
    """Each clause up to where it turns to a condition, advice or a promise."""
    clauses = [clause for sentence in _SENTENCE_END.split(line) for clause in _CONTRAST.split(sentence)]
    return ". ".join(map(_before_aside, clauses))


def _before_aside(clause: str) -> str:
    if not (aside := meanings("asides", clause).get("aside")):
        return clause
    return f" {' '.join(tokens(clause))} ".partition(f" {aside} ")[0]


def submit_button(controls: Sequence[Control], form: str) -> Control | None:
    own = [
        control
        for control in controls
        if control.form == form and (terms.SUBMIT.found_in(control.name) or not terms.DETOUR.found_in(control.name))
    ]
    submitting = [control for control in own if control.submits and not control.disabled]
    by_name = named(submitting or own, terms.SUBMIT, terms.LOG_IN, terms.CONTINUE)
    if by_name:
        return by_name
    return submitting[0] if submitting else named(own, terms.SAVE, terms.CREATE)


async def send(page: GuardedPage, fields: Sequence[FormField]) -> Outcome:
    if button := submit_button(await read_controls(page), fields[0].form):
        return await click(page, button.ref)
    lines = [field for field in fields if field.type not in ("textarea", "select", "checkbox", "radio")]
    if lines:
        outcome = await page.act(Press(target=Target(ref=lines[-1].ref), key="Enter"))
        if outcome.changes != NO_CHANGE or outcome.writes or outcome.submitted:
            return outcome
    raise ActionError("The form is filled in, but I found no button that sends it.", "not_found")


async def _find_form(page: GuardedPage, values: Values) -> str:
    """The form that takes most of the values. A page with none may link to one."""
    best = _best_form(await read_fields(page), values)
    if not best or best.fit < 2 < len(values):  # one that takes so few of them is a newsletter's box
        links = [each for each in await read_controls(page) if each.url != page.url and not each.submits]
        if link := named(links, terms.CONTACT):
            await click(page, link.ref)
            best = _best_form(await read_fields(page), values)
    if not best:
        raise ActionError(f"There is no form to fill in at {page.url}.", "not_found")
    return best.form


def _best_form(fields: Sequence[FormField], values: Values) -> _Candidate | None:
    def fit(members: list[FormField]) -> float:
        content_bonus = 0 if members[0].region == "frame" else 0.5
        return len(details.assign(members, values).by_ref) + content_bonus + len(members) / 100

    forms: dict[str, list[FormField]] = {}
    for field in fields:
        if field.kind != "search" and not field.disabled:
            forms.setdefault(field.form, []).append(field)
    return max((_Candidate(fit(members), form) for form, members in forms.items()), default=None)


async def _submit(page: GuardedPage, fields: Sequence[FormField]) -> tuple[str, list[str]]:
    lines_before = set(await _lines(page))
    errors_before = set(await read_errors(page))
    outcome = await send(page, fields)
    news = outcome.alerts + [one_line(line) for line in await _lines(page) if line not in lines_before]
    if outcome.status and outcome.status >= 400:
        return "rejected", [f"HTTP {outcome.status}", *(await read_errors(page) or news[:2])]
    praise = [line for line in news if is_praise(line)]
    errors = await read_errors(page)
    if praise:
        errors = [error for error in errors if error not in errors_before and not _is_aside(error)]
    is_still_open = any(field.name == fields[0].name for field in await read_fields(page))
    if is_still_open and not praise and not errors:
        errors = [line for line in news if is_objection(line)]
    if errors and (is_still_open or any(map(is_objection, errors))):
        return "rejected", errors[:5]
    return ("confirmed", praise[:2]) if praise else ("sent", news[:2])


async def _lines(page: GuardedPage) -> list[str]:
    return [line for text in await page.call_frames("pageText") for line in (text or "").splitlines()]
