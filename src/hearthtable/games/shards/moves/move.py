"""What a move is. As it stands, this is a move with no code of its own."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import Content, built_in, content_of
from hearthtable.games.shards.content.moves import Aim, MoveRule
from hearthtable.games.shards.content.words import MoveId, Stat
from hearthtable.games.shards.moves.result import Result, has_open_roll
from hearthtable.games.shards.sheet.circumstances import (
    allies_of,
    at_hand,
    conscious,
    likely_foes,
    require_able,
    within_reach,
)
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.games.shards.sheet.records import Draft, RollOptions
from hearthtable.games.shards.sheet.repertoire import as_it_came, rule_of
from hearthtable.kernel.commands import Command
from hearthtable.kernel.offers import Offer
from hearthtable.kernel.prompts import Option, Prompt
from hearthtable.kernel.refusal import Refusal


class Move:
    """Its name, its Stat, its aim and the words of its bands are in its `MoveRule`."""

    # A success deals damage, and the foe hits back unless it is a full one.
    trades_blows = False
    prompts: tuple[type[Prompt], ...] = ()
    commands: tuple[type[Command], ...] = ()
    # How the log's story says that someone makes it, and what leads to the target's name there.
    does = ""
    toward = "on"

    def __init__(self, id: MoveId, aim: Aim | None = None) -> None:
        """No table can change the aim of one that the game came with."""
        self.id, self.aim = id, aim or built_in().rules.moves[id].aim

    # What a move may do in its own way.

    def endings(self, sight: Sight, roll: Result) -> list[Option]:
        """The ways to accept a success. The first is taken if the player is not asked."""
        label = "Succeed" if roll.tier(sight) == "full" else "Succeed in part"
        return [Option("accept", label, lambda play, _: None)]

    def endings_without_target(self, sight: Sight, roll: Result) -> list[Option]:
        """What a success is still good for when its target has gone."""
        return []

    def adjustments(self, sight: Sight, roll: Result) -> list[Option]:
        """What the roller can change about a success before accepting it."""
        return []

    def rolled(self, play: Play, roll: Result) -> None:
        """What happens as the dice fall, whatever they show."""

    def offers(self, sight: Sight, character: Character) -> list[Offer]:
        """Those of its commands that go among a character's actions."""
        return []

    def figures(self, content: Content) -> str:
        """What its words leave to the numbers, which a table can change."""
        return ""

    def approaches(self, content: Content) -> Mapping[Stat, str]:
        """What it calls the use of each Stat, if the player picks one."""
        return {}

    def questions(self, content: Content) -> Sequence[str]:
        """Those that the manual lists under it."""
        return ()

    # What follows from its aim and its words.

    def rule(self, sight: Sight) -> MoveRule:
        return rule_of(sight, self.id)

    @property
    def needs_ally(self) -> bool:
        """Any other move can be rolled with no target, as at someone who has not been added."""
        return self.aim == "ally"

    def targets(self, sight: Sight, character: Character) -> list[Person]:
        """Whom it can be aimed at, with NPCs first."""
        if self.aim == "nobody":
            return []
        if self.aim == "ally":
            return sorted(allies_of(sight, character), key=lambda a: not sight.state.in_scene(a.id))
        about = [
            p
            for p in at_hand(sight)
            if p is not character and sight.sees(p) and conscious(sight, p)
        ]
        npcs: list[Person] = [person for person in about if isinstance(person, Npc)]
        return npcs if self.aim == "npc" else npcs + [p for p in about if isinstance(p, Character)]

    def default_target(self, sight: Sight, character: Character) -> str | None:
        at_a_foe = self.aim in ("npc", "anyone")
        people = likely_foes(sight, character) if at_a_foe else self.targets(sight, character)
        return people[0].id if people else None

    def lost_target(self, sight: Sight, roll: Result) -> Person | None:
        """The target, if they have fallen or left since the dice were rolled."""
        if roll.target is None or self.reaches(sight, roll.target):
            return None
        return sight.state.person(roll.target)

    def reaches(self, sight: Sight, id: str) -> bool:
        target = sight.state.person(id)
        return target.taking_part if self.aim == "ally" else within_reach(sight, target)

    def is_for(self, sight: Sight, character: Character) -> bool:
        if self.id in content_of(sight.state).rules.moves:
            return self.rule(sight).is_for(character.playbook)
        return sight.state.one_offs[self.id].is_for(character.id)

    def story(self, sight: Sight) -> str:
        """How the log's story says that someone makes it. A new name does away with the verb."""
        name, was = self.rule(sight).name, as_it_came(self.id)
        return self.does if was and was.name == name else f"tries {name}"

    def check(self, sight: Sight, character: Character) -> None:
        """Refuse a character who cannot roll it now."""
        rule = self.rule(sight)
        if rule.off:
            raise Refusal("move_off", f"{rule.name} is switched off at this table.")
        if not self.is_for(sight, character):
            raise Refusal("not_their_move", f"{rule.name} is not one of {character.name}’s moves.")
        require_able(sight, character)
        if has_open_roll(sight, character):
            raise Refusal("open_roll", f"{character.name} has a roll open. Accept that one first.")
        for boon in character.boons.values():
            if rule.stat in boon.bars:
                raise Refusal("barred", sight.tell("{} rules out {}.", boon.name, rule.name))
        if self.needs_ally and not allies_of(sight, character):
            raise Refusal("no_target", f"{rule.name} needs another player character.")

    def open_draft(self, play: Play, character: Character) -> None:
        drafts, seat = play.state.aside.drafts, play.actor.seat
        draft = drafts.get(seat)
        if draft is None or (draft.character, draft.move) != (character.id, self.id):
            options = RollOptions(target=self.default_target(play, character))
            drafts[seat] = Draft(
                id=play.new_id("d"), character=character.id, move=self.id, options=options
            )


class FollowUp(Prompt):
    """A question of a move's that says for itself when it can no longer be answered."""

    # Answering it in the next adventure would carry something over into that one.
    ends_with_adventure: ClassVar[bool] = False

    def has_lost_someone(self, sight: Sight) -> bool:
        return not all(sight.state.person(id).taking_part for id in self.involves())
