"""An NPC's Threat die, as its shards and its weakening step it."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.dice.ladder import stepped
from hearthtable.games.shards.sheet.people import Npc


def threat_dice(sight: Sight, npc: Npc) -> tuple[int, ...]:
    steps = min(npc.shards, rulings_of(sight).most_npc_shard_steps)
    return stepped(npc.threat, steps - npc.weakened)
