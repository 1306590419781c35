"""Every player character in brief. The Demon Lord can act for any of them."""

from hearthtable.games.shards.actions.spends import AwardPlotPoint
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.views.drama import drama
from hearthtable.games.shards.views.fight import turns
from hearthtable.games.shards.views.moves import playable
from hearthtable.games.shards.views.vitals import glance, harm_offers
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import offered
from hearthtable.kernel.people.views import person_view, player_of
from hearthtable.kernel.recall import recalled

# Each character's forms list the others. Past this many, only the one in focus has theirs.
LARGE_PARTY = 12


@recalled
def _member(sight: Sight, character: Character) -> Document:
    view = glance(sight, character) | {"player": player_of(sight, character)}
    if not sight.is_gm:
        return view
    cost = rulings_of(sight).trouble_costs_doom
    award = sight.offer(
        f"+1 Plot Point, for {cost} Doom" if cost else "+1 Plot Point",
        AwardPlotPoint,
        character=character.id,
    )
    return view | {"offers": offered(*harm_offers(sight, character), award)}


@recalled
def _play(sight: Sight, character: Character) -> Document:
    return playable(sight, character)


def party_section(sight: Sight) -> Document:
    everyone = sight.state.characters.values()
    members = [character for character in everyone if character.in_play]
    turn = turns(sight)

    def member(character: Character) -> Document:
        view = _member(sight, character) | {"turn": turn.get(character.id)}
        if not sight.is_gm:
            return view
        # Moves change at every roll, so those that a player has at hand are built only on request.
        focused = character.id == sight.focus
        acting = focused or (len(members) <= LARGE_PARTY and not view["player"])
        play = _play(sight, character) if acting else None
        return view | {"play": play, "focused": focused, "drama": drama(sight, character)}

    return {
        "members": [*map(member, members)],
        "gone": [{**person_view(c), "fate": c.fate} for c in everyone if not c.in_play],
    }
