"""Everything that can be done to a page. Every interface turns its input into these."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field

from openfang.core.data import Data
from openfang.core.requests import Write

_POINT = re.compile(r"\s*@(\d{1,5}(?:\.\d+)?), ?(\d{1,5}(?:\.\d+)?)\s*")


class Fingerprint(Data, frozen=True):
    """An element described so that it can be found again on a later load of the page."""

    role: str
    name: str = ""
    near: str = ""  # what tells it from its twins: its card's title, its row, its form's heading
    attributes: dict[str, str] = Field(default_factory=dict)
    frame: str = ""

    def tied_to(self, *, name: str | None = None, near: str = "") -> "Fingerprint":
        """The same control of whichever record has that name or cell, with nothing that is this record's alone."""
        kept = {key: value for key, value in self.attributes.items() if key in ("tag", "type", "twins")}
        attributes = kept | {"twins": kept.get("twins", "1")} if near else kept
        return self.model_copy(update={"name": name or self.name, "near": near, "attributes": attributes})


class Target(Data, frozen=True):
    """Which element is meant. Give one of the ways."""

    query: str | None = None  # a point (@x,y), a ref, a CSS selector or visible text, tried in that order
    ref: str | None = None
    css: str | None = None
    text: str | None = None
    label: str | None = None
    role: str | None = None
    name: str | None = None  # narrows `role`
    exact: bool = False
    point: tuple[float, float] | None = None
    fingerprint: Fingerprint | None = None

    @property
    def coordinates(self) -> tuple[float, float] | None:
        written = _POINT.fullmatch(self.query or "")
        return (float(written[1]), float(written[2])) if written else self.point


class Navigate(Data, frozen=True):
    op: Literal["navigate"] = "navigate"
    url: str


class History(Data, frozen=True):
    op: Literal["history"] = "history"
    move: Literal["back", "forward", "reload"]


class Click(Data, frozen=True):
    op: Literal["click"] = "click"
    target: Target
    button: Literal["left", "middle", "right"] = "left"
    count: int = Field(default=1, ge=1, le=3)


class Fill(Data, frozen=True):
    """Replace a field's value. On a select it chooses that option."""

    op: Literal["fill"] = "fill"
    target: Target
    text: str = Field(repr=False)
    submit: bool = False
    old: str = Field(default="", repr=False)  # the one part of the value to replace, if not all
    append: bool = False  # the text goes after what the field holds


class Type(Data, frozen=True):
    """Send keystrokes to the target, or to whatever has the focus."""

    op: Literal["type"] = "type"
    target: Target | None = None
    text: str = Field(repr=False)
    submit: bool = False


class Select(Data, frozen=True):
    op: Literal["select"] = "select"
    target: Target
    option: str


class Check(Data, frozen=True):
    op: Literal["check"] = "check"
    target: Target
    checked: bool = True


class Hover(Data, frozen=True):
    op: Literal["hover"] = "hover"
    target: Target


class Focus(Data, frozen=True):
    op: Literal["focus"] = "focus"
    target: Target


class Press(Data, frozen=True):
    op: Literal["press"] = "press"
    target: Target | None = None
    key: str


class Scroll(Data, frozen=True):
    """With only a target, bring it into view. With `to` or `by`, scroll the target's area, or the page."""

    op: Literal["scroll"] = "scroll"
    target: Target | None = None
    to: Literal["top", "bottom", "up", "down"] | None = None
    by: int | None = None


class Drag(Data, frozen=True):
    op: Literal["drag"] = "drag"
    target: Target
    onto: Target  # several points (@x,y @x,y) are one stroke through them

    @property
    def stops(self) -> list[Target]:
        written = self.onto.query or ""
        is_stroke = written and not _POINT.sub("", written)
        return [Target(query=point[0]) for point in _POINT.finditer(written)] if is_stroke else [self.onto]


class Upload(Data, frozen=True):
    op: Literal["upload"] = "upload"
    target: Target
    paths: list[str]


class AnswerDialog(Data, frozen=True):
    op: Literal["dialog"] = "dialog"
    accept: bool
    text: str | None = Field(default=None, repr=False)


class Evaluate(Data, frozen=True):
    op: Literal["evaluate"] = "evaluate"
    code: str


class Wait(Data, frozen=True):
    """`value` is the CSS selector, the text or the URL pattern. `seconds` is the pause, or else the timeout."""

    op: Literal["wait"] = "wait"
    until: Literal["time", "selector", "text", "url", "load", "network"]
    value: str = ""
    seconds: float = Field(default=10, ge=0, le=600)


class SwitchTab(Data, frozen=True):
    op: Literal["tab"] = "tab"
    index: int


Action = Annotated[
    Navigate
    | History
    | Click
    | Fill
    | Type
    | Select
    | Check
    | Hover
    | Focus
    | Press
    | Scroll
    | Drag
    | Upload
    | AnswerDialog
    | Evaluate
    | Wait
    | SwitchTab,
    Field(discriminator="op"),
]


NOW_COVERED = "The rest of the page is now covered."  # as js/outline/changes.js says it
NO_CHANGE = "Nothing changed on the page."


class Outcome(Data, frozen=True):
    """What an action led to, once the page had settled."""

    url: str
    title: str
    changes: str  # for a model: the outline of a new page, else only the lines that changed
    navigated: bool = False
    new_view: bool = False  # `changes` is a whole outline, as after a change of view in a single-page app
    status: int | None = None  # of the document, after a navigation
    element: Fingerprint | None = None
    submitted: bool = False  # it posted something to the page's own site, be that only a search or a sign-in
    writes: list[Write] = Field(default_factory=list)  # what it sent that may have changed something, to any site
    dialog: str | None = None
    alerts: list[str] = Field(default_factory=list)  # what the page said in alert() boxes
    downloads: list[str] = Field(default_factory=list)
    result: Any = None  # of `Evaluate`
    warnings: list[str] = Field(default_factory=list)
