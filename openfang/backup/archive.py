"""A home as one locked zip file, and back. The database inside is SQLite, whatever it came from."""

import asyncio
import base64
import contextlib
import hashlib
import io
import json
import secrets
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from openfang import __version__
from openfang.backup.catching_up import catch_up
from openfang.core.data import now
from openfang.core.errors import UserError
from openfang.host.store import Store
from openfang.host.store.copying import copy_rows, expire_questions
from openfang.host.store.database import DamagedDatabase
from openfang.host.vault.sealed_file import SealedFile
from openfang.host.vault.vault import Vault
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.system.processes import this_process
from openfang.web.engine.profiles import Profile

MANIFEST = "openfang-backup.json"
PASSWORD_VARIABLE = "OPENFANG_BACKUP_PASSWORD"
_FILES = "files.zip"  # the database and the settings, among the sealed entries


class WrongPassword(UserError):
    pass


@dataclass(frozen=True)
class Restored:
    before: Path | None  # the file that holds what the home had
    commands_left_out: list[str]  # the names of vault entries


def made_password(home: Home) -> str:
    """Derive a password for whoever chose none. This home can work it out again; any other must be told it."""
    return SealedFile(home).derived_password("backup")


async def back_up(home: Home, database_url: str | None, path: Path, password: str) -> None:
    """The file appears whole or not at all. With no password, it is locked with the home's made one."""
    if path.exists() and not _is_backup(path):
        raise UserError(f"{path} exists and is no backup, so it was left alone.", fix="Choose another name.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        copy = Home(Path(folder))
        async with (
            await Store.open(database_url, home) as source,
            await Store.open(None, copy) as target,
        ):
            await asyncio.to_thread(copy_rows, source.database, target.database)
        await asyncio.to_thread(_pack, home, copy, password)
        (copy.root / "zip").replace(path)


async def restore(home: Home, database_url: str | None, path: Path, password: str) -> Restored:
    """Put a backup's contents into the home. No daemon may be running."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Home(Path(folder))
        sealed = await asyncio.to_thread(_unpack, path, copy, _passwords_to_try(home, password))
        async with await Store.open(None, copy) as source:  # this also migrates an old one
            await asyncio.to_thread(source.database.transact, expire_questions, writing=True)
            before = await _set_aside(home, database_url, password)
            async with await Store.open(database_url, home) as target:
                if workers := await target.workers.alive():
                    raise UserError(f"{len(workers)} workers are using that database.", fix="Stop them first.")
                await catch_up(source, target)
                for task_id, owner in (await source.tasks.running()).items():
                    await source.tasks.hand_over(task_id, owner, this_process())  # so the next daemon reports it
                await asyncio.to_thread(copy_rows, source.database, target.database)
        return Restored(before, await asyncio.to_thread(_put_files, copy, home, sealed))


def _settings(home: Home) -> Iterator[Path]:
    return filter(Path.is_file, [home.config_file, *home.hands.rglob("*"), *home.workflows.rglob("*.toml")])


def _cipher(password: str, salt: str) -> Fernet:
    key = hashlib.scrypt(password.encode(), salt=salt.encode(), n=2**15, r=8, p=1, maxmem=2**26, dklen=32)
    return Fernet(base64.urlsafe_b64encode(key))


def _is_backup(path: Path) -> bool:
    with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def _pack(home: Home, copy: Home, password: str) -> None:
    password = password or made_password(home)
    manifest = {"version": __version__, "created_at": now().isoformat(), "salt": secrets.token_hex(16)}
    cipher, path = _cipher(password, manifest["salt"]), copy.root / "zip"
    with zipfile.ZipFile(copy.root / _FILES, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
        files.write(copy.database, copy.database.relative_to(copy.root))
        for file in _settings(home):
            files.write(file, file.relative_to(home.root))
    path.touch(mode=0o600)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        archive.writestr(f"sealed/{_FILES}", cipher.encrypt((copy.root / _FILES).read_bytes()))
        archive.writestr("sealed/vault", cipher.encrypt(Vault(home).export()))
        for cookies in home.profiles.glob("*/cookies.json"):
            name = cookies.parent.name
            archive.writestr(f"sealed/{name}.login", cipher.encrypt(Profile(home, name).export_login()))


def _passwords_to_try(home: Home, given: str) -> Iterator[str]:
    """Yield each password to try.

    An empty one opens an unlocked file. The made one may need the keyring, so it is last.
    """
    yield given
    if not given:
        yield made_password(home)


def _unpack(path: Path, copy: Home, passwords: Iterable[str]) -> dict[str, bytes]:
    """Everything is read and checked before the home is touched. Gives the vault and the logins, opened."""
    try:
        with zipfile.ZipFile(path) as archive:
            salt = json.loads(archive.read(MANIFEST))["salt"]
            cipher = _cipher_that_opens(archive.read("sealed/vault"), salt, passwords)
            if cipher is None:
                fix = f"Set {PASSWORD_VARIABLE} to the one that you chose, or that `openfang backup` printed."
                raise WrongPassword(f"The password of {path} is another. Nothing was changed.", fix=fix)
            archive.extractall(copy.root)
        sealed = {file.name: cipher.decrypt(file.read_bytes()) for file in (copy.root / "sealed").iterdir()}
        if _FILES in sealed:  # in a backup of 0.1.0 they lie beside the manifest
            with zipfile.ZipFile(io.BytesIO(sealed.pop(_FILES))) as files:
                files.extractall(copy.root)
        if copy.database.is_file():
            return sealed
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, InvalidToken):
        pass
    raise UserError(f"{path} is no OpenFang backup, or is damaged. Nothing was changed.")


def _cipher_that_opens(token: bytes, salt: str, passwords: Iterable[str]) -> Fernet | None:
    for password in passwords:
        cipher = _cipher(password, salt)
        with contextlib.suppress(InvalidToken):
            cipher.decrypt(token)
            return cipher
    return None


async def _set_aside(home: Home, database_url: str | None, password: str) -> Path | None:
    if not database_url and not home.database.exists() and not any(_settings(home)):
        return None
    before = home.root / "backups" / f"before-restore-{now():%Y%m%d-%H%M%S-%f}.zip"
    before.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        await back_up(home, database_url, before, password)
    except DamagedDatabase:
        for file in home.data.glob(f"{home.database.name}*"):
            shutil.move(file, before.with_name(f"{before.stem}-damaged-{file.name}"))
        await back_up(home, database_url, before, password)
    return before


def _put_files(copy: Home, home: Home, sealed: dict[str, bytes]) -> list[str]:
    for file in _settings(copy):
        write_atomically(home.root / file.relative_to(copy.root), file.read_bytes())
    commands_left_out = Vault(home).merge(sealed.pop("vault"))
    for name, login in sealed.items():
        Profile(home, name.removesuffix(".login")).import_login(login)
    return commands_left_out
