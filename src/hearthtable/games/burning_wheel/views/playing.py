"""What a player has at hand: a character to make, abilities to test, and artha to spend."""

from itertools import combinations

from hearthtable.games.burning_wheel.abilities import STATS
from hearthtable.games.burning_wheel.artha import (
    ARISTEIA,
    DivineAura,
    EndAura,
    GritYourTeeth,
    MinorEpiphany,
    ShrugItOff,
    can_shift,
)
from hearthtable.games.burning_wheel.calling import (
    StartTest,
    StartVersus,
    WillToLive,
)
from hearthtable.games.burning_wheel.imports.guide import ImportCharacter
from hearthtable.games.burning_wheel.making import CreateCharacter
from hearthtable.games.burning_wheel.pool import rolled_for, unable
from hearthtable.games.burning_wheel.sheet import (
    SEVERITIES,
    Character,
    Sheet,
    WheelSight,
    present_npcs,
)
from hearthtable.games.burning_wheel.views.figures import ability_figures, derived, glance, mine
from hearthtable.games.burning_wheel.wounds import TakeWound
from hearthtable.kernel.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of

ABILITIES_HINT = "Such as Will B4, Sword B3, Sorcery G4 magical, Climbing learning Speed"

ROOTS = [
    Choice("/".join(roots), "/".join(root.capitalize() for root in roots))
    for roots in (*combinations(STATS, 1), *combinations(STATS, 2))
]
STAKES = Blank("stakes", "What failure will cost", required=False)


def start_offer(sight: WheelSight, sheet: Sheet, id: str) -> Offer | None:
    ability = sheet.abilities[id]
    if unable(sheet, rolled_for(sheet, ability)):
        return None
    return sight.offer(str(ability), StartTest, who=sheet.id, ability=id)


def versus_offer(sight: WheelSight, sheet: Sheet) -> Offer | None:
    # An NPC is offered only the party, which keeps a crowded scene linear.
    npcs = present_npcs(sight) if isinstance(sheet, Character) else []
    rivals = sight.choices(p for p in [*npcs, *sight.state.party()] if p.id != sheet.id)
    sides = (Choice("nobody", "Nobody"), Choice("who", sheet.name), Choice("against", "The other"))
    return sight.offer(
        "Versus",
        StartVersus,
        one_of("ability", "With", (Choice(a.id, str(a)) for a in sheet.in_order())),
        one_of("against", "Against", rivals),
        one_of("defender", "Who is defending?", sides, hint="A defender wins a tie"),
        STAKES,
        who=sheet.id,
    )


def wound_offer(sight: WheelSight, sheet: Sheet) -> Offer | None:
    severities = (
        Choice(severity, severity.capitalize(), f"From {least} damage" if least else "")
        for severity, least in derived(sheet)["thresholds"].items()
    )
    return sight.offer(
        "Wound",
        TakeWound,
        one_of("severity", "How bad", severities, SEVERITIES[0]),
        Blank("note", "Where and how", required=False),
        who=sheet.id,
    )


def when_hurt(sight: WheelSight, sheet: Sheet) -> list[Offer]:
    who = sheet.id
    grits = (
        sight.offer(
            "Grit Your Teeth · 1 Persona",
            GritYourTeeth,
            hint=f"1D back from the {wound.severity} wound, for this scene",
            who=who,
            wound=wound.id,
        )
        for wound in sheet.wounds.values()
    )
    goal = sheet.aura.goal if sheet.aura else ""
    return offered(
        sight.offer("Will to Live · 1 Persona", WillToLive, who=who, style="primary"),
        sight.offer("Shrug it Off · 1 Fate", ShrugItOff, hint="No +1 Ob for this scene", who=who),
        *grits,
        sight.offer("The goal is done", EndAura, hint=goal and f"Divine Aura: {goal}", who=who),
    )


def more_offers(sight: WheelSight, sheet: Sheet) -> list[Offer]:
    abilities = sheet.in_order()
    shiftable = (Choice(a.id, str(a)) for a in abilities if can_shift(a))
    creditable = (Choice(a.id, a.name) for a in abilities if not a.learning)
    roots = (c for c in ROOTS if sheet.stats(*str(c.value).split("/")))
    return offered(
        versus_offer(sight, sheet),
        sight.offer(
            "Beginner’s Luck",
            StartTest,
            Blank("ability", "A skill you lack", "name"),
            one_of("roots", "Its root", roots),
            who=sheet.id,
        ),
        wound_offer(sight, sheet),
        sight.offer(
            "Minor Epiphany",
            MinorEpiphany,
            one_of("ability", "Ability", shiftable),
            hint=f"One shade lighter for this scene. Costs {ARISTEIA}.",
            who=sheet.id,
        ),
        sight.offer(
            "Divine Aura",
            DivineAura,
            Blank("goal", "One simple goal"),
            one_of("ability", "Credit the artha to", creditable, "health"),
            hint=f"Wounds and tax cost nothing until it is done. Costs {ARISTEIA}.",
            who=sheet.id,
        ),
    )


def at_hand(sight: WheelSight, sheet: Sheet) -> Document:
    return {
        "id": sheet.id,
        "name": sheet.name,
        "abilities": [
            ability_figures(sheet, ability) | {"test": start_offer(sight, sheet, ability.id)}
            for ability in sheet.in_order()
        ],
        "hurt": when_hurt(sight, sheet),
        "more": more_offers(sight, sheet),
    }


def vitals_section(sight: WheelSight) -> list[Document]:
    return [glance(sight, character) for character in mine(sight)]


def abilities_section(sight: WheelSight) -> list[Document]:
    return [at_hand(sight, character) for character in mine(sight)]


def import_offer(sight: WheelSight, label: str, npc: bool) -> Offer | None:
    file = Blank("text", "File", "file", hint="A Foundry VTT export, or Charred’s .char")
    return sight.offer(label, ImportCharacter, file, npc=npc)


def newcomer_section(sight: WheelSight) -> Document:
    return {
        "create": sight.offer(
            "Make the character",
            CreateCharacter,
            Blank("name", "Name", "name"),
            Blank("concept", "Who they are, in a few words", required=False),
            Blank("abilities", "Abilities", "text", required=False, hint=ABILITIES_HINT),
        ),
        "import": import_offer(sight, "Import", npc=False),
    }
