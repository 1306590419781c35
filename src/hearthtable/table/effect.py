"""What a command comes to, and the change that writes it down."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from hearthtable.kernel.commands import SeatCommand
from hearthtable.kernel.decide import Decision
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.patch import way_back
from hearthtable.kernel.events import Event, Wording
from hearthtable.kernel.state import Actor, AnyState
from hearthtable.store.records import (
    Campaign,
    Change,
    Encoded,
    Entry,
    Knock,
    NewPicture,
    PageChange,
    Receipt,
    Seat,
    Step,
)
from hearthtable.store.store import Store
from hearthtable.table import limits
from hearthtable.table.notebook.room import require_room
from hearthtable.table.snapshot import Snapshot

SUMMARY_LENGTH = 120

# A step is named for one of these, and not for what it settled on the way there.
_BOUNDARIES = ("adventure", "session", "scene")


@dataclass(frozen=True)
class Effect:
    decision: Decision[AnyState] | None = None
    events: Sequence[Event] = ()
    campaign: Campaign | None = None
    seats: Sequence[Seat] | None = None
    knocks: Sequence[Knock] | None = None
    undoes: Sequence[int] = ()
    pages: Sequence[PageChange] = ()
    erased_pages: Sequence[str] = ()
    pictures: Sequence[NewPicture] = ()
    dropped_pictures: Sequence[str] = ()
    filed: Sequence[Document] = ()
    unfiled: Sequence[str] = ()
    # Ids for the reply, which come before any that the decision made.
    made: Sequence[str] = ()
    # For the sender alone, and never stored: it can hold a token.
    reply: Document = field(default_factory=dict)


class TableCommand(SeatCommand):
    """A command about the table itself, which the rules never see."""

    gm_only = True
    while_paused = True

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        """Runs in a worker thread, and may read the store."""
        raise NotImplementedError


def announcement(text: str, kind: str = "seat") -> Event:
    return Event(kind=kind, gm=Wording(text=text), players=Wording(text=text))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def log_entries(
    events: Sequence[Event], first: int, step: Step, session: int, by: str | None
) -> list[Entry]:
    at = now()
    return [
        Entry(number, step.version, step.move, session, at, by, False, event)
        for number, event in enumerate(events, first)
    ]


def change_of(snapshot: Snapshot, effect: Effect, by: Actor | None, receipt: Receipt) -> Change:
    version = snapshot.campaign.version + 1
    step = Step(version, by.seat if by else None)
    decision, events, session = effect.decision, effect.events, snapshot.state.session
    state = None
    if decision:
        events, session = [*decision.events, *events], decision.state.session
        naming = [event for event in events if event.kind in _BOUNDARIES] or events
        step = replace(
            step,
            move=decision.undo_group,
            rolled=decision.rolled,
            revealed=decision.revealed,
            gm_summary=_summary([event.gm for event in naming]),
            players_summary=_summary([e.players for e in naming if e.players and not e.readers]),
        )
        state = Encoded(limits.require_room(decision.document, snapshot.encode).decode())
    entries = log_entries(events, snapshot.last_number + 1, step, session, by.name if by else None)
    campaign = replace(
        effect.campaign or snapshot.campaign,
        version=version,
        played=now(),
        log_size=limits.grown(snapshot.campaign.log_size, entries),
    )
    undoable = decision is not None and not effect.undoes
    change = Change(
        campaign,
        step,
        replace(receipt, made=[*effect.made, *(decision.made if decision else ())]),
        state,
        way_back(snapshot.document, decision.document) if decision and undoable else [],
        entries,
        effect.seats,
        effect.undoes,
        effect.pages,
        effect.erased_pages,
        pictures=effect.pictures,
        dropped_pictures=effect.dropped_pictures,
        knocks=effect.knocks,
        filed=effect.filed,
        unfiled=effect.unfiled,
        begins_group=decision is not None and decision.begins_group,
    )
    if change.pages:
        require_room(snapshot.notebook, change, snapshot.gm.id)
    return change


def _summary(wordings: Sequence[Wording]) -> str:
    # PostgreSQL's text cannot hold a NUL, which an imported name might.
    text = wordings[0].text.partition("\n")[0].replace("\0", "") if wordings else ""
    return text if len(text) <= SUMMARY_LENGTH else text[: SUMMARY_LENGTH - 1] + "…"
