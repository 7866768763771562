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
from openfang.web.tools.browser import browser_read_page
from openfang.web.tools.shopping import add_to_cart
from openfang.web.workflows.format import Do, Expect, InCart, Matching
from openfang.web.workflows.parameters import with_no_slot

_PASSIVE = ("wait", "scroll", "hover")


@dataclass
class Move:
    """A step, and what the journal tells of it."""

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
    def changes_url(self) -> bool:
        return self.url != self.url_before

    @property
    def opens_its_own_page(self) -> bool:
        """Whether the step works the same on whichever page it begins."""
        arguments = self.step.arguments
        only_fetches = self.step.do in TOOLS and TOOLS[self.step.do].only_fetches
        return only_fetches or any(arguments.get(name) for name in ("url", "site", "sites"))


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
    """Return the journal's actions, giving a late write or download to the last one that could have caused it."""
    taken: list[Acted] = []
    for entry in journal.consequences():
        causes = [index for index, acted in enumerate(taken) if acted.action.op not in _PASSIVE]
        is_late = isinstance(entry, Followed) or entry.action.op in _PASSIVE
        if is_late and causes:
            cause = taken[causes[-1]]
            late = {"writes": cause.writes + entry.writes, "downloads": cause.downloads + entry.downloads}
            taken[causes[-1]] = cause.model_copy(update=late)
        if isinstance(entry, Acted):
            taken.append(entry.model_copy(update={"writes": [], "downloads": []}) if is_late else entry)
    return taken


def _with_resumed_calls_joined(moves: list[Move]) -> list[Move]:
    """Join a skill that stopped for a person and its second call into one step, with all that it was told."""
    joined: list[Move] = []
    for move in moves:
        if joined and joined[-1].data.get("resumed") and joined[-1].step.do == move.step.do:
            stopped = joined.pop()
            move.step = Do(do=move.step.do, **(stopped.step.arguments | move.step.arguments))
            move.url_before = stopped.url_before or move.url_before
        joined.append(move)
    return joined


def without_dead_ends(moves: Sequence[Move]) -> list[Move]:
    """Drop the moves that led nowhere: pages that were left unused, texts that were overwritten, and round trips."""
    kept: list[Move] = []
    for move in moves:
        idle_from = _start_of_idle_tail(kept)
        if move.opens_its_own_page:
            while len(kept) > idle_from and _leads_nowhere(kept[-1], move):
                kept.pop()
        if kept and not kept[-1].page and _overwrites(move.step, kept[-1].step):
            kept.pop()
        start = next((i for i in range(idle_from, len(kept)) if kept[i].url_before == move.url), None)
        if start is not None and _only_changes_page(move):  # it came back to where that move began
            del kept[start:]
            if not move.has_effect:
                continue
            move.step = Do(do="navigate", url=move.url)
        kept.append(move)
    return kept


def _start_of_idle_tail(moves: Sequence[Move]) -> int:
    """Return the index after the last move that matters to the site, the answer or a reading."""
    for index in reversed(range(len(moves))):
        if moves[index].has_effect or moves[index].is_tied:
            return index + 1
    return 0


def _only_changes_page(move: Move) -> bool:
    if move.is_tied or not move.changes_url:
        return False
    if move.step.do == "history":
        return True
    return move.step.do in ("navigate", "click") and not move.has_effect


def _overwrites(step: Do, earlier: Do) -> bool:
    """Whether the step replaces all that the earlier one filled in.

    A list box adds each choice to the others, and `old` changes only a part.
    """
    adds = not step.arguments.keys().isdisjoint({"old", "append"}) or getattr(step.target, "role", "") == "listbox"
    return step.do == "fill" == earlier.do and step.target == earlier.target and not adds


def _leads_nowhere(idle: Move, opening: Move) -> bool:
    """Whether an idle move can be dropped before one that opens its own page.

    A link on the same site may have set something, such as its language; an address or another site has not.
    """
    return idle.opens_its_own_page or urlsplit(idle.url).netloc != urlsplit(opening.url).netloc


def _given(tool: str, arguments: Json) -> Json:
    """Return a call's arguments without the blank ones that the tool can do without."""
    fields = TOOLS[tool].arguments.model_fields if tool in TOOLS else {}
    required = {name for name, each in fields.items() if each.is_required()}
    return {name: value for name, value in arguments.items() if value not in (None, "") or name in required}


def _moves(made: CallMade, taken: Sequence[Acted]) -> Iterator[Move]:
    """Yield the moves of one call: each action of a tool that acts on the page, or else the call as a whole."""
    has_failed = made.result is not None and not made.result.ok  # with no result, it stopped for a person
    if made.effect == "page":
        for acted in filter(_is_worth_replaying, taken):
            move = _action_move(acted)
            move.step = move.step.model_copy(update={"save_in": made.call.arguments.get("save_in") or ""})
            yield move
    elif made.replayable and not has_failed and not _only_looks(made):
        yield _call_move(made, taken)


def _is_worth_replaying(acted: Acted) -> bool:
    if (acted.status or 0) >= 400 or refusal_among(acted.writes):
        return False
    return acted.changed_page or acted.action.op != "scroll"


def _call_move(made: CallMade, taken: Sequence[Acted]) -> Move:
    call, data = made.call, made.result.facts if made.result else {}
    arguments = _given(call.name, call.arguments)
    if call.name == add_to_cart.name and arguments.pop("more", None):
        arguments["quantity"] = data.get("quantity") or 1
    acts = made.effect != "reads" or "path" in data
    wrote = any(acted.writes for acted in taken)
    signs_in = not wrote and any(acted.signs_in for acted in taken)
    had_nothing_to_do = made.effect == "skill" and not taken
    return Move(
        Do(do=call.name, report=not signs_in, **arguments),
        url_before=taken[0].url_before if taken else "",
        url=taken[-1].url if taken else "",
        effect=made.effect,
        has_effect=acts,
        data=data,
        wrote=wrote,
        commits=acts and not signs_in and not had_nothing_to_do,
        signs_in=signs_in,
        asked_by=_element_of(taken[0]) if signs_in else None,
        fields_set={name for acted in taken for name in _field_names(acted)},
        form=next((acted.form for acted in taken if acted.form), []),
    )


def _only_looks(made: CallMade) -> bool:
    """Whether the call only showed the model a picture or an outline, which a replay has no use for."""
    arguments = made.call.arguments
    if arguments.get("look"):
        return True
    return made.call.name == browser_read_page.name and not arguments.get("text")


def _action_move(acted: Acted) -> Move:
    step, commits = _action_step(acted), _commits(acted)
    changes_in_place = not acted.moved and step.do not in ("navigate", "fill", "type", *_PASSIVE)
    return Move(
        step,
        acted.url_before,
        acted.url,
        has_effect=commits or acted.signs_in or acted.is_in_ledger or changes_in_place,
        wrote=bool(acted.writes),
        commits=commits,
        signs_in=acted.signs_in,
        retypes=acted.retypes,
        fields_set=_field_names(acted),
        form=acted.form,
    )


def _commits(acted: Acted) -> bool:
    """Whether the action sent, bought or saved something, be that only in the page's own storage."""
    if acted.writes or acted.adds_to_cart or acted.downloads:
        return True
    return acted.stored and acted.is_press and not acted.signs_in


def _action_step(acted: Acted) -> Do:
    action = acted.action
    operation, arguments = action.op, action.model_dump(mode="json", exclude_defaults=True, exclude={"target"})
    if isinstance(action, actions.Drag):
        arguments["onto"] = action.onto.query
    if acted.checked is not None:  # a second click would undo the first
        operation, arguments = "check", {"checked": acted.checked}
    if acted.appended is not None:
        arguments.pop("old", None)
        arguments |= {"text": acted.appended, "append": True}
    return Do(
        do=operation, target=_target_of(acted), expect=_expectation(acted, operation), cart=_added(acted), **arguments
    )


def _expectation(acted: Acted, operation: str) -> Expect:
    """Return what a replay checks to know that the action worked. A bare change counts only if nothing else shows."""
    opens_page = acted.moved or isinstance(acted.action, actions.Navigate)
    has_better_sign = acted.moved or acted.adds_to_cart or acted.downloads or acted.writes
    return Expect(
        path=_path_pattern(acted.url) if opens_page and not acted.downloads else None,
        change=acted.changed_page and operation == "click" and not has_better_sign,
        download=bool(acted.downloads),
        write=bool(acted.writes) and acted.is_press and not acted.adds_to_cart,
    )


def _target_of(acted: Acted) -> Fingerprint | str | None:
    named: actions.Target | None = getattr(acted.action, "target", None)
    if named and named.coordinates:  # a place in a drawing has no fingerprint
        return named.query
    if named or isinstance(acted.action, actions.Press):
        return _element_of(acted)
    return None


def _added(acted: Acted) -> InCart | None:
    """Return what the action put in the cart: the product of its card, or else of its page."""
    if not acted.adds_to_cart:
        return None
    card_title = acted.element.near.partition(" ‖ ")[0] if acted.element else ""
    return InCart(product=with_no_slot(card_title or acted.title))


def _element_of(acted: Acted) -> Fingerprint | None:
    element = acted.element
    if element is None:
        return None
    return element.model_copy(update={"name": with_no_slot(element.name), "near": with_no_slot(element.near)})


def _field_names(acted: Acted) -> set[str]:
    """Return the name and id of the field acted on, also as `name=value`, since a group's checkboxes share a name."""
    if not acted.element or acted.element.role in ("link", "button"):
        return set()
    attributes = acted.element.attributes
    names = {attributes[key] for key in ("name", "id") if key in attributes}
    return names | {f"{name}={attributes['value']}" for name in names if "value" in attributes}


def _path_pattern(url: str) -> str:
    """Return the URL's path with `*` for each segment with a digit, as ids and dates differ from run to run."""
    return re.sub(r"[^/]*\d[^/]*", "*", urlsplit(url).path)


def _count_cart_quantities(moves: list[Move]) -> None:
    """Note on each addition to the cart how many of its product the cart must then hold."""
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
        if move.changes_url:
            typed = 1
