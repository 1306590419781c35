from collections import Counter

import pytest

from hearthtable.games.burning_wheel.conflicts.bodies import compromise_owed
from hearthtable.games.burning_wheel.conflicts.conflict import Side
from hearthtable.games.burning_wheel.conflicts.repertoire import MOST_ACTIONS, Repertoire
from hearthtable.kernel.dice.faces import TypedDice
from hearthtable.kernel.people.transfer import packed
from hearthtable.web.access import SEAT_COOKIE
from tests.burning_wheel.conflicts import BODY, HIT, Conflict
from tests.burning_wheel.scenes import faces
from tests.support.scene import GM, ONE, SCREEN, TWO


def test_will_b4_and_three_successes_make_a_body_of_7_and_winning_with_4_left_is_moderate():
    table = Conflict()
    table.act("make_case", ability="Oratory", stakes="The chain comes down")
    assert table.denied("make_case", ability="Oratory") == "case_made"
    table.do(ONE, "roll_test", dice=[6, 5, 4, 1], prompt=table.prompt().id)
    assert table.conflict.side(1) == Side(stakes="The chain comes down", body=7, left=7)
    table.do(GM, "set_body", side=2, body=2)
    table.begin().resolve("both", faces(3, 3), first=BODY, second=BODY)
    table.throw(2)
    assert table.left == [4, 0]
    assert table.board(SCREEN)["status"] == "Ash wins, and owes a moderate compromise."
    assert table.refused(GM, "reveal_actions") == "decided"
    table.do(GM, "end_conflict", terms="Half the toll is paid.")
    assert "Ash wins the Duel of Wits, with a moderate compromise. Half the toll" in table.told()


def test_an_enemy_has_four_more_dice_for_a_body_and_is_harder_to_argue_with():
    table = Conflict()
    table.act("add_entry", kind="enemy", text="Reeve")
    table.do(GM, "make_case", who=table.reeve, ability="Haggling")
    assert table.card(GM)["dice"] == 3 + 4
    table.bodies(5, 5).begin().resolve("first")
    assert table.card()["needed"] == 1 + 2
    assert table.card()["purpose"]["heading"] == "Point against Avoid, Ob 1"


def test_whoever_a_conflict_waits_for_is_asked():
    table = Conflict()

    def asked():
        return [actor for actor in (GM, ONE, TWO, SCREEN) if table.view(actor)["asked"]]

    assert asked() == [GM, ONE]
    table.bodies(5, 5).script(GM, "Avoid", "Avoid", "Avoid")
    assert asked() == [ONE]
    table.script(ONE, "Point", "Point", "Point")
    assert asked() == []
    table.do(GM, "reveal_actions")
    assert asked() == [GM]
    table.resolve("first")
    assert asked() == [ONE]


def test_a_compromise_is_minor_up_to_a_third_lost_and_major_from_two_thirds():
    owed = [compromise_owed(Side(body=9, left=9 - lost)) for lost in range(9)]
    assert owed == ["none", *["minor"] * 3, *["moderate"] * 2, *["major"] * 3]


def test_the_gm_can_overrule_the_winner_and_the_compromise():
    table = Conflict().bodies(5, 5)
    table.do(GM, "end_conflict", winner=2, compromise="major")
    assert table.told() == "Reeve wins the Duel of Wits, with a major compromise."


def test_simultaneous_actions_both_resolve_and_two_spent_bodies_tie():
    table = Conflict().bodies(2, 2).begin()
    table.resolve("both", faces(3, 3), first=BODY, second=BODY)
    assert table.left == [2, 2]
    table.throw(2)
    assert table.left == [0, 0]
    table.do(GM, "end_conflict", compromise="major")
    assert "ends in a tie, with a major compromise." in table.told()


@pytest.mark.parametrize(("mine", "left"), [(4, [7, 4]), (1, [7, 7]), (0, [6, 7])])
def test_a_versus_test_lowers_a_body_by_its_margin(mine, left):
    table = Conflict().bodies(7, 7).begin()
    table.resolve("versus", faces(1, 3), first=BODY, second=BODY)
    table.throw(mine)
    assert table.left == left


def test_physical_dice_serve_for_both_sides_when_the_gm_rolls_by_hand():
    table = Conflict().bodies(7, 7).begin()
    table.resolve("versus", first=BODY, by_hand=True)
    mine, theirs = table.state.prompts
    table.do(GM, "roll_test", prompt=theirs, faces=faces(1, 3))
    table.do(ONE, "roll_test", prompt=mine, faces=faces(3, 4))
    assert table.left == [7, 5]


@pytest.mark.parametrize("how", ["concede", "skip"])
def test_whoever_gives_way_in_a_versus_volley_leaves_the_other_action_unopposed(how):
    table = Conflict().bodies(7, 7).begin()
    table.resolve("versus", faces(2, 3), first=BODY, second=BODY)
    mine, _ = table.state.prompts
    if how == "skip":
        table.do(GM, "skip_prompt", prompt=mine)
    else:
        table.do(ONE, "answer", prompt=mine, choice="concede")
    assert "Reeve tests Haggling at Ob 1: 2 successes." in table.told()
    assert (table.left, table.state.prompts, table.conflict.held) == ([5, 7], {}, [])


@pytest.mark.parametrize("rolled", [False, True])
def test_a_divided_pool_that_is_left_unopposed_is_an_ordinary_test(rolled):
    table = Conflict(against_bo=True).bodies(7, 7).begin()
    table.resolve("divided", first=BODY)
    mine, theirs = table.state.prompts
    if rolled:
        table.do(ONE, "roll_test", dice=faces(4, 4), prompt=mine, attack=3)
    table.do(TWO, "answer", prompt=theirs, choice="concede")
    if not rolled:
        table.throw(3)
    assert table.left == [7, 4]


@pytest.mark.parametrize(("test", "left"), [("both", [4, 6]), ("versus", [7, 7])])
def test_a_complication_passes_an_ordinary_test_and_spares_the_loser_of_a_versus_test(test, left):
    table = Conflict(persona=1).bodies(7, 7).begin()
    table.resolve(test, faces(3, 3), first=BODY | {"ob": 3}, second=BODY)
    table.throw(1)
    (mine,) = (p.id for p in table.state.prompts.values() if p.to)
    table.do(ONE, "answer", prompt=mine, choice="complication")
    assert (table.left, table.prompt().kind) == (left, "consequence")


def test_a_modifier_lasts_for_the_next_test_alone():
    table = Conflict().bodies(9, 9).begin()
    table.resolve("first", first={"effect": "advantage"}, second={"effect": "hindrance"})
    table.throw(3)
    assert table.board(TWO)["sides"][0]["modifiers"] == ["Ash: +2D, +1 Ob"]
    for dice, needed in ((6, 2), (4, 1)):
        table.do(GM, "reveal_actions")
        table.resolve("first")
        assert (table.card()["dice"], table.card()["needed"]) == (dice, needed)
        table.throw(0, dice)


def test_a_pairing_is_offered_again_either_way_round():
    table = Conflict().bodies(9, 9)
    table.begin(("Point", "avoid ", "Point"), ("Avoid", "POINT", "Feint"))
    assert table.board()["rulings"][0]["again"] is None
    table.resolve("versus", faces(0, 3), first=BODY | {"ability": "Oratory"})
    table.throw(2)
    table.do(GM, "reveal_actions")
    again = dict(table.board()["rulings"][0]["again"].command)
    table.do(GM, again.pop("type"), dice=faces(3, 3), **again)
    table.throw(1)
    assert (table.left, table.state.prompts) == ([7, 7], {})
    assert table.board(ONE)["volleys"][1]["beats"][0][0]["name"] == "Avoid"
    table.do(GM, "end_conflict")
    table.do(GM, "forget_action", name="avoid")
    remembered = table.state.repertoires["argument"]
    assert ([a.name for a in remembered.actions], remembered.pairings) == (["Point"], [])


@pytest.mark.parametrize("test", ["none", "first", "second", "both", "versus"])
@pytest.mark.parametrize("artha", [0, 1])
def test_a_known_volley_takes_nobody_more_than_three_taps(test, artha):
    table = Conflict(deeds=artha).bodies(9, 9)
    table.do(GM, "edit_sheet", who=table.reeve, deeds=artha)
    table.begin().resolve(test, by_hand=True)
    for id in list(table.state.prompts):
        if id in table.state.prompts:
            table.do(GM, "cancel_move", prompt=id)
    table.arrange(lambda s: setattr(s.repertoires["argument"].pairings[0].ruling, "by_hand", False))
    taps = Counter()

    def tap(actor, offer):
        table.send(actor, offer.command, TypedDice([4, 1] * 10))
        taps[actor.role] += 1

    tap(GM, table.board()["reveal"])
    tap(GM, table.board()["rulings"][0]["again"])
    while table.conflict.open_beat:
        actor, card = next(
            (actor, p)
            for actor in (GM, ONE)
            for p in table.view(actor)["prompts"]
            if p["mine"] and p["card"]["stage"] != "covered" and not p["card"].get("accepted")
        )
        tap(actor, card["card"].get("roll") or card["answers"][0])
    npc_rolls, ash_rolls = test not in ("none", "first"), test not in ("none", "second")
    assert taps == Counter(gm=2 + npc_rolls * artha, player=ash_rolls * (1 + artha))


def test_the_action_that_was_used_longest_ago_makes_room():
    repertoire = Repertoire()
    for name in ["Kept", "Lost", *map(str, range(MOST_ACTIONS - 2)), "kept", "New"]:
        repertoire.learn(name)
    assert (repertoire.action("Lost"), repertoire.action("Kept").name) == (None, "Kept")


def test_dice_that_artha_could_change_wait_for_their_roller():
    table = Conflict(deeds=1).bodies(9, 9).begin()
    table.resolve("first", first=BODY)
    table.throw(1)
    assert table.refused(GM, "reveal_actions") == "volley_open"
    table.answer(ONE, "saving_grace", dice=[4, 4, 1])
    assert table.left == [9, 6]


def three_tests(table, *obs):
    before = table.bodies(9, 9).begin().logged("Oratory")
    for ob in obs:
        table.resolve("first", first={"ob": ob, "ability": "Oratory"})
        table.throw(1)
        assert table.logged("Oratory") == before
        if table.conflict.revealed:
            table.do(GM, "reveal_actions")


def test_tests_at_ob_1_3_and_2_log_one_difficult_test():
    table = Conflict()
    three_tests(table, 1, 3, 2)
    assert (table.conflict.exchange, table.board(ONE)["scripts"][0]["due"]) == (2, True)
    table.do(GM, "end_conflict")
    assert table.logged("Oratory") == (0, 1, 0)


def test_an_easier_test_is_logged_if_it_would_advance_the_ability():
    table = Conflict()
    table.do(GM, "edit_ability", who=table.ash.id, ability="Oratory", routine=3, difficult=2)
    three_tests(table, 1, 5, 3)
    table.do(GM, "end_conflict")
    assert table.ash.ability("Oratory").exponent == 5


def test_the_player_breaks_a_tie_and_help_is_held_too():
    table = Conflict().bodies(9, 9).begin()
    table.resolve("first", first={"ob": 3, "ability": "Oratory"})
    table.throw(1)
    table.do(GM, "reveal_actions")
    table.resolve("first", first={"ob": 3})
    table.act("help", by=TWO, prompt=table.prompt().id, ability="Oratory")
    table.throw(1, 5)
    assert table.logged("Oratory", table.bo) == (0, 0, 0)
    table.do(GM, "end_conflict")
    assert table.logged("Oratory", table.bo) == (0, 1, 0)
    assert table.choices(ONE) == ["routine", "difficult"]
    table.answer(ONE, "routine")
    assert table.logged("Oratory") == (1, 0, 0)


@pytest.mark.parametrize(("test", "by_hand"), [("divided", False), ("versus", True)])
def test_a_volley_that_the_gm_rolls_for_takes_three_taps_too(test, by_hand):
    table = Conflict("range").begin()
    table.resolve(test, by_hand=by_hand)
    for prompt in list(table.state.prompts.values()):
        split = {"attack": 1} if test == "divided" else {}
        body = {"type": "roll_test", "prompt": prompt.id, **split}
        table.send(ONE if prompt.to else GM, body, TypedDice([4, 1] * 10))
    assert (table.state.prompts, table.conflict.open_beat) == ({}, None)


def test_at_range_only_a_missile_is_expected_to_hit_and_the_rest_manoeuvre():
    table = Conflict("range", with_bo=True)
    table.act("add_weapon", name="Sling", damages=[3, 5, 7], limits=[2, 4])
    table.do(GM, "add_weapon", who=table.reeve, name="Haggling stick", power=1, skill="Haggling")
    assert [table.board(actor)["led_by"] for actor in (GM, ONE, TWO)] == ["", "", "Ash"]
    (ruling,) = table.begin().board()["rulings"]
    guess = {blank.name: blank.value for blank in ruling["form"].blanks}
    assert (guess["first.effect"], guess["first.ability"]) == ("hit", "agility")
    assert (guess["second.effect"], guess["second.ability"]) == ("advantage", "speed")


@pytest.mark.parametrize("kind", ["range", "melee"])
def test_without_bodies_the_gm_is_offered_the_end_between_exchanges_and_when_a_side_is_down(kind):
    table = Conflict(kind)
    for who in table.conflict.members:
        table.do(GM, "adjust_member", who=who, actions=3)
    table.begin()
    for volley in range(3):
        assert not table.board()["lull"]
        table.resolve()
        if volley < 2:
            table.do(GM, "reveal_actions")
    assert (table.board()["lull"], table.board()["decided"]) == (True, False)
    table.do(GM, "take_wound", who=table.reeve, severity="mortal")
    board = table.board()
    assert (board["decided"], board["status"]) == (True, "Nobody is up on Reeve’s side.")
    assert board["end"].blanks[0].value == 1
    assert not any(task["due"] for task in table.board(ONE)["scripts"])


def test_a_character_exported_in_mid_conflict_takes_the_test_that_its_end_would_log():
    table = Conflict().bodies(9, 9).begin()
    table.resolve("first", first={"ob": 1, "ability": "Oratory"})
    table.throw(1)
    table.do(GM, "reveal_actions")
    table.resolve("first", first={"ob": 4})
    table.throw(1)
    away = [packed(table.sight(GM), id).character for id in (table.ash.id, table.bo.id)]
    assert table.logged("Oratory") == (0, 0, 0)
    table.do(GM, "end_conflict")
    assert table.logged("Oratory") == (0, 1, 0)
    assert [each.abilities for each in away] == [table.ash.abilities, table.bo.abilities]


def test_nobody_helps_the_action_that_meets_their_own():
    table = Conflict(against_bo=True).bodies(9, 9).begin()
    table.resolve("first", first=BODY | {"ability": "Oratory"})
    assert table.denied("help", by=TWO, prompt=table.prompt().id, ability="Oratory")


def test_the_scenes_end_ends_the_conflict_and_says_so_first():
    table = Conflict().bodies(9, 9).begin()
    table.resolve("first")
    table.throw(1)
    assert "The Duel of Wits ends, and its tests are logged." in table.confirmation("end_scene")
    table.do(GM, "end_scene")
    assert (table.conflict, table.logged("Oratory")) == (None, (1, 0, 0))


def test_a_recap_tells_the_stakes_and_the_terms_and_undo_takes_a_volley_back_whole(server):
    gm = server.create("burning-wheel")
    cast = gm.view()["cast"]
    maud, reeve = cast["characters"][0]["id"], cast["npcs"][0]["id"]
    sides = {"first": {"leader": maud, "stakes": "The chain comes down"}}
    gm.do("start_conflict", kind="range", second={"leader": reeve}, **sides)

    def page(name):
        cookies = {"Cookie": f"{SEAT_COOKIE}{gm.id}={gm.token}"}
        return server.http.get(f"/t/{gm.id}/{name}", headers=cookies).text

    assert "data-question-elsewhere" in page("downtime")
    for who in (maud, reeve):
        gm.do("write_script", who=who, actions=dict.fromkeys("123", "Close"))
    gm.do("reveal_actions")
    before = gm.view()["conflict"]
    server.dice.load(6, 6, 6, 6, 6)
    gm.do("resolve_actions", who=reeve, test="first", first={"effect": "advantage"})
    assert gm.view()["conflict"] != before
    gm.do("undo")
    assert gm.view()["conflict"] == before
    gm.do("end_conflict", winner=1, terms="The reeve backs off.")
    recap = page("recap")
    assert "data-question-elsewhere" not in recap
    assert "The chain comes down" in recap
    assert "Maud Tarrow wins the Range and Cover. The reeve backs off." in recap


def test_a_melee_spreads_reflexes_evenly_and_reveals_one_action_at_a_time():
    table = Conflict("melee")
    for uneven in (dict.fromkeys("123", "A"), dict.fromkeys(["1", "1b", "2", "2b"], "A")):
        assert table.denied("write_script", actions=uneven) == "bad_script"
    table.script(ONE, "Strike", "Block", "Strike", _2b="Push")
    table.script(GM, "Block", "Block", "Block", _3b="Avoid")
    told = []
    while table.conflict.exchange == 1:
        table.do(GM, "reveal_actions")
        told.append(table.told())
        table.do(GM, "resolve_actions", who=table.board()["rulings"][0]["key"])
    assert told == [
        "Volley 1: Ash, Strike; Reeve, Block.",
        "Volley 2: Ash, Block; Reeve, Block.",
        "Volley 2, action 2: Ash, Push.",
        "Volley 3: Ash, Strike; Reeve, Block.",
        "Volley 3, action 2: Reeve, Avoid.",
    ]


def test_wounds_cost_actions_and_the_gm_can_overrule_their_number():
    table = Conflict("melee")
    table.wound("midi")
    table.script(ONE, "Strike", None, "Block")
    table.do(GM, "adjust_member", who=table.ash.id, actions=6)
    assert len(table.board(ONE)["scripts"][0]["offer"].blanks) == 6


@pytest.mark.parametrize(("kind", "lost"), [("melee", 2), ("range", 1)])
def test_hesitation_cancels_its_margin_in_a_melee_and_otherwise_one_volley(kind, lost):
    table = Conflict(kind)
    fourth = {"_3b": "Strike"} if kind == "melee" else {}
    table.script(ONE, "Qlost", "Strike", "Strike", **fourth)
    table.script(GM, "Block", "Block", "Block", **fourth)
    table.take("Steel", 3, faces(1, 4))
    hesitated = []
    for _ in range(3):
        table.do(GM, "reveal_actions")
        hesitated.append("Ash hesitates" in table.told())
        table.do(GM, "resolve_actions", who=table.reeve)
    assert hesitated == [True] * lost + [False] * (3 - lost)
    assert "Qlost" not in table.known_to(TWO)


def test_two_against_one_meet_separately_and_whoever_is_outnumbered_chooses():
    table = Conflict("melee", with_bo=True)
    for actor, name in ((ONE, "Strike"), (TWO, "Push"), (GM, "Block")):
        table.script(actor, name, name, name, _1b=name)
    table.do(GM, "reveal_actions")
    table.do(GM, "face_opponent", who=table.reeve, against=table.bo.id)
    titles = [ruling["title"] for ruling in table.board()["rulings"]]
    assert titles == ["Strike against no action", "Push against Block"]


def test_a_hit_waits_for_the_other_action_and_leads_on_to_its_wound():
    table = Conflict("range")
    table.act("add_weapon", name="Spear", power=2, add=2, va=0)
    table.begin().resolve("both", first=HIT | {"ability": "Sword"}, by_hand=True)
    table.throw(3)
    assert table.prompt().who == table.reeve
    table.do(GM, "roll_test", dice=faces(0, 4), prompt=table.prompt().id)
    while table.prompt().kind != "test":
        table.do(GM, "skip_prompt", prompt=table.prompt().id)
    assert [wound.severity for wound in table.state.npcs[table.reeve].wounds.values()] == ["light"]
    assert table.refused(GM, "reveal_actions") == "volley_open"


def test_a_divided_pool_hits_past_armor_that_has_added_to_the_defence():
    table = Conflict("range")
    table.act("add_weapon", name="Sword", power=3, add=2, va=1)
    mail = {"who": table.reeve, "name": "Mail", "dice": 3, "covers": ["torso"]}
    table.send(GM, {"type": "add_armor", **mail}, None)
    table.begin().resolve("divided", first=HIT)
    mine, theirs = table.state.prompts
    table.do(ONE, "roll_test", dice=faces(3, 4), prompt=mine, attack=3)
    table.do(GM, "roll_test", dice=faces(1, 4 + 2), prompt=theirs, attack=0)
    assert [wound.severity for wound in table.state.npcs[table.reeve].wounds.values()] == ["midi"]


def test_whoever_takes_over_a_side_has_its_script():
    table = Conflict("range", with_bo=True).begin(("Close", "Hold", "Flank"))
    table.resolve()
    table.do(GM, "place_in_conflict", who=table.bo.id, side=1, leads=True)
    table.do(GM, "reveal_actions")
    assert table.told() == "Volley 2: Bo, Hold; Reeve, Avoid."


def test_whoever_stood_in_keeps_their_script_on_being_made_leader():
    table = Conflict("range", with_bo=True)
    table.send_away("away", by=ONE)
    table.script(TWO, "Close", "Hold", "Flank")
    table.do(ONE, "set_absent", character=table.ash.id, absent=False)
    table.do(GM, "place_in_conflict", who=table.bo.id, side=1, leads=True)
    assert table.board()["status"] == "Waiting for Reeve to script."


@pytest.mark.parametrize("kind", ["range", "melee"])
def test_whoever_is_down_neither_leads_nor_is_paired_off_while_another_is_up(kind):
    table = Conflict(kind, with_bo=True)
    table.wound("traumatic")
    assert table.conflict.faced_by(table.sight(GM), table.reeve).name == "Bo"
    assert table.board()["status"] == "Waiting for Bo and Reeve to script."
    lead = {"who": table.ash.id, "side": 1, "leads": True}
    assert table.refused(GM, "place_in_conflict", **lead) == "cannot_lead"


@pytest.mark.parametrize("how", ["away", "gone", "deleted", "out"])
def test_someone_who_leaves_in_mid_test_holds_nothing_up(how):
    table = Conflict(against_bo=True).bodies(9, 9).begin()
    table.resolve("versus", first=BODY)
    if how in ("away", "gone"):
        table.send_away(how)
    else:
        table.do(GM, "remove_person" if how == "deleted" else "place_in_conflict", who=table.rival)
    assert (table.state.prompts, table.board(ONE)["status"]) == ({}, "One side has nobody left.")
    table.do(GM, "place_in_conflict", who=table.reeve, side=2)
    table.script(GM, None, "Point", "Point")
    table.do(GM, "reveal_actions")
    assert table.told() == "Volley 2: Ash, Point; Reeve, Point."
