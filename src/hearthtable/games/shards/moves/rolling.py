"""Rolling a move."""

from typing import Literal

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.dice.pool import throw
from hearthtable.games.shards.effects.costs import pay
from hearthtable.games.shards.effects.jewels import commit_shards
from hearthtable.games.shards.moves.basic import move_of
from hearthtable.games.shards.moves.drafts import (
    RollCommand,
    find_draft,
    mended,
    overlaid,
    target_is_lost,
)
from hearthtable.games.shards.moves.open_roll import OpenRoll
from hearthtable.games.shards.moves.plan import plan_roll
from hearthtable.games.shards.sheet.boons import change_text
from hearthtable.games.shards.sheet.records import RollOptions
from hearthtable.kernel.commands import Rolling
from hearthtable.kernel.refusal import Refusal


class Roll(RollCommand, Rolling):
    """Roll a move. The result stays open, as a question, until its player accepts it."""

    type: Literal["roll"] = "roll"

    def put_aside(self, play: Play) -> set[str]:
        if not self.draft:
            return set()
        draft = find_draft(play, self.draft)
        draft.options = overlaid(draft.options, self)
        return set(RollOptions.model_fields)

    def run(self, play: Play) -> None:
        state, options = play.state, RollOptions()
        character = state.characters[self.character]
        if self.draft:
            drafted = find_draft(play, self.draft).options
            if target_is_lost(play, character, self.move, overlaid(drafted, self).target):
                raise Refusal("bad_target", "Your target is no longer there. Pick another.")
            options = mended(play, character, self.move, drafted)
            del state.aside.drafts[play.actor.seat]
        options = overlaid(options, self)
        plan = plan_roll(play, character, self.move, options)
        if set(self.using) - {toggle.id for toggle in plan.toggles}:
            raise Refusal("bad_toggle", "One of those Stunts or bonuses does not fit this roll.")
        power = plan.occasion.power
        roll = OpenRoll(
            to=character.id,
            rolled=self.move,
            stat=plan.stat,
            target=options.target,
            power=power.model_copy() if power else None,
            throw=throw(plan.pool, play.roll),
            sources=[f"{part.name}: {change_text(part.change)}" for part in plan.applied],
            using=[part.id for part in plan.applied if part.id],
            purifying=any(part.change.purifying for part in plan.applied),
            extra_damage=sum(part.change.damage for part in plan.applied),
        )
        roll.announce(play)
        for part in plan.applied:
            if part.cost:
                pay(play, character, part.cost, part.id, options.condition, options.string)
            if part.spent:
                del character.boons[part.id]
        commit_shards(play, character)
        move_of(play, self.move).rolled(play, roll)
        play.ask(roll)
