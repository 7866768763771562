"""Secrets, each bound to the origins where it may be typed."""

import asyncio
import re
import threading
from collections.abc import Iterable
from datetime import datetime, timedelta

import pyotp
from pydantic import Field, TypeAdapter

from openfang.core.data import Data, now
from openfang.core.errors import NotFoundError, UserError
from openfang.core.home import Home
from openfang.core.secret_answers import secrets_in_answer
from openfang.core.secrets import SecretKind, is_card_number, placeholder
from openfang.core.tasks import NAME_PATTERN
from openfang.core.urls import origin_of, web_url
from openfang.vault.sealed_file import SealedFile

ABSORBED_LIFETIME = timedelta(hours=48)  # outlasts an approval, so that a checkout can be rebuilt
_KEY = "key:"  # no name of a secret has a colon
_KIND_BY_NAME: dict[SecretKind, str] = {
    "totp": r"t?otp|2fa|mfa|seed",
    "card_code": r"cv[cv]|csc|card.?code",
    "password": r"pass|pwd|pin\b",
    "text": r"user|e?mail|name|exp|iban|phone",
}


class Entry(Data, frozen=True):
    """A secret, less its value."""

    name: str
    kind: SecretKind
    origins: list[str]
    expires_at: datetime | None = None
    refused: bool = False  # a site said that it is wrong


class Secret(Entry, frozen=True):
    value: str = Field(repr=False)

    def to_type(self) -> str:
        return _generator(self.value).now() if self.kind == "totp" else self.value


_SECRETS = TypeAdapter(list[Secret], config={"hide_input_in_errors": True})


class Vault:
    """Every method but `absorb` may touch the disk or the keyring; once `secrets` has run, reading touches neither."""

    def __init__(self, home: Home) -> None:
        self._file = SealedFile(home)
        self._lock = threading.RLock()
        self._loaded: dict[str, Secret] = {}
        self._version: object = None

    def secrets(self) -> dict[str, Secret]:
        """What may be typed into a page. The keys of services are not among them."""
        return {name: secret for name, secret in self._everything().items() if not name.startswith(_KEY)}

    def service_keys(self) -> dict[str, str]:
        """By service, such as a model's provider."""
        everything = self._everything().items()
        return {name.removeprefix(_KEY): secret.value for name, secret in everything if name.startswith(_KEY)}

    def set_service_key(self, service: str, key: str) -> None:
        self.put(Secret(name=_KEY + service, kind="password", origins=[], value=key))

    def remove_service_key(self, service: str) -> None:
        if not self._drop(_KEY + service):
            raise NotFoundError(f"No key is stored for {service!r}.", fix="See `openfang keys list`.")

    def _everything(self) -> dict[str, Secret]:
        with self._lock:
            if (version := self._file.version()) != self._version:
                self._loaded = {secret.name: secret for secret in _SECRETS.validate_json(self._file.read() or b"[]")}
                self._version = version
            return {
                name: secret
                for name, secret in self._loaded.items()
                if not secret.expires_at or secret.expires_at > now()
            }

    def entries(self) -> list[Entry]:
        return [Entry(**secret.model_dump(exclude={"value"})) for _, secret in sorted(self.secrets().items())]

    def names(self) -> list[str]:
        return sorted(self.secrets())

    def set(self, name: str, value: str, origins: Iterable[str], kind: SecretKind | None = None) -> Entry:
        if not re.fullmatch(NAME_PATTERN, name):
            raise UserError(f"{name!r} cannot name a secret.", fix="Use letters, digits, dots and dashes.")
        if not value:
            raise UserError("The secret is empty.", fix="Type it at the prompt, or pipe it in.")
        if not (bound := _origins(origins)):
            raise UserError("A secret needs the site where it may be typed.", fix="Add --origin https://shop.example.")
        secret = Secret(name=name, kind=kind or _guess_kind(name, value), origins=bound, value=value)
        try:
            secret.to_type()
        except ValueError:
            raise UserError("That is not a TOTP seed.", fix="Give the base32 key or the otpauth:// link.") from None
        self.put(secret)
        return Entry(**secret.model_dump(exclude={"value"}))

    def put(self, secret: Secret) -> None:
        with self._lock, self._file.locked():
            self._save({**self._everything(), secret.name: secret})

    def remove(self, name: str) -> None:
        if name.startswith(_KEY) or not self._drop(name):
            raise NotFoundError(f"The vault holds no {name!r}.", fix="See `openfang vault list`.")

    def _drop(self, name: str) -> bool:
        with self._lock, self._file.locked():
            secrets = self._everything()
            if was_there := secrets.pop(name, None) is not None:
                self._save(secrets)
            return was_there

    def export(self) -> bytes:
        """Every secret, in clear."""
        return _SECRETS.dump_json(list(self._everything().values()))

    def merge(self, exported: bytes, *, drop_others: bool = False) -> None:
        """A password that a site has refused stays refused. `drop_others` spares what was said in a running task."""
        theirs = {secret.name: secret for secret in _SECRETS.validate_json(exported)}
        with self._lock, self._file.locked():
            ours = self._everything()
            merged = {name: secret for name, secret in ours.items() if secret.expires_at or not drop_others} | theirs
            for name, secret in ours.items():
                if secret.refused and name in theirs and theirs[name].value == secret.value:
                    merged[name] = secret
            if merged != ours:
                self._save(merged)

    async def absorb(self, text: str, origins: Iterable[str], question: str = "") -> str:
        """Swap the secrets in a message for placeholders. With no origin, each is bound where it is first typed."""
        for found in reversed(secrets_in_answer(question, text)):
            name = await asyncio.to_thread(self._keep, found.kind, found.value, _origins(origins))
            text = text[: found.start] + placeholder(name) + text[found.start + len(found.value) :]
        return text

    def _keep(self, kind: SecretKind, value: str, origins: list[str]) -> str:
        with self._lock, self._file.locked():
            secrets = self.secrets()
            same = (s.name for s in secrets.values() if s.expires_at and (s.value, s.origins) == (value, origins))
            unused = (name for number in range(1, len(secrets) + 2) if (name := f"{kind}-{number}") not in secrets)
            name = next(same, None) or next(unused)
            self.put(Secret(name=name, kind=kind, origins=origins, value=value, expires_at=now() + ABSORBED_LIFETIME))
            return name

    def _save(self, secrets: dict[str, Secret]) -> None:
        self._file.write(_SECRETS.dump_json(list(secrets.values())))
        self._loaded, self._version = secrets, self._file.version()


def _origins(addresses: Iterable[str]) -> list[str]:
    return sorted({origin_of(web_url(address)) for address in addresses})


def _guess_kind(name: str, value: str) -> SecretKind:
    if value.startswith("otpauth://"):
        return "totp"
    if is_card_number(value):
        return "card"
    return next((kind for kind, words in _KIND_BY_NAME.items() if re.search(words, name, re.I)), "password")


def _generator(seed: str) -> pyotp.TOTP:
    generator = pyotp.parse_uri(seed) if seed.startswith("otpauth://") else pyotp.TOTP(seed.replace(" ", ""))
    if not isinstance(generator, pyotp.TOTP):
        raise ValueError("only time-based codes are supported")
    return generator
