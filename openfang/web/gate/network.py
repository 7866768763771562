"""The network layer: may this request go, given the action that caused it?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote_plus, urldefrag, urlsplit

from openfang.core.requests import Request
from openfang.core.secrets import card_numbers_in
from openfang.web.gate.operations import (
    changes_state,
    is_about_cart,
    is_free,
    is_look_up,
    is_routine,
    is_telemetry,
    names_completion,
    names_payment,
)
from openfang.web.gate.payments import judge_address
from openfang.web.gate.platform_operations import completes_order
from openfang.web.gate.rule import TRUSTED, Trust
from openfang.web.scene.fields import has_purpose
from openfang.web.scene.scene import Scene
from openfang.web.scene.urls import has_arguments


@dataclass(frozen=True)
class Ruling:
    outcome: Literal["send", "drop", "ask"]
    reason: str = ""
    is_strong: bool = False  # the request itself shows that it pays, whatever a person has said of the control


SEND = Ruling("send")
DROP = Ruling("drop")


@dataclass(frozen=True)
class Suspicion:
    """What the action layer knew when it let an action through."""

    trust: Trust = "known"
    scenes: Sequence[Scene] = ()
    stake: str | None = None  # why the action could take money
    own_address: str = ""  # the link or the form that was judged already
    buys_priced_thing: bool = False  # it may well be the last click, and some sites take that by GET
    scripted: bool = False  # evaluated JavaScript, which can use any control on the page


def judge_request(request: Request, suspicion: Suspicion) -> Ruling:
    if completes_order(request):
        return _ask(request, "it would complete an order", is_strong=True)
    if not changes_state(request):
        return _judge_reading(request, suspicion)
    strong = _strong_sign(request, suspicion)
    sign = strong or _paying_name(request, suspicion) or _doubt(request, suspicion)
    if not sign:
        return SEND
    is_background = request.kind == "Ping" and suspicion.trust in TRUSTED
    if is_background or is_telemetry(request):
        return DROP
    return _ask(request, sign, is_strong=bool(strong))


def _ask(request: Request, sign: str, *, is_strong: bool = False) -> Ruling:
    return Ruling("ask", f"{sign} ({request.method} {urlsplit(request.url).path})", is_strong)


def _judge_reading(request: Request, suspicion: Suspicion) -> Ruling:
    if suspicion.trust in TRUSTED or request.redirected or _is_own(request, suspicion):
        return SEND
    if judge_address(request.url, suspicion.scenes).verdict == "spends":
        return _ask(request, "it would open a link that buys")
    is_command = request.kind in ("XHR", "Fetch") and has_arguments(request.url) and not is_telemetry(request)
    if suspicion.buys_priced_thing and is_command and request.method == "GET" and not is_routine(request):
        return _ask(request, "the control buys, and it would call the site")
    return SEND


def _strong_sign(request: Request, suspicion: Suspicion) -> str | None:
    """Say how the request itself shows that it pays, if it does."""
    if suspicion.trust != "keeps_card" and _carries_card_number(request, suspicion.scenes):
        return "it would send a whole card number"
    if completes_order(request) is False:
        return None
    if names_completion(request.url, request.body):
        return "it would complete an order"
    is_paying_form = request.kind == "Document" and any(
        request.url in scene.paying_actions for scene in suspicion.scenes
    )
    is_trusted = suspicion.trust in TRUSTED or is_free(request)
    is_routine_button_of_form = _is_own(request, suspicion) and is_trusted
    if is_paying_form and not is_routine_button_of_form:
        return "it would send the form that pays"
    return None


def _carries_card_number(request: Request, scenes: Sequence[Scene]) -> bool:
    """Other numbers pass for a card's, so the page must have a card field or the body must name one."""
    if not card_numbers_in(unquote_plus(request.body)):
        return False
    has_card_field = any(has_purpose(scene.facts.fields, "card") for scene in scenes)
    return has_card_field or any(word in request.body.lower() for word in ("card", "cvc", "cvv", '"pan"'))


def _paying_name(request: Request, suspicion: Suspicion) -> str | None:
    """Say that the request is named as a payment, where the page deals in money. Elsewhere /orders may be a search."""
    if suspicion.trust in ("keeps_card", "sure"):
        return None
    if suspicion.trust == "known" and _is_own(request, suspicion):
        return None
    if completes_order(request) is False:
        return None
    deals_in_money = suspicion.scripted or suspicion.stake or any(map(_deals_in_money, suspicion.scenes))
    if deals_in_money and names_payment(request.method, request.url, request.body):
        return "it is named as a payment"
    return None


def _deals_in_money(scene: Scene) -> bool:
    return bool(scene.means or scene.total or scene.pay_labels)


def _doubt(request: Request, suspicion: Suspicion) -> str | None:
    """Say why a change is stopped though nothing in it shows that it pays, going by the action's `Trust`."""
    match suspicion.trust:
        case "charged" if not (is_look_up(request) or is_about_cart(request)):
            return "the page speaks of a charge, and the control would change something"
        case "doubted" if not (is_free(request) or is_about_cart(request)):
            return "the control may pay, and it would change something"
        case "unknown" if suspicion.stake:
            return f"{suspicion.stake}, and it would change something"
        case "choice" if suspicion.stake and not is_routine(request):
            return f"{suspicion.stake}, and it would change something"
        case _:
            return None


def _is_own(request: Request, suspicion: Suspicion) -> bool:
    return urldefrag(request.url).url == urldefrag(suspicion.own_address).url
