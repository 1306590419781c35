"""Which named version of the rules a table plays."""

import hashlib
import json

from hearthtable.games.shards.aliases import State
from hearthtable.kernel.versions import Version, version_at


def edition_of_rules(state: State) -> str:
    """A digest of the homebrew and the house rules, however their files were written."""
    rules = [
        state.homebrew.model_dump(mode="json", exclude={"sources"}, exclude_defaults=True),
        state.house_rules.model_dump(mode="json", exclude_defaults=True),
    ]
    return hashlib.blake2b(json.dumps(rules, sort_keys=True).encode(), digest_size=8).hexdigest()


def version_of(state: State) -> Version:
    return version_at(state, edition_of_rules(state)) if state.aside.versions else Version()
