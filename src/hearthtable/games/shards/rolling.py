"""Rolling a move."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.boons import change_text
from hearthtable.games.shards.costs import pay
from hearthtable.games.shards.demands import Pressed
from hearthtable.games.shards.drafts import find_draft, mended, overlaid
from hearthtable.games.shards.jewels import commit_shards
from hearthtable.games.shards.open_roll import OpenRoll
from hearthtable.games.shards.plan import plan_roll, require_move
from hearthtable.games.shards.pool import throw
from hearthtable.games.shards.records import RollOptions
from hearthtable.games.shards.words import MoveId
from hearthtable.kernel.commands import CharacterCommand, Rolling
from hearthtable.kernel.model import Id
from hearthtable.kernel.refusal import Refusal


class Roll(CharacterCommand, Rolling, RollOptions):
    """Roll a move. The result stays open, as a question, until its player accepts it."""

    type: Literal["roll"] = "roll"
    move: MoveId
    draft: Id | None = Field(None, description="Rolls this draft, which can be done only once.")

    def check(self, sight: Sight) -> None:
        if self.draft:
            draft = find_draft(sight, self.draft)
            if (draft.character, draft.move) != (self.character, self.move):
                raise Refusal("stale_draft", "That draft is of another roll.")
        require_move(sight, sight.state.characters[self.character], self.move)

    def run(self, play: Play) -> None:
        state, options = play.state, RollOptions()
        character = state.characters[self.character]
        if self.draft:
            options = mended(play, character, self.move, find_draft(play, self.draft).options)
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
        if self.move == "pressure":
            owed = (p for p in state.prompts.values() if isinstance(p, Pressed))
            if pressed := next((p for p in owed if p.to == character.id), None):
                del state.prompts[pressed.id]
        play.ask(roll)
