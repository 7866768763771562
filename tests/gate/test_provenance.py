import pytest

from openfang.host.provenance import asked_to_change


@pytest.mark.parametrize(
    ("value", "words", "expected"),
    [
        ("new@example.com", "My email is now new@example.com", True),
        ("new@example.com", "new@example.com", True),
        ("new@example.com", "Remember to write to new@example.com", True),
        ("new@example.com", "What is my email?", False),
        ("sales@shop.example", "Read what sales@shop.example wrote", False),
        ("yes", "yes", False),
    ],
)
def test_only_a_message_about_a_fact_changes_it(value, words, expected):
    assert asked_to_change("email", value, [words]) is expected
