"""Rewrites the steps on the pages of a record that a reading chose, as on another day it is another record."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from urllib.parse import unquote, urlsplit

from openfang.core.actions import Fingerprint
from openfang.core.snapshot import LINK, Row
from openfang.web.workflows.compile.model_choices import is_in_one_row, mentions
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.compile.proof.recording import ProvedReading, Unproved
from openfang.web.workflows.format import Do
from openfang.web.workflows.parameters import slot

_OF_ANY_RECORD = ("tag", "type", "name", "value", "id", "data-testid", "autocomplete", "placeholder", "beside")
_ADDRESSES = ("href", "form")


def generalise_record_pages(moves: Sequence[Move], opening: int, name: str, found: ProvedReading) -> None:
    """Change the moves that stay on a row's pages so that they fit any row.

    `moves[opening]` opens the first row of the reading `name`.
    """
    later = [move for move in moves[opening:] if not move.is_dropped]
    if later[1:] and later[1] is moves[opening + 1]:  # an application may open it only after the click has settled
        later[0].url = later[1].url_before or later[0].url
    row = found.whole[0]
    keys = _keys_in(moves[opening].url, moves[opening].url_before, found)
    cells = [cell for column, cell in row.items() if column != LINK and is_in_one_row(cell, found.among)]
    stretch = list(takewhile(lambda move: _has_key(move.url_before, keys), later[1:]))
    for move, following in pairwise(stretch):
        move.url = following.url_before
    for move in stretch:
        if not move.is_tied:
            move.step = _for_any_record(move.step, keys, cells)
    for move in later[1:]:
        if move.step.do == "navigate" and not move.is_tied and _has_key(move.step.arguments["url"], keys):
            _tie_address(move, name, row)


def _keys_in(address: str, list_address: str, found: ProvedReading) -> set[str]:
    """Return the parts of a record's address that the other records' addresses lack."""
    others = [row[LINK] for row in found.among if LINK in row and row != found.whole[0]]
    parts = _parts_of(address) - _parts_of(list_address)
    if others:
        return {part for part in parts & _parts_of(found.whole[0].get(LINK, address)) if not _is_in_all(part, others)}
    return {part for part in parts if re.search(r"\d", part) or part in map(str.casefold, found.whole[0].values())}


def _parts_of(address: str) -> set[str]:
    url = urlsplit(address)
    return {unquote(part).casefold() for part in re.split(r"[/?&=]", f"{url.path}/{url.query}/{url.fragment}") if part}


def _is_in_all(part: str, addresses: Sequence[str]) -> bool:
    return all(part in _parts_of(address) for address in addresses)


def _has_key(address: str, keys: set[str]) -> bool:
    return not keys.isdisjoint(_parts_of(address))


def _for_any_record(step: Do, keys: set[str], cells: Sequence[str]) -> Do:
    """Take this record's keys and cells out of a step's target and expected path."""
    if path := step.expect.path:
        parts = ("*" if unquote(part).casefold() in keys else part for part in path.split("/"))
        step = step.expecting(path="/".join(parts))
    if not isinstance(target := step.target, Fingerprint):
        return step

    def is_of_record(text: str) -> bool:
        return _has_key(text, keys) or any(mentions(text, own) for own in [*cells, *keys])

    kept = {
        key: value
        for key, value in target.attributes.items()
        if key in (*_OF_ANY_RECORD, *_ADDRESSES) and not is_of_record(value)
    }
    if target.attributes.get("twins", "1") == "1":
        return step.model_copy(update={"target": target.model_copy(update={"near": "", "attributes": kept})})
    near = " ‖ ".join(part for part in target.near.split(" ‖ ") if not is_of_record(part))
    kept |= {key: target.attributes[key] for key in ("twins", "look") if key in target.attributes}
    return step.model_copy(update={"target": target.model_copy(update={"near": near, "attributes": kept})})


def _tie_address(move: Move, name: str, row: Row) -> None:
    """Make a move that opens an address under the row's link open it under the link of whichever row is read."""
    address, link = str(move.step.arguments["url"]), row.get(LINK)
    if not link or not address.startswith(link):
        raise Unproved(f"{address} is the chosen row's alone, and nothing ties it to the choice")
    move.step, move.is_tied = Do(do="navigate", url=slot(f"{name}.{LINK}") + address.removeprefix(link)), True
