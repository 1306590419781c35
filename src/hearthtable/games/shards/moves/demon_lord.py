"""Answers to a miss, which are our addition: the Demon Lord's moves, and a foe's own."""

from collections.abc import Iterator
from functools import partial

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import Change
from hearthtable.games.shards.content.schema import DemonLordMove
from hearthtable.games.shards.content.words import Consequence, Die, MoveId, in_sentences
from hearthtable.games.shards.harm.blows import Blow
from hearthtable.games.shards.harm.conditions import (
    condition_choices,
    free_conditions,
    mark_condition,
)
from hearthtable.games.shards.harm.hits import hit
from hearthtable.games.shards.sheet.aspects import add_aspect
from hearthtable.games.shards.sheet.boons import give_boon
from hearthtable.games.shards.sheet.circumstances import at_hand, foes_at_hand
from hearthtable.games.shards.sheet.npcs import row_of
from hearthtable.games.shards.sheet.people import Boon, Character, FoeMove, Npc
from hearthtable.games.shards.sheet.records import STORY
from hearthtable.games.shards.sheet.relationships import relationships_of
from hearthtable.games.shards.story.reveals import say_of_aspect
from hearthtable.games.shards.story.strings import strain, strengthen
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import ShownDie
from hearthtable.kernel.offers import Blank, one_of
from hearthtable.kernel.prompts import Option

GROUP = "Or a Demon Lord move"
FOE_MOVE_DIE: Die = 6
CONSEQUENCES: dict[Consequence, str] = {
    "harm": f"A hit of d{FOE_MOVE_DIE}",
    "setback": f"They take −d{FOE_MOVE_DIE} forward",
    "condition": "They mark a Condition",
    "strain": "Strains a Relationship",
    "string": "It gains a String on them",
    "aspect": "Becomes an Aspect of the scene",
}


def move_options(sight: Sight, character: Character, missed: MoveId) -> list[Option]:
    guide, options = content_of(sight.state).demon_lord, []
    for move in guide.moves if guide and character.taking_part else ():
        blanks = _blanks(sight, character, move.does)
        if _fillable(blanks) and missed in (move.moves or [missed]):
            run, rolls = partial(_make, move, character.id), move.does == "harm"
            id = f"move_{move.id}"
            options.append(Option(id, move.name, run, move.text, blanks, rolls=rolls, group=GROUP))
    return options


def foe_move_options(
    sight: Sight, character: Character, target: str | None, *, struck_back: bool
) -> Iterator[Option]:
    """A foe who has just struck back does no more harm, which would change the difficulty."""
    for npc in _menaces(sight, target) if character.taking_part else ():
        group = f"Or a move of {npc.group or npc.name}{' (hidden)' if npc.hidden else ''}"
        for number, move in enumerate(npc.moves, 1):
            given = move.does in ("string", "aspect")
            blanks = [] if given else _blanks(sight, character, move.does)
            harms = move.does == "harm"
            if _fillable(blanks) and _can_make(sight, npc, move) and not (harms and struck_back):
                run = partial(_make_own, npc.id, move, character.id)
                hint = in_sentences(move.text, CONSEQUENCES[move.does] if move.does else "")
                id = f"foe_{npc.id}_{number}"
                yield Option(id, move.name, run, hint, blanks, rolls=harms, group=group)


def _menaces(sight: Sight, target: str | None) -> list[Npc]:
    """Whom the roll was against, and then all in the scene but allies. One speaks for a group."""
    npcs = sight.state.npcs
    near = (p for p in at_hand(sight) if isinstance(p, Npc) and p.side != "ally")
    rows: dict[object, Npc] = {}
    for npc in [*([npcs[target]] if target in npcs else ()), *(near if sight.state.scene else ())]:
        if npc.moves and npc.taking_part:
            rows.setdefault(row_of(npc), npc)
    return [*rows.values()]


def _can_make(sight: Sight, npc: Npc, move: FoeMove) -> bool:
    if move.does == "aspect":
        here = _ground(sight), move.name
        return all((aspect.on, aspect.text) != here for aspect in sight.state.aspects.values())
    return not (move.does == "string" and npc.hidden)


def _ground(sight: Sight) -> str:
    return sight.state.scene.id if sight.state.scene else STORY


def _fillable(blanks: list[Blank]) -> bool:
    return all(blank.choices for blank in blanks if blank.kind == "one")


def _blanks(sight: Sight, character: Character, does: Consequence | None) -> list[Blank]:
    match does:
        case "condition":
            free = condition_choices(sight, free_conditions(sight, character))
            return [one_of("condition", "Condition to mark", free)]
        case "strain":
            ends = (r.other(character.id) for r in relationships_of(sight, character.id))
            known = (p for p in map(sight.state.person, ends) if p.taking_part and not p.is_hidden)
            return [one_of("who", "With whom?", sight.choices(known))]
        case "string":
            return [one_of("who", "Who?", sight.choices(foes_at_hand(sight)))]
        case "aspect":
            return [Blank("text", "The new Aspect")]
    return []


def _make(move: DemonLordMove, id: str, play: Play, values: Document) -> None:
    play.say("The Demon Lord makes a move: {}.", move.name, kind="move")
    _carry_out(play, id, move.does, move.die, values)


def _make_own(foe: str, move: FoeMove, id: str, play: Play, values: Document) -> None:
    play.say("{} makes a move: {}.", play.state.npcs[foe], move.name, kind="move")
    _carry_out(play, id, move.does, FOE_MOVE_DIE, {"who": foe, "text": move.name, **values})


def _carry_out(play: Play, id: str, does: Consequence | None, sides: Die, values: Document) -> None:
    state, character = play.state, play.state.characters[id]
    match does:
        case "harm":
            die = ShownDie(sides=sides, face=play.roll(sides, "Hazard"))
            play.say("{} is hit for {}.", character, die.face, dice=[die])
            hit(play, character, Blow(amount=die.face, size=die.sides))
        case "condition":
            mark_condition(play, character, values["condition"])
        case "strain":
            strain(play, character, state.person(values["who"]))
        case "string":
            strengthen(play, state.person(values["who"]), character)
        case "setback":
            setback = Boon(key="setback", name="Off Balance", change=Change(penalty=sides))
            give_boon(play, character, setback)
        case "aspect":
            aspect = add_aspect(play, _ground(play), values["text"], gm_written=True)
            say_of_aspect(play, aspect, "A new Aspect")
