"""The one object for a task while it runs. The loop, a workflow and every tool work on it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from openfang.core.approvals import Approval
from openfang.core.conversation import Conversation, Reply, Step, ToolCall, ToolResult
from openfang.core.errors import NeedsConsent, OpenFangError
from openfang.core.events import Event, ModelCalled, PageVisited, PhaseChanged, ScreenshotTaken, StepDone, Warned
from openfang.core.journal import Claim, Journal, JournalEntry, Read, Traced
from openfang.core.results import Phase, Status, TaskResult, TaskWarning, TraceStep, Usage
from openfang.core.secrets import mask
from openfang.core.tasks import Task, TaskSpec
from openfang.core.text import one_line
from openfang.core.urls import hosts_in, is_address
from openfang.host.models.choice import BUILTIN
from openfang.host.store.memory import USER

if TYPE_CHECKING:
    from openfang.host.config import Config
    from openfang.host.models.model import Model
    from openfang.host.services import Services
    from openfang.host.tools.tool import Tool, ToolTopic

SKIPPED = ToolResult(ok=False, text="Not run, because the call before it failed or had to wait.")
CUT_OFF_CALL = ToolResult(ok=False, text="The task stopped during this call. Look before repeating it.")
DEGRADING = ("fallback_model", "typing_refused")  # warnings which mean that it worked with less than it wanted
PERSONAL_FACTS = 500


class TaskEnd(NamedTuple):
    """How code, and not the model, ends a task."""

    status: Status
    answer: str
    was_interrupted: bool = False  # its process ended under it


STOPPED = TaskEnd("cancelled", "Stopped.")


def interrupted(status: Status) -> TaskEnd:
    answer = "OpenFang stopped while this task ran. Its last step may have gone through: check the site."
    return TaskEnd(status, answer, was_interrupted=True)


class Halted(OpenFangError):
    """The task reached a limit."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class AnswerFindings:
    """What came of holding an answer against the journal."""

    claim: Claim
    faults: list[str] = field(default_factory=list)  # these fail the task
    doubts: list[str] = field(default_factory=list)  # these are quoted in its warnings


class RunningTask:
    """A task from its start, or from a pause, to its next stop.

    A hand whose tools need more than this, such as a page, has a subclass that fills in the moments at the end.
    """

    job: asyncio.Task[TaskResult]  # which goes on whether or not anyone waits for it

    def __init__(self, record: Task, services: Services, config: Config, model: Model, tools: Sequence[Tool]) -> None:
        self.record = record  # all that is stored of it
        self.id = record.id
        self.services = services
        self.store = services.store
        self.config = config
        self.model = model
        self.tools = {tool.name: tool for tool in tools}
        self.phase: Phase | None = None
        self.user_words = record.user_words
        self.steering: list[str] = []  # what the user has typed since the model's last turn
        self.personal: dict[str, str] = {}  # the remembered facts that the user gave
        # From then on, the model may be following a page's orders.
        self.has_read_pages = record.journal.has_read_pages or bool(record.result.url)
        self.requested_end = STOPPED  # what it reports if it is cancelled
        self.is_stopping = False
        self._publish = services.bus.emitter(record.page_key, record.id)
        self._clock_start = time.monotonic() - record.result.seconds  # the clock stood still while it waited

    @property
    def spec(self) -> TaskSpec:
        return self.record.spec

    @property
    def conversation(self) -> Conversation:
        return self.record.conversation

    @property
    def journal(self) -> Journal:
        return self.record.journal

    @property
    def result(self) -> TaskResult:
        return self.record.result

    @property
    def hand(self) -> str:
        return self.config.hand.manifest.id

    @property
    def language_model(self) -> Model | None:
        return None if self.model.name == BUILTIN else self.model

    @property
    def model_decides(self) -> bool:
        """Whether a language model chooses the steps, rather than the planner or a workflow."""
        return self.spec.model != BUILTIN and not self.spec.replay

    @property
    def origin(self) -> str:
        """Where a fact that is recorded now came from."""
        return self.url if self.has_read_pages and self.url else f"task:{self.id}"

    @property
    def open_call(self) -> ToolCall | None:
        """The call that is running, or that stopped for a person."""
        step = self.conversation.steps[-1] if self.conversation.steps else None
        if step and len(step.results) < len(step.reply.calls):
            return step.reply.calls[len(step.results)]
        return None

    async def wait(self) -> TaskResult:
        """Its result at its next stop."""
        return await asyncio.shield(self.job)

    def stop(self, end: TaskEnd = STOPPED) -> None:
        if not self.is_stopping:
            self.requested_end = end
            self.job.cancel()

    async def save(self) -> None:
        await self.store.tasks.save(self.record)

    def require_consent(self, grant: str, question: str) -> None:
        """Stop for a yes or a no, unless the user has granted this already."""
        if grant not in self.conversation.granted:
            raise NeedsConsent(grant, f"{question} (yes/no)")

    # Keeping the record

    def emit(self, event: Event) -> None:
        self.count(event)
        self._publish(event)

    def count(self, event: Event) -> None:
        """Add an event to the result's figures."""
        match event:
            case PageVisited():
                self.update(pages_visited=self.result.pages_visited + 1)
            case ScreenshotTaken(path=path):
                self.update(screenshots=[*self.result.screenshots, path])
            case StepDone(step=step):
                self.note(Traced(step=step))
                self.update(trace=self.journal.trace)
            case Warned(code=code, message=message):
                warnings = dict.fromkeys([*self.result.warnings, TaskWarning(code=code, message=message)])
                self.update(warnings=list(warnings), degraded=self.result.degraded or code in DEGRADING)

    def enter(self, phase: Phase) -> None:
        if phase != self.phase:
            self.phase = phase
            self.emit(PhaseChanged(phase=phase))

    def update(self, **fields: Any) -> None:
        """Change fields of the result."""
        fields["seconds"] = round(time.monotonic() - self._clock_start, 2)
        self.record = self.record.model_copy(update={"result": self.result.model_copy(update=fields)})

    def update_conversation(self, **fields: Any) -> None:
        self.record = self.record.model_copy(update={"conversation": self.conversation.model_copy(update=fields)})

    def update_last_step(self, **fields: Any) -> None:
        *before, last = self.conversation.steps
        self.update_conversation(steps=[*before, last.model_copy(update=fields)])

    def note(self, *entries: JournalEntry) -> None:
        journal = Journal.model_construct(entries=[*self.journal.entries, *entries])
        self.record = self.record.model_copy(update={"journal": journal})

    def note_reading(self, read: Read) -> None:
        self.note(read)
        self.has_read_pages = True

    def add_reply(self, reply: Reply) -> None:
        self.update_conversation(steps=[*self.conversation.steps, Step(reply=reply)])
        self.add_usage(reply.usage)

    def add_usage(self, usage: Usage) -> None:
        if usage.model_calls:
            self.update(usage=self.result.usage + usage)
            self.emit(ModelCalled(call=usage, usage=self.result.usage))

    def add_result(self, result: ToolResult) -> None:
        self.update_last_step(results=[*self.conversation.steps[-1].results, result])

    def skip_open_calls(self) -> None:
        while self.open_call:
            self.add_result(SKIPPED)

    def add_aside(self, text: str, *, from_user: bool = False, outline: str = "") -> None:
        """Tell the model something after its last step."""
        if not self.conversation.steps:
            self.update_conversation(request=f"{self.conversation.request}\n{text}")
            return
        step = self.conversation.steps[-1]
        aside = f"{step.aside}\n{text}".strip()
        self.update_last_step(aside=aside, from_user=from_user or step.from_user, page=outline or step.page)

    # The moments: a task opens, a call ended, an answer is proposed, the task closes

    async def prepare(self) -> None:
        """Load what is never stored with a task. It runs at the start, and after each pause."""
        if self.spec.use_memory:
            facts = await self.store.memory.recent(self.hand, source=USER, limit=PERSONAL_FACTS)
            self.personal = {fact.key: fact.value for fact in reversed(facts) if not is_address(fact.value)}

    async def open(self) -> None:
        """The task begins. A start address, such as an alert's, is only told to the model."""
        if url := self.spec.url:
            self.update_conversation(notes=f"{self.conversation.notes}\nThe task is about {one_line(url, 500)}")
            self.note_reading(Read(source=url))

    async def reopen(self, stopped: TaskResult) -> None:
        """The task goes on after a limit, a failure or a question."""

    async def call_ended(self, call: ToolCall, result: ToolResult | None, step: TraceStep) -> TraceStep:
        """Return the call's line of the trace. There is no result if the call stopped the task."""
        if result and result.from_page:
            self.note_reading(Read(call=call.id, source=result.facts.get("url") or call.name))
        return step

    def check_answer(self, reply: Reply) -> AnswerFindings:
        found = self.services.toolkit.check_answer(self.record, reply)
        if found.claim != "failed" and (site := self._site_never_seen()):
            return AnswerFindings(found.claim, faults=[f"{site} has not been opened, so the answer rests on nothing."])
        return found

    async def answer_accepted(self, reply: Reply) -> None:
        """The task is about to end with this answer. Raising NeedsHuman makes it ask something first."""

    async def close(self) -> None:
        """The task ends or pauses. Whatever is noted now is stored with it."""

    # What the host asks of a task between those moments

    @property
    def url(self) -> str:
        """The address that the task is at, if it has one."""
        return ""

    def mask(self, text: str) -> str:
        """Put placeholders in place of secrets."""
        return mask(text, self.services.vault.values_to_mask())

    def hear(self, text: str) -> None:
        """Take note that the user has said this."""
        self.user_words.insert(-1, text)

    def wanted_topics(self) -> set[ToolTopic]:
        """The topics of tools that the task may need, besides those that the request's words show."""
        return set()

    def has_reached_goal(self) -> bool:
        """Whether something other than the model's word says that the task is done."""
        return False

    async def look_first(self) -> None:
        """Give the conversation what the task starts from."""

    async def observe(self) -> str:
        """What the task's tools have before them now, for the model."""
        return ""

    def note_actions(self, call_id: str = "") -> None:
        """Write what the tools have done into the journal."""

    async def finish_work(self) -> None:
        """Wait for what the last calls have set going."""

    async def enter_code(self, code: str) -> bool:
        """Use a one-time code that a person was sent. False if nothing asks for one."""
        return False

    async def bank_outcome(self) -> Approval | None:
        """The payment whose bank asked for the person, as it stands now."""
        return None

    def _site_never_seen(self) -> str | None:
        """Return a site that the request names, if no page is open and no call has worked."""
        request = self.conversation.request
        if self.url or any(result.ok for result in self.conversation.results):
            return None
        return next(iter([*hosts_in(request), *self.config.file.sites_in(request)]), None)
