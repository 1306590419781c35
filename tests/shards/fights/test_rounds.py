"""Rounds, the onslaught, groups of Minors, and what the foes want."""

from hearthtable.games.shards.content import built_in
from tests.shards.fights.arena import Arena
from tests.support.scene import GM, ONE, SCREEN, THREE, TWO


def a_round_of_strikes(t):
    t.strikes(t.KIT)
    t.strikes(t.MIO)


def test_the_first_blow_starts_the_count_and_everyone_sees_who_has_yet_to_act():
    t = Arena()
    t.acts(t.MIO, "pressure", [12, 6], "accept")
    assert t.round is None
    t.roll("strike", 12, 1)
    assert t.waiting() == ["Mio", "Kit"]
    t.answer(ONE, "avoid")
    assert [t.waiting(actor) for actor in (GM, ONE, TWO, SCREEN)] == [["Mio"]] * 4
    assert [member["turn"] for member in t.section("party", SCREEN)["members"]] == [
        "waiting",
        "acted",
    ]


def test_nobody_is_stopped_from_acting_twice_or_during_the_onslaught():
    t = Arena()
    t.strikes(t.KIT)
    t.strikes(t.KIT)
    assert t.round == 1
    t.strikes(t.MIO)
    t.strikes(t.KIT)
    assert (t.round, t.waiting(), t.open_kinds()) == (2, ["Mio"], ["onslaught"])
    t.strikes(t.MIO)
    assert t.prompt().title(t.sight(GM)).startswith("Round 2 is over")


def test_a_demand_on_a_character_is_a_move():
    t = Arena()
    t.give_string()
    t.do(GM, "start_fight")
    t.do(ONE, "demand", who=t.KIT, target=t.MIO)
    assert t.waiting() == ["Mio"]


def test_so_is_one_made_with_the_golden_headband():
    t = Arena()
    t.do(GM, "give_stunt", character=t.KIT, stunt="golden-headband", picks={"partner": t.MIO})
    t.do(GM, "start_fight")
    t.use("Tighten the Golden Headband", condition="angry")
    assert t.waiting() == ["Mio"]


def test_a_strike_that_fells_the_striker_is_their_move_even_if_they_get_up():
    t = Arena()
    t.mark(*built_in().rules.conditions)
    t.set(t.KIT, damage=6)
    t.do(GM, "set_value", who=t.ONI, what="shards", value=9)
    t.acts(t.KIT, "strike", [6, 6], "accept", then=[12, 12, 1], target=t.ONI)
    t.answer(ONE, "check", kind="death_box", name="Rage")
    assert (t.kit.damage, t.waiting()) == (0, ["Mio"])


def test_a_strike_that_is_turned_on_a_foe_starts_the_count():
    t = Arena()
    monk = t.npc("Monk", side="bystander")
    t.roll("strike", 12, 1, target=monk)
    t.do(GM, "set_present", who=monk, present=False)
    t.answer(ONE, "aim", npc=t.ONI)
    t.answer(ONE, "avoid")
    assert t.waiting() == ["Mio"]


def test_an_arrival_has_yet_to_act_and_the_away_and_the_felled_hold_nobody_up():
    t = Arena()
    t.strikes(t.KIT)
    ren = t.make(THREE, "Ren")
    assert t.waiting() == ["Mio", "Ren"]
    t.set(ren, damage=25)
    t.do(GM, "set_absent", character=t.MIO, absent=True)
    assert (t.round, t.waiting()) == (2, ["Kit"])


def test_the_demon_lord_ends_a_round_once_with_two_taps_or_stops_the_count():
    t = Arena()
    t.do(GM, "start_fight")
    t.do(GM, "end_round", round=1)
    assert t.refused(GM, "end_round", round=1) == "stale_round"
    t.do(GM, "end_fight")
    assert (t.round, t.open_kinds(), t.refused(GM, "end_round")) == (None, [], "no_fight")


def test_the_strongest_hits_all_with_one_roll_and_each_ignored_foe_hits_one():
    t = Arena(rank="villain")
    t.npc("Kappa", rank="major", threat=10, shards=2)
    imps = t.do(GM, "add_npc", name="Imp", count=3).made
    t.npc("Friend", rank="major", side="ally", shards=9)
    t.npc("Lurker", rank="major", hidden=True, shards=9)
    t.strikes(t.KIT)
    t.strikes(t.MIO, target=imps[0])
    assert t.prompt().card(t.sight(GM))["lines"] == [
        "Kappa hits Mio and Kit.",
        "Imp 2 attacks Mio.",
        "Imp 3 attacks Kit.",
    ]
    t.answer(GM, "unleash", dice=[9, 2, 3, 4])
    assert t.hits() == [("Mio", 11), ("Kit", 11), ("Mio", 3), ("Kit", 4)]


def test_the_onslaught_can_be_declined_aimed_typed_in_or_raised_with_doom():
    t = Arena(doom=1)
    imp = t.npc("Imp")
    a_round_of_strikes(t)
    t.answer(GM, "decline")
    assert (t.open_kinds(), t.state.fight.ended) == ([], None)
    a_round_of_strikes(t)
    t.do(GM, "answer", prompt=t.prompt().id, choice="aim", values={imp: t.MIO}, faces=[5])
    t.do(GM, "type_faces", typing=t.state.aside.typing[GM.seat].id, faces=[2])
    t.answer(GM, "bonus", kind="threat")
    assert (t.hits(), t.state.doom) == ([("Mio", 2), ("Mio", 7), ("Kit", 7)], 0)


def two_hits_on_mio(t):
    """Of 5 and then 2. Kit has taken his."""
    t.npc("Imp")
    a_round_of_strikes(t)
    t.answer(GM, "unleash", dice=[5, 2])
    first, kits, _ = t.state.prompts
    t.do(ONE, "answer", prompt=kits, choice="take")
    return first


def test_the_rest_of_an_onslaught_lands_on_the_felled_before_their_death_box():
    t = Arena()
    first = two_hits_on_mio(t)
    t.set(t.MIO, damage=22)
    t.do(TWO, "answer", prompt=first, choice="take")
    assert t.open_kinds() == ["death_box"]


def test_a_hit_is_taken_unasked_once_another_has_used_the_last_defence():
    t = Arena()
    first = two_hits_on_mio(t)
    t.mark("afraid", "angry", "hopeless", who=t.MIO)
    t.do(TWO, "answer", prompt=first, choice="insecure")
    assert (t.mio.damage, t.open_kinds()) == (2, [])


def test_minors_who_were_all_struck_at_bring_no_onslaught():
    t = Arena(rank="minor")
    imp = t.npc("Imp")
    t.strikes(t.KIT)
    t.acts(t.MIO, "strike", [1, 1], "accept", then=[3], target=imp)
    assert (t.round, t.open_kinds()) == (2, ["hit", "missed"])


def test_acting_under_pressure_as_ones_move_spares_one_character():
    t = Arena()
    t.npc("Imp")
    t.strikes(t.KIT)
    t.acts(t.KIT, "pressure", [12, 6], "accept")
    assert t.open_kinds() == []
    t.acts(t.MIO, "pressure", [5, 4], "accept")
    t.answer(TWO, f"spare_{t.KIT}", kind="sparing")
    t.answer(GM, "unleash", dice=[5, 2], kind="onslaught")
    assert t.hits() == [("Mio", 5), ("Mio", 2)]


def test_whoever_has_not_chosen_spares_themselves_and_keeps_nobody_waiting():
    t = Arena()
    t.strikes(t.KIT)
    t.acts(t.MIO, "pressure", [12, 6], "accept")
    t.answer(GM, "unleash", dice=[5], kind="onslaught")
    assert (t.hits(), t.open_kinds()) == ([("Kit", 5)], ["hit"])


def test_with_everyone_spared_there_is_no_onslaught():
    t = Arena()
    t.do(GM, "start_fight")
    for who in (t.KIT, t.MIO):
        t.acts(who, "pressure", [12, 6], "accept")
    assert (t.round, t.open_kinds()) == (2, [])


def test_the_fight_ends_with_its_last_foe_even_by_a_change_of_side():
    t = Arena()
    a_round_of_strikes(t)
    t.do(GM, "set_side", npc=t.ONI, side="ally")
    assert (t.round, t.open_kinds()) == (None, [])


def test_a_round_outlasts_its_session_and_not_its_scene():
    t = Arena()
    t.new_session()
    a_round_of_strikes(t)
    t.strikes(t.KIT)
    t.new_session()
    assert (t.round, t.waiting()) == (2, ["Mio"])
    assert "The onslaught that is on offer lapses." in t.confirmation("End the scene")
    t.do(GM, "end_scene")
    assert (t.round, t.open_kinds()) == (None, [])


def test_deleting_anyone_in_mid_onslaught_leaves_nothing_that_points_to_them():
    t = Arena(doom=1)
    t.npc("Imp")
    a_round_of_strikes(t)
    t.answer(GM, "unleash", dice=[5, 2])
    t.strikes(t.KIT)
    before = t.document
    for id in [*t.state.characters, *t.state.npcs]:
        t.document = before
        t.do(GM, "remove_person", who=id)
        assert f"'{id}'" not in str(t.document | {"aside": None})


def test_an_onslaught_whose_first_target_is_deleted_still_hits_the_rest():
    t = Arena(doom=1)
    a_round_of_strikes(t)
    t.answer(GM, "unleash", dice=[5])
    t.do(GM, "remove_person", who=t.prompt().target)
    t.answer(GM, "deal")
    assert t.hits() == [("Kit", 5)]


def test_after_the_eighth_onslaught_the_foes_may_take_what_they_want():
    t = Arena(want="The bell")
    t.do(GM, "start_fight")
    for _ in range(8):
        t.do(GM, "end_round")
        assert t.open_kinds() == ["onslaught"]
        t.answer(GM, "decline")
    assert "The bell" not in t.known_to(ONE)
    t.answer(GM, "prevail")
    assert "What Oni came for: The bell" in t.told()
    assert (t.state.in_scene(t.ONI), t.oni.fate, t.round) == (False, "active", None)


def test_a_demon_lord_who_fights_on_is_not_asked_again():
    t = Arena()
    t.load("rounds = 1")
    t.do(GM, "start_fight")
    t.do(GM, "end_round")
    t.answer(GM, "decline")
    t.answer(GM, "fight_on")
    t.do(GM, "end_round")
    t.answer(GM, "decline")
    assert (t.open_kinds(), t.section("fight", ONE)["of"]) == ([], None)


def test_a_fallen_party_loses_unless_someone_gets_up_and_nobody_dies_of_it():
    t = Arena()
    t.do(GM, "start_fight")
    for who in (t.KIT, t.MIO):
        t.set(who, damage=25)
    t.do(ONE, "answer", prompt=t.asked(t.KIT, "death_box"), choice="stay")
    assert t.prompt("foes_prevail").card(t.sight(GM))["deciding"] == "Mio"
    t.do(GM, "heal", who=t.KIT, amount=1)
    assert "foes_prevail" not in t.open_kinds()
    t.set(t.KIT, damage=25)
    t.answer(GM, "prevail", kind="foes_prevail")
    t.do(GM, "end_scene")
    assert (t.kit.fate, t.mio.fate) == ("alive", "alive")


def test_when_the_party_flees_the_foes_have_their_way_and_the_hidden_stay_hidden():
    t = Arena(want="The bell")
    lurker = t.npc("Zzyzx", hidden=True, want="Zzyzx")
    t.strikes(t.KIT)
    t.do(GM, "party_flees")
    assert (t.oni.want_revealed, t.state.in_scene(t.ONI)) == (True, False)
    assert t.state.in_scene(lurker)
    assert "Zzyzx" not in t.known_to(ONE)


def test_like_minors_are_one_row_struck_one_at_a_time_and_attack_in_one_tap():
    t = Arena()
    first, second, _ = t.do(GM, "add_npc", name="Imp", count=3).made
    t.do(GM, "add_npc", name="Imp", count=2)
    t.strikes(t.KIT, 8, target=first)
    t.answer(GM, "dead")
    t.set(second, threat=12, shards=1)
    for actor in (ONE, GM):
        scene = t.section("scene", actor)
        oni, imps = scene["rows"]
        assert (oni["group"], imps["group"], imps["standing"]) == ("", "Imp", 4)
    assert [scene["npcs"][place]["name"][-1] for place in imps["places"]] == list("12345")
    assert not imps["attack"].blanks
    t.do(GM, "group_attack", dice=[12, 1, 2, 3, 4], npc=first)
    assert t.hits() == [("Mio", 13), ("Kit", 2), ("Mio", 3), ("Kit", 4)]


def test_reinforcements_take_no_number_that_is_still_in_the_scene():
    t = Arena()
    first, *_ = t.do(GM, "add_npc", name="Imp", count=3).made
    t.do(GM, "set_present", who=first, present=False)
    more = t.do(GM, "add_npc", name="Imp", count=2).made
    assert [t.state.npcs[id].name for id in more] == ["Imp 4", "Imp 5"]


def test_a_group_of_allies_attacks_the_foes_and_bystanders_attack_nobody():
    t = Arena()
    guard, _ = t.do(GM, "add_npc", name="Guard", count=2, side="ally").made
    monk, _ = t.do(GM, "add_npc", name="Monk", count=2, side="bystander").made
    t.do(GM, "group_attack", dice=[2, 3], npc=guard)
    assert (t.oni.damage, t.refused(GM, "group_attack", npc=monk)) == (5, "no_target")
