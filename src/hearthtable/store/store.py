"""Reading and writing campaigns. Every method is one transaction, and blocks."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from pydantic_core import to_json
from sqlalchemy import (
    Connection,
    Engine,
    Executable,
    Select,
    bindparam,
    delete,
    event,
    func,
    insert,
    select,
    true,
    update,
)
from sqlalchemy.exc import IntegrityError

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.patch import Patch
from hearthtable.kernel.events import Event
from hearthtable.kernel.state import Actor
from hearthtable.store.clues import clues_to
from hearthtable.store.failures import not_saved, refusing
from hearthtable.store.files import DatabaseFile
from hearthtable.store.pages import mark_of, page_rows, read_index, write_pages
from hearthtable.store.playtesting import write_filed
from hearthtable.store.records import (
    Campaign,
    Change,
    Encoded,
    Entry,
    Knock,
    PageChange,
    PagesMark,
    Receipt,
    Seat,
    Status,
    Step,
    Stored,
    columns_of,
    row_of,
)
from hearthtable.store.schema import campaigns, journal, knocks, log, pictures, seats

RECENT = 40
CHANNEL = "hearthtable"


def _tail_query() -> Executable:
    def steps(*columns: Any) -> Select[Any]:
        # A subquery here reads the journal afresh, and not the outer query's row of it.
        return select(*columns).where(journal.c.campaign == bindparam("id")).correlate(None)

    live, version = journal.c.undoable.is_(True), journal.c.version
    move = steps(journal.c.move).where(live).order_by(version.desc()).limit(1).scalar_subquery()
    first = steps(func.min(version)).where(journal.c.move == move).scalar_subquery()
    return steps(*columns_of(journal, Step)).where(live, version >= first).order_by(version)


# Every command runs these, and building a statement takes longer than running it.
_ADVANCE = update(campaigns).where(
    campaigns.c.id == bindparam("this"), campaigns.c.version == bindparam("before")
)
_ADD_STEP, _ADD_LINES = insert(journal), insert(log)
_TAIL = _tail_query()
_VERSION = select(campaigns.c.version).where(campaigns.c.id == bindparam("id"))
_RECEIPT = select(journal.c.version, *columns_of(journal, Receipt)).where(
    journal.c.campaign == bindparam("id"), journal.c.key == bindparam("key")
)
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("news")))


class Overtaken(Exception):
    """Another writer changed the campaign first."""


class Repeated(Exception):
    """The journal already has a step with this idempotency key."""


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # Whether other processes may be writing too.
        self.shared = engine.dialect.name == "postgresql"
        # SQLite has one writer, and queueing here is faster than its sleep-and-retry.
        self._writer = nullcontext() if self.shared else threading.Lock()
        self._reader = self._glancer = engine
        if self.shared:
            self._reader = engine.execution_options(isolation_level="REPEATABLE READ")
            self._glancer = engine.execution_options(isolation_level="AUTOCOMMIT")
        self.file = None if self.shared else DatabaseFile(Path(str(engine.url.database)))
        event.listen(engine, "do_connect", self._require_same_file)

    def _require_same_file(self, *_: object) -> None:
        # Or a new connection would start an empty database where ours used to be.
        if self.file and not self.file.is_same():
            raise not_saved("gone")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with refusing(writing=True), self._writer, self.engine.begin() as connection:
            yield connection
            if self.file and not self.file.is_in_place():
                raise not_saved("gone")

    @contextmanager
    def bare(self) -> Iterator[Any]:
        """The driver's own connection, in no transaction. On SQLite, all writes wait for it."""
        with refusing(writing=True), self._writer, self._glancer.connect() as connection:
            self._require_same_file()
            yield connection.connection.driver_connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Every query in it sees the same moment."""
        with refusing(), self._reader.connect() as connection:
            yield connection

    def _glance(self, query: Executable, **given: str) -> Sequence[Any]:
        """One query, which needs no transaction."""
        with refusing(), self._glancer.connect() as connection:
            return connection.execute(query, given).all()

    def announce(self, db: Connection, campaign: Campaign) -> None:
        """Tell the other processes of this version, if the transaction commits."""
        if self.shared:
            db.execute(_NOTIFY, {"news": f"{campaign.id} {campaign.version}"})

    def create(
        self,
        campaign: Campaign,
        state: Document,
        seated: Sequence[Seat],
        entries: Sequence[Entry],
        pages: Sequence[PageChange] = (),
    ) -> None:
        with self.writing() as db:
            db.execute(insert(campaigns), row_of(campaign) | {"state": state})
            insert_seats(db, campaign.id, seated)
            insert_lines(db, [*log_rows(campaign.id, entries)])
            write_pages(db, campaign.id, page_rows(campaign.id, campaign.version, pages))
            self.announce(db, campaign)

    def commit(self, change: Change, tail: Sequence[Step]) -> Sequence[Step]:
        """Write a change on top of the version before it. Returns what becomes of its undo tail."""
        id, version = change.campaign.id, change.campaign.version
        values = row_of(change.campaign) | ({} if change.state is None else {"state": change.state})
        del values["id"]
        lines = [*log_rows(id, change.entries)]
        pages = page_rows(id, version, change.pages)
        with self.writing() as db:
            if db.execute(_ADVANCE, values | {"this": id, "before": version - 1}).rowcount != 1:
                raise Overtaken
            undo = {"way_back": change.way_back, "undoable": bool(change.way_back)}
            step = {"campaign": id} | row_of(change.step) | row_of(change.receipt) | undo
            try:
                db.execute(_ADD_STEP, step)
            except IntegrityError as error:
                raise Repeated from error
            insert_lines(db, lines)
            if pages or change.erased_pages:
                write_pages(db, id, pages, change.erased_pages)
            if change.filed or change.unfiled:
                write_filed(db, id, change.filed, change.unfiled)
            _write_people(db, change)
            if change.dropped_pictures:
                dropped = pictures.c.id.in_(change.dropped_pictures)
                db.execute(delete(pictures).where(pictures.c.campaign == id, dropped))
            if change.pictures:
                db.execute(insert(pictures), [picture.row(id) for picture in change.pictures])
            if change.undoes:
                for table, mark in ((journal, {"undoable": False}), (log, {"undone": True})):
                    undone = (table.c.campaign == id) & table.c.version.in_(change.undoes)
                    db.execute(update(table).where(undone), mark)
            self.announce(db, change.campaign)
            if not (change.way_back or change.undoes):
                return tail
            if change.begins_group:
                return [change.step]
            if change.way_back and tail and tail[-1].move == change.step.move:
                return [*tail, change.step]
            return _tail(db, id)

    def load(self, id: str, known_pages: PagesMark | None = None) -> Stored | None:
        with self.reading() as db:
            query = select(*columns_of(campaigns, Campaign), campaigns.c.state)
            row = db.execute(query.where(campaigns.c.id == id)).first()
            if row is None or row.status == "arriving":
                return None
            campaign = Campaign(*row[:-1])
            mark = mark_of(db, campaign)
            return Stored(
                campaign,
                row.state,
                _seats(db, id),
                _entries(db, id, RECENT),
                _tail(db, id),
                mark,
                None if mark == known_pages else read_index(db, id),
                _knocks(db, id),
            )

    def seats(self, id: str) -> list[Seat]:
        with self.reading() as db:
            return _seats(db, id)

    def version(self, id: str) -> int:
        rows = self._glance(_VERSION, id=id)
        return int(rows[0].version) if rows else 0

    def campaigns(self, status: Status = "live") -> list[Campaign]:
        """Most recently played first."""
        query = select(*columns_of(campaigns, Campaign)).order_by(campaigns.c.played.desc())
        return [Campaign(*row) for row in self._glance(query.where(campaigns.c.status == status))]

    def seated_at(self, token_hashes: Sequence[str]) -> dict[str, Seat]:
        """The seats that these tokens open, by campaign."""
        query = select(seats.c.campaign, *columns_of(seats, Seat))
        with self.reading() as db:
            rows = db.execute(query.where(seats.c.token_hash.in_(token_hashes)))
            return {row[0]: Seat(*row[1:]) for row in rows}

    def receipt(self, id: str, key: str) -> tuple[int, Receipt] | None:
        rows = self._glance(_RECEIPT, id=id, key=key)
        return (rows[0][0], Receipt(*rows[0][1:])) if rows else None

    def ways_back(self, id: str, since: int) -> list[Patch]:
        """The patches of the steps from `since` on that can still be undone, newest first."""
        query = select(journal.c.way_back).where(
            journal.c.campaign == id, journal.c.undoable.is_(True), journal.c.version >= since
        )
        with self.reading() as db:
            return list(db.scalars(query.order_by(journal.c.version.desc())))

    def entries(
        self, id: str, reader: Actor, limit: int, before: int | None = None, *also: Any
    ) -> list[Entry]:
        """The newest lines that this seat may read and that meet `also`, oldest first."""
        conditions = [*also] if before is None else [*also, log.c.number < before]
        with self.reading() as db:
            return _entries(db, id, limit, readable_by(reader), *conditions)


def readable_by(reader: Actor) -> Any:
    if reader.is_gm:
        return true()
    audience = log.c.audience
    # Not LIKE, which in SQLite takes no notice of case.
    among = func.replace(audience, f" {reader.seat} ", "") != audience
    return audience.in_(["all", reader.seat]) | among


def insert_seats(db: Connection, id: str, seated: Sequence[Seat]) -> None:
    db.execute(insert(seats), [row_of(seat) | {"campaign": id} for seat in seated])


def log_rows(id: str, entries: Iterable[Entry]) -> Iterator[Document]:
    """Slow for long lines, and so best done before the transaction, for which others wait."""
    for entry in entries:
        event = Encoded(to_json(entry.event).decode())
        stored = {"campaign": id, "audience": entry.audience, "event": event}
        yield row_of(entry) | clues_to(entry.event, entry.by) | stored


def insert_lines(db: Connection, rows: Sequence[Document]) -> None:
    if rows:
        db.execute(_ADD_LINES, rows)


def _seats(db: Connection, id: str) -> list[Seat]:
    query = select(*columns_of(seats, Seat)).where(seats.c.campaign == id)
    return [Seat(*row) for row in db.execute(query.order_by(seats.c.position))]


def _knocks(db: Connection, id: str) -> list[Knock]:
    query = select(*columns_of(knocks, Knock)).where(knocks.c.campaign == id)
    return [Knock(*row) for row in db.execute(query.order_by(knocks.c.position))]


def _write_people(db: Connection, change: Change) -> None:
    id = change.campaign.id
    if change.seats is not None:
        db.execute(delete(seats).where(seats.c.campaign == id))
        insert_seats(db, id, change.seats)
    if change.knocks is not None:
        db.execute(delete(knocks).where(knocks.c.campaign == id))
    if change.knocks:
        db.execute(insert(knocks), [row_of(knock) | {"campaign": id} for knock in change.knocks])


def _entries(db: Connection, id: str, limit: int, *conditions: Any) -> list[Entry]:
    query = select(*columns_of(log, Entry)).where(log.c.campaign == id, *conditions)
    rows = db.execute(query.order_by(log.c.number.desc()).limit(limit)).mappings().all()
    return [Entry(**{**row, "event": Event.model_validate(row["event"])}) for row in rows[::-1]]


def _tail(db: Connection, id: str) -> list[Step]:
    return [Step(*row) for row in db.execute(_TAIL, {"id": id})]
