"""What a task's model is told and says, step by step. The prompt is rendered from it."""

from typing import Any

from pydantic import Field

from openfang.core.data import Data, Json, new_id
from openfang.core.journal import Claim
from openfang.core.purchases import Purchase
from openfang.core.results import Usage
from openfang.core.snapshot import Snapshot


class ToolCall(Data, frozen=True):
    id: str = Field(default_factory=lambda: f"call_{new_id()}")
    name: str
    arguments: Json = Field(default_factory=dict)
    as_sent: Json | None = None  # the name and the arguments that the model wrote, if it went through another tool
    malformed: str | None = None  # why the arguments could not be read
    provider_fields: Json = Field(default_factory=dict)  # opaque, and sent back as they came


class ToolResult(Data, frozen=True):
    ok: bool = True
    text: str  # what a model reads
    note: str = ""  # said by us and not by a page, so it stands outside the fence
    data: Any = None  # the same as JSON, for the planner, replay and watches
    from_page: bool = False  # holds untrusted text, so it is fenced
    image: str | None = None  # the path of a screenshot that a vision model asked to see
    page: str = ""  # the outline of the page on which a skill failed
    opened_page: bool = False  # later results are differences from this one's outline
    snapshot: Snapshot | None = Field(default=None, exclude=True)  # what it read, on its way to the journal

    @property
    def facts(self) -> Json:
        """`data`, where it is an object."""
        return self.data if isinstance(self.data, dict) else {}


class Compaction(Data, frozen=True):
    """How a prompt tells the first steps of a long task: as a report in its first message."""

    steps: int = 0  # how many are told that way
    dropped: int = 0  # of those, how many are left out
    shrunk: int = 0  # and how many, with the dropped ones, get a line at most
    cap: int | None = None  # on the characters of any other result in it
    earlier: int | None = None  # how many earlier messages of the chat are kept; None is all


class Prompted(Data, frozen=True):
    """The prompt that a reply answers, so that the next can begin with just that, in any process."""

    compaction: Compaction
    messages: int
    digest: str


class Ending(Data, frozen=True):
    """An answer that came with a reply's calls. It stands if they all work, and the last shows those words."""

    answer: str
    shows: str


class Reply(Data, frozen=True):
    """A model's turn. With no calls it ends the task, and `text` is the answer."""

    text: str = ""
    calls: list[ToolCall] = Field(default_factory=list)
    data: Any = None
    failed: bool = False  # the answer says that the task could not be done
    claim: Claim | None = None  # how the task went, where the model said so
    ending: Ending | None = None
    is_cut_off: bool = False
    doubts: list[str] = Field(default_factory=list)  # what the answer says, and nothing bears out
    usage: Usage = Usage()
    provider_fields: Json = Field(default_factory=dict)
    prompted: Prompted | None = None


class Step(Data, frozen=True):
    reply: Reply
    results: list[ToolResult] = Field(default_factory=list)  # one for each call, in order
    aside: str = ""  # what the user, or the loop, said after it
    page: str = ""  # an outline that goes with the aside
    from_user: bool = False  # the user had a say in the aside
    steering: str = ""  # the last thing that they added while it ran
    checkout_approved: bool = False


class Exchange(Data, frozen=True):
    """An earlier message in the same chat."""

    request: str
    answer: str
    data: Any = None
    url: str = ""


class Conversation(Data, frozen=True):
    request: str
    earlier: list[Exchange] = Field(default_factory=list)
    url: str = ""  # the page that was open when the task began
    opening: str = ""  # that page's outline
    remembered: dict[str, str] = Field(default_factory=dict)
    named_in_memory: list[str] = Field(default_factory=list)  # hosts in the facts that the user gave
    granted: list[str] = Field(default_factory=list)  # what the user consented to
    asking: str | None = None  # the consent that the task waits for
    notes: str = ""  # the date, the site names and the vault's placeholders
    purchases: dict[str, Purchase] = Field(default_factory=dict)  # what was asked for, by shop
    saw_internet: bool = False  # as of its last stop
    offered: list[str] | None = None  # the tools that its model is shown
    cursor: Json | None = None  # of a workflow's run
    proposal: str = ""  # what its model proposed for making it a workflow
    steps: list[Step] = Field(default_factory=list)

    @property
    def results(self) -> list[ToolResult]:
        return [result for step in self.steps for result in step.results]
