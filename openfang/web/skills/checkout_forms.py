"""What the user wants of a checkout, and filling that into what one of its steps asks for."""

import dataclasses
from collections.abc import Sequence
from decimal import Decimal

from openfang.core.errors import NeedsHuman
from openfang.core.field_kinds import kind_of_words
from openfang.core.matching import best_choice, mentions
from openfang.core.text import one_line
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.choices import Alternative, Choice, choices_among
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import ADDRESS_KINDS, NAME_KINDS, STREET_KINDS, FormField
from openfang.web.scene.scene import Scene
from openfang.web.scene.totals import prices_in
from openfang.web.skills import details
from openfang.web.skills.details import Values
from openfang.web.skills.filling import ask_for, fields_of, fill_in, give_answer, list_choices, missing_in, set_field
from openfang.web.skills.forms import problems_in

_NEEDED_KINDS = (*NAME_KINDS, *ADDRESS_KINDS, "street-address", "email")
_PARTS_THAT_GO_WITH = {"address-line1": ("address-level1",), "cc-number": ("cc-exp-month", "cc-exp-year")}
_METHODS = ("delivery", "payment")
_OFTEN_OPTIONAL = ("address-line2", "address-level1")


@dataclasses.dataclass
class Wishes:
    values: dict[str, str] = dataclasses.field(default_factory=dict)  # for the forms
    remembered: Values = dataclasses.field(default_factory=dict)
    payment: str | None = None
    delivery: str | None = None
    coupon: str | None = None

    @property
    def address(self) -> dict[str, str]:
        """The parts of the address that the request gave, by kind."""
        return details.address_in(self.values)


def read_wishes(given: Values, remembered: Values) -> Wishes:
    wishes = Wishes(remembered=remembered)
    for key, value in given.items():
        names_a_field = kind_of_words(key) not in (None, "other") or terms.EXTRA.found_in(key)
        if terms.COUPON.found_in_markup(key):
            wishes.coupon = value
        elif terms.PAYMENT.found_in_markup(key) and not names_a_field:
            wishes.payment = value
        elif terms.METHOD_OF_DELIVERY.found_in_markup(key) and not names_a_field:
            wishes.delivery = value
        else:
            wishes.values[key] = value
    return wishes


def open_fields(scene: Scene) -> list[FormField]:
    """The fields that can be filled now: those of the main column, or of the dialog that covers it."""
    fields = [field for field in scene.fields if field.region == scene.front]
    return [field for field in fields if field.kind != "search" and not field.disabled]


def open_controls(scene: Scene) -> list[Control]:
    return [control for control in scene.controls if control.region == scene.front]


def forms_to_fill(scene: Scene) -> list[str]:
    """The forms that belong to the order: not the sign-in, a new account, the voucher box or the newsletter."""
    fields = open_fields(scene)
    forms = []
    for form in dict.fromkeys(field.form for field in fields):
        members = [field for field in fields if field.form == form]
        is_side_box = len(members) == 1 and _is_side_box(scene, members[0])
        if not is_side_box and not _is_about_an_account(members):
            forms.append(form)
    return forms


def _is_side_box(scene: Scene, field: FormField) -> bool:
    """Whether a form's only field is for a newsletter, or has only buttons that lead off the checkout's path."""
    if field.kind == "email" and terms.MARKETING.found_in(f"{field.section} {field.wording}"):
        return True
    buttons = [control.name for control in scene.controls if control.form == field.form]
    return bool(buttons) and all(map(terms.DETOUR.found_in, buttons))


def _is_about_an_account(members: Sequence[FormField]) -> bool:
    passwords = [field for field in members if field.kind.endswith("password")]
    if not passwords or any(terms.GUEST.found_in(field.label) for field in members):
        return False
    has_address = any(field.kind in ADDRESS_KINDS for field in members)
    return not has_address or any(field.required for field in passwords)


async def fill_step(page: GuardedPage, form: str, wishes: Wishes) -> None:
    """Fills one form of a step and accepts its terms. Raises NeedsHuman for what is still missing or refused."""
    before = await fields_of(page, form)
    # A remembered city must not be mixed into an address that the shop has kept.
    streets = [field.shown for field in before if field.kind in STREET_KINDS and field.type != "select" and field.shown]
    own_street = details.address_in(wishes.remembered).get("address-line1", "")
    has_another = any(not mentions(street, own_street) for street in streets)
    remembered = details.without_address(wishes.remembered) if has_another else wishes.remembered
    filled, _ = await fill_in(page, form, wishes.values, remembered, volunteer=_NEEDED_KINDS)
    await accept_terms(page, await fields_of(page, form))
    fields = await fields_of(page, form)
    if missing := _missing(fields) or _preselected_parts(fields, filled):
        raise ask_for(missing)
    if problems := problems_in([field for field in fields if not field.is_empty]):
        raise NeedsHuman("question", f"The shop does not accept this. {' '.join(problems)} What shall I enter?")


async def accept_terms(page: GuardedPage, fields: Sequence[FormField]) -> None:
    """Ticks what the shop demands and leaves no choice about. Never a box for marketing."""
    for field in fields:
        is_only_choice = (
            field.type == "radio" and field.required and sum(other.name == field.name for other in fields) == 1
        )
        is_terms = field.type == "checkbox" and (terms.TERMS & ~terms.MARKETING).found_in(field.label)
        is_free = not prices_in(field.label) or not (terms.EXTRA | terms.SUBSCRIPTION).found_in(field.label)
        if field.is_empty and is_free and (is_only_choice or is_terms):
            page.progress(f'Ticking "{one_line(field.label, 80)}"...')
            await set_field(page, field, "yes")


def _missing(fields: Sequence[FormField]) -> list[FormField]:
    marks_required = any(field.required for field in fields if not field.is_toggle)
    if not marks_required:  # such a form still needs an address
        needed = [field for field in fields if field.kind in _NEEDED_KINDS and field.kind not in _OFTEN_OPTIONAL]
        fields = [field.model_copy(update={"required": field.required or field in needed}) for field in fields]
    methods = [choice for choice in choices_among(fields) if choice.subject in _METHODS]  # they are chosen next
    later = {answer.field.ref for choice in methods for answer in choice.answers}
    return [field for field in missing_in(fields) if not field.kind.endswith("password") and field.ref not in later]


def _preselected_parts(fields: Sequence[FormField], filled: Sequence[FormField]) -> list[FormField]:
    """The menus for a state or an expiry that only the shop has set. They would be a made-up part of the details."""
    kinds = {field.kind for field in filled}
    due = {part for kind in kinds for part in _PARTS_THAT_GO_WITH.get(kind, ())} - kinds
    menus = [field for field in fields if field.type == "select" and len(field.choices) != 1]
    return [field for field in menus if field.kind in due and not field.is_empty]


async def choose_methods(page: GuardedPage, scene: Scene, wishes: Wishes) -> list[FormField]:
    """Chooses the user's way to deliver or to pay, else the shop's, and returns the field that changed.

    It makes one choice at a time, since that may redraw the other.
    """
    for choice in scene.choices:
        if choice.subject in _METHODS and choice.field.region == scene.front and choice.available:
            answer = _method_to_take(choice, wishes)
            if not answer.is_chosen:
                page.progress(f'Choosing "{one_line(answer.label, 80)}"...')
                await give_answer(page, answer)
                return [answer.field]
    return []


def _method_to_take(choice: Choice, wishes: Wishes) -> Alternative:
    wish = wishes.payment if choice.subject == "payment" else wishes.delivery
    labels = [answer.label for answer in choice.available]
    reply = wishes.values.get(details.ANSWER, "")
    if answer := _answer_called(choice, reply):
        setattr(wishes, choice.subject, reply)
        return answer
    if wish and wish.casefold() == "cheapest":
        return min(choice.available, key=_price_of)
    if wish:
        if answer := _answer_called(choice, wish):
            return answer
        raise NeedsHuman("question", f'The shop has no {choice.subject} by "{wish}". Which one{list_choices(labels)}?')
    if choice.chosen:
        return choice.chosen
    if len(labels) == 1:
        return choice.available[0]
    raise NeedsHuman("question", f"I still need: {one_line(choice.title, 80)}{list_choices(labels)}.")


def _answer_called(choice: Choice, words: str) -> Alternative | None:
    index = best_choice(words, [answer.label for answer in choice.available])
    if index is not None:
        return choice.available[index]
    loose = [answer for answer in choice.available if words and mentions(answer.label, words)]
    return loose[0] if len(loose) == 1 else None


def _price_of(answer: Alternative) -> Decimal:
    return next((money.amount for money in prices_in(answer.label)), Decimal(0))
