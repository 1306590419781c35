"""Bringing the people who already exist up to date with homebrew, and naming those who are not."""

from collections.abc import Iterator

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.builder.grants import Picks, grant, obstacle
from hearthtable.games.shards.content import Content, built_in, content_of
from hearthtable.games.shards.content.effects import Choose
from hearthtable.games.shards.content.schema import Feature
from hearthtable.games.shards.gm.sizing import fit_all
from hearthtable.games.shards.harm.conditions import condition_key, drop_unknown_conditions
from hearthtable.games.shards.sheet.features import features_of
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.games.shards.state import State

# The kind of the log's lines that the workshop repeats.
NEWS = "homebrew"
# These act once, when an Ability or Stunt is taken.
_ONE_OFF = ("powers", "aspect", "armor", "barrier", "npcs", "ability")


def without_withdrawn(old: Content, new: Content, character: Character) -> Character:
    """What a playbook gave to all goes when it gives it no more. A new id alone is a mistake."""
    names = {feature.name for feature in new.playbooks[character.playbook].given}
    given = old.playbooks[character.playbook].given
    gone = {f.id for f in given if f.id not in new.features and f.name not in names}
    kept = [id for id in character.abilities if id not in gone]
    return character.model_copy(update={"abilities": kept})


def update_people(play: Play, old: Content) -> None:
    """The state already has the new content."""
    new = content_of(play.state)
    for character in play.state.characters.values():
        former = features_of(old, character)
        character.abilities = without_withdrawn(old, new, character).abilities
        book = new.playbooks[character.playbook]
        own = (a.name for id in character.abilities for a in book.abilities if a.id == id)
        character.billing = " · ".join(filter(None, (new.titled(book), next(own, ""))))
        if character.in_play:
            _tell_what_stays(play, old, character, former)
            catch_up(play, character)
    if old.rules.conditions != new.rules.conditions:
        _follow_conditions(play, old, new)
    if old.own.rulings != new.own.rulings:
        fit_all(play)
    was, now = old.numbers.villain_threat, new.numbers.villain_threat
    for villain in _villains(play.state):
        if old.numbers.villain_limit and villain.damage:
            # If the limit now follows the party, that is not to fell a Villain who is hurt.
            villain.held_limit = old.numbers.villain_limit
        if villain.threat == was != now:
            villain.threat = now
            play.whisper("{}’s Threat die is now d{}.", villain, now, kind=NEWS)


def _follow_conditions(play: Play, old: Content, new: Content) -> None:
    """Only those who have left the story can still have one that is gone."""
    state = play.state
    people: list[Person] = [*state.characters.values(), *state.npcs.values()]
    for person in people:
        drop_unknown_conditions(new, person)
    ids = {condition_key(id): id for id in old.rules.conditions}
    for aspect in [a for a in state.aspects.values() if a.on in state.npcs]:
        if not (id := ids.get(aspect.key or "")):
            continue
        if id not in new.rules.conditions:
            del state.aspects[aspect.id]
        elif aspect.text == old.rules.conditions[id].name:
            aspect.text = new.rules.conditions[id].name


def _tell_what_stays(play: Play, old: Content, character: Character, former: list[Feature]) -> None:
    new = content_of(play.state)
    for was in former:
        now = new.features.get(was.id)
        if now is None:
            play.say("{} no longer has {}.", character, was.name, kind=NEWS)
        if _one_offs(was) != _one_offs(now):
            play.whisper(
                "{} keeps the Powers, Aspects, defences and NPCs that {} gave, and gets no others. "
                "Edit the sheet if they should change.",
                character,
                was.name,
                kind=NEWS,
            )
    before, after = (set(content.playbooks[character.playbook].arrays) for content in (old, new))
    if before - after:
        play.whisper(
            "{} keeps their Stats. Edit the sheet if they should change.", character, kind=NEWS
        )


def _one_offs(feature: Feature | None) -> list[object]:
    return [effect for effect in feature.effects if effect.effect in _ONE_OFF] if feature else []


def _ungiven(content: Content, character: Character) -> list[Feature]:
    given = content.playbooks[character.playbook].given
    return [feature for feature in given if feature.id not in character.abilities]


def _lacks_moon(content: Content, character: Character) -> bool:
    effects = (effect for feature in features_of(content, character) for effect in feature.effects)
    return not character.moon and any(isinstance(e, Choose) and e.what == "moon" for e in effects)


def can_catch_up(content: Content, character: Character) -> bool:
    due = any(not obstacle(content, character, f) for f in _ungiven(content, character))
    return due or _lacks_moon(content, character)


def catch_up(play: Play, character: Character) -> None:
    """Give what every new character of the playbook would have, with the usual choices."""
    content, moon = content_of(play.state), character.moon
    for feature in _ungiven(content, character):
        if not obstacle(content, character, feature):
            play.say("{} gains {}.", character, feature.name, kind=NEWS)
            grant(play, character, feature, Picks(moon=moon) if moon else None)
    if _lacks_moon(content, character):
        character.moon = Picks().moon
    if character.moon != moon:
        news = "{}’s moon is the {} moon. The Demon Lord can change it on the sheet."
        play.say(news, character, character.moon, kind=NEWS)


def _villains(state: State) -> list[Npc]:
    return [npc for npc in state.npcs.values() if npc.rank == "villain" and npc.fate != "dead"]


def left_behind(state: State) -> Iterator[tuple[Character | Npc, str]]:
    """Those who do not play by the campaign's homebrew, and how."""
    content, draft = content_of(state), built_in().numbers
    for character in (c for c in state.characters.values() if c.in_play):
        for feature in _ungiven(content, character):
            reason = obstacle(content, character, feature) or "The playbook gives it to all."
            yield character, f"Lacks {feature.name}. {reason}"
        if _lacks_moon(content, character):
            yield character, "Has no moon yet."
    threat, limit = content.numbers.villain_threat, content.numbers.villain_limit
    for villain in _villains(state):
        if threat not in (draft.villain_threat, villain.threat):
            yield villain, f"Has a Threat die of their own: d{villain.threat}, not d{threat}."
        if villain.limit and limit not in (draft.villain_limit, villain.limit):
            yield villain, f"Has a damage limit of their own: {villain.limit}, not {limit}."
