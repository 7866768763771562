"""Files, in the workspace and the folders that the user allowed."""

import asyncio
from pathlib import Path

from openfang.core.conversation import ToolResult
from openfang.core.errors import ActionError
from openfang.host.task import RunningTask
from openfang.host.tools.paging import one_part
from openfang.host.tools.tool import tool
from openfang.system.documents import file_text
from openfang.system.files import write_atomically
from openfang.system.windows_paths import is_on_drive_of


def allowed_path(task: RunningTask, name: str) -> Path:
    workspace, allowed = task.config.home.workspace, task.config.folders
    fix = "The user can allow a folder with `openfang config set files.allow FOLDER`."
    outside = ActionError(f"{name} is outside the workspace, {workspace}.", "refused", fix=fix)
    try:
        path, known = workspace / Path(name).expanduser(), [workspace, *allowed]
        if not is_on_drive_of(path, [*known, *(folder.resolve() for folder in known)]):
            raise outside
        path = path.resolve()  # follows links, so that none leads out
    except (ValueError, RuntimeError, OSError):
        raise ActionError(f"{name!r} is no file name.") from None
    in_home = path.is_relative_to(task.config.home.root.resolve())  # which holds the token, the vault and the config
    if not any(path.is_relative_to(folder.resolve()) for folder in ([workspace] if in_home else allowed)):
        raise outside
    return path


@tool(phase="report", effect="local", replayable=False, topic="files")
async def file_write(task: RunningTask, path: str, content: str) -> ToolResult:
    """Write a workspace file."""
    file = allowed_path(task, path)
    try:
        await asyncio.to_thread(write_atomically, file, task.mask(content))
    except OSError as error:
        raise ActionError(f"{path} cannot be written: {error.strerror}.") from None
    return ToolResult(text=f"Wrote {file}", data={"path": str(file)})


@tool(phase="understand", effect="reads", replayable=False, topic="files")
async def file_read(task: RunningTask, path: str, part: int = 1) -> ToolResult:
    """Read a workspace file, PDF or folder."""
    try:
        text = await asyncio.to_thread(_read, allowed_path(task, path))
    except OSError as error:
        raise ActionError(f"{path} cannot be read: {error.strerror}.") from None
    content = task.mask(one_part(text, part))
    return ToolResult(text=content, data={"content": content}, from_page=True)


def _read(path: Path) -> str:
    if path.is_dir():
        return (
            "\n".join(sorted(f"{child.name}/" if child.is_dir() else child.name for child in path.iterdir()))
            or "(empty)"
        )
    return file_text(path)
