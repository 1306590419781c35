"""A rolled move: what the dice showed, and what has been bought or chosen since."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from hearthtable.games.shards.aliases import Sight, State
from hearthtable.games.shards.content.words import DOES_NOT_FIT, TIERS, MoveId, Stat, Tier
from hearthtable.games.shards.dice.pool import DamageDie, Throw, tier_of
from hearthtable.games.shards.sheet.circumstances import Occasion
from hearthtable.games.shards.sheet.people import Character, Power
from hearthtable.games.shards.sheet.repertoire import bands_of, find_rule
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.prompts import Prompt
from hearthtable.kernel.recall import recalled

# Low enough to stay within a hit's limit once the largest Action die is added.
MOST_DAMAGE = 600

Ids = Annotated[list[Id], Field(max_length=2_000)]


class Result(Prompt):
    to: Id
    rolled: MoveId
    stat: Stat
    target: Id | None = None
    power: Power | None = None
    throw: Throw
    physical: bool = False
    sources: list[str] = Field(default_factory=list, max_length=2_000)
    # The effects and boons that are in the roll, and the Aspects that have paid for something.
    using: Ids = Field(default_factory=list)
    paid: Ids = Field(default_factory=list)
    tiers_bought: int = Field(0, ge=0, le=2)
    purifying: bool = False
    extra_damage: int = Field(0, ge=-10_000, le=10_000)
    deals_size: bool = False
    damage_die: DamageDie | None = None

    def involves(self) -> set[str]:
        return {self.to, self.target or self.to}

    def faults(self, state: State) -> Iterator[str]:
        pool = self.throw.pool()
        rivals = bool(pool.stat and pool.power) or not (pool.discards or pool.takes_higher)
        fair = all(die.face <= die.sides for die in self.throw.dice)
        if find_rule(state, self.rolled) is None:
            yield f"there is no move {self.rolled}"
        if self.target == self.to or not (pool.action and rivals and fair):
            yield DOES_NOT_FIT

    def tier_rolled(self, sight: Sight) -> Tier:
        if self.throw.fumbled:
            return "miss"
        numbers = bands_of(sight, self.rolled)
        return tier_of(self.throw.total, numbers.partial, numbers.full)

    def tier(self, sight: Sight) -> Tier:
        return TIERS[min(TIERS.index(self.tier_rolled(sight)) + self.tiers_bought, len(TIERS) - 1)]

    def occasion(self, sight: Sight) -> Occasion:
        return Occasion(self.rolled, self.stat, self.power, self.target, self.tier(sight))

    def damage(self, *, size: bool = False) -> int:
        """What the damage die deals: the better of the two, unless the player picked one."""
        dice = self.throw.damage_dice()
        if self.damage_die in dice:
            dice = [die for die in dice if die == self.damage_die]
        worth = self.throw.size if size or self.deals_size else self.throw.result
        return min(max(max(map(worth, dice), default=0) + self.extra_damage, 0), MOST_DAMAGE)


@recalled
def has_open_roll(sight: Sight, character: Character) -> bool:
    prompts = sight.state.prompts_involving(character.id)
    return any(isinstance(p, Result) and p.to == character.id for p in prompts)
