"""Things that anyone can put in the log: notes and free-form rolls."""

import re
import unicodedata
from typing import Any, Literal

from hearthtable.kernel.commands import Rolling, SeatCommand
from hearthtable.kernel.events import ShownDie
from hearthtable.kernel.model import Document, Name, Text
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.play import Play
from hearthtable.kernel.refusal import Malformed
from hearthtable.kernel.sight import Sight

MOST_DICE = 200
MOST_SIDES = 1_000

_TERM = r"(?:\d*d\d+|\d+)"
_FORMULA = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_PARTS = re.compile(r"([+-]?)(?:(\d*)d)?(\d+)")


class Note(SeatCommand):
    """Write in the log. A secret note is for its writer and the GM."""

    type: Literal["note"] = "note"
    text: Text
    secret: bool = False
    while_paused = True

    def run(self, play: Play[Any]) -> None:
        if self.secret:
            play.whisper("{}", self.text, kind="note", seat=play.actor.seat)
        else:
            play.say("{}", self.text, kind="note")


class FreeRoll(SeatCommand, Rolling):
    """Roll any dice, such as `2d6+1`."""

    type: Literal["free_roll"] = "free_roll"
    formula: Name
    secret: bool = False

    def run(self, play: Play[Any]) -> None:
        formula = unicodedata.normalize("NFKC", self.formula).lower().replace("−", "-")
        formula = re.sub(r" ?([d+-]) ?", r"\1", formula)
        dice, total = _read(formula)
        shown = []
        for sign, sides in dice:
            face = play.roll(sides)
            total += sign * face
            shown.append(ShownDie(sides=sides, face=face, mark="subtracted" if sign < 0 else ""))
        parts = (play.actor.name, formula, total)
        if self.secret:
            seat = play.actor.seat
            play.whisper("{} rolls {}: {}", *parts, kind="free_roll", dice=shown, seat=seat)
        else:
            play.say("{} rolls {}: {}", *parts, kind="free_roll", dice=shown)


def _read(formula: str) -> tuple[list[tuple[int, int]], int]:
    """The sign and sides of each die, and the sum of the plain numbers."""
    if "d" not in formula or not _FORMULA.fullmatch(formula):
        raise Malformed("bad_formula", "Write dice and numbers joined by + or -, such as 2d6+1.")
    dice: list[tuple[int, int]] = []
    flat = 0
    for term in _PARTS.finditer(formula):
        sign = -1 if term[1] == "-" else 1
        number = int(term[3])
        if term[2] is None:
            flat += sign * number
            continue
        count = int(term[2] or 1)
        if not 2 <= number <= MOST_SIDES:
            raise Malformed("bad_formula", f"A die has 2 to {MOST_SIDES} sides.")
        if not 1 <= count <= MOST_DICE - len(dice):
            raise Malformed("bad_formula", f"A roll has 1 to {MOST_DICE} dice.")
        dice += [(sign, number)] * count
    return dice, flat


def write_section(sight: Sight[Any]) -> Document:
    only = "Only for me" if sight.is_gm else f"Only for me and the {sight.game.gm_title}"
    secret = Blank("secret", only, "flag")
    formula = Blank("formula", "Dice", "name", hint="Such as 2d6+1")
    return {
        "note": sight.offer("Write a note", Note, Blank("text", "Note", "text"), secret),
        "roll": sight.offer("Roll any dice", FreeRoll, formula, secret, rolls=True),
    }
