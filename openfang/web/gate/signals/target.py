"""What a control is, and where its link or its form leads."""

import re

from openfang.core.requests import Request
from openfang.web.gate.operations import is_cart_change, is_free, names_payment
from openfang.web.gate.sight import Sight
from openfang.web.scene.fields import PAYMENT_DETAILS, has_purpose, with_kinds
from openfang.web.scene.urls import is_cart_address, is_checkout_address

_ONE_TIME_LINK = re.compile(r"[?&](?:t|k|token|key|sig|nonce|confirm)=")
_CODES = frozenset({"one_time", "pin", "password"})


def is_toggle(sight: Sight) -> object:
    return sight.control.kind == "toggle"


def is_switched_on(sight: Sight) -> object:
    return sight.control.is_on


def takes_a_code(sight: Sight) -> object:
    """The control is a field for a code or a password. Some forms go when the last digit is in."""
    return sight.own_purposes & {"card_code", *_CODES}


def is_routine_choice(sight: Sight) -> object:
    return sight.own_purposes & {"aside", "delivery", "expiry", "limit"} or "routine" in sight.said


def chooses_amount(sight: Sight) -> object:
    return "amount" in sight.own_purposes


def posts_a_form(sight: Sight) -> object:
    return sight.control.posts


def form_completes_order(sight: Sight) -> object:
    form = sight.control.form
    return form and names_payment(form.method.upper(), form.action)


def form_is_free(sight: Sight) -> object:
    """Its address names a look-up, or something that costs nothing."""
    form = sight.control.form
    return form and is_free(Request(form.method.upper(), form.action, "Document", ""))


def form_has_card_or_bank(sight: Sight) -> object:
    return has_purpose(sight.sent_fields, *PAYMENT_DETAILS)


def form_changes_cart(sight: Sight) -> object:
    return sight.control.form and is_cart_change(sight.control.form.action)


def form_estimates_delivery(sight: Sight) -> object:
    asks_only_where = all("delivery" in field.purposes for field in sight.sent_fields)
    return "cart" in sight.scene.is_about and sight.sent_fields and asks_only_where and "buys" not in sight.said


def form_searches(sight: Sight) -> object:
    form = sight.control.form
    if not form or form.method != "get" or sight.panel.has_amount_entered:
        return False
    if any(field.kind == "search" for field in with_kinds(form.fields)):
        return True
    return has_purpose(form.fields, "aside") and not sight.scene.total and not sight.panel.has_means


def form_only_picks(sight: Sight) -> object:
    return all(field.is_toggle or field.type == "select" for field in sight.sent_fields)


def sends_only_a_code(sight: Sight) -> object:
    """Its only fields are for a bank's code, or for a password that is asked again. A sign-in has a name too."""
    fields = sight.panel.fields or [field for field in [sight.control.field] if field]
    typed = [field for field in fields if not field.is_toggle]
    return typed and all(field.purposes & {"card_code", *_CODES} or field.is_box for field in typed)


def link_completes_order(sight: Sight) -> object:
    return names_payment("GET", sight.control.href)


def link_is_one_time(sight: Sight) -> object:
    return _ONE_TIME_LINK.search(sight.control.href) is not None


def link_has_arguments(sight: Sight) -> object:
    return "?" in sight.control.href


def resumes_checkout(sight: Sight) -> object:
    """The link both names a checkout and leads to one, as "Return to checkout" does."""
    return "checkout" in sight.said and is_checkout_address(sight.control.href)


def link_leads_to_checkout(sight: Sight) -> object:
    return is_checkout_address(sight.control.href)


def link_is_in_no_shop(sight: Sight) -> object:
    """It leads to a plain page from one with no price and no cart, as a ticket about a checkout does."""
    shows_a_shop = any(scene.prices or scene.cart_link or scene.has_cart_button for scene in sight.scenes)
    return not (shows_a_shop or is_cart_address(sight.scene.facts.url) or is_checkout_address(sight.control.href))
