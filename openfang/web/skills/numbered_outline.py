"""The outline as `openfang automate` shows it: a flat list, in which the engine's ref e5 is the number 5."""

import re

from openfang.core.actions import Target
from openfang.web.door.page import GuardedPage

_CONTROL_LINE = re.compile(r'(?P<role>[\w-]+)(?: (?P<name>"[^"]*"))? \[ref=e(?P<ref>\d+)\](?P<state>.*)')
_CONTAINER_LINE = re.compile(r"[\w-]+:")


async def read_numbered_outline(page: GuardedPage) -> str:
    """Read the whole page: `[5] button "Buy"` for a control, between the page's own headings and text."""
    lines = []
    for row in (await page.observe(full=True)).splitlines():
        line = row.strip().removeprefix("- ")
        if control := _CONTROL_LINE.fullmatch(line):
            name = control["name"] or '""'
            lines.append(f"[{control['ref']}] {control['role']} {name}{control['state'].removesuffix(':')}")
        elif not _CONTAINER_LINE.fullmatch(line):
            lines.append(line)
    return "\n".join(lines)


def target_numbered(ref: int) -> Target:
    return Target(ref=f"e{ref}")


def with_numbered_refs(message: str) -> str:
    """Rewrite the refs in one of the engine's messages as this outline shows them."""
    message = re.sub(r"^e(\d+) ", r"Ref \1 ", message)
    message = re.sub(r" e(\d+) ", r" ref \1 ", message)
    return re.sub(r"\[ref=e(\d+)\]", r"[\1]", message)
