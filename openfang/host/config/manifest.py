"""HAND.toml: a hand's tools, settings, prompt and metrics."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from openfang.core.answers import SETTING_WORDS
from openfang.core.errors import UserError
from openfang.core.tasks import NAME_PATTERN
from openfang.host.config.safety_keys import refuse_misplaced_keys
from openfang.host.config.toml_file import read_toml, validated

_TOGGLE_WORDS = {word: "true" if is_on else "false" for word, is_on in SETTING_WORDS.items()}


class ManifestTable(BaseModel, frozen=True, hide_input_in_errors=True, coerce_numbers_to_str=True):
    """Unknown keys are let through: the Rust OpenFang shares these files."""


class Requirement(ManifestTable, frozen=True):
    key: str
    label: str
    requirement_type: Literal["binary", "env_var", "api_key"]
    check_value: str
    optional: bool = False
    install: dict[str, str | list[str]] = Field(default_factory=dict)


class SettingOption(ManifestTable, frozen=True):
    value: str
    label: str


class Setting(ManifestTable, frozen=True):
    key: str
    label: str
    description: str = ""
    setting_type: Literal["toggle", "select", "text"]
    default: str | bool = ""
    options: list[SettingOption] = Field(default_factory=list)

    @model_validator(mode="after")
    def _default_is_allowed(self) -> Self:
        self.normalised(self.default)
        return self

    def normalised(self, value: object) -> str:
        """The value as it is stored, however it was spelled."""
        text = str(value).strip()
        if self.setting_type == "text":
            return text
        toggle = self.setting_type == "toggle"
        spellings = _TOGGLE_WORDS if toggle else {option.value.lower(): option.value for option in self.options}
        if (spelling := text.lower().removesuffix(".0")) not in spellings:
            raise ValueError(f"{self.key} is {text!r}, but must be {' or '.join(dict.fromkeys(spellings.values()))}")
        return spellings[spelling]


class Agent(ManifestTable, frozen=True):
    name: str = ""
    provider: str = "default"
    model: str = "default"
    api_key_env: str | None = None
    base_url: str | None = None
    max_tokens: int = Field(default=4096, ge=1)
    temperature: float = Field(default=0.3, ge=0, le=2)
    max_iterations: int = Field(default=60, ge=1, le=1000)
    system_prompt: str


class Metric(ManifestTable, frozen=True):
    label: str
    memory_key: str
    format: str = "number"


class Dashboard(ManifestTable, frozen=True):
    metrics: list[Metric] = Field(default_factory=list)


class Manifest(ManifestTable, frozen=True):
    id: str = Field(pattern=NAME_PATTERN)
    name: str
    description: str = ""
    category: str = ""
    icon: str = ""
    tools: list[str]
    requires: list[Requirement] = Field(default_factory=list)
    settings: list[Setting] = Field(default_factory=list)
    agent: Agent
    dashboard: Dashboard = Dashboard()


def read_manifest(folder: Path) -> Manifest:
    path = folder / "HAND.toml"
    if not path.is_file():
        raise UserError(f"{folder} holds no HAND.toml.", fix="Name the folder of a hand.")
    tables = read_toml(path)
    refuse_misplaced_keys(tables, path, read=())
    return validated(Manifest, tables, path)
