"""One page, as the gate and the skills read it. Each answer is worked out when it is first needed."""

import re
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote, urldefrag

from openfang.core.money import Money
from openfang.core.words import is_unspaced
from openfang.web.scene import terms
from openfang.web.scene.choices import Choice, choices_among
from openfang.web.scene.facts import Cell, Control, PageFacts
from openfang.web.scene.fields import PAYMENT_DETAILS, FormField, as_sign_in, has_purpose, with_kinds
from openfang.web.scene.items import CartLine, cost_of, find_lines
from openfang.web.scene.layout import Box, Region
from openfang.web.scene.lexicon import Meanings, first_phrase, meanings
from openfang.web.scene.page_currency import currency_of_page
from openfang.web.scene.reckoning import Reckoning, reckon
from openfang.web.scene.totals import Sum, find_sums, last_of, last_sum, prices_in
from openfang.web.scene.urls import has_arguments, is_cart_address, is_checkout_address

_BRAND = r"\b(?:visa|master ?card|amex|american express|maestro|jcb|unionpay)\b"
_MASK = r"[•*·●∙.]{2,}|…|x{4}|\bending (?!20\d\d)"
_SAVED_CARD = re.compile(rf"(?:{_MASK}|{_BRAND}[^\d$€£¥]{{0,20}}?)[ -]?(\d{{4}})(?![\d.,/]?\d)", re.I)
_FOUR_DIGITS = re.compile(r"(?<![\d$€£¥.,])(\d{4})(?![\d.,/]?\d)")
_PAYMENT_FRAME = re.compile(
    r"stripe|braintree|adyen|paypal|klarna|squareup|worldpay|cybersource|recurly|paddle|mollie|payment|\bcard\b", re.I
)
_LAST_STEP = re.compile(r"^\D{0,24}(\d)\s?(?:/|[^\W\d]{1,4})\s?\1\D{0,12}$")


def read_label(label: str) -> Meanings:
    """Return what a control's label means. A verb that spends is not made routine by its object ("Pay invoice")."""
    said = meanings("controls", label)
    if phrase := _deal_made(said):
        return {"buys": phrase, **_without_routine(said)}
    leading = next((meaning for meaning in said if meaning in ("buys", "routine")), None)
    if leading == "buys" and "records" not in said and not is_unspaced(said["buys"]):
        return _without_routine(said)
    return said


def _deal_made(said: Meanings) -> str | None:
    """Return the verb and the noun of a label such as "Confirm booking", which buys though neither word does."""
    verb, deal = first_phrase(said, "makes", "commits"), said.get("deals")
    if not verb or not deal or "checkout" in said:
        return None
    return f"{verb} {deal}" if said.get("routine") in (None, deal) else None


def _without_routine(said: Meanings) -> Meanings:
    return {meaning: phrase for meaning, phrase in said.items() if meaning != "routine"}


def spends_by_label(label: str) -> bool:
    said = read_label(label)
    is_plain = not said.keys() & {"routine", "adds", "checkout"}
    return "pays" in said or (is_plain and "buys" in said)


def _leads_on(label: str) -> bool:
    said = meanings("controls", label).keys()
    if said & {"checkout", "pays"}:
        return True
    return bool(said & {"commits", "forward", "offers"}) and "routine" not in said


def ending_in(lines: Iterable[str]) -> str | None:
    """The last digits of a saved card or account."""
    for line in lines:
        if match := _SAVED_CARD.search(line):
            return match[1]
        if "saved" in meanings("page", line) and (match := _FOUR_DIGITS.search(line)):
            return match[1]
    return None


class Scene:
    def __init__(self, facts: PageFacts) -> None:
        self.facts = facts
        self.currency = currency_of_page(facts)

    @cached_property
    def content(self) -> list[Cell]:
        return [cell for cell in self.facts.cells if not cell.chrome]

    @cached_property
    def order_cells(self) -> list[Cell]:
        """The content, less the side columns that the order's sums are not in."""
        regions = {"main", "dialog", *(self.facts.cells[found.cells[-1]].region for found in self.sums)}
        return [cell for cell in self.content if cell.region in regions]

    @property
    def controls(self) -> list[Control]:
        return self.facts.controls

    @cached_property
    def fields(self) -> list[FormField]:
        """The fields that a person can use, each with its kind and the heading that it is drawn under."""
        usable = [field for field in self.facts.fields if field.usable]
        placed = [field.model_copy(update={"section": self.heading_over(field)}) for field in usable]
        sign_ins = {
            control.form for control in self.controls if control.submits and terms.LOG_IN.found_in(control.name)
        }
        return as_sign_in(with_kinds(placed), sign_ins)

    @cached_property
    def has_dialog(self) -> bool:
        return any(control.region == "dialog" for control in self.controls)

    @property
    def front(self) -> Region:
        """The region that a person would work in now."""
        return "dialog" if self.has_dialog and self.facts.is_covered else "main"

    @cached_property
    def choices(self) -> list[Choice]:
        return choices_among([field for field in self.fields if field.region in ("main", "dialog")])

    def heading_over(self, drawn: Cell | Control | FormField) -> str:
        """The nearest heading that is drawn above it, in its column and in its dialog."""
        box, is_in_dialog = drawn.box, drawn.region == "dialog"
        headings = [cell for cell in self._heading_cells if (cell.region == "dialog") == is_in_dialog]
        above = [cell for cell in headings if cell.box.top <= box.top and cell.box.shares_column_with(box)]
        return max(above, key=lambda cell: cell.box.top).text if above else ""

    @cached_property
    def _heading_cells(self) -> list[Cell]:
        """The headings, with a side column's after the page's own."""
        return sorted((cell for cell in self.content if cell.kind == "heading"), key=lambda cell: not cell.is_central)

    @cached_property
    def prose(self) -> list[str]:
        return [cell.text for cell in self.content if cell.kind not in ("link", "button")]

    @cached_property
    def says(self) -> Meanings:
        return {meaning: phrase for text in self.prose for meaning, phrase in meanings("page", text).items()}

    @cached_property
    def headings(self) -> list[str]:
        return [cell.text for cell in self._heading_cells]

    @cached_property
    def is_about(self) -> set[str]:
        return {meaning for heading in self.headings[:2] for meaning in meanings("page", heading)}

    @cached_property
    def prices(self) -> list[Money]:
        return [money for cell in self.content for money in prices_in(cell.text, self.currency)]

    @cached_property
    def sums(self) -> list[Sum]:
        return find_sums(self.facts.cells, self.currency)

    @cached_property
    def total(self) -> Money | None:
        return last_sum(self.sums, "due", "total")

    @property
    def total_box(self) -> Box | None:
        total = last_of(self.sums, "due", "total")
        return self.facts.cells[total.cells[-1]].box if total else None

    @cached_property
    def lines(self) -> list[CartLine]:
        """The goods of a cart or an order."""
        is_cart = bool(self.is_about & {"cart", "final"}) or is_cart_address(self.facts.url)
        return [] if self.says_cart_is_empty else find_lines(self.facts.cells, self.sums, is_cart=is_cart)

    @cached_property
    def says_cart_is_empty(self) -> bool:
        has_sums = any(found.money.amount for found in self.sums)
        return not has_sums and any(terms.EMPTY_CART.found_in(cell.text) for cell in self.facts.cells)

    @cached_property
    def reckoning(self) -> Reckoning:
        subtotal = last_sum(self.sums, "subtotal")
        goods = subtotal.amount if subtotal else cost_of([line.item for line in self.lines]) or None
        return reckon(goods, self.sums)

    @cached_property
    def card_ending(self) -> str | None:
        typed = (field.ending for field in self.facts.fields if field.ending)
        return next(typed, None) or ending_in(self.prose)

    @property
    def has_payment_frame(self) -> bool:
        return any(_PAYMENT_FRAME.search(frame) for frame in self.facts.frames)

    @cached_property
    def means(self) -> str | None:
        """How the page could take money, in words for a reason."""
        if has_purpose(self.facts.fields, *PAYMENT_DETAILS):
            return "card or bank fields"
        if self.card_ending:
            return "a saved card"
        if self.has_payment_frame and self.total:
            return "a payment frame"
        # Product pages list ways to pay too, so those words count only beside a sum that is due.
        is_due = self.total or has_purpose(self.facts.fields, "amount")
        phrase = first_phrase(self.says, "charges", "saved")
        if not phrase and is_due:
            phrase = self.says.get("means")
        return f'the words "{phrase}"' if phrase else None

    @cached_property
    def pay_labels(self) -> set[str]:
        return {cell.text for cell in self.content if cell.kind == "button" and spends_by_label(cell.text)}

    @cached_property
    def has_cart_button(self) -> bool:
        """Whether a button adds to the cart, so that the page's prices are paid elsewhere."""
        return any(cell.kind == "button" and "adds" in meanings("controls", cell.text) for cell in self.content)

    @cached_property
    def onward_labels(self) -> set[str]:
        """The controls that could lead on from here."""
        labels = (cell.text for cell in self.content if cell.kind in ("button", "link"))
        return self.pay_labels | set(filter(_leads_on, labels))

    @cached_property
    def links_in_content(self) -> int:
        return sum(cell.kind == "link" for cell in self.content)

    @cached_property
    def is_past_order(self) -> bool:
        """Whether the heading names a past order, or the total is also shown as paid."""
        if "past" in self.is_about:
            return True
        paid = [found.money for found in self.sums if "spent" in meanings("money", found.label)]
        return self.total in paid and not self.is_checkout_step and not self.pay_labels

    @cached_property
    def is_last_step(self) -> bool:
        return "final" in self.is_about or any(_LAST_STEP.match(text) for text in self.prose if len(text) < 45)

    @cached_property
    def is_checkout_step(self) -> bool:
        is_named = "final" in self.is_about or "checkout" in meanings("controls", " ".join(self.headings[:1]))
        return is_named or is_checkout_address(self.facts.url)

    @property
    def is_checkout(self) -> bool:
        return self.is_checkout_step and self.total is not None

    @cached_property
    def is_early_step(self) -> bool:
        """A cart, or a step that asks where to deliver."""
        leads_to_checkout = any("checkout" in meanings("controls", label) for label in self.onward_labels)
        asks_details = has_purpose(self.facts.fields, "delivery", "email", "password")
        return not self.is_last_step and (leads_to_checkout or asks_details or "cart" in self.is_about)

    @cached_property
    def readiness(self) -> str | None:
        """Why one more action here could take money, if it could."""
        if has_purpose(self.facts.fields, *PAYMENT_DETAILS):
            return "the page has card or bank fields"
        asks_amount = has_purpose(self.facts.fields, "amount")
        if (self.prices or asks_amount) and self.means:
            return f"the page shows an amount and {self.means}"
        if asks_amount and (has_purpose(self.facts.fields, "payee") or self._is_about_paying):
            return "the page asks for an amount to pay"
        has_open_total = self.total and not self.is_about & {"past", "thanks"}
        if has_open_total and (self.pay_labels or not self.is_early_step):
            return f"the page shows a total of {self.total}"
        return None

    @property
    def _is_about_paying(self) -> bool:
        topics = [meanings("controls", heading).keys() for heading in self.headings[:2]]
        return any(said & {"pays", "buys", "offers"} and "routine" not in said for said in topics)

    @cached_property
    def paying_actions(self) -> set[str]:
        """Where the page's paying forms go."""
        return {urldefrag(action).url for action, label in self.facts.forms if spends_by_label(label)}

    @property
    def cart_link(self) -> str | None:
        def leads_to_cart(href: str, label: str) -> bool:
            is_action = meanings("controls", label).keys() & {"adds", "acts", "pays", "buys"}
            return is_cart_address(href) and not is_action and not has_arguments(href)

        return next((href for href, label in self.facts.links if leads_to_cart(href, label)), None)

    @property
    def history_link(self) -> str | None:
        return next((href for href, label in self.facts.links if terms.ORDER_HISTORY.found_in(label)), None)

    def label_of_link(self, url: str) -> str | None:
        wanted = unquote(urldefrag(url).url)
        if wanted == unquote(urldefrag(self.facts.url).url):
            return None
        labels = [label for href, label in self.facts.links if unquote(href.partition("#")[0]) == wanted]
        return max(labels, key=spends_by_label, default=None)
