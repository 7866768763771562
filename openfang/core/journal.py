"""What happened in a task, as typed entries in order. Whatever code needs to know about a task, it asks here."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from openfang.core.actions import Action, Fingerprint
from openfang.core.data import Data
from openfang.core.errors import Need
from openfang.core.requests import Write, refusal_among
from openfang.core.results import Status, TraceStep
from openfang.core.snapshot import Snapshot

# What a tool does. "page": one action, as a person would take it. "skill": many, which it chooses itself.
# "reads": it only finds something out. "local": it changes something on this machine. "outside": nobody knows.
Effect = Literal["page", "skill", "reads", "local", "outside"]
APPROVED = "approved"  # in place of a call's id, for what a yes carried out after the model's last words
Claim = Literal["answered", "changed", "failed"]  # what an answer says of its task


class FieldState(Data, frozen=True):
    """What a field held when its form was sent. Of a text, only whether it had words."""

    name: str
    label: str
    type: str
    value: str = ""  # of a checkbox or a radio button
    chosen: str = ""  # the label of the option, or its own label if it is ticked
    has_words: bool = False


class Acted(Data, frozen=True):
    """An action that went through the door, with secrets as placeholders."""

    entry: Literal["acted"] = "acted"
    call: str = ""  # the id of the tool call that took it
    action: Action
    element: Fingerprint | None = None
    url_before: str
    url: str
    title: str
    status: int | None = None  # of the page that it loaded
    changed_page: bool = False
    checked: bool | None = None  # the state in which it left a checkbox or a switch
    appended: str | None = None  # all that it did to a longer text was to add this at the end
    retypes: bool = False  # it typed much of a longer text again, as that stood then
    form: list[FieldState] = Field(default_factory=list)  # that it sent
    is_press: bool = False  # of a button or a switch
    adds_to_cart: bool = False
    signs_in: bool = False
    is_in_ledger: bool = False  # as a form that was about to be sent
    stored: bool = False  # the page changed what it keeps in the browser
    writes: list[Write] = Field(default_factory=list)
    downloads: list[str] = Field(default_factory=list)

    @property
    def moved(self) -> bool:
        return self.url != self.url_before


class Followed(Data, frozen=True):
    """What the last action led to only after the page had settled, such as an autosave."""

    entry: Literal["followed"] = "followed"
    writes: list[Write] = Field(default_factory=list)
    downloads: list[str] = Field(default_factory=list)


class Called(Data, frozen=True):
    """A tool call begins. Its arguments and its result are in the conversation."""

    entry: Literal["called"] = "called"
    call: str
    effect: Effect
    replayable: bool


class Traced(Data, frozen=True):
    """A tool call has ended, or stopped for a person."""

    entry: Literal["traced"] = "traced"
    step: TraceStep


class Read(Data, frozen=True):
    """Text from outside was put before the model."""

    entry: Literal["read"] = "read"
    call: str = ""
    source: str
    trusted: bool = False
    page: Snapshot | None = None  # as code reads it, where a model may take its answer from it


class Paused(Data, frozen=True):
    entry: Literal["paused"] = "paused"
    need: Need


class Answered(Data, frozen=True):
    """A person let the task go on."""

    entry: Literal["answered"] = "answered"
    approval: str | None = None
    paid: bool = False


class SentBack(Data, frozen=True):
    """An answer did not hold, and the model was asked once more."""

    entry: Literal["sent_back"] = "sent_back"
    doubts: list[str]


class Finished(Data, frozen=True):
    entry: Literal["finished"] = "finished"
    status: Status
    was_interrupted: bool = False  # its process ended under it
    claim: Claim | None = None
    doubts: list[str] = Field(default_factory=list)  # what the answer says, and nothing bears out


JournalEntry = Annotated[
    Acted | Followed | Called | Traced | Read | Paused | Answered | SentBack | Finished, Field(discriminator="entry")
]
E = TypeVar("E", bound=Data)


def of_call(happened: Iterable[Acted | Followed], call: str) -> list[Acted | Followed]:
    """Mark the actions among them as taken by that tool call."""
    return [each.model_copy(update={"call": call}) if isinstance(each, Acted) else each for each in happened]


class Journal(Data, frozen=True):
    entries: list[JournalEntry] = Field(default_factory=list)

    def of(self, kind: type[E]) -> list[E]:
        return [entry for entry in self.entries if isinstance(entry, kind)]

    def acted_in(self, call: str) -> list[Acted]:
        return [acted for acted in self.of(Acted) if acted.call == call]

    def consequences(self) -> Iterator[Acted | Followed]:
        return (entry for entry in self.entries if isinstance(entry, Acted | Followed))

    @property
    def has_sent(self) -> bool:
        return any(entry.writes for entry in self.consequences())

    @property
    def refusal(self) -> str:
        """Why the site did not take the last thing that was sent, if it did not."""
        sendings = [entry.writes for entry in self.consequences() if entry.writes]
        return refusal_among(sendings[-1]) if sendings else ""

    @property
    def downloads(self) -> list[str]:
        return [path for entry in self.consequences() for path in entry.downloads]

    @property
    def has_read_pages(self) -> bool:
        """Whether anything that the model was shown may have been written by a page."""
        return any(not read.trusted for read in self.of(Read))

    @property
    def trace(self) -> list[TraceStep]:
        return [traced.step for traced in self.of(Traced)]

    @property
    def pages(self) -> list[Snapshot]:
        return [read.page for read in self.of(Read) if read.page]

    @property
    def ending(self) -> Finished | None:
        last = self.entries[-1] if self.entries else None
        return last if isinstance(last, Finished) else None

    @property
    def was_cut_off(self) -> bool:
        """Its process died, so its last action may be missing."""
        return not self.entries or not isinstance(self.entries[-1], Paused | Finished)
