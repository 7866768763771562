"""The verbs that choose what the others work on."""

from __future__ import annotations

from openfang.cli.commands.browse.reading import lists
from openfang.cli.commands.browse.verbs import OPTIONAL, get, post
from openfang.cli.output import show, table
from openfang.client import Client, Failed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from openfang.cli.commands.browse.verbs import Verbs
    from openfang.cli.parser import Args, Run


def _does(path: str, done: str, *options: str) -> Run:
    def run(args: Args) -> None:
        reply = post(args, path, **{option: getattr(args, option) for option in options})
        show(args, reply, done.format(**reply))

    return run


def _pages(args: Args) -> None:
    pages = get(args, "pages")
    rows = [("*" if page["current"] else "", page["name"], page["profile"], page["url"]) for page in pages]
    show(args, pages, table(("", "name", "profile", "url"), rows, "No pages."))


def _frame(args: Args) -> None:
    if args.what == "list":
        lists("frames", "frames", "index", "name", "url")(args)
    elif args.what == "main":
        show(args, post(args, "frame"), "In the main frame.")
    elif args.which or args.selector:
        show(args, post(args, "frame", which=args.which, selector=args.selector), "In that frame.")
    else:
        raise Failed("Say which frame: its number, its name, or --selector CSS.", 2)


def _server(args: Args) -> None:
    client = Client(start=False)
    running = client.is_running()
    text = f"The daemon runs on port {client.port}." if running else "The daemon will start with the next command."
    show(args, {"running": running, "port": client.port}, text)


verbs: Verbs = {
    "pages": (_pages, "list the named pages", {}),
    "page": (
        _does("page", "On page {page}.", "name", "profile"),
        "open a named page, and make it the current one",
        {"name": {}, "--profile": {"help": "whose cookies it has (default: default)"}},
    ),
    "use": (_does("use", "On page {page}.", "name"), "make a page the current one", {"name": {}}),
    "close": (_does("close", "Closed page {page}.", "name"), "close a page", {"name": OPTIONAL}),
    "tabs": (lists("tabs", "tabs", "index", "title", "url"), "list the page and its pop-ups", {}),
    "frame": (
        _frame,
        "list frames, or work inside one",
        {"what": {"choices": ("list", "switch", "main")}, "which": OPTIONAL, "--selector": {"metavar": "CSS"}},
    ),
    "viewport": (
        _does("viewport", "The page is {width} x {height}.", "width", "height"),
        "set the page's size",
        {"width": {"type": int}, "height": {"type": int}},
    ),
    "attach": (
        _does("attach", "Attached to Chrome {version}.", "endpoint"),
        "work in your own running Chrome, in a tab of ours",
        {"endpoint": {**OPTIONAL, "help": "a port, or an http:// or ws:// address (default: detected)"}},
    ),
    "detach": (_does("detach", "Detached."), "close our tabs, and leave your Chrome running", {}),
    "server": (_server, "say whether the daemon runs", {}),
}
