"""The vocabulary in which Abilities, Stunts and death boxes are written.

An *effect* is something a character has. It may apply `when` something holds, have a `cost`, make
a `change` to a roll, or hand out `gains`.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, ConfigDict, Field

from hearthtable.games.shards.content.words import (
    MOST_CONDITIONS,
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

    moves: tuple[MoveId, ...] = Field(
        (), max_length=MOST_MOVES_NAMED, title="Moves", description="The roll is one of these."
    )
    stats: tuple[Stat, ...] = Field(
        (), max_length=4, title="Stats", description="The roll uses one of these."
    )
    tiers: tuple[Tier, ...] = Field(
        (), max_length=3, title="Results", description="Only once the dice have fallen."
    )
    power: Literal["any"] | Origin | None = Field(
        None, title="Power", description="The roll uses such a Power."
    )
    against: Opponent | None = Field(None, title="Against", description="Who the other person is.")
    during: Circumstance | None = Field(None, title="While", description="This has to hold.")
    unless: Circumstance | None = Field(None, title="Unless", description="This must not hold.")
    declared: OptionalShortText = Field(
        "", title="The player says", description="The fiction that the player vouches for."
    )


class Change(ContentModel):
    action_steps: Steps = Field(
        0, title="Action die steps", description="Steps up, or down if below 0."
    )
    stat_steps: Steps = Field(0, title="Stat steps", description="These step the Power die too.")
    power_steps: Steps = Field(0, title="Power steps", description="Steps for the Power die alone.")
    bonus: Die | None = Field(None, title="Bonus die", description="It is added to the total.")
    penalty: Die | None = Field(None, title="Penalty die", description="It is taken off the total.")
    modifier: Amount = Field(0, title="Modifier", description="A number added to the total.")
    damage: Amount = Field(
        0, title="Damage", description="Added to the damage that the roll deals."
    )
    purifying: bool = Field(
        False, title="Purifying", description="The damage counts as purification."
    )


class Cost(ContentModel):
    condition: bool = Field(False, title="Mark a Condition", description="The player picks which.")
    lasting: bool = Field(
        False,
        title="It lasts the scene",
        description="Nothing clears that Condition in this scene.",
    )
    plot_points: int = Field(0, ge=0, le=10, title="Plot Points", description="How many are spent.")
    hold: int = Field(
        0, ge=0, le=10, title="Hold", description="Of this Ability's or Stunt's own hold."
    )
    surges: int = Field(0, ge=0, le=10, title="Healing Surges", description="How many are spent.")
    damage: int = Field(0, ge=0, le=25, title="Damage", description="It passes all defences.")
    string: bool = Field(
        False, title="Spend a String", description="A String on someone of the player's choice."
    )
    strain: bool = Field(
        False, title="Strain", description="Strain the Relationship with the partner."
    )
    barrier: int = Field(0, ge=0, le=3, title="Barrier", description="How much of it is spent.")
    doom: int = Field(0, ge=0, le=10, title="Doom", description="The Demon Lord gains this much.")
    once_per: Period | None = Field(
        None, title="Once per", description="How long until it can be used again."
    )


class PowerGrant(ContentModel):
    count: Small = Field(1, title="How many", description="Powers of this kind.")
    die: Die = Field(title="Die", description="The die of each.")
    tag: Tag = Field(title="Tag", description="How its die joins a roll.")
    origin: Origin = Field(title="Origin", description="Born with, or carried.")


class _Gain(ContentModel):
    # "ally", "company" and "foe" are picked; "company" always includes oneself.
    who: Literal["self", "ally", "allies", "company", "partner", "foe", "them"] = Field(
        "self",
        title="Who gets it",
        description="“Them” is the other person in the moment, such as a roll’s target.",
    )


class GainAmount(_Gain):
    """Damage gained this way is taken without asking, and passes Barrier and Armor. With `string`,
    the character gains Strings on `who`."""

    gain: Literal[
        "plot_points", "xp", "healing", "damage", "barrier", "string", "doom", "weaken"
    ] = Field(title="Gain", description="What is given.")
    amount: int = Field(1, ge=1, le=25, title="Amount", description="How much, or how many.")


class GainHold(_Gain):
    gain: Literal["hold"] = Field(title="Gain", description="What is given.")
    amount: int = Field(1, ge=1, le=25, title="Amount", description="How much, or how many.")
    up_to: Small | None = Field(None, title="Up to", description="The most that can be held.")


class GainPlain(_Gain):
    gain: Literal["lose_hold", "repair_armor", "quarry"] = Field(
        title="Gain", description="What is given."
    )


class GainSurge(_Gain):
    gain: Literal["surge"] = Field(title="Gain", description="What is given.")
    free: bool = Field(
        False, title="Free", description="It uses none of the character's Healing Surges."
    )


class GainCalm(_Gain):
    gain: Literal["clear_conditions"] = Field(title="Gain", description="What is given.")
    amount: int = Field(
        1, ge=1, le=MOST_CONDITIONS, title="Amount", description="How much, or how many."
    )


class GainInvokes(_Gain):
    """Free invokes of a unique Aspect, lost at Session End."""

    gain: Literal["free_invokes"] = Field(title="Gain", description="What is given.")
    aspect: Key = Field(title="Aspect", description="The id of a unique Aspect.")
    amount: Small = Field(1, title="Amount", description="How much, or how many.")


class GainBoon(_Gain):
    """A forward or an ongoing change to rolls."""

    gain: Literal["boon"] = Field(title="Gain", description="What is given.")
    change: Change = Field(title="Change", description="What happens to the roll.")
    when: When = Field(When(), title="When", description="With nothing here, it always applies.")
    until: Until = Field("used", title="Until", description="A forward lasts until it is used.")
    stacks: bool = Field(False, title="Stacks", description="A second one adds to the first.")
    bars: tuple[Stat, ...] = Field(
        (), max_length=4, title="Rules out", description="No move whose own Stat this is."
    )
    end_cost: Cost | None = Field(
        None, title="Cost to end", description="What the player pays to end it."
    )


class GainPower(_Gain):
    """An innate Power for the scene, tagged as the Ability's innate Powers are."""

    gain: Literal["scene_power"] = Field(title="Gain", description="What is given.")
    die: Die = Field(title="Die", description="The Power’s die.")


class GainDeed(_Gain):
    """`insight` reveals a fact about an NPC, `demand` makes one of the partner with no String,
    `incarnation` turns a Power into a minion, and `punish` deals that minion `amount` damage.
    `new_aspect` puts one on the scene, with `amount` free invokes for `who`."""

    gain: Literal["insight", "demand", "incarnation", "punish", "new_aspect", "strengthen"] = Field(
        title="Gain", description="What is given."
    )
    amount: Small = Field(1, title="Amount", description="How much, or how many.")


class GainHarm(_Gain):
    """A hit on an NPC of the player's choice, who does not strike back."""

    gain: Literal["harm"] = Field(title="Gain", description="What is given.")
    die: Die = Field(title="Die", description="It is rolled for the damage.")
    purifying: bool = Field(
        False, title="Purifying", description="The damage counts as purification."
    )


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


def is_picked(gain: Gain) -> bool:
    """Whether the player has to pick someone or say something before it can be given."""
    return isinstance(gain, Deed) or gain.who in ("ally", "company", "foe")


def _unasked(gains: tuple[Gain, ...]) -> tuple[Gain, ...]:
    if any(map(is_picked, gains)):
        raise ValueError("only an action can have a gain for which the player picks someone")
    return gains


UnaskedGains = Annotated[Gains, AfterValidator(_unasked)]


class GrantPowers(ContentModel):
    effect: Literal["powers"] = Field(title="Effect", description="What kind of thing it does.")
    powers: tuple[PowerGrant, ...] = Field(
        min_length=1, max_length=10, title="Powers", description="Those that it gives."
    )
    raise_one: bool = Field(
        False, title="Raise one", description="The player picks one to be a step higher."
    )
    or_step_with: Key | None = Field(
        None,
        title="Or step up, with",
        description="With this trait, a Power of the same origin may be stepped up instead.",
    )


class GrantAspect(ContentModel):
    """A unique Aspect. Its `id` counts as a trait."""

    effect: Literal["aspect"] = Field(title="Effect", description="What kind of thing it does.")
    id: Key = Field(title="Id", description="A word by which other effects name it.")
    text: ShortText = Field(title="Aspect", description="As the sheet shows it.")


class GrantDefence(ContentModel):
    effect: Literal["armor", "barrier"] = Field(
        title="Effect", description="What kind of thing it does."
    )
    value: int = Field(ge=1, le=3, title="Value", description="The defence is raised to this.")
    holy: bool = Field(
        False, title="Holy", description="The player does not choose the Barrier's kind."
    )


class GrantNpcs(ContentModel):
    effect: Literal["npcs"] = Field(title="Effect", description="What kind of thing it does.")
    count: Small = Field(title="How many", description="NPCs put on the map.")
    rank: Rank = Field("minor", title="Rank", description="That of each.")
    strings: int = Field(0, ge=0, le=5, title="Strings", description="Held on each of them.")
    companion: bool = Field(
        False, title="Companions", description="They follow the character into every scene."
    )


class GrantAbility(ContentModel):
    """Another Ability without its Powers."""

    effect: Literal["ability"] = Field(title="Effect", description="What kind of thing it does.")
    one_of: tuple[Key, ...] = Field(
        min_length=1, max_length=20, title="One of", description="The Abilities to pick from."
    )
    best_power: bool = Field(
        False, title="With its best Power", description="Also its highest die with its best tag."
    )


class Choose(ContentModel):
    """The player picks their moon, or another player character as this feature's partner."""

    effect: Literal["choose"] = Field(title="Effect", description="What kind of thing it does.")
    what: Literal["moon", "partner"] = Field(title="What", description="What the player picks.")
    bond: Key | None = Field(
        None, title="Bond", description="Features with the same bond share one partner."
    )


class Trait(ContentModel):
    """A word for `needs` and `not_with`. The rules know two: `demon-blood` makes a Barrier
    demonic, and `demonic` makes purification deal its die's size and check a death box."""

    effect: Literal["trait"] = Field(title="Effect", description="What kind of thing it does.")
    id: Key = Field(title="Trait", description="A word that others can need or rule out.")


class Adjust(ContentModel):
    effect: Literal["adjust"] = Field(title="Effect", description="What kind of thing it does.")
    number: Literal["surge_steps", "surges", "insight_steps", "questions"] = Field(
        title="Number", description="What is changed."
    )
    by: Steps = Field(title="By", description="More, or less if below 0.")


class Questions(ContentModel):
    """More to ask with Keep Your Ear To The Ground."""

    effect: Literal["questions"] = Field(title="Effect", description="What kind of thing it does.")
    questions: tuple[ShortText, ...] = Field(
        min_length=1, max_length=10, title="Questions", description="The player fills in any “…”."
    )


class LosePowers(ContentModel):
    effect: Literal["lose_powers"] = Field(
        title="Effect", description="What kind of thing it does."
    )
    during: Circumstance = Field(title="While", description="No Power can be used then.")


class RollEffect(ContentModel):
    """One with a cost, or with `when.declared`, is a toggle. Any other applies by itself."""

    effect: Literal["roll"] = Field(title="Effect", description="What kind of thing it does.")
    when: When = Field(When(), title="When", description="With nothing here, it always applies.")
    change: Change = Field(title="Change", description="What happens to the roll.")
    cost: Cost | None = Field(None, title="Cost", description="What the player pays to use it.")
    per: Literal["condition", "ally", "string"] | None = Field(
        None,
        title="For each",
        description="The modifier and damage count once for each, three times at most.",
    )


class _Reaction(ContentModel):
    whose: Literal["own", "ally"] = Field(
        "own",
        title="Whose",
        description="For an ally’s roll or hit, the other person is that ally.",
    )
    when: When = Field(When(), title="When", description="With nothing here, it always applies.")
    cost: Cost = Field(Cost(), title="Cost", description="What the player pays to use it.")
    gains: UnaskedGains | None = Field(None, title="Gains", description="What the table hands out.")


class AfterRoll(_Reaction):
    """Offered once on a roll that has not been accepted yet."""

    effect: Literal["after_roll"] = Field(title="Effect", description="What kind of thing it does.")
    reroll: bool = Field(False, title="Reroll", description="The dice are rolled again.")
    tier_up: bool = Field(False, title="A tier up", description="The result is one tier better.")
    modifier: int = Field(
        0, ge=0, le=25, title="Modifier", description="A number added to the total."
    )


class Guard(_Reaction):
    """Offered once on a hit that has not landed yet."""

    effect: Literal["guard"] = Field(title="Effect", description="What kind of thing it does.")
    reduce: int = Field(0, ge=0, le=25, title="Reduce by", description="Damage taken off the hit.")
    cancel: bool = Field(False, title="Cancel", description="The hit does nothing.")
    intercept: bool = Field(
        False, title="Intercept", description="Take an ally's hit in their place."
    )


class DealSize(ContentModel):
    """After a Strike is rolled, the damage die may deal its size."""

    effect: Literal["deal_size"] = Field(title="Effect", description="What kind of thing it does.")
    cost: Cost = Field(Cost(), title="Cost", description="What the player pays to use it.")


class Action(ContentModel):
    """A button on the character's sheet."""

    effect: Literal["action"] = Field(title="Effect", description="What kind of thing it does.")
    label: Name = Field(title="Button", description="The words on it.")
    during: Circumstance | None = Field(
        None, title="Only while", description="It cannot be used at other times."
    )
    cost: Cost = Field(Cost(), title="Cost", description="What the player pays to use it.")
    gains: Gains = Field(title="Gains", description="What the table hands out.")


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

    effect: Literal["trigger"] = Field(title="Effect", description="What kind of thing it does.")
    on: Moment = Field(title="Moment", description="What sets it off.")
    when: When = Field(When(), title="When", description="With nothing here, it always applies.")
    once_per: Period | None = Field(
        None, title="Once per", description="How long until it can go off again."
    )
    gains: UnaskedGains = Field(title="Gains", description="What the table hands out.")


class Downtime(ContentModel):
    """Something to do between adventures, paid for at the next one's first Session Start."""

    effect: Literal["downtime"] = Field(title="Effect", description="What kind of thing it does.")
    label: Name = Field(title="Button", description="The words on it.")
    plot_points_less: int = Field(
        0, ge=0, le=10, title="Fewer Plot Points", description="At the next Session Start."
    )
    hold: int = Field(0, ge=0, le=10, title="Hold", description="For the next adventure.")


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
