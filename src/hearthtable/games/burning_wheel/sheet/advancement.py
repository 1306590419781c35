"""Logging tests, advancing, and opening a skill through Beginner's Luck."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from hearthtable.games.burning_wheel.aliases import Play, Sight, State
from hearthtable.games.burning_wheel.dice.difficulty import DIFFICULTIES, Difficulty, either
from hearthtable.games.burning_wheel.dice.shades import SHADES, Shade, darkest, mixed_average
from hearthtable.games.burning_wheel.sheet.abilities import TOP_EXPONENT, Ability
from hearthtable.games.burning_wheel.sheet.people import celebrate, record
from hearthtable.games.burning_wheel.sheet.sheet import Sheet
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.copies import those_that
from hearthtable.kernel.documents.model import Id, Name
from hearthtable.kernel.prompts import Option, Prompt
from hearthtable.kernel.refusal import Refusal


class Required(NamedTuple):
    routine: int
    difficult: int
    challenging: int
    # Whether the Difficult or the Challenging tests will do, rather than both.
    either: bool = False


def required(ability: Ability) -> Required:
    exponent = ability.exponent
    if exponent == TOP_EXPONENT:
        return Required(0, 0, 0)
    if exponent == 0:
        return Required(int(ability.group != "stat"), 1, 1)
    difficult, challenging = (exponent + 1) // 2, max(exponent // 2 - 1, 1)
    if ability.group == "stat" or exponent >= 5:
        return Required(0, difficult, challenging)
    return Required(exponent, difficult, challenging, either=True)


def aptitude(sheet: Sheet, skill: Ability) -> int:
    roots = sheet.stats(*skill.roots)
    average = sum(root.exponent for root in roots) // len(roots)
    return max(10 - average - SHADES.index(darkest(root.shade for root in roots)), 1)


def half_the_root(roots: list[Ability]) -> tuple[Shade, int]:
    shade, average = mixed_average([(root.shade, root.exponent) for root in roots])
    return shade, average // 2


def needs(ability: Ability, kind: Difficulty) -> bool:
    wanted = required(ability)
    if getattr(ability, kind) >= getattr(wanted, kind):
        return False
    if kind == "routine" or not wanted.either:
        return True
    return ability.difficult < wanted.difficult and ability.challenging < wanted.challenging


def most_needed(ability: Ability, among: Sequence[Difficulty]) -> Difficulty:
    """The hardest that is still needed, for a tie that nobody breaks."""
    return next((kind for kind in reversed(among) if needs(ability, kind)), among[0])


def mark_test(sheet: Sheet, ability: Ability, kind: Difficulty) -> bool:
    """Put it on the sheet, if it counts."""
    if ability.learning:
        ability.routine = min(ability.routine + 1, aptitude(sheet, ability))
    elif needs(ability, kind):
        setattr(ability, kind, getattr(ability, kind) + 1)
    else:
        return False
    return True


def log_test(play: Play, sheet: Sheet, ability: Ability, kind: Difficulty) -> None:
    if not mark_test(sheet, ability, kind):
        spare = (sheet, ability.name, kind.capitalize())
        record(play, "{}’s {} needs no {} test now.", *spare).leave_to_details()
    elif ability.learning:
        steps = (ability.name, ability.routine, aptitude(sheet, ability))
        record(play, "{} takes a step towards opening {}: {} of {}.", sheet, *steps)
    else:
        count = (getattr(ability, kind), getattr(required(ability), kind))
        news = (sheet, kind.capitalize(), ability.name, *count)
        record(play, "{} logs a {} test of {}: {} of {}.", *news)
    _advance_if_due(play, sheet, ability)


class UsesAbilities(Prompt):
    """An open test, as a sheet sees it: what it uses cannot advance, or be taken off."""

    def uses(self, sheet: Sheet, ability: Ability) -> bool:
        raise NotImplementedError


def in_a_test(sight: Sight, sheet: Sheet, ability: Ability) -> bool:
    prompts = sight.state.prompts.values()
    return any(isinstance(p, UsesAbilities) and p.uses(sheet, ability) for p in prompts)


def advance_whatever_is_due(play: Play) -> None:
    """A root that rises, or an exponent that falls, can leave an ability with enough tests."""
    state = play.state
    for sheet in (*those_that(state.characters, _has_due), *those_that(state.npcs, _has_due)):
        # Skills being learned come last, since their roots may advance first.
        for ability in sorted(_tested(sheet), key=lambda ability: ability.learning):
            if not in_a_test(play, sheet, ability):
                _advance_if_due(play, sheet, ability)


def _tested(sheet: Sheet) -> list[Ability]:
    return [a for a in sheet.abilities.values() if a.routine or a.difficult or a.challenging]


def _has_due(sheet: Sheet) -> bool:
    return any(_due(sheet, ability) for ability in _tested(sheet))


def _due(sheet: Sheet, ability: Ability) -> bool:
    if ability.learning:
        return ability.routine >= aptitude(sheet, ability)
    if ability.exponent == 0:
        return any(getattr(ability, kind) for kind in DIFFICULTIES)
    wanted = required(ability)
    harder = (ability.difficult >= wanted.difficult, ability.challenging >= wanted.challenging)
    enough = ability.routine >= wanted.routine and (any(harder) if wanted.either else all(harder))
    return ability.exponent < TOP_EXPONENT and enough


def would_advance(sheet: Sheet, ability: Ability, kind: Difficulty) -> bool:
    logged = ability.model_copy(update={kind: getattr(ability, kind) + 1})
    return needs(ability, kind) and _due(sheet, logged)


def _advance_if_due(play: Play, sheet: Sheet, ability: Ability) -> None:
    if not _due(sheet, ability):
        return
    ability.clear_tests()
    if ability.learning:
        ability.shade, exponent = half_the_root(sheet.stats(*ability.roots))
        ability.exponent, ability.learning = max(exponent, 1), False
        celebrate(play, "{} opens {} at {}!", sheet, ability, ability.rating)
    else:
        ability.exponent += 1
        celebrate(play, "{}’s {} advances to {}!", sheet, ability, ability.rating)


class AwardTest(Command):
    """Log a test without a roll or downtime."""

    type: Literal["award_test"] = "award_test"
    who: Id
    ability: Name
    difficulty: Difficulty = "routine"

    def run(self, play: Play) -> None:
        sheet = play.find_person(self.who)
        ability = sheet.ability(self.ability)
        if not ability.learning and not needs(ability, self.difficulty):
            kind = self.difficulty.capitalize()
            raise Refusal("not_needed", f"{sheet.name}’s {ability} needs no {kind} test.")
        record(play, "{} practises {}.", sheet, ability.name)
        log_test(play, sheet, ability, self.difficulty)


class PickDifficulty(Prompt):
    """A helper's single die against Ob 1 is theirs to call, as is a conflict's tie."""

    kind: Literal["pick_difficulty"] = "pick_difficulty"
    to: Id
    ability: Id
    # The difficulties that tied in a conflict.
    among: list[Difficulty] = Field(default_factory=list, max_length=3)
    stands_alone = True

    def faults(self, state: State) -> Iterator[str]:
        if self.ability not in state.person(self.to).abilities:
            yield f"there is no ability {self.ability}"

    def title(self, sight: Sight) -> str:
        ability = sight.state.person(self.to).abilities[self.ability]
        if self.among:
            return f"Which test of {ability.name} does the conflict log?"
        return f"How does helping with {ability.name} log?"

    def options(self, sight: Sight) -> list[Option]:
        sheet = sight.state.person(self.to)
        ability = sheet.abilities[self.ability]

        def option(kind: Difficulty) -> Option:
            hint = "Still needed" if needs(ability, kind) else "Not needed"
            label = kind.capitalize()
            return Option(kind, label, lambda play, _: log_test(play, sheet, ability, kind), hint)

        return [option(kind) for kind in self.among or either("choose")]

    def skip(self, play: Play) -> None:
        sheet = play.state.person(self.to)
        ability = sheet.abilities[self.ability]
        log_test(play, sheet, ability, most_needed(ability, self.among or either("choose")))
