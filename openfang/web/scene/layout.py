"""Where things are drawn."""

from typing import Literal, NamedTuple

# The page's subject, a dialog over it, the site's menus and side columns, or suggestions of other things.
Region = Literal["main", "dialog", "frame", "related"]


class Box(NamedTuple):
    """In pixels from the document's top left corner."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def shares_line_with(self, other: "Box") -> bool:
        overlap = min(self.bottom, other.bottom) - max(self.top, other.top)
        return overlap > min(self.height, other.height) / 2

    def shares_column_with(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    def gap_to(self, other: "Box") -> tuple[int, int]:
        """The space between them, from top to bottom and then from side to side. It sorts the nearest first."""
        vertical = max(self.top - other.bottom, other.top - self.bottom, 0)
        return vertical, max(self.left - other.right, other.left - self.right, 0)


def around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
