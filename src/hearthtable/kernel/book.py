"""A game's rules as data: chapters of passages, which pages, paper and docs/ all draw.

Links name a chapter as `CHAPTER` and a block as `CHAPTER.BLOCK`, so an id outlasts any rewording.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import ShownDie, Tone


@dataclass(frozen=True)
class Passage:
    kind: ClassVar[str] = "passage"
    id: str
    text: str
    term: str = ""
    ours: bool = False
    # How a table's house rules bear on it.
    tag: str = ""
    # Fiction, a worked example, or what a roll of that tone brings.
    look: Literal["", "story", "example"] | Tone = ""
    dice: Sequence[ShownDie] = ()


@dataclass(frozen=True)
class Heading:
    kind: ClassVar[str] = "heading"
    id: str
    text: str
    ours: bool = False


@dataclass(frozen=True)
class Items:
    kind: ClassVar[str] = "items"
    id: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Table:
    kind: ClassVar[str] = "table"
    id: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Passage | Heading | Items | Table


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    blocks: Sequence[Block]
    # "our addition" or "homebrew", for what is not the game's own.
    label: str = ""
    # For the contents: what it answers, and the heading that it is listed under.
    summary: str = ""
    part: str = ""

    def anchor(self, block: Block) -> str:
        return f"{self.id}.{block.id}"


@dataclass(frozen=True)
class Crest:
    address: str
    dye: int


@dataclass(frozen=True)
class Volume:
    """The rules with all that makes a book of them. Pictures are given by their addresses."""

    title: str
    pitch: str
    author: str
    version: str
    # Whose work it is, for the back of the cover.
    credits: Sequence[str]
    cover: str
    chapters: Sequence[Chapter]
    # By part, and by chapter. A chapter with a crest has pages of its own.
    banners: Mapping[str, str] = field(default_factory=dict)
    crests: Mapping[str, Crest] = field(default_factory=dict)
    # To print and lay on the table: the rules at a glance, and blank sheets, each with a `title`
    # and the id of the `chapter` whose crest it bears.
    reference: Sequence[Chapter] = ()
    sheets: Sequence[Document] = ()
    # The typst module whose `sheet` draws one, from the root of the package.
    sheet_layout: str = ""


@dataclass(frozen=True)
class Wording:
    """What can be rewritten of a chapter or a block. A list's text has an item on each line."""

    id: str
    kind: str
    # The chapter's title, and the heading that it is under.
    place: Sequence[str]
    # A passage's term or a chapter's title, whose id is `name_id`.
    name: str
    text: str

    @property
    def title(self) -> str:
        return " · ".join(filter(None, [*self.place, self.name]))


def name_id(id: str) -> str:
    return f"{id}.name"


def wordings(book: Sequence[Chapter]) -> Iterator[Wording]:
    """Tables have none, since they are worked out."""
    for chapter in book:
        yield Wording(chapter.id, "chapter", (), chapter.title, chapter.summary)
        place: tuple[str, ...] = (chapter.title,)
        for block in chapter.blocks:
            id = chapter.anchor(block)
            match block:
                case Heading():
                    place = (chapter.title, block.text)
                    yield Wording(id, block.kind, place, "", block.text)
                case Passage():
                    yield Wording(id, block.kind, place, block.term, block.text)
                case Items():
                    yield Wording(id, block.kind, place, "", "\n".join(block.lines))


def reworded(book: Sequence[Chapter], words: Mapping[str, str]) -> list[Chapter]:
    """With `words`, by the ids of `wordings`, in place of what was there."""

    def line(id: str, old: str) -> str:
        return " ".join(words.get(id, old).split())

    def anew(id: str, block: Block) -> Block:
        match block:
            case Heading() if id in words:
                return replace(block, text=line(id, ""))
            case Passage() if id in words or name_id(id) in words:
                term = line(name_id(id), block.term)
                # An example's dice would not be those of another story.
                dice = () if id in words else block.dice
                return replace(block, term=term, text=words.get(id, block.text), dice=dice)
            case Items() if id in words:
                return replace(block, lines=[*filter(None, map(str.strip, words[id].split("\n")))])
        return block

    return [
        replace(
            chapter,
            title=line(name_id(chapter.id), chapter.title),
            summary=line(chapter.id, chapter.summary),
            blocks=[anew(chapter.anchor(block), block) for block in chapter.blocks],
        )
        for chapter in book
    ]


def excerpt(book: Sequence[Chapter], names: Sequence[str]) -> list[Chapter]:
    """What each name covers, in turn. `moves.strike` also covers `moves.strike.full`."""

    def covered(chapter: Chapter, name: str) -> list[Block]:
        return [b for b in chapter.blocks if f"{chapter.anchor(b)}.".startswith(f"{name}.")]

    chapters = {chapter.id: chapter for chapter in book}
    named = ((chapters.get(name.partition(".")[0]), name) for name in dict.fromkeys(names))
    return [
        replace(chapter, blocks=blocks)
        for chapter, name in named
        if chapter and (blocks := covered(chapter, name))
    ]
