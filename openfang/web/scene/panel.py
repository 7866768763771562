"""What the surroundings of one control say about money."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from openfang.core.money import Money, find_prices, parse_price
from openfang.web.scene.facts import Receiver
from openfang.web.scene.fields import PAYMENT_DETAILS, FormField, has_purpose
from openfang.web.scene.lexicon import meanings, tokens
from openfang.web.scene.page import Page, ending_in
from openfang.web.scene.totals import NOT_THE_PRICE, is_bare_price, is_recurring, prices_in

_CLAUSE_END = re.compile(r"(?<=[.;!?])\s|(?<=[。；])|\s[·|—]\s(?!\S?\d[\d., ]*\S{0,3}$)")
_BRACKETED = re.compile(r"\(([^)]*)\)?")
_SIGNED = re.compile(r"^[-−+]")  # an entry of a statement
_RATE = re.compile(r"\d ?[=≈] ?\D{0,4}\d")
_UNIT_IN_LABEL = re.compile(r"\(?(?:in )?([^\d\s()]{1,4})\)?$")
_TICKER = re.compile(r"\b[A-Z]{3,5}\b")
_FINER_THAN_CENTS = re.compile(r"^0?[.,]\d{3,}|[.,]\d{4,}")
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]\d{2,4}\b|\d月\d")
_THOUSANDS = re.compile(r"\d,\d")
_MAX_TOKENS_OF_DENIAL = 24
_MAX_PRICES_OF_ONE_THING = 2
_MAX_TOKENS_OF_ROW_LABEL = 6


class Panel:
    """The control's dialog or section. Where the page gave none, the text beside the control stands in."""

    def __init__(self, control: Receiver, page: Page) -> None:
        self._control = control
        self._page = page
        self.titles = control.panel.titles
        self.is_dialog = control.panel.is_dialog

    @cached_property
    def lines(self) -> list[str]:
        """Text that is only near it goes with another control, if one there leads on."""
        is_borrowed = not self._page.onward_labels.isdisjoint(self.near_lines) and self._control.panel.lines
        return self._holding(self._control.panel.lines) or ([] if is_borrowed else self.near_lines)

    @cached_property
    def near_lines(self) -> list[str]:
        """They may reach back over a heading, to a price above it, but not on into the next section."""
        lines, own = self._control.near.splitlines(), self._control.panel.lines
        ends = [position for position, line in enumerate(lines, 1) if own and line.endswith(own[-1])]
        return self._holding(lines[: max(ends, default=len(lines))])

    def _holding(self, lines: Sequence[str]) -> list[str]:
        """Less the answers that are not chosen: "Pay at the hotel" is no promise while "Pay now" is ticked."""
        radios = [field for field in self.fields if field.type == "radio" and field.label]
        chosen = " ".join(radio.label for radio in radios if radio.checked)
        others = [radio.label for radio in radios if not radio.checked]
        return [
            line
            for line in _beside(self._control, lines)
            if line in chosen or not any(line in answer or answer in line for answer in others)
        ]

    @cached_property
    def fields(self) -> list[FormField]:
        form = self._control.form
        return form.fields if form and form.fields else self._control.panel.fields

    @cached_property
    def amount_fields(self) -> list[FormField]:
        """Those that say how much to move. A limit or a goal is an amount too, but it moves nothing."""
        return [field for field in self.fields if "amount" in field.purposes and "limit" not in field.purposes]

    @cached_property
    def has_amount_entered(self) -> bool:
        return any(re.search("[1-9]", field.shown) for field in self.amount_fields)

    @cached_property
    def chosen_amount(self) -> Money | None:
        return chosen_amount(self.fields, self._page)

    @cached_property
    def prices(self) -> list[Money]:
        return prices_to_pay(self.lines, self._page)

    @cached_property
    def near_prices(self) -> list[Money]:
        return prices_to_pay(self.near_lines, self._page)

    @cached_property
    def fees(self) -> list[Money]:
        return fees_in(self.lines, self._page)

    @cached_property
    def closing_sum(self) -> Money | None:
        """The last amount that adds up the ones just above it, whatever its row is called."""
        column = [prices_in(line, self._page.currency)[0] for line in self.lines if is_bare_price(line)]
        for end in reversed(range(2, len(column))):
            runs = ([money.amount for money in column[start:end]] for start in range(end - 1))
            if column[end].amount > 0 and any(sum(run) == column[end].amount and all(run[:2]) for run in runs):
                return column[end]
        return None

    @cached_property
    def row_price(self) -> Money | None:
        """In a list, each row's control is about that row."""
        return next(iter(prices_to_pay(_beside(self._control, self._control.panel.row), self._page)), None)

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
        clauses = [clause for clause in _clauses(self.lines) if _takes_money(clause)]
        return min(clauses, key=lambda clause: (not _priced(clause), is_recurring(clause)), default=None)

    @cached_property
    def denial(self) -> str | None:
        """The clause that says that no money is taken, unless another says that some is."""
        page, others = self._page, self._page.onward_labels - set(self._control.labels)
        if self.charge:
            return None
        if not (page.means or self.is_dialog or self.fields):  # with no way to take money, it speaks for all the page
            return next(filter(_denies_charge, _clauses(page.prose)), None)
        is_shared = not self.is_dialog and any(other in self._control.panel.lines for other in others)
        lines = [line for line in self.lines if line in self.near_lines] if is_shared else self.lines
        return next(filter(_denies_charge, _clauses(lines)), None)


def prices_to_pay(lines: Sequence[str], page: Page) -> list[Money]:
    """The amounts that are no balance, limit, rate, saving, fee or past entry.

    What is said to move comes first. Of many, the last is the likeliest to be their sum.
    """
    asking = [clause for clause in _clauses(lines) if _priced(clause) and _is_asking(clause)]
    clauses = sorted(asking if len(asking) <= _MAX_PRICES_OF_ONE_THING else reversed(asking), key=_is_due, reverse=True)
    firsts = (prices[0] for clause in clauses if (prices := prices_in(clause, page.currency)))
    return [money for money in firsts if money.amount > 0 and (money in page.prices or not page.prices)]  # not struck


def charge_in(text: str) -> str | None:
    return next(filter(_takes_money, _clauses(text.splitlines())), None)


def denial_in(text: str) -> str | None:
    return next(filter(_denies_charge, _clauses(text.splitlines())), None)


def fees_in(lines: Sequence[str], page: Page) -> list[Money]:
    named = ((clause, meanings("rows", clause)) for clause in _clauses(lines))
    clauses = (clause for clause, said in named if "fee" in said and not said.keys() & {"other", "shipping"})
    return [money for clause in clauses for money in prices_in(clause, page.currency)[:1] if money.amount]


def chosen_amount(fields: Sequence[FormField], page: Page) -> Money | None:
    """An amount of money that was typed, else one that was picked."""
    for field in sorted(fields, key=lambda field: field.type in ("select", "radio")):
        is_typed = "amount" in field.purposes and "limit" not in field.purposes and not _counts_coins(field)
        is_picked = field.type in ("select", "radio") and not page.total and _offers_price(field, page)
        if field.shown and (is_typed or is_picked):
            named = find_prices(_UNIT_IN_LABEL.sub(r" \1 1", field.label), page.currency) or page.prices
            if money := parse_price(field.shown, named[0].currency if named else page.currency):
                return money
    return None


def _offers_price(field: FormField, page: Page) -> bool:
    """A list of accounts shows their balances."""
    names_account = "holdings" in meanings("money", f"{field.label} {field.shown}") or ending_in([field.shown])
    return field.purposes.isdisjoint({"delivery", "payee"}) and not names_account and _priced(field.shown)


def _counts_coins(field: FormField) -> bool:
    has_ticker = any(not prices_in(f"1 {ticker}") for ticker in _TICKER.findall(field.label))
    return bool((has_ticker and not field.label.isupper()) or _FINER_THAN_CENTS.search(field.shown))


def _beside(control: Receiver, lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line not in control.labels]


def _clauses(lines: Sequence[str]) -> Iterator[str]:
    """A label and the amount under or beside it are one clause."""
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if is_bare_price(line) and not _SIGNED.search(line):
            yield f"{before}: {line}" if _is_row_label(before) else line
        elif not is_bare_price(line) and not (_is_row_label(line) and is_bare_price(after)):
            yield from filter(None, [*_CLAUSE_END.split(_BRACKETED.sub("", line)), *_BRACKETED.findall(line)])


def _is_row_label(line: str) -> bool:
    return len(tokens(line)) <= _MAX_TOKENS_OF_ROW_LABEL and not prices_in(line)


def _priced(text: str) -> bool:
    return any(money.amount for money in prices_in(text))


def _is_asking(clause: str) -> bool:
    """A balance or a limit is named before its amount, or in a word or two after it. "$5 from your balance" is paid."""
    words = tokens(clause)
    first_figure = next((position for position, word in enumerate(words) if word.isdigit()), 0)
    is_sentence = len(words) > _MAX_TOKENS_OF_ROW_LABEL
    label = " ".join(words[:first_figure]) if is_sentence and not ending_in([clause]) else clause
    is_held = "holdings" in meanings("money", label) and not is_recurring(clause) and not _takes_money(clause)
    row = meanings("rows", label).keys()
    is_aside = NOT_THE_PRICE & row and not ("including" in row and "other" not in row)
    return _is_due(clause) or not (is_held or is_aside or _RATE.search(clause))


def _is_due(clause: str) -> bool:
    is_charged = "charges" in meanings("page", clause) and _takes_money(clause)
    is_for_today = meanings("money", clause).keys() >= {"now", "paying"} and _priced(clause)
    return is_charged or is_for_today or not meanings("rows", clause).keys().isdisjoint({"due", "proceeds"})


def _takes_money(clause: str) -> bool:
    said = meanings("money", clause)
    promises = "charges" in meanings("page", clause)
    if not (promises or "takes" in said) or _denies_charge(clause) or said.keys() & {"elsewhere", "past"}:
        return False
    if "not" in said and not _priced(clause) and "besides" not in said:
        return False
    if "now" in said:
        return _priced(clause) or (not prices_in(clause) and (promises or "paying" in said))
    is_later = "later" in said or _DATE.search(clause)
    is_from_holdings = "holdings" in said and (promises or "due" not in meanings("rows", clause))
    names_means = ending_in([clause]) or "billing" in meanings("page", clause) or is_from_holdings
    is_plain = (promises or names_means) if _priced(clause) else promises and names_means and not prices_in(clause)
    return bool(is_plain and not is_later and "not" not in said)


def _denies_charge(clause: str) -> bool:
    said, prices = meanings("money", clause), prices_in(clause)
    if "besides" in said or len(tokens(clause)) > _MAX_TOKENS_OF_DENIAL:
        return False
    is_nothing_due = len(prices) == 1 and not prices[0].amount and "due" in meanings("rows", clause)
    is_about_its_price = next(iter(said), "") == "not" and "," not in _THOUSANDS.sub("", clause)
    parts = (meanings("money", part).keys() for part in _THOUSANDS.sub("", clause).split(","))
    is_negated = any(part >= {"not", "paying"} for part in parts) and (is_about_its_price or not _priced(clause))
    return is_nothing_due or "elsewhere" in said or is_negated
