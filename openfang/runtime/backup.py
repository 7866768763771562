"""A home as one zip file, and back. The database inside is SQLite, whatever it came from."""

import asyncio
import base64
import contextlib
import hashlib
import json
import secrets
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from openfang import __version__
from openfang.browser.profiles import Profile
from openfang.core.data import now
from openfang.core.errors import UserError
from openfang.core.files import write_atomically
from openfang.core.home import Home
from openfang.core.processes import this_process
from openfang.store import Store
from openfang.store.copying import copy_rows, expire_questions
from openfang.store.database import DamagedDatabase
from openfang.vault.vault import Vault

MANIFEST = "openfang-backup.json"
PASSWORD_VARIABLE = "OPENFANG_BACKUP_PASSWORD"


async def back_up(home: Home, database_url: str | None, path: Path, password: str) -> None:
    """The file appears whole or not at all."""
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


async def restore(home: Home, database_url: str | None, path: Path, password: str) -> Path | None:
    """No daemon may be running. Gives the file that holds what the home had before."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Home(Path(folder))
        sealed = await asyncio.to_thread(_unpack, path, copy, password)
        async with await Store.open(None, copy) as source:  # this also migrates an old one
            await asyncio.to_thread(source.database.transact, expire_questions, writing=True)
            for task_id, owner in (await source.tasks.running()).items():
                await source.tasks.hand_over(task_id, owner, this_process())  # so the next daemon reports it
            before = await _set_aside(home, database_url, password)
            async with await Store.open(database_url, home) as target:
                if workers := await target.workers.alive():
                    raise UserError(f"{len(workers)} workers are using that database.", fix="Stop them first.")
                await asyncio.to_thread(copy_rows, source.database, target.database)
        await asyncio.to_thread(_put_files, copy, home, sealed)
    return before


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
    manifest = {"version": __version__, "created_at": now().isoformat(), "salt": secrets.token_hex(16)}
    cipher, path = _cipher(password, manifest["salt"]), copy.root / "zip"
    path.touch(mode=0o600)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        archive.write(copy.database, copy.database.relative_to(copy.root))
        for file in _settings(home):
            archive.write(file, file.relative_to(home.root))
        archive.writestr("sealed/vault", cipher.encrypt(Vault(home).export()))
        for cookies in home.profiles.glob("*/cookies.json"):
            name = cookies.parent.name
            archive.writestr(f"sealed/{name}.login", cipher.encrypt(Profile(home, name).export_login()))


def _unpack(path: Path, copy: Home, password: str) -> dict[str, bytes]:
    """Everything is read and checked before the home is touched. Gives the sealed files, opened."""
    try:
        with zipfile.ZipFile(path) as archive:
            cipher = _cipher(password, json.loads(archive.read(MANIFEST))["salt"])
            archive.getinfo(copy.database.relative_to(copy.root).as_posix())
            archive.extractall(copy.root)
        return {file.name: cipher.decrypt(file.read_bytes()) for file in (copy.root / "sealed").iterdir()}
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
        raise UserError(f"{path} is no OpenFang backup, or is damaged. Nothing was changed.") from None
    except InvalidToken:
        fix = f"Set {PASSWORD_VARIABLE} as it was for the backup."
        raise UserError(f"The password of {path} is another. Nothing was changed.", fix=fix) from None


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


def _put_files(copy: Home, home: Home, sealed: dict[str, bytes]) -> None:
    for file in _settings(copy):
        write_atomically(home.root / file.relative_to(copy.root), file.read_bytes())
    Vault(home).merge(sealed.pop("vault"))
    for name, login in sealed.items():
        Profile(home, name.removesuffix(".login")).import_login(login)
