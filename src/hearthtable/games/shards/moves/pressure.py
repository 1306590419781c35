"""Act Under Pressure."""

from collections.abc import Iterator
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.effects import Change
from hearthtable.games.shards.content.words import DOES_NOT_FIT, in_sentences, spelled
from hearthtable.games.shards.fights.sparing import offer_sparing, would_spare
from hearthtable.games.shards.moves.move import FollowUp, Move
from hearthtable.games.shards.moves.result import Result, has_open_roll
from hearthtable.games.shards.sheet.boons import give_boon
from hearthtable.games.shards.sheet.people import Boon, Character
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.prompts import Option, Prompt
from hearthtable.kernel.refusal import Refusal


class Price(Prompt):
    kind: Literal["price"] = "price"
    character: Id

    def involves(self) -> set[str]:
        return {self.character}

    def faults(self, state: State) -> Iterator[str]:
        if self.character not in state.characters:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        return f"{sight.state.characters[self.character].name} succeeds. What does it cost?"

    def options(self, sight: Sight) -> list[Option]:
        return [
            Option("aloud", "I’ve said it", self._name, style="primary"),
            Option("name", "Write it in the log", self._name, blanks=[Blank("text", "The cost")]),
        ]

    def _name(self, play: Play, values: Document) -> None:
        cost = f": {values['text']}" if values else "."
        play.say(
            "{} succeeds at a cost{}",
            play.state.characters[self.character],
            cost,
            kind="story" if values else "move",
        )


class Pressed(FollowUp):
    """It stays until the character rolls Act Under Pressure."""

    kind: Literal["pressed"] = "pressed"
    to: Id

    ends_with_adventure = True

    def title(self, sight: Sight) -> str:
        return f"{sight.state.characters[self.to].name} refused, and must {_to_roll(sight)}."

    def options(self, sight: Sight) -> list[Option]:
        character, name = sight.state.characters[self.to], MOVE.rule(sight).name
        if has_open_roll(sight, character):
            hint = "Once your open roll is accepted"
            return [Option("roll", name, self._draft, hint, closes=False)]
        try:
            MOVE.check(sight, character)
        except Refusal:
            return [Option("unable", "In no state to roll", lambda play, _: None)]
        return [Option("roll", name, self._draft, style="primary", closes=False)]

    def _draft(self, play: Play, _: Document) -> None:
        MOVE.open_draft(play, play.state.characters[self.to])


def press(play: Play, character: Character) -> None:
    """Make a character who has refused a demand Act Under Pressure."""
    if MOVE.is_for(play, character):
        play.ask(Pressed(to=character.id))
        MOVE.open_draft(play, character)


def _to_roll(sight: Sight) -> str:
    name = MOVE.rule(sight).name
    return name if MOVE.story(sight) == MOVE.does else f"roll {name}"


def price_of_refusing(sight: Sight, character: Character) -> str:
    """What they “must” do, or nothing if this table does not give them the move."""
    return _to_roll(sight) if MOVE.is_for(sight, character) else ""


class ActUnderPressure(Move):
    does = "acts under pressure"
    prompts = (Price, Pressed)

    def endings(self, sight: Sight, roll: Result) -> list[Option]:
        die = content_of(sight.state).numbers.pressure_forward

        def at_a_cost(play: Play, _: Document) -> None:
            play.ask(Price(character=roll.to))
            offer_sparing(play, play.state.characters[roll.to])

        def cleanly(play: Play, _: Document) -> None:
            boon = Boon(key="pressure", name="Momentum", change=Change(bonus=die))
            give_boon(play, play.state.characters[roll.to], boon)
            offer_sparing(play, play.state.characters[roll.to])

        sparing = would_spare(sight, sight.state.characters[roll.to])
        spares = f"You spare {spelled(sparing)} from the onslaught" if sparing else ""
        if roll.tier(sight) == "partial":
            hint = in_sentences("The Demon Lord names it", spares)
            return [Option("accept", "Succeed at a cost", at_a_cost, hint)]
        return [Option("accept", "Succeed", cleanly, in_sentences(f"Take +d{die} forward", spares))]

    def rolled(self, play: Play, roll: Result) -> None:
        owed = (p for p in play.state.prompts.values() if isinstance(p, Pressed))
        if pressed := next((p for p in owed if p.to == roll.to), None):
            del play.state.prompts[pressed.id]

    def figures(self, content: Content) -> str:
        return f"The bonus die is a d{content.numbers.pressure_forward}."


MOVE = ActUnderPressure("pressure")
