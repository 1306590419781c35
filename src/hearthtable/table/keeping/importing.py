"""Reading an export or a backup. All of it is checked before anything is stored."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Annotated, Any, Literal

from pydantic import AfterValidator, Field

from hearthtable.kernel.decide import faults
from hearthtable.kernel.documents.model import Document, Id, Model, Name, tidy_short_text
from hearthtable.kernel.documents.slices import dump_in_slices, in_slices
from hearthtable.kernel.events import Event
from hearthtable.kernel.game import Game
from hearthtable.kernel.refusal import Malformed, TooLarge
from hearthtable.kernel.state import MOST_SEATS, Actor, AnyState, Role
from hearthtable.store import bulk
from hearthtable.store.records import Campaign, Entry, PageChange, Seat, Status
from hearthtable.store.store import RECENT, Store
from hearthtable.table import formats, limits, views
from hearthtable.table.effect import now
from hearthtable.table.keeping.envelope import (
    Key,
    Moment,
    game_of,
    of_format,
    read_at,
    read_members,
)
from hearthtable.table.keeping.json_stream import damaged, unpacked
from hearthtable.table.keeping.pages import notes_as_pages, read_pages
from hearthtable.table.keeping.picture_files import PictureFiles
from hearthtable.table.keeping.pictures import Album, Tally
from hearthtable.table.notebook.index import Notebook
from hearthtable.table.playtest.records import read_all_filed
from hearthtable.table.seats import seating
from hearthtable.table.seats.tokens import digest, new_id, new_token
from hearthtable.table.snapshot import Snapshot

# Only this many people are also looked at closely.
_MOST_IN_FOCUS = 30

Version = Annotated[int, Field(ge=1, le=1_000_000_000)]


def _undoes_versions(event: Event) -> Event:
    undoes = event.facts.get("undoes") if event.kind == "undo" else []
    if not (isinstance(undoes, list) and all(type(version) is int for version in undoes)):
        raise ValueError("An undo needs the list of versions facts.undoes")
    return event


class InMove(Model):
    """A prompt's move goes into the log when the prompt is answered."""

    move: Id | Literal[""]


class ExportedSeat(Model):
    id: Id
    name: Name
    role: Role


class Keys(Model):
    id: Key
    invite: Key
    token_hashes: dict[Id, Key | None]
    deleted: bool


class Head(Model):
    """An export, apart from its long lists."""

    hearthtable: Literal["campaign"]
    format: int = Field(ge=1)
    game: Id
    name: Name
    version: Version
    seats: list[ExportedSeat] = Field(max_length=MOST_SEATS)
    state: Document
    keys: Keys | None = None


class ExportedLine(InMove):
    number: int
    version: Version
    session: int = Field(ge=0, le=1_000_000)
    at: Moment
    by: Name | None
    undone: bool
    event: Annotated[Event, AfterValidator(_undoes_versions)]


@dataclass(frozen=True)
class Arrival:
    """What a file holds, in the newest format. The file must stay open while it is used."""

    snapshot: Snapshot
    keys: Keys | None
    # The format that the file itself is in.
    format: int
    entries: Callable[[], Iterator[Entry]]
    pages: Callable[[], Iterator[PageChange]]
    pictures: Album
    playtesting: Sequence[Document]
    # Of the pictures, once they have been checked.
    tally: Tally = field(default_factory=Tally)

    @property
    def pages_size(self) -> int:
        return sum(page.size for page in self.snapshot.notebook.pages.values())


def read_campaign(file: IO[bytes], *beside: Path) -> Arrival:
    """All is checked but the pictures. Those that it shares are looked for in these folders."""
    members = read_members(file, "campaign")
    game = game_of(members)
    if "log" not in members:
        raise damaged("log", "This is missing.")
    log, pages, pictures = (members.pop(key, ()) for key in ("log", "pages", "pictures"))
    playtesting = read_all_filed(members.pop("playtesting", ()))
    head = read_at("", Head, members)
    seats = read_seats(head)
    gm = next(seat.id for seat in seats if seat.role == "gm")
    notes = notes_as_pages(head.format, head.state, gm)
    state = read_state(game, head.format, head.state)
    document = dump_in_slices(state)
    limits.require_room(document)
    entries = partial(read_log, head, log)
    recent: deque[Entry] = deque(maxlen=RECENT)
    size = 0
    for entry in entries():
        recent.append(entry)
        size += limits.size_of([entry])
        if size > limits.LOG_LIMIT + limits.LOG_RESERVE:
            raise TooLarge("too_large", "log: It is longer than a campaign's log can be.")
    campaign = Campaign(
        new_id(), game.id, head.name, formats.newest_format(), head.version, new_token(), now()
    )
    campaign = replace(campaign, begun=head.version, log_size=size)
    notebook = Notebook.of(page.page() for page in read_pages(chain(pages, notes)))

    def with_texts() -> Iterator[PageChange]:
        for page in read_pages(chain(pages, notes)):
            yield PageChange(notebook.pages[page.id], page.text)

    snapshot = Snapshot(campaign, game, document, state, seats, [*recent], [], notebook=notebook)
    album = Album(pictures, PictureFiles(*beside).get)
    return Arrival(snapshot, head.keys, head.format, entries, with_texts, album, playtesting)


def read_state(game: Game[Any], format: int, given: Document) -> AnyState:
    with of_format("state", format):
        document = formats.upgraded_state(game.id, format, given)
    state: AnyState = read_at("state", game.state_type, document)
    for id, prompt in state.prompts.items():
        read_at(f"state.prompts.{id}", InMove, {"move": prompt.move})
    return state


def read_seats(head: Head) -> Sequence[Seat]:
    for id, count in Counter(seat.id for seat in head.seats).items():
        if count > 1:
            raise damaged("seats", f"The id {id} is repeated.")
    if sum(seat.role == "gm" for seat in head.seats) != 1:
        raise damaged("seats", "There must be one seat whose role is gm.")
    return [Seat(s.id, position, s.name, s.role, None) for position, s in enumerate(head.seats, 1)]


def read_log(head: Head, lines: Iterable[Any]) -> Iterator[Entry]:
    earliest = 1
    for index, given in enumerate(lines):
        place = f"log.{index}"
        line = read_line(place, head.game, head.format, given)
        if line.number != index + 1:
            raise damaged(
                f"{place}.number", f"It should be {index + 1}: a line is lost or repeated."
            )
        if not earliest <= line.version <= head.version:
            raise damaged(f"{place}.version", f"It should be from {earliest} to {head.version}.")
        earliest = line.version
        yield line


def read_line(place: str, game: str, format: int, given: Any) -> Entry:
    if isinstance(given, dict) and "event" in given:
        with of_format(place, format):
            given["event"] = formats.upgraded_event(game, format, given["event"])
    return Entry(**vars(read_at(place, ExportedLine, given)))


def _drawn(snapshot: Snapshot, actor: Actor, part: str, focus: str = "") -> bytes:
    return in_slices(views.section(snapshot, actor, part, focus))


def require_playable(snapshot: Snapshot) -> None:
    """Nothing may point nowhere, and every seat's view must be possible to draw."""
    state, gm = snapshot.state, snapshot.gm.actor
    for place in ("characters", "npcs"):
        for id, person in getattr(state, place).items():
            if not tidy_short_text(person.name):
                raise damaged(f"state.{place}.{id}.name", "A name cannot be empty.")
    players = [seat.actor for seat in snapshot.seats if seat.id in state.aside.claims.values()]
    strangers = [Actor("any", "A player", "player"), Actor("screen", "Screen", "screen")]
    people = [*state.characters, *state.npcs][:_MOST_IN_FOCUS]
    samples = [*islice(state.characters, 1), *islice(state.npcs, 1)]
    part = "rules"
    try:
        fault = next(faults(snapshot.game, state), None)
        for part in [] if fault else views.section_names(snapshot):
            for actor in (*players, *strangers):
                _drawn(snapshot, actor, part)
            drawn = partial(_drawn, snapshot, gm, part)
            # Most sections are the same whoever is in focus.
            if len({*map(drawn, ["", *samples])}) > 1:
                for id in people:
                    drawn(id)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200].rstrip(".")
        raise damaged("state", f"The table's {part} cannot be built from it ({cause}).") from error
    if fault:
        raise damaged("", f"state.{fault}")


def read_backup(file: IO[bytes], path: Path, backups: Path) -> Arrival:
    """With its own id and links, and no check of the rules: whatever was played must come back."""
    arrival = read_campaign(file)
    keys, snapshot = arrival.keys, arrival.snapshot
    if keys is None:
        raise Malformed("not_a_backup", f"{path.name} is an export. Import it instead.")
    status: Status = "deleted" if keys.deleted else "live"
    campaign = replace(snapshot.campaign, id=keys.id, invite=keys.invite, status=status)
    seats = [replace(seat, token_hash=keys.token_hashes.get(seat.id)) for seat in snapshot.seats]
    # The file may have been copied out of its folder.
    album = replace(arrival.pictures, shared=PictureFiles(path.parent, backups / keys.id).get)
    snapshot = replace(snapshot, campaign=campaign, seats=seats)
    return replace(arrival, snapshot=snapshot, pictures=album, tally=album.tally())


def read_export(file: IO[bytes], *beside: Path) -> Arrival:
    arrival = read_campaign(file, *beside)
    require_playable(arrival.snapshot)
    return replace(arrival, tally=arrival.pictures.tally(decode=True).whole())


def import_campaign(store: Store, file: IO[bytes], *beside: Path) -> Document:
    """Add the file's campaign as a new one. Only the GM has a link; players ask for their seats."""
    with unpacked(file) as content:
        return _install(store, read_export(content, *beside))


def _install(store: Store, arrival: Arrival) -> Document:
    snapshot, token = arrival.snapshot, new_token()
    campaign = snapshot.campaign
    seats = [
        replace(seat, token_hash=digest(token)) if seat.role == "gm" else seat
        for seat in snapshot.seats
        if seat.role != "screen"
    ]
    size = arrival.pages_size + arrival.tally.size
    contents = bulk.Contents(
        arrival.entries(), arrival.pages(), arrival.pictures, size, arrival.playtesting
    )
    bulk.install(store, campaign, snapshot.document, seats, contents, holding=campaign.id)
    link = seating.link_to(campaign.id, token)
    return {"id": campaign.id, "token": token, "invite": campaign.invite, "link": link}
