"""Finding the secret in the answer to a question that asks for one, where no wording gives it away."""

import re

from openfang.core.answers import is_go_on, is_no, is_one_time_code, is_yes
from openfang.core.secret_words import BACKUP_CODE, CARD_CODE, ONE_TIME_CODE, OTP, PASSCODE, PASSWORD, SECURITY_CODE
from openfang.core.secrets import PLACEHOLDER, FoundSecret, SecretKind, find_secrets

_ASKS_FOR: dict[SecretKind, re.Pattern[str]] = {
    "card_code": re.compile(rf"\b{CARD_CODE}\b", re.I),
    "code": re.compile(rf"\b(?:{ONE_TIME_CODE}|{BACKUP_CODE}|{SECURITY_CODE}|{OTP}\b)", re.I),
    "password": re.compile(
        rf"(?:{PASSWORD}|{PASSCODE})(?! ?(?:manager|policy|reset|hint|rule))|\b(?:pin|credentials|log-?in details"
        r"|(?:api|access|secret) (?:key|token)|secret)\b",
        re.I,
    ),
}
_ASKS_FOR_ACCOUNT = re.compile(r"user ?name|e-?mail|account name|credentials|details", re.I)
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}")
_ACCOUNT = re.compile(rf"{_EMAIL.pattern}|(?i:\b(?:user(?: ?name)?|as)(?::| is)? \S+)|https?://\S+")
_WORD = re.compile(r"[^\s,]\S*?(?=[.,;]?(?:\s|$))")
_PLAIN_WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]*(?:['’-][a-z]+)?[?!:]?")
_QUOTED = re.compile(r"""(?<!\S)(["'`])(.+)\1(?=[.,]?(?:\s|$))""")
_LEAD_IN = re.compile(r"(?:\w+, )?(?:it['’]?s|it is|that['’]s|try|use|here it is|here you go):? (\S+?)\.?", re.I)
_PROSE = re.compile(
    r"(?<!\S)(?:i|i['’]\w+|it|it['’]s|is|the|my|you|use|try|don['’]t|not?|skip|stop|please|signed|logged|ok|okay|guest)"
    r"(?=[.,!:]?(?:\s|$))",
    re.I,
)
_REQUEST = re.compile(r"(?:open|go|visit|buy|order|add|find|search|get|check|show|watch|remember) |https?://", re.I)
_CARD_CODE_DIGITS = re.compile(r"(?<![\d/-])\d{3,4}(?![\d/-])")
_SHORTEST_IN_PROSE = 4


def secrets_in_answer(question: str, answer: str) -> list[FoundSecret]:
    """Find the secrets in an answer, in order and never overlapping. `answer` has no space around it."""
    worded = find_secrets(answer)
    asked = [kind for kind, words in _ASKS_FOR.items() if words.search(question)]
    kinds_given = {secret.kind for secret in worded}
    if not asked or kinds_given & set(asked) or PLACEHOLDER.search(answer) or _is_a_decision(answer):
        return worded
    kind = _likeliest_kind(asked, answer)
    if kind == "card_code":
        spans = [code.span() for code in _CARD_CODE_DIGITS.finditer(answer)]
    else:
        spans = _spans(answer, beside_more=bool(worded or _ASKS_FOR_ACCOUNT.search(question)))
    bare = [FoundSecret(kind, answer[start:end], start) for start, end in spans]
    apart = [secret for secret in bare if not any(_overlap(secret, other) for other in worded)]
    return sorted([*worded, *apart], key=lambda secret: secret.start)


def looks_like_credentials(message: str) -> bool:
    """Whether a message is credentials and no new request: one word, or at least as many odd words as plain ones."""
    words = message.split()
    plain = [word for word in words if _PLAIN_WORD.fullmatch(word)]
    if _REQUEST.match(message) or _is_a_decision(message):
        return False
    return len(words) == 1 or 2 * len(plain) <= len(words)


def _likeliest_kind(asked: list[SecretKind], answer: str) -> SecretKind:
    """Pick among the kinds that a question names, which are in the order of `_ASKS_FOR`."""
    if not is_one_time_code(answer):
        return asked[-1]
    if "code" in asked and not _CARD_CODE_DIGITS.search(answer):
        return "code"  # a bank's "card verification code" has six digits
    return asked[0]


def _is_a_decision(answer: str) -> bool:
    return not answer or is_yes(answer) or is_no(answer) or is_go_on(answer)


def _spans(answer: str, *, beside_more: bool) -> list[tuple[int, int]]:
    """Find where the secret stands. With `beside_more`, the answer may also hold a user name or a card number."""
    if quoted := list(_QUOTED.finditer(answer)):
        return [quoted[-1].span(2)]
    if (led_in := _LEAD_IN.fullmatch(answer)) and not _PROSE.fullmatch(led_in[1]):
        return [led_in.span(1)]
    accounts = [range(*account.span()) for account in _ACCOUNT.finditer(answer)]
    words = [word for word in _WORD.finditer(answer) if not any(word.start() in account for account in accounts)]
    if _PROSE.search(answer):
        return [word.span() for word in words if _looks_odd(word[0])]
    if beside_more or (accounts and " " in answer):
        return [word.span() for word in words if word is words[-1] or _looks_odd(word[0])]
    return [(0, len(answer))]


def _looks_odd(word: str) -> bool:
    return len(word) >= _SHORTEST_IN_PROSE and not _PLAIN_WORD.fullmatch(word)


def _overlap(one: FoundSecret, other: FoundSecret) -> bool:
    return one.start < other.end and other.start < one.end
