"""A whole campaign, out of the store or into it, a batch at a time so that no table waits long.

Reading also serves the backup that is made before a migration. It therefore names only columns
that every revision has, and leaves documents in whatever format they were stored in.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Connection, Table, delete, insert, inspect, select, update

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.slices import in_slices
from hearthtable.kernel.refusal import Missing, Refusal
from hearthtable.store import room
from hearthtable.store.failures import Damaged
from hearthtable.store.pages import page_rows
from hearthtable.store.playtesting import filed_row, read_filed
from hearthtable.store.reading import batches
from hearthtable.store.records import (
    Campaign,
    Encoded,
    Entry,
    NewPicture,
    PageChange,
    PictureEntry,
    Seat,
    Status,
    columns_of,
    row_of,
)
from hearthtable.store.schema import (
    campaigns,
    imports,
    journal,
    log,
    pages,
    pictures,
    playtesting,
    seats,
)
from hearthtable.store.store import Overtaken, Store, insert_seats, log_rows

PAGE = 250
LINE_KEYS = ("number", "version", "move", "session", "at", "by", "undone", "event")
PAGE_COLUMNS = [column for column in pages.c if column.name not in ("campaign", "version", "words")]

# The tables that are written ahead of their campaign: each with its key, and a batch to delete.
_AHEAD = (
    (pictures, pictures.c.id, 4),
    (pages, pages.c.id, 16),
    (playtesting, playtesting.c.id, 16),
    (log, log.c.number, PAGE),
)


@dataclass(frozen=True)
class Outline:
    """A campaign at one version, without its log or the bytes of its pictures.

    Those never change, and can be read later. A page can, so its text is here.
    """

    id: str
    game: str
    name: str
    format: int
    version: int
    begun: int
    invite: str
    status: Status
    state: Document
    seats: Sequence[Document]
    pages: Sequence[Document] = ()
    pictures: Sequence[PictureEntry] = ()
    playtesting: Sequence[Document] = ()


@dataclass(frozen=True)
class Contents:
    """What can be too long to write in one transaction. Each is gone through once."""

    entries: Iterable[Entry]
    pages: Iterable[PageChange]
    pictures: Iterable[NewPicture]
    # About how many bytes they come to.
    size: int
    playtesting: Iterable[Document] = ()


class Replaced(Refusal):
    """A restore took the place of the campaign that was being read, or part of it has gone."""


def no_campaign() -> Missing:
    return Missing("no_campaign", "There is no such campaign here.")


def outline(store: Store, id: str) -> Outline:
    query = select(
        *campaigns.c[
            "id", "game", "name", "format", "version", "begun", "invite", "status", "state"
        ]
    )
    seated = select(*seats.c["id", "name", "role", "token_hash"]).order_by(seats.c.position)
    with store.reading() as db:
        row = db.execute(query.where(campaigns.c.id == id)).mappings().first()
        if row is None:
            raise no_campaign()
        rows = db.execute(seated.where(seats.c.campaign == id)).mappings()
        found = Outline(**row, seats=[dict(seat) for seat in rows])
        if not inspect(db).has_table(pictures.name):
            return found
        written = select(*PAGE_COLUMNS).where(pages.c.campaign == id)
        entries = select(*columns_of(pictures, PictureEntry)).where(pictures.c.campaign == id)
        # Sorted here, since the databases order text differently.
        return replace(
            found,
            pages=sorted(map(dict, db.execute(written).mappings()), key=lambda page: page["id"]),
            pictures=sorted((PictureEntry(*e) for e in db.execute(entries)), key=lambda e: e.id),
            playtesting=read_filed(db, id) if inspect(db).has_table(playtesting.name) else (),
        )


def _require_same(db: Connection, of: Outline) -> None:
    begun = db.scalar(select(campaigns.c.begun).where(campaigns.c.id == of.id))
    if begun is None:
        raise no_campaign()
    if begun != of.begun:
        raise Replaced("replaced", "The campaign was restored meanwhile. Try again.")


def _picture_row(db: Connection, campaign: str, id: str) -> Document | None:
    query = select(pictures).where(pictures.c.campaign == campaign, pictures.c.id == id)
    return next(map(dict, db.execute(query).mappings()), None)


def picture_row(store: Store, of: Outline, id: str) -> Document | None:
    """None if it has been dropped since the outline was read."""
    with store.reading() as db:
        _require_same(db, of)
        return _picture_row(db, of.id, id)


def lines_after(store: Store, of: Outline, number: int) -> list[Document]:
    """The next page of the log, as it stood at the outline's version."""
    mine = log.c.campaign == of.id
    query = select(*log.c[LINE_KEYS]).where(mine, log.c.number > number).order_by(log.c.number)
    with store.reading() as db:
        _require_same(db, of)
        rows = db.execute(query.limit(PAGE)).mappings()
        lines = [dict(row) for row in rows if row["version"] <= of.version]
        if any(line["undone"] for line in lines):
            later = db.scalars(select(log.c.event).where(mine, log.c.version > of.version))
            since = {v for e in later if e["kind"] == "undo" for v in e["facts"]["undoes"]}
            for line in lines:
                line["undone"] = line["undone"] and line["version"] not in since
        return lines


def install(
    store: Store,
    campaign: Campaign,
    state: Document,
    seated: Sequence[Seat],
    contents: Contents,
    *,
    holding: str,
    over: int | None = None,
) -> None:
    """Add a campaign, or put it in place of itself at version `over`. It appears all at once.

    The contents are first written under the id `holding`, which for an import is its own.
    Whatever else hangs on the old campaign stays, such as its feed.
    """
    held = replace(campaign, id=holding, status="arriving")
    encoded = Encoded(in_slices(state).decode())
    kept: set[str] = set()

    def new_pictures() -> Iterator[Document]:
        # A restore finds most of them in place. Others would wait while it moved them all again.
        for picture in contents.pictures:
            if over is not None and _has(store, campaign.id, picture):
                kept.add(picture.id)
            else:
                yield picture.row(holding)

    written = (row for page in contents.pages for row in page_rows(holding, 0, [page]))
    try:
        room.require(store, campaign.log_size + len(encoded) + contents.size)
        with store.writing() as db:
            db.execute(insert(campaigns), row_of(held) | {"state": {}})
        _write_ahead(store, pictures, new_pictures())
        _write_ahead(store, pages, written)
        _write_ahead(store, playtesting, (filed_row(holding, f) for f in contents.playtesting))
        _write_ahead(store, log, log_rows(holding, contents.entries))
        with store.writing() as db:
            _put_in_place(db, row_of(campaign) | {"state": encoded}, holding, over, kept)
            insert_seats(db, campaign.id, seated)
            store.announce(db, campaign)
    except Exception:
        # If this fails too, the chores try again.
        with suppress(Refusal):
            discard(store, holding)
        raise


def _has(store: Store, id: str, picture: NewPicture) -> bool:
    with suppress(Damaged), store.reading() as db:
        return _picture_row(db, id, picture.id) == picture.row(id)
    return False


def _write_ahead(store: Store, table: Table, rows: Iterable[Document]) -> None:
    for batch in batches(rows, lambda row: row["size"]):
        with store.writing() as db:
            db.execute(insert(table), batch)
        room.require(store, 0)


def _put_in_place(
    db: Connection, row: Document, holding: str, over: int | None, kept: Collection[str]
) -> None:
    id = row["id"]
    mine = campaigns.c.id == id
    if holding == id:
        db.execute(update(campaigns).where(mine), row)
        db.execute(insert(imports), {"campaign": id, "at": datetime.now(UTC).isoformat()})
        return
    if over is None:
        db.execute(insert(campaigns), row)
    elif db.execute(update(campaigns).where(mine, campaigns.c.version == over), row).rowcount:
        _empty(db, id, kept)
    else:
        raise Overtaken
    for table, _, _ in _AHEAD:
        db.execute(update(table).where(table.c.campaign == holding).values(campaign=id))
    db.execute(delete(campaigns).where(campaigns.c.id == holding))


def _empty(db: Connection, id: str, kept_pictures: Collection[str] = ()) -> None:
    for table in (seats, journal, log, pages, playtesting):
        db.execute(delete(table).where(table.c.campaign == id))
    gone = pictures.c.id.not_in(kept_pictures)
    db.execute(delete(pictures).where(pictures.c.campaign == id, gone))


def imported(store: Store) -> dict[str, str]:
    """When each imported campaign arrived."""
    with store.reading() as db:
        # Data on a read-only disk is listed without being migrated.
        if not inspect(db).has_table(imports.name):
            return {}
        return {row.campaign: row.at for row in db.execute(select(imports))}


def discard(store: Store, id: str) -> None:
    """Drop what an unfinished import left, a few rows at a time, since deleting needs room too."""
    unfinished = (campaigns.c.id == id) & (campaigns.c.status == "arriving")
    for table, key, most in reversed(_AHEAD):
        mine = table.c.campaign.in_(select(campaigns.c.id).where(unfinished))
        last = select(key).where(table.c.campaign == id).order_by(key.desc()).limit(most)
        while True:
            with store.writing() as db:
                if not db.execute(
                    delete(table).where(mine, key.in_(last.correlate(None)))
                ).rowcount:
                    break
            if not store.shared:
                room.give_back(store)
    with store.writing() as db:
        db.execute(delete(campaigns).where(unfinished))
    room.give_back(store)


def remove(store: Store, campaign: Campaign) -> None:
    """Delete every row of a campaign that is still at this version."""
    same = (campaigns.c.id == campaign.id) & (campaigns.c.version == campaign.version)
    with store.writing() as db:
        # This holds the row, so that no other process adds to the campaign meanwhile.
        if not db.execute(update(campaigns).where(same), {"name": ""}).rowcount:
            raise Overtaken
        _empty(db, campaign.id)
        db.execute(delete(campaigns).where(same))
