"""The card of a roll that has not been accepted yet."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.effects import AfterRoll
from hearthtable.games.shards.content.version import version_played
from hearthtable.games.shards.content.words import TIER_NAMES, TIERS, Tier, signed
from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.dice.pool import outcome, throw
from hearthtable.games.shards.effects.gains import trigger, trigger_allies
from hearthtable.games.shards.effects.reactions import open_reactions
from hearthtable.games.shards.moves import miss, outcomes
from hearthtable.games.shards.moves.basic import move_of
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.circumstances import allies_at_hand, conscious
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.games.shards.sheet.repertoire import bands_of, rule_of
from hearthtable.games.shards.sheet.rounds import note_move
from hearthtable.games.shards.story.invoking import (
    aspect_choices,
    free_invoke_hint,
    invokable,
    invoke,
    spendable,
)
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import Outcome
from hearthtable.kernel.offers import one_of
from hearthtable.kernel.prompts import Option

Run = Callable[[Play, Document], object]

FUMBLE = "House rule: a 1 on the Action die misses"


def _in_full(tier: Tier) -> Outcome:
    return Outcome(word=TIER_NAMES[tier], tone=outcome(tier).tone)


class OpenRoll(Result):
    kind: Literal["roll"] = "roll"
    public = True
    holds_roll = True

    def title(self, sight: Sight) -> str:
        state = sight.state
        name = rule_of(sight, self.rolled).name
        at = sight.tell(" on {}", state.person(self.target)) if self.target else ""
        return f"{state.characters[self.to].name}: {name}{at}"

    def card(self, sight: Sight) -> Document:
        tier, lost = self.tier(sight), self._lost_target(sight)
        return {
            "move": self.rolled,
            "one_off": self.rolled in sight.state.one_offs,
            "dye": sight.state.characters[self.to].dye,
            "gone": sight.tell("{}", lost) if lost else "",
            "dice": [
                die.model_dump()
                for die in self.throw.shown(content_of(sight.state).stat_name(self.stat))
            ],
            "modifier": signed(self.throw.modifier) if self.throw.modifier else "",
            "total": self.throw.total,
            "tier": tier,
            "words": "" if self._is_idle(sight) else outcomes.own_words(sight, self),
            "outcome": _in_full(tier).model_dump(),
            "tiers_bought": self.tiers_bought,
            "physical": self.physical,
            "power": self.power and f"{self.power.name}: {self.power.summary()}",
            "sources": self._notes(),
        }

    def _notes(self) -> list[str]:
        return [*self.sources, *([FUMBLE] if self.throw.fumbled else [])]

    def announce(self, play: Play, *, again: bool = False) -> None:
        state, tier = play.state, self.tier_rolled(play)
        character = state.characters[self.to]
        self.physical = play.physical
        notes = [*([self.power.name] if self.power else []), *self._notes()]
        name = rule_of(play, self.rolled).name
        on = (" on ", state.person(self.target)) if self.target else ("", "")
        event = play.say(
            "{} {} {}{}{}: {}.{}",
            character,
            "rerolls" if again else "rolls",
            name,
            *on,
            self.throw.total,
            f" ({'; '.join(notes)})" if notes else "",
            kind="roll",
            dice=self.throw.shown(content_of(state).stat_name(self.stat)),
            outcome=outcome(tier),
            facts={
                "character": character.id,
                "move": self.rolled,
                "total": self.throw.total,
                "tier": tier,
                "odds": {**odds_of(self.throw.pool(), bands_of(play, self.rolled)).written()},
                "version": version_played(state),
            },
        )
        power = f", with {self.power.name}" if self.power else ""
        event.retell("{} tries {}{}{}{}.", character, name, *on, power)
        move = move_of(play, self.rolled)
        aimed = (f" {move.toward} ", on[1]) if self.target else on
        does = move.story(play)
        total, result = self.throw.total, _in_full(tier)
        story = (character, does, *aimed)
        event.narrate("{} {}{}{}.", *story, moment="roll", total=total, outcome=result)

    def options(self, sight: Sight) -> list[Option]:
        character, move = sight.state.characters[self.to], move_of(sight, self.rolled)
        options = self._endings(sight)
        if not conscious(sight, character):
            return options
        if self._is_idle(sight):
            return [*move.adjustments(sight, self), *options]
        options += (o for helper, o in self.reactions(sight) if helper.id == self.to)
        options += self._spends(sight, character)
        if self.tier(sight) != "miss":
            options += move.adjustments(sight, self)
        return options

    def skip(self, play: Play) -> None:
        self._endings(play)[0].run(play, {})

    def draws_a_blow(self, sight: Sight) -> bool:
        """Whether the foe strikes back if this is accepted as it stands."""
        safe = ("full", "miss") if rulings_of(sight).missed_strike_is_safe else ("full",)
        exposed = move_of(sight, self.rolled).trades_blows and self.tier(sight) not in safe
        return exposed and self._lost_target(sight) is None

    def _lost_target(self, sight: Sight) -> Person | None:
        return move_of(sight, self.rolled).lost_target(sight, self)

    def _is_idle(self, sight: Sight) -> bool:
        """A success with nobody left to succeed against, on which nothing is worth spending."""
        return self.tier(sight) != "miss" and self._lost_target(sight) is not None

    def _endings(self, sight: Sight) -> list[Option]:
        move = move_of(sight, self.rolled)
        if self.tier(sight) == "miss":
            endings = outcomes.added(sight, self, miss.endings(sight, self))
        elif self._is_idle(sight):
            let_go = Option("accept", "Let it go", self._let_go, "Nothing comes of it")
            endings = [let_go, *move.endings_without_target(sight, self)]
        else:
            endings = outcomes.added(sight, self, move.endings(sight, self))
        return [replace(o, run=partial(self._accept, o.run), style="primary") for o in endings]

    def _let_go(self, play: Play, _: Document) -> None:
        character, target = play.state.characters[self.to], self._lost_target(play)
        play.say("{}’s roll comes to nothing, as {} is out of reach.", character, target)

    def _accept(self, ending: Run, play: Play, values: Document) -> None:
        ending(play, values)
        character, occasion = play.state.characters[self.to], self.occasion(play)
        character.last_total = self.throw.total
        note_move(play, character)
        trigger(play, character, "roll", occasion)
        for ally in allies_at_hand(play, character):
            if ally.last_total is not None and ally.last_total < self.throw.total:
                trigger(play, character, "outdo", replace(occasion, target=ally.id))
        trigger_allies(play, character, "ally_roll", occasion)

    def reactions(self, sight: Sight) -> Iterator[tuple[Character, Option]]:
        """What the roller and their allies can still do about this roll."""
        if self.tier(sight) == "full" or self._is_idle(sight):
            return
        roller, occasion = sight.state.characters[self.to], self.occasion(sight)
        for reaction in open_reactions(sight, AfterRoll, roller, occasion, self.using):
            effect = reaction.owned.effect
            if self.throw.fumbled and not (effect.reroll or effect.tier_up):
                continue
            parts = (
                "reroll" if effect.reroll else "",
                signed(effect.modifier) if effect.modifier else "",
                "a tier up" if effect.tier_up else "",
            )
            does = ", ".join(filter(None, parts))
            whose = "" if reaction.character is roller else f" ({reaction.character.name})"
            then = partial(self._react, effect, f"{reaction.owned.feature.name}{whose}: {does}")
            yield (
                reaction.character,
                reaction.option(sight, does, self.using, then, rolls=effect.reroll),
            )

    def _react(self, effect: AfterRoll, source: str, play: Play) -> None:
        self.sources.append(source)
        self.throw.modifier += effect.modifier
        if effect.reroll:
            self._reroll(play)
        if effect.tier_up:
            self._tier_up(play)
        total, tier = self.throw.total, self.tier(play)
        stands = play.say("The roll stands at {}.", total, outcome=outcome(tier))
        stands.leave_to_details(total, _in_full(tier))

    def _spends(self, sight: Sight, character: Character) -> Iterator[Option]:
        def spend(
            id: str, label: str, then: Callable[[Play], None], free: bool
        ) -> Iterator[Option]:
            listed = invokable(sight, character) if free else spendable(sight, character)
            aspects = aspect_choices(aspect for aspect in listed if aspect.id not in self.paid)
            if aspects:
                yield Option(
                    id,
                    f"{'Free invoke' if free else 'Plot Point'}: {label}",
                    partial(self._spend, label, then, free),
                    free_invoke_hint(sight)
                    if free
                    else f"You have {character.plot_points}. The Demon Lord gains 1 Doom",
                    [one_of("aspect", "Through which Aspect?", aspects)],
                    rolls=id == "reroll",
                    closes=False,
                )

        tier = self.tier(sight)
        if tier != "full" and self.tiers_bought < rulings_of(sight).most_tiers_bought:
            # The id names the tier that it buys, so a second tap cannot buy a second one.
            better = TIERS[TIERS.index(tier) + 1]
            label = f"make it a {TIER_NAMES[better].lower()}"
            yield from spend(f"invoke_{better}", label, self._tier_up, free=True)
            if character.plot_points:
                yield from spend(f"buy_{better}", label, self._tier_up, free=False)
        if character.plot_points and sight.state.house_rules.reroll_or_bonus:
            yield from spend("reroll", "reroll", self._reroll, free=False)
            if tier != "full" and not self.throw.fumbled:
                bonus = signed(content_of(sight.state).numbers.plot_point_bonus)
                yield from spend("bonus", bonus, self._add_bonus, free=False)

    def _spend(
        self, buys: str, then: Callable[[Play], None], free: bool, play: Play, values: Document
    ) -> None:
        aspect = play.state.aspects[values["aspect"]]
        character = play.state.characters[self.to]
        invoked = invoke(play, character, aspect, buys, free=free)
        self.paid.append(aspect.id)
        self.sources.append(f"The Aspect “{aspect.text}”: {buys}")
        then(play)
        total, result = self.throw.total, _in_full(self.tier(play))
        invoked.leave_untold(outcome(self.tier(play)))
        invoked.narrate("{} calls on “{}”.", character, aspect.text, total=total, outcome=result)

    def _tier_up(self, play: Play) -> None:
        self.tiers_bought = min(self.tiers_bought + 1, len(TIERS) - 1)

    def _reroll(self, play: Play) -> None:
        before, self.throw = self.throw, throw(self.throw.pool(), play.roll)
        self.announce(play, again=True)
        better = max(self.throw, before, key=lambda one: (not one.fumbled, one.total))
        if better is before and rulings_of(play).reroll_keeps_the_better:
            self.throw = before
            play.say("The earlier roll of {} was better, and stands.", before.total)

    def _add_bonus(self, play: Play) -> None:
        self.throw.modifier += content_of(play.state).numbers.plot_point_bonus
