"""What the Demon Lord can pull on, for each character: Aspects, Strings, tested ties and debts."""

from hearthtable.games.shards.actions.spends import AwardPlotPoint
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.moves.shut_up import creditor
from hearthtable.games.shards.sheet.aspects import aspects_by_owner, is_public
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import Aspect
from hearthtable.games.shards.sheet.relationships import relationships_of
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.people.views import person_view
from hearthtable.kernel.recall import recalled


@recalled
def drama(sight: Sight, character: Character) -> Document:
    state, id, aspects = sight.state, character.id, aspects_by_owner(sight)
    ties = [(tie, state.person(tie.other(id))) for tie in relationships_of(sight, id)]

    def compel(aspect: Aspect, other: str = "") -> Document:
        return {
            "text": aspect.text,
            "secret": not is_public(sight, aspect),
            "with": other,
            "compel": sight.offer(aspect.text, AwardPlotPoint, character=id, aspect=aspect.id),
        }

    return {
        "doom": rulings_of(sight).trouble_costs_doom,
        "aspects": [*map(compel, aspects[id])],
        "shared": [compel(aspect, other.name) for tie, other in ties for aspect in aspects[tie.id]],
        "ties": [
            {
                **person_view(other),
                "held": tie.strings[id],
                "owed": tie.strings[other.id],
                "tested": tie.tested,
            }
            for tie, other in ties
        ],
        "debts": [
            {"to": creditor(sight, debt), "text": debt.text, "first": debt.first}
            for debt in state.debts.values()
            if debt.character == id
        ],
    }
