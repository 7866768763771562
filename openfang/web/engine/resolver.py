"""What a host name stands for, so that a request can be judged by where it would go."""

import asyncio
import socket
import time
from collections.abc import Sequence
from fnmatch import fnmatch

_REMEMBERED_SECONDS = 10
_RULES_FLAG = "--host-resolver-rules="
_NOT_FOUND = ("~notfound", "^notfound")


class Resolver:
    """Looks names up as Chromium does, with the rules that its flags give. Chromium has no command for that."""

    def __init__(self, flags: Sequence[str] = ()) -> None:
        given = [flag.removeprefix(_RULES_FLAG) for flag in flags if flag.startswith(_RULES_FLAG)]
        self._rules = [rule.lower().split() for rule in given[-1].split(",")] if given else []
        self._lookups: dict[str, tuple[float, asyncio.Task[tuple[str, ...]]]] = {}

    async def addresses_of(self, host: str) -> tuple[str, ...]:
        """Return the host's addresses. Empty if it has none here; a proxy of the system's may still know it."""
        name, now = self._mapped(host), time.monotonic()
        if not name or name in _NOT_FOUND:
            return ()
        self._lookups = {known: lookup for known, lookup in self._lookups.items() if lookup[0] > now}
        if name not in self._lookups:
            self._lookups[name] = now + _REMEMBERED_SECONDS, asyncio.create_task(look_up(name))
        return await asyncio.shield(self._lookups[name][1])

    def _mapped(self, host: str) -> str:
        if any(len(rule) == 2 and rule[0] == "exclude" and fnmatch(host, rule[1]) for rule in self._rules):
            return host
        for rule in self._rules:
            match rule:
                case ["map", pattern, target] if fnmatch(host, pattern):
                    return target[1:].partition("]")[0] if target.startswith("[") else target.partition(":")[0]
        return host


async def look_up(host: str) -> tuple[str, ...]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return ()
    return tuple(str(address[0]) for *_, address in found)
