"""What a character does on their turn in a simulated fight."""

from collections.abc import Iterator

from hearthtable.games.shards.actions.abilities import Use, action_offers
from hearthtable.games.shards.actions.spends import BuySurge
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.effects import Action, Gain, GainBoon
from hearthtable.games.shards.content.words import STATS, MoveId, Stat
from hearthtable.games.shards.dice.odds import Odds, odds_of
from hearthtable.games.shards.effects.costs import cost_blanks
from hearthtable.games.shards.fights.onslaught import plan_onslaught
from hearthtable.games.shards.harm.conditions import free_conditions
from hearthtable.games.shards.harm.surges import surges_left
from hearthtable.games.shards.lab.policies import Policy, badly_hurt, filled_in, room
from hearthtable.games.shards.lab.specimens import kind_of
from hearthtable.games.shards.moves.plan import plan_roll
from hearthtable.games.shards.moves.rolling import Roll
from hearthtable.games.shards.sheet.circumstances import allies_of, usable_powers
from hearthtable.games.shards.sheet.features import effects_of
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.games.shards.sheet.records import RollOptions
from hearthtable.games.shards.sheet.repertoire import bands_of, rule_of
from hearthtable.games.shards.story.invoking import invokable, spendable

_ALWAYS_HELP = ("harm", "weaken", "quarry", "barrier", "repair_armor")


def _helps_strike(gain: Gain, stat: Stat | None) -> bool:
    if not isinstance(gain, GainBoon) or gain.when.declared or stat in gain.bars:
        return False
    when, change = gain.when, gain.change
    fits = "strike" in (when.moves or ["strike"]) and (not when.stats or stat in when.stats)
    steps = (change.action_steps, change.stat_steps, change.power_steps)
    return fits and max(*steps, change.modifier, change.damage, change.bonus or 0) > 0


def action(sight: Sight, character: Character, foe: Npc, used: set[str]) -> Use | None:
    """An action of an Ability or Stunt that is worth using now, and is not among `used`."""
    ally = min(allies_of(sight, character), key=lambda a: room(sight, a), default=character)

    def helps(gain: Gain) -> bool:
        if gain.gain in ("healing", "surge"):
            return badly_hurt(sight, character if gain.who in ("self", "company") else ally)
        if gain.gain == "repair_armor" and gain.who == "self":
            return character.armor_trashed
        return gain.gain in _ALWAYS_HELP or _helps_strike(gain, rule_of(sight, "strike").stat)

    wanted = [
        owned.id
        for owned in effects_of(content_of(sight.state), character, Action)
        if owned.id not in used
        and any(map(helps, owned.effect.gains))
        and owned.effect.cost.damage < room(sight, character)
    ]
    for offer in action_offers(sight, character) if wanted else ():
        if offer.command.get("action") in wanted:
            values = filled_in(offer.blanks, npc=foe.id, ally=ally.id)
            return Use.model_validate(offer.command | values)
    return None


def surge(sight: Sight, character: Character) -> BuySurge | None:
    heals = surges_left(sight, character) or rulings_of(sight).bought_surge_is_free
    if not (badly_hurt(sight, character) and heals):
        return None
    free = invokable(sight, character)
    if aspects := free or (spendable(sight, character) if character.plot_points else []):
        return BuySurge(character=character.id, aspect=aspects[0].id, free=bool(free))
    return None


def can_roll(sight: Sight, character: Character, move: MoveId) -> bool:
    rule = rule_of(sight, move)
    barred = any(rule.stat in boon.bars for boon in character.boons.values())
    return rule.is_for(character.playbook) and not barred


def needs_cover(sight: Sight, character: Character) -> bool:
    """Badly hurt, with no Condition to cancel an onslaught that is not the last."""
    fight = sight.state.fight
    if not fight or fight.round.number >= content_of(sight.state).numbers.rounds:
        return False
    exposed = badly_hurt(sight, character) and not free_conditions(sight, character)
    return (
        exposed
        and can_roll(sight, character, "pressure")
        and plan_onslaught(sight, fight.round).leader is not None
    )


def roll(sight: Sight, character: Character, move: MoveId, foe: Npc | None, policy: Policy) -> Roll:
    """With the Power that misses least, and the one toggle that helps most."""
    numbers, rule = bands_of(sight, move), rule_of(sight, move)
    stat = None if rule.stat else max(STATS, key=character.stats.__getitem__)
    powers = {kind_of(power): power.id for power in usable_powers(sight, character)}

    def ways() -> Iterator[tuple[Odds, RollOptions]]:
        for power in (None, *powers.values()):
            options = RollOptions(stat=stat, target=foe.id if foe else None, power=power)
            plan = plan_roll(sight, character, move, options)
            yield odds_of(plan.pool, numbers), options
            for toggle in plan.toggles if policy.spends else ():
                cost = toggle.cost
                if cost and not toggle.declared and cost.damage < room(sight, character):
                    paid = filled_in(cost_blanks(sight, character, cost))
                    paying = options.model_copy(update={"using": [toggle.id], **paid})
                    pool = plan_roll(sight, character, move, paying).pool
                    yield odds_of(pool, numbers), paying

    _, best = min(ways(), key=lambda way: way[0])
    return Roll(character=character.id, move=move, **best.model_dump())
