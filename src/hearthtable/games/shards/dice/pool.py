"""A pool of dice, and what it came to when it was thrown."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from pydantic import Field

from hearthtable.games.shards.content.words import Die, Tag, Tier
from hearthtable.games.shards.dice.ladder import stepped
from hearthtable.kernel.documents.model import Model
from hearthtable.kernel.events import Outcome, ShownDie, Tone

Role = Literal["action", "stat", "power", "bonus", "penalty"]
DamageDie = Literal["stat", "power"]
Harmless = Literal["discarded", "overflow"]

KEEP_BONUS = 2
# Of bonus dice, and again of penalty dice.
MOST_EXTRA_DICE = 100
TONES: dict[Tier, Tone] = {"miss": "bad", "partial": "mixed", "full": "good"}
TIER_WORDS: dict[Tier, str] = {"miss": "Miss", "partial": "Partial", "full": "Full"}


def tier_of(total: int, partial: int, full: int) -> Tier:
    return "full" if total >= full else "partial" if total >= partial else "miss"


def outcome(tier: Tier) -> Outcome:
    return Outcome(word=TIER_WORDS[tier], tone=TONES[tier])


class Pool(NamedTuple):
    """`action`, `stat` and `power` are each a die followed by its overflow, or empty."""

    action: tuple[int, ...]
    stat: tuple[int, ...]
    power: tuple[int, ...] = ()
    discards: bool = False
    bonus: tuple[int, ...] = ()
    penalty: tuple[int, ...] = ()
    modifier: int = 0
    # The lower of Stat and Power is discarded, and a 1 on Action misses.
    takes_higher: bool = False
    fumbles: bool = False
    # Which of its dice deal no damage.
    harmless: tuple[Harmless, ...] = ()

    def dice(self) -> Iterator[tuple[Role, int, bool]]:
        """Each die's role, its sides, and whether it is overflow, in the order of typing in."""
        stacks: dict[Role, tuple[int, ...]] = {
            "action": self.action,
            "stat": self.stat,
            "power": self.power,
            "bonus": self.bonus,
            "penalty": self.penalty,
        }
        for role, stack in stacks.items():
            for place, sides in enumerate(stack):
                yield role, sides, place > 0 and role not in ("bonus", "penalty")


def build_pool(
    action: Die,
    stat: Die,
    power: Die | None = None,
    tag: Tag | None = None,
    *,
    action_steps: int = 0,
    stat_steps: int = 0,
    power_steps: int = 0,
    bonus: tuple[int, ...] = (),
    penalty: tuple[int, ...] = (),
    modifier: int = 0,
    takes_higher: bool = False,
    fumbles: bool = False,
    harmless: tuple[Harmless, ...] = (),
) -> Pool:
    """With `takes_higher`, the Power is rolled beside the Stat, and the lower is discarded."""
    return Pool(
        stepped(action, action_steps),
        () if tag == "replace" and not takes_higher else stepped(stat, stat_steps),
        stepped(power, stat_steps + power_steps) if power else (),
        tag == "discard-lowest" and not takes_higher,
        bonus[:MOST_EXTRA_DICE],
        penalty[:MOST_EXTRA_DICE],
        modifier + (KEEP_BONUS if tag == "keep+2" else 0),
        takes_higher,
        fumbles,
        harmless,
    )


def die_label(role: Role, overflow: bool) -> str:
    return f"{role.title()} overflow" if overflow else role.title()


class Thrown(Model):
    role: Role
    sides: Die
    face: int = Field(ge=1, le=12)
    overflow: bool = False
    discarded: bool = False


class Throw(Model):
    dice: list[Thrown] = Field(min_length=2, max_length=300)
    modifier: int = Field(0, ge=-10_000, le=10_000)
    takes_higher: bool = False
    fumbles: bool = False
    harmless: tuple[Harmless, ...] = Field((), max_length=2)

    @property
    def fumbled(self) -> bool:
        """The Action die's own face decides it, also when that is discarded."""
        return self.fumbles and self.dice[0].face == 1

    @property
    def total(self) -> int:
        kept = (die for die in self.dice if not die.discarded)
        return self.modifier + sum(-d.face if d.role == "penalty" else d.face for d in kept)

    def _dealing(self, role: Role) -> list[Thrown]:
        """A die and its overflow, as far as they deal damage."""
        stack = [die for die in self.dice if die.role == role]
        if "discarded" in self.harmless and any(die.discarded for die in stack):
            return []
        return stack[:1] if "overflow" in self.harmless else stack

    def result(self, role: Role) -> int:
        return sum(die.face for die in self._dealing(role))

    def size(self, role: Role) -> int:
        return sum(die.sides for die in self._dealing(role))

    def damage_dice(self) -> list[DamageDie]:
        """A discarded Power die never counts."""
        dropped = any(die.discarded and die.role == "power" for die in self.dice)
        roles: tuple[DamageDie, ...] = ("stat",) if dropped else ("stat", "power")
        return [role for role in roles if self._dealing(role)]

    def pool(self) -> Pool:
        def stack(role: Role) -> tuple[int, ...]:
            return tuple(die.sides for die in self.dice if die.role == role)

        discards = not self.takes_higher and any(die.discarded for die in self.dice)
        return Pool(
            stack("action"), stack("stat"), stack("power"), discards,
            stack("bonus"), stack("penalty"), self.modifier, self.takes_higher, self.fumbles,
            self.harmless,
        )  # fmt: skip

    def shown(self, stat: str = "Stat") -> list[ShownDie]:
        return [
            ShownDie(
                sides=die.sides,
                face=die.face,
                label=die_label(die.role, die.overflow).replace("Stat", stat),
                mark="discarded"
                if die.discarded
                else "subtracted"
                if die.role == "penalty"
                else "",
            )
            for die in self.dice
        ]


def throw(pool: Pool, roll: Callable[[int, str], int]) -> Throw:
    dice = [
        Thrown.model_validate(
            {
                "role": role,
                "sides": sides,
                "face": roll(sides, die_label(role, over)),
                "overflow": over,
            }
        )
        for role, sides, over in pool.dice()
    ]
    if pool.discards or pool.takes_higher:
        roles = ("action", "stat", "power") if pool.discards else ("stat", "power")
        rivals = (die for die in dice if not die.overflow and die.role in roles)
        # `min` takes the first of a tie, which is the rule's order: Action, Stat, Power.
        min(rivals, key=lambda die: die.face).discarded = True
    return Throw(
        dice=dice,
        modifier=pool.modifier,
        takes_higher=pool.takes_higher,
        fumbles=pool.fumbles,
        harmless=pool.harmless,
    )
