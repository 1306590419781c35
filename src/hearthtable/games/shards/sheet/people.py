"""What is stored about a player character and an NPC."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.content.effects import Change, Cost, When
from hearthtable.games.shards.content.words import (
    MOST,
    MOST_CONDITIONS,
    STATS,
    TAG_NAMES,
    BarrierKind,
    ConditionId,
    Consequence,
    Count,
    Die,
    Difficulty,
    Fact,
    Key,
    Moon,
    Origin,
    Period,
    Rank,
    Stat,
    Tag,
    Until,
)
from hearthtable.kernel import state
from hearthtable.kernel.documents.model import Id, Model, Name, OptionalShortText, ShortText

MOST_ARMOR = 2
MOST_BARRIER = 3
MOST_BOONS = 40
MOST_MOVES = 20
MOST_POWERS = 60
MOST_SHARDS = 99


class Power(Model):
    id: Id
    name: str
    text: str = ""
    die: Die
    tag: Tag
    origin: Origin = "innate"
    # It goes when the scene ends, and no advance can improve it.
    for_scene: bool = False
    # The NPC that it was given up for. It cannot be used until that NPC is dead.
    incarnation: Id | None = None

    def summary(self) -> str:
        return f"d{self.die} {TAG_NAMES[self.tag]}"


class Boon(Model):
    """A forward or an ongoing change to a character's rolls, for better or worse."""

    id: Id = "new"
    # Two boons with one key are the same thing, which most do not stack.
    key: Id
    name: str
    change: Change
    when: When = When()
    until: Until = "used"
    bars: tuple[Stat, ...] = ()
    end_cost: Cost | None = None


class FoeMove(Model):
    """One of an NPC's own answers to a miss. Players read its name when it is made."""

    name: Name
    text: OptionalShortText = Field("", description="For the Demon Lord alone.")
    does: Consequence | None = Field(
        None, description="Left out, it is only words. With `aspect`, its name is the Aspect."
    )


class Fighter(Model):
    damage: Count = 0
    conditions: list[ConditionId] = Field(default_factory=list, max_length=MOST_CONDITIONS)
    armor: int = Field(0, ge=0, le=MOST_ARMOR)
    armor_trashed: bool = False
    barrier: int = Field(0, ge=0, le=MOST_BARRIER)
    # What Session Start restores the Barrier to.
    full_barrier: int = Field(0, ge=0, le=MOST_BARRIER)
    barrier_up: bool = True
    # Demon blood overrules this.
    barrier_kind: BarrierKind = "holy"
    shards: int = Field(0, ge=0, le=MOST_SHARDS)
    powers: dict[Id, Power] = Field(default_factory=dict, max_length=MOST_POWERS)

    @property
    def working_armor(self) -> int:
        return 0 if self.armor_trashed else self.armor


class Character(state.Character, Fighter):
    playbook: Key
    # Such as "The Demon · Half-Demon", for those who are choosing whom to play.
    billing: str = ""
    stats: dict[Stat, Die] = Field(min_length=len(STATS))
    abilities: list[Key] = Field(default_factory=list, max_length=40)
    stunts: list[Key] = Field(default_factory=list, max_length=60)
    moon: Moon | None = None
    # They have had what the present night of their moon gives.
    moonlit: bool = False
    # The player character picked for an Ability or Stunt, by its id or its bond.
    partners: dict[Key, Id] = Field(default_factory=dict, max_length=100)
    quarry: Id | None = None
    # The total of the last roll accepted in this scene, which a rival may outdo.
    last_total: int | None = Field(None, ge=-20_000, le=20_000)

    # The NPC whom they last struck in this scene, who is their likeliest foe.
    last_struck: Id | None = None
    surges_used: Count = 0
    plot_points: Count = 0
    # Taken off the next Session Start's Plot Points.
    plot_points_owed: Count = 0
    # The last session whose Session Start this character has had.
    started_session: int = Field(0, ge=0, le=1_000_000)
    # The Conditions locked by shards in use. True once that shard has stepped a roll this scene.
    locks: dict[ConditionId, bool] = Field(default_factory=dict)
    # Marked Conditions that nothing clears before the scene ends.
    lasting: list[ConditionId] = Field(default_factory=list, max_length=MOST_CONDITIONS)
    boons: dict[Id, Boon] = Field(default_factory=dict, max_length=MOST_BOONS)
    # By the id of the Ability or Stunt that gave them. They lapse at Adventure End.
    holds: dict[Key, Count] = Field(default_factory=dict, max_length=100)
    held_questions: Count = 0
    # What can be done only once in a while and has been, with the period that frees it.
    used: dict[Id, Period] = Field(default_factory=dict, max_length=500)

    # Unspent: taking an advance subtracts its price.
    xp: Count = 0
    # The id of each advance taken, once for each time.
    advances: list[Key] = Field(default_factory=list, max_length=200)
    death_boxes: int = Field(1, ge=1, le=9)
    death_boxes_checked: int = Field(0, ge=0, le=9)
    # After a death box, they count as having at least this much damage for its benefit.
    benefit_floor: Count = 0
    # The table has been told that they are incapacitated, and the death box has been offered.
    down: bool = False
    fate: Literal["alive", "dead", "retired"] = "alive"

    @property
    def in_play(self) -> bool:
        return self.fate == "alive"

    @property
    def dying(self) -> bool:
        return self.in_play and self.death_boxes_checked >= self.death_boxes

    def tagline(self) -> str:
        return self.billing


class Npc(state.Npc, Fighter):
    rank: Rank = "minor"
    threat: Die = 8
    # Until it first enters a scene, its rank, Threat, shards and limit follow this and the party.
    difficulty: Difficulty | None = None
    # It is hidden only until it next enters a scene.
    shows_itself: bool = False
    # These two follow from the rank unless they are set.
    limit: int | None = Field(None, ge=1, le=999)
    most_conditions: int | None = Field(None, ge=0, le=MOST_CONDITIONS)
    # Its limit when it was last hurt, so that no arrival or change of side fells or revives it.
    held_limit: int | None = Field(None, ge=1, le=MOST)
    # It has been hit in this scene, which fixed that limit.
    engaged: bool = False
    # In this scene: its rallies, and how many of them its shards paid for.
    rallies: Count = 0
    shards_spent: Count = 0
    # The Aspects that its shards give it as they pay for rallies, in order.
    warps: list[ShortText] = Field(default_factory=list, max_length=MOST_SHARDS)
    # Revealing it makes it an Aspect.
    weakness: OptionalShortText = ""
    moves: list[FoeMove] = Field(default_factory=list, max_length=MOST_MOVES)
    # The name that it shares with the like Minors whom it was made with.
    group: str = ""
    # The Power that goes into its Threat rolls.
    wielding: Id | None = None
    demonic: bool = False
    purifying: bool = False
    revealed: list[Fact] = Field(default_factory=list, max_length=4)
    on_map: bool = False
    # The character whose Incarnation this is.
    maker: Id | None = None
    # The character whom it follows from scene to scene.
    companion_of: Id | None = None
    # Steps down for its Threat rolls, until the scene ends.
    weakened: Count = 0
    # "out" is taken out, before the Demon Lord has said what that means.
    fate: Literal["active", "out", "dead", "fled", "captured"] = "active"

    @property
    def taking_part(self) -> bool:
        return self.fate == "active"


Person = Character | Npc
