"""Reading and writing campaigns. Every method is one transaction, and blocks."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import fields
from typing import Any

from sqlalchemy import Column, Connection, Engine, Table, delete, func, insert, select, update
from sqlalchemy.exc import OperationalError

from hearthtable.kernel.events import Event
from hearthtable.kernel.model import Document
from hearthtable.kernel.patch import Patch
from hearthtable.kernel.refusal import Unavailable
from hearthtable.kernel.state import Actor
from hearthtable.store.records import Campaign, Change, Entry, Receipt, Seat, Step, Stored
from hearthtable.store.schema import campaigns, journal, log, seats

RECENT = 40


class Overtaken(Exception):
    """Another writer changed the campaign first."""


def _columns(table: Table, record: type[Any]) -> list[Column[Any]]:
    return [table.c[field.name] for field in fields(record)]


def _row(record: Any) -> Document:
    return {field.name: getattr(record, field.name) for field in fields(record)}


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # SQLite has one writer, and queueing here is faster than its sleep-and-retry.
        self._writer = threading.Lock() if engine.dialect.name == "sqlite" else nullcontext()

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        try:
            with self._writer, self.engine.begin() as connection:
                yield connection
        except OperationalError as error:
            raise Unavailable(
                "not_saved", f"That could not be saved, so it did not happen: {error.orig}."
            ) from error

    def create(
        self, campaign: Campaign, state: Document, seated: Sequence[Seat], entries: Sequence[Entry]
    ) -> None:
        with self._writing() as db:
            db.execute(insert(campaigns), _row(campaign) | {"state": state})
            _insert_seats(db, campaign.id, seated)
            _insert_entries(db, campaign.id, entries)

    def commit(self, change: Change) -> Sequence[Step]:
        """Write a change on top of the version before it. Returns the new undo tail."""
        id, version = change.campaign.id, change.campaign.version
        values = _row(change.campaign) | ({} if change.state is None else {"state": change.state})
        del values["id"]
        with self._writing() as db:
            latest = (campaigns.c.id == id) & (campaigns.c.version == version - 1)
            if db.execute(update(campaigns).where(latest), values).rowcount != 1:
                raise Overtaken
            undo = {"way_back": change.way_back, "undoable": bool(change.way_back)}
            db.execute(
                insert(journal), {"campaign": id} | _row(change.step) | _row(change.receipt) | undo
            )
            _insert_entries(db, id, change.entries)
            if change.seats is not None:
                db.execute(delete(seats).where(seats.c.campaign == id))
                _insert_seats(db, id, change.seats)
            if change.undoes:
                for table, mark in ((journal, {"undoable": False}), (log, {"undone": True})):
                    undone = (table.c.campaign == id) & table.c.version.in_(change.undoes)
                    db.execute(update(table).where(undone), mark)
            return _tail(db, id)

    def load(self, id: str) -> Stored | None:
        with self.engine.connect() as db:
            query = select(*_columns(campaigns, Campaign), campaigns.c.state)
            row = db.execute(query.where(campaigns.c.id == id)).first()
            if row is None:
                return None
            seated = select(*_columns(seats, Seat)).where(seats.c.campaign == id)
            return Stored(
                Campaign(*row[:-1]),
                row.state,
                [Seat(*seat) for seat in db.execute(seated.order_by(seats.c.position))],
                _entries(db, id, RECENT),
                _tail(db, id),
            )

    def campaigns(self) -> list[Campaign]:
        """Most recently played first."""
        query = select(*_columns(campaigns, Campaign)).order_by(campaigns.c.played.desc())
        with self.engine.connect() as db:
            return [Campaign(*row) for row in db.execute(query)]

    def seated_at(self, token_hashes: Sequence[str]) -> dict[str, Seat]:
        """The seats that these tokens open, by campaign."""
        query = select(seats.c.campaign, *_columns(seats, Seat))
        with self.engine.connect() as db:
            rows = db.execute(query.where(seats.c.token_hash.in_(token_hashes)))
            return {row[0]: Seat(*row[1:]) for row in rows}

    def receipt(self, id: str, key: str) -> tuple[int, Receipt] | None:
        query = select(journal.c.version, *_columns(journal, Receipt))
        with self.engine.connect() as db:
            row = db.execute(query.where(journal.c.campaign == id, journal.c.key == key)).first()
        return None if row is None else (row[0], Receipt(*row[1:]))

    def ways_back(self, id: str, since: int) -> list[Patch]:
        """The patches of the steps from `since` on that can still be undone, newest first."""
        query = select(journal.c.way_back).where(
            journal.c.campaign == id, journal.c.undoable.is_(True), journal.c.version >= since
        )
        with self.engine.connect() as db:
            return list(db.scalars(query.order_by(journal.c.version.desc())))

    def entries(self, id: str, reader: Actor, limit: int, before: int | None = None) -> list[Entry]:
        """The newest lines that this seat may read, oldest first."""
        conditions = [] if before is None else [log.c.number < before]
        if not reader.is_gm:
            conditions.append(log.c.audience.in_(["all", reader.seat]))
        with self.engine.connect() as db:
            return _entries(db, id, limit, *conditions)


def _insert_seats(db: Connection, id: str, seated: Sequence[Seat]) -> None:
    db.execute(insert(seats), [_row(seat) | {"campaign": id} for seat in seated])


def _insert_entries(db: Connection, id: str, entries: Sequence[Entry]) -> None:
    if entries:
        rows = [_row(entry) | {"campaign": id, "audience": entry.audience} for entry in entries]
        db.execute(insert(log), rows)


def _entries(db: Connection, id: str, limit: int, *conditions: Any) -> list[Entry]:
    query = select(*_columns(log, Entry)).where(log.c.campaign == id, *conditions)
    rows = db.execute(query.order_by(log.c.number.desc()).limit(limit)).mappings().all()
    return [Entry(**{**row, "event": Event.model_validate(row["event"])}) for row in rows[::-1]]


def _tail(db: Connection, id: str) -> list[Step]:
    live = (journal.c.campaign == id, journal.c.undoable.is_(True))
    newest = select(journal.c.move).where(*live).order_by(journal.c.version.desc()).limit(1)
    move = db.scalar(newest)
    if move is None:
        return []
    of_move = (journal.c.campaign == id, journal.c.move == move)
    first = db.scalar(select(func.min(journal.c.version)).where(*of_move))
    query = select(*_columns(journal, Step)).where(*live, journal.c.version >= first)
    return [Step(*row) for row in db.execute(query.order_by(journal.c.version))]
