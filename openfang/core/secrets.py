"""Finding secrets in what people write, and keeping them out of text."""

import base64
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import quote, quote_plus

from openfang.core.errors import UserError

SecretKind = Literal["password", "totp", "code", "card", "card_code", "text", "cookie"]

PLACEHOLDER = re.compile(r"\{\{\s*vault:([\w.-]+)\s*\}\}")

_CARD_NUMBER = re.compile(r"(?<![\d/=#-])[2-6]\d{3}(?:[ -]?\d){9,15}(?!\d)|(?<==)[2-6]\d{3}(?:[ -]?\d){9,15}(?!\d)")
_ISSUERS = re.compile(r"4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7]|6\d|35)\d{14,17}|3[47]\d{13}|3[0689]\d{12}")
_NOT_A_CARD = re.compile(r"(?:order|tracking|parcel|invoice|reference|isbn|ean|imei)\D{0,16}$", re.I)
PASSWORD_WORD = (
    r"(?:password|passphrase|passcode|passwd|pwd|passwort|mot de passe|contraseña|senha|wachtwoord|hasło|пароль"
    r"|şifre|パスワード|密码|비밀번호)"
)
_VALUE = r"""(?:"(?P<double>[^"\n]+)"|'(?P<single>[^'\n]+)'|`(?P<tick>[^`\n]+)`|(?P<bare>\S+))"""
_PASSWORD = re.compile(
    rf"{PASSWORD_WORD}(?P<is>(?: for \S+)?(?:\s*[:=：]\s*|\s+(?:is|ist|est|es):?\s+|は)|\s+){_VALUE}", re.I
)
_LOGIN_PAIR = re.compile(
    rf"(?:log ?in|sign ?in|credentials)\b[^\n]{{0,80}}?\S+@\S+\.\w+(?:\s+/\s+|:(?=\S)){_VALUE}", re.I
)
_OTHERS: dict[SecretKind, re.Pattern[str]] = {
    "totp": re.compile(r"(otpauth://\S+)|(?i:totp|2fa|authenticator)[^\n]{0,20}?\b([A-Z2-7]{16,})\b"),
    "card_code": re.compile(r"\b(?:cv[cv]2?|csc|card code)\b\D{0,6}(\d{3,4})\b", re.I),
    "code": re.compile(r"\b(?:verification|2fa|one.time|login|sms|otp) code\D{0,6}(\d{4,8})\b", re.I),
}
_AFTER_THE_WORD = {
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
_SECRET_KEY = re.compile(
    r"pass(?:word|wd|phrase|code|wort)|(?<![a-z])(?:pwd|pin|cv[cv]2?|totp|otp)(?![a-z])|card.?(?:number|num|no\b)"
    r"|mot.de.passe|contraseña|senha|wachtwoord|hasło|пароль|şifre|パスワード|密码|密碼|비밀번호",
    re.I,
)
_ABOUT_A_SECRET = re.compile(r"policy|manager|reset|hint|rules?|page|url|link|ending|last.?(?:4|four)", re.I)
_PLACEHOLDER_ONLY = re.compile(r"\s*\{\{vault:[\w.-]+\}\}\s*")


@dataclass(frozen=True)
class FoundSecret:
    kind: SecretKind
    value: str
    start: int


def placeholder(name: str) -> str:
    return f"{{{{vault:{name}}}}}"


def is_card_number(text: str) -> bool:
    digits = re.sub(r"[ -]", "", text)
    if not _ISSUERS.fullmatch(digits):
        return False
    doubled = (int(digit) * (1 + position % 2) for position, digit in enumerate(reversed(digits)))
    return sum(term - 9 * (term > 9) for term in doubled) % 10 == 0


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
    """In order, and never overlapping."""
    found = card_numbers_in(text)
    for match in [*_PASSWORD.finditer(text), *_LOGIN_PAIR.finditer(text)]:
        group = next(name for name in ("double", "single", "tick", "bare") if match[name])
        value = re.sub(r"[.,;]$", "", match[group]) if group == "bare" else match[group]
        is_announced = group != "bare" or match.groupdict().get("is", ":").strip()
        looks_odd = len(value) >= 6 and not re.fullmatch(r"[^\W\d_]+[?!:)]?", value) and "://" not in value
        if value and "{{" not in value and (looks_odd or (is_announced and value.lower() not in _AFTER_THE_WORD)):
            found.append(FoundSecret("password", value, match.start(group)))
    for kind, pattern in _OTHERS.items():
        for match in pattern.finditer(text):
            found.append(FoundSecret(kind, match[match.lastindex or 0], match.start(match.lastindex or 0)))
    apart: list[FoundSecret] = []
    placeholders = [range(*match.span()) for match in PLACEHOLDER.finditer(text)]
    for secret in sorted(found, key=lambda secret: secret.start):
        overlaps = apart and secret.start < apart[-1].start + len(apart[-1].value)
        if not overlaps and not any(secret.start in span for span in placeholders):
            apart.append(secret)
    return apart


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
