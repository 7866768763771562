"""config.toml."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from openfang.core.approvals import USUAL_CHANNELS, Channel
from openfang.core.data import Data, Json
from openfang.core.errors import UserError
from openfang.core.money import Money
from openfang.core.policy import DEFAULT_DOWNLOAD_MB
from openfang.core.urls import web_url
from openfang.host.config.manifest import ManifestTable
from openfang.host.config.safety_keys import refuse_misplaced_keys, safety_key_like, where_to_write
from openfang.host.config.spending_caps import read_cap, read_currency, write_cap
from openfang.host.config.toml_edits import editing, set_key
from openfang.host.config.toml_file import read_toml, validated
from openfang.system.home import Home


def _checked_url(text: str) -> str:
    try:
        return web_url(text)
    except UserError as error:
        raise ValueError(str(error).rstrip(".")) from None


def _checked_host(entry: str) -> str:
    """Refuse an entry that can match no host, since it would silently allow nothing or deny nothing."""
    host = re.sub(r"^(?:https?://)?(?:\*?\.)?", "", entry.strip())
    if not re.fullmatch(r"\*|[\da-f]*:[\da-f:.]+|(?:\[[\da-f:.]+\]|[\w.-]+)(?::\d+)?(?:/(?!/)\S*)?", host, re.I):
        raise ValueError(f"{entry!r} is no host; write one such as shop.example, which covers its subdomains")
    return entry


def _as_list(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _checked_cap(value: object, others: ValidationInfo) -> Money:
    return read_cap(value, others.data.get("currency"))


Url = Annotated[str, AfterValidator(_checked_url)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_as_list)]
Hosts = Annotated[tuple[Annotated[str, AfterValidator(_checked_host)], ...], BeforeValidator(_as_list)]
Cap = Annotated[Money, PlainValidator(_checked_cap), PlainSerializer(write_cap)]
CAP_KEYS = ("approvals.max_per_purchase", "approvals.max_per_day")


class SharedTable(ManifestTable, frozen=True):
    """May hold the Rust OpenFang's keys, so only a near miss of one of ours is an error."""

    @model_validator(mode="before")
    @classmethod
    def _no_typo(cls, table: Any) -> Any:
        for key in table.keys() - cls.model_fields.keys() - {"approval"} if isinstance(table, dict) else ():
            if meant := difflib.get_close_matches(key, cls.model_fields, n=1, cutoff=0.85):
                raise ValueError(f"unknown key {key!r}; did you mean {meant[0]!r}")
        return table


class ModelTable(SharedTable, frozen=True):
    provider: str | None = None
    model: str | None = None
    api_key_env: str | None = None
    base_url: Url | None = None
    context_window: int | None = Field(default=None, ge=2048)
    timeout_seconds: float = Field(default=300, gt=0)


class Domains(Data, frozen=True):
    allow: Hosts = ()
    deny: Hosts = ()


class ApprovalsTable(Data, frozen=True):
    channels: Annotated[tuple[Channel, ...], BeforeValidator(_as_list)] = USUAL_CHANNELS
    expire_hours: float = Field(default=24, gt=0, le=24 * 365)
    ask_before: Literal["payments", "submits"] = "payments"
    currency: Annotated[str, AfterValidator(read_currency)] | None = None  # before the caps, which need it
    max_per_purchase: Cap | None = None
    max_per_day: Cap | None = None

    @property
    def caps(self) -> dict[str, Money]:
        """Those that are set. A bare number is in `currency`."""
        written = {"max_per_purchase": self.max_per_purchase, "max_per_day": self.max_per_day}
        return {name: Money(cap.amount, cap.currency or self.currency) for name, cap in written.items() if cap}


class Budget(SharedTable, frozen=True):
    usd_per_task: float = Field(default=1, ge=0)
    usd_per_day: float = Field(default=5, ge=0)
    tokens_per_task: int = Field(default=1_000_000, ge=1)  # also holds a model whose price is unknown


class Notify(Data, frozen=True):
    urls: Texts = Field(default=(), repr=False)


class TelegramTable(SharedTable, frozen=True):
    api_url: Url = "https://api.telegram.org"


class Server(SharedTable, frozen=True):
    public_url: Url | None = None
    idle_seconds: float = Field(default=600, gt=0)
    browser_idle_seconds: float = Field(default=300, gt=0)


class Retention(Data, frozen=True):
    days: float = Field(default=90, gt=0, le=36_500)
    screenshots_mb: float = Field(default=1000, ge=0)


class WorkersTable(Data, frozen=True):
    per_site: int = Field(default=4, ge=1)  # tasks at once, over all workers
    lease_seconds: float = Field(default=30, ge=2, le=3600)  # silent for this long, a worker counts as dead


class Search(Data, frozen=True):
    provider: Literal["auto", "ddgs", "searxng", "brave"] = "auto"
    url: Url | None = None
    api_key_env: str = "BRAVE_API_KEY"


class Files(Data, frozen=True):
    allow: Texts = ()
    max_download_mb: float = Field(default=DEFAULT_DOWNLOAD_MB, gt=0)


class MainFile(SharedTable, frozen=True):
    timezone: str | None = None
    default_model: ModelTable = ModelTable()
    fallback_model: ModelTable = ModelTable()
    sites: dict[str, Url] = Field(default_factory=dict)
    domains: Domains = Domains()
    approvals: ApprovalsTable = ApprovalsTable()
    budget: Budget = Budget()
    notify: Notify = Notify()
    telegram: TelegramTable = TelegramTable()
    server: Server = Server()
    retention: Retention = Retention()
    workers: WorkersTable = WorkersTable()
    search: Search = Search()
    files: Files = Files()

    def sites_in(self, request: str) -> dict[str, str]:
        """Those of `sites` that it names."""
        return {
            name: url for name, url in self.sites.items() if re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", request)
        }

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str | None) -> str | None:
        try:
            return name and ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{name!r} is no time zone; write one such as Europe/Berlin") from None


def read_main_file(home: Home) -> MainFile:
    return _checked_file(read_toml(home.config_file), home.config_file)


def get_value(file: MainFile, key: str) -> object:
    _check_key(key)
    table, _, name = key.partition(".")
    value = file.model_dump(mode="json")[table]
    return value.get(name) if name else value


def set_value(home: Home, key: str, text: str) -> None:
    """Change one key and keep every other; an empty text removes it."""
    annotation = _check_key(key)
    with editing(home, home.config_file) as tables:
        set_key(tables, key, text if annotation == str | None or key.startswith("sites.") else _literal(text))
        file = _checked_file(tables, home.config_file)
        value = get_value(file, key)
        is_worded_cap = key in CAP_KEYS and isinstance(_literal(text), str)  # "$100" keeps the currency that it has now
        if text and (is_worded_cap or isinstance(value, list)):
            set_key(tables, key, value)


def _checked_file(tables: Json, path: Path) -> MainFile:
    refuse_misplaced_keys(tables, path, read={tuple(key.split(".")) for key in _known_keys()})
    return validated(MainFile, tables, path)


def _literal(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return text


def _known_keys() -> dict[str, object]:
    known: dict[str, object] = {}
    for name, field in MainFile.model_fields.items():
        known[name] = field.annotation
        if isinstance(field.default, BaseModel):
            known |= {f"{name}.{inner}": f.annotation for inner, f in type(field.default).model_fields.items()}
    return known


def _check_key(key: str) -> object:
    known = _known_keys()
    if key in known or get_origin(known.get(key.partition(".")[0])) is dict:
        return known.get(key)
    if safety_key := safety_key_like(key):
        raise UserError(f"There is no key {key!r}.", fix=where_to_write(safety_key))
    meant = difflib.get_close_matches(key, known, n=1)
    raise UserError(
        f"There is no key {key!r}.", fix=f"Did you mean {meant[0]}?" if meant else "See `openfang config show`."
    )
