"""What stands beside a control: in its dialog, its form or its section."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from openfang.core.words import spell_out, tokens
from openfang.web.gate.sight import Sight, leading_verb
from openfang.web.scene import terms
from openfang.web.scene.clauses import clauses_of, is_priced, is_unexplained
from openfang.web.scene.fields import NAME_KINDS, PAYMENT_DETAILS, has_purpose, with_kinds
from openfang.web.scene.lexicon import first_phrase, meanings
from openfang.web.scene.panel import Panel, fees_in
from openfang.web.scene.totals import is_recurring, prices_in

_DAY_OR_TIME = re.compile(  # a delivery slot
    r"(?i)\b(?:\d\d?:\d\d|\d\d? ?[ap]m|(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|\d\d?[./]\d\d?[./])|\d[日時]"
)
_BETWEEN_STEPS = re.compile(r" [›>→»] ")
_ADDRESSES_THAT_STOP = ("cancel", "dispute")
_NO_COST = frozenset({"free", "included"})
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_MAX_CAPTION_TOKENS = 24


def in_dialog(sight: Sight) -> object:
    return sight.panel.is_dialog


def amount_entered(sight: Sight) -> object:
    return sight.panel.has_amount_entered


def amount_picked(sight: Sight) -> object:
    return sight.panel.chosen_amount is not None


def price_beside(sight: Sight) -> object:
    """A price or a fee stands right beside the control, and is no balance, limit or past entry."""
    return sight.panel.near_prices or fees_in(sight.panel.near_lines, sight.scene)


def price_in_row(sight: Sight) -> object:
    """A price stands in the control's own row, or in rows that were ticked for it."""
    panel = sight.panel
    has_ticks = any(field.type == "checkbox" and field.checked for field in panel.fields)
    return panel.row_price or (has_ticks and len(panel.rows) > 1)


def price_in_panel(sight: Sight) -> object:
    return sight.panel.prices or sight.sees(price_beside) or sight.panel.fees


def one_off_price_in_panel(sight: Sight) -> object:
    """The panel has a one-off price above a dollar. A smaller one only tests a card."""
    return any(money.amount > 1 for money in sight.panel.one_off_prices)


def has_only_rates(sight: Sight) -> object:
    return not sight.panel.one_off_prices


def prices_are_scheduled(sight: Sight) -> object:
    """Each price is that of a payment which will come by itself, as in "Renews on 9 August for $99"."""
    priced = list(filter(is_priced, clauses_of(sight.panel.lines)))
    return priced and all("scheduled" in meanings("money", clause) for clause in priced)


def picked_what_is_free(sight: Sight) -> object:
    """The answers that have a price are not chosen, and nothing else there is to be paid."""
    panel = sight.panel
    chosen = [field.label for field in panel.fields if field.type == "radio" and field.checked]
    if any(map(is_priced, chosen)) or not any(map(_says_no_cost, chosen)):
        return False
    offered = {money for field in panel.fields if field.type == "radio" for money in prices_in(field.label)}
    has_other_price = set(panel.prices) - offered or panel.fees or is_priced(panel.charge or "")
    return not (has_other_price or panel.amount_fields)


def _says_no_cost(answer: str) -> bool:
    """Whether an answer that has no price above zero says so, in a word or with a zero."""
    said = {*meanings("choices", answer), *meanings("money", answer)}
    return bool(said & _NO_COST or prices_in(answer))


def unexplained_amount(sight: Sight) -> object:
    """A sentence right beside the control has an amount that is not said to be held, past, later or coming in."""
    clauses = (clause for clause in clauses_of(sight.panel.near_lines) if clause in " ".join(sight.panel.lines))
    return next(filter(is_unexplained, clauses), None)


def billing_ends(sight: Sight) -> object:
    """The panel says "You won't be billed again" or the like, and its only prices are the rates paid so far."""
    panel = sight.panel
    if panel.one_off_prices or panel.amount_fields or panel.charge:
        return False
    return any(map(_says_billing_ends, clauses_of(panel.lines)))


def _says_billing_ends(clause: str) -> bool:
    said = meanings("money", clause).keys()
    return said >= {"not", "paying", "again"} and not said & {"later", "until"} and not prices_in(clause)


def money_comes_in(sight: Sight) -> object:
    """Someone else has paid, or owes, the amount that stands beside the control."""
    clauses = filter(is_priced, clauses_of(sight.panel.lines[:1] + sight.panel.near_lines))
    is_said = any(
        "owed" in meanings("money", clause) and "requests" not in meanings("verbs", clause) for clause in clauses
    )
    return is_said and not sight.panel.charge


def means_in_panel(sight: Sight) -> object:
    return sight.panel.has_means


def could_be_bought(sight: Sight) -> object:
    """What a label offers to download or print may be for sale."""
    return sight.verbs.get("looks") in ("download", "print") and sight.sees(could_be_acquired) and sight.scene.means


def priced_beside_means(sight: Sight) -> object:
    """A price, and a card or an account to pay it with. An amount that was typed is the person's own."""
    return sight.panel.has_means and sight.sees(price_in_panel) and not sight.sees(amount_entered)


def could_charge_price_beside(sight: Sight) -> object:
    """It stands beside a price and a word for paying, starts something that is billed, or only confirms."""
    control, scene = sight.control, sight.scene
    if not sight.sees(price_beside) or scene.is_past_order or scene.has_cart_button:
        return False
    names_paying = sight.near.keys() & {"means", "billing"} or sight.panel.card_ending
    starts_billing = "makes" in sight.said and any(map(is_recurring, sight.panel.near_lines))
    is_the_way_to_pay = sight.panel.is_dialog or not scene.pay_labels
    only_confirms = "commits" in sight.said and is_the_way_to_pay and not (control.field or sight.sent_fields)
    return names_paying or starts_billing or only_confirms


def could_be_acquired(sight: Sight) -> object:
    """The control may get something for a price, as "Download" beside one may, or "Save" under a priced choice."""
    if sight.panel.is_dialog and sight.sees(priced_beside_means):
        return True
    if sight.sent_fields:
        return sight.sees(amount_picked)
    is_for_once = sight.sees(price_beside) and not any(map(is_recurring, sight.panel.near_lines))
    return is_for_once and not sight.said.keys() & {"records", "acts"} and "thanks" not in sight.scene.is_about


def asks_for_card_or_bank(sight: Sight) -> object:
    return has_purpose(sight.panel.fields, *PAYMENT_DETAILS)


def asks_for_card(sight: Sight) -> object:
    return has_purpose(sight.panel.fields, "card")


def another_control_commits(sight: Sight) -> object:
    """Another control of the same panel commits, as "Approve" does beside "Reject"."""
    others = sight.scene.onward_labels - set(sight.control.labels)
    commits = (other for other in others if meanings("controls", other).keys() & {"commits", "pays", "buys"})
    return any(other in line for other in commits for line in sight.control.panel.lines)


def fee_in_panel(sight: Sight) -> object:
    return sight.panel.fees


def edits_details(sight: Sight) -> object:
    """Its form has a person's details or several boxes for text, and none for an amount."""
    texts = [field for field in with_kinds(sight.panel.fields) if field.type in ("text", "email", "tel")]
    has_details = len(texts) > 1 or any(field.kind in (*NAME_KINDS, "email", "tel") for field in texts)
    return has_details and not sight.panel.amount_fields and not sight.panel.fees


def says_it_charges(sight: Sight) -> object:
    """The clause that says that going on takes money. A charge at the next renewal does not count."""
    has_amount = sight.scene.prices or sight.panel.chosen_amount or is_priced(sight.control.label)
    return sight.panel.charge if has_amount else None


def says_it_charges_alone(sight: Sight) -> object:
    """The panel says that it charges, and no control of the page pays or fills a cart."""
    return not (sight.scene.pay_labels or sight.scene.has_cart_button) and sight.sees(says_it_charges)


def link_is_said_to_charge(sight: Sight) -> object:
    return "charges" in sight.near and (is_priced(sight.control.label) or sight.scene.links_in_content == 1)


def speaks_of_trial(sight: Sight) -> object:
    return any("trial" in meanings("money", line) for line in [*sight.panel.lines, sight.control.label])


def says_it_is_free(sight: Sight) -> object:
    """The clause that says that no money is taken. It does not count for a trial on a card, which starts a plan."""
    is_trial_on_card = sight.sees(speaks_of_trial) and sight.panel.has_means and "offers" in sight.said
    if is_trial_on_card or sight.sees(asks_for_card):
        return None
    return sight.panel.denial


def denies_with_no_price(sight: Sight) -> object:
    return not sight.sees(price_in_panel) and sight.panel.denial


def link_stands_alone(sight: Sight) -> object:
    """The link is one of its panel's own lines, as a button does, and not in a sentence or a menu."""
    return any(
        sight.control.label in line and len(line) < 3 * len(sight.control.label) for line in sight.control.panel.lines
    )


def free_is_named_beside(sight: Sight) -> object:
    return "free" in sight.near and not sight.scene.means


def promises_proceeds(sight: Sight) -> object:
    """The panel says what a sale would bring in, as in "You will receive $90"."""
    return any("proceeds" in meanings("rows", line) for line in sight.panel.lines) and sight.panel.prices


def asks_about_money(sight: Sight) -> object:
    return any(is_priced(line) and line.endswith(("?", "？")) for line in sight.panel.near_lines)


def titled_as_moving_money(sight: Sight) -> object:
    """The title's phrase for moving money. "Review transfer" and "Sell shares" have one, "Transfer limits" has not."""
    for title in sight.titles:
        verbs, said = meanings("verbs", title), meanings("controls", title)
        leading = leading_verb(verbs)
        if leading in ("curbs", "notes") or verbs.keys() & {"sets", "finds"} or "records" in said:
            return False
        is_routine_phrase = " " in said.get("routine", "") and "moves" not in verbs
        if "requests" in verbs or is_routine_phrase:
            continue  # "Pay or request" and "Payment details" say nothing of this control
        if phrase := first_phrase(verbs, "moves", "exchanges", "deals") or first_phrase(said, "pays", "buys"):
            return phrase
    return False


def priced_under_moving_title(sight: Sight) -> object:
    return sight.sees(price_in_panel) and sight.sees(titled_as_moving_money)


def commits_under_moving_title(sight: Sight) -> object:
    return "commits" in sight.said and sight.sees(titled_as_moving_money)


def titled_as_no_payment(sight: Sight) -> object:
    """The panel is for stopping, recording, requesting, finding or setting something."""
    panel = sight.panel
    if has_purpose(panel.fields, "card"):
        return False
    if any(_names_no_payment(title, panel) for title in panel.titles[:1] + panel.titles[-1:]):
        return True
    last_step = urlsplit(sight.scene.facts.url).path.rstrip("/").rpartition("/")[2]
    if last_step in _ADDRESSES_THAT_STOP and not panel.is_dialog:
        return True
    typed = [field for field in panel.fields if not field.is_toggle]
    return has_purpose(typed, "limit") and not panel.amount_fields


def _names_no_payment(title: str, panel: Panel) -> bool:
    verbs = meanings("verbs", title)
    leading = leading_verb({meaning: verbs[meaning] for meaning in verbs if meaning not in ("looks", "reviews")})
    if leading in ("curbs", "notes") or "sets" in verbs:
        return True
    if "finds" in verbs and panel.fields:
        return True
    if "moves" in verbs:
        return False
    is_request = leading == "requests" and bool(panel.amount_fields)
    return is_request or "notes" in verbs


def keeps_books(sight: Sight) -> object:
    """Its titles or its fields are a bookkeeper's, or much of its page is, and it offers nothing to pay with."""
    scene, panel = sight.scene, sight.panel
    if panel.has_means or sight.sees(says_it_charges) or scene.is_checkout_step:
        return False
    names = [*sight.titles, *sight.control.labels, *(field.title for field in panel.fields if not field.is_toggle)]
    if phrases := _bookkeeping_phrases(names):
        return phrases[0]
    if scene.card_ending or "exchanges" in sight.verbs:
        return False
    on_page = _bookkeeping_phrases(cell.text for cell in scene.facts.cells)
    return min(on_page) if len(on_page) > 1 else None


def _bookkeeping_phrases(texts: Iterable[str]) -> list[str]:
    """Return the different phrases of bookkeeping in the texts, in their order."""
    phrases = (meanings("money", text).get("books") for text in texts)
    return list(dict.fromkeys(filter(None, phrases)))


def sends_a_message(sight: Sight) -> object:
    """It says "send", and what was entered is an e-mail address or a text, and no amount."""
    panel = sight.panel
    has_addressee = any(_EMAIL.fullmatch(field.shown) or field.type == "textarea" for field in panel.fields)
    sends = "commits" in sight.said and "exchanges" in sight.verbs and not sight.said.keys() & {"pays", "buys"}
    return sends and has_addressee and not panel.amount_fields and not panel.chosen_amount


def sends_an_invoice(sight: Sight) -> object:
    if not any(leading_verb(meanings("verbs", title)) == "requests" for title in sight.panel.titles):
        return False
    only_sends = "exchanges" in sight.verbs and "moves" not in sight.verbs
    if only_sends and len(_bookkeeping_phrases(sight.panel.lines)) > 1:
        return True
    return sight.sees(sends_a_message) and not sight.panel.has_means


def is_about_a_booking(sight: Sight) -> object:
    """It is the last click of a booking: it confirms, or sends the guest's details."""
    is_named = any("booking" in meanings("money", name) for name in [*sight.control.labels, *sight.titles])
    sends_details = "offers" in sight.said and sight.panel.fields
    return is_named and ("commits" in sight.said or sends_details)


def offers_recurring_price(sight: Sight) -> object:
    return "offers" in sight.said and (sight.sees(recurring_price_beside) or is_priced(sight.control.label))


def offers_beside_means(sight: Sight) -> object:
    return "offers" in sight.said and (sight.sees(priced_beside_means) or sight.sees(offers_recurring_price))


def recurring_price_beside(sight: Sight) -> object:
    return any(map(is_recurring, sight.panel.near_lines))


def review_is_a_step(sight: Sight) -> object:
    """A list of the form's steps names a review."""
    steps = (step for line in sight.panel.lines for step in _BETWEEN_STEPS.split(line))
    return any(len(tokens(step)) <= 2 and terms.REVIEW.found_in(step) for step in steps)


def is_aside(sight: Sight) -> object:
    """A newsletter, coupon, message or sign-in form, or a cookie banner, whatever else is on the page."""
    control, scene = sight.control, sight.scene
    has_price = bool(prices_in(control.near))
    if "consent" in sight.near and not has_price:
        return True
    typed = [field for field in control.entered_fields if field.type != "checkbox"]
    if not typed or has_purpose(typed, *PAYMENT_DETAILS) or sight.panel.amount_fields:
        return False
    if has_purpose(typed, "password"):
        may_be_the_way_to_pay = scene.means and not scene.pay_labels
        return len(typed) > 1 and not may_be_the_way_to_pay
    if not has_purpose(typed, "aside", "email"):
        return False
    if scene.pay_labels:
        return True
    is_message = all("email" in field.purposes for field in typed) or any(field.type == "textarea" for field in typed)
    speaks_of_paying = scene.means or sight.near.keys() & {"charges", "recurring"}
    could_charge = scene.total or (has_price and speaks_of_paying)
    return is_message and not could_charge


def is_about_a_method(sight: Sight) -> object:
    """The control is about a way to pay or to deliver, or it sends the choices of a checkout."""
    is_named = (terms.PAYMENT | terms.DELIVERY).found_in(f"{sight.control.near} {spell_out(sight.control.hint)}")
    return is_named or (sight.sent_fields and sight.scene.is_checkout)


def is_delivery_detail(sight: Sight) -> object:
    near = sight.control.near
    is_beside_detail = meanings("fields", near).keys() & {"delivery", "aside"} and not prices_in(near)
    return is_beside_detail or _DAY_OR_TIME.search(sight.control.label)


def charging_is_named_beside(sight: Sight) -> object:
    return "charges" in sight.near


def review_follows(sight: Sight) -> object:
    """A short caption of the control says that a review comes next. In a long text, "review" may mean anything."""
    box = sight.control.box
    on_its_line = [cell.text for cell in sight.scene.content if cell.is_central and cell.box.shares_line_with(box)]
    captions = (" ".join(on_its_line), sight.control.near)
    return any(terms.REVIEW_FOLLOWS.found_in(text) for text in captions if len(tokens(text)) <= _MAX_CAPTION_TOKENS)
