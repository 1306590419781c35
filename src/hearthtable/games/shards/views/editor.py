"""The Demon Lord's editor for one character or NPC."""

from hearthtable.games.shards.actions.relationships import Strain, Strengthen, others_blank
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.builder.grants import obstacle
from hearthtable.games.shards.builder.picks import stunt_offers
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import LADDER, RANK_NAMES
from hearthtable.games.shards.gm.foes import SetRank, Wield
from hearthtable.games.shards.gm.gifts import AddPower, GiveBoon, GiveStunt, RemoveBoon, RemoveStunt
from hearthtable.games.shards.gm.overrides import Dial, SetFate, SetOnMap, SetValue, dials
from hearthtable.games.shards.map.recurring import nominate_offer
from hearthtable.games.shards.sheet.boons import UNTIL
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.games.shards.story.invoking import aspect_choices, nameable
from hearthtable.games.shards.story.reveals import FACT_NAMES, RevealFact
from hearthtable.games.shards.story.writing import SetInvokes
from hearthtable.games.shards.views.bestiary import save_offers
from hearthtable.games.shards.views.lore import lore_editor
from hearthtable.games.shards.views.scene import attack_offer, npc_view
from hearthtable.games.shards.views.sheets import belongings, power_blanks, sheet
from hearthtable.games.shards.views.vitals import die_blank, harm_offers
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of
from hearthtable.kernel.people.views import gm_note, person_offers, person_view

# The values that the rules look after, which a sheet folds away.
_RARE = frozenset(
    {"most_conditions", "rallies", "shards_spent", "shows_itself"}
    | {"barrier", "barrier_up", "demonic_barrier", "armor_trashed"}
    | {"held_questions", "plot_points_owed", "benefit_floor", "death_boxes"}
)


def _dial(sight: Sight, who: str, what: str, dial: Dial) -> Document:
    if dial.is_switch:
        offer = sight.offer(dial.label, SetValue, who=who, what=what, value=1 - dial.value)
    else:
        blank = Blank(
            "value", dial.label, "number", dial.value, low=dial.legal[0], high=dial.legal[-1]
        )
        if dial.legal is LADDER:
            blank = die_blank("value", dial.label, dial.value)
        offer = sight.offer(
            f"{dial.label}: {dial.written(dial.value)}", SetValue, blank, who=who, what=what
        )
    return {
        "what": what,
        "label": dial.label,
        "written": dial.written(dial.value),
        "rare": what in _RARE,
        "switch": dial.is_switch,
        "on": bool(dial.value),
        "offer": offer,
    }


def _shared_edits(sight: Sight, person: Person) -> list[Offer]:
    id, other = person.id, others_blank(sight, person)
    gone = ("fled", "captured") if isinstance(person, Npc) else ("retired",)
    fates = [
        Choice("active", "In action"),
        *(Choice(fate, fate.title()) for fate in ("dead", *gone)),
    ]
    return offered(
        *harm_offers(sight, person),
        sight.offer("Strengthen", Strengthen, other, who=id),
        sight.offer("Strain", Strain, other, who=id),
        sight.offer(
            "Add a Power", AddPower, Blank("name", "Name", "name"), *power_blanks(), who=id
        ),
        sight.offer("Set fate", SetFate, one_of("fate", "Fate", fates, person.fate), who=id),
    )


def _npc_edits(sight: Sight, npc: Npc) -> list[Offer]:
    id = npc.id
    ranks = one_of(
        "rank", "Rank", (Choice(rank, name) for rank, name in RANK_NAMES.items()), npc.rank
    )
    powers = [
        Choice(None, "No Power"),
        *(Choice(p.id, p.name, p.summary()) for p in npc.powers.values()),
    ]
    return offered(
        attack_offer(sight, npc),
        sight.offer("Change rank", SetRank, ranks, npc=id),
        sight.offer("Fight with", Wield, one_of("power", "Power", powers, npc.wielding), npc=id),
        nominate_offer(sight, npc),
        sight.offer("Take off the map", SetOnMap, npc=id, on_map=False) if npc.on_map else None,
    )


def _character_edits(sight: Sight, character: Character) -> list[Offer]:
    id, content = character.id, content_of(sight.state)
    moves = [
        Choice(None, "Any move"),
        *(Choice(k, move.short_name) for k, move in content.moves_for(character.playbook).items()),
    ]
    stunts = (Choice(stunt, content.features[stunt].name) for stunt in character.stunts)
    boons = (Choice(boon.id, boon.name) for boon in character.boons.values())
    return offered(
        sight.offer(
            "Give a forward or ongoing",
            GiveBoon,
            Blank("name", "What is it called?", "name"),
            die_blank("bonus", "Bonus die", 6, "None"),
            die_blank("penalty", "Penalty die", none="None"),
            Blank("modifier", "Modifier", "number", 0, low=-25, high=25),
            Blank("action_steps", "Action steps", "number", 0, low=-5, high=5),
            Blank("stat_steps", "Stat steps", "number", 0, low=-5, high=5),
            one_of("move", "On", moves),
            one_of("until", "Lasts", (Choice(k, text.capitalize()) for k, text in UNTIL.items())),
            character=id,
        ),
        sight.offer(
            "End a forward or ongoing", RemoveBoon, one_of("boon", "Which?", boons), character=id
        ),
        sight.offer(
            "Set free invokes",
            SetInvokes,
            one_of("aspect", "Aspect", aspect_choices(nameable(sight, character))),
            Blank("count", "How many", "number", 1, high=10),
            character=id,
        ),
        sight.offer(
            "Take a Stunt away", RemoveStunt, one_of("stunt", "Stunt", stunts), character=id
        ),
    )


def _stunts_to_give(sight: Sight, character: Character) -> list[Offer]:
    content = content_of(sight.state)
    stunts = [
        (content.titled(book), stunt)
        for book in content.offered_playbooks()
        for stunt in book.stunts
        if not obstacle(content, character, stunt)
    ]
    give = sight.offer("", GiveStunt, character=character.id)
    return stunt_offers(sight, character, stunts, give.command, "answers") if give else []


def editor_section(sight: Sight) -> Document | None:
    """Everything about the person in focus, for the Demon Lord to edit."""
    state, id = sight.state, sight.focus
    if not sight.is_gm or not (id in state.characters or id in state.npcs):
        return None
    person = state.person(id)
    view: Document = {
        **person_view(person),
        "note": gm_note(sight, id),
        "dials": [_dial(sight, id, what, dial) for what, dial in dials(sight, person).items()],
    }
    if isinstance(person, Character):
        return view | {
            "edits": _shared_edits(sight, person) + _character_edits(sight, person),
            "stunts": _stunts_to_give(sight, person),
            "sheet": sheet(sight, person),
        }
    return view | {
        "edits": _npc_edits(sight, person)
        + _shared_edits(sight, person)
        + person_offers(sight, person),
        "npc": npc_view(sight, person),
        "lore": lore_editor(sight, person) | {"save": save_offers(sight, person)},
        "belongings": belongings(sight, person),
        "reveals": [
            {
                "what": fact,
                "label": name,
                "on": fact in person.revealed,
                "offer": sight.offer(
                    name, RevealFact, npc=id, fact=fact, shown=fact not in person.revealed
                ),
            }
            for fact, name in FACT_NAMES.items()
        ],
    }
