"""A miss: the Demon Lord makes a move."""

from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.campaign.xp import mark_xp
from hearthtable.games.shards.circumstances import conscious
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.gm.demon_lord import move_options
from hearthtable.games.shards.harm.threat import strike_back
from hearthtable.games.shards.rolls.result import Result
from hearthtable.games.shards.words import MoveId
from hearthtable.kernel.model import Document, Id
from hearthtable.kernel.offers import Blank, Style
from hearthtable.kernel.prompts import Option, Prompt


def endings(sight: Sight, roll: Result) -> list[Option]:
    def accept(play: Play, _: Document) -> None:
        if play.state.house_rules.miss_marks_xp:
            mark_xp(play, play.state.characters[roll.to])
        foe = roll.target if roll.rolled == "strike" else None
        play.ask(Missed(character=roll.to, rolled=roll.rolled, foe=foe))

    xp = ", and you mark XP" if sight.state.house_rules.miss_marks_xp else ""
    return [Option("accept", "Accept the miss", accept, f"The Demon Lord makes a move{xp}")]


class Missed(Prompt):
    kind: Literal["missed"] = "missed"
    character: Id
    rolled: MoveId
    foe: Id | None = None

    def involves(self) -> set[str]:
        return {self.character, self.foe or self.character}

    def title(self, sight: Sight) -> str:
        move = content_of(sight.state).rules.moves[self.rolled].short
        return f"{sight.state.characters[self.character].name} missed on {move}. Make your move."

    def options(self, sight: Sight) -> list[Option]:
        options = []
        if self.foe and conscious(sight, foe := sight.state.person(self.foe)):
            label = f"{foe.name} deals damage"
            options.append(Option("threat", label, self._threat, style="primary", rolls=True))
        said: Style = "plain" if options else "primary"
        blank = Blank("text", "What happens?", required=False)
        character = sight.state.characters[self.character]
        return [
            *options,
            Option("aloud", "I’ve said what happens", lambda play, _: None, style=said),
            Option("move", "Write it in the log", self._move, blanks=[blank]),
            *move_options(sight, character, self.rolled),
        ]

    def card(self, sight: Sight) -> Document:
        guide = content_of(sight.state).demon_lord
        return guide.model_dump(mode="json", include={"agenda", "principles"}) if guide else {}

    def _threat(self, play: Play, _: Document) -> None:
        foe = play.state.person(self.foe or "")
        strike_back(play, foe, play.state.characters[self.character], own_dice=True)

    def _move(self, play: Play, values: Document) -> None:
        text = values["text"]
        play.say(
            "The Demon Lord makes a move{}",
            f": {text}" if text else ".",
            kind="story" if text else "move",
        )
