"""The verbs that read a page."""

from __future__ import annotations

from openfang.cli.commands.browse.verbs import FLAG, OPTIONAL, TARGET, get, post, target_of
from openfang.cli.output import show, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from openfang.cli.commands.browse.verbs import Verbs
    from openfang.cli.parser import Args, Run


def _prints(path: str, key: str, *options: str) -> Run:
    def run(args: Args) -> None:
        reply = get(args, path, **{option: getattr(args, option) for option in options})
        show(args, reply, reply[key])

    return run


def _saves(path: str, *options: str) -> Run:
    def run(args: Args) -> None:
        reply = post(args, path, **{option: getattr(args, option) for option in options})
        show(args, reply, reply["path"])

    return run


def lists(path: str, key: str, *columns: str) -> Run:
    def run(args: Args) -> None:
        reply = get(args, path)
        show(args, reply, _table(reply[key], columns, f"No {key}."))

    return run


def _table(rows: list[dict[str, Any]], columns: tuple[str, ...], empty: str) -> str:
    return table(columns, ([row[column] for column in columns] for row in rows), empty)


def _facts(facts: dict[str, Any]) -> str:
    unsaid = ("items",) if facts.get("price_varies") else ("items", "price_varies")
    return "\n".join(f"{name}: {value}" for name, value in facts.items() if value is not None and name not in unsaid)


def _product(args: Args) -> None:
    product = get(args, "product")
    show(args, product, _facts(product))


def _listing(args: Args) -> None:
    listing = get(args, "listing")
    entries = [_facts(item) for item in listing["items"]] or ["No items."]
    show(args, listing, "\n\n".join([*entries, _facts(listing)]).rstrip())


def _summary(args: Args) -> None:
    order = get(args, "summary")
    show(
        args, order, f"{_table(order['items'], ('title', 'quantity', 'price'), 'No items.')}\n{_facts(order)}".rstrip()
    )


def _explain(args: Args) -> None:
    decision = post(args, "explain", target_of(args))
    rule = f"rule {decision['rule']}" + (f", on {', '.join(decision['signals'])}" if decision["signals"] else "")
    show(args, decision, "\n- ".join([decision["verdict"], *decision["reasons"], rule]))


def _downloads(args: Args) -> None:
    reply = post(args, "downloads", folder=args.folder)
    show(args, reply, "\n".join(reply["downloads"]) or f"None yet. They go to {reply['folder']}.")


verbs: Verbs = {
    "read": (
        _prints("read", "snapshot", "ref", "full", "compact", "depth", "budget"),
        "the page's outline with refs, or one region of it",
        {
            "ref": OPTIONAL,
            "--full": {**FLAG, "help": "fold nothing"},
            "--compact": {**FLAG, "help": "leave out unnamed regions' own lines"},
            "--depth": {"type": int, "help": "fold what is nested deeper"},
            "--budget": {"type": int, "metavar": "TOKENS", "help": "default: 2000"},
        },
    ),
    "find": (_prints("find", "snapshot", "text"), "the outline's lines that hold these words", {"text": {}}),
    "title": (_prints("title", "title"), "the page's title", {}),
    "url": (_prints("url", "url"), "the page's address", {}),
    "text": (_prints("text", "content"), "the visible text", {}),
    "html": (_prints("html", "content"), "the HTML", {}),
    "markdown": (_prints("markdown", "content"), "the main content as Markdown", {}),
    "tables": (_prints("tables", "content"), "the page's tables", {}),
    "listing": (_listing, "the products that the page lists", {}),
    "product": (_product, "the price and stock of the page's product", {}),
    "form": (lists("form", "fields", "ref", "label", "kind", "required"), "the fields, by meaning", {}),
    "summary": (_summary, "the cart or order, as the payment gate reads it", {}),
    "explain": (_explain, "the gate's verdict on a control; nothing is clicked", TARGET),
    "cookies": (lists("cookies", "cookies", "name", "domain", "value"), "the profile's cookies", {}),
    "cookie": (_prints("cookie", "value", "name"), "one cookie's value", {"name": {}}),
    "snap": (
        _saves("snap", "path", "full", "refs"),
        "save a screenshot",
        {"path": OPTIONAL, "--full": FLAG, "--refs": {**FLAG, "help": "draw refs on the controls"}},
    ),
    "pdf": (_saves("pdf", "path"), "print the page to a PDF", {"path": OPTIONAL}),
    "downloads": (_downloads, "list the page's downloads", {"--folder": {"help": "where later ones go"}}),
    "intercept-start": (_saves("intercept-start", "path"), "log requests as JSON lines", {"path": OPTIONAL}),
    "intercept-stop": (_saves("intercept-stop"), "stop logging requests", {}),
}
