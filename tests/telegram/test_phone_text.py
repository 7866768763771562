from hypothesis import given, seed, settings
from hypothesis import strategies as st

from openfang.core.text import markdown_text, one_line
from openfang.telegram.phone_text import phone_text, utf16_length


def test_a_table_becomes_a_block_for_each_row():
    table = "| Shop | Price | Stock |\n|---|---|---|\n| [A](https://a.example/x) | $3 | yes |\n| B | $4 | |"
    shown = phone_text(f"## Mugs\n\n{table}\n\n1. one\n   - two")
    assert shown.text == "Mugs\n\nA\nPrice: $3\nStock: yes\n\nB\nPrice: $4\n\n1. one\n   • two"
    assert [(shown.text[each.start : each.end], each.url) for each in shown.stretches if each.url] == [
        ("A", "https://a.example/x")
    ]


def test_what_a_page_wrote_stays_text():
    hostile = "<b>Sale</b> *now* [pay](https://evil.example) `x`"
    shown = phone_text(f"Item: {markdown_text(hostile)} [run](javascript:alert(1)) [app](tg://settings)")
    assert shown.text.startswith(f"Item: {one_line(hostile)}") and shown.stretches == []


@seed(1)
@settings(max_examples=60, deadline=None, database=None)
@given(st.lists(st.sampled_from(["word", " ", "\n\n", "😀", "**bold 😀 words**", "x" * 30]), max_size=40))
def test_the_parts_of_a_long_text_fit_and_lose_nothing(pieces):
    whole = phone_text("".join(pieces))
    parts = list(whole.in_parts(21))
    assert "".join("".join(part.text for part in parts).split()) == "".join(whole.text.split())
    for part in parts:
        assert 0 < utf16_length(part.text) <= 21
        assert all(0 <= each.start < each.end <= len(part.text) for each in part.stretches)
