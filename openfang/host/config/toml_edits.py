"""Changing a TOML file so that what the user wrote stays: comments, order, spelling and line ends."""

import contextlib
import copy
import difflib
import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli_w
import tomlkit
from filelock import FileLock, Timeout
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.host.config.toml_file import read_toml
from openfang.system.files import make_private_folder, write_atomically
from openfang.system.home import Home
from openfang.system.text_files import MAX_TEXT_FILE_BYTES, read_unicode

LOCK_SECONDS = 60


@contextlib.contextmanager
def editing(home: Home, path: Path) -> Iterator[Json]:
    """The file's tables, to be changed in place. Other editors wait, and after an error nothing is written."""
    with _alone(home, path):
        before = read_toml(path)
        yield (tables := copy.deepcopy(before))
        if tables != before:
            rewrite_toml(path, tables)


def set_key(tables: Json, dotted: str, value: object) -> None:
    """An empty text removes the key."""
    *parents, last = dotted.split(".", 1) if dotted.startswith("sites.") else dotted.split(".")
    for parent in parents:
        tables = tables.get(parent, {}) if value == "" else tables.setdefault(parent, {})
        if not isinstance(tables, dict):
            raise UserError(f"{dotted} cannot be set: {parent} is not a table.")
    if value == "":
        tables.pop(last, None)
    else:
        tables[last] = value


def rewrite_toml(path: Path, tables: Json) -> None:
    """Makes the file hold `tables`, and touches only the lines that differ. A link to it stays a link."""
    try:
        text = _edited(path, tables) if path.exists() else tomli_w.dumps(tables, multiline_strings=True)
        size = len(text.encode())
    except UnicodeEncodeError:
        raise UserError(f"{path} was not changed: the value is not valid text.") from None
    if size > MAX_TEXT_FILE_BYTES:
        raise UserError(f"{path} was not changed: it would be larger than {MAX_TEXT_FILE_BYTES:,} bytes.")
    write_atomically(path.resolve(), text)


@contextlib.contextmanager
def _alone(home: Home, path: Path) -> Iterator[None]:
    make_private_folder(home.data)
    try:
        with FileLock(home.data / "settings.lock", timeout=LOCK_SECONDS, mode=0o600):
            yield
    except Timeout:
        raise UserError(f"Another command is changing {path}.", fix="Try again.") from None


def _edited(path: Path, tables: Json) -> str:
    original = read_unicode(path)
    with contextlib.suppress(TOMLKitError, tomllib.TOMLDecodeError):
        document = tomlkit.parse(original)
        _change_table(document, tomllib.loads(original), tables)
        if tomllib.loads(text := document.as_string()) == tables:
            return text.replace("\n", "\r\n") if b"\r" in path.read_bytes() else text
    raise UserError(f"{path} was not changed: that would upset the way it is laid out.", fix="Edit it by hand.")


def _change_table(written: Any, old: Json, new: Json, *, is_block: bool = False) -> None:
    """Change a table's keys. In a `[[block]]` a new table goes on one line, which keeps the block in one piece."""
    for key in old.keys() - new.keys():
        del written[key]
    for key, value in new.items():
        if key not in old or not _change_in_place(written[key], old[key], value):
            written[key] = _inline(value) if is_block else value


def _change_in_place(written: Any, old: object, new: object) -> bool:
    """Change only the parts that differ. Return False if the value must be replaced whole."""
    if type(old) is type(new) and old == new:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        _change_table(written, old, new)
        return True
    if isinstance(old, list) and isinstance(new, list) and new:
        _change_list(written, old, new)
        return True
    return False


def _change_list(written: Any, old: list[Any], new: list[Any]) -> None:
    """The entries that stay keep their comments."""
    texts = [[json.dumps(entry, sort_keys=True, default=str) for entry in entries] for entries in (old, new)]
    changes = difflib.SequenceMatcher(None, texts[0], texts[1], autojunk=False).get_opcodes()
    holds_blocks = isinstance(written, AoT)
    for kind, start, end, new_start, new_end in reversed(changes):
        if kind == "equal":
            continue
        entries = new[new_start:new_end]
        kept = min(end - start, len(entries)) if all(isinstance(each, dict) for each in [*old, *new]) else 0
        for index in range(start, start + kept):
            _change_table(written[index], old[index], entries[index - start], is_block=True)
        for index in reversed(range(start + kept, end)):
            del written[index]
        for index, entry in enumerate(entries[kept:], start + kept):
            written.insert(index, _block(entry) if holds_blocks else _inline(entry))


def _block(entry: Json) -> Table:
    block = tomlkit.table()
    _change_table(block, {}, entry, is_block=True)
    return block


def _inline(value: object) -> object:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value
