"""Handing out what an action, a trigger or a death box gives."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import (
    Gain,
    GainAmount,
    GainBoon,
    GainCalm,
    GainHold,
    GainInvokes,
    GainPlain,
    GainPower,
    GainSurge,
    GrantPowers,
    Moment,
    Trigger,
)
from hearthtable.games.shards.content.words import MOST, MOST_CONDITIONS, ConditionId, Fact, Tag
from hearthtable.games.shards.harm.calming import calm
from hearthtable.games.shards.harm.conditions import clear_condition, clearable
from hearthtable.games.shards.harm.damage import heal, set_damage
from hearthtable.games.shards.harm.surges import offer_surge, roll_surge
from hearthtable.games.shards.sheet.boons import give_boon, has_boon
from hearthtable.games.shards.sheet.circumstances import (
    Occasion,
    allies_at_hand,
    allies_of,
    fits,
    foes_at_hand,
    likely_foes,
    playbook_of,
)
from hearthtable.games.shards.sheet.features import OwnedEffect, effects_of, partners_of
from hearthtable.games.shards.sheet.limits import capped
from hearthtable.games.shards.sheet.people import (
    MOST_BARRIER,
    MOST_POWERS,
    Boon,
    Character,
    Npc,
    Person,
    Power,
)
from hearthtable.games.shards.sheet.records import MOST_INVOKES, FreeInvoke
from hearthtable.games.shards.sheet.relationships import relate, set_strings
from hearthtable.games.shards.sheet.xp import mark_xp
from hearthtable.games.shards.story.plot_points import gain_doom, gain_plot_points
from hearthtable.kernel.documents.model import Id, Model, Name, OptionalShortText
from hearthtable.kernel.events import counted
from hearthtable.kernel.offers import Blank, Choice, one_of
from hearthtable.kernel.refusal import Refusal

# The source of what a death box gives.
DEATH_BOX = "death-box"


class Details(Model):
    """What a player says when using something. Each cost and gain reads the parts that it needs."""

    condition: ConditionId | None = Field(None, description="The Condition to mark as the cost.")
    string: Id | None = Field(None, description="On whom to spend a String as the cost.")
    ally: Id | None = None
    company: list[Id] = Field(default_factory=list, max_length=200)
    clear: list[ConditionId] = Field(default_factory=list, max_length=MOST_CONDITIONS)
    npc: Id | None = None
    fact: Fact | Literal["aspects"] = "threat"
    power: Id | None = None
    name: Name | None = None
    text: OptionalShortText = ""


def recipients(
    sight: Sight,
    character: Character,
    gain: Gain,
    source: str,
    details: Details,
    them: str | None = None,
) -> Sequence[Person]:
    allies = {ally.id: ally for ally in allies_of(sight, character)}
    if source == DEATH_BOX:
        # It comes once in a life, so it is not lost on a player who misses that evening.
        living = sight.state.characters.values()
        allies = {c.id: c for c in living if c.in_play and c.id != character.id}
    match gain.who:
        case "self":
            return [character]
        case "ally":
            return [sight.find(allies, details.ally or "", "ally")]
        case "company":
            others = (id for id in dict.fromkeys(details.company) if id != character.id)
            return [character, *(sight.find(allies, id, "ally") for id in others)]
        case "partner":
            picked = partners_of(content_of(sight.state), character, source)
            return [allies[id] for id in picked if id in allies][:1]
        case "allies":
            return list(allies.values())
        case "foe":
            return [picked_foe(sight, details)]
        case "them":
            met = [sight.state.person(them)] if them else []
            return [person for person in met if person.taking_part and not person.is_hidden]


def foe_blank(sight: Sight, character: Character, foes: Sequence[Npc]) -> Blank:
    """It starts on the likeliest of `foes`, or on nobody if they all seem to be friends."""
    likely = next((npc.id for npc in likely_foes(sight, character) if npc in foes), None)
    nobody = [Choice(None, "Pick someone")] if foes and not likely else []
    return one_of("npc", "Whom?", [*nobody, *sight.choices(foes)], likely)


def picked_foe(sight: Sight, details: Details) -> Npc:
    if details.npc is None:
        raise Refusal("pick_foe", "Pick whom to use it on.")
    return sight.find({npc.id: npc for npc in foes_at_hand(sight)}, details.npc, "foe")


def is_futile(giver: Character, taker: Person, gain: Gain, key: str) -> bool:
    """Whether a gain would change nothing. `key` is its effect's id with its place in that."""
    if gain.gain == "quarry":
        return giver.quarry == taker.id
    if gain.gain in ("healing", "surge"):
        return not taker.damage
    if not isinstance(taker, Character):
        return False
    match gain:
        case GainBoon():
            return not gain.stacks and has_boon(taker, key)
        case GainCalm():
            return not clearable(taker)
        case GainHold():
            return taker.holds.get(key.partition(".")[0], 0) >= (gain.up_to or MOST)
        case GainPlain(gain="repair_armor"):
            return not taker.armor_trashed
    return gain.gain == "barrier" and taker.barrier >= MOST_BARRIER


def hand_out(
    play: Play,
    giver: Character,
    gains: Iterable[Gain],
    source: str,
    name: str,
    details: Details | None = None,
    them: str | None = None,
) -> None:
    """`source` and `name` say where the gains come from. Without `details`, nobody was asked."""
    for place, gain in enumerate(gains, 1):
        for taker in recipients(play, giver, gain, source, details or Details(), them):
            if isinstance(gain, GainAmount):
                _amount(play, giver, taker, gain, name)
            elif isinstance(taker, Character):
                asked = details if taker is giver else None
                _give(play, giver, taker, gain, f"{source}.{place}", name, asked)
            elif gain.gain == "quarry":
                giver.quarry = taker.id
                play.say("{} is now {}’s quarry.", taker, giver)


def _give(
    play: Play,
    giver: Character,
    taker: Character,
    gain: Gain,
    key: str,
    name: str,
    details: Details | None,
) -> None:
    feature = key.partition(".")[0]
    title = name if taker is giver else f"{giver.name}’s {name}"
    match gain:
        case GainHold():
            held = taker.holds.get(feature, 0)
            wanted = min(held + gain.amount, gain.up_to or held + gain.amount)
            if wanted > held:
                taker.holds[feature] = capped(play, taker, wanted, "hold")
                play.say("{} holds {} for {}.", taker, taker.holds[feature], name)
        case GainPlain(gain="lose_hold") if taker.holds.pop(feature, 0):
            play.say("{} loses all hold for {}.", taker, name)
        case GainPlain(gain="repair_armor") if taker.armor_trashed:
            taker.armor_trashed = False
            play.say("{}’s Armor is repaired.", taker)
        case GainSurge() if details:
            heal(play, taker, roll_surge(play, taker, free=gain.free))
        case GainSurge():
            offer_surge(play, taker, free=gain.free)
        case GainCalm():
            _calm(play, taker, gain, details.clear if details else [], title)
        case GainInvokes():
            _invokes(play, giver, taker, gain)
        case GainBoon():
            give_boon(play, taker, _boon(gain, key, title), stacks=gain.stacks)
        case GainPower():
            _scene_power(play, taker, gain, details or Details())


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


def _amount(play: Play, giver: Character, taker: Person, gain: GainAmount, name: str) -> None:
    match gain.gain, taker:
        case "plot_points", Character() as character:
            gain_plot_points(play, character, gain.amount, name)
        case "xp", Character() as character:
            mark_xp(play, character, gain.amount)
        case "healing", _:
            heal(play, taker, gain.amount)
        case "damage", _:
            # Whether an NPC falls betrays its limit, so a player cannot take it back.
            play.revealed |= isinstance(taker, Npc)
            play.say("{} takes {} damage ({}).", taker, gain.amount, name)
            set_damage(play, taker, taker.damage + gain.amount)
        case "barrier", Character():
            old, taker.barrier = taker.barrier, min(taker.barrier + gain.amount, MOST_BARRIER)
            play.say("{}: Barrier {} → {}.", taker, old, taker.barrier)
        case "string", _ if taker is not giver:
            relationship = relate(play, giver, taker)
            set_strings(play, relationship, giver, relationship.strings[giver.id] + gain.amount)
        case "doom", _:
            gain_doom(play, gain.amount, name)
        case "weaken", Npc() as npc:
            npc.weakened = capped(play, npc, npc.weakened + gain.amount, "steps down")
            steps = counted(npc.weakened, "step")
            play.say("{}’s Threat is {} down for the scene ({}).", npc, steps, name)


def _calm(
    play: Play, character: Character, gain: GainCalm, picked: list[ConditionId], source: str
) -> None:
    marked = clearable(character)
    if len(set(picked)) > gain.amount or not set(picked) <= set(marked):
        most = counted(gain.amount, "Condition")
        raise Refusal("illegal_pick", f"Pick up to {most}, of those that can be cleared.")
    for id in dict.fromkeys(picked):
        clear_condition(play, character, id)
    if not picked:
        calm(play, character, gain.amount, source)


def _invokes(play: Play, giver: Character, taker: Character, gain: GainInvokes) -> None:
    for aspect in play.state.aspects.values():
        if (aspect.on, aspect.key) == (giver.id, gain.aspect):
            before, things = len(aspect.invokes), "free invokes of an Aspect"
            more = capped(play, taker, before + gain.amount, things, MOST_INVOKES) - before
            aspect.invokes += [FreeInvoke(character=taker.id, for_session=True)] * more
            tell = play.whisper if aspect.hidden else play.say
            tell("{} has {} of “{}”.", taker, counted(more, "free invoke"), aspect.text)


def _innate_tag(sight: Sight, character: Character) -> Tag:
    own = {ability.id for ability in playbook_of(sight, character).abilities}
    grants = effects_of(content_of(sight.state), character, GrantPowers)
    powers = (power for owned in grants if owned.feature.id in own for power in owned.effect.powers)
    return next((power.tag for power in powers if power.origin == "innate"), "replace")


def _scene_power(play: Play, character: Character, gain: GainPower, details: Details) -> None:
    wanted = len(character.powers) + 1
    if capped(play, character, wanted, "Powers", MOST_POWERS) < wanted:
        return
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
    if not character.taking_part:
        return
    occasion = occasion or Occasion()
    for owned in effects_of(content_of(play.state), character, Trigger):
        effect = owned.effect
        if effect.on != moment or owned.id in character.used:
            continue
        if not fits(play, character, effect.when, occasion, owned.id):
            continue
        if effect.once_per:
            if _would_be_wasted(play, character, owned, occasion.target):
                continue
            character.used[owned.id] = effect.once_per
        hand_out(play, character, effect.gains, owned.id, owned.feature.name, them=occasion.target)


def _would_be_wasted(
    sight: Sight, giver: Character, owned: OwnedEffect[Trigger], them: str | None
) -> bool:
    return all(
        is_futile(giver, taker, gain, f"{owned.id}.{place}")
        for place, gain in enumerate(owned.effect.gains, 1)
        for taker in recipients(sight, giver, gain, owned.id, Details(), them)
    )


def trigger_allies(play: Play, character: Character, moment: Moment, occasion: Occasion) -> None:
    """Tell those who saw it what has happened to a character, who is "them" to each."""
    for ally in allies_at_hand(play, character):
        trigger(play, ally, moment, replace(occasion, target=character.id))
