"""The kernel's `Sight` and `Play` for this game.

The state lists every kind of prompt, and prompts call the rules, so a rule cannot import the state.
"""

from typing import TYPE_CHECKING, TypeAlias

from hearthtable.kernel import play, sight

if TYPE_CHECKING:
    from hearthtable.games.shards.state import State

Sight: TypeAlias = sight.Sight["State"]
Play: TypeAlias = play.Play["State"]
