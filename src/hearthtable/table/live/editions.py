"""Knowing, without building it, that a section of a seat's view is what it was a version ago.

Each section, and each part of one that is marked `recalled`, leaves a note of what it read. The
note holds for the next version if none of that changed. It holds for another seat of the same role
if all that it learned of whose seat it was for is true of that one too.
"""

import hashlib
import logging
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from hearthtable.kernel.documents.encoding import encoded
from hearthtable.kernel.recall import Part, recaller
from hearthtable.kernel.state import Actor, Role
from hearthtable.table.live.reads import (
    SEAT,
    Place,
    changes,
    named,
    not_at,
    noting_reads,
    noting_seat,
)
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.views import TABLE_SECTIONS, section

logger = logging.getLogger(__name__)

T = TypeVar("T")

_TABLE: Place = ("", "table")
_NOTEBOOK: Place = ("", "notebook")
# Only the pages that are pinned or handed out.
_DISPLAYED: Place = ("", "displayed")
# The table's sections that read only the state, the seats and knocks, the campaign's name and
# this. The others, which may read the log or the journal, are built afresh for every version.
_STEADY = {
    **dict.fromkeys(("campaign", "alone", "returning", "knocking"), _TABLE),
    **dict.fromkeys(("handout", "newest_handout", "pinned"), _DISPLAYED),
    **dict.fromkeys(("handing", "remote", "summary", "first_adventure"), _NOTEBOOK),
}


def _table_changes(before: Snapshot, after: Snapshot) -> set[Place]:
    same_people = before.seats is after.seats and before.knocks is after.knocks
    if not same_people or before.campaign.name != after.campaign.name:
        return {_TABLE, _NOTEBOOK, _DISPLAYED}
    if before.notebook is after.notebook:
        return set()
    was, now = before.notebook.at_hand, after.notebook.at_hand
    same = (was.pinned, was.shown) == (now.pinned, now.shown)
    return {_NOTEBOOK} if same else {_NOTEBOOK, _DISPLAYED}


def fingerprint(value: object, encode: Callable[[object], bytes] = encoded) -> str:
    return hashlib.sha256(encode(value)).hexdigest()[:16]


# A section's name, or a part and what it takes after the sight: ids, and the places of people.
_Call = str | tuple[Part, tuple[Any, ...]]


@dataclass(slots=True)
class _Note:
    digest: str
    reads: set[Place]
    # Those, and at least all that its parts read.
    all_reads: set[Place]
    # What it, or any of its parts, learned of whose seat it was for.
    of_seat: set[Place]
    # The recalled parts that it called, in order, with the notes that they then had.
    parts: Sequence[tuple[_Call, "_Note"]]
    # Kept for a part. A whole section's is needed again only if its digest changes.
    data: object


# By whom they hold for and the focus, and then by call.
_Notes = dict[tuple[Actor | Role, str], dict[_Call, _Note]]


class Edition:
    """One version of a campaign, with notes on what each viewer's sections read in it."""

    def __init__(self, snapshot: Snapshot, earlier: "Edition | None" = None) -> None:
        self.snapshot = snapshot
        self.notes: _Notes = {}
        self.earlier_notes: _Notes = {}
        # What was worked out for one viewer and may serve others, with what it learned of the seat.
        self.for_role: dict[tuple[Role, Hashable], tuple[Any, set[Place]]] = {}
        self._earlier_state = snapshot.state
        self._table_changes = _table_changes(earlier.snapshot, snapshot) if earlier else set()
        self._changed: set[Place] | None = None
        # Besides the state, a sight holds the players' names, in order.
        if earlier and [*earlier.snapshot.players.items()] == [*snapshot.players.items()]:
            self.earlier_notes, self._earlier_state = earlier.notes, earlier.snapshot.state

    @property
    def changed(self) -> set[Place]:
        # Not a cached_property, whose lock in Python 3.11 would make tables wait for each other.
        if self._changed is None:
            changed = changes(self._earlier_state, self.snapshot.state)
            self._changed = changed | self._table_changes
        return self._changed

    def notes_for(self, whom: Actor | Role, focus: str) -> dict[_Call, _Note]:
        """They start as the earlier notes that the command left wholly untouched."""
        if (whom, focus) not in self.notes:
            earlier, changed = self.earlier_notes.get((whom, focus), {}), self.changed
            kept = {call: n for call, n in earlier.items() if n.all_reads.isdisjoint(changed)}
            self.notes[whom, focus] = kept
        return self.notes[whom, focus]


class Sections:
    """One viewer's sections at one version, each built only if it has to be."""

    def __init__(self, snapshot: Snapshot, actor: Actor, focus: str) -> None:
        self._snapshot, self._actor, self._focus = snapshot, actor, focus
        self._built: dict[str, object] = {}
        self._digests: dict[str, str] = {}

    def data(self, name: str) -> object:
        if name not in self._built:
            self._built[name] = section(self._snapshot, self._actor, name, self._focus)
        return self._built[name]

    def digest(self, name: str) -> str:
        if name not in self._digests:
            self._digests[name] = self._work_out_digest(name)
        return self._digests[name]

    def digests(self, names: Iterable[str]) -> list[str]:
        return [*map(self.digest, names)]

    def shared(self, key: Hashable, work: Callable[[Actor], T]) -> T:
        """What `work` gives for this viewer, which others at this version may have had already."""
        return work(self._actor)

    def _work_out_digest(self, name: str) -> str:
        return fingerprint(self.data(name), self._snapshot.encode)


class NotedSections(Sections):
    """The same, using the notes of the edition before, and leaving new ones."""

    def __init__(self, edition: Edition, actor: Actor, focus: str) -> None:
        super().__init__(edition.snapshot, actor, focus)
        self._edition, self._not_me = edition, not_at(actor.seat)
        self._earlier = [edition.earlier_notes.get((who, focus), {}) for who in (actor, actor.role)]
        # Its own notes and its role's. They are fetched at first use, which may be in a thread.
        self._notes: list[dict[_Call, _Note]] = []

    def digests(self, names: Iterable[str]) -> list[str]:
        # Nearly all of a page's sections have a note that holds, and need no more than a look.
        (own, shared), not_me = self._fetch_notes(), self._not_me
        return [
            note.digest
            if (note := own.get(name) or shared.get(name)) and not_me not in note.of_seat
            else self.digest(name)
            for name in names
        ]

    def shared(self, key: Hashable, work: Callable[[Actor], T]) -> T:
        for_role, key = self._edition.for_role, (self._actor.role, key)
        result: T
        if key in for_role:
            result, of_seat = for_role[key]
            if self._not_me not in of_seat:
                return result
        of_seat = set()
        result = work(noting_seat(self._actor, of_seat))
        if SEAT not in of_seat:
            for_role[key] = result, of_seat
        return result

    def _work_out_digest(self, name: str) -> str:
        try:
            if name in TABLE_SECTIONS and name not in _STEADY:
                return self._fresh_digest(name)
            return self._note(name).digest
        except Exception:
            # A stand-in that cannot do what a section asks must not cost anyone a page.
            logger.exception("The reads of the section %s could not be noted.", name)
            return super()._work_out_digest(name)

    def _fresh_digest(self, name: str) -> str:
        def build(actor: Actor) -> str:
            self._built[name] = section(self._snapshot, actor, name, self._focus)
            return fingerprint(self._built[name])

        return self.shared((name, self._focus), build)

    def _fetch_notes(self) -> list[dict[_Call, _Note]]:
        whom: tuple[Actor, Role] = (self._actor, self._actor.role)
        self._notes = [self._edition.notes_for(who, self._focus) for who in whom]
        return self._notes

    def _note(self, call: _Call) -> _Note:
        own, shared = self._notes or self._fetch_notes()
        note = own.get(call) or shared.get(call)
        if note is None or self._not_me in note.of_seat:
            earlier = self._earlier[0].get(call) or self._earlier[1].get(call)
            note = (earlier and self._renewed(earlier)) or self._build(call)
            (own if SEAT in note.of_seat else shared)[call] = note
        return note

    def _renewed(self, note: _Note) -> _Note | None:
        """It still holds if only what its parts read has changed, and they came out the same."""
        if self._not_me in note.of_seat or not note.reads.isdisjoint(self._edition.changed):
            return None
        for call, was in note.parts:
            part = self._note(call)
            if part is was:
                continue
            if part.digest != was.digest:
                return None
            # A part that has learned more of the seat narrows down whom its caller is for.
            if not (SEAT in note.of_seat or part.of_seat <= note.of_seat):
                return None
            if not part.all_reads <= note.all_reads:
                note = replace(note, all_reads=note.all_reads | part.all_reads)
        return note

    def _build(self, call: _Call) -> _Note:
        reads: set[Place] = set()
        parts_read: set[Place] = set()
        of_seat: set[Place] = set()
        parts: dict[_Call, _Note] = {}
        snapshot = self._snapshot
        sight = snapshot.sight(noting_seat(self._actor, of_seat), self._focus)
        sight.state = state = noting_reads(snapshot.state, reads)

        def recall(part: Part, args: tuple[Any, ...]) -> object:
            given = tuple(map(named, args[1:]))
            # Another's sight, or something made up for the occasion, is nowhere in the state.
            if args[0] is not sight or None in given:
                return part(*args)
            note = parts.get(asked := (part, given))
            if note is None:
                note = parts[asked] = self._note(asked)
                parts_read.update(note.all_reads)
                of_seat.update(note.of_seat)
            return note.data

        token = recaller.set(recall)
        try:
            if not isinstance(call, str):
                args = (a if isinstance(a, str) else getattr(state, a[0])[a[1]] for a in call[1])
                data = call[0](sight, *args)
            elif call in _STEADY:
                reads.add(_STEADY[call])
                data = TABLE_SECTIONS[call](replace(snapshot, state=state), sight.actor)
            else:
                data = snapshot.game.sections[call](sight)
        finally:
            recaller.reset(token)
        if isinstance(call, str):
            self._built[call], digest, data = data, fingerprint(data, snapshot.encode), None
        else:
            digest = fingerprint(data)
        all_reads = reads | parts_read if parts else reads
        return _Note(digest, reads, all_reads, of_seat, [*parts.items()], data)
