"""openfang config, and openfang init"""

import json

import tomli_w

from openfang.cli.output import show, warn
from openfang.cli.parser import Args, Parser
from openfang.host.config.main_file import CAP_KEYS, get_value, read_main_file, set_value
from openfang.host.config.spending_caps import describe_cap
from openfang.system.files import write_atomically
from openfang.system.home import Home, bundled


def config_command(parser: Parser) -> None:
    parser.runs(_show).verb("show", _show, "print every setting, defaults included")
    parser.verb("get", _get, "print one, such as budget.usd_per_task", "key")
    parser.verb("set", _set, "change one; an empty value restores the default", "key", "value")


def init_command(parser: Parser) -> None:
    parser.runs(_init)


def _show(args: Args) -> None:
    tables = read_main_file(Home.from_environment()).model_dump(mode="json", exclude_none=True)
    tables["notify"]["urls"] = [f"{url.partition('://')[0]}://***" for url in tables["notify"]["urls"]]  # hold tokens
    show(args, tables, tomli_w.dumps(tables).rstrip())


def _get(args: Args) -> None:
    value = get_value(read_main_file(Home.from_environment()), args.key)
    if value is None or isinstance(value, str):
        show(args, value, value or "")
    else:
        show(args, value, json.dumps(value))


def _set(args: Args) -> None:
    home = Home.from_environment()
    set_value(home, args.key, args.value)
    show(args, {"ok": True, "key": args.key}, f"Set {args.key}. It applies from the next task.")
    if args.key in CAP_KEYS:  # a shell turns "$100" into 00, and "$5" into nothing
        warn(describe_cap(args.key, read_main_file(home).approvals.caps.get(args.key.partition(".")[2])))


def _init(args: Args) -> None:
    home = Home.from_environment()
    home.make_private()
    for folder in (home.workspace, home.workflows):
        folder.mkdir(mode=0o700, exist_ok=True)
    examples = {home.config_file: "config.toml", home.hands / "browser.toml": "browser.toml"}
    created = [path for path in examples if not path.exists()]
    for path in created:
        write_atomically(path, (bundled("config") / examples[path]).read_bytes())
    lines = [f"{'Created' if path in created else 'Kept'} {path}" for path in examples]
    reply = {"ok": True, "home": str(home.root), "created": list(map(str, created))}
    show(args, reply, "\n".join([*lines, "Next: `openfang doctor`, then `openfang chat browser`."]))
