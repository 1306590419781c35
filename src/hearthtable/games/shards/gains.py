"""Handing out what an action, a trigger or a death box gives."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.boons import give_boon
from hearthtable.games.shards.circumstances import Occasion, allies_of, fits, playbook_of
from hearthtable.games.shards.conditions import clear_condition, clearable
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import (
    Gain,
    GainAmount,
    GainBoon,
    GainCalm,
    GainInvokes,
    GainPower,
    GainSurge,
    GrantPowers,
    Moment,
    Trigger,
)
from hearthtable.games.shards.costs import gain_plot_points
from hearthtable.games.shards.damage import heal, set_damage
from hearthtable.games.shards.features import effects_of
from hearthtable.games.shards.people import MOST_BARRIER, Boon, Character, Power
from hearthtable.games.shards.records import FreeInvoke
from hearthtable.games.shards.relationships import relate, set_strings
from hearthtable.games.shards.surges import offer_surge, roll_surge
from hearthtable.games.shards.words import MOST, ConditionId, Fact, Tag, counted
from hearthtable.games.shards.xp import mark_xp
from hearthtable.kernel.model import Id, Model, Name, OptionalLine
from hearthtable.kernel.refusal import Refusal


class Details(Model):
    """What a player says when using something. Each cost and gain reads the parts that it needs."""

    condition: ConditionId | None = Field(None, description="The Condition to mark as the cost.")
    string: Id | None = Field(None, description="On whom to spend a String as the cost.")
    ally: Id | None = None
    company: list[Id] = Field(default_factory=list, max_length=200)
    clear: list[ConditionId] = Field(default_factory=list, max_length=4)
    npc: Id | None = None
    fact: Fact | Literal["aspects"] = "threat"
    power: Id | None = None
    name: Name | None = None
    text: OptionalLine = ""


def _recipients(
    play: Play, character: Character, gain: Gain, source: str, details: Details
) -> list[Character]:
    allies = {ally.id: ally for ally in allies_of(play, character)}
    match gain.who:
        case "self":
            return [character]
        case "ally":
            return [play.find(allies, details.ally or "", "ally")]
        case "company":
            others = (id for id in dict.fromkeys(details.company) if id != character.id)
            return [character, *(play.find(allies, id, "ally") for id in others)]
        case "partner":
            partner = partner_of(play, character, source)
            return [partner] if partner else []
        case "allies":
            everyone = play.state.characters.values()
            return [c for c in everyone if c.in_play and c.id != character.id]


def partner_of(sight: Sight, character: Character, source: str) -> Character | None:
    """The partner picked for this effect's own Ability or Stunt, or else for any other."""
    ids = [character.partners.get(source.partition(".")[0]), *character.partners.values()]
    partner = next((sight.state.characters[id] for id in ids if id), None)
    return partner if partner and partner.in_play else None


def hand_out(
    play: Play,
    giver: Character,
    gains: Iterable[Gain],
    source: str,
    name: str,
    details: Details | None = None,
) -> None:
    """`source` and `name` say where the gains come from. Without `details`, nobody was asked."""
    said = details or Details()
    for place, gain in enumerate(gains, 1):
        for taker in _recipients(play, giver, gain, source, said):
            own = details is not None and taker is giver
            match gain:
                case GainAmount():
                    _amount(play, giver, taker, gain, source, name)
                case GainSurge() if own:
                    heal(play, taker, roll_surge(play, taker, free=gain.free))
                case GainSurge():
                    offer_surge(play, taker, free=gain.free)
                case GainCalm():
                    _calm(play, taker, gain, said.clear if own else [])
                case GainInvokes():
                    _invokes(play, giver, taker, gain)
                case GainBoon():
                    title = name if taker is giver else f"{giver.name}’s {name}"
                    give_boon(
                        play, taker, _boon(gain, f"{source}.{place}", title), stacks=gain.stacks
                    )
                case GainPower():
                    _scene_power(play, taker, gain, said)


def _boon(gain: GainBoon, key: str, name: str) -> Boon:
    return Boon(
        key=key,
        name=name,
        change=gain.change,
        when=gain.when,
        until=gain.until,
        bars=gain.bars,
        end_cost=gain.end_cost,
    )


def _amount(
    play: Play, giver: Character, taker: Character, gain: GainAmount, source: str, name: str
) -> None:
    match gain.gain:
        case "plot_points":
            gain_plot_points(play, taker, gain.amount, name)
        case "xp":
            mark_xp(play, taker, gain.amount)
        case "healing":
            heal(play, taker, gain.amount)
        case "damage":
            play.say("{} takes {} damage ({}).", taker, gain.amount, name)
            set_damage(play, taker, taker.damage + gain.amount)
        case "hold":
            feature = source.partition(".")[0]
            taker.holds[feature] = min(taker.holds.get(feature, 0) + gain.amount, MOST)
            play.say("{} holds {} for {}.", taker, taker.holds[feature], name)
        case "barrier":
            old, taker.barrier = taker.barrier, min(taker.barrier + gain.amount, MOST_BARRIER)
            play.say("{}: Barrier {} → {}.", taker, old, taker.barrier)
        case "string" if taker is not giver:
            line = relate(play, giver, taker)
            set_strings(play, line, giver, line.strings[giver.id] + gain.amount)


def _calm(play: Play, character: Character, gain: GainCalm, picked: list[ConditionId]) -> None:
    marked = clearable(character)
    if len(set(picked)) > gain.amount or not set(picked) <= set(marked):
        most = counted(gain.amount, "Condition")
        raise Refusal("illegal_pick", f"Pick up to {most}, of those that can be cleared.")
    for id in dict.fromkeys(picked or marked[: gain.amount]):
        clear_condition(play, character, id)


def _invokes(play: Play, giver: Character, taker: Character, gain: GainInvokes) -> None:
    for aspect in play.state.aspects.values():
        if (aspect.on, aspect.key) == (giver.id, gain.aspect):
            aspect.invokes += [FreeInvoke(character=taker.id, for_session=True)] * gain.amount
            tell = play.whisper if aspect.hidden else play.say
            tell("{} has {} of “{}”.", taker, counted(gain.amount, "free invoke"), aspect.text)


def _innate_tag(sight: Sight, character: Character) -> Tag:
    own = {ability.id for ability in playbook_of(sight, character).abilities}
    grants = effects_of(content_of(sight.state), character, GrantPowers)
    powers = (power for had in grants if had.feature.id in own for power in had.effect.powers)
    return next((power.tag for power in powers if power.origin == "innate"), "replace")


def _scene_power(play: Play, character: Character, gain: GainPower, details: Details) -> None:
    power = Power(
        id=play.new_id("p"),
        name=details.name or "Forbidden Power",
        text=details.text,
        die=gain.die,
        tag=_innate_tag(play, character),
        for_scene=True,
    )
    character.powers[power.id] = power
    play.say("{} unleashes {} ({}) for the scene.", character, power.name, power.summary())


def trigger(
    play: Play, character: Character, moment: Moment, occasion: Occasion | None = None
) -> None:
    if not character.in_play:
        return
    for had in effects_of(content_of(play.state), character, Trigger):
        effect = had.effect
        if effect.on != moment or had.id in character.used:
            continue
        if fits(play, character, effect.when, occasion or Occasion()):
            if effect.once_per:
                character.used[had.id] = effect.once_per
            hand_out(play, character, effect.gains, had.id, had.feature.name)
