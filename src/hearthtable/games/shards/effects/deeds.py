"""The gains that only an action or a move can have, since each needs a choice or a few words."""

from collections.abc import Sequence

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content.effects import Deed, GainHarm
from hearthtable.games.shards.effects.gains import Details, foe_blank, picked_foe, recipients
from hearthtable.games.shards.harm.blows import Blow
from hearthtable.games.shards.harm.damage import set_damage
from hearthtable.games.shards.harm.hits import hit
from hearthtable.games.shards.sheet.aspects import add_aspect
from hearthtable.games.shards.sheet.circumstances import (
    at_hand,
    conscious,
    foes_at_hand,
    incarnations_of,
    likely_foes,
    partner_of,
    usable_powers,
)
from hearthtable.games.shards.sheet.npcs import make_npc
from hearthtable.games.shards.sheet.people import Character, Npc, Person, Power
from hearthtable.games.shards.sheet.records import STORY, FreeInvoke
from hearthtable.games.shards.sheet.relationships import relate
from hearthtable.games.shards.sheet.rounds import come_to_blows
from hearthtable.games.shards.story.reveals import (
    FACT_NAMES,
    reveal_aspect,
    reveal_fact,
    say_of_aspect,
)
from hearthtable.games.shards.story.strings import strengthen
from hearthtable.kernel.events import ShownDie, counted
from hearthtable.kernel.offers import Blank, Choice, one_of
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import enter

_READABLE = {
    "threat": FACT_NAMES["threat"],
    "aspects": "Aspects",
    "conditions": FACT_NAMES["conditions"],
    "powers": FACT_NAMES["powers"],
}


def _spare_powers(sight: Sight, character: Character) -> dict[str, Power]:
    return {power.id: power for power in usable_powers(sight, character) if not power.for_scene}


def _minions(sight: Sight, character: Character) -> dict[str, Npc]:
    return {npc.id: npc for npc in incarnations_of(sight, character) if npc.taking_part}


def deed_obstacle(sight: Sight, character: Character, deed: Deed, source: str) -> str | None:
    if deed.gain == "incarnation" and not _spare_powers(sight, character):
        return f"{character.name} has no Power to give up."
    if deed.gain == "punish" and not _minions(sight, character):
        return f"{character.name} has no Incarnation."
    if deed.gain == "demand":
        partner = partner_of(sight, character, source)
        if partner is None or not conscious(sight, partner):
            return "That needs a chosen player character who is able to answer."
    return None


def deed_blanks(sight: Sight, character: Character, deed: Deed) -> list[Blank]:
    match deed.gain:
        case "harm" if deed.who == "them":
            return []
        case "harm":
            return [foe_blank(sight, character, foes_at_hand(sight))]
        case "new_aspect":
            return [Blank("text", "The new Aspect")]
        case "strengthen":
            return []
        case "insight":
            npcs = (p for p in at_hand(sight) if isinstance(p, Npc) and not p.hidden)
            standing = sight.choices(npc for npc in npcs if npc.taking_part)
            likely = next((npc.id for npc in likely_foes(sight, character)), None)
            facts = (Choice(fact, name) for fact, name in _READABLE.items())
            return [one_of("npc", "Whose?", standing, likely), one_of("fact", "What?", facts)]
        case "demand":
            return [Blank("text", "What do you demand?", required=False)]
        case "incarnation":
            powers = _spare_powers(sight, character).values()
            return [
                one_of(
                    "power", "Power to give up", (Choice(p.id, p.name, p.summary()) for p in powers)
                ),
                Blank("name", "Its name", "name"),
                Blank("text", "An Aspect that describes it", required=False),
            ]
        case "punish":
            return [one_of("npc", "Which?", sight.choices(_minions(sight, character).values()))]


def do_deed(
    play: Play, character: Character, deed: Deed, source: str, details: Details, them: str | None
) -> None:
    """A demand leads to a move, so it is left to the action that makes it."""
    others = recipients(play, character, deed, source, details, them)
    if isinstance(deed, GainHarm):
        for foe in others if deed.who == "them" else [picked_foe(play, details)]:
            _harm(play, character, deed, foe)
        return
    match deed.gain:
        case "new_aspect":
            _new_aspect(play, others, deed.amount, details.text)
        case "strengthen":
            for other in others:
                strengthen(play, character, other)
        case "insight":
            _read(play, play.find(play.state.npcs, details.npc or "", "NPC"), details)
        case "incarnation":
            _incarnate(play, character, details)
        case "punish":
            npc = play.find(_minions(play, character), details.npc or "", "Incarnation")
            set_damage(play, npc, npc.damage + deed.amount)


def _harm(play: Play, character: Character, harm: GainHarm, foe: Person) -> None:
    die = ShownDie(sides=harm.die, face=play.roll(harm.die, "Damage"))
    play.say("{} hits {} for {}.", character, foe, die.face, dice=[die])
    blow = Blow(amount=die.face, size=die.sides, purifying=harm.purifying, attacker=character.id)
    come_to_blows(play, character, foe)
    hit(play, foe, blow)


def _new_aspect(play: Play, takers: Sequence[Person], invokes: int, text: str) -> None:
    if not text:
        raise Refusal("no_text", "Write the new Aspect.")
    aspect = add_aspect(play, play.state.scene.id if play.state.scene else STORY, text)
    say_of_aspect(play, aspect, "A new Aspect")
    for taker in takers:
        if isinstance(taker, Character):
            aspect.invokes += [FreeInvoke(character=taker.id)] * invokes
            play.say("{} has {} of it.", taker, counted(invokes, "free invoke"))


def _read(play: Play, npc: Npc, details: Details) -> None:
    if npc.rank == "villain":
        raise Refusal("villain", play.tell("That does not work on {}.", npc))
    if details.fact not in _READABLE:
        raise Refusal("illegal_pick", f"That can show only: {', '.join(_READABLE.values())}.")
    if details.fact in npc.revealed:
        raise Refusal("no_change", play.tell("You already know that of {}.", npc))
    if details.fact != "aspects":
        reveal_fact(play, npc, details.fact)
        return
    play.revealed = True
    hidden = [
        aspect for aspect in play.state.aspects.values() if aspect.on == npc.id and aspect.hidden
    ]
    for aspect in hidden:
        reveal_aspect(play, aspect)
    if not hidden:
        play.say_of(npc, "{} has no hidden Aspect.", npc, kind="reveal").leave_untold()


def _incarnate(play: Play, maker: Character, details: Details) -> None:
    power = play.find(_spare_powers(play, maker), details.power or "", "Power to give up")
    name = details.name or power.name
    npc = make_npc(
        play,
        name,
        "incarnation",
        side="ally",
        threat=power.die,
        aspect=details.text,
        on_map=True,
        by_player=True,
    )
    npc.maker, power.incarnation = maker.id, npc.id
    play.say("{} gives up {}, and it becomes {}.", maker, power.name, npc, kind="character")
    relate(play, maker, npc, "Maker and Incarnation")
    enter(play, npc)
