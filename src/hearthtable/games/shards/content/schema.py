"""The shape of the content files: a playbook, and the moves with their numbers."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hearthtable.games.shards.content.conditions import MOST_CONDITIONS, Condition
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
from hearthtable.games.shards.content.stats import StatNames
from hearthtable.games.shards.content.words import (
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
from hearthtable.kernel.documents.model import Id, Model, Name, OptionalShortText, ShortText

MOST_CHARACTERS = 200_000


class Feature(ContentModel):
    """An Ability or a Stunt. Its id is unique among those of every playbook."""

    id: Key
    name: Name
    text: ShortText
    needs: tuple[Key, ...] = Field((), max_length=10, description="Traits one must have.")
    not_with: tuple[Key, ...] = Field((), max_length=10, description="Traits one must not have.")
    effects: tuple[Effect, ...] = Field((), max_length=20)


class Array(ContentModel):
    brash: Die
    compassionate: Die
    thoughtful: Die
    cold: Die


class MapStep(ContentModel):
    text: ShortText
    to: Literal["pc", "npc", "anyone", "villain"]
    string: Literal["theirs", "mine", "none"] = Field(description="Who holds the line's String.")
    bond: Key | None = Field(None, description="The player character named becomes its partner.")


class Band(ContentModel):
    """A stretch of the damage track, from `at` damage up to the next band."""

    at: int = Field(ge=1, le=99)
    bonus: Die
    moves: tuple[MoveId, ...] = Field(min_length=1, max_length=MOST_MOVES_NAMED)


class DeathBox(ContentModel):
    text: ShortText
    gains: UnaskedGains


class StepStat(ContentModel):
    give: Literal["step_stat"]
    up_to: Die = 10


class StepPower(ContentModel):
    give: Literal["step_power"]
    at_least: Die = 4
    up_to: Die = 10
    origin: Origin | None = None


class Retag(ContentModel):
    give: Literal["retag"]
    old: Tag
    new: Tag


class NewPower(ContentModel):
    give: Literal["power"]
    die: Die
    tag: Tag
    origin: Origin | None = Field(None, description="Left out, the player chooses.")


class PlainGift(ContentModel):
    give: Literal["stunt", "foreign_stunt", "retire", "remake", "death_box"]


Gift = Annotated[StepStat | StepPower | Retag | NewPower | PlainGift, Field(discriminator="give")]


class Advance(ContentModel):
    id: Key
    text: ShortText
    times: Small = 1
    one_of: tuple[Gift, ...] = Field(min_length=1, max_length=5)


class NamedPower(ContentModel):
    name: Name
    text: OptionalShortText = ""


class NamedNpc(ContentModel):
    name: Name
    aspect: OptionalShortText = ""
    relationship: OptionalShortText = ""


class Suggestions(ContentModel):
    """What the builder offers to a player in a hurry."""

    names: tuple[Name, ...] = Field((), max_length=50)
    aspects: tuple[ShortText, ...] = Field((), max_length=50)
    innate: tuple[NamedPower, ...] = Field((), max_length=50)
    artifact: tuple[NamedPower, ...] = Field((), max_length=50)
    npcs: tuple[NamedNpc, ...] = Field((), max_length=50)

    def rows(self, kind: str) -> list[list[str]]:
        listed = self.model_dump(include={kind})[kind]
        return [[row] if isinstance(row, str) else [*row.values()] for row in listed]


class Playbook(ContentModel):
    id: Key
    name: Name
    text: ShortText
    addition: bool = Field(False, description="Ours, and not in the author's draft.")
    place: int = Field(100, ge=0, le=1_000, description="Playbooks are listed by this.")
    arrays: tuple[Array, ...] = Field(min_length=1, max_length=10)
    surge: Die
    surges: int = Field(ge=0, le=20)
    given: tuple[Feature, ...] = Field((), max_length=5, description="Abilities that all take.")
    abilities: tuple[Feature, ...] = Field(min_length=1, max_length=20)
    stunts: tuple[Feature, ...] = Field(min_length=1, max_length=50)
    map_steps: tuple[MapStep, ...] = Field(max_length=10)
    damage_limit: int = Field(ge=1, le=99)
    track: tuple[Band, ...] = Field(max_length=10)
    death_box: DeathBox
    advances: tuple[Advance, ...] = Field(max_length=40)
    late_advances: tuple[Advance, ...] = Field(max_length=40)
    suggestions: Suggestions = Suggestions()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        marks = [*(band.at for band in self.track), self.damage_limit]
        for number, (mark, following) in enumerate(pairwise(marks)):
            if mark >= following:
                cause = "each band must start below the next, and the last below damage_limit"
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
        max_length=MOST_CONDITIONS,
        title="Conditions",
        description="New Conditions, and those that you change, by id.",
    )
    passages: Passages = Field(
        default_factory=dict, title="Passages", description="Your words for the rules, by id."
    )


class Homebrew(Model):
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
