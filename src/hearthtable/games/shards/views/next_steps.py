"""What the campaign has for a viewer to do next: the map, an advance, downtime, Adventure End."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.builder.advances import advances_due
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.map.steps import (
    DropMapSteps,
    MakeMap,
    awaits_villain,
    going_round,
    unmapped,
)
from hearthtable.games.shards.sessions.adventure import (
    EndAdventure,
    TakeDowntime,
    adventure_ending,
    downtime_terms,
    downtimes,
    questions_blank,
)
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Offer, offered
from hearthtable.kernel.people.views import person_view
from hearthtable.kernel.recall import recalled


def _character(sight: Sight, character: Character) -> Document:
    return {
        **person_view(character),
        "advances_due": advances_due(sight, character),
        "downtime": offered(
            *(
                sight.offer(
                    owned.effect.label,
                    TakeDowntime,
                    hint=downtime_terms(owned.effect),
                    character=character.id,
                    feature=owned.feature.id,
                )
                for owned in downtimes(sight, character)
            )
        ),
    }


def _end_adventure(sight: Sight) -> Offer | None:
    then = (
        "stand for everyone"
        if rulings_of(sight).demon_lord_answers_for_all
        else "each player can change"
    )
    questions = questions_blank(sight, f"Your answers, which {then}", [])
    return sight.offer(
        "End the adventure", EndAdventure, questions, confirm=adventure_ending(sight)
    )


def _opening_step(sight: Sight) -> str | None:
    """How far a new table has come, until its first session starts."""
    state = sight.state
    if state.session:
        return None
    if not any(character.in_play for character in state.characters.values()):
        return "characters" if sight.seats or not sight.is_gm else "invite"
    if going_round(sight):
        return "mapping"
    return "session" if all(awaits_villain(sight, c) for c in unmapped(sight)) else "map"


def _without_characters(sight: Sight) -> list[str]:
    claims = sight.state.aside.claims
    playing = {claims.get(c.id) for c in sight.state.characters.values() if c.in_play}
    return [name for seat, name in sight.seats.items() if seat not in playing]


@recalled
def _mapping(sight: Sight) -> Document:
    left = unmapped(sight)
    view: Document = {
        "opening_step": _opening_step(sight),
        "unmapped": [character.name for character in left],
    }
    if sight.is_gm:
        only_villain = all(awaits_villain(sight, character) for character in left)
        label = "Name the Villain" if only_villain else "Make the map"
        view["make_map"] = sight.offer(label, MakeMap, style="primary")
        never = ["These characters will never be asked for the steps that they have left."]
        view["drop_steps"] = sight.offer("Do without", DropMapSteps, confirm=never, style="danger")
        view["without_characters"] = _without_characters(sight)
    return view


@recalled
def _characters(sight: Sight) -> list[Document]:
    everyone = sight.state.characters.values()
    return [_character(sight, c) for c in everyone if sight.controls(c.id) and c.in_play]


def campaign_steps_section(sight: Sight) -> Document:
    view: Document = {
        "adventure": sight.state.adventure,
        "between_adventures": sight.state.progress.between_adventures,
        "characters": _characters(sight),
        **_mapping(sight),
    }
    return view | {"end_adventure": _end_adventure(sight)} if sight.is_gm else view
