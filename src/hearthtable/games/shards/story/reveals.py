"""Showing players what was hidden of an NPC or an Aspect."""

from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content.words import Fact
from hearthtable.games.shards.dice.ladder import written
from hearthtable.games.shards.harm.conditions import condition_name
from hearthtable.games.shards.harm.threat_die import threat_dice
from hearthtable.games.shards.sheet.aspects import find_aspect, is_known
from hearthtable.games.shards.sheet.npcs import npc_limit
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.games.shards.sheet.records import Aspect
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.refusal import Refusal

FACT_NAMES: dict[Fact, str] = {
    "threat": "Threat die",
    "limit": "Damage limit",
    "conditions": "Conditions",
    "powers": "Powers",
}


def fact_text(sight: Sight, npc: Npc, fact: Fact) -> str:
    match fact:
        case "threat":
            return written(threat_dice(sight, npc))
        case "limit":
            return str(npc_limit(sight, npc))
        case "conditions":
            return ", ".join(condition_name(sight, id) for id in npc.conditions) or "none"
        case "powers":
            return ", ".join(f"{p.name} ({p.summary()})" for p in npc.powers.values()) or "none"


def reveal_fact(play: Play, npc: Npc, fact: Fact) -> None:
    npc.revealed.append(fact)
    play.revealed = True
    play.say_of(
        npc, "{}’s {}: {}.", npc, FACT_NAMES[fact], fact_text(play, npc, fact), kind="reveal"
    ).leave_untold()


def say_of_aspect(play: Play, aspect: Aspect, news: str, kind: str = "aspect") -> None:
    """Log for those who can see the Aspect."""
    state = play.state
    owners = (
        state.relationships[aspect.on].strings if aspect.on in state.relationships else [aspect.on]
    )
    names = [state.person(id).name for id in owners if id in state.characters or id in state.npcs]
    if scene := state.prepared.get(aspect.on):
        names.append(scene.name)
    of = f" ({' and '.join(names)})" if names else ""
    tell = play.say if not aspect.hidden and is_known(play, aspect.on) else play.whisper
    tell("{}{}: “{}”", news, of, aspect.text, kind=kind)


def reveal_aspect(play: Play, aspect: Aspect) -> None:
    aspect.hidden = False
    say_of_aspect(play, aspect, "An Aspect comes to light", "reveal")


class RevealFact(Command):
    """Show players an NPC's Threat die, damage limit, Conditions or Powers, or hide it again."""

    type: Literal["reveal_fact"] = "reveal_fact"
    npc: Id
    fact: Fact
    shown: bool = True

    def check(self, sight: Sight) -> None:
        if (self.fact in sight.find(sight.state.npcs, self.npc, "NPC").revealed) == self.shown:
            raise Refusal("no_change", f"That is already {'shown' if self.shown else 'hidden'}.")

    def run(self, play: Play) -> None:
        npc = play.state.npcs[self.npc]
        if self.shown:
            reveal_fact(play, npc, self.fact)
        else:
            npc.revealed.remove(self.fact)
            play.whisper("Hidden again: {}’s {}.", npc, FACT_NAMES[self.fact])


class RevealAspect(Command):
    """Show players an Aspect, or hide it again."""

    type: Literal["reveal_aspect"] = "reveal_aspect"
    aspect: Id
    shown: bool = True

    def check(self, sight: Sight) -> None:
        if find_aspect(sight, self.aspect).hidden != self.shown:
            raise Refusal("no_change", f"That is already {'shown' if self.shown else 'hidden'}.")

    def run(self, play: Play) -> None:
        aspect = play.state.aspects[self.aspect]
        if self.shown:
            reveal_aspect(play, aspect)
        else:
            aspect.hidden = True
            say_of_aspect(play, aspect, "Hidden again")
