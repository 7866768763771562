"""What a request's address and body say that it does."""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus, urlsplit

from openfang.core.requests import Request
from openfang.core.words import spell_out
from openfang.web.gate.calls import fields_of, mutation_fields
from openfang.web.gate.platform_operations import completes_order
from openfang.web.scene.lexicon import meanings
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
_COMPLETES_BY_GET = re.compile(r"\b(?:(?:place|submit) order|one click (?:buy|order)|buy now)$")
_DETAILS = r"coupons?|discounts?|promo|vouchers?|shipping|delivery|address(?:es)?|quantity|qty|gift ?wrap|consent"
_ROUTINE = re.compile(
    rf"\b(?:{_DETAILS}|suggest\w*|auto ?complete|lookup|validate|search|cart|basket|items?|wishlist"
    r"|preview|quote|estimate"
    r"|tax|draft|auto ?save|refresh|update|remove|preferences?|locale|method|options?|log ?in|sign ?in"
    r"|newsletter|invoices?|receipts?|profile|favou?rites?|notify|feedback|votes?|chat|settings?|payees?|recipients?"
    r"|beneficiar\w+|contacts?|notes?|comments?|messages?|tags?|labels?|categor\w+|default|exports?|statements?)\b"
)
_LOOKS_UP = re.compile(
    r"\b(?:preview|review|verify$|quotes?|estimates?|validate|verify (?:payee|recipient|account)"
    r"|check$|check (?:payee|name)"
    r"|lookup|search|query|filter|suggest\w*|drafts?|prepare|rates?|fees?|pric(?:e|es|ing)|proration"
    r"|availability|options|eligibility|get|list|fetch|load|pdf|download|checkout sessions?"
    r"|simul\w+|calc\w*|reprice|upcoming|activity|history|summary)\b"
)
# These cost nothing by their nature. A change of a profile, a setting or an item may.
_FREE = re.compile(
    r"\b(?:cancel\w*|pause|skip|unsubscribe|disable|freeze|disputes?|chargebacks?|limits?|thresholds?|alerts?|alarms?"
    r"|notif\w+|remind\w*|receipts?|budgets?|categor\w+|reconcil\w+|match\w*|journals?|watch ?lists?|default"
    r"|address(?:es)?|payees?|beneficiar\w+|nickname|rename|preferences?|exports?|holds?|wait ?list)\b"
)
_BARE_VERB = re.compile(r"(?:add|new|create|save|edit|update|set|submit|confirm|do|index)(?: \w{2,4})?$")
_MOVES_MONEY = re.compile(r"\b(?:pay|buy|purchase|upgrade|execute|send)\b")
_CARRIES_OUT = re.compile(
    r"\b(?:accept|execute|confirm|commit|submit|send|apply|complete|pay|book|checkout$|out|and)\b"
)
_SEALS_A_QUOTE = re.compile(r"\b(?:accept|execute|confirm|commit) (?:quote|estimate|preview|draft|invoice)\b")
_POLL = re.compile(r"\b(?:status|poll)$")
_TELEMETRY = re.compile(
    r"\b(?:collect|analytics|track|tracking|beacon|telemetry|metrics?|logs?|rum|pixel"
    r"|heartbeat|ping|sentry"
    r"|stats|page ?view|impressions?)\b"
)
_HEARTBEAT = re.compile(r"\d{0,2}|\W*(?:(?:type|t|event|op)\W+)?(?:ping|pong|heartbeat)\W*")
_CART = re.compile(r"\b(?:cart|basket|bag|line items?)\b")
_GRAPHQL = re.compile(r"^\s*(query|mutation|subscription|fragment|\{)\s*(\w*)")
NAMES_OPERATION = frozenset(
    {"action", "op", "operation", "operationname", "operation_name", "do", "cmd", "command", "method", "type", "t",
     "step", "wc-ajax"}
)  # fmt: skip
_MAX_BODY = 100_000


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+|\d+", spell_out(unquote_plus(text)).lower()))


def names_payment(method: str, url: str, body: str = "") -> bool:
    """Whether the operation, by the table of platforms or else by its own name, completes an order."""
    if (known := completes_order(Request(method, url, "Other", body))) is not None:
        return known
    if method == "GET":  # receipts and help pages have such addresses too, but carry no orders
        return bool(urlsplit(url).query and _COMPLETES_BY_GET.search(_words_of_path(url)))
    names = _all_names(url, body)
    if method == "POST" and any(map(_COMPLETES_BY_POST.search, names)):
        return True
    return any(map(_COMPLETES.search, names))


def names_completion(url: str, body: str) -> bool:
    """Whether the operation completes an order by any method, as "place order" does and a bare /orders does not."""
    if (known := completes_order(Request("PUT", url, "Other", body))) is not None:  # skips the rows for POST alone
        return known
    return any(map(_COMPLETES.search, _all_names(url, body)))


def _all_names(url: str, body: str) -> list[str]:
    operations = [*operation_names(urlsplit(url).query), *operation_names(body)]
    return [_words_of_path(url), *map(words_of, operations)]


def _words_of_path(url: str) -> str:
    return words_of(re.sub(r"\.\w{2,4}$", "", urlsplit(url).path))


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
    if request.method == "WS" and _HEARTBEAT.fullmatch(request.body):
        return False
    documents = [value for key, value in pairs_of(request.body) if key == "query" and _GRAPHQL.match(value)]
    return not documents or any(re.search(r"\bmutation\b", document) for document in documents)


def is_routine(request: Request) -> bool:
    """By the end of its path, its operation or its only keys, it updates details or looks something up."""
    keys = [words_of(key) for key, _ in pairs_of(request.body)]
    names = name_of(request)
    verbs = meanings("verbs", names).keys()
    only_adjusts = verbs & {"curbs", "sets", "notes"} or request.method == "DELETE"
    has_only_details = len(keys) <= 2 and re.search(_DETAILS, " ".join(keys))
    is_named = _ROUTINE.search(names) and not _SEALS_A_QUOTE.search(names)
    return bool(is_named or is_free(request) or only_adjusts or has_only_details)


def is_free(request: Request) -> bool:
    """It looks something up, or is named as stopping, limiting or recording something."""
    name = name_of(request)
    if is_look_up(request):
        return True
    named = _FREE.search(name)
    if not named or " and " in name:
        return False
    return not _MOVES_MONEY.search(name[: named.start()])


def is_look_up(request: Request) -> bool:
    """By the end of its path or its operation, it asks what something would cost, or prepares a review of it."""
    name = name_of(request)
    is_own_word = name.isalpha() and meanings("verbs", name).keys() & {"looks", "reviews"}  # in the site's language
    is_named = _LOOKS_UP.search(name) or (is_own_word and name != "confirmation")
    return is_poll(request) or bool(is_named and not _CARRIES_OUT.search(name))


def is_poll(request: Request) -> bool:
    """Whether the request asks for a status, and does not set one."""
    keys = {key.lower() for key, _ in pairs_of(request.body)}
    sets_it = request.method in ("PUT", "PATCH") or not keys.isdisjoint({"status", "state", "_method"})
    return bool(_POLL.search(words_of(urlsplit(request.url).path))) and not sets_it


def is_telemetry(request: Request) -> bool:
    parts = urlsplit(request.url)
    if request.kind in ("Document", "WebSocket"):
        return False
    is_event = request.kind == "Ping" and any(key.startswith("event") for key, _ in pairs_of(request.body))
    names = words_of(f"{parts.hostname} {_last_step(request.url)}")
    return is_event or bool(_TELEMETRY.search(names) or re.search(r"/(?:analytics|telemetry)/", parts.path))


def is_write(request: Request) -> bool:
    """It changes something that a second one would change again."""
    return changes_state(request) and not (is_telemetry(request) or is_look_up(request))


def name_of(request: Request) -> str:
    """The end of its path, and the operation that it names. In /cancel/confirm, the step before says what is meant."""
    steps = [words_of(step) for step in route_of(request.url).split("/") if step and not re.search(r"\d", step)]
    ending = steps[-2:] if steps and _BARE_VERB.match(steps[-1]) else steps[-1:]
    operations = [*operation_names(urlsplit(request.url).query), *operation_names(request.body)]
    return " ".join([*ending, *map(words_of, operations)])


def _last_step(url: str) -> str:
    return next((step for step in reversed(route_of(url).split("/")) if step and not step.isdecimal()), "")


def operation_names(payload: str) -> Iterator[str]:
    for key, value in pairs_of(payload):
        if key == "query" and (match := _GRAPHQL.match(value)):
            if match[1] == "mutation":
                yield match[2]
            yield from mutation_fields(value)
        elif key.lower() in NAMES_OPERATION and len(value) < 60:
            is_description = key.lower() == "type" and " " in value
            if not is_description:
                yield value


def pairs_of(body: str) -> list[tuple[str, str]]:
    return fields_of(body[:_MAX_BODY])
