import re

import pytest

from openfang.core.errors import UserError
from openfang.core.field_kinds import kind_of_words
from openfang.core.secret_answers import secrets_in_answer
from openfang.core.secrets import find_secrets, refuse_secrets
from openfang.host.schedule.watches.judge import _is_sign_in
from openfang.host.vault.vault import _guess_kind
from openfang.web.engine.request_log import _SECRET_NAME
from openfang.web.workflows.compile.sign_in import _CARD

PASSWORDS = [
    *("password", "passwd", "pwd", "passphrase", "Passwort", "Kennwort", "mot de passe", "contraseña", "senha"),
    *("wachtwoord", "hasło", "пароль", "şifre", "パスワード", "密码", "密碼", "비밀번호"),
]
CARD_NUMBERS = ["card number", "card no", "cc num", "Kartennummer", "numéro de carte", "número de la tarjeta"]
CARD_CODES = [
    *("CVV", "CVC", "CVV2", "CVN", "CCV", "CSC", "card code", "card security code", "card verification value"),
    *("Prüfnummer", "cryptogramme"),
]
ONE_TIME_CODES = [
    f"{word} code"
    for word in ("OTP", "TOTP", "2FA", "MFA", "one-time", "verification", "authentication", "authenticator", "SMS")
]
OTHERS = ["passcode", "login code", "backup code", "recovery code", "security code", "Sicherheitscode"]


def found(secrets):
    return [(secret.kind, secret.value) for secret in secrets]


@pytest.mark.parametrize("joint", ["_", "-", ""])
@pytest.mark.parametrize("word", [*PASSWORDS, *CARD_NUMBERS, *CARD_CODES, *ONE_TIME_CODES, *OTHERS])
def test_a_value_under_a_secrets_name_is_neither_remembered_nor_logged(word, joint):
    name = word.replace(" ", joint)

    with pytest.raises(UserError):
        refuse_secrets(name, "x")
    assert re.fullmatch(_SECRET_NAME, name, re.IGNORECASE)


@pytest.mark.parametrize("word", PASSWORDS)
def test_a_word_for_a_password_is_known_everywhere(word):
    assert found(find_secrets(f"{word}: swordfish")) == [("password", "swordfish")]
    assert found(secrets_in_answer(f"Your {word}?", "swordfish")) == [("password", "swordfish")]
    assert kind_of_words(word) == "current-password"
    assert _guess_kind(f"mail-{word}", "swordfish") == "password"
    assert _is_sign_in(f"Log in. {word}")


@pytest.mark.parametrize("word", CARD_NUMBERS)
def test_a_word_for_a_card_number_is_known_everywhere(word):
    assert kind_of_words(word) == "cc-number"
    assert _CARD.search(word)


@pytest.mark.parametrize("word", CARD_CODES)
def test_a_word_for_a_card_code_is_known_everywhere(word):
    assert found(find_secrets(f"{word}: 123")) == [("card_code", "123")]
    assert [secret.value for secret in secrets_in_answer(f"Your {word}?", "123")] == ["123"]
    assert kind_of_words(word) == "cc-csc"
    assert _guess_kind(word.replace(" ", "-"), "123") == "card_code"
    assert _CARD.search(word)


@pytest.mark.parametrize("word", ONE_TIME_CODES)
def test_a_word_for_a_one_time_code_is_known_everywhere(word):
    assert found(find_secrets(f"{word}: 481516")) == [("code", "481516")]
    assert found(secrets_in_answer(f"Your {word}?", "481516")) == [("code", "481516")]
    assert kind_of_words(word) == "one-time-code"


def test_a_security_code_beside_a_card_number_is_the_cards():
    secrets = find_secrets("4111 1111 1111 1111, security code 123")

    assert found(secrets) == [("card", "4111 1111 1111 1111"), ("card_code", "123")]


def test_six_digits_are_a_one_time_code_though_the_question_names_the_card():
    assert found(secrets_in_answer("What is the card verification code?", "481516")) == [("code", "481516")]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("booking", "confirmation code 481516"),
        ("delivery", "the gate's security code is 4815"),
        ("shop_2fa", "by SMS"),
        ("credit card", "the blue Visa"),
        ("cid", "1042"),
        ("frying pan", "28 cm"),
        ("promo_code", "SPRING"),
    ],
)
def test_a_word_with_another_sense_names_no_secret(key, value):
    assert refuse_secrets(key, value) is None
