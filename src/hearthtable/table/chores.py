"""Keeping the backups current, in the one process that does the chores."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

from hearthtable.kernel.refusal import Refusal
from hearthtable.store import bulk
from hearthtable.store.store import Overtaken, Store
from hearthtable.table.backups import Backups
from hearthtable.table.tables import Tables

BACKUP_SECONDS = 10 * 60

logger = logging.getLogger(__name__)


def back_up_changed(store: Store, backups: Backups) -> list[Refusal]:
    """Returns what failed, since one campaign's trouble must not cost the others their backups."""
    failures = []
    for campaign in filter(backups.is_due, (*store.campaigns(), *store.campaigns("deleted"))):
        try:
            backups.take(store, campaign.id)
        except Refusal as refusal:
            failures.append(refusal)
        except Overtaken:
            continue
    return failures


def _round(store: Store, backups: Backups) -> None:
    try:
        failures = back_up_changed(store, backups)
        for campaign in store.campaigns("arriving"):
            if datetime.now(UTC) - datetime.fromisoformat(campaign.played) > timedelta(days=1):
                bulk.discard(store, campaign.id)
    except Refusal as refusal:
        failures = [refusal]
    for message in {refusal.message for refusal in failures}:
        logger.warning("Backups are behind. %s", message)


async def keep_backups(tables: Tables, backups: Backups) -> None:
    try:
        while True:
            await tables.lanes.long(_round, tables.store, backups)
            await asyncio.sleep(BACKUP_SECONDS)
    except asyncio.CancelledError:
        # The server is stopping, as it does at the end of an evening.
        await tables.lanes.long(_round, tables.store, backups)
        raise
