"""Has a model do the one step that broke, and keeps what it did."""

from dataclasses import dataclass

from openfang.core.actions import Fingerprint
from openfang.core.conversation import Conversation, ToolCall
from openfang.host.task import RunningTask
from openfang.web.evidence.claims import claim_of
from openfang.web.tools.browser import browser_act, browser_click, browser_read_page, browser_type
from openfang.web.workflows.compile.moves import moves_of, without_dead_ends
from openfang.web.workflows.format import Do
from openfang.web.workflows.run.calls import Broken, ReplayCalls
from openfang.web.workflows.run.step_tools import replay_check, replay_probe

MAX_TURNS = 4
TOOLS = (browser_click, browser_type, browser_act, browser_read_page)
REQUEST = """A saved workflow for "{request}" broke at one step: {step}
The error: {error}
Do that one step on the open page, and none after it, then answer "Repaired". If what it acts on is gone, do not \
take another in its place: begin your answer with "Could not"."""


@dataclass(frozen=True)
class Breakage:
    written: Do  # as the file has it
    step: Do  # with its slots filled
    error: str
    problem: str  # for the user


async def repair(calls: ReplayCalls, task: RunningTask, breakage: Breakage) -> list[Do]:
    """The steps that take the broken one's place. They have been done."""
    step, problem = breakage.step, breakage.problem
    if await _is_gone(calls, step.target):
        raise Broken(f"{problem} The page has that control only for other things, and I do not guess.")
    page = await calls.must(browser_read_page.name)
    request = REQUEST.format(request=task.conversation.request, step=step.describe(), error=breakage.error)
    talk = Conversation(request=request, opening=page.text, url=page.data["url"])
    checking = ToolCall(name=replay_check.name, arguments={"expect": step.expect.model_dump()})
    tools = [task.tools[tool.name] for tool in TOOLS if tool.name in task.tools]
    for _ in range(MAX_TURNS):
        turn = await calls.consult(talk, tools, checking, f"{problem} Asking the model to repair that step.")
        if turn.reply.calls[0].name == checking.name:
            break
        talk = talk.model_copy(update={"steps": [*talk.steps, turn]})
    else:
        raise Broken(f"{problem} The model could not repair it in {MAX_TURNS} turns.")
    if claim_of(turn.reply, "") == "failed":
        raise Broken(f"{problem} {turn.reply.text}")
    moves = without_dead_ends(moves_of(task.record.model_copy(update={"conversation": talk})))
    has_what_it_needs = not step.expect.write or any(move.step.expect.write or move.wrote for move in moves)
    if not moves or not turn.results[0].ok or not has_what_it_needs:
        raise Broken(f"{problem} The model's repair did not lead where that step should.")
    return [_with_slots(breakage, move.step) for move in moves]


async def _is_gone(calls: ReplayCalls, target: Fingerprint | str | None) -> bool:
    """One of several like controls, whose product or row is no longer on the page."""
    if not isinstance(target, Fingerprint) or not target.near or "twins" not in target.attributes:
        return False
    found = await calls.must(replay_probe.name, wanted=target.near.partition(" ‖ ")[0].rstrip("…"))
    return not found.data["present"]


def _with_slots(breakage: Breakage, new: Do) -> Do:
    """Give the new step the old one's parameters, record and quantity, so that it serves the next item too."""
    written, ran = breakage.written, breakage.step
    slots = {str(ran.arguments[name]): value for name, value in written.arguments.items()}
    kept = {name: slots[value] for name, value in new.arguments.items() if isinstance(value, str) and value in slots}
    if new.cart and written.cart:
        kept["cart"] = written.cart
    if isinstance(new.target, Fingerprint) and written.target != ran.target:
        kept["target"] = _tied_like(written.target, ran.target, new.target, breakage.problem)
    return new.model_copy(update=kept)


def _tied_like(
    written: Fingerprint | str | None, ran: Fingerprint | str | None, new: Fingerprint, problem: str
) -> Fingerprint:
    if isinstance(written, Fingerprint) and isinstance(ran, Fingerprint):
        record, slot = (ran.near, written.near) if ran.near != written.near else (ran.name, written.name)
    else:
        record, slot = str(ran), str(written)
    if record in new.name:
        return new.tied_to(name=new.name.replace(record, slot))
    if record in new.near:
        return new.tied_to(near=slot)
    raise Broken(f"{problem} The model's repair holds only for this one record, so it was not kept.")
