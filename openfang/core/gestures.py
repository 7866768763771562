"""What a person does to a page through the live view. A place is given as fractions of the view's width and height."""

from typing import Annotated, Literal

from pydantic import Field

from openfang.core.data import Data

Fraction = Annotated[float, Field(ge=0, le=1)]


class Position(Data, frozen=True):
    x: Fraction
    y: Fraction
    ms: float = Field(default=0, ge=0, le=30_000)  # since the button went down

    def within(self, view: tuple[int, int]) -> tuple[float, float]:
        return self.x * view[0], self.y * view[1]


class Stroke(Data, frozen=True):
    """From pressing the button to letting go: a click, a long press or a drag."""

    kind: Literal["stroke"] = "stroke"
    path: list[Position] = Field(min_length=1, max_length=500)


class Wheel(Data, frozen=True):
    kind: Literal["wheel"] = "wheel"
    at: Position
    by: float = Field(ge=-10_000, le=10_000)
    across: float = Field(default=0, ge=-10_000, le=10_000)


class Typing(Data, frozen=True):
    kind: Literal["text"] = "text"
    text: str = Field(min_length=1, max_length=1000, pattern=r"^[^\x00-\x1f]+$", repr=False)  # may be a password


class Key(Data, frozen=True):
    kind: Literal["key"] = "key"
    key: str = Field(
        pattern=r"^(Enter|Backspace|Delete|Page(Up|Down)|ControlOrMeta\+[az]"
        r"|(Shift\+)?(Tab|Home|End|Arrow(Up|Down|Left|Right)))$"
    )


class Resize(Data, frozen=True):
    """Lays the page out for the person's own screen, until a task goes on with it."""

    kind: Literal["size"] = "size"
    width: int = Field(ge=240, le=2000)
    height: int = Field(ge=240, le=2000)


class DialogAnswer(Data, frozen=True):
    kind: Literal["dialog"] = "dialog"
    accept: bool


Input = Stroke | Wheel | Typing | Key
Gesture = Annotated[Input | DialogAnswer | Resize, Field(discriminator="kind")]
