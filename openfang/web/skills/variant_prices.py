"""The variants that a product's page offers, under names that last, and the price and stock of one of them."""

import re
from collections.abc import Sequence

from openfang.core.actions import Action, Check, Click, Select, Target
from openfang.core.data import Data
from openfang.core.errors import ActionError
from openfang.core.products import Item
from openfang.core.text import one_line
from openfang.core.words import tokens
from openfang.web.door.page import GuardedPage
from openfang.web.scene.facts import Control
from openfang.web.scene.stock import availability_in, is_sold_out
from openfang.web.scene.totals import prices_in
from openfang.web.skills.extras import is_extra
from openfang.web.skills.product import read_product
from openfang.web.skills.variants import SURCHARGE, may_be_an_answer, variant_choices

_PART_OF_A_LABEL = re.compile(r" [-–—|] |, |: |[()]")
_MARKED_AS_OPTION = re.compile(r"(?i)variant|swatch|size|colou?r|option")
_SAME_ROW_PIXELS = 6


class VariantOption(Data, frozen=True):
    """One answer to a product's question, such as its size."""

    question: str = ""
    name: str  # without its price and its stock, which change

    @property
    def in_words(self) -> str:
        return f"{self.question}: {self.name}" if self.question else self.name


class ShownOption(VariantOption, frozen=True):
    group: str  # options that share it exclude each other
    ref: str
    is_chosen: bool
    is_available: bool


async def shown_options(page: GuardedPage) -> list[ShownOption]:
    """The variants that the open product's page offers."""
    return [option for option, _ in await _options(page)]


async def read_variant(page: GuardedPage, variant: Sequence[VariantOption]) -> Item:
    """Chooses the options, and reads the product. If one cannot be chosen, that variant is sold out."""
    plain = await read_product(page)
    title = f"{plain.title} ({', '.join(option.name for option in variant)})"
    for wanted in variant:
        fitting = [pair for pair in await _options(page) if _is_same_option(pair[0], wanted)]
        if len(fitting) != 1:
            offered = "several options" if fitting else "no option"
            raise ActionError(f'"{one_line(plain.title)}" has {offered} "{wanted.in_words}".', "not_found")
        ((option, action),) = fitting
        if not option.is_available:
            return Item(title=title, url=plain.url, currency=plain.currency, availability="sold_out")
        if not option.is_chosen:
            await page.act(action)
    return (await read_product(page)).model_copy(update={"title": title})


def _is_same_option(one: VariantOption, other: VariantOption) -> bool:
    return (tokens(one.question), tokens(one.name)) == (tokens(other.question), tokens(other.name))


async def _options(page: GuardedPage) -> list[tuple[ShownOption, Action]]:
    scene = await page.scene()
    found: list[tuple[ShownOption, Action]] = []
    for number, choice in enumerate(variant_choices(scene)):
        if choice.field.region != "main" or is_extra(choice):
            continue
        question = one_line(choice.title.partition(":")[0], 60)  # "Colour: Blue" names what is chosen
        for answer in choice.answers:
            target = Target(ref=answer.field.ref)
            action = (
                Check(target=target) if answer.field.type == "radio" else Select(target=target, option=answer.label)
            )
            option = ShownOption(
                question=question,
                name=_lasting_name(answer.label),
                group=f"field {number}",
                ref=answer.field.ref,
                is_chosen=answer.is_chosen,
                is_available=not answer.is_disabled and not is_sold_out(answer.label),
            )
            found.append((option, action))
    for number, row in enumerate(_rows_of_options(scene.controls)):
        for control in row:
            option = ShownOption(
                name=_lasting_name(control.name),
                group=f"row {number}",
                ref=control.ref,
                is_chosen=control.chosen,
                is_available=not control.disabled and not is_sold_out(control.name),
            )
            found.append((option, Click(target=Target(ref=control.ref))))
    return found


def _rows_of_options(controls: Sequence[Control]) -> list[list[Control]]:
    """The rows of buttons that are marked as a choice. No other button counts, as a watch presses them unattended."""
    rows: list[list[Control]] = []
    for control in controls:
        if not may_be_an_answer(control, "") or control.submits or not tokens(control.name):
            continue
        if rows and abs(rows[-1][-1].box.top - control.box.top) <= _SAME_ROW_PIXELS:
            rows[-1].append(control)
        else:
            rows.append([control])
    return [row for row in rows if len(row) > 1 and _is_marked_as_choice(row)]


def _is_marked_as_choice(row: Sequence[Control]) -> bool:
    return any(each.chosen for each in row) or all(_MARKED_AS_OPTION.search(each.hints) for each in row)


def _lasting_name(label: str) -> str:
    parts = [part.strip() for part in _PART_OF_A_LABEL.split(SURCHARGE.sub("", label))]
    kept = [part for part in parts if part and not prices_in(part) and not availability_in([part])]
    return one_line(", ".join(kept) or label, 80)
