"""What a batch may hold. All of it is checked before its first step runs."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from openfang.core.data import Data
from openfang.core.errors import UserError
from openfang.core.urls import web_url


def _address(text: str) -> str:
    try:
        return web_url(text)
    except UserError as error:
        raise ValueError(str(error).removesuffix(".")) from None


WebUrl = Annotated[str, AfterValidator(_address)]
Ref = Annotated[int, Field(strict=True, ge=0, lt=10**12)]
Flag = Annotated[bool, Field(strict=True)]


class NavigateStep(Data, frozen=True):
    op: Literal["navigate"]
    url: WebUrl


class SnapshotStep(Data, frozen=True):
    op: Literal["snapshot"]


class ClickStep(Data, frozen=True):
    op: Literal["click"]
    ref: Ref


class TypeStep(Data, frozen=True):
    op: Literal["type"]
    ref: Ref
    text: str = Field(repr=False)
    submit: Flag = False


class SelectStep(Data, frozen=True):
    op: Literal["select"]
    ref: Ref
    value: str


class ScrollStep(Data, frozen=True):
    op: Literal["scroll"]
    to: Literal["ref", "top", "bottom"]
    ref: Ref | None = None

    @model_validator(mode="after")
    def _names_its_ref(self) -> Self:
        if self.to == "ref" and self.ref is None:
            raise ValueError('"to": "ref" needs a ref')
        return self


class PressKeyStep(Data, frozen=True):
    op: Literal["pressKey"]
    key: str = Field(min_length=1)


class WaitForStep(Data, frozen=True):
    op: Literal["waitFor"]
    what: Literal["navigation", "idle", "ref"] = Field(alias="for")
    ref: Ref | None = None

    @model_validator(mode="after")
    def _names_its_ref(self) -> Self:
        if self.what == "ref" and self.ref is None:
            raise ValueError('"for": "ref" needs a ref')
        return self


class AssertStep(Data, frozen=True):
    op: Literal["assert"]
    ref: Ref
    exists: Flag = True


class ExtractStep(Data, frozen=True):
    op: Literal["extract"]
    ref: Ref
    name: str = Field(alias="as", min_length=1)


class GetHtmlStep(Data, frozen=True):
    op: Literal["getHtml"]
    ref: Ref
    name: str = Field(default="html", alias="as", min_length=1)


class WaitStep(Data, frozen=True):
    op: Literal["wait"]
    ms: float = Field(strict=True, ge=0, le=600_000)


BatchStep = Annotated[
    NavigateStep
    | SnapshotStep
    | ClickStep
    | TypeStep
    | SelectStep
    | ScrollStep
    | PressKeyStep
    | WaitForStep
    | AssertStep
    | ExtractStep
    | GetHtmlStep
    | WaitStep,
    Field(discriminator="op"),
]


class Batch(Data, frozen=True):
    url: WebUrl | None = None
    steps: list[BatchStep] = Field(max_length=1000)
    allow_domains: list[Annotated[str, Field(pattern=r"\S")]] | None = Field(default=None, min_length=1)
    timeout: int | None = Field(default=None, ge=1, le=3_600_000, description="For the whole batch, in milliseconds.")
    confirm_payment: bool = Field(default=False, description="The person's yes to the question that this click raised.")

    @model_validator(mode="after")
    def _a_yes_is_one_click(self) -> Self:
        changing = [
            step.op
            for step in self.steps
            if isinstance(step, NavigateStep | ClickStep | TypeStep | SelectStep | PressKeyStep)
        ]
        if self.confirm_payment and (self.url or changing != ["click"]):
            raise ValueError(
                "--confirm-payment takes exactly one click, and no url, navigate, type, select or pressKey"
            )
        return self
