"""Which form fields a secret may be typed into."""

import re

from openfang.core.hosts import host_of, is_listed
from openfang.core.secrets import SecretKind
from openfang.web.scene.fields import FormField, with_kinds

_CARD_PROCESSORS = (
    "js.stripe.com",
    "assets.braintreegateway.com",
    "adyen.com",
    "shopifycs.com",
    "pci.shopifyinc.com",
    "squarecdn.com",
)


def secret_kind(field: FormField) -> SecretKind | None:
    """What kind of secret anything typed into this field is."""
    kinds: dict[str, SecretKind] = {
        "card": "card",
        "card_code": "card_code",
        "one_time": "code",
        "password": "password",
        "pin": "password",
    }
    return next((kind for purpose, kind in kinds.items() if purpose in field.purposes), None)


def fits(kind: SecretKind, field: FormField) -> bool:
    """Whether the page will treat this kind of secret as one in this field. A search box or a message never fits."""
    match kind:
        case "password":
            return bool(field.purposes & {"password", "pin"})
        case "totp" | "code":
            if "one_time" in field.purposes:
                return True
            is_code_box = field.is_box or bool(re.search(r"code|token", field.wording, re.I))
            return is_code_box and not field.purposes & {"aside", "delivery"}
        case "card" | "card_code":
            return kind in field.purposes
        case "text":
            return "aside" not in field.purposes
        case "cookie":
            return False


def part_for(field: FormField, value: str) -> str:
    """Return the part of a value that the field asks for: many forms take an expiry's month and year apart."""
    expiry = re.fullmatch(r"(\d\d?) ?/ ?(?:20)?(\d\d)", value)
    kind = with_kinds([field])[0].kind
    if expiry and kind == "cc-exp-month":
        return expiry[1].zfill(2)
    if expiry and kind == "cc-exp-year":
        takes_two_digits = field.size == 2 or re.fullmatch(r"\d\d", field.shown)
        return expiry[2] if takes_two_digits else f"20{expiry[2]}"
    return value


def is_card_processor(origin: str) -> bool:
    """Whether shops embed their card fields from this origin, so that a shop's card may be typed there."""
    return origin.startswith("https:") and is_listed(host_of(origin), _CARD_PROCESSORS)
