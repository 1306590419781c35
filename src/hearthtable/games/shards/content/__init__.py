"""Playbooks, moves and numbers, as data. Every rule reads them through `content_of`."""

import hashlib
import json
import tomllib
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from hearthtable.games.shards.aliases import Sight, State
from hearthtable.games.shards.content.moves import MoveRule, with_new_names
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.rulings import Rulings
from hearthtable.games.shards.content.schema import (
    DemonLord,
    Feature,
    Homebrew,
    OwnRules,
    Playbook,
    Rules,
)
from hearthtable.games.shards.content.words import MoveId, Stat

RULES_FILE = "rules.toml"
DEMON_LORD_FILE = "demon-lord.toml"

_OURS = "our addition"


def unmarked(title: str) -> str:
    """For the middle of play, where it does not matter that a playbook is ours."""
    return title.replace(f" ({_OURS})", "")


@dataclass(frozen=True)
class Content:
    # With the table's own moves, also those that are switched off, and the Conditions in use.
    rules: Rules
    # What the table has changed of them.
    own: OwnRules
    numbers: Numbers
    # Also those that are switched off, which existing characters may still use.
    playbooks: Mapping[str, Playbook]
    # Every Ability and Stunt, by id.
    features: Mapping[str, Feature]
    additions: bool = True

    @cached_property
    def digest(self) -> str:
        """Of what is not built in, however its files were written."""
        base = built_in()
        own = {
            id: part.model_dump(mode="json", exclude_defaults=True)
            for id, part in [("", self.own), *self.playbooks.items()]
            if part is not base.playbooks.get(id, base.own)
        }
        written = json.dumps([own, self.additions], sort_keys=True)
        return hashlib.blake2b(written.encode(), digest_size=8).hexdigest()

    def stat_name(self, stat: Stat) -> str:
        return str(getattr(self.own.stats, stat))

    @property
    def most_shards_in_use(self) -> int:
        """Each locks a Condition."""
        return min(self.own.rulings.most_shards_in_use, len(self.rules.conditions))

    def offered_playbooks(self) -> list[Playbook]:
        return [book for book in self.playbooks.values() if self.additions or not book.addition]

    @property
    def demon_lord(self) -> DemonLord | None:
        return _demon_lord() if self.additions else None

    def label(self, book: Playbook) -> str:
        """How a playbook is marked wherever it shows, if it is not the draft's own."""
        if book is not built_in().playbooks.get(book.id):
            return "homebrew"
        return _OURS if book.addition else ""

    def titled(self, book: Playbook) -> str:
        label = self.label(book)
        return f"{book.name} ({label})" if label else book.name

    def moves_on(self) -> dict[MoveId, MoveRule]:
        """Those that someone can roll."""
        return {
            id: move
            for id, move in self.rules.moves.items()
            if not move.off and (move.playbook is None or move.playbook in self.playbooks)
        }

    def moves_for(self, playbook: str | None) -> dict[MoveId, MoveRule]:
        """Those that a playbook's characters can roll. With None, those that everyone can."""
        return {id: move for id, move in self.rules.moves.items() if move.is_for(playbook)}

    def retold(self, text: str, written: Callable[[str], str] = str) -> str:
        """A text that names moves as the draft does, with the names that this table gave them."""
        return with_new_names(text, built_in().rules.moves, self.own.moves, written)

    def source_of(self, feature: str) -> Playbook:
        books = self.playbooks.values()
        return next(book for book in books if any(f.id == feature for f in book.features()))


@cache
def _demon_lord() -> DemonLord:
    text = files(__name__).joinpath(DEMON_LORD_FILE).read_text(encoding="utf-8")
    return DemonLord.model_validate(tomllib.loads(text))


def _features(playbooks: Mapping[str, Playbook]) -> dict[str, Feature]:
    return {feature.id: feature for book in playbooks.values() for feature in book.features()}


@cache
def built_in() -> Content:
    documents = {
        file.name: tomllib.loads(file.read_text(encoding="utf-8"))
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml") and file.name != DEMON_LORD_FILE
    }
    rules = Rules.model_validate(documents.pop(RULES_FILE))
    books = sorted(map(Playbook.model_validate, documents.values()), key=lambda book: book.place)
    playbooks = {book.id: book for book in books}
    return Content(
        rules, OwnRules(numbers=rules.numbers), rules.numbers, playbooks, _features(playbooks)
    )


def content_of(state: State) -> Content:
    return overlaid_with(state.homebrew)


def rulings_of(sight: Sight) -> Rulings:
    return (sight.state.homebrew.rules or built_in().own).rulings


# By the identity of a homebrew, for as long as that lasts. Every rule asks for its content.
_overlays: dict[int, Content] = {}


def overlaid_with(own: Homebrew) -> Content:
    """The built-in content, overlaid with a campaign's own."""
    if own.additions and not own.playbooks and own.rules is None:
        return built_in()
    if id(own) not in _overlays:
        _overlays[id(own)] = _overlay(built_in(), own)
        weakref.finalize(own, _overlays.pop, id(own), None)
    return _overlays[id(own)]


def _overlay(base: Content, own: Homebrew) -> Content:
    playbooks = {**base.playbooks, **own.playbooks}
    changed, rules = own.rules or base.own, base.rules
    if changed.moves:
        rules = rules.model_copy(update={"moves": rules.moves | changed.moves})
    if changed.conditions:
        used = {id: c for id, c in (rules.conditions | changed.conditions).items() if not c.off}
        rules = rules.model_copy(update={"conditions": used})
    return Content(rules, changed, changed.numbers, playbooks, _features(playbooks), own.additions)
