"""Looks a request up in the table of shop platforms' and payment providers' operations."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from openfang.core.requests import Request
from openfang.web.gate.calls import Call, read_calls

Pattern = re.Pattern[str]


@dataclass(frozen=True)
class Operation:
    """A row of platform_operations.toml, which explains the columns."""

    platform: str
    source: str
    completes: bool
    methods: list[str]
    route: Pattern | None
    operation: Pattern | None
    fields: list[tuple[Pattern, Pattern]]
    without: str | None

    def matches(self, call: Call, method: str) -> bool:
        # Any of its routes may place an order, but only the one that the server prefers can clear it.
        routes = call.routes if self.completes else call.routes[-1:]
        if self.methods and method not in self.methods:
            return False
        if self.route and not any(map(self.route.search, routes)):
            return False
        if self.operation and not self.operation.fullmatch(call.operation):
            return False
        if self.without and any(key == self.without for key, _ in call.body):
            return False
        return all(
            any(name.fullmatch(key) and wanted.fullmatch(value) for key, value in (*call.query, *call.body))
            for name, wanted in self.fields
        )


def completes_order(request: Request) -> bool | None:
    """True if any call in it completes an order, False if each is known not to, and otherwise None."""
    whole, inner = read_calls(request)
    answer, inner_answers = _look_up(whole), [_look_up(call) for call in inner]
    if answer or any(inner_answers):
        return True
    if inner:
        return None if None in inner_answers else False
    return answer


def _look_up(call: Call) -> bool | None:
    """A server may ignore an override, so the real method counts unless the table knows the other."""
    for method in filter(None, (call.override, call.method)):
        if answers := [row.completes for row in table() if row.matches(call, method)]:
            return any(answers)
    return None


@cache
def table() -> list[Operation]:
    platforms = tomllib.loads((files(__package__) / "platform_operations.toml").read_text(encoding="utf-8"))
    return [
        _operation(name, platform["source"], completes=completes, **row)
        for name, platform in platforms.items()
        for kind, completes in (("orders", True), ("others", False))
        for row in platform.get(kind, ())
    ]


def _operation(
    platform: str,
    source: str,
    *,
    completes: bool,
    method: str = "",
    route: str = "",
    operation: str = "",
    fields: dict[str, str] | None = None,
    without: str | None = None,
) -> Operation:
    return Operation(
        platform=platform,
        source=source,
        completes=completes,
        methods=method.split(),
        route=_pattern(f"/(?:{route})$") if route else None,
        operation=_pattern(operation) if operation else None,
        fields=[(_pattern(name), _pattern(value)) for name, value in (fields or {}).items()],
        without=without,
    )


def _pattern(text: str) -> Pattern:
    return re.compile(text.replace("{id}", "[^/]+"), re.IGNORECASE | re.DOTALL)
