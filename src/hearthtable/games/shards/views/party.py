"""Every player character in brief. The Demon Lord can act for any of them."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.people import Character
from hearthtable.games.shards.story.spends import AwardPlotPoint
from hearthtable.games.shards.views.moves import playable
from hearthtable.games.shards.views.vitals import glance, harm_offers
from hearthtable.kernel.model import Document
from hearthtable.kernel.offers import offered
from hearthtable.kernel.recall import recalled
from hearthtable.kernel.stage import player_of


@recalled
def _member(sight: Sight, character: Character) -> Document:
    view = glance(sight, character) | {"player": player_of(sight, character)}
    if not sight.is_gm:
        return view
    award = sight.offer("+1 Plot Point", AwardPlotPoint, character=character.id)
    offers = offered(*harm_offers(sight, character), award)
    return view | {"play": playable(sight, character), "offers": offers}


def party_section(sight: Sight) -> Document:
    everyone = sight.state.characters.values()
    return {
        "members": [_member(sight, character) for character in everyone if character.in_play],
        "gone": [{"id": c.id, "name": c.name, "fate": c.fate} for c in everyone if not c.in_play],
    }
