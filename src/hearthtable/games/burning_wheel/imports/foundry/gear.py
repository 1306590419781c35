"""Weapons, armor and spells, with their figures."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field

from hearthtable.games.burning_wheel.imports.contents import (
    Contents,
    FileShade,
    Foreign,
    Word,
    Words,
    parse,
    qualified,
)
from hearthtable.games.burning_wheel.imports.foundry.items import Item, read_number
from hearthtable.games.burning_wheel.imports.foundry.lines import keep_as_words
from hearthtable.games.burning_wheel.sheet.armor import Armor, Location
from hearthtable.games.burning_wheel.sheet.equipment import Kit
from hearthtable.games.burning_wheel.sheet.sheet import (
    Small,
)
from hearthtable.games.burning_wheel.sheet.spells import SpellKit
from hearthtable.games.burning_wheel.sheet.weapons import MOST_WEAPONS, QUALITIES, WeaponKit
from hearthtable.kernel.documents.model import Document, folded
from hearthtable.kernel.refusal import Refusal

GEAR = ("melee weapon", "ranged weapon", "armor", "spell")

_LOCATIONS: dict[str, Location] = {
    "Torso": "torso",
    "Helm": "head",
    "RightArm": "right_arm",
    "LeftArm": "left_arm",
    "RightLeg": "right_leg",
    "LeftLeg": "left_leg",
    "Shield": "shield",
}
_ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
_LEGS: tuple[Location, ...] = ("right_leg", "left_leg")
# As in Foundry, each counts only if the piece covers one of these places.
_PENALTIES: dict[str, tuple[tuple[Location, ...], list[str]]] = {
    "perceptionObservation": (("head",), ["Perception", "Observation"]),
    "healthForte": (("torso",), ["Health", "Forte"]),
    "stealthy": (("torso",), ["Stealthy"]),
    "swimming": (("torso",), ["Swimming"]),
    "agility": (_ARMS, ["Agility"]),
    "climbing": (_ARMS, ["Climbing"]),
    "throwingShooting": (_ARMS, ["Throwing", "Bow", "Crossbow", "Firearms"]),
    "speedOb": (_LEGS, ["Speed"]),
    "speedDie": (_LEGS, ["Speed"]),
}


class _Noted(Foreign):
    """The fields that have a title become notes."""

    description: Words = ""

    def notes(self) -> list[str]:
        titles = {name: field.title for name, field in type(self).model_fields.items()}
        said = (f"{titles[name]} {value}" for name, value in self if titles[name] and value)
        return [self.description.rstrip("."), *said]


class _Made(_Noted):
    shade: FileShade = "black"
    quality: Word = ""

    def make(self) -> Document:
        quality = self.quality if self.quality in QUALITIES else "ordinary"
        return {"shade": self.shade, "quality": quality}


class _Weapon(_Made):
    skillId: Words = ""
    handedness: Words = Field("", title="Hands:")


class _Ranges(Foreign):
    optimalRange: Words = Field("", title="Optimal range")
    extremeRange: Words = Field("", title="Extreme range")
    maxRange: Words = Field("", title="Longest range:")


class _Attack(_Noted):
    attackName: Words = ""
    power: int | None = None
    add: int | None = None
    vsArmor: int = 0
    weaponSpeed: Words = Field("", title="Speed")
    weaponLength: Words = Field("", title="Length:")


def _listed(given: object) -> object:
    """Foundry turns a list that was edited into an object with numbers for keys."""
    if not isinstance(given, dict):
        return given
    return [given[key] for key in sorted(given, key=lambda key: (len(key), key))]


class _Melee(_Weapon):
    attacks: Annotated[list[_Attack], BeforeValidator(_listed)] = Field(
        min_length=1, max_length=MOST_WEAPONS
    )


class _Ranged(_Ranges, _Weapon):
    vsArmor: int = 0
    usePower: bool = False
    powerBonus: int = 0
    incidentalRoll: int | None = None
    markRoll: int | None = None
    hasGunpowder: bool = False


class _Damages(Foreign):
    incidental: Small
    mark: Small
    superb: Small


class _Armor(_Made):
    dice: int
    equipped: bool = False
    untrainedPenalty: Words = Field("", title="Untrained penalty:")


class _Place(Foreign):
    has: bool = False
    damage: Small = 0


class _Spell(_Ranges, _Noted):
    skillId: Words = ""
    variableObstacle: bool = False
    obstacle: Words = ""
    isWeapon: bool = False
    halfWill: bool = False
    willDamageBonus: int = 0
    va: int = 0
    upSpell: bool = False
    variableObstacleDescription: Words = Field("", title="Obstacle:")
    actions: Words = Field("", title="Actions:")
    duration: Words = Field("", title="Duration:")
    areaOfEffect: Words = Field("", title="Area:")
    origin: Words = Field("", title="Origin:")
    element: Words = Field("", title="Element:")
    impetus: Words = Field("", title="Impetus:")
    weaponLength: Words = Field("", title="Length:")


def read_gear(contents: Contents, item: Item, skills: dict[str, str]) -> None:
    """`skills` has their names, by Foundry's ids. What fails or finds no room is kept as words."""
    try:
        if item.type == "armor":
            kits: list[Kit] = [_armor(contents, item)]
        elif item.type == "spell":
            kits = [_spell(contents, item, skills)]
        elif item.type == "ranged weapon":
            kits = [_missile(contents, item, skills)]
        else:
            kits = [*_attacks(contents, item, skills)]
        for kit in kits:
            contents.equip(kit)
    except Refusal as mistake:
        keep_as_words(contents, item)
        remark = f"The figures of {item.name}, which is under gear. {mistake.message}"
        contents.left_out.append(remark)


def _notes(contents: Contents, *notes: str) -> str:
    return contents.shortened(". ".join(filter(None, notes)))


def _skill(contents: Contents, item: Item, id: str, skills: dict[str, str]) -> str | None:
    if id not in skills:
        contents.to_check.append(f"{item.name} has no skill in the file: its first use will ask.")
    return skills.get(id)


def _attacks(contents: Contents, item: Item, skills: dict[str, str]) -> Iterator[WeaponKit]:
    melee = parse(_Melee, item.system)
    skill = _skill(contents, item, melee.skillId, skills)
    for number, attack in enumerate(melee.attacks, 1):
        name = qualified(item.name, attack.attackName or ("" if number == 1 else str(number)))
        if attack.power is None or not attack.add:
            remark = f"{name} lacks a power or an Add in the file, so that is taken as 0 or 2."
            contents.to_check.append(remark)
        figures = {"power": attack.power or 0, "add": attack.add or 2, "va": attack.vsArmor}
        notes = _notes(contents, *melee.notes(), *attack.notes())
        words = {"name": contents.named(name), "skill": skill, "notes": notes}
        yield parse(WeaponKit, melee.make() | figures | words)


def _missile(contents: Contents, item: Item, skills: dict[str, str]) -> WeaponKit:
    ranged = contents.read(_Ranged, item.system, f"{item.name}: ")
    limits = [ranged.incidentalRoll, ranged.markRoll]
    # Left at zero, they would make every hit Superb.
    if None in limits or not ranged.markRoll:
        contents.to_check.append(f"{item.name} has no die of fate in the file: 2 and 4 are used.")
        limits = [2, 4]
    figures: Document = {"va": ranged.vsArmor, "limits": limits}
    if ranged.usePower:
        figures["power"] = ranged.powerBonus
    else:
        figures["damages"] = [n for _, n in parse(_Damages, item.system)]
    notes = _notes(contents, *ranged.notes(), "Gunpowder" if ranged.hasGunpowder else "")
    skill = _skill(contents, item, ranged.skillId, skills)
    words = {"name": item.name, "skill": skill, "notes": notes}
    return parse(WeaponKit, ranged.make() | figures | words)


def _armor(contents: Contents, item: Item) -> Armor:
    armor, lost = contents.read(_Armor, item.system, f"{item.name}: "), {}
    for key, location in _LOCATIONS.items():
        given = {part: item.system.get(f"{part}{key}") for part in _Place.model_fields}
        if (place := parse(_Place, given, f"{key}: ")).has:
            lost[location] = min(place.damage, armor.dice + 1)
    penalties = []
    for key, (places, abilities) in _PENALTIES.items():
        size = read_number(item.system.get(f"{key}Penalty"), f"{key}Penalty")
        if size and lost.keys() & places:
            change = {"dice": -size} if key == "speedDie" else {"ob": size}
            penalties.append({"on": abilities, **change})
    figures = {
        "dice": armor.dice,
        "covers": [*lost],
        "worn": armor.equipped,
        "penalties": penalties,
    }
    figures["lost"] = {location: dice for location, dice in lost.items() if dice}
    words = {"id": "new", "name": item.name, "notes": _notes(contents, *armor.notes())}
    return parse(Armor, armor.make() | figures | words)


def _spell(contents: Contents, item: Item, skills: dict[str, str]) -> SpellKit:
    spell = contents.read(_Spell, item.system, f"{item.name}: ")
    ob = spell.obstacle.rstrip("^ ")
    fixed = not spell.variableObstacle and ob.isdecimal() and ob.strip("0")
    figures: Document = {"ob": ob if fixed else None}
    figures["instant"] = folded(spell.duration).startswith("instant")
    if spell.isWeapon:
        figures |= {"bonus": spell.willDamageBonus, "half_will": spell.halfWill, "va": spell.va}
    written = "" if fixed or spell.variableObstacle else f"Obstacle: {spell.obstacle or 'none'}"
    more = "Extra successes add to it" if spell.upSpell else ""
    notes = _notes(contents, *spell.notes(), written, more)
    skill = _skill(contents, item, spell.skillId, skills)
    return parse(SpellKit, figures | {"name": item.name, "skill": skill, "notes": notes})
