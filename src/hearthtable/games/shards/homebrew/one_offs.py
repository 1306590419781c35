"""A move that the Demon Lord makes up for one scene, and may then keep in the rules."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.book.moves import outcome_lines
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.words import STATS, Key, Stat
from hearthtable.games.shards.homebrew.commands import amend
from hearthtable.games.shards.homebrew.naming import entry_id_for
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.records import MOST_ONE_OFFS, ONE_OFF, OneOff
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Document, Id, Name, OptionalShortText, folded
from hearthtable.kernel.events import listed
from hearthtable.kernel.offers import Blank, Choice, any_of, offered, one_of
from hearthtable.kernel.refusal import Refusal

_USUAL = {
    "trigger": "When it is called for",
    "partial": "You do it, at a price.",
    "full": "You do it.",
}


class AddOneOff(Command):
    """Make up a move for this scene. `made[0]` is its id, to roll it by."""

    type: Literal["add_one_off"] = "add_one_off"
    name: Name
    stat: Stat | None = Field(None, description="Left out, the approach decides.")
    trigger: OptionalShortText = ""
    miss: OptionalShortText = ""
    partial: OptionalShortText = ""
    full: OptionalShortText = ""
    characters: list[Id] = Field(
        default_factory=list, max_length=200, description="Who can roll it. Left out, everyone."
    )

    def check(self, sight: Sight) -> None:
        if len(sight.state.one_offs) >= MOST_ONE_OFFS:
            raise Refusal("past_limit", f"A scene has room for {MOST_ONE_OFFS} one-off moves.")

    def run(self, play: Play) -> None:
        state, ids = play.state, list(dict.fromkeys(self.characters))
        names = [play.find(state.characters, id, "player character").name for id in ids]
        moves = [*content_of(state).moves_on().values(), *(o.rule for o in state.one_offs.values())]
        if any(folded(move.name) == folded(self.name) for move in moves):
            raise Refusal("name_taken", f"There is already a move called {self.name}.")
        words = {key: getattr(self, key) or usual for key, usual in _USUAL.items()}
        rule = MoveRule.model_validate(words | self.model_dump(include={"name", "stat", "miss"}))
        state.one_offs[play.new_id(ONE_OFF)] = OneOff(rule=rule, characters=ids)
        play.say(
            "A move for {}: {}.", listed(names) if names else "this scene", self.name, kind="move"
        )


class _OfOneOff(Command):
    move: Key

    def check(self, sight: Sight) -> None:
        if self.move not in sight.state.one_offs:
            raise Refusal("stale_move", "That is not one of this scene’s one-off moves.")
        rule = sight.state.one_offs[self.move].rule
        for roll in sight.state.prompts.values():
            if isinstance(roll, Result) and roll.rolled == self.move:
                name = sight.state.characters[roll.to].name
                cause = f"{name} has an open roll of {rule.name}. Accept or cancel it first."
                raise Refusal("would_break", cause)


class RemoveOneOff(_OfOneOff):
    """Put away a one-off move before the scene ends."""

    type: Literal["remove_one_off"] = "remove_one_off"

    def run(self, play: Play) -> None:
        play.say("The move {} is put away.", play.state.one_offs.pop(self.move).rule.name)


class KeepOneOff(_OfOneOff):
    """Make a one-off move a homebrew move of this campaign, which everyone can roll."""

    type: Literal["keep_one_off"] = "keep_one_off"

    def run(self, play: Play) -> None:
        rule, content = play.state.one_offs.pop(self.move).rule, content_of(play.state)
        moves = content.own.moves | {entry_id_for(rule.name, content.rules.moves): rule}
        amend(play, f"{rule.name} cannot be kept.", moves=moves)


def one_offs_section(sight: Sight) -> Document | None:
    if not sight.is_gm:
        return None
    state, content = sight.state, content_of(sight.state)
    stats = [*(Choice(stat, content.stat_name(stat)) for stat in STATS), Choice(None, "Any")]
    party = sight.choices(state.party())
    return {
        "add": sight.offer(
            "Add the move",
            AddOneOff,
            Blank("name", "Name", "name", hint="such as Cross The Rope Bridge"),
            one_of("stat", "Stat", stats),
            Blank("full", "On a full success", value=_USUAL["full"], required=False),
            Blank("partial", "On a partial success", value=_USUAL["partial"], required=False),
            Blank("miss", "On a miss", required=False, hint="or make a move then"),
            any_of("characters", "Only for", party if party[1:] else (), hint="or else everyone"),
            hint="It joins the players’ moves until the scene ends.",
        ),
        "moves": [
            {
                "id": id,
                "name": one.rule.name,
                "stat": content.stat_name(one.rule.stat) if one.rule.stat else "Any Stat",
                "for": [state.characters[c].name for c in one.characters if c in state.characters],
                "outcomes": outcome_lines(one.rule, content.numbers),
                "offers": offered(
                    sight.offer("Keep it in the rules", KeepOneOff, move=id),
                    sight.offer("Put it away", RemoveOneOff, move=id),
                ),
            }
            for id, one in state.one_offs.items()
        ],
    }
