"""The damage track and its benefits."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import Band
from hearthtable.games.shards.sheet.circumstances import playbook_of
from hearthtable.games.shards.sheet.limits import capped
from hearthtable.games.shards.sheet.npcs import npc_limit
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.kernel.recall import recalled


def limit_of(sight: Sight, person: Person) -> int:
    if isinstance(person, Npc):
        return npc_limit(sight, person)
    return playbook_of(sight, person).damage_limit


@recalled
def benefit_of(sight: Sight, character: Character) -> Band | None:
    damage = max(character.damage, character.benefit_floor)
    return next((b for b in reversed(playbook_of(sight, character).track) if b.at <= damage), None)


def benefit_text(sight: Sight, band: Band | None) -> str:
    if band is None:
        return ""
    moves = content_of(sight.state).rules.moves
    return f"+d{band.bonus} on {' and '.join(moves[id].short_name for id in band.moves)}"


def set_damage(play: Play, person: Person, damage: int) -> None:
    """Move along the track. What reaching its end means is worked out when the command settles."""
    old = person.damage
    if isinstance(person, Npc):
        # Stopping at the limit would tell the players what it is.
        person.damage = capped(play, person, max(damage, 0), "damage")
        if person.damage != old:
            play.say_of(person, "{}: damage {} → {}.", person, old, person.damage)
        return
    before = benefit_of(play, person)
    person.damage = min(max(damage, 0), limit_of(play, person))
    if person.damage != old:
        band = benefit_of(play, person)
        news = "" if band == before else f", {benefit_text(play, band) or 'no damage benefit'}"
        play.say("{}: damage {} → {}{}.", person, old, person.damage, news)


def heal(play: Play, person: Person, amount: int) -> None:
    set_damage(play, person, person.damage - amount)
