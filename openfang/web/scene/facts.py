"""What the scripts in `engine/js/` read from a page. None of it is trusted, and none of it is a decision."""

from typing import Literal

from pydantic import Field

from openfang.core.data import Data
from openfang.web.scene.fields import FormField
from openfang.web.scene.layout import Box, Region


class Form(Data, frozen=True):
    method: str = "post"
    action: str = ""
    fields: list[FormField] = Field(default_factory=list)
    unsolved: bool = False  # it holds a CAPTCHA that nobody has answered


class PanelFacts(Data, frozen=True):
    """The part of a page that a control belongs to: its dialog, or what stands with it under one heading."""

    titles: list[str] = Field(default_factory=list)
    lines: list[str] = Field(default_factory=list)
    fields: list[FormField] = Field(default_factory=list)
    is_dialog: bool = False
    row: list[str] = Field(default_factory=list)  # the lines of its row, in a table or a list


class Receiver(Data, frozen=True):
    """Whatever will really receive a click or a key."""

    kind: Literal["button", "link", "toggle", "choice", "field"] = "button"
    labels: list[str] = Field(default_factory=list)  # the visible text first
    hint: str = ""  # its id and classes
    href: str = ""
    form: Form | None = None  # the form that it submits
    field: FormField | None = None  # the field that it is, or follows
    near: str = ""
    editorial: bool = False  # in a menu or a headline
    panel: PanelFacts = PanelFacts()
    opened_by: str = ""  # the label of a control that could have paid, and was used just before
    disabled: bool = False
    is_on: bool = False  # a switch or a checkbox, before the click
    box: Box = Box()

    @property
    def label(self) -> str:
        return self.labels[0] if self.labels else "an unnamed control"

    @property
    def address(self) -> str:
        """Where its form is sent, or else where it links to."""
        return self.form.action if self.form else self.href

    @property
    def entered_fields(self) -> list[FormField]:
        """The fields of the form that it submits, or else the one field that it is or follows."""
        if self.form:
            return self.form.fields
        return [self.field] if self.field else []

    @property
    def posts(self) -> bool:
        return self.form is not None and self.form.method == "post"


class Control(Data, frozen=True):
    """A link or a button."""

    ref: str
    name: str
    hints: str  # its id, classes and other names that only a developer sees
    url: str
    action: str  # where its form is sent
    form: str
    submits: bool
    disabled: bool
    chosen: bool
    region: Region
    own: bool  # it is about the page's own product, not a recommended one
    distance: int  # from the page's title
    box: Box = Box()


class Cell(Data, frozen=True):
    """A run of visible text. A `label` names a field, and a `choice` is the label of a radio or a checkbox."""

    text: str
    kind: Literal["text", "link", "button", "heading", "title", "value", "address", "label", "choice"] = "text"
    chrome: bool = False  # in the site's header, menu or footer
    region: Region = "main"
    path: tuple[int, ...] = ()  # the blocks around it, outermost first
    box: Box = Box()
    href: str = ""

    @property
    def is_central(self) -> bool:
        return not self.chrome and self.region in ("main", "dialog")

    def kinship(self, other: "Cell") -> int:
        """How many blocks are around both."""
        pairs = zip(self.path, other.path, strict=False)
        return sum(own == others for own, others in pairs)


class PageFacts(Data, frozen=True):
    url: str = ""
    language: str = ""
    currency: str = ""  # as its structured data declares it
    cells: list[Cell] = Field(default_factory=list)
    fields: list[FormField] = Field(default_factory=list)
    frames: list[str] = Field(default_factory=list)
    links: list[tuple[str, str]] = Field(default_factory=list)  # address and label
    forms: list[tuple[str, str]] = Field(default_factory=list)  # action and the label of a submit button
    # Only a skill's reading has these.
    title: str = ""
    controls: list[Control] = Field(default_factory=list)
    is_drawing: bool = False
    is_covered: bool = False  # by a dialog


class Arrival(Data, frozen=True):
    """A quick look at the page after an action."""

    url: str = ""
    title: str = ""
    text: str = ""
    is_short: bool = True
    digest: int = 0
    markers: list[str] = Field(default_factory=list)
    widgets: list[str] = Field(default_factory=list)
    has_puzzle: bool = False
    fields: list[FormField] = Field(default_factory=list)
    field_count: int = 0
