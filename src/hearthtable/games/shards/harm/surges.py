"""Healing Surges, and the chance to roll one."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.dice.ladder import stepped, written
from hearthtable.games.shards.harm.damage import heal
from hearthtable.games.shards.sheet.circumstances import playbook_of
from hearthtable.games.shards.sheet.features import adjustment
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import ShownDie, counted
from hearthtable.kernel.prompts import Option, Prompt


def surge_dice(sight: Sight, character: Character) -> tuple[int, ...]:
    steps = adjustment(content_of(sight.state), character, "surge_steps")
    return stepped(playbook_of(sight, character).surge, steps)


def most_surges(sight: Sight, character: Character) -> int:
    more = adjustment(content_of(sight.state), character, "surges")
    return max(playbook_of(sight, character).surges + more, 0)


def surges_left(sight: Sight, character: Character) -> int:
    return max(most_surges(sight, character) - character.surges_used, 0)


def surge_hint(sight: Sight, character: Character, *, free: bool = False) -> str:
    if free:
        return f"Heal {written(surge_dice(sight, character))} without using a Surge"
    if left := surges_left(sight, character):
        return f"Heal {written(surge_dice(sight, character))}; {counted(left, 'Surge')} left"
    return f"No Surges left: heal {content_of(sight.state).numbers.spent_surge_heals}"


def roll_surge(play: Play, character: Character, *, free: bool = False) -> int:
    """How much the Surge heals. The caller applies it."""
    if not free and not surges_left(play, character):
        amount = content_of(play.state).numbers.spent_surge_heals
        play.say("{} has no Healing Surge left, and recovers {}.", character, amount)
        return amount
    dice = [
        ShownDie(sides=sides, face=play.roll(sides, "Healing Surge"), label="Surge")
        for sides in surge_dice(play, character)
    ]
    character.surges_used += not free
    amount, left = sum(die.face for die in dice), surges_left(play, character)
    surge = play.say("{} rolls a Healing Surge: {}. {} left.", character, amount, left, dice=dice)
    surge.narrate("{} recovers {} with a Healing Surge.", character, amount)
    return amount


class Breather(Prompt):
    kind: Literal["breather"] = "breather"
    to: Id
    free: bool = False
    # The Surges that it still allows.
    left: int = Field(1, ge=1, le=99)

    stands_alone = True

    def title(self, sight: Sight) -> str:
        character = sight.state.characters[self.to]
        return f"{character.name} has a moment’s rest, at {character.damage} damage."

    def options(self, sight: Sight) -> list[Option]:
        character = sight.state.characters[self.to]
        hint = surge_hint(sight, character, free=self.free)
        return [
            Option("surge", "Roll a Healing Surge", self._surge, hint, style="primary", rolls=True),
            Option("pass", "Not now", lambda play, _: None),
        ]

    def _surge(self, play: Play, _: Document) -> None:
        character = play.state.characters[self.to]
        heal(play, character, roll_surge(play, character, free=self.free))
        if self.left > 1:
            offer_surge(play, character, free=self.free, count=self.left - 1)


def offer_surge(play: Play, character: Character, *, free: bool = False, count: int = 1) -> None:
    waiting = (p for p in play.state.prompts.values() if isinstance(p, Breather))
    if character.damage and not any((p.to, p.free) == (character.id, free) for p in waiting):
        play.ask(Breather(to=character.id, free=free, left=count))
