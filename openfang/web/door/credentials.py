"""Secrets on their way into a page, and out of everything that comes back."""

import asyncio
import json
import re
from collections.abc import Callable
from typing import Any

from openfang.core.errors import ActionError, UserError
from openfang.core.hosts import host_of, is_listed
from openfang.core.secrets import PLACEHOLDER, SecretKind, mask, placeholder
from openfang.core.urls import origin_of
from openfang.host.vault.command import CommandFailed
from openfang.host.vault.vault import Secret, Vault
from openfang.web.engine.tab import Element, Tab
from openfang.web.gate import domains
from openfang.web.gate.secrets import fits, is_card_processor, part_for, secret_kind
from openfang.web.scene.fields import FormField


class Credentials:
    """The vault, and the secrets that only this page knows: typed into it, or given by reference."""

    def __init__(self, vault: Vault, warn: Callable[[str, str], None]) -> None:
        self.typed_password = False
        self._vault = vault
        self._warn = warn
        self._own: dict[str, Secret] = {}
        self._untested: Secret | None = None  # a password that was typed, and that the site has not yet answered

    async def load(self) -> None:
        await asyncio.to_thread(self._vault.entries)

    @property
    def why_locked(self) -> str:
        """Empty unless the vault could not be opened."""
        return self._vault.why_locked

    def bound_to(self, origin: str) -> list[Secret]:
        return [secret for secret in self._all().values() if origin in secret.origins]

    def holds(self, url: str, *kinds: SecretKind) -> bool:
        usable = (secret for secret in self._all().values() if secret.kind in kinds and not secret.refused)
        return any(origin_of(url) in secret.origins or not secret.origins for secret in usable if not secret.http_user)

    def keep(self, kind: SecretKind, value: str, origin: str, name: str | None = None) -> str:
        """Gives the value's placeholder."""
        known = (s.name for s in self._all().values() if s.value == value and origin in s.origins)
        name = name or next(known, None) or f"typed-{kind}-{len(self._own) + 1}"
        if name not in self._vault.secrets():
            self._own.setdefault(name, Secret(name=name, kind=kind, origins=[origin], value=value))
        return placeholder(name)

    def mask(self, text: str, *, vault_only: bool = False, beginnings: bool = False) -> str:
        names = self._vault.values_to_mask()
        if not vault_only:
            names |= {secret.value: name for name, secret in self._own.items()}
        return mask(text, names, beginnings=beginnings)

    def mask_all(self, data: Any, *, vault_only: bool = False) -> Any:
        """Every string in JSON data."""
        if not (self._own or self._vault.values_to_mask()):
            return data
        if isinstance(data, str):
            return self.mask(data, vault_only=vault_only)
        if isinstance(data, list | tuple):
            return [self.mask_all(item, vault_only=vault_only) for item in data]
        if isinstance(data, dict):
            return {self.mask(key): self.mask_all(value, vault_only=vault_only) for key, value in data.items()}
        return data

    def conceal(self, text: str, field: FormField | None, url: str) -> str:
        """What to record in place of typed text, whoever typed it."""
        kind = secret_kind(field) if field else None
        return self.keep(kind, text, origin_of(url)) if kind and text and not PLACEHOLDER.search(text) else text

    async def reveal(self, text: str, tab: Tab, element: Element | None, named_hosts: tuple[str, ...]) -> str:
        """What to type. Each secret goes only into a field of its kind, on an origin that it is bound to."""
        if element is None:
            if PLACEHOLDER.search(text):
                raise ActionError("A secret is typed only into a field.", "refused", fix="Name the field.")
            return text
        facts = json.loads(await tab.call("gateField", element=element))
        field, origin = FormField.model_validate(facts["field"]), facts["origin"]
        if secret_kind(field):
            self.warn_if_plain(origin)
        for name in set(PLACEHOLDER.findall(text)):
            secret = await self._usable(name, field, origin, origin_of(tab.url), named_hosts)
            value = part_for(field, await self.value_of(secret)).replace("\\", r"\\")
            if secret.kind == "password":
                self._untested = secret
            await tab.call("markSecret", element=element)
            text = re.sub(rf"\{{\{{\s*vault:{re.escape(name)}\s*\}}\}}", value, text)
        self.typed_password |= "password" in field.purposes
        return text

    def warn_if_plain(self, origin: str) -> None:
        if domains.is_plain_http(origin):
            self._warn("plain_http", f"{origin} asks for a password or a card over plain HTTP, which others can read.")

    async def value_of(self, secret: Secret) -> str:
        try:
            return await self._vault.value_of(secret)
        except (CommandFailed, UserError) as error:
            fix = "Unlock the password manager. Setting the entry again shows what it says."
            raise ActionError(f"The command of {secret.name!r} failed: {error}", "refused", fix=fix) from None

    async def note_refusal(self, secret: Secret) -> None:
        """A second try with a wrong password can lock the account."""
        if self._all().get(secret.name) == secret:  # else it has been set anew or removed meanwhile
            await self._update(secret.model_copy(update={"refused": True}))

    async def note_answer(self, *, refused: bool) -> None:
        secret, self._untested = self._untested, None
        if secret and refused:
            await self.note_refusal(secret)

    async def _usable(self, name: str, field: FormField, origin: str, top: str, named_hosts: tuple[str, ...]) -> Secret:
        if name not in self._all():
            await self.load()
        secret = self._all().get(name)
        fix = f"Set it with `openfang vault set {name} --origin {origin}`."
        if secret is None and self.why_locked:
            raise ActionError(f"{name!r} was not typed. {self.why_locked}", "refused")
        if secret is None:
            raise ActionError(f"The vault holds no {name!r}.", "refused", fix=fix)
        if secret.refused:
            raise ActionError(f"The site refused {name!r}, so it is not tried again.", "refused", fix=fix)
        if not fits(secret.kind, field):
            raise ActionError(
                f"{name!r} is a {secret.kind.replace('_', ' ')}, and this is no field for one.", "refused"
            )
        if not secret.origins and is_listed(host_of(top), named_hosts):
            secret = await self._update(secret.model_copy(update={"origins": [top]}))
        in_card_frame = secret.kind in ("card", "card_code") and is_card_processor(origin)
        if origin not in secret.origins and not (in_card_frame and top in secret.origins):
            bound = ", ".join(secret.origins) or "no site that you named"
            fix = fix if secret.origins else f"If it is for {top}, say it again with that address."
            raise ActionError(f"{name!r} is for {bound}, and this field is on {origin}.", "refused", fix=fix)
        return secret

    async def _update(self, secret: Secret) -> Secret:
        if secret.name in self._own:
            self._own[secret.name] = secret
        else:
            await asyncio.to_thread(self._vault.put, secret)
        return secret

    def _all(self) -> dict[str, Secret]:
        return self._vault.secrets() | self._own
