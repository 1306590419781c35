"""Stats, attributes and skills."""

from typing import Any

from hearthtable.games.burning_wheel.imports.contents import (
    Contents,
    FileShade,
    Foreign,
    Word,
)
from hearthtable.games.burning_wheel.imports.foundry.items import Item
from hearthtable.games.burning_wheel.sheet.abilities import (
    NATURES,
    STANDARD,
    STATS,
    Artha,
    Exponent,
    Nature,
    Points,
    Tests,
    is_training,
    nature_of,
)
from hearthtable.kernel.documents.model import Document, Name, folded

_CUSTOM = ("custom1", "custom2")


class _Rated(Foreign):
    name: Name | None = None
    exp: Exponent | None = None
    shade: FileShade | None = None
    open: bool = False
    routine: Tests = 0
    difficult: Tests = 0
    challenging: Tests = 0
    fate: Points = 0
    persona: Points = 0
    deeds: Points = 0


class _Skill(_Rated):
    root1: Word = ""
    root2: Word = ""
    learning: bool = False
    learningProgress: Tests = 0
    training: bool = False
    magical: bool = False
    wildFork: bool = False


def read_abilities(contents: Contents, system: Document, skills: dict[str, Item]) -> None:
    """The skills are by their places in the file."""
    # The id of each possible root, by the key that a skill has for it.
    roots: dict[str, str] = {stat: stat for stat in STATS}
    for key in (*(key for key in STANDARD if key != "faith"), *_CUSTOM):
        rated = contents.read(_Rated, system.get(key) or {}, f"system.{key}: ")
        name = key.capitalize() if key in STANDARD else rated.name
        if name:
            _add(contents, name, rated, STANDARD.get(folded(name), "attribute"))
            if (added := contents.sheet.named(name)) and added.can_be_root:
                roots[key] = added.id
        elif rated.exp:
            contents.left_out.append(f"An attribute of exponent {rated.exp} that has no name.")
    for where, item in skills.items():
        _read_skill(contents, item.name, contents.read(_Skill, item.system, where), roots)


def _add(contents: Contents, name: str, rated: _Rated, nature: Nature, **more: Any) -> None:
    if rated.exp is None:
        contents.left_out.append(f"{name}, which has no exponent in the file.")
        return
    if rated.shade is None:
        contents.to_check.append(f"{name} has no shade in the file, and is taken as black.")
    contents.add(
        name,
        nature=nature,
        shade=rated.shade or "black",
        exponent=rated.exp,
        open_ended=rated.open and not NATURES[nature].open_ended,
        spent=Artha(fate=rated.fate, persona=rated.persona, deeds=rated.deeds),
        **rated.model_dump(include={"routine", "difficult", "challenging"}),
        **more,
    )


def _read_skill(contents: Contents, name: str, skill: _Skill, root_ids: dict[str, str]) -> None:
    if skill.training or is_training(name):
        contents.write_training(name, "being learned" if skill.learning else "")
        return
    named = [root for root in dict.fromkeys((skill.root1, skill.root2)) if root]
    roots = list(dict.fromkeys(root_ids[root] for root in named if root in root_ids))
    kind = "astrology" if skill.wildFork else "magical" if skill.magical else None
    nature = nature_of(name, "astrology" if folded(name) == "astrology" else kind)
    if nature == "magical" and not skill.open:
        contents.to_check.append(
            f"{name} is magical, so it is open-ended here, unlike in the file."
        )
    learnable = NATURES[nature].group == "skill"
    if not skill.learning:
        _add(contents, name, skill, nature, roots=roots)
    elif root_ids.keys() >= set(named) and contents.sheet.stats(*roots) and learnable:
        contents.add(
            name, nature=nature, roots=roots, learning=True, routine=skill.learningProgress
        )
    else:
        contents.left_out.append(f"{name}, being learned from a root that is not on the sheet.")
