"""A roll being put together. It is in the aside, so it spends nothing and is outside undo."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content.words import STATS, MoveId
from hearthtable.games.shards.moves.basic import move_of
from hearthtable.games.shards.sheet.circumstances import usable_powers
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import Draft, RollOptions
from hearthtable.kernel.commands import CharacterCommand, SeatCommand
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.refusal import Refusal


def find_draft(sight: Sight, id: str) -> Draft:
    draft = sight.state.aside.drafts.get(sight.actor.seat)
    if draft is None or draft.id != id:
        raise Refusal("stale_draft", "That roll has already been made or put away.")
    return draft


def overlaid(base: RollOptions, given: RollOptions) -> RollOptions:
    """`base`, with each option that was sent in `given`."""
    sent = given.model_fields_set & RollOptions.model_fields.keys()
    return base.model_copy(update={name: getattr(given, name) for name in sent})


def target_is_lost(sight: Sight, character: Character, move: MoveId, target: str | None) -> bool:
    return target is not None and all(
        p.id != target for p in move_of(sight, move).targets(sight, character)
    )


def mended(sight: Sight, character: Character, move: MoveId, options: RollOptions) -> RollOptions:
    """A draft's options without those that play has since ruled out, so that it has a plan."""
    target = None if target_is_lost(sight, character, move, options.target) else options.target
    if target is None and move_of(sight, move).needs_ally:
        target = move_of(sight, move).default_target(sight, character)
    powers = [power.id for power in usable_powers(sight, character)]
    own_stat = move_of(sight, move).rule(sight).stat
    return options.model_copy(
        update={
            "stat": own_stat or options.stat or max(STATS, key=character.stats.__getitem__),
            "target": target,
            "power": options.power if options.power in powers else None,
        }
    )


class DraftRoll(CharacterCommand):
    """Start putting a roll together, to see its pool and odds."""

    type: Literal["draft_roll"] = "draft_roll"
    move: MoveId

    def check(self, sight: Sight) -> None:
        move_of(sight, self.move).check(sight, sight.state.characters[self.character])

    def run(self, play: Play) -> None:
        move_of(play, self.move).open_draft(play, play.state.characters[self.character])


class RollCommand(CharacterCommand, RollOptions):
    """A move with its options. Those left out are taken from the draft, if one is named."""

    move: MoveId
    draft: Id | None = Field(None, description="Your draft of this roll. It is rolled only once.")

    def check(self, sight: Sight) -> None:
        if self.draft:
            draft = find_draft(sight, self.draft)
            if (draft.character, draft.move) != (self.character, self.move):
                raise Refusal("stale_draft", "That draft is of another roll.")
        move_of(sight, self.move).check(sight, sight.state.characters[self.character])


class AdjustDraft(RollCommand):
    """Change the options of the roll that you are putting together."""

    type: Literal["adjust_draft"] = "adjust_draft"
    draft: Id

    def run(self, play: Play) -> None:
        draft = find_draft(play, self.draft)
        draft.options = overlaid(draft.options, self)


class CancelDraft(SeatCommand):
    """Put away the roll that you were putting together."""

    type: Literal["cancel_draft"] = "cancel_draft"
    while_paused = True

    def run(self, play: Play) -> None:
        play.state.aside.drafts.pop(play.actor.seat, None)
