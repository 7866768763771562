import pytest

from openfang.core.json_text import parse_json


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('```json\n["secret"]\n```', "line 1, column 1: delete the ```"),
        ('[\n// mine\n"secret"]', "line 2, column 1: JSON has no comments"),
        ("['secret']", "straight double quotes"),
        ('{"a": "secret", }', "delete the comma"),
        ('["secret", True]', "lower case"),
        ('["secret"', "ends too early"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_quoted(text, said):
    with pytest.raises(ValueError, match=said) as refused:
        parse_json(text)

    assert "secret" not in str(refused.value)


def test_a_byte_order_mark_is_no_mistake():
    assert parse_json("\ufeff[1]") == [1]
