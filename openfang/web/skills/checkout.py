"""Walking through a checkout, up to and including the order button. The door stops that click for a person's yes."""

from collections.abc import Sequence

from openfang.core.errors import ActionError, NeedsHuman
from openfang.session.session import Session
from openfang.web.skills import details, words
from openfang.web.skills.cart import is_cart_page, open_cart
from openfang.web.skills.controls import Control, alerts_in, click, named, read_controls
from openfang.web.skills.details import Values
from openfang.web.skills.fields import FormField, read_fields
from openfang.web.skills.filling import ask_for, fields_of, fill_in, missing_in, set_field
from openfang.web.skills.forms import problems_in, read_errors, submit_button

MAX_STEPS = 10
_NEEDED_KINDS = (*details.NAME_KINDS, *details.ADDRESS_KINDS, "street-address", "email")


async def check_out(session: Session, values: Values, remembered: Values) -> str:
    """Starts on any page of the shop, and ends in NeedsHuman. Only a free order returns, with its confirmation."""
    session.progress("Checking out...")
    if not await _is_in_checkout(session):
        await _enter_checkout(session)
    for _ in range(MAX_STEPS):
        if words.ORDER_PLACED.search(title := await session.call("titleText")):
            return str(title)
        button = await _complete_step(session, values, remembered)
        before = session.url, await session.text()
        step = await _step_of(session)
        outcome = await click(session, button.ref)
        if await _step_of(session) == step:
            if errors := alerts_in(outcome) + await read_errors(session):
                raise NeedsHuman("question", f"The shop says: {' '.join(errors[:4])} What shall I enter?")
            if before == (session.url, await session.text()):
                raise ActionError(f'The checkout at {session.url} did not go on after "{button.name}".')
        values = {key: value for key, value in values.items() if key != details.ANSWER}
    raise ActionError(f"The checkout was not over after {MAX_STEPS} steps. It is open at {session.url}.")


async def _is_in_checkout(session: Session) -> bool:
    if any(field.kind in ("address-line1", "street-address", "cc-number") for field in await _checkout_fields(session)):
        return True
    title = await session.call("titleText")
    if await is_cart_page(session) or words.ORDER_PLACED.search(title):
        return False
    has_order_button = named(await read_controls(session), words.PLACE_ORDER) and (await session.summary()).total
    return bool(words.CHECKOUT.search(f"{session.url.replace('_', ' ')} {title}") or has_order_button)


async def _enter_checkout(session: Session) -> None:
    await open_cart(session)
    if words.EMPTY_CART.search(await session.text()) and not (await session.summary()).items:
        raise ActionError("The cart is empty.", "not_found", fix="Add something to it first.")
    onward = [control for control in await read_controls(session) if not words.DETOUR.search(control.name)]
    if not (button := named(onward, words.CHECKOUT, words.PLACE_ORDER, words.CONTINUE)):
        raise ActionError(f"I found no checkout button at {session.url}.", "not_found")
    await click(session, button.ref)


async def _step_of(session: Session) -> tuple[str, list[str | None]]:
    return await session.call("titleText"), [field.name or field.label for field in await _checkout_fields(session)]


async def _checkout_fields(session: Session) -> list[FormField]:
    fields = await read_fields(session)
    return [
        field
        for field in fields
        if field.region in ("main", "dialog") and field.kind != "search" and not field.disabled
    ]


async def _complete_step(session: Session, values: Values, remembered: Values) -> Control:
    """Fills in what this page asks for, and returns the control that leads on."""
    controls = [control for control in await read_controls(session) if control.region in ("main", "dialog")]
    fields = await _checkout_fields(session)
    assigned = details.assign(fields, values).by_ref
    gives_address = any(field.kind == "address-line1" and field.ref in assigned for field in fields)
    if not gives_address and (saved := named(controls, words.THIS_ADDRESS)):
        return saved
    guest = named(controls, words.GUEST)
    if guest and _needs_nothing_filled(guest, fields):
        return guest
    for field in fields:
        if field.type == "radio" and not field.checked and words.GUEST.search(field.label):
            await set_field(session, field, "yes")
    forms = _forms_to_fill(await _checkout_fields(session), controls)
    if not forms and not guest and any(field.kind == "current-password" for field in fields):
        raise NeedsHuman("login", "This shop has no guest checkout. Sign in, and I will go on.")
    for form in forms:
        await _fill(session, form, values, remembered)
    return _way_on(await read_controls(session), forms, session.url)


def _needs_nothing_filled(button: Control, fields: Sequence[FormField]) -> bool:
    asks_for_more = any(field.kind in details.ADDRESS_KINDS or field.form == button.form for field in fields)
    return not button.submits and not asks_for_more


def _forms_to_fill(fields: Sequence[FormField], controls: Sequence[Control]) -> list[str]:
    """Not the sign-in box, the voucher box or the newsletter."""
    forms = []
    for form in dict.fromkeys(field.form for field in fields):
        members = [field for field in fields if field.form == form]
        buttons = [control for control in controls if control.form == form]
        is_aside = bool(buttons) and all(words.DETOUR.search(button.name) for button in buttons) and len(members) == 1
        allows_guests = any(words.GUEST.search(field.label) or field.kind in details.ADDRESS_KINDS for field in members)
        is_login = any(field.kind.endswith("password") for field in members) and not allows_guests
        if not is_aside and not is_login:
            forms.append(form)
    return forms


async def _fill(session: Session, form: str, values: Values, remembered: Values) -> None:
    await fill_in(session, form, values, remembered, volunteer=_NEEDED_KINDS)
    fields = await fields_of(session, form)
    for field in fields:
        is_only_choice = field.type == "radio" and sum(other.name == field.name for other in fields) == 1
        is_terms = (
            field.type == "checkbox" and words.TERMS.search(field.label) and not words.MARKETING.search(field.label)
        )
        if field.is_empty and (is_only_choice or is_terms):
            session.progress(f'Ticking "{field.label}"...')
            await set_field(session, field, "yes")
    fields = await fields_of(session, form)
    if not any(field.required for field in fields):  # a form that marks nothing still needs an address
        needed = [
            field
            for field in fields
            if field.kind in _NEEDED_KINDS and field.kind not in ("address-line2", "address-level1")
        ]
        fields = [field.model_copy(update={"required": field in needed}) for field in fields]
    if missing := [field for field in missing_in(fields) if not field.kind.endswith("password")]:
        raise ask_for(missing)
    if problems := problems_in(fields):
        raise NeedsHuman("question", f"The shop does not accept this. {' '.join(problems)} What shall I enter?")


def _way_on(controls: Sequence[Control], forms: Sequence[str], url: str) -> Control:
    onward = [
        control
        for control in controls
        if control.region != "related"
        and (words.PLACE_ORDER.search(control.name) or not words.DETOUR.search(control.name))
    ]
    # A link such as "Review" may be a breadcrumb, so a filled form's own button comes first.
    buttons = [control for control in onward if not control.url]
    own = [control for control in buttons if control.form in forms]
    patterns = (words.CONTINUE, words.GUEST, words.PLACE_ORDER, words.CHECKOUT)
    submits = (button for form in forms if (button := submit_button(own, form)))
    button = named(own, *patterns) or named(buttons, words.PLACE_ORDER) or next(submits, None)
    choices = [control for control in onward if words.CHOOSE.search(control.name)]
    if button := button or named(onward, *patterns) or (choices[0] if len(choices) == 1 else None):
        return button
    raise NeedsHuman("question", f"The checkout at {url} needs a choice that I cannot make. Make it, and I will go on.")
