"""What cuts across the TV and a player's phone: a roll, and the turns of fate that follow it."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from hearthtable.kernel.state import Actor, AnyState
from hearthtable.store.records import Entry
from hearthtable.table.log.lines import may_read
from hearthtable.table.log.story import StoryLine, doer_of, episodes, story_lines
from hearthtable.table.snapshot import Snapshot

# Versions for which a moment stays in the view, so that a page which skips a few still gets it.
LINGERS = 4
MOST_MOMENTS = 4


class MomentView(TypedDict):
    line: StoryLine
    # A roll whose player has yet to say what comes of it.
    held: bool


class MomentsView(TypedDict):
    moments: list[MomentView]
    # The version of an undo that has just happened, which cuts short whatever is playing.
    undone: int


def _doer(entry: Entry) -> str | None:
    people = entry.event.players.people if entry.event.players else ()
    return people[0] if people else None


def _moment(entry: Entry) -> str | None:
    wording = entry.event.players
    return wording.tale.moment if wording and wording.tale else None


def _moments_of(state: AnyState, actor: Actor, move: Sequence[Entry]) -> Iterator[StoryLine]:
    """A player gets their own, and whatever their roll does to others."""

    def theirs(entry: Entry) -> bool:
        return actor.role == "screen" or actor.sits_at(state.aside.claims.get(_doer(entry) or ""))

    moments = [(entry, moment) for entry in move if (moment := _moment(entry))]
    rollers = {_doer(e) for e, moment in moments if moment == "roll" and theirs(e)}
    others = [e for e, moment in moments if moment != "roll" and (rollers or theirs(e))]
    for episode in episodes(story_lines(state, actor, move)) if rollers else ():
        roll = episode.headline
        if roll["tale"]["moment"] == "roll" and (
            actor.role == "screen" or doer_of(roll) in rollers
        ):
            yield roll
    yield from story_lines(state, actor, others)


def moments_section(snapshot: Snapshot, actor: Actor) -> MomentsView:
    """Those of the last few versions, and the rolls that are still open, oldest first."""
    if actor.is_gm:
        return {"moments": [], "undone": 0}
    state, recent = snapshot.state, snapshot.recent
    since = next((e.version - LINGERS for e in reversed(recent) if may_read(actor, e)), 0)
    holding = {(p.move, p.to) for p in state.prompts.values() if p.holds_roll}
    lately = [entry for entry in recent if entry.version > since and may_read(actor, entry)]
    moves = {move for move, _ in holding} | {entry.move for entry in lately}
    found: list[MomentView] = []
    for id in moves:
        move = [e for e in recent if e.move == id and not e.undone and may_read(actor, e)]
        for line in _moments_of(state, actor, move):
            asked = {(id, None), (id, doer_of(line))}
            held = line["tale"]["moment"] == "roll" and not holding.isdisjoint(asked)
            if held or line["version"] > since:
                found.append({"line": line, "held": held})
    found.sort(key=lambda moment: moment["line"]["number"])
    undos = (entry.version for entry in lately if entry.event.kind == "undo")
    return {"moments": found[-MOST_MOMENTS:], "undone": max(undos, default=0)}
