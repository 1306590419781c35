"""A document's form: its groups, fields, lists and sentences."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from hearthtable.kernel.forms.parts import Option, Part, dotted
from hearthtable.kernel.forms.sentences import Sentence, blank, is_inline, label_of, slots
from hearthtable.kernel.forms.shapes import Place, Shape
from hearthtable.kernel.forms.wording import FieldWording, Group, TableWording, Wording

_MORE = "More"


def form_of(
    wording: Wording,
    shape: Shape,
    value: Any,
    place: Place = (),
    wanted: Collection[Place] | None = None,
) -> list[Part]:
    """`shape` is a table or a variant, which `value` fits.

    With `wanted`, an item that is folded up is left empty unless it holds one of those places.
    """
    shape = shape.of(value)
    word = value.get(shape.key, "")
    table = wording.table(shape, word)
    lines = table.lines or ([f"{_offer(wording, shape, word).label}."] if word else [])
    named = [*lines, *(line for group in table.groups for line in group.lines)]
    placed = {key for line in named for key in slots(line) or [line]}
    rest = [key for key in shape.parts if key not in (*placed, *table.hidden, shape.key)]
    drawer = _Table(wording, shape, table, value, place, placed, wanted)
    if table.groups or any(shape.parts[key].topic for key in rest):
        return [*drawer.lines(lines), *map(drawer.group, _groups(shape, table, rest))]
    return drawer.lines(lines, rest)


def _groups(shape: Shape, table: TableWording, rest: Sequence[str]) -> list[Group]:
    topics = groupby(rest, lambda key: shape.parts[key].topic or _MORE)
    groups = [*table.groups, *(Group(title=title, lines=tuple(keys)) for title, keys in topics)]
    return [groups[0].model_copy(update={"open": True}), *groups[1:]]


def _offer(wording: Wording, shape: Shape, word: str) -> Option:
    table = wording.table(shape, word)
    label = table.menu or word.replace("_", " ").capitalize()
    hint = table.hint if table.menu else shape.help
    return Option(word, label, hint, table.under or _MORE)


class _Table:
    def __init__(
        self,
        wording: Wording,
        shape: Shape,
        table: TableWording,
        value: Any,
        place: Place,
        placed: set[str],
        wanted: Collection[Place] | None,
    ) -> None:
        self.wording, self.shape, self.table = wording, shape, table
        self.value, self.place, self.placed, self.wanted = value, place, placed, wanted

    def group(self, group: Group) -> Part:
        parts = self.lines(group.lines)
        return Part(
            "group", label=group.title, help=group.help, parts=parts, folds=True, open=group.open
        )

    def lines(self, lines: Sequence[str], rest: Sequence[str] = ()) -> list[Part]:
        """What no line names joins the last sentence if it can, or else comes after."""
        fields = self.shape.parts
        last = next((line for line in reversed(lines) if line not in fields), None)
        inline = [k for k in rest if last and is_inline(self.wording, fields[k], self._said(k))]
        parts = []
        for line in (*lines, *(key for key in rest if key not in inline)):
            if line in fields:
                parts.append(self._field(line))
            else:
                sentence = Sentence(self.wording, self.table, self.value, self.place, self.placed)
                parts.append(sentence.draw(self.shape, line, inline if line == last else ()))
        return parts

    def _said(self, key: str) -> FieldWording:
        return self.wording.field(self.table, key)

    def _field(self, key: str) -> Part:
        wording, shape, said = self.wording, self.shape.parts[key], self._said(key)
        value, place = self.value.get(key), (*self.place, key)
        if shape.kind == "table":
            parts = form_of(wording, shape, value or {}, place, self.wanted)
            part = Part("group", dotted(place), label_of(shape, said), parts=parts)
        elif is_inline(wording, shape, said):
            part = blank(wording, shape, said, value, place)
            part.action = "" if shape.required or shape.default is not None else part.shown
        else:
            part = _list(wording, shape, said, value or [], place, self.wanted)
        part.help = shape.help if said.help is None else said.help
        return part


def _list(
    wording: Wording,
    shape: Shape,
    said: FieldWording,
    items: Any,
    place: Place,
    wanted: Collection[Place] | None,
) -> Part:
    listed = Part("list", dotted(place), label_of(shape, said), style=said.style)
    noun = said.noun or "Item"
    for number, value in enumerate(items):
        at = (*place, number)
        item = Part("item", dotted(at), f"{noun} {number + 1}")
        if shape.item.kind in ("table", "variant"):
            if keys := wording.table(shape.item).folds_to:
                title, *gist = (value.get(key, "").strip() for key in keys)
                item.folds, item.open = True, not title
                item.label, item.shown = title or item.label, " ".join(gist)
            shut = item.folds and not item.open
            if not shut or wanted is None or any(each[: len(at)] == at for each in wanted):
                item.parts = form_of(wording, shape.item, value, at, wanted)
        else:
            item.parts = [blank(wording, shape.item, said, value, at)]
            item.parts[0].label = item.label
        listed.parts.append(item)
    if len(items) < shape.high:
        listed.action = said.add or "Add one"
    if shape.item.kind == "variant":
        listed.options = _kinds(wording, shape.item, said)
    return listed


def _kinds(wording: Wording, variant: Shape, said: FieldWording) -> list[Option]:
    """In the phrasebook's order, and then those that it lacks."""
    named = (name.partition(".") for name in wording.book.tables)
    worded = [word for key, _, word in named if key == variant.key and word in variant.parts]
    words = (word for word in dict.fromkeys([*worded, *variant.parts]) if word not in said.without)
    return [_offer(wording, variant.parts[word], word) for word in words]
