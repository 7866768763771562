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
    """Split lines into clauses. A label and the amount under or beside it are one clause."""
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if is_bare_price(line):
            if not _SIGNED.search(line):
                yield f"{before}: {line}" if _is_row_label(before) else line
        elif not (_is_row_label(line) and is_bare_price(after)):
            yield from _clauses_in_line(line)


def _clauses_in_line(line: str) -> Iterator[str]:
    """Split a line at its punctuation. What stays in brackets is a clause of its own."""
    parts = _SENTENCE_END.split(line)
    text = " ".join(_BRACKETED.sub(_unbracketed, part) if _is_sentence(part) else part for part in parts)
    return filter(None, [*_CLAUSE_END.split(_BRACKETED.sub("", text)), *_BRACKETED.findall(text)])


def charge_in(text: str) -> str | None:
    return next(filter(takes_money, clauses_of(text.splitlines())), None)


def denial_in(text: str) -> str | None:
    return next(filter(denies_charge, clauses_of(text.splitlines())), None)


def is_priced(text: str) -> bool:
    return any(money.amount for money in prices_in(text))


def amount_taken(clause: str, currency: str | None) -> Money | None:
    """Return the amount that a clause says is taken, or else the one that adds up its others.

    Of "You are below $10, so $60 is taken from your card", that is the second.
    """
    if summed := prices_in(clause.partition(" = ")[2], currency):
        return summed[0]
    parts = [part for part in _COMMA.split(clause) if is_priced(part) and takes_money(part)]
    if not parts and all("past" in meanings("money", part) for part in _COMMA.split(clause) if is_priced(part)):
        return None  # its amount is that of something else, such as a threshold that was passed
    part = max(parts, key=lambda part: "takes" in meanings("money", part), default=clause)
    prices = prices_in(part, currency)
    return sum_among(prices) or next(iter(prices), None)


def sum_among(prices: Sequence[Money]) -> Money | None:
    """Return the price that is the sum of all the others, if there are at least two others."""
    if len(prices) <= 2:
        return None
    whole = sum(money.amount for money in prices)
    return next((money for money in prices if 2 * money.amount == whole), None)


def asks_its_amount(clause: str) -> bool:
    """Whether the clause's amount is to be paid, and is no balance, limit, saving, fee or rate.

    A balance or a limit is named before its amount, or in a word or two after it. "$5 from your balance" is paid.
    """
    if is_due(clause):
        return True
    words = tokens(clause)
    first_figure = next((position for position, word in enumerate(words) if word.isdigit()), 0)
    label = " ".join(words[:first_figure]) if _is_sentence(clause) and not ending_in([clause]) else clause
    said, row = meanings("money", label).keys(), meanings("rows", label).keys()
    is_held = said & {"holdings", "spent"} and not is_recurring(clause) and not takes_money(clause)
    includes_a_fee = "including" in row and "other" not in row
    is_aside = NOT_THE_PRICE & row and not includes_a_fee and " = " not in clause
    return not (is_held or is_aside or _RATE.search(clause))


def is_due(clause: str) -> bool:
    said = meanings("money", clause).keys()
    if meanings("rows", clause).keys() & {"due", "proceeds"}:
        return True
    if said >= {"now", "paying"} and is_priced(clause):
        return True
    return takes_money(clause) and ("now" in said or "charges" in meanings("page", clause))


def is_unexplained(clause: str) -> bool:
    """Whether it is a sentence with an amount, and none of its words rules out that the amount is paid now."""
    parts = _COMMA.split(clause)
    parts_for_now = (part for part in parts if "now" in meanings("money", part))
    if len(parts) > 1 and any(map(is_unexplained, parts_for_now)):
        return True
    is_ruled_out = meanings("money", clause).keys() & {"past", "spent", "incoming", "owed", "elsewhere", "not"}
    if is_ruled_out or is_for_later(clause):
        return False
    return _is_sentence(clause) and is_priced(clause) and asks_its_amount(clause)


def is_for_later(clause: str) -> bool:
    return "later" in meanings("money", clause) or _DATE.search(clause) is not None


def takes_money(clause: str) -> bool:
    """Whether the clause says that money is taken by going on, and not at some later date."""
    said = meanings("money", clause)
    if _rules_out_a_charge(clause):
        return False
    if _ties_amount_to_means(clause):
        return True
    promises = "charges" in meanings("page", clause)
    if not (promises or "takes" in said):
        return False
    if prices_in(clause) and not is_priced(clause):
        return False  # its only amount is zero
    names_means = bool(ending_in([clause]) or meanings("page", clause).keys() & {"billing", "means", "saved"})
    if "now" in said:
        is_about_paying = promises or names_means or bool(said.keys() & {"paying", "holdings"})
        return is_priced(clause) or is_about_paying
    if is_for_later(clause) or "not" in said:
        return False
    is_from_holdings = "holdings" in said and (promises or "due" not in meanings("rows", clause))
    has_means = names_means or is_from_holdings
    if is_priced(clause):
        return promises or has_means
    if promises and has_means:
        return True
    return _names_own_means(clause) and _is_sentence(clause)


def _rules_out_a_charge(clause: str) -> bool:
    said = meanings("money", clause)
    if denies_charge(clause) or said.keys() & {"elsewhere", "incoming"}:
        return True
    if "past" in said and "now" not in said:
        return True
    return "not" in said and not is_priced(clause) and "besides" not in said


def _names_own_means(clause: str) -> bool:
    """Whether it names the person's own card or account as where the money comes from."""
    return bool(ending_in([clause])) or "source" in meanings("money", clause)


def denies_charge(clause: str) -> bool:
    """Whether the clause says that nothing is due, that nothing is paid, or that it is paid elsewhere."""
    prices = prices_in(clause)
    is_nothing_due = len(prices) == 1 and not prices[0].amount and "due" in meanings("rows", clause)
    is_about_its_price = next(iter(meanings("money", clause)), "") == "not" and not _COMMA.search(clause)
    may_negate = is_about_its_price or not is_priced(clause)
    for said in _plain_parts(clause):
        if is_nothing_due or "elsewhere" in said:
            return True
        if may_negate and said >= {"not", "paying"} and "past" not in said:
            return True
    return False


def calls_something_free(clause: str) -> bool:
    """Whether it calls anything free: the thing itself, or only its transfer, its set-up or its cancellation."""
    return any("gratis" in said for said in _plain_parts(clause))


def _plain_parts(clause: str) -> list[set[str]]:
    """The meanings between its commas, less the parts that speak of a fee or a condition."""
    parts = [] if len(tokens(clause)) > _MAX_TOKENS_OF_DENIAL else _COMMA.split(clause)
    return [said for part in parts if "besides" not in (said := set(meanings("money", part)))]


def _ties_amount_to_means(clause: str) -> bool:
    """Whether it has two of an amount, a card and "at once". Such a sentence is about paying, whatever its verb."""
    said = meanings("money", clause).keys()
    if "not" in said:
        return False
    if said >= {"tops_up", "at_once"}:
        return True
    if "spent" in said:
        return False
    is_now, ending = "now" in said, ending_in([clause])
    is_on_card_now = is_now and ending and is_priced(clause)
    if is_on_card_now and "holdings" not in said:
        return True
    if not _is_sentence(clause) or (is_for_later(clause) and not is_now):
        return False
    if not is_priced(clause):
        return is_now and _names_own_means(clause) and not prices_in(clause)
    is_at_once = "at_once" in said and not meanings("rows", clause).keys() & {"other", "shipping"}
    if "source" in said or is_at_once:
        return True
    has_card = bool(ending) or "saved" in meanings("page", clause)
    return has_card and (is_now or "holdings" not in said)


def _unbracketed(bracket: re.Match[str]) -> str:
    """Rewrite a bracket whose amount is part of its sentence, and leave any other as it is.

    It is a part if the sentence has no other amount, or if it sums up, as in "$20 a guest ($80 in all)".
    """
    sentence, lead_in = bracket.string, bracket.string[: bracket.start()]
    inside, before = prices_in(bracket[1]), prices_in(lead_in)
    if not inside:
        return bracket[0]
    if not before and (summed := sum_among(inside)):
        return f"= {summed}"
    if len(prices_in(sentence)) == len(inside) == 1:
        name = " ".join(lead_in.split()[-1:])
        is_a_balance = _names_holdings(name) or ending_in([name])
        return bracket[1] if is_bare_price(bracket[1]) and not is_a_balance else bracket[0]
    if not before:
        return bracket[0]
    whole, parts = inside[0].amount, [money.amount for money in before[-2:]]
    is_a_multiple = 0 < parts[-1] < whole and whole % parts[-1] == 0 and not _names_holdings(sentence)
    return f"= {inside[0]}" if sum(parts) == whole or is_a_multiple else bracket[0]


def _names_holdings(text: str) -> bool:
    return "holdings" in meanings("money", text)


def _is_sentence(text: str) -> bool:
    return _count_words(text) >= _FEWEST_WORDS_OF_SENTENCE


def _is_row_label(line: str) -> bool:
    return _count_words(line) <= _MAX_WORDS_OF_ROW_LABEL and not prices_in(line)


def _count_words(text: str) -> int:
    return sum(not token.isdigit() for token in tokens(text))
