"""Which named version of the rules a table plays."""

import hashlib
import json

from hearthtable.games.shards.aliases import State
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.kernel.versions import Version, version_at

DRAFT = "The draft"


def edition_of_rules(state: State) -> str:
    """A digest of the homebrew and the house rules, however their files were written."""
    rules = [
        state.homebrew.model_dump(mode="json", exclude={"sources"}, exclude_defaults=True),
        state.house_rules.model_dump(mode="json", exclude_defaults=True),
    ]
    return hashlib.blake2b(json.dumps(rules, sort_keys=True).encode(), digest_size=8).hexdigest()


def _is_draft(state: State) -> bool:
    return content_of(state) is built_in() and not any(vars(state.house_rules).values())


def version_of(state: State) -> Version:
    version = version_at(state, edition_of_rules(state)) if state.aside.versions else Version()
    return Version() if version.changed and _is_draft(state) else version


def version_played(state: State) -> str:
    return version_of(state).label or Version(DRAFT, changed=not _is_draft(state)).label
