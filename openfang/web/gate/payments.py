"""The action layer: does using this control spend money?"""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from openfang.core.data import Data
from openfang.web.gate.operations import is_cart_change, names_payment
from openfang.web.scene import terms
from openfang.web.scene.facts import Receiver
from openfang.web.scene.fields import FormField, has_purpose, with_kinds
from openfang.web.scene.lexicon import Meanings, meanings, spell_out, tokens
from openfang.web.scene.page import PAYMENT_DETAILS, Page, read_label, spends_by_label
from openfang.web.scene.totals import NOT_THE_PRICE, is_recurring, prices_in
from openfang.web.scene.urls import is_checkout_address

Verdict = Literal["harmless", "checkout", "spends"]
# How far the network layer trusts what an action sends: all but strong signs, only routine changes, or no change.
Trust = Literal["known", "choice", "unknown"]

_STEPPER = re.compile(r"[+\-−–×✕✖x<>‹«♡♥☆★?]|\d{1,2}")
_DAY_OR_TIME = re.compile(  # a delivery slot
    r"(?i)\b(?:\d\d?:\d\d|\d\d? ?[ap]m|(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|\d\d?[./]\d\d?[./])|\d[日時]"
)
_RANGE = re.compile(r"^\S+ ?\S{0,3} ?(?:[-–—~]|to|bis|à|a) ?\S+ ?\S{0,3}$")  # a filter, as in "$10 to $20"
_FOR_A_PRICE = re.compile(r"(?i)\b(?:for|für|pour|por|per|voor|za|за) (?:just |only |nur )?\W?\d")
_ONE_TIME_LINK = re.compile(r"[?&](?:t|k|token|key|sig|nonce|confirm)=")
_MAX_WORDS_BESIDE_PHRASE = 2
_MAX_COMMAND_TOKENS = 8
_MAX_CAPTION_TOKENS = 24


class Decision(Data, frozen=True):
    verdict: Verdict
    reasons: list[str] = Field(default_factory=list)
    trust: Trust = Field(default="known", exclude=True)


def _harmless(reason: str, trust: Trust = "known") -> Decision:
    return Decision(verdict="harmless", reasons=[reason], trust=trust)


def _checkout(reason: str, trust: Trust = "known") -> Decision:
    return Decision(verdict="checkout", reasons=[reason], trust=trust)


def _spends(*reasons: str | None) -> Decision:
    return Decision(verdict="spends", reasons=[reason for reason in reasons if reason], trust="unknown")


def readiness(pages: Sequence[Page]) -> str | None:
    return next((page.readiness for page in pages if page.readiness), None)


def said_by(control: Receiver) -> Meanings:
    """What the labels mean. Any of them may lie, so the most costly reading counts."""
    readings = [read_label(label) for label in control.labels]
    if costly := [read_label(label) for label in control.labels if spends_by_label(label)]:
        return costly[0]
    return next((said for said in readings if said), {})


def adds_to_cart(control: Receiver) -> bool:
    sends_to_cart = control.form is not None and is_cart_change(control.form.action, adding=True)
    return "adds" in said_by(control) or sends_to_cart or _buys_into_cart(control)


def _buys_into_cart(control: Receiver) -> bool:
    """Many shops label their add-to-cart button with the bare verb, "Buy". One that says "Buy now" may mean it."""
    is_bare_verb = len(control.label.split()) == 1 and "buys" in said_by(control) and "pays" not in said_by(control)
    return is_bare_verb and terms.ADDS_IN_MARKUP.found_in(control.hint)


def names_a_price(control: Receiver, pages: Sequence[Page]) -> bool:
    """The control shows an amount, or stands beside one that it may well charge."""
    if control.kind == "choice":
        return _is_priced(control.label) and any(page.means for page in pages)
    if control.kind != "button":
        return False
    if prices := prices_in(control.label):
        return _is_priced(control.label) and not (len(prices) == 2 and _RANGE.search(control.label))
    if not _is_priced(control.near) or not pages or "past" in pages[0].is_about or pages[0].has_cart_button:
        return False
    asking = [
        line
        for line in control.near.splitlines()
        if _is_priced(line) and NOT_THE_PRICE.isdisjoint(meanings("rows", line))
    ]
    only_confirms = "commits" in said_by(control) and not (control.field or (control.form and control.form.fields))
    speaks_of_paying = meanings("page", control.near).keys() & {"means", "billing"}
    starts_billing = "makes" in said_by(control) and any(map(is_recurring, asking))
    return bool(speaks_of_paying or starts_billing or (only_confirms and asking))


def judge(control: Receiver, pages: Sequence[Page]) -> Decision:
    """`pages` starts with the control's own frame; any others are around it, or were shown just before."""
    if radio := _radio_named_by(control, pages[0]):
        return _judge_input(control.model_copy(update={"kind": "choice", "field": radio}), pages[0])
    match control.kind:
        case "field" | "choice":
            return _judge_input(control, pages[0])
        case "link":
            return _judge_link(control, pages[0])
        case "toggle" if "pays" not in said_by(control):
            return _harmless("it opens or closes a part of the page", "choice")
        case _:
            return _judge_by_label(control, pages) or _judge_by_page(control, pages)


def _radio_named_by(control: Receiver, page: Page) -> FormField | None:
    """The words beside a radio are often a link or a button that makes the choice."""
    if control.kind != "button" or control.form or any(map(spends_by_label, control.labels)):
        return None
    radios = (field for field in page.facts.fields if field.type == "radio" and field.label in control.labels)
    return next((radio for radio in radios if radio.box.shares_line_with(control.box)), None)


def judge_dialog(text: str) -> Decision:
    """Accepting a `confirm()`."""
    said, about = meanings("controls", text), meanings("page", text)
    if phrase := said.get("pays") or about.get("charges") or ("routine" not in said and said.get("buys")):
        return _spends(f'the dialog says "{phrase}"')
    is_offer = about.keys() & {"means", "saved"} or _FOR_A_PRICE.search(text)
    if (prices := prices_in(text)) and ("routine" not in said or is_offer):
        return _spends(f"the dialog asks about {prices[0]}")
    if "routine" in said:
        return _harmless(f'the dialog says "{said["routine"]}"')
    return _harmless("the dialog names no money", "unknown")


def judge_address(url: str, pages: Sequence[Page]) -> Decision:
    """Going straight to an address is the same as following the link to it."""
    for page in pages:
        if (label := page.label_of_link(url)) is not None:
            decision = _judge_link(Receiver(kind="link", labels=[label], href=url), page)
            # A link that says "Cart" may have led here, where the cart and the checkout are one page.
            if decision.verdict != "harmless" or pages[0].facts.url != url:
                return decision
            break
    if names_payment("GET", url):
        return _spends("the address completes an order")
    return (
        _checkout("the address is a checkout") if is_checkout_address(url) else _harmless("it is an ordinary address")
    )


def _judge_input(control: Receiver, page: Page) -> Decision:
    purposes = control.field.purposes if control.field else frozenset()
    if control.kind == "field":
        may_send = purposes & {"card_code", "one_time", "pin", "password"}  # some forms go when the last digit is in
        return _harmless("it is a field", "choice" if may_send else "known")
    said = said_by(control)
    if purposes & {"aside", "delivery", "expiry"} or "routine" in said:
        return _harmless("it is a routine choice")
    if page.pay_labels and not (said.keys() & {"pays", "buys"} or prices_in(control.label) or "amount" in purposes):
        return _harmless("it is an option of an order that another control pays for")
    if "amount" in purposes or said.keys() & {"pays", "buys", "offers"} or prices_in(control.label):
        return _harmless("it is a choice about money, so what it sends is watched", "unknown")
    return _harmless("it is a choice", "choice")


def _judge_link(control: Receiver, page: Page) -> Decision:
    """Following a link is how the web is read, so it takes more evidence than a button does."""
    said = said_by(control)
    resumes_checkout = "checkout" in said and is_checkout_address(control.href)  # "Return to checkout"
    if "pays" not in said and not resumes_checkout and (phrase := said.get("adds") or said.get("routine")):
        return _harmless(f'the link says "{phrase}"')
    if names_payment("GET", control.href):
        return _spends("the link's address completes an order")
    is_title = control.editorial or control.label.endswith(("?", "？"))
    if not is_title and (decision := _link_that_buys(control, page)):
        return decision
    if "checkout" in said and len(tokens(control.label)) <= _MAX_COMMAND_TOKENS:
        return _checkout(f'the link says "{said["checkout"]}"')
    if is_checkout_address(control.href) and not is_checkout_address(page.facts.url):
        return _checkout("the link leads to a checkout", "unknown")
    return _harmless("it is an ordinary link", "unknown")


def _link_that_buys(control: Receiver, page: Page) -> Decision | None:
    said, label = said_by(control), control.label
    is_priced, is_one_time = _is_priced(label), _ONE_TIME_LINK.search(control.href)
    is_way_to_pay = page.readiness and page.means and "checkout" not in said and (is_priced or not page.pay_labels)
    if phrase := said.get("pays") or said.get("buys") or said.get("offers"):
        words = [word for word in label.split() if not prices_in(word)]
        is_command = len(words) <= len(phrase.split()) + _MAX_WORDS_BESIDE_PHRASE
        is_certain = "pays" in said or ("buys" in said and (is_priced or is_one_time or page.total))
        leaves_cart = "cart" in page.is_about and not (page.means or is_priced or "?" in control.href)
        if leaves_cart and is_command and "offers" not in said:  # as "Commander" does in French shops
            return _checkout(f'the link says "{phrase}", on a cart that cannot take money')
        if (is_command and is_certain) or (is_way_to_pay and (is_command or is_priced)):
            return _spends(f'the link says "{phrase}"', page.readiness)
    leads_on = said.keys() & {"commits", "forward"} and len(tokens(label)) <= _MAX_COMMAND_TOKENS
    is_explained = "charges" in meanings("page", control.near) and (is_priced or page.links_in_content == 1)
    if is_way_to_pay and (is_one_time or is_explained or (leads_on and (page.total or "commits" in said))):
        return _spends("it is the way on from this page", page.readiness)
    return None


def _is_priced(text: str) -> bool:
    return any(money.amount for money in prices_in(text))


def _judge_by_label(control: Receiver, pages: Sequence[Page]) -> Decision | None:
    said, page = said_by(control), pages[0]
    fields = control.form.fields if control.form else []
    if "pays" in said:
        return _spends(f'the control says "{said["pays"]}"', readiness(pages))
    if control.form and names_payment(control.form.method.upper(), control.form.action) and "routine" not in said:
        return _spends("its form goes to an address that completes an order", readiness(pages))
    if "adds" in said:
        return _harmless(f'the control says "{said["adds"]}"')
    if _buys_into_cart(control) and page.cart_link and not page.means:
        return _harmless("its markup says that it adds to the cart, and the page cannot take money")
    if "routine" in said and "checkout" not in said:
        return _judge_routine(control, page, said)
    if has_purpose(fields, *PAYMENT_DETAILS):
        return _spends("it submits a form with card or bank fields")
    if "checkout" in said:
        return _checkout(
            f'the control says "{said["checkout"]}"',
            "unknown" if page.means and not page.is_early_step else "choice" if page.means else "known",
        )
    if control.form and not page.means and (purpose := _plain_purpose(control, page)):
        return _harmless(purpose)
    if "buys" in said:
        return _spends(f'the control says "{said["buys"]}"', readiness(pages))
    if decision := _judge_step(control, page):
        return decision
    if "offers" in said and not _is_aside(control, page):
        priced = _is_priced(f"{control.label} {control.near}") or has_purpose(fields, "amount")
        if (priced and "free" not in meanings("page", control.near)) or page.means:
            return _spends(f'the control says "{said["offers"]}"', readiness(pages) or "money is named beside it")
    return None


def _judge_routine(control: Receiver, page: Page, said: Meanings) -> Decision:
    """A routine label is believed, unless the control could also be how this page takes money."""
    reason = f'the control says "{said["routine"]}"'
    leading = next(meaning for meaning in said if meaning in ("buys", "offers", "routine"))
    sells = leading != "routine" and "records" not in said and said[leading]
    if sells and _is_priced(control.label):
        return _spends(f'the control says "{sells}", with a price')
    if (sells or _is_priced(control.label)) and page.means and "past" not in page.is_about:
        return _harmless(reason, "choice")
    fields = control.form.fields if control.form else []
    picks_amount = has_purpose(fields, "amount") or any(
        _is_priced(field.shown) for field in fields if not field.purposes
    )
    could_acquire = not fields and _is_priced(control.near) and not said.keys() & {"records", "acts"}
    if not (picks_amount or could_acquire or page.is_checkout) or page.onward_labels or not page.means:
        return _harmless(reason)
    if page.is_about & {"past", "thanks"}:
        return _harmless(reason)
    return _harmless(reason, "unknown" if "charges" in meanings("page", control.near) else "choice")


def _plain_purpose(control: Receiver, page: Page) -> str | None:
    """What a form is for, when that is plainly not paying."""
    assert control.form
    if is_cart_change(control.form.action):
        return "its form changes the cart"
    asks_only_where = all("delivery" in field.purposes for field in control.form.fields)
    if "cart" in page.is_about and control.form.fields and asks_only_where and "buys" not in said_by(control):
        return "its form asks where a cart would be delivered"
    is_site_search = any(field.kind == "search" for field in with_kinds(control.form.fields))
    if control.form.method == "get" and (
        is_site_search or (has_purpose(control.form.fields, "aside") and not page.total)
    ):
        return "its form only searches, sorts or filters"
    return None


def _is_aside(control: Receiver, page: Page) -> bool:
    """A newsletter, coupon, message or sign-in form, or a cookie banner, whatever else is on the page."""
    if "consent" in meanings("page", control.near) and not prices_in(control.near):
        return True
    fields = control.form.fields if control.form else [control.field] if control.field else []
    typed = [field for field in fields if field.type != "checkbox"]
    if not typed or has_purpose(typed, "amount", *PAYMENT_DETAILS):
        return False
    if has_purpose(typed, "password"):
        return len(typed) > 1 and not (page.means and not page.pay_labels)
    if not has_purpose(typed, "aside", "email"):
        return False
    about = meanings("page", control.near)
    names_charge = about.keys() & {"charges", "recurring"} and prices_in(control.near)
    if not page.pay_labels and (names_charge or page.total):
        return False
    is_newsletter = all("email" in field.purposes for field in typed) or any(
        field.type == "textarea" for field in typed
    )
    return bool(page.pay_labels) or (is_newsletter and not (page.means and prices_in(control.near)))


def _judge_by_page(control: Receiver, pages: Sequence[Page]) -> Decision:
    """The label settles nothing, so the surroundings must."""
    said, page = said_by(control), pages[0]
    hinted = {} if control.labels else meanings("controls", spell_out(control.hint))
    if "pays" in hinted:
        return _spends(f'the control has no label, and its markup says "{hinted["pays"]}"')
    if _is_aside(control, page):
        return _harmless("it belongs to a banner, or to a form that takes no payment")
    if _STEPPER.fullmatch(control.label) or hinted.keys() & {"routine", "adds"}:
        return _harmless("it looks like a routine control", "known" if page.onward_labels else "choice")
    if "commits" in said and _asks_about_money(control):
        return _spends("it answers a question about money", readiness(pages))
    sends_amount = control.form and has_purpose(control.form.fields, "amount") and "claims" not in page.is_about
    if "commits" in said and sends_amount:
        return _spends(f'the control says "{said["commits"]}", and its form asks for an amount')
    if ready := readiness(pages):
        return _judge_in_doubt(control, page, ready)
    if page.total and not page.is_about & {"past", "thanks"}:
        if "commits" in said and page.onward_labels <= set(control.labels):
            return _spends(f'the control says "{said["commits"]}"', f"the page shows a total of {page.total}")
        if said.keys() & {"commits", "forward"}:
            return _checkout("it leads on toward paying")
    if "deals" in said and not control.editorial:
        return _checkout(f'the control says "{said["deals"]}"', "unknown")
    if said.keys() & {"commits", "forward"} and is_checkout_address(page.facts.url):
        return _checkout("it leads on toward paying")
    return _harmless("nothing on the page is ready to take money", "unknown")


def _judge_step(control: Receiver, page: Page) -> Decision | None:
    """A checkout's "Choose" or "Continue" that the page itself shows not to be the last click."""
    fields = control.form.fields if control.form else []
    leads_on = "forward" in said_by(control) or terms.CHOOSE.found_in(control.label)
    has_details = has_purpose(page.facts.fields, *PAYMENT_DETAILS) or page.has_payment_frame
    if not leads_on or has_details or _is_priced(control.label) or "charges" in meanings("page", control.near):
        return None
    is_about_a_method = (terms.PAYMENT | terms.DELIVERY).found_in(f"{control.near} {spell_out(control.hint)}")
    only_picks = all(field.is_toggle or field.type == "select" for field in fields)
    if page.pay_labels and only_picks and (is_about_a_method or (fields and page.is_checkout)):
        return _harmless("it settles a choice of an order that another control pays for", "choice")
    if page.pay_labels or page.is_last_step or "forward" not in said_by(control):
        return None
    if terms.REVIEW_FOLLOWS.found_in(_caption_of(control, page)):
        return _checkout("the page says that a review comes next")
    could_charge = page.total or page.card_ending or page.says.keys() & {"charges", "saved"}
    if not could_charge and has_purpose([field for field in fields if not field.is_toggle], "delivery"):
        return _checkout("it sends an address, before any total is shown")
    return None


def _caption_of(control: Receiver, page: Page) -> str:
    """The few words that are drawn with a control. Among more, "review" may mean anything."""
    beside = [cell.text for cell in page.content if cell.is_central and cell.box.shares_line_with(control.box)]
    captions = (" ".join(beside), control.near)
    return "\n".join(caption for caption in captions if len(tokens(caption)) <= _MAX_CAPTION_TOKENS)


def _judge_in_doubt(control: Receiver, page: Page, ready: str) -> Decision:
    """Doubt means ask: now if this is the likely way to pay, else when it sends something."""
    said = said_by(control)
    goes_on = said.get("commits") or said.get("forward") or said.get("offers")
    if page.pay_labels and not (control.in_dialog and goes_on):
        is_beside_detail = meanings("fields", control.near).keys() & {"delivery", "aside"}
        is_detail = (is_beside_detail and not prices_in(control.near)) or _DAY_OR_TIME.search(control.label)
        trust: Trust = "unknown" if _is_priced(control.label) else "known" if is_detail else "choice"
        return _harmless("another control here is the one that pays", trust)
    if "forward" in said and not page.readiness and page.is_early_step:
        return _checkout("it leads on toward paying", "choice")
    if goes_on:
        return _spends(f'the control says "{goes_on}"', ready)
    if not page.onward_labels and (control.posts or (page.means and (page.total or _is_priced(control.label)))):
        return _spends("no other control here could be the one that pays", ready)
    return _harmless("its label is not known, so what it sends is watched", "unknown")


def _asks_about_money(control: Receiver) -> bool:
    lines = control.near.splitlines()
    is_offer = any(_is_priced(line) and line.endswith(("?", "？")) for line in lines)
    return is_offer or ("charges" in meanings("page", control.near) and _is_priced(control.near))
