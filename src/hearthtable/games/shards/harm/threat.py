"""Threat rolls, and the Doom that the Demon Lord can put into one."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.abilities.costs import spend_doom
from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.circumstances import conscious, find_person
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.gm.backstage import Discreet
from hearthtable.games.shards.harm.damage import heal
from hearthtable.games.shards.harm.hits import Blow, hit
from hearthtable.games.shards.people import Character, Npc, Person
from hearthtable.games.shards.rolls.ladder import stepped, written
from hearthtable.games.shards.rolls.pool import KEEP_BONUS
from hearthtable.games.shards.words import Count, Tag
from hearthtable.kernel.commands import Command, Rolling
from hearthtable.kernel.events import ShownDie
from hearthtable.kernel.model import Document, Id
from hearthtable.kernel.prompts import Option
from hearthtable.kernel.refusal import Refusal


def threat_text(npc: Npc) -> str:
    return written(stepped(npc.threat, npc.shards - npc.weakened))


def _dealt(tag: Tag | None, threat: int, power: int) -> int:
    if tag == "discard-lowest":
        return max(threat, power)
    return threat + power + (KEEP_BONUS if tag == "keep+2" else 0)


def _roll_blow(play: Play, attacker: Person, *, own_dice: bool) -> tuple[Blow, list[ShownDie]]:
    """An NPC's Threat roll, or a player character's Brash die."""

    def roll(label: str, stack: tuple[int, ...]) -> list[ShownDie]:
        faces = (play.roll(s, label) if own_dice else play.roll_for_table(s) for s in stack)
        return [ShownDie(sides=s, face=f, label=label) for s, f in zip(stack, faces, strict=True)]

    if isinstance(attacker, Character):
        tag, own, powered = None, roll("Brash", (attacker.stats["brash"],)), []
    else:
        power = attacker.powers.get(attacker.wielding or "")
        tag = power.tag if power else None
        threat = stepped(attacker.threat, attacker.shards - attacker.weakened)
        own = roll("Threat", () if tag == "replace" else threat)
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
) -> None:
    """Roll the attacker's damage and deal it. `own_dice` are the sender's, who may type them in."""
    blow, dice = _roll_blow(play, attacker, own_dice=own_dice)
    blow.healing, blow.divertible = healing, divertible
    physical = own_dice and play.physical
    roll = ThreatRoll(npc=attacker.id, target=target.id, blow=blow, dice=dice, physical=physical)
    if isinstance(attacker, Npc) and attacker.rank != "minor" and play.state.doom:
        play.ask(roll)
    else:
        roll.skip(play)


class ThreatRoll(Discreet):
    kind: Literal["threat"] = "threat"
    npc: Id
    target: Id
    blow: Blow
    dice: list[ShownDie] = Field(max_length=50)
    physical: bool = False
    bonus: Count = 0

    def involves(self) -> set[str]:
        return {self.npc, self.target}

    def title(self, sight: Sight) -> str:
        npc, target = (sight.state.person(id).name for id in (self.npc, self.target))
        return f"{npc} would deal {self.blow.amount + self.bonus} to {target}."

    def card(self, sight: Sight) -> Document:
        return {"dice": [die.model_dump() for die in self.dice], "bonus": self.bonus}

    def options(self, sight: Sight) -> list[Option]:
        deal = f"Deal {self.blow.amount + self.bonus}"
        options = [Option("deal", deal, lambda play, _: self.skip(play), style="primary")]
        if doom := sight.state.doom:
            bonus, hint = (
                content_of(sight.state).numbers.doom_bonus,
                f"Costs 1 Doom; you have {doom}",
            )
            options.append(Option("bonus", f"+{bonus}", self._add_bonus, hint))
            options.append(Option("reroll", "Reroll", self._reroll, hint, rolls=True))
        return options

    def skip(self, play: Play) -> None:
        attacker, target = play.state.person(self.npc), play.state.person(self.target)
        blow, secret = self.blow, isinstance(attacker, Npc)
        blow.amount, blow.size = blow.amount + self.bonus, blow.size + self.bonus
        event = play.say(
            "{} hits {} for {}.",
            attacker,
            target,
            blow.amount,
            kind="threat",
            dice=() if secret else self.dice,
            secret_dice=self.dice if secret else (),
            physical=self.physical,
        )
        if isinstance(target, Npc) and target.hidden:
            event.players = None
        hit(play, target, blow)

    def cancel(self, play: Play) -> None:
        heal(play, play.state.person(self.target), self.blow.healing)

    def _add_bonus(self, play: Play, _: Document) -> None:
        bonus = content_of(play.state).numbers.doom_bonus
        spend_doom(play, f"+{bonus} to a Threat roll")
        self.bonus += bonus
        self._go_on(play)

    def _reroll(self, play: Play, _: Document) -> None:
        spend_doom(play, "rerolling a Threat roll")
        play.whisper("The Threat roll of {} is thrown out.", self.blow.amount, dice=self.dice)
        blow, self.dice = _roll_blow(play, play.state.person(self.npc), own_dice=True)
        self.blow.amount, self.blow.size, self.physical = blow.amount, blow.size, play.physical
        self._go_on(play)

    def _go_on(self, play: Play) -> None:
        # Asking again under a new id keeps a second tap from spending a second Doom.
        if play.state.doom:
            play.ask(self)
        else:
            self.skip(play)


class Attack(Command, Rolling):
    """Have an NPC deal its Threat damage to anyone, such as a character who ignores it."""

    type: Literal["attack"] = "attack"
    npc: Id
    target: Id

    def check(self, sight: Sight) -> None:
        npc = sight.find(sight.state.npcs, self.npc, "NPC")
        if not conscious(sight, npc):
            raise Refusal("taken_out", f"{npc.name} has been taken out.")

    def run(self, play: Play) -> None:
        if self.npc == self.target:
            raise Refusal("same_person", "An NPC cannot attack itself.")
        npc, target = play.state.npcs[self.npc], find_person(play, self.target)
        strike_back(play, npc, target, own_dice=True, divertible=False)
