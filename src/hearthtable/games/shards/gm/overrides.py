"""The Demon Lord's hand on any number or switch. Each command sets one, so edits do not collide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import (
    Action,
    ContentModel,
    costs_of,
)
from hearthtable.games.shards.content.words import (
    LADDER,
    MOST,
    STATS,
    ConditionId,
    Count,
)
from hearthtable.games.shards.effects.jewels import set_shards
from hearthtable.games.shards.gm.sizing import SIZED
from hearthtable.games.shards.harm.conditions import condition_key, condition_name
from hearthtable.games.shards.harm.damage import limit_of
from hearthtable.games.shards.harm.defeat import seal_fate
from hearthtable.games.shards.harm.mourning import die
from hearthtable.games.shards.harm.rallies import drop_cleared_conditions
from hearthtable.games.shards.harm.surges import most_surges, surges_left
from hearthtable.games.shards.sheet.features import effects_of
from hearthtable.games.shards.sheet.npcs import most_conditions, put_on_map
from hearthtable.games.shards.sheet.people import (
    MOST_ARMOR,
    MOST_BARRIER,
    MOST_SHARDS,
    Character,
    Npc,
    Person,
)
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import enter, leave

_ANY = range(MOST + 1)
_SWITCH = range(2)


@dataclass(frozen=True, slots=True)
class Dial:
    """One value on a sheet. A switch is a dial that goes from 0 to 1."""

    label: str
    value: int
    legal: Sequence[int]
    set: Callable[[int], object]

    @property
    def is_switch(self) -> bool:
        return self.legal is _SWITCH

    def written(self, value: int) -> str:
        if self.is_switch:
            return "yes" if value else "no"
        return f"d{value}" if self.legal is LADDER else str(value)


def _field(person: Person, name: str, label: str, legal: Sequence[int] = _ANY) -> Dial:
    def set(value: int) -> None:
        setattr(person, name, bool(value) if legal is _SWITCH else value)

    return Dial(label, int(getattr(person, name)), legal, set)


def _mark(person: Person, id: ConditionId, marked: int) -> None:
    person.conditions = [other for other in person.conditions if other != id]
    if marked:
        person.conditions.append(id)
    if isinstance(person, Character):
        person.lasting = [other for other in person.lasting if other != id]
        person.locks.pop(id, None)


def dials(sight: Sight, person: Person) -> dict[str, Dial]:
    def set_full_barrier(value: int) -> None:
        person.barrier = person.full_barrier = value

    def set_kind(demonic: int) -> None:
        person.barrier_kind = "demonic" if demonic else "holy"

    barriers = range(MOST_BARRIER + 1)
    track = _ANY if isinstance(person, Npc) else range(limit_of(sight, person) + 1)
    own = _npc_dials(sight, person) if isinstance(person, Npc) else _character_dials(sight, person)
    return {
        "damage": _field(person, "damage", "Damage", track),
        **own,
        "shards": Dial(
            "Shards", person.shards, range(MOST_SHARDS + 1), partial(set_shards, person)
        ),
        "armor": _field(person, "armor", "Armor", range(MOST_ARMOR + 1)),
        "full_barrier": Dial("Full Barrier", person.full_barrier, barriers, set_full_barrier),
        "barrier": _field(person, "barrier", "Barrier now", barriers),
        **{
            condition_key(id): Dial(
                condition_name(sight, id),
                int(id in person.conditions),
                _SWITCH,
                partial(_mark, person, id),
            )
            for id in content_of(sight.state).rules.conditions
        },
        "armor_trashed": _field(person, "armor_trashed", "Armor trashed", _SWITCH),
        "barrier_up": _field(person, "barrier_up", "Barrier up", _SWITCH),
        "demonic_barrier": Dial(
            "Demonic Barrier", int(person.barrier_kind == "demonic"), _SWITCH, set_kind
        ),
    }


def _npc_dials(sight: Sight, npc: Npc) -> dict[str, Dial]:
    slots, most = (
        partial(setattr, npc, "most_conditions"),
        len(content_of(sight.state).rules.conditions),
    )

    def set_threat(die: Any) -> None:
        npc.threat = die
        if npc.side != "foe" and npc.rank != "villain":
            npc.held_limit, npc.engaged = None, False

    return {
        "threat": Dial("Threat die", npc.threat, LADDER, set_threat),
        "limit": Dial(
            "Damage limit", limit_of(sight, npc), _ANY[1:], partial(setattr, npc, "limit")
        ),
        "most_conditions": Dial(
            "Conditions it can mark", most_conditions(sight, npc), range(most + 1), slots
        ),
        "rallies": _field(npc, "rallies", "Rallies made in this scene"),
        "shards_spent": _field(npc, "shards_spent", "Shards that have paid for one"),
        "demonic": _field(npc, "demonic", "Demonic", _SWITCH),
        "purifying": _field(npc, "purifying", "Purifying", _SWITCH),
        "shows_itself": _field(npc, "shows_itself", "Revealed on entering a scene", _SWITCH),
    }


def _character_dials(sight: Sight, character: Character) -> dict[str, Dial]:
    most, boxes, checked = (
        most_surges(sight, character),
        character.death_boxes,
        character.death_boxes_checked,
    )

    def set_surges(left: int) -> None:
        character.surges_used = most - left

    def set_moon(full: int) -> None:
        character.moon = "full" if full else "new"

    by_key = {
        "plot_points": _field(character, "plot_points", "Plot Points"),
        "xp": _field(character, "xp", "XP"),
        "surges": Dial("Surges left", surges_left(sight, character), range(most + 1), set_surges),
        "held_questions": _field(character, "held_questions", "Held questions"),
        "plot_points_owed": _field(character, "plot_points_owed", "Plot Points less next session"),
        "benefit_floor": _field(character, "benefit_floor", "Benefit kept, as damage"),
        "death_boxes": _field(character, "death_boxes", "Death boxes", range(max(checked, 1), 10)),
        "death_boxes_checked": _field(
            character, "death_boxes_checked", "Death boxes checked", range(boxes + 1)
        ),
    }
    for stat in STATS:
        put: Callable[..., None] = partial(character.stats.__setitem__, stat)
        by_key[stat] = Dial(
            content_of(sight.state).stat_name(stat), character.stats[stat], LADDER, put
        )
    if character.moon:
        by_key["full_moon"] = Dial(
            "Full moon, not new", int(character.moon == "full"), _SWITCH, set_moon
        )
    return by_key | _feature_dials(sight, character)


def _feature_dials(sight: Sight, character: Character) -> dict[str, Dial]:
    by_key = {}
    for owned in effects_of(content_of(sight.state), character, ContentModel):
        id, name, effect = owned.feature.id, owned.feature.name, owned.effect
        if id in character.holds or any(cost.hold for cost in costs_of(effect)):
            put = partial(character.holds.__setitem__, id)
            by_key[f"hold.{id}"] = Dial(f"{name} hold", character.holds.get(id, 0), _ANY, put)
        if owned.id in character.used:
            label = effect.label if isinstance(effect, Action) else name
            put = partial(_refresh, character, owned.id)
            by_key[f"used.{owned.id}"] = Dial(f"Used: {label}", 1, _SWITCH, put)
    return by_key


def _refresh(character: Character, id: str, used: int) -> None:
    if not used:
        del character.used[id]


class SetValue(Command):
    """Set one value of a character or NPC, such as `damage`, `xp`, `brash`, `threat` or `angry`."""

    type: Literal["set_value"] = "set_value"
    who: Id
    what: Id
    value: int = Field(ge=0, le=MOST, description="A die is its sides, and a switch is 0 or 1.")

    def run(self, play: Play) -> None:
        person = play.find_person(self.who)
        known = dials(play, person)
        if self.what not in known:
            raise Refusal("no_such_value", f"{person.name}’s values are: {', '.join(known)}.")
        dial = known[self.what]
        if self.value not in dial.legal:
            span = f"{dial.written(dial.legal[0])} to {dial.written(dial.legal[-1])}"
            raise Refusal("out_of_range", f"{dial.label} goes from {span}.")
        dial.set(self.value)
        if isinstance(person, Npc) and self.what in SIZED:
            person.difficulty = None
        if isinstance(person, Npc) and dial.is_switch:
            drop_cleared_conditions(play)
        # Of an NPC, players are told only the damage.
        public = isinstance(person, Character) or (self.what == "damage" and not person.hidden)
        news = (dial.label, dial.written(dial.value), dial.written(self.value))
        (play.say if public else play.whisper)("By hand, for {}: {} {} → {}.", person, *news)


class SetDoom(Command):
    """Set the Doom pool."""

    type: Literal["set_doom"] = "set_doom"
    doom: Count

    def run(self, play: Play) -> None:
        play.say("By hand: Doom {} → {}.", play.state.doom, self.doom)
        play.state.doom = self.doom


class SetOnMap(Command):
    """Take an NPC off the Relationship map, or put one on it by hand, with no line asked for."""

    type: Literal["set_on_map"] = "set_on_map"
    npc: Id
    on_map: bool

    def run(self, play: Play) -> None:
        npc = play.find(play.state.npcs, self.npc, "NPC")
        if self.on_map:
            put_on_map(play, npc)
        else:
            npc.on_map = False
            for relationship in play.state.relationships.values():
                relationship.provisional |= npc.id in relationship.strings
        play.say_of(npc, "{} is {} the map.", npc, "on" if self.on_map else "off")


class SetFate(Command):
    """Say that someone is back in action, or dead, or (a character) retired, or (an NPC) gone."""

    type: Literal["set_fate"] = "set_fate"
    who: Id
    fate: Literal["active", "dead", "retired", "fled", "captured"]

    def run(self, play: Play) -> None:
        person, fate = play.find_person(self.who), self.fate
        if fate == {"alive": "active"}.get(person.fate, person.fate):
            raise Refusal("no_change", f"{person.name} is already {fate}.")
        if fate == "active":
            _restore(play, person)
        elif isinstance(person, Npc) and fate != "retired":
            seal_fate(play, person, fate)
        elif isinstance(person, Character) and fate == "dead":
            die(play, person)
        elif isinstance(person, Character) and fate == "retired":
            person.fate = fate
            play.say("{} retires.", person, kind="character")
            leave(play, person)
        else:
            raise Refusal("illegal_fate", f"{person.name} cannot be marked as {fate}.")


def _restore(play: Play, person: Person) -> None:
    play.say_of(person, "{} is back in action.", person)
    if person.damage >= limit_of(play, person):
        person.damage = 0
    if isinstance(person, Npc):
        person.fate = "active"
        return
    person.fate = "alive"
    person.death_boxes_checked = min(person.death_boxes_checked, person.death_boxes - 1)
    if person.taking_part:
        play.game.arrived(play, person.id)
        enter(play, person)
