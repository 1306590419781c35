"""What an adventure holds, and how its parts point to one another."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import Field

from hearthtable.kernel.documents.mentions import Addressed, Mention, mentions_in, rewritten
from hearthtable.kernel.documents.model import Model, Name, OptionalShortText
from hearthtable.kernel.game import Game
from hearthtable.kernel.people.kits import Handle, NpcKit, Pictured, SceneKit
from hearthtable.kernel.stage.clocks import USUAL_SEGMENTS
from hearthtable.kernel.state import Segments
from hearthtable.store.records import Developed
from hearthtable.table.keeping.envelope import Head
from hearthtable.table.limits import MB
from hearthtable.table.notebook.pages import PageText

FILE_LIMIT = 64 * MB
# Everything but its pictures.
WORDS_LIMIT = 2 * MB
MOST = {"pages": 500, "scenes": 200, "npcs": 500, "clocks": 200, "pictures": 200}
# In a text, where a picture was that did not come along.
LEFT_OUT = "left-out"

N = TypeVar("N", bound=NpcKit)
S = TypeVar("S", bound=SceneKit)


class PageKit(Model):
    title: Name
    pinned: bool = False
    picture: Pictured = None
    text: PageText = ""


class ClockKit(Model):
    name: Name
    segments: Segments = USUAL_SEGMENTS
    open: bool = False
    scene: Handle | None = None


Illustrated = PageKit | SceneKit | NpcKit


class Parts(Head, Generic[N, S]):
    title: Name
    pitch: OptionalShortText = ""
    start: Handle | None = None
    pages: dict[Handle, PageKit] = Field(default_factory=dict)
    scenes: dict[Handle, S] = Field(default_factory=dict)
    npcs: dict[Handle, N] = Field(default_factory=dict)
    clocks: dict[Handle, ClockKit] = Field(default_factory=dict)

    def illustrated(self) -> Iterator[tuple[str, Illustrated]]:
        """Each part that can have a picture and Markdown, after its place."""
        for kind in ("pages", "scenes", "npcs"):
            for handle, part in getattr(self, kind).items():
                yield f"{kind}.{handle}", part

    def first_page(self) -> str | None:
        pinned = (handle for handle, page in self.pages.items() if page.pinned)
        return self.start or next(pinned, None) or next(iter(self.pages), None)

    def is_empty(self) -> bool:
        return not (self.pages or self.scenes or self.npcs or self.clocks)

    def texts(self) -> Iterator[str]:
        return (text for _, part in self.illustrated() for text in _markdown(part).values())

    def reword(self, change: Callable[[str], str]) -> None:
        for _, part in self.illustrated():
            for field, text in _markdown(part).items():
                setattr(part, field, change(text))

    def rewrite(self, change: Callable[[Mention], Mention]) -> None:
        self.reword(lambda text: rewritten(text, change))

    def rename_pictures(self, names: Mapping[str, str]) -> None:
        """Any other is taken off."""

        def renamed(mention: Mention) -> Mention:
            if isinstance(mention, Addressed) and mention.picture:
                return Addressed.of_picture(names.get(mention.picture, LEFT_OUT), mention.words)
            return mention

        self.rewrite(renamed)
        for _, part in self.illustrated():
            if part.picture and part.picture.id in names:
                part.picture.id = names[part.picture.id]
            else:
                part.picture = None


AnyParts = Parts[Any, Any]


@cache
def parts_of(game: Game[Any]) -> type[AnyParts]:
    return Parts[game.transfer.npc_kit, game.transfer.scene_kit]  # type: ignore[name-defined]


@dataclass(frozen=True)
class Adventure:
    game: Game[Any]
    parts: AnyParts
    pictures: Mapping[str, Developed]


def name_in(part: Illustrated) -> str:
    return part.title if isinstance(part, PageKit) else part.name


def _markdown(part: Illustrated) -> dict[str, str]:
    return {field: text for field, text in part if field in ("text", "note")}


def mentions_of(part: Illustrated) -> list[Mention]:
    return [mention for text in _markdown(part).values() for mention in mentions_in(text)]
