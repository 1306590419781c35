"""A conflict as it is stored: its sides, their scripts, and the actions revealed so far."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from pydantic import Field

from hearthtable.games.burning_wheel.aliases import Play, Sight, State
from hearthtable.games.burning_wheel.conflicts.repertoire import Effect
from hearthtable.games.burning_wheel.dice.difficulty import Difficulty
from hearthtable.games.burning_wheel.rolls.pool import Edge
from hearthtable.games.burning_wheel.sheet.sheet import Sheet, Small
from hearthtable.games.burning_wheel.sheet.weapons import Blow
from hearthtable.games.burning_wheel.sheet.wounds import down
from hearthtable.kernel.documents.model import Id, Model, Name, OptionalShortText
from hearthtable.kernel.events import ShownDie
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.sealed import Seal

MOST_MEMBERS = 24
MOST_SCRIPTED = 12

Kind = Literal["argument", "melee", "range"]
# A volley's number, with a letter from its second action on. They sort in the order of play.
Slot = Literal["1", "1b", "1c", "1d", "2", "2b", "2c", "2d", "3", "3b", "3c", "3d"]
SideNumber = Annotated[int, Field(ge=1, le=2)]
ActionCount = Annotated[int, Field(ge=1, le=MOST_SCRIPTED)]

SLOTS: tuple[Slot, ...] = get_args(Slot)
VOLLEYS = ("1", "2", "3")
SIDES = (1, 2)
TITLES: dict[Kind, str] = {"argument": "Duel of Wits", "melee": "Fight", "range": "Range and Cover"}


def slot_name(slot: Slot) -> str:
    return f"Volley {slot[0]}" + (f", action {'abcd'.index(slot[1]) + 1}" if slot[1:] else "")


class Script(Model):
    seal: Seal
    actions: dict[Slot, Name]


class Member(Model):
    side: SideNumber
    script: Script | None = None
    # In a melee, whom their actions meet.
    facing: Id | None = None
    # In a melee, the GM's number of actions, in place of Reflexes.
    actions: ActionCount | None = None
    # Scripted actions that are yet to be lost.
    hesitates: Small = 0
    # For their next test.
    dice: Edge = 0
    ob: Edge = 0
    # What they last used. Either may have left the sheet since.
    ability: Id | None = None
    weapon: Id | None = None


class Side(Model):
    stakes: OptionalShortText = ""
    # Only an argument has a body, from when it is rolled.
    body: Annotated[int, Field(ge=1, le=999)] | None = None
    left: int = Field(0, ge=0, le=999)


class Act(Model):
    """One person's revealed action."""

    # None for an action that was lost to hesitation, and so is never shown.
    name: Name | None
    ruled: bool = False
    dice: list[ShownDie] = Field(default_factory=list, max_length=2_000)
    successes: int | None = None


class Upshot(Model):
    """What an action has earned. It waits for the rest, since they all happen at once."""

    who: Id
    against: Id
    effect: Effect
    amount: int = Field(ge=0, le=9_999)
    blow: Blow | None = None
    armored: bool = True


class Beat(Model):
    """The actions that are revealed together."""

    exchange: int
    slot: Slot
    acts: dict[Id, Act] = Field(max_length=MOST_MEMBERS)
    upshots: list[Upshot] = Field(default_factory=list, max_length=10 * MOST_MEMBERS)
    landed: bool = False
    # The undo groups of its tests, whose questions come before the next reveal.
    moves: list[Id] = Field(default_factory=list, max_length=10 * MOST_MEMBERS)


class Held(Model):
    who: Id
    ability: Id
    difficulty: Difficulty
    # The highest at which it was tested with this difficulty.
    ob: int


class Conflict(Model):
    id: Id
    kind: Kind
    sides: list[Side] = Field(min_length=2, max_length=2)
    # Each side's first who is taking part, and is up, leads it.
    members: dict[Id, Member] = Field(max_length=MOST_MEMBERS)
    exchange: int = Field(1, ge=1)
    # Of one exchange: this, or the last until this has its first reveal.
    beats: list[Beat] = Field(default_factory=list, max_length=len(SLOTS))
    reveals: int = Field(0, ge=0)
    held: list[Held] = Field(default_factory=list, max_length=5_000)

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    @property
    def revealed(self) -> list[Beat]:
        """So far in this exchange."""
        return [beat for beat in self.beats if beat.exchange == self.exchange]

    @property
    def unrevealed(self) -> list[Slot]:
        return [slot for slot in SLOTS if all(slot > beat.slot for beat in self.revealed)]

    @property
    def open_beat(self) -> Beat | None:
        return next((beat for beat in self.beats if not beat.landed), None)

    @property
    def beaten(self) -> list[int]:
        """The sides whose bodies are spent."""
        return [n for n in SIDES if self.side(n).body and not self.side(n).left]

    def side(self, number: int) -> Side:
        return self.sides[number - 1]

    def on_side(self, sight: Sight, number: int) -> list[Sheet]:
        people = (sight.state.person(id) for id, m in self.members.items() if m.side == number)
        return sorted((person for person in people if person.taking_part), key=down)

    def leader(self, sight: Sight, number: int) -> Sheet | None:
        return next(iter(self.on_side(sight, number)), None)

    def out_of_it(self, sight: Sight) -> list[int]:
        """The sides that have lost: by their bodies in an argument, or else with nobody up."""
        if self.kind == "argument":
            return self.beaten
        return [n for n in SIDES if all(map(down, self.on_side(sight, n)))]

    def opponents(self, sight: Sight, who: str) -> list[Sheet]:
        return self.on_side(sight, other_side(self.members[who].side))

    def faced_by(self, sight: Sight, who: str) -> Sheet | None:
        """Until someone chooses, a melee pairs off those who are up, in order of arrival."""
        member, opponents = self.members[who], self.opponents(sight, who)
        if self.kind != "melee" or not opponents:
            return next(iter(opponents), None)
        place = [id for id, other in self.members.items() if other.side == member.side].index(who)
        standing = [person for person in opponents if not down(person)] or opponents
        usual = standing[place % len(standing)]
        return next((person for person in opponents if person.id == member.facing), usual)

    def holds(self, roller: str, who: str) -> bool:
        """Whether `who` waits for the end to log a test that they rolled or helped with."""
        return roller in self.members or who in self.members

    def hold(self, who: str, ability: str, difficulty: Difficulty, ob: int) -> None:
        for held in self.held:
            if (held.who, held.ability, held.difficulty) == (who, ability, difficulty):
                held.ob = max(held.ob, ob)
                return
        self.held.append(Held(who=who, ability=ability, difficulty=difficulty, ob=ob))

    def hesitate(self, who: str, margin: int) -> None:
        if member := self.members.get(who):
            lost = margin if self.kind == "melee" else 1
            member.hesitates = min(max(member.hesitates, lost), 99)

    def drop(self, who: str) -> None:
        """Their held tests stay, to be logged at the end."""
        self.members.pop(who, None)
        for beat in self.beats:
            beat.acts.pop(who, None)
            beat.upshots = [u for u in beat.upshots if who not in (u.who, u.against)]

    def faults(self, state: State) -> Iterator[str]:
        named = {*self.members, *(held.who for held in self.held)}
        for id in sorted(named - state.characters.keys() - state.npcs.keys()):
            yield f"there is no such person as {id}"
        for beat in self.beats:
            acting = {*beat.acts, *(id for u in beat.upshots for id in (u.who, u.against))}
            for id in sorted(acting - self.members.keys()):
                yield f"{id} acts, and is on neither side"
        if any(side.left > (side.body or 0) for side in self.sides):
            yield "more is left of a body of argument than it began with"


def other_side(number: int) -> int:
    return 3 - number


def running(sight: Sight) -> Conflict:
    if sight.state.conflict is None:
        raise Refusal("no_conflict", "No conflict is going on.")
    return sight.state.conflict


def member_of(sight: Sight, who: str) -> Member:
    conflict, person = running(sight), sight.find_person(who)
    if who not in conflict.members:
        raise Refusal("not_in_conflict", f"{person.name} is not in the {conflict.title}.")
    return conflict.members[who]


def side_name(play: Play, number: int) -> object:
    """For the log, which calls a side by whoever leads it."""
    return running(play).leader(play, number) or f"Side {number}"
