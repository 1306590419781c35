"""Any pool's distribution, and two pools side by side."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.words import (
    LADDER,
    TAG_NAMES,
    TIER_NAMES,
    TIERS,
    Die,
    Tag,
    signed,
)
from hearthtable.games.shards.dice.ladder import written
from hearthtable.games.shards.dice.odds import distribution, odds_of
from hearthtable.games.shards.dice.pool import TONES, Pool, tier_of
from hearthtable.games.shards.moves.plain_odds import table_pool
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, one_of
from hearthtable.kernel.studies.report import Cell, Chart, Column, Figure, Report, Table, columns
from hearthtable.kernel.studies.study import Bench, Given, Group, Progress
from hearthtable.lab.asking import mistake

MOST_DICE = 20
MOST_STEPS = 20

DICE: dict[str, Die] = {f"d{die}": die for die in LADDER}
POWERS: dict[str, tuple[Die, Tag]] = {
    f"d{die}:{tag}": (die, tag) for tag in TAG_NAMES for die in LADDER
}


def die_blank(name: str, label: str, value: str = "d8") -> Blank:
    return one_of(name, label, (Choice(die, die) for die in DICE), value)


def power_blank(name: str) -> Blank:
    powers = (Choice(key, f"d{die} {TAG_NAMES[tag]}") for key, (die, tag) in POWERS.items())
    return one_of(name, "Power", [Choice("none", "None"), *powers])


def _blanks(prefix: str) -> list[Blank]:
    def number(name: str, label: str, most: int) -> Blank:
        return Blank(prefix + name, label, "number", 0, low=-most, high=most)

    return [
        die_blank(f"{prefix}stat", "Stat"),
        power_blank(f"{prefix}power"),
        number("action_steps", "Action steps", MOST_STEPS),
        number("stat_steps", "Stat steps", MOST_STEPS),
        number("modifier", "Modifier", 100),
        Blank(f"{prefix}bonus", "Bonus dice", "line", "", required=False, hint="d6 d8"),
        Blank(f"{prefix}penalty", "Penalty dice", "line", "", required=False),
    ]


def form(bench: Bench[State], given: Given) -> list[Group]:
    compare = Blank("compare", "Compare with a second pool", "flag")
    return [
        Group("", _blanks("")),
        Group("Second pool", _blanks("vs_"), switch=compare, prefix="vs_"),
    ]


def _dice(label: str, typed: str, *, subtracted: bool) -> tuple[int, ...]:
    """The dice of one blank, which all go the same way. Anything else is refused, by name."""
    signs = {sign for sign in re.sub("[−–—]", "-", typed) if sign in "+-"}
    if "-" in signs and (not subtracted or "+" in signs):
        other = "add under Bonus" if subtracted else "subtract under Penalty"
        raise mistake(label, f"Put dice to {other} dice, and a number under Modifier.")
    if re.fullmatch(r"[\d\s,]*", typed):
        # Only sizes, as `hearthtable odds` takes them.
        typed = re.sub(r"\d+", r"d\g<0>", typed)
    dice: list[int] = []
    for word in re.findall(r"[^\s,+−–—-]+", typed):
        if word.isdecimal():
            raise mistake(label, f"{word[:20]} is not a die. A plain number goes under Modifier.")
        matched = re.fullmatch(r"(\d{1,3})?(d\d{1,3})", word)
        if not matched or matched[2] not in DICE:
            raise mistake(label, f"{word[:20]!r} is not a die. Write {', '.join(DICE)} or 2d6.")
        dice += [DICE[matched[2]]] * int(matched[1] or 1)
        if len(dice) > MOST_DICE:
            raise mistake(label, f"The lab takes at most {MOST_DICE}.")
    return tuple(dice)


def pool_of(state: State, stat: str, power: str, **changes: Any) -> Pool:
    die, tag = POWERS.get(power, (None, None))
    return table_pool(content_of(state), state.house_rules, DICE[stat], die, tag, **changes)


def _asked(state: State, values: Document, prefix: str) -> Pool:
    return pool_of(
        state,
        values[f"{prefix}stat"],
        values[f"{prefix}power"],
        **{name: values[prefix + name] for name in ("action_steps", "stat_steps", "modifier")},
        bonus=_dice("Bonus dice", values[f"{prefix}bonus"], subtracted=False),
        penalty=_dice("Penalty dice", values[f"{prefix}penalty"], subtracted=True),
    )


def described(pool: Pool) -> str:
    stacks = (pool.action, pool.stat, pool.power)
    core = " + ".join(written(stack) for stack in stacks if stack)
    if pool.discards:
        core = f"({core}, less the lowest)"
    elif pool.takes_higher:
        core = (
            f"{written(pool.action)} + the higher of {written(pool.stat)} and {written(pool.power)}"
        )
    extras = [*(f"+ d{die}" for die in pool.bonus), *(f"− d{die}" for die in pool.penalty)]
    dice = " ".join([core, *extras, *([signed(pool.modifier)] if pool.modifier else [])])
    return f"{dice}, missing on an Action die of 1" if pool.fumbles else dice


def success_labels(numbers: Numbers) -> tuple[str, str]:
    return f"{numbers.partial}+", f"{numbers.full}+"


def move_labels(content: Content) -> tuple[str, str]:
    """For figures across moves, which need not all have the same bands."""
    if any(move.has_own_bands for move in content.moves_on().values()):
        return "a success", "a full success"
    return success_labels(content.numbers)


def _totals(numbers: Numbers, pools: Sequence[Pool], names: Sequence[str]) -> list[Table]:
    spreads = [distribution(pool) for pool in pools]
    totals = range(min(map(min, spreads)), max(map(max, spreads)) + 1)
    exactly: list[list[Cell]] = []
    reaching: list[list[Cell]] = []
    left = [Fraction(1)] * len(pools)
    for total in totals:
        chances = [spread.get(total, Fraction(0)) for spread in spreads]
        exactly.append([total, *chances])
        reaching.append([total, *left])
        left = [rest - chance for rest, chance in zip(left, chances, strict=True)]
    heads, series = [Column("Total", "count"), *columns("chance", *names)], range(1, len(pools) + 1)
    tones = [TONES[tier_of(total, numbers.partial, numbers.full)] for total in totals]
    tiers = f"A partial success starts at {numbers.partial}, and a full one at {numbers.full}."
    chart = Chart("columns", series, tones=tones if len(pools) == 1 else ())
    return [
        Table("totals", "The chance of each total", heads, exactly, tiers, chart),
        Table("at-least", "That total or more", heads, reaching, chart=Chart("lines", series)),
    ]


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    numbers = content_of(bench.state).numbers
    pools = [_asked(bench.state, values, prefix) for prefix in ["", "vs_"][: 1 + values["compare"]]]
    odds = [odds_of(pool, numbers) for pool in pools]
    names = ["First pool", "Second pool"] if values["compare"] else ["Chance"]
    heads = [Column("Tier"), *columns("chance", *names)]
    rows: list[list[Cell]] = [
        [TIER_NAMES[tier], *(each[place] for each in odds)] for place, tier in enumerate(TIERS)
    ]
    totals = _totals(numbers, pools, names)
    if not values["compare"]:
        figures = [
            Figure(TIER_NAMES[tier], chance, "chance", tone=TONES[tier])
            for tier, chance in zip(TIERS, odds[0], strict=True)
        ]
        average = sum(total * chance for total, chance in distribution(pools[0]).items())
        figures.append(Figure("Average total", average, "number"))
        tiers = Table("tiers", "Tiers", heads, rows)
        return Report("A pool", [*totals, tiers], figures, described(pools[0]))
    (first, second), (success, full) = odds, success_labels(numbers)
    for row, one, other in zip(rows, first, second, strict=True):
        row.append(other - one)
    heads.append(Column("Difference", "points"))
    return Report(
        "Two pools",
        [Table("tiers", "Tiers", heads, rows, chart=Chart("bars", [1, 2])), *totals],
        [
            Figure(f"First pool, {success}", 1 - first.miss, "chance"),
            Figure(f"Second pool, {success}", 1 - second.miss, "chance"),
            Figure(f"Points of {success} gained", first.miss - second.miss, "points"),
            Figure(f"Points of {full} gained", second.full - first.full, "points"),
        ],
        f"First: {described(pools[0])}. Second: {described(pools[1])}.",
    )
