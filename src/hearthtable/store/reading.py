"""Reading the log by session, by move or by a test, for the recap, search and the Discord feed."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import select

from hearthtable.kernel.state import Actor
from hearthtable.store.records import Entry
from hearthtable.store.schema import journal, log
from hearthtable.store.store import Store

BATCH = 500


def find(
    store: Store,
    id: str,
    reader: Actor,
    wanted: Callable[[Entry], bool],
    limit: int,
    *conditions: Any,
    before: int | None = None,
) -> list[Entry]:
    """The newest `limit` lines that the reader may see and that pass, oldest first."""
    found: list[Entry] = []
    while len(found) < limit:
        batch = store.entries(id, reader, BATCH, before, *conditions)
        found[:0] = filter(wanted, batch)
        if len(batch) < BATCH:
            break
        before = batch[0].number
    return found[-limit:]


def in_session(session: int) -> Any:
    return log.c.session == session


def in_versions(versions: Sequence[int]) -> Any:
    return log.c.version.in_(versions)


def in_move(id: str, move: str) -> Any:
    steps = select(journal.c.version).where(journal.c.campaign == id, journal.c.move == move)
    return log.c.version.in_(steps)
