"""A running task's record: its steps, its journal, and the result that its events add up to."""

import time
from collections.abc import Sequence
from typing import Any

from openfang.core.conversation import Conversation, Reply, Step, ToolCall, ToolResult
from openfang.core.events import Emit, Event, ModelCalled, PageVisited, PhaseChanged, ScreenshotTaken, StepDone, Warned
from openfang.core.journal import Acted, Followed, Journal, JournalEntry, Traced
from openfang.core.results import Phase, TaskResult, TaskWarning, Usage
from openfang.core.tasks import Task

SKIPPED = ToolResult(ok=False, text="Not run, because the call before it failed or had to wait.")
INTERRUPTED = ToolResult(ok=False, text="The task stopped during this call. Look before repeating it.")
CHECKOUT_APPROVED = "The user said yes to checking out, and the checkout is open. Go on to the final order button."
DEGRADING = ("fallback_model", "typing_refused")  # warnings which mean that it worked with less than it wanted


class Record:
    def __init__(self, task: Task, publish: Emit) -> None:
        self.task = task
        self._publish = publish
        self.phase: Phase | None = None
        self._clock_start = time.monotonic() - task.result.seconds  # the clock stood still while it waited

    @property
    def conversation(self) -> Conversation:
        return self.task.conversation

    @property
    def result(self) -> TaskResult:
        return self.task.result

    @property
    def open_call(self) -> ToolCall | None:
        """The call that is running, or that stopped for a person."""
        step = self.conversation.steps[-1] if self.conversation.steps else None
        return step.reply.calls[len(step.results)] if step and len(step.results) < len(step.reply.calls) else None

    def emit(self, event: Event) -> None:
        self.count(event)
        self._publish(event)

    def count(self, event: Event) -> None:
        match event:
            case PageVisited():
                self.update(pages_visited=self.result.pages_visited + 1)
            case ScreenshotTaken(path=path):
                self.update(screenshots=[*self.result.screenshots, path])
            case StepDone(step=step):
                self.note(Traced(step=step))
                self.update(trace=self.task.journal.trace)
            case Warned(code=code, message=message):
                warnings = dict.fromkeys([*self.result.warnings, TaskWarning(code=code, message=message)])
                self.update(warnings=list(warnings), degraded=self.result.degraded or code in DEGRADING)

    def enter(self, phase: Phase) -> None:
        if phase != self.phase:
            self.phase = phase
            self.emit(PhaseChanged(phase=phase))

    def update(self, **fields: Any) -> None:
        fields["seconds"] = round(time.monotonic() - self._clock_start, 2)
        self.task = self.task.model_copy(update={"result": self.result.model_copy(update=fields)})

    def update_conversation(self, **fields: Any) -> None:
        self.task = self.task.model_copy(update={"conversation": self.conversation.model_copy(update=fields)})

    def add_reply(self, reply: Reply) -> None:
        self.update_conversation(steps=[*self.conversation.steps, Step(reply=reply)])
        self.add_usage(reply.usage)

    def add_usage(self, usage: Usage) -> None:
        if usage.model_calls:
            self.update(usage=self.result.usage + usage)
            self.emit(ModelCalled(call=usage, usage=self.result.usage))

    def note(self, *entries: JournalEntry) -> None:
        journal = Journal.model_construct(entries=[*self.task.journal.entries, *entries])
        self.task = self.task.model_copy(update={"journal": journal})

    def note_happened(self, happened: Sequence[Acted | Followed], call: str = "") -> None:
        self.note(*(each.model_copy(update={"call": call}) if isinstance(each, Acted) else each for each in happened))

    def add_result(self, result: ToolResult) -> None:
        self._change_last_step(results=[*self.conversation.steps[-1].results, result])

    def skip_open_calls(self) -> None:
        while self.open_call:
            self.add_result(SKIPPED)

    def close_open_calls(self) -> None:
        if self.open_call:
            self.add_result(INTERRUPTED)
        self.skip_open_calls()

    def add_aside(self, text: str, *, from_user: bool = False, page: str = "") -> None:
        if not self.conversation.steps:
            self.update_conversation(request=f"{self.conversation.request}\n{text}")
            return
        step = self.conversation.steps[-1]
        self._change_last_step(
            aside=f"{step.aside}\n{text}".strip(), from_user=from_user or step.from_user, page=page or step.page
        )

    def add_steering(self, text: str) -> None:
        self.add_aside(f"The user adds: {text}", from_user=True)
        if self.conversation.steps:
            self._change_last_step(steering=text)

    def add_checkout(self, page: str) -> None:
        self.add_aside(CHECKOUT_APPROVED, page=page)
        self._change_last_step(checkout_approved=True)

    def _change_last_step(self, **fields: Any) -> None:
        *before, last = self.conversation.steps
        self.update_conversation(steps=[*before, last.model_copy(update=fields)])
