"""Pulling a String on a player character, who complies or has to Act Under Pressure."""

from collections.abc import Iterator
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.moves.move import FollowUp
from hearthtable.games.shards.moves.pressure import press, price_of_refusing
from hearthtable.games.shards.sheet.circumstances import conscious, require_able
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.games.shards.sheet.relationships import between, relate
from hearthtable.games.shards.sheet.rounds import note_move
from hearthtable.games.shards.sheet.xp import mark_xp
from hearthtable.games.shards.story.strings import spend_string, strain
from hearthtable.kernel.commands import SeatCommand
from hearthtable.kernel.documents.model import Document, Id, OptionalShortText
from hearthtable.kernel.prompts import Option
from hearthtable.kernel.refusal import Refusal


def make_demand(play: Play, asker: Person, target: Character, text: str) -> None:
    play.say("{} makes a demand of {}{}", asker, target, f": {text}" if text else ".", kind="story")
    play.ask(Demanded(to=target.id, asker=asker.id, text=text))
    if isinstance(asker, Character) and not rulings_of(play).demands_leave_the_move:
        note_move(play, asker)


class Demand(SeatCommand):
    """Spend a String on a player character to demand something. The GM does so for an NPC."""

    type: Literal["demand"] = "demand"
    who: Id
    target: Id
    text: OptionalShortText = ""

    def authorise(self, sight: Sight) -> None:
        sight.require_control(self.who)

    def check(self, sight: Sight) -> None:
        asker = sight.find_person(self.who)
        target = sight.find(sight.state.characters, self.target, "player character")
        require_able(sight, target)
        if not conscious(sight, asker):
            raise Refusal("incapacitated", f"{asker.name} is in no state to make demands.")
        rulings, tie = rulings_of(sight), between(sight, asker.id, target.id)
        if rulings.npcs_make_no_demands and not isinstance(asker, Character):
            raise Refusal("not_allowed", "At this table, NPCs make no demands.")
        strainable = tie and rulings.demand_without_a_string and not tie.tested
        if not (strainable or (tie and tie.strings[asker.id])):
            raise Refusal("no_string", sight.tell("{} has no String on {}.", asker, target))

    def run(self, play: Play) -> None:
        asker, target = play.state.person(self.who), play.state.characters[self.target]
        make_demand(play, asker, target, self.text)
        relationship = relate(play, asker, target)
        if relationship.strings[asker.id]:
            spend_string(play, relationship, asker)
        else:
            strain(play, asker, target)


class Demanded(FollowUp):
    kind: Literal["demanded"] = "demanded"
    to: Id
    asker: Id
    text: str = ""
    public = True
    ends_with_adventure = True

    def involves(self) -> set[str]:
        return {self.to, self.asker}

    def faults(self, state: State) -> Iterator[str]:
        if len(self.involves()) != 2:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        people = map(sight.state.person, (self.asker, self.to))
        return sight.tell(
            "{} makes a demand of {}{}", *people, f": {self.text}" if self.text else "."
        )

    def options(self, sight: Sight) -> list[Option]:
        price = price_of_refusing(sight, sight.state.characters[self.to])
        return [
            Option("comply", "Do as they ask", self._comply, "Mark XP", style="primary"),
            Option("refuse", "Refuse", self._refuse, price and f"You must {price}"),
        ]

    def _comply(self, play: Play, _: Document) -> None:
        character = play.state.characters[self.to]
        play.say("{} does as {} asks.", character, play.state.person(self.asker), kind="story")
        mark_xp(play, character)

    def _refuse(self, play: Play, _: Document) -> None:
        character = play.state.characters[self.to]
        play.say("{} refuses {}.", character, play.state.person(self.asker), kind="story")
        press(play, character)
