"""Named versions of a game's rules. The state knows only the names of those lately played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hearthtable.kernel.state import MOST_LATELY, AnyState, NamedEdition

# Where a version is asked for by its id, these are the rules as they come, and as they stand.
ORIGINAL, NOW = "original", "now"
_CHANGED = ", with changes"
# In characters: two values that fit beside their name.
_SLIGHT = 30

Fate = Literal["", "new", "gone"]


class Version(NamedTuple):
    """The version that a table plays. Its name is empty until one is named or loaded."""

    name: str = ""
    # The rules are no longer as that version has them.
    changed: bool = False

    @property
    def label(self) -> str:
        if not self.changed:
            return self.name
        # Changed rules that were kept or sent with no name have their label for one.
        begun = self.name.removesuffix(_CHANGED)
        return begun + (_CHANGED if begun == self.name else ", with more changes")


class Changed(NamedTuple):
    """One thing as two versions have it. It is empty in one that lacks it."""

    what: str
    was: str
    now: str

    @property
    def is_slight(self) -> bool:
        return len(self.was) + len(self.now) < _SLIGHT


@dataclass(frozen=True)
class Difference:
    """All that differs in one part of the rules, such as a move or a playbook."""

    part: str
    changes: Sequence[Changed]
    # What it is, if its name does not say.
    kind: str = ""
    fate: Fate = ""

    @property
    def title(self) -> str:
        return f"{self.kind}: {self.part}" if self.kind else self.part

    @property
    def gist(self) -> str:
        """On one line, with the values only where they are short."""

        def said(changed: Changed) -> str:
            slight = changed.is_slight and changed.was and changed.now
            return (
                f"{changed.what}, from {changed.was} to {changed.now}" if slight else changed.what
            )

        return self.fate.title() or "; ".join(dict.fromkeys(map(said, self.changes)))


def version_at(state: AnyState, edition: str) -> Version:
    """Going by the rules themselves, so that it follows an undo, and a change that is put back."""
    lately = state.aside.versions
    for named in reversed(lately):
        if named.edition == edition:
            return Version(named.name)
    return Version(lately[-1].name, changed=True) if lately else Version()


def take_up(state: AnyState, name: str, edition: str) -> None:
    others = [named for named in state.aside.versions if named.name != name]
    state.aside.versions = [*others, NamedEdition(name=name, edition=edition)][-MOST_LATELY:]


def rename(state: AnyState, old: str, new: str | None) -> None:
    """Without a new name, the version is forgotten."""
    names = ((new if n.name == old else n.name, n.edition) for n in state.aside.versions)
    state.aside.versions = [
        NamedEdition(name=name, edition=edition) for name, edition in names if name
    ]
