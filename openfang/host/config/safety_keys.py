"""Where each key that limits the agent belongs. Anywhere else it would limit nothing, so it is refused."""

import difflib
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import get_args

from openfang.core.approvals import Channel
from openfang.core.data import Json
from openfang.core.errors import UserError

_HAND_SETTINGS = ("approval_mode", "max_pages_per_task")
_TABLES = {
    "approvals": ("max_per_purchase", "max_per_day", "currency", "ask_before", "channels", "expire_hours"),
    "domains": ("allow", "deny"),
    "budget": ("usd_per_task", "usd_per_day", "tokens_per_task"),
    "files": ("max_download_mb",),
    "settings": _HAND_SETTINGS,
}
_TABLE_OF = {key: table for table, keys in _TABLES.items() for key in keys}
_OTHER_NAMES = {
    "max_per_purchase": "max_per_order max_per_payment max_purchase max_spend spending_cap spending_limit",
    "max_per_day": "max_daily daily_cap daily_limit",
    "allow": "allowlist whitelist allow_domains allowed_domains domains_allow",
    "deny": "denylist blocklist blacklist deny_domains denied_domains blocked_domains domains_deny",
}
_MEANT_BY = {key: key for key in _TABLE_OF} | {
    name: key for key, names in _OTHER_NAMES.items() for name in names.split()
}
# The Rust OpenFang shares config.toml, and these tables of its have lists and names of their own.
_FOREIGN_TABLES = ("channels", "mcp_servers", "users", "exec_policy", "tool_policy")

KeyPath = tuple[str, ...]


def refuse_misplaced_keys(tables: Json, path: Path, *, read: Collection[KeyPath]) -> None:
    """`read` holds the places that are read from this file, such as ("approvals", "max_per_day")."""
    for place, value in _values(tables, ()):
        key = None if place in read else safety_key_like(place[-1])
        if key and not _means_something_else(key, place, value):
            where = f"under [{'.'.join(place[:-1])}]" if place[:-1] else "at the top of the file"
            raise UserError(f"{path}: {place[-1]} would have no effect {where}.", fix=where_to_write(key))


def safety_key_like(name: str) -> str | None:
    last = re.sub(r"[\s-]", "_", name.rpartition(".")[2]).lower()
    close = difflib.get_close_matches(last, _MEANT_BY, n=1, cutoff=0.85)
    return _MEANT_BY[close[0]] if close else None


def where_to_write(key: str) -> str:
    if key in _HAND_SETTINGS:
        return f"Write {key} under [settings] in hands/browser.toml, as `openfang hand config browser --set` does."
    table = _TABLE_OF[key]
    folders = " Folders go in allow under [files]." if key == "allow" else ""
    return f"Write {key} under [{table}] in config.toml, as `openfang config set {table}.{key}` does.{folders}"


def _means_something_else(key: str, place: KeyPath, value: object) -> bool:
    if place[0] == "sites" and place[-1].lower() not in _TABLE_OF:  # a site's name, such as "denny"
        return True
    if key == "currency" and len(str(value)) > 3:  # no code
        return True
    if key == "channels":
        names = value if isinstance(value, list) else str(value).split(",")
        ours_alone = set(get_args(Channel)) - {"telegram"}  # which the Rust OpenFang's agents list too
        return ours_alone.isdisjoint(str(name).strip() for name in names)
    return key in ("allow", "deny", "currency") and place[0] in _FOREIGN_TABLES


def _values(value: object, place: KeyPath) -> Iterator[tuple[KeyPath, object]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _values(inner, (*place, key))
    elif isinstance(value, list) and any(isinstance(inner, dict) for inner in value):
        for inner in value:
            yield from _values(inner, place)
    else:
        yield place, value
