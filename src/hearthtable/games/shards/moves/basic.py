"""The moves that have code of their own, and finding any move by its id."""

from collections.abc import Mapping

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content.words import MoveId
from hearthtable.games.shards.moves import ear, open_up, pressure, shut_up, strike
from hearthtable.games.shards.moves.move import Move
from hearthtable.games.shards.sheet.repertoire import rule_of

_WITH_CODE = (strike.MOVE, pressure.MOVE, ear.MOVE, open_up.MOVE, shut_up.MOVE)

MOVES: Mapping[MoveId, Move] = {move.id: move for move in _WITH_CODE}


def move_of(sight: Sight, id: MoveId) -> Move:
    """Any move at the table, which is refused if there is none with that id."""
    return MOVES.get(id) or Move(id, rule_of(sight, id).aim)


def trades_blows(id: MoveId) -> bool:
    return id in MOVES and MOVES[id].trades_blows
