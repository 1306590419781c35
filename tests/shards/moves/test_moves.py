import pytest

from tests.shards.table import Table
from tests.support.scene import GM, ONE, TWO


def test_a_foe_who_goes_down_still_strikes_back():
    table = Table()
    table.set(table.OGRE, limit=5)
    table.roll("strike", 4, 5)
    table.answer(ONE, "accept", dice=[7])
    table.answer(ONE, "take", kind="hit")
    table.answer(GM, "fled")
    assert (table.kit.damage, table.ogre.fate) == (7, "fled")


def test_avoiding_a_foe_rolls_no_threat():
    table = Table()
    table.roll("strike", 9, 5)
    table.answer(ONE, "avoid")
    assert (table.ogre.damage, table.open_kinds()) == (5, [])


def test_a_player_character_who_is_struck_answers_with_brash():
    table = Table()
    table.roll("strike", 4, 5, target=table.MIO)
    events = table.answer(ONE, "accept", dice=[6]).events
    assert [(die.sides, die.face) for die in events[-1].players.dice] == [(6, 6)]
    assert [(p.to, p.blow.amount) for p in table.state.prompts.values()] == [
        (table.MIO, 5),
        (table.KIT, 6),
    ]


def test_the_demon_lord_names_the_cost_of_a_partial_success_under_pressure():
    table = Table()
    table.roll("pressure", 5, 4)
    table.answer(ONE, "accept")
    (event,) = table.answer(GM, "name", text="The rope frays").events
    assert event.players.text == "Kit succeeds at a cost: The rope frays"
    assert table.kit.boons == {}


def test_an_ear_to_the_ground_asks_one_question_and_steps_rolls_that_act_on_it():
    table = Table()
    for _ in range(2):
        table.roll("ear", 5, 4)
        table.answer(ONE, "accept")
        assert "hold" not in table.choices(ONE)
        table.answer(ONE, "ask_6", gap="the Ogre")
        (event,) = table.answer(GM, "reply", text="Lunch").events
    assert event.players.text == "What is the Ogre really after?\nLunch"
    using = list(table.toggles("pressure").values())
    assert (table.pool("pressure"), table.pool("pressure", using=using)) == ("d12 d6", "d12 d8")
    table.end_adventure()
    assert table.toggles("pressure") == {}


def test_one_of_three_questions_can_be_held_until_the_adventure_ends():
    table = Table()
    table.roll("ear", 12, 4)
    table.answer(ONE, "accept")
    table.answer(ONE, "hold")
    assert "hold" not in table.choices(ONE)
    table.answer(ONE, "ask_1", kind="asking")
    table.answer(ONE, "ask_2", kind="asking")
    assert table.open_kinds() == ["reply", "reply"]
    table.kit_does("ask_held_question")
    table.answer(ONE, "hold", kind="asking")
    table.end_adventure()
    assert table.kit_cannot("ask_held_question") == "no_hold"


def reached(*dice, **mio):
    table = Table()
    table.set(table.MIO, **mio)
    table.roll("open-up", *dice)
    table.answer(ONE, "accept", kind="roll")
    return table


def test_opening_up_is_the_targets_choice_and_can_clear_a_condition():
    table = reached(5, 4, angry=True)
    assert table.refused(ONE, "answer", prompt=table.prompt().id, choice="string") == "not_yours"
    table.answer(TWO, "clear_angry")
    assert (table.mio.conditions, table.mio.xp) == ([], 0)


def test_opening_up_on_a_full_success_marks_xp_and_can_give_the_roller_a_string():
    table = reached(9, 4)
    table.answer(TWO, "string")
    assert table.line(table.KIT, table.MIO).strings == {table.KIT: 1, table.MIO: 0}
    assert table.mio.xp == 1


def test_opening_up_heals_even_the_incapacitated_and_uses_no_surge():
    table = reached(5, 4, damage=25)
    table.answer(TWO, "heal", dice=[11], kind="opening")
    assert (table.mio.damage, table.mio.surges_used, table.open_kinds()) == (14, 0, [])


def test_resisting_strains_and_helps_brash_rolls_until_a_full_rest_without_stacking():
    table = reached(9, 4)
    table.answer(TWO, "resist")
    assert (table.line(table.KIT, table.MIO).tested, table.mio.xp) == (True, 0)
    table.roll("open-up", 9, 4, 1)
    table.answer(ONE, "accept")
    table.answer(TWO, "resist")
    power = table.power(8, "replace", who=table.MIO)
    assert table.pool("shut-up", table.MIO, power=power) == "d12 d8 +d6 -d8"
    assert table.pool("shut-up", table.MIO, stat="cold") == "d12 d6 -d8"
    table.do(GM, "call_rest", full=True)
    assert table.pool("strike", table.MIO) == "d12 d6 -d8"


@pytest.mark.parametrize(("label", "told"), [("Done", "has done"), ("Give it up", "gives up")])
def test_a_task_that_comes_first_is_on_the_sheet_until_it_is_done_and_moves_no_string(label, told):
    table = Table()
    table.roll("shut-up", 5, 4, stat="cold")
    table.answer(ONE, "accept")
    table.answer(GM, "name", text="Fetch a goat")
    (sheet,) = table.view(ONE)["sheets"]
    (task,) = sheet["debts"]
    assert (task["text"], sheet["tasks_for"], sheet["creditors"]) == ("Fetch a goat", ["Ogre"], [])
    (offer,) = (offer for offer in task["offers"] if offer.label == label)
    table.send(ONE, offer.command, None)
    assert table.told() == [f"Kit {told} the task for Ogre: Fetch a goat"]
    assert (table.state.debts, table.line(table.KIT, table.OGRE)) == ({}, None)


@pytest.mark.parametrize(("kept", "strings", "tested"), [(True, 1, False), (False, 0, True)])
def test_a_debt_is_kept_or_broken(kept, strings, tested):
    table = Table()
    table.roll("shut-up", 9, 4)
    table.answer(ONE, "accept")
    (debt,) = table.answer(GM, "name", text="Fetch a goat").made
    assert table.refused(TWO, "settle_debt", debt=debt, kept=kept) == "not_yours"
    table.do(ONE, "settle_debt", debt=debt, kept=kept)
    line = table.line(table.KIT, table.OGRE)
    assert (line.strings[table.KIT], line.tested, line.provisional) == (strings, tested, True)


def test_a_demand_costs_a_string_without_straining_and_complying_marks_xp():
    table = Table()
    demand = {"who": table.KIT, "target": table.MIO}
    assert table.refused(ONE, "demand", **demand) == "no_string"
    table.do(GM, "strengthen", who=table.KIT, other=table.MIO)
    table.do(ONE, "demand", **demand)
    table.answer(TWO, "comply")
    line = table.line(table.KIT, table.MIO)
    assert (line.strings[table.KIT], line.tested, table.mio.xp) == (0, False, 1)


def test_refusing_an_npcs_demand_waits_for_a_roll_under_pressure():
    table = Table()
    table.do(GM, "strengthen", who=table.OGRE, other=table.KIT)
    assert table.refused(ONE, "demand", who=table.OGRE, target=table.KIT) == "gm_only"
    table.do(GM, "demand", who=table.OGRE, target=table.KIT)
    table.answer(ONE, "refuse")
    assert table.view(ONE)["draft"]["move"]["name"] == "Act Under Pressure"
    table.do(ONE, "cancel_draft")
    assert table.open_kinds() == ["pressed"]
    table.roll("pressure", 1, 1)
    assert table.open_kinds() == ["roll"]


def test_each_tested_relationship_in_the_scene_costs_a_d8_until_either_side_strengthens_it():
    table = Table()
    for other in (table.MIO, table.OGRE):
        table.do(GM, "strain", who=table.KIT, other=other)
    assert table.pool("ear") == "d12 d6 -d8 -d8"
    table.do(GM, "set_present", who=table.OGRE, present=False)
    assert table.pool("ear") == "d12 d6 -d8"
    table.do(GM, "strengthen", who=table.MIO, other=table.KIT)
    assert table.pool("ear") == "d12 d6"
    assert table.line(table.KIT, table.MIO).strings[table.MIO] == 1


def test_a_skipped_roll_is_accepted_and_a_cancelled_one_does_nothing():
    table = Table()
    table.do(GM, "cancel_move", prompt=table.roll("strike", 9, 5).id)
    assert table.ogre.damage == 0
    table.do(GM, "skip_prompt", prompt=table.roll("strike", 9, 5).id)
    assert table.ogre.damage == 5
