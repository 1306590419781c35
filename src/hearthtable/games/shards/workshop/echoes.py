"""What the table writes back under each effect: what it will do, when, and to the odds."""

from collections.abc import Iterator

from pydantic import ValidationError

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.effects import RollEffect
from hearthtable.games.shards.content.words import Die, Tag
from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.moves.plain_odds import success, table_pool
from hearthtable.games.shards.phrasebook import said_back
from hearthtable.games.shards.sheet.features import DEMON_BLOOD, DEMONIC
from hearthtable.games.shards.sheet.records import HouseRules
from hearthtable.games.shards.workshop.works import Work
from hearthtable.kernel.documents.model import Document, folded
from hearthtable.kernel.forms.drawing import form_of
from hearthtable.kernel.forms.parts import Option, Part, place_of, walk
from hearthtable.kernel.forms.shapes import Place, value_at

_MIDDLING: Die = 8
_POWER: tuple[Die, Tag] = (_MIDDLING, "replace")
_KNOWN_TRAITS = {
    DEMON_BLOOD: "The rules know this word: the character’s Barrier is demonic.",
    DEMONIC: "The rules know this word: a hit that purifies deals the size of its die, and "
    "checks a death box if it fells them.",
}


def write_back(content: Content, house: HouseRules, document: Document, parts: list[Part]) -> None:
    """`document` has its ids."""
    for *above, part in walk(parts):
        if part.to_do or not part.at:
            continue
        place = place_of(part.at)
        if part.kind == "item" and place[-2] == "effects":
            effect = value_at(document, place)
            hint = next((o.hint for o in above[-1].options if o.value == effect["effect"]), "")
            how = _on_the_dice(content, house, effect) or f"{hint}."
            part.notes = [said_back(part), how, *_surprises(effect)]
        elif str(place[-1]).endswith("gains") and part.parts and "effects" not in place:
            part.notes = [said_back(part)]
    for *_, feature in walk(parts):
        _suggest_text(document, {each.at.rpartition(".")[2]: each for each in feature.parts})


def _is_told(effect: Document, place: Place) -> bool:
    """The rules list an Ability's Powers and Aspects after its text."""
    return place[0] == "stunts" or effect["effect"] not in ("powers", "aspect")


def _tables_words(work: Work, document: Document, feature: Place) -> str:
    whole, effects = (
        work.with_ids(document),
        work.shape.parts[str(feature[0])].item.parts["effects"],
    )
    wording, written = work.wording(whole), value_at(whole, feature).get("effects", ())
    forms = (form_of(wording, effects.item, each) for each in written if _is_told(each, feature))
    return " ".join(said_back(Part("item", parts=parts)) for parts in forms)


def keep_words_in_step(work: Work, before: Document, after: Document, at: Place) -> None:
    """A text that is still the table's own words follows an edit of its effects."""
    feature = at[:2]
    text = at[2:3] == ("effects",) and value_at(before, feature).get("text")
    if text and _tables_words(work, before, feature) in (text, work.content.retold(text)):
        value_at(after, feature)["text"] = _tables_words(work, after, feature)


def _surprises(effect: Document) -> Iterator[str]:
    """What the table does that the sentence does not show."""
    if known := _KNOWN_TRAITS.get(folded(effect.get("id", "")).replace(" ", "-")):
        yield known
    if effect.get("per"):
        yield "Steps and dice count once. With none to count, none of this applies."
    if effect.get("cancel") and (effect.get("reduce") or effect.get("intercept")):
        yield "A hit that is cancelled leaves nothing to soften or to take."


def _suggest_text(document: Document, fields: dict[str, Part]) -> None:
    text, effects = fields.get("text"), fields.get("effects")
    if text and effects and not text.value and not effects.to_do:
        places = ((place_of(effect.at), effect.notes[0]) for effect in effects.parts)
        if words := " ".join(said for at, said in places if _is_told(value_at(document, at), at)):
            text.options = [Option(words, "Use the table’s words")]


def _on_the_dice(content: Content, house: HouseRules, written: Document) -> str:
    try:
        effect = RollEffect.model_validate(written)
    except ValidationError:
        return ""
    when, change = effect.when, effect.change
    asks = effect.cost or when.declared
    how = (
        "It is a switch on the roll, for the player to turn on."
        if asks
        else "It applies by itself."
    )
    if when.against and not asks:
        how += " On a roll with no target it is a switch, for the player to turn on."
    if change.stat_steps:
        how += " Steps for the Stat move the Power’s die too."
    move = content.rules.moves.get(when.moves[0]) if len(when.moves) == 1 else None
    bands = move.banded(content.numbers) if move else content.numbers
    powered = when.power or change.power_steps
    power, tag = _POWER if powered else (None, None)
    changes = change.model_dump(exclude_defaults=True, exclude={"damage", "purifying"})
    changes |= {key: (changes[key],) for key in ("bonus", "penalty") if key in changes}
    before, after = (
        success(odds_of(table_pool(content, house, _MIDDLING, power, tag, **each), bands))
        for each in ({}, changes)
    )
    if before == after:
        return how
    dice = f"a d{_MIDDLING} {'Replace Power' if powered else 'Stat'}"
    each = ", if it counts once" if effect.per else ""
    return f"{how} With {dice}, the chance of success goes from {before} to {after}{each}."
