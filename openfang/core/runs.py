"""A request to run one task within budgets: what `openfang run`, REST, MCP and Python all take."""

from typing import Literal, Self

from pydantic import Field, model_validator

from openfang.core.data import Data, Json
from openfang.core.policy import DEFAULT_PROFILE
from openfang.core.results import PageFormat
from openfang.core.tasks import NAME_PATTERN, SecretReferences, TaskSpec

_REFERENCES = {"password_file", "password_env", "cookie_file", "cookie_env"}


class RunRequest(Data, frozen=True):
    task: str = Field(description='What to do, in words; or "workflow:NAME".')
    url: str | None = Field(default=None, description="Where to start.")
    max_steps: int = Field(default=24, ge=1, le=100)
    max_seconds: float = Field(default=180, ge=10, le=600)
    format: PageFormat = Field(default="text", description="Of the final page.")
    max_chars: int | None = Field(default=None, ge=1, le=5_000_000)
    screenshot: Literal["final", "none"] = "final"
    allow_typing: bool = True
    output_schema: Json | None = Field(default=None, description="A JSON Schema for the result's `data`.")
    parameters: Json = Field(default_factory=dict, description="Of a workflow.")
    secret_origin: str | None = Field(default=None, description="The one origin that gets the password or cookie.")
    password_file: str | None = None
    password_env: str | None = None
    cookie_file: str | None = None
    cookie_env: str | None = None
    profile: str = Field(default=DEFAULT_PROFILE, pattern=NAME_PATTERN)
    throwaway: bool = Field(default=False, description="Use a profile that shares and keeps nothing.")
    use_memory: bool = True
    hand: str = "browser"
    model: str | None = None

    @model_validator(mode="after")
    def _secrets_have_an_origin(self) -> Self:
        if bool(self.secret_origin) != any(self.model_dump(include=_REFERENCES).values()):
            raise ValueError("secret_origin goes together with a password or cookie reference")
        return self

    def spec(self) -> TaskSpec:
        shared = self.model_dump(include=TaskSpec.model_fields.keys() - {"profile"})
        references = self.model_dump(include=_REFERENCES)
        secrets = SecretReferences(origin=self.secret_origin, **references) if self.secret_origin else None
        # A login that was given by reference is for this run, and is not left behind in the usual profile.
        throwaway = self.throwaway or (secrets is not None and self.profile == DEFAULT_PROFILE)
        return TaskSpec(**shared, request=self.task, secrets=secrets, profile=None if throwaway else self.profile)
