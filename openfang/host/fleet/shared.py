"""What travels between machines through the database: sealed with the fleet's key, unless it is a picture."""

import asyncio
import os

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from openfang.core.errors import UserError
from openfang.host.services import Services
from openfang.host.store import Store
from openfang.system.files import write_atomically
from openfang.system.home import Home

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
        """Store the profile's login, if it has changed here since it was last pushed or pulled."""

        async def upload(login: bytes) -> None:
            await self._services.store.parcels.put(_LOGIN, name, self._cipher.encrypt(login), lasting=True)

        async with self._turn:
            await self._services.toolkit.share_login(name, upload)

    async def pull(self, name: str, *, close_tabs: bool) -> None:
        """Take the stored login, if it is another. Without `close_tabs`, a profile that is open here stays as it is."""
        async with self._turn:
            if sealed := await self._services.store.parcels.get(_LOGIN, name):
                await self._services.toolkit.adopt_login(name, self._cipher.decrypt(sealed), close_tabs=close_tabs)
