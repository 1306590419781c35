"""A blow, what Barrier and Armor leave of it, and its landing."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import BarrierKind, ConditionId, Count
from hearthtable.games.shards.effects.gains import trigger, trigger_allies
from hearthtable.games.shards.harm.conditions import (
    mark_condition,
)
from hearthtable.games.shards.harm.damage import limit_of, set_damage
from hearthtable.games.shards.sheet.circumstances import Occasion
from hearthtable.games.shards.sheet.features import DEMON_BLOOD, DEMONIC, traits_of
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.kernel.documents.model import Id, Model


@dataclass(frozen=True, slots=True)
class Marking:
    condition: ConditionId


Defence = Literal["take", "trash"] | Marking


class Blow(Model):
    amount: Count
    # What it deals to the Demonic if it purifies: its die's size in place of its result.
    size: Count
    purifying: bool = False
    attacker: Id | None = None
    divertible: bool = False
    # From catching one's breath. It comes off before damage is capped.
    healing: Count = 0
    # The guards that have been used against it.
    guarded: list[Id] = Field(default_factory=list, max_length=2_000)

    def fits(self, state: State) -> bool:
        """Whether whoever dealt it, if anyone did, exists."""
        return not self.attacker or self.attacker in state.characters or self.attacker in state.npcs


@dataclass(frozen=True, slots=True)
class Impact:
    dealt: int
    stopped: bool
    barrier_falls: bool
    left: int


def is_demonic(sight: Sight, person: Person) -> bool:
    if isinstance(person, Npc):
        return person.demonic
    return DEMONIC in traits_of(content_of(sight.state), person)


def barrier_kind(sight: Sight, person: Person) -> BarrierKind:
    if isinstance(person, Npc):
        return "demonic" if person.demonic else person.barrier_kind
    blood = DEMON_BLOOD in traits_of(content_of(sight.state), person)
    return "demonic" if blood else person.barrier_kind


def impact(sight: Sight, person: Person, blow: Blow) -> Impact:
    dealt = left = blow.size if blow.purifying and is_demonic(sight, person) else blow.amount
    barrier = person.barrier if person.barrier_up else 0
    rulings = rulings_of(sight)
    meets = dealt - person.working_armor if rulings.armor_comes_first else dealt
    stopped = barrier > 0 and (meets < barrier if rulings.equal_hit_pierces else meets <= barrier)
    purged = blow.purifying and barrier_kind(sight, person) == "demonic"
    if stopped:
        left = 0
    elif sight.state.house_rules.barrier_subtracts:
        left -= barrier
    falls = barrier > 0 and (purged or not stopped)
    return Impact(dealt, stopped, falls, max(left - person.working_armor, 0))


def land(play: Play, person: Person, blow: Blow, defence: Defence) -> None:
    struck = impact(play, person, blow)
    meet_defences(play, person, blow, struck)
    taken = struck.left if defence == "take" else 0
    if defence == "trash":
        person.armor_trashed = True
        play.say_of(person, "{} trashes their Armor to cancel the hit.", person)
    elif isinstance(defence, Marking) and isinstance(person, Character):
        play.say("{} cancels the hit with a Condition.", person)
        mark_condition(play, person, defence.condition)
    was_standing = person.damage < limit_of(play, person)
    set_damage(play, person, person.damage + taken - blow.healing)
    felled = was_standing and person.damage >= limit_of(play, person)
    if felled and (victor := play.state.characters.get(blow.attacker or "")):
        trigger(play, victor, "takedown", Occasion(target=person.id))
    if isinstance(person, Npc) or not person.in_play:
        return
    if blow.purifying and felled and is_demonic(play, person) and not person.dying:
        person.death_boxes_checked += 1
        news = "{} is purified: a death box is checked, to no benefit."
        play.say(news, person, kind="wound").narrate(news, person, moment="wound", word="Death box")
    if blow.purifying:
        trigger(play, person, "purified")
    if taken and person.taking_part:
        trigger(play, person, "hurt", Occasion(target=blow.attacker))
        trigger_allies(play, person, "ally_hurt", Occasion())


def meet_defences(play: Play, person: Person, blow: Blow, struck: Impact) -> None:
    if struck.dealt != blow.amount:
        play.say_of(person, "Purification sears {}: the hit is {}.", person, struck.dealt)
    if struck.stopped:
        play.say_of(person, "{}’s Barrier stops the hit.", person)
    if struck.barrier_falls:
        person.barrier -= 1
        play.say_of(person, "{}: Barrier {} → {}.", person, person.barrier + 1, person.barrier)
    if struck.dealt and not struck.stopped and not struck.left:
        play.say_of(person, "{}’s defences turn the whole hit aside.", person)


def mend_barrier(play: Play, character: Character) -> None:
    if character.barrier < character.full_barrier:
        play.say("{}: Barrier {} → {}.", character, character.barrier, character.full_barrier)
    character.barrier = character.full_barrier
