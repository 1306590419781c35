"""Conditions: marking them, and clearing them."""

from collections.abc import Iterable
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import CONDITIONS, ConditionId
from hearthtable.games.shards.sheet.circumstances import require_able
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.commands import CharacterCommand
from hearthtable.kernel.documents.model import OptionalShortText
from hearthtable.kernel.offers import Choice
from hearthtable.kernel.refusal import Refusal


def free_conditions(character: Character) -> list[ConditionId]:
    """Those that are neither marked nor locked."""
    return [id for id in CONDITIONS if id not in character.conditions and id not in character.locks]


def clearable(character: Character) -> list[ConditionId]:
    return [id for id in character.conditions if id not in character.lasting]


def condition_name(sight: Sight, id: ConditionId) -> str:
    return content_of(sight.state).rules.conditions[id].name


def condition_effect(sight: Sight, id: ConditionId) -> str:
    content = content_of(sight.state)
    move = content.rules.moves[content.rules.conditions[id].move]
    return f"−{content.numbers.condition_penalty} to {move.short_name}"


def condition_choices(sight: Sight, ids: Iterable[ConditionId]) -> list[Choice]:
    return [Choice(id, condition_name(sight, id), condition_effect(sight, id)) for id in ids]


def mark_condition(play: Play, character: Character, id: ConditionId) -> None:
    name = condition_name(play, id)
    if id not in free_conditions(character):
        raise Refusal("no_condition", f"{name} is already marked or locked.")
    character.conditions.append(id)
    marked = play.say("{} is {}: {}.", character, name, condition_effect(play, id))
    marked.narrate("{} is {}.", character, name)


def clear_condition(play: Play, character: Character, id: ConditionId, how: str = "") -> None:
    character.conditions.remove(id)
    play.say("{} is no longer {}.{}", character, condition_name(play, id), how and f" {how}")


class ClearCondition(CharacterCommand):
    """Clear a Condition by acting it out."""

    type: Literal["clear_condition"] = "clear_condition"
    condition: ConditionId
    text: OptionalShortText = ""

    def check(self, sight: Sight) -> None:
        character, name = (
            sight.state.characters[self.character],
            condition_name(sight, self.condition),
        )
        require_able(sight, character)
        if self.condition not in character.conditions:
            raise Refusal("not_marked", f"{character.name} is not {name}.")
        if self.condition in character.lasting:
            raise Refusal("lasting", f"{name} cannot be cleared before this scene ends.")

    def run(self, play: Play) -> None:
        clear_condition(play, play.state.characters[self.character], self.condition, self.text)
