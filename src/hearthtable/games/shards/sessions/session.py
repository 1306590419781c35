"""Session Start and End, and the choice of rolling the Plot Point die on the real table."""

from collections import Counter
from functools import partial
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.effects.gains import trigger
from hearthtable.games.shards.harm.blows import mend_barrier
from hearthtable.games.shards.sheet.circumstances import holds
from hearthtable.games.shards.sheet.lapses import lapse, loss_warnings, losses
from hearthtable.games.shards.sheet.limits import capped
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.story.plot_points import gain_doom, gain_plot_points
from hearthtable.kernel.commands import CharacterCommand
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import ShownDie, counted
from hearthtable.kernel.prompts import Option, Prompt, drop_prompts
from hearthtable.kernel.recall import recalled
from hearthtable.kernel.refusal import Refusal


def _sides(sight: Sight) -> int:
    return content_of(sight.state).numbers.session_die


def join_session(play: Play, character: Character) -> None:
    """Each character has this once a session, however late they come."""
    state = play.state
    if (
        not (state.in_session and character.taking_part)
        or character.started_session == state.session
    ):
        return
    character.started_session = state.session
    # It includes what their moon gives.
    character.moonlit |= holds(play, character, "lunar_night")
    mend_barrier(play, character)
    if rulings_of(play).session_doom_for_each:
        gain_doom(play, content_of(state).numbers.session_doom, character.name)
    trigger(play, character, "session_start")
    if character.id in state.aside.own_session_die:
        # Apart, so that undoing one answer leaves the session started.
        play.ask_apart(SessionDie(to=character.id))
    else:
        _deal(play, character, play.roll_for_table(_sides(play)), physical=False)


def _deal(play: Play, character: Character, face: int, *, physical: bool) -> None:
    old = character.plot_points
    character.plot_points = capped(play, character, old + (face + 1) // 2, "Plot Points")
    news, die = (character, old, character.plot_points), ShownDie(sides=_sides(play), face=face)
    play.say("{}: Plot Points {} → {}.", *news, dice=[die], physical=physical)
    if character.plot_points_owed:
        gain_plot_points(play, character, -character.plot_points_owed, "time away")
        character.plot_points_owed = 0


class SessionDie(Prompt):
    kind: Literal["session_die"] = "session_die"
    to: Id

    stands_alone = True

    def title(self, sight: Sight) -> str:
        name = sight.state.characters[self.to].name
        return f"Roll a d{_sides(sight)} for {name}’s Plot Points. What does it show?"

    def options(self, sight: Sight) -> list[Option]:
        faces = range(1, _sides(sight) + 1)
        return [
            *(Option(f"face_{face}", str(face), partial(self._shows, face)) for face in faces),
            Option("roll", "Roll it for me", lambda play, _: self.skip(play)),
        ]

    def _shows(self, face: int, play: Play, _: Document) -> None:
        play.rolled = True
        _deal(play, play.state.characters[self.to], face, physical=True)

    def skip(self, play: Play) -> None:
        face = play.roll_for_table(_sides(play))
        _deal(play, play.state.characters[self.to], face, physical=False)


class SetOwnSessionDie(CharacterCommand):
    """Say whether to be asked for a real die at each Session Start, or have it rolled for you."""

    type: Literal["set_own_session_die"] = "set_own_session_die"
    own: bool

    def check(self, sight: Sight) -> None:
        if (self.character in sight.state.aside.own_session_die) == self.own:
            raise Refusal("no_change", "That is already how it is rolled.")

    def run(self, play: Play) -> None:
        aside = play.state.aside
        others = (id for id in aside.own_session_die if id != self.character)
        aside.own_session_die = [id for id in others if id in play.state.characters]
        if self.own:
            aside.own_session_die.append(self.character)


def session_die_switch(sight: Sight, character: Character) -> Document:
    on = character.id in sight.state.aside.own_session_die
    label = f"I’ll roll my own d{_sides(sight)} at Session Start"
    offer = sight.offer(label, SetOwnSessionDie, character=character.id, own=not on)
    return {"on": on, "offer": offer}


def start_session(play: Play) -> None:
    state = play.state
    for character in state.party():
        join_session(play, character)
    for npc in state.npcs.values():
        npc.barrier = npc.full_barrier
    if not rulings_of(play).session_doom_for_each:
        old = state.doom
        state.doom = capped(play, None, old + content_of(state).numbers.session_doom, "Doom")
        play.say("Doom {} → {}.", old, state.doom)


@recalled
def session_ending(sight: Sight) -> list[str]:
    state = sight.state
    warnings = []
    invokes = Counter(
        i.character for a in state.aspects.values() for i in a.invokes if i.for_session
    )
    for character in (c for c in state.characters.values() if c.in_play):
        points = character.plot_points if state.in_session else 0
        counts = {"Plot Point": points, "free invoke": invokes[character.id]}
        lost = [counted(count, noun) for noun, count in counts.items() if count]
        warnings += loss_warnings(sight, character, lost + losses(sight, character, "session"))
    if state.in_session and state.doom:
        warnings.append(f"You lose {state.doom} Doom.")
    return warnings


def end_session(play: Play) -> None:
    state = play.state
    drop_prompts(play, lambda prompt: isinstance(prompt, SessionDie))
    for character in state.characters.values():
        lapse(play, character, "session")
    for aspect in state.aspects.values():
        aspect.invokes = [invoke for invoke in aspect.invokes if not invoke.for_session]
    if state.in_session:
        for character in state.characters.values():
            character.plot_points = 0
        state.doom = 0
        play.say("Unspent Plot Points and Doom are lost.")
