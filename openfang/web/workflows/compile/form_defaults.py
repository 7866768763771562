"""Adds steps for the choices that a form already showed, since on another day it may open with others."""

from collections.abc import Iterator, Sequence

from openfang.core.actions import Fingerprint
from openfang.core.journal import FieldState
from openfang.web.workflows.compile.model_choices import mentions, unquoted_words
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.format import Do, Matching


def with_presets_set(moves: Sequence[Move], request: str) -> list[Move]:
    """Add the steps in each form for a new record. One that shows a record must keep what others put there."""
    shaped: list[Move] = []
    fields_set: set[str] = set()
    is_about_a_row = False
    for move in moves:
        fields_set |= move.fields_set
        is_about_a_row |= bool(move.loop) or (move.is_tied and not move.fields_set)
        untouched = [field for field in move.form if field.name not in fields_set]
        has_entry = any(field.has_words for field in move.form if field not in untouched)
        is_new = has_entry and not any(field.has_words for field in untouched)
        if is_new and not is_about_a_row and not move.opens_its_own_page:
            shaped += _preset_moves(move, fields_set, unquoted_words(request))
        if move.form or move.changes_url:
            fields_set = set()
        shaped.append(move)
    return shaped


def _preset_moves(sending: Move, fields_set: set[str], request: str) -> Iterator[Move]:
    """Yield a move for each choice that the request names, the sent form had, and no step made."""
    here = sending.url_before
    for name in dict.fromkeys(field.name for field in sending.form if field.name):
        group = [field for field in sending.form if field.name == name]
        are_boxes = group[0].type == "checkbox" and len(group) > 1
        if are_boxes and name not in fields_set and all(field.chosen for field in group):
            tick = Do(do="check", target="{{item}}", checked=True)
            yield Move(tick, here, here, has_effect=True, loop=Matching(role="checkbox", group=name))
            continue
        for field in group:
            is_set = (f"{name}={field.value}" if are_boxes else name) in fields_set
            if not is_set and mentions(request, field.chosen):
                yield Move(_setting(field), here, here, has_effect=True)


def _setting(field: FieldState) -> Do:
    if field.type == "select":
        target = Fingerprint(role="combobox", name=field.label, attributes={"name": field.name})
        return Do(do="select", target=target, option=field.chosen)
    target = Fingerprint(role=field.type, name=field.label, attributes={"name": field.name, "value": field.value})
    return Do(do="check", target=target, checked=True)
