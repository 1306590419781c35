"""Naming an Aspect to spend a Plot Point or a free invoke."""

from collections.abc import Iterable

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.sheet.aspects import is_public
from hearthtable.games.shards.sheet.circumstances import at_hand
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import STORY, Aspect
from hearthtable.games.shards.sheet.relationships import relationships_of
from hearthtable.games.shards.story.plot_points import gain_doom, spend_plot_points
from hearthtable.kernel.events import Event
from hearthtable.kernel.offers import Choice
from hearthtable.kernel.recall import recalled
from hearthtable.kernel.refusal import Refusal


@recalled
def nameable(sight: Sight, character: Character) -> list[Aspect]:
    """The public Aspects that bear on a character, with their own first."""
    state, relationships = sight.state, relationships_of(sight, character.id)
    near = [
        character.id,
        *(relationship.id for relationship in relationships),
        *([state.scene.id] if state.scene else []),
        STORY,
        *(person.id for person in at_hand(sight)),
        *(relationship.other(character.id) for relationship in relationships),
    ]
    order = {id: place for place, id in enumerate(dict.fromkeys(near))}
    aspects = (a for a in state.aspects.values() if a.on in order and is_public(sight, a))
    return sorted(aspects, key=lambda aspect: order[aspect.on])


def spendable(sight: Sight, character: Character) -> list[Aspect]:
    """Those through which a character can spend a Plot Point."""
    aspects = nameable(sight, character)
    if not rulings_of(sight).own_aspects_only:
        return aspects
    own = {character.id, *(tie.id for tie in relationships_of(sight, character.id))}
    return [aspect for aspect in aspects if aspect.on in own]


def free_invoke_hint(sight: Sight) -> str:
    return "The Demon Lord gains 1 Doom" if rulings_of(sight).free_invokes_feed_doom else ""


def invokable(sight: Sight, character: Character) -> list[Aspect]:
    """The Aspects of which a character has a free invoke."""
    return [
        aspect
        for aspect in sight.state.aspects.values()
        if any(invoke.character == character.id for invoke in aspect.invokes)
        and is_public(sight, aspect)
    ]


def aspect_choices(aspects: Iterable[Aspect]) -> list[Choice]:
    return [Choice(aspect.id, aspect.text) for aspect in aspects]


def invoke(play: Play, character: Character, aspect: Aspect, buys: str, *, free: bool) -> Event:
    if not is_public(play, aspect):
        raise Refusal("hidden_aspect", "Reveal that Aspect before a character invokes it.")
    rulings = rulings_of(play)
    if rulings.own_aspects_only and not free and aspect not in spendable(play, character):
        raise Refusal("not_yours", "Name an Aspect of your own, or of one of your Relationships.")
    how = " for free" if free else ""
    event = play.say("{} invokes “{}”{}: {}.", character, aspect.text, how, buys)
    if not free:
        spend_plot_points(play, character)
        return event
    own = [invoke for invoke in aspect.invokes if invoke.character == character.id]
    if not own:
        raise Refusal("no_invoke", f"{character.name} has no free invoke of that Aspect.")
    aspect.invokes.remove(max(own, key=lambda invoke: invoke.for_session))
    if rulings.free_invokes_feed_doom:
        gain_doom(play, 1, "a free invoke")
    return event
