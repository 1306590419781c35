"""What this package adds to the game. Each hook runs after the game's own, but `forget` before."""

from collections.abc import Iterator, Mapping

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.state import State
from hearthtable.kernel.commands import Command
from hearthtable.kernel.game import Section

COMMANDS: tuple[type[Command], ...] = ()
SECTIONS: Mapping[str, Section] = {}


def session_started(play: Play) -> None: ...


def forget(play: Play, id: str) -> None: ...


def settle(play: Play) -> None: ...


def faults(state: State) -> Iterator[str]:
    return iter(())
