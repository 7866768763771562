"""Walking through a checkout, up to and including the order button. The door stops that click for a person's yes.

A checkout may be one page or many, with dialogs or without. So there is no fixed route: each turn reads the page, and
makes the first move that it calls for. No control is pressed twice on a step that has stayed the same.
"""

from collections.abc import Awaitable, Callable

from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.matching import mentions
from openfang.web.door.page import GuardedPage
from openfang.web.door.questions import WrongOrder
from openfang.web.scene import terms
from openfang.web.scene.addresses import parts_missing_from
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import ADDRESS_KINDS
from openfang.web.scene.particulars import is_for_billing, read_address, read_method
from openfang.web.scene.receipts import read_testimony
from openfang.web.scene.scene import Scene, spends_by_label
from openfang.web.skills import details
from openfang.web.skills.asking import CHECKOUT_BUTTON, ask_which, forget_answer, way_on_from
from openfang.web.skills.cart import restore_quantities
from openfang.web.skills.cart_page import is_cart_page, open_cart
from openfang.web.skills.checkout_forms import (
    Wishes,
    accept_terms,
    choose_methods,
    fill_step,
    forms_to_fill,
    open_controls,
    open_fields,
    read_wishes,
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
from openfang.web.skills.controls import click, close_dialog, named
from openfang.web.skills.coupons import enter_coupon
from openfang.web.skills.details import Values
from openfang.web.skills.extras import decline_extras
from openfang.web.skills.filling import give_answer, set_field
from openfang.web.skills.forms import read_errors

MAX_MOVES = 40
_MAX_TRIES = 3

SignIn = Callable[[], Awaitable[bool]]  # False if the vault has no password for the site


async def check_out(page: GuardedPage, values: Values, remembered: Values, sign_in: SignIn | None = None) -> str:
    """Walks from any page of the shop to the order button, and ends in NeedsHuman.

    Only a free order returns, with its confirmation.
    """
    page.progress("Checking out...")
    with page.uncounted():
        try:
            return await _Checkout(page, read_wishes(values, remembered), sign_in).walk(from_cart=False)
        except WrongOrder:
            page.progress("The order is not as you asked. Going back to the cart to put it right...")
            if not await _can_reach_cart(page):
                raise
    with page.uncounted():
        return await _Checkout(page, read_wishes(values, remembered), sign_in).walk(from_cart=True)


async def _can_reach_cart(page: GuardedPage) -> bool:
    try:
        await open_cart(page, may_ask=False)
    except ActionError:
        return False
    return True


class _Checkout:
    def __init__(self, page: GuardedPage, wishes: Wishes, sign_in: SignIn | None) -> None:
        self._page = page
        self._wishes = wishes
        self._sign_in = sign_in
        self._done: set[tuple[object, ...]] = set()  # each move, with the step that it was made on
        self._unsent: set[str] = set()  # the forms that we changed, and have not sent since
        self._confirmation: str | None = None

    async def walk(self, *, from_cart: bool) -> str:
        self._keep_wishes()
        scene = await self._page.scene()
        if from_cart or not (self._page.has_just_entered_checkout or is_in_checkout(scene)):
            await self._enter()
        elif self._page.purchase.lines:  # the cart and the checkout are one page
            await self._page.ask_before_filling_checkout()
        for _ in range(MAX_MOVES):
            if self._confirmation:
                return self._confirmation
            scene = await self._page.scene()
            for move in self._moves():
                if await move(scene):
                    break
        raise ActionError(f"The checkout was not over after {MAX_MOVES} moves. It is open at {self._page.url}.")

    def _moves(self) -> list[Callable[[Scene], Awaitable[bool]]]:
        """The moves in the order that they are tried. Each returns whether it did something."""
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
        """Copies the wishes into the purchase, which the gate holds the order against. Earlier ones still stand."""
        wishes, purchase = self._wishes, self._page.purchase
        delivery = None if (wishes.delivery or "").casefold() == "cheapest" else wishes.delivery
        asked = {"payment": wishes.payment, "delivery": delivery, "address": wishes.address}
        self._page.purchase = purchase.model_copy(update={name: wish for name, wish in asked.items() if wish})

    def _first_time(self, scene: Scene, *move: object) -> bool:
        """Records a move as made on this step, and returns whether it had not been made there before."""
        key = (step_of(scene), *move)
        is_first = key not in self._done
        self._done.add(key)
        return is_first

    async def _enter(self) -> None:
        """Goes from the cart into the checkout."""
        page = self._page
        cart = await restore_quantities(page, await open_cart(page))
        if cart.says_cart_is_empty:
            raise ActionError("The cart is empty.", "not_found", fix="Add something to it first.")
        if asks_for_address(cart):  # the cart and the checkout are one page
            await page.ask_before_filling_checkout()
            return
        for move in (self._decline_extras, self._enter_coupon, self._choose_wished_methods):
            if await move(cart):
                cart = await open_cart(page)
        await accept_terms(page, [field for field in open_fields(cart) if field.type == "checkbox"])
        tries = find_checkout_buttons(cart)[:_MAX_TRIES]
        if not tries and (advised := await ask_which(page, CHECKOUT_BUTTON, cart.controls)):
            tries = [advised]
        if not tries:
            raise ActionError(f"I found no checkout button at {page.url}.", "not_found")
        for button in tries:  # a progress bar's "Checkout" looks like one, and does nothing
            outcome = await click(page, button.ref)
            if step_of(await page.scene(lambda scene: step_of(scene) != step_of(cart))) != step_of(cart):
                return
            if (said := outcome.alerts + await read_errors(page)) or outcome.navigated:
                break
        await forget_answer(page, CHECKOUT_BUTTON)
        raise ActionError(" ".join([f'The cart did not go on after "{button.name}".', *said[:2]]))

    async def _leave_cart(self, scene: Scene) -> bool:
        """Enters the checkout again if the page is the cart, as it may be after a sign-in."""
        if is_in_checkout(scene) or not is_cart_page(scene) or not self._first_time(scene, "leave"):
            return False
        await self._enter()
        return True

    async def _go_as_guest(self, scene: Scene) -> bool:
        for choice in scene.choices:
            guest = next((answer for answer in choice.available if terms.GUEST.found_in(answer.label)), None)
            if guest and not guest.is_chosen and self._first_time(scene, "guest"):
                await give_answer(self._page, guest)
                return True
        for box in open_fields(scene):
            creates_account = box.type == "checkbox" and box.checked and terms.REGISTER.found_in(box.label)
            if creates_account and not box.required and self._first_time(scene, "no account"):
                await set_field(self._page, box, "no")
                return True
        button = named(open_controls(scene), terms.GUEST)
        if not button or button.submits or button.chosen:
            return False
        asks_for_more = any(field.kind in ADDRESS_KINDS or field.form == button.form for field in open_fields(scene))
        if asks_for_more or not self._first_time(scene, "guest"):
            return False
        await click(self._page, button.ref)
        return True

    async def _sign_in_if_required(self, scene: Scene) -> bool:
        has_password = any(field.kind == "current-password" for field in open_fields(scene))
        if not has_password or named(open_controls(scene), terms.GUEST) or asks_for_more_than_an_account(scene):
            return False
        if self._sign_in and self._first_time(scene, "sign in") and await self._sign_in():
            return True
        raise NeedsHuman("login", "This shop has no guest checkout. Sign in, and I will go on.")

    async def _pick_address(self, scene: Scene) -> bool:
        """Gets to the wanted address where the shop offers ones that it has kept, instead of fields."""
        wanted = self._wishes.address
        if not wanted:
            return await self._press_once(scene, named(open_controls(scene), terms.THIS_ADDRESS))
        for choice in scene.choices:
            if choice.subject != "address" or is_for_billing(choice.field):
                continue
            saved = next((answer for answer in choice.available if not parts_missing_from(answer.label, wanted)), None)
            if saved and saved.is_chosen:
                return False
            if saved and self._first_time(scene, "saved address"):
                await give_answer(self._page, saved)
                self._unsent.add(choice.field.form)
                return True
        if asks_for_address(scene):
            return False
        if shown := read_address(scene):
            return bool(parts_missing_from(shown, wanted)) and await self._open_address_form(scene)
        if "address" in self._page.purchase.entered:
            return False
        # A checkout that was left half done opens past its address, which may be another one.
        return self._first_time(scene, "back") and await self._press_once(scene, find_way_back(scene))

    async def _open_address_form(self, scene: Scene) -> bool:
        for answer in (answer for choice in scene.choices for answer in choice.available):
            offers_new = terms.NEW_ADDRESS.found_in(answer.label) and not answer.is_chosen
            if offers_new and self._first_time(scene, "new address"):
                await give_answer(self._page, answer)
                return True
        return await self._press_once(scene, find_address_changer(scene))

    async def _fill_forms(self, scene: Scene) -> bool:
        has_changed = False
        for form in forms_to_fill(scene):
            names = tuple(field.name or field.label for field in open_fields(scene) if field.form == form)
            if not self._first_time(scene, "fill", names) or self._has_saved_address_chosen(scene, form):
                continue
            already = len(self._page.happened)
            await fill_step(self._page, form, self._wishes)
            if len(self._page.happened) > already:
                self._unsent.add(form)
                has_changed = True
        if has_changed:
            await self._page.until_drawn()  # a shop works out delivery and tax from what was typed
        return has_changed

    def _has_saved_address_chosen(self, scene: Scene, form: str) -> bool:
        """Whether the form has the wanted address chosen from a list, so that its empty fields are for another."""
        wanted = self._wishes.address
        if not wanted or not asks_for_address(scene):
            return False
        chosen = [each.chosen for each in scene.choices if each.subject == "address" and each.field.form == form]
        return any(not parts_missing_from(answer.label, wanted) for answer in chosen if answer)

    async def _choose_methods(self, scene: Scene) -> bool:
        changed = await choose_methods(self._page, scene, self._wishes)
        self._keep_wishes()
        self._unsent |= {field.form for field in changed}
        if changed:
            await self._page.until_drawn()
        return bool(changed)

    async def _choose_wished_methods(self, cart: Scene) -> bool:
        """Chooses delivery and payment in a cart that offers them already, if the user named one of those."""
        wishes = {"delivery": self._wishes.delivery, "payment": self._wishes.payment}
        is_offered = any(wishes.get(choice.subject) for choice in cart.choices)
        return is_offered and await self._choose_methods(cart)

    async def _decline_extras(self, scene: Scene) -> bool:
        asked_for = [*self._wishes.values, *(value for line in self._page.purchase.lines for value in line.options)]
        return self._first_time(scene, "extras") and await decline_extras(self._page, scene, asked_for)

    async def _enter_coupon(self, scene: Scene) -> bool:
        page, code = self._page, self._wishes.coupon
        if not code or page.purchase.coupon == code or not self._first_time(scene, "coupon"):
            return False
        if await enter_coupon(page, scene, code):
            page.purchase = page.purchase.model_copy(update={"coupon": code})
        return True

    async def _press_on(self, scene: Scene) -> bool:
        """Presses the control that leads on. With none, it waits, closes a dialog, asks the model, then the user."""
        page = self._page
        button = self._way_on(scene)
        if not button and self._first_time(scene, "second look"):
            await page.until_drawn()
            return True
        if not button and scene.front == "dialog" and self._first_time(scene, "close"):
            await close_dialog(page, scene)
            return True
        sought = way_on_from(scene.facts.title)
        untried = [each for each in open_controls(scene) if not self._was_pressed(scene, each)]
        if not (button := button or await ask_which(page, sought, untried)):
            said = " ".join((await read_errors(page))[:2])
            problem = f"I found no way on from the checkout at {page.url}. {said}".strip()
            raise NeedsHuman("question", f"{problem} Make the choice that it needs, and I will go on.")
        if spends_by_label(button.name) and self._wishes.coupon not in (None, page.purchase.coupon):
            raise ActionError(f'I found no place for the coupon "{self._wishes.coupon}", so I stopped.', "not_found")
        self._note_what_was_entered(scene)
        before = await page.text()
        await self._press(scene, button)
        after = await page.text()
        if after == before:
            await forget_answer(page, sought)
        receipt = read_testimony(before, after, [])
        if receipt.thanks and receipt.order_number and not (await page.scene()).pay_labels:
            self._confirmation = f"{receipt.thanks} {receipt.order_number}"
        return True

    def _way_on(self, scene: Scene) -> Control | None:
        """The control to press next. What we changed is sent first, and the order button comes once all is settled."""
        controls = [each for each in open_controls(scene) if not each.disabled and not self._was_pressed(scene, each)]
        order_button = find_order_button(controls)
        onward = [each for each in controls if not spends_by_label(each.name) and not terms.DETOUR.found_in(each.name)]
        buttons = [each for each in onward if not each.url]
        forms = forms_to_fill(scene)
        senders = [each for each in buttons if each.form in forms and sends_a_step(each, scene)]
        if order_button:  # its own form is sent with it, unless that has a button to save
            apart = [each for each in senders if each.form != order_button.form or terms.SAVE.found_in(each.name)]
            senders = [each for each in apart if each.form in self._unsent]

        if unsent := [each for each in senders if each.form in self._unsent]:
            return named(unsent, terms.CONTINUE) or unsent[0]
        for control in controls:
            if control in senders or self._opens_unsettled_method(scene, control, is_ready=bool(order_button)):
                return control
        if order_button:
            return order_button
        # A link such as "Review" may be a breadcrumb, so buttons come first.
        wanted = (terms.CONTINUE, terms.GUEST, terms.CHECKOUT)
        if by_name := named(buttons, *wanted) or named(onward, *wanted):
            return by_name
        choosers = [each for each in buttons if terms.CHOOSE.found_in(each.name)]
        return choosers[0] if len(choosers) == 1 else None

    def _opens_unsettled_method(self, scene: Scene, control: Control, *, is_ready: bool) -> bool:
        """Whether this is a "Choose" or "Change" for a delivery or payment that is not yet as it should be."""
        if scene.front == "dialog" or not (terms.CHOOSE | terms.CHANGE).found_in(control.name):
            return False
        about = f"{control.name} {scene.heading_over(control)}"
        if terms.PLACE.found_in(about) or not (terms.PAYMENT | terms.DELIVERY).found_in(about):
            return False
        is_payment = terms.PAYMENT.found_in(about)
        shown = read_method(scene, "payment" if is_payment else "delivery")
        wish = self._page.purchase.payment if is_payment else self._page.purchase.delivery
        if wish and not (shown and mentions(shown, wish)):
            return True
        return not is_ready and terms.CHOOSE.found_in(control.name) and not shown

    def _was_pressed(self, scene: Scene, control: Control) -> bool:
        return control.form not in self._unsent and (step_of(scene), *identity_of(scene, control)) in self._done

    async def _press_once(self, scene: Scene, control: Control | None) -> bool:
        if control is None or self._was_pressed(scene, control):
            return False
        await self._press(scene, control)
        return True

    async def _press(self, scene: Scene, control: Control) -> None:
        page = self._page
        self._first_time(scene, *identity_of(scene, control))
        self._unsent.discard(control.form)
        known = await read_errors(page)
        outcome = await click(page, control.ref)
        if step_of(await page.scene()) != step_of(scene):
            self._wishes.values.pop(details.ANSWER, None)
            return
        errors = [error for error in await read_errors(page) if error not in known or outcome.navigated]
        if said := outcome.alerts + errors:
            raise NeedsHuman("question", f"The shop says: {' '.join(said[:4])} What shall I enter?")

    def _note_what_was_entered(self, scene: Scene) -> None:
        shown = {
            "address": read_address(scene),
            "payment_method": read_method(scene, "payment"),
            "delivery_method": read_method(scene, "delivery"),
        }
        purchase = self._page.purchase
        entered = purchase.entered | {name: text for name, text in shown.items() if text}
        self._page.purchase = purchase.model_copy(update={"entered": entered})
