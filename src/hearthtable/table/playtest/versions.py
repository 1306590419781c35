"""Naming the rules as they stand, and going back to a version. Rules that have no name are kept."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, Literal

from pydantic import Field

from hearthtable.kernel.commands import Command
from hearthtable.kernel.decide import Decision
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.documents.model import Id, Name, OptionalText, folded, with_ending
from hearthtable.kernel.game import Game
from hearthtable.kernel.play import Play
from hearthtable.kernel.playtesting import Unpacked, Versioning
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import Actor, AnyState
from hearthtable.kernel.studies.study import Shelved
from hearthtable.kernel.versions import NOW, ORIGINAL, rename, take_up
from hearthtable.store.store import Store
from hearthtable.table.effect import Effect, TableCommand, now
from hearthtable.table.playtest.records import KeptVersion, filed, find, to_file
from hearthtable.table.playtest.remarks import played_now
from hearthtable.table.snapshot import Snapshot


def versioning_of(game: Game[Any]) -> Versioning:
    if game.playtesting.versioning is None:
        raise Refusal("no_versions", f"{game.title} has no homebrew, and so no versions of it.")
    return game.playtesting.versioning


def shelved(store: Store, snapshot: Snapshot) -> Mapping[str, Shelved]:
    """For the lab, by id."""
    kept = filed(store, snapshot.campaign.id, KeptVersion)
    return {version.id: Shelved(version.name, version.file) for version in kept}


def rules_under(snapshot: Snapshot, kept: Sequence[KeptVersion], id: str) -> Unpacked:
    """A state with the rules of a version, of `now` or of `original`, and their name and note."""
    game, versioning = snapshot.game, versioning_of(snapshot.game)
    if id == ORIGINAL:
        return Unpacked(game.state_type(), game.playtesting.original, "")
    if id == NOW:
        name = played_now(snapshot)
        return Unpacked(snapshot.state, name, next((v.note for v in kept if v.name == name), ""))
    version = find(kept, id, KeptVersion)
    state = versioning.unpack(version.name, version.file).state
    return Unpacked(state, version.name, version.note)


def file_of(snapshot: Snapshot, kept: Sequence[KeptVersion], id: str) -> tuple[str, str]:
    """A version's name, and the one file that holds all of its homebrew."""
    state, name, note = rules_under(snapshot, kept, id)
    named = "" if name == snapshot.game.playtesting.original else with_ending(name, "")
    return name, versioning_of(snapshot.game).pack(state, named, note)


class _Step(Command):
    """What a command of this file does to the state."""

    type: str = "version"
    does: Callable[[Play[Any]], None]

    while_paused = True

    def run(self, play: Play[Any]) -> None:
        self.does(play)


def _decided(
    snapshot: Snapshot, actor: Actor, does: Callable[[Play[Any]], None]
) -> Decision[AnyState]:
    return snapshot.decide(actor, _Step(does=does), RandomDice())


def _taken(snapshot: Snapshot, kept: Sequence[KeptVersion]) -> set[str]:
    return {folded(snapshot.game.playtesting.original), *(folded(each.name) for each in kept)}


def _new(
    snapshot: Snapshot, kept: Sequence[KeptVersion], state: AnyState, name: str, note: str
) -> KeptVersion:
    """It is numbered if its name is taken."""
    versioning, taken = versioning_of(snapshot.game), _taken(snapshot, kept)
    names = (with_ending(name, f" ({n})" if n > 1 else "") for n in count(1))
    number = max([snapshot.campaign.version, *(version.number for version in kept)]) + 1
    file = versioning.pack(state, "", "")
    # What could not be read again is no version to come back to.
    versioning.unpack(name, file)
    return KeptVersion(
        id=f"v{number}",
        number=number,
        name=next(name for name in names if folded(name) not in taken),
        note=note,
        at=now(),
        edition=versioning.edition(state),
        file=file,
    )


class _VersionCommand(TableCommand):
    def check(self, sight: Sight[Any]) -> None:
        versioning_of(sight.game)


class NameVersion(_VersionCommand):
    """Keep the rules as they stand under a name, as `made[0]`. With `version`, rename that one."""

    type: Literal["name_version"] = "name_version"
    name: Name
    note: OptionalText | None = None
    version: Id | None = None

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        kept = filed(store, snapshot.campaign.id, KeptVersion)
        if folded(self.name) in _taken(snapshot, [v for v in kept if v.id != self.version]):
            raise Refusal("name_taken", f"There is a version called “{self.name}” already.")
        if self.version:
            old = find(kept, self.version, KeptVersion)
            note = old.note if self.note is None else self.note
            renamed = old.model_copy(update={"name": self.name, "note": note})
            decision = _decided(snapshot, actor, lambda p: rename(p.state, old.name, self.name))
            return Effect(decision, filed=to_file(kept, renamed), made=[old.id])
        new = _new(snapshot, kept, snapshot.state, self.name, self.note or "")

        def does(play: Play[Any]) -> None:
            take_up(play.state, new.name, new.edition)
            play.say("This version of the rules is named {}.", new.name, kind="version")

        return Effect(_decided(snapshot, actor, does), filed=to_file(kept, new), made=[new.id])


def _going(
    snapshot: Snapshot,
    actor: Actor,
    kept: Sequence[KeptVersion],
    file: str,
    name: str,
    *new: KeptVersion,
) -> Effect:
    game, versioning = snapshot.game, versioning_of(snapshot.game)
    all_kept = [*kept, *new]
    safe = {versioning.edition(game.state_type()), *(version.edition for version in all_kept)}
    left = []
    if versioning.edition(snapshot.state) not in safe:
        note = f"Kept when the table went to {name}."
        left = [_new(snapshot, all_kept, snapshot.state, played_now(snapshot), note)]

    def does(play: Play[Any]) -> None:
        for version in left:
            take_up(play.state, version.name, version.edition)
        play.do(versioning.loading(name, file))

    made = [version.id for version in (*new, *left)]
    return Effect(_decided(snapshot, actor, does), filed=to_file(kept, *new, *left), made=made)


class PlayVersion(_VersionCommand):
    """Go back to a version, or to `original`. Rules that no version has are first kept as one."""

    type: Literal["play_version"] = "play_version"
    version: Id

    while_paused = False

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        kept = filed(store, snapshot.campaign.id, KeptVersion)
        name, file = file_of(snapshot, kept, self.version)
        return _going(snapshot, actor, kept, file, name)


class LoadVersion(_VersionCommand):
    """Play by the one file of another table's homebrew, and keep it among the versions."""

    type: Literal["load_version"] = "load_version"
    text: str = Field(description="The file's contents.")
    name: Name = Field("The file", description="What to call the file when it has a mistake.")

    while_paused = False

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        versioning = versioning_of(snapshot.game)
        kept = filed(store, snapshot.campaign.id, KeptVersion)
        state, name, note = versioning.unpack(self.name, self.text)
        name, edition = name or "From a file", versioning.edition(state)
        same = [v for v in kept if v.edition == edition and v.name.startswith(name[:100])]
        version = same[-1] if same else _new(snapshot, kept, state, name, note)
        file = versioning.pack(state, version.name, "")
        return _going(snapshot, actor, kept, file, version.name, *([] if same else [version]))


class RemoveVersion(_VersionCommand):
    """Remove a version for good. The table's rules stay as they are."""

    type: Literal["remove_version"] = "remove_version"
    version: Id

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        gone = find(filed(store, snapshot.campaign.id, KeptVersion), self.version, KeptVersion)
        decision = _decided(snapshot, actor, lambda play: rename(play.state, gone.name, None))
        return Effect(decision, unfiled=[gone.id])
