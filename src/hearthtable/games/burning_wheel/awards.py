"""Earning artha: the twelve awards, players' nominations, and the table's two votes."""

from collections import Counter
from typing import Literal, NamedTuple

from hearthtable.games.burning_wheel.abilities import Artha
from hearthtable.games.burning_wheel.artha import DEEDS, FATE, PERSONA
from hearthtable.games.burning_wheel.sheet import EntryKind, WheelPlay, WheelSight
from hearthtable.kernel.commands import Command, SeatCommand
from hearthtable.kernel.model import Id, Model, OptionalLine
from hearthtable.kernel.refusal import Refusal

MOST_LISTED = 500

Voted = Literal["workhorse", "mvp"]
AwardId = Literal[
    "belief",
    "instinct",
    "trait",
    "humor",
    "right_skill",
    "personal_goal",
    "moldbreaker",
    "embodiment",
    "workhorse",
    "mvp",
    "greater_goal",
    "beyond_the_call",
]


class Award(NamedTuple):
    name: str
    artha: Artha
    when: str
    # The kinds of line on the sheet that it can be for.
    about: tuple[EntryKind, ...] = ()


AWARDS: dict[AwardId, Award] = {
    "belief": Award("Belief", FATE, "Acted on a Belief, and play moved", ("belief",)),
    "instinct": Award("Instinct", FATE, "Followed an Instinct into trouble", ("instinct",)),
    "trait": Award("Trait", FATE, "A trait turned events", ("trait", "call_on")),
    "humor": Award("Humor", FATE, "Had the table in stitches, in character"),
    "right_skill": Award("Right Skill, Right Time", FATE, "Knew the one thing that was called for"),
    "personal_goal": Award("Personal Goal", PERSONA, "Got what they were after", ("belief",)),
    "moldbreaker": Award(
        "Moldbreaker", PERSONA, "Wrestled with who they are", ("belief", "instinct", "trait")
    ),
    "embodiment": Award("Embodiment", PERSONA, "Brought the character to life"),
    "workhorse": Award("Workhorse", PERSONA, "Carried the load for everyone"),
    "mvp": Award("MVP", PERSONA, "It would have failed without them"),
    "greater_goal": Award("Greater Goal", DEEDS, "Won something for the wider world", ("belief",)),
    "beyond_the_call": Award("Beyond the Call", DEEDS, "Paid dearly for someone else’s sake"),
}
VOTED: tuple[Voted, ...] = ("workhorse", "mvp")


class Earned(Model):
    """An award given this session, or one put forward for the GM to decide."""

    id: Id
    character: Id
    award: AwardId
    about: OptionalLine = ""
    reason: OptionalLine = ""
    given: bool = False


def _give(play: WheelPlay, earned: Earned) -> None:
    character, award = play.state.characters[earned.character], AWARDS[earned.award]
    character.artha.add(award.artha)
    earned.given = True
    if earned.award in VOTED:
        play.state.votes = {on: v for on, v in play.state.votes.items() if on != earned.award}
    why = (earned.about and f" “{earned.about}”") + (earned.reason and f" {earned.reason}")
    play.say("{} earns {}: {}.{}", character, award.artha, award.name, why, kind="artha")


class Claim(Model):
    character: Id
    award: AwardId
    entry: Id | None = None
    reason: OptionalLine = ""

    def require_new(self, sight: WheelSight) -> None:
        """The same line earns the same award again only with a reason, so one tap pays once."""
        character = sight.find(sight.state.characters, self.character, "character")
        if self.entry in character.entries and not self.reason:
            claim = (character.id, self.award, character.entries[self.entry].text)
            if any((e.character, e.award, e.about) == claim for e in sight.state.earned.values()):
                raise Refusal("repeated", "That is already on this session’s list. Add a reason.")

    def enter(self, play: WheelPlay) -> Earned:
        character = play.find(play.state.characters, self.character, "character")
        award, about = AWARDS[self.award], ""
        if self.entry:
            entry = play.find(character.entries, self.entry, "line")
            if entry.kind not in award.about:
                raise Refusal("wrong_line", f"{award.name} is not earned with that line.")
            about = entry.text
        earned = Earned(
            id=play.new_id("r"),
            character=character.id,
            award=self.award,
            about=about,
            reason=self.reason,
        )
        listed = play.state.earned
        if len(listed) >= MOST_LISTED:
            # The log keeps every award; this list is only the page's.
            del listed[next(iter(listed))]
        listed[earned.id] = earned
        return earned


class GiveAward(Command, Claim):
    """Give one of the twelve awards, with its reason and its Belief, Instinct or trait."""

    type: Literal["give_award"] = "give_award"

    def check(self, sight: WheelSight) -> None:
        self.require_new(sight)

    def run(self, play: WheelPlay) -> None:
        _give(play, self.enter(play))


class Nominate(SeatCommand, Claim):
    """Put any character forward for an award."""

    type: Literal["nominate"] = "nominate"

    def check(self, sight: WheelSight) -> None:
        self.require_new(sight)

    def run(self, play: WheelPlay) -> None:
        earned = self.enter(play)
        character = play.state.characters[earned.character]
        play.say("{} puts {} forward for {}.", play.actor.name, character, AWARDS[self.award].name)


class DecideNomination(Command):
    """Grant a nomination, or pass over it."""

    type: Literal["decide_nomination"] = "decide_nomination"
    nomination: Id
    grant: bool

    def check(self, sight: WheelSight) -> None:
        earned = sight.state.earned.get(self.nomination)
        if earned is None or earned.given:
            raise Refusal("no_change", "That nomination has been decided.")

    def run(self, play: WheelPlay) -> None:
        earned = play.state.earned[self.nomination]
        if self.grant:
            _give(play, earned)
        else:
            del play.state.earned[earned.id]
            character = play.state.characters[earned.character]
            play.say("No {} for {} this time.", AWARDS[earned.award].name, character)


def winner(sight: WheelSight, award: Voted) -> Earned | None:
    return next((e for e in sight.state.earned.values() if e.given and e.award == award), None)


def tally(sight: WheelSight, award: Voted) -> Counter[str]:
    return Counter(sight.state.votes.get(award, {}).values())


def _require_open(sight: WheelSight, award: Voted) -> None:
    if winner(sight, award):
        raise Refusal("vote_closed", f"{AWARDS[award].name} has been given this session.")


class Vote(SeatCommand):
    """Cast or change your one vote for Workhorse or MVP."""

    type: Literal["vote"] = "vote"
    award: Voted
    character: Id

    def check(self, sight: WheelSight) -> None:
        sight.find(sight.state.characters, self.character, "character")
        _require_open(sight, self.award)

    def run(self, play: WheelPlay) -> None:
        play.state.votes.setdefault(self.award, {})[play.actor.seat] = self.character


class CloseVote(Command):
    """Give Workhorse or MVP to a character with the most votes. The GM breaks a tie."""

    type: Literal["close_vote"] = "close_vote"
    award: Voted
    character: Id

    def check(self, sight: WheelSight) -> None:
        _require_open(sight, self.award)
        votes = tally(sight, self.award)
        if not votes or votes[self.character] < max(votes.values()):
            raise Refusal("not_leading", "That character does not have the most votes.")

    def run(self, play: WheelPlay) -> None:
        votes = tally(play, self.award)
        reason = f"By {votes[self.character]} of the table’s {votes.total()} votes."
        _give(play, Claim(character=self.character, award=self.award, reason=reason).enter(play))
