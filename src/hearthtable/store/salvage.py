"""Reading round damage. Whatever cannot be read is left out, and the rest may hold anything."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, Table, func, select

from hearthtable.kernel.documents.model import Document
from hearthtable.store.bulk import LINE_KEYS, PAGE, PAGE_COLUMNS
from hearthtable.store.failures import Damaged
from hearthtable.store.records import Campaign, Receipt, Seat, Step, columns_of
from hearthtable.store.schema import campaigns, journal, log, pages, pictures, playtesting, seats
from hearthtable.store.store import Store

_LONG_AGO = datetime.fromtimestamp(0, UTC).isoformat()
_BLANK = Campaign("", "", "", 0, 0, "", _LONG_AGO, begun=0)


def _all(store: Store, columns: Sequence[Column[Any]], *where: Any) -> list[Document]:
    with store.reading() as db:
        return [dict(row) for row in db.execute(select(*columns).where(*where)).mappings()]


def _rows(
    store: Store, key: Column[Any], columns: Sequence[Column[Any]], *where: Any
) -> list[Document]:
    """All at once if that can be done, or else row by row, or else cell by cell."""
    with suppress(Damaged):
        return _all(store, columns, *where)
    rows = _all(store, [key], *where)
    for row in rows:
        this = (*where, key == row[key.name])
        try:
            row.update(*_all(store, columns, *this))
        except Damaged:
            for column in columns:
                with suppress(Damaged):
                    row.update(*_all(store, [column], *this))
    return rows


def is_time(text: object) -> bool:
    try:
        return datetime.fromisoformat(str(text)).tzinfo is not None
    except ValueError:
        return False


def _campaign(row: Document) -> Campaign:
    blank = {name: getattr(_BLANK, name) for name in Campaign.__dataclass_fields__}
    row = blank | {name: value for name, value in row.items() if type(value) is type(blank[name])}
    row["status"] = row["status"] if row["status"] in ("deleted", "arriving") else "live"
    row["played"] = row["played"] if is_time(row["played"]) else _LONG_AGO
    return Campaign(**row)


def every_campaign(store: Store, *, arriving: bool = False) -> list[Campaign]:
    """Deleted and damaged ones too, or else the unfinished imports. Most recently played first."""
    found = map(_campaign, _rows(store, campaigns.c.id, columns_of(campaigns, Campaign)))
    wanted = [campaign for campaign in found if (campaign.status == "arriving") == arriving]
    return sorted(wanted, key=lambda campaign: campaign.played, reverse=True)


def campaign(store: Store, id: str) -> Campaign | None:
    rows = _rows(store, campaigns.c.id, columns_of(campaigns, Campaign), campaigns.c.id == id)
    return next((found for found in map(_campaign, rows) if found.status != "arriving"), None)


def state(store: Store, id: str) -> Any:
    (row,) = _rows(store, campaigns.c.id, [campaigns.c.state], campaigns.c.id == id)
    return row.get("state")


def seated(store: Store, id: str) -> list[Document]:
    return _rows(store, seats.c.id, columns_of(seats, Seat), seats.c.campaign == id)


def last_version(store: Store, id: str) -> int:
    query = select(func.max(journal.c.version)).where(journal.c.campaign == id)
    with store.reading() as db:
        version = db.scalar(query)
    return version if isinstance(version, int) else 0


def _spans(store: Store, table: Table, key: Column[int], id: str) -> Iterator[tuple[Any, ...]]:
    mine = table.c.campaign == id
    keys = [row[key.name] for row in _all(store, [key], mine)]
    keys = sorted(number for number in keys if isinstance(number, int))
    for start in range(0, len(keys), PAGE):
        page = keys[start : start + PAGE]
        yield mine, key.between(page[0], page[-1])


def lines(store: Store, id: str) -> Iterator[Document]:
    """In order, each with at least its number."""
    for span in _spans(store, log, log.c.number, id):
        rows = _rows(store, log.c.number, list(log.c[LINE_KEYS]), *span)
        yield from sorted(rows, key=lambda row: row["number"])


def _one_by_one(
    store: Store, table: Table, columns: Sequence[Column[Any]], id: str
) -> Iterator[Document]:
    mine = table.c.campaign == id
    for row in _all(store, [table.c.id], mine):
        yield from _rows(store, table.c.id, columns, mine, table.c.id == row["id"])


def page_rows(store: Store, id: str) -> Iterator[Document]:
    """Each with at least its id."""
    return _one_by_one(store, pages, PAGE_COLUMNS, id)


def picture_rows(store: Store, id: str) -> Iterator[Document]:
    """Each with at least its id."""
    return _one_by_one(store, pictures, list(pictures.c), id)


def filed_rows(store: Store, id: str) -> Iterator[Document]:
    """Each with at least its id."""
    return _one_by_one(store, playtesting, list(playtesting.c["id", "body"]), id)


def read_the_rest(store: Store, id: str) -> None:
    """Raises `Damaged` for what an export would not come across."""
    mine = campaigns.c.id == id
    for row in _all(store, columns_of(campaigns, Campaign), mine):
        if Campaign(**row) != _campaign(row):
            raise Damaged
    _all(store, columns_of(seats, Seat), seats.c.campaign == id)
    columns = [*columns_of(journal, Step), *columns_of(journal, Receipt), journal.c.way_back]
    for span in _spans(store, journal, journal.c.version, id):
        _all(store, columns, *span)
