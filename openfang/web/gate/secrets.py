"""Recognising secrets, keeping them out of text, and typing them only where they belong."""

import base64
import html
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote, quote_plus

from openfang.core.errors import UserError
from openfang.core.hosts import host_of, is_listed
from openfang.core.secrets import SecretKind, card_numbers_in, find_secrets, placeholder
from openfang.web.scene.fields import FormField, with_kinds

SHORTEST_MASKED = 6  # a card code of 129 must not rewrite a price
_SECRET_KEY = re.compile(
    r"pass(?:word|wd|phrase|code|wort)|(?<![a-z])(?:pwd|pin|cv[cv]2?|totp|otp)(?![a-z])|card.?(?:number|num|no\b)"
    r"|mot.de.passe|contraseña|senha|wachtwoord|hasło|пароль|şifre|パスワード|密码|密碼|비밀번호",
    re.I,
)
_CARD_PROCESSORS = (
    "js.stripe.com",
    "assets.braintreegateway.com",
    "adyen.com",
    "shopifycs.com",
    "pci.shopifyinc.com",
    "squarecdn.com",
)
_ABOUT_A_SECRET = re.compile(r"policy|manager|reset|hint|rules?|page|url|link|ending|last.?(?:4|four)", re.I)
_PLACEHOLDER_ONLY = re.compile(r"\s*\{\{vault:[\w.-]+\}\}\s*")


def refuse_secrets(key: str, value: str) -> None:
    """Memory, the graph and workflows hold no passwords or card numbers."""
    named_secret = (
        _SECRET_KEY.search(key) and not _ABOUT_A_SECRET.search(key) and not _PLACEHOLDER_ONLY.fullmatch(value)
    )
    if (named_secret and value.strip()) or find_secrets(value) or card_numbers_in(key):
        raise UserError(
            "That looks like a password or a card number, and those are never remembered.",
            fix="Keep it in the vault: `openfang vault set NAME --origin https://shop.example`.",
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
    """A secret goes only where the page will treat it as one, never into a search box or a message."""
    match kind:
        case "password":
            return bool(field.purposes & {"password", "pin"})
        case "totp" | "code":
            is_code_box = field.size == 1 or bool(re.search(r"code|token", field.wording, re.I))
            return "one_time" in field.purposes or (is_code_box and not field.purposes & {"aside", "delivery"})
        case "card" | "card_code":
            return kind in field.purposes
        case "text":
            return "aside" not in field.purposes
        case "cookie":
            return False


def part_for(field: FormField, value: str) -> str:
    """A card's expiry is stored as one value, and many forms ask for its month and its year apart."""
    expiry = re.fullmatch(r"(\d\d?) ?/ ?(?:20)?(\d\d)", value)
    kind = with_kinds([field])[0].kind
    if expiry and kind == "cc-exp-month":
        return expiry[1].zfill(2)
    if expiry and kind == "cc-exp-year":
        takes_two_digits = field.size == 2 or re.fullmatch(r"\d\d", field.shown)
        return expiry[2] if takes_two_digits else f"20{expiry[2]}"
    return value


def is_card_processor(origin: str) -> bool:
    """Shops embed their card fields from these, so a card that is bound to a shop may be typed there."""
    return origin.startswith("https:") and is_listed(host_of(origin), _CARD_PROCESSORS)


def mask(text: str, secrets: Mapping[str, str], *, beginnings: bool = False) -> str:
    """Replace each long value, in any spelling that a page or a URL gives it, with the placeholder of its name.

    A page that logs each keystroke gives away a value's `beginnings` as well.
    """
    for name, value in sorted(secrets.items(), key=lambda secret: -len(secret[1])):
        if len(value) >= SHORTEST_MASKED:
            text = _spellings(value).sub(placeholder(name), text)
    for name, value in secrets.items() if beginnings else ():
        for length in range(len(value) - 1, SHORTEST_MASKED - 1, -1):
            text = text.replace(value[:length], placeholder(name))
    return text


@lru_cache(maxsize=256)
def _spellings(value: str) -> re.Pattern[str]:
    digits = re.sub(r"[ -]", "", value)
    if digits.isdecimal():
        return re.compile(r"(?<!\d)" + r"(?:[ +-]|%20)?".join(digits) + r"(?!\d)")
    encoded = base64.b64encode(value.encode()).decode()
    forms = {value, html.escape(value), html.escape(value, quote=False), json.dumps(value)[1:-1], encoded}
    forms |= {quote(value), quote_plus(value)}
    # Browsers and servers differ in which characters they percent-encode.
    loosely = "".join(
        re.escape(char)
        if char.isascii() and char.isalnum()
        else f"(?:{re.escape(char)}|(?i:{_percent(char)}){'|[+]' * (char == ' ')})"
        for char in value
    )
    return re.compile("|".join([*map(re.escape, sorted(forms, key=len, reverse=True)), loosely]))


def _percent(char: str) -> str:
    return "".join(f"%{byte:02X}" for byte in char.encode())
