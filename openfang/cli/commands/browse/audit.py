"""The verb that checks a page."""

from __future__ import annotations

from openfang.cli.commands.browse.verbs import FLAG, post
from openfang.cli.output import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from openfang.cli.commands.browse.verbs import Verbs
    from openfang.cli.parser import Args


def _audit(args: Args) -> None:
    report = post(args, "audit", baseline=args.baseline, lighthouse=not args.no_lighthouse)
    show(args, report, "\n".join(_lines(report)))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    checked = report["accessibility"]
    yield f"Accessibility ({checked['engine']}): {len(checked['violations'])} rules broken, {checked['passes']} kept"
    for broken in checked["violations"]:
        yield "  {impact}: {help} ({id}, {count} found)".format(**broken)
        yield from (f"    {selector}" for selector in broken["selectors"])
    yield "Load:"
    yield from (f"  {name}: {value}" for name, value in report["load"].items() if value is not None)
    if visual := report["visual"]:
        changed = "{changed_pixels} pixels changed ({changed_percent}%). See {diff}".format(**visual)
        yield f"Visual: {changed if visual['changed_pixels'] else 'the same as the baseline'}"
    if scores := report["lighthouse"].get("scores"):
        yield "Lighthouse: " + ", ".join(f"{name} {score}" for name, score in scores.items())
    else:
        yield f"Lighthouse did not run: {report['lighthouse'].get('skipped', 'it gave no scores')}"


verbs: Verbs = {
    "audit": (
        _audit,
        "check accessibility, loading and looks",
        {"--baseline": {"metavar": "PNG", "help": "a screenshot to compare with"}, "--no-lighthouse": FLAG},
    ),
}
