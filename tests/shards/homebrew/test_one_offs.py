"""A move that the Demon Lord makes up for one scene."""

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import Homebrew
from tests.shards.table import Table
from tests.support.scene import GM, ONE, TWO


def first_move(t, actor):
    return t.section("moves", actor)["characters"][0]["moves"][0]["name"]


def test_it_needs_only_a_name_and_is_for_those_who_are_named_until_the_scene_ends():
    t = Table()
    (id,) = t.do(GM, "add_one_off", name="Leap", stat="cold", characters=[t.KIT]).made[:1]
    assert (first_move(t, ONE), first_move(t, TWO)) == ("Leap", "Strike With Conviction")
    assert t.refused(TWO, "roll", character=t.MIO, move=id) == "not_their_move"
    assert t.refused(GM, "add_one_off", name=" LEAP") == "name_taken"
    assert t.state.homebrew == Homebrew()
    t.kit_does("draft_roll", move=id)
    assert [line["totals"] for line in t.section("draft", ONE)["outcomes"]] == ["9–12", "13+"]
    t.roll(id, 6, 4)
    assert "open roll of Leap" in t.would_break("remove_one_off", move=id)
    assert "The one-off move Leap ends." in t.confirmation("End the scene")
    t.do(GM, "end_scene")
    assert "Kit partly succeeds: You do it, at a price." in t.told()
    assert t.kit_cannot("roll", move=id) == "not_found"


def test_one_that_is_kept_joins_the_rules_under_an_id_of_its_own():
    t = Table()
    for name in ("Strike", "跳ぶ", "飛ぶ", "One Off"):
        id = t.do(GM, "add_one_off", name=name, miss="You fall.", characters=[t.MIO]).made[0]
        t.do(GM, "keep_one_off", move=id)
    t.new_scene()
    first, *others = content_of(t.state).own.moves
    assert (first, [id[0] for id in others]) == ("strike-2", ["x"] * 3)
    assert t.roll(others[0], 1, 1, stat="cold").card(t.sight(ONE))["words"] == "You fall."


def test_one_for_a_character_who_is_deleted_does_not_pass_to_everyone():
    t = Table()
    t.do(GM, "add_one_off", name="Leap", characters=[t.MIO])
    t.do(GM, "remove_person", who=t.MIO)
    assert t.state.one_offs == {}
