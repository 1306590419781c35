"""The items that become lines of the sheet: Beliefs, Instincts, traits, ties and belongings."""

from typing import Annotated, Any

from pydantic import Field

from hearthtable.games.burning_wheel.imports.contents import (
    Contents,
    Foreign,
    Word,
    Words,
    parse,
    qualified,
)
from hearthtable.games.burning_wheel.imports.foundry.items import Item, described
from hearthtable.games.burning_wheel.sheet.abilities import (
    Points,
)
from hearthtable.games.burning_wheel.sheet.effects import Effect
from hearthtable.games.burning_wheel.sheet.sheet import (
    Steps,
)
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.refusal import Malformed, Refusal

_TIES = {
    "immediateFamily": "immediate family",
    "otherFamily": "family",
    "romantic": "romantic",
    "forbidden": "forbidden",
    "hateful": "hateful",
}


class _Described(Foreign):
    description: Words = ""


class _Written(_Described):
    text: Words = ""
    dice: Annotated[int, Field(ge=0, le=10)] | None = None
    infamous: bool = False
    fateSpent: Points = 0
    personaSpent: Points = 0
    deedsSpent: Points = 0


class _Trait(Foreign):
    text: Words = ""
    traittype: Word = ""
    callonTarget: Words = ""
    hasDieModifier: bool = False
    dieModifier: Any = 0
    dieModifierTarget: Words = ""
    hasObModifier: bool = False
    obModifier: Any = 0
    obModifierTarget: Words = ""
    hasAptitudeModifier: bool = False


class _Progress(Foreign):
    steps: Steps = 0


class _Tie(_Described):
    influence: Word = ""
    immediateFamily: bool = False
    otherFamily: bool = False
    romantic: bool = False
    forbidden: bool = False
    hateful: bool = False
    enmity: bool = False
    building: bool = False
    # An old export has a list here.
    buildingProgress: Any = 0


def read_line(contents: Contents, item: Item, where: str) -> None:
    written = contents.read(_Written, item.system, where)
    if item.type in ("possession", "property"):
        keep_as_words(contents, item)
    elif item.type in ("belief", "instinct"):
        contents.write("belief" if item.type == "belief" else "instinct", written.text)
        if written.fateSpent or written.personaSpent or written.deedsSpent:
            contents.left_out.append(f"The tally of artha beside {item.name}.")
    elif item.type == "trait":
        _read_trait(contents, item.name, contents.read(_Trait, item.system, where))
    elif item.type in ("reputation", "affiliation"):
        if written.dice is None:
            contents.to_check.append(f"{item.name} has no dice in the file, and adds none here.")
        name = qualified(item.name, "infamous" if written.infamous else "")
        text, dice = described(name, written.description), written.dice or 0
        contents.write("reputation" if item.type == "reputation" else "affiliation", text, dice)
    elif item.type == "relationship":
        _read_tie(contents, item.name, contents.read(_Tie, item.system, where))
    else:
        contents.left_out.append(f"{item.name}, an item of type “{item.type[:40]}”.")


def keep_as_words(contents: Contents, item: Item) -> None:
    description = parse(_Described, item.system, f"{item.name}: ").description
    contents.write("gear", described(qualified(item.name, item.type), description))


def _read_tie(contents: Contents, name: str, tie: _Tie) -> None:
    marks = [tie.influence, *(word for flag, word in _TIES.items() if getattr(tie, flag))]
    text = described(qualified(name, *marks), tie.description)
    if tie.enmity or not tie.building:
        contents.write("enemy" if tie.enmity else "relationship", text)
        return
    try:
        steps = parse(_Progress, {"steps": tie.buildingProgress}).steps
    except Malformed:
        steps = 0
        contents.left_out.append(f"The steps towards {name}, which are not a number up to 10.")
    contents.write("contact", text, steps=steps)


def _read_trait(contents: Contents, name: str, trait: _Trait) -> None:
    calls_on = trait.traittype == "call-on"
    given: Document = {"calls_on": trait.callonTarget} if calls_on else {}
    if trait.hasDieModifier:
        given |= {"dice": trait.dieModifier, "dice_on": trait.dieModifierTarget}
    if trait.hasObModifier:
        given |= {"ob": trait.obModifier, "ob_on": trait.obModifierTarget}
    try:
        effect = parse(Effect, given)
        effect.require_named()
    except Refusal as mistake:
        effect = Effect()
        contents.left_out.append(f"What the trait {name} does to rolls. {mistake.message}")
    kept = None if effect == Effect() else effect
    contents.write("call_on" if calls_on else "trait", described(name, trait.text), effect=kept)
    if trait.hasAptitudeModifier:
        contents.left_out.append(f"What the trait {name} does to aptitude: apply it by hand.")
