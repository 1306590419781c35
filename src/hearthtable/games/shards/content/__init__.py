"""Playbooks, moves and numbers, as data. Every rule reads them through `content_of`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from hearthtable.games.shards.content.schema import Feature, Numbers, Playbook, Rules

if TYPE_CHECKING:
    from hearthtable.games.shards.state import State

RULES_FILE = "rules.toml"


@dataclass(frozen=True)
class Content:
    rules: Rules
    numbers: Numbers
    # Also those that are switched off, which existing characters may still use.
    playbooks: Mapping[str, Playbook]
    # Every Ability and Stunt, by id.
    features: Mapping[str, Feature]
    additions: bool = True

    def offered_playbooks(self) -> list[Playbook]:
        return [book for book in self.playbooks.values() if self.additions or not book.addition]


def _content(
    rules: Rules, numbers: Numbers, playbooks: Mapping[str, Playbook], additions: bool
) -> Content:
    features = {feature.id: feature for book in playbooks.values() for feature in book.features()}
    return Content(rules, numbers, playbooks, features, additions)


@cache
def built_in() -> Content:
    documents = {
        file.name: tomllib.loads(file.read_text(encoding="utf-8"))
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
    }
    rules = Rules.model_validate(documents.pop(RULES_FILE))
    books = sorted(map(Playbook.model_validate, documents.values()), key=lambda book: book.place)
    return _content(rules, rules.numbers, {book.id: book for book in books}, additions=True)


def content_of(state: "State") -> Content:
    """The built-in content, overlaid with the campaign's own."""
    base, own = built_in(), state.homebrew
    if own.additions and not own.playbooks and own.numbers is None:
        return base
    playbooks = {**base.playbooks, **own.playbooks}
    return _content(base.rules, own.numbers or base.numbers, playbooks, own.additions)
