"""The basic moves: one for each in rules.toml, in that order."""

from collections.abc import Mapping

from hearthtable.games.shards.content.words import MoveId
from hearthtable.games.shards.moves import ear, open_up, pressure, shut_up, strike
from hearthtable.games.shards.moves.move import Move

_WITH_CODE = (strike.MOVE, pressure.MOVE, ear.MOVE, open_up.MOVE, shut_up.MOVE)

MOVES: Mapping[MoveId, Move] = {m.id: m for m in _WITH_CODE}
