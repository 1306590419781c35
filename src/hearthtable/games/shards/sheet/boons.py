"""Forward and ongoing."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.effects import Change, GainBoon
from hearthtable.games.shards.content.words import Until, signed
from hearthtable.games.shards.sheet.limits import capped, require_room
from hearthtable.games.shards.sheet.people import MOST_BOONS, Boon, Character
from hearthtable.kernel.events import counted

_BOONS = "forwards and ongoings"
UNTIL: dict[Until, str] = {
    "used": "forward",
    "scene": "until the scene ends",
    "rest": "until a full rest",
    "session": "until the session ends",
    "adventure": "until the adventure ends",
}


def change_text(change: Change) -> str:
    def steps(die: str, count: int) -> str:
        way = "up" if count > 0 else "down"
        return f"{die} {counted(abs(count), 'step')} {way}" if count else ""

    parts = (
        steps("Action", change.action_steps),
        steps("Stat", change.stat_steps),
        steps("Power", change.power_steps),
        f"+d{change.bonus}" if change.bonus else "",
        f"−d{change.penalty}" if change.penalty else "",
        signed(change.modifier) if change.modifier else "",
        f"{signed(change.damage)} damage" if change.damage else "",
        "purifies" if change.purifying else "",
    )
    return ", ".join(filter(None, parts))


def boon_text(sight: Sight, boon: Boon) -> str:
    return lasting_text(content_of(sight.state), boon)


def lasting_text(content: Content, boon: Boon | GainBoon) -> str:
    when, moves = boon.when, content.rules.moves
    scope = [moves[id].short_name for id in when.moves] or [
        f"{content.stat_name(s)} rolls" for s in when.stats
    ]
    parts = (
        change_text(boon.change),
        f"on {' and '.join(scope)}" if scope else "",
        {None: "", "any": "with a Power"}.get(when.power, f"with an {when.power} Power"),
        f"when “{when.declared}”" if when.declared else "",
        "until ended" if boon.end_cost else UNTIL[boon.until],
    )
    return " ".join(filter(None, parts))


def has_boon(character: Character, key: str) -> bool:
    return any(boon.key == key for boon in character.boons.values())


def require_room_for_boon(character: Character) -> None:
    require_room(character, len(character.boons) + 1, _BOONS, MOST_BOONS)


def give_boon(play: Play, character: Character, boon: Boon, *, stacks: bool = False) -> None:
    held = next((b for b in character.boons.values() if b.key == boon.key and not stacks), None)
    if held and held.change == boon.change:
        return
    if held:
        # An advance has made it stronger since.
        del character.boons[held.id]
    wanted = len(character.boons) + 1
    if capped(play, character, wanted, _BOONS, MOST_BOONS) < wanted:
        return
    boon.id = play.new_id("f")
    character.boons[boon.id] = boon
    play.say("{} has {}: {}.", character, boon.name, boon_text(play, boon))
