"""Lines of the log. An event fixes who may read it, and in which words, when it is written."""

from dataclasses import dataclass
from typing import Literal, LiteralString

from pydantic import Field, JsonValue

from hearthtable.kernel.model import Id, Model

Tone = Literal["good", "mixed", "bad"]


class ShownDie(Model):
    sides: int
    face: int
    label: str = ""
    mark: Literal["", "discarded", "subtracted", "success", "failure"] = ""


class Outcome(Model):
    word: str
    tone: Tone


class Wording(Model):
    text: str
    dice: list[ShownDie] = Field(default_factory=list)
    outcome: Outcome | None = None
    physical: bool = False


class Event(Model):
    # The recap picks by kind: roll, change, note, scene, session, relationship, advance, death...
    kind: Id
    gm: Wording
    players: Wording | None = None
    # Narrows the players' wording to this one seat.
    seat: Id | None = None
    about: list[Id] = Field(default_factory=list)
    # For the game's own statistics; never part of a view.
    facts: dict[str, JsonValue] = Field(default_factory=dict)


class Masked:
    """Something that reads differently for the GM and for players."""

    def told(self, gm: bool) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Secret(Masked):
    gm: str
    players: str = ""

    def told(self, gm: bool) -> str:
        return self.gm if gm else self.players


def tell(gm: bool, template: LiteralString, *parts: object) -> str:
    """Fill each `{}` with a part. The template is a literal, so users' text is never parsed."""
    return template.format(*(p.told(gm) if isinstance(p, Masked) else p for p in parts))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
