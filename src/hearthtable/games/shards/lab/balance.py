"""The balance page: what the lab finds in the author's numbers."""

from itertools import count

from hearthtable.games.shards.fights.difficulty import DIFFICULTIES
from hearthtable.games.shards.gm.world import HOUSE_RULES
from hearthtable.games.shards.lab import growth, playbooks
from hearthtable.games.shards.lab.fights import INTERVALS, seed_blank
from hearthtable.games.shards.lab.findings import FINDINGS, Draft
from hearthtable.games.shards.lab.policies import Assumptions
from hearthtable.games.shards.lab.recruits import MIXED, TIES
from hearthtable.games.shards.lab.trials import RANKS, SHARDS, Trials, every_party
from hearthtable.games.shards.lab.worth import POINTS
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.studies.report import Report, Table
from hearthtable.kernel.studies.study import Bench, Given, Group, Progress

FIGHTS = 200
ABOUT = (
    "What the lab finds in the numbers of the Jewel Shards draft. It reports them and changes "
    "none. The four difficulties and the rules for foes are our additions."
)


def form(bench: Bench[State], given: Given) -> list[Group]:
    label = "Fights for each party and difficulty"
    return [Group("", [Blank("fights", label, "number", FIGHTS, low=10, high=2_000), seed_blank()])]


def _fought(draft: Draft, fights: int, seed: int, progress: Progress) -> list[Table]:
    # A shard's effect is large, and is measured on the same parties, so it needs fewer fights.
    parties, fewer, done = every_party(), fights // 5, count(1)
    total = len(parties) * (len(DIFFICULTIES) * fights + len(RANKS) * len(SHARDS) * fewer)
    trials = Trials(draft, seed, lambda: progress(next(done), total))
    difficulties = [trials.difficulty(difficulty, parties, fights) for difficulty in DIFFICULTIES]
    return [*difficulties, *trials.shards(parties, fewer)]


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    state, fights, seed = bench.state, values["fights"], values["seed"]
    draft = Draft(state.homebrew, state.house_rules)
    switched = (text for rule, text in HOUSE_RULES.items() if getattr(state.house_rules, rule))
    changes = [f"House rule: {text}." for text in switched]
    if state.homebrew.playbooks or state.homebrew.rules:
        changes.append("The figures follow the homebrew that is loaded.")
    exact = [find(draft) for find in FINDINGS]
    return Report(
        "Balance",
        [*exact, *_fought(draft, fights, seed, progress)],
        summary=" ".join([ABOUT, *changes, POINTS]),
        method=[
            playbooks.METHOD,
            growth.POLICY,
            f"Only fights are simulated, with the game’s own rules: {fights:,} for each party and "
            f"difficulty, from seed {seed}. {INTERVALS} An aim is held to the mean, not its range.",
            f"{MIXED} {TIES}",
            *Assumptions().stated(draft.content),
        ],
    )
