"""How both sides of a simulated fight choose. They send only what a seat could send."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from hearthtable.games.shards.actions import Use, action_offers
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.circumstances import conscious, usable_powers
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import (
    Action,
    DealSize,
    Gain,
    GainBoon,
    RollEffect,
)
from hearthtable.games.shards.costs import cost_blanks
from hearthtable.games.shards.damage import limit_of
from hearthtable.games.shards.death_box import DeathBoxOffer
from hearthtable.games.shards.features import effects_of
from hearthtable.games.shards.hits import Blow, Hit, impact, is_demonic
from hearthtable.games.shards.invoking import invokable, nameable
from hearthtable.games.shards.lab.specimens import kind_of
from hearthtable.games.shards.odds import Odds, odds_of
from hearthtable.games.shards.open_roll import OpenRoll
from hearthtable.games.shards.people import Character, Npc, Person
from hearthtable.games.shards.plan import plan_roll
from hearthtable.games.shards.records import RollOptions
from hearthtable.games.shards.rolling import Roll
from hearthtable.games.shards.spends import BuySurge
from hearthtable.games.shards.surges import surges_left
from hearthtable.games.shards.threat import ThreatRoll
from hearthtable.kernel.model import Document
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.prompts import Answer, Option, Prompt

HEAVY_HIT = 5
WORTHWHILE_DAMAGE = 3
BADLY_HURT = Fraction(3, 4)

_SPENDING = (
    f"A hit of {HEAVY_HIT} or more, or one that would fell them, is cancelled with a Condition on "
    "either side, and Armor is trashed only to stay up. An action that helps a Strike is used "
    f"once, as soon as it can be. From {BADLY_HURT} of their limit, a character uses each "
    "action that heals, and buys a Surge each turn. A Stunt is "
    f"paid for when it betters the odds or adds {WORTHWHILE_DAMAGE} damage. The Demon Lord spends "
    "Doom at once: to reroll a Threat roll in its lowest third, and otherwise to add to it."
)


@dataclass(frozen=True)
class Policy:
    name: str
    hint: str
    text: str
    spends: bool = True
    bold: bool = False


POLICIES = {
    "careful": Policy(
        "Careful",
        "Avoids blows",
        "Careful: a full success avoids the blow, unless only striking true would fell the foe. "
        f"Plot Points turn misses into partial successes. {_SPENDING}",
    ),
    "bold": Policy(
        "Bold",
        "Strikes true",
        "Bold: a full success strikes true, unless the foe would fall anyway. Plot Points buy "
        f"every tier that they can. {_SPENDING}",
        bold=True,
    ),
    "dice": Policy(
        "Dice only",
        "Spends nothing",
        "Dice only: neither side spends anything or cancels a hit. A full success avoids the "
        "blow, unless only striking true would fell the foe.",
        spends=False,
    ),
}


def room(sight: Sight, person: Person) -> int:
    return limit_of(sight, person) - person.damage


def _badly_hurt(sight: Sight, person: Person) -> bool:
    return person.damage >= BADLY_HURT * limit_of(sight, person)


def _helps_strike(gain: Gain) -> bool:
    if not isinstance(gain, GainBoon) or gain.when.declared or "brash" in gain.bars:
        return False
    when, change = gain.when, gain.change
    fits = "strike" in (when.moves or ["strike"]) and "brash" in (when.stats or ["brash"])
    steps = (change.action_steps, change.stat_steps, change.power_steps)
    return fits and max(*steps, change.modifier, change.damage, change.bonus or 0) > 0


def action(sight: Sight, character: Character, used: set[str]) -> Use | None:
    """An action of an Ability or Stunt that is worth using now. `used` are not used again."""
    hurt = _badly_hurt(sight, character)

    def helps(gain: Gain) -> bool:
        heals = gain.gain in ("healing", "surge") and gain.who in ("self", "company")
        return (hurt and heals) or gain.gain == "barrier" or _helps_strike(gain)

    wanted = [
        had.id
        for had in effects_of(content_of(sight.state), character, Action)
        if had.id not in used
        and any(map(helps, had.effect.gains))
        and had.effect.cost.damage < room(sight, character)
    ]
    for offer in action_offers(sight, character) if wanted else ():
        if offer.command.get("action") in wanted:
            filled = {blank.name: blank.value for blank in offer.blanks if blank.value}
            return Use.model_validate(offer.command | filled | _spared(offer.blanks))
    return None


def _spared(blanks: Sequence[Blank]) -> dict[str, str | int | None]:
    """The Condition to pay with. The last is the least likely to weigh on a Strike."""
    return {blank.name: blank.choices[-1].value for blank in blanks if blank.name == "condition"}


def surge(sight: Sight, character: Character) -> BuySurge | None:
    if not (_badly_hurt(sight, character) and surges_left(sight, character)):
        return None
    free = invokable(sight, character)
    aspects = free or (nameable(sight, character) if character.plot_points else [])
    return (
        BuySurge(character=character.id, aspect=aspects[0].id, free=bool(free)) if aspects else None
    )


def strike(sight: Sight, character: Character, foe: Npc, policy: Policy) -> Roll:
    """With the Power that misses least, and the one toggle that helps most."""
    numbers = content_of(sight.state).numbers
    powers = {kind_of(power): power.id for power in usable_powers(sight, character)}

    def ways() -> Iterator[tuple[Odds, RollOptions]]:
        for power in (None, *powers.values()):
            options = RollOptions(target=foe.id, power=power)
            plan = plan_roll(sight, character, "strike", options)
            yield odds_of(plan.pool, numbers), options
            for toggle in plan.toggles if policy.spends else ():
                if (
                    toggle.cost
                    and not toggle.declared
                    and toggle.cost.damage < room(sight, character)
                ):
                    blanks = cost_blanks(sight, character, toggle.cost)
                    paid = {blank.name: blank.value for blank in blanks} | _spared(blanks)
                    paying = options.model_copy(update={"using": [toggle.id], **paid})
                    yield (
                        odds_of(plan_roll(sight, character, "strike", paying).pool, numbers),
                        paying,
                    )

    _, best = min(ways(), key=lambda way: way[0])
    return Roll(character=character.id, move="strike", **best.model_dump())


def _for_roll(sight: Sight, roll: OpenRoll, policy: Policy) -> Iterator[str]:
    character, foe = sight.state.characters[roll.to], sight.state.person(roll.target or "")

    def fells(more: int) -> bool:
        size = roll.damage(size=True) + more
        blow = Blow(amount=roll.damage() + more, size=size, purifying=roll.purifying)
        return impact(sight, foe, blow).left >= room(sight, foe)

    if policy.spends:
        for tier in ("partial", "full")[: 1 + policy.bold]:
            yield from (f"invoke_{tier}", f"buy_{tier}")
    if policy.spends and not fells(0):
        content, seared = content_of(sight.state), roll.purifying and is_demonic(sight, foe)
        by_size = 0 if seared else roll.damage(size=True) - roll.damage()
        if by_size >= WORTHWHILE_DAMAGE:
            yield from (had.id for had in effects_of(content, character, DealSize))
        for had in effects_of(content, character, RollEffect):
            change = had.effect.change
            more = change.damage + by_size * (change.purifying and is_demonic(sight, foe))
            if more >= WORTHWHILE_DAMAGE and not had.effect.when.declared:
                yield had.id
    true = not fells(0) and (policy.bold or fells(roll.throw.result("action")))
    yield from ("true" if true else "avoid", "accept")


def _for_hit(sight: Sight, hit: Hit, policy: Policy) -> Iterator[str]:
    person = sight.state.person(hit.who)
    left = impact(sight, person, hit.blow).left
    falls = left >= room(sight, person)
    if policy.spends and (falls or left >= HEAVY_HIT):
        conditions = content_of(sight.state).rules.conditions
        yield from sorted(conditions, key=lambda id: conditions[id].move == "strike")
    if policy.spends and falls:
        yield "trash"
    yield "take"


def _preferred(sight: Sight, prompt: Prompt, policy: Policy, last_stand: bool) -> Iterator[str]:
    match prompt:
        case OpenRoll():
            yield from _for_roll(sight, prompt, policy)
        case Hit():
            yield from _for_hit(sight, prompt, policy)
        case ThreatRoll() if policy.spends and conscious(sight, sight.state.person(prompt.target)):
            yield "reroll" if 3 * prompt.blow.amount <= prompt.blow.size else "bonus"
        case DeathBoxOffer():
            yield "check" if last_stand else "stay"


def _values(option: Option) -> Document:
    named = {blank.name: "Last resort" for blank in option.blanks if blank.kind == "name"}
    return named | _spared(option.blanks)


def answer(sight: Sight, prompt: Prompt, policy: Policy, *, last_stand: bool) -> Answer:
    """The policy's favourite among the legal answers, or else the first that is offered."""
    options = {option.id: option for option in prompt.options(sight)}
    favourites = (id for id in _preferred(sight, prompt, policy, last_stand) if id in options)
    chosen = options[next(favourites, next(iter(options)))]
    return Answer(prompt=prompt.id, choice=chosen.id, values=_values(chosen))
