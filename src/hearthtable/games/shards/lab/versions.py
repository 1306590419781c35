"""Two versions of the rules side by side: what differs, and what that does to odds and fights."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.version import DRAFT
from hearthtable.games.shards.dice.odds import Odds
from hearthtable.games.shards.fights.difficulty import DIFFICULTIES
from hearthtable.games.shards.homebrew.differences import differences
from hearthtable.games.shards.homebrew.one_file import unpack
from hearthtable.games.shards.lab.arena import MOST_PARTY, Matchup
from hearthtable.games.shards.lab.fights import INTERVALS, MOST_FIGHTS, seed_blank
from hearthtable.games.shards.lab.findings import Draft
from hearthtable.games.shards.lab.playbooks import METHOD
from hearthtable.games.shards.lab.recruits import MIXED
from hearthtable.games.shards.lab.specimens import every_ability, mean, specimens, success
from hearthtable.games.shards.lab.trials import Tally, Trials, tally
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, one_of
from hearthtable.kernel.studies.report import (
    Cell,
    Chart,
    Column,
    Figure,
    Report,
    Table,
    columns,
    interval_text,
)
from hearthtable.kernel.studies.study import Bench, Given, Group, Progress
from hearthtable.kernel.versions import NOW, ORIGINAL
from hearthtable.lab.estimates import Estimate

_AS_THEY_STAND = "The rules now"


class _Measured(NamedTuple):
    name: str
    # By id, each with its name.
    moves: dict[str, tuple[str, Fraction]]
    full: dict[str, tuple[str, Fraction]]
    abilities: dict[str, tuple[str, Fraction]]
    fights: Tally


def form(bench: Bench[State], given: Given) -> list[Group]:
    named = [Choice(id, version.name) for id, version in bench.versions.items()]
    choices = [Choice(ORIGINAL, DRAFT), *named, Choice(NOW, _AS_THEY_STAND)]
    difficulties = (Choice(id, id.title()) for id in DIFFICULTIES)
    fight = [
        one_of("difficulty", "Difficulty", difficulties, "showdown"),
        Blank("size", "Characters", "number", 3, low=1, high=MOST_PARTY),
        Blank("advances", "Their advances", "number", 0, high=15),
        Blank("fights", "Fights of each version", "number", 200, low=10, high=MOST_FIGHTS),
        seed_blank(),
    ]
    return [
        Group("", [one_of("first", "Compare", choices), one_of("second", "With", choices, NOW)]),
        Group("The fight", fight, folded=True),
    ]


def _table_under(bench: Bench[State], id: str) -> tuple[str, State]:
    if id in bench.versions:
        name, file = bench.versions[id]
        return name, unpack(name, file).state
    return (DRAFT, State()) if id == ORIGINAL else (_AS_THEY_STAND, bench.state)


def _measure(
    name: str, table: State, shared: Container[str], values: Document, fought: Callable[[], None]
) -> _Measured:
    content, abilities = content_of(table), {}
    rolled: dict[str, list[Odds]] = {}
    of_others: dict[str, list[Odds]] = {}
    for book, ability in every_ability(table.homebrew):
        group = specimens(table, book, ability)
        abilities[ability.id] = (
            f"{ability.name} · {book.name}",
            mean(one.mean_success() for one in group),
        )
        for one in group:
            for move, odds in one.best().items():
                (rolled if ability.id in shared else of_others).setdefault(move, []).append(odds)
    # An Ability that only one version has would move every mean, and so counts only where it must.
    either = of_others | rolled
    rolled = {id: either[id] for id in content.rules.moves if id in either}
    names = {id: move.name for id, move in content.rules.moves.items()}
    trials = Trials(Draft(table.homebrew, table.house_rules), values["seed"], fought)
    matchup = Matchup(difficulty=values["difficulty"])
    return _Measured(
        name,
        {id: (names[id], mean(map(success, each))) for id, each in rolled.items()},
        {id: (names[id], mean(odds.full for odds in each)) for id, each in rolled.items()},
        abilities,
        tally([*trials.fights(values["size"], values["advances"], matchup, values["fights"])]),
    )


def _side_by_side(
    id: str,
    title: str,
    noun: str,
    names: Sequence[str],
    was: dict[str, tuple[str, Fraction]],
    now: dict[str, tuple[str, Fraction]],
) -> Table:
    rows: list[list[Cell]] = []
    for key, (name, _) in (was | now).items():
        before, after = (side[key][1] if key in side else None for side in (was, now))
        rows.append(
            [name, before, after, None if before is None or after is None else after - before]
        )
    heads = [Column(noun), *columns("chance", *names), Column("Change, in points", "points")]
    return Table(id, title, heads, rows)


def _overlap(one: Estimate, other: Estimate) -> bool:
    return one.low <= other.high and other.low <= one.high


def _fights(first: _Measured, second: _Measured, values: Document) -> Table:
    rows: list[list[Cell]] = [
        [
            name,
            f.won.value,
            f.won.low,
            f.won.high,
            f.rounds.value,
            interval_text(f.rounds.interval, "number"),
        ]
        for name, f in ((first.name, first.fights), (second.name, second.fights))
    ]
    won = first.fights.won, second.fights.won
    easier = max(first, second, key=lambda side: side.fights.won.value)
    verdict = (
        "Their ranges overlap, so these fights do not show that either is easier."
        if _overlap(*won)
        else f"The party wins more often under {easier.name}."
    )
    heads = [Column("Version"), *columns("chance", "The party wins", "From", "To")]
    heads += [Column("Rounds", "number"), Column("Range")]
    title = f"A {values['difficulty'].title()}, for a party of {values['size']}"
    return Table("fights", title, heads, rows, verdict, Chart("bars", [1], interval=(2, 3)))


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    (one, old), (other, new) = (_table_under(bench, values[which]) for which in ("first", "second"))
    names = one, other if other != one else f"{other}, again"
    done = count(1)
    offered = [{ability.id for _, ability in every_ability(table.homebrew)} for table in (old, new)]
    shared = offered[0] & offered[1]

    def fought() -> None:
        progress(next(done), 2 * values["fights"])

    first, second = (
        _measure(names[0], old, shared, values, fought),
        _measure(names[1], new, shared, values, fought),
    )
    changes: list[list[Cell]] = [[each.title, each.gist] for each in differences(old, new)]
    usual = [mean(chance for _, chance in side.moves.values()) for side in (first, second)]
    wins = [side.fights.won for side in (first, second)]
    tables = [
        Table("differences", "What differs", columns("text", "Part", "What"), changes),
        _fights(first, second, values),
        _side_by_side("moves", "Any success, by move", "Move", names, first.moves, second.moves),
        _side_by_side("full", "A full success, by move", "Move", names, first.full, second.full),
        _side_by_side(
            "abilities",
            "Any success, by Ability",
            "Ability",
            names,
            first.abilities,
            second.abilities,
        ),
    ]
    return Report(
        "Two versions",
        [table for table in tables if table.rows],
        [
            *(
                Figure(f"A roll succeeds: {n}", c, "chance")
                for n, c in zip(names, usual, strict=True)
            ),
            *(
                Figure(f"The party wins: {n}", w.value, "chance", w.interval, "good")
                for n, w in zip(names, wins, strict=True)
            ),
        ],
        f"{names[0]} against {names[1]}.{'' if changes else ' Their rules are the same.'}",
        [
            "A move’s chance is the mean for new characters, over the Abilities that both "
            f"versions offer. {METHOD}",
            f"{values['fights']:,} fights of each version, from seed {values['seed']}. "
            f"{MIXED} {INTERVALS}",
            "The lab does not read words: a change of text alone changes no figure.",
        ],
    )
