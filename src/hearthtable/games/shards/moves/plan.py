"""What goes into a roll, and where each part comes from. The dice and the odds both read it."""

from dataclasses import dataclass

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import Change
from hearthtable.games.shards.content.words import MoveId, Stat
from hearthtable.games.shards.dice.pool import Pool
from hearthtable.games.shards.moves.basic import move_of
from hearthtable.games.shards.moves.influences import Influence, influences, unstacked
from hearthtable.games.shards.moves.plain_odds import table_pool
from hearthtable.games.shards.sheet.circumstances import Occasion, powerless, usable_powers
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import RollOptions
from hearthtable.games.shards.sheet.repertoire import rule_of
from hearthtable.kernel.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Plan:
    occasion: Occasion
    stat: Stat
    pool: Pool
    applied: list[Influence]
    toggles: list[Influence]


def _occasion(
    sight: Sight, character: Character, move: MoveId, stat: Stat, options: RollOptions
) -> Occasion:
    name = rule_of(sight, move).name
    if options.target is None and move_of(sight, move).needs_ally:
        raise Refusal("no_target", f"{name} needs a target: another player character.")
    if options.target is not None:
        target = sight.find_person(options.target)
        if all(person.id != target.id for person in move_of(sight, move).targets(sight, character)):
            raise Refusal("bad_target", f"{name} cannot be aimed at {target.name} now.")
    power = None
    if options.power is not None:
        power = sight.find(character.powers, options.power, "Power")
        if power not in usable_powers(sight, character):
            given_up = f"{power.name} was given up for an Incarnation."
            raise Refusal("no_power", powerless(sight, character) or given_up)
    return Occasion(move, stat, power, options.target)


def plan_roll(sight: Sight, character: Character, move: MoveId, options: RollOptions) -> Plan:
    content = content_of(sight.state)
    rule = rule_of(sight, move)
    stat = rule.stat or options.stat
    if stat is None:
        raise Refusal("pick_stat", f"{rule.name} needs a Stat, which your approach decides.")
    if options.stat not in (None, stat):
        raise Refusal("wrong_stat", f"{rule.name} is rolled with {content.stat_name(stat)}.")
    occasion = _occasion(sight, character, move, stat, options)
    possible = influences(sight, character, occasion)
    applied = [part for part in possible if not part.toggle or part.id in options.using]
    one_off = Change(
        action_steps=options.action_steps,
        stat_steps=options.stat_steps,
        bonus=options.bonus,
        penalty=options.penalty,
        modifier=options.modifier,
    )
    if one_off != Change():
        applied.append(Influence("One-off", one_off))
    if content.own.rulings.extra_dice_do_not_stack:
        applied = unstacked(applied)
    changes, power = [part.change for part in applied], occasion.power
    pool = table_pool(
        content,
        sight.state.house_rules,
        character.stats[stat],
        power.die if power else None,
        power.tag if power else None,
        action_steps=sum(change.action_steps for change in changes),
        stat_steps=sum(change.stat_steps for change in changes),
        power_steps=sum(change.power_steps for change in changes),
        bonus=tuple(change.bonus for change in changes if change.bonus),
        penalty=tuple(change.penalty for change in changes if change.penalty),
        modifier=sum(change.modifier for change in changes),
    )
    return Plan(occasion, stat, pool, applied, [part for part in possible if part.toggle])
