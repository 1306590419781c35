"""What the store takes and gives."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from sqlalchemy import Column, Table

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.patch import Patch
from hearthtable.kernel.events import Event
from hearthtable.kernel.state import Actor, Picture, Role

# A campaign is "arriving", and unseen, while an import is still writing its log.
Status = Literal["live", "deleted", "arriving"]


def columns_of(table: Table, record: type[Any]) -> list[Column[Any]]:
    return [table.c[field.name] for field in fields(record)]


def row_of(record: Any) -> Document:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    game: str
    name: str
    format: int
    version: int
    invite: str
    played: str
    status: Status = "live"
    # The version at which an import or a restore last replaced the whole log.
    begun: int = 1
    # How many bytes the log takes in an export.
    log_size: int = 0


@dataclass(frozen=True, slots=True)
class Creator:
    """Someone whom the host allows to start campaigns."""

    id: str
    name: str
    made: str


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    position: int
    name: str
    role: Role
    # None when the link was revoked, or the campaign imported.
    token_hash: str | None
    # A device that says it is this seat, and is waiting for the GM to agree.
    returning_hash: str | None = None

    @property
    def actor(self) -> Actor:
        return Actor(self.id, self.name, self.role)


@dataclass(frozen=True, slots=True)
class Knock:
    """A newcomer from far away, whose token opens a seat only once the GM agrees."""

    token_hash: str
    position: int
    name: str


@dataclass(frozen=True, slots=True)
class Step:
    """A journal entry, as far as undo needs to know it before rewinding."""

    version: int
    seat: str | None
    # Its undo group.
    move: str = ""
    rolled: bool = False
    revealed: bool = False
    gm_summary: str = ""
    players_summary: str = ""


@dataclass(frozen=True, slots=True)
class Receipt:
    """What lets a repeated request be recognised, and answered as it was the first time."""

    key: str | None = None
    fingerprint: str | None = None
    made: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log."""

    number: int
    version: int
    move: str
    session: int
    at: str
    by: str | None
    undone: bool
    event: Event

    @property
    def audience(self) -> str:
        event = self.event
        if event.players is None:
            return "gm"
        return f" {' '.join(event.readers)} " if event.to else event.seat or "all"


@dataclass(frozen=True, slots=True)
class Showing:
    """A page's being handed to one seat, or with no `to`, to everyone."""

    to: str | None
    # A seat's id.
    by: str
    at: str
    # They could not read it before, and will not once it is taken back.
    lent: bool


class FormerTitle(NamedTuple):
    """What a page was called, and who read it then."""

    title: str
    everyone: bool
    seats: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Page:
    """A page of the notebook, but for its text."""

    id: str
    # A seat's id.
    writer: str
    title: str = ""
    formerly: tuple[FormerTitle, ...] = ()
    changed: str = ""
    # Who reads it, besides its writer and the GM.
    everyone: bool = False
    seats: tuple[str, ...] = ()
    # Whether the players who read it may also change it.
    open: bool = False
    pinned: bool = False
    deleted: bool = False
    # What the table asked for it for, such as "campaign-notes". No two pages in use have the same.
    purpose: str = ""
    picture: Picture | None = None
    # The ids of the pictures that its text may show.
    pictures: tuple[str, ...] = ()
    # As a handout: whom it was shown to, and the seats that have yet to put it away.
    shown: tuple[Showing, ...] = ()
    unread: tuple[str, ...] = ()
    # The rest follow from the title and the text. These are the names that it links to, folded.
    links: tuple[str, ...] = ()
    opening: str = ""
    revision: str = ""
    size: int = 0


class PageChange(NamedTuple):
    page: Page
    # None if its title and text stay as they are.
    text: str | None = None


class PagesMark(NamedTuple):
    """Differs if any of a campaign's pages does."""

    begun: int
    pages: int
    version: int


@dataclass(frozen=True, slots=True)
class Developed:
    """A picture in its two sizes, as WebP. The width and height are those of the large one."""

    width: int
    height: int
    small: bytes = field(repr=False)
    large: bytes = field(repr=False)

    @property
    def size(self) -> int:
        return len(self.large) + len(self.small)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.large + self.small).hexdigest()


@dataclass(frozen=True, slots=True)
class PictureEntry:
    """All that is stored of a picture but its bytes."""

    id: str
    # Who sent it, and when.
    seat: str
    at: str
    width: int
    height: int
    digest: str
    size: int


@dataclass(frozen=True, slots=True)
class NewPicture:
    id: str
    seat: str
    at: str
    developed: Developed

    @property
    def entry(self) -> PictureEntry:
        it = self.developed
        return PictureEntry(self.id, self.seat, self.at, it.width, it.height, it.digest, it.size)

    def row(self, campaign: str) -> Document:
        return {"campaign": campaign} | row_of(self.entry) | row_of(self.developed)


class Encoded(str):
    """A document that is JSON already."""


@dataclass(frozen=True, slots=True)
class Change:
    """Everything that one command writes, in one transaction."""

    campaign: Campaign
    step: Step
    receipt: Receipt = field(default_factory=Receipt)
    state: Encoded | None = None
    way_back: Patch = field(default_factory=list)
    entries: Sequence[Entry] = ()
    # All of the campaign's seats, if any changed.
    seats: Sequence[Seat] | None = None
    undoes: Sequence[int] = ()
    pages: Sequence[PageChange] = ()
    erased_pages: Sequence[str] = ()
    pictures: Sequence[NewPicture] = ()
    dropped_pictures: Sequence[str] = ()
    # No earlier step is of this one's undo group.
    begins_group: bool = False
    # All who are knocking, if that changed.
    knocks: Sequence[Knock] | None = None
    # Versions, remarks and pooled playtests, and the ids of those that go.
    filed: Sequence[Document] = ()
    unfiled: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Stored:
    campaign: Campaign
    state: Document
    seats: Sequence[Seat]
    recent: Sequence[Entry]
    # The steps that can still be undone, from the first of the newest undo group on.
    tail: Sequence[Step]
    pages_mark: PagesMark
    # None if the mark is the one that the reader had.
    pages: Sequence[Page] | None
    knocks: Sequence[Knock] = ()
