"""How the Demon Lord of a simulated fight spends Doom: where it adds the most damage."""

from collections.abc import Iterable, Iterator

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.fights.attacks import Attack
from hearthtable.games.shards.harm.threat import ThreatRoll
from hearthtable.games.shards.harm.threat_die import threat_dice
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.games.shards.sheet.rounds import standing_characters, standing_foes


def _mean(dice: Iterable[int]) -> float:
    return sum(sides + 1 for sides in dice) / 2


def _hardest_hitter(sight: Sight) -> Npc | None:
    return max(standing_foes(sight), key=lambda foe: _mean(threat_dice(sight, foe)), default=None)


def for_threat_roll(sight: Sight, roll: ThreatRoll) -> Iterator[str]:
    """Nothing, if the same Doom would do more toward an attack out of turn."""
    numbers, foe = content_of(sight.state).numbers, _hardest_hitter(sight)
    targets = roll.targets(sight)
    hit = sum(character in targets for character in standing_characters(sight))
    gains = {
        "bonus": float(numbers.doom_bonus),
        "reroll": _mean(die.sides for die in roll.dice) - sum(die.face for die in roll.dice),
    }
    best = max(gains, key=lambda answer: gains[answer])
    instead = _mean(threat_dice(sight, foe)) if foe else 0
    if hit and hit * gains[best] * numbers.attack_doom >= instead * numbers.threat_doom:
        yield best


def attack_out_of_turn(play: Play) -> Attack | None:
    """On anyone standing, with Doom that the coming onslaught's roll will not need."""
    numbers, foe = content_of(play.state).numbers, _hardest_hitter(play)
    targets = standing_characters(play)
    if not (foe and targets) or play.state.doom < numbers.attack_doom + numbers.threat_doom:
        return None
    target = targets[play.dice.roll(len(targets)) - 1]
    return Attack(npc=foe.id, target=target.id, out_of_turn=True)
