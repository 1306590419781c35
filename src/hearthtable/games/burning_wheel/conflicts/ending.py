"""A conflict's end: who won, on what terms, and the one test that each ability logs."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from hearthtable.games.burning_wheel.aliases import Play, Sight
from hearthtable.games.burning_wheel.conflicts.bodies import (
    Compromise,
    compromise_owed,
    in_words,
    winner_of,
)
from hearthtable.games.burning_wheel.conflicts.conflict import Held, SideNumber, running, side_name
from hearthtable.games.burning_wheel.conflicts.purposes import accept_what_is_final, conflict_tests
from hearthtable.games.burning_wheel.conflicts.scripts import next_exchange_if_due
from hearthtable.games.burning_wheel.conflicts.volleys import land_if_due
from hearthtable.games.burning_wheel.dice.difficulty import DIFFICULTIES, Difficulty
from hearthtable.games.burning_wheel.sheet.abilities import Ability
from hearthtable.games.burning_wheel.sheet.advancement import (
    PickDifficulty,
    log_test,
    mark_test,
    most_needed,
    would_advance,
)
from hearthtable.games.burning_wheel.sheet.sheet import Sheet
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import OptionalShortText


def carry_on(play: Play) -> None:
    """After any command, whatever the conflict no longer has to wait for."""
    if play.state.conflict:
        accept_what_is_final(play)
        land_if_due(play)
        next_exchange_if_due(play)


def forget(play: Play, who: str) -> None:
    if conflict := play.state.conflict:
        conflict.drop(who)
        conflict.held = [held for held in conflict.held if held.who != who]


def _best(sheet: Sheet, ability: Ability, tests: list[Held]) -> list[Difficulty]:
    """More than one is a tie, for the player to break."""
    tests = [held for held in tests if would_advance(sheet, ability, held.difficulty)] or tests
    highest = max(held.ob for held in tests)
    tied = {held.difficulty for held in tests if held.ob == highest}
    return [kind for kind in DIFFICULTIES if kind in tied]


def _earned(sheet: Sheet, held: list[Held]) -> Iterator[tuple[Ability, list[Difficulty]]]:
    for id in sorted({test.ability for test in held if test.who == sheet.id}):
        if ability := sheet.abilities.get(id):
            tests = [test for test in held if (test.who, test.ability) == (sheet.id, id)]
            yield ability, _best(sheet, ability, tests)


def _log_held(play: Play, held: list[Held]) -> None:
    for sheet in map(play.state.person, sorted({test.who for test in held})):
        for ability, best in _earned(sheet, held):
            if best[1:] and not ability.learning:
                play.ask(PickDifficulty(to=sheet.id, ability=ability.id, among=best))
            else:
                log_test(play, sheet, ability, best[0])


def mark_held(sight: Sight, copy: Sheet) -> None:
    """Give a sheet that leaves the table what it would log if the conflict ended now."""
    if conflict := sight.state.conflict:
        for ability, best in _earned(copy, conflict.held):
            mark_test(copy, ability, most_needed(ability, best))


def unfinished(sight: Sight) -> Iterator[str]:
    """What ending the conflict now would cut short."""
    conflict = running(sight)
    if conflict.open_beat:
        yield "The actions that are being resolved have no effect."
    if not conflict.beaten and any(member.script for member in conflict.members.values()):
        yield "What is left of the scripts is thrown away, unseen."


def scene_ending(sight: Sight) -> Iterator[str]:
    if conflict := sight.state.conflict:
        yield f"The {conflict.title} ends, and its tests are logged."
        yield from unfinished(sight)


def end_with_scene(play: Play) -> None:
    if conflict := play.state.conflict:
        _close(play, winner_of(conflict), None, "")


def _close(play: Play, winner: int | None, compromise: Compromise | None, terms: str) -> None:
    conflict, terms = running(play), terms and f" {terms}"
    if winner is None:
        tie = " in a tie" if len(conflict.beaten) > 1 else ""
        agreed = f", with {in_words(compromise)}" if compromise else ""
        play.say("The {} ends{}{}.{}", conflict.title, tie, agreed, terms, kind="story")
    else:
        side, owed = conflict.side(winner), ""
        if conflict.kind == "argument":
            owed = f", with {in_words(compromise or compromise_owed(side))}"
        news = (side_name(play, winner), conflict.title, owed, terms)
        play.say("{} wins the {}{}.{}", *news, kind="story")
    for test in conflict_tests(play):
        if test.id in play.state.prompts and not test.accepted:
            test.close(play)
    play.state.conflict = None
    _log_held(play, conflict.held)


class EndConflict(Command):
    """End the conflict, and log one test for each ability that was used in it."""

    type: Literal["end_conflict"] = "end_conflict"
    winner: SideNumber | None = Field(None, description="As the bodies stand, if left out.")
    compromise: Compromise | None = Field(None, description="What the winner's body owes, if null.")
    terms: OptionalShortText = Field("", description="What was agreed.")

    def check(self, sight: Sight) -> None:
        running(sight)

    def run(self, play: Play) -> None:
        named = "winner" in self.model_fields_set
        _close(
            play, self.winner if named else winner_of(running(play)), self.compromise, self.terms
        )
