"""A table's fields as a sentence, with a blank for each that is set."""

import re
from collections.abc import Sequence
from typing import Any

from hearthtable.kernel.forms.parts import Option, Part, dotted
from hearthtable.kernel.forms.shapes import Place, Shape, value_at
from hearthtable.kernel.forms.wording import FieldWording, TableWording, Wording

# Numbers with more values than this are typed.
MOST_LISTED = 100
LEAVE_OUT = "(leave this out)"

_SLOT = re.compile(r"\{([\w.]+)(?:\|([^}]*))?\}")
_PUNCTUATION = re.compile(r"[.,:;]*")

Path = tuple[str, ...]


def slots(line: str) -> list[str]:
    return [found[1] for found in _SLOT.finditer(line)]


def is_inline(wording: Wording, shape: Shape, said: FieldWording) -> bool:
    return wording.picks(shape.item, said) if shape.kind == "list" else shape.kind != "variant"


def label_of(shape: Shape, said: FieldWording) -> str:
    return shape.title if said.label is None else said.label


def blank(wording: Wording, shape: Shape, said: FieldWording, value: Any, place: Place) -> Part:
    """The control for one value, or for a list of words."""
    many = shape.kind == "list"
    single = shape.item if many else shape
    part = Part("text", dotted(place), label_of(shape, said), value=value, shown=said.empty)
    if shape.kind == "flag":
        part.kind, part.value = "flag", shape.default if value is None else value
    elif wording.picks(single, said):
        part.kind = "many" if many else "pick"
        _list_options(wording, part, single, said, shape.default if value is None else value)
    else:
        part.kind = "number" if shape.kind == "number" else "text"
        part.style = said.style
        part.shown = said.empty or str("" if shape.default is None else shape.default)
    return part


def _list_options(
    wording: Wording, part: Part, shape: Shape, said: FieldWording, value: Any
) -> None:
    options = wording.options(shape, said)
    chosen = value if isinstance(value, list) else [] if value in (None, "") else [value]
    # What has gone since it was chosen stays in sight, for its mistake to point at.
    labels = options | {word: str(word) for word in chosen if word not in options}
    part.value = chosen if part.kind == "many" else value
    # Ticks are read from the top, so those that are chosen take their places in their own order.
    in_order = iter(dict.fromkeys(chosen))
    places = (word for word in labels if word in chosen or word not in said.without)
    offered = (next(in_order) if word in chosen else word for word in places)
    part.options = [Option(word, labels[word]) for word in offered]
    part.shown = said.join.join(labels[word] for word in chosen) or said.empty or "…"
    part.named = bool(chosen and wording.named(shape, said))


class Sentence:
    def __init__(
        self, wording: Wording, table: TableWording, value: Any, place: Place, placed: set[str]
    ) -> None:
        """`placed` are the dotted keys that the table's lines name."""
        self.wording, self.table, self.placed = wording, table, placed
        self.value, self.place = value, place
        self.offers: list[Option] = []

    def draw(self, shape: Shape, line: str, rest: Sequence[str] = ()) -> Part:
        """The clauses of `rest` go before the line's last mark."""
        body = line.rstrip(".:")
        parts: list[Part] = []
        pieces = _SLOT.split(body)
        for words, key, empty in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            parts += [_words(words), *self._reach(shape, tuple(key.split(".")), empty)]
        parts.append(_words(pieces[-1]))
        for key in rest:
            parts += self._reach(shape, (key,), None)
        parts.append(_words(line[len(body) :]))
        return Part("sentence", parts=_closed_up(parts), options=self.offers)

    def _reach(self, shape: Shape, path: Path, empty: str | None) -> list[Part]:
        table, under = self.table, ""
        for key in path[:-1]:
            under = label_of(shape.parts[key], self.wording.field(table, key))
            shape = shape.parts[key]
            table = self.wording.table(shape)
        return self._clause(shape.parts[path[-1]], table, path, empty, under)

    def _clause(
        self, shape: Shape, table: TableWording, path: Path, empty: str | None, under: str
    ) -> list[Part]:
        wording, value = self.wording, value_at(self.value, path)
        said = wording.field(table, path[-1], self.table.fields.get(dotted(path)))
        label = label_of(shape, said)
        if shape.kind == "table":
            inner = self._clauses(shape, path, said, label)
            return _within(said.clause or "{}", inner, None) if inner else []
        plain = f", {label[:1].lower()}{label[1:]}" + ("" if shape.kind == "flag" else " {}")
        clause = said.clause or ("{}" if dotted(path) in self.placed else plain)
        unset = value is None or value is False or value == []
        if unset and empty is None and not shape.required:
            if path[-1] not in table.omit and dotted(path) not in self.table.omit:
                offer = said.offer or clause.strip(",.; ").replace("{}", "…").replace("(s)", "s")
                at = dotted((*self.place, *path))
                self.offers.append(Option(at, offer, under=under))
            return []
        said.empty = empty or said.empty
        part = blank(wording, shape, said, value, (*self.place, *path))
        if part.kind == "number" and shape.high - shape.low < MOST_LISTED:
            part.kind = "pick"
            _list_options(wording, part, shape, said, shape.default if value is None else value)
        if not shape.required:
            part.action = LEAVE_OUT if empty is None else said.empty
        if part.kind == "flag":
            words = clause.lstrip(",.; ")
            part.kind, part.shown, part.options = "pick", words, [Option(True, words)]
            clause = clause[: len(clause) - len(clause.lstrip(",.; "))] + "{}"
        return _within("{}" if empty else clause, [part], part.value)

    def _clauses(self, shape: Shape, path: Path, said: FieldWording, label: str) -> list[Part]:
        table, offered = self.wording.table(shape), len(self.offers)
        clauses = [
            clause
            for key, part in shape.parts.items()
            if dotted((*path, key)) not in self.placed
            and (clause := self._clause(part, table, (*path, key), None, label))
        ]
        if shape.required and not clauses:
            at, offers = dotted((*self.place, *path)), self.offers[offered:]
            return [Part("wanted", at, label, shown=said.empty or "…", options=offers)]
        joined: list[Part] = []
        for number, clause in enumerate(clauses, 1):
            if table.join:
                clause[0].shown = clause[0].shown.lstrip(", ")
            if table.join and joined:
                joined.append(_words(table.join if number == len(clauses) else ","))
            joined += clause
        return joined


def _words(text: str) -> Part:
    return Part("words", shown=text)


def _within(clause: str, parts: list[Part], value: object) -> list[Part]:
    before, _, after = clause.partition("{}")
    return [_words(before), *parts, _words(after.replace("(s)", "" if value == 1 else "s"))]


def _closed_up(parts: list[Part]) -> list[Part]:
    """With each mark held by what it follows, and no empty words."""
    closed: list[Part] = []
    for part in parts:
        if part.kind == "words":
            part.shown = " ".join(part.shown.split())
            marks = _PUNCTUATION.match(part.shown)
            if closed and marks:
                closed[-1].then += marks[0]
                part.shown = part.shown[marks.end() :].strip()
        if part.shown or part.kind != "words":
            closed.append(part)
    return closed
