"""The games that a table can play. Each is a folder here whose `game` module has a `GAME`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from hearthtable.kernel.game import Game


@cache
def all_games() -> Mapping[str, Game[Any]]:
    folders = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    games = (importlib.import_module(f"{__name__}.{folder}.game").GAME for folder in folders)
    return {game.id: game for game in sorted(games, key=lambda game: game.place)}
