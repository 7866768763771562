"""A tiny real task on pages of its own, to learn whether a model can drive the browser."""

import contextlib
import secrets
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from openfang.core.errors import OpenFangError
from openfang.core.results import TaskResult
from openfang.core.tasks import TaskSpec
from openfang.core.text import one_line
from openfang.host.config import Config, Shell
from openfang.host.config.main_file import Domains, ModelTable
from openfang.host.runtime import Runtime
from openfang.host.store import Store
from openfang.system.home import Home
from openfang.web.engine.browsers import Browsers
from openfang.web.services import BrowserServices

MOST_TURNS = 6  # it takes three


class _TrialServices(BrowserServices):
    def config(self, shell: Shell | None = None, hand: str = "browser") -> Config:
        """A fallback would hide that the model fails, and a list of domains would hide the pages."""
        config = super().config(shell, hand)
        return replace(
            config, file=config.file.model_copy(update={"fallback_model": ModelTable(), "domains": Domains()})
        )


async def run_trial_task(home: Home) -> TaskResult:
    """It leaves nothing in the user's history or memory. Raises OpenFangError unless the answer is right."""
    number = str(100_000 + secrets.randbelow(900_000))
    with tempfile.TemporaryDirectory() as folder, _pages(number) as url:
        services = _TrialServices(home, await Store.open(f"sqlite:///{folder}/trial.db", home), Browsers(home))
        tasks = Runtime(services).tasks
        request = f'Open {url} and follow the link "Locker". Which number does the locker have?'
        spec = TaskSpec(request=request, profile=None, max_steps=MOST_TURNS)
        try:
            result = await (await tasks.start(spec)).wait()
        finally:
            await tasks.close()
            await services.close()
    if result.ok and number in result.answer.replace(",", ""):
        return result
    raise OpenFangError(f"{result.model} did not finish a task of three steps: {one_line(result.answer, 400)}")


@contextlib.contextmanager
def _pages(number: str) -> Iterator[str]:
    path = f"/{secrets.token_hex(4)}"

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = (
                f"<p>The locker has the number {number}.</p>" if self.path == path else f'<a href="{path}">Locker</a>'
            )
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"<!doctype html><title>Cloakroom</title>{body}".encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
