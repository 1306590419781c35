"""Worked examples. The table's own dice, numbers and defences decide how each comes out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import TIER_NAMES, Die, Tag
from hearthtable.games.shards.dice.ladder import stepped, written
from hearthtable.games.shards.dice.pool import Throw, build_pool, throw, tier_of
from hearthtable.games.shards.harm.blows import Blow, impact
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.kernel.book import Block, Chapter, Passage
from hearthtable.kernel.dice.faces import TypedDice
from hearthtable.kernel.events import ShownDie

Worked = tuple[str, Sequence[ShownDie]]


def _thrown(sight: Sight, faces: list[int], power: Die | None = None, tag: Tag = "keep") -> Throw:
    """With a d8 for the Stat."""
    action = content_of(sight.state).numbers.action_die
    pool = build_pool(action, 8, power, tag if power else None)
    return throw(pool, TypedDice([min(faces[0], action), *faces[1:]]).roll)


def _comes_to(sight: Sight, total: int) -> str:
    n = content_of(sight.state).numbers
    return f"{total}: a {TIER_NAMES[tier_of(total, n.partial, n.full)].lower()}"


def _roll(sight: Sight) -> Worked:
    thrown, stat = _thrown(sight, [7, 4]), content_of(sight.state).own.stats.cold
    return (
        f"Mio runs across a burning bridge, with a d8 in {stat}. Her Action die shows "
        f"{thrown.result('action')} and her Stat die {thrown.result('stat')}. That makes "
        f"{_comes_to(sight, thrown.total)}."
    ), thrown.shown()


def _steps(_: Sight) -> Worked:
    once, twice = (written(stepped(10, steps)) for steps in (1, 2))
    return f"Kurogane has a d10. One step up makes it {once}, and two make it {twice}.", ()


def _power(sight: Sight) -> Worked:
    thrown = _thrown(sight, [9, 2, 6], 8, "discard-lowest")
    return (
        "Kurogane draws his father’s sword, a d8 with Discard Lowest. He drops the "
        f"{thrown.result('stat')}, which leaves {_comes_to(sight, thrown.total)}. "
        f"His damage die is the sword’s {thrown.result('power')}."
    ), thrown.shown()


def _hit(sight: Sight) -> Worked:
    struck = Npc(id="example", name="Mio", barrier=2, armor=1)
    left = impact(sight, struck, Blow(amount=7, size=8)).left
    return (
        "A blow of 7 meets Mio’s Barrier of 2 and her Armor of 1. The Barrier drops to 1, and "
        f"{left} damage is left. She can take it, trash her Armor, or mark a Condition."
    ), ()


def _plot_point(sight: Sight) -> Worked:
    return (
        f"Kurogane’s roll comes to {content_of(sight.state).numbers.partial}, a partial success. "
        "He names his Aspect “Nobody touches the girl” and spends a Plot Point. Now it is a full "
        "success, and the Demon Lord has 1 more Doom."
    ), ()


def _tested(sight: Sight) -> Worked:
    return (
        "Mio breaks her word to Kurogane, and has no String on him to lose. The Relationship is "
        f"tested: −d{content_of(sight.state).numbers.tested_penalty} on each move while they are "
        "together, until one of them makes amends."
    ), ()


def _shards(sight: Sight) -> Worked:
    action = content_of(sight.state).numbers.action_die
    return (
        f"Kurogane puts a shard to use. His Action die goes from d{action} to "
        f"{written(stepped(action, 1))}, and he has one Condition fewer to cancel a hit with."
    ), ()


def _limit(sight: Sight) -> Worked:
    n = content_of(sight.state).numbers
    party = max(n.fewest_counted, 3)
    return (
        f"An ogre, a Major foe, faces a party of {party}. "
        f"Its limit is {party * n.major_limit_each} damage."
    ), ()


# By the passage that each follows.
_EXAMPLES: dict[str, Callable[[Sight], Worked]] = {
    "rolling.roll": _roll,
    "rolling.steps": _steps,
    "powers.damage-die": _power,
    "damage.armor": _hit,
    "points.spending": _plot_point,
    "relationships.tested": _tested,
    "shards.intro": _shards,
    "npcs.damage-limits": _limit,
}
ANCHORS = [after.replace(".", ".example.") for after in _EXAMPLES]


def with_examples(sight: Sight, chapter: Chapter) -> Chapter:
    blocks: list[Block] = []
    for block in chapter.blocks:
        blocks.append(block)
        if work := _EXAMPLES.get(chapter.anchor(block)):
            text, dice = work(sight)
            blocks.append(
                Passage(f"example.{block.id}", text, "Example", look="example", dice=dice)
            )
    return replace(chapter, blocks=blocks)
