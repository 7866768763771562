"""A page as data: what a reading is run on, whether the page is open or was recorded."""

from pydantic import Field

from openfang.core.data import Data, Json

Row = dict[str, str]  # a column's name, and the cell's text
LINK = "link"  # the column that holds where a row leads


class RecordList(Data, frozen=True):
    """A table, or any run of like elements."""

    key: str  # "table", or the markup that its rows share
    under: str = ""  # its caption, or the heading before it
    columns: list[str]
    rows: list[Row]
    is_layout: bool = False  # a menu, or the boxes in which the page's lists stand
    is_cut: bool = False  # it has more rows than were read


class Snapshot(Data, frozen=True):
    language: str = ""
    lines: list[str] = Field(default_factory=list)
    pairs: list[tuple[str, str]] = Field(default_factory=list)  # a label, and the value that stands with it
    marks: dict[str, str] = Field(default_factory=dict)  # short texts, by the id or class that only their element has
    lists: list[RecordList] = Field(default_factory=list)
    items: list[Json] = Field(default_factory=list)  # products
    product: Json | None = None
    controls: list[str] = Field(default_factory=list)  # the names of what can be clicked or chosen

    @property
    def choices(self) -> list[str]:
        """All that would differ if something had become possible."""
        return [*self.lines, *self.controls]
