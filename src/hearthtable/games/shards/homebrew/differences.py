"""What differs between the rules of two tables, part by part. It follows the content's schema."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hearthtable.games.shards.book import manual
from hearthtable.games.shards.book.own_words import in_own_words, own_words
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.schema import Advance, Feature, OwnRules
from hearthtable.games.shards.content.words import in_sentences
from hearthtable.games.shards.gm.world import HOUSE_RULES
from hearthtable.games.shards.homebrew.passage_checks import passage_called
from hearthtable.games.shards.phrasebook import in_words, said_back, shape_for, wording_for
from hearthtable.games.shards.state import State
from hearthtable.kernel.book import name_id, wordings
from hearthtable.kernel.forms.drawing import form_of
from hearthtable.kernel.forms.parts import Part
from hearthtable.kernel.forms.wording import Wording
from hearthtable.kernel.versions import Changed, Difference, Fate

# What a thing is known by is in its heading.
_UNSAID = ("id", "addition")


def _is_list_by_id(value: object) -> bool:
    return isinstance(value, tuple) and any(isinstance(item, Feature | Advance) for item in value)


def _called(model: Any) -> str:
    return str(getattr(model, "name", None) or model.text)


@dataclass(frozen=True)
class _Side:
    """One table's rules, which put their own values in the words of the workshop's forms."""

    content: Content

    @cached_property
    def _wording(self) -> Wording:
        return wording_for(self.content)

    def _model(self, model: ContentModel) -> str:
        value = model.model_dump(mode="json", exclude_defaults=True)
        if value.keys() & {"effect", "gain", "give"}:
            return in_words(self.content, model)
        parts = form_of(self._wording, shape_for(type(model)), value)
        if sentences := said_back(Part("item", parts=parts)):
            return in_sentences(value.get("text", ""), sentences)
        return " · ".join(line for key in value for line in self.lines(model, key))

    def lines(self, model: ContentModel | None, key: str) -> list[str]:
        """A field's value, or one line for each in a list of tables."""
        if (
            isinstance(model, MoveRule)
            and key in ("partial_at", "full_at")
            and not dict(model)[key]
        ):
            return [f"the usual {getattr(self.content.numbers, key.removesuffix('_at'))}"]
        if isinstance(model, MoveRule) and key == "short":
            return [model.short_name]
        if model is None or (value := getattr(model, key)) is None:
            return []
        items, shape = value if isinstance(value, tuple) else [value], shape_for(type(model))
        if any(isinstance(item, ContentModel) for item in items):
            return [*map(self._model, items)]
        if isinstance(value, bool):
            return ["Yes" if value else "No"]
        field, said = shape.parts[key], self._wording.field(self._wording.table(shape), key)
        names = self._wording.options(field.item if field.kind == "list" else field, said)
        return [", ".join(names.get(item) or str(item) for item in items)]


def _unshared(was: list[str], now: list[str]) -> tuple[str, str]:
    """Without the lines that both have, unless only their order differs."""
    own = [line for line in was if line not in now], [line for line in now if line not in was]
    before, after = own if any(own) else (was, now)
    return "\n".join(before), "\n".join(after)


@dataclass(frozen=True)
class _Comparison:
    old: _Side
    new: _Side

    def fields(self, was: Any, now: Any, within: str = "") -> Iterator[Changed]:
        """Of two models of one kind, either of which may be missing."""
        for key, field in type(now or was).model_fields.items():
            before, after = (getattr(side, key, field.default) for side in (was, now))
            if before == after or key in _UNSAID or (key == "name" and not (was and now)):
                continue
            if _is_list_by_id(before) or _is_list_by_id(after):
                yield from self._list(str(field.title), was and before, now and after)
            elif (
                isinstance(before, ContentModel) and isinstance(after, ContentModel) and was and now
            ):
                yield from self.fields(before, after, f"{within}{field.title} · ")
            else:
                lines = self.old.lines(was, key), self.new.lines(now, key)
                yield Changed(f"{within}{field.title}", *_unshared(*lines))

    def _list(
        self, title: str, was: Sequence[Any] | None, now: Sequence[Any] | None
    ) -> Iterator[Changed]:
        before, after = ({item.id: item for item in side or ()} for side in (was, now))
        for id, item in (before | after).items():
            if id in before and id in after:
                yield from self.fields(before[id], item, f"{_called(item)} · ")
            else:
                words = ": ".join(dict.fromkeys([_called(item), item.text]))
                yield Changed(title, *(("", words) if id in after else (words, "")))
        if [id for id in before if id in after] != [id for id in after if id in before]:
            orders = (", ".join(map(_called, side.values())) for side in (before, after))
            yield Changed(f"{title} · Order", *orders)

    def entries(
        self, kind: str, was: Mapping[str, Any], now: Mapping[str, Any]
    ) -> Iterator[Difference]:
        for id, entry in {**was, **now}.items():
            fate: Fate = "" if id in was and id in now else "new" if id in now else "gone"
            yield Difference(entry.name, [*self.fields(was.get(id), now.get(id))], kind, fate)


def _as_read(state: State) -> dict[str, tuple[str, str]]:
    """Whatever can be rewritten, by id: what it is called, and its words at that table."""
    content = content_of(state)
    read = {id: (passage_called(id), text) for id, text in own_words(content).items()}
    book = [*manual.rules(content, state.house_rules), *manual.playbooks(content)]
    for each in wordings(in_own_words(content, book)):
        read[each.id] = each.title, each.text
        read[name_id(each.id)] = f"{each.title} · Name", each.name
    return read


def _passages(old: State, new: State) -> Iterator[Changed]:
    was, now = (content_of(state).own.passages for state in (old, new))
    if ids := [id for id in was | now if was.get(id) != now.get(id)]:
        before, after = _as_read(old), _as_read(new)
        for id in ids:
            texts = (side[id][1] if id in side else "" for side in (before, after))
            yield Changed((after | before)[id][0], *texts)


def _switches(old: State, new: State) -> Iterator[Changed]:
    def switches(state: State) -> dict[str, bool]:
        house = {words: getattr(state.house_rules, rule) for rule, words in HOUSE_RULES.items()}
        return {"Our additions": state.homebrew.additions, **house}

    was = switches(old)
    for what, on in switches(new).items():
        if on != was[what]:
            yield Changed(what, *(("Off", "On") if on else ("On", "Off")))


def differences(old: State, new: State) -> list[Difference]:
    was, now = content_of(old), content_of(new)
    comparison = _Comparison(_Side(was), _Side(now))
    settings = (
        Difference(
            str(OwnRules.model_fields[key].title),
            [*comparison.fields(getattr(was.own, key), table)],
        )
        for key, table in now.own
        if isinstance(table, ContentModel)
    )
    found = [
        *settings,
        *comparison.entries("Move", was.rules.moves, now.rules.moves),
        *comparison.entries("Condition", was.rules.conditions, now.rules.conditions),
        *comparison.entries("Playbook", was.playbooks, now.playbooks),
        Difference("The book’s words", [*_passages(old, new)]),
        Difference("House rules", [*_switches(old, new)]),
    ]
    return [difference for difference in found if difference.changes]
