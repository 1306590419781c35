"""What goes wrong with a database, as one sentence for whoever has to deal with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, OperationalError, TimeoutError

from hearthtable.kernel.refusal import Unavailable

# By SQLite's result code, or PostgreSQL's SQLSTATE.
_CAUSES = {
    "full": (13, "53100"),
    "read_only": (3, 8, "25006", "42501"),
    "damaged": (11, 26, "XX001", "XX002"),
    "disk": (10, "58030"),
}
_IN_PLAY = {
    "full": "the server's disk is full. Play goes on as soon as there is room",
    "disk": "the server's disk is full or failing. Play goes on as soon as it can be written",
    "read_only": "the database is read-only",
    "damaged": "the database is damaged. The host can restore the backups",
}


class Away(Unavailable):
    """The database did not answer. A write may have been made all the same."""


def cause_of(error: DBAPIError) -> str | None:
    code = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "sqlite_errorcode", 0) & 255
    return next((cause for cause, codes in _CAUSES.items() if code in codes), None)


@contextmanager
def refusing(writing: bool = False) -> Iterator[None]:
    """Refuse in the players' words, which name no file or address of the host's."""
    try:
        yield
    except TimeoutError as error:
        raise Away("database_away", "The database is too busy. Try again.") from error
    except DBAPIError as error:
        if cause := cause_of(error):
            if writing:
                message = f"That could not be saved, so it did not happen: {_IN_PLAY[cause]}."
                raise Unavailable("not_saved", message) from error
            raise Unavailable("not_read", f"That could not be read: {_IN_PLAY[cause]}.") from error
        if not (isinstance(error, OperationalError) or error.connection_invalidated):
            raise
        advice = "See whether that happened before you try again" if writing else "Try again"
        raise Away("database_away", f"The database is not answering. {advice}.") from error
