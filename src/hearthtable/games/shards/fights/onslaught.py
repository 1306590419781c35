"""The foes' answer to a round, which the Demon Lord is offered and may decline."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.fights.attacks import attack, spread
from hearthtable.games.shards.fights.sparing import spared_in, undecided
from hearthtable.games.shards.harm.threat_die import threat_dice
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.games.shards.sheet.records import Round
from hearthtable.games.shards.sheet.rounds import standing_characters, standing_foes
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import listed
from hearthtable.kernel.offers import one_of
from hearthtable.kernel.prompts import Option, Prompt

# With more attackers than this, the Demon Lord is not offered a target for each.
MOST_AIMED = 20


@dataclass(frozen=True, slots=True)
class Plan:
    # The foe who hits all the exposed with one roll.
    leader: Npc | None
    exposed: list[Character]
    spared: list[Character]
    attacks: list[tuple[Npc, Character]]

    @property
    def harms(self) -> bool:
        return bool(self.exposed and (self.leader or self.attacks))


def plan_onslaught(sight: Sight, round: Round) -> Plan:
    foes = [] if rulings_of(sight).no_onslaught else standing_foes(sight)
    standing = standing_characters(sight)
    leader = max(
        (foe for foe in foes if foe.rank != "minor"),
        key=lambda foe: (sum(threat_dice(sight, foe)), foe.rank == "villain"),
        default=None,
    )
    spared = spared_in(sight, round)
    exposed = [character for character in standing if character.id not in spared]
    ignored = [foe for foe in foes if foe is not leader and foe.id not in round.struck]
    attacks = spread(ignored, exposed, round.number - 1) if exposed else []
    return Plan(leader, exposed, [c for c in standing if c.id in spared], attacks)


class Onslaught(Prompt):
    """It is worked out as things stand when it is answered, and not as the round ended."""

    kind: Literal["onslaught"] = "onslaught"

    stands_alone = True

    def faults(self, state: State) -> Iterator[str]:
        if self.to is not None or not (state.fight and state.fight.ended):
            yield DOES_NOT_FIT

    def _round(self, sight: Sight) -> Round:
        ended = sight.state.fight and sight.state.fight.ended
        assert ended, "settle_fight keeps the round for as long as this is open"
        return ended

    def title(self, sight: Sight) -> str:
        return f"Round {self._round(sight).number} is over. Unleash the onslaught?"

    def card(self, sight: Sight) -> Document:
        round = self._round(sight)
        plan, tell = plan_onslaught(sight, round), sight.tell
        lines = [tell("{} attacks {}.", *pair) for pair in plan.attacks]
        if plan.leader:
            lines.insert(0, tell("{} hits {}.", plan.leader, listed(c.name for c in plan.exposed)))
        if plan.spared:
            lines.append(tell("Spared: {}.", listed(c.name for c in plan.spared)))
        choosing = dict.fromkeys(sight.state.characters[p.to].name for p in undecided(sight, round))
        return {"lines": lines, "choosing": listed(choosing)}

    def options(self, sight: Sight) -> list[Option]:
        plan = plan_onslaught(sight, self._round(sight))
        options = [
            Option("unleash", "Onslaught", self._unleash, style="primary", rolls=True),
            Option("decline", "Hold back", lambda play, _: play.say("The foes hold back.")),
        ]
        if 0 < len(plan.attacks) <= MOST_AIMED and len(plan.exposed) > 1:
            exposed = sight.choices(plan.exposed)
            aims = [one_of(npc.id, npc.name, exposed, target.id) for npc, target in plan.attacks]
            options.append(Option("aim", "Choose targets", self._unleash, blanks=aims, rolls=True))
        return options

    def _unleash(self, play: Play, aims: Document) -> None:
        state, round = play.state, self._round(play)
        play.say("The onslaught of round {}.", round.number, kind="round")
        for sparing in undecided(play, round):
            del state.prompts[sparing.id]
            sparing.skip(play)
        plan = plan_onslaught(play, round)
        if plan.leader and plan.exposed:
            apart = rulings_of(play).onslaught_rolls_for_each
            for targets in [[one] for one in plan.exposed] if apart else [plan.exposed]:
                attack(play, plan.leader, *targets)
        for npc, target in plan.attacks:
            attack(play, npc, state.characters[aims.get(npc.id, target.id)])
