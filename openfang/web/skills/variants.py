"""Choosing a product's options, whether the page offers them as selects, radios, boxes, buttons or links."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from openfang.core.actions import Action, Check, Click, Select, Target
from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.matching import best_choice, is_named, keywords, mentions
from openfang.core.text import one_line
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.choices import Choice
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import FormField
from openfang.web.scene.scene import Scene, spends_by_label
from openfang.web.scene.stock import is_sold_out
from openfang.web.scene.totals import prices_in
from openfang.web.skills.details import Values
from openfang.web.skills.extras import is_extra
from openfang.web.skills.filling import ask_for, list_choices, missing_in, set_field
from openfang.web.skills.product import find_add_button

_BUTTON_WORDS = 4
_AFTER_THE_NAME = re.compile(r" [-–—/|] |, ")
SURCHARGE = re.compile(r"\(\s?\+[^)]*\)|\+\s?\D{0,3}\d[\d.,]*\s?\D{0,3}$")


class Unavailable(ActionError):
    """This product cannot be had as it was asked for. Another one might."""


@dataclass
class Variant:
    options: dict[str, str] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)  # the answers that were not taken
    surcharge: Decimal = Decimal(0)  # what the chosen answers say that they add


@dataclass(frozen=True)
class _Offer:
    question: str
    label: str
    action: Action | None  # None: it is chosen already
    available: bool
    leads_elsewhere: bool = False


async def choose_variant(page: GuardedPage, title: str, options: Values, remembered: Values) -> Variant:
    variant = Variant()
    scene = await page.scene()
    for name, value in (_remembered_size(scene, title, options, remembered) | dict(options)).items():
        if not _offers_named(scene, title, name, value) and not mentions(title, value) and not _field_for(scene, name):
            scene = await page.scene(lambda _: False)  # one option's answers often follow another's choice
        await _choose(page, scene, title, name, value, variant)
        variant.options[name] = value
        scene = await page.scene()
    await _choose_what_title_says(page, scene, title, variant)
    return variant


async def _choose_what_title_says(page: GuardedPage, scene: Scene, title: str, variant: Variant) -> None:
    """Chooses the options that the title names: the page of "Cup - Yellow" may still want its yellow pressed."""
    _, *parts = _AFTER_THE_NAME.split(title)
    for part in parts:
        offers = [offer for offer in _offers(scene, title) if is_named(offer.label, part) and offer.available]
        is_settled = any(mentions(part, value) for value in variant.options.values())
        if is_settled or len(offers) != 1:
            continue
        if offers[0].action and not offers[0].leads_elsewhere:
            await page.act(offers[0].action)
            scene = await page.scene()


async def require_variant(page: GuardedPage, scene: Scene, title: str) -> None:
    """Asks the user for a choice that the shop needs, since a guess would order the wrong thing."""
    button = find_add_button(scene.controls)
    forms = (button.form, "") if button else ()
    missing: list[FormField] = []
    for choice in variant_choices(scene):
        needs_answer = choice.field.required or not is_extra(choice)
        if choice.field.form in forms and needs_answer and not choice.chosen:
            missing += {answer.field.ref: answer.field for answer in choice.answers}.values()
    typed = [each for each in scene.fields if each.form in forms[:1] and each.type not in ("radio", "select")]
    missing += [each for each in missing_in(typed) if not _is_quantity(each)]
    if missing:
        raise ask_for(missing)
    versions = [control.name for control in scene.controls if control.own and _is_version(control, title)]
    if versions and not button:
        labels = [version.replace(title, "").strip(" ,-–") for version in versions]
        raise NeedsHuman("question", f'Which "{one_line(title)}"{list_choices(labels)}?')


async def _choose(page: GuardedPage, scene: Scene, title: str, name: str, value: str, variant: Variant) -> None:
    offers = _offers_named(scene, title, name, value)
    if not offers:
        if box := _field_for(scene, name):
            await set_field(page, box, value)
        elif not mentions(title, value):
            raise Unavailable(f'"{title}" is not available in {name} {value}.', "not_found")
        return
    offer = offers[best_choice(value, [offer.label for offer in offers]) or 0]
    is_exact = best_choice(offer.label, [value]) is not None
    if not is_exact and len(labels := list(dict.fromkeys(each.label for each in offers))) > 1:
        raise NeedsHuman(
            "question", f'"{one_line(title)}" has more than one {name} "{value}". Which{list_choices(labels)}?'
        )
    if not offer.available:
        raise Unavailable(f'"{title}" is not available in {name} {value}.', "not_found")
    if offer.action:
        await page.act(offer.action)
    if offer.question:
        others = (each for each in _offers(scene, title) if each.question == offer.question and each != offer)
        variant.others += [SURCHARGE.sub("", each.label).strip() for each in others]
    if (surcharge := SURCHARGE.search(offer.label)) and (prices := prices_in(surcharge[0])):
        variant.surcharge += prices[0].amount


def _offers_named(scene: Scene, title: str, name: str, value: str) -> list[_Offer]:
    """The offers that hold the value. Where the page has a question of that name, only its answers count."""
    offers = _offers(scene, title)
    asked = [offer for offer in offers if offer.question and _is_called(offer.question, name)]
    return [offer for offer in asked or offers if best_choice(value, [offer.label]) is not None]


def _is_called(question: str, name: str) -> bool:
    if terms.SIZE.found_in(name) and terms.SIZE.found_in(question):
        return True
    return bool(keywords(name)) and mentions(question.replace("olour", "olor"), name.replace("olour", "olor"))


def _field_for(scene: Scene, name: str) -> FormField | None:
    """A box to tick or to write in, such as an engraving's."""
    fields = [
        each for each in scene.fields if each.region in ("main", "dialog") and each.type not in ("radio", "select")
    ]
    return next((each for each in fields if _is_called(each.label, name) and not _is_quantity(each)), None)


def _remembered_size(scene: Scene, title: str, options: Values, remembered: Values) -> dict[str, str]:
    """The user's remembered size as an option, if none was given and the page offers it.

    "Shoe size" is for what is called a shoe, and a plain "size" for whatever comes in it.
    """
    if any(map(terms.SIZE.found_in, options)):
        return {}
    sizes = {key: value for key, value in remembered.items() if terms.SIZE.found_in(key)}
    has_sizes = any(terms.SIZE.found_in(cell.text) for cell in scene.content if len(cell.text) < 40)
    offers = [offer for offer in _offers(scene, title) if terms.SIZE.found_in(offer.question) or not offer.question]
    if any(best_choice(value, [offer.label for offer in offers]) is not None for value in options.values()):
        return {}
    for key in sorted(sizes, key=len, reverse=True):
        garment = " ".join(word for word in key.split() if not terms.SIZE.found_in(word))
        is_offered = best_choice(sizes[key], [offer.label for offer in offers]) is not None
        if has_sizes and is_offered and mentions(title, garment):
            return {"size": sizes[key]}
    return {}


def _offers(scene: Scene, title: str) -> list[_Offer]:
    return [
        *(offer for choice in variant_choices(scene) for offer in _in_choice(choice)),
        *_in_controls(scene.controls, title),
    ]


def variant_choices(scene: Scene) -> list[Choice]:
    return [
        choice
        for choice in scene.choices
        if not _is_quantity(choice.field)
        and not terms.NO_VARIANT.found_in(f"{choice.field.legend} {choice.title} {choice.field.identifiers}")
    ]


def _is_quantity(box: FormField) -> bool:
    return terms.QUANTITY.found_in(f"{box.label} {box.identifiers}")


def _in_choice(choice: Choice) -> list[_Offer]:
    offers = []
    for answer in choice.answers:
        target = Target(ref=answer.field.ref)
        action = Check(target=target) if answer.field.type == "radio" else Select(target=target, option=answer.label)
        offers.append(_offer(choice.title, answer.label, None if answer.is_chosen else action, answer.is_disabled))
    return offers


def may_be_an_answer(control: Control, title: str) -> bool:
    """Whether a button or link of the product may choose a variant, and does nothing more."""
    does_more = (terms.NO_VARIANT | terms.CART | terms.CHECKOUT).found_in(control.name) or spends_by_label(control.name)
    if does_more or not control.own:
        return False
    if len(control.name.split()) <= _BUTTON_WORDS:
        return True
    return bool(title) and _is_version(control, title)


def _in_controls(controls: Sequence[Control], title: str) -> list[_Offer]:
    offers = []
    answers = [control for control in controls if may_be_an_answer(control, title)]
    for control in sorted(answers, key=lambda control: control.distance):
        action = None if control.chosen else Click(target=Target(ref=control.ref))
        offer = _offer("", control.name.replace(title, ""), action, control.disabled)
        offers.append(replace(offer, leads_elsewhere=bool(control.url)))
    return offers


def _is_version(control: Control, title: str) -> bool:
    return bool(control.url) and control.name.startswith(title) and control.name != title


def _offer(question: str, label: str, action: Action | None, disabled: bool) -> _Offer:
    return _Offer(question, label, action, available=not disabled and not is_sold_out(label))
