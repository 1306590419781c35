"""Will You Shut Up And Let Me Do This?, and the debts that it leaves."""

from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.records import Debt
from hearthtable.games.shards.rolls.result import Result
from hearthtable.games.shards.story.relationships import strain, strengthen
from hearthtable.kernel.commands import SeatCommand
from hearthtable.kernel.model import Document, Id
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.prompts import Option, Prompt


def endings(sight: Sight, roll: Result) -> list[Option]:
    later = roll.tier(sight) == "full"

    def accept(play: Play, _: Document) -> None:
        play.ask(Task(character=roll.to, npc=roll.target, later=later))

    hint = "They do it now, and you owe them" if later else "First you do something for them"
    return [Option("accept", "Hear their price", accept, hint)]


class Task(Prompt):
    kind: Literal["task"] = "task"
    character: Id
    npc: Id | None = None
    later: bool = False

    def involves(self) -> set[str]:
        return {self.character, self.npc or self.character}

    def title(self, sight: Sight) -> str:
        npc = sight.state.person(self.npc).name if self.npc else "the NPC"
        name = sight.state.characters[self.character].name
        return f"What must {name} do for {npc} {'later' if self.later else 'first'}?"

    def options(self, sight: Sight) -> list[Option]:
        blank = Blank("text", "The task")
        return [
            Option("name", "Name the task", self._name, blanks=[blank], style="primary"),
            Option("aloud", "I’ve said it", self._name),
        ]

    def skip(self, play: Play) -> None:
        self._name(play, {})

    def _name(self, play: Play, values: Document) -> None:
        character, text = play.state.characters[self.character], values.get("text", "A favour")
        npc = play.state.person(self.npc) if self.npc else "the NPC"
        if not self.later:
            play.say("{} must first do this for {}: {}", character, npc, text, kind="move")
            return
        play.say("{} gets their way, and owes {}: {}", character, npc, text, kind="move")
        if self.npc:
            id = play.new_id("o")
            play.state.debts[id] = Debt(id=id, character=character.id, npc=self.npc, text=text)


class SettleDebt(SeatCommand):
    """Mark a debt kept, which strengthens the Relationship, or broken, which strains it."""

    type: Literal["settle_debt"] = "settle_debt"
    debt: Id
    kept: bool

    def authorise(self, sight: Sight) -> None:
        sight.require_control(sight.find(sight.state.debts, self.debt, "debt").character)

    def run(self, play: Play) -> None:
        debt = play.state.debts.pop(self.debt)
        character, npc = play.state.characters[debt.character], play.state.person(debt.npc)
        verb = "keeps" if self.kept else "breaks"
        play.say("{} {} their word to {}: {}", character, verb, npc, debt.text, kind="move")
        (strengthen if self.kept else strain)(play, character, npc)
