"""What the surroundings of one control say about money."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from openfang.core.money import Money, find_prices, parse_price
from openfang.web.scene.clauses import (
    asks_its_amount,
    calls_something_free,
    clauses_of,
    denies_charge,
    is_due,
    is_for_later,
    is_priced,
    takes_money,
)
from openfang.web.scene.facts import Receiver
from openfang.web.scene.fields import PAYMENT_DETAILS, FormField, has_purpose
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.scene import Scene, ending_in
from openfang.web.scene.totals import is_bare_price, is_recurring, prices_in

_UNIT_IN_LABEL = re.compile(r"\(?(?:in )?([^\d\s()]{1,4})\)?$")
_TICKER = re.compile(r"\b[A-Z]{3,5}\b")
_FINER_THAN_CENTS = re.compile(r"^0?[.,]\d{3,}|[.,]\d{4,}")
_MAX_PRICES_OF_ONE_THING = 2
_MAX_CELLS_OF_LEAD_IN = 30


class Panel:
    """The control's dialog or section. Where the page gave none, the text beside the control stands in."""

    def __init__(self, control: Receiver, scene: Scene) -> None:
        self._control = control
        self._scene = scene
        self.titles = control.panel.titles
        self.is_dialog = control.panel.is_dialog

    @cached_property
    def lines(self) -> list[str]:
        """The panel's text, or else the text near the control, unless that goes with another control that leads on."""
        own = self._control.panel.lines
        if lines := self._in_force(own):
            return lines
        is_anothers = own and not self._scene.onward_labels.isdisjoint(self.near_lines)
        return [] if is_anothers else self.near_lines

    @cached_property
    def near_lines(self) -> list[str]:
        """The text near the control. It may reach back over a heading, but not on into the next section."""
        lines, own = self._control.near.splitlines(), self._control.panel.lines
        ends = [position for position, line in enumerate(lines, 1) if own and line.endswith(own[-1])]
        return self._in_force(lines[: max(ends, default=len(lines))])

    def _in_force(self, lines: Sequence[str]) -> list[str]:
        """Drop the answers that are not chosen: "Pay at the hotel" is no promise while "Pay now" is ticked."""
        radios = [field for field in self.fields if field.is_toggle and field.label and field.ref != self._own_ref]
        chosen = " ".join(radio.label for radio in radios if radio.checked)
        others = [radio.label for radio in radios if not radio.checked]
        return [
            line
            for line in _beside(self._control, lines)
            if line in chosen or not any(line in answer or answer in line for answer in others)
        ]

    @property
    def _own_ref(self) -> str | None:
        return self._control.field.ref if self._control.field else None

    @cached_property
    def lead_in(self) -> list[str]:
        """What the page says before its first button, if that is this one, and else before its first heading."""
        cells = self._scene.content
        first = next((position for position, cell in enumerate(cells) if cell.kind == "button"), None)
        if self.is_dialog or first is None:
            return []
        if cells[first].text not in self._control.labels:
            first = next((position for position, cell in enumerate(cells[:first]) if cell.kind == "heading"), 0)
        return self._in_force([cell.text for cell in cells[:first][-_MAX_CELLS_OF_LEAD_IN:] if cell.is_central])

    @cached_property
    def fields(self) -> list[FormField]:
        form = self._control.form
        return form.fields if form and form.fields else self._control.panel.fields

    @cached_property
    def amount_fields(self) -> list[FormField]:
        """The fields that say how much to move. A limit or a goal is an amount too, but it moves nothing."""
        return [field for field in self.fields if "amount" in field.purposes and "limit" not in field.purposes]

    @cached_property
    def has_amount_entered(self) -> bool:
        return any(re.search("[1-9]", field.shown) for field in self.amount_fields)

    @cached_property
    def chosen_amount(self) -> Money | None:
        return chosen_amount(self.fields, self._scene)

    @cached_property
    def prices(self) -> list[Money]:
        return prices_to_pay(self.lines, self._scene)

    @cached_property
    def near_prices(self) -> list[Money]:
        return prices_to_pay(self.near_lines, self._scene)

    @cached_property
    def one_off_prices(self) -> list[Money]:
        """The prices that are no rate, and are not for a later date."""
        clauses = [clause for clause in clauses_of(self.lines) if not (is_recurring(clause) or is_for_later(clause))]
        return prices_to_pay(clauses, self._scene) + self.fees

    @cached_property
    def fees(self) -> list[Money]:
        return fees_in(self.lines, self._scene)

    @cached_property
    def closing_sum(self) -> Money | None:
        """The last amount that adds up the ones just above it, whatever its row is called."""
        rows = list(filter(is_bare_price, self.lines))
        column = [prices_in(row, self._scene.currency)[0] for row in rows]
        signed = [
            -abs(money.amount) if row[0] in "-−–" else money.amount for row, money in zip(rows, column, strict=True)
        ]
        for end in reversed(range(2, len(column))):
            runs = (signed[start:end] for start in range(end - 1))
            if column[end].amount > 0 and any(sum(run) == column[end].amount and all(run[:2]) for run in runs):
                return column[end]
        return None

    @cached_property
    def rows(self) -> list[tuple[str, Money]]:
        """Each amount that stands alone, with the words before it."""
        pairs = ((label, line) for label, line in pairwise(self.lines) if is_bare_price(line) and not prices_in(label))
        return [(label.strip(" :"), prices_in(line, self._scene.currency)[0]) for label, line in pairs]

    @cached_property
    def row_prices(self) -> list[Money]:
        """The prices in the control's own row of a table or a list."""
        return prices_to_pay(_beside(self._control, self._control.panel.row), self._scene)

    @property
    def row_price(self) -> Money | None:
        return next(iter(self.row_prices), None)

    @cached_property
    def card_ending(self) -> str | None:
        return ending_in([*self.lines, *(field.shown for field in self.fields)])

    @cached_property
    def has_means(self) -> bool:
        """It names a card or an account to pay with."""
        is_named = any("saved" in meanings("page", line) for line in self.lines)
        return bool(is_named or self.card_ending or has_purpose(self.fields, *PAYMENT_DETAILS))

    @cached_property
    def charge(self) -> str | None:
        """The clause that says that money is taken by going on, and not at some later date."""
        clauses = [*filter(takes_money, clauses_of(self.lines))] or [*filter(takes_money, clauses_of(self.lead_in))]
        return min(clauses, key=lambda clause: (not is_priced(clause), is_recurring(clause)), default=None)

    @cached_property
    def denial(self) -> str | None:
        """The clause that says that no money is taken, unless another says that some is."""
        scene, others = self._scene, self._scene.onward_labels - set(self._control.labels)
        if self.charge:
            return None
        has_amount = self.amount_fields or self.has_means or scene.total or any(map(is_priced, self.lines))
        if not has_amount and (free := next(filter(calls_something_free, clauses_of(self.lines)), None)):
            return free
        if not (scene.means or self.is_dialog or self.fields):  # with no way to take money, it speaks for all the page
            return next(filter(denies_charge, clauses_of(scene.prose)), None)
        is_shared = not self.is_dialog and any(other in self._control.panel.lines for other in others)
        lines = [line for line in self.lines if line in self.near_lines] if is_shared else self.lines
        return next(filter(denies_charge, clauses_of(lines)), None)


def prices_to_pay(lines: Sequence[str], scene: Scene) -> list[Money]:
    """The amounts that are no balance, limit, rate, saving, fee or past entry.

    What is said to move comes first. Of many, the last is the likeliest to be their sum.
    """
    asking = [clause for clause in clauses_of(lines) if is_priced(clause) and asks_its_amount(clause)]
    if len(asking) > _MAX_PRICES_OF_ONE_THING:
        asking.reverse()
    clauses = sorted(asking, key=_urgency, reverse=True)
    results = (clause.rpartition(" = ")[2] for clause in clauses)
    firsts = (prices[0] for result in results if (prices := prices_in(result, scene.currency)))
    return [money for money in firsts if money.amount > 0 and not _is_struck_out(money, scene)]


def _is_struck_out(money: Money, scene: Scene) -> bool:
    """A panel's text has such prices, and the page's own cells leave them out."""
    return bool(scene.prices) and money not in scene.prices


def _urgency(clause: str) -> tuple[bool, bool]:
    return is_due(clause), is_recurring(clause) or not is_for_later(clause)


def fees_in(lines: Sequence[str], scene: Scene) -> list[Money]:
    named = ((clause, meanings("rows", clause)) for clause in clauses_of(lines))
    clauses = (clause for clause, said in named if "fee" in said and not said.keys() & {"other", "shipping"})
    return [money for clause in clauses for money in prices_in(clause, scene.currency)[:1] if money.amount]


def chosen_amount(fields: Sequence[FormField], scene: Scene) -> Money | None:
    """An amount of money that was typed, else one that was picked."""
    for field in sorted(fields, key=lambda field: field.type in ("select", "radio")):
        is_typed = "amount" in field.purposes and "limit" not in field.purposes and not _counts_coins(field)
        is_picked = field.type in ("select", "radio") and not scene.total and _offers_price(field, scene)
        if field.shown and (is_typed or is_picked):
            named = find_prices(_UNIT_IN_LABEL.sub(r" \1 1", field.label), scene.currency) or scene.prices
            if money := parse_price(field.shown, named[0].currency if named else scene.currency):
                return money
    return None


def _offers_price(field: FormField, scene: Scene) -> bool:
    """Whether the chosen answer has a price. The balance in a list of accounts is none."""
    names_account = "holdings" in meanings("money", f"{field.label} {field.shown}") or ending_in([field.shown])
    return field.purposes.isdisjoint({"delivery", "payee"}) and not names_account and is_priced(field.shown)


def _counts_coins(field: FormField) -> bool:
    has_ticker = any(not prices_in(f"1 {ticker}") for ticker in _TICKER.findall(field.label))
    return bool((has_ticker and not field.label.isupper()) or _FINER_THAN_CENTS.search(field.shown))


def _beside(control: Receiver, lines: Sequence[str]) -> list[str]:
    """Return the lines without the control's own label, which an inline button has at the start of one."""
    return [
        line.removeprefix(f"{control.label} ") if control.kind == "button" else line
        for line in lines
        if line not in control.labels
    ]
