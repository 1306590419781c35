"""Jewel Shards under playtest: the rules that its log is about, and its versions."""

from collections.abc import Iterator

from hearthtable.games.shards.book.rulings import rulings
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.version import DRAFT, edition_of_rules, version_played
from hearthtable.games.shards.content.words import TIER_NAMES
from hearthtable.games.shards.homebrew.commands import LoadHomebrew
from hearthtable.games.shards.homebrew.differences import differences
from hearthtable.games.shards.homebrew.one_file import pack, unpack
from hearthtable.games.shards.lab.record import first_rolls
from hearthtable.games.shards.sheet.records import ONE_OFF
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import with_ending
from hearthtable.kernel.events import Event
from hearthtable.kernel.playtesting import Playtesting, Rolled, Versioning
from hearthtable.kernel.studies.study import Bench

# By the kind of a line of the log.
_BEHIND = {
    "roll": ["rolling.roll", "rolling.miss", "powers"],
    "threat": ["npcs", "damage.hit"],
    "wound": ["damage.hit", "conditions"],
    "rally": ["npcs"],
    "defeat": ["npcs"],
    "death": ["healing"],
    "rest": ["healing"],
    "round": ["fights"],
    "aspect": ["points"],
    "relationship": ["relationships"],
    "map": ["relationships"],
    "advance": ["advancement"],
    "session": ["sessions"],
    "adventure": ["sessions"],
}


def _rule_of(move: str) -> str:
    return "" if move.startswith(ONE_OFF) else f"moves.{move}"


def _behind(event: Event) -> list[str]:
    move = _rule_of(str(event.facts["move"])) if "move" in event.facts else ""
    return [*([move] if move else []), *_BEHIND.get(event.kind, ())]


def _rollable(state: State) -> list[str]:
    return [*map(_rule_of, content_of(state).moves_on())]


def _rolled(bench: Bench[State]) -> Iterator[Rolled]:
    for _, facts in first_rolls(bench):
        chances = {TIER_NAMES[tier]: chance for tier, chance in facts.odds.items()}
        yield Rolled(_rule_of(facts.move), TIER_NAMES[facts.tier], chances, facts.version)


def _loading(name: str, text: str) -> LoadHomebrew:
    return LoadHomebrew(name=with_ending(name, ""), text=text)


PLAYTESTING = Playtesting(
    original=DRAFT,
    played=version_played,
    outcomes={
        TIER_NAMES["miss"]: "bad",
        TIER_NAMES["partial"]: "mixed",
        TIER_NAMES["full"]: "good",
    },
    rollable=_rollable,
    rolled=_rolled,
    behind=_behind,
    commentaries={"rulings": lambda state: rulings(content_of(state))},
    versioning=Versioning(edition_of_rules, pack, unpack, _loading, differences),
)
