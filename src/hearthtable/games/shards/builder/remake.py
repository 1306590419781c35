"""The advance that remakes a character with another playbook."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.builder.advances import find_advance, hindrance, xp_after_advance
from hearthtable.games.shards.builder.outfit import Choices, blank_character, outfit
from hearthtable.games.shards.content import content_of, rulings_of, unmarked
from hearthtable.games.shards.map.steps import count_as_mapped, has_steps_left
from hearthtable.games.shards.sheet.aspects import aspects_by_owner, drop_aspects
from hearthtable.games.shards.sheet.features import features_of
from hearthtable.games.shards.sheet.lapses import losses
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.events import counted, listed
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


def remake_terms(sight: Sight, old: Character) -> list[str]:
    """What `remake` takes away, and what it does not."""
    state, content = sight.state, content_of(sight.state)
    npcs = [npc for npc in state.npcs.values() if sight.sees(npc)]
    powers = [power.name for power in old.powers.values()]
    lost = {
        "Stats": [f"{content.stat_name(stat)} d{die}" for stat, die in old.stats.items()],
        "Abilities and Stunts": [feature.name for feature in features_of(content, old)],
        "Powers": powers,
        "Aspects": [f"“{a.text}”" for a in aspects_by_owner(sight)[old.id] if a.key],
        "Lasting effects": [name for name in losses(sight, old, "adventure") if name not in powers],
        "Followers": [npc.name for npc in npcs if old.id in (npc.maker, npc.companion_of)],
    }
    kept = f"{xp_after_advance(sight, old)} spare XP and {counted(old.plot_points, 'Plot Point')}"
    boxes = [] if rulings_of(sight).remaking_unchecks_boxes else ["checked death boxes"]
    rest = ["debts", "shards", *boxes]
    return [
        *(f"{kind} that go: {', '.join(names)}." for kind, names in lost.items() if names),
        f"Armor, Barrier and the {counted(len(old.advances), 'advance')} taken go too. Damage and "
        "Conditions are cleared, shards are put away, and one death box is left to check.",
        f"{old.name} keeps {kept}, and their written Aspects, Relationships, Strings, "
        f"{listed(rest)}.",
    ]


def remake(play: Play, old: Character, choices: Choices) -> None:
    """The id stays, and with it the Relationships, Strings, debts and written Aspects."""
    state = play.state
    if not has_steps_left(play, old):
        count_as_mapped(play, old.id)
    book = content_of(state).playbooks[choices.playbook]
    new = state.characters[old.id] = blank_character(old.id, old.name, book, choices.array)
    new.absent, new.shards, new.xp = old.absent, old.shards, xp_after_advance(play, old)
    new.picture, new.emblem = old.picture, old.emblem
    # They have had this session's Plot Points, and roll for no more.
    new.plot_points, new.started_session = old.plot_points, old.started_session
    if not rulings_of(play).remaking_unchecks_boxes:
        new.death_boxes_checked = old.death_boxes_checked
    # Being remade is not meant to kill.
    new.death_boxes = new.death_boxes_checked + 1
    drop_aspects(play, lambda aspect: aspect.on == old.id and aspect.key is not None)
    for npc in state.npcs.values():
        if npc.maker == old.id:
            npc.maker, npc.rank = None, "major"
        if npc.companion_of == old.id:
            npc.companion_of = None
    state.progress.downtime.pop(old.id, None)
    outfit(play, new, choices)
    remade = play.say("{} advances, and is remade as {}.", new, new.billing, kind="advance")
    billing = unmarked(new.billing)
    remade.narrate("{} is remade as {}.", new, billing, moment="advance", word="Advance")
    if not new.absent:
        play.game.arrived(play, new.id)
