"""The verbs that act on a page."""

from __future__ import annotations

import json
import os

from openfang.cli.commands.browse.verbs import FLAG, OPTIONAL, TARGET, get, post, target_of
from openfang.cli.output import show, warn
from openfang.client import Failed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from openfang.cli.commands.browse.verbs import Arguments, Verbs
    from openfang.cli.parser import Args, Run


def _act(args: Args, op: str, **fields: object) -> None:
    outcome = post(args, "act", {"action": {"op": op, **fields}})
    heading = f"{outcome['title']} ({outcome['url']})\n".lstrip() if outcome["navigated"] else ""
    text = heading + outcome["changes"]
    if op == "evaluate" and not outcome["dialog"]:
        result = outcome["result"]
        text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
    show(args, outcome, text)
    if not args.json:
        for warning in outcome["warnings"]:
            warn(f"Warning: {warning}")


def _on_target(op: str, **fields: object) -> Run:
    return lambda args: _act(args, op, target=target_of(args), **fields)


def _click(args: Args) -> None:
    point = (args.x, args.y)
    if point == (None, None):
        target = target_of(args)
    elif None in point or args.ref or args.selector:
        raise Failed("To click a point, give both --x and --y, and no element.", 2)
    else:
        target = {"point": point}
    _act(args, "click", target=target, button=args.button, count=args.count)


def _locate(args: Args) -> None:
    target = {args.by: args.what, "name": args.name, "exact": args.exact}
    if args.action in ("fill", "select"):
        if args.value is None:
            raise Failed(f"--action {args.action} needs --value.", 2)
        _act(args, args.action, target=target, **{"text" if args.action == "fill" else "option": args.value})
    elif args.action:
        _act(args, args.action, target=target)
    else:
        found = post(args, "locate", target)
        matches = found["matches"] if args.all else found["matches"][:1]
        lines = [f'- {match["role"]} "{match["name"]}" [ref={match["ref"]}]' for match in matches]
        if len(matches) < found["count"]:
            lines.append(f"({found['count']} match; --all lists them)")
        show(args, found | {"matches": matches}, "\n".join(lines))


def _scroll(args: Args) -> None:
    within = _optional_target(args)
    if args.where == "info":
        info = get(args, "scroll")
        show(args, info, "\n".join(f"{name}: {value}" for name, value in info.items()))
    elif args.where not in ("to", "by"):
        _act(args, "scroll", target=within, to=args.where)
    elif args.value is None:
        raise Failed("Write `scroll to REF` or `scroll by PIXELS`.", 2)
    elif args.where == "to":
        _act(args, "scroll", target={"query": args.value})
    else:
        _act(args, "scroll", target=within, by=args.value)


def _wait_for(until: str) -> Run:
    return lambda args: _act(args, "wait", until=until, value=getattr(args, "value", ""), seconds=args.timeout)


def _optional_target(args: Args) -> dict[str, Any] | None:
    return {"query": args.ref} if args.ref else None


_TIMEOUT: Arguments = {"--timeout": {"type": float, "default": 30, "metavar": "SECONDS"}}

verbs: Verbs = {
    "go": (lambda args: _act(args, "navigate", url=args.url), "open a URL", {"url": {}}),
    "back": (lambda args: _act(args, "history", move="back"), "go back", {}),
    "forward": (lambda args: _act(args, "history", move="forward"), "go forward", {}),
    "reload": (lambda args: _act(args, "history", move="reload"), "load the page again", {}),
    "click": (
        _click,
        "click an element or a point",
        {
            **TARGET,
            "--x": {"type": float},
            "--y": {"type": float},
            "--button": {"choices": ("left", "middle", "right"), "default": "left"},
            "--count": {"type": int, "choices": (1, 2, 3), "default": 1},
        },
    ),
    "type": (
        lambda args: _act(args, "type", target=_optional_target(args), text=args.text, submit=args.submit),
        "type at the cursor, or into --ref",
        {"text": {}, "--ref": {}, "--submit": FLAG},
    ),
    "fill": (
        lambda args: _act(args, "fill", target={"query": args.ref}, text=args.text, submit=args.submit),
        "replace a field's value",
        {"ref": {}, "text": {}, "--submit": FLAG},
    ),
    "select": (
        lambda args: _act(args, "select", target={"query": args.ref}, option=args.option),
        "choose an option, by its label or value",
        {"ref": {}, "option": {}},
    ),
    "clear": (_on_target("fill", text=""), "empty a field", TARGET),
    "check": (_on_target("check"), "tick a checkbox or a radio button", TARGET),
    "uncheck": (_on_target("check", checked=False), "untick a checkbox", TARGET),
    "hover": (_on_target("hover"), "move the pointer onto an element", TARGET),
    "focus": (_on_target("focus"), "put the cursor in an element", TARGET),
    "press": (
        lambda args: _act(args, "press", target=_optional_target(args), key=args.key),
        "press a key, such as Enter or Control+a",
        {"key": {}, "--ref": {}},
    ),
    "drag": (
        lambda args: _act(args, "drag", target={"query": args.ref}, onto={"query": args.onto}),
        "drag one element onto another",
        {"ref": {}, "onto": {}},
    ),
    "upload": (
        lambda args: _act(args, "upload", target={"query": args.ref}, paths=args.files),
        "give files to a file field or its button",
        {"ref": {}, "files": {"nargs": "+", "type": os.path.abspath}},
    ),
    "locate": (
        _locate,
        "find elements by role, text or label, and act on one",
        {
            "by": {"choices": ("role", "text", "label")},
            "what": {},
            "--name": {},
            "--exact": FLAG,
            "--all": FLAG,
            "--action": {"choices": ("click", "fill", "select", "check", "hover")},
            "--value": {},
        },
    ),
    "scroll": (
        _scroll,
        "scroll the page, or the area around --ref",
        {"where": {"choices": ("top", "bottom", "up", "down", "to", "by", "info")}, "value": OPTIONAL, "--ref": {}},
    ),
    "dialog": (
        lambda args: _act(args, "dialog", accept=args.answer == "accept", text=args.text),
        "answer the open confirm() or prompt()",
        {"answer": {"choices": ("accept", "dismiss")}, "text": OPTIONAL},
    ),
    "tab": (lambda args: _act(args, "tab", index=args.index), "go to one of `tabs`", {"index": {"type": int}}),
    "js": (
        lambda args: _act(args, "evaluate", code=args.code),
        "run an expression, or a body with return",
        {"code": {}},
    ),
    "wait": (
        lambda args: _act(args, "wait", until="time", seconds=args.seconds),
        "wait some seconds",
        {"seconds": {"type": float}},
    ),
    "wait-for": (_wait_for("selector"), "wait for a CSS selector", {"value": {"metavar": "CSS"}, **_TIMEOUT}),
    "wait-text": (_wait_for("text"), "wait for visible text", {"value": {"metavar": "TEXT"}, **_TIMEOUT}),
    "wait-url": (_wait_for("url"), "wait for a part of the URL, or a glob", {"value": {"metavar": "URL"}, **_TIMEOUT}),
    "wait-load": (_wait_for("load"), "wait for the page to load", _TIMEOUT),
    "wait-network": (_wait_for("network"), "wait for half a second without requests", _TIMEOUT),
}
