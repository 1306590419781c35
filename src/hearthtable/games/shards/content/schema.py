"""The shape of the content files: a playbook, and the moves with their numbers."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hearthtable.games.shards.content.conditions import Condition
from hearthtable.games.shards.content.effects import (
    ContentModel,
    Effect,
    Misplaced,
    Small,
    UnaskedGains,
)
from hearthtable.games.shards.content.moves import MOST_OWN_MOVES, MoveRule
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.passages import Passages
from hearthtable.games.shards.content.rulings import Rulings
from hearthtable.games.shards.content.stats import StatNames
from hearthtable.games.shards.content.words import (
    MOST_CONDITIONS,
    MOST_MOVES_NAMED,
    ConditionId,
    Consequence,
    Die,
    Key,
    MoveId,
    Origin,
    Stat,
    Tag,
)
from hearthtable.kernel.documents.model import Id, Name, OptionalShortText, ShortText

MOST_CHARACTERS = 200_000


class Feature(ContentModel):
    """An Ability or a Stunt. Its id is unique among those of every playbook."""

    id: Key = Field(title="Id", description="A short word that no other Ability or Stunt has.")
    name: Name = Field(title="Name", description="As the sheet shows it.")
    text: ShortText = Field(title="Text", description="What players read.")
    needs: tuple[Key, ...] = Field(
        (), max_length=10, title="Needs", description="Traits one must have."
    )
    not_with: tuple[Key, ...] = Field(
        (), max_length=10, title="Not with", description="Traits one must not have."
    )
    effects: tuple[Effect, ...] = Field(
        (),
        max_length=20,
        title="Effects",
        description="What the table enforces. With none, it is words alone.",
    )


class Array(ContentModel):
    brash: Die = Field(title="Brash", description="Its die.")
    compassionate: Die = Field(title="Compassionate", description="Its die.")
    thoughtful: Die = Field(title="Thoughtful", description="Its die.")
    cold: Die = Field(title="Cold", description="Its die.")


class MapStep(ContentModel):
    text: ShortText = Field(title="Question", description="What the player is asked.")
    to: Literal["pc", "npc", "anyone", "villain"] = Field(
        title="To whom", description="Who can be named."
    )
    string: Literal["theirs", "mine", "none"] = Field(
        title="String", description="Who holds the line's String."
    )
    bond: Key | None = Field(
        None, title="Bond", description="The player character named becomes its partner."
    )


class Band(ContentModel):
    """A stretch of the damage track, from `at` damage up to the next band."""

    at: int = Field(ge=1, le=99, title="From damage", description="Where this stretch begins.")
    bonus: Die = Field(title="Bonus die", description="The damage benefit.")
    moves: tuple[MoveId, ...] = Field(
        min_length=1,
        max_length=MOST_MOVES_NAMED,
        title="Moves",
        description="Those that get the bonus die.",
    )


class DeathBox(ContentModel):
    text: ShortText = Field(title="Text", description="What players read.")
    gains: UnaskedGains = Field(title="Gains", description="What the table hands out.")


class StepStat(ContentModel):
    give: Literal["step_stat"] = Field(title="Gift", description="What the advance gives.")
    up_to: Die = Field(10, title="Up to", description="The highest die that it can become.")


class StepPower(ContentModel):
    give: Literal["step_power"] = Field(title="Gift", description="What the advance gives.")
    at_least: Die = Field(4, title="At least", description="The lowest die that can be stepped up.")
    up_to: Die = Field(10, title="Up to", description="The highest die that it can become.")
    origin: Origin | None = Field(None, title="Origin", description="Left out, any Power will do.")


class Retag(ContentModel):
    give: Literal["retag"] = Field(title="Gift", description="What the advance gives.")
    old: Tag = Field(title="From", description="The tag that the Power has.")
    new: Tag = Field(title="To", description="The tag that it gets.")


class NewPower(ContentModel):
    give: Literal["power"] = Field(title="Gift", description="What the advance gives.")
    die: Die = Field(title="Die", description="The Power’s die.")
    tag: Tag = Field(title="Tag", description="How its die joins a roll.")
    origin: Origin | None = Field(None, title="Origin", description="Left out, the player chooses.")


class PlainGift(ContentModel):
    give: Literal["stunt", "foreign_stunt", "retire", "remake", "death_box"] = Field(
        title="Gift", description="What the advance gives."
    )


Gift = Annotated[StepStat | StepPower | Retag | NewPower | PlainGift, Field(discriminator="give")]


class Advance(ContentModel):
    id: Key = Field(title="Id", description="A short word that no other advance here has.")
    text: ShortText = Field(title="Text", description="What players read.")
    times: Small = Field(1, title="Times", description="How often it can be taken.")
    one_of: tuple[Gift, ...] = Field(
        min_length=1,
        max_length=5,
        title="One of",
        description="What it gives. With several, the player picks.",
    )


class NamedPower(ContentModel):
    name: Name = Field(title="Name", description="The Power’s name.")
    text: OptionalShortText = Field("", title="Text", description="What it is like.")


class NamedNpc(ContentModel):
    name: Name = Field(title="Name", description="The NPC’s name.")
    aspect: OptionalShortText = Field("", title="Aspect", description="What stands out about them.")
    relationship: OptionalShortText = Field(
        "", title="Relationship", description="What they are to the character."
    )


class Suggestions(ContentModel):
    """What the builder offers to a player in a hurry."""

    names: tuple[Name, ...] = Field(
        (), max_length=50, title="Names", description="For the character."
    )
    aspects: tuple[ShortText, ...] = Field(
        (), max_length=50, title="Aspects", description="For the character to start with."
    )
    innate: tuple[NamedPower, ...] = Field(
        (), max_length=50, title="Innate Powers", description="Those that one is born with."
    )
    artifact: tuple[NamedPower, ...] = Field(
        (), max_length=50, title="Artifact Powers", description="Those that one carries."
    )
    npcs: tuple[NamedNpc, ...] = Field(
        (), max_length=50, title="NPCs", description="People to be related to."
    )

    def rows(self, kind: str) -> list[list[str]]:
        listed = self.model_dump(include={kind})[kind]
        return [[row] if isinstance(row, str) else [*row.values()] for row in listed]


class Playbook(ContentModel):
    id: Key = Field(title="Id", description="A playbook replaces the one that has its id.")
    name: Name = Field(title="Name", description="Such as The Ghost.")
    text: ShortText = Field(title="Pitch", description="Who plays this, in a line or two.")
    addition: bool = Field(
        False, title="Our addition", description="Ours, and not in the author's draft."
    )
    place: int = Field(
        100, ge=0, le=1_000, title="Place", description="Playbooks are listed by this."
    )
    arrays: tuple[Array, ...] = Field(
        min_length=1, max_length=10, title="Stats", description="A player picks one row."
    )
    surge: Die = Field(title="Healing Surge die", description="What a Surge heals.")
    surges: int = Field(
        ge=0, le=20, title="Healing Surges", description="How many a character has."
    )
    given: tuple[Feature, ...] = Field(
        (), max_length=5, title="Given to all", description="Abilities that all take."
    )
    abilities: tuple[Feature, ...] = Field(
        min_length=1, max_length=20, title="Abilities", description="A player picks one."
    )
    stunts: tuple[Feature, ...] = Field(
        min_length=1,
        max_length=50,
        title="Stunts",
        description="A player picks one, and more with advances.",
    )
    map_steps: tuple[MapStep, ...] = Field(
        max_length=10,
        title="Map steps",
        description="Questions that tie a new character to others.",
    )
    damage_limit: int = Field(
        ge=1, le=99, title="Damage limit", description="The damage that incapacitates."
    )
    track: tuple[Band, ...] = Field(
        max_length=10, title="Damage track", description="Where damage brings a bonus die."
    )
    death_box: DeathBox = Field(
        title="Death box", description="What happens when a character gives their life."
    )
    advances: tuple[Advance, ...] = Field(
        max_length=40, title="Advances", description="The first list."
    )
    late_advances: tuple[Advance, ...] = Field(
        max_length=40, title="Late advances", description="The second list."
    )
    suggestions: Suggestions = Field(
        Suggestions(),
        title="Suggestions",
        description="What the builder offers to a player in a hurry.",
    )

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        marks = [*(band.at for band in self.track), self.damage_limit]
        for number, (mark, following) in enumerate(pairwise(marks)):
            if mark >= following:
                cause = "each band must start below the next, and the last below the damage limit"
                raise Misplaced(cause, "track", number, "at")
        for lists in (("given", "abilities", "stunts"), ("advances", "late_advances")):
            seen = set()
            for name in lists:
                for number, thing in enumerate(getattr(self, name)):
                    if thing.id in seen:
                        raise Misplaced(f"the id {thing.id} is used twice", name, number, "id")
                    seen.add(thing.id)
        return self

    def features(self) -> tuple[Feature, ...]:
        return (*self.given, *self.abilities, *self.stunts)


class Rules(ContentModel):
    numbers: Numbers
    moves: dict[MoveId, MoveRule]
    approaches: dict[Stat, Name]
    conditions: dict[ConditionId, Condition]
    questions: tuple[ShortText, ...]
    adventure_questions: tuple[ShortText, ...]


class Maxim(ContentModel):
    name: Name
    text: ShortText


class DemonLordMove(Maxim):
    id: Key
    moves: tuple[MoveId, ...] = Field((), description="The misses it suits. Left out, all do.")
    does: Consequence | None = None
    die: Die = 6


class DemonLord(ContentModel):
    agenda: tuple[Maxim, ...]
    principles: tuple[Maxim, ...]
    moves: tuple[DemonLordMove, ...]


class OwnRules(ContentModel):
    """What a file of numbers holds. Each field is one of its tables."""

    numbers: Numbers = Field(title="Numbers", description="Every number that the rules use.")
    stats: StatNames = Field(StatNames(), title="Stats", description="Your names for them.")
    moves: dict[Key, MoveRule] = Field(
        default_factory=dict,
        max_length=MOST_OWN_MOVES,
        title="Moves",
        description="New moves, and those that you change, by id.",
    )
    conditions: dict[Key, Condition] = Field(
        default_factory=dict,
        # With room to switch off those of the draft, and have a full set of one's own.
        max_length=2 * MOST_CONDITIONS,
        title="Conditions",
        description="New Conditions, and those that you change, by id.",
    )
    rulings: Rulings = Field(
        Rulings(), title="Rulings", description="Other readings, where the draft was unclear."
    )
    passages: Passages = Field(
        default_factory=dict, title="Passages", description="Your words for the rules, by id."
    )


class Homebrew(ContentModel):
    """A campaign's own content. A playbook here replaces the built-in one with its id."""

    playbooks: dict[Key, Playbook] = Field(default_factory=dict, max_length=50)
    # None while all of them are the draft's.
    rules: OwnRules | None = None
    # Whether what we added is offered: five playbooks, the Agenda and moves, and the bestiary.
    additions: bool = True
    # The files as they were written, with their comments, by `numbers` or `playbook:ID`.
    sources: dict[Id, Annotated[str, Field(max_length=MOST_CHARACTERS + 1)]] = Field(
        default_factory=dict, max_length=100
    )
