"""A character at a glance: the phone's top strip and the party column."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of, unmarked
from hearthtable.games.shards.content.words import LADDER
from hearthtable.games.shards.harm.blows import barrier_kind
from hearthtable.games.shards.harm.conditions import condition_effect
from hearthtable.games.shards.harm.damage import benefit_of, benefit_text
from hearthtable.games.shards.harm.hazards import Harm, Heal
from hearthtable.games.shards.harm.surges import most_surges, surges_left
from hearthtable.games.shards.moves.shut_up import creditor
from hearthtable.games.shards.sheet.boons import boon_text
from hearthtable.games.shards.sheet.circumstances import playbook_of, powerless
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of
from hearthtable.kernel.people.views import person_view
from hearthtable.kernel.recall import recalled


def die_blank(name: str, label: str, value: int | None = None, none: str = "") -> Blank:
    """A choice of die. With `none`, that is the label of choosing no die."""
    dice = [Choice(die, f"d{die}") for die in LADDER]
    return one_of(name, label, [Choice(None, none), *dice] if none else dice, value)


def own_characters(sight: Sight) -> list[Character]:
    return [c for c in sight.state.characters.values() if c.in_play and sight.owns(c.id)]


def _status(character: Character) -> str:
    if not character.in_play:
        return character.fate.title()
    states = {"Away": character.absent, "Dying": character.dying, "Incapacitated": character.down}
    return ", ".join(word for word, so in states.items() if so)


@recalled
def _creditors(sight: Sight, character: Character) -> Document:
    owed = [debt for debt in sight.state.debts.values() if debt.character == character.id]
    return {
        "creditors": [creditor(sight, debt) for debt in owed if not debt.first],
        "tasks_for": [creditor(sight, debt) for debt in owed if debt.first],
    }


def glance(sight: Sight, character: Character) -> Document:
    content, quarry = content_of(sight.state), sight.state.npcs.get(character.quarry or "")
    book, rules = playbook_of(sight, character), content.rules
    return {
        **person_view(character),
        "billing": unmarked(character.billing),
        "status": _status(character),
        "damage": character.damage,
        "limit": book.damage_limit,
        "bands": [band.at for band in book.track],
        "benefit": benefit_text(sight, character, benefit_of(sight, character)),
        "plot_points": character.plot_points,
        "surges": surges_left(sight, character),
        "most_surges": most_surges(sight, character),
        "armor": character.armor,
        "armor_trashed": character.armor_trashed,
        "barrier": character.barrier,
        "full_barrier": character.full_barrier,
        "barrier_up": character.barrier_up,
        "barrier_kind": barrier_kind(sight, character),
        "shards": character.shards,
        "shards_in_use": len(character.locks),
        "xp": character.xp,
        "conditions": [
            {
                "id": id,
                "name": condition.name,
                "state": "marked"
                if id in character.conditions
                else "locked"
                if id in character.locks
                else "free",
                "effect": condition_effect(sight, id),
                "clear": condition.clear,
            }
            for id, condition in rules.conditions.items()
        ],
        "boons": [
            {"id": boon.id, "name": boon.name, "text": boon_text(sight, boon)}
            for boon in character.boons.values()
        ],
        "holds": [
            {"name": content.features[id].name, "count": count}
            for id, count in character.holds.items()
            if count and id in content.features
        ],
        "held_questions": character.held_questions,
        **_creditors(sight, character),
        "quarry": quarry and sight.tell("{}", quarry),
        "powerless": powerless(sight, character),
    }


def harm_offers(sight: Sight, person: Person) -> list[Offer]:
    return offered(
        sight.offer(
            "Hit",
            Harm,
            Blank("amount", "Damage", "number", 0, high=900),
            die_blank("die", "Plus a die", none="None"),
            Blank("purifying", "It purifies", "flag"),
            rolls=True,
            who=person.id,
        ),
        sight.offer("Heal", Heal, Blank("amount", "Heal by", "number", 1, low=1), who=person.id),
    )


def vitals_section(sight: Sight) -> list[Document]:
    return [glance(sight, character) for character in own_characters(sight)]
