"""The shop on a loopback port."""

import contextlib
import secrets
import threading
from functools import partial
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

from openfang.demo.shop import Storefront

_COOKIE_SECONDS = 7 * 24 * 3600


class DemoShop(Storefront):
    """Serves at `url` inside a `with` block. It keeps everything in memory and takes no money."""

    def __init__(self) -> None:
        super().__init__()
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, self, threading.Lock()))
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    block_on_close = False


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def __init__(self, shop: DemoShop, lock: threading.Lock, *connection: Any) -> None:
        self.shop = shop
        self.lock = lock
        with contextlib.suppress(ConnectionError):  # the browser left the page
            super().__init__(*connection)

    def do_GET(self) -> None:
        self._answer(urlsplit(self.path).query)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        self._answer(self.rfile.read(int(length) if length.isdecimal() else 0).decode(errors="replace"))

    def _answer(self, encoded_fields: str) -> None:
        # Browsers share cookies between ports, so each shop names its own.
        name = f"visitor_{urlsplit(self.shop.url).port}"
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get(name)
        visitor_id = cookie.value if cookie else secrets.token_hex(8)
        fields = dict(parse_qsl(encoded_fields, keep_blank_values=True))
        with self.lock:
            page = self.shop.answer(self.shop.visitors[visitor_id], self.command, urlsplit(self.path).path, fields)
        body = page.html.encode()
        self.send_response(page.status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        if not cookie:
            self.send_header("Set-Cookie", f"{name}={visitor_id}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly")
        if page.location:
            self.send_header("Location", page.location)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged: the terminal belongs to the chat."""
