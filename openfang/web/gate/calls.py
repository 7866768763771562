"""A request as its server reads it: the route, the fields, and each call that a batch or a GraphQL document holds."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, unquote, urlsplit

from openfang.core.requests import Request

Fields = list[tuple[str, str]]

_ROUTE_KEYS = frozenset({"route", "rest_route", "rt"})
_MULTIPART_FIELD = re.compile(r'; ?name="([^"]*)"\r?\n(?:[^\r\n]+\r?\n)*\r?\n([^\r]*)')
_GRAPHQL_TOKEN = re.compile(r'"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|#[^\r\n]*|\.\.\.|@?\w+|[{}():]')
_GRAPHQL_START = re.compile(r"\s*(?:#|mutation\b|query\b|fragment\b)")


@dataclass(frozen=True)
class Call:
    method: str
    override: str  # the method that a header or a `_method` field asks the server to assume
    routes: list[str]  # the path, then any route that the query names
    query: Fields = field(repr=False)
    body: Fields = field(repr=False)
    operation: str = ""  # a GraphQL mutation or a JSON-RPC method


def read_calls(request: Request) -> tuple[Call, list[Call]]:
    """The request itself, and the calls inside it."""
    payload = _decode(request.body)
    body = fields_of(request.body)
    call = _call(request.method, request.url, body, request.method_override)
    payloads = [payload, dict(call.query)] if payload is not None else [dict(call.query), dict(body)]
    payloads += [_decode(value) for key, value in body if key == "operations"]  # GraphQL with a file
    if payload is None and _GRAPHQL_START.match(request.body):
        payloads.append({"query": request.body})
    return call, [inner for each in payloads for inner in _calls_in(each, call)]


def fields_of(body: str) -> Fields:
    """The keys and values of a JSON, multipart or URL-encoded body, at any depth."""
    if (payload := _decode(body)) is not None:
        return _leaves(payload)
    return _MULTIPART_FIELD.findall(body) or parse_qsl(body, keep_blank_values=True)


def mutation_fields(document: str) -> list[str]:
    """What a GraphQL document's mutations do, whatever they and their results are called."""
    tokens = [token for token in _GRAPHQL_TOKEN.findall(document) if token[0] not in '"#@']
    names: list[str] = []
    selects_mutations: list[bool] = []  # for each open brace
    heading: list[str] = []  # the words before the next brace: "mutation Pay", "... on Mutation", a field
    in_arguments = 0
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token in "()":
            in_arguments += 1 if token == "(" else -1
        elif in_arguments > 0 or token == ":":
            continue
        elif token == "{":
            selects_mutations.append(_opens_mutations(heading, selects_mutations))
            heading = []
        elif token == "}":
            del selects_mutations[-1:]
            heading = []
        elif not selects_mutations or heading[-1:] == ["..."] or heading == ["...", "on"]:
            heading.append(token)
        else:
            heading = [token]
            if selects_mutations[-1] and token not in ("...", "__typename") and following != ":":
                names.append(token)
    return names


def _opens_mutations(heading: list[str], selects_mutations: list[bool]) -> bool:
    if selects_mutations:
        return selects_mutations[-1] and heading[:1] == ["..."]
    if heading[:1] == ["fragment"]:
        return "mutation" in heading[-1].lower()
    return heading[:1] == ["mutation"]


def _call(method: str, url: str, body: Fields, override: str = "") -> Call:
    parts = urlsplit(url)
    query = parse_qsl(parts.query, keep_blank_values=True)
    routes = [unquote(parts.path), *(value for key, value in query if key in _ROUTE_KEYS)]
    override = next((value for key, value in (*query, *body) if key == "_method"), override)
    return Call(method.upper(), override.upper(), [_tidy(route) for route in routes], query, body)


def _tidy(route: str) -> str:
    steps = [step.partition(";")[0] for step in route.split("/")]  # ";jsessionid=..."
    return "/" + "/".join(filter(None, steps)).removesuffix(".json")


def _calls_in(payload: object, outer: Call) -> Iterator[Call]:
    for message in payload if isinstance(payload, list) else [payload]:
        if not isinstance(message, dict):
            continue
        if isinstance(message.get("payload"), dict):  # GraphQL over a WebSocket
            message = message["payload"]
        yield from (replace(outer, operation=name) for name in _operations(message))
        batch = message.get("requests")
        for part in batch if isinstance(batch, list) else ():
            if isinstance(part, dict):
                address = "/" + str(part.get("path") or part.get("url") or "").lstrip("/")
                yield _call(str(part.get("method", "POST")), address, _leaves(part.get("body")))


def _operations(message: dict[str, object]) -> list[str]:
    if isinstance(document := message.get("query"), str) and "{" in document:
        return mutation_fields(document)
    if isinstance(name := message.get("operationName"), str):  # a persisted query
        return [name]
    if "jsonrpc" not in message:
        return []
    method, params = message.get("method"), message.get("params")
    if method == "tools/call" and isinstance(params, dict):
        return [str(params.get("name"))]
    return [str(method)]


def _decode(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _leaves(payload: object) -> Fields:
    found, waiting = [], [("", payload)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict):
            waiting += reversed(value.items())
        elif isinstance(value, list):
            waiting += [(key, inner) for inner in reversed(value)]
        else:
            found.append((key, "" if value is None else str(value)))
    return found
