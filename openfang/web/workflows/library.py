"""The files in `workflows/`."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import tomli_w

from openfang.core.data import Json, now
from openfang.core.errors import NotFoundError, UserError
from openfang.core.secrets import find_secrets, refuse_secrets
from openfang.core.tasks import NAME_PATTERN
from openfang.host.config.toml_edits import editing
from openfang.host.config.toml_file import parse_toml, read_toml, validated
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.system.text_files import MAX_TEXT_FILE_BYTES, read_unicode
from openfang.web.workflows.format import StepPath, Workflow, WorkflowStep


class Library:
    def __init__(self, home: Home) -> None:
        self._home, self._folder = home, home.workflows

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.toml"))

    def path(self, name: str) -> Path:
        if not re.fullmatch(NAME_PATTERN, name):
            raise UserError(f"{name!r} cannot name a workflow.", fix="Use letters, digits, dots and dashes.")
        return self._folder / f"{name}.toml"

    def load(self, name: str) -> Workflow:
        path = self._existing(name)
        return without_secrets(validated(Workflow, read_toml(path), path))

    def text(self, name: str) -> str:
        """Return the file's text, even if it has a mistake, unless it then may hold a secret."""
        path = self._existing(name)
        text = read_unicode(path)
        try:
            self.load(name)
        except UserError:
            if find_secrets(text):
                raise UserError(
                    "The file may hold a password or a card, so it is not shown.", fix=f"Edit {path}."
                ) from None
        return text

    def parse(self, name: str, text: str) -> Workflow:
        """Parse and check a text that is to become that workflow's file."""
        path = Path(self.path(name).name)
        if len(text.encode(errors="replace")) > MAX_TEXT_FILE_BYTES:
            raise UserError(f"A workflow has at most {MAX_TEXT_FILE_BYTES:,} bytes.")
        return without_secrets(validated(Workflow, parse_toml(text, path), path))

    def save(self, name: str, workflow: Workflow) -> Path:
        return self.write(name, as_toml(without_secrets(workflow)))

    def write(self, name: str, text: str) -> Path:
        """Write the file. The version that it replaces goes to `old/`."""
        path = self.path(name)
        self._copy_to_old(path)
        write_atomically(path, text)
        return path

    def replace_step(self, name: str, place: StepPath, steps: list[WorkflowStep]) -> Path:
        """Replace one step, and leave the rest of the file as the user wrote it. The version before goes to `old/`."""
        path, (*outer, index) = self._existing(name), place
        with editing(self._home, path) as written:
            changed = tomllib.loads(as_toml(without_secrets(self.load(name).with_step_replaced(place, steps))))
            for block in outer:
                written, changed = written["steps"][block], changed["steps"][block]
            written["steps"][index : index + 1] = changed["steps"][index : index + len(steps)]
            self._copy_to_old(path)
        return path

    def retire(self, name: str) -> None:
        """Move the workflow to `old/`, if it exists."""
        self._copy_to_old(self.path(name))
        self.path(name).unlink(missing_ok=True)

    def delete(self, name: str) -> None:
        self._existing(name).unlink()

    def _copy_to_old(self, path: Path) -> None:
        if path.exists():
            write_atomically(self._folder / "old" / f"{path.stem}.{now():%Y%m%d-%H%M%S-%f}.toml", path.read_bytes())

    def _existing(self, name: str) -> Path:
        if not (path := self.path(name)).is_file():
            raise NotFoundError(f"There is no workflow {name!r}.", fix="See `openfang workflow list`.")
        return path


def as_toml(workflow: Workflow) -> str:
    """Write a workflow as TOML, one block a step. tomli-w alone would scatter each step over several tables."""
    tables: Json = {"version": workflow.version} | workflow.model_dump(mode="json", exclude_defaults=True)
    steps = tables.pop("steps")
    return "\n".join([tomli_w.dumps(tables), *_blocks(steps, "steps")])


def _blocks(steps: list[Json], table: str) -> Iterator[str]:
    for step in steps:
        lines = [
            f"{_key(key)} = {_inline(value)}\n" for key, value in step.items() if key != "steps" and value is not None
        ]
        yield f"[[{table}]]\n{''.join(lines)}"
        yield from _blocks(step.get("steps", []), f"{table}.steps")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")


def without_secrets(workflow: Workflow) -> Workflow:
    """Return the workflow as it is, or raise if it holds a password or a card."""

    def check(key: str, value: object) -> None:
        if isinstance(value, dict):
            for name, inner in value.items():
                if name not in ("target", "if_present", "expect"):  # these describe the page
                    check(name, inner)
        elif isinstance(value, list):
            for inner in value:
                check(key, inner)
        elif isinstance(value, str) and not re.fullmatch(r"\{\{[^{}]+\}\}", value):
            refuse_secrets(key, value)

    check("", workflow.model_dump(mode="json"))
    return workflow
