"""The price that anyone pays for a product, chosen among the amounts that are shown and checked against the markup."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from openfang.core.data import Json
from openfang.core.money import Money, parse_price
from openfang.web.scene.markup import DeclaredOffer
from openfang.web.scene.mentions import Mention, Role
from openfang.web.scene.terms import alone

_DASHES = "-–—~〜"
_UP_TO = alone("prices", "through")
_BARE_END = re.compile(rf"[{_DASHES}] ?(\d[\d.,]*)$")  # of "$15–20"
_BARE_START = re.compile(rf"(\d[\d.,]*) ?[{_DASHES}]$")  # of "15–20 €"
_HIGHEST_TAX = Decimal("1.3")
_NEAR = 2  # levels of the document


@dataclass(frozen=True)
class Price:
    money: Money  # the lowest, if it varies
    highest: Decimal | None = None
    varies: bool = False


@dataclass(frozen=True)
class _Shown:
    mention: Mention
    price: Price
    role: Role

    @property
    def amount(self) -> Decimal:
        return self.price.money.amount


def asking_price(
    mentions: Sequence[Mention], offers: Sequence[DeclaredOffer], title: str, currency_hint: str | None
) -> Price | None:
    """Choose the product's price. The markup's `offers` pick among shown amounts, and stand in where none is shown."""
    shown = _read(mentions, currency_hint)
    candidates = sorted(_open_to_anyone(shown), key=lambda each: _rank(each.mention, title))
    headlines = [each for each in candidates if not each.mention.option]
    if not headlines:
        chosen = next((each.price for each in candidates if each.mention.option == "chosen"), None)
        refused = {each.amount for each in shown if each.role in ("members", "former")}
        stated = declared_price([offer for offer in offers if offer.money and offer.money.amount not in refused])
        return chosen or stated or _price_of_options(candidates)
    if headlines[0].price.varies:
        return _chosen_within(headlines[0], candidates, offers) or headlines[0].price
    stated_amounts = {offer.money.amount for offer in offers if offer.money}
    return next((each for each in headlines if each.amount in stated_amounts), headlines[0]).price


def declared_price(offers: Sequence[DeclaredOffer]) -> Price | None:
    amounts = [money for offer in offers for money in (offer.money, offer.highest) if money]
    return _spanning(amounts) if amounts else None


def shows_placeholder(mentions: Sequence[Mention]) -> bool:
    """Whether a price is 0, as it often is until the page's script has fetched it."""
    amounts = (parse_price(mention.text) for mention in mentions if mention.role == "asking")
    return any(money and money.amount == 0 for money in amounts)


def price_fields(price: Price | None, mentions: Sequence[Mention]) -> Json:
    """An `Item`'s fields on price."""
    if price is None:
        return {}
    ceiling = price.highest or price.money.amount
    former = (each.amount for each in _read(mentions, price.money.currency) if each.role in ("former", "regular"))
    return {
        "price": price.money.amount,
        "currency": price.money.currency,
        "price_varies": price.varies,
        "highest_price": price.highest,
        "list_price": next((amount for amount in former if amount > ceiling), None),
    }


def _read(mentions: Sequence[Mention], currency_hint: str | None) -> list[_Shown]:
    """Parse the mentions' amounts. The two ends of a range become one price."""
    shown: list[_Shown] = []
    for mention in mentions:
        money = parse_price(mention.text, currency_hint)
        if money is None or money.amount <= 0:
            continue
        if shown and _is_range(shown[-1], mention, money):
            shown[-1] = replace(shown[-1], price=_spanning([shown[-1].price.money, money]))
        else:
            starts = mention.is_starting_price or (bool(shown) and _replaces_starting_price(mention, shown[-1]))
            price = _range_with_one_sign(mention, money) or Price(money, varies=starts)
            shown.append(_Shown(mention, price, mention.role))
    return shown


def _replaces_starting_price(mention: Mention, previous: _Shown) -> bool:
    """Whether it follows a starting price that is struck out, as in "From $30 $20"."""
    return (
        previous.role == "former"
        and previous.mention.is_starting_price
        and previous.mention.distance == mention.distance
    )


def _is_range(first: _Shown, second: Mention, money: Money) -> bool:
    if first.amount >= money.amount or first.mention.struck != second.struck:
        return False
    between = second.before.rpartition(first.mention.text.rstrip("-"))[2].strip()
    is_link = (len(between) == 1 and between in _DASHES) or _UP_TO.found_in(between)
    return is_link and (first.mention.after.startswith(between) or first.mention.text.endswith("-"))


def _range_with_one_sign(mention: Mention, money: Money) -> Price | None:
    end, start = _BARE_END.match(mention.after), _BARE_START.fullmatch(mention.before)
    if end and (highest := parse_price(end[1], money.currency)) and highest.amount > money.amount:
        return _spanning([money, highest])
    if start and (lowest := parse_price(start[1], money.currency)) and 0 < lowest.amount < money.amount:
        return _spanning([lowest, money])
    return None


def _spanning(amounts: Sequence[Money]) -> Price:
    lowest = min(amounts, key=lambda money: money.amount)
    highest = max(money.amount for money in amounts if money.currency == lowest.currency)
    return Price(lowest, highest, varies=True) if highest > lowest.amount else Price(lowest)


def _open_to_anyone(shown: Sequence[_Shown]) -> list[_Shown]:
    standing = [each for each in shown if each.role in ("asking", "regular", "net") and not _is_replaced(each, shown)]
    if standing:
        return standing
    # Beside a member's price, the higher one is everyone else's, even if it is struck out.
    for_members = [each.amount for each in shown if each.role == "members"]
    return [each for each in shown if for_members and each.role == "former" and each.amount > max(for_members)]


def _is_replaced(price: _Shown, shown: Sequence[_Shown]) -> bool:
    """A regular price gives way to a lower one near it, and a net price to the same with tax."""
    others = [each for each in shown if not each.mention.option]
    if price.role == "regular":
        near = [each for each in others if each.mention.distance <= price.mention.distance + _NEAR]
        return any(each.role == "asking" and each.amount < price.amount for each in near)
    if price.role == "net":
        gross = [each.amount for each in others if each.role in ("asking", "regular")]
        return any(price.amount <= amount <= price.amount * _HIGHEST_TAX for amount in gross)
    return False


def _rank(mention: Mention, title: str) -> tuple[bool, int, float]:
    """Sort the likeliest first. A title such as "$50 gift card" holds an amount that need not be the price."""
    remoteness = mention.distance
    if mention.marked:
        remoteness -= _NEAR
    if mention.linked:  # such as other sellers' offers
        remoteness += _NEAR
    return mention.text in title, remoteness, -mention.size


def _chosen_within(headline: _Shown, candidates: Sequence[_Shown], offers: Sequence[DeclaredOffer]) -> Price | None:
    """The price of the variant that is chosen, on a page whose headline goes on showing a range."""
    lowest, highest = headline.amount, headline.price.highest
    near = [each for each in candidates if each.mention.distance <= headline.mention.distance + _NEAR]
    singles = {each.price for each in near if not each.price.varies and _may_price_chosen_variant(each.mention)}
    within = [price for price in singles if lowest <= price.money.amount <= (highest or price.money.amount)]
    if len(within) == 1:
        return within[0]
    stated = declared_price(offers)
    is_one_variant = stated and not stated.varies and all("?" in offer.url for offer in offers)
    # Markup that states only the lowest price names no variant.
    return stated if stated and is_one_variant and stated.money.amount > lowest else None


def _may_price_chosen_variant(mention: Mention) -> bool:
    return mention.option == "chosen" if mention.option else mention.marked


def _price_of_options(candidates: Sequence[_Shown]) -> Price | None:
    return _spanning([each.price.money for each in candidates]) if candidates else None
