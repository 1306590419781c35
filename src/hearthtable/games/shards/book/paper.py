"""A character sheet for printing: one character's, or a playbook's with everything left blank."""

from collections.abc import Sequence

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.book.manual import (
    described,
    step_text,
    track,
    with_its_gifts,
)
from hearthtable.games.shards.book.moves import own_moves
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.schema import Advance, Playbook
from hearthtable.games.shards.content.words import STATS, TAG_NAMES
from hearthtable.games.shards.dice.ladder import stepped, written
from hearthtable.games.shards.harm.conditions import penalty_text
from hearthtable.games.shards.sheet.aspects import aspects_by_owner
from hearthtable.games.shards.sheet.features import adjustment, features_of, partner_picks
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.relationships import relationships_of, sees_relationship
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.people.views import person_view
from hearthtable.kernel.state import Actor

_PLAYER = Actor("paper", "", "player")


def _common(content: Content, book: Playbook, taken: Sequence[str]) -> Document:
    def listed(advances: Sequence[Advance]) -> list[Document]:
        return [{"text": a.text, "times": a.times, "taken": taken.count(a.id)} for a in advances]

    theirs = content.moves_for(book.id).values()
    return {
        "book": book,
        "label": content.label(book),
        "numbers": content.numbers,
        "stat_moves": {s: [m.short_name for m in theirs if m.stat == s] for s in STATS},
        "death_box": content.retold(book.death_box.text),
        "own_moves": own_moves(content, book.id),
        "stat_names": dict(content.own.stats),
        "track": track(content, book),
        "conditions": [
            {"id": id, "name": c.name, "effect": penalty_text(content, id), "clear": c.clear}
            for id, c in content.rules.conditions.items()
        ],
        "advances": listed(book.advances),
        "late_advances": listed(book.late_advances),
    }


def blank_sheet(content: Content, book: Playbook) -> Document:
    return _common(content, book, ()) | {
        "character": None,
        "surge": f"d{book.surge}",
        "surges": book.surges,
        "arrays": [[f"d{getattr(array, stat)}" for stat in STATS] for array in book.arrays],
        "features": [with_its_gifts(content, feature) for feature in book.given],
        "abilities": [with_its_gifts(content, feature) for feature in book.abilities],
        "stunts": [described(content, feature) for feature in book.stunts],
        "map_steps": [step_text(step) for step in book.map_steps],
        "powers": [],
        "aspects": [],
        "lines": [],
    }


def filled_sheet(sight: Sight, character: Character) -> Document:
    content, id = content_of(sight.state), character.id
    book = content.playbooks[character.playbook]
    # The Demon Lord prints sheets to hand them to players, so no secret goes on one.
    player = Sight(sight.game, sight.state, _PLAYER, sight.seats)
    aspects = aspects_by_owner(player)
    return _common(content, book, character.advances) | {
        "character": character,
        "person": person_view(character),
        "surge": written(stepped(book.surge, adjustment(content, character, "surge_steps"))),
        "surges": book.surges + adjustment(content, character, "surges"),
        "features": [described(content, feature) for feature in features_of(content, character)],
        "partners": [
            {"feature": feature.name, "name": sight.state.characters[character.partners[key]].name}
            for key, feature in partner_picks(content, character).items()
            if key in character.partners
        ],
        "powers": [
            {
                "name": p.name,
                "text": p.text,
                "die": p.die,
                "kind": f"{TAG_NAMES[p.tag]}, {p.origin}",
            }
            for p in character.powers.values()
        ],
        "aspects": [aspect.text for aspect in aspects[id]],
        "lines": [
            {
                "name": sight.state.person(relationship.other(id)).name,
                "aspects": [aspect.text for aspect in aspects[relationship.id]],
                "mine": relationship.strings[id],
                "theirs": relationship.strings[relationship.other(id)],
                "tested": relationship.tested,
            }
            for relationship in relationships_of(player, id)
            if sees_relationship(player, relationship)
        ],
    }
