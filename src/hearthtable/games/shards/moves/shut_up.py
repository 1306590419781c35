"""Will You Shut Up And Let Me Do This?, and the debts that it leaves."""

from collections.abc import Iterator, Mapping
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import Content, rulings_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT, Stat
from hearthtable.games.shards.moves.move import FollowUp, Move
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.npcs import make_npc
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.games.shards.sheet.records import Debt
from hearthtable.games.shards.story.strings import strain, strengthen
from hearthtable.kernel.commands import SeatCommand
from hearthtable.kernel.documents.model import Document, Id, folded
from hearthtable.kernel.events import tell
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.prompts import Option
from hearthtable.kernel.refusal import Forbidden
from hearthtable.kernel.stage.scenes import enter

NAMELESS = "someone unnamed"


class Task(FollowUp):
    kind: Literal["task"] = "task"
    character: Id
    npc: Id | None = None
    later: bool = False

    def involves(self) -> set[str]:
        return {self.character, self.npc or self.character}

    def faults(self, state: State) -> Iterator[str]:
        if self.character not in state.characters or self.npc in state.characters:
            yield DOES_NOT_FIT

    def has_lost_someone(self, sight: Sight) -> bool:
        return not sight.state.characters[self.character].in_play

    def title(self, sight: Sight) -> str:
        npc = sight.state.person(self.npc).name if self.npc else "the NPC"
        name = sight.state.characters[self.character].name
        return f"What must {name} do for {npc} {'later' if self.later else 'first'}?"

    def options(self, sight: Sight) -> list[Option]:
        blanks = [Blank("text", "The task")]
        if not self.npc:
            hint = "A new name makes a Minor NPC"
            blanks.append(Blank("npc", "For whom?", "name", required=False, hint=hint))
        return [
            Option("name", "Name the task", self._name, blanks=blanks, style="primary"),
            Option("aloud", "I’ve said it", self._name),
        ]

    def skip(self, play: Play) -> None:
        self._name(play, {})

    def _name(self, play: Play, values: Document) -> None:
        character, text = play.state.characters[self.character], values.get("text", "A favour")
        npc = play.state.npcs[self.npc] if self.npc else _called(play, values.get("npc", ""))
        owed = npc or NAMELESS
        does = "gets their way, and owes" if self.later else "must first do this for"
        id = play.new_id("o")
        debt = play.state.debts[id] = Debt(
            id=id,
            character=character.id,
            npc=npc.id if npc else None,
            text=text,
            first=not self.later,
        )
        event = play.say("{} {} {}: {}", character, does, owed, text, kind="promise")
        event.retell("{}", _owing(play, debt), subject=id)


def _called(play: Play, name: str) -> Npc | None:
    if not name:
        return None
    for npc in play.state.npcs.values():
        if npc.fate != "dead" and folded(npc.name) == folded(name):
            return npc
    npc = make_npc(play, name, side="bystander")
    enter(play, npc)
    return npc


def creditor(sight: Sight, debt: Debt) -> str:
    return sight.tell("{}", sight.state.npcs[debt.npc] if debt.npc else NAMELESS)


def _owing(sight: Sight, debt: Debt) -> str:
    state = sight.state
    owed = state.npcs[debt.npc] if debt.npc else NAMELESS
    does = "must first do this for" if debt.first else "owes"
    return tell(False, "{} {} {}: {}", state.characters[debt.character], does, owed, debt.text)


def promises(sight: Sight) -> dict[str, str]:
    return {id: _owing(sight, debt) for id, debt in sight.state.debts.items()}


def at_stake(sight: Sight, debt: Debt) -> Npc | None:
    """With whom settling it would strengthen or strain the Relationship."""
    npc = sight.state.npcs[debt.npc] if debt.npc and not debt.first else None
    return npc if npc and npc.fate != "dead" else None


class SettleDebt(SeatCommand):
    """Mark a debt kept, which strengthens the Relationship, or broken, which strains it.

    A task that comes first is marked done or given up, and does neither.
    """

    type: Literal["settle_debt"] = "settle_debt"
    debt: Id
    kept: bool

    def authorise(self, sight: Sight) -> None:
        sight.require_control(sight.find(sight.state.debts, self.debt, "debt").character)

    def check(self, sight: Sight) -> None:
        if rulings_of(sight).demon_lord_settles_debts and not sight.is_gm:
            raise Forbidden("gm_only", "At this table, the Demon Lord says how a debt ends.")
        sight.state.characters[sight.state.debts[self.debt].character].require_taking_part()

    def run(self, play: Play) -> None:
        debt = play.state.debts.pop(self.debt)
        character = play.state.characters[debt.character]
        if debt.first:
            does = "has done the task for" if self.kept else "gives up the task for"
        else:
            does = "keeps their word to" if self.kept else "breaks their word to"
        owed = play.state.npcs[debt.npc] if debt.npc else NAMELESS
        news = (character, does, owed, debt.text)
        play.say("{} {} {}: {}", *news, kind="promise").retell(
            "{} {} {}: {}", *news, subject=debt.id
        )
        idle = self.kept and rulings_of(play).kept_promise_gives_nothing
        if not idle and (npc := at_stake(play, debt)):
            (strengthen if self.kept else strain)(play, character, npc)


class WillYouShutUp(Move):
    does = "tries to have their way"
    toward = "with"
    prompts = (Task,)
    commands = (SettleDebt,)

    def endings(self, sight: Sight, roll: Result) -> list[Option]:
        later = roll.tier(sight) == "full"

        def accept(play: Play, _: Document) -> None:
            play.ask(Task(character=roll.to, npc=roll.target, later=later))

        hint = "They do it now, and you owe them" if later else "First you do something for them"
        return [Option("accept", "Hear their price", accept, hint)]

    def approaches(self, content: Content) -> Mapping[Stat, str]:
        return content.rules.approaches

    def figures(self, content: Content) -> str:
        if content.rules.moves[self.id].stat:
            return ""
        ways = content.rules.approaches.items()
        return "; ".join(f"{way}: {content.stat_name(stat)}" for stat, way in ways) + "."


MOVE = WillYouShutUp("shut-up")
