"""What each viewer is shown of an open test."""

from hearthtable.games.burning_wheel import odds
from hearthtable.games.burning_wheel.abilities import Ability
from hearthtable.games.burning_wheel.advancement import needs
from hearthtable.games.burning_wheel.attempt import MOST_OB, Attempt, Result
from hearthtable.games.burning_wheel.difficulty import Difficulty, Reading, either, named
from hearthtable.games.burning_wheel.pool import (
    MOST_EDGE,
    Part,
    Pool,
    fork_dice,
    forks_for,
    help_dice,
    most_boon,
)
from hearthtable.games.burning_wheel.preparing import Help, RollTest, WithdrawHelp, helpful
from hearthtable.games.burning_wheel.settling import logged_on
from hearthtable.games.burning_wheel.sheet import Character, Sheet, WheelSight, present_npcs
from hearthtable.games.burning_wheel.wounds import dice_left
from hearthtable.kernel.chance import percent, share
from hearthtable.kernel.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, any_of, offered, one_of


def card(sight: WheelSight, attempt: Attempt) -> Document:
    sheet = attempt.sheet(sight)
    pool, result = attempt.plan(sight), attempt.result(sight)
    view: Document = {
        "stage": "result" if result else "covered" if attempt.roll else "setup",
        "who": sheet.name,
        "stakes": attempt.stakes,
        "dice": pool.dice,
        "shade": pool.shade,
        "open_ended": attempt.roll.open_ended if attempt.roll else pool.open_ended,
        "parts": [_part(sight, part) for part in pool.parts],
        "hindrances": [hindrance.model_dump() for hindrance in pool.hindrances],
        "beginner": pool.beginner,
        "against": _rival(sight, attempt),
        "defends": attempt.defends,
    }
    if result:
        return view | _result(sight, attempt, pool, result)
    return view if attempt.roll else view | _setup(sight, attempt, pool)


def _part(sight: WheelSight, part: Part) -> Document:
    label = part.label
    if part.helper:
        helper = sight.state.characters.get(part.helper) or sight.state.npcs.get(part.helper)
        label = f"{helper.name}’s {label}" if helper and sight.sees(helper) else "Help"
    return {"source": part.source, "label": label, "dice": part.dice, "wild": part.wild}


def _rival(sight: WheelSight, attempt: Attempt) -> Document | None:
    other = attempt.other(sight)
    if other is None:
        return None
    result = other.result(sight)
    return {
        "name": sight.tell("{}", other.sheet(sight)),
        "rolled": other.roll is not None,
        "defends": other.defends,
        "successes": result and result.successes,
    }


def wanted(sheet: Sheet, tested: Ability, pool: Pool, kind: Difficulty) -> bool:
    ability = logged_on(sheet, tested, pool, kind)
    return ability.learning or needs(ability, kind)


def _logs(sight: WheelSight, attempt: Attempt, pool: Pool, reading: Reading) -> Document:
    sheet, tested = attempt.sheet(sight), attempt.tested(sight)
    logging = attempt.counts and isinstance(sheet, Character)
    useful = [kind for kind in either(reading) if wanted(sheet, tested, pool, kind)]
    ability = logged_on(sheet, tested, pool, (useful or either(reading))[0])
    return {
        "difficulty": reading,
        "word": named(reading),
        "ability": ability.name,
        "counts": logging,
        "needed": logging and bool(useful),
        "only_if_passed": not ability.conduct.logs_failure,
    }


def _result(sight: WheelSight, attempt: Attempt, pool: Pool, result: Result) -> Document:
    assert attempt.roll
    logs = _logs(sight, attempt, pool, attempt.reading(pool.for_difficulty, result.ob))
    return {
        "faces": [die.model_dump() for die in attempt.roll.shown()],
        "successes": result.successes,
        "needed": result.needed,
        "passed": result.passed,
        "outcome": attempt.outcome(result).model_dump(),
        "logs": logs,
        "accepted": attempt.accepted is not None,
    }


def _setup(sight: WheelSight, attempt: Attempt, pool: Pool) -> Document:
    other = attempt.other(sight)
    known = other is None or sight.sees(other.sheet(sight))
    needed, ob = attempt.target(pool)

    def with_more(more: int) -> Document:
        reading = attempt.reading(max(pool.for_difficulty + more, 0), ob)
        return {
            "dice": pool.dice + more,
            "more": more,
            "percent": percent(attempt.chances(sight, more)[0]) if known else None,
            "logs": None if other else _logs(sight, attempt, pool, reading),
        }

    return {
        "needed": None if other else needed,
        "blocked": attempt.blocked(sight, pool),
        "odds": _shares(sight, attempt) if known else None,
        "with_luck": _with_luck(sight, attempt, pool),
        "spread": _spread(pool) if attempt.graduated or not known else None,
        "logs": with_more(0)["logs"],
        "what_if": [with_more(more) for more in (-1, 0, 1) if known and pool.dice + more > 0],
        "roll": _roll_offer(sight, attempt, pool),
        "help": help_offers(sight, attempt) if sight.is_gm else [],
    }


def _shares(sight: WheelSight, attempt: Attempt) -> list[Document]:
    good, tied = attempt.chances(sight)
    if not attempt.against:
        return [share("Pass", "good", good), share("Fail", "bad", 1 - good)]
    deadlock = [share("Deadlock", "mixed", tied)] if tied else []
    return [share("Win", "good", good), *deadlock, share("Lose", "bad", 1 - good - tied)]


def _with_luck(sight: WheelSight, attempt: Attempt, pool: Pool) -> str | None:
    """The chance if a Fate point opens the 6s afterwards, where that is a real gain."""
    if attempt.against or pool.open_ended or not attempt.sheet(sight).artha.fate:
        return None
    opened = percent(
        odds.at_least(pool.handful()._replace(open_ended=True), attempt.target(pool)[0])
    )
    return opened if opened != percent(attempt.chances(sight)[0]) else None


def _spread(pool: Pool) -> list[Document]:
    """The chance of at least so many successes, around the likeliest numbers."""
    first = max(pool.handful().plain // 2 - 2, 1)
    chances = ((n, odds.at_least(pool.handful(), n)) for n in range(first, first + 6))
    return [share(f"{n}+", "good", chance) for n, chance in chances if chance]


def _roll_offer(sight: WheelSight, attempt: Attempt, pool: Pool) -> Offer | None:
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
    if most := most_boon(sheet, attempt.will_to_live):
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
