"""What a game gives the table: its state, commands, view sections, optional parts and hooks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

import click

from hearthtable.kernel import prompts
from hearthtable.kernel.art.catalogue import Art
from hearthtable.kernel.art.plain import PLAIN
from hearthtable.kernel.book import Chapter, Volume
from hearthtable.kernel.commands import Command, by_type, parse_command
from hearthtable.kernel.dice import physical
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.lessons import Lesson, lessons_section
from hearthtable.kernel.offers import Offer
from hearthtable.kernel.people import cast, portrayal
from hearthtable.kernel.people.transfer import SheetAlone, Transfer
from hearthtable.kernel.people.views import cast_section, company_section, roster_section
from hearthtable.kernel.play import Play
from hearthtable.kernel.playtesting import Playtesting
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.stage import (
    box,
    clocks,
    drawings,
    notes,
    pictures,
    pitch,
    safety,
    scenes,
    sessions,
    tv,
    views,
    whispers,
)
from hearthtable.kernel.state import S
from hearthtable.kernel.studies.lab import Lab

Section = Callable[[Sight[Any]], object]

SHARED_COMMANDS: tuple[type[Command], ...] = (
    notes.Note,
    notes.FreeRoll,
    notes.AnswerWhisper,
    whispers.PutAwayWhisper,
    box.Write,
    prompts.Answer,
    prompts.SkipPrompt,
    prompts.CancelMove,
    physical.TypeFaces,
    physical.StopTyping,
    sessions.StartSession,
    sessions.EndSession,
    sessions.SetAbsent,
    scenes.PrepareScene,
    scenes.DiscardScene,
    scenes.MoveScene,
    scenes.StartScene,
    scenes.DescribeScene,
    scenes.EndScene,
    scenes.SetPresent,
    clocks.AddClock,
    clocks.TickClock,
    clocks.ChangeClock,
    clocks.RemoveClock,
    pictures.SetPicture,
    drawings.SetEmblem,
    drawings.SetSetting,
    cast.ClaimCharacter,
    cast.ReleaseCharacter,
    cast.Rename,
    cast.SetHidden,
    cast.RevealAll,
    cast.RemovePerson,
    cast.SetGmNote,
    portrayal.SetSide,
    portrayal.DescribeNpc,
    portrayal.RevealWant,
    pitch.SetPitch,
    tv.ShowOnTv,
    safety.SetPaused,
    safety.AddBoundary,
    safety.RemoveBoundary,
)

SHARED_SECTIONS: Mapping[str, Section] = {
    "prompts": prompts.prompts_section,
    "asked": prompts.asked_section,
    "typing": physical.typing_section,
    "stage": views.stage_section,
    "prepared": views.prepared_section,
    "cast": cast_section,
    "company": company_section,
    "roster": roster_section,
    "pitch": pitch.pitch_section,
    "tv": tv.tv_section,
    "pause": safety.pause_section,
    "boundaries": safety.boundaries_section,
    "clocks": clocks.clocks_section,
    "drawing": drawings.drawing_section,
    "write": box.write_section,
    "whisper": box.whisper_section,
    "lessons": lessons_section,
}


class DemoPage(NamedTuple):
    """A page of the demo's notebook. One that is neither for everyone nor pinned is a handout."""

    title: str
    text: str
    everyone: bool = False
    pinned: bool = False


class Game(ABC, Generic[S]):
    id: str
    title: str
    # One sentence for the first page.
    pitch: str
    gm_title: str
    demo_name: str
    # Games are listed by this, lowest first.
    place: int = 100
    state_type: type[S]
    own_commands: Sequence[type[Command]]
    # Each builds one named part of a viewer's view, from an allow-list of what they may see.
    own_sections: Mapping[str, Section]

    # From here to `check_file` are the parts that a game may leave out.
    demo_pages: Sequence[DemoPage] = ()
    # What a recap lists before it tells what happened: a heading for each of these kinds of event.
    recap_lists: Mapping[str, str] = MappingProxyType({})
    # What the GM can put on the TV in place of the scene: a label for each `data-view` there.
    tv_views: Mapping[str, str] = MappingProxyType({})
    lab: Lab = Lab()
    playtesting: Playtesting = Playtesting()
    art: Art = PLAIN
    # The game's own commands, by their words after `hearthtable`, such as `odds bw`.
    command_line: Mapping[str, click.Command] = MappingProxyType({})

    @cached_property
    def transfer(self) -> Transfer[S, Any]:
        """What travels with a character, an NPC or a scene from one campaign to another."""
        return SheetAlone(self.state_type)

    @cached_property
    def adventures(self) -> Mapping[str, bytes]:
        """Those that come with the game: each `adventures/ID.toml` in its folder, by id."""
        folder = files(type(self).__module__.rpartition(".")[0]) / "adventures"
        listed = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
        found = (file for file in listed if file.name.endswith(".toml"))
        return {file.name.removesuffix(".toml"): file.read_bytes() for file in found}

    def rulebook(self, sight: Sight[S]) -> Sequence[Chapter]:
        """The rules as this table plays them."""
        return ()

    def volume(self, sight: Sight[S]) -> Volume | None:
        """Those rules as a book to hand out, if they are the whole game."""
        return None

    def lessons(self, sight: Sight[S], played: Sequence[str]) -> list[Lesson]:
        """For the player of these characters, the most pressing first."""
        return []

    def lessons_for(self, prompt: prompts.PromptView) -> list[str]:
        """The ids of the lessons that explain a question to whoever is asked it."""
        return []

    def check_file(self, name: str, text: str) -> list[str] | None:
        """What this game reads in a file, or None if it is not the game's. May refuse it."""
        return None

    @cached_property
    def commands(self) -> Mapping[str, type[Command]]:
        return by_type(*SHARED_COMMANDS, *self.own_commands)

    @cached_property
    def sections(self) -> Mapping[str, Section]:
        return {**SHARED_SECTIONS, **self.own_sections}

    def parse(self, body: Document) -> Command:
        return parse_command(self.commands, body)

    @abstractmethod
    def stage_demo(self, play: Play[S]) -> None:
        """Fill an empty campaign with characters and an opening scene, ready to roll."""

    def upgraded(self, format: int, state: Document) -> Document:
        """A stored state of this format, with the game's own part of it as the next has it."""
        return state

    def faults(self, state: S) -> Iterator[str]:
        """Each reference that points nowhere and each broken rule. An import must have none."""
        return iter(())

    def spell_out_dice(self, typed: str) -> str:
        """A free roll in the common notation. It comes in lower case, and may be in the game's."""
        return typed

    def asks(self, sight: Sight[S]) -> bool:
        """Whether the play screen waits for this viewer with something that is not a prompt."""
        return False

    def promises(self, sight: Sight[S]) -> Mapping[str, str]:
        """Those yet to be kept, by the `subject` of their events, whose kind is "promise"."""
        return {}

    def scene_offers(self, sight: Sight[S], scene: str) -> list[Offer]:
        """More that the GM can do to a prepared scene."""
        return []

    def prepared_details(self, sight: Sight[S]) -> Mapping[str, Document]:
        """What the game's `prepared.html` shows on each prepared scene's card, by scene."""
        return {}

    def scene_ending(self, sight: Sight[S]) -> list[str]:
        """The deaths and expiries that `scene_ended` would cause now."""
        return []

    def session_ending(self, sight: Sight[S]) -> list[str]:
        """What `session_ended` would take away now."""
        return []

    def session_started(self, play: Play[S]) -> None: ...

    def session_ended(self, play: Play[S]) -> None:
        """Also called as a session starts, with `in_session` false, for the time before it."""

    def scene_started(self, play: Play[S]) -> None:
        """Called before anyone has entered."""

    def scene_ended(self, play: Play[S]) -> None:
        """Called while everyone is still present, and with no scene for the time between two."""

    def entered(self, play: Play[S], who: str) -> None:
        """A character or NPC has come into the scene."""

    def left(self, play: Play[S], who: str) -> None:
        """A character or NPC has gone out of a scene that goes on."""

    def changed_side(self, play: Play[S], npc: str) -> None:
        """An NPC has become a foe, an ally or a bystander, in the scene or out of it."""

    def arrived(self, play: Play[S], character: str) -> None:
        """A character is new, or their player is back."""

    def forget(self, play: Play[S], id: str) -> None:
        """A person or a scene is about to go: drop whatever points to it."""

    def settle(self, play: Play[S]) -> None:
        """Called after every command, for what follows from the state however it came about."""
