"""The advance that remakes a character with another playbook."""

from hearthtable.games.shards.abilities.making import Choices, blank_character, outfit
from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.campaign.advances import find_advance, hindrance
from hearthtable.games.shards.campaign.mapmaking import count_as_mapped, has_steps_left
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.people import Character
from hearthtable.games.shards.story.aspects import drop_aspects
from hearthtable.kernel.refusal import Refusal


def require_remake(sight: Sight, character: Character) -> None:
    book = content_of(sight.state).playbooks[character.playbook]
    for advance in (*book.advances, *book.late_advances):
        for gift in advance.one_of:
            if gift.give == "remake":
                find_advance(sight, character, advance.id)
                if reason := hindrance(sight, character, gift):
                    raise Refusal("illegal_advance", reason)
                return
    raise Refusal("illegal_advance", f"{book.name} has no advance that remakes a character.")


def remake(play: Play, old: Character, choices: Choices) -> None:
    """The id stays, and with it the Relationships, Strings, debts and written Aspects."""
    state = play.state
    if not has_steps_left(play, old):
        count_as_mapped(play, old.id)
    book = content_of(state).playbooks[choices.playbook]
    new = state.characters[old.id] = blank_character(old.id, old.name, book, choices.array)
    new.absent, new.shards = old.absent, old.shards
    # No rule unchecks a box, and being remade is not meant to kill.
    new.death_boxes_checked = old.death_boxes_checked
    new.death_boxes = old.death_boxes_checked + 1
    drop_aspects(play, lambda aspect: aspect.on == old.id and aspect.key is not None)
    for npc in state.npcs.values():
        if npc.maker == old.id:
            npc.maker, npc.rank = None, "major"
        if npc.companion_of == old.id:
            npc.companion_of = None
    state.progress.downtime.pop(old.id, None)
    outfit(play, new, choices)
    play.say("{} advances, and is remade as {}.", new, new.billing, kind="advance")
    if not new.absent:
        play.game.arrived(play, new.id)
