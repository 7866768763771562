"""Where a workflow's run is. It is stored with the task, so that any later process can go on from there."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from openfang.core.data import Json
from openfang.web.readings.rows import Rows
from openfang.web.workflows.format import Do, StepPath, Workflow, WorkflowStep


class Block(BaseModel):
    """A block of steps that has been entered."""

    step: int = 0
    items: list[Any] = Field(default_factory=list)  # of a loop over a parameter or over elements
    rows: list[Rows] = Field(default_factory=list)  # of a loop over a reading, one row each
    item: int = 0


class Done(BaseModel):
    """A step that has something to say in the answer."""

    step: Do
    result: int  # the number of the conversation's step that holds it


class Cursor(BaseModel):
    frames: list[Block] = Field(default_factory=lambda: [Block()])
    calls: int = 0  # the steps of the conversation that lie behind it
    readings: dict[str, Json] = Field(default_factory=dict)  # by name: a value, or rows
    done: list[Done] = Field(default_factory=list)
    repairs: int = 0
    repaired: dict[str, list[Do]] = Field(default_factory=dict)  # by the number of the step that they replace
    has_signed_in: bool = False
    has_looked_for_files: bool = False

    @property
    def place(self) -> StepPath:
        return tuple(frame.step for frame in self.frames)

    @property
    def loop_variables(self) -> Json:
        loops = [frame for frame in self.frames if frame.items or frame.rows]
        return {"item": (loops[-1].items or loops[-1].rows)[loops[-1].item]} if loops else {}

    def step_in(self, workflow: Workflow) -> WorkflowStep | None:
        """The step that is next, after leaving the blocks that have ended. None at the end."""
        while self.frames:
            frame, block = self.frames[-1], workflow.block_at(self.place[:-1])
            if frame.step < len(block):
                return block[frame.step]
            if frame.item + 1 < len(frame.items or frame.rows):
                frame.item, frame.step = frame.item + 1, 0
            else:
                self.frames.pop()
                self.advance()
        return None

    def advance(self) -> None:
        if self.frames:
            self.frames[-1].step += 1

    def enter(self, items: Sequence[Any] = ()) -> None:
        is_of_rows = any(isinstance(item, Rows) for item in items)
        self.frames.append(Block(rows=list(items)) if is_of_rows else Block(items=list(items)))

    def start_over(self) -> None:
        self.frames, self.readings, self.done = [Block()], {}, []
