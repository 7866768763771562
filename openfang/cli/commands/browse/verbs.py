"""What the verbs share."""

from __future__ import annotations

from openfang.client import DEFAULT_PROFILE, Client, Failed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from openfang.cli.parser import Args, Run

    Arguments = dict[str, dict[str, Any]]  # for argparse, by name or flag
    Verbs = dict[str, tuple[Run, str, Arguments]]

OPTIONAL: dict[str, Any] = {"nargs": "?"}
FLAG: dict[str, Any] = {"action": "store_true"}
TARGET: Arguments = {
    "ref": {"nargs": "?", "help": "a ref such as e5, a CSS selector, or visible text"},
    "--selector": {"metavar": "CSS"},
}


def get(args: Args, path: str, /, **query: object) -> Any:
    return Client().get(f"/api/browse/{path}", page=getattr(args, "page", None), **query)


def post(args: Args, path: str, body: object = None, /, **query: object) -> Any:
    client = Client(opens=DEFAULT_PROFILE if path == "act" else None)
    return client.request("POST", f"/api/browse/{path}", body, page=getattr(args, "page", None), **query)


def target_of(args: Args) -> dict[str, object]:
    if bool(args.ref) == bool(args.selector):
        raise Failed("Name one element: a ref such as e5, or --selector CSS.", 2)
    return {"query": args.ref} if args.ref else {"css": args.selector}
