import pytest

from openfang.web.workflows.compile.moves import Move, without_dead_ends
from openfang.web.workflows.format import Do


@pytest.mark.parametrize(
    ("role", "more", "kept"),
    [("textbox", {}, ["b"]), ("listbox", {}, ["a", "b"]), ("textbox", {"old": "a"}, ["a", "b"])],
)
def test_a_second_fill_drops_the_first_only_if_it_overwrites_it(role, more, kept):
    target = {"role": role, "name": "Rights"}
    moves = [Move(Do(do="fill", target=target, text="a")), Move(Do(do="fill", target=target, text="b", **more))]

    assert [move.step.arguments["text"] for move in without_dead_ends(moves)] == kept
