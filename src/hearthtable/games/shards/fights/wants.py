"""The foes get what they came for, when the party falls, flees or runs out of rounds."""

from collections.abc import Iterator
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.harm.death_box import DeathBoxOffer
from hearthtable.games.shards.harm.defeat import withdraw
from hearthtable.games.shards.sheet.records import Defeat, Fight
from hearthtable.games.shards.sheet.rounds import (
    standing_characters,
    standing_foes,
)
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.copies import those_that
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import listed
from hearthtable.kernel.prompts import Option, Prompt
from hearthtable.kernel.refusal import Refusal


def defeats(sight: Sight, fight: Fight) -> list[Defeat]:
    """Each reason that now holds for the foes to have their way."""
    down = those_that(sight.state.characters, lambda c: c.down and sight.state.in_scene(c.id))
    fallen = bool(down) and not standing_characters(sight)
    late = fight.round.number > content_of(sight.state).numbers.rounds
    reasons: dict[Defeat, bool] = {"fallen": fallen, "out_of_rounds": late}
    return [reason for reason, holds in reasons.items() if holds]


def _wants(sight: Sight) -> list[tuple[str, str]]:
    """Who wants what, with a group named once."""
    foes = (foe for foe in standing_foes(sight) if foe.want)
    return list(dict.fromkeys((foe.group or foe.name, foe.want) for foe in foes))


def _prevail(play: Play) -> None:
    play.say("The foes get what they came for, and leave.", kind="story")
    for name, want in _wants(play):
        play.say("What {} came for: {}", name, want, kind="reveal")
    for foe in standing_foes(play):
        foe.want_revealed = bool(foe.want)
        withdraw(play, foe)


class FoesPrevail(Prompt):
    kind: Literal["foes_prevail"] = "foes_prevail"
    reason: Defeat

    stands_alone = True

    def faults(self, state: State) -> Iterator[str]:
        if self.to is not None:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        rounds = content_of(sight.state).numbers.rounds
        why = "The party has fallen" if self.reason == "fallen" else f"Round {rounds} is over"
        return f"{why}. Do the foes get what they came for?"

    def card(self, sight: Sight) -> Document:
        offers = (p for p in sight.state.prompts.values() if isinstance(p, DeathBoxOffer))
        return {
            "wants": [{"name": name, "want": want} for name, want in _wants(sight)],
            "deciding": listed(sight.state.characters[offer.to].name for offer in offers),
        }

    def options(self, sight: Sight) -> list[Option]:
        hint = "The players learn what it was. Defeat alone kills nobody"
        return [
            Option(
                "prevail",
                "They get it, and leave",
                lambda play, _: _prevail(play),
                hint,
                style="primary",
            ),
            Option("fight_on", "Fight on", self._fight_on),
        ]

    def _fight_on(self, play: Play, _: Document) -> None:
        play.whisper("The foes fight on.")
        self.skip(play)

    def skip(self, play: Play) -> None:
        if (fight := play.state.fight) and self.reason not in fight.declined:
            fight.declined.append(self.reason)

    def cancel(self, play: Play) -> None:
        self.skip(play)


class PartyFlees(Command):
    """Say that the party flees, so that the foes get what they came for and leave."""

    type: Literal["party_flees"] = "party_flees"

    def check(self, sight: Sight) -> None:
        if not sight.state.fight:
            raise Refusal("no_fight", "There is no fight to flee from.")

    def run(self, play: Play) -> None:
        play.say("The party flees.", kind="story")
        _prevail(play)
