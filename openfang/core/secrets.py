"""Finding secrets in what people write, and keeping them out of text."""

import base64
import html
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import quote, quote_plus

from openfang.core import secret_words
from openfang.core.errors import UserError
from openfang.core.secret_words import in_names
from openfang.core.words import spell_out, tokens

SecretKind = Literal["password", "totp", "code", "card", "card_code", "text", "cookie"]

PLACEHOLDER = re.compile(r"\{\{\s*vault:([\w.-]+)\s*\}\}")

_CARD_NUMBER = re.compile(r"(?<![\d/=#-])[2-6]\d{3}(?:[ -]?\d){9,15}(?!\d)|(?<==)[2-6]\d{3}(?:[ -]?\d){9,15}(?!\d)")
_ISSUERS = re.compile(r"4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7]|6\d|35)\d{14,17}|3[47]\d{13}|3[0689]\d{12}")
_NOT_A_CARD = re.compile(r"(?:order|tracking|parcel|invoice|reference|isbn|ean|imei)\D{0,16}$", re.I)
_VALUE = r"""(?:"(?P<double>[^"\n]+)"|'(?P<single>[^'\n]+)'|`(?P<tick>[^`\n]+)`|(?P<bare>\S+))"""
_PASSWORD = re.compile(
    rf"(?:{secret_words.PASSWORD}|{secret_words.PASSCODE})"
    rf"(?P<is>(?: for \S+)?(?:\s*[:=：]\s*|\s+(?:is|ist|est|es):?\s+|は)|\s+){_VALUE}",
    re.I,
)
_LOGIN_PAIR = re.compile(
    rf"(?:log ?in|sign ?in|credentials)\b[^\n]{{0,80}}?\S+@\S+\.\w+(?:\s+/\s+|:(?=\S)){_VALUE}", re.I
)
_CODES: dict[SecretKind, re.Pattern[str]] = {
    "totp": re.compile(
        rf"(otpauth://\S+)|(?i:{secret_words.SECOND_FACTOR}|authenticator)[^\n]{{0,20}}?\b([A-Z2-7]{{16,}})\b"
    ),
    "card_code": re.compile(rf"\b{secret_words.CARD_CODE}\b\D{{0,6}}(\d{{3,4}})\b", re.I),
    "code": re.compile(rf"\b{secret_words.ONE_TIME_CODE}\D{{0,6}}(\d{{4,8}})\b", re.I),
}
_SECURITY_CODE = re.compile(rf"\b{secret_words.SECURITY_CODE}\b\D{{0,6}}(\d{{3,4}})\b", re.I)
_SHORTEST_ODD_PASSWORD = 6
# What follows "the password is" in a remark about a password.
_REMARKS = {
    "not",
    "wrong",
    "incorrect",
    "correct",
    "required",
    "missing",
    "in",
    "stored",
    "saved",
    "the",
    "expired",
}
SHORTEST_MASKED = 6  # a card code of 129 must not rewrite a price
_WORDS_IN_KEY = in_names(
    secret_words.PASSWORD,
    secret_words.PASSCODE,
    secret_words.CARD_NUMBER,
    secret_words.ONE_TIME_CODE,
    secret_words.BACKUP_CODE,
    secret_words.SECURITY_CODE,
)
_WHOLE_WORDS_IN_KEY = in_names(secret_words.CARD_CODE, secret_words.OTP, "pin")  # "shipping" holds no PIN
_SECRET_KEY = re.compile(rf"{_WORDS_IN_KEY}|(?<![a-z]){_WHOLE_WORDS_IN_KEY}(?![a-z])", re.I)
_PROGRAM_KEY = re.compile(secret_words.PROGRAM_KEY)
_LOGIN_IN_URL = re.compile(r"://[^/\s]+@")
_ABOUT_A_SECRET = re.compile(r"policy|manager|reset|hint|rules?|page|url|link|ending|last.?(?:4|four)", re.I)
_PLACEHOLDER_ONLY = re.compile(r"\s*\{\{vault:[\w.-]+\}\}\s*")


@dataclass(frozen=True)
class FoundSecret:
    kind: SecretKind
    value: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.value)


def placeholder(name: str) -> str:
    return f"{{{{vault:{name}}}}}"


def is_card_number(text: str) -> bool:
    """Whether the text has a card issuer's prefix and length, and passes the Luhn check."""
    digits = re.sub(r"[ -]", "", text)
    if not _ISSUERS.fullmatch(digits):
        return False
    terms = (int(digit) * (1 + position % 2) for position, digit in enumerate(reversed(digits)))
    return sum(term - 9 if term > 9 else term for term in terms) % 10 == 0


def card_numbers_in(text: str) -> list[FoundSecret]:
    found = []
    for match in _CARD_NUMBER.finditer(text):
        # An expiry or a card code may follow the number with only a space between.
        ends = [len(match[0]), *(gap.start() for gap in reversed([*re.finditer("[ -]", match[0])]))]
        number = next((match[0][:end] for end in ends if is_card_number(match[0][:end])), None)
        if number and not _NOT_A_CARD.search(text[max(match.start() - 30, 0) : match.start()]):
            found.append(FoundSecret("card", number, match.start()))
    return found


def find_secrets(text: str) -> list[FoundSecret]:
    """Find the secrets that a text's wording or their own form gives away, in order and never overlapping."""
    cards = card_numbers_in(text)
    found = [*cards, *_passwords_in(text)]
    if cards:  # without one, a security code may be a door's
        found += _codes_in(text, "card_code", _SECURITY_CODE)
    for kind, pattern in _CODES.items():
        found += _codes_in(text, kind, pattern)
    apart: list[FoundSecret] = []
    placeholders = [range(*match.span()) for match in PLACEHOLDER.finditer(text)]
    for secret in sorted(found, key=lambda secret: secret.start):
        overlaps = apart and secret.start < apart[-1].end
        if not overlaps and not any(secret.start in span for span in placeholders):
            apart.append(secret)
    return apart


def _passwords_in(text: str) -> Iterator[FoundSecret]:
    for match in [*_PASSWORD.finditer(text), *_LOGIN_PAIR.finditer(text)]:
        group = next(name for name in ("double", "single", "tick", "bare") if match[name])
        value = re.sub(r"[.,;]$", "", match[group]) if group == "bare" else match[group]
        if not value or "{{" in value:
            continue
        is_announced = group != "bare" or match.groupdict().get("is", ":").strip()  # by quotes, "is" or a colon
        if _looks_like_password(value) or (is_announced and value.lower() not in _REMARKS):
            yield FoundSecret("password", value, match.start(group))


def _looks_like_password(value: str) -> bool:
    is_plain_word = re.fullmatch(r"[^\W\d_]+[?!:)]?", value)
    return len(value) >= _SHORTEST_ODD_PASSWORD and not is_plain_word and "://" not in value


def _codes_in(text: str, kind: SecretKind, pattern: re.Pattern[str]) -> Iterator[FoundSecret]:
    for match in pattern.finditer(text):
        group = match.lastindex or 0
        yield FoundSecret(kind, match[group], match.start(group))


def is_secret(key: str, value: str) -> bool:
    """Whether the key names a password, a code or a card, or either holds one."""
    names_a_secret = _SECRET_KEY.search(key) and not _ABOUT_A_SECRET.search(key)
    has_value = value.strip() and not _PLACEHOLDER_ONLY.fullmatch(value)
    return bool((names_a_secret and has_value) or find_secrets(value) or card_numbers_in(key))


def is_credential(name: str, value: str) -> bool:
    """Whether a setting may be a secret, or something that a program signs in with. In doubt it is."""
    words = " ".join(tokens(spell_out(name)))
    return bool(
        _SECRET_KEY.search(name) or _PROGRAM_KEY.search(words) or _LOGIN_IN_URL.search(value) or find_secrets(value)
    )


def refuse_secrets(key: str, value: str) -> None:
    """Raise for a secret. Memory, the graph and workflows store none."""
    if is_secret(key, value):
        raise UserError(
            "That looks like a password or a card number, and those are never remembered.",
            fix="Keep it in the vault: `openfang vault set NAME --origin https://shop.example`.",
        )


def mask(text: str, names: Mapping[str, str], *, beginnings: bool = False) -> str:
    """Replace each long value, in any spelling that a page or a URL gives it, with the placeholder of its name.

    `names` is by value, since a name may have had several. A page that logs each keystroke gives away a value's
    `beginnings` as well.
    """
    values = sorted((value for value in names if len(value) >= SHORTEST_MASKED), key=len, reverse=True)
    for value in values:
        text = _spellings(value).sub(placeholder(names[value]), text)
    if not beginnings:
        return text
    for value in values:
        for length in range(len(value) - 1, SHORTEST_MASKED - 1, -1):
            text = text.replace(value[:length], placeholder(names[value]))
    return text


@lru_cache(maxsize=256)
def _spellings(value: str) -> re.Pattern[str]:
    digits = re.sub(r"[ -]", "", value)
    if digits.isdecimal():
        return re.compile(r"(?<!\d)" + r"(?:[ +-]|%20)?".join(digits) + r"(?!\d)")
    encoded = base64.b64encode(value.encode()).decode()
    forms = {value, html.escape(value), html.escape(value, quote=False), json.dumps(value)[1:-1], encoded}
    forms |= {quote(value), quote_plus(value)}
    loosely = "".join(map(_plain_or_encoded, value))
    return re.compile("|".join([*map(re.escape, sorted(forms, key=len, reverse=True)), loosely]))


def _plain_or_encoded(char: str) -> str:
    """Return a pattern for one character. Browsers and servers differ in which ones they percent-encode."""
    if char.isascii() and char.isalnum():
        return char
    encoded = "".join(f"%{byte:02X}" for byte in char.encode())
    forms = [re.escape(char), f"(?i:{encoded})"]
    if char == " ":
        forms.append("[+]")
    return f"(?:{'|'.join(forms)})"
