"""Secrets, each bound to the origins where it may be typed."""

import asyncio
import base64
import contextlib
import re
import threading
import time
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from pydantic import Field, TypeAdapter

from openfang.core.data import Data, now
from openfang.core.errors import NotFoundError, UserError
from openfang.core.secret_answers import secrets_in_answer
from openfang.core.secret_words import CARD_CODE, PASSWORD, SECOND_FACTOR, in_names
from openfang.core.secrets import SecretKind, is_card_number, placeholder
from openfang.core.tasks import NAME_PATTERN
from openfang.core.urls import origin_of, web_url
from openfang.host.vault import totp
from openfang.host.vault.command import SecretCommand
from openfang.host.vault.sealed_file import SealedFile, VaultLocked
from openfang.system.home import Home

ABSORBED_LIFETIME = timedelta(hours=48)  # outlasts an approval, so that a checkout can be rebuilt
_TOTP_MARGIN = 3  # a code about to expire would be refused by the time it arrives
BOT = "bot/"  # before a messenger's name, as the service of its token
_KEY = "key:"  # no name of a secret has a colon
_KIND_BY_NAME: dict[SecretKind, str] = {
    "totp": in_names(SECOND_FACTOR, "seed"),
    "card_code": in_names(CARD_CODE),
    "password": in_names(PASSWORD, "pass", r"pin\b"),
    "text": r"user|e?mail|name|exp|iban|phone",
}


class VaultEntry(Data, frozen=True):
    """A secret, less its value."""

    name: str
    kind: SecretKind
    origins: list[str]
    expires_at: datetime | None = None
    refused: bool = False  # a site said that it is wrong
    http_user: str | None = None  # it is this user's password for HTTP sign-in, and not for a form
    program: str | None = None  # whose command gives the value

    @property
    def is_user_name(self) -> bool:
        return self.kind == "text" and bool(re.search("(?i)user|mail", self.name))


class Secret(VaultEntry, frozen=True):
    value: str = Field(repr=False)  # empty where a command gives it
    command: SecretCommand | None = Field(default=None, repr=False)

    @property
    def entry(self) -> VaultEntry:
        return VaultEntry(**self.model_dump(exclude={"value", "command"}))


_SECRETS = TypeAdapter(list[Secret], config={"hide_input_in_errors": True})


class Vault:
    """Its plain methods may touch the disk or the keyring. Once `entries` has run, `secrets` waits for neither."""

    def __init__(self, home: Home) -> None:
        self.why_locked = ""  # as of the last try
        self._file = SealedFile(home)
        self._lock = threading.RLock()
        self._loaded: dict[str, Secret] = {}
        self._version: object = None
        self._given_out: dict[str, str] = {}  # names by value, of what is in no file; never stored

    def secrets(self) -> dict[str, Secret]:
        """What may be typed into a page: nothing while it is locked, and never the keys of services."""
        with contextlib.suppress(VaultLocked):
            if not self.why_locked:
                return {name: secret for name, secret in self._everything().items() if not name.startswith(_KEY)}
        return {}

    def values_to_mask(self) -> dict[str, str]:
        """Return every value that must not be shown, with the name of its secret."""
        return self._given_out | {secret.value: name for name, secret in self.secrets().items() if secret.value}

    async def value_of(self, secret: Secret) -> str:
        """What to give a site now. Raises CommandFailed."""
        value = secret.value
        if secret.command:
            value = _value_among(await secret.command.lines(), secret.kind)
            self._given_out = self._given_out | {value: secret.name}
        if secret.http_user:
            header = base64.b64encode(f"{secret.http_user}:{value}".encode()).decode()
            self._given_out = self._given_out | {header: secret.name}
        if secret.kind != "totp" or (secret.command and _is_code(value)):
            return value
        codes = totp.generator(value)
        if (left := -time.time() % codes.interval) < _TOTP_MARGIN:
            await asyncio.sleep(left)
        return codes.now()

    def service_keys(self) -> dict[str, str]:
        """Return the stored API keys by service, such as a model's provider."""
        everything = self._everything().items()
        return {name.removeprefix(_KEY): secret.value for name, secret in everything if name.startswith(_KEY)}

    def set_service_key(self, service: str, key: str) -> None:
        self.put(Secret(name=_KEY + service, kind="password", origins=[], value=key))

    def remove_service_key(self, service: str) -> None:
        if not self._drop(_KEY + service):
            raise NotFoundError(f"No key is stored for {service!r}.", fix="See `openfang keys list`.")

    def unlock(self) -> None:
        """Read the vault's file, or raise VaultLocked."""
        self._everything()

    def _everything(self) -> dict[str, Secret]:
        try:
            if self._file.version():
                self._file.unlock()  # outside the lock, which readers on the event loop take too
            with self._lock:
                if (version := self._file.version()) != self._version:
                    stored = _SECRETS.validate_json(self._file.read() or b"[]")
                    self._loaded, self._version = {secret.name: secret for secret in stored}, version
                loaded = self._loaded
        except VaultLocked as error:
            self.why_locked = str(error)
            raise
        self.why_locked = ""
        return {name: secret for name, secret in loaded.items() if not secret.expires_at or secret.expires_at > now()}

    def entries(self) -> list[VaultEntry]:
        """List the secrets without their values. Tries to unlock the vault first, and is empty if that fails."""
        with contextlib.suppress(VaultLocked):
            self.unlock()
        return [secret.entry for _, secret in sorted(self.secrets().items())]

    def names(self) -> list[str]:
        return [entry.name for entry in self.entries()]

    def set(
        self,
        name: str,
        value: str,
        origins: Iterable[str],
        kind: SecretKind | None = None,
        http_user: str | None = None,
    ) -> VaultEntry:
        secret = _new_secret(name, origins, kind, http_user)
        if not value:
            raise UserError("The secret is empty.", fix="Type it at the prompt, or pipe it in.")
        if not (kind or http_user):
            secret = secret.model_copy(update={"kind": _guess_kind(name, value)})
        if secret.kind == "totp":
            totp.generator(value)
        self.put(secret.model_copy(update={"value": value}))
        return secret.entry

    async def set_command(
        self,
        name: str,
        command: SecretCommand,
        origins: Iterable[str],
        kind: SecretKind | None = None,
        http_user: str | None = None,
    ) -> VaultEntry:
        """Store a command that prints the secret, after trying it once.

        Only the command line may call this, since the caller gets to run a program.
        """
        secret = _new_secret(name, origins, kind, http_user)
        lines = await command.lines()
        kind = secret.kind if kind or http_user else _guess_kind(name, lines[0])
        if kind == "totp" and not _is_code(value := _value_among(lines, kind)):
            totp.generator(value)
        secret = secret.model_copy(update={"kind": kind, "command": command, "program": command.program})
        await asyncio.to_thread(self.put, secret)
        return secret.entry

    def put(self, secret: Secret) -> None:
        with self._changing():
            self._save({**self._everything(), secret.name: secret})

    def remove(self, name: str) -> None:
        if name.startswith(_KEY) or not self._drop(name):
            raise NotFoundError(f"The vault holds no {name!r}.", fix="See `openfang vault list`.")

    def _drop(self, name: str) -> bool:
        with self._changing():
            secrets = self._everything()
            if was_there := secrets.pop(name, None) is not None:
                self._save(secrets)
            return was_there

    def export(self) -> bytes:
        """Every secret, in clear. A command stays on this machine: only its entry goes, so that it can be missed."""
        secrets = (secret.model_copy(update={"command": None}) for secret in self._everything().values())
        return _SECRETS.dump_json(list(secrets), exclude_defaults=True)

    def merge(self, exported: bytes, *, drop_others: bool = False) -> list[str]:
        """Take in another vault's export, and return the names of its commands that this vault lacks.

        No command is taken over or replaced, and a password that a site has refused stays refused.
        `drop_others` removes what the export lacks, except what was said in a running task.
        """
        offered = _SECRETS.validate_json(exported)
        theirs = {secret.name: secret for secret in offered if not (secret.program or secret.command)}
        with self._changing():
            ours = self._everything()
            merged = {name: secret for name, secret in ours.items() if secret.expires_at or not drop_others} | theirs
            for name, secret in ours.items():
                is_unchanged = name in theirs and theirs[name].value == secret.value
                if secret.command or (secret.refused and is_unchanged):
                    merged[name] = secret
            if merged != ours:
                self._save(merged)
        return sorted({secret.name for secret in offered} - merged.keys())

    async def absorb(self, text: str, origins: Iterable[str], question: str = "") -> str:
        """Swap the secrets in a message for placeholders. With no origin, each is bound where it is first typed."""
        for found in reversed(secrets_in_answer(question, text)):
            name = await asyncio.to_thread(self._keep, found.kind, found.value, _origins(origins))
            text = text[: found.start] + placeholder(name) + text[found.end :]
        return text

    def _keep(self, kind: SecretKind, value: str, origins: list[str]) -> str:
        with self._changing():
            secrets = self.secrets()
            same = (s.name for s in secrets.values() if s.expires_at and (s.value, s.origins) == (value, origins))
            unused = (name for number in range(1, len(secrets) + 2) if (name := f"{kind}-{number}") not in secrets)
            name = next(same, None) or next(unused)
            self.put(Secret(name=name, kind=kind, origins=origins, value=value, expires_at=now() + ABSORBED_LIFETIME))
            return name

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        self.unlock()
        with self._lock, self._file.locked():
            yield

    def _save(self, secrets: dict[str, Secret]) -> None:
        self._file.write(_SECRETS.dump_json(list(secrets.values()), exclude_defaults=True))
        self._loaded, self._version = secrets, self._file.version()


def _new_secret(name: str, origins: Iterable[str], kind: SecretKind | None, http_user: str | None) -> Secret:
    """Check the name, the origins and the user, and return a secret with no value yet."""
    if not re.fullmatch(NAME_PATTERN, name):
        raise UserError(f"{name!r} cannot name a secret.", fix="Use letters, digits, dots and dashes.")
    if not (bound := _origins(origins)):
        raise UserError("A secret needs the site where it may be typed.", fix="Add --origin https://shop.example.")
    if http_user is not None and not (http_user and http_user.isprintable() and ":" not in http_user):
        raise UserError("That is no user name for HTTP sign-in.", fix="Give the name alone, with no colon.")
    if http_user and kind not in (None, "password"):
        raise UserError(f"HTTP sign-in takes a password, and not a {kind}.", fix="Leave --kind out.")
    return Secret(name=name, kind=kind or "password", origins=bound, http_user=http_user, value="")


def _origins(addresses: Iterable[str]) -> list[str]:
    return sorted({origin_of(web_url(address)) for address in addresses})


def _guess_kind(name: str, value: str) -> SecretKind:
    if totp.is_link(value):
        return "totp"
    if is_card_number(value):
        return "card"
    return next((kind for kind, words in _KIND_BY_NAME.items() if re.search(words, name, re.I)), "password")


def _value_among(lines: list[str], kind: SecretKind) -> str:
    """Pick the value from a manager's output: the first line, or a link for codes among the notes after it."""
    if kind == "totp":
        return next(filter(totp.is_link, lines), lines[0])
    return lines[0]


def _is_code(value: str) -> bool:
    """Whether it is a one-time code and no seed. Some managers keep the seed, and print the current code."""
    return bool(re.fullmatch(r"[0-9]{6,8}", value))
