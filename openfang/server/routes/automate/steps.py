"""The steps that a batch may hold, and the actions that they become. All are checked before the first one runs."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from openfang.core import actions
from openfang.core.data import Data
from openfang.core.errors import UserError
from openfang.core.urls import web_url
from openfang.web.skills.numbered_outline import target_numbered


def _address(text: str) -> str:
    try:
        return web_url(text)
    except UserError as error:
        raise ValueError(str(error).removesuffix(".")) from None


WebUrl = Annotated[str, AfterValidator(_address)]
Ref = Annotated[int, Field(strict=True, ge=0, lt=10**12)]
Flag = Annotated[bool, Field(strict=True)]


class _ElementStep(Data, frozen=True):
    ref: Ref

    @property
    def target(self) -> actions.Target:
        return target_numbered(self.ref)


class NavigateStep(Data, frozen=True):
    op: Literal["navigate"]
    url: WebUrl

    @property
    def action(self) -> actions.Navigate:
        return actions.Navigate(url=self.url)


class SnapshotStep(Data, frozen=True):
    op: Literal["snapshot"]


class ClickStep(_ElementStep, frozen=True):
    op: Literal["click"]


class TypeStep(_ElementStep, frozen=True):
    op: Literal["type"]
    text: str = Field(repr=False)
    submit: Flag = False

    @property
    def action(self) -> actions.Fill:
        return actions.Fill(target=self.target, text=self.text, submit=self.submit)


class SelectStep(_ElementStep, frozen=True):
    op: Literal["select"]
    value: str

    @property
    def action(self) -> actions.Select:
        return actions.Select(target=self.target, option=self.value)


class ScrollStep(Data, frozen=True):
    op: Literal["scroll"]
    to: Literal["ref", "top", "bottom"]
    ref: Ref | None = None

    @model_validator(mode="after")
    def _names_its_ref(self) -> Self:
        if self.to == "ref" and self.ref is None:
            raise ValueError('"to": "ref" needs a ref')
        return self

    @property
    def action(self) -> actions.Scroll:
        target = None if self.ref is None else target_numbered(self.ref)
        return actions.Scroll(target=target, to=None if self.to == "ref" else self.to)


class PressKeyStep(Data, frozen=True):
    op: Literal["pressKey"]
    key: str = Field(min_length=1)

    @property
    def action(self) -> actions.Press:
        return actions.Press(key=self.key)


class WaitForStep(Data, frozen=True):
    op: Literal["waitFor"]
    what: Literal["navigation", "idle", "ref"] = Field(alias="for")
    ref: Ref | None = None

    @model_validator(mode="after")
    def _names_its_ref(self) -> Self:
        if self.what == "ref" and self.ref is None:
            raise ValueError('"for": "ref" needs a ref')
        return self


class AssertStep(_ElementStep, frozen=True):
    op: Literal["assert"]
    exists: Flag = True


class ExtractStep(_ElementStep, frozen=True):
    op: Literal["extract"]
    name: str = Field(alias="as", min_length=1)


class GetHtmlStep(_ElementStep, frozen=True):
    op: Literal["getHtml"]
    name: str = Field(default="html", alias="as", min_length=1)


class WaitStep(Data, frozen=True):
    op: Literal["wait"]
    ms: float = Field(strict=True, ge=0, le=600_000)

    @property
    def action(self) -> actions.Wait:
        return actions.Wait(until="time", seconds=self.ms / 1000)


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
