"""An NPC's attack that answers no Strike: alone, out of turn, or with its whole group."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.harm.threat import strike_back
from hearthtable.games.shards.sheet.circumstances import conscious
from hearthtable.games.shards.sheet.npcs import group_of
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.games.shards.sheet.rounds import come_to_blows, standing_characters, standing_foes
from hearthtable.games.shards.story.plot_points import spend_doom
from hearthtable.kernel.commands import Command, Rolling
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.refusal import Refusal

Target = TypeVar("Target", bound=Person)


def attack(play: Play, npc: Npc, target: Person, *others: Character) -> None:
    """One roll hits them all."""
    come_to_blows(play, target, npc)
    divertible = rulings_of(play).divert_any_blow
    strike_back(play, npc, target, own_dice=True, divertible=divertible, others=others)


def spread(npcs: Sequence[Npc], targets: Sequence[Target], start: int) -> list[tuple[Npc, Target]]:
    """Share attackers out evenly. With another `start`, the odd one falls on someone else."""
    return [(npc, targets[place % len(targets)]) for place, npc in enumerate(npcs, start)]


def _find_target(play: Play, id: str) -> Person:
    target = play.find_person(id)
    if not target.taking_part:
        raise Refusal("out_of_play", f"{target.name} is not here to be attacked.")
    return target


class Attack(Command, Rolling):
    """Have an NPC deal its Threat damage to anyone, such as a character who ignores it."""

    type: Literal["attack"] = "attack"
    npc: Id
    target: Id
    out_of_turn: bool = Field(False, description="A foe's attack on a character, bought with Doom.")

    def check(self, sight: Sight) -> None:
        npc = sight.find(sight.state.npcs, self.npc, "NPC")
        if not conscious(sight, npc):
            raise Refusal("taken_out", f"{npc.name} has been taken out.")

    def run(self, play: Play) -> None:
        if self.npc == self.target:
            raise Refusal("same_person", "An NPC cannot attack itself.")
        npc, target = play.state.npcs[self.npc], _find_target(play, self.target)
        if self.out_of_turn:
            if npc.side != "foe" or isinstance(target, Npc):
                raise Refusal("bad_target", "Doom buys only a foe’s attack on a player character.")
            spend_doom(play, content_of(play.state).numbers.attack_doom, "an attack out of turn")
        # The roll may wait for Doom, and until then is known only to those who can see both.
        tell = play.whisper if npc.hidden or target.is_hidden else play.say
        tell("{} attacks {}.", npc, target, kind="move")
        attack(play, npc, target)


class GroupAttack(Command, Rolling):
    """Have each who stands in an NPC's group attack, shared out among the other side."""

    type: Literal["group_attack"] = "group_attack"
    npc: Id = Field(description="Any one of the group.")

    def _sides(self, sight: Sight) -> tuple[list[Npc], Sequence[Person]]:
        npc = sight.find(sight.state.npcs, self.npc, "NPC")
        if not (standing := [one for one in group_of(sight, npc) if one.taking_part]):
            raise Refusal("taken_out", "None of that group is standing in the scene.")
        targets: Sequence[Person] = (
            standing_characters(sight) if npc.side == "foe" else standing_foes(sight)
        )
        if npc.side == "bystander" or not targets:
            raise Refusal("no_target", "They have nobody to attack.")
        return standing, targets

    def check(self, sight: Sight) -> None:
        self._sides(sight)

    def run(self, play: Play) -> None:
        one = play.state.npcs[self.npc]
        play.say_of(one, "{}: all attack.", one.group or one, kind="move")
        turn = play.state.fight.round.number - 1 if play.state.fight else 0
        for npc, target in spread(*self._sides(play), turn):
            attack(play, npc, target)
