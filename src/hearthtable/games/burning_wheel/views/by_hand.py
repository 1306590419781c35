"""The forms that set any figure by hand, which only a sheet's own page carries."""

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
from hearthtable.games.burning_wheel.shades import SHADES
from hearthtable.games.burning_wheel.sheet import (
    MOST_LINKS,
    Character,
    Sheet,
    WheelSight,
)
from hearthtable.kernel.offers import Blank, Choice, Offer, any_of, offered, one_of

_NATURES = (
    Choice("skill", "Skill"),
    Choice("magical", "Magical skill"),
    Choice("astrology", "Astrology"),
    Choice("attribute", "Attribute"),
)


def artha_blanks(artha: Artha, suffix: str) -> list[Blank]:
    return [
        Blank(kind, kind.capitalize() + suffix, "number", points, high=MOST_POINTS)
        for kind, points in artha.points().items()
    ]


def ability_offers(sight: WheelSight, sheet: Sheet, ability: Ability) -> list[Offer]:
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
            *artha_blanks(ability.spent, " spent"),
            Blank("tax", "Tax", "number", ability.tax, high=TOP_EXPONENT),
        ]
        if not ability.conduct.open_ended:
            blanks.append(Blank("open_ended", "Open-ended", "flag", ability.open_ended))
    return offered(
        sight.offer("Save", EditAbility, *blanks, who=sheet.id, ability=ability.id),
        sight.offer("Remove", RemoveAbility, style="danger", who=sheet.id, ability=ability.id),
    )


def gm_offers(sight: WheelSight, sheet: Sheet) -> list[Offer]:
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
