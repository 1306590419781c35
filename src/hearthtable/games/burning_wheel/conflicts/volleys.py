"""Resolving revealed actions: the GM's ruling, its tests, and what they come to."""

from typing import Literal, NamedTuple

from pydantic import Field

from hearthtable.games.burning_wheel.aliases import Play, Sight
from hearthtable.games.burning_wheel.conflicts.bodies import tell_verdict
from hearthtable.games.burning_wheel.conflicts.conflict import Beat, Upshot, member_of, running
from hearthtable.games.burning_wheel.conflicts.purposes import InConflict, conflict_tests
from hearthtable.games.burning_wheel.conflicts.repertoire import (
    Handling,
    Pairing,
    Repertoire,
    Ruling,
    Test,
)
from hearthtable.games.burning_wheel.conflicts.scripts import repertoire_of
from hearthtable.games.burning_wheel.harm.attacks import Attack, Defence, as_held, skill_for
from hearthtable.games.burning_wheel.harm.hits import start_hit
from hearthtable.games.burning_wheel.rolls.attempt import Attempt, Result, attempts_by
from hearthtable.games.burning_wheel.rolls.calls import (
    open_test,
    oppose,
    require_able,
    require_free,
)
from hearthtable.games.burning_wheel.rolls.open_test import OpenTest
from hearthtable.games.burning_wheel.rolls.pool import MOST_EDGE, Hindrance, Part, unable
from hearthtable.games.burning_wheel.rolls.results import roll
from hearthtable.games.burning_wheel.sheet.abilities import Ability
from hearthtable.games.burning_wheel.sheet.armor import defence_dice
from hearthtable.games.burning_wheel.sheet.sheet import Npc, Sheet
from hearthtable.games.burning_wheel.sheet.ties import enmity
from hearthtable.games.burning_wheel.sheet.weapons import Weapon
from hearthtable.games.burning_wheel.sheet.wounds import Fitness
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Document, Id, Name
from hearthtable.kernel.events import Masked, Secret
from hearthtable.kernel.refusal import Refusal


class Meeting(NamedTuple):
    """An action that is yet to be ruled on, and whoever it meets."""

    person: Sheet
    action: str
    opponent: Sheet
    # None if the opponent has no action now, or is spending it on someone else.
    answer: str | None


def _open_action(beat: Beat, who: str) -> str | None:
    act = beat.acts.get(who)
    return act.name if act and not act.ruled else None


def meetings(sight: Sight) -> list[Meeting]:
    conflict = running(sight)
    beat, met = conflict.open_beat, list[Meeting]()
    if beat is None:
        return met
    for who in beat.acts:
        person, opponent = sight.state.person(who), conflict.faced_by(sight, who)
        action = _open_action(beat, who)
        if not (action and opponent and person.taking_part):
            continue
        facing = conflict.faced_by(sight, opponent.id)
        answer = _open_action(beat, opponent.id) if facing and facing.id == who else None
        if not any(earlier.answer and earlier.opponent.id == who for earlier in met):
            met.append(Meeting(person, action, opponent, answer))
    return met


def usual_weapon(sight: Sight, person: Sheet) -> Weapon | None:
    conflict = running(sight)
    ranged = conflict.kind == "range"
    fitting = sorted(person.weapons.values(), key=lambda weapon: bool(weapon.limits) != ranged)
    return person.weapons.get(conflict.members[person.id].weapon or "") or next(iter(fitting), None)


def can_reach(sight: Sight, person: Sheet) -> bool:
    """At range, that takes a missile."""
    return running(sight).kind != "range" or any(w.limits for w in person.weapons.values())


def usual_ability(sight: Sight, person: Sheet, action: str | None) -> Ability | None:
    """A speaker keeps to their skill, and a fighter uses what the action last took."""
    conflict, repertoire, fitness = running(sight), repertoire_of(sight), Fitness(person)
    known = repertoire.action(action) if action else None
    by_action = person.named(known.ability) if known and known.ability else None
    last = person.abilities.get(conflict.members[person.id].ability or "")
    if conflict.kind == "argument":
        argued = (person.named(each.ability) for each in repertoire.actions if each.ability)
        used = [last, by_action, *argued]
    else:
        weapon = usual_weapon(sight, person) if can_reach(sight, person) else None
        used = [by_action, skill_for(person, weapon) if weapon else None, last]
        if conflict.kind == "range":
            used.append(person.abilities.get("agility" if weapon else "speed"))
    best = sorted(person.in_order(), key=lambda a: (a.group != "skill", -a.exponent))
    likely = filter(None, (*used, *best))
    return next((ability for ability in likely if not unable(fitness, ability)), None)


def _spared(attempt: Attempt, result: Result) -> bool:
    """The loser of a versus test pays a Complication's price in place of the winner's effect."""
    lost = bool(attempt.against) and not (attempt.divided or result.passed)
    return lost and attempt.gets_through(result)


class Volley(InConflict):
    kind: Literal["volley"] = "volley"
    against: Id
    action: Name | None
    handling: Handling
    # These give it what a weapon or a shield would outside a conflict.
    attack: Attack | None = None
    defence: Defence | None = None
    any_ability = True

    def aimed_at(self) -> str:
        return self.against

    def involves(self) -> set[str]:
        return {self.against}

    def heading(self, sight: Sight, attempt: Attempt) -> str:
        beat = running(sight).open_beat
        met = beat.acts.get(self.against) if beat else None
        what = f"{self.action or 'No action'} against {(met and met.name) or 'no action'}"
        return what if attempt.against else f"{what}, Ob {attempt.ob}"

    def card(self, sight: Sight, attempt: Attempt) -> Document:
        return self.attack.card(sight, attempt) if self.attack and not attempt.divided else {}

    def parts(self, sight: Sight, attempt: Attempt) -> list[Part]:
        dice = running(sight).members[attempt.who].dice
        arms = self.attack or (None if attempt.divided else self.defence)
        earlier = Part(source="advantage", label="Earlier action", dice=dice)
        return [earlier, *(arms.parts(sight, attempt) if arms else ())]

    def hindrances(self, sight: Sight, attempt: Attempt) -> list[Hindrance]:
        earlier = Hindrance(label="Earlier action", ob=running(sight).members[attempt.who].ob)
        return [earlier, *(self.attack.hindrances(sight, attempt) if self.attack else ())]

    def armor_dice(self, sight: Sight, attempt: Attempt) -> int:
        worn = attempt.sheet(sight).armor.values()
        return defence_dice(worn, self.defence.va) if self.defence else 0

    def goes_on_alone(self) -> bool:
        return self.action is not None

    def carry_on(self, play: Play, attempt: Attempt, result: Result) -> None:
        conflict, person = running(play), attempt.sheet(play)
        member, beat = conflict.members[person.id], conflict.open_beat
        member.dice, member.ob, member.ability = 0, 0, attempt.ability
        if self.action and (known := repertoire_of(play).action(self.action)):
            known.ability = attempt.tested(play).name
        if beat is None or attempt.roll is None:
            return
        if self.action and (act := beat.acts.get(person.id)):
            act.dice, act.successes = attempt.roll.shown(), result.successes
        if attempt.gets_through(result) and not _spared(attempt, result):
            whole = self.handling.effect == "body" and not attempt.against
            margin = result.margin if result.passed else 0
            self.earn(beat, person, result.successes if whole else margin, not attempt.divided)

    def carry_both(self, play: Play, sides: list[tuple[Attempt, Result]]) -> None:
        spared = [(side.against, side.who) for side, result in sides if _spared(side, result)]
        if beat := running(play).open_beat:
            beat.upshots = [u for u in beat.upshots if (u.who, u.against) not in spared]

    def earn(self, beat: Beat, person: Sheet, amount: int, armored: bool = True) -> None:
        effect = self.handling.effect
        if effect in ("advantage", "hindrance"):
            amount = self.handling.size or amount
        upshot = Upshot(who=person.id, against=self.against, effect=effect, amount=amount)
        if self.attack:
            upshot.blow = self.attack.weapon.blow(person.abilities.get("power"))
            upshot.armored = armored
        if self.attack or (amount and effect != "nothing"):
            beat.upshots.append(upshot)


class Order(Handling):
    """With the means, which are whatever was used last if they are left out."""

    ability: Name | None = None
    weapon: Id | None = None

    def handling(self) -> Handling:
        return Handling(effect=self.effect, ob=self.ob, size=self.size)


class ResolveActions(Command):
    """Rule on someone's revealed action (`first`) and the one that it meets (`second`).

    The table remembers the ruling, and offers it when those two actions next meet.
    """

    type: Literal["resolve_actions"] = "resolve_actions"
    who: Id
    test: Test = "none"
    first: Order = Field(default_factory=Order)
    second: Order = Field(default_factory=Order)
    by_hand: bool = Field(False, description="Leave NPCs' tests open, for the GM to roll.")

    def _meeting(self, sight: Sight) -> Meeting:
        member_of(sight, self.who)
        for meeting in meetings(sight):
            if meeting.person.id == self.who:
                return meeting
            if meeting.answer and meeting.opponent.id == self.who:
                return Meeting(meeting.opponent, meeting.answer, meeting.person, meeting.action)
        raise Refusal("nothing_to_resolve", "They have no revealed action that waits for a ruling.")

    def check(self, sight: Sight) -> None:
        self._meeting(sight)

    def run(self, play: Play) -> None:
        conflict, meeting = running(play), self._meeting(play)
        beat, (person, action, opponent, answer) = conflict.open_beat, meeting
        assert beat
        if conflict.kind != "argument" and "body" in (self.first.effect, self.second.effect):
            raise Refusal("no_body", "Only a Duel of Wits has bodies of argument.")
        play.say("{}: {}.", pairing_name(meeting), tested_as(self.test, meeting)).leave_to_details()
        first, second = self.first.handling(), self.second.handling()
        ruling = Ruling(test=self.test, first=first, second=second, by_hand=self.by_hand)
        mine = _volley(play, person, action, opponent, self.first)
        theirs = _volley(play, opponent, answer, person, self.second)
        parts = ((person, self.first, mine, theirs), (opponent, self.second, theirs, mine))
        tests = []
        for (actor, order, volley, met), rolls in zip(parts, ruling.rollers, strict=True):
            if volley.action:
                beat.acts[actor.id].ruled = True
            if ruling.opposed and met.attack:
                volley.defence = Defence(va=met.attack.weapon.va)
            if rolls:
                tests.append(_open(play, actor, order, volley))
            elif order.effect in ("advantage", "hindrance"):
                volley.earn(beat, actor, 1)
        if ruling.opposed:
            oppose(tests[0], tests[1], divided=self.test == "divided")
        beat.moves.append(play.undo_group)
        repertoire = play.state.repertoires.setdefault(conflict.kind, Repertoire())
        repertoire.remember(Pairing(first=action, second=answer, ruling=ruling))
        for test in () if self.by_hand or self.test == "divided" else tests:
            if isinstance(test.sheet(play), Npc) and not test.blocked(play, test.plan(play)):
                roll(play, test)


def _volley(play: Play, person: Sheet, action: str | None, other: Sheet, order: Order) -> Volley:
    volley = Volley(against=other.id, action=action, handling=order.handling())
    if order.effect == "hit":
        if order.weapon and order.weapon not in person.weapons:
            raise Refusal("no_weapon", f"{person.name} has no such weapon.")
        weapon = person.weapons[order.weapon] if order.weapon else usual_weapon(play, person)
        running(play).members[person.id].weapon = weapon.id if weapon else None
        volley.attack = Attack(weapon=as_held(weapon), target=other.id)
    return volley


def _open(play: Play, person: Sheet, order: Order, volley: Volley) -> OpenTest:
    named = order.ability
    ability = person.ability(named) if named else usual_ability(play, person, volley.action)
    if ability is None:
        raise Refusal("no_ability", f"{person.name} has no ability to roll.")
    require_able(person, ability)
    require_free(play, person.id)
    test = open_test(play, person, ability, volley)
    test.ob, test.called = order.ob, True
    opponent = play.state.person(volley.against)
    enemy = None if opponent.is_hidden else enmity(person, opponent)
    if enemy and running(play).kind == "argument":
        test.chosen.enemies = [enemy.id]
    return test


def can_follow(sight: Sight, meeting: Meeting, ruling: Ruling) -> bool:
    """Whether those whom it has roll are able and free to."""
    parts = ((meeting.person, meeting.action), (meeting.opponent, meeting.answer))
    return all(
        usual_ability(sight, person, action)
        and not any(a.roll or a.against for a in attempts_by(sight, person.id))
        for (person, action), rolls in zip(parts, ruling.rollers, strict=True)
        if rolls
    )


def pairing_name(meeting: Meeting) -> str:
    return f"{meeting.action} against {meeting.answer or 'no action'}"


def tested_as(test: Test, meeting: Meeting) -> Masked:
    if test in ("first", "second"):
        roller = meeting.person if test == "first" else meeting.opponent
        return Secret(*(f"only {roller.told(gm)} tests" for gm in (True, False)))
    words = {
        "none": "no test",
        "both": "each tests",
        "versus": "versus",
        "divided": "divided pools",
    }
    return Secret(words[test], words[test])


def upshot_in_words(sight: Sight, upshot: Upshot, gm: bool) -> str:
    who, whom = (sight.state.person(id).told(gm) for id in (upshot.who, upshot.against))
    return {
        "body": f"{whom} loses {upshot.amount} to {who}",
        "hit": f"{who} hits {whom}",
        "advantage": f"{who} gains +{upshot.amount}D on the next test",
        "hindrance": f"{whom} takes +{upshot.amount} Ob on the next test",
    }[upshot.effect]


def land_if_due(play: Play) -> None:
    """Once every revealed action is resolved, all of them take effect together."""
    conflict = running(play)
    beat = conflict.open_beat
    if beat is None or meetings(play):
        return
    if any(isinstance(test.purpose, Volley) for test in conflict_tests(play)):
        return
    beat.landed = True
    beat.moves.append(play.undo_group)
    for upshot in beat.upshots:
        _land(play, upshot)
    if any(upshot.effect == "body" for upshot in beat.upshots):
        tell_verdict(play)


def _land(play: Play, upshot: Upshot) -> None:
    conflict, person = running(play), play.state.person
    mine, theirs = conflict.members[upshot.who], conflict.members[upshot.against]
    words = Secret(*(upshot_in_words(play, upshot, gm) for gm in (True, False)))
    if upshot.effect == "body":
        side = conflict.side(theirs.side)
        side.left = max(side.left - upshot.amount, 0)
        play.say("{}, and has {} of {} left.", words, side.left, side.body)
    elif upshot.effect == "advantage":
        mine.dice = min(mine.dice + upshot.amount, MOST_EDGE)
        play.say("{}.", words)
    elif upshot.effect == "hindrance":
        theirs.ob = min(theirs.ob + upshot.amount, MOST_EDGE)
        play.say("{}.", words)
    else:
        target, by = person(upshot.against), person(upshot.who)
        start_hit(play, target, upshot.blow, upshot.amount, by, upshot.armored)
