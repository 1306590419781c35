"""What a game declares for playtesting: which rules its log is about, and how it has versions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hearthtable.kernel.book import Chapter
from hearthtable.kernel.commands import Command
from hearthtable.kernel.events import Event, Tone
from hearthtable.kernel.studies.study import Bench
from hearthtable.kernel.versions import Difference


class Rolled(NamedTuple):
    # Its place in the rulebook, such as `moves.strike`. A one-off has none.
    rule: str
    outcome: str
    # Of each outcome, as the dice were thrown.
    chances: Mapping[str, float]
    # The label of the version that was played. Empty stands for the original.
    version: str = ""


class Unpacked(NamedTuple):
    # A campaign that plays by these rules.
    state: Any
    name: str
    note: str


@dataclass(frozen=True)
class Versioning:
    """For a game whose rules a table can change. A version is kept as the one file of them all."""

    # A digest of a state's rules.
    edition: Callable[[Any], str]
    # From a state, a name and a note.
    pack: Callable[[Any, str, str], str]
    # These two take the file's name and its text.
    unpack: Callable[[str, str], Unpacked]
    loading: Callable[[str, str], Command]
    differences: Callable[[Any, Any], Sequence[Difference]]


def _nothing(_: object) -> Sequence[Any]:
    return ()


@dataclass(frozen=True)
class Playtesting:
    # The label of the rules as they come.
    original: str = "The rules as they come"
    # The label of the version that a state plays. Empty stands for the original.
    played: Callable[[Any], str] = lambda state: ""
    # The words for how a roll can come out, the worst first.
    outcomes: Mapping[str, Tone] = field(default_factory=dict)
    # The rules that are rolled under a state, used or not.
    rollable: Callable[[Any], Sequence[str]] = _nothing
    rolled: Callable[[Bench[Any]], Iterable[Rolled]] = _nothing
    # The rules behind a line of the log, the likeliest to confuse first.
    behind: Callable[[Event], Sequence[str]] = _nothing
    # Pages beside the rules whose passages can confuse too, by address, each with its chapters.
    commentaries: Mapping[str, Callable[[Any], Sequence[Chapter]]] = field(default_factory=dict)
    versioning: Versioning | None = None
