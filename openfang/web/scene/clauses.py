"""What one sentence says about money: that it is taken, that it is not, or only how much there is."""

import re
from collections.abc import Iterator, Sequence

from openfang.core.money import Money
from openfang.core.words import tokens
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.scene import ending_in
from openfang.web.scene.totals import NOT_THE_PRICE, is_bare_price, is_recurring, prices_in

_CLAUSE_END = re.compile(r"(?<=[.;!?])\s|(?<=[。；])|\s[·|—]\s(?!\S?\d[\d., ]*\S{0,3}$)")
_SENTENCE_END = re.compile(r"(?<=[a-z][.!?]) (?=[A-Z])")
_COMMA = re.compile(r",(?!\d)|[、，]")
_BRACKETED = re.compile(r"\(([^)]*)\)?")
_SIGNED = re.compile(r"^[-−+]")  # an entry of a statement
_RATE = re.compile(r"^[^+×]*\d ?[=≈] ?\D{0,4}\d")
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]\d{2,4}\b|\d月\d|\bthe \d\d?(?:st|nd|rd|th)\b")
_MAX_TOKENS_OF_DENIAL = 24
_FEWEST_WORDS_OF_SENTENCE = 6
_MAX_WORDS_OF_ROW_LABEL = 7


def clauses_of(lines: Sequence[str]) -> Iterator[str]:
    """A label and the amount under or beside it are one clause."""
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if is_bare_price(line) and not _SIGNED.search(line):
            yield f"{before}: {line}" if _is_row_label(before) else line
        elif not is_bare_price(line) and not (_is_row_label(line) and is_bare_price(after)):
            parts = _SENTENCE_END.split(line)
            text = " ".join(_BRACKETED.sub(_unbracketed, part) if _is_sentence(part) else part for part in parts)
            yield from filter(None, [*_CLAUSE_END.split(_BRACKETED.sub("", text)), *_BRACKETED.findall(text)])


def charge_in(text: str) -> str | None:
    return next(filter(takes_money, clauses_of(text.splitlines())), None)


def denial_in(text: str) -> str | None:
    return next(filter(denies_charge, clauses_of(text.splitlines())), None)


def is_priced(text: str) -> bool:
    return any(money.amount for money in prices_in(text))


def amount_taken(clause: str, currency: str | None) -> Money | None:
    """Of "You are below $10, so $60 is taken from your card", the second. Else the one that adds up the others."""
    if summed := prices_in(clause.partition(" = ")[2], currency):
        return summed[0]
    parts = [part for part in _COMMA.split(clause) if is_priced(part) and takes_money(part)]
    if not parts and all("past" in meanings("money", part) for part in _COMMA.split(clause) if is_priced(part)):
        return None  # its amount is that of something else, such as a threshold that was passed
    part = max(parts, key=lambda part: "takes" in meanings("money", part), default=clause)
    prices = prices_in(part, currency)
    return sum_among(prices) or next(iter(prices), None)


def sum_among(prices: Sequence[Money]) -> Money | None:
    whole = sum(money.amount for money in prices)
    return next((money for money in prices if 2 * money.amount == whole), None) if len(prices) > 2 else None


def asks_its_amount(clause: str) -> bool:
    """A balance or a limit is named before its amount, or in a word or two after it. "$5 from your balance" is paid."""
    words = tokens(clause)
    first_figure = next((position for position, word in enumerate(words) if word.isdigit()), 0)
    label = " ".join(words[:first_figure]) if _is_sentence(clause) and not ending_in([clause]) else clause
    said, row = meanings("money", label).keys(), meanings("rows", label).keys()
    is_held = said & {"holdings", "spent"} and not is_recurring(clause) and not takes_money(clause)
    is_aside = " = " not in clause and NOT_THE_PRICE & row and not ("including" in row and "other" not in row)
    return is_due(clause) or not (is_held or is_aside or _RATE.search(clause))


def is_due(clause: str) -> bool:
    is_for_today = meanings("money", clause).keys() >= {"now", "paying"} and is_priced(clause)
    is_charged = takes_money(clause) and ("charges" in meanings("page", clause) or "now" in meanings("money", clause))
    return is_charged or is_for_today or not meanings("rows", clause).keys().isdisjoint({"due", "proceeds"})


def is_unexplained(clause: str) -> bool:
    """It is a sentence with an amount, and none of its words rules out that the amount is paid now."""
    parts = _COMMA.split(clause)
    if len(parts) > 1 and any("now" in meanings("money", part) and is_unexplained(part) for part in parts):
        return True
    is_ruled_out = meanings("money", clause).keys() & {"past", "spent", "incoming", "owed", "elsewhere", "not"}
    return (
        _is_sentence(clause)
        and is_priced(clause)
        and asks_its_amount(clause)
        and not (is_ruled_out or is_for_later(clause))
    )


def is_for_later(clause: str) -> bool:
    return "later" in meanings("money", clause) or _DATE.search(clause) is not None


def takes_money(clause: str) -> bool:
    """By going on, and not at some later date."""
    said = meanings("money", clause)
    if denies_charge(clause) or said.keys() & {"elsewhere", "incoming"} or ("past" in said and "now" not in said):
        return False
    if "not" in said and not is_priced(clause) and "besides" not in said:
        return False
    promises = "charges" in meanings("page", clause)
    names_means = ending_in([clause]) or meanings("page", clause).keys() & {"billing", "means", "saved"}
    if _ties_amount_to_means(clause):
        return True
    if not (promises or "takes" in said):
        return False
    if "now" in said:
        return is_priced(clause) or bool(
            not prices_in(clause) and (promises or names_means or said.keys() & {"paying", "holdings"})
        )
    is_from_holdings = "holdings" in said and (promises or "due" not in meanings("rows", clause))
    has_means = names_means or is_from_holdings
    names_ones_own = ending_in([clause]) or "source" in said
    is_stated = ((promises and has_means) or (names_ones_own and _is_sentence(clause))) and not prices_in(clause)
    is_plain = (promises or has_means) if is_priced(clause) else is_stated
    return bool(is_plain and not is_for_later(clause) and "not" not in said)


def denies_charge(clause: str) -> bool:
    prices = prices_in(clause)
    is_nothing_due = len(prices) == 1 and not prices[0].amount and "due" in meanings("rows", clause)
    is_about_its_price = next(iter(meanings("money", clause)), "") == "not" and not _COMMA.search(clause)
    may_negate = is_about_its_price or not is_priced(clause)
    return any(
        is_nothing_due or "elsewhere" in said or (may_negate and said >= {"not", "paying"} and "past" not in said)
        for said in _plain_parts(clause)
    )


def calls_something_free(clause: str) -> bool:
    """That may be the thing itself, or only its transfer, its set-up or its cancellation."""
    return any("gratis" in said for said in _plain_parts(clause))


def _plain_parts(clause: str) -> list[set[str]]:
    """The meanings between its commas, less the parts that speak of a fee or a condition."""
    parts = [] if len(tokens(clause)) > _MAX_TOKENS_OF_DENIAL else _COMMA.split(clause)
    return [said for part in parts if "besides" not in (said := set(meanings("money", part)))]


def _ties_amount_to_means(clause: str) -> bool:
    """Whatever its verb, a sentence that has two of an amount, a card and "at once" is about paying."""
    said = meanings("money", clause).keys()
    if "now" in said and ending_in([clause]) and is_priced(clause) and not said & {"not", "spent", "holdings"}:
        return True
    if said >= {"tops_up", "at_once"} and "not" not in said:
        return True
    if not _is_sentence(clause) or said & {"not", "spent"} or (is_for_later(clause) and "now" not in said):
        return False
    has_card = ending_in([clause]) or "saved" in meanings("page", clause)
    if not is_priced(clause):
        return bool(ending_in([clause]) or "source" in said) and "now" in said and not prices_in(clause)
    is_at_once = "at_once" in said and not meanings("rows", clause).keys() & {"other", "shipping"}
    return bool("source" in said or is_at_once or (has_card and ("holdings" not in said or "now" in said)))


def _unbracketed(bracket: re.Match[str]) -> str:
    """Its amount is part of the sentence if there is no other, or if it sums up, as in "$20 a guest ($80 in all)"."""
    inside, before = prices_in(bracket[1]), prices_in(bracket.string[: bracket.start()])
    if summed := None if before else sum_among(inside):
        return f"= {summed}"
    if not inside or len(prices_in(bracket.string)) == len(inside) == 1:
        name = " ".join(bracket.string[: bracket.start()].split()[-1:])
        is_a_balance = _names_holdings(name) or ending_in([name])
        return bracket[1] if inside and is_bare_price(bracket[1]) and not is_a_balance else bracket[0]
    whole, parts = inside[0].amount, [money.amount for money in before[-2:]]
    is_a_multiple = parts and 0 < parts[-1] < whole and whole % parts[-1] == 0 and not _names_holdings(bracket.string)
    return f"= {inside[0]}" if parts and (sum(parts) == whole or is_a_multiple) else bracket[0]


def _names_holdings(text: str) -> bool:
    return "holdings" in meanings("money", text)


def _is_sentence(text: str) -> bool:
    return _count_words(text) >= _FEWEST_WORDS_OF_SENTENCE


def _is_row_label(line: str) -> bool:
    return _count_words(line) <= _MAX_WORDS_OF_ROW_LABEL and not prices_in(line)


def _count_words(text: str) -> int:
    return sum(not token.isdigit() for token in tokens(text))
