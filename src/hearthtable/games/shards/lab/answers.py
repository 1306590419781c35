"""How the questions of a simulated fight are answered, always with an answer that is on offer."""

from collections.abc import Iterator

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import AfterRoll, DealSize, Guard, RollEffect
from hearthtable.games.shards.fights.onslaught import Onslaught
from hearthtable.games.shards.fights.sparing import Sparing
from hearthtable.games.shards.fights.wants import FoesPrevail
from hearthtable.games.shards.harm.blows import Blow, impact, is_demonic
from hearthtable.games.shards.harm.conditions import condition_key, free_conditions
from hearthtable.games.shards.harm.death_box import DeathBoxOffer
from hearthtable.games.shards.harm.hits import Hit
from hearthtable.games.shards.harm.threat import ThreatRoll
from hearthtable.games.shards.lab import doom
from hearthtable.games.shards.lab.policies import (
    HEAVY_HIT,
    WORTHWHILE_DAMAGE,
    Assumptions,
    Policy,
    badly_hurt,
    filled_in,
    room,
)
from hearthtable.games.shards.moves.helping import Help
from hearthtable.games.shards.moves.miss import Missed
from hearthtable.games.shards.moves.open_roll import OpenRoll
from hearthtable.games.shards.moves.outcomes import Outcome
from hearthtable.games.shards.sheet.circumstances import change_of
from hearthtable.games.shards.sheet.features import effects_of
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.relationships import relationships_of
from hearthtable.games.shards.sheet.repertoire import bands_of
from hearthtable.games.shards.sheet.rounds import standing_foes
from hearthtable.kernel.prompts import Answer, Option, Prompt


def _is_heavy(sight: Sight, hit: Hit) -> bool:
    person = sight.state.person(hit.who)
    return impact(sight, person, hit.blow).left >= min(HEAVY_HIT, max(room(sight, person), 1))


def _saves(sight: Sight, prompt: OpenRoll | Hit, helper: Character, option: Option) -> bool:
    """Whether a reaction would rescue a miss, or soften a hit without doing worse harm."""
    content = content_of(sight.state)
    if isinstance(prompt, Hit):
        guard = next(h.effect for h in effects_of(content, helper, Guard) if h.id == option.id)
        sturdier = room(sight, helper) > room(sight, sight.state.person(prompt.who))
        return not guard.when.declared and (sturdier or not guard.intercept)
    after = next(h.effect for h in effects_of(content, helper, AfterRoll) if h.id == option.id)
    enough = prompt.throw.total + after.modifier >= bands_of(sight, prompt.rolled).partial
    return not after.when.declared and (after.reroll or after.tier_up or enough)


def _reaction(sight: Sight, prompt: OpenRoll | Hit) -> Answer | Help | None:
    dire = _is_heavy(sight, prompt) if isinstance(prompt, Hit) else prompt.tier(sight) == "miss"
    for helper, option in prompt.reactions(sight) if dire else ():
        if _saves(sight, prompt, helper, option):
            values = filled_in(option.blanks)
            if helper.id == prompt.to:
                return Answer(prompt=prompt.id, choice=option.id, values=values)
            return Help(character=helper.id, prompt=prompt.id, effect=option.id, **values)
    return None


def _more_damage(sight: Sight, roll: OpenRoll) -> Iterator[str]:
    state, content = sight.state, content_of(sight.state)
    character, demonic = (
        state.characters[roll.to],
        is_demonic(sight, state.person(roll.target or "")),
    )
    by_size = 0 if roll.purifying and demonic else roll.damage(size=True) - roll.damage()
    if by_size >= WORTHWHILE_DAMAGE:
        yield from (owned.id for owned in effects_of(content, character, DealSize))
    for owned in effects_of(content, character, RollEffect):
        change = change_of(sight, character, owned.effect, roll.occasion(sight))
        more = change.damage if change else 0
        if change and change.purifying and demonic:
            more += by_size
        if more >= WORTHWHILE_DAMAGE and not owned.effect.when.declared:
            yield owned.id


def _for_roll(sight: Sight, roll: OpenRoll, policy: Policy) -> Iterator[str]:
    if policy.spends:
        for tier in ("partial", "full")[: 1 + policy.bold]:
            yield from (f"invoke_{tier}", f"buy_{tier}")
    if not roll.target:
        return
    foe = sight.state.person(roll.target)

    def fells(more: int) -> bool:
        size = roll.damage(size=True) + more
        blow = Blow(amount=roll.damage() + more, size=size, purifying=roll.purifying)
        return impact(sight, foe, blow).left >= room(sight, foe)

    if policy.spends and not fells(0):
        yield from _more_damage(sight, roll)
    true = not fells(0) and (policy.bold or fells(roll.throw.result("action")))
    yield from ("true" if true else "avoid", "accept")


def _diversions(sight: Sight, hit: Hit, *, felling: bool) -> Iterator[str]:
    """To friends who can bear it, the sturdiest first. Only a felling hit is worth a test."""
    state, bearers = sight.state, []
    for tie in relationships_of(sight, hit.who):
        other = state.person(tie.other(hit.who))
        left = room(sight, other) - impact(sight, other, hit.blow).left
        if isinstance(other, Character):
            able = left > 0 or bool(free_conditions(sight, other))
        else:
            able = left > 0 and other.side == "ally"
        if able and (felling or (tie.strings[hit.who] and not badly_hurt(sight, other))):
            bearers.append((not tie.strings[hit.who], -left, other.id))
    return (f"divert_{id}" for *_, id in sorted(bearers))


def _for_hit(sight: Sight, hit: Hit, policy: Policy) -> Iterator[str]:
    person = sight.state.person(hit.who)
    if policy.spends and _is_heavy(sight, hit):
        conditions = content_of(sight.state).rules.conditions
        yield from map(
            condition_key, sorted(conditions, key=lambda id: conditions[id].move == "strike")
        )
        if felling := impact(sight, person, hit.blow).left >= room(sight, person):
            yield "trash"
        if felling or badly_hurt(sight, person):
            yield from _diversions(sight, hit, felling=felling)
    yield "take"


def _preferred(sight: Sight, prompt: Prompt, assumptions: Assumptions) -> Iterator[str]:
    """Where it names nothing, the first answer is wanted, as a rally is at a foe's limit."""
    policy = assumptions.policy
    match prompt:
        case OpenRoll():
            yield from _for_roll(sight, prompt, policy)
        case Hit():
            yield from _for_hit(sight, prompt, policy)
        case ThreatRoll() if policy.spends:
            yield from doom.for_threat_roll(sight, prompt)
        case Missed() if policy.spends:
            yield "doom"
        case Outcome():
            # A fact about a foe is no help to the policy, and it may be known already.
            options = prompt.options(sight)
            yield from (o.id for o in options if all(blank.name != "fact" for blank in o.blanks))
        case Sparing():
            weakest_first = sorted(prompt.choices(sight), key=lambda c: room(sight, c))
            yield from (f"spare_{character.id}" for character in weakest_first)
        case Onslaught():
            yield "unleash" if assumptions.onslaught else "decline"
        case FoesPrevail():
            yield "prevail"
        case DeathBoxOffer():
            yield "check" if assumptions.last_stand and standing_foes(sight) else "stay"


def answer(sight: Sight, prompt: Prompt, assumptions: Assumptions) -> Answer | Help:
    """The policy's favourite among the legal answers, or else the first that is offered."""
    spends = assumptions.policy.spends
    if reacts := spends and isinstance(prompt, OpenRoll | Hit) and _reaction(sight, prompt):
        return reacts
    options = {option.id: option for option in prompt.options(sight)}
    favourites = (id for id in _preferred(sight, prompt, assumptions) if id in options)
    chosen = options[next(favourites, next(iter(options)))]
    return Answer(prompt=prompt.id, choice=chosen.id, values=filled_in(chosen.blanks))
