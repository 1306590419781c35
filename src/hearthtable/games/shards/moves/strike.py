"""Strike With Conviction."""

from collections.abc import Iterator
from functools import partial

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import Content, content_of, rulings_of
from hearthtable.games.shards.content.effects import Change, Cost, DealSize, RollEffect
from hearthtable.games.shards.dice.pool import DamageDie
from hearthtable.games.shards.effects.costs import cost_blanks, cost_text, pay, shortfall
from hearthtable.games.shards.effects.gains import Details, foe_blank, picked_foe
from hearthtable.games.shards.harm.blows import Blow
from hearthtable.games.shards.harm.brink import would_fell
from hearthtable.games.shards.harm.damage import heal
from hearthtable.games.shards.harm.hits import hit
from hearthtable.games.shards.harm.surges import roll_surge, surge_hint
from hearthtable.games.shards.harm.threat import answer_strike
from hearthtable.games.shards.moves.move import Move
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.boons import change_text
from hearthtable.games.shards.sheet.circumstances import change_of, fits, foes_at_hand
from hearthtable.games.shards.sheet.features import OwnedEffect, effects_of
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.games.shards.sheet.rounds import come_to_blows
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.prompts import Option, Payoff


class Strike(Move):
    does = "strikes"
    toward = "at"
    trades_blows = True

    def endings(self, sight: Sight, roll: Result) -> list[Option]:
        def option(id: str, label: str, dealt: int, hint: str) -> Option:
            # The Demon Lord, accepting for a player, can type the foe's dice too.
            rolls = id == "breath" or (sight.is_gm and id != "avoid" and roll.target is not None)
            run, payoff = partial(_exchange, roll, id), Payoff(number=dealt, word="dealt")
            return Option(id, label, run, hint, rolls=rolls, payoff=payoff)

        rulings = rulings_of(sight)
        unless = (
            ", unless you fell them"
            if rulings.felling_blow_is_unanswered and roll.target in sight.state.npcs
            else ""
        )
        blow = f"You take their blow{unless}"
        damage, action = roll.damage(), roll.throw.result("action")
        if roll.tier(sight) == "partial":
            return [option("accept", "Trade blows", damage, blow)]
        surge = surge_hint(sight, sight.state.characters[roll.to], free=rulings.breath_is_free)
        return [
            option("avoid", "Avoid their blow", damage, "You take nothing"),
            option("true", "Strike true", damage + action, blow),
            option("breath", "Catch your breath", damage, f"{blow}. {surge}"),
        ]

    def endings_without_target(self, sight: Sight, roll: Result) -> list[Option]:
        def catch_breath(play: Play, _: Document) -> None:
            character = play.state.characters[roll.to]
            heal(play, character, _breath(play, character))

        character = sight.state.characters[roll.to]
        if roll.tier(sight) != "full" or not character.damage:
            return []
        hint = surge_hint(sight, character, free=rulings_of(sight).breath_is_free)
        return [Option("breath", "Catch your breath", catch_breath, hint, rolls=True)]

    def adjustments(self, sight: Sight, roll: Result) -> list[Option]:
        character = sight.state.characters[roll.to]
        if self.lost_target(sight, roll):
            return list(_new_aims(roll, sight, character))
        return list(_damage_options(roll, sight, character))

    def figures(self, content: Content) -> str:
        first = content.own.rulings.felling_blow_is_unanswered
        return "An NPC whom you bring to its limit does not hit back." if first else ""

    def rolled(self, play: Play, roll: Result) -> None:
        if npc := play.state.npcs.get(roll.target or ""):
            character = play.state.characters[roll.to]
            character.last_struck = npc.id
            come_to_blows(play, character, npc)


MOVE = Strike("strike")


def _exchange(roll: Result, choice: str, play: Play, _: Document) -> None:
    character = play.state.characters[roll.to]
    foe = play.state.person(roll.target) if roll.target else None
    more = roll.throw.result("action") if choice == "true" else 0
    blow = Blow(
        amount=roll.damage() + more,
        size=roll.damage(size=True) + more,
        purifying=roll.purifying,
        attacker=character.id,
    )
    how = {"true": " true", "avoid": " and gets clear"}.get(choice, "")
    struck = play.say(
        "{} strikes{}: {} damage to {}.", character, how, blow.amount, foe or "the foe"
    )
    struck.narrate("{} deals {}{}.", character, blow.amount, how if choice == "avoid" else "")
    first = rulings_of(play).felling_blow_is_unanswered
    silenced = first and isinstance(foe, Npc) and would_fell(play, foe, blow)
    if foe:
        hit(play, foe, blow)
    healing = _breath(play, character) if choice == "breath" else 0
    if silenced:
        heal(play, character, healing)
    elif choice != "avoid":
        answer_strike(play, foe, character, healing)


def _breath(play: Play, character: Character) -> int:
    return roll_surge(play, character, free=rulings_of(play).breath_is_free)


def _new_aims(roll: Result, sight: Sight, character: Character) -> Iterator[Option]:
    turnable = sight.state.scene and not rulings_of(sight).strike_cannot_be_turned
    if turnable and (foes := foes_at_hand(sight)):
        blanks, hint = [foe_blank(sight, character, foes)], "The dice stay as they fell"
        yield Option("aim", "Turn on another foe", partial(_aim, roll), hint, blanks, closes=False)


def _aim(roll: Result, play: Play, values: Document) -> None:
    character, foe = play.state.characters[roll.to], picked_foe(play, Details(**values))
    roll.target = character.last_struck = foe.id
    play.say("{} turns on {} instead.", character, foe)
    come_to_blows(play, character, foe)


def _damage_options(roll: Result, sight: Sight, character: Character) -> Iterator[Option]:
    for die in roll.throw.damage_dice():
        damage = roll.model_copy(update={"damage_die": die}).damage()
        if damage != roll.damage():
            label = f"Deal {damage} with the {die.title()} die instead"
            yield Option(f"deal_{die}", label, partial(_pick_die, roll, die), closes=False)
    content = content_of(sight.state)
    for sized in effects_of(content, character, DealSize):
        if roll.damage(size=True) > roll.damage():
            does = f"deal {roll.damage(size=True)}"
            yield from _late(roll, sight, sized, sized.effect.cost, does, None)
    for owned in effects_of(content, character, RollEffect):
        occasion, cost = roll.occasion(sight), owned.effect.cost
        if not (change := change_of(sight, character, owned.effect, occasion)):
            continue
        # An effect that only adds damage or purifies can be bought after the roll.
        late = change.model_copy(update={"damage": 0, "purifying": False}) == Change()
        if late and cost and fits(sight, character, owned.effect.when, occasion, owned.id):
            does = change_text(change).replace("purifies", "purify")
            yield from _late(roll, sight, owned, cost, does, change)


def _pick_die(roll: Result, die: DamageDie, play: Play, _: Document) -> None:
    roll.damage_die = die


def _late(
    roll: Result,
    sight: Sight,
    owned: OwnedEffect[DealSize] | OwnedEffect[RollEffect],
    cost: Cost,
    does: str,
    change: Change | None,
) -> Iterator[Option]:
    """Offer an effect that makes `change`, or without one has the damage die deal its size."""
    character, name = sight.state.characters[roll.to], owned.feature.name

    def use(play: Play, values: Document) -> None:
        play.say("{} uses {}.", character, name)
        pay(play, character, cost, owned.id, values.get("condition"), values.get("string"))
        roll.using.append(owned.id)
        roll.sources.append(f"{name}: {does}")
        roll.deals_size |= change is None
        roll.purifying |= bool(change and change.purifying)
        roll.extra_damage += change.damage if change else 0

    if owned.id not in roll.using and not shortfall(sight, character, cost, owned.id):
        blanks = cost_blanks(sight, character, cost)
        yield Option(owned.id, f"{name}: {does}", use, cost_text(cost), blanks, closes=False)
