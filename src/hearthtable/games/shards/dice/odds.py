"""The exact odds of a pool. They are counted in whole numbers, and divided only at the end."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, islice
from operator import sub
from typing import NamedTuple

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.words import LADDER, TAGS, TIERS, Die, Tag
from hearthtable.games.shards.dice.ladder import MOST_STEPS
from hearthtable.games.shards.dice.pool import MOST_EXTRA_DICE, TIER_WORDS, TONES, Pool, build_pool
from hearthtable.kernel.dice.chance import Share, share

MOST_MODIFIER = 1_000

_NUMBERS = built_in().numbers
_DICE: dict[object, Die] = {die: die for die in LADDER}
_TAGS: dict[str, Tag] = {**{tag.replace("-", ""): tag for tag in TAGS}, "keepboth": "keep"}


class Odds(NamedTuple):
    miss: Fraction
    partial: Fraction
    full: Fraction

    def shares(self) -> list[Share]:
        """The parts of an odds bar."""
        return [share(TIER_WORDS[t], TONES[t], part) for t, part in zip(TIERS, self, strict=True)]

    def written(self) -> dict[str, str]:
        return {tier: str(part) for tier, part in zip(TIERS, self, strict=True)}


def _best_two(first: int, second: int, third: int) -> list[int]:
    """The ways for the best two of three dice to make 2, 3, 4 and so on. `third` is the largest."""
    # Each entry is the change from the one before, so a run of totals costs two writes.
    changes = [0] * (second + third + 2)
    for one in range(1, first + 1):
        for two in range(1, second + 1):
            low, high = (one, two) if one < two else (two, one)
            changes[one + two] += low
            changes[one + two + 1] += 1 - low
            changes[high + third + 1] -= 1
    return list(accumulate(changes))[2:-1]


def _higher(small: int, large: int) -> list[int]:
    """The ways for the higher of two dice to make 1, 2, 3 and so on."""
    return [2 * face - 1 if face <= small else small for face in range(1, large + 1)]


@lru_cache(maxsize=8_192)
def _ways(rivals: tuple[int, ...], dice: tuple[int, ...]) -> list[int]:
    """The ways to make each total from the lowest up: `rivals` but the worst, plus all `dice`."""
    if not dice:
        return [1] if not rivals else _higher(*rivals) if len(rivals) == 2 else _best_two(*rivals)
    sides = dice[-1]
    running = list(accumulate(_ways(rivals, dice[:-1])))
    return list(map(sub, running + running[-1:] * (sides - 1), [0] * sides + running))


def _count(pool: Pool) -> tuple[int, list[int]]:
    """The lowest total, and the ways to make each total from there up."""
    action, stat, power, discards, bonus, penalty, modifier, takes_higher, _, _ = pool
    rivals: tuple[int, ...] = ()
    if discards:
        rivals = tuple(sorted((action[0], stat[0], power[0])))
        action, stat, power = action[1:], stat[1:], power[1:]
    elif takes_higher:
        rivals = tuple(sorted((stat[0], power[0])))
        stat, power = stat[1:], power[1:]
    added = action + stat + power + bonus
    # A die taken away has the same shape as one added. Only the lowest total differs.
    lowest = modifier + len(added) - sum(penalty) + (2 if discards else takes_higher)
    return lowest, _ways(rivals, tuple(sorted(added + penalty)))


def distribution(pool: Pool) -> dict[int, Fraction]:
    """The chance of each total, from the lowest up."""
    lowest, ways = _count(pool)
    outcomes = sum(ways)
    return {total: Fraction(count, outcomes) for total, count in enumerate(ways, lowest)}


def odds_of(pool: Pool, numbers: Numbers = _NUMBERS) -> Odds:
    lowest, ways = _count(pool)
    outcomes = sum(ways)
    miss = sum(ways[: max(numbers.partial - lowest, 0)])
    short = sum(ways[: max(numbers.full - lowest, 0)])
    if pool.fumbles:
        # The rolls with a 1 on the Action die are those of a pool whose die has no other side.
        _, ones = _count(pool._replace(action=(1, *pool.action[1:])))
        miss += sum(ones[max(numbers.partial - lowest, 0) :])
        short += sum(ones[max(numbers.full - lowest, 0) :])
    return Odds(
        Fraction(miss, outcomes),
        Fraction(short - miss, outcomes),
        Fraction(outcomes - short, outcomes),
    )


def shards(
    stat: int = 8,
    power: int | None = None,
    tag: str | None = None,
    action_steps: int = 0,
    stat_steps: int = 0,
    bonus: Iterable[int] = (),
    penalty: Iterable[int] = (),
    modifier: int = 0,
) -> Odds:
    """The exact chances of a miss, a partial success and a full success in Jewel Shards.

    Dice are given by their sides. A `power` comes with its `tag`: replace, discard-lowest, keep or
    keep+2. `stat_steps` step the Power die too. Bad input raises ValueError.
    """
    return odds_of(read_pool(stat, power, tag, action_steps, stat_steps, bonus, penalty, modifier))


def read_pool(
    stat: int = 8,
    power: int | None = None,
    tag: str | None = None,
    action_steps: int = 0,
    stat_steps: int = 0,
    bonus: Iterable[int] = (),
    penalty: Iterable[int] = (),
    modifier: int = 0,
) -> Pool:
    """The pool that the arguments of `shards` describe."""
    if (power is None) != (tag is None):
        raise ValueError(f"A power and its tag go together. The tags are {', '.join(TAGS)}.")
    return build_pool(
        _NUMBERS.action_die,
        _die("stat", stat),
        None if power is None else _die("power", power),
        None if tag is None else _tag(tag),
        action_steps=_whole("action steps", action_steps, MOST_STEPS),
        stat_steps=_whole("stat steps", stat_steps, MOST_STEPS),
        bonus=_dice("bonus", bonus),
        penalty=_dice("penalty", penalty),
        modifier=_whole("modifier", modifier, MOST_MODIFIER),
    )


def _die(name: str, sides: object) -> Die:
    if not isinstance(sides, int) or sides not in _DICE:
        raise ValueError(f"The {name} die must have 4, 6, 8, 10 or 12 sides, not {sides!r:.40}.")
    return _DICE[sides]


def _dice(name: str, dice: Iterable[int]) -> tuple[int, ...]:
    if dice == ():
        return ()
    if isinstance(dice, str) or not isinstance(dice, Iterable):
        raise ValueError(f"Give the {name} dice as a list of sides, such as [6].")
    listed = tuple([_die(name, sides) for sides in islice(dice, MOST_EXTRA_DICE + 1)])
    if len(listed) > MOST_EXTRA_DICE:
        raise ValueError(f"A roll has at most {MOST_EXTRA_DICE} {name} dice.")
    return listed


def _tag(tag: object) -> Tag:
    word = "".join(str(tag).lower().replace("-", " ").replace("_", " ").split())
    if word not in _TAGS:
        raise ValueError(f"{tag!r:.40} is not a Power's tag. The tags are {', '.join(TAGS)}.")
    return _TAGS[word]


def _whole(name: str, number: object, most: int) -> int:
    if not isinstance(number, int) or isinstance(number, bool) or abs(number) > most:
        raise ValueError(f"The {name} must be a whole number from -{most} to {most}.")
    return number
