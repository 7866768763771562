"""A web site on loopback whose pages a test writes, and which records what it was sent."""

import contextlib
import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    body: str | bytes | Iterator[bytes] = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    content_type: str = "text/html; charset=utf-8"


class Site(ThreadingHTTPServer):
    """`site.add(path, answer)` gives the URL. An answer is HTML, a dict, a Response, or a function of the Request."""

    request_queue_size = 64
    block_on_close = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.other_origin = f"http://localhost:{self.server_port}"
        self.routes = {}
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def add(self, path, answer):
        self.routes[path] = answer
        return self.url + path

    def received(self, path, method="POST"):
        return [request for request in self.requests if (request.method, request.path) == (method, path)]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def answer(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), headers, body)
        self.server.requests.append(request)
        answer = self.server.routes.get(url.path, Response("<h1>Not found</h1>", 404))
        if callable(answer):
            answer = answer(request)
        if isinstance(answer, dict | list):
            answer = Response(json.dumps(answer), content_type="application/json")
        elif isinstance(answer, str):
            answer = Response(f"<!doctype html>{answer}")
        data = answer.body.encode() if isinstance(answer.body, str) else answer.body
        length, chunks = ({"Content-Length": len(data)}, [data]) if isinstance(data, bytes) else ({}, data)
        with contextlib.suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in {"Content-Type": answer.content_type, **length, **answer.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.writelines(chunks)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass
