"""A guarded page in a throwaway home, and pages on loopback."""

import contextlib
import tempfile
import threading
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from openfang.core.policy import Policy
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from openfang.web.door.open_pages import OpenPages
from openfang.web.door.page import GuardedPage
from openfang.web.engine.browsers import Browsers
from tests.support.offline import OFFLINE_OPTIONS

POLICY = Policy(browser=OFFLINE_OPTIONS)
served: Counter[str] = Counter()


@contextlib.asynccontextmanager
async def open_guarded_page() -> AsyncIterator[GuardedPage]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Home(Path(folder))
        browsers, store = Browsers(home), await Store.open(None, home)
        try:
            yield OpenPages(home, browsers, store, Vault(home)).open("page:bench", "bench", POLICY, lambda event: None)
        finally:
            await browsers.close()
            await store.close()


@contextlib.contextmanager
def serve(pages: dict[str, str]) -> Iterator[str]:
    """Any path that is not a page is an empty style sheet that may be cached."""

    class Handler(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            served[self.path] += 1
            is_page = self.path in pages
            body = f"<!doctype html>{pages[self.path]}".encode() if is_page else b""
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8" if is_page else "text/css")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store" if is_page else "max-age=3600")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
