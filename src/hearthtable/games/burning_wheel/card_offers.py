"""What can be done on a test's card before the dice: the roller's choices, and help."""

from hearthtable.games.burning_wheel.abilities import Ability
from hearthtable.games.burning_wheel.advancement import needs
from hearthtable.games.burning_wheel.attempt import MOST_OB, Attempt
from hearthtable.games.burning_wheel.difficulty import either, named
from hearthtable.games.burning_wheel.pool import (
    MOST_EDGE,
    Pool,
    fork_dice,
    forks_for,
    help_dice,
    most_boon,
)
from hearthtable.games.burning_wheel.preparing import Help, RollTest, WithdrawHelp, helpful
from hearthtable.games.burning_wheel.sheet import Character, Sheet, WheelSight, present_npcs
from hearthtable.games.burning_wheel.wounds import dice_left
from hearthtable.kernel.offers import Blank, Choice, Offer, any_of, offered, one_of


def roll_offer(sight: WheelSight, attempt: Attempt, pool: Pool) -> Offer | None:
    if not sight.controls(attempt.to):
        return None
    return sight.offer(
        f"Roll {pool.dice}D",
        RollTest,
        *_term_blanks(sight, attempt),
        *_dice_blanks(sight, attempt, pool),
        *_artha_blanks(sight, attempt, pool),
        prompt=attempt.id,
        style="primary",
        rolls=True,
        on_change={"type": "adjust_test", "prompt": attempt.id},
    )


def _term_blanks(sight: WheelSight, attempt: Attempt) -> list[Blank]:
    blanks = []
    if not attempt.against and (sight.is_gm or not attempt.called):
        if not attempt.graduated:
            blanks.append(Blank("ob", "Obstacle", "number", attempt.ob, low=1, high=MOST_OB))
        blanks.append(Blank("graduated", "Graduated", "flag", attempt.graduated))
    state = sight.state
    ids = dict.fromkeys([attempt.who, *(c.id for c in state.party()), attempt.linked])
    people = sight.choices(state.person(id) for id in ids if id)
    links = [Choice(None, "No"), *(Choice(c.value, f"To {c.label}’s next test") for c in people)]
    return [*blanks, one_of("linked", "Linked", links, attempt.linked)]


def _dice_blanks(sight: WheelSight, attempt: Attempt, pool: Pool) -> list[Blank]:
    sheet, tested, chosen = attempt.sheet(sight), attempt.tested(sight), attempt.chosen
    blanks = []
    if tested.learning and len(tested.roots) > 1:
        roots = [Choice(stat.id, str(stat)) for stat in sheet.stats(*tested.roots)]
        blanks.append(one_of("root", "Root", roots, pool.rolled))
    forks = [Choice(s.id, f"{s.name} +{fork_dice(sheet, s)}D") for s in forks_for(sheet, tested)]
    if forks:
        on = (fork.value for fork in forks if fork.value in chosen.forks)
        blanks.append(any_of("forks", "FoRKs", forks, on))
    if tested.nature == "circles" and (known := sheet.listed("reputation", "affiliation")):
        standing = [Choice(entry.id, f"{entry.text} +{entry.dice}D") for entry in known]
        on = (entry.id for entry in known if entry.id in chosen.standing)
        blanks.append(any_of("standing", "Reputations and affiliations", standing, on))
    if tested.nature == "resources":
        for money, held in (("cash", sheet.cash), ("funds", sheet.funds)):
            if held:
                using = min(getattr(chosen, money), held)
                blanks.append(
                    Blank(money, f"{money.capitalize()} dice", "number", using, high=held)
                )
    return [
        *blanks,
        Blank("advantage", "Advantage", "number", chosen.advantage, high=MOST_EDGE),
        Blank("disadvantage", "Extra Ob", "number", chosen.disadvantage, high=MOST_EDGE),
        Blank("careful", "Work carefully: +1D, half as long again", "flag", chosen.careful),
    ]


def _artha_blanks(sight: WheelSight, attempt: Attempt, pool: Pool) -> list[Blank]:
    sheet, chosen = attempt.sheet(sight), attempt.chosen
    blanks = []
    if most := most_boon(sheet, sheet.abilities[pool.rolled]):
        boon = min(chosen.boon, most)
        blanks.append(Blank("boon", "Boon · Persona", "number", boon, high=most))
    if sheet.artha.deeds and (exponent := sheet.abilities[pool.rolled].exponent):
        label = f"Divine Inspiration: +{exponent}D · 1 Deeds"
        blanks.append(Blank("inspiration", label, "flag", chosen.inspiration))
    return blanks


def help_offers(sight: WheelSight, attempt: Attempt) -> list[Offer]:
    state = sight.state
    if attempt.roll:
        return []
    offers = []
    for id in attempt.helpers:
        label = "Stop helping" if sight.owns(id) else f"Do without {state.person(id).name}"
        offers.append(sight.offer(label, WithdrawHelp, prompt=attempt.id, who=id))
    pool = attempt.plan(sight)
    helpers: list[Sheet] = [*state.party(), *present_npcs(sight)]
    offers += [_help_offer(sight, attempt, pool, h) for h in helpers if sight.controls(h.id)]
    return offered(*offers)


def _help_offer(sight: WheelSight, attempt: Attempt, pool: Pool, helper: Sheet) -> Offer | None:
    rolled = attempt.sheet(sight).abilities[pool.rolled]
    usual = helpful(helper, rolled, anything=False)

    def choice(ability: Ability) -> Choice:
        label = f"{ability.name} +{help_dice(helper, ability)}D"
        if ability not in usual:
            return Choice(ability.id, f"{label} (overruled)")
        if attempt.against or not attempt.counts or not isinstance(helper, Character):
            return Choice(ability.id, label)
        reading = attempt.reading(dice_left(helper, ability), attempt.target(pool)[1])
        needed = any(needs(ability, kind) for kind in either(reading))
        return Choice(ability.id, label, named(reading) + ", needed" * needed)

    unusual = [a for a in helpful(helper, rolled, sight.is_gm) if a not in usual]
    ordered = sorted(usual, key=lambda ability: ability.group != "skill") + unusual
    return sight.offer(
        f"Help as {helper.name}",
        Help,
        one_of("ability", "With", map(choice, ordered)),
        prompt=attempt.id,
        who=helper.id,
        overrule=sight.is_gm,
    )
