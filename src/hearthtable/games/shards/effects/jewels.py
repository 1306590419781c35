"""Sacred Jewel Shards: using them, putting them away, and how they change hands."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.words import ConditionId
from hearthtable.games.shards.harm.conditions import condition_name, free_conditions
from hearthtable.games.shards.sheet.circumstances import (
    conscious,
    require_able,
)
from hearthtable.games.shards.sheet.limits import require_room
from hearthtable.games.shards.sheet.people import MOST_SHARDS, Character, Npc, Person
from hearthtable.kernel.commands import CharacterCommand
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.events import counted
from hearthtable.kernel.refusal import Refusal


def commit_shards(play: Play, character: Character) -> None:
    """The shards in use have stepped a roll, so they stay in use for the scene."""
    if play.state.scene:
        character.locks = dict.fromkeys(character.locks, True)


def set_shards(person: Person, count: int) -> None:
    person.shards = count
    if isinstance(person, Character):
        person.locks = dict(list(person.locks.items())[:count])
    else:
        # Sizing it again would take back what it was given.
        person.difficulty = None


def spare_shards(character: Character) -> int:
    return character.shards - len(character.locks)


def defeated(sight: Sight, person: Person) -> bool:
    """Down and within reach, so that their shards can be taken."""
    if isinstance(person, Npc):
        return person.fate not in ("active", "fled")
    return person.fate == "dead" or (person.taking_part and person.down)


class UseShard(CharacterCommand):
    """Put a shard to use. The Action die climbs a step, at the price of a locked Condition."""

    type: Literal["use_shard"] = "use_shard"
    condition: ConditionId

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        require_able(sight, character)
        if not spare_shards(character):
            raise Refusal("no_shard", f"{character.name} has no shard that is not in use.")
        # With every Condition locked, that is the reason to give.
        if free_conditions(sight, character) and len(character.locks) >= (
            most := rulings_of(sight).most_shards_in_use
        ):
            raise Refusal("most_shards", f"Nobody uses more than {counted(most, 'shard')} at once.")

    def run(self, play: Play) -> None:
        character, name = (
            play.state.characters[self.character],
            condition_name(play, self.condition),
        )
        if self.condition not in free_conditions(play, character):
            raise Refusal("no_condition", f"{name} is already marked or locked.")
        character.locks[self.condition] = False
        play.say(
            "{} uses a Jewel Shard: the Action die steps up, and {} is locked.", character, name
        )


class PutAwayShard(CharacterCommand):
    """Stop using the shard that locks this Condition."""

    type: Literal["put_away_shard"] = "put_away_shard"
    condition: ConditionId

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        character.require_taking_part()
        locks = character.locks
        if self.condition not in locks:
            raise Refusal("not_locked", "No shard locks that Condition.")
        if locks[self.condition] and not rulings_of(sight).shards_put_away_freely:
            raise Refusal("committed", "That shard has stepped a roll, so it stays for the scene.")

    def run(self, play: Play) -> None:
        character, name = (
            play.state.characters[self.character],
            condition_name(play, self.condition),
        )
        del character.locks[self.condition]
        play.say("{} puts a Jewel Shard away, and {} is unlocked.", character, name)


def _require_room(taker: Person, count: int) -> None:
    require_room(taker, taker.shards + count, "Jewel Shards", MOST_SHARDS)


def _move(play: Play, giver: Person, taker: Person, count: int) -> None:
    if giver is taker:
        raise Refusal("same_person", "Shards need someone else to go to.")
    if not taker.taking_part:
        raise Refusal("out_of_play", f"{taker.name} is not here to take them.")
    _require_room(taker, count)
    set_shards(giver, giver.shards - count)
    set_shards(taker, taker.shards + count)


class GiveShards(CharacterCommand):
    """Hand over shards that are not in use."""

    type: Literal["give_shards"] = "give_shards"
    to: Id
    count: int = Field(1, ge=1, le=MOST_SHARDS)

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        character.require_taking_part()
        if spare_shards(character) < self.count:
            raise Refusal("no_shard", f"{character.name} has too few shards that are not in use.")

    def run(self, play: Play) -> None:
        giver, taker = play.state.characters[self.character], play.find_person(self.to)
        _move(play, giver, taker, self.count)
        play.say(
            "{} gives {} to {}.", giver, counted(self.count, "Jewel Shard"), taker, kind="story"
        )


class TakeShards(CharacterCommand):
    """Take all the shards of someone who has been defeated."""

    type: Literal["take_shards"] = "take_shards"
    holder: Id

    def check(self, sight: Sight) -> None:
        require_able(sight, sight.state.characters[self.character])
        holder = sight.find_person(self.holder)
        if conscious(sight, holder) or not defeated(sight, holder):
            raise Refusal("not_defeated", f"{holder.name} is not lying defeated.")
        if not holder.shards:
            raise Refusal("no_shard", f"{holder.name} has no shards.")
        _require_room(sight.state.characters[self.character], holder.shards)

    def run(self, play: Play) -> None:
        taker, holder = play.state.characters[self.character], play.state.person(self.holder)
        shards = counted(holder.shards, "Jewel Shard")
        _move(play, holder, taker, holder.shards)
        play.say("{} takes {} from {}.", taker, shards, holder, kind="story")
