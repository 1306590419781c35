"""Threat rolls, and the Doom that the Demon Lord can put into one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT, LADDER, MOST, Count, Tag
from hearthtable.games.shards.dice.ladder import stepped
from hearthtable.games.shards.dice.pool import KEEP_BONUS
from hearthtable.games.shards.harm.blows import Blow
from hearthtable.games.shards.harm.brink import OnFoesCard
from hearthtable.games.shards.harm.damage import heal
from hearthtable.games.shards.harm.hits import hit
from hearthtable.games.shards.harm.secrecy import SecretPrompt
from hearthtable.games.shards.harm.threat_die import threat_dice
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.games.shards.story.plot_points import spend_doom
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import ShownDie, listed
from hearthtable.kernel.offers import Blank, Choice, one_of
from hearthtable.kernel.prompts import Option
from hearthtable.kernel.state import MOST_CHARACTERS


def _dealt(tag: Tag | None, threat: int, power: int) -> int:
    if tag == "discard-lowest":
        return max(threat, power)
    return threat + power + (KEEP_BONUS if tag == "keep+2" else 0)


def _roll_blow(play: Play, attacker: Person, *, own_dice: bool) -> tuple[Blow, list[ShownDie]]:
    """An NPC's Threat roll, or a player character's answer with a Stat die."""

    def roll(label: str, stack: tuple[int, ...]) -> list[ShownDie]:
        faces = (play.roll(s, label) if own_dice else play.roll_for_table(s) for s in stack)
        return [ShownDie(sides=s, face=f, label=label) for s, f in zip(stack, faces, strict=True)]

    if isinstance(attacker, Character):
        stat = rulings_of(play).answering_stat
        name = content_of(play.state).stat_name(stat)
        tag, own, powered = None, roll(name, (attacker.stats[stat],)), []
    else:
        power = attacker.powers.get(attacker.wielding or "")
        tag = power.tag if power else None
        own = roll("Threat", () if tag == "replace" else threat_dice(play, attacker))
        powered = roll(power.name, stepped(power.die, -attacker.weakened)) if power else []
    blow = Blow(
        amount=_dealt(tag, sum(die.face for die in own), sum(die.face for die in powered)),
        size=_dealt(tag, sum(die.sides for die in own), sum(die.sides for die in powered)),
        purifying=isinstance(attacker, Npc) and attacker.purifying,
        attacker=attacker.id,
    )
    return blow, own + powered


def strike_back(
    play: Play,
    attacker: Person,
    target: Person,
    *,
    healing: int = 0,
    own_dice: bool = False,
    divertible: bool = True,
    others: Sequence[Character] = (),
) -> None:
    """Roll the attacker's damage once, and deal it to the target and any `others`.

    `own_dice` are the sender's, who may type them in.
    """
    blow, dice = _roll_blow(play, attacker, own_dice=own_dice)
    blow.healing, blow.divertible = healing, divertible
    physical = own_dice and play.physical
    roll = ThreatRoll(npc=attacker.id, target=target.id, blow=blow, dice=dice, physical=physical)
    roll.others = [other.id for other in others]
    doomable = isinstance(attacker, Npc) and (
        attacker.rank != "minor" or rulings_of(play).doom_for_minors
    )
    if doomable and roll.can_take_doom(play):
        play.ask(roll)
    else:
        roll.skip(play)


def nameless_threat_blank(sight: Sight) -> Blank:
    dice = (Choice(die, f"d{die}") for die in LADDER)
    return one_of("die", "Their Threat die", dice, content_of(sight.state).numbers.npc_threat)


def nameless_blow(play: Play, sides: int, target: Person, healing: int = 0) -> None:
    """The Threat roll of someone whom the Demon Lord has not added."""
    die = ShownDie(sides=sides, face=play.roll(sides, "Threat"), label="Threat")
    play.say("The foe hits {} for {}.", target, die.face, kind="threat", secret_dice=[die])
    hit(play, target, Blow(amount=die.face, size=sides, divertible=True, healing=healing))


def answer_strike(play: Play, foe: Person | None, striker: Character, healing: int) -> None:
    """The table rolls the foe's blow, unless the Demon Lord must name its die or has real dice."""
    typed = play.is_gm and play.physical
    if foe and (typed or not play.state.aside.own_threat_dice):
        strike_back(play, foe, striker, healing=healing, own_dice=typed)
    else:
        play.ask(FoeAnswers(foe=foe.id if foe else None, target=striker.id, healing=healing))


class FoeAnswers(SecretPrompt):
    kind: Literal["foe_answers"] = "foe_answers"
    foe: Id | None = None
    target: Id
    healing: Count = 0

    def involves(self) -> set[str]:
        return {self.target, self.foe or self.target}

    def faults(self, state: State) -> Iterator[str]:
        if self.to is not None or self.target not in state.characters:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        foe = sight.state.person(self.foe) if self.foe else "A foe with no name"
        return sight.tell("{} strikes back at {}.", foe, sight.state.person(self.target))

    def options(self, sight: Sight) -> list[Option]:
        blanks = [] if self.foe else [nameless_threat_blank(sight)]
        return [Option("roll", "Roll their blow", self._roll, "", blanks, "primary", rolls=True)]

    def _roll(self, play: Play, values: Document) -> None:
        target = play.state.person(self.target)
        if self.foe:
            foe = play.state.person(self.foe)
            strike_back(play, foe, target, healing=self.healing, own_dice=True)
        else:
            nameless_blow(play, values["die"], target, self.healing)

    def skip(self, play: Play) -> None:
        self._roll(play, {"die": nameless_threat_blank(play).value})

    def cancel(self, play: Play) -> None:
        heal(play, play.state.person(self.target), self.healing)


class SetOwnThreatDice(Command):
    """Say whether to be asked for a foe's dice when it answers a Strike, or have them rolled."""

    type: Literal["set_own_threat_dice"] = "set_own_threat_dice"
    own: bool

    def run(self, play: Play) -> None:
        play.state.aside.own_threat_dice = self.own


class ThreatRoll(OnFoesCard):
    """If the NPC has just been brought to its limit, each answer to that also deals this blow."""

    kind: Literal["threat"] = "threat"
    target: Id
    # Those whom an onslaught hits with the same roll.
    others: list[Id] = Field(default_factory=list, max_length=MOST_CHARACTERS)
    blow: Blow
    dice: list[ShownDie] = Field(max_length=50)
    physical: bool = False
    bonus: Count = 0
    # How often Doom has gone into it.
    spends: Count = 0

    def involves(self) -> set[str]:
        return {self.npc} if self.others else {self.npc, self.target}

    def forget(self, id: str) -> None:
        """An onslaught still hits the rest."""
        self.target, *self.others = (one for one in (self.target, *self.others) if one != id)

    def faults(self, state: State) -> Iterator[str]:
        strangers = self.others and {self.target, *self.others} - state.characters.keys()
        if self.to is not None or strangers or not self.blow.fits(state):
            yield DOES_NOT_FIT

    def targets(self, sight: Sight) -> list[Person]:
        """Whoever has died or retired since the dice fell is passed over."""
        people = map(sight.state.person, (self.target, *self.others))
        return [person for person in people if isinstance(person, Npc) or person.in_play]

    def can_take_doom(self, sight: Sight) -> bool:
        again = self.spends < rulings_of(sight).doom_spends_on_a_roll
        return again and sight.state.doom >= content_of(sight.state).numbers.threat_doom

    def _brink(self, sight: Sight) -> OnFoesCard | None:
        return next(self.sharing_its_card(sight), None)

    def _would_deal(self, sight: Sight) -> str:
        names = listed(target.name for target in self.targets(sight))
        npc = sight.state.person(self.npc)
        return sight.tell("{} would deal {} to {}.", npc, self.blow.amount + self.bonus, names)

    def title(self, sight: Sight) -> str:
        brink = self._brink(sight)
        return brink.title(sight) if brink else self._would_deal(sight)

    def card(self, sight: Sight) -> Document:
        brink = self._brink(sight)
        return {
            "dice": [die.model_dump() for die in self.dice],
            "bonus": self.bonus,
            "brink": brink and brink.card(sight),
            "would_deal": self._would_deal(sight),
        }

    def options(self, sight: Sight) -> list[Option]:
        group = ""
        if brink := self._brink(sight):
            answers = brink.options(sight)
            options = [replace(o, run=partial(self._deal_after, brink, o)) for o in answers]
            group = "Or first put Doom into its blow"
        else:
            deal = f"Deal {self.blow.amount + self.bonus}"
            options = [Option("deal", deal, lambda play, _: self.skip(play), style="primary")]
        if self.can_take_doom(sight):
            numbers = content_of(sight.state).numbers
            hint = f"Costs {numbers.threat_doom} Doom; you have {sight.state.doom}"
            options += (
                Option("bonus", f"+{numbers.doom_bonus}", self._add_bonus, hint, group=group),
                Option("reroll", "Reroll", self._reroll, hint, rolls=True, group=group),
            )
        return options

    def _deal_after(self, brink: OnFoesCard, answer: Option, play: Play, values: Document) -> None:
        del play.state.prompts[brink.id]
        answer.run(play, values)
        self.skip(play)

    def skip(self, play: Play) -> None:
        attacker = play.state.person(self.npc)
        blow, secret = self.blow, isinstance(attacker, Npc)
        blow.amount, blow.size = (min(n + self.bonus, MOST) for n in (blow.amount, blow.size))
        for place, target in enumerate(self.targets(play)):
            event = play.say(
                "{} hits {} for {}.",
                attacker,
                target,
                blow.amount,
                kind="threat",
                dice=() if secret else self.dice,
                secret_dice=self.dice if secret and not place else (),
                physical=self.physical,
            )
            if target.is_hidden:
                event.players = None
            hit(play, target, blow.model_copy(deep=True))

    def cancel(self, play: Play) -> None:
        heal(play, play.state.person(self.target), self.blow.healing)

    def _add_bonus(self, play: Play, _: Document) -> None:
        numbers = content_of(play.state).numbers
        spend_doom(play, numbers.threat_doom, f"+{numbers.doom_bonus} to a Threat roll")
        self.bonus += numbers.doom_bonus
        self._spent(play)

    def _reroll(self, play: Play, _: Document) -> None:
        spend_doom(play, content_of(play.state).numbers.threat_doom, "rerolling a Threat roll")
        play.whisper("The Threat roll of {} is thrown out.", self.blow.amount, dice=self.dice)
        blow, self.dice = _roll_blow(play, play.state.person(self.npc), own_dice=True)
        self.blow.amount, self.blow.size, self.physical = blow.amount, blow.size, play.physical
        self._spent(play)

    def _spent(self, play: Play) -> None:
        self.spends += 1
        if self.can_take_doom(play):
            play.ask(self.model_copy())
        else:
            self.skip(play)
