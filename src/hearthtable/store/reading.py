"""Reading the log by session, move, kind or words, without ever holding much of it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import and_, func, select, true

from hearthtable.kernel.state import Actor
from hearthtable.store.clues import holds
from hearthtable.store.records import Entry
from hearthtable.store.schema import log
from hearthtable.store.store import Store, readable_by

BATCH_LINES = 250
BATCH_BYTES = 256 * 1024

T = TypeVar("T")


def walk(
    store: Store, id: str, reader: Actor, limit: int, *conditions: Any, forward: bool = False
) -> Iterator[Entry]:
    """Up to `limit` readable lines that pass, newest first unless `forward`."""
    query = select(log.c.number, log.c.size).where(log.c.campaign == id, readable_by(reader))
    query = query.where(*conditions).order_by(log.c.number if forward else log.c.number.desc())
    with store.reading() as db:
        sizes = db.execute(query.limit(limit)).all()
    for batch in batches(sizes, lambda row: row.size):
        numbers = [row.number for row in batch]
        entries = store.entries(id, reader, len(numbers), None, numbered(numbers))
        yield from entries if forward else reversed(entries)


def batches(lines: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    total = 0
    for line in lines:
        batch.append(line)
        total += size_of(line)
        if total >= BATCH_BYTES or len(batch) == BATCH_LINES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def find(store: Store, id: str, reader: Actor, limit: int, *conditions: Any) -> list[Entry]:
    """The newest `limit` lines that the reader may see and that pass, oldest first."""
    return [*walk(store, id, reader, limit, *conditions)][::-1]


def landmarks(store: Store, id: str, reader: Actor, kinds: Sequence[str]) -> list[tuple[int, str]]:
    """The number and kind of each line of these kinds that still stands, oldest first."""
    query = select(log.c.number, log.c.kind).where(log.c.campaign == id, log.c.kind.in_(kinds))
    with store.reading() as db:
        rows = db.execute(query.where(readable_by(reader), log.c.undone.is_(False)))
        # Asked to sort them, SQLite would pass over its index of kinds and read the whole log.
        return sorted((number, kind) for number, kind in rows)


def writers(store: Store, id: str) -> list[str]:
    """The names of all who have acted, also those whose seats have gone."""
    query = select(log.c.by).where(log.c.campaign == id, log.c.by.is_not(None)).distinct()
    with store.reading() as db:
        return [*db.scalars(query)]


def before(number: int) -> Any:
    return log.c.number < number


def after(number: int) -> Any:
    return log.c.number > number


def in_session(session: int) -> Any:
    return log.c.session == session


def in_versions(versions: Sequence[int]) -> Any:
    return log.c.version.in_(versions)


def in_span(after: int, upto: int) -> Any:
    return log.c.version.between(after + 1, upto)


def in_move(move: str) -> Any:
    return log.c.move == move


def in_moves(moves: Collection[str]) -> Any:
    return log.c.move.in_(moves)


def numbered(numbers: Collection[int]) -> Any:
    return log.c.number.in_(numbers)


def about(store: Store, person: str) -> Any:
    return holds(store.engine, log.c.about, f" {person} ")


def saying(store: Store, reader: Actor, words: Iterable[str]) -> Any:
    """Each of these, from `clues.words_of`, is in the reader's own wording."""
    said = log.c.gm_words if reader.is_gm else func.coalesce(log.c.players_words, log.c.gm_words)
    return and_(true(), *(holds(store.engine, said, word) for word in words))
