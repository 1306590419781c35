"""Which named version of the rules a table plays."""

import hashlib

from hearthtable.games.shards.aliases import State
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.kernel.versions import Version, take_up, version_at

DRAFT = "The draft"


def _house_rules(state: State) -> list[str]:
    return [rule for rule, on in vars(state.house_rules).items() if on]


def edition_of_rules(state: State) -> str:
    """The same for the same homebrew and house rules."""
    rules = " ".join([content_of(state).digest, *sorted(_house_rules(state))])
    return hashlib.blake2b(rules.encode(), digest_size=8).hexdigest()


def _is_draft(state: State) -> bool:
    return content_of(state) is built_in() and not _house_rules(state)


def version_of(state: State) -> Version:
    version = version_at(state, edition_of_rules(state)) if state.aside.versions else Version()
    unnamed = version.name == DRAFT or (version.changed and _is_draft(state))
    return Version() if unnamed else version


def version_played(state: State) -> str:
    return version_of(state).label or Version(DRAFT, changed=not _is_draft(state)).label


def before_a_change(state: State) -> None:
    """Changed rules are called after those that they began as, which an undo may have led to."""
    name, changed = version_of(state)
    if state.aside.versions and not changed and (name or _is_draft(state)):
        take_up(state, name or DRAFT, edition_of_rules(state))
