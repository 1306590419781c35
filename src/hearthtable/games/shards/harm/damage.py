"""The damage track and its benefits."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.schema import Band, Playbook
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


def band_text(content: Content, book: Playbook, band: Band) -> str:
    """Nothing, if the playbook has none of the band's moves at this table."""
    moves = (content.rules.moves[id] for id in band.moves)
    names = " and ".join(move.short_name for move in moves if move.is_for(book.id))
    return names and f"+d{band.bonus} on {names}"


def benefit_text(sight: Sight, character: Character, band: Band | None) -> str:
    return band_text(content_of(sight.state), playbook_of(sight, character), band) if band else ""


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
        benefit = benefit_text(play, person, band) or "no damage benefit"
        news = "" if band == before else f", {benefit}"
        play.say("{}: damage {} → {}{}.", person, old, person.damage, news)


def heal(play: Play, person: Person, amount: int) -> None:
    set_damage(play, person, person.damage - amount)
