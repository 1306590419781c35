"""Mistakes in a table's own moves that have the right shape."""

from collections.abc import Iterator

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content import effects as fx
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.words import TIER_NAMES, TIERS, MoveId
from hearthtable.games.shards.homebrew.idle_effects import idle_gains
from hearthtable.games.shards.homebrew.mistakes import Findings, Place, quoted, suggestion, under
from hearthtable.games.shards.homebrew.playbook_checks import (
    gain_findings,
    named_moves,
    unknown_moves,
)
from hearthtable.games.shards.sheet.records import ONE_OFF
from hearthtable.games.shards.sheet.repertoire import as_it_came
from hearthtable.kernel.documents.model import folded
from hearthtable.kernel.events import counted, listed

_OF_A_FEATURE = ("hold", "lose_hold", "demand")


def move_findings(content: Content) -> Findings:
    for id, move in content.own.moves.items():
        yield from under((id,), _move(content, id, move))
    if not content.moves_for(None):
        yield (), "No move is left that everyone can roll."


def _move(content: Content, id: MoveId, move: MoveRule) -> Findings:
    if id.startswith(ONE_OFF):
        yield (), f"Only a one-off move’s id can begin with {quoted(ONE_OFF)}."
    others = (other for key, other in content.rules.moves.items() if key != id and not other.off)
    namesakes = (other for other in others if folded(other.name) == folded(move.name))
    if not move.off and any(move.is_for(n.playbook) or n.is_for(move.playbook) for n in namesakes):
        yield ("name",), f"Another move is already called {quoted(move.name)}."
    if (was := as_it_came(id)) and was.aim != move.aim:
        cause = f"What {was.name} does rests on whom it is aimed at."
        yield ("aim",), f"{cause} Switch it off, and write a new move."
    bands = move.banded(content.numbers)
    if bands.partial >= bands.full:
        yield (
            ("full_at" if move.full_at else "partial_at",),
            f"A full success at {move.name} ({bands.full}) must need more than a partial "
            f"one ({bands.partial}).",
        )
    yield from _picks(move)
    if unknown := list(unknown_moves(content, move)):
        yield from unknown
        return
    for place, gains in _lists_of_gains(move):
        for number, gain in enumerate(gains):
            yield from under((*place, number), _gain(content, move, gain))
            if _answer_for(gain) and _answer_for(gain) in map(_answer_for, gains[:number]):
                yield (*place, number), f"One result can give {quoted(gain.gain)} only once."


def _picks(move: MoveRule) -> Findings:
    for tier in TIERS:
        if move.picks(tier) > len(move.choices):
            has, picks = counted(len(move.choices), "choice"), move.picks(tier)
            yield (f"{tier}_picks",), f"{move.name} has {has}, so nobody could pick {picks}."
    if move.choices and not any(map(move.picks, TIERS)):
        results = " or a ".join(TIER_NAMES[tier].lower() for tier in TIERS[1:])
        yield ("choices",), f"Nobody ever picks these. Say how many picks a {results} gives."


def _answer_for(gain: fx.Gain) -> str:
    """The gain's kind, if it uses up what the player picks, which then cannot serve another."""
    calms_self = gain.gain == "clear_conditions" and gain.who in ("self", "company")
    return gain.gain if calms_self or gain.gain in ("incarnation", "insight") else ""


def _lists_of_gains(move: MoveRule) -> Iterator[tuple[Place, tuple[fx.Gain, ...]]]:
    for tier in TIERS:
        yield (f"{tier}_gains",), move.gains(tier)
    for number, choice in enumerate(move.choices):
        yield ("choices", number, "gains"), choice.gains


def _gain(content: Content, move: MoveRule, gain: fx.Gain) -> Findings:
    if gain.gain in _OF_A_FEATURE:
        yield ("gain",), f"{quoted(gain.gain)} belongs to an Ability or a Stunt, not to a move."
    elif gain.who == "them" and move.aim == "nobody":
        yield ("who",), f"{move.name} is aimed at nobody, so there is no “them”. Give it an aim."
    else:
        found = list(gain_findings(content, gain, them=True))
        yield from found or idle_gains(content, gain, move.aim)


def move_remarks(content: Content) -> Iterator[str]:
    """What is allowed, and may not be what the author meant."""
    for id, move in content.own.moves.items():
        if move.playbook and move.playbook not in content.playbooks:
            hint = suggestion(move.playbook.removeprefix("the-"), content.playbooks, "There are")
            yield (
                f"Nobody has {move.name} until the playbook {quoted(move.playbook)} is loaded. "
                f"{hint}"
            )
        if move.off:
            for condition in content.rules.conditions.values():
                if condition.move == id:
                    yield f"With {move.name} switched off, {condition.name} hinders no move."
            features = (each for book in content.offered_playbooks() for each in book.features())
            if names := [f.name for f in features if any(n == id for _, n in named_moves(f))]:
                yield f"With {move.name} switched off, these do less, or nothing: {listed(names)}."
