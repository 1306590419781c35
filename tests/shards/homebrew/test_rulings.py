"""Each ruling that is a choice, as one scene that is played both ways."""

import json
import random
import re

import pytest

from hearthtable.games.shards.book import manual
from hearthtable.games.shards.book.readings import placeholders
from hearthtable.games.shards.book.rulings import rulings
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.games.shards.content.rulings import Rulings
from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.fights.difficulty import foes_for
from hearthtable.games.shards.lab.arena import Matchup, arena_for
from hearthtable.games.shards.lab.melee import simulate
from hearthtable.games.shards.lab.policies import Assumptions
from hearthtable.games.shards.lab.pools import pool_of
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.refusal import Refusal
from tests.shards.general_rules import watched
from tests.shards.random_party import play_a_while, random_party
from tests.shards.table import ISEKAI, Table
from tests.support.scene import GM, ONE, TWO

SCENES = {}


def ruled(ours, other, *, to=True):
    """The scene is named for its ruling. It returns `ours`, or `other` with that set `to` this."""

    def keep(scene):
        SCENES[scene.__name__] = scene, to, ours, other

    return keep


def file_of(**chosen):
    return "[rulings]\n" + "".join(f"{key} = {json.dumps(it)}\n" for key, it in chosen.items())


def outcome(t, actor, type, **fields):
    """Any dice that it rolls are the table's."""
    try:
        t.send(actor, {"type": type, **fields}, RandomDice(0))
    except Refusal as refusal:
        return refusal.code
    return "done"


def kit_tries(t, type, **fields):
    return outcome(t, ONE, type, character=t.KIT, **fields)


def trade_blows(t, threat=5):
    t.roll("strike", 6, 4)
    t.answer(ONE, "accept", dice=[threat])


def diversions(t, actor=ONE):
    ids = (id.removeprefix("divert_") for id in t.choices(actor, "hit") if "divert_" in id)
    return [t.state.person(id).name for id in ids]


def make_tested(t, other):
    t.do(GM, "strain", who=t.KIT, other=other)


def open_up(t, choice, dice=()):
    t.roll("open-up", 12, 8)
    t.answer(ONE, "accept")
    t.answer(TWO, choice, dice=dice)


def owe_the_ogre(t):
    t.roll("shut-up", 12, 8)
    t.answer(ONE, "accept")
    t.answer(GM, "aloud")
    return next(iter(t.state.debts))


def end_adventure(t):
    t.new_session()
    t.do(GM, "end_adventure", yes=[0, 1])


def end_round(t):
    t.do(GM, "set_rank", npc=t.OGRE, rank="major")
    t.do(GM, "start_fight")
    t.do(GM, "end_round")


def rally(t):
    t.do(GM, "set_rank", npc=t.OGRE, rank="major")
    t.set(t.OGRE, shards=1, damage=10)
    t.harm(99, who=t.OGRE)


def foes(t, difficulty):
    return foes_for(t.sight(GM), difficulty, [0, 0])[0]


def veteran(t, **values):
    t.force(t.KIT, **{"xp": 12, "advances": ["step-stat"] * 3 + ["new-power"] * 2} | values)


# Dice


@ruled(13, 8)
def action_die_is_never_discarded(t):
    t.roll("strike", 1, 6, 7, power=t.power(8, "discard-lowest"))
    return t.result()[0]


@ruled(("d12 d10 +d6 +d8", 0), ("d12 d10 +d8", 1))
def extra_dice_do_not_stack(t):
    t.do(GM, "give_boon", character=t.KIT, name="Luck", bonus=6)
    pool = t.pool("strike", bonus=8)
    kit_tries(t, "roll", move="strike", bonus=8)
    return pool, len(t.kit.boons)


@ruled(14, 12)
def discarded_dice_deal_nothing(t):
    t.roll("strike", 2, 6, 12, power=t.power(12, "discard-lowest"))
    t.answer(ONE, "true", dice=[1])
    return t.ogre.damage


@ruled((19, 13), (19, 9))
def overflow_deals_nothing(t):
    t.roll("strike", 6, 9, 4, stat_steps=2)
    return t.result()[0], t.damage()


@ruled(9, 0)
def adventure_end_heals(t):
    t.set(t.KIT, damage=9)
    end_adventure(t)
    return t.kit.damage


@ruled(True, False)
def adventure_end_mends(t):
    make_tested(t, t.MIO)
    end_adventure(t)
    return t.line(t.KIT, t.MIO).tested


# Hits


@ruled(1, 2)
def armor_comes_first(t):
    t.set(t.KIT, full_barrier=2, armor=2)
    t.harm(4)
    if t.state.prompts:
        t.answer(ONE, "take")
    return t.kit.barrier


@ruled([], ["hit"])
def equal_hit_pierces(t):
    t.set(t.KIT, full_barrier=2)
    t.harm(2)
    return t.open_kinds()


@ruled([], ["Mio"])
def divert_to_strangers(t):
    trade_blows(t)
    return diversions(t)


@ruled([], ["Mio"])
def divert_any_blow(t):
    t.relate(t.KIT, t.MIO)
    t.do(GM, "attack", npc=t.OGRE, target=t.KIT, dice=[5])
    return diversions(t)


@ruled([], ["Kit"])
def divert_again(t):
    t.give_string()
    trade_blows(t)
    t.answer(ONE, f"divert_{t.MIO}")
    return diversions(t, TWO)


@ruled(1, 4, to=4)
def holy_ground_burns(t):
    t.set(t.OGRE, demonic=True)
    t.do(GM, "set_holy_ground", holy=True)
    return t.ogre.damage


# Damage, healing and death


@ruled(1, 3, to=3)
def breather_surges(t):
    t.set(t.KIT, damage=20)
    t.do(GM, "call_rest")
    while t.state.prompts:
        t.answer(ONE, "surge", dice=[1])
    return t.kit.surges_used


@ruled(["angry"], [])
def rest_clears_conditions(t):
    t.mark("angry")
    t.do(GM, "call_rest", full=True)
    return t.kit.conditions


@ruled(1, 3)
def rest_mends_barriers(t):
    t.set(t.KIT, full_barrier=3, barrier=1)
    t.do(GM, "call_rest", full=True)
    return t.kit.barrier


@ruled(0, 9)
def rest_skips_the_absent(t):
    t.set(t.MIO, damage=9)
    t.do(GM, "set_absent", character=t.MIO, absent=True)
    t.do(GM, "call_rest", full=True)
    return t.mio.damage


@ruled((1, 6), (0, 6))
def bought_surge_is_free(t):
    t.set(t.KIT, damage=9, plot_points=1)
    t.kit_does("buy_surge", [3], aspect=t.aspect("Proud"))
    return t.kit.surges_used, t.kit.damage


@ruled(1, 0)
def breath_is_free(t):
    t.roll("strike", 12, 4)
    t.answer(ONE, "breath", dice=[3, 5])
    return t.kit.surges_used


@ruled("incapacitated", "done")
def fallen_buy_surges(t):
    t.set(t.KIT, damage=25, plot_points=1)
    return kit_tries(t, "buy_surge", aspect=t.aspect("Proud"))


@ruled(("done", "no_death_box"), ("not_down", "done"))
def death_box_only_when_down(t):
    standing = kit_tries(t, "check_death_box")
    t.set(t.KIT, damage=25)
    return standing, kit_tries(t, "check_death_box")


@ruled(15, 0)
def kept_benefit_ends_with_scene(t):
    t.set(t.KIT, damage=15, death_boxes=2)
    t.check_death_box()
    t.new_scene()
    return t.kit.benefit_floor


@ruled([1, 2], [0, 1])
def only_last_box_stands(t):
    t.set(t.KIT, death_boxes=2)
    unleashed = []
    for _ in range(2):
        t.check_death_box()
        unleashed.append(sum(power.for_scene for power in t.kit.powers.values()))
    return unleashed


@ruled(["Gone"], ["Old friends", "Gone"])
def mourning_keeps_aspects(t):
    t.relate(t.KIT, t.MIO)
    t.do(GM, "set_fate", who=t.MIO, fate="dead")
    t.answer(ONE, "redefine", text="Gone")
    return t.aspects_on(t.line(t.KIT, t.MIO).id)


# Conditions and shards


@ruled("done", "most_shards", to=1)
def most_shards_in_use(t):
    t.use_shards("afraid")
    t.set(t.KIT, shards=2)
    return kit_tries(t, "use_shard", condition="angry")


@ruled("committed", "done")
def shards_put_away_freely(t):
    t.use_shards("afraid")
    t.play_out("ear", 9, 1, 1)
    return kit_tries(t, "put_away_shard", condition="afraid")


@ruled("d12+d6", "d10", to=1)
def most_npc_shard_steps(t):
    t.set(t.OGRE, shards=3)
    return t.threat()


@ruled(True, False)
def shards_pay_no_rally(t):
    rally(t)
    return "rally" in t.choices(GM)


# Moves


@ruled(["hit", "missed"], ["missed"])
def missed_strike_is_safe(t):
    t.roll("strike", 1, 1)
    outcome(t, ONE, "answer", prompt=t.prompt().id, choice="accept")
    return t.open_kinds()


@ruled([True, True], [True, False])
def felling_blow_is_unanswered(t):
    t.set(t.OGRE, limit=8)
    answered = []
    for _ in range(2):
        t.roll("strike", 6, 4)
        outcome(t, ONE, "answer", prompt=t.prompt().id, choice="accept")
        answered.append("hit" in t.open_kinds())
        t.arrange(lambda state: state.prompts.clear())
    return answered


@ruled(("Brash", 6), ("Compassionate", 10), to="compassionate")
def answering_stat(t):
    t.roll("strike", 6, 4, target=t.MIO)
    events = t.answer(ONE, "accept", dice=[3]).events
    (die,) = next(event.players.dice for event in events if event.kind == "threat")
    return die.label, die.sides


@ruled(6, 9)
def breath_needs_the_hit(t):
    t.set(t.KIT, damage=9)
    kit_tries(t, "roll", move="strike", target=t.OGRE, modifier=20)
    t.answer(ONE, "breath", dice=[3, 5])
    t.answer(ONE, "angry")
    return t.kit.damage


@ruled(True, False)
def strike_cannot_be_turned(t):
    t.npc("Imp")
    t.roll("strike", 6, 4)
    t.do(GM, "set_fate", who=t.OGRE, fate="fled")
    return "aim" in t.choices(ONE)


@ruled(7, 9, to=2)
def doom_spends_on_a_roll(t):
    t.do(GM, "set_rank", npc=t.OGRE, rank="major")
    t.do(GM, "set_doom", doom=5)
    trade_blows(t)
    while "threat" in t.open_kinds():
        t.answer(GM, "bonus")
    return t.prompt("hit").blow.amount


@ruled(["hit"], ["threat"])
def doom_for_minors(t):
    t.do(GM, "set_doom", doom=1)
    trade_blows(t)
    return t.open_kinds()


@ruled(1, 0, to="scene")
def insight_lasts(t):
    t.play_out("ear", 9, 1)
    t.new_scene()
    return len(t.kit.boons)


@ruled((0, 1), (1, 0))
def open_up_xp_for_roller(t):
    open_up(t, "string")
    return t.kit.xp, t.mio.xp


@ruled((0, 5), (1, 5))
def open_up_uses_a_surge(t):
    t.set(t.MIO, damage=9)
    open_up(t, "heal", [4])
    return t.mio.surges_used, t.mio.damage


@ruled(True, False)
def open_up_heals_unstepped(t):
    t.set(t.MIO, damage=9)
    t.use_shards("afraid", who=t.MIO)
    t.roll("open-up", 12, 8)
    t.answer(ONE, "accept")
    return bool(t.offered("Open up: heal d12+d6", TWO))


@ruled(1, 0, to="scene")
def resist_lasts(t):
    open_up(t, "resist")
    t.new_scene()
    return len(t.mio.boons)


@ruled([0, 1], [1, 0])
def resisting_strains_the_resister(t):
    t.give_string()
    t.do(GM, "strengthen", who=t.MIO, other=t.KIT)
    open_up(t, "resist")
    return [*t.line(t.KIT, t.MIO).strings.values()]


@ruled(1, 0)
def kept_promise_gives_nothing(t):
    t.do(ONE, "settle_debt", debt=owe_the_ogre(t), kept=True)
    return t.strings(t.OGRE)


@ruled("done", "gm_only")
def demon_lord_settles_debts(t):
    return outcome(t, ONE, "settle_debt", debt=owe_the_ogre(t), kept=True)


@ruled((["no_string"] * 2, False), (["done", "no_string"], True))
def demand_without_a_string(t):
    t.relate(t.KIT, t.MIO)
    tries = [outcome(t, ONE, "demand", who=t.KIT, target=t.MIO) for _ in range(2)]
    return tries, t.line(t.KIT, t.MIO).tested


# Plot Points, Doom and Aspects


@ruled(1, 2)
def session_doom_for_each(t):
    t.new_session()
    return t.state.doom


@ruled(True, False, to=1)
def most_tiers_bought(t):
    t.set(t.KIT, plot_points=2)
    t.roll("ear", 1, 1)
    t.answer(ONE, "buy_partial")
    return "buy_full" in t.choices(ONE)


@ruled(["done", "done"], ["not_yours", "done"])
def own_aspects_only(t):
    t.set(t.KIT, damage=20, plot_points=2)
    return [kit_tries(t, "buy_surge", aspect=t.aspect(text)) for text in ("Lost", "Proud")]


@ruled((0, 1), (0, 0))
def stunts_feed_no_doom(t):
    t.do(GM, "give_stunt", character=t.KIT, stunt="just-like-a-video-game")
    t.set(t.KIT, plot_points=1)
    t.use("Read an NPC's stats", npc=t.OGRE)
    return t.kit.plot_points, t.state.doom


@ruled((["done", "done"], 3), (["done", "no_doom"], 1), to=2)
def trouble_costs_doom(t):
    t.do(GM, "set_doom", doom=3)
    return [outcome(t, GM, "award_plot_point", character=t.KIT) for _ in range(2)], t.state.doom


@ruled(0, 1)
def free_invokes_feed_doom(t):
    t.do(GM, "set_invokes", character=t.KIT, aspect=t.aspect("Proud"), count=1)
    t.roll("ear", 1, 1)
    t.answer(ONE, "invoke_partial")
    return t.state.doom


@ruled(True, False)
def bought_aspects_end_with_scene(t):
    t.set(t.KIT, plot_points=1)
    t.kit_does("buy_aspect", aspect=t.aspect("Proud"), text="Smoke", ally=t.MIO)
    t.new_scene()
    return any(aspect.text == "Smoke" for aspect in t.state.aspects.values())


@ruled([2, 12], [7, 12])
def reroll_keeps_the_better(t):
    t.do(GM, "set_house_rule", rule="reroll_or_bonus", on=True)
    t.set(t.KIT, plot_points=2)
    t.roll("ear", 4, 3)
    totals = []
    for dice in ([1, 1], [6, 6]):
        t.answer(ONE, "reroll", dice=dice)
        totals.append(t.result()[0])
    return totals


# Relationships and the map


@ruled("d12 d6 -d8 -d8", "d12 d6 -d8")
def tests_do_not_stack(t):
    make_tested(t, t.MIO)
    make_tested(t, t.OGRE)
    return t.pool("ear")


@ruled(False, True)
def last_string_tests(t):
    t.give_string()
    t.do(ONE, "demand", who=t.KIT, target=t.MIO)
    return t.line(t.KIT, t.MIO).tested


@ruled((False, 1), (False, 0))
def mending_gives_no_string(t):
    make_tested(t, t.MIO)
    t.give_string()
    return t.line(t.KIT, t.MIO).tested, t.strings(t.MIO)


@ruled("done", "not_allowed")
def npcs_make_no_demands(t):
    t.do(GM, "strengthen", who=t.OGRE, other=t.KIT)
    return outcome(t, GM, "demand", who=t.OGRE, target=t.KIT)


@ruled(["choose"], ["invent"])
def map_steps_need_strangers(t):
    t.relate(t.KIT, t.MIO)
    t.do(GM, "make_map")
    return t.choices(GM)


@ruled(0, 2, to=2)
def recurring_strings(t):
    t.do(GM, "nominate_npc", npc=t.OGRE, character=t.KIT)
    t.answer(ONE, "draw", aspect="Even")
    return t.strings(t.OGRE)


# NPCs and fights


@ruled("out", "active", to=2)
def minor_limit_times(t):
    t.harm(15, who=(imp := t.npc("Imp")))
    return t.state.npcs[imp].fate


@ruled(0, 5)
def rally_heals_half(t):
    rally(t)
    t.answer(GM, "rally")
    return t.ogre.damage


@ruled(["onslaught"], [])
def no_onslaught(t):
    end_round(t)
    return t.open_kinds()


@ruled(1, 2)
def onslaught_rolls_for_each(t):
    end_round(t)
    outcome(t, GM, "answer", prompt=t.prompt().id, choice="unleash")
    assert t.open_kinds() == ["hit", "hit"]
    return sum(bool(event.gm.dice) for event in t.last.events if event.kind == "threat")


@ruled(1, 0)
def missed_foe_joins_onslaught(t):
    t.play_out("strike", 1, 1, then=[5])
    return len(t.state.fight.round.struck)


@ruled(0, 1)
def actions_take_the_move(t):
    t.do(GM, "give_stunt", character=t.KIT, stunt="true-form")
    t.do(GM, "start_fight")
    t.kit_does("use", action="true-form.1", condition="angry")
    return len(t.state.fight.round.acted)


@ruled(1, 0)
def demands_leave_the_move(t):
    t.give_string()
    t.do(GM, "start_fight")
    t.do(ONE, "demand", who=t.KIT, target=t.MIO)
    return len(t.state.fight.round.acted)


@ruled(9, 0)
def npcs_heal_with_the_scene(t):
    t.harm(9, who=t.OGRE)
    t.new_scene()
    return t.ogre.damage


@ruled(2, 4, to=2)
def skirmish_minors_each(t):
    return foes(t, "skirmish").count


@ruled(1, 0, to=0)
def fight_shards(t):
    return foes(t, "fight").shards


@ruled(2, 5, to=5)
def showdown_shards(t):
    return foes(t, "showdown").shards


@ruled(4, 2, to=2)
def finale_shards(t):
    return foes(t, "finale").shards


@ruled(True, False)
def beaten_incarnations_return(t):
    power = t.power(8, "keep")
    t.arrange(lambda state: setattr(t.kit.powers[power], "incarnation", t.OGRE))
    t.do(GM, "set_fate", who=t.OGRE, fate="fled")
    return t.kit.powers[power].incarnation is not None


# Adventure End and advancement


@ruled((2, 0), (0, 2))
def demon_lord_answers_for_all(t):
    end_adventure(t)
    return t.open_kinds().count("adventure_questions"), t.kit.xp


@ruled(2, 0)
def absent_mark_no_xp(t):
    end_adventure(t)
    t.do(GM, "set_absent", character=t.MIO, absent=True)
    return t.mio.xp


@ruled(7, 5)
def spare_xp_is_lost(t):
    veteran(t)
    t.kit_does("take_advance", advance="death-box")
    return t.kit.xp


@ruled(["done", "advance_taken"], ["illegal_advance", "done"])
def advance_between_adventures(t):
    veteran(t)
    t.new_session()
    during = kit_tries(t, "take_advance", advance="death-box")
    t.do(GM, "end_adventure")
    return [during, kit_tries(t, "take_advance", advance="death-box")]


@ruled((2, 1), (1, 0))
def remaking_unchecks_boxes(t):
    veteran(t, death_boxes=2, death_boxes_checked=1)
    t.kit_does("start_remake")
    t.do(ONE, "edit_build", **ISEKAI)
    t.do(ONE, "suggest_build")
    t.do(ONE, "finish_build")
    return t.kit.death_boxes, t.kit.death_boxes_checked


@ruled("illegal_advance", "done")
def advance_out_of_death(t):
    veteran(t, death_boxes_checked=1)
    return kit_tries(t, "take_advance", advance="death-box")


OTHER_READINGS = {name: to for name, (_, to, *_) in SCENES.items()}


@pytest.mark.parametrize("name", Rulings.model_fields)
def test_a_ruling_is_enforced_both_ways(name):
    scene, to, ours, other = SCENES[name]
    changed = Table()
    changed.load(file_of(**{name: to}))
    assert ours != other
    assert (scene(Table()), scene(changed)) == (ours, other)


def halves(seed):
    """Two sets of other readings, which between them have every one."""
    names = random.Random(seed).sample([*OTHER_READINGS], len(OTHER_READINGS))
    return [{name: OTHER_READINGS[name] for name in names[start::2]} for start in (0, 1)]


@pytest.mark.parametrize("chosen", [OTHER_READINGS, *halves(0)], ids=["all", "half", "the rest"])
def test_random_play_and_the_labs_fights_hold_under_other_readings(chosen):
    t = Table()
    t.load(file_of(**chosen))
    rng, books = random.Random(len(chosen)), [*built_in().playbooks.values()]
    table = watched(random_party(rng, rng.sample(books, 3), 4, t.state.homebrew))
    assert play_a_while(table, 1, 120)["answer"] > 20
    arena = arena_for(t.state, Matchup([t.KIT, t.MIO], difficulty="fight"))
    assert all(ending.rounds for ending in simulate(arena, Assumptions(), 3, seed=1))


def test_the_odds_on_a_move_and_in_the_lab_follow_a_ruling():
    t = Table()
    power = t.power(8, "discard-lowest")
    before = odds_of(t.plan("open-up", power=power).pool)
    t.load(file_of(action_die_is_never_discarded=True))
    pool = t.plan("open-up", power=power).pool
    assert pool == pool_of(t.state, "d8", "d8:discard-lowest")
    assert odds_of(pool).miss > before.miss


def test_the_rules_say_each_other_reading_and_no_longer_say_ours():
    t = Table()
    drafted = placeholders(built_in())
    t.load(file_of(**OTHER_READINGS))
    book = manual.rulebook(t.sight(ONE))
    blocks = {chapter.anchor(block): block for chapter in book for block in chapter.blocks}
    assert len(blocks["house-rules.rulings.list"].lines) == len(Rulings.model_fields)
    text = " ".join(block.text for block in blocks.values() if block.kind == "passage")
    for name, phrase in placeholders(content_of(t.state)).items():
        if name in Rulings.model_fields:
            assert phrase != drafted[name]
            assert phrase in text
    assert "stops a hit smaller than its value" in blocks["damage.barrier"].text
    assert (blocks["damage.barrier"].tag, blocks["damage.armor"].tag) == ("this table’s ruling", "")
    assert blocks["fights.onslaught"].tag == "off at this table"


def test_the_rulings_page_offers_each_choice_once_and_names_no_program_file():
    page = str(rulings(built_in()))
    assert [name for name in Rulings.model_fields if page.count(f"(`{name}`)") != 1] == []
    assert re.findall(r"\S+\.(?:py|toml)\b", page) == []
    assert "At this table" not in page


def test_the_log_and_the_rulings_page_say_what_was_chosen():
    t = Table()
    t.load(file_of(equal_hit_pierces=True, resist_lasts="scene"))
    assert t.told()[1:] == [
        "A hit equal to the Barrier gets through: no → yes.",
        "How long the bonus die for resisting Open Up lasts: "
        "until a full rest → until the scene ends.",
    ]
    chapters = t.section("library", ONE).rulings()
    assert [b.text for c in chapters for b in c.blocks if b.id.endswith(".here")] == [
        "A hit equal to the Barrier gets through.",
        "How long the bonus die for resisting Open Up lasts: until the scene ends.",
    ]


def test_a_ruling_that_would_break_a_roll_a_character_or_a_foe_is_refused():
    t = Table()
    t.load(file_of(minor_limit_times=3))
    t.harm(10, who=t.npc("Imp"))
    t.use_shards("afraid", "angry")
    t.roll("ear", 5, 1, 1)
    assert t.would_break("load_homebrew", text=file_of(most_shards_in_use=1)).split("\n")[1:] == [
        "Kit has an open roll. Accept or cancel it first.",
        "Kit is using 2 shards, and the most would be 1.",
        "Imp has 10 damage, and would be taken out at 8.",
    ]


def test_a_foe_that_has_yet_to_enter_is_sized_again():
    t = Table()
    t.force(t.OGRE, difficulty="finale")
    t.load(file_of(finale_shards=2))
    assert t.ogre.shards == 2
