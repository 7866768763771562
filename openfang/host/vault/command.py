"""A secret that a password manager holds: its command is run, with no shell, each time that the value is needed."""

import asyncio
import contextlib
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import psutil
from pydantic import Field

from openfang.core.data import Data
from openfang.core.errors import OpenFangError, UserError
from openfang.core.text import one_line
from openfang.system.command_lines import NO_WINDOW, split_words
from openfang.system.desktop import find_session_bus

ANSWER_SECONDS = 60  # it may ask for a fingerprint or a passphrase in a window
MAX_BYTES = 65_536
_SHELL_OPERATORS = {"|", "||", "&&", ";", "<", ">", ">>", "2>&1"}
# Where a manager and its store are. A daemon that was started at login has not read the shell's profile.
_PLACES = (
    *("PATH", "PASSWORD_STORE_DIR", "PASSWORD_STORE_ENABLE_EXTENSIONS", "GNUPGHOME", "GOPASS_HOMEDIR"),
    *("OP_ACCOUNT", "OP_CONFIG_DIR", "BITWARDENCLI_APPDATA_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"),
)
# What it gets from the process that runs it. No API key is among them.
_SESSION = (
    *("HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TMPDIR", "SSH_AUTH_SOCK", "DISPLAY", "WAYLAND_DISPLAY"),
    *("XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT"),
    *("USERPROFILE", "USERNAME", "APPDATA", "LOCALAPPDATA", "PROGRAMDATA", "TEMP", "TMP"),
)


class CommandFailed(OpenFangError):
    """`complaint` is the command's own last line on stderr. It is for the user's terminal, and never for a model."""

    def __init__(self, message: str, complaint: str = "") -> None:
        super().__init__(message)
        self.complaint = complaint


class SecretCommand(Data, frozen=True):
    words: list[str] = Field(repr=False)
    environ: dict[str, str] = Field(repr=False)

    @classmethod
    def from_shell(cls, line: str, kept_variables: Iterable[str] = ()) -> "SecretCommand":
        """As this process would find it, so that it runs the same in any daemon."""
        try:
            words = split_words(line)
        except ValueError as error:
            raise UserError(f"The command cannot be read: {error}.") from None
        if not words:
            raise UserError("The command is empty.", fix='Give one such as "pass show shop".')
        if operator := next((word for word in words if word in _SHELL_OPERATORS), None):
            raise UserError(f"The command runs with no shell, so {operator} has no meaning.", fix="Put it in a script.")
        if not (program := shutil.which(os.path.expanduser(words[0]))):  # noqa: PTH111, as Path would drop a "./"
            raise UserError(f"There is no program {words[0]!r}.", fix="Install it, or give its full path.")
        environ = {name: os.environ[name] for name in _PLACES if name in os.environ}
        for name in kept_variables:
            if name not in os.environ:
                raise UserError(f"The variable {name.partition('=')[0]} is not set.", fix="Give --env a name alone.")
            environ[name] = os.environ[name]
        return cls(words=[str(Path(program).absolute()), *words[1:]], environ=environ)

    @property
    def program(self) -> str:
        return Path(self.words[0]).name

    async def lines(self) -> list[str]:
        """What it prints. The first line is never empty."""
        process = await self._start()
        assert process.stdout and process.stderr
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                output, errors = await asyncio.gather(self._read(process.stdout), self._read(process.stderr))
                status = await process.wait()
        except TimeoutError:
            raise CommandFailed(f"{self.program} gave no answer within {ANSWER_SECONDS} seconds.") from None
        finally:
            await _end(process)
        complaint = one_line(errors.decode(errors="replace").strip().rpartition("\n")[2])
        if status:
            raise CommandFailed(f"{self.program} ended with status {status}.", complaint)
        try:
            lines = output.decode("utf-8-sig").replace("\r\n", "\n").split("\n")
        except UnicodeDecodeError:
            raise CommandFailed(f"What {self.program} printed is not UTF-8 text.") from None
        if not lines[0].strip():
            raise CommandFailed(f"{self.program} printed no value on its first line.", complaint)
        return lines

    async def _start(self) -> asyncio.subprocess.Process:
        find_session_bus()
        try:
            return await asyncio.create_subprocess_exec(
                *self.words,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                cwd=Path.home(),
                env={name: os.environ[name] for name in _SESSION if name in os.environ} | self.environ,
                start_new_session=True,  # with no terminal, as in a daemon
                creationflags=NO_WINDOW,
            )
        except OSError as error:
            raise CommandFailed(f"{self.words[0]} cannot be run: {error.strerror}.") from None

    async def _read(self, stream: asyncio.StreamReader) -> bytes:
        try:
            await stream.readexactly(MAX_BYTES + 1)
        except asyncio.IncompleteReadError as whole:
            return whole.partial
        raise CommandFailed(f"{self.program} printed more than {MAX_BYTES:,} bytes.")


async def _end(process: asyncio.subprocess.Process) -> None:
    if process.returncode is not None:
        return
    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        for member in [*parent.children(recursive=True), parent]:
            with contextlib.suppress(psutil.Error):
                member.kill()
    with contextlib.suppress(TimeoutError, RuntimeError):  # its pipes close once they have been emptied
        await asyncio.wait_for(process.communicate(), 1)
