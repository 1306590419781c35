"""What bears on a character's dice: Conditions, shards, boons, Abilities and Stunts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import Change, Cost, RollEffect, When
from hearthtable.games.shards.content.words import MoveId
from hearthtable.games.shards.dice.ladder import stepped
from hearthtable.games.shards.effects.costs import shortfall
from hearthtable.games.shards.harm.damage import benefit_of
from hearthtable.games.shards.sheet.circumstances import (
    Occasion,
    change_of,
    fits,
    opponents,
    tested_with,
)
from hearthtable.games.shards.sheet.features import effects_of
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.events import counted, listed
from hearthtable.kernel.recall import recalled

_OPPONENTS = {"related": "someone I know", "villain": "the Villain", "hurt": "someone hurt"}


@dataclass(frozen=True, slots=True)
class Influence:
    """One thing that changes a roll. A toggle does so only if the player turns it on."""

    name: str
    change: Change
    id: str = ""
    toggle: bool = False
    declared: str = ""
    cost: Cost | None = None
    # It is a forward, which the roll uses up.
    spent: bool = False


@recalled
def _names_tested_with(sight: Sight, character: Character) -> list[str]:
    return [other.name for other in tested_with(sight, character)]


def _standing(sight: Sight, character: Character, move: MoveId | None) -> Iterator[Influence]:
    """Shards, Conditions, the damage benefit and tested Relationships."""
    content = content_of(sight.state)
    if character.locks:
        shards = len(character.locks)
        yield Influence(counted(shards, "Jewel Shard"), Change(action_steps=shards))
    for id in character.conditions:
        if (condition := content.rules.conditions[id]).move == move:
            penalty = -content.numbers.condition_penalty
            yield Influence(condition.name, Change.model_construct(modifier=penalty))
    if (band := benefit_of(sight, character)) and move in band.moves:
        yield Influence("Damage benefit", Change(bonus=band.bonus))
    names = _names_tested_with(sight, character)
    for name in [listed(names)] if names and content.own.rulings.tests_do_not_stack else names:
        yield Influence(f"Tested with {name}", Change(penalty=content.numbers.tested_penalty))


def _declaration(
    sight: Sight, character: Character, when: When, occasion: Occasion, source: str
) -> str | None:
    """What the player must vouch for: "" for nothing, or None if `when` cannot hold at all."""
    if fits(sight, character, when, occasion, source):
        return when.declared
    # A roll with no target may still be aimed at someone, and only the player knows.
    if occasion.target is None and opponents(sight, character, when, source):
        unaimed = when.model_copy(update={"against": None})
        if fits(sight, character, unaimed, occasion, source):
            whom = _OPPONENTS.get(str(when.against), f"my {str(when.against).title()}")
            return when.declared or f"I act against {whom}"
    return None


def _earned(sight: Sight, character: Character, occasion: Occasion) -> Iterator[Influence]:
    """Forwards, ongoings, Abilities and Stunts."""
    for boon in character.boons.values():
        if (said := _declaration(sight, character, boon.when, occasion, boon.key)) is not None:
            yield Influence(
                boon.name, boon.change, boon.id, bool(said), said, spent=boon.until == "used"
            )
    for owned in effects_of(content_of(sight.state), character, RollEffect):
        cost, change = owned.effect.cost, change_of(sight, character, owned.effect, occasion)
        said = _declaration(sight, character, owned.effect.when, occasion, owned.id)
        if (
            change
            and said is not None
            and not (cost and shortfall(sight, character, cost, owned.id))
        ):
            yield Influence(owned.feature.name, change, owned.id, bool(said or cost), said, cost)


def influences(sight: Sight, character: Character, occasion: Occasion) -> list[Influence]:
    return [*_standing(sight, character, occasion.move), *_earned(sight, character, occasion)]


def unstacked(applied: list[Influence]) -> list[Influence]:
    """Say which bonus and penalty dice a larger one shuts out. Such a forward is not used up."""
    parts = [*applied]
    for kind in ("bonus", "penalty"):
        dice = {n: die for n, part in enumerate(parts) if (die := getattr(part.change, kind))}
        for n in sorted(dice, key=dice.__getitem__, reverse=True)[1:]:
            part = parts[n]
            does_more = part.change.model_copy(update={kind: None}) != Change()
            name = f"{part.name} (its d{dice[n]} does not stack)"
            parts[n] = replace(part, name=name, spent=part.spent and does_more)
    return parts


def action_dice(sight: Sight, character: Character) -> tuple[int, ...]:
    """The Action die outside any move, with the lasting steps that need no occasion."""
    parts = influences(sight, character, Occasion())
    steps = sum(part.change.action_steps for part in parts if not (part.toggle or part.spent))
    return stepped(content_of(sight.state).numbers.action_die, steps)
