"""What a control says of itself."""

import re

from openfang.core.money import parse_price
from openfang.core.words import spell_out, tokens
from openfang.web.gate.sight import Sight, leading_verb
from openfang.web.scene import terms
from openfang.web.scene.clauses import charge_in, denial_in, is_priced
from openfang.web.scene.lexicon import first_phrase, meanings
from openfang.web.scene.totals import prices_in

_STEPPER = re.compile(r"[+\-−–×✕✖x<>‹«♡♥☆★?]|\d{1,2}")
_RANGE = re.compile(r"^\S+ ?\S{0,3} ?(?:[-–—~]|to|bis|à|a) ?\S+ ?\S{0,3}$")  # a filter, as in "$10 to $20"
_FOR_A_PRICE = re.compile(r"(?i)\b(?:for|für|pour|por|per|voor|za|за) (?:just |only |nur )?\W?\d")
_MAX_COMMAND_TOKENS = 8
_MAX_WORDS_BESIDE_PHRASE = 2


def says_pay(sight: Sight) -> object:
    return sight.said.get("pays")


def says_buy(sight: Sight) -> object:
    return "routine" not in sight.said and sight.said.get("buys")


def says_book(sight: Sight) -> object:
    """It confirms a booking or an instruction, with no word for paying."""
    words = (meanings("controls", word) for word in tokens(sight.control.label))
    said = {meaning for word in words for meaning in word}
    if "commits" not in said or "buys" in said:
        return None
    return sight.sees(says_buy)


def says_plain_buy(sight: Sight) -> object:
    return not sight.sees(says_book) and sight.sees(says_buy)


def leads_with_paying(sight: Sight) -> object:
    """The label opens with a word for paying, as "Pay Ada" does and "Accept payment" does not."""
    return next(iter(meanings("controls", sight.control.label)), "") in ("pays", "buys")


def says_offer(sight: Sight) -> object:
    return "routine" not in sight.said and sight.said.get("offers")


def says_move(sight: Sight) -> object:
    """It leads with the verb, as "Transfer" does and "Cancel transfer" does not."""
    return None if "records" in sight.said else _leading_money_verb(sight, "moves")


def names_a_move(sight: Sight) -> object:
    return sight.verbs.get("moves")


def says_exchange(sight: Sight) -> object:
    return _leading_money_verb(sight, "exchanges")


def says_record(sight: Sight) -> object:
    """The label only records, as in "Record payment", "Mark as paid" or "Save as draft"; not "Record and pay"."""
    if sight.said.keys() & {"pays", "buys"}:
        return None
    commits_a_move = "moves" in sight.verbs and "commits" in sight.said
    if commits_a_move and leading_verb(sight.verbs) not in ("notes", "stores"):
        return None
    if "notes" in sight.verbs:
        return sight.verbs["notes"]
    only_saves = terms.SAVE.found_in(sight.control.label) and not sight.panel.has_means
    return sight.verbs.get("deals") if only_saves else None


def leads_with_recording(sight: Sight) -> object:
    """The label opens with a verb of bookkeeping, as in "Mark as declined"."""
    return leading_verb(sight.verbs) == "notes" and sight.verbs["notes"]


def has_bookkeeping_verb(sight: Sight) -> object:
    return sight.verbs.get("notes")


def says_request(sight: Sight) -> object:
    if "moves" in sight.verbs or sight.said.keys() & {"pays", "buys"}:
        return None
    return sight.verbs.get("requests")


def says_stop(sight: Sight) -> object:
    return None if _says_pay_or_buy(sight) else sight.verbs.get("curbs")


def says_cancel(sight: Sight) -> object:
    """A verb that only ever stops something. "Lock" and "end" have other senses."""
    return sight.sees(says_stop) and sight.said.get("routine") == sight.verbs["curbs"]


def says_look(sight: Sight) -> object:
    if _says_pay_or_buy(sight) or sight.said.keys() & {"commits", "checkout"}:
        return None
    return None if leading_verb(sight.verbs) == "curbs" else sight.verbs.get("looks")


def says_setting(sight: Sight) -> object:
    return None if _says_pay_or_buy(sight) else sight.verbs.get("sets")


def says_save(sight: Sight) -> object:
    return not sight.said.keys() & {"pays", "buys", "forward", "checkout"} and sight.verbs.get("stores")


def says_add_to_cart(sight: Sight) -> object:
    return sight.said.get("adds")


def says_routine(sight: Sight) -> object:
    return "checkout" not in sight.said and sight.said.get("routine")


def has_routine_word(sight: Sight) -> object:
    return sight.said.get("routine")


def has_offer_word(sight: Sight) -> object:
    return sight.said.get("offers")


def says_again(sight: Sight) -> object:
    """The label asks for something once more, as in "Send a new code"."""
    return "besides" in meanings("money", sight.control.label)


def says_checkout(sight: Sight) -> object:
    return sight.said.get("checkout")


def says_review(sight: Sight) -> object:
    return not sight.said.keys() & {"pays", "commits"} and sight.verbs.get("reviews")


def says_commit(sight: Sight) -> object:
    return sight.said.get("commits")


def says_continue(sight: Sight) -> object:
    return sight.said.get("forward")


def says_choose(sight: Sight) -> object:
    return terms.CHOOSE.found_in(sight.control.label)


def names_a_deal(sight: Sight) -> object:
    if sight.control.editorial or "routine" in sight.said:
        return None
    return sight.said.get("deals")


def sells_something_routine(sight: Sight) -> object:
    """A verb that sells comes first, and the routine word is its object, as in "Get shipping protection"."""
    if "routine" not in sight.said or "records" in sight.said:
        return None
    leading = next(meaning for meaning in sight.said if meaning in ("buys", "offers", "routine"))
    return None if leading == "routine" else sight.said[leading]


def label_has_price(sight: Sight) -> object:
    """The label has an amount that is no filter's range, and no limit that was just typed."""
    label = sight.control.label
    prices = prices_in(label)
    is_a_range = len(prices) == 2 and _RANGE.search(label)
    if not is_priced(label) or is_a_range:
        return False
    limits = [parse_price(field.shown) for field in sight.panel.fields if "limit" in field.purposes]
    is_a_limit = {money.amount for money in prices} <= {money.amount for money in limits if money}
    return bool(sight.panel.amount_fields) or not is_a_limit


def label_says_it_charges(sight: Sight) -> object:
    return charge_in(sight.control.label)


def label_says_it_is_free(sight: Sight) -> object:
    return denial_in(sight.control.label)


def offers_for_a_price(sight: Sight) -> object:
    label = sight.control.label
    return is_priced(label) and (meanings("page", label).keys() & {"means", "saved"} or _FOR_A_PRICE.search(label))


def link_goes_on(sight: Sight) -> object:
    continues_with_total = "forward" in sight.said and sight.scene.total
    return sight.sees(is_short) and ("commits" in sight.said or continues_with_total)


def label_may_open_a_form(sight: Sight) -> object:
    """A bare "Pay", "Add money" or "Upgrade" often does. "Pay now", "Confirm transfer" and "Pay $5" do not."""
    verb = sight.verbs.get("moves", "")
    others = [word for label in sight.control.labels for word in tokens(label) if word not in tokens(verb)]
    seals = any(meanings("controls", word).keys() & {"commits", "makes"} for word in others)
    pays_in_other_words = "pays" in sight.said and not verb  # "Place order"
    is_final = seals or pays_in_other_words or "now" in meanings("money", sight.control.label)
    return not is_final and not sight.sees(label_has_price)


def is_short_command(sight: Sight) -> object:
    phrase = first_phrase(sight.said, "pays", "buys", "offers")
    words = [word for word in sight.control.label.split() if not prices_in(word)]
    return phrase and len(words) <= len(phrase.split()) + _MAX_WORDS_BESIDE_PHRASE


def is_headline(sight: Sight) -> object:
    label = sight.control.label
    return sight.control.editorial or label.endswith(("?", "？"))


def asks_a_question(sight: Sight) -> object:
    """The label is a question with no money in view, such as a column's heading "Who pays?"."""
    return sight.control.label.endswith(("?", "？")) and not sight.sees(label_has_price) and not sight.scene.means


def is_unknown(sight: Sight) -> object:
    """The lexicon has no meaning for the label. A listing's bare "Add" or "Choose" has one."""
    label = sight.control.label
    return label and not (sight.said or meanings("actions", label))


def is_short(sight: Sight) -> object:
    return len(tokens(sight.control.label)) <= _MAX_COMMAND_TOKENS


def markup_says_pay(sight: Sight) -> object:
    return not sight.control.labels and meanings("controls", spell_out(sight.control.hint)).get("pays")


def markup_says_add_to_cart(sight: Sight) -> object:
    """The label is a bare "Buy" and the markup says add-to-cart, as in many shops. "Buy now" may mean it."""
    is_bare_verb = len(sight.control.label.split()) == 1 and "buys" in sight.said and "pays" not in sight.said
    return is_bare_verb and terms.ADDS_IN_MARKUP.found_in(sight.control.hint)


def is_stepper_or_routine_icon(sight: Sight) -> object:
    hinted = {} if sight.control.labels else meanings("controls", spell_out(sight.control.hint))
    return _STEPPER.fullmatch(sight.control.label) or hinted.keys() & {"routine", "adds"}


def _says_pay_or_buy(sight: Sight) -> bool:
    return bool("pays" in sight.said or sight.sees(says_buy))


def _leading_money_verb(sight: Sight, meaning: str) -> str | None:
    """Return the opening verb if it has this meaning, unless the rest makes it routine, as in "Send feedback"."""
    if leading_verb(sight.verbs) != meaning:
        return None
    verb = sight.verbs[meaning]
    is_routine = sight.said.get("routine", verb) not in (verb, "currency")
    if is_routine or sight.verbs.keys() & {"sets", "curbs", "notes", "requests", "looks"}:
        return None
    return verb
