"""The rules that a Burning Wheel log is about. People name abilities, so tests are one rule."""

from collections.abc import Iterator

from hearthtable.games.burning_wheel.lab.record import standing_tests
from hearthtable.games.burning_wheel.state import State
from hearthtable.kernel.playtesting import Playtesting, Rolled
from hearthtable.kernel.studies.study import Bench

# By the kind of a line of the log.
_BEHIND = {
    "roll": ["tests", "dice", "difficulty", "before", "after"],
    "wound": ["wounds", "hits"],
    "death": ["wounds"],
    "advance": ["advancement"],
    "artha": ["earning"],
    "contact": ["ties"],
    "reputation": ["ties"],
    "trait": ["ties"],
}


def _rolled(bench: Bench[State]) -> Iterator[Rolled]:
    for _, facts in standing_tests(bench):
        chances = {"Fail": 1 - facts.chance, "Pass": facts.chance}
        yield Rolled("tests", "Pass" if facts.passed else "Fail", chances)


PLAYTESTING = Playtesting(
    outcomes={"Fail": "bad", "Pass": "good"},
    rollable=lambda state: ["tests"],
    rolled=_rolled,
    behind=lambda event: _BEHIND.get(event.kind, ()),
)
