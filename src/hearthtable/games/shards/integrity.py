"""Keeping every reference true: dropping those to what is deleted, and finding broken ones."""

import string
from collections.abc import Iterator

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.bestiary.saved import saved_foe_faults
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.effects import GrantAbility
from hearthtable.games.shards.harm.brink import Brink
from hearthtable.games.shards.harm.conditions import conditions_on
from hearthtable.games.shards.harm.hits import Hit
from hearthtable.games.shards.harm.threat import ThreatRoll
from hearthtable.games.shards.homebrew.playbook_checks import playbook_mistakes
from hearthtable.games.shards.homebrew.rules_checks import rules_mistakes
from hearthtable.games.shards.moves.miss import Missed
from hearthtable.games.shards.sheet.aspects import drop_aspects
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.games.shards.sheet.records import ONE_OFF, STORY
from hearthtable.games.shards.sheet.relationships import relationships_of, unrelate
from hearthtable.games.shards.state import State
from hearthtable.kernel.prompts import Prompt


def forget(play: Play, id: str) -> None:
    state, progress = play.state, play.state.progress
    progress.mapping = [other for other in progress.mapping if other != id]
    progress.map_steps_taken.pop(id, None)
    progress.downtime.pop(id, None)
    for relationship in relationships_of(play, id):
        unrelate(play, relationship)
    drop_aspects(play, lambda aspect: aspect.on == id)
    for aspect in state.aspects.values():
        aspect.invokes = [invoke for invoke in aspect.invokes if invoke.character != id]
    state.debts = {
        k: debt for k, debt in state.debts.items() if id not in (debt.character, debt.npc)
    }
    for key, one_off in list(state.one_offs.items()):
        if one_off.characters == [id]:
            del state.one_offs[key]
        one_off.characters = [other for other in one_off.characters if other != id]
    state.holy_scenes = [scene for scene in state.holy_scenes if scene != id]
    state.hallowed = [person for person in state.hallowed if person != id]
    for character in state.characters.values():
        _forget_on_sheet(character, id)
    for npc in state.npcs.values():
        if npc.maker == id:
            npc.maker = None
        if npc.companion_of == id:
            npc.companion_of = None
    for prompt in state.prompts.values():
        _forget_in_question(prompt, id)
    for round in state.fight.rounds() if state.fight else ():
        for ids in (round.acted, round.spared, round.struck):
            ids[:] = (other for other in ids if other != id)


def _forget_in_question(prompt: Prompt, id: str) -> None:
    if isinstance(prompt, Hit | Brink) and prompt.blow.attacker == id:
        prompt.blow.attacker = None
    if isinstance(prompt, Missed) and prompt.target == id:
        prompt.target = None
    if isinstance(prompt, ThreatRoll):
        prompt.forget(id)


def _forget_on_sheet(character: Character, id: str) -> None:
    character.partners = {k: partner for k, partner in character.partners.items() if partner != id}
    if character.quarry == id:
        character.quarry = None
    if character.last_struck == id:
        character.last_struck = None
    for power in character.powers.values():
        if power.incarnation == id:
            power.incarnation = None


def faults(state: State) -> Iterator[str]:
    """The map and the playbooks can be judged only once every reference is known to be true."""
    broken = [*_reference_faults(state), *saved_foe_faults(state)]
    return iter(broken or [*_progress_faults(state), *_playbook_faults(state)])


def _reference_faults(state: State) -> Iterator[str]:
    content = content_of(state)
    yield from _id_faults(state)
    yield from _content_faults(state, content)
    for character in state.characters.values():
        for fault in _character_faults(state, content, character):
            yield f"characters.{character.id}: {fault}."
    people: list[Person] = [*state.characters.values(), *state.npcs.values()]
    for person in people:
        for id in set(conditions_on(person)) - content.rules.conditions.keys():
            yield f"{person.id}: there is no Condition {id}."
    for npc in state.npcs.values():
        checks = {
            "it wields a Power that it does not have": npc.wielding in (None, *npc.powers),
            "its maker is not a player character": not npc.maker or npc.maker in state.characters,
            "it follows no player character": npc.companion_of in (None, *state.characters),
            "a Condition or a revealed fact is listed twice": all(
                len(set(listed)) == len(listed) for listed in (npc.conditions, npc.revealed)
            ),
        }
        yield from (f"npcs.{npc.id}: {fault}." for fault, fine in checks.items() if not fine)
    yield from _record_faults(state)
    yield from _fight_faults(state)


def _id_faults(state: State) -> Iterator[str]:
    tables: dict[str, dict[str, str]] = {
        name: {key: thing.id for key, thing in getattr(state, name).items()}
        for name in ("aspects", "relationships", "debts")
    }
    for person in (*state.characters.values(), *state.npcs.values()):
        for name in ("powers", "boons"):
            if things := getattr(person, name, None):
                tables[f"{person.id}.{name}"] = {key: thing.id for key, thing in things.items()}
    for place, ids in tables.items():
        for key, id in ids.items():
            number = key.lstrip(string.ascii_lowercase)
            if key != id:
                yield f"{place}.{key}: its id is {id!r}, not {key!r}."
            elif number.isdecimal() and int(number) > state.aside.serial:
                yield f"{place}.{key}: the id is beyond aside.serial, so it would be used again."


def _content_faults(state: State, content: Content) -> Iterator[str]:
    for id, book in state.homebrew.playbooks.items():
        if book.id != id:
            yield f"homebrew.playbooks.{id}: its id is {book.id!r}, not {id!r}."
    for id in state.one_offs:
        if not id.startswith(ONE_OFF) or id in content.rules.moves:
            yield f"one_offs.{id}: its id must begin with {ONE_OFF}, and be no other move's."
    owners: dict[str, str] = {}
    for book in content.playbooks.values():
        for feature in book.features():
            if owners.setdefault(feature.id, book.id) != book.id:
                yield f"homebrew: {owners[feature.id]} and {book.id} both have a {feature.id}."
            lent = (id for e in feature.effects if isinstance(e, GrantAbility) for id in e.one_of)
            for id in set(lent) - content.features.keys():
                yield f"homebrew: {feature.id} gives {id}, and there is no such Ability."


def _character_faults(state: State, content: Content, character: Character) -> Iterator[str]:
    book, features = (
        content.playbooks.get(character.playbook),
        character.abilities + character.stunts,
    )
    if book is None:
        yield f"there is no playbook {character.playbook}"
        return
    for id in set(features) - content.features.keys():
        yield f"there is no Ability or Stunt {id}"
    for boon in character.boons.values():
        yield from (
            f"there is no move {id}" for id in boon.when.moves if id not in content.rules.moves
        )
    marked = set(character.conditions)
    minions = (power.incarnation for power in character.powers.values() if power.incarnation)
    checks = {
        "an Ability or Stunt is listed twice": len(set(features)) == len(features),
        "damage is past the end of the track": character.damage <= book.damage_limit,
        "a Condition is marked twice": len(marked) == len(character.conditions),
        "a Condition is both marked and locked": marked.isdisjoint(character.locks),
        "a lasting Condition is not marked": marked.issuperset(character.lasting),
        "more shards are in use than are held": len(character.locks) <= character.shards,
        "more death boxes are checked than exist": character.death_boxes_checked
        <= character.death_boxes,
        "a partner is not another player character": all(
            id in state.characters and id != character.id for id in character.partners.values()
        ),
        "the quarry is not an NPC": not character.quarry or character.quarry in state.npcs,
        "whom they last struck is not an NPC": character.last_struck in (None, *state.npcs),
        "a Power's Incarnation does not exist": all(id in state.npcs for id in minions),
    }
    yield from (fault for fault, fine in checks.items() if not fine)


def _record_faults(state: State) -> Iterator[str]:
    people = state.characters.keys() | state.npcs.keys()
    scenes = {scene.id for scene in state.scenes()}
    places = people | scenes | state.relationships.keys() | {STORY}
    for aspect in state.aspects.values():
        if aspect.on not in places:
            yield f"aspects.{aspect.id}: it is on {aspect.on}, which does not exist."
        for id in {invoke.character for invoke in aspect.invokes} - state.characters.keys():
            yield f"aspects.{aspect.id}: {id} has a free invoke, and is not a player character."
    pairs: dict[frozenset[str], str] = {}
    for relationship in state.relationships.values():
        for id in relationship.strings.keys() - people:
            yield f"relationships.{relationship.id}: it joins {id}, and there is no such person."
        if (
            first := pairs.setdefault(frozenset(relationship.strings), relationship.id)
        ) != relationship.id:
            yield f"relationships.{relationship.id}: it joins the same two people as {first}."
    for debt in state.debts.values():
        if debt.character not in state.characters or (debt.npc and debt.npc not in state.npcs):
            yield f"debts.{debt.id}: it must be owed by a player character to an NPC."
    for id in set(state.holy_scenes) - scenes:
        yield f"holy_scenes: there is no scene {id}."
    for id in set(state.hallowed) - people:
        yield f"hallowed: there is no person {id}."


def _fight_faults(state: State) -> Iterator[str]:
    for round in state.fight.rounds() if state.fight else ():
        for id in {*round.acted, *round.spared} - state.characters.keys():
            yield f"fight: there is no character {id}."
        for id in set(round.struck) - state.npcs.keys():
            yield f"fight: there is no NPC {id}."


def _progress_faults(state: State) -> Iterator[str]:
    for place in ("mapping", "map_steps_taken", "downtime"):
        for id in getattr(state.progress, place):
            if id not in state.characters:
                yield f"progress.{place}: there is no character {id}."
    if len(set(state.progress.mapping)) < len(state.progress.mapping):
        yield "progress.mapping: someone is listed twice."


def _playbook_faults(state: State) -> Iterator[str]:
    """An imported campaign's playbooks and rules have not come through `load_homebrew`."""
    content = content_of(state)
    for mistake in rules_mistakes(content) if state.homebrew.rules else ():
        # Words for a passage that is not in the rules harm nothing.
        if mistake.place[0] != "passages":
            yield f"{'.'.join(map(str, ('homebrew.rules', *mistake.place)))}: {mistake.cause}"
    for book in state.homebrew.playbooks.values():
        for mistake in playbook_mistakes(content, book):
            place = ".".join(map(str, ("homebrew.playbooks", book.id, *mistake.place)))
            yield f"{place}: {mistake.cause}"
