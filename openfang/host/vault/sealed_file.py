"""The vault's encrypted file. Its key is in the system keyring where there is one, else in a file of its own."""

import base64
import hmac
import textwrap

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from openfang.core.errors import UserError
from openfang.host.vault.system_keyring import key_in_keyring
from openfang.system.files import write_atomically
from openfang.system.home import Home


class VaultLocked(UserError):
    """Its key is not at hand. That stops only what needs a secret."""


class SealedFile:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.data / "vault.enc"
        self._key_file = home.root / "vault.key"  # apart from the data, so that a copy of that holds no key
        self._lock = FileLock(home.data / "vault.lock")
        self._key: bytes | None = None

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
            return Fernet(self.unlock()).decrypt(self._path.read_bytes())
        except (InvalidToken, ValueError):
            self._key = None
            raise VaultLocked(
                f"The vault {self._path} cannot be opened: its key is wrong, or it is damaged.",
                fix=f"Restore {self._key_file}, or move the vault away and start again.",
            ) from None

    def write(self, content: bytes) -> None:
        write_atomically(self._path, Fernet(self.unlock()).encrypt(content))

    def derived_password(self, purpose: str) -> str:
        """Always the same, so it is stored nowhere. It tells nothing of the key."""
        with self.locked():
            digest = hmac.digest(self.unlock(), purpose.encode(), "sha256")
        return "-".join(textwrap.wrap(base64.b32encode(digest[:15]).decode().lower(), 4))

    def unlock(self) -> bytes:
        """Gives the key, which may mean waiting for the keyring. Where there is no vault yet, hold `locked`."""
        key = self._key = self._key or self._find_key()
        return key

    def _find_key(self) -> bytes:
        if self._key_file.exists():
            return self._key_file.read_bytes()
        is_new = not self._path.exists()
        if key := key_in_keyring(str(self._path), _new_key if is_new else None):
            return key.encode()
        if not is_new:
            raise VaultLocked(
                f"The vault {self._path} cannot be opened: its key is missing, or the system keyring is out of reach.",
                fix="Unlock the keyring. If OpenFang was started over SSH, run `openfang stop` and start it from your "
                f"desktop. If the key was in {self._key_file}, restore that file.",
            )
        write_atomically(self._key_file, key := _new_key())
        return key.encode()


def _new_key() -> str:
    return Fernet.generate_key().decode()
