"""What each difficulty means for a party, which is our addition. The balance page measures it."""

from collections.abc import Sequence
from dataclasses import dataclass

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import MOST, RANK_NAMES, Die, Difficulty, Rank
from hearthtable.kernel.events import counted, listed

DIFFICULTIES: dict[Difficulty, str] = {
    "skirmish": "A quick scuffle that the party wins",
    "fight": "A foe who hurts them, and loses",
    "showdown": "A long, hard fight that they could lose",
    "finale": "The Villain, who is too much for a new party",
}


@dataclass(frozen=True)
class Foes:
    """So many alike, each with this Threat die and these shards."""

    rank: Rank
    count: int
    threat: Die
    shards: int = 0
    # None leaves it to the rank.
    limit: int | None = None


def foes_for(sight: Sight, difficulty: Difficulty, advances: Sequence[int]) -> list[Foes]:
    """For a party whose members have each taken so many advances. The leader is first."""
    numbers, size = content_of(sight.state).numbers, max(len(advances), 1)
    rulings = rulings_of(sight)
    # 0 for a new party, 1 after five advances each on average, and 2 after ten.
    seasoning = min(sum(advances) // (5 * size), 2)

    def limit(each: int, shift: int) -> int | None:
        """The shifts are those by which the balance page finds every party as aimed."""
        by_rank = each * max(size, numbers.fewest_counted)
        return min(max(by_rank + shift, 1), MOST) if shift else None

    match difficulty:
        case "skirmish":
            return [Foes("minor", size * rulings.skirmish_minors_each, numbers.npc_threat)]
        case "fight":
            return [Foes("major", 1, numbers.npc_threat, rulings.fight_shards)]
        case "showdown":
            # A larger party has more friends to divert to, heal and guard.
            minors = [Foes("minor", size // 2 - 1, numbers.npc_threat)] if size >= 4 else []
            shift = (0 if minors else size - 1, 0, -2)[seasoning]
            sturdiness = limit(numbers.major_limit_each, shift)
            shards = rulings.showdown_shards + seasoning
            return [Foes("major", 1, numbers.npc_threat, shards, sturdiness), *minors]
        case "finale":
            shift = 0 if numbers.villain_limit else (0, -2, 0)[seasoning]
            sturdiness = limit(numbers.villain_limit_each, shift)
            return [Foes("villain", 1, numbers.villain_threat, rulings.finale_shards, sturdiness)]


def in_words(wanted: Sequence[Foes]) -> str:
    """Such as "1 Major NPC (d8, 2 shards)"."""

    def told(foes: Foes) -> str:
        shards = [counted(foes.shards, "shard")] if foes.shards else []
        limit = [f"limit {foes.limit}"] if foes.limit else []
        details = ", ".join([f"d{foes.threat}", *shards, *limit])
        return f"{counted(foes.count, RANK_NAMES[foes.rank])} ({details})"

    return listed(map(told, wanted))
