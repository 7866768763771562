"""What a task did, from its journal: a flat list of moves, less the dead ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from openfang.core import actions
from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.core.journal import APPROVED, Acted, Effect, FieldState, Followed, Journal, Read
from openfang.core.requests import refusal_among
from openfang.core.snapshot import Snapshot
from openfang.core.tasks import CallMade, Task
from openfang.web.catalogue import TOOLS
from openfang.web.scene import terms
from openfang.web.workflows.format import Do, Expect, InCart, Matching
from openfang.web.workflows.parameters import with_no_slot


@dataclass
class Move:
    step: Do
    url_before: str = ""
    url: str = ""
    effect: Effect = "page"
    has_effect: bool = False  # on the site, or on the answer
    data: Json = field(default_factory=dict)
    page: Snapshot | None = None  # what the model saw after it
    wrote: bool = False
    commits: bool = False  # it sent, bought or saved something, and is more than a way to an answer
    signs_in: bool = False
    asked_by: Fingerprint | None = None  # the field or the link with which a page asked for that sign-in
    retypes: bool = False  # a text that others may have changed since
    fields_set: set[str] = field(default_factory=set)  # the names and ids of the fields that it acted on
    form: list[FieldState] = field(default_factory=list)  # that it sent
    is_tied: bool = False  # its record or its text comes from a reading
    loop: str | Matching = ""  # the reading for each of whose rows it is done, or the elements
    is_dropped: bool = False  # a loop stands for it

    @property
    def opens_its_own_page(self) -> bool:
        arguments = self.step.arguments
        return any(arguments.get(name) for name in ("url", "site", "sites")) or self.step.do == "web_search"


def moves_of(task: Task) -> list[Move]:
    journal = task.journal
    pages = {read.call: read.page for read in journal.of(Read) if read.page}
    taken = _with_what_followed(journal)
    if (ending := journal.ending) and ending.claim == "answered":  # then the page only saved what is open
        taken = [acted if acted.is_press else acted.model_copy(update={"writes": []}) for acted in taken]
    moves: list[Move] = []
    for made in task.calls:
        moves += _moves(made, [acted for acted in taken if acted.call == made.call.id])
        if moves and (page := pages.get(made.call.id)):
            moves[-1].page = page
    moves += [_action_move(acted) for acted in taken if acted.call == APPROVED]
    moves = _with_resumed_calls_joined(moves)
    _count_cart_quantities(moves)
    return moves


def _with_what_followed(journal: Journal) -> list[Acted]:
    """A late write or download is that of the last action before it which could have caused one."""
    taken: list[Acted] = []
    for entry in journal.consequences():
        causes = [index for index, acted in enumerate(taken) if acted.action.op not in ("wait", "scroll", "hover")]
        is_late = isinstance(entry, Followed) or entry.action.op in ("wait", "scroll", "hover")
        if is_late and causes:
            cause = taken[causes[-1]]
            late = {"writes": cause.writes + entry.writes, "downloads": cause.downloads + entry.downloads}
            taken[causes[-1]] = cause.model_copy(update=late)
        if isinstance(entry, Acted):
            taken.append(entry.model_copy(update={"writes": [], "downloads": []}) if is_late else entry)
    return taken


def _with_resumed_calls_joined(moves: list[Move]) -> list[Move]:
    """A skill that stopped for a person and was called again is one step, with all that it was told."""
    joined: list[Move] = []
    for move in moves:
        if joined and joined[-1].data.get("resumed") and joined[-1].step.do == move.step.do:
            stopped = joined.pop()
            move.step = Do(do=move.step.do, **(stopped.step.arguments | move.step.arguments))
            move.url_before = stopped.url_before or move.url_before
        joined.append(move)
    return joined


def without_dead_ends(moves: Sequence[Move]) -> list[Move]:
    kept: list[Move] = []
    for move in moves:
        idle_from = len(kept)
        while idle_from and not (kept[idle_from - 1].has_effect or kept[idle_from - 1].is_tied):
            idle_from -= 1
        if move.opens_its_own_page:
            while len(kept) > idle_from and _leads_nowhere(kept[-1], move):
                kept.pop()
        if kept and not kept[-1].page and _overwrites(move.step, kept[-1].step):
            kept.pop()
        went_round = move.url != move.url_before and (move.step.do == "history" or not move.has_effect)
        start = next((i for i in range(idle_from, len(kept)) if kept[i].url_before == move.url), None)
        if went_round and start is not None and move.step.do in ("history", "navigate", "click") and not move.is_tied:
            del kept[start:]
            if not move.has_effect:
                continue
            move.step = Do(do="navigate", url=move.url)
        kept.append(move)
    return kept


def _overwrites(step: Do, earlier: Do) -> bool:
    """A list box adds each choice to the others, and `old` changes only a part."""
    adds = not step.arguments.keys().isdisjoint({"old", "append"}) or getattr(step.target, "role", "") == "listbox"
    return step.do == "fill" == earlier.do and step.target == earlier.target and not adds


def _leads_nowhere(idle: Move, opening: Move) -> bool:
    """A link on the same site may have set something, such as its language; an address or another site has not."""
    return idle.opens_its_own_page or urlsplit(idle.url).netloc != urlsplit(opening.url).netloc


def _given(tool: str, arguments: Json) -> Json:
    """A blank is left out, unless the tool cannot do without it."""
    fields = TOOLS[tool].arguments.model_fields if tool in TOOLS else {}
    required = {name for name, each in fields.items() if each.is_required()}
    return {name: value for name, value in arguments.items() if value not in (None, "") or name in required}


def _moves(made: CallMade, taken: Sequence[Acted]) -> Iterator[Move]:
    """A call with no result stopped for a person, and the task ended there."""
    call, data = made.call, made.result.facts if made.result else {}
    if made.effect == "page":
        for acted in taken:
            has_failed = (acted.status or 0) >= 400 or refusal_among(acted.writes)
            if not has_failed and (acted.changed_page or acted.action.op != "scroll"):
                move = _action_move(acted)
                move.step = move.step.model_copy(update={"save_in": call.arguments.get("save_in") or ""})
                yield move
    elif (not made.result or made.result.ok) and made.replayable and not _only_looks(made):
        first, last = (taken[0].url_before, taken[-1].url) if taken else ("", "")
        arguments = _given(call.name, call.arguments)
        if call.name == "add_to_cart" and arguments.pop("more", None):
            arguments["quantity"] = data.get("quantity") or 1
        acts, wrote = made.effect != "reads" or "path" in data, any(acted.writes for acted in taken)
        signs_in = not wrote and any(acted.signs_in for acted in taken)
        commits = acts and not signs_in and (bool(taken) or made.effect != "skill")
        step = Do(do=call.name, report=not signs_in, **arguments)
        asked_by = _element_of(taken[0]) if signs_in else None
        yield Move(
            step,
            first,
            last,
            made.effect,
            has_effect=acts,
            data=data,
            wrote=wrote,
            commits=commits,
            signs_in=signs_in,
            asked_by=asked_by,
            fields_set={name for acted in taken for name in _field_names(acted)},
            form=next((acted.form for acted in taken if acted.form), []),
        )


def _only_looks(made: CallMade) -> bool:
    call = made.call
    return bool(call.arguments.get("look")) or (call.name == "browser_read_page" and not call.arguments.get("text"))


def _action_move(acted: Acted) -> Move:
    action, wrote, downloads = acted.action, bool(acted.writes), bool(acted.downloads)
    operation, arguments = action.op, action.model_dump(mode="json", exclude_defaults=True, exclude={"target"})
    if isinstance(action, actions.Drag):
        arguments["onto"] = action.onto.query
    if acted.checked is not None:  # a second click would undo the first
        operation, arguments = "check", {"checked": acted.checked}
    if acted.appended is not None:
        arguments = {name: value for name, value in arguments.items() if name != "old"}
        arguments |= {"text": acted.appended, "append": True}
    is_address = isinstance(action, actions.Navigate)
    shows_otherwise = acted.moved or acted.adds_to_cart or downloads or wrote  # that the click worked
    expect = Expect(
        path=_path_pattern(acted.url) if (acted.moved or is_address) and not downloads else None,
        change=acted.changed_page and operation == "click" and not shows_otherwise,
        download=downloads,
        write=wrote and acted.is_press and not acted.adds_to_cart,
    )
    named: actions.Target | None = getattr(action, "target", None)
    element = _element_of(acted) if named or isinstance(action, actions.Press) else None
    target = named.query if named and named.coordinates else element  # a place in a drawing has no fingerprint
    product = (acted.element and acted.element.near.partition(" ‖ ")[0]) or acted.title
    cart = InCart(product=with_no_slot(product)) if acted.adds_to_cart else None
    step = Do(do=operation, target=target, expect=expect, cart=cart, **arguments)
    stays = not acted.moved and not is_address and operation not in ("fill", "type", "scroll", "hover", "wait")
    commits = wrote or acted.adds_to_cart or downloads or (acted.stored and acted.is_press and not acted.signs_in)
    has_effect = commits or acted.signs_in or acted.is_in_ledger or stays
    return Move(
        step,
        acted.url_before,
        acted.url,
        has_effect=has_effect,
        wrote=wrote,
        commits=commits,
        signs_in=acted.signs_in,
        retypes=acted.retypes,
        fields_set=_field_names(acted),
        form=acted.form,
    )


def _element_of(acted: Acted) -> Fingerprint | None:
    element = acted.element
    return element and element.model_copy(
        update={"name": with_no_slot(element.name), "near": with_no_slot(element.near)}
    )


def _field_names(acted: Acted) -> set[str]:
    """A checkbox shares its name with the others of its group, so its value goes with it."""
    if not acted.element or acted.element.role in ("link", "button"):
        return set()
    attributes = acted.element.attributes
    names = {attributes[key] for key in ("name", "id") if key in attributes}
    return names | {f"{name}={attributes['value']}" for name in names if "value" in attributes}


def _path_pattern(url: str) -> str:
    """Segments with a digit are ids and dates, which differ from run to run."""
    return re.sub(r"[^/]*\d[^/]*", "*", urlsplit(url).path)


def _count_cart_quantities(moves: list[Move]) -> None:
    held: dict[str, int] = {}
    typed = 1
    for move in moves:
        step = move.step
        text = str(step.arguments.get("text") or step.arguments.get("option"))
        if text.isdecimal() and terms.QUANTITY.found_in_markup(str(step.target)):
            typed = int(text)
        if step.cart:
            held[step.cart.product] = held.get(step.cart.product, 0) + typed
            move.step = step.model_copy(
                update={"cart": InCart(product=step.cart.product, quantity=held[step.cart.product])}
            )
        if move.url != move.url_before:
            typed = 1
