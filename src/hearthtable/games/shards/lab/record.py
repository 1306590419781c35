"""A campaign's own record: moves used, and tiers rolled against tiers expected."""

from collections.abc import Mapping

from pydantic import BaseModel, Field

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.words import TIER_NAMES, TIERS, MoveId, Tier
from hearthtable.games.shards.sheet.records import ONE_OFF
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document, ShortText
from hearthtable.kernel.studies.report import Report
from hearthtable.kernel.studies.study import Bench, LoggedRoll, Progress
from hearthtable.lab.record import Chance, Tried, record


class Facts(BaseModel):
    character: str
    move: MoveId
    tier: Tier
    odds: dict[Tier, Chance] = Field(min_length=len(TIERS))
    # Older logs do not say which rules were played.
    version: ShortText = "Before versions were kept"


def _name(moves: Mapping[MoveId, MoveRule], id: MoveId) -> str:
    if id in moves:
        return moves[id].name
    return "One-off moves" if id.startswith(ONE_OFF) else f"{id} (removed)"


def first_rolls(bench: Bench[State]) -> list[tuple[LoggedRoll, Facts]]:
    # A reroll is logged like a roll, in the same undo group.
    firsts: dict[tuple[object, str], tuple[LoggedRoll, Facts]] = {}
    for place, (roll, facts) in enumerate(bench.rolls_as(Facts)):
        if not roll.was_cancelled("roll", facts.character):
            firsts.setdefault((roll.move or place, facts.character), (roll, facts))
    return [*firsts.values()]


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    moves = content_of(bench.state).rules.moves
    names = {id: character.name for id, character in bench.state.characters.items()}
    tries = [
        Tried(roll, names.get(f.character, "Those deleted"), _name(moves, f.move), f.tier, f.odds)
        for roll, f in first_rolls(bench)
    ]
    every = [move.name for move in content_of(bench.state).moves_on().values()]
    return record(tries, values["dice"], TIER_NAMES, ("Move", "Tier"), every)
