"""The lines of the log, as one seat reads them."""

from collections.abc import Iterable
from typing import TypedDict, cast

from hearthtable.kernel.events import Event, Mark, Outcome, Tone, Wording
from hearthtable.kernel.state import Actor
from hearthtable.store.records import Entry


class DieView(TypedDict):
    sides: int
    face: int
    label: str
    mark: Mark


class OutcomeView(TypedDict):
    word: str
    tone: Tone


class WordingView(TypedDict):
    text: str
    dice: list[DieView]
    outcome: OutcomeView | None
    physical: bool


class LogLine(WordingView):
    number: int
    version: int
    move: str
    session: int
    at: str
    by: str | None
    kind: str
    # The ids of the characters whom it names.
    about: list[str]
    secret: bool
    # Of a secret note or roll: its writer's seat, and the names of those whispered to, by seat.
    seat: str | None
    to: dict[str, str]
    undone: bool
    # The versions that an undo took back.
    undoes: list[int]


def may_read(actor: Actor, entry: Entry) -> bool:
    event = entry.event
    if actor.is_gm or event.players is None:
        return actor.is_gm
    return not (event.seat or event.to) or any(map(actor.sits_at, event.readers))


def wording_for(actor: Actor, entry: Entry) -> Wording | None:
    """None for a line that this seat may not read."""
    if actor.is_gm:
        return entry.event.gm
    return entry.event.players if may_read(actor, entry) else None


def outcome_view(outcome: Outcome | None) -> OutcomeView | None:
    return {"word": outcome.word, "tone": outcome.tone} if outcome else None


def versions_undone(event: Event) -> list[int]:
    return cast(list[int], event.facts.get("undoes", [])) if event.kind == "undo" else []


def log_line(entry: Entry, wording: Wording) -> LogLine:
    event = entry.event
    return {
        "number": entry.number,
        "version": entry.version,
        "move": entry.move,
        "session": entry.session,
        "at": entry.at,
        "by": entry.by,
        "kind": event.kind,
        "text": wording.text,
        "dice": [cast(DieView, {**vars(die)}) for die in wording.dice],
        "outcome": outcome_view(wording.outcome),
        "physical": wording.physical,
        "about": event.about,
        "secret": entry.audience != "all",
        "seat": event.seat,
        "to": event.to,
        "undone": entry.undone,
        "undoes": versions_undone(event),
    }


def lines_for(actor: Actor, entries: Iterable[Entry]) -> list[LogLine]:
    """The lines of the log that this seat may read, in its own wording."""
    return [log_line(entry, wording) for entry in entries if (wording := wording_for(actor, entry))]
