"""A Jewel Shards campaign, as it is stored."""

from typing import TYPE_CHECKING, Annotated, Union

from pydantic import Field

from hearthtable.games.shards.actions.demands import Demanded
from hearthtable.games.shards.bestiary.saved import MOST_SAVED
from hearthtable.games.shards.builder.sketch import Build
from hearthtable.games.shards.content.schema import MOST_CHARACTERS, Homebrew
from hearthtable.games.shards.content.words import Count, Key, Moon
from hearthtable.games.shards.fights.onslaught import Onslaught
from hearthtable.games.shards.fights.sparing import Sparing
from hearthtable.games.shards.fights.wants import FoesPrevail
from hearthtable.games.shards.harm.brink import Brink
from hearthtable.games.shards.harm.calming import Calming
from hearthtable.games.shards.harm.death_box import DeathBoxOffer
from hearthtable.games.shards.harm.defeat import TakenOut
from hearthtable.games.shards.harm.hits import Hit
from hearthtable.games.shards.harm.mourning import Mourning
from hearthtable.games.shards.harm.surges import Breather
from hearthtable.games.shards.harm.threat import FoeAnswers, ThreatRoll
from hearthtable.games.shards.map.layout import Coordinate
from hearthtable.games.shards.map.recurring import RecurringLine, RecurringNpcs
from hearthtable.games.shards.map.steps import MapTurn, NameVillain
from hearthtable.games.shards.moves.basic import MOVES
from hearthtable.games.shards.moves.miss import Missed
from hearthtable.games.shards.moves.open_roll import OpenRoll
from hearthtable.games.shards.moves.outcomes import Choosing, Taking
from hearthtable.games.shards.sessions.adventure import AdventureQuestions
from hearthtable.games.shards.sessions.session import SessionDie
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.games.shards.sheet.records import (
    MOST_ONE_OFFS,
    Aspect,
    Debt,
    Draft,
    Fight,
    HouseRules,
    OneOff,
    Relationship,
)
from hearthtable.kernel.documents.model import Id, Model
from hearthtable.kernel.forms.edits import Steps
from hearthtable.kernel.prompts import Prompt
from hearthtable.kernel.state import Aside, GameState

MOST_MANUSCRIPTS = 20

PROMPTS: tuple[type[Prompt], ...] = (
    SessionDie,
    OpenRoll,
    Missed,
    Taking,
    Choosing,
    *(prompt for move in MOVES.values() for prompt in move.prompts),
    Demanded,
    FoeAnswers,
    ThreatRoll,
    Hit,
    Brink,
    Sparing,
    Onslaught,
    FoesPrevail,
    TakenOut,
    Breather,
    Calming,
    DeathBoxOffer,
    Mourning,
    MapTurn,
    NameVillain,
    AdventureQuestions,
    RecurringNpcs,
    RecurringLine,
)

if TYPE_CHECKING:
    AnyPrompt = Prompt
else:
    AnyPrompt = Annotated[Union[PROMPTS], Field(discriminator="kind")]  # noqa: UP007


class CampaignAside(Model):
    """`state.aside.campaign`, which is outside undo."""

    # By seat: the half-made character that it last worked on, and its others.
    builds: dict[Id, Build] = Field(default_factory=dict)
    earlier_builds: dict[Id, list[Build]] = Field(default_factory=dict)
    # Where people have been dragged to on the map.
    positions: dict[Id, tuple[Coordinate, Coordinate]] = Field(default_factory=dict)
    # Each is a kit in JSON. As text, a hundred of them are not read again at every move.
    saved_foes: dict[Id, str] = Field(default_factory=dict, max_length=MOST_SAVED)


class Manuscript(Model):
    """Something being written in the workshop."""

    # The form's document in JSON. As text, it is not read again at every move.
    text: str = Field(max_length=MOST_CHARACTERS)
    # The edition that was in play when it was begun.
    base: str = Field("", max_length=16)
    # If it was put in play, the state's `adoptions` after that. An undo brings it back.
    played: int = Field(0, ge=0)
    # It changes whenever an item of a list gets another number.
    order: str = Field("", max_length=16)
    # The place of the last edit.
    at: Steps = ()
    # Where an item was last removed, and that item in JSON.
    removed_at: Steps = ()
    removed: str = Field("", max_length=MOST_CHARACTERS)


class Progress(Model):
    """`state.progress`."""

    # The characters who are going round the table, making the map.
    mapping: list[Id] = Field(default_factory=list)
    map_steps_taken: dict[Id, Count] = Field(default_factory=dict)
    # From Adventure End until the next Session Start.
    between_adventures: bool = False
    # The Abilities and Stunts that each character has used in that time.
    downtime: dict[Id, list[Key]] = Field(default_factory=dict)


class ShardsAside(Aside):
    # By seat.
    drafts: dict[Id, Draft] = Field(default_factory=dict)
    # The characters whose players roll a real die at Session Start.
    own_session_die: list[Id] = Field(default_factory=list, max_length=1_000)
    # The Demon Lord rolls real dice for a foe's answer to a Strike.
    own_threat_dice: bool = False
    campaign: CampaignAside = Field(default_factory=CampaignAside)
    manuscripts: dict[Id, Manuscript] = Field(default_factory=dict, max_length=MOST_MANUSCRIPTS)


class State(GameState[Character, Npc, AnyPrompt]):
    aside: ShardsAside = Field(default_factory=ShardsAside)
    adventure: int = Field(1, ge=1, le=1_000_000)
    doom: Count = 0
    fight: Fight | None = None
    aspects: dict[Id, Aspect] = Field(default_factory=dict, max_length=20_000)
    relationships: dict[Id, Relationship] = Field(default_factory=dict, max_length=10_000)
    debts: dict[Id, Debt] = Field(default_factory=dict, max_length=1_000)
    one_offs: dict[Key, OneOff] = Field(default_factory=dict, max_length=MOST_ONE_OFFS)
    # The moon, while it is such a night.
    night: Moon | None = None
    # The scenes, under way or prepared, that are on holy ground.
    holy_scenes: list[Id] = Field(default_factory=list, max_length=1_000)
    # Those whom holy ground has already touched in this scene.
    hallowed: list[Id] = Field(default_factory=list, max_length=3_000)
    house_rules: HouseRules = Field(default_factory=HouseRules)
    homebrew: Homebrew = Field(default_factory=Homebrew)
    # How often the homebrew has been changed, not counting what was undone.
    adoptions: int = Field(0, ge=0)
    progress: Progress = Field(default_factory=Progress)
