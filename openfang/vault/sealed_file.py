"""The vault's encrypted file. Its key is in the system keyring where there is one, else in a file of its own."""

from functools import cached_property

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from openfang.core.errors import UserError
from openfang.core.files import write_atomically
from openfang.core.home import Home

KEYRING_SERVICE = "openfang-browser-hand"


class SealedFile:
    def __init__(self, home: Home) -> None:
        self._path = home.data / "vault.enc"
        self._key_file = home.root / "vault.key"  # apart from the data, so that a copy of that holds no key
        self._lock = FileLock(home.data / "vault.lock")

    def locked(self) -> FileLock:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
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

    @cached_property
    def _cipher(self) -> Fernet:
        if self._key_file.exists():
            return Fernet(self._key_file.read_bytes())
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
        return Fernet(key)

    def _unreadable(self) -> UserError:
        return UserError(
            f"The vault {self._path} cannot be opened: its key is missing or wrong.",
            fix=f"Unlock the system keyring, restore {self._key_file}, or move the vault away and start again.",
        )
