"""Whole sheets, with the forms that change them."""

from hearthtable.games.burning_wheel.abilities import (
    MOST_POINTS,
    STANDARD,
    STATS,
    TOP_EXPONENT,
    Ability,
    Artha,
)
from hearthtable.games.burning_wheel.advancement import AwardTest
from hearthtable.games.burning_wheel.difficulty import DIFFICULTIES
from hearthtable.games.burning_wheel.editing import (
    EditAbility,
    EditSheet,
    RemoveAbility,
    SetDerived,
    SetGone,
)
from hearthtable.games.burning_wheel.entries import ENTRY_WORDS, AddEntry, EditEntry, RemoveEntry
from hearthtable.games.burning_wheel.making import WriteAbilities
from hearthtable.games.burning_wheel.shades import SHADES
from hearthtable.games.burning_wheel.sheet import (
    MOST_LINKS,
    Character,
    Entry,
    EntryKind,
    Sheet,
    WheelSight,
    Wound,
)
from hearthtable.games.burning_wheel.views.figures import ability_figures, derived, glance, mine
from hearthtable.games.burning_wheel.views.playing import ABILITIES_HINT, at_hand, wound_offer
from hearthtable.games.burning_wheel.wounds import HealWound, TakeWound, TreatWound, dice_lost_to
from hearthtable.kernel.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, any_of, offered, one_of
from hearthtable.kernel.stage import gm_note, person_offers

_WITH_DICE = ("reputation", "affiliation")
_NATURES = (
    Choice("skill", "Skill"),
    Choice("magical", "Magical skill"),
    Choice("astrology", "Astrology"),
    Choice("attribute", "Attribute"),
)


def sheets_section(sight: WheelSight) -> list[Document]:
    return [_sheet(sight, character) for character in mine(sight)]


def sheet_section(sight: WheelSight) -> Document | None:
    """The one sheet in focus. Players can read each other's, and no NPC's."""
    state = sight.state
    sheet: Sheet | None = state.characters.get(sight.focus)
    if sight.is_gm:
        sheet = sheet or state.npcs.get(sight.focus)
    if sheet is None:
        return None
    view = _sheet(sight, sheet)
    for figures in view["abilities"]:
        figures["offers"] = _ability_offers(sight, sheet, sheet.abilities[figures["id"]])
    return view | {
        "gm_note": gm_note(sight, sheet.id),
        "at_hand": at_hand(sight, sheet) if sight.is_gm else None,
        "by_hand": _gm_offers(sight, sheet) + person_offers(sight, sheet),
    }


def _sheet(sight: WheelSight, sheet: Sheet) -> Document:
    who = sheet.id
    damage = Blank("damage", "Damage", "number", 1, low=1, high=99)
    by_damage = sight.offer("Wound by damage", TakeWound, damage, who=who)
    typed = Blank("abilities", "Abilities", "text", hint=ABILITIES_HINT)
    words = (
        Blank("concept", "Who they are", value=sheet.concept, required=False),
        Blank("notes", "Notes", "text", sheet.notes, required=False),
    )
    money = (
        Blank("cash", "Cash dice", "number", sheet.cash, high=99),
        Blank("funds", "Fund dice", "number", sheet.funds, high=99),
    )
    return {
        **glance(sight, sheet),
        **derived(sheet),
        "cash": sheet.cash,
        "funds": sheet.funds,
        "notes": sheet.notes,
        "abilities": [ability_figures(sheet, ability) for ability in sheet.in_order()],
        "lines": {kind: _lines(sight, sheet, kind) for kind in ENTRY_WORDS},
        "injuries": [_wound(sight, sheet, wound) for wound in sheet.wounds.values()],
        "hurt": offered(wound_offer(sight, sheet), by_damage if sheet.thresholds() else None),
        "write": sight.offer("Add or change abilities", WriteAbilities, typed, who=who),
        "edits": offered(
            sight.offer("Artha", EditSheet, *_artha_blanks(sheet.artha, ""), who=who),
            sight.offer("Cash and funds", EditSheet, *money, who=who),
            sight.offer("Notes", EditSheet, *words, who=who),
        ),
    }


def _artha_blanks(artha: Artha, suffix: str) -> list[Blank]:
    return [
        Blank(kind, kind.capitalize() + suffix, "number", points, high=MOST_POINTS)
        for kind, points in artha.points().items()
    ]


def _entry_blanks(kind: EntryKind, entry: Entry | None = None) -> list[Blank]:
    blanks = [Blank("text", ENTRY_WORDS[kind], value=entry and entry.text)]
    if kind in _WITH_DICE:
        dice = entry.dice if entry else 1
        blanks.append(Blank("dice", "Dice for Circles", "number", dice, high=10))
    if kind == "call_on" and entry:
        blanks.append(Blank("used", "Used this session", "flag", entry.used))
    return blanks


def _lines(sight: WheelSight, sheet: Sheet, kind: EntryKind) -> Document:
    def line(entry: Entry) -> Document:
        blanks = _entry_blanks(kind, entry)
        return entry.model_dump() | {
            "edit": sight.offer("Save", EditEntry, *blanks, who=sheet.id, entry=entry.id),
            "remove": sight.offer(
                "Strike it out", RemoveEntry, style="danger", who=sheet.id, entry=entry.id
            ),
        }

    add = sight.offer(
        f"+ {ENTRY_WORDS[kind]}", AddEntry, *_entry_blanks(kind), who=sheet.id, kind=kind
    )
    return {"listed": [line(entry) for entry in sheet.listed(kind)], "add": add}


def _wound(sight: WheelSight, sheet: Sheet, wound: Wound) -> Document:
    return wound.model_dump() | {
        "dice": dice_lost_to(sheet, wound),
        "offers": offered(
            sight.offer("Treat", TreatWound, who=sheet.id, wound=wound.id),
            sight.offer("Healed", HealWound, who=sheet.id, wound=wound.id),
        ),
    }


def _ability_offers(sight: WheelSight, sheet: Sheet, ability: Ability) -> list[Offer]:
    blanks = []
    if ability.id not in STANDARD:
        roots = (Choice(stat, stat.capitalize()) for stat in STATS)
        blanks += [
            Blank("name", "Name", "name", ability.name),
            one_of("nature", "Kind", _NATURES, ability.nature),
            any_of("roots", "Roots", roots, ability.roots),
        ]
    if ability.learning:
        blanks.append(Blank("routine", "Tests so far", "number", ability.routine, high=99))
    else:
        blanks += [
            one_of("shade", "Shade", (Choice(s, s.capitalize()) for s in SHADES), ability.shade),
            Blank("exponent", "Exponent", "number", ability.exponent, high=TOP_EXPONENT),
            *(
                Blank(kind, f"{kind.capitalize()} tests", "number", getattr(ability, kind), high=99)
                for kind in DIFFICULTIES
            ),
            *_artha_blanks(ability.spent, " spent"),
            Blank("tax", "Tax", "number", ability.tax, high=TOP_EXPONENT),
        ]
        if not ability.conduct.open_ended:
            blanks.append(Blank("open_ended", "Open-ended", "flag", ability.open_ended))
    return offered(
        sight.offer("Save", EditAbility, *blanks, who=sheet.id, ability=ability.id),
        sight.offer("Remove", RemoveAbility, style="danger", who=sheet.id, ability=ability.id),
    )


def _gm_offers(sight: WheelSight, sheet: Sheet) -> list[Offer]:
    if not sight.is_gm:
        return []
    who = sheet.id
    thresholds = " ".join(map(str, sheet.set_thresholds or ()))
    offers = [
        sight.offer(
            "Award a test",
            AwardTest,
            one_of("ability", "Ability", (Choice(a.id, str(a)) for a in sheet.in_order())),
            one_of("difficulty", "Difficulty", (Choice(d, d.capitalize()) for d in DIFFICULTIES)),
            hint="For practice or teaching.",
            who=who,
        ),
        sight.offer(
            "Reflexes, hesitation, thresholds",
            SetDerived,
            Blank("reflexes", "Reflexes", "number", sheet.set_reflexes, required=False, high=99),
            Blank(
                "hesitation", "Hesitation", "number", sheet.set_hesitation, required=False, high=99
            ),
            Blank(
                "thresholds", "Thresholds", value=thresholds, required=False, hint="3 5 7 8 9 10"
            ),
            hint="Whatever is left empty follows the stats.",
            who=who,
            reflexes=None,
            hesitation=None,
        ),
        sight.offer(
            "Linked tests",
            EditSheet,
            Blank(
                "link_dice", "Dice for the next test", "number", sheet.link_dice, high=MOST_LINKS
            ),
            Blank("link_ob", "Ob for the next test", "number", sheet.link_ob, high=MOST_LINKS),
            who=who,
        ),
    ]
    if isinstance(sheet, Character):
        label = "Bring back into the story" if sheet.gone else "Dead or retired"
        offers.append(sight.offer(label, SetGone, character=who, gone=not sheet.gone))
    return offered(*offers)
