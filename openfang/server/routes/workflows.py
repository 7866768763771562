"""Workflows."""

from fastapi import APIRouter, Request
from pydantic import Field

from openfang.core.data import Data, Json
from openfang.core.errors import UserError
from openfang.core.policy import DEFAULT_PROFILE
from openfang.core.results import TaskResult
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.system.text_files import read_unicode
from openfang.web.workflows.editing import rewrite_workflow, set_defaults
from openfang.web.workflows.library import Library
from openfang.web.workflows.replays import replay_spec
from openfang.web.workflows.saving import save_workflow
from openfang.web.workflows.wording import steps_in_words

router = APIRouter(prefix="/api/workflows", tags=["workflows"])


class SaveWorkflowBody(Data, frozen=True):
    task: str | None = None  # the latest finished one, if left out
    row: dict[str, str] | None = None  # of a table, if the task did one: its columns become the parameters


class RunWorkflowBody(Data, frozen=True):
    parameters: Json = Field(default_factory=dict)
    profile: str | None = DEFAULT_PROFILE


class FileEdit(Data, frozen=True):
    toml: str
    before: str | None = None  # refuse the edit unless the file still reads so


@router.get("")
def workflows(runtime: TheRuntime) -> list[Json]:
    library, rows = Library(runtime.services.home), []
    for name in library.names():
        try:
            rows.append({"name": name} | library.load(name).model_dump(mode="json", include={"request", "parameters"}))
        except UserError as error:  # one broken file does not hide the others
            rows.append({"name": name, "error": str(error)})
    return rows


@router.get("/{name}")
def workflow(runtime: TheRuntime, name: str) -> Json:
    library = Library(runtime.services.home)
    loaded, path = library.load(name), library.path(name)
    about = {"name": name, "path": str(path), "toml": read_unicode(path), "in_words": steps_in_words(loaded)}
    return loaded.model_dump(mode="json", exclude_defaults=True) | about


@router.put("/{name}")
async def save(runtime: TheRuntime, shell: CallersShell, name: str, saving: SaveWorkflowBody) -> Json:
    saved = await save_workflow(runtime.tasks, runtime.services.config(shell), name, saving.task, saving.row)
    trial = saved.trial and saved.trial.model_dump(mode="json", include={"id", "ok", "answer"})
    return {"ok": True, "task": saved.task.id, "trial": trial} | workflow(runtime, name)


@router.get("/{name}/file")
def file(runtime: TheRuntime, name: str) -> Json:
    """Also of a workflow that does not load, so that it can be mended."""
    return {"toml": Library(runtime.services.home).text(name)}


@router.put("/{name}/file")
def rewrite(runtime: TheRuntime, shell: CallersShell, request: Request, name: str, edit: FileEdit) -> Json:
    may_script = "from_dashboard" not in request.scope
    rewrite_workflow(runtime.services.config(shell), name, edit.toml, edit.before, may_script=may_script)
    return workflow(runtime, name)


@router.patch("/{name}/parameters")
def change_defaults(runtime: TheRuntime, shell: CallersShell, name: str, values: Json) -> Json:
    set_defaults(runtime.services.config(shell), name, values)
    return workflow(runtime, name)


@router.post("/{name}/run")
async def run(runtime: TheRuntime, shell: CallersShell, name: str, running: RunWorkflowBody) -> TaskResult:
    spec = replay_spec(runtime.services.config(shell), name, running.parameters, profile=running.profile)
    return await (await runtime.tasks.start(spec, shell)).wait()


@router.delete("/{name}")
def delete(runtime: TheRuntime, name: str) -> Json:
    Library(runtime.services.home).delete(name)
    return {"ok": True}
