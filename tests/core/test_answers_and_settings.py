import pytest

from openfang.core.answers import checkbox_state, is_yes, setting_state


@pytest.mark.parametrize("word", ["true", "on", "1", "checked", "agree", "Accept"])
def test_a_word_that_ticks_a_checkbox_approves_no_payment(word):
    assert checkbox_state(word) is True
    assert not is_yes(word)


@pytest.mark.parametrize("word", ["false", "no", "OFF", "0"])
def test_the_same_words_turn_off_a_setting_and_a_checkbox(word):
    assert setting_state(word) is False
    assert checkbox_state(word) is False


def test_other_words_set_nothing():
    assert setting_state("checked") is None
    assert checkbox_state("maybe") is None
