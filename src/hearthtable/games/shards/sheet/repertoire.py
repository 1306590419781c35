"""Which moves there are at a table, and who can roll each."""

from hearthtable.games.shards.aliases import Sight, State
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.words import MoveId
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.refusal import Missing


def find_rule(state: State, id: MoveId) -> MoveRule | None:
    """A move of the rules, on or off, or else a one-off."""
    if rule := content_of(state).rules.moves.get(id):
        return rule
    return state.one_offs[id].rule if id in state.one_offs else None


def rule_of(sight: Sight, id: MoveId) -> MoveRule:
    if rule := find_rule(sight.state, id):
        return rule
    known = ", ".join(content_of(sight.state).moves_on())
    raise Missing("not_found", f"There is no move “{id}” at this table. Its moves are: {known}.")


def as_it_came(id: MoveId) -> MoveRule | None:
    return built_in().rules.moves.get(id)


def bands_of(sight: Sight, id: MoveId) -> Numbers:
    """The table's numbers, with the totals that this move needs."""
    return rule_of(sight, id).banded(content_of(sight.state).numbers)


def moves_of(sight: Sight, character: Character) -> dict[MoveId, MoveRule]:
    """One-offs come first, since each is about what is happening now."""
    one_offs = sight.state.one_offs.items()
    passing = {id: one.rule for id, one in one_offs if one.is_for(character.id)}
    return passing | content_of(sight.state).moves_for(character.playbook)
