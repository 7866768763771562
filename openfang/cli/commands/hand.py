"""openfang hand"""

import os
from pathlib import Path

from openfang.cli.output import show, table
from openfang.cli.parser import Args, Parser, key_values
from openfang.host.config.hands import InstalledHand, hand_folders, install_hand, load_hand, update_hand
from openfang.system.home import Home

_STATES = {True: "active", False: "not active", None: "not active yet, but it runs what it is asked to"}


def hand_command(parser: Parser) -> None:
    parser.runs(_list).verb("list", _list, "list the installed hands")
    parser.verb("info", _info, "show a hand's tools, settings and needs", "id")
    parser.verb("install", _install, "install the hand in a folder", "dir")
    activate = parser.verb("activate", _activate, "switch a hand on", "id")
    activate.add_argument("--settings", action="append", default=[], metavar="K=V,K=V")
    parser.verb("deactivate", _deactivate, "switch a hand off; its schedules do not run", "id")
    config = parser.verb("config", _config, "show or change a hand's settings", "id")
    config.add_argument("--set", action="append", default=[], metavar="K=V", help="an empty value restores the default")


def _list(args: Args) -> None:
    home = Home.from_environment()
    hands = [load_hand(home, hand_id) for hand_id in sorted(hand_folders(home))]
    rows = [
        (h.manifest.id, h.manifest.name, "yes" if h.choices.active else "no", h.manifest.description) for h in hands
    ]
    described = [hand.describe(_tools_of(hand)) for hand in hands] if args.json else []
    show(args, described, table(("id", "name", "active", "description"), rows, ""))


def _info(args: Args) -> None:
    hand = load_hand(Home.from_environment(), args.id)
    manifest, tools = hand.manifest, _tools_of(hand)
    settings = [(setting.key, hand.settings[setting.key], setting.description) for setting in manifest.settings]
    parts = [
        f"{manifest.name} ({_STATES[hand.choices.active]})\n{manifest.description}",
        "\n".join(f"{key} = {value}\n    {description}" for key, value, description in settings),
        f"Tools: {', '.join(tools)}",
        "\n".join(f"Metric: {metric.label} ({metric.memory_key})" for metric in manifest.dashboard.metrics),
        "\n".join(f"Needs: {need.label}" for need in manifest.requires),
    ]
    show(args, hand.describe(tools), "\n\n".join(filter(None, parts)))


def _install(args: Args) -> None:
    from openfang.host.config.manifest import read_manifest
    from openfang.host.tools.catalogue import tools_named
    from openfang.web.catalogue import TOOLS

    tools_named(read_manifest(Path(args.dir)).tools, TOOLS)
    manifest = install_hand(Home.from_environment(), Path(args.dir))
    show(args, {"ok": True, "id": manifest.id}, f"Installed {manifest.name}. Try `openfang chat {manifest.id}`.")


def _activate(args: Args) -> None:
    load_hand(Home.from_environment(), args.id).require(os.environ)
    pairs = [pair for listed in args.settings for pair in listed.split(",") if pair.strip()]
    _update(args, True, pairs, f"Activated {args.id}. Talk to it with `openfang chat {args.id}`.")


def _deactivate(args: Args) -> None:
    _update(args, False, [], f"Deactivated {args.id}.")


def _config(args: Args) -> None:
    _update(args, None, args.set, "")


def _update(args: Args, active: bool | None, pairs: list[str], message: str) -> None:
    home, values = Home.from_environment(), key_values(pairs)
    update_hand(home, args.id, active=active, values=values)
    hand = load_hand(home, args.id)
    described = hand.describe(_tools_of(hand) if args.json else ())
    lines = [f"{key} = {value}" for key, value in (described["settings"] | described["browser"]).items()]
    show(args, described, message or "\n".join(lines))


def _tools_of(hand: InstalledHand) -> list[str]:
    from openfang.host.tools.catalogue import spelled_out  # the tools are slow to import
    from openfang.web.catalogue import TOOLS

    return spelled_out(hand.manifest.tools, TOOLS)
