import pytest

from hearthtable.kernel.refusal import Refusal
from tests.support.scene import GM, ONE, TWO


def test_a_hidden_npc_is_masked_and_a_reveal_opens_no_earlier_line(table):
    (event,) = table.do(GM, "throw", dice=[1, 1], character="ann", target="lurker").events
    table.do(GM, "set_gm_note", on="lurker", text="Plugh")
    table.do(GM, "prepare_scene", name="Xyzzy", npcs=["lurker"])
    table.do(GM, "rename", who="lurker", name="Zzyzx the Second")
    for secret in ("Zzyzx", "Plugh", "Xyzzy", "lurker"):
        assert secret not in table.known_to(ONE)
    table.do(GM, "set_hidden", npc="lurker", hidden=False)
    assert "Zzyzx the Second" in table.known_to(ONE)
    assert "Plugh" not in table.known_to(ONE)
    assert event.gm.text == "Ann throws at Zzyzx."
    assert event.players.text == "Ann throws at Someone unseen."


@pytest.mark.parametrize(
    ("type", "field", "rest"),
    [("throw", "target", {"character": "ann"}), ("rename", "who", {"name": "X"})],
)
def test_a_hidden_npc_is_refused_exactly_as_a_missing_one_is(table, type, field, rest):
    def refusal(id):
        with pytest.raises(Refusal) as caught:
            table.do(ONE, type, **{field: id}, **rest)
        return caught.value.args

    assert refusal("lurker") == refusal("nobody")


def test_a_secret_note_or_roll_is_for_its_writer_and_the_gm(table):
    table.do(ONE, "note", text="Plugh", secret=True)
    table.do(ONE, "free_roll", dice=[77], formula="d777", secret=True)
    assert all(secret in table.known_to(ONE) for secret in ("Plugh", "d777"))
    assert all(secret not in table.known_to(TWO) for secret in ("Plugh", "d777"))


def test_braces_in_a_name_are_only_text(table):
    (event,) = table.do(ONE, "rename", who="ann", name="{0.__class__} {}").events
    assert event.players.text == "Ann is now called {0.__class__} {}."
