"""Why a campaign cannot take a change of content: whom or what it would break."""

from collections import Counter
from collections.abc import Iterator

from hearthtable.games.shards.content import Content, content_of, overlaid_with
from hearthtable.games.shards.content.schema import Homebrew
from hearthtable.games.shards.harm.conditions import conditions_on
from hearthtable.games.shards.homebrew.catching_up import without_withdrawn
from hearthtable.games.shards.homebrew.playbook_checks import named_moves, playbook_mistakes
from hearthtable.games.shards.map.steps import MapTurn
from hearthtable.games.shards.moves.open_roll import OpenRoll
from hearthtable.games.shards.moves.outcomes import Outcome
from hearthtable.games.shards.sheet.features import features_of, traits_of
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.games.shards.state import State


def breakage(state: State, homebrew: Homebrew) -> list[str]:
    old, new = content_of(state), overlaid_with(homebrew)
    reasons = [reason for c in state.characters.values() for reason in _character(old, new, c)]
    reasons += _moves(state, old, new)
    return reasons or [
        *_play(state, old, new),
        *_conditions(state, old, new),
        *_rulings(state, old, new),
        *_neighbours(new),
    ]


def _neighbours(content: Content) -> Iterator[str]:
    """A playbook may have borrowed an Ability or a trait from the one that changes."""
    for book in content.playbooks.values():
        for mistake in playbook_mistakes(content, book)[:1]:
            yield f"{book.name} would stop working. {mistake.cause}"


def _moves(state: State, old: Content, new: Content) -> Iterator[str]:
    was, now = old.rules.moves, new.rules.moves
    gone = {id: move.name for id, move in was.items() if id not in now}
    for prompt in state.prompts.values():
        if isinstance(prompt, OpenRoll | Outcome) and was.get(prompt.rolled) != now.get(
            prompt.rolled
        ):
            name, move = state.characters[prompt.to].name, was[prompt.rolled].name
            if isinstance(prompt, OpenRoll):
                yield f"{name} has an open roll of {move}. Accept or cancel it first."
            else:
                yield f"{name} is still choosing what {move} gives. Answer or skip that first."
    for character in state.characters.values():
        for boon in character.boons.values():
            for id in gone.keys() & boon.when.moves:
                yield f"{character.name} has {boon.name} on {gone[id]}, which would be gone."
    for book in new.playbooks.values() if gone else ():
        for id in sorted(gone.keys() & {id for _, id in named_moves(book)}):
            yield f"{book.name} names {gone[id]}, which would be gone. Switch it off instead."


def addition_users(state: State) -> Iterator[str]:
    content = content_of(state)
    for character in (c for c in state.characters.values() if c.in_play):
        book = content.playbooks[character.playbook]
        if book.addition:
            yield f"{character.name} is {book.name}."
            continue
        for feature in features_of(content, character):
            if (source := content.source_of(feature.id)).addition:
                yield f"{character.name} has {feature.name}, from {source.name}."


def _character(old: Content, new: Content, character: Character) -> Iterator[str]:
    name, was = character.name, old.playbooks[character.playbook]
    if (book := new.playbooks.get(was.id)) is None:
        yield f"{name} is {was.name}, which would be gone."
        return
    character = without_withdrawn(old, new, character)
    if lost := [f for f in features_of(old, character) if f.id not in new.features]:
        yield from (f"{name} has {f.name} (id {f.id}), which would be gone." for f in lost)
        return
    for feature in features_of(new, character):
        if _is_stunt(old, feature.id) != _is_stunt(new, feature.id):
            yield f"{name} has {feature.name}, which cannot change between Ability and Stunt."
    yield from sorted(set(_unfit(new, character)) - set(_unfit(old, character)))
    if book.damage_limit != was.damage_limit and character.damage >= book.damage_limit:
        yield f"{name} has {character.damage} damage, and would fall at {book.damage_limit}."
    offered = {advance.id: advance.times for advance in (*book.advances, *book.late_advances)}
    texts = {advance.id: advance.text for advance in (*was.advances, *was.late_advances)}
    for id, times in Counter(character.advances).items():
        if id in texts and times > offered.get(id, 0):
            yield f"{name} has taken “{texts[id]}” (id {id}) more often than it would be offered."


def _is_stunt(content: Content, id: str) -> bool:
    return any(stunt.id == id for stunt in content.source_of(id).stunts)


def _unfit(content: Content, character: Character) -> Iterator[str]:
    features = features_of(content, character)
    for feature in features:
        others = [f.id for f in features if f is not feature]
        rest = character.model_copy(update={"abilities": others, "stunts": []})
        lacking = set(feature.needs) - traits_of(content, character)
        # What a feature brings itself, also through an Ability that it gives, is no clash.
        lends = any(effect.effect == "ability" for effect in feature.effects)
        clashing = set() if lends else set(feature.not_with) & traits_of(content, rest)
        for trait in lacking:
            yield f"{character.name} has {feature.name}, which would need the trait {trait}."
        for trait in clashing:
            yield f"{character.name} has {feature.name}, which would not go with {trait}."


def _play(state: State, old: Content, new: Content) -> Iterator[str]:
    for prompt in state.prompts.values():
        for character in (c for c in state.characters.values() if c.id in prompt.involves()):
            book, was = new.playbooks[character.playbook], old.playbooks[character.playbook]
            changed = book.given != was.given or any(
                feature != new.features.get(feature.id) for feature in features_of(old, character)
            )
            if isinstance(prompt, OpenRoll) and prompt.to == character.id:
                if changed or old.numbers != new.numbers or _reads_otherwise(old, new, character):
                    yield f"{character.name} has an open roll. Accept or cancel it first."
            elif isinstance(prompt, MapTurn) and book.map_steps != was.map_steps:
                yield f"{character.name} is taking a map step. Finish or skip it first."
    limit = new.numbers.villain_limit
    for npc in state.npcs.values():
        standing = npc.rank == "villain" and npc.limit is None and npc.fate == "active"
        if standing and 0 < limit <= npc.damage:
            yield f"{npc.name} has {npc.damage} damage, and would be taken out at {limit}."


def _reads_otherwise(old: Content, new: Content, roller: Character) -> bool:
    marked = (old.rules.conditions[id] != new.rules.conditions.get(id) for id in roller.conditions)
    return old.own.rulings != new.own.rulings or any(marked)


def _conditions(state: State, old: Content, new: Content) -> Iterator[str]:
    people: list[Person] = [*state.characters.values(), *state.npcs.values()]
    for person in (one for one in people if one.fate not in ("dead", "retired")):
        for id in (id for id in conditions_on(person) if id not in new.rules.conditions):
            name = old.rules.conditions[id].name
            if id in person.conditions:
                yield f"{person.name} is {name}, which would be gone. Clear it first."
            else:
                yield f"{person.name}’s shard locks {name}, which would be gone. Put it away first."


def _rulings(state: State, old: Content, new: Content) -> Iterator[str]:
    was, now = old.own.rulings, new.own.rulings
    for character in (c for c in state.characters.values() if c.in_play):
        if (used := len(character.locks)) > (most := now.most_shards_in_use):
            yield f"{character.name} is using {used} shards, and the most would be {most}."
    for npc in state.npcs.values() if now.minor_limit_times < was.minor_limit_times else ():
        standing = npc.rank == "minor" and npc.limit is None and npc.fate == "active"
        if standing and (limit := npc.threat * now.minor_limit_times) <= npc.damage:
            yield f"{npc.name} has {npc.damage} damage, and would be taken out at {limit}."
