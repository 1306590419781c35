"""One person's side of a test, from its setting up to its result."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from hearthtable.games.burning_wheel.aliases import Sight, State
from hearthtable.games.burning_wheel.dice import odds
from hearthtable.games.burning_wheel.dice.difficulty import Difficulty, LogsAs, difficulty
from hearthtable.games.burning_wheel.dice.roll import Roll
from hearthtable.games.burning_wheel.rolls.pool import MOST_POOL, Choices, Part, Pool, plan, unable
from hearthtable.games.burning_wheel.rolls.purposes import AnyPurpose
from hearthtable.games.burning_wheel.rolls.split import (
    Split,
    chance_to_hit,
    least_to_hit,
    margin_over,
)
from hearthtable.games.burning_wheel.sheet.abilities import Ability
from hearthtable.games.burning_wheel.sheet.advancement import UsesAbilities
from hearthtable.games.burning_wheel.sheet.sheet import Sheet
from hearthtable.games.burning_wheel.sheet.wounds import Fitness, dying
from hearthtable.kernel.documents.model import Id, Model, OptionalShortText
from hearthtable.kernel.events import Outcome, counted
from hearthtable.kernel.prompts import find_prompt
from hearthtable.kernel.recall import recalled
from hearthtable.kernel.refusal import Refusal

MOST_OB = 99
MOST_HELPERS = 100

Ob = Annotated[int, Field(ge=1, le=MOST_OB)]
Spend = Literal["luck", "saving_grace", "call_on", "focus", "complication"]


class Acceptance(Model):
    difficulty: Difficulty
    patient: int = Field(0, ge=0, le=9_999)
    quick: int = Field(0, ge=0, le=9_999)


class Result(NamedTuple):
    successes: int
    # The successes that pass, or that win a versus test.
    needed: int
    # The obstacle that difficulty is read against: never doubled.
    ob: int
    # Successes over the obstacle, or short of it. In a versus test that is a tie.
    margin: int
    tied: bool = False

    @property
    def passed(self) -> bool:
        return self.successes >= self.needed

    @property
    def spare(self) -> int:
        return self.margin if self.passed else 0


class Attempt(UsesAbilities):
    who: Id
    ability: Id
    ob: Ob = 1
    graduated: bool = False
    # What the roller is after, and what a failure costs.
    intent: OptionalShortText = ""
    stakes: OptionalShortText = ""
    # The GM has set the terms, so the roller cannot change them.
    called: bool = False
    counts: bool = True
    # Whose next test this one is linked to.
    linked: Id | None = None
    will_to_live: bool = False
    purpose: AnyPurpose | None = None
    # The other side of a versus test: its prompt, and its roller.
    rival: Id | None = None
    against: Id | None = None
    defends: bool = False
    # Each side divides its pool, and sets its attack against the other's defence.
    divided: bool = False
    chosen: Choices = Field(default_factory=Choices)
    # The ability that each helper lends.
    helpers: dict[Id, Id] = Field(default_factory=dict, max_length=MOST_HELPERS)
    # Dice that had been chosen, and that did not apply once the roller turned to this test.
    left_out: list[Part] = Field(default_factory=list, max_length=2_000)
    # The skill was put on the sheet for this test, and stays only if it is rolled.
    untried: bool = False

    # Fixed when the dice are rolled.
    pool: Pool | None = None
    roll: Roll | None = None
    split: Split | None = None
    physical: bool = False
    spends: list[Spend] = Field(default_factory=list, max_length=5)
    persona_spent: int = Field(0, ge=0, le=3)
    accepted: Acceptance | None = None

    def involves(self) -> set[str]:
        return self.sides | (self.purpose.involves() if self.purpose else set())

    @property
    def sides(self) -> set[str]:
        return {self.who, self.against or self.who}

    @property
    def has_own_ob(self) -> bool:
        """Its obstacle is not taken over from another test, nor handed on to one."""
        return self.ability == "steel" or bool(self.purpose and self.purpose.sets_ob)

    @property
    def may_switch(self) -> bool:
        return bool(self.against or (self.purpose and self.purpose.any_ability))

    def faults(self, state: State) -> Iterator[str]:
        people = state.characters.keys() | state.npcs.keys()
        if self.to != (self.who if self.who in state.characters else None):
            yield "it is not addressed to its roller"
        if self.linked and self.linked not in people:
            yield f"it is linked to {self.linked}, and there is no such person"
        rolled = [(self.who, self.pool.rolled)] if self.pool else []
        for who, ability in [(self.who, self.ability), *rolled, *self.helpers.items()]:
            if who not in people or ability not in state.person(who).abilities:
                yield f"{who} has no ability {ability}"
        if (self.pool is None) != (self.roll is None) or (self.accepted and not self.roll):
            yield "its pool, dice and acceptance do not go together"
        if (self.split is not None) != (self.divided and self.roll is not None):
            yield "its split and its dice do not go together"
        if self.rival or self.against or self.divided:
            other = state.prompts.get(self.rival or "")
            facing = (self.id, self.who, self.against)
            if not isinstance(other, Attempt) or (other.rival, other.against, other.who) != facing:
                yield "the other side of its versus test is missing"
            elif other.divided != self.divided:
                yield "only one side of its versus test is divided"
            elif other.who == self.who:
                yield "both sides of its versus test are the same person"
        if self.purpose:
            yield from self.purpose.faults(state, self)

    def uses(self, sheet: Sheet, ability: Ability) -> bool:
        """Whether the test is of this ability, rolls it as a root, or has its help."""
        rolled = (self.ability, self.pool and self.pool.rolled)
        helps = self.helpers.get(sheet.id) == ability.id
        return helps or (self.who == sheet.id and ability.id in rolled)

    def sheet(self, sight: Sight) -> Sheet:
        return sight.state.person(self.who)

    def tested(self, sight: Sight) -> Ability:
        return self.sheet(sight).abilities[self.ability]

    def other(self, sight: Sight) -> "Attempt | None":
        other = sight.state.prompts.get(self.rival or "")
        return other if isinstance(other, Attempt) else None

    def plan(self, sight: Sight) -> Pool:
        if self.pool:
            return self.pool
        sheet = self.sheet(sight)
        helpers = [(sight.state.person(id), ability) for id, ability in self.helpers.items()]
        # A helper's dice would tell players of an NPC who has since been hidden.
        seen = [(h, h.abilities[id]) for h, id in helpers if sheet.is_hidden or not h.is_hidden]
        pool = plan(sheet, self.tested(sight), self.chosen, seen)
        if self.purpose:
            pool.parts += (part for part in self.purpose.parts(sight, self) if part.dice)
            pool.hindrances += (h for h in self.purpose.hindrances(sight, self) if h.ob)
        return pool

    def linked_from(self, sight: Sight) -> "list[Attempt]":
        """Other people's open tests that are meant to feed this one."""
        return [a for a in attempts(sight) if a.linked == self.who and a.who not in self.sides]

    def blocked(self, sight: Sight, pool: Pool) -> str:
        """Why the dice cannot be rolled as things stand, if they cannot."""
        sheet = self.sheet(sight)
        if any(a.roll for a in attempts_by(sight, self.who)):
            return f"{sheet.name} has another roll to finish first."
        # Only dice that are down are waited for, so two links cannot wait for each other.
        if first := next((a for a in self.linked_from(sight) if a.result(sight)), None):
            return sight.tell("{}’s linked roll has to be accepted first.", first.sheet(sight))
        if self.will_to_live and not (dying(sheet) and sheet.artha.persona):
            return "Will to Live takes a mortal wound and 1 Persona."
        if not self.will_to_live and (
            reason := unable(Fitness(sheet), sheet.abilities[pool.rolled])
        ):
            return reason
        if not 1 <= pool.dice <= MOST_POOL:
            return f"A roll takes 1 to {MOST_POOL} dice, and this pool has {pool.dice}."
        return ""

    def target(self, pool: Pool) -> tuple[int, int]:
        """Outside versus tests: the successes needed, and the Ob that difficulty is read at."""
        base = 1 if self.graduated else self.ob
        needed = 2 * base if pool.beginner else base
        return max(needed + pool.penalty, 1), max(base + pool.penalty, 1)

    def logs_as(self, dice: int, ob: int) -> LogsAs:
        return "routine" if self.graduated else difficulty(dice, ob)

    def outclassed(self, sight: Sight) -> bool:
        """Whether this is a stat against an open skill."""
        other = self.other(sight)
        if other is None or self.tested(sight).group != "stat":
            return False
        return other.tested(sight).group == "skill" and not other.plan(sight).beginner

    def handicaps(self, sight: Sight, other: "Attempt") -> tuple[odds.Handicap, odds.Handicap]:
        def handicap(side: Attempt) -> odds.Handicap:
            pool = side.plan(sight)
            return odds.Handicap(pool.penalty, pool.beginner or side.outclassed(sight))

        return handicap(self), handicap(other)

    def chances(self, sight: Sight, more: int = 0) -> tuple[Fraction, Fraction]:
        """Before any reroll: the chance to pass or win, and the chance of a deadlock."""
        pool, other = self.plan(sight), self.other(sight)
        if other is None:
            return odds.at_least(pool.handful(more), self.target(pool)[0]), Fraction(0)
        if self.split and other.split:
            halves = (self.split.halves(pool)[0], other.split.halves(other.plan(sight))[1])
            return chance_to_hit(*halves, *self.handicaps(sight, other)), Fraction(0)
        theirs = other.plan(sight).handful()
        win, tie, _ = odds.versus(pool.handful(more), theirs, *self.handicaps(sight, other))
        if self.defends or other.defends:
            return win + tie if self.defends else win, Fraction(0)
        return win, tie

    def chance_by(self, sight: Sight, margin: int) -> Fraction:
        """Before any reroll: the chance to pass or win by at least this margin."""
        pool, other = self.plan(sight), self.other(sight)
        if other is None:
            return odds.at_least(pool.handful(), self.target(pool)[0] + margin)
        my, their = self.handicaps(sight, other)
        lead = (margin - 1) * (1 + their.doubled) + 1 if margin else int(not self.defends)
        return odds.leads_by(pool.handful(), other.plan(sight).handful(), my, their, lead)

    def armor_dice(self, sight: Sight) -> int:
        return self.purpose.armor_dice(sight, self) if self.purpose else 0

    def result(self, sight: Sight) -> Result | None:
        """None until the dice are down, on both sides of a versus test."""
        other = self.other(sight)
        if self.roll is None or self.pool is None:
            return None
        if other is None:
            needed, ob = self.target(self.pool)
            rolled = self.roll.successes
            return Result(rolled, needed, ob, abs(rolled - needed))
        if other.roll is None:
            return None
        mine, theirs = self.roll.successes, other.roll.successes
        my, their = self.handicaps(sight, other)
        if self.divided:
            theirs = other.roll.defence
            margin, ob = margin_over(mine, theirs, my, their), max(theirs, 1) + my.penalty
            return Result(mine, least_to_hit(theirs, my, their), max(ob, 1), abs(margin))
        needed = odds.least(theirs, my, their, lambda by: by > 0 or (by == 0 and self.defends))
        lead = odds.lead(mine, theirs, my, their)
        # Against a doubled side, each of one's own successes moves the lead by two.
        margin = ceil(abs(lead) / (2 if their.doubled else 1))
        tied = lead == 0 and not (self.defends or other.defends)
        return Result(mine, needed, max(max(theirs, 1) + self.pool.penalty, 1), margin, tied)

    def gets_through(self, result: Result) -> bool:
        """A Complication is no failure, whatever the dice say."""
        return result.passed or "complication" in self.spends

    def outcome(self, result: Result) -> Outcome:
        if result.passed:
            word = "Hits" if self.divided else "Won" if self.against else "Passed"
            return Outcome(word=word, tone="good")
        if "complication" in self.spends:
            return Outcome(word="Complication", tone="mixed")
        if result.tied:
            return Outcome(word="Deadlock", tone="mixed")
        word = "Misses" if self.divided else "Lost" if self.against else "Failed"
        return Outcome(word=word, tone="bad")


def find_attempt(sight: Sight, id: str) -> Attempt:
    attempt = find_prompt(sight, id)
    if not isinstance(attempt, Attempt) or not sight.sees(attempt.sheet(sight)):
        raise Refusal("stale_prompt", "That question is no longer open.")
    return attempt


def unrolled(sight: Sight, id: str) -> Attempt:
    attempt = find_attempt(sight, id)
    if attempt.roll:
        raise Refusal("already_rolled", "The dice have been rolled.")
    return attempt


def attempts(sight: Sight) -> list[Attempt]:
    return [prompt for prompt in sight.state.prompts.values() if isinstance(prompt, Attempt)]


def attempts_by(sight: Sight, who: str) -> list[Attempt]:
    return [find_attempt(sight, id) for id in _attempt_ids(sight, who)]


@recalled
def _attempt_ids(sight: Sight, who: str) -> list[str]:
    prompts = sight.state.prompts_involving(who)
    return [prompt.id for prompt in prompts if isinstance(prompt, Attempt) and prompt.who == who]


def successes(number: int) -> str:
    return counted(number, "success", "successes")
