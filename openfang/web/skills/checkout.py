"""Walking through a checkout, up to and including the order button. The door stops that click for a person's yes.

A checkout may be one page or many, with dialogs or without. So there is no fixed route: each turn reads the page, and
makes the first move that it calls for. No control is pressed twice on a step that has stayed the same.
"""

from collections.abc import Awaitable, Callable

from openfang.core.errors import ActionError, NeedsHuman
from openfang.session.questions import WrongOrder
from openfang.session.session import Session
from openfang.web.scene import terms
from openfang.web.scene.addresses import parts_missing_from
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import ADDRESS_KINDS
from openfang.web.scene.matching import mentions
from openfang.web.scene.page import Page, spends_by_label
from openfang.web.scene.particulars import is_for_billing, read_address, read_method
from openfang.web.scene.receipts import read_testimony
from openfang.web.skills import details
from openfang.web.skills.asking import CHECKOUT_BUTTON, ask_which, way_on_from, withdraw
from openfang.web.skills.cart import put_cart_right
from openfang.web.skills.cart_page import is_cart_page, open_cart
from openfang.web.skills.checkout_forms import (
    accept_terms,
    choose_methods,
    fill_step,
    forms_to_fill,
    open_controls,
    open_fields,
)
from openfang.web.skills.checkout_steps import (
    asks_for_address,
    asks_for_more_than_an_account,
    find_address_changer,
    find_checkout_buttons,
    find_order_button,
    find_way_back,
    identity_of,
    is_in_checkout,
    sends_a_step,
    step_of,
)
from openfang.web.skills.checkout_wishes import Wishes, read_wishes
from openfang.web.skills.controls import click, close_dialog, named
from openfang.web.skills.coupons import enter_coupon
from openfang.web.skills.details import Values
from openfang.web.skills.extras import decline_extras
from openfang.web.skills.filling import give_answer, set_field
from openfang.web.skills.forms import read_errors

MAX_MOVES = 40
_MAX_TRIES = 3

SignIn = Callable[[], Awaitable[bool]]  # False if the vault has no password for the site


async def check_out(session: Session, values: Values, remembered: Values, sign_in: SignIn | None = None) -> str:
    """Starts on any page of the shop, and ends in NeedsHuman. Only a free order returns, with its confirmation."""
    session.progress("Checking out...")
    with session.uncounted():
        try:
            return await _Checkout(session, read_wishes(values, remembered), sign_in).walk(from_cart=False)
        except WrongOrder:
            session.progress("The order is not as you asked. Going back to the cart to put it right...")
            if not await _can_reach_cart(session):
                raise
    with session.uncounted():
        return await _Checkout(session, read_wishes(values, remembered), sign_in).walk(from_cart=True)


async def _can_reach_cart(session: Session) -> bool:
    try:
        await open_cart(session, may_ask=False)
    except ActionError:
        return False
    return True


class _Checkout:
    def __init__(self, session: Session, wishes: Wishes, sign_in: SignIn | None) -> None:
        self._session = session
        self._wishes = wishes
        self._sign_in = sign_in
        self._done: set[tuple[object, ...]] = set()  # each move, with the step that it was made on
        self._unsent: set[str] = set()  # the forms that we changed, and have not sent since
        self._confirmation: str | None = None

    async def walk(self, *, from_cart: bool) -> str:
        self._keep_wishes()
        page = await self._session.scene()
        if from_cart or not (self._session.has_just_entered_checkout or is_in_checkout(page)):
            await self._enter()
        elif self._session.purchase.lines:  # the cart and the checkout are one page
            await self._session.ask_before_filling_checkout()
        for _ in range(MAX_MOVES):
            if self._confirmation:
                return self._confirmation
            page = await self._session.scene()
            for move in self._moves():
                if await move(page):
                    break
        raise ActionError(f"The checkout was not over after {MAX_MOVES} moves. It is open at {self._session.url}.")

    def _moves(self) -> list[Callable[[Page], Awaitable[bool]]]:
        """Each says whether it did something."""
        return [
            self._leave_cart,
            self._go_as_guest,
            self._sign_in_if_required,
            self._pick_address,
            self._fill_forms,
            self._choose_methods,
            self._decline_extras,
            self._enter_coupon,
            self._press_on,
        ]

    def _keep_wishes(self) -> None:
        """The gate holds the order against them. What an earlier call asked for still stands."""
        wishes, purchase = self._wishes, self._session.purchase
        delivery = None if (wishes.delivery or "").casefold() == "cheapest" else wishes.delivery
        asked = {"payment": wishes.payment, "delivery": delivery, "address": wishes.address}
        self._session.purchase = purchase.model_copy(update={name: wish for name, wish in asked.items() if wish})

    def _is_new(self, page: Page, *move: object) -> bool:
        """True once for each move on each step."""
        key = (step_of(page), *move)
        is_new = key not in self._done
        self._done.add(key)
        return is_new

    async def _enter(self) -> None:
        session = self._session
        cart = await put_cart_right(session, await open_cart(session))
        if cart.says_cart_is_empty:
            raise ActionError("The cart is empty.", "not_found", fix="Add something to it first.")
        if asks_for_address(cart):  # the cart and the checkout are one page
            await session.ask_before_filling_checkout()
            return
        for move in (self._decline_extras, self._enter_coupon, self._choose_wished_methods):
            if await move(cart):
                cart = await open_cart(session)
        await accept_terms(session, [field for field in open_fields(cart) if field.type == "checkbox"])
        tries = find_checkout_buttons(cart)[:_MAX_TRIES]
        if not tries and (advised := await ask_which(session, CHECKOUT_BUTTON, cart.controls)):
            tries = [advised]
        if not tries:
            raise ActionError(f"I found no checkout button at {session.url}.", "not_found")
        for button in tries:  # a progress bar's "Checkout" looks like one, and does nothing
            outcome = await click(session, button.ref)
            if step_of(await session.scene(lambda page: step_of(page) != step_of(cart))) != step_of(cart):
                return
            if (said := outcome.alerts + await read_errors(session)) or outcome.navigated:
                break
        await withdraw(session, CHECKOUT_BUTTON)
        raise ActionError(" ".join([f'The cart did not go on after "{button.name}".', *said[:2]]))

    async def _leave_cart(self, page: Page) -> bool:
        """Signing in may lead back to it."""
        if is_in_checkout(page) or not is_cart_page(page) or not self._is_new(page, "leave"):
            return False
        await self._enter()
        return True

    async def _go_as_guest(self, page: Page) -> bool:
        for choice in page.choices:
            guest = next((answer for answer in choice.available if terms.GUEST.found_in(answer.label)), None)
            if guest and not guest.is_chosen and self._is_new(page, "guest"):
                await give_answer(self._session, guest)
                return True
        for box in open_fields(page):
            offers_account = box.type == "checkbox" and box.checked and terms.REGISTER.found_in(box.label)
            if offers_account and not box.required and self._is_new(page, "no account"):
                await set_field(self._session, box, "no")
                return True
        button = named(open_controls(page), terms.GUEST)
        if not button or button.submits or button.chosen:
            return False
        asks_for_more = any(field.kind in ADDRESS_KINDS or field.form == button.form for field in open_fields(page))
        if asks_for_more or not self._is_new(page, "guest"):
            return False
        await click(self._session, button.ref)
        return True

    async def _sign_in_if_required(self, page: Page) -> bool:
        has_password = any(field.kind == "current-password" for field in open_fields(page))
        if not has_password or named(open_controls(page), terms.GUEST) or asks_for_more_than_an_account(page):
            return False
        if self._sign_in and self._is_new(page, "sign in") and await self._sign_in():
            return True
        raise NeedsHuman("login", "This shop has no guest checkout. Sign in, and I will go on.")

    async def _pick_address(self, page: Page) -> bool:
        """Where the shop offers addresses that it has kept, instead of fields."""
        wanted, controls = self._wishes.address, open_controls(page)
        if not wanted:
            saved = named(controls, terms.THIS_ADDRESS)
            return bool(saved) and await self._press_once(page, saved)
        for choice in page.choices:
            answers = choice.available if choice.subject == "address" and not is_for_billing(choice.field) else []
            kept = [answer for answer in answers if not parts_missing_from(answer.label, wanted)]
            if kept and kept[0].is_chosen:
                return False
            if kept and self._is_new(page, "saved address"):
                await give_answer(self._session, kept[0])
                self._unsent.add(choice.field.form)
                return True
        shown = read_address(page)
        if not shown and not asks_for_address(page) and "address" not in self._session.purchase.entered:
            # A checkout that was left half done opens past its address, which may be another one.
            return self._is_new(page, "back") and await self._press_once(page, find_way_back(page))
        if asks_for_address(page) or not shown or not parts_missing_from(shown, wanted):
            return False
        for answer in (answer for choice in page.choices for answer in choice.available):
            if terms.NEW_ADDRESS.found_in(answer.label) and not answer.is_chosen and self._is_new(page, "new address"):
                await give_answer(self._session, answer)
                return True
        return await self._press_once(page, find_address_changer(page))

    async def _fill_forms(self, page: Page) -> bool:
        has_changed = False
        for form in forms_to_fill(page):
            names = [field.name or field.label for field in open_fields(page) if field.form == form]
            if not self._is_new(page, "fill", names and tuple(names)) or self._has_saved_address_chosen(page, form):
                continue
            already = len(self._session.happened)
            await fill_step(self._session, form, self._wishes)
            if len(self._session.happened) > already:
                self._unsent.add(form)
                has_changed = True
        if has_changed:
            await self._session.until_drawn()  # a shop works out delivery and tax from what was typed
        return has_changed

    def _has_saved_address_chosen(self, page: Page, form: str) -> bool:
        """Then the empty fields beside it are for another one."""
        wanted = self._wishes.address
        chosen = [each.chosen for each in page.choices if each.subject == "address" and each.field.form == form]
        is_the_one = any(answer and wanted and not parts_missing_from(answer.label, wanted) for answer in chosen)
        return is_the_one and asks_for_address(page)

    async def _choose_methods(self, page: Page) -> bool:
        changed = await choose_methods(self._session, page, self._wishes)
        self._keep_wishes()
        self._unsent |= {field.form for field in changed}
        if changed:
            await self._session.until_drawn()
        return bool(changed)

    async def _choose_wished_methods(self, cart: Page) -> bool:
        """Some carts offer them already. What the user left open is settled in the checkout."""
        wishes = {"delivery": self._wishes.delivery, "payment": self._wishes.payment}
        is_offered = any(wishes.get(choice.subject) for choice in cart.choices)
        return is_offered and await self._choose_methods(cart)

    async def _decline_extras(self, page: Page) -> bool:
        asked_for = [*self._wishes.values, *(value for line in self._session.purchase.lines for value in line.options)]
        return self._is_new(page, "extras") and await decline_extras(self._session, page, asked_for)

    async def _enter_coupon(self, page: Page) -> bool:
        session, code = self._session, self._wishes.coupon
        if not code or session.purchase.coupon == code or not self._is_new(page, "coupon"):
            return False
        if await enter_coupon(session, page, code):
            session.purchase = session.purchase.model_copy(update={"coupon": code})
        return True

    async def _press_on(self, page: Page) -> bool:
        session = self._session
        button = self._way_on(page)
        if not button and self._is_new(page, "second look"):
            await session.until_drawn()
            return True
        if not button and page.front == "dialog" and self._is_new(page, "close"):
            await close_dialog(session, page)
            return True
        doubt = way_on_from(page.facts.title)
        untried = [each for each in open_controls(page) if not self._was_pressed(page, each)]
        if not (button := button or await ask_which(session, doubt, untried)):
            said = " ".join((await read_errors(session))[:2])
            problem = f"I found no way on from the checkout at {session.url}. {said}".strip()
            raise NeedsHuman("question", f"{problem} Make the choice that it needs, and I will go on.")
        if spends_by_label(button.name) and self._wishes.coupon not in (None, session.purchase.coupon):
            raise ActionError(f'I found no place for the coupon "{self._wishes.coupon}", so I stopped.', "not_found")
        self._note_what_was_entered(page)
        before = await session.text()
        await self._press(page, button)
        after = await session.text()
        if after == before:
            await withdraw(session, doubt)
        receipt = read_testimony(before, after, [])
        if receipt.thanks and receipt.order_number and not (await session.scene()).pay_labels:
            self._confirmation = f"{receipt.thanks} {receipt.order_number}"
        return True

    def _way_on(self, page: Page) -> Control | None:
        """What we changed is sent first. The order button comes as soon as nothing is left to settle."""
        controls = [each for each in open_controls(page) if not each.disabled and not self._was_pressed(page, each)]
        order_button = find_order_button(controls)
        onward = [each for each in controls if not spends_by_label(each.name) and not terms.DETOUR.found_in(each.name)]
        forms = forms_to_fill(page)
        senders = [each for each in onward if not each.url and each.form in forms and sends_a_step(each, page)]
        if order_button:  # its own form is sent with it, unless that has a button to save
            apart = [each for each in senders if each.form != order_button.form or terms.SAVE.found_in(each.name)]
            senders = [each for each in apart if each.form in self._unsent]
        openers = [each for each in controls if self._opens_unsettled_method(page, each, is_ready=bool(order_button))]
        unsent = [each for each in senders if each.form in self._unsent]
        in_page_order = [each for each in controls if each in senders or each in openers]
        if first := named(unsent, terms.CONTINUE) or next(iter(unsent + in_page_order), order_button):
            return first
        # A link such as "Review" may be a breadcrumb, so buttons come first.
        wanted = (terms.CONTINUE, terms.GUEST, terms.CHECKOUT)
        choosers = [each for each in onward if terms.CHOOSE.found_in(each.name) and not each.url]
        button = named([each for each in onward if not each.url], *wanted) or named(onward, *wanted)
        return button or (choosers[0] if len(choosers) == 1 else None)

    def _opens_unsettled_method(self, page: Page, control: Control, *, is_ready: bool) -> bool:
        """A "Choose" or "Change" under a heading about delivery or payment."""
        if page.front == "dialog" or not (terms.CHOOSE | terms.CHANGE).found_in(control.name):
            return False
        about = f"{control.name} {page.heading_over(control)}"
        if terms.PLACE.found_in(about) or not (terms.PAYMENT | terms.DELIVERY).found_in(about):
            return False
        is_payment = terms.PAYMENT.found_in(about)
        shown = read_method(page, "payment" if is_payment else "delivery")
        wish = self._session.purchase.payment if is_payment else self._session.purchase.delivery
        if wish and not (shown and mentions(shown, wish)):
            return True
        return not is_ready and terms.CHOOSE.found_in(control.name) and not shown

    def _was_pressed(self, page: Page, control: Control) -> bool:
        return control.form not in self._unsent and (step_of(page), *identity_of(page, control)) in self._done

    async def _press_once(self, page: Page, control: Control | None) -> bool:
        if control is None or self._was_pressed(page, control):
            return False
        await self._press(page, control)
        return True

    async def _press(self, page: Page, control: Control) -> None:
        session = self._session
        self._is_new(page, *identity_of(page, control))
        self._unsent.discard(control.form)
        known = await read_errors(session)
        outcome = await click(session, control.ref)
        if step_of(await session.scene()) != step_of(page):
            self._wishes.values.pop(details.ANSWER, None)
            return
        errors = [error for error in await read_errors(session) if error not in known or outcome.navigated]
        if said := outcome.alerts + errors:
            raise NeedsHuman("question", f"The shop says: {' '.join(said[:4])} What shall I enter?")

    def _note_what_was_entered(self, page: Page) -> None:
        shown = {
            "address": read_address(page),
            "payment_method": read_method(page, "payment"),
            "delivery_method": read_method(page, "delivery"),
        }
        purchase = self._session.purchase
        entered = purchase.entered | {name: text for name, text in shown.items() if text}
        self._session.purchase = purchase.model_copy(update={"entered": entered})
