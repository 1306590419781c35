"""The part of a campaign's state that is the same in every game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from hearthtable.kernel.art.designs import Emblem, Setting
from hearthtable.kernel.documents.model import Document, Id, Model, Name
from hearthtable.kernel.events import Masked
from hearthtable.kernel.refusal import Refusal

if TYPE_CHECKING:
    from hearthtable.kernel.prompts import Prompt

MOST_CHARACTERS = 200
MOST_NPCS = 2_000
MOST_PROMPTS = 500
MOST_PREPARED = 500
MOST_CLOCKS = 500
FEWEST_SEGMENTS, MOST_SEGMENTS = 4, 12
MOST_SEATS = 200
# Notices that wait to be read. Past this the oldest go, and their whispers stay in the log.
MOST_WHISPERS = 200
MOST_FORMER_NAMES = 10
# Adventures that the table remembers bringing in. Past this the oldest is forgotten, and stays.
MOST_BROUGHT = 50
# Versions of the rules whose names the state keeps, for when an undo leads back to one.
MOST_LATELY = 10

# The state's collections of people.
PEOPLE = ("characters", "npcs")

Role = Literal["gm", "player", "screen"]
Side = Literal["foe", "ally", "bystander"]
Segments = Annotated[int, Field(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)]


@dataclass(frozen=True, slots=True)
class Actor:
    seat: str
    name: str
    role: Role
    # The GM is only looking through this seat's eyes.
    borrowed: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def sits_at(self, seat: str | None) -> bool:
        """A section that asks this, and never reads `seat`, is shared by all who are told no."""
        return seat == self.seat


# Reads what every player may, and nothing that is for one seat alone.
PUBLIC = Actor("public", "Everyone", "screen")


class Picture(Model):
    """A picture as it is put on something. Its bytes are in the store, which may have lost them."""

    id: Id
    # The point that is kept in view when it is cropped, in percent from the left and the top.
    x: int = Field(50, ge=0, le=100)
    y: int = Field(50, ge=0, le=100)
    width: int = Field(ge=1, le=100_000)
    height: int = Field(ge=1, le=100_000)


class Person(Model, Masked):
    id: Id
    name: str
    # Earlier names, by which links still lead here, each with whether the players knew it.
    formerly: dict[str, bool] = Field(default_factory=dict, max_length=MOST_FORMER_NAMES)
    picture: Picture | None = None
    emblem: Emblem = Field(default_factory=Emblem)

    @property
    def is_foe(self) -> bool:
        return False

    @property
    def dye(self) -> int:
        return self.emblem.dye or 0

    @property
    def emblem_address(self) -> str:
        return self.emblem.address(self.is_foe)

    @property
    def taking_part(self) -> bool:
        """False for the away, the dead and the fled, who cause nothing and hold nothing up."""
        return True

    @property
    def is_hidden(self) -> bool:
        """True for an NPC whom the players do not know of."""
        return False

    def require_taking_part(self) -> None:
        if not self.taking_part:
            raise self.why_not_taking_part()

    def why_not_taking_part(self) -> Refusal:
        """A game may say this in its own words."""
        return Refusal("out_of_play", f"{self.name} is no longer in play.")

    def told(self, gm: bool) -> str:
        return self.name

    def known_as(self, gm: bool) -> str:
        return self.id if gm or not self.is_hidden else ""


class Character(Person):
    """A player character."""

    absent: bool = False

    @property
    def in_play(self) -> bool:
        """False for those who no longer enter scenes, such as the dead."""
        return True

    @property
    def taking_part(self) -> bool:
        return self.in_play and not self.absent

    def why_not_taking_part(self) -> Refusal:
        if self.in_play:
            return Refusal("absent", f"{self.name} is away. Mark them as back first.")
        return super().why_not_taking_part()

    def tagline(self) -> str:
        """A few public words that help a player choose this character."""
        return ""


class Npc(Person):
    hidden: bool = True
    side: Side = "bystander"
    look: str = ""
    want: str = ""
    want_revealed: bool = False
    voice: str = ""

    @property
    def is_foe(self) -> bool:
        return self.side == "foe"

    @property
    def is_hidden(self) -> bool:
        return self.hidden

    def told(self, gm: bool) -> str:
        return self.name if gm or not self.hidden else "Someone unseen"


class Scene(Model):
    id: Id
    name: str
    text: str = ""
    picture: Picture | None = None
    setting: Setting = Field(default_factory=Setting)
    present: list[Id] = Field(default_factory=list)


class Clock(Model):
    id: Id
    name: str
    segments: Segments
    filled: int = Field(0, ge=0, le=MOST_SEGMENTS)
    secret: bool = False
    # To the players' ticks.
    open: bool = False
    # The prepared scene that it waits for.
    scene: Id | None = None

    @property
    def full(self) -> bool:
        return self.filled == self.segments

    @property
    def is_hidden(self) -> bool:
        return self.secret or self.scene is not None


class Brought(Model):
    """An adventure that has come in. Its pages are in the notebook, which may have lost them."""

    title: str
    pages: list[Id] = Field(max_length=1_000)
    start: Id | None


class Whisper(Model):
    """The notice of a whisper, which waits until each of its seats has put it away."""

    writer: Id
    to: list[Id] = Field(max_length=MOST_SEATS)
    unread: list[Id] = Field(max_length=MOST_SEATS)
    opening: str
    whole: bool


class Typing(Model):
    """A command that is waiting for more faces of physical dice."""

    id: Id
    command: Document
    sides: int = Field(ge=2, le=1_000)
    label: str
    # The sides of the dice whose faces are already in the command.
    typed_for: list[int] = Field(default_factory=list, max_length=1_000)


class Boundary(Model):
    kind: Literal["line", "veil"]
    text: str


class NamedEdition(Model):
    name: Name
    # A digest of the rules.
    edition: Id


class Aside(Model):
    """What undo leaves alone. Ids in here may outlive the things that they name."""

    # Never wound back, so an id from an undone move cannot come to mean something else.
    serial: int = Field(0, ge=0)
    claims: dict[Id, Id] = Field(default_factory=dict)
    gm_notes: dict[Id, str] = Field(default_factory=dict)
    typing: dict[Id, Typing] = Field(default_factory=dict)
    whispers: dict[Id, Whisper] = Field(default_factory=dict, max_length=MOST_WHISPERS)
    paused: bool = False
    pitch: str = ""
    tv: Id = "scene"
    boundaries: dict[Id, Boundary] = Field(default_factory=dict, max_length=500)
    # The versions of the rules that were last named or loaded, newest last.
    versions: list[NamedEdition] = Field(default_factory=list, max_length=MOST_LATELY)


C = TypeVar("C", bound=Character)
N = TypeVar("N", bound=Npc)
P = TypeVar("P", bound="Prompt")


class GameState(Model, Generic[C, N, P]):
    aside: Aside = Field(default_factory=Aside)
    session: int = Field(0, ge=0, le=1_000_000)
    in_session: bool = False
    characters: dict[Id, C] = Field(default_factory=dict, max_length=MOST_CHARACTERS)
    npcs: dict[Id, N] = Field(default_factory=dict, max_length=MOST_NPCS)
    scene: Scene | None = None
    prepared: dict[Id, Scene] = Field(default_factory=dict, max_length=MOST_PREPARED)
    clocks: dict[Id, Clock] = Field(default_factory=dict, max_length=MOST_CLOCKS)
    # By the undo group that brought each.
    brought: dict[Id, Brought] = Field(default_factory=dict, max_length=MOST_BROUGHT)
    prompts: dict[Id, P] = Field(default_factory=dict, max_length=MOST_PROMPTS)

    def person(self, id: str) -> C | N:
        return self.characters[id] if id in self.characters else self.npcs[id]

    def prompts_involving(self, id: str) -> list[P]:
        """A page that asks this is not built again for a question about someone else."""
        return [prompt for prompt in self.prompts.values() if id in prompt.involves()]

    def in_scene(self, id: str) -> bool:
        return self.scene is not None and id in self.scene.present

    def party(self) -> list[C]:
        """The characters who are in play and whose players are here."""
        return [c for c in self.characters.values() if c.taking_part]

    def scenes(self) -> list[Scene]:
        return [*([self.scene] if self.scene else []), *self.prepared.values()]


AnyState = GameState[Any, Any, Any]
S = TypeVar("S", bound=AnyState)
