"""What travels between machines through the database: sealed with the fleet's key, unless it is a picture."""

import asyncio
import contextlib
import hashlib
import os

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from openfang.core.errors import SetupError, UserError
from openfang.host.services import Services
from openfang.host.store import Store
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.web.engine.profiles import Profile

KEY_VARIABLE = "OPENFANG_FLEET_KEY"
_LOGIN, _KEY_CHECK = "login", "key check"


async def fleet_cipher(home: Home, store: Store) -> Fernet:
    """The first worker makes the key. The database holds only proof of which one that is."""
    path, proof = home.root / "fleet.key", await store.parcels.get(_KEY_CHECK, "")

    def read_key() -> str:
        with FileLock(home.data / "fleet.lock"):
            if proof is None and not path.exists():
                write_atomically(path, Fernet.generate_key())
        return path.read_text() if path.exists() else ""

    try:
        cipher = Fernet((os.environ.get(KEY_VARIABLE) or await asyncio.to_thread(read_key)).strip())
        cipher.decrypt(proof or await store.parcels.put_once(_KEY_CHECK, "", cipher.encrypt(b"")))
    except (ValueError, InvalidToken):
        raise UserError(
            "This machine does not have the key that this database's workers use.",
            fix=f"Copy fleet.key from the first worker's home to {path}, or put its text in {KEY_VARIABLE}.",
        ) from None
    return cipher


class Logins:
    """Keeps a profile's cookies and local storage here the same as in the database."""

    def __init__(self, services: Services, cipher: Fernet) -> None:
        self._services = services
        self._cipher = cipher
        self._turn = asyncio.Lock()

    async def push(self, name: str) -> None:
        """If it has changed here since it was last pushed or pulled."""
        profile = Profile(self._services.home, name)
        async with self._turn:
            await self._services.browsers.put_down(name)
            if not await asyncio.to_thread(profile.saved_cookies) and not profile.chromium_folder.exists():
                return
            login = await asyncio.to_thread(profile.export_login)
            if await asyncio.to_thread(_is_new, profile, login):
                await self._services.store.parcels.put(_LOGIN, name, self._cipher.encrypt(login), lasting=True)
                await asyncio.to_thread(_note_as_shared, profile, login)

    async def pull(self, name: str, *, close_tabs: bool) -> None:
        """If it has changed elsewhere. Without `close_tabs`, a profile that is open here stays as it is."""
        services, profile = self._services, Profile(self._services.home, name)
        async with self._turn:
            if not (sealed := await services.store.parcels.get(_LOGIN, name)):
                return
            if not await asyncio.to_thread(_is_new, profile, login := self._cipher.decrypt(sealed)):
                return
            for key in services.open_pages.keys() if close_tabs else ():
                if (page := services.open_pages.get(key)) and page.profile == name:
                    await services.open_pages.close(key)
            if await services.browsers.put_down(name):
                with contextlib.suppress(SetupError):  # another process has it open
                    await asyncio.to_thread(profile.import_login, login)
                    await asyncio.to_thread(_note_as_shared, profile, login)


def _is_new(profile: Profile, login: bytes) -> bool:
    shared = profile.folder / "shared"
    return not shared.exists() or shared.read_bytes() != hashlib.sha256(login).digest()


def _note_as_shared(profile: Profile, login: bytes) -> None:
    write_atomically(profile.folder / "shared", hashlib.sha256(login).digest())
