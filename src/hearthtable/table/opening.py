"""Opening a database: checked, backed up, and only then brought up to date."""

from sqlalchemy import URL

from hearthtable.kernel.refusal import Refusal
from hearthtable.store import bulk, upkeep
from hearthtable.store.database import connect
from hearthtable.store.store import Store
from hearthtable.table.backups import Backups
from hearthtable.table.formats import newest_format


def open_store(
    url: URL, backups: Backups, *, may_upgrade: bool = True, must_write: bool = True
) -> Store:
    store = Store(connect(url))
    try:
        with upkeep.starting(store.engine):
            _bring_up_to_date(store, backups, may_upgrade)
            if must_write:
                upkeep.require_writable(store.engine)
    except Refusal:
        store.engine.dispose()
        raise
    return store


def _bring_up_to_date(store: Store, backups: Backups, may_upgrade: bool) -> None:
    revision, newest = upkeep.revisions(store.engine)
    formats = bulk.formats(store) if revision else {}
    if any(format > newest_format() for format in formats.values()):
        raise upkeep.newer_data()
    behind = [id for id, format in formats.items() if format < newest_format()]
    if revision == newest and not behind:
        return
    if not may_upgrade:
        raise Refusal("in_use", "An older hearthtable is using this data; stop it first.")
    changing = behind if revision == newest else formats
    saved = {id: backups.take(store, id, "before-upgrade") for id in changing}
    upkeep.migrate(store.engine)
    for id in behind:
        backups.restore(store, saved[id], upgrading=True)
