"""A study: what it asks, what it may read, and the function that answers it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.state import S
from hearthtable.kernel.studies.report import Report

# Parameters as they were typed, in a query or on the command line.
Given = Mapping[str, Sequence[str]]
# Takes how much is done, and of how much.
Progress = Callable[[int, int], None]

Facts = TypeVar("Facts", bound=BaseModel)


class LoggedRoll(NamedTuple):
    session: int
    physical: bool
    facts: object
    move: str = ""
    # The questions that the GM cancelled in its move, each as [its kind, whose it was].
    dropped: Sequence[object] = ()
    # The campaign's, once it was made.
    version: int = 0

    def was_cancelled(self, kind: str, who: str) -> bool:
        return [kind, who] in self.dropped


class Shelved(NamedTuple):
    """A named version of the rules, as the one file that holds them."""

    name: str
    file: str


@dataclass(frozen=True)
class Bench(Generic[S]):
    """What a study works on: a campaign, or an empty one. A study never changes it."""

    state: S
    # Those that the asker may read and that were not undone, for a study that `reads_log`.
    rolls: Sequence[LoggedRoll] = ()
    # By id, oldest first, for a study that `reads_versions`.
    versions: Mapping[str, Shelved] = field(default_factory=dict)

    def rolls_as(self, kind: type[Facts]) -> Iterator[tuple[LoggedRoll, Facts]]:
        """The rolls with such facts. Free rolls have none, and an imported log may have any."""
        for roll in self.rolls:
            try:
                yield roll, kind.model_validate(roll.facts)
            except ValidationError:
                continue


@dataclass(frozen=True, slots=True)
class Group:
    title: str
    blanks: Sequence[Blank]
    folded: bool = False
    # A flag that turns the group on. Giving any of its blanks does too.
    switch: Blank | None = None
    # A blank whose name has this prefix starts as the one without it.
    prefix: str = ""

    def asked(self) -> list[Blank]:
        return [*([self.switch] if self.switch else []), *self.blanks]


def _no_questions(bench: Bench[Any], given: Given) -> Sequence[Group]:
    return ()


def always(bench: Bench[Any], values: Document) -> bool:
    return True


def never(bench: Bench[Any], values: Document) -> bool:
    return False


@dataclass(frozen=True)
class Study:
    id: str
    title: str
    about: str
    run: Callable[[Bench[Any], Document, Progress], Report]
    form: Callable[[Bench[Any], Given], Sequence[Group]] = _no_questions
    # It reads NPCs, scenes or secret rolls.
    gm_only: bool = False
    reads_log: bool = False
    reads_versions: bool = False
    # Whether this question may take a while, so that a server answers it in another process.
    slow: Callable[[Bench[Any], Document], bool] = never
    # The label of the button that starts it. Without one, it runs as its blanks change.
    button: str = ""
    # The label of its link on a prepared scene, which it takes as `scene`.
    of_scene: str = ""
    # The blanks that the form itself depends on, each with the others that then start afresh.
    reshaped_by: Mapping[str, Sequence[str]] = field(default_factory=dict)


def quietly(done: int, total: int) -> None:
    """Progress that nobody is watching."""
