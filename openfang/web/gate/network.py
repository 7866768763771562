"""The network layer: may this request go, given the action that caused it?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote_plus, urldefrag, urlsplit

from openfang.core.requests import Request
from openfang.core.secrets import card_numbers_in
from openfang.web.gate.operations import changes_state, is_routine, is_telemetry, names_payment
from openfang.web.gate.payments import Trust, judge_address, readiness
from openfang.web.gate.platform_operations import completes_order
from openfang.web.scene.page import Page


@dataclass(frozen=True)
class Ruling:
    outcome: Literal["send", "drop", "ask"]
    reason: str = ""


SEND = Ruling("send")
DROP = Ruling("drop")


@dataclass(frozen=True)
class Suspicion:
    """What the action layer knew when it let an action through."""

    trust: Trust = "known"
    pages: Sequence[Page] = ()
    own_address: str = ""  # the link or the form that was judged already
    priced: bool = False  # the control showed an amount, or only confirmed one
    scripted: bool = False  # evaluated JavaScript, which can use any control on the page


def judge_request(request: Request, suspicion: Suspicion) -> Ruling:
    where = f"{request.method} {urlsplit(request.url).path}"
    is_own = urldefrag(request.url).url == urldefrag(suspicion.own_address).url
    if completes_order(request):
        return Ruling("ask", f"it would complete an order ({where})")
    if not changes_state(request):
        may_follow_link = suspicion.trust == "unknown" and not is_own and not request.redirected
        if may_follow_link and judge_address(request.url, suspicion.pages).verdict == "spends":
            return Ruling("ask", f"it would open a link that buys ({where})")
        return SEND
    if sign := _strong_sign(request, suspicion, is_own=is_own):
        is_background = request.kind == "Ping" and suspicion.trust == "known"
        return DROP if is_background or is_telemetry(request) else Ruling("ask", f"{sign} ({where})")
    if suspicion.trust == "known" or (suspicion.trust == "choice" and is_routine(request)):
        return SEND
    if not (ready := _readiness(suspicion)):
        return SEND
    return DROP if is_telemetry(request) else Ruling("ask", f"it would change something ({where}), and {ready}")


def _strong_sign(request: Request, suspicion: Suspicion, *, is_own: bool) -> str | None:
    pages = suspicion.pages
    numbers = card_numbers_in(unquote_plus(request.body))
    endings = {field.ending for page in pages for field in page.facts.fields if "card" in field.purposes}
    if numbers and (endings or any(word in request.body.lower() for word in ("card", "cvc", "cvv", '"pan"'))):
        return "it would send a whole card number"
    if completes_order(request) is False:
        return None
    if is_own and suspicion.trust == "known":
        return "it would complete an order" if names_payment("PUT", request.url, request.body) else None
    # A bare POST to /orders may be a search, unless the page could take money.
    method = (
        request.method if suspicion.scripted or readiness(pages) or any(page.pay_labels for page in pages) else "PUT"
    )
    if names_payment(method, request.url, request.body):
        return "it would complete an order"
    if request.kind == "Document" and any(request.url in page.paying_actions for page in pages):
        return "it would send the form that pays"
    return None


def _readiness(suspicion: Suspicion) -> str | None:
    if suspicion.priced:
        return "the control goes with a price"
    if suspicion.scripted and any(page.pay_labels or page.total for page in suspicion.pages):
        return "the page has a total, or a control that pays"
    return readiness(suspicion.pages)
