"""A type's name finds one definition."""

import ast
import re
from collections import defaultdict
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "openfang"
# The client imports nothing of ours that is slow, and a migration must not change when the code does.
RESTATED = {"Json"}


def types_in(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and re.fullmatch(r"[A-Z]\w*[a-z]\w*", name := ast.unparse(node.targets[0])):
            yield name


def test_no_two_types_share_a_name():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for name in types_in(path):
            homes[name].append(path.relative_to(PACKAGE).as_posix())

    assert homes["RunningTask"] == ["host/task.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1 and name not in RESTATED} == {}
