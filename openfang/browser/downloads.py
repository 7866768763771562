"""Puts what a page hands over on the disk."""

import filecmp
import itertools
import re
import shutil
from pathlib import Path

from openfang.core.text import printable

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_MEANINGLESS = re.compile(r"([0-9a-f-]{32,36}|download)(\.\w+)?")
_MAX_STEM_BYTES = 150


def keep(source: Path, folder: Path, suggested_name: str, page_title: str) -> Path:
    """Never overwrites. If the folder has these bytes under this name already, that file is the answer."""
    folder.mkdir(parents=True, exist_ok=True)
    name = _file_name(suggested_name, page_title)
    for number in itertools.count(1):
        path = folder / (name if number == 1 else name.with_stem(f"{name.stem} ({number})"))
        try:
            with path.open("xb") as copy, source.open("rb") as original:
                shutil.copyfileobj(original, copy)
        except FileExistsError:
            if not (path.is_file() and filecmp.cmp(source, path, shallow=False)):
                continue
        break
    return path


def _file_name(suggested: str, page_title: str) -> Path:
    if page_title and (generated := _MEANINGLESS.fullmatch(suggested)):  # a blob is named by its random address
        suggested = page_title + (generated[2] or "")
    name = re.sub(r'[<>:"/\\|?*\s]+', " ", printable(suggested)).strip(" .") or "download"
    path = Path(f"_{name}" if _RESERVED_ON_WINDOWS.fullmatch(name) else name)
    return Path(path.stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore") + path.suffix[:20])
