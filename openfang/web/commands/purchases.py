"""Clauses that put products into a cart, and perhaps go on to buy them."""

import re
from dataclasses import dataclass

from openfang.web.commands.checkouts import DETAILS_START, check_out_with, take_choices
from openfang.web.commands.command import Command, given, not_understood
from openfang.web.commands.options import take_options
from openfang.web.commands.phrase import GAP, START, IsSite, ShoppingPhrase
from openfang.web.commands.places import LATE_SITE, is_page_address, take_one_site
from openfang.web.commands.products import pick_in, split_products
from openfang.web.commands.quantities import take_marked_count, take_quantity
from openfang.web.commands.vocabulary import CART, THE_LIST, masked

_ADD = re.compile(r"(?i)(?P<verb>add|put|place|throw|drop|pop|stick|toss)\b(?P<wanted>.*)")
_INTO_THE_CART = rf"(?:to|in|into) {CART}"
_BUY = re.compile(r"(?i)(?:buy|order|purchase|re-?order)(?: me)?(?P<wanted>(?:[ :].*)?)")


@dataclass(frozen=True)
class _Addition:
    command: Command
    is_list_line: bool


def parse_purchase(clause: str, is_site: IsSite) -> list[Command] | None:
    """Reads "add …" or "buy …". A clause of several lines is a heading, and then one product a line."""
    heading, *lines = clause.split("\n")
    if match := _ADD.fullmatch(heading):
        phrase = ShoppingPhrase(match["wanted"], is_site)
        names_products = bool(lines or phrase.runs())
        if phrase.take(_INTO_THE_CART) or (match["verb"].lower() == "add" and names_products):
            return _additions(phrase, lines)
    elif (match := _BUY.fullmatch(heading)) and (match["wanted"] or lines):
        wanted, choices = take_choices(match["wanted"])
        wanted, details = _split_off_details(wanted)
        return [*_additions(ShoppingPhrase(wanted, is_site), lines), check_out_with(details, choices)]
    return None


def _split_off_details(text: str) -> tuple[str, str]:
    """What is bought and where, and for whom."""
    if not (start := DETAILS_START.search(masked(text))):
        return text, ""
    wanted, details = text[: start.start()], text[start.start() :].rstrip(": ")
    if late_site := LATE_SITE.search(details):
        return wanted + late_site[0], details[: late_site.start()]
    return wanted, details


def _additions(phrase: ShoppingPhrase, lines: list[str]) -> list[Command]:
    site = take_one_site(phrase)
    if lines:
        phrase.take(THE_LIST)
        if phrase.runs():
            raise not_understood(phrase.spelled(phrase.text), "Above a list, name only the shop.")
        parts = [part for line in lines for part in split_products(ShoppingPhrase(line, phrase.is_site))]
    else:
        phrase.take(rf"{START}{THE_LIST}(?=[ {GAP}]*:)")
        phrase.text = phrase.text.lstrip(f"{GAP} :")
        parts = split_products(phrase)
    additions = [_addition(part, site, is_listed=bool(lines)) for part in parts]
    commands = [addition.command for addition in additions]
    _check_together(commands, is_listed=bool(lines))
    if len(additions) > 1 and all(addition.is_list_line for addition in additions):
        return [Command("add_to_cart", given(items=[_list_line(command) for command in commands], site=site))]
    return commands


def _addition(phrase: ShoppingPhrase, site: str, *, is_listed: bool) -> _Addition:
    said = phrase.spelled(phrase.text)
    limits = phrase.price_limits()
    is_for_each = bool(limits and phrase.take("each|apiece"))
    marked = take_marked_count(phrase)
    options = take_options(phrase)
    phrase.take(r"(?-i:too|also|as well)$|(?:(?:that is|that['’]s|that are|if it['’]s|if it is) )?in stock")
    quantity = take_quantity(phrase, marked)
    if "min_price" in limits:
        raise not_understood(said, "A lowest price works only in a search. Search first, then add one of the results.")
    may_limit_the_sum = bool(limits) and not is_for_each and re.search(r"(?i)\b(?:for|budget)\b", said)
    if may_limit_the_sum and (quantity.count or 1) > 1:
        raise not_understood(said, 'A price limit holds for one item, not for the sum: say "under $20 each".')
    arguments = limits | given(options=options, quantity=quantity.count, more=quantity.more)
    if not phrase.runs() and site and not quantity.more:
        if not is_page_address(site):
            raise not_understood(f"on {site}", "Name the product, or give the address of its page.")
        return _Addition(Command("add_to_cart", arguments | {"url": site}), is_list_line=False)
    arguments |= given(site=site)
    pick = pick_in(phrase) if phrase.runs() else "it"
    if pick is not None:
        return _Addition(Command("add_to_cart", arguments, pick), is_list_line=False)
    arguments |= phrase.sort()
    if ordinal := phrase.find(rf"{START}(?:the|an?) (?-i:first|second|third|fourth|fifth|\d+(?:st|nd|rd|th))"):
        raise not_understood(ordinal[0], 'For a result of a search say "the first one". Put a name in quotes.')
    # "1 x oil and vinegar" is one product, but "2 x Red Mug and Blue Mug" may be two.
    is_one_line = quantity.has_times_sign and not re.search(r"\S+ \S+ and \S+ \S+", phrase.rest())
    if not (product := phrase.name(allowed=("and",) if is_one_line else ())):
        raise not_understood(said, "Name the product.")
    numbered_name = f"{quantity.doubtful_number} {product}" if quantity.doubtful_number else ""
    is_simple = not numbered_name and arguments.keys() <= {"options", "quantity", "site"}
    command = Command("add_to_cart", {"product": product} | arguments, numbered_name=numbered_name)
    return _Addition(command, is_list_line=is_simple and (is_listed or quantity.has_times_sign))


def _check_together(commands: list[Command], *, is_listed: bool) -> None:
    """Refuses what is unclear among several products: one price limit at the end, a repeat, an "it" or an address."""
    *others, last = commands
    if not others:
        return
    limit = last.arguments.get("max_price")
    others_have_limits = any("max_price" in other.arguments for other in others)
    if limit and not others_have_limits and not is_listed:
        raise not_understood(limit, "Give each product its own price limit, or add one product at a time.")
    seen: list[object] = []
    for command in commands:
        product = command.arguments.get("product", "")
        key = (product.lower(), command.arguments.get("options"), command.pick)
        may_be_an_earlier_one = bool(seen) and command.pick == "it"
        if key in seen or may_be_an_earlier_one or "url" in command.arguments:
            raise not_understood(product or "it", "Name each product once, with its whole quantity.")
        seen.append(key)


def _list_line(command: Command) -> str:
    line = f"{command.arguments.get('quantity', 1)} x {command.arguments['product']}"
    options = ", ".join(f"{name}: {value}" for name, value in command.arguments.get("options", {}).items())
    return f"{line} ({options})" if options else line
