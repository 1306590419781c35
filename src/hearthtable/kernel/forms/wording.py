"""How a form words a schema. All of it is optional: what has none is worded by its title and help.

A table's `lines` are its form, from the top. A line is a field's key, or else a sentence, in which
`{key}` is that field's clause if it is set, `{key|}` is its clause in any case, and `{key|words}`
is its bare blank, with those words while it is not set. A dotted key reaches into a table. Fields
that no line names follow the last.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from hearthtable.kernel.documents.model import Document, Model
from hearthtable.kernel.forms.shapes import Shape

Vocabulary = Mapping[Any, str]


class FieldWording(Model):
    label: str | None = None
    help: str | None = None
    # What stands in a box, or in a sentence, until there is something else.
    empty: str = ""
    # Its part of a sentence, with `{}` for the blank. `(s)` is dropped for a value of 1.
    clause: str = ""
    # How a sentence's menu offers it, if not by its clause.
    offer: str = ""
    # The vocabulary that names its values. For a text, that is all that it can be.
    words: str = ""
    # Its value when it is added. For a list, the fields of a new item.
    start: Any = None
    style: Literal["", "name", "story", "long"] = ""
    # Between a list's words.
    join: str = " or "
    # Of a list: what an item is called, and what its button says.
    noun: str = ""
    add: str = ""
    # Words or kinds that are not offered here.
    without: tuple[str | int, ...] = ()


class Group(Model):
    title: str
    help: str = ""
    lines: tuple[str, ...]
    open: bool = False


class TableWording(Model):
    # For one of a variant's tables: how it is offered, and under which heading.
    menu: str = ""
    hint: str = ""
    under: str = ""
    lines: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    # Between the clauses of a table that is part of another's sentence.
    join: str = ""
    hidden: tuple[str, ...] = ()
    # Fields that are shown when they are set, and never offered.
    omit: tuple[str, ...] = ()
    start: Document = Field(default_factory=dict)
    # In a list, it folds up to these fields. The first is its title.
    folds_to: tuple[str, ...] = ()
    fields: dict[str, Document] = Field(default_factory=dict)


class Phrasebook(Model):
    # By model, and for one of a variant's tables also by `KEY.WORD`.
    tables: dict[str, TableWording] = Field(default_factory=dict)
    # For a key in any table.
    fields: dict[str, Document] = Field(default_factory=dict)
    words: dict[str, dict[str, str]] = Field(default_factory=dict)


_PLAIN = TableWording()


@dataclass(frozen=True)
class Wording:
    book: Phrasebook = field(default_factory=Phrasebook)
    # Vocabularies of what people have named, such as a table's moves.
    names: Mapping[str, Vocabulary] = field(default_factory=dict)

    def table(self, shape: Shape, word: str = "") -> TableWording:
        tables = self.book.tables
        return tables.get(f"{shape.key}.{word}") or tables.get(shape.name, _PLAIN)

    def field(self, table: TableWording, key: str, over: Document | None = None) -> FieldWording:
        said = {**self.book.fields.get(key, {}), **table.fields.get(key, {}), **(over or {})}
        return FieldWording.model_validate(said)

    def named(self, shape: Shape, said: FieldWording) -> Vocabulary:
        """The names that people have given to its values, if they have."""
        alike = (names for names in self.names.values() if (*names,) == shape.words)
        return self.names.get(said.words or shape.names) or next(alike, {})

    def options(self, shape: Shape, said: FieldWording) -> dict[Any, str]:
        """What a value can be, with the words for each. Empty if it is typed freely."""
        words = shape.words or (range(shape.low, shape.high + 1) if shape.kind == "number" else ())
        named = self.named(shape, said)
        if not words:
            return dict(named)
        ours = self.book.words.get(said.words, {})
        return {word: named.get(word) or ours.get(str(word)) or _spaced(word) for word in words}

    def picks(self, shape: Shape, said: FieldWording) -> bool:
        """Whether it is chosen, even if there is nothing to choose from yet."""
        return shape.kind == "word" or (said.words or shape.names) in self.names

    def start(self, shape: Shape, said: FieldWording, word: str = "") -> Any:
        """The value that a field has when it is added. `word` picks one of a variant's tables."""
        if shape.kind == "variant":
            return {shape.key: word} | self._started(shape.parts[word], word)
        if shape.kind == "table":
            return self._started(shape, "") | (said.start or {})
        if shape.kind == "list":
            many = self.picks(shape.item, said)
            count = 1 if many else 0 if shape.item.kind == "variant" else shape.low
            return [self.start(shape.item, said) for _ in range(count)]
        if said.start is not None:
            return said.start
        if shape.kind == "flag":
            return not shape.default
        if shape.kind == "number":
            return min(max(shape.low, 1), shape.high)
        return next((word for word in self.options(shape, said) if word != shape.default), "")

    def _started(self, shape: Shape, word: str) -> Document:
        table = self.table(shape, word)
        return {
            key: self.start(part, self.field(table, key))
            for key, part in shape.parts.items()
            if part.required and key not in (shape.key, *table.hidden)
        } | table.start


def _spaced(word: str | int) -> str:
    return str(word).replace("-", "−") if isinstance(word, int) else word.replace("_", " ")
