"""The `openfang` of OPENFANG_PROGRAM or the PATH, in a throwaway home, with a browser that reaches loopback only."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

from bench.shops.cases import Secret

Json = dict[str, Any]

COMMAND_SECONDS = 300
OFFLINE_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1, EXCLUDE localhost",
)


class Hand:
    def __init__(self, *, keep: bool, verbose: bool) -> None:
        self.keep, self.verbose = keep, verbose
        self.program = os.environ.get("OPENFANG_PROGRAM") or _on_path("openfang")
        self.home = Path(tempfile.mkdtemp(prefix="openfang-shops-"))
        self.env = os.environ | {
            "OPENFANG_HOME": str(self.home),
            "OPENFANG_PORT": str(_free_port()),
            "OPENFANG_BROWSER": str(_offline_browser(self.home)),
            "OPENFANG_MODEL": "builtin",
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        }

    def __call__(self, *arguments: str, stdin: str = "") -> Any:
        """Run a command with --json. A hang or a crash comes back in the shape of any other failure."""
        command = [self.program, *arguments, "--json"]
        try:
            done = subprocess.run(
                command, input=stdin, env=self.env, cwd=self.home, capture_output=True, text=True,
                timeout=COMMAND_SECONDS,
            )  # fmt: skip
            reply = json.loads(done.stdout)
        except subprocess.TimeoutExpired:
            reply = {"ok": False, "error": f"no answer in {COMMAND_SECONDS} s"}
        except json.JSONDecodeError:
            reply = {"ok": False, "error": f"no JSON: {(done.stdout + done.stderr)[-400:]}"}
        if self.verbose:
            print(f"$ openfang {shlex.join(arguments)}\n{json.dumps(reply, ensure_ascii=False)}", flush=True)
        return reply

    def keep_secret(self, secret: Secret, url: str) -> None:
        reply = self("vault", "set", secret.name, "--kind", secret.kind, "--origin", url, stdin=secret.value)
        if reply.get("error"):
            raise SystemExit(f"openfang vault set {secret.name}: {reply['error']}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self("stop")
        if self.keep:
            print(f"kept {self.home}")
        else:
            shutil.rmtree(self.home, ignore_errors=True)


def _on_path(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise SystemExit(f"{program} is not on the PATH")


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _offline_browser(folder: Path) -> Path:
    command = [_on_path("chromium"), *OFFLINE_FLAGS]
    if os.geteuid() == 0:
        command.append("--no-sandbox")  # Chromium does not start as root without it
    wrapper = folder / "offline-chromium"
    wrapper.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    wrapper.chmod(0o755)
    return wrapper
