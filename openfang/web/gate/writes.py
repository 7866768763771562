"""Whether a request may have changed something at a site, and whether its answer says that it did."""

import contextlib
import json
import re
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import unquote_plus

from openfang.core.hosts import is_same_site
from openfang.core.requests import Request
from openfang.core.text import one_line
from openfang.web.gate.operations import changes_state, is_poll, is_telemetry, name_of, pairs_of, words_of
from openfang.web.gate.platform_operations import completes_order
from openfang.web.scene.urls import route_of

# A request whose name says that it only looks is a write after all if the site answers "201 Created"; a link that
# is named as changing something is one if it redirects, and otherwise led to a form.
Counts = Literal["yes", "no", "if_created", "if_redirected"]

_LOOKS_UP = re.compile(
    r"^(?:get|list|fetch|load|find|count)\b|\b(?:search|query|filter|suggest\w*|auto ?complete|lookup|validate"
    r"|preview|render|markup|estimate|calculate|availability)$"
)
_CHANGES = re.compile(r"\b(?:delete|remove|toggle|set|mark|like|vote|archive|complete|approve|save|add|update)\b")
_SESSION = re.compile(r"\b(?:log ?(?:in|on|out)|sign ?(?:in|on|out)|authenticate|o?auth|refresh token|consent)\b")
_REGISTERS = re.compile(r"\b(?:regist\w+|sign ?up|users?|accounts?|groups?|create|add|change|reset|delete)\b")
_TRACKS = re.compile(r"(?i)anonymous_?id|distinct_?id|write_?key|event_?(?:name|type)|^(?:tid|cid|sent_?at)$")
_REHEARSES = re.compile(r"(?i)(?:preview|dry_?run|validate_?only)=(?:1|true|yes|preview)")
_FAILED = {"error", "fail", "failed", "failure"}


@dataclass(frozen=True)
class Cause:
    """The action that a request followed."""

    kind: Literal["load", "link", "typing", "press"]
    page: str
    looks_up: bool = False  # it searches or filters
    signs_in: bool = False
    typed: tuple[str, ...] = ()  # what the task has entered on this page


def counts_as_write(request: Request, cause: Cause) -> Counts:
    if completes_order(request):
        return "yes"
    if cause.signs_in or is_about_session(request.url):
        return "no"
    method = (request.method_override or request.method).upper()
    if method == "GET":
        return _counts_by_get(request, cause)
    if not changes_state(request):
        return "no"
    if method in ("PUT", "PATCH", "DELETE"):
        return "yes"
    is_own, has_entry = is_own_site(request, cause), carries_entry(request, cause)
    if cause.looks_up or is_poll(request) or _LOOKS_UP.search(name_of(request)) or _is_rehearsal(request):
        return "if_created"
    if is_telemetry(request) or any(_TRACKS.search(key) for key, _ in pairs_of(request.body)):
        return "yes" if is_own and has_entry else "no"
    if request.kind == "Document" and request.main_frame:
        return "yes"
    if has_entry or cause.kind == "press":
        return "yes"
    follows_an_action = cause.kind != "load" and method != "WS"
    return "yes" if is_own and follows_an_action else "no"


def is_own_site(request: Request, cause: Cause) -> bool:
    return is_same_site(request.url, cause.page)


def carries_entry(request: Request, cause: Cause) -> bool:
    sent = " ".join([unquote_plus(request.body), *(value for _, value in pairs_of(request.body))])
    return any(text in sent for text in cause.typed)


def is_about_session(url: str) -> bool:
    """Its last two steps name signing in or out, and no change to an account."""
    ending = words_of(" ".join(route_of(url).strip("/").split("/")[-2:]))
    last = words_of(route_of(url).strip("/").rpartition("/")[2])
    if _SESSION.search(last):
        return True
    return bool(_SESSION.search(ending)) and not _REGISTERS.search(last)


def objection_in(body: str) -> str:
    """What a JSON answer says against the request, though its status was good."""
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(answer := json.loads(body), dict):
            errors = answer.get("errors") or answer.get("error")
            says_no = any(answer.get(key) is False for key in ("ok", "success"))
            says_yes = any(answer.get(key) is True for key in ("ok", "success"))
            names_a_failure = errors or str(answer.get("status")).lower() in _FAILED
            if says_no or (names_a_failure and not says_yes):
                return one_line(_words_in(errors) or _words_in(answer.get("message")) or "it reports a failure")
    return ""


def _is_rehearsal(request: Request) -> bool:
    """Whether a script sends the form with a flag, such as `dry_run`, that only asks what would come of it."""
    flags = (f"{key}={value}" for key, value in pairs_of(request.body))
    return request.kind != "Document" and any(map(_REHEARSES.fullmatch, flags))


def _words_in(error: Any) -> str:
    if isinstance(error, dict):
        return _words_in(error.get("message") or list(error.values()))
    if isinstance(error, list):
        return "; ".join(filter(None, map(_words_in, error[:3])))
    return error if isinstance(error, str) else ""


def _counts_by_get(request: Request, cause: Cause) -> Counts:
    steps = words_of(" ".join(route_of(request.url).strip("/").split("/")[-2:]))
    if cause.kind not in ("press", "link") or not _CHANGES.search(f"{steps} {name_of(request)}"):
        return "no"
    if request.kind == "Document":
        return "if_redirected"
    return "yes" if cause.kind == "press" and request.kind in ("XHR", "Fetch") else "no"
