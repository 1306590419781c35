"""A character's whole sheet."""

from hearthtable.games.shards.actions.abilities import SetBarrier
from hearthtable.games.shards.actions.relationships import relate_offer, relationship_offers
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.book.moves import own_moves
from hearthtable.games.shards.builder.advances import advances_due
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import STATS, TAG_NAMES
from hearthtable.games.shards.dice.ladder import written
from hearthtable.games.shards.effects.jewels import GiveShards, spare_shards
from hearthtable.games.shards.gm.gifts import ChangePower, NamePower, RemovePower
from hearthtable.games.shards.harm.damage import benefit_of, benefit_text
from hearthtable.games.shards.harm.surges import surge_dice
from hearthtable.games.shards.moves.influences import action_dice
from hearthtable.games.shards.moves.shut_up import SettleDebt, at_stake, creditor
from hearthtable.games.shards.sessions.session import session_die_switch
from hearthtable.games.shards.sheet.aspects import aspects_by_owner
from hearthtable.games.shards.sheet.circumstances import at_hand, playbook_of
from hearthtable.games.shards.sheet.features import features_of, partner_key
from hearthtable.games.shards.sheet.people import Character, Person, Power
from hearthtable.games.shards.sheet.records import Debt
from hearthtable.games.shards.sheet.relationships import relationships_of, sees_relationship
from hearthtable.games.shards.story.strings import gives_a_string
from hearthtable.games.shards.story.writing import add_aspect_offer
from hearthtable.games.shards.views.moves import death_box_offer
from hearthtable.games.shards.views.scene import aspect_view
from hearthtable.games.shards.views.vitals import die_blank, glance
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of
from hearthtable.kernel.people.views import person_offers, person_view
from hearthtable.kernel.recall import recalled
from hearthtable.kernel.stage.pictures import picture_offer


def power_blanks(power: Power | None = None) -> list[Blank]:
    tags = (Choice(tag, name) for tag, name in TAG_NAMES.items())
    origins = (Choice("innate", "Innate"), Choice("artifact", "Artifact"))
    return [
        die_blank("die", "Die", power.die if power else 6),
        one_of("tag", "Tag", tags, power and power.tag),
        one_of("origin", "Origin", origins, power and power.origin),
    ]


def _power(sight: Sight, person: Person, power: Power) -> Document:
    offers: list[Offer | None] = []
    if isinstance(person, Character):
        name = Blank("name", "Name", "name", power.name)
        text = Blank("text", "What it does", value=power.text, required=False)
        offers.append(
            sight.offer("Reword", NamePower, name, text, character=person.id, power=power.id)
        )
    if sight.is_gm:
        offers += [
            sight.offer("Change", ChangePower, *power_blanks(power), who=person.id, power=power.id),
            sight.offer("Remove", RemovePower, style="danger", who=person.id, power=power.id),
        ]
    minion = sight.state.npcs.get(power.incarnation or "")
    note = "For this scene" if power.for_scene else ""
    return {
        "id": power.id,
        "name": power.name,
        "text": power.text,
        "die": power.die,
        "tag": TAG_NAMES[power.tag],
        "origin": power.origin,
        "note": sight.tell("Given up for {}", minion) if minion else note,
        "offers": offered(*offers),
    }


@recalled
def belongings(sight: Sight, person: Person) -> Document:
    """The Powers, Aspects and Relationships of someone whom the viewer controls."""
    aspects = aspects_by_owner(sight)
    return {
        "powers": [_power(sight, person, power) for power in person.powers.values()],
        "aspects": [aspect_view(sight, aspect) for aspect in aspects[person.id]],
        "add_aspect": add_aspect_offer(sight, person.id),
        "relationships": [
            {
                "id": relationship.id,
                "other": relationship.other(person.id),
                "name": sight.state.person(relationship.other(person.id)).name,
                "person": person_view(sight.state.person(relationship.other(person.id))),
                "held": relationship.strings[person.id],
                "owed": relationship.strings[relationship.other(person.id)],
                "tested": relationship.tested,
                "provisional": relationship.provisional,
                "aspects": [aspect_view(sight, aspect) for aspect in aspects[relationship.id]],
                "offers": relationship_offers(sight, relationship),
            }
            for relationship in relationships_of(sight, person.id)
            if sees_relationship(sight, relationship)
        ],
        "relate": relate_offer(sight, person),
    }


def _track(sight: Sight, character: Character) -> list[Document]:
    book, current = playbook_of(sight, character), benefit_of(sight, character)
    starts = [0, *(band.at for band in book.track), book.damage_limit]
    rows = [
        {
            "span": f"{start}–{end - 1}",
            "text": benefit_text(sight, character, band) or "No benefit",
            "current": band == current and not character.down,
        }
        for band, start, end in zip((None, *book.track), starts, starts[1:], strict=False)
    ]
    return [
        *rows,
        {"span": str(book.damage_limit), "text": "Incapacitated", "current": character.down},
    ]


@recalled
def _features(sight: Sight, character: Character) -> list[Document]:
    content, listed = content_of(sight.state), []
    for feature in features_of(content, character):
        partner = sight.state.characters.get(character.partners.get(partner_key(feature) or "", ""))
        moon = any(e.effect == "choose" and e.what == "moon" for e in feature.effects)
        notes = (
            content.label(content.source_of(feature.id)),
            partner and partner.name,
            moon and f"{character.moon or 'no'} moon".capitalize(),
            character.holds.get(feature.id) and f"{character.holds[feature.id]} hold",
        )
        listed.append(
            {
                "id": feature.id,
                "name": feature.name,
                "kind": "Stunt" if feature.id in character.stunts else "Ability",
                "text": content.retold(feature.text),
                "notes": [note for note in notes if note],
            }
        )
    return listed + [
        {"id": move.id, "name": move.term, "kind": "Move", "text": move.text, "notes": []}
        for move in own_moves(content, character.playbook)
    ]


def _settlements(sight: Sight, debt: Debt) -> list[Offer]:
    kept, broken = ("Done", "Give it up") if debt.first else ("Kept", "Broken")
    # Whether someone hidden still lives is a secret.
    gain = loss = ""
    if (npc := at_stake(sight, debt)) and sight.sees(npc):
        loss = "Strains it"
        if not rulings_of(sight).kept_promise_gives_nothing:
            gain = (
                "Gain a String"
                if gives_a_string(sight, debt.character, npc.id)
                else "Ends the test"
            )
    return offered(
        sight.offer(kept, SettleDebt, hint=gain, debt=debt.id, kept=True),
        sight.offer(broken, SettleDebt, hint=loss, debt=debt.id, kept=False),
    )


@recalled
def _debts(sight: Sight, character: Character) -> list[Document]:
    return [
        {
            "id": debt.id,
            "to": creditor(sight, debt),
            "text": debt.text,
            "first": debt.first,
            "offers": _settlements(sight, debt),
        }
        for debt in sight.state.debts.values()
        if debt.character == character.id
    ]


def sheet(sight: Sight, character: Character) -> Document:
    id, up = character.id, character.barrier_up
    takers = sight.choices(p for p in at_hand(sight) if p is not character and p.taking_part)
    count = Blank("count", "How many", "number", 1, low=1, high=max(spare_shards(character), 1))
    return {
        **glance(sight, character),
        **belongings(sight, character),
        "portrait": picture_offer(sight, character),
        "action": written(action_dice(sight, character)),
        "surge": written(surge_dice(sight, character)),
        "stats": [
            {"name": content_of(sight.state).stat_name(stat), "die": character.stats[stat]}
            for stat in STATS
        ],
        "features": _features(sight, character),
        "track": _track(sight, character),
        "debts": _debts(sight, character),
        "session_die": session_die_switch(sight, character) if character.in_play else None,
        "xp_per_advance": content_of(sight.state).numbers.xp_per_advance,
        "advances_due": advances_due(sight, character),
        "death_box": {
            "boxes": character.death_boxes,
            "checked": character.death_boxes_checked,
            "text": content_of(sight.state).retold(playbook_of(sight, character).death_box.text),
            "check": death_box_offer(sight, character),
        },
        "offers": offered(
            sight.offer(
                f"{'Lower' if up else 'Raise'} the Barrier", SetBarrier, character=id, up=not up
            ),
            sight.offer(
                "Hand over shards", GiveShards, one_of("to", "To", takers), count, character=id
            ),
            *person_offers(sight, character),
        ),
    }


def sheets_section(sight: Sight) -> list[Document]:
    own = (character for character in sight.state.characters.values() if sight.owns(character.id))
    return [sheet(sight, character) for character in sorted(own, key=lambda c: not c.in_play)]
