"""NPCs: making them, and what follows from their rank."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import MOST, Die, Fact, Rank
from hearthtable.games.shards.sheet.aspects import add_aspect
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.games.shards.sheet.relationships import relationships_of
from hearthtable.kernel.people.cast import add_npc
from hearthtable.kernel.stage.scenes import enter, leave
from hearthtable.kernel.state import Side


def usual_threat(sight: Sight, rank: Rank) -> Die:
    numbers = content_of(sight.state).numbers
    return numbers.villain_threat if rank == "villain" else numbers.npc_threat


def make_npc(
    play: Play,
    name: str,
    rank: Rank = "minor",
    *,
    side: Side = "foe",
    threat: Die | None = None,
    aspect: str = "",
    hidden: bool = False,
    on_map: bool = False,
    by_player: bool = False,
) -> Npc:
    """A new NPC, in no scene. Players know the Aspect and Threat die of one made `by_player`."""
    npc = Npc(
        id=play.new_id("n"),
        name=name,
        rank=rank,
        side=side,
        threat=threat or usual_threat(play, rank),
        hidden=hidden,
        on_map=on_map,
        revealed=["threat"] if by_player else [],
    )
    add_npc(play, npc)
    if aspect:
        add_aspect(play, npc.id, aspect, hidden=not by_player, gm_written=not by_player)
    return npc


def put_on_map(play: Play, npc: Npc) -> None:
    """Make an NPC recurring, and with them each line whose other end is on the map."""
    npc.on_map = True
    for relationship in relationships_of(play, npc.id):
        other = play.state.person(relationship.other(npc.id))
        relationship.provisional = isinstance(other, Npc) and not other.on_map


def _companions(sight: Sight, leader: str) -> list[Npc]:
    npcs = sight.state.npcs.values() if leader in sight.state.characters else ()
    return [npc for npc in npcs if npc.companion_of == leader and npc.taking_part]


def bring_companions(play: Play, leader: str) -> None:
    if play.state.in_scene(leader):
        for npc in _companions(play, leader):
            enter(play, npc)


def lead_companions_away(play: Play, leader: str) -> None:
    for npc in _companions(play, leader):
        if play.state.in_scene(npc.id):
            play.say_of(npc, "{} leaves the scene too.", npc)
            leave(play, npc)


def npc_limit(sight: Sight, npc: Npc) -> int:
    if npc.limit is not None:
        return npc.limit
    if npc.rank == "minor":
        return npc.threat * rulings_of(sight).minor_limit_times
    if npc.rank == "villain" and (fixed := content_of(sight.state).numbers.villain_limit):
        return fixed
    if npc.held_limit and (npc.engaged or npc.damage):
        return npc.held_limit
    return _limit_now(sight, npc)


def _limit_now(sight: Sight, npc: Npc) -> int:
    state, numbers = sight.state, content_of(sight.state).numbers
    if npc.rank != "villain" and npc.side != "foe":
        return numbers.major_limit_times * npc.threat
    each = numbers.villain_limit_each if npc.rank == "villain" else numbers.major_limit_each
    present = [c for c in state.party() if not state.scene or state.in_scene(c.id)]
    return min(each * max(len(present), numbers.fewest_counted), MOST)


def engage(sight: Sight, npc: Npc) -> None:
    """The first hit in a scene fixes the limit, above whatever damage was brought into it."""
    if npc.rank != "minor" and npc.taking_part and not npc.engaged:
        npc.engaged = True
        npc.held_limit = min(max(_limit_now(sight, npc), npc.damage + 1), MOST)


def limit_to_hold(sight: Sight, npc: Npc) -> int | None:
    """Damage that came by no hit keeps the limit as it is until the next one."""
    if npc.rank == "minor" or npc.engaged:
        return npc.held_limit
    return (npc.held_limit or _limit_now(sight, npc)) if npc.damage else None


def most_conditions(sight: Sight, npc: Npc) -> int:
    content = content_of(sight.state)
    numbers = content.numbers
    by_rank = {"minor": numbers.minor_conditions, "villain": numbers.villain_conditions}
    usual = by_rank.get(npc.rank, numbers.major_conditions)
    most = usual if npc.most_conditions is None else npc.most_conditions
    return min(most, len(content.rules.conditions))


def group_of(sight: Sight, npc: Npc) -> list[Npc]:
    """Those in the scene who share its row, itself among them."""
    state = sight.state
    present = (
        (state.npcs[id] for id in state.scene.present if id in state.npcs) if state.scene else ()
    )
    return [other for other in present if row_of(other) == row_of(npc)]


def row_of(npc: Npc) -> tuple[object, ...]:
    """Like Minors have the same. It goes by nothing secret, since players see the rows too."""
    return (npc.group, npc.side, npc.hidden) if npc.group else (npc.id,)


def knows(sight: Sight, npc: Npc, fact: Fact) -> bool:
    return sight.is_gm or fact in npc.revealed
