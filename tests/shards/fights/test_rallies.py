"""Rallies, escapes, and the one card that a falling foe puts to the Demon Lord."""

import pytest

from hearthtable.games.shards.content import built_in
from tests.shards.fights.arena import Arena
from tests.support.scene import GM, ONE, TWO

FATES = ["dead", "fled", "captured"]


def rally_to_the_end(t):
    """What paid for each rally."""
    paid = []
    while t.fell() or t.choices(GM) != FATES:
        paid.append(t.choices(GM)[0])
        t.answer(GM, paid[-1])
    return [choice.partition("_")[2] or "shard" for choice in paid]


@pytest.mark.parametrize(
    ("rank", "shards", "paid"),
    [
        ("major", 0, ["afraid"]),
        ("major", 1, ["shard"]),
        ("major", 3, ["shard"] * 3),
        ("major", 6, ["shard"] * 4),
        ("villain", 0, list(built_in().rules.conditions)),
        ("villain", 2, ["shard", "shard", "afraid", "angry"]),
        ("villain", 5, ["shard"] * 4),
    ],
)
def test_shards_pay_first_then_free_conditions_four_times_at_most(rank, shards, paid):
    t = Arena(rank=rank, shards=shards)
    assert t.card_of()["rallies_left"] == len(paid)
    assert rally_to_the_end(t) == paid
    assert (t.oni.shards, t.card_of(actor=ONE)["rallied"]) == (shards, len(paid))


def test_a_condition_cancels_no_lesser_hit():
    t = Arena(rank="villain")
    t.harm(19, who=t.ONI)
    assert (t.oni.damage, t.open_kinds()) == (19, [])


def test_a_shard_warps_its_bearer_in_public_and_pays_again_in_the_next_scene():
    t = Arena(shards=2, warps=["Six arms"])
    rally_to_the_end(t)
    t.do(GM, "cancel_move", prompt=t.prompt().id)
    warps = ["Six arms", "Twisted out of all likeness"]
    assert [aspect["text"] for aspect in t.card_of(actor=ONE)["aspects"]] == warps
    t.new_scene()
    assert (rally_to_the_end(t), t.aspects_on(t.ONI)) == (["shard", "shard"], warps)


def test_a_condition_is_an_aspect_with_the_strikers_invoke_until_adventure_end():
    t = Arena()
    t.harm(15, who=t.ONI)
    t.strikes(t.KIT, 5)
    t.answer(GM, "rally_hopeless")
    assert "Oni is Hopeless, and bargains." in t.told()
    assert (t.oni.damage, t.invokes("Hopeless")) == (0, [t.KIT])
    t.new_scene()
    t.do(GM, "set_present", who=t.ONI, present=True)
    assert t.card_of()["rallies_left"] == 0
    t.end_adventure()
    assert (t.card_of()["rallies_left"], t.aspects_on(t.ONI)) == (1, [])


def test_a_condition_cleared_by_hand_takes_its_aspect_along():
    t = Arena()
    t.fell()
    t.answer(GM, "rally_angry")
    t.set(t.ONI, angry=False)
    assert t.aspects_on(t.ONI) == []


def test_a_minor_with_a_shard_rallies_unasked_and_then_falls():
    t = Arena(rank="minor", shards=1)
    t.fell()
    assert (t.oni.damage, t.open_kinds()) == (0, [])
    t.fell()
    assert t.open_kinds() == ["taken_out"]


def test_a_rallied_hit_still_wears_a_barrier_down():
    t = Arena(shards=1)
    t.set(t.ONI, full_barrier=3)
    t.fell()
    t.answer(GM, "rally")
    assert t.oni.barrier == 2


def test_a_hit_waits_behind_an_open_one_and_counts_after_the_rally():
    t = Arena(shards=1)
    t.harm(15, who=t.ONI)
    t.strikes(t.KIT, 8)
    t.strikes(t.MIO, 3)
    assert t.oni.damage == 15
    t.do(GM, "answer", prompt=next(iter(t.state.prompts)), choice="rally")
    assert (t.oni.damage, t.open_kinds()) == (3, ["onslaught"])


def test_two_felling_hits_do_not_cost_two_rallies_or_ask_twice_how_it_falls():
    for answer, after in [("rally", (6, "active", 1)), ("dead", (31, "dead", 0))]:
        t = Arena(shards=2)
        t.harm(19, who=t.ONI)
        t.harm(6, who=t.ONI)
        t.harm(6, who=t.ONI)
        t.do(GM, "answer", prompt=next(iter(t.state.prompts)), choice=answer)
        assert ((t.oni.damage, t.oni.fate, t.oni.rallies), t.open_kinds()) == (after, [])


def test_a_hit_behind_the_one_that_takes_a_foe_out_is_not_asked_about():
    t = Arena()
    t.set(t.ONI, most_conditions=0)
    t.fell()
    t.harm(3, who=t.ONI)
    t.do(GM, "skip_prompt", prompt=next(iter(t.state.prompts)))
    assert t.open_kinds() == ["taken_out"]


@pytest.mark.parametrize("ending", ["skip_prompt", "end_scene"])
def test_nobody_who_could_rally_is_taken_out_unasked(ending):
    t = Arena(rank="villain")
    t.fell()
    t.do(GM, ending, **{"prompt": t.prompt().id} if ending == "skip_prompt" else {})
    assert (t.oni.fate, t.oni.conditions) == ("active", ["afraid"])


def trading_blows_at_the_limit(doom, **oni):
    t = Arena(doom=doom, **oni)
    t.harm(19, who=t.ONI)
    t.acts(t.KIT, "strike", [5, 5], "accept", then=[6], target=t.ONI)
    return t


@pytest.mark.parametrize("doom", [0, 1])
def test_one_answer_says_how_a_foe_falls_and_deals_its_last_blow(doom):
    t = trading_blows_at_the_limit(doom)
    (card,) = (card for card in t.section("prompts", GM) if card["mine"])
    t.do(GM, "answer", prompt=card["id"], choice="captured")
    assert (t.oni.fate, t.hits(), t.open_kinds()) == ("captured", [("Kit", 6)], ["hit"])


def test_doom_goes_into_that_blow_first_and_the_rally_is_still_on_offer():
    t = trading_blows_at_the_limit(3)
    t.answer(GM, "bonus", kind="threat")
    assert (t.hits(), t.shown()) == ([("Kit", 8)], ["brink", "hit"])


def test_an_escape_costs_two_doom_and_needs_a_rally():
    assert not any("escape" in id for id in trading_blows_at_the_limit(1).choices(GM, "threat"))
    t = Arena(doom=2)
    t.set(t.ONI, most_conditions=0)
    t.fell()
    assert t.choices(GM) == FATES


def test_a_foe_escapes_after_its_blow_and_leaves_the_striker_a_shard():
    t = trading_blows_at_the_limit(2, shards=2)
    t.answer(GM, "escape_shard", kind="threat")
    assert (t.kit.shards, t.oni.shards, t.state.doom, t.hits()) == (1, 1, 0, [("Kit", 6)])
    assert (t.oni.fate, t.oni.damage, t.state.in_scene(t.ONI), t.round) == (
        "active",
        0,
        False,
        None,
    )


@pytest.mark.parametrize("damage", [3, 30])
def test_a_hit_that_waited_does_not_follow_a_foe_who_escapes(damage):
    t = Arena(doom=2)
    t.fell()
    t.harm(damage, who=t.ONI)
    t.do(GM, "answer", prompt=next(iter(t.state.prompts)), choice="escape_secret")
    assert (t.oni.damage, t.open_kinds()) == (0, [])
    assert "A hit comes too late, as Oni is out of reach." in t.told()


def test_an_escape_can_leave_one_of_its_hidden_aspects():
    t = Arena(doom=2, aspect="Fears bells")
    t.fell()
    assert "escape_shard" not in t.choices(GM)
    assert "Fears bells" not in t.known_to(TWO)
    t.answer(GM, f"escape_{t.aspect('Fears bells')}")
    assert "Fears bells" in t.known_to(TWO)


def test_the_demon_lords_own_dice_roll_the_blow_on_the_same_card():
    t = Arena(doom=1)
    t.do(GM, "set_own_threat_dice", own=True)
    t.harm(19, who=t.ONI)
    t.acts(t.KIT, "strike", [5, 5], "accept", target=t.ONI)
    t.do(GM, "answer", prompt=t.prompt("foe_answers").id, choice="roll", faces=[7])
    assert t.shown() == ["threat"]
    t.answer(GM, "rally_afraid", kind="threat")
    assert t.hits() == [("Kit", 7)]


def test_an_attack_out_of_turn_costs_two_doom_and_is_a_foes():
    t = Arena(doom=3, rank="minor")
    attack = {"npc": t.ONI, "target": t.KIT, "out_of_turn": True}
    assert t.refused(GM, "attack", **attack | {"target": t.npc("Imp")}) == "bad_target"
    t.do(GM, "attack", dice=[4], **attack)
    assert (t.state.doom, t.hits()) == (1, [("Kit", 4)])
    assert t.refused(GM, "attack", **attack) == "no_doom"


def test_every_price_in_doom_is_a_homebrew_number():
    t = Arena(doom=20, shards=1)
    t.load("interrupt_doom = 2\nattack_doom = 3\nthreat_doom = 4\nescape_doom = 5\nmiss_doom = 6")
    t.do(GM, "interrupt", what="move", text="Thunder")
    t.do(GM, "attack", dice=[1], npc=t.ONI, target=t.KIT, out_of_turn=True)
    t.answer(GM, "bonus")
    t.fell()
    t.answer(GM, "escape_secret", kind="brink")
    t.acts(t.MIO, "ear", [1, 1], "accept")
    t.answer(GM, "doom", kind="missed")
    assert t.state.doom == 20 - 2 - 3 - 4 - 5 + 6
