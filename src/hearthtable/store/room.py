"""The room that the database takes: leaving some for play, and giving back what is unused."""

import shutil
from contextlib import suppress

from hearthtable.kernel.refusal import Unavailable
from hearthtable.store.failures import Away, not_saved
from hearthtable.store.store import Store

# On a disk with nothing left, SQLite cannot even delete.
KEPT_FREE = 2 * 1024 * 1024


def require(store: Store, size: int) -> None:
    """Refuse a long write while it can still be taken back."""
    if store.file is None:
        return
    with store.bare() as db:
        # Pages that wait in the -wal will want their room in the database too.
        db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        query = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        (unused,) = db.execute(query).fetchone()
        free = shutil.disk_usage(store.file.path).free
    if free < KEPT_FREE + max(size - unused, 0):
        raise not_saved("full")


def give_back(store: Store) -> None:
    """Shrink the files by what has been deleted, as far as can be done without room."""
    with suppress(Unavailable), store.bare() as db:
        if store.shared:
            db.execute("VACUUM log, pages, pictures, playtesting")
        else:
            db.executescript("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)")


def scrub(store: Store) -> None:
    """Rewrite SQLite's files, so that nothing deleted is left in them."""
    if store.shared:
        return give_back(store)
    with store.bare() as db:
        try:
            db.executescript("PRAGMA auto_vacuum=INCREMENTAL; VACUUM")
        finally:
            busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if busy:
        raise Away("database_away", "Another program is reading the database. Try again.")
    return None
