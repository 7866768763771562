"""What came of a click that pays. Words on a page never confirm an order: that takes evidence."""

import contextlib
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from openfang.core.approvals import Approval
from openfang.core.errors import ActionError
from openfang.core.matching import mentions
from openfang.core.requests import Request
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent, read_frames
from openfang.web.door.witnesses import platform_cart, text_at
from openfang.web.gate.operations import changes_state, is_telemetry
from openfang.web.scene import terms
from openfang.web.scene.fields import PAYMENT_DETAILS
from openfang.web.scene.receipts import Testimony, read_testimony
from openfang.web.scene.scene import Scene, spends_by_label
from openfang.web.scene.totals import last_sum, prices_in
from openfang.web.scene.urls import is_checkout_address

_CODE_BOXES = ("text", "number", "tel", "password")


@dataclass(frozen=True)
class Receipt:
    """What the evidence says came of a payment.

    `claimed` is a page that thanks the buyer, with nothing to bear it out.

    `moved_on` is a payment with no order whose request was accepted and whose form is gone, with no word of either.
    """

    sign: Literal["paid", "moved_on", "claimed", "declined", "bank_check"]
    words: str = ""
    order_number: str | None = None


class Observer:
    """Looks at the shop before the click, and then as often as it is asked."""

    def __init__(self, door: Door, approval: Approval, intent: Intent) -> None:
        self._door = door
        self._approval = approval
        self._intent = intent
        self._text_before = ""
        self._frames_before: list[str] = []
        self._prompts_before: Counter[str] = Counter()
        self._orders_before: int | None = None
        self._witnessed: dict[str, bool] = {}  # they are asked once for each text that the page shows
        self._cart_link = next((scene.cart_link for scene in [*intent.scenes, *door.seen] if scene.cart_link), None)
        self._history_link = next((scene.history_link for scene in intent.scenes if scene.history_link), None)

    async def look_before(self) -> None:
        tab = await self._door.tab()
        if not tab.dialog:
            self._text_before, scenes = await self._look()
            self._frames_before, self._prompts_before = scenes[0].facts.frames, _prompts(scenes)
            self._orders_before = await self._like_orders_in_history() if self._is_an_order else None
        tab.answers.clear()

    async def receipt(self) -> Receipt | None:
        """Read what came of the click. None while the page has said nothing that settles it."""
        with contextlib.suppress(ActionError):
            if self._door.open_tab:
                text, scenes = await self._look()
                frames = [frame for frame in scenes[0].facts.frames if frame not in self._frames_before]
                return await self._weigh(
                    read_testimony(self._text_before, text, frames, self._intent.label), scenes, text
                )
        return None

    async def asks_for_more(self) -> bool:
        """The page has new fields, or a new button that confirms or pays."""
        with contextlib.suppress(ActionError):
            return bool(_prompts((await self._look())[1]) - self._prompts_before)
        return False

    @property
    def failed_status(self) -> int | None:
        """The paying request's status, if the shop answered it with an error."""
        statuses = [status for _, status in self._paying_answers()]
        return statuses[-1] if statuses and statuses[-1] >= 400 else None

    @property
    def _is_an_order(self) -> bool:
        """Whether goods are ordered. A tip, a bid or a transfer has no cart to empty, and often no number."""
        return any(scene.total and (_is_a_shops_checkout(scene) or _has_goods(scene)) for scene in self._intent.scenes)

    async def _weigh(self, said: Testimony, scenes: list[Scene], text: str) -> Receipt | None:
        if said.declined:
            return Receipt("declined", said.declined)
        if said.asks_bank or (said.speaks_of_code and any(map(_takes_a_code, scenes))):
            return Receipt("bank_check")
        has_moved_on = self._was_answered_well() and not self._still_offers_to_pay(scenes)
        if not self._is_an_order and not said.order_number and (receipt := self._of_transfer(said, scenes)):
            return receipt
        if has_moved_on and (said.order_number or not said.complaint):
            if said.order_number or said.empty_cart:
                return Receipt("paid", order_number=said.order_number)
            if text not in self._witnessed:
                self._witnessed[text] = await self._cart_was_emptied(scenes[0]) or await self._history_has_grown()
            if self._witnessed[text]:
                return Receipt("paid")
        return Receipt("claimed", said.thanks) if said.thanks else None

    def _of_transfer(self, said: Testimony, scenes: list[Scene]) -> Receipt | None:
        """With no order to look for, the evidence is an answered request and a page that shows it done."""
        if not self._was_answered_well() or said.complaint:
            return None
        is_form_gone = not self._still_offers_to_pay(scenes)
        if _prompts(scenes, confirming=True) - self._prompts_before:
            return Receipt("paid") if said.thanks and is_form_gone else None  # it may be a review
        if said.thanks and is_form_gone:
            return Receipt("paid")
        if words := said.thanks or said.done:
            return Receipt("paid", words)
        return Receipt("moved_on") if is_form_gone and not said.has_doubt else None

    def _paying_answers(self) -> list[tuple[Request, int]]:
        """Return the click's changes with their statuses, or else its first request: some shops order by GET."""
        tab = self._door.open_tab
        answers = []
        for request, status in list(tab.answers if tab else ()):
            if not is_telemetry(request):
                answers.append((request, status))
            if request.kind == "Document" and request.method == "GET" and status == 200:
                break  # what the next page sends is its own affair
        return [(request, status) for request, status in answers if changes_state(request)] or answers[:1]

    def _was_answered_well(self) -> bool:
        answers = self._paying_answers()
        return self.failed_status is None if answers else self._door.request_filter.sent_over_socket

    def _still_offers_to_pay(self, scenes: list[Scene]) -> bool:
        """The same button is there, or this is the last step of a checkout."""
        label = self._intent.label
        if any(cell.kind == "button" and cell.text == label for scene in scenes for cell in scene.content):
            is_way_out = terms.CONTINUE.found_in(label) and not scenes[0].total
            return not is_way_out
        scene = scenes[0]
        return bool(scene.pay_labels and scene.total and scene.total.amount == self._approval.total)

    async def _cart_was_emptied(self, scene: Scene) -> bool:
        if cart := await platform_cart(self._door):
            return cart.count == 0
        text = await text_at(self._door, scene.cart_link or self._cart_link)
        if text is None or not terms.EMPTY_CART.found_in(text):
            return False
        # A cart that a script draws may carry the words for an empty one all the time.
        totals = {money.amount for money in prices_in(text)}
        still_lists = any(mentions(text, item.title) for item in self._approval.items)
        return not (still_lists and self._approval.subtotal in totals)

    async def _history_has_grown(self) -> bool:
        return self._orders_before is not None and (await self._like_orders_in_history() or 0) > self._orders_before

    async def _like_orders_in_history(self) -> int | None:
        """How often the shop's list of past orders shows this total."""
        text = await text_at(self._door, self._history_link)
        return None if text is None else sum(money.amount == self._approval.total for money in prices_in(text))

    async def _look(self) -> tuple[str, list[Scene]]:
        tab = await self._door.tab()
        text = "\n".join(await tab.call_frames("pageText"))
        return self._door.credentials.mask(text), await read_frames(tab)


def _is_a_shops_checkout(scene: Scene) -> bool:
    """Whether the page is a shop's checkout, and not only a last step, which a payroll or a transfer has too."""
    heading = " ".join(scene.headings[:1])
    if terms.CHECKOUT.found_in(heading) or is_checkout_address(scene.facts.url):
        return True
    return scene.is_checkout_step and _shows_a_shop(scene)


def _has_goods(scene: Scene) -> bool:
    return bool(scene.lines) and _shows_a_shop(scene)


def _shows_a_shop(scene: Scene) -> bool:
    return bool(scene.cart_link or last_sum(scene.sums, "subtotal", "shipping"))


def _prompts(scenes: list[Scene], *, confirming: bool = False) -> Counter[str]:
    """The fields, and the buttons that confirm or pay. With `confirming`, only what could be a next step of paying."""
    fields = [field for scene in scenes for field in scene.fields if field.kind != "search"]
    buttons = [cell.text for scene in scenes for cell in scene.content if cell.kind == "button"]
    if confirming:
        fields = [field for field in fields if field.purposes & {"password", "one_time", "pin", *PAYMENT_DETAILS}]
    going_on = [label for label in buttons if spends_by_label(label) or terms.CONFIRM.found_in(label)]
    return Counter([*(field.title for field in fields), *going_on])


def _takes_a_code(scene: Scene) -> bool:
    """Whether the page has an empty box for a code, and is no card form, which speaks of a security code too."""
    has_empty_box = any(
        field.type in _CODE_BOXES and not field.value and field.kind != "search" for field in scene.fields
    )
    return has_empty_box and not any(field.kind == "cc-number" for field in scene.fields)
