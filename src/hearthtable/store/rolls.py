"""The facts of a campaign's rolls, for its statistics."""

from typing import Any

from sqlalchemy import select

from hearthtable.kernel.state import Actor
from hearthtable.store.schema import log
from hearthtable.store.store import Store


def rolls(store: Store, id: str, reader: Actor) -> list[tuple[int, bool, Any]]:
    """The session, physical dice and facts of each standing roll that this seat may read."""
    event = log.c.event
    query = select(log.c.session, event[("gm", "physical")].as_boolean(), event["facts"]).where(
        log.c.campaign == id, log.c.undone.is_(False), event["kind"].as_string() == "roll"
    )
    if not reader.is_gm:
        query = query.where(log.c.audience.in_(["all", reader.seat]))
    with store.reading() as db:
        rows = db.execute(query.order_by(log.c.number))
        return [(session, bool(physical), facts) for session, physical, facts in rows]
