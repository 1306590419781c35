import pytest

from tests.support.scene import ONE


@pytest.mark.parametrize(
    ("formula", "dice", "total"),
    [
        ("2d6+1", [3, 4], 8),
        (" 2 D6 + 1 ", [3, 4], 8),
        ("２ｄ６＋１", [3, 4], 8),
        ("d20−d4-2", [10, 3], 5),
        ("-d4", [2], -2),
    ],
)
def test_a_free_roll_adds_up(table, formula, dice, total):
    (event,) = table.do(ONE, "free_roll", dice=dice, formula=formula).events
    assert event.players.text.endswith(f": {total}")


@pytest.mark.parametrize(
    "formula", ["six", "2d", "5", "d1", "0d6", "201d6", "150d6+51d6", "d1001", "2d6 1", "2d6++1"]
)
def test_a_formula_that_is_not_dice_is_refused(table, formula):
    assert table.refused(ONE, "free_roll", formula=formula) == "bad_formula"


def test_pasted_text_is_the_same_as_clean_text(table):
    (event,) = table.do(ONE, "note", text="\ufeff  One\r\nTwo\x00\x1b \r\n").events
    assert event.players.text == "One\nTwo"
    table.do(ONE, "rename", who="ann", name="  桔梗 \t\n Kit\ufeff")
    assert table.state.characters["ann"].name == "桔梗 Kit"


@pytest.mark.parametrize("text", ["", " \r\n", "x" * 20_001, 5, None], ids=range(5))
def test_a_note_needs_text_within_the_limit(table, text):
    assert table.refused(ONE, "note", text=text) == "malformed"
