"""The JavaScript that runs in pages."""

import json
import secrets
from functools import cache
from pathlib import Path

WORLD = "openfang"
_FOLDER = Path(__file__).parent
_CHANNEL = json.dumps(secrets.token_hex(8))  # names the events between our two scripts; a page cannot guess it


@cache
def hook_script() -> str:
    """Return the script for the page's own world."""
    return f"{{ const hook =\n{_read(_FOLDER / 'hook.js')}\nhook({_CHANNEL}); }}"


@cache
def world_script() -> str:
    """For the isolated world: each file of js/ in a block of its own, all sharing `api`.

    It runs before the document has any element, so a file's top level only defines things.
    """
    files = sorted((_FOLDER / "js").rglob("*.js"))
    blocks = "\n".join(f"{{\n{_read(path)}}}" for path in files)
    return f'globalThis.openfang || (() => {{ "use strict"; const api = {{}}, channel = {_CHANNEL};\n{blocks}\n}})();'


def library_script(path: str) -> str:
    """A file of vendor/, with no value of its own to send back."""
    return f"{_read(_FOLDER / 'vendor' / path)}\n;void 0"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
