"""Where a person may answer "this is not a payment", and what that answer is kept for."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from openfang.core.approvals import Exemption
from openfang.core.text import one_line
from openfang.core.urls import origin_of
from openfang.web.gate.rule import Decision
from openfang.web.gate.sight import Sight
from openfang.web.gate.signals.page import order_was_shown, shows_order_total
from openfang.web.scene.facts import Receiver
from openfang.web.scene.fields import PAYMENT_DETAILS, has_purpose
from openfang.web.scene.particulars import read_payee
from openfang.web.scene.scene import Scene
from openfang.web.scene.urls import route_of

EXEMPT = Decision(
    verdict="harmless", rule="called-no-payment", reasons=["you said that it is not a payment"], trust="sure"
)


def exemption_for(control: Receiver, scenes: Sequence[Scene]) -> Exemption | None:
    """Return what a "not a payment" would cover. Beside a card, a payee or an order's total, none is offered."""
    sight = Sight(control, scenes)
    if sight.sees(shows_order_total) or sight.sees(order_was_shown) or any(map(_names_card_or_payee, scenes)):
        return None
    if sight.panel.card_ending:
        return None
    url, target = scenes[0].facts.url, control.address
    return Exemption(
        origin=origin_of(url),
        path=_path_of(url),
        control=one_line(control.label, 120),
        target=f"{origin_of(target)}{route_of(target)}" if target else "",
    )


def _names_card_or_payee(scene: Scene) -> bool:
    has_card = scene.card_ending or scene.has_payment_frame or has_purpose(scene.facts.fields, *PAYMENT_DETAILS)
    return bool(has_card or read_payee(scene))


def _path_of(url: str) -> str:
    """Return the part of an address that names its page. Some applications name it in the query, or after a #."""
    view = urlsplit(url).fragment.partition("?")[0]
    return route_of(url) + (f"#{view}" if view.startswith(("/", "!")) else "")
