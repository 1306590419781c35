"""Named versions of a game's rules. The state knows only the names of those lately played."""

from typing import NamedTuple

from hearthtable.kernel.state import MOST_LATELY, AnyState, NamedEdition


class Version(NamedTuple):
    """The version that a table plays. Its name is empty until one is named or loaded."""

    name: str = ""
    # The rules are no longer as that version has them.
    changed: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}, with changes" if self.changed else self.name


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
