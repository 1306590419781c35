"""A Condition that an Ability or Stunt clears, of its owner's choice."""

from functools import partial
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.words import MOST_CONDITIONS, ConditionId
from hearthtable.games.shards.harm.conditions import (
    clear_condition,
    clearable,
    condition_effect,
    condition_name,
)
from hearthtable.games.shards.harm.secrecy import SecretPrompt
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import counted
from hearthtable.kernel.prompts import Option, drop_prompts


def calm(play: Play, character: Character, count: int, source: str) -> None:
    """Clear so many Conditions, asking which only if there is a choice."""
    _calm(play, character, clearable(character), count, source)


def _calm(
    play: Play, character: Character, marked: list[ConditionId], count: int, source: str
) -> None:
    if len(marked) <= count:
        for id in marked:
            clear_condition(play, character, id)
    elif count:
        play.ask(Calming(to=character.id, among=marked, left=count, source=source))


class Calming(SecretPrompt):
    kind: Literal["calming"] = "calming"
    to: Id
    # Those marked at the time, so that the question cannot be saved up for a later one.
    among: list[ConditionId] = Field(default_factory=lambda: list(built_in().rules.conditions))
    left: int = Field(ge=1, le=MOST_CONDITIONS)
    source: str

    stands_alone = True

    def marked(self, sight: Sight) -> list[ConditionId]:
        return [id for id in clearable(sight.state.characters[self.to]) if id in self.among]

    def title(self, sight: Sight) -> str:
        name = sight.state.characters[self.to].name
        return f"{name} clears {counted(self.left, 'Condition')} ({self.source}). Which?"

    def options(self, sight: Sight) -> list[Option]:
        return [
            Option(
                f"clear_{id}",
                f"Clear {condition_name(sight, id)}",
                partial(self._clear, id),
                f"No more {condition_effect(sight, id)}",
            )
            for id in self.marked(sight)
        ]

    def _clear(self, id: ConditionId, play: Play, _: Document) -> None:
        character = play.state.characters[self.to]
        clear_condition(play, character, id)
        _calm(play, character, self.marked(play), self.left - 1, self.source)


def drop_needless_calming(play: Play) -> None:
    drop_prompts(play, lambda p: isinstance(p, Calming) and not p.marked(play))
