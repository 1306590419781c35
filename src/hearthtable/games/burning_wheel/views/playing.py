"""What is at hand during play: abilities to test, the party, and the scene's NPCs."""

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
from hearthtable.games.burning_wheel.attempt import MOST_OB
from hearthtable.games.burning_wheel.calling import (
    USUAL_OB,
    CallTest,
    StartTest,
    StartVersus,
    WillToLive,
)
from hearthtable.games.burning_wheel.editing import LiftTax
from hearthtable.games.burning_wheel.imports.guide import ImportCharacter
from hearthtable.games.burning_wheel.making import CreateCharacter, CreateNpc
from hearthtable.games.burning_wheel.pool import rolled_for, unable
from hearthtable.games.burning_wheel.sheet import (
    SEVERITIES,
    Character,
    Npc,
    Sheet,
    WheelSight,
    present_npcs,
)
from hearthtable.games.burning_wheel.views.figures import ability_figures, derived, glance, mine
from hearthtable.games.burning_wheel.wounds import TakeWound
from hearthtable.kernel.cast import SetHidden
from hearthtable.kernel.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, any_of, offered, one_of
from hearthtable.kernel.scenes import SetPresent
from hearthtable.kernel.stage import gm_note

ABILITIES_HINT = "Such as Will B4, Sword B3, Sorcery G4 magical, Climbing learning Speed"

_ROOTS = [
    Choice("/".join(roots), "/".join(root.capitalize() for root in roots))
    for roots in (*combinations(STATS, 1), *combinations(STATS, 2))
]
_STAKES = Blank("stakes", "What failure will cost", required=False)
_OB = Blank("ob", "Obstacle", "number", USUAL_OB, low=1, high=MOST_OB)


def start_offer(sight: WheelSight, sheet: Sheet, id: str) -> Offer | None:
    ability = sheet.abilities[id]
    if unable(sheet, rolled_for(sheet, ability)):
        return None
    return sight.offer(str(ability), StartTest, who=sheet.id, ability=id)


def _start_offers(sight: WheelSight, sheet: Sheet) -> list[Offer]:
    return offered(*(start_offer(sight, sheet, ability.id) for ability in sheet.in_order()))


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
        _STAKES,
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
    roots = (c for c in _ROOTS if sheet.stats(*str(c.value).split("/")))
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


def party_section(sight: WheelSight) -> list[Document]:
    def member(character: Character) -> Document:
        view = glance(sight, character) | {
            "away": "Gone" if character.gone else "Away" if character.absent else "",
            "beliefs": [entry.text for entry in character.listed("belief")],
            "instincts": [entry.text for entry in character.listed("instinct")],
            "offers": [],
        }
        if sight.is_gm and character.in_play:
            taxed = (a for a in character.abilities.values() if a.tax)
            lifts = (
                sight.offer(f"Lift 1D of {a.name} tax", LiftTax, who=character.id, ability=a.id)
                for a in taxed
            )
            view["tests"] = _start_offers(sight, character)
            view["offers"] = offered(
                wound_offer(sight, character), versus_offer(sight, character), *lifts
            )
        return view

    return [member(c) for c in sorted(sight.state.characters.values(), key=lambda c: c.gone)]


def calls_section(sight: WheelSight) -> list[Offer]:
    """The GM's ways to call for a test."""
    party = sight.state.party()
    if not sight.is_gm or not party:
        return []
    who = any_of("who", "Who", sight.choices(party), [party[0].id] * (len(party) == 1))
    knowers: dict[str, list[str]] = {}
    for character in party:
        for ability in character.in_order():
            knowers.setdefault(ability.name, []).append(character.name)
    known = [
        Choice(name, name, "" if len(names) == len(party) else ", ".join(names))
        for name, names in sorted(knowers.items(), key=lambda item: len(item[1]) < len(party))
        if name != "Steel"
    ]
    graduated = Blank("graduated", "Graduated: no obstacle, count the successes", "flag", False)
    counts = Blank("counts", "Counts towards advancement", "flag", True)
    lacked = (Blank("ability", "A skill they lack", "name"), one_of("roots", "Its root", _ROOTS))
    ability_blank = one_of("ability", "Ability", known)
    return offered(
        sight.offer(
            "Call for a test",
            CallTest,
            *(who, ability_blank, _OB, _STAKES, graduated, counts),
            style="primary",
        ),
        sight.offer("Call for Steel", CallTest, who, _STAKES, ability="Steel"),
        sight.offer("Call for Beginner’s Luck", CallTest, who, *lacked, _OB, _STAKES),
    )


def _hide_offer(sight: WheelSight, npc: Npc) -> Offer | None:
    label = "Reveal" if npc.hidden else "Hide"
    return sight.offer(label, SetHidden, npc=npc.id, hidden=not npc.hidden)


def _npc_offer(sight: WheelSight, present: bool) -> Offer | None:
    return sight.offer(
        "Add an NPC",
        CreateNpc,
        Blank("name", "Name", "name"),
        Blank("abilities", "Abilities", required=False, hint="Such as Will B3, Sword B4"),
        Blank("hidden", "Hidden from the players", "flag", not present),
        present=present,
    )


def scene_section(sight: WheelSight) -> Document:
    if not sight.is_gm:
        return {"npcs": [{"id": npc.id, "name": npc.name} for npc in present_npcs(sight)]}
    npcs = [
        glance(sight, npc)
        | {
            "hidden": npc.hidden,
            "note": gm_note(sight, npc.id),
            "tests": _start_offers(sight, npc),
            "offers": offered(
                versus_offer(sight, npc),
                wound_offer(sight, npc),
                _hide_offer(sight, npc),
                sight.offer("Leave", SetPresent, who=npc.id, present=False),
            ),
        }
        for npc in present_npcs(sight)
    ]
    return {"npcs": npcs, "add": _npc_offer(sight, present=True)}


def _import_offer(sight: WheelSight, label: str, npc: bool) -> Offer | None:
    file = Blank("text", "File", "file", hint="A Foundry VTT export, or Charred’s .char")
    return sight.offer(label, ImportCharacter, file, npc=npc)


def npcs_section(sight: WheelSight) -> Document | None:
    if not sight.is_gm:
        return None
    listed = [
        {
            "id": npc.id,
            "name": npc.name,
            "hidden": npc.hidden,
            "abilities": ", ".join(map(str, npc.abilities.values())),
        }
        for npc in sight.state.npcs.values()
    ]
    add = offered(_npc_offer(sight, present=False), _import_offer(sight, "Import an NPC", npc=True))
    return {"listed": listed, "add": add}


def newcomer_section(sight: WheelSight) -> Document:
    return {
        "create": sight.offer(
            "Make the character",
            CreateCharacter,
            Blank("name", "Name", "name"),
            Blank("concept", "Who they are, in a few words", required=False),
            Blank("abilities", "Abilities", "text", required=False, hint=ABILITIES_HINT),
        ),
        "import": _import_offer(sight, "Import", npc=False),
    }
