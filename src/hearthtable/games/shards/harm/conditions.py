"""Conditions: marking them, and clearing them."""

from collections.abc import Iterable
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import Content, built_in, content_of
from hearthtable.games.shards.content.words import ConditionId
from hearthtable.games.shards.sheet.circumstances import require_able
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.kernel.commands import CharacterCommand
from hearthtable.kernel.documents.model import OptionalShortText
from hearthtable.kernel.offers import Choice
from hearthtable.kernel.refusal import Refusal


def free_conditions(sight: Sight, character: Character) -> list[ConditionId]:
    """Those that are neither marked nor locked."""
    ids = content_of(sight.state).rules.conditions
    return [id for id in ids if id not in character.conditions and id not in character.locks]


def conditions_on(person: Person) -> list[ConditionId]:
    """Those that are marked or locked."""
    return [*person.conditions, *(person.locks if isinstance(person, Character) else ())]


def drop_unknown_conditions(content: Content, person: Person) -> list[ConditionId]:
    """Rub out those that a table does not play with, and return them."""
    unknown = [id for id in conditions_on(person) if id not in content.rules.conditions]
    person.conditions = [id for id in person.conditions if id not in unknown]
    if isinstance(person, Character):
        person.lasting = [id for id in person.lasting if id not in unknown]
        person.locks = {id: used for id, used in person.locks.items() if id not in unknown}
    return unknown


def clearable(character: Character) -> list[ConditionId]:
    return [id for id in character.conditions if id not in character.lasting]


def condition_name(sight: Sight, id: ConditionId) -> str:
    return sight.find(content_of(sight.state).rules.conditions, id, "Condition").name


def condition_key(id: ConditionId) -> str:
    """Its id among a hit's answers, a sheet's values and an NPC's Aspects.

    An added one may be called anything, such as Cold, so it is set apart from the others there.
    """
    return id if id in built_in().rules.conditions else f"condition:{id}"


def condition_effect(sight: Sight, id: ConditionId) -> str:
    return penalty_text(content_of(sight.state), id)


def penalty_text(content: Content, id: ConditionId) -> str:
    move = content.rules.moves[content.rules.conditions[id].move]
    return (
        "no penalty" if move.off else f"−{content.numbers.condition_penalty} to {move.short_name}"
    )


def condition_choices(sight: Sight, ids: Iterable[ConditionId]) -> list[Choice]:
    return [Choice(id, condition_name(sight, id), condition_effect(sight, id)) for id in ids]


def mark_condition(play: Play, character: Character, id: ConditionId) -> None:
    name = condition_name(play, id)
    if id not in free_conditions(play, character):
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
