"""What the foes, numbers and open questions of a campaign of format 1 become."""

import gzip
import json
from pathlib import Path

import pytest

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.homebrew.files import file_of
from hearthtable.games.shards.sheet.npcs import npc_limit
from hearthtable.table.formats import upgraded_state
from tests.shards.table import Table
from tests.support.scene import GM

EXPORT = Path(__file__).parents[2] / "keeping/fixtures/format-1/shards.json.gz"
OLD_NUMBERS = dict(list(built_in().numbers)[:20])
BLOW = {"amount": 3, "size": 6, "purifying": False, "attacker": None, "divertible": False}


@pytest.fixture
def old():
    state = json.loads(gzip.decompress(EXPORT.read_bytes()))["state"]
    state["prompts"] = {}
    return state


def add(old, name, **fields):
    old["aside"]["serial"] += 1
    id, model = f"n{old['aside']['serial']}", next(iter(old["npcs"].values()))
    plain = {"rank": "major", "threat": 8, "damage": 0, "shards": 0, "conditions": [], "armor": 0}
    plain |= {"on_map": False, "fate": "active", "limit": None, "powers": {}, "wielding": None}
    old["npcs"][id] = model | plain | {"id": id, "name": name} | fields
    if old["scene"]:
        old["scene"]["present"].append(id)
    return id


def opened(old):
    """After one command, so that whatever would follow from the upgrade has."""
    t = Table.empty()
    t.document = upgraded_state("shards", 1, old)
    t.do(GM, "set_doom", doom=0)
    return t


def limit(t, id):
    return npc_limit(t.sight(GM), t.state.npcs[id])


def test_sides_and_groups_are_worked_out(old):
    maker = next(iter(old["characters"]))
    kinds = {
        add(old, "Oni"): ("foe", ""),
        add(old, "Queen", rank="villain", on_map=True): ("foe", ""),
        add(old, "Aunt", on_map=True): ("bystander", ""),
        add(old, "Gust", rank="incarnation", on_map=True, maker=maker): ("ally", ""),
        add(old, "Dog", rank="minor", on_map=True, companion_of=maker): ("ally", ""),
        add(old, "Imp 1", rank="minor"): ("foe", "Imp"),
        add(old, "Imp 2", rank="minor"): ("foe", "Imp"),
        add(old, "Agent 9", rank="minor"): ("foe", ""),
    }
    npcs = opened(old).state.npcs
    assert {id: (npcs[id].side, npcs[id].group) for id in kinds} == kinds


def test_what_was_set_by_hand_stands_and_no_new_limit_fells_or_revives(old):
    by_hand = add(old, "Oni", limit=7, most_conditions=3)
    hurt = add(old, "Kappa", threat=12, damage=23)
    out = add(old, "Tengu", threat=4, damage=8, fate="out")
    t = opened(old)
    assert (limit(t, by_hand), t.state.npcs[by_hand].most_conditions) == (7, 3)
    assert [t.state.npcs[id].fate for id in (hurt, out)] == ["active", "out"]


@pytest.mark.parametrize(("stored", "kept"), [(25, 0), (60, 60)])
def test_a_villain_limit_stands_only_if_the_table_changed_it(old, stored, kept):
    source = f"# Ours\n[numbers]\npartial = 8\nvillain_limit = {stored}\n"
    numbers = OLD_NUMBERS | {"partial": 8, "villain_limit": stored}
    old["homebrew"] |= {"numbers": numbers, "sources": {"numbers": source}}
    homebrew = opened(old).state.homebrew
    changed = {"partial": 8, "villain_limit": kept}
    assert homebrew.rules.numbers == built_in().numbers.model_copy(update=changed)
    assert file_of(homebrew, "numbers")[1].startswith(source.replace(str(stored), str(kept)))


def test_an_open_hit_on_an_npc_can_still_be_answered(old):
    oni = add(old, "Oni", damage=15)
    hit = {"kind": "hit", "id": "q1", "move": "m1", "to": None, "who": oni, "blow": BLOW}
    old["prompts"] = {"q1": hit}
    t = opened(old)
    t.answer(GM, "rally_angry")
    assert t.state.npcs[oni].damage == 0


def test_an_open_miss_keeps_the_blow_that_it_owed(old):
    character, oni = next(iter(old["characters"])), add(old, "Oni")
    missed = {"kind": "missed", "id": "q1", "move": "m1", "to": None, "character": character}
    old["prompts"] = {"q1": missed | {"rolled": "strike", "foe": oni}}
    t = opened(old)
    t.answer(GM, "roll", dice=[8], kind="foe_answers")
    assert t.told()[0].startswith("Oni hits")
    t.answer(GM, "doom", kind="missed")
