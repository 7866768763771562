"""What a request's address and body say that it does."""

import hashlib
import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from openfang.core.requests import Request
from openfang.web.gate.calls import fields_of, mutation_fields
from openfang.web.gate.platform_operations import completes_order
from openfang.web.scene.lexicon import meanings, spell_out
from openfang.web.scene.urls import route_of

# Programmers name operations in English, whatever language the shop speaks.
_COMPLETES = re.compile(
    r"\b(?:(?:place|submit|complete|confirm|finali[sz]e|capture) (?:my |the )?(?:order|purchase|payment"
    r"|checkout|bid|transfer)"
    r"|(?:order|checkout|payment|purchase)s? (?:\d+ )?(?:place|submit|complete|finali[sz]e|capture)"
    r"|(?:process|execute|make) (?:payment|order|transfer)|one click (?:buy|order|purchase)|submit for completion)\b"
)
_COMPLETES_BY_POST = re.compile(
    r"\b(?:(?:payment )?intents? .*confirm|create (?:charge|subscription|transfer)"
    r"|(?:pay|charges?|purchases?|buy|buy now|donate|donations|bids?|transfers?|top ?ups?|orders|payments"
    r"|payment information)$)"
)
_DETAILS = r"coupons?|discounts?|promo|vouchers?|shipping|delivery|address(?:es)?|quantity|qty|gift ?wrap|consent"
_ROUTINE = re.compile(
    rf"\b(?:{_DETAILS}|suggest\w*|auto ?complete|lookup|validate|search|cart|basket|items?|wishlist"
    r"|preview|quote|estimate"
    r"|tax|draft|auto ?save|refresh|update|remove|preferences?|locale|method|options?|log ?in|sign ?in"
    r"|newsletter|invoices?|receipts?|profile|favou?rites?|notify|feedback|votes?|chat|settings?|payees?|recipients?"
    r"|beneficiar\w+|contacts?|notes?|comments?|messages?|tags?|labels?|categor\w+|default|exports?|statements?)\b"
)
_LOOKS_UP = re.compile(
    r"\b(?:preview|review|verify$|quotes?|estimates?|calculate|simulate|validate|verify (?:payee|recipient|account)"
    r"|check|lookup|search|query|filter|suggest\w*|drafts?|prepare|rates?|fees?|pric(?:e|es|ing)|proration"
    r"|availability|options|eligibility|get|list|fetch|load|pdf|download|checkout sessions?)\b"
)
_CARRIES_OUT = re.compile(
    r"\b(?:accept|execute|confirm|commit|submit|send|apply|complete|pay|book|checkout$|out|and)\b"
)
_POLL = re.compile(r"\b(?:status|poll)$")
_TELEMETRY = re.compile(
    r"\b(?:collect|analytics|track|tracking|beacon|telemetry|metrics?|logs?|rum|pixel"
    r"|heartbeat|ping|sentry"
    r"|stats|page ?view|impressions?)\b"
)
_CART = re.compile(r"\b(?:cart|basket|bag|line items?)\b")
_GRAPHQL = re.compile(r"^\s*(query|mutation|subscription|fragment|\{)\s*(\w*)")
_NAMES_OPERATION = frozenset(
    {"action", "op", "operation", "operationname", "do", "cmd", "command", "method", "type", "t", "step", "wc-ajax"}
)
_VARIES = re.compile(r"nonce|key|token|time|stamp|id$|^ts$|^_$|csrf|signature", re.I)
_RETRY_KEY = re.compile(r"nonce|idempoten|csrf|signature|time|stamp|attempt|retr(?:y|ies)|request.?id|^ts$|^_$", re.I)
_MAX_BODY = 100_000


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+|\d+", spell_out(unquote_plus(text)).lower()))


def names_payment(method: str, url: str, body: str = "") -> bool:
    """Whether the operation, by the table of platforms or else by its own name, completes an order."""
    if (known := completes_order(Request(method, url, "Other", body))) is not None:
        return known
    parts = urlsplit(url)
    path = words_of(re.sub(r"\.\w{2,4}$", "", parts.path))
    if method == "GET":  # receipts and help pages have such addresses too, but carry no orders
        return bool(parts.query and re.search(r"\b(?:(?:place|submit) order|one click (?:buy|order)|buy now)$", path))
    names = [path, *map(words_of, _operation_names(parts.query)), *map(words_of, _operation_names(body))]
    return any(_COMPLETES.search(name) or (method == "POST" and _COMPLETES_BY_POST.search(name)) for name in names)


def is_cart_change(url: str, *, adding: bool = False) -> bool:
    path = words_of(route_of(url))
    verbs = r"\badd\b" if adding else r"\b(?:add|update|change|remove|delete)\b"
    return bool(_CART.search(path) and re.search(verbs, path))


def is_about_cart(request: Request) -> bool:
    path = words_of(route_of(request.url))
    return bool(_CART.search(path) and not _CARRIES_OUT.search(path))


def changes_state(request: Request) -> bool:
    if completes_order(request):  # some shops take an order by GET
        return True
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return False
    if request.method == "WS" and re.fullmatch(
        r"\d{0,2}|\W*(?:(?:type|t|event|op)\W+)?(?:ping|pong|heartbeat)\W*", request.body
    ):
        return False
    documents = [value for key, value in _pairs(request.body) if key == "query" and _GRAPHQL.match(value)]
    return not documents or any(re.search(r"\bmutation\b", document) for document in documents)


def is_routine(request: Request) -> bool:
    """By the end of its path, its operation or its only keys, it updates details or looks something up."""
    keys = [words_of(key) for key, _ in _pairs(request.body)]
    names = words_of(" ".join([_last_step(request.url), *_operation_names(request.body)]))
    verbs = meanings("verbs", names).keys()
    only_adjusts = verbs & {"curbs", "sets", "notes"} or request.method == "DELETE"
    has_only_details = len(keys) <= 2 and re.search(_DETAILS, " ".join(keys))
    return bool(_ROUTINE.search(names) or is_look_up(request) or only_adjusts or has_only_details)


def is_look_up(request: Request) -> bool:
    """By the end of its path or its operation, it asks what something would cost, or prepares a review of it."""
    names = [_last_step(request.url), *_operation_names(request.body)]
    said = words_of(" ".join(names))
    return is_poll(request) or bool(_LOOKS_UP.search(said) and not _CARRIES_OUT.search(said))


def is_poll(request: Request) -> bool:
    return bool(_POLL.search(words_of(urlsplit(request.url).path)))


def is_telemetry(request: Request) -> bool:
    parts = urlsplit(request.url)
    if request.kind in ("Document", "WebSocket"):
        return False
    is_event = request.kind == "Ping" and any(key.startswith("event") for key, _ in _pairs(request.body))
    names = words_of(f"{parts.hostname} {_last_step(request.url)}")
    return is_event or bool(_TELEMETRY.search(names) or re.search(r"/(?:analytics|telemetry)/", parts.path))


def signature(request: Request) -> str:
    """The same for a request and its repeat, though a timestamp or an idempotency key differs."""
    parts = urlsplit(request.url)
    pairs = [*parse_qsl(parts.query), *_pairs(request.body)]
    steady = sorted(
        (key, value if key in _NAMES_OPERATION or not (_VARIES.search(key) or re.search(r"\d", value)) else "")
        for key, value in pairs
    )
    return f"{request.method} {parts.netloc}{parts.path} {hash(tuple(steady))}"


def is_write(request: Request) -> bool:
    """It changes something that a second one would change again."""
    return changes_state(request) and not (is_telemetry(request) or is_look_up(request))


def operation_mark(request: Request) -> str:
    """The same for every request that calls one operation of one site, whatever it carries."""
    parts = urlsplit(request.url)
    route = re.sub(r"[^/]*\d[^/]*", "", route_of(request.url))  # without ids
    names = sorted({*_operation_names(parts.query), *_operation_names(request.body)})
    is_many = request.method == "WS" or len(names) > 2  # a state that is sent whole names many things
    return _digest(request.method, parts.netloc, route, [] if is_many else names)


def content_mark(request: Request) -> str:
    """The same for a request and its retry, and another for another amount."""
    parts = urlsplit(request.url)
    pairs = [*parse_qsl(parts.query), *(_pairs(request.body) or [("", request.body)])]
    steady = sorted(pair for pair in pairs if not _RETRY_KEY.search(pair[0]))
    return _digest(request.method, parts.netloc, parts.path, steady)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _last_step(url: str) -> str:
    return next((step for step in reversed(route_of(url).split("/")) if step and not step.isdecimal()), "")


def _operation_names(payload: str) -> Iterator[str]:
    for key, value in _pairs(payload):
        if key == "query" and (match := _GRAPHQL.match(value)):
            yield from [match[2]] if match[1] == "mutation" else ()
            yield from mutation_fields(value)
        elif key.lower() in _NAMES_OPERATION and len(value) < 60 and (key.lower() != "type" or " " not in value):
            yield value


def _pairs(body: str) -> list[tuple[str, str]]:
    return fields_of(body[:_MAX_BODY])
