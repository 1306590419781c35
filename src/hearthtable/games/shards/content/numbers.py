"""The numbers of the rules. The draft's own are in rules.toml."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from hearthtable.games.shards.content.effects import ContentModel, Misplaced, Small
from hearthtable.games.shards.content.words import MOST_CONDITIONS, Die

Number = Annotated[int, Field(ge=0, le=99)]


class Numbers(ContentModel):
    partial: int = Field(
        ge=1,
        le=99,
        title="Partial success at",
        description="The lowest total that is a partial success.",
    )
    full: Number = Field(
        title="Full success at", description="The lowest total that is a full success."
    )
    action_die: Die = Field(title="Action die", description="The Action die.")
    condition_penalty: Number = Field(
        title="Condition penalty", description="What a Condition takes off its move."
    )
    tested_penalty: Die = Field(
        title="Tested penalty",
        description="The die that a tested Relationship takes off every roll.",
    )
    pressure_forward: Die = Field(
        title="Pressure forward",
        description="The forward from a full success at Act Under Pressure.",
    )
    resist_ongoing: Die = Field(
        title="Resisting ongoing", description="The ongoing bonus die for resisting Open Up."
    )
    partial_questions: Small = Field(
        title="Questions on a partial",
        description="Questions for a partial success at Keep Your Ear To The Ground.",
    )
    full_questions: Small = Field(
        title="Questions on a full", description="Questions for a full success at it."
    )
    insight_steps: int = Field(
        ge=0,
        le=5,
        title="Steps for answers",
        description="Steps up for the Stat when acting on the answers.",
    )
    session_die: Die = Field(
        title="Session die",
        description="Session Start gives half this die in Plot Points, rounded up.",
    )
    session_doom: Number = Field(title="Session Doom", description="Doom at Session Start.")
    spent_surge_heals: Number = Field(
        title="Spent Surge", description="What a Healing Surge heals when none are left."
    )
    doom_bonus: Number = Field(title="Doom bonus", description="What Doom adds to a Threat roll.")
    plot_point_bonus: Number = Field(
        title="Plot Point bonus",
        description="What a Plot Point adds to a roll, with that house rule.",
    )
    xp_per_advance: int = Field(
        ge=1, le=99, title="XP for an advance", description="XP for an advance."
    )
    advances_before_late: Number = Field(
        title="Early advances", description="Advances before the second list opens."
    )
    written_aspects: Small = Field(
        title="Written Aspects", description="Aspects that a new character writes."
    )
    npc_threat: Die = Field(title="NPC Threat", description="A new NPC's Threat die.")
    villain_threat: Die = Field(title="Villain Threat", description="The Villain's Threat die.")
    major_limit_each: int = Field(
        ge=1,
        le=99,
        title="Major foe’s limit",
        description="A Major foe's damage limit, for each player character.",
    )
    villain_limit_each: int = Field(
        ge=1,
        le=99,
        title="Villain’s limit",
        description="The Villain's damage limit, for each player character.",
    )
    fewest_counted: int = Field(
        ge=1,
        le=10,
        title="Smallest party",
        description="The fewest player characters that those limits count.",
    )
    villain_limit: int = Field(
        ge=0,
        le=999,
        title="Villain’s fixed limit",
        description="The Villain's damage limit whatever the party, or 0 to follow it.",
    )
    major_limit_times: int = Field(
        ge=1,
        le=20,
        title="Major NPC’s limit",
        description="A Major NPC who is no foe can take this many times its Threat die.",
    )
    minor_conditions: int = Field(
        ge=0,
        le=MOST_CONDITIONS,
        title="Minor NPC’s Conditions",
        description="Conditions that a Minor NPC has.",
    )
    major_conditions: int = Field(
        ge=0,
        le=MOST_CONDITIONS,
        title="Major NPC’s Conditions",
        description="Conditions that a Major NPC or an Incarnation has.",
    )
    villain_conditions: int = Field(
        ge=0,
        le=MOST_CONDITIONS,
        title="Villain’s Conditions",
        description="Conditions that the Villain has.",
    )
    most_rallies: Number = Field(
        title="Most rallies", description="The most rallies that an NPC makes in a scene."
    )
    rally_invokes: int = Field(
        ge=0,
        le=5,
        title="Rally invokes",
        description="Free invokes of the Condition that an NPC marks to rally.",
    )
    rounds: int = Field(
        ge=1, le=99, title="Rounds", description="Rounds before the foes get what they want."
    )
    spared_each: int = Field(
        ge=0,
        le=5,
        title="Spared",
        description="Characters whom a success at Act Under Pressure spares from the onslaught.",
    )
    miss_doom: Number = Field(
        title="Doom for a miss", description="Doom that the Demon Lord can take for a miss."
    )
    threat_doom: int = Field(
        ge=1,
        le=99,
        title="Threat roll cost",
        description="Doom that a reroll or a bonus on a Threat roll costs.",
    )
    interrupt_doom: int = Field(
        ge=1, le=99, title="Interruption cost", description="Doom that an interruption costs."
    )
    attack_doom: int = Field(
        ge=1, le=99, title="Attack cost", description="Doom that a foe's attack out of turn costs."
    )
    escape_doom: int = Field(
        ge=1, le=99, title="Escape cost", description="Doom that a foe's escape costs."
    )

    @model_validator(mode="after")
    def _tiers_rise(self) -> Self:
        if self.partial >= self.full:
            raise Misplaced("a full success must need more than a partial one", "full")
        return self
