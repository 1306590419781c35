"""An NPC's rallies, which are our addition: how many it has, what pays, and what each leaves."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import ConditionId
from hearthtable.games.shards.harm.conditions import condition_key, condition_name
from hearthtable.games.shards.sheet.aspects import add_aspect, drop_aspects
from hearthtable.games.shards.sheet.npcs import most_conditions
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.games.shards.sheet.records import MOST_INVOKES, Aspect, FreeInvoke
from hearthtable.kernel.events import counted

_WARPS = (
    "Warped by a Jewel Shard",
    "Twisted out of all likeness",
    "More shard than flesh",
    "Nothing left but the Jewel’s hunger",
)


def _fresh_shards(sight: Sight, npc: Npc) -> int:
    return 0 if rulings_of(sight).shards_pay_no_rally else max(npc.shards - npc.shards_spent, 0)


def rallies_left(sight: Sight, npc: Npc) -> int:
    """In this scene. Each shard pays for one, and locks a Condition that would have."""
    free = max(most_conditions(sight, npc) - len(npc.conditions) - npc.shards, 0)
    allowed = content_of(sight.state).numbers.most_rallies - npc.rallies
    return max(min(_fresh_shards(sight, npc) + free, allowed), 0)


def payers(sight: Sight, npc: Npc) -> list[ConditionId | None]:
    """What can pay for its next rally: None for a shard, which goes first, or else a Condition."""
    if not rallies_left(sight, npc):
        return []
    ids = content_of(sight.state).rules.conditions
    return [None] if _fresh_shards(sight, npc) else [id for id in ids if id not in npc.conditions]


def next_warp(npc: Npc) -> str:
    warps = [*npc.warps, *_WARPS[len(npc.warps) :]]
    return warps[min(npc.shards_spent, len(warps) - 1)]


def _mark_of_rally(play: Play, npc: Npc, key: str, text: str) -> Aspect:
    """A shard that pays again in a later scene brings back the Aspect that it gave before."""
    own = (a for a in play.state.aspects.values() if (a.on, a.key) == (npc.id, key))
    aspect = next(own, None) or add_aspect(play, npc.id, text, gm_written=True, key=key)
    aspect.hidden = False
    return aspect


def rally(play: Play, npc: Npc, condition: ConditionId | None, striker: Character | None) -> None:
    half = rulings_of(play).rally_heals_half
    npc.damage, npc.rallies = npc.damage // 2 if half else 0, npc.rallies + 1
    shed = "half its damage" if half else "all damage"
    news = play.say_of(npc, "{} rallies, and shakes off {}.", npc, shed, kind="rally")
    news.narrate("{} rises again, and shakes off {}.", npc, shed, moment="rally", word="Rally")
    if not npc.hidden:
        news.retell("{} rallies.", npc)
    if condition is None:
        warp = _mark_of_rally(play, npc, f"warp-{npc.shards_spent + 1}", next_warp(npc))
        npc.shards_spent += 1
        play.say_of(npc, "A shard warps {}: “{}”", npc, warp.text, kind="aspect")
        return
    content, name = content_of(play.state), condition_name(play, condition)
    npc.conditions.append(condition)
    aspect = _mark_of_rally(play, npc, condition_key(condition), name)
    deed = content.rules.conditions[condition].rally
    play.say_of(npc, "{} is {}, and {}.", npc, name, deed, kind="aspect")
    invokes = min(content.numbers.rally_invokes, MOST_INVOKES - len(aspect.invokes))
    if striker and invokes:
        aspect.invokes += [FreeInvoke(character=striker.id)] * invokes
        play.say_of(npc, "{} has {} of it.", striker, counted(invokes, "free invoke"))


def drop_cleared_conditions(play: Play) -> None:
    """The Aspect that an NPC's Condition became goes when that is no longer marked."""
    npcs, ids = (
        play.state.npcs,
        {condition_key(id): id for id in content_of(play.state).rules.conditions},
    )
    drop_aspects(
        play, lambda a: a.on in npcs and a.key in ids and ids[a.key] not in npcs[a.on].conditions
    )
