"""A whole campaign, out of the store or into it, a page at a time so that no table waits long.

Reading also serves the backup that is made before a migration. It therefore names only columns
that every revision has, and leaves documents in whatever format they were stored in.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from sqlalchemy import Connection, delete, insert, select, update

from hearthtable.kernel.model import Document
from hearthtable.store.records import Campaign, Entry, Seat, Status, row_of
from hearthtable.store.schema import campaigns, journal, log, seats
from hearthtable.store.store import Overtaken, Store, insert_entries, insert_seats

PAGE = 250
LINE_KEYS = ("number", "version", "move", "session", "at", "by", "undone", "event")


@dataclass(frozen=True)
class Outline:
    """A campaign at one version, without its log."""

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


def formats(store: Store) -> dict[str, int]:
    """The format of each campaign, deleted ones included."""
    query = select(campaigns.c.id, campaigns.c.format).where(campaigns.c.status != "arriving")
    with store.reading() as db:
        return {row.id: row.format for row in db.execute(query)}


def outline(store: Store, id: str) -> Outline:
    query = select(
        *campaigns.c[
            "id", "game", "name", "format", "version", "begun", "invite", "status", "state"
        ]
    )
    seated = select(*seats.c["id", "name", "role", "token_hash"]).order_by(seats.c.position)
    with store.reading() as db:
        row = db.execute(query.where(campaigns.c.id == id)).mappings().one()
        rows = db.execute(seated.where(seats.c.campaign == id)).mappings()
        return Outline(**row, seats=[dict(seat) for seat in rows])


def lines_after(store: Store, of: Outline, number: int) -> list[Document]:
    """The next page of the log, as it stood at the outline's version."""
    mine = log.c.campaign == of.id
    query = select(*log.c[LINE_KEYS]).where(mine, log.c.number > number).order_by(log.c.number)
    with store.reading() as db:
        if db.scalar(select(campaigns.c.begun).where(campaigns.c.id == of.id)) != of.begun:
            raise Overtaken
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
    entries: Iterable[Entry],
    *,
    holding: str,
    over: int | None = None,
    afresh: bool = True,
) -> None:
    """Add a campaign, or put it in place of itself at version `over`. It appears all at once.

    The log is first written under the id `holding`, which is the campaign's own if it is new.
    With `afresh`, whatever else hangs on the old campaign goes with it, such as its feeds.
    """
    held = replace(campaign, id=holding, status="arriving")
    with store.writing() as db:
        db.execute(insert(campaigns), row_of(held) | {"state": {}})
    try:
        rest = iter(entries)
        while page := list(islice(rest, PAGE)):
            with store.writing() as db:
                insert_entries(db, holding, page)
        with store.writing() as db:
            _put_in_place(db, row_of(campaign) | {"state": state}, holding, over, afresh)
            insert_seats(db, campaign.id, seated)
            store.announce(db, campaign)
    except Exception:
        discard(store, holding)
        raise


def _put_in_place(
    db: Connection, row: Document, holding: str, over: int | None, afresh: bool
) -> None:
    id = row["id"]
    mine = campaigns.c.id == id
    if holding == id:
        db.execute(update(campaigns).where(mine), row)
        return
    if over is not None:
        if (
            db.execute(update(campaigns).where(mine, campaigns.c.version == over), row).rowcount
            != 1
        ):
            raise Overtaken
        for table in (seats, journal, log):
            db.execute(delete(table).where(table.c.campaign == id))
    if afresh:
        db.execute(delete(campaigns).where(mine))
        db.execute(insert(campaigns), row)
    db.execute(update(log).where(log.c.campaign == holding).values(campaign=id))
    db.execute(delete(campaigns).where(campaigns.c.id == holding))


def discard(store: Store, id: str) -> None:
    """Drop what an unfinished import left."""
    unfinished = (campaigns.c.id == id) & (campaigns.c.status == "arriving")
    with store.writing() as db:
        db.execute(delete(log).where(log.c.campaign.in_(select(campaigns.c.id).where(unfinished))))
        db.execute(delete(campaigns).where(unfinished))
