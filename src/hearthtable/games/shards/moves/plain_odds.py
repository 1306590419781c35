"""A pool as a table plays it, and the odds of a Stat and a Power with nothing else in it."""

from typing import Any

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.words import Die, Tag
from hearthtable.games.shards.dice.odds import Odds, odds_of
from hearthtable.games.shards.dice.pool import Harmless, Pool, build_pool
from hearthtable.games.shards.sheet.records import HouseRules
from hearthtable.kernel.dice.chance import percent


def table_pool(
    content: Content,
    house: HouseRules,
    stat: Die,
    power: Die | None = None,
    tag: Tag | None = None,
    **changes: Any,
) -> Pool:
    """`build_pool`, by a table's house rules and rulings."""
    rulings = content.own.rulings
    harmless: tuple[Harmless, ...] = ("discarded",) if rulings.discarded_dice_deal_nothing else ()
    pool = build_pool(
        content.numbers.action_die,
        stat,
        power,
        tag,
        takes_higher=takes_higher(content, house, tag),
        fumbles=house.one_always_misses,
        harmless=(*harmless, "overflow") if rulings.overflow_deals_nothing else harmless,
        **changes,
    )
    if rulings.extra_dice_do_not_stack:
        bonus, penalty = (tuple(sorted(dice)[-1:]) for dice in (pool.bonus, pool.penalty))
        return pool._replace(bonus=bonus, penalty=penalty)
    return pool


def takes_higher(content: Content, house: HouseRules, tag: Tag | None) -> bool:
    """Whether such a Power is rolled beside the Stat, for the higher of the two to count."""
    if tag == "replace":
        return house.replace_takes_higher
    return tag == "discard-lowest" and content.own.rulings.action_die_is_never_discarded


def plain_odds(
    content: Content, house: HouseRules, stat: Die, power: Die | None = None, tag: Tag | None = None
) -> Odds:
    pool = table_pool(content, house, stat, power, tag)
    return odds_of(pool, content.numbers)


def success(odds: Odds) -> str:
    """The chance of a partial or a full success."""
    return percent(1 - odds.miss)
