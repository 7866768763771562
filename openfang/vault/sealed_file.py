"""The vault's encrypted file. Its key is in the system keyring where there is one, else in a file of its own."""

import base64
import hmac
import textwrap
from functools import cached_property

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from openfang.core.errors import UserError
from openfang.core.files import write_atomically
from openfang.core.home import Home

KEYRING_SERVICE = "openfang-browser-hand"


class SealedFile:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.data / "vault.enc"
        self._key_file = home.root / "vault.key"  # apart from the data, so that a copy of that holds no key
        self._lock = FileLock(home.data / "vault.lock")

    def locked(self) -> FileLock:
        self._home.make_private()
        return self._lock

    def version(self) -> object:
        """Changes when the file does."""
        try:
            status = self._path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns

    def read(self) -> bytes | None:
        if not self._path.exists():
            return None
        try:
            return self._cipher.decrypt(self._path.read_bytes())
        except (InvalidToken, ValueError):
            raise self._unreadable() from None

    def write(self, content: bytes) -> None:
        write_atomically(self._path, self._cipher.encrypt(content))

    def derived_password(self, purpose: str) -> str:
        """Always the same, so it is stored nowhere. It tells nothing of the key."""
        with self.locked():
            digest = hmac.digest(self._key, purpose.encode(), "sha256")
        return "-".join(textwrap.wrap(base64.b32encode(digest[:15]).decode().lower(), 4))

    @cached_property
    def _cipher(self) -> Fernet:
        return Fernet(self._key)

    @cached_property
    def _key(self) -> bytes:
        if self._key_file.exists():
            return self._key_file.read_bytes()
        import keyring  # finding its backend is slow, and most runs have no vault

        account = str(self._path)
        try:
            key = keyring.get_password(KEYRING_SERVICE, account)
            if key is None and not self._path.exists():
                keyring.set_password(KEYRING_SERVICE, account, Fernet.generate_key().decode())
                key = keyring.get_password(KEYRING_SERVICE, account)
        except keyring.errors.KeyringError:
            key = None
        if key is None:
            if self._path.exists():
                raise self._unreadable()
            key = Fernet.generate_key().decode()
            write_atomically(self._key_file, key)
        return key.encode()

    def _unreadable(self) -> UserError:
        return UserError(
            f"The vault {self._path} cannot be opened: its key is missing or wrong.",
            fix=f"Unlock the system keyring, restore {self._key_file}, or move the vault away and start again.",
        )
