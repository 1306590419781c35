"""A miss: the Demon Lord makes a move, or takes Doom."""

from collections.abc import Iterator
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT, MoveId, in_sentences
from hearthtable.games.shards.harm.threat import (
    answer_strike,
)
from hearthtable.games.shards.moves.basic import move_of, trades_blows
from hearthtable.games.shards.moves.demon_lord import foe_move_options, move_options
from hearthtable.games.shards.moves.move import FollowUp
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.games.shards.sheet.repertoire import find_rule
from hearthtable.games.shards.sheet.rounds import note_struck
from hearthtable.games.shards.sheet.xp import mark_xp
from hearthtable.games.shards.story.plot_points import gain_doom
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.prompts import Option


def _miss_text(sight: Sight) -> str:
    doom = content_of(sight.state).numbers.miss_doom
    takes = f" or takes {doom} Doom" if doom else ""
    xp = ", and you mark XP" if sight.state.house_rules.miss_marks_xp else ""
    return f"The Demon Lord makes a move{takes}{xp}"


def endings(sight: Sight, roll: Result) -> list[Option]:
    move = move_of(sight, roll.rolled)
    rulings = rulings_of(sight)
    swung = move.trades_blows and not move.lost_target(sight, roll)
    answered = swung and not rulings.missed_strike_is_safe

    def accept(play: Play, _: Document) -> None:
        state, character = play.state, play.state.characters[roll.to]
        if state.house_rules.miss_marks_xp:
            mark_xp(play, character)
        foe = state.person(roll.target) if roll.target else None
        if swung and isinstance(foe, Npc) and not rulings.missed_foe_joins_onslaught:
            note_struck(play, foe)
        if answered:
            answer_strike(play, foe, character, 0)
        play.ask(Missed(character=roll.to, rolled=roll.rolled, target=roll.target))

    hint = in_sentences("You take their blow" if answered else "", _miss_text(sight))
    # The Demon Lord, accepting for a player, can type the foe's dice too.
    rolls = answered and sight.is_gm and roll.target is not None
    return [Option("accept", "Accept the miss", accept, hint, rolls=rolls)]


class Missed(FollowUp):
    kind: Literal["missed"] = "missed"
    character: Id
    rolled: MoveId
    # Whom the roll was against. The question outlasts them.
    target: Id | None = None

    def involves(self) -> set[str]:
        return {self.character}

    def faults(self, state: State) -> Iterator[str]:
        gone = self.target not in (None, *state.characters, *state.npcs)
        if self.character not in state.characters or gone:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        name = sight.state.characters[self.character].name
        # The question outlasts a one-off, or a move that is taken out of the rules.
        if (rule := find_rule(sight.state, self.rolled)) is None:
            return f"{name} missed. Make your move."
        return f"{name} missed on {rule.short_name}. {rule.miss or 'Make your move.'}"

    def options(self, sight: Sight) -> list[Option]:
        doom = content_of(sight.state).numbers.miss_doom
        blank = Blank("text", "What happens?", required=False)
        take = Option("doom", f"Take {doom} Doom", lambda play, _: gain_doom(play, doom, "a miss"))
        character, struck = sight.state.characters[self.character], trades_blows(self.rolled)
        return [
            Option("aloud", "I’ve said what happens", lambda play, _: None, style="primary"),
            *([take] if doom else []),
            Option("move", "Write it in the log", self._move, blanks=[blank]),
            *foe_move_options(
                sight,
                character,
                self.target,
                struck_back=struck and not rulings_of(sight).missed_strike_is_safe,
            ),
            *move_options(sight, character, self.rolled),
        ]

    def card(self, sight: Sight) -> Document:
        guide = content_of(sight.state).demon_lord
        return guide.model_dump(mode="json", include={"agenda", "principles"}) if guide else {}

    def _move(self, play: Play, values: Document) -> None:
        text = values["text"]
        play.say(
            "The Demon Lord makes a move{}",
            f": {text}" if text else ".",
            kind="story" if text else "move",
        ).retell("{}", text)
