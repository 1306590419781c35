"""One fight, played with the game's own commands and questions."""

from typing import NamedTuple

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.fights.attacks import Attack
from hearthtable.games.shards.fights.course import EndRound, StartFight
from hearthtable.games.shards.fights.onslaught import Onslaught
from hearthtable.games.shards.fights.wants import FoesPrevail
from hearthtable.games.shards.lab import doom, tactics
from hearthtable.games.shards.lab.answers import answer
from hearthtable.games.shards.lab.arena import Arena, on_side
from hearthtable.games.shards.lab.policies import Assumptions, room
from hearthtable.games.shards.lab.specimens import playing
from hearthtable.games.shards.sheet.circumstances import conscious
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.games.shards.sheet.rounds import (
    note_move,
    standing_characters,
    standing_foes,
    yet_to_act,
)
from hearthtable.games.shards.state import State
from hearthtable.kernel.commands import Command
from hearthtable.kernel.dice.faces import Dice, RandomDice
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.state import Side
from hearthtable.kernel.studies.study import Progress, quietly

# Homebrew could ask questions without end.
MOST_QUESTIONS = 2_000

_ROUNDS_END = (Onslaught, FoesPrevail)


class Ending(NamedTuple):
    won: bool
    rounds: int
    # Characters, by id.
    felled: frozenset[str]
    dying: frozenset[str]
    damage: dict[str, int]
    # The most damage that each had at any time.
    worst: dict[str, int]
    # It was lost with someone still standing.
    out_of_rounds: bool
    # The Conditions that the party has marked at the end.
    conditions: int


class Melee:
    """It only chooses. The rounds, the onslaught and the foes' victory are the game's."""

    def __init__(self, arena: Arena, assumptions: Assumptions, dice: Dice) -> None:
        self.arena, self.assumptions = arena, assumptions
        self.play: Play = playing(State.model_validate(arena.document), dice)
        self.felled: set[str] = set()
        self.worst = dict.fromkeys(arena.party, 0)
        self.used: dict[str, set[str]] = {id: set() for id in arena.party}
        self.covered: set[str] = set()

    def apply(self, command: Command) -> None:
        """What `decide` does, but for copying the state, which only a table needs."""
        self.play.do(command)
        self.play.game.settle(self.play)
        self.play.events.clear()

    def send(self, command: Command | None) -> None:
        """A command, and an answer to every question that follows from it."""
        for _ in range(MOST_QUESTIONS):
            if command:
                self.apply(command)
            state = self.play.state
            for id in self.arena.party:
                self.worst[id] = max(self.worst[id], state.characters[id].damage)
                if state.characters[id].down:
                    self.felled.add(id)
            if not state.prompts:
                return
            # A round's last move is played out before the foes answer the round.
            prompt = min(state.prompts.values(), key=lambda p: isinstance(p, _ROUNDS_END))
            command = answer(self.play, prompt, self.assumptions)
        raise Refusal("endless", "One move in this fight leads to questions without end.")

    def _target(self, id: str) -> Npc | None:
        """The foe nearest to falling, if this fighter can still act and any is left."""
        foes = standing_foes(self.play)
        weakest = min(foes, key=lambda npc: room(self.play, npc), default=None)
        return weakest if conscious(self.play, self.play.state.person(id)) else None

    def _prepare(self, id: str) -> bool:
        """Whether that has taken their move."""
        while foe := self._target(id):
            character = self.play.state.characters[id]
            if not (use := tactics.action(self.play, character, foe, self.used[id])):
                self.send(tactics.surge(self.play, character))
                break
            self.used[id].add(use.action)
            self.send(use)
            if rulings_of(self.play).actions_take_the_move:
                return True
        return False

    def _move(self, id: str) -> None:
        policy = self.assumptions.policy
        if policy.spends and self._prepare(id):
            return
        if not (foe := self._target(id)):
            return
        character = self.play.state.characters[id]
        may_hide = policy.takes_cover and self.assumptions.onslaught and id not in self.covered
        if may_hide and tactics.needs_cover(self.play, character):
            self.covered.add(id)
            self.send(tactics.roll(self.play, character, "pressure", None, policy))
        elif tactics.can_roll(self.play, character, "strike"):
            self.send(tactics.roll(self.play, character, "strike", foe, policy))
        else:
            note_move(self.play, character)
            self.play.game.settle(self.play)
            self.send(None)

    def _side(self, side: Side) -> list[str]:
        """From the scene, since a foe that is sized as it enters may bring others."""
        return on_side(self.play.state, self.play.state.scene, side)

    def _round_number(self) -> int | None:
        return self.play.state.fight.round.number if self.play.state.fight else None

    def _round(self, number: int) -> None:
        if self.assumptions.policy.spends:
            self.send(doom.attack_out_of_turn(self.play))
        for id in self._side("ally"):
            if foe := self._target(id):
                self.send(Attack(npc=id, target=foe.id))
        # Whoever is helped to their feet still has their move.
        while self._round_number() == number and (waiting := yet_to_act(self.play)):
            self._move(waiting[0].id)

    def fight(self) -> Ending:
        rounds = 0
        self.arena.open(self.play)
        self.play.game.settle(self.play)
        self.send(None)
        foes = self._side("foe")
        if foes and not self.play.state.fight:
            self.send(StartFight())
        while number := self._round_number():
            rounds = number
            self._round(number)
            if self._round_number() == number:
                self.send(EndRound())
        people = [self.play.state.characters[id] for id in self.arena.party]
        won = not any(self.play.state.npcs[id].taking_part for id in foes)
        return Ending(
            won,
            rounds,
            frozenset(self.felled),
            frozenset(character.id for character in people if character.dying),
            {character.id: character.damage for character in people},
            self.worst,
            not won and bool(standing_characters(self.play)),
            sum(len(character.conditions) for character in people),
        )


def simulate(
    arena: Arena, assumptions: Assumptions, fights: int, seed: int, progress: Progress = quietly
) -> list[Ending]:
    dice, endings = RandomDice(seed), []
    for done in range(fights):
        progress(done, fights)
        endings.append(Melee(arena, assumptions, dice).fight())
    return endings
