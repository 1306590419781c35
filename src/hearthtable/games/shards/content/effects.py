"""The vocabulary in which Abilities, Stunts and death boxes are written.

An *effect* is something a character has. It may apply `when` something holds, have a `cost`, make
a `change` to a roll, or hand out `gains`.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

from hearthtable.games.shards.content.words import (
    MOST_MOVES_NAMED,
    Die,
    Key,
    MoveId,
    Origin,
    Period,
    Rank,
    Stat,
    Tag,
    Tier,
    Until,
)
from hearthtable.kernel.documents.model import Model, Name, OptionalShortText, ShortText

Small = Annotated[int, Field(ge=1, le=10)]
Steps = Annotated[int, Field(ge=-5, le=5)]
Amount = Annotated[int, Field(ge=-25, le=25)]
Circumstance = Literal[
    "lunar_night",
    "holy_ground",
    "partner_present",
    "companion_present",
    "alone",
    "ally_down",
    "wounded",
    "tested",
]
Opponent = Literal["incarnation", "partner", "quarry", "related", "villain", "hurt"]


class ContentModel(Model):
    """Built-in content is shared by every campaign, so none of it can be changed in place."""

    model_config = ConfigDict(frozen=True)


class Misplaced(ValueError):
    """A mistake that involves several values, with the one to point at."""

    def __init__(self, cause: str, *place: str | int) -> None:
        super().__init__(cause)
        self.place = place


class When(ContentModel):
    """Every part that is given must hold."""

    moves: tuple[MoveId, ...] = Field((), max_length=MOST_MOVES_NAMED)
    stats: tuple[Stat, ...] = Field((), max_length=4)
    tiers: tuple[Tier, ...] = Field((), max_length=3, description="Only once the dice have fallen.")
    power: Literal["any"] | Origin | None = Field(None, description="The roll uses such a Power.")
    against: Opponent | None = None
    during: Circumstance | None = None
    unless: Circumstance | None = None
    declared: OptionalShortText = Field("", description="The fiction that the player vouches for.")


class Change(ContentModel):
    action_steps: Steps = 0
    stat_steps: Steps = Field(0, description="These step the Power die too.")
    power_steps: Steps = 0
    bonus: Die | None = None
    penalty: Die | None = None
    modifier: Amount = 0
    damage: Amount = Field(0, description="Added to the damage that the roll deals.")
    purifying: bool = False


class Cost(ContentModel):
    condition: bool = False
    lasting: bool = Field(False, description="Nothing clears that Condition in this scene.")
    plot_points: int = Field(0, ge=0, le=10)
    hold: int = Field(0, ge=0, le=10, description="Of this Ability's or Stunt's own hold.")
    surges: int = Field(0, ge=0, le=10)
    damage: int = Field(0, ge=0, le=25)
    string: bool = Field(False, description="A String on someone of the player's choice.")
    strain: bool = Field(False, description="Strain the Relationship with the partner.")
    barrier: int = Field(0, ge=0, le=3)
    doom: int = Field(0, ge=0, le=10, description="The Demon Lord gains this much.")
    once_per: Period | None = None


class PowerGrant(ContentModel):
    count: Small = 1
    die: Die
    tag: Tag
    origin: Origin


class _Gain(ContentModel):
    # "ally", "company" and "foe" are picked; "company" always includes oneself. "them" is the other
    # person in the moment, such as the roll's target.
    who: Literal["self", "ally", "allies", "company", "partner", "foe", "them"] = "self"


class GainAmount(_Gain):
    """Damage gained this way is taken without asking, and passes Barrier and Armor. With `string`,
    the character gains Strings on `who`."""

    gain: Literal["plot_points", "xp", "healing", "damage", "barrier", "string", "doom", "weaken"]
    amount: int = Field(1, ge=1, le=25)


class GainHold(_Gain):
    gain: Literal["hold"]
    amount: int = Field(1, ge=1, le=25)
    up_to: Small | None = None


class GainPlain(_Gain):
    gain: Literal["lose_hold", "repair_armor", "quarry"]


class GainSurge(_Gain):
    gain: Literal["surge"]
    free: bool = Field(False, description="It uses none of the character's Healing Surges.")


class GainCalm(_Gain):
    gain: Literal["clear_conditions"]
    amount: int = Field(1, ge=1, le=4)


class GainInvokes(_Gain):
    """Free invokes of a unique Aspect, lost at Session End."""

    gain: Literal["free_invokes"]
    aspect: Key
    amount: Small = 1


class GainBoon(_Gain):
    """A forward or an ongoing change to rolls."""

    gain: Literal["boon"]
    change: Change
    when: When = When()
    until: Until = "used"
    stacks: bool = False
    bars: tuple[Stat, ...] = Field((), max_length=4, description="No move whose own Stat this is.")
    end_cost: Cost | None = Field(None, description="What the player pays to end it.")


class GainPower(_Gain):
    """An innate Power for the scene, tagged as the Ability's innate Powers are."""

    gain: Literal["scene_power"]
    die: Die


class GainDeed(_Gain):
    """`insight` reveals a fact about an NPC, `demand` makes one of the partner with no String,
    `incarnation` turns a Power into a minion, and `punish` deals that minion `amount` damage.
    `new_aspect` puts one on the scene, with `amount` free invokes for `who`."""

    gain: Literal["insight", "demand", "incarnation", "punish", "new_aspect", "strengthen"]
    amount: Small = 1


class GainHarm(_Gain):
    """A hit on an NPC of the player's choice, who does not strike back."""

    gain: Literal["harm"]
    die: Die
    purifying: bool = False


Deed = GainDeed | GainHarm


Gain = Annotated[
    GainAmount
    | GainHold
    | GainPlain
    | GainSurge
    | GainCalm
    | GainInvokes
    | GainBoon
    | GainPower
    | GainDeed
    | GainHarm,
    Field(discriminator="gain"),
]
Gains = Annotated[tuple[Gain, ...], Field(min_length=1, max_length=10)]


def _unasked(gains: tuple[Gain, ...]) -> tuple[Gain, ...]:
    if any(isinstance(gain, Deed) or gain.who in ("ally", "company", "foe") for gain in gains):
        raise ValueError("only an action can have a gain for which the player picks someone")
    return gains


UnaskedGains = Annotated[Gains, AfterValidator(_unasked)]


class GrantPowers(ContentModel):
    effect: Literal["powers"]
    powers: tuple[PowerGrant, ...] = Field(min_length=1, max_length=10)
    raise_one: bool = Field(False, description="The player picks one to be a step higher.")
    or_step_with: Key | None = Field(
        None, description="With this trait, a Power of the same origin may be stepped up instead."
    )


class GrantAspect(ContentModel):
    """A unique Aspect. Its `id` counts as a trait."""

    effect: Literal["aspect"]
    id: Key
    text: ShortText


class GrantDefence(ContentModel):
    effect: Literal["armor", "barrier"]
    value: int = Field(ge=1, le=3)
    holy: bool = Field(False, description="The player does not choose the Barrier's kind.")


class GrantNpcs(ContentModel):
    effect: Literal["npcs"]
    count: Small
    rank: Rank = "minor"
    strings: int = Field(0, ge=0, le=5, description="Held on each of them.")
    companion: bool = Field(False, description="They follow the character into every scene.")


class GrantAbility(ContentModel):
    """Another Ability without its Powers."""

    effect: Literal["ability"]
    one_of: tuple[Key, ...] = Field(min_length=1, max_length=20)
    best_power: bool = Field(False, description="Also its highest die with its best tag.")


class Choose(ContentModel):
    """The player picks their moon, or another player character as this feature's partner."""

    effect: Literal["choose"]
    what: Literal["moon", "partner"]
    bond: Key | None = Field(None, description="Features with the same bond share one partner.")


class Trait(ContentModel):
    """A word for `needs` and `not_with`. The rules know two: `demon-blood` makes a Barrier
    demonic, and `demonic` makes purification deal its die's size and check a death box."""

    effect: Literal["trait"]
    id: Key


class Adjust(ContentModel):
    effect: Literal["adjust"]
    number: Literal["surge_steps", "surges", "insight_steps", "questions"]
    by: Steps


class Questions(ContentModel):
    """More to ask with Keep Your Ear To The Ground."""

    effect: Literal["questions"]
    questions: tuple[ShortText, ...] = Field(min_length=1, max_length=10)


class LosePowers(ContentModel):
    effect: Literal["lose_powers"]
    during: Circumstance


class RollEffect(ContentModel):
    """One with a cost, or with `when.declared`, is a toggle. Any other applies by itself."""

    effect: Literal["roll"]
    when: When = When()
    change: Change
    cost: Cost | None = None
    per: Literal["condition", "ally", "string"] | None = Field(
        None, description="The modifier and damage count once for each, three times at most."
    )


class _Reaction(ContentModel):
    # For an ally's roll or hit, `when.against` and "them" mean that ally.
    whose: Literal["own", "ally"] = "own"
    when: When = When()
    cost: Cost = Cost()
    gains: UnaskedGains | None = None


class AfterRoll(_Reaction):
    """Offered once on a roll that has not been accepted yet."""

    effect: Literal["after_roll"]
    reroll: bool = False
    tier_up: bool = False
    modifier: int = Field(0, ge=0, le=25)


class Guard(_Reaction):
    """Offered once on a hit that has not landed yet."""

    effect: Literal["guard"]
    reduce: int = Field(0, ge=0, le=25)
    cancel: bool = False
    intercept: bool = Field(False, description="Take an ally's hit in their place.")


class DealSize(ContentModel):
    """After a Strike is rolled, the damage die may deal its size."""

    effect: Literal["deal_size"]
    cost: Cost = Cost()


class Action(ContentModel):
    """A button on the character's sheet."""

    effect: Literal["action"]
    label: Name
    during: Circumstance | None = None
    cost: Cost = Cost()
    gains: Gains


Moment = Literal[
    "session_start",
    "scene_start",
    "holy_ground",
    "lunar_night",
    "purified",
    "roll",
    "hurt",
    "strained",
    "strengthened",
    "full_rest",
    "takedown",
    "outdo",
    "ally_roll",
    "ally_hurt",
]


class Trigger(ContentModel):
    """No gain that a trigger can give is itself a moment, so triggers cannot set each other off."""

    effect: Literal["trigger"]
    on: Moment
    when: When = When()
    once_per: Period | None = None
    gains: UnaskedGains


class Downtime(ContentModel):
    """Something to do between adventures, paid for at the next one's first Session Start."""

    effect: Literal["downtime"]
    label: Name
    plot_points_less: int = Field(0, ge=0, le=10)
    hold: int = Field(0, ge=0, le=10)


Effect = Annotated[
    GrantPowers
    | GrantAspect
    | GrantDefence
    | GrantNpcs
    | GrantAbility
    | Choose
    | Trait
    | Adjust
    | Questions
    | LosePowers
    | RollEffect
    | AfterRoll
    | Guard
    | DealSize
    | Action
    | Trigger
    | Downtime,
    Field(discriminator="effect"),
]


def costs_of(effect: ContentModel) -> list[Cost]:
    """What an effect costs to use, and what it costs to end whatever it gives."""
    ends = (gain.end_cost for gain in getattr(effect, "gains", None) or () if gain.gain == "boon")
    return [cost for cost in (getattr(effect, "cost", None), *ends) if cost]
