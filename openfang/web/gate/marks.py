"""Marks by which a request is known again when a page repeats it."""

import hashlib
import re
from urllib.parse import parse_qsl, urlsplit

from openfang.core.requests import Request
from openfang.web.gate.operations import NAMES_OPERATION, operation_names, pairs_of
from openfang.web.scene.urls import route_of

_VARIES = re.compile(r"nonce|key|token|time|stamp|id$|^ts$|^_$|csrf|signature", re.I)
_RETRY_KEY = re.compile(r"nonce|idempoten|csrf|signature|time|stamp|attempt|retr(?:y|ies)|request.?id|^ts$|^_$", re.I)


def signature(request: Request) -> str:
    """Return a mark that a request shares with its repeat, though a timestamp or an idempotency key differs."""
    parts = urlsplit(request.url)
    pairs = [*parse_qsl(parts.query), *pairs_of(request.body)]
    steady = sorted((key, "" if _may_vary(key, value) else value) for key, value in pairs)
    return f"{request.method} {parts.netloc}{parts.path} {hash(tuple(steady))}"


def operation_mark(request: Request) -> str:
    """Return a mark that is shared by every request that calls one operation of one site, whatever it carries."""
    parts = urlsplit(request.url)
    route = re.sub(r"[^/]*\d[^/]*", "", route_of(request.url))  # without ids
    names = sorted({*operation_names(parts.query), *operation_names(request.body)})
    is_many = request.method == "WS" or len(names) > 2  # a state that is sent whole names many things
    return _digest(request.method, parts.netloc, route, [] if is_many else names)


def content_mark(request: Request) -> str:
    """Return a mark that a request shares with its retry, but not with one for another amount."""
    parts = urlsplit(request.url)
    pairs = [*parse_qsl(parts.query), *(pairs_of(request.body) or [("", request.body)])]
    steady = sorted(pair for pair in pairs if not _RETRY_KEY.search(pair[0]))
    return _digest(request.method, parts.netloc, parts.path, steady)


def _may_vary(key: str, value: str) -> bool:
    if key in NAMES_OPERATION:
        return False
    return bool(_VARIES.search(key) or re.search(r"\d", value))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
