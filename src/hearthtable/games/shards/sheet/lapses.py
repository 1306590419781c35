"""What runs out when a scene, a rest, a session or an adventure ends."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import Until
from hearthtable.games.shards.sheet.people import Boon, Character, Power
from hearthtable.kernel.events import counted


def _lapsing(sight: Sight, character: Character, until: Until) -> tuple[list[Boon], list[Power]]:
    everything = until == "adventure"
    if until == "scene" and character.dying and not sight.state.scene:
        # A last stand that begins between scenes is made in the next.
        return [], []
    return (
        [boon for boon in character.boons.values() if everything or boon.until == until],
        [p for p in character.powers.values() if p.for_scene and (everything or until == "scene")],
    )


def _loses_benefit(sight: Sight, character: Character, until: Until) -> bool:
    """The one that a death box kept."""
    if until != "scene" or not character.benefit_floor:
        return until == "adventure"
    waits = character.dying and not sight.state.scene
    return rulings_of(sight).kept_benefit_ends_with_scene and not waits


def losses(sight: Sight, character: Character, until: Until) -> list[str]:
    """The name of each thing that `lapse` would take."""
    boons, powers = _lapsing(sight, character, until)
    lost = [*(boon.name for boon in boons), *(power.name for power in powers)]
    if until == "adventure":
        features, held = content_of(sight.state).features, character.held_questions
        holds = ((id, n) for id, n in character.holds.items() if n and id in features)
        lost += (f"{count} hold for {features[id].name}" for id, count in holds)
        others = {
            counted(held, "held question"): held,
            "their quarry": character.quarry,
        }
        lost += (thing for thing, present in others.items() if present)
    if character.benefit_floor and _loses_benefit(sight, character, until):
        lost.append("the damage benefit kept by a death box")
    return list(dict.fromkeys(lost))


def loss_warnings(sight: Sight, character: Character, lost: list[str]) -> list[str]:
    return [sight.tell("{} loses {}.", character, ", ".join(lost))] if lost else []


def refresh(character: Character, period: Until) -> None:
    """What can be done once in this period can be done again."""
    character.used = {id: p for id, p in character.used.items() if period not in (p, "adventure")}


def lapse(play: Play, character: Character, until: Until) -> None:
    """End what lasts `until` now. The end of an adventure ends everything."""
    boons, powers = _lapsing(play, character, until)
    for boon in boons:
        del character.boons[boon.id]
    for power in powers:
        del character.powers[power.id]
    if character.in_play:
        for name in (*(boon.name for boon in boons), *(power.name for power in powers)):
            play.say("{} no longer has {}.", character, name)
    refresh(character, until)
    if until in ("scene", "adventure"):
        character.lasting, character.last_total, character.last_struck = [], None, None
        character.locks = dict.fromkeys(character.locks, False)
    if until == "adventure":
        character.holds, character.quarry = {}, None
        character.held_questions = 0
    if _loses_benefit(play, character, until):
        character.benefit_floor = 0
