import pytest

from openfang.core.secret_answers import looks_like_credentials, secrets_in_answer

PASSWORD = "What is your password?"


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        (PASSWORD, "swordfish", [("password", "swordfish")]),
        (PASSWORD, "correct horse battery staple", [("password", "correct horse battery staple")]),
        (PASSWORD, "p@ss.word", [("password", "p@ss.word")]),
        (PASSWORD, "Sure, it's swordfish", [("password", "swordfish")]),
        (PASSWORD, 'I think "open sesame"', [("password", "open sesame")]),
        (PASSWORD, "Use Hunter2! and then the blue one", [("password", "Hunter2!")]),
        (PASSWORD, "the password is hunter2", [("password", "hunter2")]),
        ("Wie lautet das Passwort?", "geheim", [("password", "geheim")]),
        ("Your email and password?", "ada@example.com / swordfish", [("password", "swordfish")]),
        ("What is the PIN?", "4821", [("password", "4821")]),
        ("What is the verification code?", "123 456", [("code", "123 456")]),
        ("Card and CVC?", "4242 4242 4242 4242, 12/2030, 737", [("card", "4242 4242 4242 4242"), ("card_code", "737")]),
        ("Your email and password?", "ada@example.com", []),
        (PASSWORD, "I don't know it, check out as a guest", []),
        (PASSWORD, "username ada99, swordfish", [("password", "swordfish")]),
        (PASSWORD, "username: ada99", []),
        (PASSWORD, "skip", []),
        (PASSWORD, "{{vault:shop}}", []),
        ("Shall I reset your password?", "yes", []),
        ("Which password manager?", "Bitwarden", []),
        ("Which size?", "XL-2", []),
    ],
)
def test_the_question_tells_what_in_its_answer_is_secret(question, answer, expected):
    found = secrets_in_answer(question, answer)
    assert [(secret.kind, secret.value) for secret in found] == expected
    assert all(answer.startswith(secret.value, secret.start) for secret in found)


def test_after_a_sign_in_a_chat_tells_credentials_from_a_new_request():
    assert all(map(looks_like_credentials, ["swordfish", "ada hunter2", "ada@example.com / swordfish"]))
    assert not any(map(looks_like_credentials, ["no", "buy PS5", "https://shop.example", "What is in my cart?"]))
