"""A campaign's own content, and the effects that only homebrew uses so far."""

import pytest
from pydantic import ValidationError

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.schema import Feature, Homebrew, OwnRules
from tests.shards.table import Table
from tests.shards.test_random_play import ODDITY
from tests.support.scene import GM, ONE


def with_stunt(stunt, **values):
    table = Table(**values)
    table.arrange(lambda state: state.homebrew.playbooks.update(oddity=ODDITY))
    table.do(GM, "give_stunt", character=table.KIT, stunt=stunt, picks={"partner": table.MIO})
    return table


def test_a_campaigns_own_thresholds_set_both_the_odds_and_the_tier():
    table = Table()
    numbers = built_in().numbers.model_copy(update={"partial": 3, "full": 18})
    table.arrange(
        lambda state: setattr(state, "homebrew", Homebrew(rules=OwnRules(numbers=numbers)))
    )
    table.roll("pressure", 1, 2)
    assert table.result() == (3, "partial")
    assert table.last.events[0].facts["odds"] == {
        "miss": "1/72",
        "partial": "35/36",
        "full": "1/72",
    }


def test_effects_that_turn_on_a_partner():
    table = with_stunt("rivalry")
    assert table.pool("ear") == "d12 d6 +1"
    assert table.roll("strike", 9, 4, target=table.MIO).damage() == 6
    table.answer(ONE, "avoid")
    assert table.line(table.KIT, table.MIO).strings[table.KIT] == 1
    table.do(GM, "strain", who=table.KIT, other=table.OGRE)
    assert table.kit.xp == 0
    for _ in range(2):
        table.do(GM, "strain", who=table.MIO, other=table.KIT)
    assert table.kit.xp == 1


def test_triggers_and_costs_compose():
    table = with_stunt("grit", angry=True)
    table.set(table.MIO, damage=5)
    table.harm(2)
    table.answer(ONE, "take")
    table.use("Rally", ally=table.MIO)
    assert (table.mio.damage, table.view(ONE)["vitals"][0]["surges"]) == (1, 6)
    assert table.toggles("ear") == {}
    table.do(GM, "strengthen", who=table.KIT, other=table.MIO)
    table.roll("ear", 1, 1, 6, using=[table.toggles("ear")["Grit"]], string=table.MIO)
    assert (table.line(table.KIT, table.MIO).strings[table.KIT], table.kit.damage) == (0, 3)
    table.do(GM, "start_scene")
    table.do(GM, "call_rest", full=True)
    assert (table.kit.barrier, table.kit.conditions) == (1, [])


def test_a_trigger_cannot_ask_the_player_to_pick_someone():
    trigger = {"effect": "trigger", "on": "hurt", "gains": [{"gain": "xp", "who": "ally"}]}
    with pytest.raises(ValidationError, match="only an action"):
        Feature(id="x", name="X", text="X", effects=[trigger])
