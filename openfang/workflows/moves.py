"""What a task did, as a flat list of moves, less the dead ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from openfang.core import actions
from openfang.core.conversation import Glance, Performed, Step, ToolCall, ToolResult
from openfang.core.data import Json
from openfang.web.scene import terms
from openfang.workflows.model import Do, Expect, InCart

READING_TOOLS = ("search_site", "compare_prices", "extract", "web_fetch", "web_search", "browser_read_page")
_PRIMITIVES = ("browser_navigate", "browser_click", "browser_type", "browser_act")
# What these did is in the past, or was composed from that day's data.
_NOT_REPEATED = re.compile(r"memory_|knowledge_|schedule_|file_|ask_user|browser_close")
SIGN_IN = re.compile(r"(?i)log.?[io]n|sign.?in|anmeld|connexion|iniciar|accedi|ログイン|登录")
_LOOK_UP = re.compile(
    r"(?i)\W*(?:search|find|show|filter|suchen?|rechercher|buscar|(?:check|see) availab\w+"
    r"|(?:next|previous) (?:day|week|month))\b"
)


@dataclass
class Move:
    step: Do
    url_before: str = ""
    url: str = ""
    has_effect: bool = False  # on the site, or on the answer
    data: Json = field(default_factory=dict)
    glance: Glance | None = None
    commits: bool = False  # it sent, bought or saved something, and is more than a way to an answer

    @property
    def opens_its_own_page(self) -> bool:
        arguments = self.step.arguments
        return any(arguments.get(name) for name in ("url", "site", "sites")) or self.step.do == "web_search"


def moves_of(steps: Sequence[Step]) -> list[Move]:
    moves: list[Move] = []
    for step in steps:
        for index, call in enumerate(step.reply.calls):
            # A call with no result stopped for a person, and the task ended there.
            result = step.results[index] if index < len(step.results) else ToolResult(text="", performed=step.held)
            moves += _moves(call, result)
            if result.glance and moves:
                moves[-1].glance = result.glance
        if not step.reply.calls:  # the checkout that code asked about
            moves += [_action_move(done) for done in step.held]
    moves = _with_resumed_calls_joined(moves)
    _count_cart_quantities(moves)
    return moves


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
        while idle_from and not kept[idle_from - 1].has_effect:
            idle_from -= 1
        if move.opens_its_own_page:
            while len(kept) > idle_from and _leads_nowhere(kept[-1], move):
                kept.pop()
        if kept and not kept[-1].glance and _overwrites(move.step, kept[-1].step):
            kept.pop()
        went_round = move.url != move.url_before and (move.step.do == "history" or not move.has_effect)
        start = next((i for i in range(idle_from, len(kept)) if kept[i].url_before == move.url), None)
        if went_round and start is not None and move.step.do in ("history", "navigate", "click"):
            del kept[start:]
            if not move.has_effect:
                continue
            move.step = Do(do="navigate", url=move.url)
        kept.append(move)
    return kept


def _overwrites(step: Do, earlier: Do) -> bool:
    """A list box adds each choice to the others, and `old` changes only a part."""
    adds = "old" in step.arguments or getattr(step.target, "role", "") == "listbox"
    return step.do == "fill" == earlier.do and step.target == earlier.target and not adds


def _leads_nowhere(idle: Move, opening: Move) -> bool:
    """A link on the same site may have set something, such as its language; an address or another site has not."""
    return idle.opens_its_own_page or urlsplit(idle.url).netloc != urlsplit(opening.url).netloc


def _moves(call: ToolCall, result: ToolResult) -> Iterator[Move]:
    data = result.facts
    if call.name in _PRIMITIVES:
        for done in result.performed:
            changed = len(result.performed) == 1 and bool(data.get("changed"))
            if (data.get("status") or 0) < 400 and (changed or done.action.op != "scroll"):
                move = _action_move(done, changed=changed, downloads=bool(data.get("downloads")))
                move.step = move.step.model_copy(update={"save_in": call.arguments.get("save_in") or ""})
                yield move
    elif result.ok and not _NOT_REPEATED.match(call.name) and not _only_looks(call):
        first, last = (result.performed[0].url_before, result.performed[-1].url) if result.performed else ("", "")
        arguments = {name: value for name, value in call.arguments.items() if value not in (None, "")}
        if call.name == "add_to_cart" and arguments.pop("more", None):
            arguments["quantity"] = data.get("quantity") or 1
        acts = call.name not in READING_TOOLS
        commits = acts and call.name != "log_in"
        yield Move(Do(do=call.name, **arguments), first, last, has_effect=acts, data=data, commits=commits)


def _only_looks(call: ToolCall) -> bool:
    return bool(call.arguments.get("look")) or (call.name == "browser_read_page" and not call.arguments.get("text"))


def _action_move(done: Performed, *, changed: bool = False, downloads: bool = False) -> Move:
    action = done.action
    arguments = action.model_dump(mode="json", exclude_defaults=True, exclude={"target"})
    if isinstance(action, actions.Drag):
        arguments["onto"] = action.onto.query
    moved = done.url != done.url_before
    is_address = isinstance(action, actions.Navigate)
    shows_otherwise = moved or done.adds_to_cart or downloads  # that the click worked
    expect = Expect(
        path=_path_pattern(done.url) if (moved or is_address) and not downloads else None,
        change=changed and isinstance(action, actions.Click) and not shows_otherwise,
        download=downloads,
    )
    named: actions.Target | None = getattr(action, "target", None)
    element = done.element if named or isinstance(action, actions.Press) else None
    target = named.query if named and named.coordinates else element  # a place in a drawing has no fingerprint
    product = (done.element and done.element.near.partition(" ‖ ")[0]) or done.title
    cart = InCart(product=product) if done.adds_to_cart else None
    step = Do(do=action.op, target=target, expect=expect, cart=cart, **arguments)
    stays = not moved and not is_address and action.op not in ("fill", "type", "scroll", "hover", "wait")
    commits = sends_a_form(done) or done.adds_to_cart or downloads
    return Move(step, done.url_before, done.url, has_effect=commits or done.submitted or stays, commits=commits)


def sends_a_form(done: Performed) -> bool:
    """Signing in and looking something up do not count: they change nothing, however often they are done."""
    name = done.element.name if done.element else ""
    return done.submitted and not SIGN_IN.search(f"{done.url_before} {name}") and not _LOOK_UP.match(name)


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
