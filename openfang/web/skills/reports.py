"""What the skills found, as Markdown for a person. Every word from a page stays literal text."""

from collections.abc import Sequence
from decimal import Decimal
from urllib.parse import quote

from openfang.core.approvals import OrderSummary
from openfang.core.data import Data
from openfang.core.money import Money
from openfang.core.products import Item
from openfang.core.text import markdown_text, one_line
from openfang.web.skills.forms import FilledForm
from openfang.web.skills.search import SearchResults, round_amount

_ORDERS = {"site": "", "cheapest": ", Cheapest First", "best_rated": ", Best Rated First"}
_UNSEARCHED = "I found no search box, so I read only the products that the site lists by itself."
_UNREAD = "The site has more pages of results than I read."
_CLOSEST = 3
_WHOLE_LIST = 50  # whoever asks for this many wants them all


class SiteOffer(Data, frozen=True):
    """One site's row in a comparison."""

    site: str
    item: Item | None = None
    url: str = ""  # of the site, if it is known
    problem: str = "No match"
    has_failed: bool = False  # as against a site that answered, and lacks the product
    complete: bool = True


def top_list(found: SearchResults) -> str:
    if not found.items:
        return markdown_text(explain_no_match(found), 1000)
    wanted = found.wanted
    currency = wanted.currency or found.items[0].currency
    subject = " ".join(word.capitalize() if word.islower() else word for word in wanted.query.split()) or "Results"
    limits = [
        f" {word} {round_amount(amount, currency)}"
        for word, amount in (("Over", wanted.min_price), ("Under", wanted.max_price))
        if amount is not None
    ]
    top = f"Top {len(found.items)}" if len(found.items) > 1 else "Top Result:"
    heading = f"## {top} {markdown_text(subject)}{''.join(limits)}{_ORDERS[wanted.sort]}"
    if wanted.sort != "site" and not found.complete:
        heading += ", of the Results That I Read"
    entries = [_entry(number, item) for number, item in enumerate(found.items, 1)]
    return "\n\n".join([heading, *entries, *caveats(found)])


def caveats(found: SearchResults) -> list[str]:
    notes = []
    if not found.exact:
        notes.append("No title holds all of your words, so these are the site's own suggestions.")
    if not found.complete:
        notes.append(_UNREAD)
    if not found.was_searched:
        notes.append(_UNSEARCHED)
    if found.stock_is_unchecked:
        notes.append("The list does not say what is in stock, and I did not open every product.")
    if found.beyond_limit and len(found.items) >= _WHOLE_LIST:
        notes.append(f"{found.beyond_limit} more match, and are not listed.")
    other_currencies = {item.currency for item in found.items} - {None, found.wanted.currency}
    if found.wanted.currency and other_currencies:
        notes.append("The site's prices are in another currency than your limit. I did not convert them.")
    return notes


def unread_sites(offers: Sequence[SiteOffer]) -> list[str]:
    return [
        f"{markdown_text(offer.site)} has more results than I read, so it may have a cheaper one."
        for offer in offers
        if not offer.complete
    ]


def explain_no_match(found: SearchResults) -> str:
    return _why_no_match(found) if found.complete else f"{_why_no_match(found)} {_UNREAD}"


def _why_no_match(found: SearchResults) -> str:
    query = one_line(found.wanted.query)
    if found.passed_over:
        closest = sorted(found.passed_over, key=lambda item: item.price or 0)[:_CLOSEST]
        listed = "; ".join(f"{item.title} ({_why_passed_over(item)})" for item in closest)
        return f'No match for "{query}" is in stock at that price. The closest: {listed}.'
    suggested = "; ".join(item.title for item in found.items[:_CLOSEST])
    if not found.was_searched:
        return f'I found no "{query}" there. {_UNSEARCHED}'
    return f'I found no "{query}" there.' + (f" The site suggests: {suggested}." if suggested else "")


def _why_passed_over(item: Item) -> str:
    if item.availability == "sold_out":
        return item.stock_in_words
    price = item.price_in_words or "no price shown"
    return f"{price}, {item.stock_in_words}" if item.in_stock is False else price


def comparison(query: str, offers: Sequence[SiteOffer]) -> str:
    rows = [f"| {markdown_text(offer.site)} | {_cells(offer)} |" for offer in offers]
    table = "\n".join(["| Site | Product | Price | Stock | Link |", "|---|---|---|---|---|", *rows])
    return f"## Price Comparison: {markdown_text(query)}\n\n{table}\n\n{_verdict(offers)}"


def product_report(item: Item) -> str:
    return _entry(None, item, with_stock=True)


def cart_report(cart: OrderSummary) -> str:
    lines = [
        f"- {line.quantity} × {markdown_text(line.title)}"
        + (f" at {Money(line.price, cart.currency)}" if line.price else "")
        for line in cart.items
    ]
    sums = {"Subtotal": cart.subtotal, "Shipping": cart.shipping, "Tax": cart.tax, "Total": cart.total}
    lines += [f"- {name}: {Money(amount, cart.currency)}" for name, amount in sums.items() if amount is not None]
    return "\n".join(lines) if cart.items else "I see nothing in the cart."


def form_report(form: FilledForm) -> str:
    said = " ".join(f'"{markdown_text(message)}"' for message in form.messages)
    afterwards = f"and the page now says: {said}" if said else "but the site showed no confirmation."
    outcome = {
        "filled": "The form is filled in, and not submitted.",
        "confirmed": f"The form was submitted, and the site confirmed it: {said}",
        "sent": f"The form was submitted, {afterwards}",
        "rejected": f"The form was not accepted: {said}",
    }[form.state]
    if form.unplaced:
        outcome = f"The form was not sent. {markdown_text(' '.join(form.messages), 1000)}"
    lines = [
        f"- Filled in: {markdown_text(', '.join(form.fields), 1000)}",
        f"- Screenshot before submitting: {form.screenshot}",
    ]
    if form.unplaced:
        lines.insert(1, f"- The form has no place for: {markdown_text(', '.join(form.unplaced))}")
    return "\n".join([outcome, "", *lines])


def _stock(item: Item) -> str:
    if item.stock_is_inferred:
        return "In stock, going by its button; the page does not say"
    return item.stock_in_words.capitalize() or "Not stated"


def _entry(number: int | None, item: Item, *, with_stock: bool = False) -> str:
    """An item with its facts listed below it. One that cannot be had at once always shows its stock."""
    facts = []
    if item.price_on_record:
        facts.append(f"The price is uncertain: the shop's own record says {item.price_on_record}")
    if with_stock or item.in_stock is False:
        facts.append(f"Stock: {_stock(item)}")
    facts += [_rating(item), markdown_text(item.description or "")]
    if item.url:
        facts.append(f"Link: {_link(item.url)}")
    marker = f"{number}. " if number else ""
    price = f" - {item.price_in_words}" if item.money else ""
    head = f"{marker}**{markdown_text(item.title)}**{price}"
    return "\n".join([head, *(f"{' ' * len(marker)}- {fact}" for fact in facts if fact)])


def _rating(item: Item) -> str:
    rating = "" if item.rating is None else f"Rating: {item.rating:g}/5"
    if item.reviews is None:
        return rating
    reviews = "1 review" if item.reviews == 1 else f"{item.reviews:,} reviews"
    return f"{rating} ({reviews})" if rating else reviews


def _cells(offer: SiteOffer) -> str:
    if not (item := offer.item):
        return f"{markdown_text(offer.problem)} | | |"
    return f"{markdown_text(item.title)} | {item.price_in_words} | {_stock(item)} | {_link(item.url or '')}"


def _verdict(offers: Sequence[SiteOffer]) -> str:
    priced: dict[str | None, list[tuple[Decimal, str]]] = {}
    for offer in offers:
        if offer.item and offer.item.price is not None and offer.item.in_stock is not False:
            site = f"{offer.site}, for its cheapest variant" if offer.item.price_varies else offer.site
            priced.setdefault(offer.item.currency, []).append((offer.item.price, site))
    lowest = []
    for currency, prices in priced.items():
        amount = min(prices)[0]
        sites = " and ".join(markdown_text(site) for price, site in prices if price == amount)
        lowest.append(f"{Money(amount, currency)} at {sites}")
    if not lowest:
        return f"None of the sites has {'it in stock' if any(offer.item for offer in offers) else 'shown a match'}."
    return f"**Lowest price: {'; '.join(lowest)}**" + (" (currencies are not converted)" if len(lowest) > 1 else "")


def _link(url: str) -> str:
    return quote(url, safe=":/?#@!$&'+,;=%~")
