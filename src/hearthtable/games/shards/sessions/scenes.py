"""The end of a scene: what is settled, who dies and what lapses."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.fights.course import end_fight
from hearthtable.games.shards.fights.onslaught import Onslaught
from hearthtable.games.shards.harm.damage import set_damage
from hearthtable.games.shards.harm.mourning import die
from hearthtable.games.shards.sessions.loose_ends import scene_settlements, settle_scene
from hearthtable.games.shards.sheet.lapses import lapse, loss_warnings, losses
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.kernel.recall import recalled


def _dying_now(sight: Sight) -> list[Character]:
    """Whoever checks their last death box between scenes still has the next one."""
    return [c for c in sight.state.characters.values() if c.dying and sight.state.scene]


def _recovering(sight: Sight) -> list[Npc]:
    state = sight.state
    if not (state.scene and rulings_of(sight).npcs_heal_with_the_scene):
        return []
    met = (npc for npc in state.npcs.values() if npc.engaged or state.in_scene(npc.id))
    return [npc for npc in met if npc.damage and npc.taking_part]


@recalled
def scene_ending(sight: Sight) -> list[str]:
    offered = any(isinstance(prompt, Onslaught) for prompt in sight.state.prompts.values())
    lapsing = ["The onslaught that is on offer lapses."] if offered else []
    return [*scene_settlements(sight), *lapsing, *_lost_with_scene(sight)]


@recalled
def _lost_with_scene(sight: Sight) -> list[str]:
    state, warnings, dying = sight.state, [], _dying_now(sight)
    for character in (c for c in state.characters.values() if c.in_play):
        if character in dying:
            warnings.append(f"{character.name} dies.")
        else:
            warnings += loss_warnings(sight, character, losses(sight, character, "scene"))
    aspects = (a for a in state.aspects.values() if state.scene and a.on == state.scene.id)
    warnings += (f"The one-off move {one.rule.name} ends." for one in state.one_offs.values())
    warnings += (f"{npc.name} loses all damage." for npc in _recovering(sight))
    return warnings + [f"The Aspect “{aspect.text}” ends." for aspect in aspects]


def end_scene(play: Play) -> None:
    # Listed before open hits are settled: only deaths that the Demon Lord confirmed happen.
    dying = _dying_now(play)
    end_fight(play)
    settle_scene(play)
    for character in dying:
        die(play, character)
    for npc in _recovering(play):
        set_damage(play, npc, 0)
    play.state.hallowed, play.state.one_offs = [], {}
    for npc in play.state.npcs.values():
        npc.weakened = npc.rallies = npc.shards_spent = 0
        npc.engaged = False
    for character in play.state.characters.values():
        lapse(play, character, "scene")
