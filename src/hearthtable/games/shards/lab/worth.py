"""What each Power tag, step, shard and Condition is worth, in points of success."""

from fractions import Fraction
from typing import Any

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import LADDER, TAG_NAMES
from hearthtable.games.shards.dice.odds import Odds, odds_of
from hearthtable.games.shards.lab.pools import (
    described,
    die_blank,
    pool_of,
    power_blank,
    success_labels,
)
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import counted
from hearthtable.kernel.studies.report import Cell, Chart, Column, Figure, Report, Table, columns
from hearthtable.kernel.studies.study import Bench, Given, Group, Progress

POINTS = "A point is one more success in a hundred rolls."


def gain(before: Odds, after: Odds) -> tuple[Fraction, Fraction]:
    """In the chance of any success, and in that of a full one."""
    return before.miss - after.miss, after.full - before.full


def form(bench: Bench[State], given: Given) -> list[Group]:
    return [Group("Starting from", [die_blank("stat", "Stat"), power_blank("power")])]


def tag_table(state: State, stat: str, *, full: bool = False) -> Table:
    numbers = content_of(state).numbers
    bare = odds_of(pool_of(state, stat, "none"), numbers)

    def worth(power: str) -> Fraction:
        return gain(bare, odds_of(pool_of(state, stat, power), numbers))[full]

    rows: list[list[Cell]] = [
        [f"d{die}", *(worth(f"d{die}:{tag}") for tag in TAG_NAMES)] for die in LADDER
    ]
    return Table(
        "tags-full" if full else "tags",
        f"Power tags: points of {success_labels(numbers)[full]}",
        [Column("Power"), *columns("points", *TAG_NAMES.values())],
        rows,
        f"Against rolling a {stat} Stat with no Power.",
        Chart("heat", range(1, len(TAG_NAMES) + 1)),
    )


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    state, stat, power = bench.state, values["stat"], values["power"]
    numbers = content_of(state).numbers
    pool, labels = pool_of(state, stat, power), success_labels(numbers)
    before = odds_of(pool, numbers)

    def table(id: str, title: str, changes: dict[str, dict[str, Any]], note: str = "") -> Table:
        rows: list[list[Cell]] = [
            [name, *gain(before, odds_of(pool_of(state, stat, power, **change), numbers))]
            for name, change in changes.items()
        ]
        heads = [Column("Change"), *columns("points", *(f"Points of {label}" for label in labels))]
        return Table(id, title, heads, rows, note, Chart("bars", [1, 2]))

    steps = {
        f"{die.title()} {words}": {f"{die}_steps": count}
        for die in ("action", "stat", "power")[: 2 if power == "none" else 3]
        for words, count in (("two steps up", 2), ("a step up", 1), ("a step down", -1))
    }
    most = content_of(state).most_shards_in_use
    shards = {counted(n, "shard"): {"action_steps": n} for n in range(1, most + 1)}
    others: dict[str, dict[str, Any]] = {
        "A Condition, on its move": {"modifier": -numbers.condition_penalty},
        "A tested Relationship": {"penalty": (numbers.tested_penalty,)},
        "Acting on answers": {"stat_steps": numbers.insight_steps},
        content_of(state).retold("Act Under Pressure’s forward"): {
            "bonus": (numbers.pressure_forward,)
        },
        **{f"A bonus d{die}": {"bonus": (die,)} for die in (4, 6, 8)},
    }
    return Report(
        "What things are worth",
        [
            tag_table(state, stat),
            tag_table(state, stat, full=True),
            table("steps", "Steps", steps, "A step of the Stat steps the Power too."),
            table("shards", "Jewel Shards", shards, "Each one in use also locks a Condition."),
            table("conditions", "Conditions, bonuses and penalties", others),
        ],
        [
            Figure(f"Starting chance of {labels[0]}", 1 - before.miss, "chance"),
            Figure(f"Starting chance of {labels[1]}", before.full, "chance"),
        ],
        f"Starting from {described(pool)}.",
        [f"{POINTS} Every figure is exact."],
    )
