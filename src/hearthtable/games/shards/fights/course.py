"""Keeping a fight's count after each command, and the Demon Lord's say over it."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.fights.onslaught import Onslaught, plan_onslaught
from hearthtable.games.shards.fights.sparing import Sparing, drop_needless_sparing
from hearthtable.games.shards.fights.wants import FoesPrevail, defeats
from hearthtable.games.shards.harm.brink import Brink
from hearthtable.games.shards.sheet.records import Fight, Round
from hearthtable.games.shards.sheet.rounds import (
    standing_characters,
    standing_foes,
    yet_to_act,
)
from hearthtable.kernel.commands import Command
from hearthtable.kernel.prompts import Prompt, drop_prompts
from hearthtable.kernel.refusal import Refusal


def _is_open(sight: Sight, *kinds: type[Prompt]) -> bool:
    return any(isinstance(prompt, kinds) for prompt in sight.state.prompts.values())


def _drop(play: Play, *kinds: type[Prompt]) -> None:
    drop_prompts(play, lambda prompt: isinstance(prompt, kinds))


def end_fight(play: Play) -> None:
    play.state.fight = None
    _drop(play, Onslaught, Sparing, FoesPrevail)


def _end_round(play: Play, fight: Fight) -> None:
    """The next begins at once, so that nobody waits. An onslaught left unanswered lapses."""
    _drop(play, Onslaught)
    fight.ended, fight.round = fight.round, Round(number=fight.round.number + 1)
    play.say("Round {} is over.", fight.ended.number, kind="round")
    # Apart, so that undoing the onslaught leaves the round's last move standing.
    play.ask_apart(Onslaught())


def settle_fight(play: Play) -> None:
    if not (fight := play.state.fight):
        return
    if not play.finds(standing_foes):
        play.say("The fight is over.", kind="round")
        end_fight(play)
        return
    if fight.round.acted and play.finds(standing_characters) and not play.finds(yet_to_act):
        _end_round(play, fight)
    if fight.ended and not (_is_open(play, Onslaught) and plan_onslaught(play, fight.ended).harms):
        _drop(play, Onslaught)
        fight.ended = None
    drop_needless_sparing(play)
    _offer_their_want(play, fight)


def _offer_their_want(play: Play, fight: Fight) -> None:
    reasons = defeats(play, fight)
    drop_prompts(play, lambda p: isinstance(p, FoesPrevail) and p.reason not in reasons)
    # A party that gets up can fall again.
    fight.declined = [reason for reason in fight.declined if reason in reasons]
    fresh = [reason for reason in reasons if reason not in fight.declined]
    if fresh and not _is_open(play, FoesPrevail, Onslaught, Brink):
        play.ask_apart(FoesPrevail(reason=fresh[0]))


def _find_fight(sight: Sight) -> Fight:
    if not sight.state.fight:
        raise Refusal("no_fight", "No rounds are being counted.")
    return sight.state.fight


class StartFight(Command):
    """Start counting rounds before the first blow, which would start the count by itself."""

    type: Literal["start_fight"] = "start_fight"

    def check(self, sight: Sight) -> None:
        if sight.state.fight:
            raise Refusal("no_change", "Rounds are already being counted.")
        if not standing_foes(sight):
            raise Refusal("no_foe", "Rounds need a scene with a foe whom the players can see.")

    def run(self, play: Play) -> None:
        play.state.fight = Fight()
        play.say("Round 1 begins.", kind="round")


class EndRound(Command):
    """End the round although someone has yet to act."""

    type: Literal["end_round"] = "end_round"
    round: int | None = Field(None, description="With it, no other round is ended.")

    def check(self, sight: Sight) -> None:
        if self.round not in (None, _find_fight(sight).round.number):
            raise Refusal("stale_round", "That round is already over.")

    def run(self, play: Play) -> None:
        _end_round(play, _find_fight(play))


class EndFight(Command):
    """Stop counting rounds, as for a truce. The next blow starts again from the first."""

    type: Literal["end_fight"] = "end_fight"

    def check(self, sight: Sight) -> None:
        _find_fight(sight)

    def run(self, play: Play) -> None:
        play.say("The fighting stops.", kind="round")
        end_fight(play)
