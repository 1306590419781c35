"""What each {name} in the manual stands for at one table, and how it reads the rulings."""

import tomllib
from functools import cache
from importlib.resources import files

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.rulings import Rulings
from hearthtable.games.shards.content.schema import OwnRules
from hearthtable.games.shards.sheet.boons import UNTIL
from hearthtable.kernel.documents.model import Document

_OURS = Rulings()


@cache
def _phrases() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("readings.toml").read_text("utf-8"))


def placeholders(content: Content) -> Document:
    n, changed = content.numbers, changed_rulings(content)
    return {
        **n.model_dump(),
        "miss": n.partial - 1,
        "below_full": n.full - 1,
        "villains_limit": n.villain_limit or f"{n.villain_limit_each} for each",
        **content.own.stats.model_dump(),
        **{
            name: other.format(getattr(content.own.rulings, name)) if name in changed else ours
            for name, (ours, other) in _phrases().items()
        },
    }


def reading(own: OwnRules, name: str) -> str:
    """What a ruling is set to, in words."""
    value = getattr(own.rulings, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(UNTIL.get(value) or dict(own.stats).get(value, value))


def changed_rulings(content: Content) -> dict[str, str]:
    """Those that a table reads its own way, each with a sentence that says how."""

    def sentence(name: str, value: object) -> str:
        title = content.retold(str(Rulings.model_fields[name].title))
        return f"{title}." if value is True else f"{title}: {reading(content.own, name)}."

    rulings = content.own.rulings
    return {name: sentence(name, it) for name, it in rulings if it != getattr(_OURS, name)}
