"""The installed hands, and the user's choices for each in `hands/ID.toml`."""

import functools
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from openfang.core.data import Data, Json
from openfang.core.errors import UserError
from openfang.core.secrets import is_credential
from openfang.core.text import one_line
from openfang.host.config.manifest import Agent, Manifest, Requirement, Setting, read_manifest
from openfang.host.config.safety_keys import refuse_misplaced_keys
from openfang.host.config.toml_edits import editing, set_key
from openfang.host.config.toml_file import read_toml, validated
from openfang.system.files import make_private_folder
from openfang.system.home import Home, bundled

# These are enforced, so a model need not be told of them.
SETTINGS_FOR_CODE = ("headless", "approval_mode", "max_pages_per_task", "default_wait", "screenshot_on_action")
MAX_SETTING_CHARS = 2000


class BrowserTable(Data, frozen=True):
    executable_path: str | None = None
    proxy: str | None = Field(default=None, repr=False)
    user_agent: str | None = None
    args: tuple[str, ...] = ()


class AgentTable(Data, frozen=True):
    browser: BrowserTable = BrowserTable()
    max_iterations: int | None = Field(default=None, ge=1, le=1000)


class Choices(Data, frozen=True):
    active: bool | None = None  # None: never switched on or off
    settings: Json = Field(default_factory=dict)
    agent: AgentTable = AgentTable()


@dataclass(frozen=True)
class InstalledHand:
    manifest: Manifest
    choices: Choices
    settings: dict[str, str]

    @property
    def agent(self) -> Agent:
        """The manifest's, with the user's choice for each of the hand's own settings at the end of its prompt."""
        lines = [
            f"- {setting.label} ({setting.key}): {one_line(value, MAX_SETTING_CHARS)}"
            for setting in self.manifest.settings
            if setting.key not in SETTINGS_FOR_CODE and (value := self._value_to_show(setting))
        ]
        if not lines:
            return self.manifest.agent
        prompt = "\n".join([self.manifest.agent.system_prompt.strip(), "", "The user's settings:", *lines])
        return self.manifest.agent.model_copy(update={"system_prompt": prompt})

    def _value_to_show(self, setting: Setting) -> str:
        value = self.settings[setting.key]
        is_free_text = setting.setting_type == "text" and value != ""
        if is_free_text and any(is_credential(name, value) for name in (setting.key, setting.label)):
            return "(a secret, which is not shown)"
        return value

    def describe(self, tools: Sequence[str]) -> Json:
        """`tools` are the names that the manifest's list comes to."""
        browser = self.choices.agent.browser.model_dump(mode="json", exclude_defaults=True)
        if "proxy" in browser:
            browser["proxy"] = re.sub(r"[^/]*@", "***@", browser["proxy"])
        about = self.manifest.model_dump(include={"id", "name", "description", "category", "icon", "requires"})
        return about | {
            "tools": list(tools),
            "active": bool(self.choices.active),
            "settings": self.settings,
            "browser": browser,
        }

    def require(self, environ: Mapping[str, str]) -> None:
        if unmet := self.unmet(environ):
            raise UserError(f"The hand {self.manifest.id} needs {unmet[0].label} ({unmet[0].check_value}).")

    def unmet(self, environ: Mapping[str, str]) -> list[Requirement]:
        def is_met(need: Requirement) -> bool:
            if need.requirement_type == "binary":
                return shutil.which(need.check_value, path=environ.get("PATH")) is not None
            return bool(environ.get(need.check_value))

        return [need for need in self.manifest.requires if not need.optional and not is_met(need)]


def hand_folders(home: Home) -> dict[str, Path]:
    """By id. A hand that the user installed takes the place of a bundled one."""
    return {
        path.parent.name: path.parent for root in (bundled("hands"), home.hands) for path in root.glob("*/HAND.toml")
    }


def load_hand(home: Home, hand_id: str) -> InstalledHand:
    manifest, path = _manifest(home, hand_id), _choices_file(home, hand_id)
    return _combine(manifest, read_toml(path), path)


def update_hand(home: Home, hand_id: str, *, active: bool | None = None, values: Json | None = None) -> None:
    """Change settings or `agent.*` keys; an empty value restores the default."""
    manifest, path = _manifest(home, hand_id), _choices_file(home, hand_id)
    with editing(home, path) as tables:
        if active is not None:
            tables["active"] = active
        changes = {place: value for key, value in (values or {}).items() for place in _places_of(key, tables)}
        for place, value in changes.items():
            set_key(tables, place, value)
        settings = _combine(manifest, tables, path).settings
        for place, value in changes.items():
            if value != "" and (key := place.removeprefix("settings.")) in settings:
                set_key(tables, place, settings[key])


def _places_of(key: str, tables: Json) -> list[str]:
    """A setting is changed where the file has it."""
    if key in BrowserTable.model_fields:
        return [f"agent.browser.{key}"]
    if "." in (key := key.removeprefix("settings.")):
        return [key]
    if key in Choices.model_fields or key not in tables:
        return [f"settings.{key}"]
    return [key, f"settings.{key}"] if key in _settings_in(tables) else [key]


def _settings_in(tables: Json) -> Json:
    return settings if isinstance(settings := tables.get("settings"), dict) else {}


def install_hand(home: Home, folder: Path) -> Manifest:
    manifest = read_manifest(folder)
    destination = home.hands / manifest.id
    if destination.resolve() != folder.resolve():
        make_private_folder(destination)
        for name in ("HAND.toml", "SKILL.md"):
            if (folder / name).is_file():
                shutil.copyfile(folder / name, destination / name)
    return manifest


def _choices_file(home: Home, hand_id: str) -> Path:
    return home.hands / f"{hand_id}.toml"


def _manifest(home: Home, hand_id: str) -> Manifest:
    folders = hand_folders(home)
    if hand_id not in folders:
        raise UserError(f"There is no hand {hand_id!r}.", fix=f"Installed: {', '.join(sorted(folders))}.")
    return _cached_manifest(folders[hand_id], (folders[hand_id] / "HAND.toml").stat().st_mtime_ns)


@functools.lru_cache(maxsize=16)
def _cached_manifest(folder: Path, _modified: int) -> Manifest:
    return read_manifest(folder)


def _with_settings_gathered(written: Json, path: Path) -> Json:
    """Move the settings that stand at the top of the file under [settings]."""
    tables = dict(written)
    loose = {key: tables.pop(key) for key in written if key not in Choices.model_fields}
    if not isinstance(settings := tables.get("settings", {}), dict):
        raise UserError(f"{path}: settings must be a table.", fix="Write [settings] on a line of its own.")
    return tables | {"settings": loose | settings}


def _combine(manifest: Manifest, written: Json, path: Path) -> InstalledHand:
    tables = _with_settings_gathered(written, path)
    known = {setting.key: setting for setting in manifest.settings}
    refuse_misplaced_keys(tables, path, read={("settings", key) for key in known})
    choices = validated(Choices, tables, path)
    if unknown := choices.settings.keys() - known.keys():
        raise UserError(f"{path}: unknown setting {min(unknown)!r}.", fix=f"The settings are {', '.join(known)}.")
    settings = {}
    for key, setting in known.items():
        try:
            settings[key] = setting.normalised(choices.settings.get(key, setting.default))
        except ValueError as error:
            fix = f"Try `openfang hand config {manifest.id} --set {key}={setting.normalised(setting.default)}`."
            raise UserError(f"{path}: {error}.", fix=fix) from None
    return InstalledHand(manifest, choices, settings)
