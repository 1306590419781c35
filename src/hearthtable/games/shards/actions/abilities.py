"""Using an Ability or a Stunt outside a roll."""

from typing import Literal

from hearthtable.games.shards.actions.demands import make_demand
from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.effects import (
    Action,
    GainBoon,
)
from hearthtable.games.shards.content.words import ConditionId, Key, in_sentences
from hearthtable.games.shards.effects.costs import cost_blanks, cost_text, pay, shortfall
from hearthtable.games.shards.effects.gains import Details
from hearthtable.games.shards.effects.giving import Giving
from hearthtable.games.shards.sheet.boons import require_room_for_boon
from hearthtable.games.shards.sheet.circumstances import (
    allies_of,
    holds,
    partner_of,
    phrase,
    require_able,
)
from hearthtable.games.shards.sheet.features import OwnedEffect, effects_of, partner_picks
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.rounds import has_a_move, note_move
from hearthtable.kernel.commands import CharacterCommand, Rolling
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.offers import Offer, Style, offered, one_of
from hearthtable.kernel.refusal import Refusal


def _actions(sight: Sight, character: Character) -> dict[str, OwnedEffect[Action]]:
    return {owned.id: owned for owned in effects_of(content_of(sight.state), character, Action)}


def _obstacle(sight: Sight, character: Character, owned: OwnedEffect[Action]) -> str | None:
    action = owned.effect
    if action.during and not holds(sight, character, action.during, owned.id):
        return f"{character.name} can do that only {phrase(action.during)}."
    giving = Giving(action.gains, owned.id)
    if reason := giving.obstacle(sight, character):
        return reason
    selfish = all(gain.who == "self" for gain in action.gains)
    if selfish and giving.is_wasted_on(character, character, "self"):
        return f"That would do nothing for {character.name} now."
    return shortfall(sight, character, action.cost, owned.id)


def _gives_boon(action: Action, who: str) -> bool:
    return any(isinstance(gain, GainBoon) and gain.who == who for gain in action.gains)


class Use(CharacterCommand, Rolling, Details):
    """Use an action of an Ability or Stunt. The view lists each one's id and what it needs."""

    type: Literal["use"] = "use"
    action: Id

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        owned = sight.find(_actions(sight, character), self.action, "Ability or Stunt to use")
        require_able(sight, character)
        if reason := _obstacle(sight, character, owned):
            raise Refusal("cannot_use", reason)
        if _gives_boon(owned.effect, "self"):
            require_room_for_boon(character)

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        owned = _actions(play, character)[self.action]
        action, name = owned.effect, owned.feature.name
        giving = Giving(action.gains, owned.id)
        if self.ally and _gives_boon(action, "ally"):
            require_room_for_boon(play.find(play.state.characters, self.ally, "ally"))
        for who, id in (("ally", self.ally), ("foe", self.npc)):
            if id and giving.is_wasted_on(taker := play.find_person(id), character, who):
                raise Refusal("cannot_use", f"That would do nothing for {taker.name} now.")
        play.say("{} uses {}: {}.", character, name, action.label, kind="move")
        pay(play, character, action.cost, owned.id, self.condition, self.string)
        # An Ability's action has its own name, such as Hero's Potential. A Stunt is its action.
        title = action.label if owned.feature.id in character.abilities else name
        giving.carry_out(play, character, title, self)
        demands = (gain for gain in action.gains if gain.gain == "demand")
        for partner in filter(None, (partner_of(play, character, owned.id) for _ in demands)):
            make_demand(play, character, partner, self.text)
        if rulings_of(play).actions_take_the_move:
            note_move(play, character)


class EndBoon(CharacterCommand):
    """Pay to end something that lasts until you do, such as True Form."""

    type: Literal["end_boon"] = "end_boon"
    boon: Id
    condition: ConditionId | None = None
    string: Id | None = None

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        character.require_taking_part()
        boon = sight.find(character.boons, self.boon, "forward or ongoing")
        if boon.end_cost is None:
            raise Refusal("cannot_end", f"{boon.name} runs out by itself.")
        if reason := shortfall(sight, character, boon.end_cost, boon.key):
            raise Refusal("cannot_pay", reason)

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        boon = character.boons.pop(self.boon)
        play.say("{} ends {}.", character, boon.name, kind="move")
        if boon.end_cost:
            pay(play, character, boon.end_cost, boon.key, self.condition, self.string)


class PickPartner(CharacterCommand):
    """Pick the player character for an Ability or Stunt that has none. The GM can change it."""

    type: Literal["pick_partner"] = "pick_partner"
    feature: Key
    partner: Id

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        sight.find(_partnered(sight, character), self.feature, "Ability or Stunt with a partner")
        partner = sight.state.characters.get(character.partners.get(self.feature, ""))
        if partner and partner.in_play and not sight.is_gm:
            raise Refusal("picked", sight.tell("{} has already picked {}.", character, partner))

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        partner = play.find({c.id: c for c in allies_of(play, character)}, self.partner, "ally")
        character.partners[self.feature] = partner.id
        play.say(
            "{} picks {} for {}.", character, partner, _partnered(play, character)[self.feature]
        )


class SetBarrier(CharacterCommand):
    """Raise or lower your Barrier."""

    type: Literal["set_barrier"] = "set_barrier"
    up: bool

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        require_able(sight, character)
        if not character.barrier or character.barrier_up == self.up:
            raise Refusal("no_change", f"{character.name} has no Barrier to move that way.")

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        character.barrier_up = self.up
        play.say("{} {} their Barrier.", character, "raises" if self.up else "lowers")


def _partnered(sight: Sight, character: Character) -> dict[str, str]:
    picks = partner_picks(content_of(sight.state), character)
    return {key: feature.name for key, feature in picks.items()}


def action_offers(sight: Sight, character: Character) -> list[Offer]:
    """What the character's Abilities and Stunts let them do right now."""
    id, offers = character.id, []
    for owned in _actions(sight, character).values():
        action = owned.effect
        giving = Giving(action.gains, owned.id)
        blanks = giving.blanks(sight, character, cost_blanks(sight, character, action.cost))
        takes_it = rulings_of(sight).actions_take_the_move and has_a_move(sight, character)
        hint = in_sentences(cost_text(action.cost), "It is your move" if takes_it else "")
        offers.append(
            sight.offer(
                action.label,
                Use,
                *blanks,
                hint=hint,
                rolls=giving.rolls,
                character=id,
                action=owned.id,
            )
        )
    for boon in character.boons.values():
        if cost := boon.end_cost:
            costs, label = cost_blanks(sight, character, cost), f"End {boon.name}"
            offers.append(
                sight.offer(
                    label, EndBoon, *costs, hint=cost_text(cost), character=id, boon=boon.id
                )
            )
    for feature, name in _partnered(sight, character).items():
        who = one_of("partner", "Who?", sight.choices(allies_of(sight, character)))
        style: Style = "plain" if feature in character.partners else "primary"
        offers.append(
            sight.offer(
                f"Pick for {name}", PickPartner, who, style=style, character=id, feature=feature
            )
        )
    return offered(*offers)
