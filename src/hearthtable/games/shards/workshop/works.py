"""What the workshop can open: a playbook, a move, a Condition, or one table of the rules.

Each is named as a page's focus is: `playbook:ID`, `copy:ID`, `move:ID`, `condition:ID`, a table
such as `stats`, or `new-playbook:N`, `new-move:N` or `new-condition:N`.
"""

import re
import tomllib
from abc import ABC, abstractmethod
from importlib.resources import files

from hearthtable.games.shards.content import built_in, overlaid_with
from hearthtable.games.shards.content.conditions import Condition
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.schema import Homebrew, OwnRules, Playbook
from hearthtable.games.shards.homebrew.fields import shaped
from hearthtable.games.shards.homebrew.loading import mistakes_in, with_definition
from hearthtable.games.shards.homebrew.mistakes import Mistake, Place
from hearthtable.games.shards.homebrew.naming import entry_id_for, id_for
from hearthtable.games.shards.homebrew.own_rules import originals, trimmed
from hearthtable.games.shards.phrasebook import shape_for, wording_for
from hearthtable.games.shards.workshop.ids import with_ids
from hearthtable.kernel.documents.model import Document, read_model
from hearthtable.kernel.forms.shapes import Shape, completed
from hearthtable.kernel.forms.wording import Wording
from hearthtable.kernel.refusal import Refusal

Definition = Playbook | OwnRules

# Those of a file of numbers that are one form each.
SETTINGS = tuple(key for key, table in built_in().own if isinstance(table, ContentModel))
_ENTRIES: dict[str, tuple[str, type[ContentModel]]] = {
    "move": ("moves", MoveRule),
    "condition": ("conditions", Condition),
}


def written(model: ContentModel) -> Document:
    return model.model_dump(mode="json", exclude_defaults=True)


class Work(ABC):
    kind: type[ContentModel]
    # Of the workshop's pages, the one that lists it.
    page: str
    noun: str

    def __init__(self, homebrew: Homebrew, key: str) -> None:
        self.homebrew, self.content, self.key = homebrew, overlaid_with(homebrew), key

    @property
    def shape(self) -> Shape:
        return shape_for(self.kind)

    def wording(self, document: Document) -> Wording:
        return wording_for(self.content, document)

    @abstractmethod
    def in_play(self) -> ContentModel | None:
        """What the table plays by now."""

    def original(self) -> ContentModel | None:
        """How it came, if it came with the game."""
        return type(self)(Homebrew(), self.key).in_play()

    def start(self) -> Document:
        standing = self.in_play()
        return written(standing) if standing else {}

    def with_ids(self, document: Document, *, unnamed: bool = False) -> Document:
        return document

    def title(self, document: Document) -> str:
        return str(document.get("name", "")).strip() or f"A new {self.noun}"

    def key_in_play(self, document: Document) -> str:
        return self.key

    def read(self, document: Document, unwritten: str = "") -> ContentModel | list[Mistake]:
        """`unwritten` stands in for the texts that it lacks."""
        whole = completed(self.shape, self.with_ids(document, unnamed=True), unwritten)
        model = shaped(self.kind, whole)
        try:
            if not isinstance(model, list):
                with_definition(self.homebrew, self.definition(model))
        except Refusal as no_room:
            return [Mistake((), no_room.message)]
        return model

    @abstractmethod
    def definition(self, model: ContentModel) -> Definition:
        """What a file would say that put it in play."""

    def mistakes(self, model: ContentModel) -> list[Mistake]:
        """What could never work. One that is elsewhere in its file has no place here."""
        found, ours = mistakes_in(self.homebrew, self.definition(model)), self.place_of(model)
        depth = len(ours)
        return [Mistake(m.place[depth:] if m.place[:depth] == ours else (), m.cause) for m in found]

    def place_of(self, model: ContentModel) -> Place:
        """Where its keys are in its file."""
        return ()


class PlaybookWork(Work):
    kind, page, noun = Playbook, "homebrew", "playbook"

    def in_play(self) -> Playbook | None:
        kind, _, id = self.key.partition(":")
        return self.content.playbooks.get(id) if kind == "playbook" else None

    def start(self) -> Document:
        kind, _, id = self.key.partition(":")
        if kind == "copy" and (book := self.content.playbooks.get(id)):
            copy = {k: v for k, v in written(book).items() if k not in ("id", "addition", "place")}
            return copy | {"name": f"{book.name[:100]} (copy)"}
        new = files(__package__).joinpath("new-playbook.toml")
        return super().start() or tomllib.loads(new.read_text(encoding="utf-8"))

    def _id(self, document: Document) -> str:
        kind, _, id = self.key.partition(":")
        return id if kind == "playbook" else id_for(self.title(document), self.content.playbooks)

    def with_ids(self, document: Document, *, unnamed: bool = False) -> Document:
        original = built_in().playbooks.get(id := self._id(document))
        fixed = {"id": id, "addition": bool(original and original.addition)}
        return with_ids(self.content, document | fixed, unnamed=unnamed)

    def key_in_play(self, document: Document) -> str:
        return f"playbook:{self._id(document)}"

    def definition(self, model: ContentModel) -> Playbook:
        assert isinstance(model, Playbook)
        return model


class EntryWork(Work):
    """A move or a Condition."""

    def __init__(self, homebrew: Homebrew, key: str) -> None:
        super().__init__(homebrew, key)
        kind, _, id = key.partition(":")
        self.word = kind.removeprefix("new-")
        self.table, self.kind = _ENTRIES[self.word]
        self.id = id if kind == self.word else ""
        self.page, self.noun = (
            ("moves", "move") if self.word == "move" else ("numbers", "Condition")
        )
        self.own: dict[str, ContentModel] = getattr(self.content.own, self.table)
        self.all = {**originals(self.table), **self.own}

    def in_play(self) -> ContentModel | None:
        return self.all.get(self.id)

    def _id(self, document: Document) -> str:
        return self.id or entry_id_for(self.title(document), self.all)

    def key_in_play(self, document: Document) -> str:
        return f"{self.word}:{self._id(document)}"

    def place_of(self, model: ContentModel) -> Place:
        return (self.table, self._id(dict(model)))

    def definition(self, model: ContentModel) -> OwnRules:
        entries = {**self.own, self._id(dict(model)): model}
        return trimmed(read_model(OwnRules, dict(self.content.own) | {self.table: entries}))

    def without(self) -> dict[str, object]:
        return {self.table: {id: entry for id, entry in self.own.items() if id != self.id}}


class SettingsWork(Work):
    page = "numbers"

    def __init__(self, homebrew: Homebrew, key: str) -> None:
        super().__init__(homebrew, key)
        self.kind = type(self.in_play())
        self.noun = str(OwnRules.model_fields[key].title)

    def in_play(self) -> ContentModel:
        table: ContentModel = getattr(self.content.own, self.key)
        return table

    def title(self, document: Document) -> str:
        return self.noun

    def place_of(self, model: ContentModel) -> Place:
        return (self.key,)

    def definition(self, model: ContentModel) -> OwnRules:
        return self.content.own.model_copy(update={self.key: model})

    def without(self) -> dict[str, object]:
        return {self.key: self.original()}


def work_of(homebrew: Homebrew, key: str) -> Work | None:
    """For any key of the right form, even if what it names is not in the campaign."""
    if key in SETTINGS:
        return SettingsWork(homebrew, key)
    named = re.fullmatch(
        r"(?:copy|(?:new-)?(playbook|move|condition)):[a-z0-9][\w-]{0,49}", key, re.A
    )
    if not named:
        return None
    return EntryWork(homebrew, key) if named[1] in _ENTRIES else PlaybookWork(homebrew, key)
