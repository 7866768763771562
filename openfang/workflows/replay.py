"""A workflow in a model's place. After a pause it finds its place again by running over the stored steps."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from openfang.agent.model import Model
from openfang.core.actions import Fingerprint
from openfang.core.conversation import Conversation, Reply, Step, ToolCall, ToolResult
from openfang.core.data import Json
from openfang.core.errors import OpenFangError
from openfang.core.events import Emit, Warned
from openfang.core.tasks import Replay
from openfang.core.text import markdown_text
from openfang.tools.registry import Tool
from openfang.workflows import model as file
from openfang.workflows.checking import filled_step, listed
from openfang.workflows.mending import is_replay_tool
from openfang.workflows.model import Do, ForEach, IfPresent, Place, Workflow
from openfang.workflows.moves import moves_of, without_dead_ends
from openfang.workflows.outcome import Outcome
from openfang.workflows.parameters import filled
from openfang.workflows.performing import OPERATIONS
from openfang.workflows.readings import has_additions

MAX_REPAIRS = 2  # in one run
ALREADY_SENT = "\n\nAn earlier step sent a form. Another run would send it again."
MAX_REPAIR_TURNS = 4
MAX_HANDED_OVER_TURNS = 24
REPAIRABLE_FAILURES = ("not_found", "ambiguous", "covered", "failed")
NEVER_REPAIRED = ("add_to_cart", "change_cart", "check_out", "read", "extract")
REPAIR_TOOLS = ("browser_click", "browser_type", "browser_act", "browser_read_page")
REPAIR = """A saved workflow for "{request}" broke at one step: {step}
The error: {error}
Do that one step on the open page, and none after it, then answer "Repaired". If what it acts on is gone, do not \
take another in its place: begin your answer with "Could not"."""
JUDGE = "{request}\n\nAnswer from what was read just now, which is the open page above. You have no tools."


class Broken(OpenFangError):
    """A step cannot be done."""


@dataclass(frozen=True)
class Consult:
    """A turn that only the model can take."""

    conversation: Conversation
    tools: Sequence[str] | None  # None: all of the hand's
    then: ToolCall | None = None  # takes the place of the model's last words, so that the run goes on
    why: str = ""


Turns = Generator[Reply | Consult, Step, None]


class Replayer:
    def __init__(self, replay: Replay, today: date, model: Model | None) -> None:
        self.name = f"replay of {replay.name}"
        self._replay = replay
        self._workflow = Workflow.model_validate(replay.workflow)
        self._today = today
        self._model = model
        self._run: Turns | None = None
        self._turn: Reply | Consult = Reply()
        self._steps_seen = 0

    @property
    def repairer(self) -> Model | None:
        """The model that may help with a step, if any."""
        return self._model if self._replay.repair else None

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        if self._run is None:
            self._run = _Run(self._workflow, self._replay, self._today, conversation, self._model is not None).turns()
            self._turn = next(self._run)
        for step in conversation.steps[self._steps_seen :]:
            self._turn = self._run.send(step)
        self._steps_seen = len(conversation.steps)
        return self._turn if isinstance(self._turn, Reply) else await self._consult(self._turn, tools, emit)

    async def _consult(self, turn: Consult, tools: Sequence[Tool], emit: Emit) -> Reply:
        assert self._model
        if not turn.conversation.steps:
            emit(Warned(code="model_used", message=turn.why))
        names = [tool.name for tool in tools if not is_replay_tool(tool.name)] if turn.tools is None else turn.tools
        reply = await self._model.reply(
            turn.conversation, [tool for tool in tools if tool.name in names], lambda _: None
        )
        if reply.failed:
            return reply.model_copy(update={"text": f"{turn.why} {reply.text}"})
        has_finished = not reply.calls or not turn.tools
        if turn.then and has_finished:
            return reply.model_copy(update={"calls": [turn.then], "provider_fields": {}})
        return reply


class _Run:
    def __init__(
        self, workflow: Workflow, replay: Replay, today: date, briefing: Conversation, has_model: bool
    ) -> None:
        self._briefing = briefing
        self._workflow = workflow
        self._replay = replay
        self._today = today
        self._has_model = has_model
        self._outcome = Outcome()
        self._repairs = 0
        self._has_sent = False

    def turns(self) -> Turns:
        try:
            yield from self._steps(self._workflow.steps, self._replay.parameters, ())
            if self._replay.seen is not None:
                yield from self._hand_over_if_changed(self._replay.seen)
            reply = yield from self._answer()
        except Broken as broken:
            reply = Reply(text=markdown_text(str(broken), 2000) + ALREADY_SENT * self._has_sent, failed=True)
        while True:
            yield reply

    def _steps(self, steps: list[file.Step], scope: Json, outer: Place) -> Turns:
        for index, step in enumerate(steps):
            place = (*outer, index)
            if isinstance(step, Do):
                yield from self._do(step, scope, place)
            elif isinstance(step, IfPresent):
                wanted = filled(step.model_dump()["if_present"], scope, self._today)
                if (yield from self._must("replay_probe", wanted=wanted)).data["present"]:
                    yield from self._steps(step.steps, scope, place)
            else:
                for item in (yield from self._items(step, scope, place)):
                    yield from self._steps(step.steps, scope | {"item": item}, place)

    def _items(self, step: ForEach, scope: Json, place: Place) -> Generator[Reply, Step, list[Any]]:
        if isinstance(step.for_each, str):
            return listed(step.for_each, scope)
        found = yield from self._call(
            "replay_elements", {"wanted": step.for_each.model_dump(), "only_new": step.downloads}
        )
        if not found.ok:
            raise Broken(f"Step {file.number(place)} of {self._replay.name} failed: {found.text}")
        if step.downloads:
            self._outcome.expect_downloads()
        return list(found.data["elements"])

    def _do(self, written: Do, scope: Json, place: Place) -> Turns:
        step = filled_step(written, scope, self._today)
        is_action = step.do in OPERATIONS
        arguments = {"step": step.model_dump(mode="json", exclude_defaults=True)} if is_action else step.arguments
        tool = "replay_step" if is_action else step.do
        result = yield from self._call(tool, arguments)
        while _is_left_undone(result, is_action=is_action):
            result = yield from self._call(tool, arguments)
        if result.ok:
            self._outcome.add(step, result)
            self._has_sent |= any(done.submitted for done in result.performed)
        else:
            yield from self._repair(written, step, place, result)

    def _repair(self, written: Do, step: Do, place: Place, result: ToolResult) -> Turns:
        problem = f"Step {file.number(place)} of {self._replay.name} ({step.describe()}) failed: {result.text}"
        failure = result.facts.get("failure")
        was_sent = any(done.submitted for done in result.performed)
        is_repairable = failure in REPAIRABLE_FAILURES and step.do not in NEVER_REPAIRED
        may_repair = self._has_model and self._replay.repair and self._repairs < MAX_REPAIRS
        if was_sent or not is_repairable or not may_repair:
            raise Broken(problem)
        if (yield from self._is_gone(step.target)):
            raise Broken(f"{problem} The page has that control only for other things, and I do not guess.")
        self._repairs += 1
        page = yield from self._must("browser_read_page")
        request = REPAIR.format(request=self._workflow.request, step=step.describe(), error=result.text)
        talk = Conversation(request=request, opening=page.text, url=page.data["url"])
        checking = ToolCall(name="replay_check", arguments={"expect": step.expect.model_dump()})
        for _ in range(MAX_REPAIR_TURNS):
            turn = yield Consult(talk, REPAIR_TOOLS, checking, f"{problem} Asking the model to repair that step.")
            if not turn.reply.calls:
                raise Broken(problem)
            if turn.reply.calls[0].name == checking.name:
                break
            talk = talk.model_copy(update={"steps": [*talk.steps, turn]})
        else:
            raise Broken(f"{problem} The model could not repair it in {MAX_REPAIR_TURNS} turns.")
        mended = [_like(written, step, move.step) for move in without_dead_ends(moves_of(talk.steps))]
        if not mended or not turn.results[0].ok:
            raise Broken(f"{problem} The model's repair did not lead where that step should.")
        yield from self._must(
            "replay_mend", old=written.model_dump(mode="json"), new=[new.model_dump(mode="json") for new in mended]
        )

    def _is_gone(self, target: Fingerprint | str | None) -> Generator[Reply, Step, bool]:
        """One of several like controls, whose product or row is no longer on the page."""
        if not isinstance(target, Fingerprint) or not target.near or "twins" not in target.attributes:
            return False
        found = yield from self._must("replay_probe", wanted=target.near.partition(" ‖ ")[0].rstrip("…"))
        return not found.data["present"]

    def _hand_over_if_changed(self, seen: list[str]) -> Turns:
        """The model's last words end the task, so this does not return."""
        if not has_additions(seen, (self._outcome.data() or {}).get("lines", [])):
            while True:
                yield Reply(text="Nothing new is on the page.", data={"unchanged": True})
        if not self._has_model:
            raise Broken("The page has changed, and there is no model to judge it.")
        page = yield from self._must("browser_read_page")
        talk = self._briefing.model_copy(update={"steps": [], "opening": page.text, "url": page.data["url"]})
        for _ in range(MAX_HANDED_OVER_TURNS):
            turn = yield Consult(talk, None, why="The page has changed.")
            talk = talk.model_copy(update={"steps": [*talk.steps, turn]})
        raise Broken(f"The model did not finish in {MAX_HANDED_OVER_TURNS} turns.")

    def _answer(self) -> Generator[Reply | Consult, Step, Reply]:
        text, result = self._outcome.text(), self._workflow.result
        needs_judge = result.judge and self._replay.judge
        if needs_judge and self._has_model:
            talk = Conversation(request=JUDGE.format(request=self._workflow.request), opening=text)
            why = "This answer needs a model's judgement, which costs one call."
            judged = yield Consult(talk, (), ToolCall(name="replay_check", arguments={"expect": {}}), why)
            text = judged.reply.text
        elif needs_judge:
            text += "\n\nThe answer needs a model's judgement and none is available, so this is only what was read."
        if result.write:
            yield from self._must(
                "file_write", path=filled(result.write, self._replay.parameters, self._today), content=f"{text}\n"
            )
        return Reply(text=text, data=self._outcome.data())

    def _call(self, name: str, arguments: Json) -> Generator[Reply, Step, ToolResult]:
        return (yield Reply(calls=[ToolCall(name=name, arguments=arguments)])).results[0]

    def _must(self, name: str, **arguments: Any) -> Generator[Reply, Step, ToolResult]:
        if not (result := (yield from self._call(name, arguments))).ok:
            raise Broken(result.text)
        return result


def _is_left_undone(result: ToolResult, *, is_action: bool) -> bool:
    """After a pause, a skill goes on from wherever the person left it; an action that was done is never done again."""
    facts = result.facts
    has_paused = facts.get("resumed") or facts.get("approval", {}).get("kind") in ("checkout", "submit")
    is_done = bool(result.performed) if is_action else "approval" in facts
    return bool(has_paused) and not is_done


def _like(written: Do, ran: Do, new: Do) -> Do:
    """The new step keeps the old one's parameters and quantity."""
    slots = {str(ran.arguments[name]): value for name, value in written.arguments.items()}
    kept = {name: slots[value] for name, value in new.arguments.items() if isinstance(value, str) and value in slots}
    return new.model_copy(update=kept | ({"cart": written.cart} if new.cart and written.cart else {}))
