"""Open Up."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import Content, content_of, rulings_of
from hearthtable.games.shards.content.effects import Change, When
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.dice.ladder import written
from hearthtable.games.shards.effects.jewels import commit_shards
from hearthtable.games.shards.harm.conditions import clear_condition, clearable, condition_name
from hearthtable.games.shards.harm.damage import heal
from hearthtable.games.shards.harm.surges import surges_left
from hearthtable.games.shards.moves.influences import action_dice
from hearthtable.games.shards.moves.move import FollowUp, Move
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.boons import UNTIL, give_boon
from hearthtable.games.shards.sheet.people import Boon, Character
from hearthtable.games.shards.sheet.xp import mark_xp
from hearthtable.games.shards.story.strings import gives_a_string, strain, strengthen
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import ShownDie
from hearthtable.kernel.prompts import Option

Comfort = Callable[[Play, Character], object]


class Opening(FollowUp):
    kind: Literal["opening"] = "opening"
    to: Id
    roller: Id
    full: bool = False
    public = True
    ends_with_adventure = True

    def involves(self) -> set[str]:
        return {self.to, self.roller}

    def faults(self, state: State) -> Iterator[str]:
        if len(self.involves()) != 2 or self.roller not in state.characters:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        roller, target = (sight.state.person(id).name for id in (self.roller, self.to))
        return sight.tell("{} reaches out to {}. Open up, or resist?", roller, target)

    def options(self, sight: Sight) -> list[Option]:
        character, roller = sight.state.characters[self.to], sight.state.person(self.roller).name
        content, rulings = content_of(sight.state), rulings_of(sight)
        earner = f"{roller} marks" if rulings.open_up_xp_for_roller else "You also mark"
        hint = f"{earner} XP" if self.full else ""

        def opening(id: str, label: str, comfort: Comfort) -> Option:
            run = partial(self._open, comfort)
            return Option(id, f"Open up: {label}", run, hint, style="primary", rolls=id == "heal")

        options = [
            opening(
                f"clear_{id}", f"clear {condition_name(sight, id)}", partial(clear_condition, id=id)
            )
            for id in clearable(character)
        ]
        if character.damage and (surges_left(sight, character) or not rulings.open_up_uses_a_surge):
            price = ", for a Surge" if rulings.open_up_uses_a_surge else ""
            dice = written(_healing_dice(sight, character))
            options.append(opening("heal", f"heal {dice}{price}", _heal))
        whose = ", at your cost" if rulings.resisting_strains_the_resister else ""
        cost = f"Strains the Relationship{whose}. {_walls(content)}"
        string = gives_a_string(sight, self.roller, self.to)
        return [
            *options,
            opening(
                "string", f"give {roller} a String" if string else "end the test", self._string
            ),
            Option("resist", "Resist", self._resist, cost),
        ]

    def _open(self, comfort: Comfort, play: Play, _: Document) -> None:
        character = play.state.characters[self.to]
        play.say("{} opens up to {}.", character, play.state.person(self.roller), kind="story")
        comfort(play, character)
        if self.full:
            earner = self.roller if rulings_of(play).open_up_xp_for_roller else self.to
            mark_xp(play, play.state.characters[earner])

    def _string(self, play: Play, character: Character) -> None:
        strengthen(play, play.state.person(self.roller), character)

    def _resist(self, play: Play, _: Document) -> None:
        character, roller = play.state.characters[self.to], play.state.person(self.roller)
        play.say("{} shuts {} out.", character, roller, kind="story")
        rulings = rulings_of(play)
        strain(
            play,
            *(
                (character, roller)
                if rulings.resisting_strains_the_resister
                else (roller, character)
            ),
        )
        change = Change(bonus=content_of(play.state).numbers.resist_ongoing)
        brash = When(stats=("brash",))
        boon = Boon(
            key="resist", name="Walls Up", change=change, when=brash, until=rulings.resist_lasts
        )
        give_boon(play, character, boon)


def _walls(content: Content) -> str:
    die, lasts = content.numbers.resist_ongoing, UNTIL[content.own.rulings.resist_lasts]
    return f"+d{die} on {content.stat_name('brash')} rolls {lasts}"


def _healing_dice(sight: Sight, character: Character) -> tuple[int, ...]:
    if rulings_of(sight).open_up_heals_unstepped:
        return (content_of(sight.state).numbers.action_die,)
    return action_dice(sight, character)


def _heal(play: Play, character: Character) -> None:
    dice = [
        ShownDie(sides=sides, face=play.roll(sides, "Action"), label="Action")
        for sides in _healing_dice(play, character)
    ]
    amount = sum(die.face for die in dice)
    play.say("{} takes heart: {}.", character, amount, dice=dice)
    rulings = rulings_of(play)
    if rulings.open_up_uses_a_surge:
        character.surges_used += 1
    if not rulings.open_up_heals_unstepped:
        commit_shards(play, character)
    heal(play, character, amount)


class OpenUp(Move):
    does = "reaches out"
    toward = "to"
    prompts = (Opening,)

    def endings(self, sight: Sight, roll: Result) -> list[Option]:
        full = roll.tier(sight) == "full"

        def accept(play: Play, _: Document) -> None:
            if target := play.state.characters.get(roll.target or ""):
                play.ask(Opening(to=target.id, roller=roll.to, full=full))

        hint = "They open up or resist" + (", and opening up marks XP" if full else "")
        return [Option("accept", "Reach out", accept, hint)]

    def figures(self, content: Content) -> str:
        whose = "yours" if content.own.rulings.open_up_xp_for_roller else "theirs"
        return f"The XP is {whose}. The bonus for resisting is {_walls(content)}."


MOVE = OpenUp("open-up")
