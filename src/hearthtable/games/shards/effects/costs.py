"""What an Ability or a Stunt costs: Plot Points, Conditions, hold, Strings and the like."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.effects import Cost
from hearthtable.games.shards.content.words import ConditionId, in_sentences
from hearthtable.games.shards.harm.conditions import (
    condition_choices,
    free_conditions,
    mark_condition,
)
from hearthtable.games.shards.harm.damage import set_damage
from hearthtable.games.shards.harm.surges import surges_left
from hearthtable.games.shards.sheet.circumstances import partner_of
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.games.shards.sheet.records import Relationship
from hearthtable.games.shards.sheet.relationships import (
    between,
    relationships_of,
    sees_relationship,
)
from hearthtable.games.shards.story.plot_points import (
    gain_doom,
    gain_plot_points,
    spend_plot_points,
)
from hearthtable.games.shards.story.strings import spend_string, strain
from hearthtable.kernel.events import counted
from hearthtable.kernel.offers import Blank, one_of
from hearthtable.kernel.refusal import Refusal


def cost_text(cost: Cost) -> str:
    parts = (
        "a Condition" if cost.condition else "",
        counted(cost.plot_points, "Plot Point") if cost.plot_points else "",
        f"{cost.hold} hold" if cost.hold else "",
        counted(cost.surges, "Surge") if cost.surges else "",
        f"{cost.damage} damage" if cost.damage else "",
        "a String" if cost.string else "",
        "a strain on your bond" if cost.strain else "",
        f"{cost.barrier} Barrier" if cost.barrier else "",
        f"{cost.doom} Doom to the Demon Lord" if cost.doom else "",
    )
    price = " and ".join(filter(None, parts))
    limit = f"Once per {cost.once_per}" if cost.once_per else ""
    return in_sentences(price and f"Costs {price}", limit)


def _strung(sight: Sight, character: Character) -> dict[str, Relationship]:
    relationships = (r for r in relationships_of(sight, character.id) if r.strings[character.id])
    return {r.other(character.id): r for r in relationships if sees_relationship(sight, r)}


def _feature(source: str) -> str:
    return source.partition(".")[0]


def _strainable(sight: Sight, character: Character, source: str) -> Character | None:
    """A bond that is already tested has nothing left to pay with."""
    partner = partner_of(sight, character, source)
    relationship = between(sight, character.id, partner.id) if partner else None
    return None if relationship and relationship.tested else partner


def shortfall(sight: Sight, character: Character, cost: Cost, source: str) -> str | None:
    """Why a cost cannot be paid, if it cannot. `source` is the id of the effect that has it."""
    lacks = {
        "no Condition free to mark": cost.condition and not free_conditions(sight, character),
        "too few Plot Points": character.plot_points < cost.plot_points,
        "too little hold": character.holds.get(_feature(source), 0) < cost.hold,
        "that hold only once the next adventure starts": cost.hold
        and _feature(source) in sight.state.progress.downtime.get(character.id, ()),
        "too few Healing Surges": cost.surges and surges_left(sight, character) < cost.surges,
        "no String to spend": cost.string and not _strung(sight, character),
        "no untested bond to strain": cost.strain and not _strainable(sight, character, source),
        "too little Barrier": character.barrier < cost.barrier,
        f"already done that this {cost.once_per}": cost.once_per and source in character.used,
    }
    return next((f"{character.name} has {lack}." for lack, so in lacks.items() if so), None)


def cost_blanks(
    sight: Sight,
    character: Character,
    *costs: Cost,
    condition: str | None = None,
    string: str | None = None,
) -> list[Blank]:
    blanks = []
    if any(cost.condition for cost in costs):
        free = condition_choices(sight, free_conditions(sight, character))
        blanks.append(one_of("condition", "Condition to mark", free, condition))
    if any(cost.string for cost in costs):
        people: list[Person] = [sight.state.person(id) for id in _strung(sight, character)]
        blanks.append(one_of("string", "Spend a String on", sight.choices(people), string))
    return blanks


def pay(
    play: Play,
    character: Character,
    cost: Cost,
    source: str,
    condition: ConditionId | None = None,
    string: str | None = None,
) -> None:
    if reason := shortfall(play, character, cost, source):
        raise Refusal("cannot_pay", reason)
    if cost.condition:
        if condition is None:
            raise Refusal("pick_condition", "Say which Condition to mark.")
        mark_condition(play, character, condition)
        if cost.lasting:
            character.lasting.append(condition)
    if cost.string:
        relationship = _strung(play, character).get(string or "")
        if relationship is None:
            raise Refusal("no_string", f"Name someone on whom {character.name} has a String.")
        spend_string(play, relationship, character)
    _pay_unasked(play, character, cost, source)


def _pay_unasked(play: Play, character: Character, cost: Cost, source: str) -> None:
    if cost.plot_points and rulings_of(play).stunts_feed_no_doom:
        gain_plot_points(play, character, -cost.plot_points, "spent")
    elif cost.plot_points:
        spend_plot_points(play, character, cost.plot_points)
    if cost.hold:
        character.holds[_feature(source)] -= cost.hold
    if cost.strain and (partner := _strainable(play, character, source)):
        strain(play, character, partner)
    if cost.barrier:
        old, character.barrier = character.barrier, character.barrier - cost.barrier
        play.say("{}: Barrier {} → {}.", character, old, character.barrier)
    if cost.doom:
        gain_doom(play, cost.doom, character.name)
    character.surges_used += cost.surges
    set_damage(play, character, character.damage + cost.damage)
    if cost.once_per:
        character.used[source] = cost.once_per
