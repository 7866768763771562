"""TOML files as people save them."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from openfang.core.data import Json, describe_invalid
from openfang.core.errors import UserError
from openfang.system.text_files import read_unicode

# A valid escape such as \t or \n would silently change the path, so every lone backslash is refused.
_WINDOWS_PATH = re.compile(r'^[^#\'"]*"[A-Za-z]:\\(?!\\)')
_BACKSLASH_FIX = "A backslash between double quotes starts an escape: put the value in single quotes."

M = TypeVar("M", bound=BaseModel)


def read_toml(path: Path) -> Json:
    """The file's tables, or nothing if it does not exist."""
    try:
        text = read_unicode(path)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    return parse_toml(text, path)


def parse_toml(text: str, path: Path) -> Json:
    """`path` names the text in an error."""
    lines = text.split("\n")
    for number, content in enumerate(lines, 1):
        if _WINDOWS_PATH.match(content):
            raise UserError(f"{path}, line {number}: a Windows path in double quotes.", fix=_BACKSLASH_FIX)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explain(path, lines, str(error)) from None
    except RecursionError:
        raise UserError(f"{path} is nested too deeply.") from None


def _explain(path: Path, lines: list[str], complaint: str) -> UserError:
    place = re.search(r"line (\d+)", complaint)
    number = int(place[1]) if place else len(lines)
    line = lines[number - 1]
    if re.search("[“”‘’„]", line):
        fix = 'The line has curly quotes: type straight ones (").'
    elif line.startswith("```"):
        fix = "Delete the ``` lines: they belong to the page that the text was copied from."
    elif "\u00a0" in line:
        fix = "The line has a no-break space: type a plain one."
    elif "\\" in line:
        fix = _BACKSLASH_FIX
    elif re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", line):
        fix = "Write true or false, in lower case."
    else:
        fix = 'Each line is [table] or key = value, and text needs quotes: key = "text".'
    return UserError(f"{path}, line {number}, is not valid TOML: {complaint.partition(' (at ')[0]}.", fix=fix)


def validated(model: type[M], tables: Json, path: Path) -> M:
    try:
        return model.model_validate(tables)
    except ValidationError as error:
        raise UserError(f"{path}: {describe_invalid(error)}.") from None
