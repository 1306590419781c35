"""What playtesting files away. It is outside the state and outside undo, and travels in exports."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field, model_validator
from pydantic_core import to_json

from hearthtable.kernel.documents.model import (
    Document,
    Id,
    Model,
    Name,
    OptionalShortText,
    OptionalText,
    ShortText,
    read_model,
)
from hearthtable.kernel.refusal import Missing, Refusal
from hearthtable.store.playtesting import read_filed
from hearthtable.store.store import Store
from hearthtable.table import limits
from hearthtable.table.keeping.envelope import Key, Moment, read_at
from hearthtable.table.keeping.json_stream import damaged

MOST_TALLIES = 20_000

Question = Literal["confused", "fun", "friction", "change"]
Count = Annotated[int, Field(ge=0, le=1_000_000_000)]


class RuleName(Model):
    """With its titles as they were, for whoever reads it after the rule has gone."""

    id: Id
    title: ShortText
    chapter: OptionalShortText = ""


class Told(Model):
    """A remark as it leaves the table."""

    id: Key
    question: Question
    version: ShortText
    session: Count
    rule: RuleName | None = None
    # The dice and what they came to, if it is about a roll.
    result: OptionalShortText = ""
    text: OptionalText = ""


class Tally(Model):
    """The rolls of one rule in one version, by outcome."""

    # The id of the `Stretch` that they were made in.
    stretch: Key
    version: ShortText
    rule: RuleName
    rolled: dict[Name, Count] = Field(max_length=10)
    expected: dict[Name, Annotated[float, Field(ge=0, le=1_000_000_000)]] = Field(max_length=10)


def count_rolls(tallies: Iterable[Tally]) -> int:
    return sum(sum(tally.rolled.values()) for tally in tallies)


class Playtest(Model):
    """The file. Of two with one `table`, that with the higher `as_of` is the newer."""

    hearthtable: Literal["playtest"]
    format: int = Field(ge=1)
    game: Id
    table: Key
    as_of: Count
    versions: list[ShortText] = Field(max_length=MOST_TALLIES)
    players: Count
    sessions: Count
    rolls: list[Tally] = Field(max_length=MOST_TALLIES)
    remarks: list[Told] = Field(max_length=limits.MOST_REMARKS)

    @model_validator(mode="after")
    def _lists_its_versions(self) -> Self:
        if not {*self.versions} >= {
            *(t.version for t in self.rolls),
            *(t.version for t in self.remarks),
        }:
            raise ValueError("versions must list the version of every roll and remark")
        return self


class Filed(Model):
    kind: str
    id: Id
    # The campaign's version when it was filed, which puts them in order.
    number: Count

    noun: ClassVar[str]
    # How many a campaign keeps, and in how many bytes.
    room: ClassVar[tuple[int, int]]


class KeptVersion(Filed):
    kind: Literal["version"] = "version"
    name: Name
    note: OptionalText = ""
    at: Moment
    edition: Id
    file: str

    noun = "version"
    room = limits.MOST_VERSIONS, limits.VERSIONS_LIMIT


class Remark(Filed):
    kind: Literal["remark"] = "remark"
    seat: Id
    writer: Name
    # As it was typed. Names are taken out of `told` at once, before their owners can be deleted.
    text: OptionalText = ""
    told: Told
    # The GM keeps it out of the playtest's file.
    held_back: bool = False

    noun = "remark"
    room = limits.MOST_REMARKS, limits.REMARKS_LIMIT


class Pooled(Filed):
    kind: Literal["playtest"] = "playtest"
    name: Name
    playtest: Playtest

    noun = "playtest"
    room = limits.MOST_POOLED, limits.POOLED_LIMIT


class Stretch(Filed):
    """Play at one copy of a campaign, from the version after its `number` to the next stretch."""

    kind: Literal["stretch"] = "stretch"
    id: Key

    noun = "stretch"
    room = limits.MOST_STRETCHES, limits.MB


F = TypeVar("F", bound=Filed)

_KINDS: dict[str, type[Filed]] = {
    kind.noun: kind for kind in (KeptVersion, Remark, Pooled, Stretch)
}


def filed(store: Store, id: str, kind: type[F]) -> list[F]:
    """Oldest first."""
    with store.reading() as db:
        return sorted(
            map(kind.model_validate, read_filed(db, id, kind.noun)), key=lambda f: f.number
        )


def find(among: Iterable[F], id: str, kind: type[F]) -> F:
    for each in among:
        if each.id == id:
            return each
    raise Missing("not_found", f"There is no such {kind.noun} at this table.")


def to_file(held: Sequence[F], *new: F) -> list[Document]:
    """The new as they are stored, if there is room beside those that they do not replace."""
    after = {each.id: each for each in (*held, *new)}
    for each in new[:1]:
        most, size = each.room
        if len(after) > most or sum(len(to_json(kept)) for kept in after.values()) > size:
            raise Refusal(
                "past_limit",
                f"A campaign keeps {most:,} {each.noun}s, of {size // limits.MB} MB in all. "
                "Remove some first.",
            )
    # What is stored must open again.
    return [read_model(type(each), each.model_dump()).model_dump(mode="json") for each in new]


def read_all_filed(listed: Iterable[Any]) -> list[Document]:
    """From an export, or from rows that may be damaged."""
    read: dict[str, Filed] = {}
    left = {noun: kind.room[1] for noun, kind in _KINDS.items()}
    for index, given in enumerate(listed):
        place, noun = (
            f"playtesting.{index}",
            str(given.get("kind") if isinstance(given, dict) else ""),
        )
        if noun not in _KINDS:
            raise damaged(f"{place}.kind", f"This must be one of {', '.join(_KINDS)}.")
        each = read_at(place, _KINDS[noun], given)
        if read.setdefault(each.id, each) is not each:
            raise damaged(f"{place}.id", f"The id {each.id} is repeated.")
        left[noun] -= len(to_json(each))
        if left[noun] < 0:
            raise damaged(place, f"That is more {noun}s than a campaign can keep.")
    return [each.model_dump(mode="json") for each in read.values()]
