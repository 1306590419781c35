"""What is stored besides people: Aspects, Relationships, debts, house rules and roll drafts."""

from typing import Annotated, Literal

from pydantic import Field

from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.words import ConditionId, Count, Die, MoveId, Stat
from hearthtable.kernel.documents.model import Id, Model
from hearthtable.kernel.state import MOST_CHARACTERS, MOST_NPCS

# How the id of a one-off move begins.
ONE_OFF = "one-off-"
MOST_ONE_OFFS = 10
# What an Aspect is on when it belongs to no person, Relationship or scene.
STORY = "story"
MOST_INVOKES = 100

Steps = Annotated[int, Field(ge=-5, le=5)]
Defeat = Literal["fallen", "out_of_rounds"]


class FreeInvoke(Model):
    character: Id
    # Lost at Session End.
    for_session: bool = False


class Aspect(Model):
    id: Id
    text: str
    # The id of a person, a Relationship or a scene, or STORY.
    on: Id
    hidden: bool = False
    # Players cannot reword what the Demon Lord wrote. A hidden Aspect of the Demon Lord's on a line
    # to the Villain is the truth behind what the player wrote there.
    gm_written: bool = False
    # Set on a unique Aspect, which an Ability, a Stunt or a rally gave.
    key: Id | None = None
    invokes: list[FreeInvoke] = Field(default_factory=list, max_length=MOST_INVOKES)


class Relationship(Model):
    id: Id
    # Its two ends, each with the Strings that they hold on the other.
    strings: dict[Id, Count] = Field(min_length=2, max_length=2)
    tested: bool = False
    # One end is off the map, so it lapses at Adventure End unless they join.
    provisional: bool = False

    def other(self, end: str) -> str:
        return next(id for id in self.strings if id != end)


class Debt(Model):
    id: Id
    character: Id
    # None for someone whom the Demon Lord has not named.
    npc: Id | None
    text: str
    # The NPC acts only once it is done.
    first: bool = False


class HouseRules(Model):
    reroll_or_bonus: bool = False
    miss_marks_xp: bool = False
    barrier_subtracts: bool = False
    replace_takes_higher: bool = False
    one_always_misses: bool = False


class Round(Model):
    number: int = Field(1, ge=1, le=1_000_000)
    # The characters who have made their move, and those whom the onslaught is to pass over.
    acted: list[Id] = Field(default_factory=list, max_length=MOST_CHARACTERS)
    spared: list[Id] = Field(default_factory=list, max_length=MOST_CHARACTERS)
    # The NPCs whom someone struck, or struck at.
    struck: list[Id] = Field(default_factory=list, max_length=MOST_NPCS)


class Fight(Model):
    """The count of rounds, from the first blow in a scene until no foe stands in it."""

    round: Round = Field(default_factory=Round)
    # The round before, while its onslaught is on offer.
    ended: Round | None = None
    # The foes could have had what they want for these reasons, and the Demon Lord fought on.
    declined: list[Defeat] = Field(default_factory=list, max_length=2)

    def rounds(self) -> list[Round]:
        return [self.round, self.ended] if self.ended else [self.round]


class RollOptions(Model):
    """All that a player chooses between naming a move and rolling it."""

    stat: Stat | None = Field(None, description="For a move whose approach decides the Stat.")
    target: Id | None = None
    power: Id | None = None
    using: list[Id] = Field(default_factory=list, max_length=100, description="Toggles, by id.")
    condition: ConditionId | None = Field(None, description="For a toggle that costs one.")
    string: Id | None = Field(None, description="For a toggle that costs a String: on whom.")
    modifier: int = Field(0, ge=-20, le=20)
    action_steps: Steps = 0
    stat_steps: Steps = 0
    bonus: Die | None = None
    penalty: Die | None = None


class OneOff(Model):
    """A move that the Demon Lord made up for this scene. It is no part of the rules."""

    rule: MoveRule
    # Who can roll it. With none listed, everyone can.
    characters: list[Id] = Field(default_factory=list, max_length=200)

    def is_for(self, character: str) -> bool:
        return not self.characters or character in self.characters


class Draft(Model):
    """A roll being put together. Nothing is spent until the dice are rolled."""

    id: Id
    character: Id
    move: MoveId
    options: RollOptions = Field(default_factory=RollOptions)
