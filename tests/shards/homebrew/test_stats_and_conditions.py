"""A table's own names for the Stats, and its own Conditions."""

import random
import re

import pytest
from pydantic_core import to_json

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.game import GAME
from hearthtable.games.shards.homebrew.terminal import check_file
from hearthtable.kernel.dice.faces import TypedDice
from hearthtable.kernel.play import Play
from hearthtable.kernel.refusal import Refusal
from tests.shards.fights.arena import Arena
from tests.shards.general_rules import watched
from tests.shards.homebrew.files import OLD_NAMES, RENAMED
from tests.shards.random_party import play_a_while, random_party
from tests.shards.table import Table
from tests.support.scene import GM, ONE


def condition(id, name=None, move="pressure"):
    words = 'clear = "Sleep a day through."\nrally = "digs in"'
    return f'[conditions.{id}]\nname = "{name or id.title()}"\nmove = "{move}"\n{words}\n'


WEARY = condition("weary")


def off(*ids):
    return "".join(f"[conditions.{id}]\noff = true\n" for id in ids)


def test_a_renamed_stat_keeps_its_id_and_its_die():
    t = Table()
    t.load('[stats]\ncold = "Cunning"')
    assert t.told()[1:] == ["The Stat Cold is renamed Cunning."]
    t.set(t.KIT, cold=12)
    assert t.told() == ["By hand, for Kit: Cunning d6 → d12."]
    t.roll("pressure", 3, 11)
    assert [die.label for die in t.last.events[0].players.dice] == ["Action", "Cunning"]


def test_a_stat_can_be_renamed_during_a_roll_but_not_a_condition_that_is_in_it():
    t = Table(afraid=True)
    t.roll("strike", 5, 5)
    t.load('[stats]\nbrash = "Bold"\n[conditions.angry]\nname = "Furious"')
    assert "open roll" in t.would_break("load_homebrew", text='[conditions.afraid]\nmove = "ear"')


def test_random_play_with_other_names_and_conditions_never_says_an_old_one():
    t = Table()
    t.load(RENAMED)
    rng, books = random.Random(3), [*built_in().playbooks.values()]
    table = watched(random_party(rng, rng.sample(books, 3), 6, t.state.homebrew))
    said = []
    for seed in range(6):
        play_a_while(table, seed, 25)
        said.append(table.view(ONE))
    text = to_json([said, table.events]).decode()
    assert OLD_NAMES.findall(text) == []
    assert all(name in text for name in ("Bold", "Cunning", "Shaken", "Weary"))


def test_a_refusal_uses_the_tables_names():
    t = Table()
    t.load(RENAMED)
    with pytest.raises(Refusal, match="is rolled with Cunning"):
        t.kit_does("roll", move="pressure", stat="brash")
    with pytest.raises(Refusal, match="Kit is not Shaken"):
        t.kit_does("clear_condition", condition="afraid")


@pytest.mark.parametrize("id", ["weary", "take", "cold", "damage"])
def test_an_added_condition_cancels_a_hit_hinders_its_move_and_clears_whatever_its_id(id):
    t = Table()
    t.load(condition(id))
    t.harm(5)
    t.answer(ONE, f"condition:{id}")
    assert (t.kit.damage, t.kit.conditions, t.pool("pressure")) == (0, [id], "d12 d6 -2")
    t.use(f"Clear {id.title()}")
    t.set(t.KIT, **{f"condition:{id}": True, "cold": 8})
    assert (t.kit.conditions, t.pool("pressure")) == ([id], "d12 d8 -2")


def test_a_fifth_condition_takes_a_fifth_shard_if_the_ruling_allows_and_all_can_be_cleared():
    t = Table.having("small-and-loud")
    t.load(f"{WEARY}[rulings]\nmost_shards_in_use = 5")
    five = ["afraid", "angry", "hopeless", "insecure", "weary"]
    t.use_shards(*five)
    t.mark(*five, who=t.MIO)
    t.check_death_box()
    assert (len(t.kit.locks), t.mio.conditions) == (5, [])


def test_a_changed_condition_hinders_its_new_move():
    t = Table(afraid=True, angry=True)
    t.load('[conditions.afraid]\nmove = "open-up"')
    assert (t.pool("strike"), t.pool("open-up")) == ("d12 d10", "d12 d8 -4")
    (kit,) = t.section("moves", ONE)["characters"]
    assert [move["condition"] for move in kit["moves"]] == ["", "", "", "2 Conditions", ""]


def test_a_removed_condition_cannot_be_marked_or_locked():
    t = Table(shards=1)
    t.load(off("angry"))
    assert t.kit_cannot("use_shard", condition="angry") == "not_found"
    t.harm(5)
    assert t.choices(ONE) == ["take", "afraid", "hopeless", "insecure"]


def test_a_condition_that_someone_has_cannot_be_removed_unless_they_are_dead():
    t = Table(afraid=True)
    t.use_shards("angry", who=t.MIO)
    assert t.would_break("load_homebrew", text=off("afraid", "angry")).split("\n")[1:] == [
        "Mio’s shard locks Angry, which would be gone. Put it away first.",
        "Kit is Afraid, which would be gone. Clear it first.",
    ]
    t.do(GM, "set_fate", who=t.KIT, fate="dead")
    t.load(off("afraid"))
    assert t.kit.conditions == []


def test_a_foe_rallies_with_the_tables_conditions_and_its_aspect_follows_a_new_name():
    t, others = Arena(rank="villain"), off("afraid", "angry", "hopeless", "insecure")
    t.load(WEARY + others)
    t.fell()
    t.answer(GM, "rally_weary")
    assert "Oni is Weary, and digs in." in t.told()
    t.load(condition("weary", "Spent") + others)
    assert t.aspects_on(t.ONI) == ["Spent"]
    t.fell()
    assert t.choices(GM) == ["dead", "fled", "captured"]
    t.set(t.ONI, **{"condition:weary": False})
    assert t.aspects_on(t.ONI) == []


def test_a_travelling_character_leaves_behind_a_condition_that_the_new_table_lacks():
    t = Table()
    t.load(RENAMED)
    t.mark("afraid", "weary")
    belongings = GAME.transfer.pack(t.sight(GM), t.KIT)
    assert "Bold d10, Kind d8, Wise d6, Cunning d6" in GAME.transfer.describe(belongings)
    GAME.transfer.unpack(play := Play(GAME, Table().state, GM, {}, TypedDice()), belongings)
    assert belongings.character.conditions == ["afraid"]
    assert "leaves behind the Conditions" in play.events[0].players.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[stats]\ncold = " brash"', "line 2, stats.cold: Two Stats would be called “brash”."),
        (f'[stats]\ncold = "{"x" * 31}"', "line 2, stats.cold:"),
        (condition("weary", "ANGRY"), "line 2, conditions.weary.name: Two Conditions would be"),
        (condition("weary", move="presure"), "Did you mean “pressure”?"),
        (off("afraid", "angry", "hopeless", "insecure"), "1 to 12 Conditions"),
        ("".join(condition(f"c{n}") for n in range(9)), "and this would be 13."),
        ("[rulings]\nequal_hit_pierce = true", "Did you mean “equal_hit_pierces”?"),
    ],
    ids=range(7),
)
def test_a_mistake_is_named_with_its_place(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        check_file("own.toml", text)
