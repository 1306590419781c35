"""Gains that a player takes on purpose, by an action or a move, and is asked about."""

from collections.abc import Sequence
from dataclasses import dataclass

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content.effects import Deed, Gain, GainCalm, GainPower, GainSurge
from hearthtable.games.shards.effects.deeds import deed_blanks, deed_obstacle, do_deed
from hearthtable.games.shards.effects.gains import Details, foe_blank, hand_out, is_futile
from hearthtable.games.shards.harm.conditions import clearable, condition_choices
from hearthtable.games.shards.harm.damage import limit_of
from hearthtable.games.shards.sheet.circumstances import (
    allies_of,
    foes_at_hand,
    partner_of,
    within_reach,
)
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.kernel.offers import Blank, Choice, any_of, one_of


@dataclass(frozen=True, slots=True)
class Giving:
    gains: Sequence[Gain]
    # The id of the effect, or of the part of a move, that they come from.
    source: str
    # The other person in the moment.
    them: str | None = None

    @property
    def rolls(self) -> bool:
        own = (gain for gain in self.gains if gain.who in ("self", "company"))
        heals = any(isinstance(gain, GainSurge) for gain in own)
        return heals or any(gain.gain == "harm" for gain in self.gains)

    def obstacle(self, sight: Sight, character: Character) -> str | None:
        for gain in self.gains:
            if isinstance(gain, Deed) and (
                why := deed_obstacle(sight, character, gain, self.source)
            ):
                return why
            if gain.who == "partner" and not partner_of(sight, character, self.source):
                return f"{character.name} has picked nobody for that who is here."
        return None

    def is_wasted_on(self, taker: Person, giver: Character, who: str) -> bool:
        """Whether there are gains for `who`, and none would change anything for `taker`."""
        futile = [
            is_futile(giver, taker, gain, f"{self.source}.{place}")
            for place, gain in enumerate(self.gains, 1)
            if gain.who == who
        ]
        return bool(futile) and all(futile)

    def blanks(self, sight: Sight, character: Character, more: Sequence[Blank] = ()) -> list[Blank]:
        """Gains that ask the same thing share the answer, so it has to suit them all."""
        asked = (blank for gain in self.gains for blank in self._blanks(sight, character, gain))
        merged: dict[str, Blank] = {}
        for blank in (*asked, *more):
            first = merged.setdefault(blank.name, blank)
            if blank.kind == "one":
                shared = (choice for choice in first.choices if choice in blank.choices)
                merged[blank.name] = one_of(first.name, first.label, shared, first.value)
        return list(merged.values())

    def carry_out(self, play: Play, character: Character, name: str, details: Details) -> None:
        hand_out(play, character, self.gains, self.source, name, details, self.them)
        for gain in self.gains:
            if isinstance(gain, Deed):
                do_deed(play, character, gain, self.source, details, self.them)

    def _blanks(self, sight: Sight, character: Character, gain: Gain) -> list[Blank]:
        allies = sight.choices(allies_of(sight, character))
        blanks = deed_blanks(sight, character, gain) if isinstance(gain, Deed) else []
        if gain.who == "foe":
            foes = [n for n in foes_at_hand(sight) if not self.is_wasted_on(n, character, "foe")]
            blanks.append(foe_blank(sight, character, foes))
        if gain.who == "ally":
            blanks.append(self._ally_blank(sight, character))
        if gain.who == "company" and allies:
            blanks.append(any_of("company", "Who is with you?", allies, (a.value for a in allies)))
        if isinstance(gain, GainPower):
            blanks.append(Blank("name", "Name the Power", "name"))
        if isinstance(gain, GainCalm) and gain.who == "self":
            marked = clearable(character)
            choices = condition_choices(sight, marked)
            blanks.append(
                any_of("clear", f"Clear up to {gain.amount}", choices, marked[: gain.amount])
            )
        return blanks

    def _ally_blank(self, sight: Sight, character: Character) -> Blank:
        """Those whom it would help. For healing, whoever is nearest to falling is first."""
        allies = [
            a for a in allies_of(sight, character) if not self.is_wasted_on(a, character, "ally")
        ]
        if not any(gain.gain in ("healing", "surge") for gain in self.gains):
            allies.sort(key=lambda ally: not within_reach(sight, ally))
            return one_of("ally", "For whom?", sight.choices(allies))
        allies.sort(key=lambda ally: limit_of(sight, ally) - ally.damage)
        return one_of(
            "ally", "For whom?", (Choice(a.id, a.name, f"{a.damage} damage") for a in allies)
        )
