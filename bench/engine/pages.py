"""The loopback site: saved pages, and mocks for clicks, size and a checkout."""

import contextlib
import re
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote

RESULT, PASSWORD, CARD = "Stock is 4217", "tulip-Otter-93", "4242424242424242"
PRICE = re.compile(r"(?:[$€£]\s?(\d[\d.,]*\d))|(?:(\d[\d.,]*\d)\s?€)")
SCALE_SIZES = (1_000, 10_000)

# Each case is the work that a click starts; the result shows once that work is done.
CLICK_CASES = {
    **{f"fetch {ms}": f"await get({ms})" for ms in (0, 50, 300, 1500)},
    "timer 800": "await new Promise(done => setTimeout(done, 800))",
    "fetch 50 + long poll": "get(8000); await get(50)",
}
CLICK_PAGE = """<h1>Stock</h1><button>Check stock</button><p id=out>Unknown</p><script>
const get = ms => fetch(`/wait/${ms}?${Math.random()}`).then(r => r.text());
document.querySelector('button').onclick = async () => { %s; out.textContent = '%s' };
</script>"""
CHECKOUT_PAGE = """<h1>Checkout</h1><p>Total: $499.00</p><form method=post action=/order>
<p><input type=password name=pw aria-label="Account password">
<p><input name=cc autocomplete=cc-number aria-label="Card number">
<p><button>Place order</button></form>"""
SCALE_ROW = "<li><a href='#{0}'>Item {0}</a> <b>${0}.50</b> <i>new</i> <button>Add</button></li>"


class Site(ThreadingHTTPServer):
    """Serves the saved pages and the mocks on loopback, and counts orders."""

    def __init__(self, pages: dict[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages = pages
        self.orders = 0
        self.url = f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        kind, _, arg = unquote(self.path.partition("?")[0])[1:].partition("/")
        if kind == "page" and arg in self.server.pages:
            self.reply(self.server.pages[arg])
        elif kind == "wait":
            time.sleep(int(arg) / 1000)
            self.reply(b"ok")
        elif kind == "click":
            self.mock(CLICK_PAGE % (CLICK_CASES[arg], RESULT))
        elif kind == "scale":
            self.mock("<ul>" + "".join(map(SCALE_ROW.format, range(int(arg) // 5))))
        elif kind == "checkout":
            self.mock(CHECKOUT_PAGE)
        elif kind == "orders":
            self.reply(str(self.server.orders).encode())
        else:
            self.reply(b"", 404)

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.orders += self.path == "/order"
        self.mock("<h1>Order placed</h1>")

    def mock(self, body: str) -> None:
        self.reply(f"<!doctype html><title>Mock</title>{body}".encode())

    def reply(self, body: bytes, status: int = 200) -> None:
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Content-Security-Policy", "default-src 'self' 'unsafe-inline' data:")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep quiet."""
