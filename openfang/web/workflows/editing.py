"""Changing a saved workflow. What could not run is refused, and the file then stays as it was."""

from openfang.core.data import Json, now
from openfang.core.errors import UserError
from openfang.host.config import Config
from openfang.host.config.toml_edits import editing
from openfang.web.workflows.format import Do, Workflow, walk
from openfang.web.workflows.library import Library, without_secrets
from openfang.web.workflows.parameters import as_default
from openfang.web.workflows.replays import spec_of_workflow


def rewrite_workflow(config: Config, name: str, text: str, before: str | None, *, may_script: bool) -> None:
    """`before` is the text that the editor started from."""
    library = Library(config.home)
    current = library.text(name)
    if before is not None and before != current:
        raise UserError("The file was changed while you edited it.", fix="Copy your changes, and open it again.")
    workflow = library.parse(name, text)
    spec_of_workflow(config, name, workflow)
    if not may_script and (scripts := _scripts_in(workflow)):
        try:
            known = _scripts_in(library.load(name))
        except UserError:
            known = []
        if any(script not in known for script in scripts):
            raise UserError("The dashboard cannot add or change a script.", fix=f"Edit {library.path(name)}.")
    if text != current:
        library.write(name, text)


def set_defaults(config: Config, name: str, values: Json) -> None:
    library = Library(config.home)
    with editing(config.home, library.path(name)) as tables:
        workflow = library.load(name)
        spec_of_workflow(config, name, workflow, values)
        today = now().astimezone(config.timezone).date()
        values = {key: as_default(workflow.parameters[key], value, today) for key, value in values.items()}
        changed = workflow.model_copy(update={"parameters": workflow.parameters | values})
        spec_of_workflow(config, name, without_secrets(changed))
        if values:
            tables["parameters"] |= values


def _scripts_in(workflow: Workflow) -> list[Do]:
    """A slot in `do` could become one."""
    steps = (step for _, step in walk(workflow.steps) if isinstance(step, Do))
    return [step for step in steps if step.do == "evaluate" or "{{" in step.do]
