"""Questions for the Demon Lord that players must not know are open."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.kernel.prompts import Prompt


class Discreet(Prompt):
    """While it is the Demon Lord's and involves a hidden NPC, nobody else is told to wait."""

    def concerns(self, sight: Sight) -> bool:
        people = map(sight.state.person, self.involves())
        return self.to is not None or all(map(sight.sees, people))
