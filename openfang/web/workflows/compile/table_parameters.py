"""Turns the task that did one row of a table into a workflow for the other rows."""

import re
from collections.abc import Mapping
from typing import Any

from openfang.core.answers import checkbox_state
from openfang.core.errors import UserError
from openfang.web.tools.readings import read_value
from openfang.web.tools.skills import fill_form
from openfang.web.workflows.format import Do, Result, Workflow, WorkflowStep
from openfang.web.workflows.parameters import filled_text, slot

_CHOICE = re.compile(r"(?i)\b(?:if|unless|when|otherwise|else|depending|whichever|appropriate|suitable|best)\b")


def for_other_rows(workflow: Workflow, row: Mapping[str, str]) -> Workflow:
    """Make the row's columns the workflow's parameters.

    Raises unless each cell went in as it is, and nothing else was made up.
    """
    columns = {cell.casefold(): column for column, cell in row.items()}
    if len(columns) < len(row):
        raise UserError("Two cells of this row are alike, so it does not show which column goes where.")
    if not all(cell.strip() for cell in row.values()):
        raise UserError("A cell of this row is empty, so it does not show where that column goes.")
    longest_first = sorted(row, key=lambda column: -len(row[column]))
    cells = re.compile("|".join(rf"(?<!\w)({re.escape(row[column])})(?!\w)" for column in longest_first), re.I)
    instruction = cells.sub("…", workflow.request)
    if workflow.result.judge or workflow.needs_model or _CHOICE.search(instruction):
        raise UserError("The task leaves a choice to the model, which may fall otherwise for another row.")

    def template(value: str) -> str:
        rest = cells.sub("", value).strip(" ,;-")
        if rest and checkbox_state(rest) is not True and rest.casefold() not in instruction.casefold():
            raise UserError(f"The model wrote {value!r}, which is neither in the row nor in the task.")
        return cells.sub(lambda cell: slot(longest_first[cell.groups().index(cell[0])]), value)

    def rewritten(value: Any) -> Any:
        if isinstance(value, list):
            return [rewritten(inner) for inner in value]
        if not isinstance(value, dict):
            return filled_text(value, templates) if isinstance(value, str) else value
        if "role" in value and (column := columns.get(value.get("name", "").casefold())):  # a choice that was clicked
            kept = {key: inner for key, inner in value.get("attributes", {}).items() if key in ("tag", "type", "name")}
            return value | {"name": slot(column), "attributes": kept}
        return {key: rewritten(inner) for key, inner in value.items()}

    templates = {name: template(str(value)) for name, value in workflow.parameters.items()}
    steps = [rewritten(step.model_dump(exclude_defaults=True)) for step in _with_confirmation(workflow.steps)]
    if unused := [column for column in row if slot(column) not in str(steps)]:
        raise UserError(f"The cell in the column {unused[0]!r} did not go into the page as it is.")
    fields = {"request": instruction, "parameters": dict.fromkeys(row, ""), "result": Result(), "steps": steps}
    return Workflow.model_validate(workflow.model_dump() | fields)


def _with_confirmation(steps: list[WorkflowStep]) -> list[WorkflowStep]:
    """Replace the readings with one of the last page, since the lines that thank the next row will differ."""
    acting = [step for step in steps if not (isinstance(step, Do) and step.do in ("read", read_value.name))]
    reports_itself = isinstance(acting[-1], Do) and acting[-1].do == fill_form.name
    return acting if reports_itself else [*acting, Do(do="read", what="page")]
