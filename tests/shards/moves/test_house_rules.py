"""The two house rules that change the dice."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.dice.pool import build_pool, throw, tier_of
from hearthtable.kernel.dice.faces import TypedDice
from tests.shards.table import Table
from tests.support.scene import GM, ONE


def playing_with(rule, **values):
    t = Table(**values)
    t.do(GM, "set_house_rule", rule=rule, on=True)
    return t


@pytest.mark.parametrize(("dice", "total", "damage"), [((4, 7, 2), 11, 7), ((4, 2, 6), 10, 6)])
def test_a_replace_power_is_rolled_beside_the_stat_and_the_higher_counts(dice, total, damage):
    t = playing_with("replace_takes_higher")
    t.roll("strike", *dice, power=t.power(6, "replace"))
    assert (t.result(), t.damage()) == ((total, "partial"), damage)


def test_a_one_on_the_action_die_misses_even_when_it_is_discarded():
    t = playing_with("one_always_misses", plot_points=2)
    t.do(GM, "set_house_rule", rule="reroll_or_bonus", on=True)
    t.roll("strike", 1, 10, 8, power=t.power(8, "discard-lowest"))
    assert t.result() == (18, "miss")
    assert "a 1 on the Action die misses" in t.told()[0]
    assert "bonus" not in t.choices(ONE)
    t.answer(ONE, "buy_partial")
    assert t.result() == (18, "partial")


def test_a_one_on_its_overflow_is_no_miss():
    t = playing_with("one_always_misses")
    t.roll("strike", 8, 1, 4, action_steps=1)
    assert t.result() == (13, "full")


def test_the_homebrew_page_shows_the_odds_that_the_table_rolls():
    t = playing_with("one_always_misses")
    shown = t.section("homebrew", GM)["numbers"]["odds"]
    assert shown == odds_of(t.plan("open-up").pool).shares()


@pytest.mark.parametrize("tag", ["replace", "discard-lowest"])
def test_their_odds_are_those_of_every_face_with_overflow_too(tag):
    both = {"takes_higher": tag == "replace", "fumbles": True}
    pool = build_pool(4, 4, 12, tag, stat_steps=1, penalty=(4,), **both)
    every = itertools.product(*(range(1, sides + 1) for _, sides, _ in pool.dice()))
    throws = (throw(pool, TypedDice(faces).roll) for faces in every)
    tiers = Counter("miss" if t.fumbled else tier_of(t.total, 9, 13) for t in throws)
    assert odds_of(pool)._asdict() == {t: Fraction(n, tiers.total()) for t, n in tiers.items()}
