"""A campaign's own record: abilities tested, and passes against passes expected."""

from collections.abc import Iterator

from pydantic import BaseModel

from hearthtable.games.burning_wheel.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.studies.report import Report
from hearthtable.kernel.studies.study import Bench, LoggedRoll, Progress
from hearthtable.lab.record import Chance, Tried, record


class Facts(BaseModel):
    who: str
    ability: str
    passed: bool
    chance: Chance


def standing_tests(bench: Bench[State]) -> Iterator[tuple[LoggedRoll, Facts]]:
    return ((roll, f) for roll, f in bench.rolls_as(Facts) if not roll.was_cancelled("test", f.who))


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    names = {sheet.id: sheet.name for sheet in bench.state.sheets()}
    tries = [
        Tried(
            roll,
            names.get(facts.who, "Those deleted"),
            facts.ability,
            "pass" if facts.passed else "fail",
            {"pass": facts.chance, "fail": 1 - facts.chance},
        )
        for roll, facts in standing_tests(bench)
    ]
    return record(tries, values["dice"], {"fail": "Fail", "pass": "Pass"}, ("Ability", "Result"))
