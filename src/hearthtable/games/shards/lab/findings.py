"""The exact findings of the balance page. Every number and verdict in a sentence is computed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from hearthtable.games.shards.content import Content, built_in, content_of
from hearthtable.games.shards.content.effects import GrantDefence
from hearthtable.games.shards.content.schema import Feature, Homebrew, Playbook
from hearthtable.games.shards.content.words import LADDER, STATS
from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.harm.blows import Blow, impact
from hearthtable.games.shards.lab import advances, growth
from hearthtable.games.shards.lab.playbooks import on_moves
from hearthtable.games.shards.lab.pools import pool_of, success_labels
from hearthtable.games.shards.lab.specimens import (
    Specimen,
    ability_mean,
    every_ability,
    kind_of,
    playing,
    specimens,
    success,
)
from hearthtable.games.shards.lab.worth import gain
from hearthtable.games.shards.sheet.people import MOST_ARMOR, Npc
from hearthtable.games.shards.sheet.records import HouseRules
from hearthtable.games.shards.state import State
from hearthtable.kernel.studies.report import Cell, Chart, Column, Table, Unit, columns, shown

ABILITY = Column("Ability")


def _span(numbers: Sequence[Fraction], unit: Unit) -> str:
    return " to ".join(dict.fromkeys(shown(end(numbers), unit) for end in (min, max)))


@dataclass(frozen=True)
class Draft:
    """The playbooks that the author wrote, with a campaign's changes and house rules."""

    homebrew: Homebrew
    house_rules: HouseRules = field(default_factory=HouseRules)

    def empty_table(self) -> State:
        return State(homebrew=self.homebrew, house_rules=self.house_rules)

    @cached_property
    def content(self) -> Content:
        return content_of(self.empty_table())

    @cached_property
    def written(self) -> list[tuple[Playbook, Feature]]:
        own = [book.id for book in built_in().playbooks.values() if not book.addition]
        books = [self.content.playbooks[id] for id in own]
        return [(book, ability) for book in books for ability in book.abilities]

    @property
    def books(self) -> list[Playbook]:
        return list({book.id: book for book, _ in self.written}.values())

    def groups(self) -> list[tuple[str, list[Specimen]]]:
        return [(a.name, specimens(self.empty_table(), book, a)) for book, a in self.written]


def replace_powers(draft: Draft) -> Table:
    rows: list[list[Cell]] = []
    idle = total = 0
    for name, group in draft.groups():
        powers = list(group[0].character.powers.values())
        useless = [
            power
            for power in powers
            if all(one.best(kinds=[kind_of(power)]) == one.best(kinds=()) for one in group)
        ]
        idle, total = idle + len(useless), total + len(powers)
        kinds = ", ".join(dict.fromkeys(power.summary() for power in useless))
        rows.append([name, len(powers), len(useless), kinds or "None"])
    numbers = draft.content.numbers
    lowest = min(getattr(a, stat) for book in draft.books for a in book.arrays for stat in STATS)
    bare, replaced = (
        odds_of(pool_of(draft.empty_table(), f"d{lowest}", power), numbers)
        for power in ("none", "d6:replace")
    )
    points = gain(bare, replaced)[0]
    verdict = "sometimes beats" if points > 0 else "never beats"
    return Table(
        "replace",
        f"A d6 Replace Power {verdict} a Stat",
        [ABILITY, *columns("count", "Powers", "That never help"), Column("Which")],
        rows,
        f"The lowest Stat in any array is d{lowest}, and rolling a d6 in its place is worth "
        f"{shown(points, 'points')} points. Of the {total} Powers that the Abilities start with, "
        f"{idle} improve no move with any array.",
    )


def abilities(draft: Draft) -> Table:
    written = [ability.id for _, ability in draft.written]
    means = [
        (b, a, ability_mean(b, a, draft.empty_table())) for b, a in every_ability(draft.homebrew)
    ]
    theirs = {a.name: chance for _, a, chance in means if a.id in written}
    low, high = min(theirs.values()), max(theirs.values())
    added = {a.name: chance for _, a, chance in means if a.id not in written}
    outside = [name for name, chance in added.items() if not low <= chance <= high]

    def at(chance: Fraction) -> str:
        names = " and ".join(name for name, own in theirs.items() if own == chance)
        return f"{shown(chance, 'chance')} ({names})"

    within = f" All {len(added)} added Abilities lie within that range." if added else ""
    verdict = f" Outside that range: {', '.join(outside)}." if outside else within
    label = success_labels(draft.content.numbers)[0]
    return Table(
        "abilities",
        "How far apart the Abilities are",
        [
            ABILITY,
            Column("Playbook"),
            Column(f"Mean chance of {label}", "chance"),
        ],
        [[a.name if a.id in written else f"{a.name} (added)", b.name, p] for b, a, p in means],
        f"New and with their best Power, the written Abilities run from {at(low)} to {at(high)} "
        f"across the moves.{verdict}",
        Chart("bars", [2]),
    )


def first_advances(draft: Draft) -> Table:
    gains: dict[str, list[Fraction | None]] = {}
    for place, book in enumerate(draft.books):
        group = [one for a in book.abilities for one in specimens(draft.empty_table(), book, a)]
        for advance in book.advances:
            row = gains.setdefault(advance.text, [None] * len(draft.books))
            row[place] = advances.worth(group, advance)[0]
    best = {
        text: max((n for n in row if n is not None), default=None) for text, row in gains.items()
    }
    rated = {text: points for text, points in best.items() if points is not None}
    top, bottom = (end(rated, key=rated.__getitem__, default="") for end in (max, min))
    return Table(
        "advances",
        "What a first advance is worth",
        [Column("Advance"), *columns("points", *(book.name for book in draft.books))],
        [[text, *row] for text, row in gains.items()],
        top
        and f"In points across the moves, “{top}” is worth up to {shown(rated[top], 'points')}, "
        f"and “{bottom}” at most {shown(rated[bottom], 'points')}. A Stunt counts only for the "
        "Powers that it gives.",
        Chart("heat", range(1, len(draft.books) + 1)),
    )


def misses(draft: Draft) -> Table:
    rows = []
    for name, group in draft.groups():
        new = 1 - on_moves(group, success)[0]
        for one in group:
            growth.grow(one)
        rows.append(
            (name, new, 1 - on_moves(group, success)[0], on_moves(group, lambda o: o.full)[0])
        )
    _, new_misses, later, full = zip(*rows, strict=True)
    return Table(
        "misses",
        "How often a character misses after five advances",
        [ABILITY, *columns("chance", "Misses when new", "Misses after", "Full successes after")],
        rows,
        f"A new character misses {_span(new_misses, 'chance')} of rolls. After five advances they "
        f"miss {_span(later, 'chance')}, and {_span(full, 'chance')} are full successes, if their "
        "best Power is always relevant.",
        Chart("bars", [1, 2]),
    )


def open_up(draft: Draft) -> Table:
    price, rows = draft.content.numbers.xp_per_advance, []
    for name, group in draft.groups():
        row: list[Fraction | None] = []
        for damage in (0, group[0].book.damage_limit - 1):
            for one in group:
                one.character.damage = damage
            odds = (one.best().get("open-up") for one in group)
            chance = max((each.full for each in odds if each), default=Fraction(0))
            row += [chance, price / chance if chance else None]
        rows.append((name, *row))
    rolls = [[n for row in rows if isinstance(n := row[place], Fraction)] for place in (2, 4)]
    heads = [Column("XP a roll", "chance"), Column("Rolls an advance", "number")]
    hurt = [Column(f"{column.label}, badly hurt", column.unit) for column in heads]
    marks = draft.house_rules.miss_marks_xp
    missing = " By the house rule, each miss marks XP for the roller as well." if marks else ""
    return Table(
        "open-up",
        draft.content.retold("XP from repeating Open Up"),
        [ABILITY, *heads, *hurt],
        rows,
        "A full success marks XP for a target who opens up, and no rule limits how often. With "
        f"the best array and Power, an ally gains an advance in {_span(rolls[0], 'number')} rolls "
        f"on average, or {_span(rolls[1], 'number')} with the roller in the last band of damage. "
        f"Adventure End gives at most {len(draft.content.rules.adventure_questions)} of the "
        f"{price} XP.{missing}"
        if all(rolls)
        else "",
    )


def shards(draft: Draft) -> Table:
    numbers, moves = draft.content.numbers, len(draft.content.moves_for(None))
    bare = odds_of(pool_of(draft.empty_table(), "d8", "none"), numbers)

    def points(**change: int) -> Fraction:
        return gain(bare, odds_of(pool_of(draft.empty_table(), "d8", "none", **change), numbers))[0]

    counts = range(1, draft.content.most_shards_in_use + 1)
    each = [points(action_steps=n) - points(action_steps=n - 1) for n in counts]
    later = f", and each later one {_span(each[1:], 'points')}" if each[1:] else ""
    condition = points(modifier=-numbers.condition_penalty)
    return Table(
        "shards",
        "What each shard adds",
        [Column("Shards in use", "count"), *columns("points", "In all", "From the last one")],
        [[n, points(action_steps=n), last] for n, last in zip(counts, each, strict=True)],
        f"With a d8 Stat, the first shard is worth {shown(each[0], 'points')} points on all "
        f"{moves} moves{later}. "
        f"A marked Condition is worth {shown(condition, 'points')} on one move.",
        Chart("bars", [2]),
    )


def _best_by_stunt(draft: Draft, defence: str) -> int:
    effects = (e for book in draft.books for stunt in book.stunts for e in stunt.effects)
    grants = (e for e in effects if isinstance(e, GrantDefence) and e.effect == defence)
    return max((grant.value for grant in grants), default=0)


def defences(draft: Draft) -> Table:
    sight = playing(draft.empty_table())
    worn = min(_best_by_stunt(draft, "armor"), MOST_ARMOR)
    barrier = _best_by_stunt(draft, "barrier")

    def hits(die: int, **defence: int) -> list[tuple[int, bool]]:
        """For each face: the damage prevented, and whether the Barrier falls."""
        wearer = Npc.model_validate({"id": "n", "name": "", **defence})
        struck = (impact(sight, wearer, Blow(amount=f, size=die)) for f in range(1, die + 1))
        return [(hit.dealt - hit.left, hit.barrier_falls) for hit in struck]

    rows = []
    for die in LADDER:
        armor = Fraction(sum(saved for saved, _ in hits(die, armor=worn)), die)
        levels = [hits(die, barrier=value) for value in range(1, barrier + 1)]
        # A Barrier stays at each value until a hit lowers it.
        saved = sum(Fraction(*map(sum, zip(*level, strict=True))) for level in levels)
        lasts = sum(Fraction(die, sum(falls for _, falls in level)) for level in levels)
        rows.append((f"d{die}", lasts, saved, armor * lasts))
    usual = rows[LADDER.index(draft.content.numbers.npc_threat)]
    return Table(
        "defences",
        "Armor against a Barrier",
        [
            Column("Threat die"),
            *columns("number", "Hits a Barrier lasts", "Damage it stops", "Armor, in as many hits"),
        ],
        rows,
        f"Each costs one Stunt. Against a {usual[0]}, Barrier {barrier} is gone for the "
        f"session after {shown(usual[1], 'number')} hits on average, having stopped "
        f"{shown(usual[2], 'number')} damage. Armor {worn} stops {shown(usual[3], 'number')} "
        "in as many hits, and goes on working."
        if worn and barrier
        else "The written playbooks no longer have a Stunt for each of the two.",
        Chart("bars", [2, 3]),
    )


FINDINGS = (replace_powers, abilities, first_advances, misses, open_up, shards, defences)
