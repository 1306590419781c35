"""A chosen party against chosen foes, many times over."""

from collections import Counter
from collections.abc import Callable, Sequence

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import RANK_NAMES
from hearthtable.games.shards.fights.difficulty import DIFFICULTIES, Foes, in_words
from hearthtable.games.shards.lab import growth
from hearthtable.games.shards.lab.arena import (
    Arena,
    Matchup,
    arena_for,
    on_side,
    scene_of,
    usual_allies,
)
from hearthtable.games.shards.lab.forecast import forecast
from hearthtable.games.shards.lab.melee import Ending, simulate
from hearthtable.games.shards.lab.policies import POLICIES, Assumptions
from hearthtable.games.shards.lab.pools import DICE, die_blank
from hearthtable.games.shards.lab.recruits import TIES
from hearthtable.games.shards.lab.specimens import every_ability
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, any_of, one_of
from hearthtable.kernel.studies.report import Cell, Chart, Column, Figure, Report, Table, columns
from hearthtable.kernel.studies.study import Bench, Given, Group, Progress
from hearthtable.lab.asking import read_what_fits
from hearthtable.lab.estimates import Estimate, average, proportion

MOST_FIGHTS = 10_000
INTERVALS = "Ranges are 95% intervals: Wilson’s for chances, and the normal one for averages."

_COUNTS = ("minors", "majors", "villains")


def seed_blank() -> Blank:
    return Blank("seed", "Seed", "number", 1, high=999_999_999)


def scene_blank(state: State) -> Blank:
    places = (Choice(scene.id, scene.name) for scene in state.scenes())
    now = state.scene and state.scene.id
    return one_of("scene", "Scene", [Choice("none", "Nowhere special"), *places], now)


def _difficulty_blank() -> Blank:
    named = (Choice(id, id.title(), hint) for id, hint in DIFFICULTIES.items())
    return one_of("difficulty", "Difficulty", [Choice("none", "Pick the foes"), *named])


def form(bench: Bench[State], given: Given) -> list[Group]:
    state, content = bench.state, content_of(bench.state)
    setting = [scene_blank(state), _difficulty_blank()]
    chosen, _ = read_what_fits([Group("", setting)], given)
    scene, by_hand = scene_of(state, chosen["scene"]), chosen["difficulty"] == "none"
    living = [c for c in state.characters.values() if c.in_play]
    able = [npc for npc in state.npcs.values() if npc.taking_part]
    cast = on_side(state, scene, "foe") if by_hand else []
    abilities = [
        Choice(a.id, a.name, content.titled(book)) for book, a in every_ability(state.homebrew)
    ]
    stunts = [
        Choice(s.id, s.name, content.titled(b))
        for b in content.offered_playbooks()
        for s in b.stunts
    ]
    # With nobody to hand, there is still a fight to try.
    pair = [] if living else [b.abilities[0].id for b in content.offered_playbooks()[:2]]
    villains = int(by_hand and not cast and not given.keys() & {"scene", "npcs", *_COUNTS})
    added = any(typed != "0" for name in _COUNTS for typed in given.get(name, ()))
    policies = [Choice(id, policy.name, policy.hint) for id, policy in POLICIES.items()]
    party = (Choice(c.id, c.name) for c in living)
    npcs = [Choice(npc.id, npc.name, RANK_NAMES[npc.rank]) for npc in able]
    sides = [
        any_of("party", "The party", party, (c.id for c in state.party())),
        any_of("npcs", "Their foes", npcs, cast),
    ]
    picked, _ = read_what_fits([Group("", sides)], given)
    friends = usual_allies(state, scene, picked["party"])
    recruits = [
        any_of("new", "New characters, by Ability", abilities, pair),
        one_of("stunt", "Their Stunt", [Choice("none", "None"), *stunts]),
        Blank("advances", "Their advances", "number", 0, high=15),
    ]
    extras = [
        Blank("minors", "Minor NPCs", "number", 0, high=20),
        Blank("majors", "Major NPCs", "number", 0, high=20),
        die_blank("threat", "Their Threat die", f"d{content.numbers.npc_threat}"),
        Blank("villains", "Villains", "number", villains, high=5),
        Blank("shards", "A Villain’s shards", "number", 0, high=20),
        Blank("demonic", "All of these are Demonic", "flag", False),
    ]
    choices = [
        Blank("rested", "Start rested, in a new session", "flag", False),
        Blank("last_stand", "The felled check a death box", "flag", False),
        Blank("free_attacks", "Each round ends with the onslaught", "flag", True),
        Blank("fights", "Fights", "number", 400, low=10, high=MOST_FIGHTS),
        seed_blank(),
    ]
    return [
        Group("", [*setting, *sides]),
        Group("Allies", [any_of("allies", "Who fights beside them", npcs, friends)], not friends),
        Group(
            "Add new characters", recruits, folded=bool(living) and not any(given.get("new", ()))
        ),
        Group("Add new foes", extras, folded=bool(cast or not by_hand) and not added),
        Group("", [one_of("policy", "How they fight", policies)]),
        Group("More choices", choices, folded=True),
    ]


def _matchup(state: State, values: Document) -> Matchup:
    threat, villains = DICE[values["threat"]], content_of(state).numbers.villain_threat
    return Matchup(
        characters=list(dict.fromkeys(values["party"])),
        recruits=values["new"],
        stunt=None if values["stunt"] == "none" else values["stunt"],
        advances=values["advances"],
        npcs=list(dict.fromkeys(values["npcs"])),
        allies=values["allies"],
        extras=[
            Foes("minor", values["minors"], threat),
            Foes("major", values["majors"], threat),
            Foes("villain", values["villains"], villains, values["shards"]),
        ],
        difficulty=None if values["difficulty"] == "none" else values["difficulty"],
        demonic=values["demonic"],
        scene=None if values["scene"] == "none" else values["scene"],
        rested=values["rested"],
    )


def share(endings: Sequence[Ending], test: Callable[[Ending], object]) -> Estimate:
    return proportion(sum(bool(test(ending)) for ending in endings), len(endings))


def _tables(arena: Arena, endings: Sequence[Ending]) -> list[Table]:
    ends = [Column("Outcome"), *columns("chance", "Chance", "From", "To")]
    outcomes: dict[str, Callable[[Ending], object]] = {
        "The party wins": lambda e: e.won,
        "It wins with nobody felled": lambda e: e.won and not e.felled,
        "It runs out of rounds": lambda e: e.out_of_rounds,
        "Someone reaches a death box": lambda e: e.felled,
        "Someone dies": lambda e: e.dying,
    }
    lengths = Counter((ending.rounds, ending.won) for ending in endings)
    spread: list[list[Cell]] = [
        [count, *(lengths[count, won] / len(endings) for won in (True, False))]
        for count in range(min(lengths)[0], max(lengths)[0] + 1)
    ]
    people: list[list[Cell]] = [
        [
            name,
            *proportion(sum(id in ending.felled for ending in endings), len(endings)),
            average([ending.damage[id] for ending in endings]).value,
        ]
        for id, name in arena.names(arena.party).items()
    ]
    whiskers = Chart("bars", [1], interval=(2, 3))
    return [
        Table(
            "outcomes",
            "How it ends",
            ends,
            [[name, *share(endings, test)] for name, test in outcomes.items()],
            forecast(arena, endings),
            whiskers,
        ),
        Table(
            "rounds",
            "How long it lasts",
            [Column("Rounds", "count"), *columns("chance", "Won", "Not won")],
            spread,
            chart=Chart("columns", [1, 2]),
        ),
        Table(
            "characters",
            "Who reaches a death box",
            [Column("Character"), *ends[1:], Column("Damage at the end", "number")],
            people,
            chart=whiskers,
        ),
    ]


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    matchup, fights, seed = _matchup(bench.state, values), values["fights"], values["seed"]
    arena = arena_for(bench.state, matchup)
    assumptions = Assumptions(
        POLICIES[values["policy"]], values["last_stand"], values["free_attacks"]
    )
    endings = simulate(arena, assumptions, fights, seed, progress)
    won, felled = share(endings, lambda e: e.won), share(endings, lambda e: e.felled)
    rounds = average([ending.rounds for ending in endings])
    party, foes = (
        ", ".join(arena.names(side).values())
        for side in ([*arena.party, *arena.allies], arena.foes)
    )
    method = [f"{fights:,} fights with the game’s own rules, from seed {seed}. {INTERVALS}"]
    if matchup.characters or matchup.npcs:
        how = "after a full rest and Session Start" if matchup.rested else "as they are now"
        method.append(
            f"The campaign’s people start {how}. Nothing at the table changes. An NPC of the scene "
            "who is neither foe nor ally looks on, so a tested Relationship with them counts. "
            "A character who is not in the party is away."
        )
    if matchup.recruits:
        policy = f" {growth.POLICY}" if matchup.advances else ""
        stat = content_of(bench.state).stat_name("brash")
        method.append(
            f"New characters have the array with the best {stat}, and the chosen Stunt if they can "
            f"take it. {TIES}{policy}"
        )
    if matchup.difficulty:
        method.append(f"For this party, a {matchup.difficulty.title()} is {in_words(arena.meant)}.")
    return Report(
        "A fight",
        _tables(arena, endings),
        [
            Figure("The party wins", won.value, "chance", won.interval, "good"),
            Figure("Rounds", rounds.value, "number", rounds.interval),
            Figure("A death box is reached", felled.value, "chance", felled.interval, "bad"),
        ],
        f"{party} against {foes}.",
        [*method, *assumptions.stated(content_of(bench.state))],
    )
