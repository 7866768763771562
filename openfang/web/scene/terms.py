"""What sites call things, as tests on the lexicon. They find a control; the gate decides whether it spends."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from openfang.core.words import spell_out, tokens
from openfang.web.scene.lexicon import Topic, meanings

_ADDS_IN_MARKUP = re.compile(r"(?i)add[-_]?(?:to)?[-_]?(?:cart|basket|bag)|(?:cart|basket|bag)[/_.-]add")


@dataclass(frozen=True)
class Term:
    found_in: Callable[[str], bool]

    def __or__(self, other: "Term") -> "Term":
        return Term(lambda text: self.found_in(text) or other.found_in(text))

    def __and__(self, other: "Term") -> "Term":
        return Term(lambda text: self.found_in(text) and other.found_in(text))

    def __invert__(self) -> "Term":
        return Term(lambda text: not self.found_in(text))

    def found_in_markup(self, identifiers: str) -> bool:
        """In ids, classes and field names, such as `removeItem`."""
        return self.found_in(spell_out(identifiers))


def anywhere(topic: Topic, *wanted: str) -> Term:
    return Term(lambda text: not meanings(topic, text).keys().isdisjoint(wanted))


def at_start(topic: Topic, meaning: str) -> Term:
    def starts(text: str) -> bool:
        phrase = tokens(meanings(topic, text).get(meaning, ""))
        return bool(phrase) and tokens(text)[: len(phrase)] == phrase

    return Term(starts)


def alone(topic: Topic, meaning: str) -> Term:
    return Term(lambda text: bool(tokens(text)) and tokens(meanings(topic, text).get(meaning, "")) == tokens(text))


def one_of(*signs: str) -> Term:
    return Term(lambda text: text.strip() in signs)


def _names_the_cart(text: str) -> bool:
    """True for "View cart" and "Bag (2)", and false for the product "Tote bag"."""
    for word in tokens(text):
        if CART.found_in(word):
            return True
        if not word.isdigit() and "view" not in meanings("actions", word) and word not in ("go", "to"):
            break
    return CART.found_in(text) and not text.isascii() and " " not in text.strip()  # a script without spaces


CART = anywhere("page", "cart")
THE_CART = Term(_names_the_cart)
ADD_TO_CART = anywhere("controls", "adds") | (at_start("actions", "add") & CART) | alone("actions", "add")
ADDS_IN_MARKUP = Term(lambda names: bool(_ADDS_IN_MARKUP.search(names)))
EMPTY_CART = anywhere("notices", "empty_cart")
QUANTITY = anywhere("rows", "quantity")
UPDATE = anywhere("actions", "update")
REMOVE = anywhere("actions", "remove") | one_of("×", "✕", "✖", "x", "X", "🗑")
FEWER = anywhere("actions", "fewer") | one_of("-", "−", "–", "－")
MORE = anywhere("actions", "more") | one_of("+", "＋")

CHECKOUT = anywhere("controls", "checkout") | anywhere("actions", "check_out")
CONTINUE = anywhere("controls", "forward")
CHOOSE = anywhere("actions", "choose")
CHANGE = anywhere("actions", "change")
APPLY = anywhere("actions", "apply")
COUPON = anywhere("choices", "coupon")
LEAVE = anywhere("actions", "leave")
BACK = alone("actions", "back")
SAVE = anywhere("actions", "save") & ~Term(lambda text: "later" in tokens(text))
CREATE = at_start("controls", "makes")
CLOSE = anywhere("actions", "close") | one_of("×", "✕", "✖")
COMMIT = anywhere("controls", "commits")
CONFIRM = COMMIT & ~anywhere("controls", "routine") & ~alone("actions", "dismiss")
WALLET = anywhere("actions", "wallet")
DETOUR = LEAVE | CHANGE | REMOVE | APPLY | COUPON
ANY_ACTION = UPDATE | REMOVE | FEWER | MORE | LEAVE | APPLY | CHECKOUT | CONTINUE
THIS_ADDRESS = anywhere("actions", "this_address")
NEW_ADDRESS = anywhere("actions", "new_address")
GUEST = anywhere("page", "guest")
ORDER_HISTORY = alone("actions", "order_history")
REGISTER = anywhere("actions", "register")

PROMPT = at_start("choices", "prompt")
TERMS = anywhere("choices", "terms")
MARKETING = anywhere("choices", "marketing")
EXTRA = anywhere("choices", "extra")
SUBSCRIPTION = anywhere("choices", "subscription") & ~MARKETING
NOTHING = anywhere("choices", "nothing")
DECLINES = at_start("choices", "nothing") | (NOTHING & ~EXTRA & ~SUBSCRIPTION)
OPTIONAL = anywhere("choices", "optional")
SIZE = anywhere("choices", "size")
PAYMENT = anywhere("choices", "payment")
DELIVERY = anywhere("choices", "delivery")
METHOD_OF_DELIVERY = alone("choices", "delivery")
PLACE = anywhere("choices", "place")
BILLING = anywhere("choices", "billing")
SAME_ADDRESS = anywhere("choices", "same_address")
OTHER_ADDRESS = anywhere("choices", "other_address")
NO_VARIANT = anywhere("choices", "no_variant")
SHOW = at_start("actions", "view") | alone("controls", "records")
FREE = alone("choices", "free")

REVIEW = anywhere("verbs", "reviews")
REVIEW_FOLLOWS = anywhere("notices", "review_next")
SUBMIT = anywhere("actions", "submit")
SUCCESS = anywhere("notices", "success")
FAILURE = anywhere("notices", "failure")
CONTACT = anywhere("actions", "contact")
LOG_IN = anywhere("page", "sign_in")
LOG_OUT = anywhere("actions", "log_out")
ACCOUNT = anywhere("actions", "account")
