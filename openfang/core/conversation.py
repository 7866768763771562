"""A task's history as typed steps. The prompt, the trace and a workflow are all derived from it."""

from typing import Any

from pydantic import Field

from openfang.core.actions import Action, Fingerprint
from openfang.core.data import Data, Json, new_id
from openfang.core.purchases import Purchase
from openfang.core.results import Usage


class ToolCall(Data, frozen=True):
    id: str = Field(default_factory=lambda: f"call_{new_id()}")
    name: str
    arguments: Json = Field(default_factory=dict)
    malformed: str | None = None  # why the arguments could not be read
    provider_fields: Json = Field(default_factory=dict)  # opaque, and sent back as they came


class Performed(Data, frozen=True):
    """An action that went through the door, with secrets as placeholders."""

    action: Action
    element: Fingerprint | None = None
    url_before: str
    url: str
    title: str
    submitted: bool = False
    adds_to_cart: bool = False


class Glance(Data, frozen=True):
    """A page that a model looked at, as code reads it."""

    lines: list[str] = Field(default_factory=list)
    items: list[Json] = Field(default_factory=list)
    product: Json | None = None
    controls: list[str] = Field(default_factory=list)  # the names of what can be clicked or chosen

    @property
    def choices(self) -> list[str]:
        """All that would differ if something had become possible."""
        return [*self.lines, *self.controls]


class ToolResult(Data, frozen=True):
    ok: bool = True
    text: str  # what a model reads
    note: str = ""  # said by us and not by a page, so it stands outside the fence
    data: Any = None  # the same as JSON, for the planner, replay and watches
    from_page: bool = False  # holds untrusted text, so it is fenced
    image: str | None = None  # the path of a screenshot that a vision model asked to see
    page: str = ""  # the outline of the page on which a skill failed
    performed: list[Performed] = Field(default_factory=list)
    glance: Glance | None = None

    @property
    def facts(self) -> Json:
        """`data`, where it is an object."""
        return self.data if isinstance(self.data, dict) else {}


class Reply(Data, frozen=True):
    """A model's turn. With no calls it ends the task, and `text` is the answer."""

    text: str = ""
    calls: list[ToolCall] = Field(default_factory=list)
    data: Any = None
    failed: bool = False  # the answer says that the task could not be done
    usage: Usage = Usage()
    provider_fields: Json = Field(default_factory=dict)


class Step(Data, frozen=True):
    reply: Reply
    results: list[ToolResult] = Field(default_factory=list)  # one for each call, in order
    held: list[Performed] = Field(default_factory=list)  # done by the call that now waits for a person
    aside: str = ""  # what the user, or the loop, said after it
    page: str = ""  # an outline that goes with the aside
    from_user: bool = False  # the user had a say in the aside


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
    glance: Glance | None = None
    remembered: dict[str, str] = Field(default_factory=dict)
    named_in_memory: list[str] = Field(default_factory=list)  # hosts in the facts that the user gave
    granted: list[str] = Field(default_factory=list)  # what the user consented to
    asking: str | None = None  # the consent that the task waits for
    notes: str = ""  # the date, the site names and the vault's placeholders
    purchases: dict[str, Purchase] = Field(default_factory=dict)  # what was asked for, by shop
    inherits_page_text: bool = False  # through the chat's earlier answers, or a note that was taken from a page
    saw_internet: bool = False  # as of its last stop
    steps: list[Step] = Field(default_factory=list)

    @property
    def has_read_pages(self) -> bool:
        """Whether anything that the model is shown may have been written by a page."""
        began_with_page = self.inherits_page_text or self.opening or any(exchange.url for exchange in self.earlier)
        saw_outline = any(step.page for step in self.steps)
        return bool(began_with_page) or saw_outline or any(result.from_page for result in self.results)

    @property
    def results(self) -> list[ToolResult]:
        return [result for step in self.steps for result in step.results]


CHECKOUT_APPROVED = "The user said yes to checking out, and the checkout is open. Go on to the final order button."
