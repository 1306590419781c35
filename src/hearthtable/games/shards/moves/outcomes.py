"""What a move's rule adds to an accepted roll: its words, what it gives, and its choices."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import Gain, is_picked
from hearthtable.games.shards.content.moves import MOST_CHOICES, MoveRule
from hearthtable.games.shards.content.words import DOES_NOT_FIT, MoveId, Tier, in_sentences, spelled
from hearthtable.games.shards.effects.gains import Details, hand_out
from hearthtable.games.shards.effects.giving import Giving
from hearthtable.games.shards.effects.wording import gains_text
from hearthtable.games.shards.moves.basic import move_of
from hearthtable.games.shards.moves.move import FollowUp
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.repertoire import as_it_came, rule_of
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.prompts import Option

_SAID: dict[Tier, str] = {"miss": "misses", "partial": "partly succeeds", "full": "succeeds"}


def own_words(sight: Sight, roll: Result) -> str:
    """Those for the roll's tier, unless they are the draft's, which the answers already tell."""
    tier, was = roll.tier(sight), as_it_came(roll.rolled)
    words = rule_of(sight, roll.rolled).words(tier)
    return "" if was and words == was.words(tier) else words


def _them(sight: Sight, move: MoveId, target: str | None) -> str | None:
    """The roll's target, while they are within reach and in sight."""
    if target is None or sight.state.person(target).is_hidden:
        return None
    return target if move_of(sight, move).reaches(sight, target) else None


def _to_be_had(gains: Sequence[Gain], them: str | None) -> list[Gain]:
    return [gain for gain in gains if them or gain.who != "them"]


def added(sight: Sight, roll: Result, endings: list[Option]) -> list[Option]:
    """The ways to accept a roll, each with all that its rule adds."""
    rule = rule_of(sight, roll.rolled)
    if rule is as_it_came(roll.rolled):
        return endings
    tier, them = roll.tier(sight), _them(sight, roll.rolled, roll.target)
    given = gains_text(content_of(sight.state), _to_be_had(rule.gains(tier), them))
    picks = f"You pick {spelled(rule.picks(tier))}" if rule.picks(tier) else ""
    return [
        replace(o, run=partial(_accept, roll, o.run), hint=in_sentences(o.hint, given, picks))
        for o in endings
    ]


def _accept(
    roll: Result, ending: Callable[[Play, Document], object], play: Play, values: Document
) -> None:
    rule, tier = rule_of(play, roll.rolled), roll.tier(play)
    character, gains = play.state.characters[roll.to], rule.gains(tier)
    if words := own_words(play, roll):
        play.say("{} {}: {}", character, _SAID[tier], words, kind="move").narrate("{}", words)
    ending(play, values)
    about: Document = {"to": roll.to, "rolled": roll.rolled, "tier": tier, "target": roll.target}
    unasked = (gain for gain in gains if not is_picked(gain))
    them = _them(play, roll.rolled, roll.target)
    hand_out(play, character, unasked, _source(roll.rolled, tier), rule.name, them=them)
    if any(map(is_picked, _to_be_had(gains, them))):
        play.ask(Taking(**about))
    if rule.picks(tier):
        play.ask(Choosing(**about))


def _source(move: MoveId, part: str | int) -> str:
    """No Ability or Stunt has a colon in its id, so their boons and a move's never meet."""
    return f"move:{move}.{part}"


class Outcome(FollowUp):
    """A question that reads its move's rule, which cannot change while it is open."""

    to: Id
    rolled: MoveId
    tier: Tier
    target: Id | None = None

    public = True
    stands_alone = True
    ends_with_adventure = True

    def involves(self) -> set[str]:
        return {self.to, self.target or self.to}

    def has_lost_someone(self, sight: Sight) -> bool:
        return not sight.state.characters[self.to].taking_part

    def faults(self, state: State) -> Iterator[str]:
        if self.rolled not in content_of(state).rules.moves or self.target == self.to:
            yield DOES_NOT_FIT

    def rule(self, sight: Sight) -> MoveRule:
        return rule_of(sight, self.rolled)

    def giving(self, sight: Sight, gains: Sequence[Gain], part: str | int) -> Giving:
        return Giving(gains, _source(self.rolled, part), _them(sight, self.rolled, self.target))

    def can_give(self, sight: Sight, giving: Giving) -> bool:
        character = sight.state.characters[self.to]
        asked = (blank for blank in giving.blanks(sight, character) if blank.kind == "one")
        return all(blank.choices for blank in asked) and not giving.obstacle(sight, character)

    def option(
        self,
        sight: Sight,
        id: str,
        label: str,
        giving: Giving,
        run: Callable[[Play, Document], None],
    ) -> Iterator[Option]:
        """None, if there is nobody to give it to."""
        if self.can_give(sight, giving):
            blanks = giving.blanks(sight, sight.state.characters[self.to])
            hint = gains_text(content_of(sight.state), _to_be_had(giving.gains, giving.them))
            yield Option(id, label, run, hint, blanks, rolls=giving.rolls)

    def give(self, giving: Giving, play: Play, values: Document) -> None:
        character = play.state.characters[self.to]
        giving.carry_out(play, character, self.rule(play).name, Details(**values))

    def go_without(self, label: str) -> Option:
        """The player can always say no to what they would have to aim, so never gets stuck."""
        return Option("pass", label, lambda play, _: None)


class Taking(Outcome):
    """Those of a tier's gains for which the player has to pick someone, or say something."""

    kind: Literal["taking"] = "taking"

    def title(self, sight: Sight) -> str:
        name, rule = sight.state.characters[self.to].name, self.rule(sight)
        return f"{name} takes what {rule.name} gives."

    def options(self, sight: Sight) -> list[Option]:
        """A gain that nobody can have does not hold back the others."""
        of = partial(self.giving, sight, part=f"{self.tier}-picked")
        picked = filter(is_picked, self.rule(sight).gains(self.tier))
        giving = of([gain for gain in picked if self.can_give(sight, of([gain]))])
        take = [*self.option(sight, "take", "Take it", giving, partial(self.give, giving))]
        without = self.go_without("Go without")
        if not (giving.gains and take):
            return [replace(without, hint="Nobody here could use it now")]
        return [replace(take[0], style="primary"), without]


class Choosing(Outcome):
    kind: Literal["choosing"] = "choosing"
    # The places in the move's list of those that are picked already, from 1.
    picked: list[int] = Field(default_factory=list, max_length=MOST_CHOICES)

    def _left(self, sight: Sight) -> int:
        return self.rule(sight).picks(self.tier) - len(self.picked)

    def title(self, sight: Sight) -> str:
        name, more = sight.state.characters[self.to].name, " more" if self.picked else ""
        return f"{self.rule(sight).name}: {name} picks {spelled(max(self._left(sight), 1))}{more}."

    def options(self, sight: Sight) -> list[Option]:
        options, sure = [], False
        for place, choice in enumerate(self.rule(sight).choices, 1):
            if place not in self.picked:
                giving = self.giving(sight, choice.gains, place)
                run = partial(self._pick, place, choice.text, giving)
                for option in self.option(sight, f"pick_{place}", choice.text, giving, run):
                    options.append(option)
                    sure |= not any(map(is_picked, choice.gains))
        return options if sure else [*options, self.go_without("None of these")]

    def _pick(self, place: int, text: str, giving: Giving, play: Play, values: Document) -> None:
        play.say("{} picks: {}", play.state.characters[self.to], text, kind="move")
        self.give(giving, play, values)
        if self._left(play) > 1:
            play.ask(self.model_copy(update={"picked": [*self.picked, place]}))
