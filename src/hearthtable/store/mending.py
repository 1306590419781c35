"""Rebuilding a SQLite database that has a broken page, from every row that can still be read.

A broken page can stop writes to any campaign, and the rows on it cannot even be deleted. In the
rebuilt database a blank row stands for each one that was lost, so that the loss is found later, as
damage to the campaign that it belongs to and to no other.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from hearthtable.kernel.refusal import Unavailable
from hearthtable.store.failures import Away, cause_of
from hearthtable.store.files import create_private
from hearthtable.store.store import Store

# Elsewhere a lost row is simply gone, as if its link or its feed had been removed.
_MISSED = (
    "alembic_version",
    "campaigns",
    "seats",
    "journal",
    "log",
    "pages",
    "pictures",
    "playtesting",
)
# These fill pages of their own, so the rest of their row can outlast them.
_LONG = {"campaigns": {"state"}, "pages": {"words", "text"}}
_MOST_ROWS_A_PAGE = 400

logger = logging.getLogger(__name__)


def _is_sound(db: sqlite3.Connection, check: str) -> bool:
    try:
        return bool(db.execute(f"PRAGMA {check}(1)").fetchall() == [("ok",)])
    except sqlite3.DatabaseError as error:
        if cause_of(error) != "damaged":
            raise
        return False


def mend(store: Store, *, thorough: bool = True) -> bool:
    """Returns whether there was anything to mend. Others may go on reading while it works."""
    if store.file is None:
        return False
    with store.bare() as db:
        if _is_sound(db, "integrity_check" if thorough else "quick_check"):
            return False
        damaged = store.file.aside / f"{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}.sqlite3"
        try:
            _replace_with_rebuilt(db, damaged)
        except (OSError, sqlite3.Error, Away) as error:
            with suppress(OSError):
                damaged.unlink()
            if isinstance(error, OSError):
                message = f"The database is damaged, and cannot be rebuilt: {error.strerror}."
                raise Unavailable("not_saved", message) from error
            raise
        finally:
            _clear_unfinished(damaged.parent)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    logger.warning("The database was damaged, and is rebuilt. It was first copied to %s", damaged)
    return True


def _replace_with_rebuilt(db: sqlite3.Connection, damaged: Path) -> None:
    damaged.parent.mkdir(mode=0o700, exist_ok=True)
    _clear_unfinished(damaged.parent)
    unfinished = damaged.with_suffix(".part")
    before = db.execute("PRAGMA data_version").fetchall()
    with _new_database(unfinished) as copy:
        db.backup(copy)
    unfinished.replace(damaged)
    with _new_database(unfinished) as new:
        _rebuild(new, damaged)
        # An import from the command line does not wait for our lock.
        if db.execute("PRAGMA data_version").fetchall() != before:
            message = "The database is damaged, and another program is writing to it. Try again."
            raise Away("database_away", message)
        # One transaction, unlike a change of files, which other connections would miss.
        new.backup(db)


def _clear_unfinished(folder: Path) -> None:
    with suppress(OSError):
        for path in folder.glob("*.part*"):
            path.unlink()


def _new_database(path: Path) -> closing[sqlite3.Connection]:
    create_private(path).close()
    return closing(sqlite3.connect(path, isolation_level=None))


def _rebuild(new: sqlite3.Connection, damaged: Path) -> None:
    new.execute("ATTACH ? AS old", [str(damaged)])
    (page_size,) = new.execute("PRAGMA old.page_size").fetchone()
    new.executescript(
        f"PRAGMA main.page_size={page_size}; PRAGMA main.auto_vacuum=INCREMENTAL;"
        "PRAGMA main.journal_mode=MEMORY; PRAGMA main.synchronous=OFF"
    )
    query = "SELECT type, name, sql FROM old.sqlite_master WHERE name NOT LIKE 'sqlite%'"
    parts = new.execute(f"{query} ORDER BY type DESC").fetchall()
    for _, _, sql in parts:
        new.execute(sql)
    for kind, name, _ in parts:
        if kind == "table":
            _copy_table(new, name)
    for table, row, *_ in new.execute("PRAGMA main.foreign_key_check").fetchall():
        new.execute(f'DELETE FROM main."{table}" WHERE rowid = ?', [row])
    new.execute("DETACH old")


def _copy_table(new: sqlite3.Connection, table: str) -> None:
    columns = new.execute(f'PRAGMA main.table_info("{table}")').fetchall()
    source, keys = f'old."{table}"', f'INDEXED BY "sqlite_autoindex_{table}_1"'

    def copy(kept: set[str], rest: str) -> bool:
        """Copy these columns of some rows, and leave the other columns blank."""
        values = ", ".join(
            f'"{name}"' if name in kept else _blank(kind, required)
            for _, name, kind, required, _, _ in columns
        )
        insert = f'INSERT OR IGNORE INTO main."{table}" SELECT {values} FROM {source} {rest}'
        return _ask(new, insert) is not None

    def copy_rows(first: int, last: int) -> None:
        rows = (
            f"WHERE rowid BETWEEN {first} AND {last}" if first < last else f"WHERE rowid = {last}"
        )
        if copy({column[1] for column in columns}, rows):
            return
        if first < last:
            copy_rows(first, (first + last) // 2)
            copy_rows((first + last) // 2 + 1, last)
        elif table in _LONG:
            copy({column[1] for column in columns} - _LONG[table], rows)

    last = (
        _ask(new, f"SELECT coalesce(max(rowid), 0) FROM {source}")
        or _ask(new, f"SELECT coalesce(max(+rowid), 0) FROM {source} {keys}")
        or (new.execute("PRAGMA old.page_count").fetchone()[0] * _MOST_ROWS_A_PAGE,)
    )
    copy_rows(0, last[0])
    if table in _MISSED:
        copy({column[1] for column in columns if column[5]}, keys)


def _blank(kind: str, required: bool) -> str:
    return "NULL" if not required else "0" if kind == "INTEGER" else "''"


def _ask(db: sqlite3.Connection, statement: str) -> tuple[int, ...] | None:
    """The statement's first row, if it has one, or None if it met a broken page."""
    try:
        return db.execute(statement).fetchone() or ()
    except sqlite3.DatabaseError as error:
        if cause_of(error) != "damaged":
            raise
        return None
