"""The facts of a campaign's rolls, for its statistics."""

from typing import Any

from sqlalchemy import select

from hearthtable.kernel.state import Actor
from hearthtable.store.schema import log
from hearthtable.store.store import Store, readable_by


def rolls(store: Store, id: str, reader: Actor) -> list[tuple[int, bool, Any, str, list[Any], int]]:
    """Each roll that this seat may read and that was not undone.

    With its session, physical dice, facts and move, the questions cancelled in that move, and its
    version.
    """
    event, standing = log.c.event, (log.c.campaign == id, log.c.undone.is_(False))
    physical = event[("gm", "physical")].as_boolean()
    thrown = select(log.c.session, physical, event["facts"], log.c.move, log.c.version)
    thrown = thrown.where(*standing, log.c.kind == "roll").order_by(log.c.number)
    thrown = thrown.where(readable_by(reader))
    cancels = select(log.c.move, event[("facts", "dropped")])
    dropped: dict[str, list[Any]] = {}
    with store.reading() as db:
        for move, questions in db.execute(cancels.where(*standing, log.c.kind == "cancel")):
            # An imported log may have any facts.
            if isinstance(questions, list):
                dropped.setdefault(move, []).extend(questions)
        return [
            (session, bool(typed), facts, move, dropped.get(move, []), version)
            for session, typed, facts, move, version in db.execute(thrown)
        ]
