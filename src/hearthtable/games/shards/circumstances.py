"""How things stand for a character: whether they can act, who is about, and what applies."""

from dataclasses import dataclass

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import Circumstance, LosePowers, When
from hearthtable.games.shards.content.schema import Playbook
from hearthtable.games.shards.features import effects_of
from hearthtable.games.shards.people import Character, Npc, Person, Power
from hearthtable.games.shards.words import MoveId, Stat, Tier
from hearthtable.kernel.refusal import Refusal

_PHRASES: dict[Circumstance, str] = {
    "lunar_night": "on the night of their moon",
    "holy_ground": "on holy ground",
    "partner_present": "with their partner in the scene",
}


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a `When` is held against."""

    move: MoveId | None = None
    stat: Stat | None = None
    power: Power | None = None
    target: str | None = None
    tier: Tier | None = None


def playbook_of(sight: Sight, character: Character) -> Playbook:
    return content_of(sight.state).playbooks[character.playbook]


def incapacitated(sight: Sight, character: Character) -> bool:
    return character.damage >= playbook_of(sight, character).damage_limit


def conscious(sight: Sight, person: Person) -> bool:
    if isinstance(person, Npc):
        return person.fate == "active"
    return person.in_play and not person.absent and not incapacitated(sight, person)


def require_in_play(character: Character) -> None:
    if not character.in_play:
        raise Refusal("out_of_play", f"{character.name} is no longer in play.")
    if character.absent:
        raise Refusal("absent", f"{character.name} is away. Mark them as back first.")


def require_able(sight: Sight, character: Character) -> None:
    require_in_play(character)
    if incapacitated(sight, character):
        raise Refusal("incapacitated", f"{character.name} is incapacitated.")


def at_hand(sight: Sight) -> list[Person]:
    """Those in the scene, hidden or not. Between scenes, the party and the recurring NPCs."""
    state = sight.state
    if state.scene:
        return [state.person(id) for id in state.scene.present]
    return [*state.party(), *(npc for npc in state.npcs.values() if npc.on_map)]


def is_hidden(person: Person) -> bool:
    return isinstance(person, Npc) and person.hidden


def find_person(sight: Sight, id: str) -> Person:
    return sight.state.person(sight.find_person(id).id)


def allies_of(sight: Sight, character: Character) -> list[Character]:
    return [other for other in sight.state.party() if other.id != character.id]


def incarnations_of(sight: Sight, character: Character) -> list[Npc]:
    made = (sight.state.npcs[p.incarnation] for p in character.powers.values() if p.incarnation)
    return [npc for npc in made if not npc.hidden]


def holds(sight: Sight, character: Character, circumstance: Circumstance | None) -> bool:
    state = sight.state
    match circumstance:
        case None:
            return True
        case "lunar_night":
            return state.night is not None and state.night == character.moon
        case "holy_ground":
            holy = state.scene is not None and state.scene.id in state.holy_scenes
            return holy and state.in_scene(character.id)
        case "partner_present":
            return any(map(state.in_scene, character.partners.values()))


def phrase(circumstance: Circumstance) -> str:
    return _PHRASES[circumstance]


def fits(sight: Sight, character: Character, when: When, occasion: Occasion) -> bool:
    """Whether all of `when` holds, apart from what the player has to declare."""
    power = occasion.power
    return (
        (not when.moves or occasion.move in when.moves)
        and (not when.stats or occasion.stat in when.stats)
        and (not when.tiers or occasion.tier in when.tiers)
        and (not when.power or (power is not None and when.power in ("any", power.origin)))
        and (not when.against or occasion.target in opponents(sight, character, when))
        and holds(sight, character, when.during)
    )


def opponents(sight: Sight, character: Character, when: When) -> list[str]:
    """Those whom `when.against` means."""
    if when.against == "incarnation":
        return [npc.id for npc in incarnations_of(sight, character)]
    return list(character.partners.values()) if when.against else []


def powerless(sight: Sight, character: Character) -> str | None:
    """Why the character has no Powers now, if they have none."""
    for had in effects_of(content_of(sight.state), character, LosePowers):
        if holds(sight, character, had.effect.during):
            return f"{character.name} has no Powers {phrase(had.effect.during)}."
    return None


def usable_powers(sight: Sight, character: Character) -> list[Power]:
    if powerless(sight, character):
        return []
    return [power for power in character.powers.values() if not power.incarnation]
