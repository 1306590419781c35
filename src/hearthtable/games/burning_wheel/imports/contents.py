"""What was made of a character file, and the care with which its fields are read."""

from dataclasses import dataclass, field
from itertools import chain, count
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from hearthtable.games.burning_wheel.dice.shades import Shade, read_shade
from hearthtable.games.burning_wheel.pasting.account import (
    ability_parts,
    derived_figures,
    entry_parts,
    gear_parts,
    told,
)
from hearthtable.games.burning_wheel.sheet.abilities import STANDARD, Ability, is_training
from hearthtable.games.burning_wheel.sheet.armor import Armor
from hearthtable.games.burning_wheel.sheet.equipment import Kit, equip, held_with
from hearthtable.games.burning_wheel.sheet.sheet import (
    MOST_ABILITIES,
    MOST_ENTRIES,
    Entry,
    EntryKind,
    Sheet,
)
from hearthtable.games.burning_wheel.sheet.wounds import condition
from hearthtable.kernel.documents.mistakes import explain
from hearthtable.kernel.documents.model import (
    NAME_LIMIT,
    SHORT_TEXT_LIMIT,
    TEXT_LIMIT,
    Model,
    Name,
    folded,
    tidy_short_text,
    tidy_text,
)
from hearthtable.kernel.refusal import Malformed

Word = Annotated[str, BeforeValidator(lambda v: folded(v).rstrip(".") if isinstance(v, str) else v)]
Words = Annotated[
    str, BeforeValidator(lambda v: f"{v}".removesuffix(".0") if type(v) in (int, float) else v)
]
FileShade = Annotated[Shade, BeforeValidator(read_shade)]

F = TypeVar("F", bound=BaseModel)


class Foreign(BaseModel):
    """Another tool's record. Unknown keys are passed over, and null or blank means absent."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        # Booleans become text, which pydantic accepts for a flag and refuses for a number.
        tidy = {k: str(v) if isinstance(v, bool) else tidy_text(v) for k, v in given.items()}
        return {key: value for key, value in tidy.items() if value not in (None, "")}


def parse(kind: type[F], given: object, where: str = "") -> F:
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        raise Malformed("bad_file", f"{where}{explain(error)}") from error


class _Flag(Foreign):
    on: bool = False


def _is_flag(given: object) -> bool:
    try:
        _Flag.model_validate({"on": given})
    except ValidationError:
        return False
    return True


def qualified(text: str, *marks: str) -> str:
    said = ", ".join(filter(None, marks))
    return f"{text} ({said})" if said else text


class Unrooted(Model):
    """A Charred skill, whose exponent cannot be known without its root."""

    name: Name
    points: int = Field(ge=1, le=99)


@dataclass
class Contents:
    tool: str
    # Its own id, and those of its parts, are provisional.
    sheet: Sheet
    left_out: list[str] = field(default_factory=list)
    to_check: list[str] = field(default_factory=list)
    unrooted: list[Unrooted] = field(default_factory=list)

    def read(self, kind: type[F], given: object, where: str) -> F:
        """As `parse`, but a flag that cannot be read is taken as off, and is one to check."""
        if isinstance(given, dict):
            flags = (key for key, each in kind.model_fields.items() if each.annotation is bool)
            odd = [key for key in flags if not _is_flag(given.get(key))]
            self.to_check += (
                f"{where}{key} is not a yes or a no, and is taken as no." for key in odd
            )
            given = {key: value for key, value in given.items() if key not in odd}
        return parse(kind, given, where)

    def add(self, name: str, **figures: Any) -> Ability | None:
        if self.sheet.named(name):
            self.left_out.append(f"A second {name}.")
            return None
        if len(self.sheet.abilities) >= MOST_ABILITIES:
            raise Malformed("bad_file", f"A sheet holds at most {MOST_ABILITIES} abilities.")
        id = f"a{len(self.sheet.abilities)}"
        if folded(name) in STANDARD:
            id, name = folded(name), folded(name).capitalize()
            figures["nature"] = STANDARD[id]
        self.sheet.abilities[id] = Ability(id=id, name=name, **figures)
        return self.sheet.abilities[id]

    def write(self, kind: EntryKind, text: str, dice: int = 0, **more: Any) -> None:
        if len(self.sheet.entries) >= MOST_ENTRIES:
            raise Malformed("bad_file", f"A sheet holds at most {MOST_ENTRIES} lines.")
        if line := self.shortened(text):
            id = f"e{len(self.sheet.entries)}"
            self.sheet.entries[id] = Entry(id=id, kind=kind, text=line, dice=dice, **more)

    def equip(self, kit: Kit) -> None:
        """One with a name that is taken gets a number, since a file may hold two of a kind."""
        taken = {folded(thing.name) for thing in held_with(self.sheet, kit).values()}
        numbered = (f"{kit.name[: NAME_LIMIT - 6].strip()} ({number})" for number in count(2))
        kit.name = next(name for name in chain([kit.name], numbered) if folded(name) not in taken)
        id = f"g{len(taken)}"
        equip(self.sheet, kit, id)
        if isinstance(kit, Armor):
            self.sheet.armor[id].lost = kit.lost

    def write_training(self, name: str, *marks: str) -> None:
        self.write("trait", qualified(name, *([] if is_training(name) else ["training"]), *marks))
        self.to_check.append(f"{name} is a training, with no exponent: it is among the traits.")

    def shortened(self, text: str) -> str:
        return self._fit(str(tidy_short_text(text)), SHORT_TEXT_LIMIT)

    def named(self, text: str) -> str:
        return self._fit(str(tidy_short_text(text)), NAME_LIMIT)

    def keep_notes(self, notes: list[str]) -> None:
        self.sheet.notes = self._fit("\n".join(notes), TEXT_LIMIT)

    def _fit(self, text: str, limit: int) -> str:
        if len(text) > limit:
            self.left_out.append(f"All but the first {limit:,} characters of “{text[:40]}…”.")
        return text[:limit].strip()

    def summary(self) -> list[str]:
        """What was understood, a line for each part of the sheet."""
        sheet = self.sheet
        parts = ability_parts(sheet, sheet.abilities)
        parts["Skills awaiting their roots"] = [f"{s.name} ({s.points} pt)" for s in self.unrooted]
        if any(sheet.artha.points().values()):
            parts["Artha"] = [str(sheet.artha)]
        money = {"cash": sheet.cash, "funds": sheet.funds}
        parts["Money"] = [f"{dice}D of {kind}" for kind, dice in money.items() if dice]
        if sheet.wounds:
            parts["Wounds"] = [*(w.severity for w in sheet.wounds.values()), condition(sheet)]
        parts["Figures"] = [f"{name} {figure}" for name, figure in derived_figures(sheet).items()]
        parts |= entry_parts(sheet.entries.values())
        parts |= gear_parts(
            sheet, [*sheet.weapons.values(), *sheet.armor.values(), *sheet.spells.values()]
        )
        parts["Sustained"] = [held.name for held in sheet.sustained.values()]
        return told(parts | {"Notes": sheet.notes.splitlines()})
