"""Knowing, without building it, that a section of a seat's view is what it was a version ago."""

import hashlib
import logging
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic_core import to_json

from hearthtable.kernel.state import Actor
from hearthtable.table.reads import Place, changes, noting_reads
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.views import TABLE_SECTIONS, section

logger = logging.getLogger(__name__)


def fingerprint(value: object) -> str:
    return hashlib.blake2b(to_json(value), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True)
class _Noted:
    digest: str
    reads: frozenset[Place]


# By actor and focus, and then by section. Nothing is ever shared between two seats.
_Notes = dict[tuple[Actor, str], dict[str, _Noted]]


class Edition:
    """One version of a campaign, with notes on what each viewer's sections read in it."""

    def __init__(self, snapshot: Snapshot, earlier: "Edition | None" = None) -> None:
        self.snapshot = snapshot
        self.notes: _Notes = {}
        self.earlier_notes: _Notes = {}
        self._earlier_state = snapshot.state
        # Besides the state, a sight holds the players' names, in order.
        if earlier and [*earlier.snapshot.players.items()] == [*snapshot.players.items()]:
            self.earlier_notes, self._earlier_state = earlier.notes, earlier.snapshot.state

    @cached_property
    def changed(self) -> set[Place]:
        return changes(self._earlier_state, self.snapshot.state)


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

    def _work_out_digest(self, name: str) -> str:
        return fingerprint(self.data(name))


class NotedSections(Sections):
    """The same, skipping those whose reads have not changed since the edition before."""

    def __init__(self, edition: Edition, actor: Actor, focus: str) -> None:
        super().__init__(edition.snapshot, actor, focus)
        self._edition = edition
        self._notes = edition.notes.setdefault((actor, focus), {})
        self._earlier = edition.earlier_notes.get((actor, focus), {})

    def _work_out_digest(self, name: str) -> str:
        # These read the log and the seats too, and are cheap.
        if name in TABLE_SECTIONS:
            return super()._work_out_digest(name)
        if name not in self._notes:
            noted = self._earlier.get(name)
            if noted is None or not noted.reads.isdisjoint(self._edition.changed):
                try:
                    noted = self._build_noting(name)
                except Exception:
                    # A stand-in that cannot do what a section asks must not cost anyone a page.
                    logger.exception("The reads of the section %s could not be noted.", name)
                    return super()._work_out_digest(name)
            self._notes[name] = noted
        return self._notes[name].digest

    def _build_noting(self, name: str) -> _Noted:
        reads: set[Place] = set()
        noting = replace(self._snapshot, state=noting_reads(self._snapshot.state, reads))
        built = section(noting, self._actor, name, self._focus)
        digest = fingerprint(built)
        self._built[name] = built
        return _Noted(digest, frozenset(reads))
