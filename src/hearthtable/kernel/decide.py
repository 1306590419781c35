"""The one way that a state changes: a command goes in, and a decision or a refusal comes out."""

import string
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Generic

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from hearthtable.kernel.commands import Command
from hearthtable.kernel.dice import physical
from hearthtable.kernel.dice.faces import Dice, FaceNeeded
from hearthtable.kernel.documents.copies import Copies, as_they_stand
from hearthtable.kernel.documents.encoding import encoded
from hearthtable.kernel.documents.mistakes import in_form
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.slices import long_collections, read_in_slices
from hearthtable.kernel.events import Event
from hearthtable.kernel.game import Game
from hearthtable.kernel.play import Play
from hearthtable.kernel.prompts import Prompt
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.clocks import clock_faults
from hearthtable.kernel.state import PEOPLE, Actor, AnyState, S


@dataclass(frozen=True)
class Decision(Generic[S]):
    state: S
    document: Document
    events: list[Event]
    undo_group: str
    rolled: bool
    revealed: bool
    made: list[str]
    begins_group: bool = False


def decide(
    game: Game[S],
    document: Document,
    actor: Actor,
    command: Command,
    dice: Dice,
    seats: Mapping[str, str],
    opened: S | None = None,
    gm_seat: str = "",
    large: bool = False,
) -> Decision[S]:
    """The decision shares what did not change with `opened`, which is the document as read.

    A `large` state is handled in slices, which is a little slower and holds up no other thread.
    """
    before = opened or read_in_slices(game.state_type, document)

    def begin() -> Play[S]:
        state = _private_copy(before, document, large)
        return Play(game, state, actor, seats, dice, gm_seat=gm_seat)

    play = begin()
    command = physical.take_up(play, command)
    try:
        play.do(command)
        game.settle(play)
    except FaceNeeded as needed:
        typed = play.typed
        if typed is None or typed.left:
            raise
        play = begin()
        physical.wait_for(play, command, needed, typed.used)
        _stop_copying(play.state)
    else:
        if play.typed:
            play.typed.finish()
        _stop_copying(play.state)
        physical.follow_changes(play)
    return _conclude(play, (document, before), large)


@cache
def _frozen_parts(kind: type[BaseModel]) -> list[str]:
    """A rule can only replace these, so they need no copy."""
    return [
        name
        for name, field in kind.model_fields.items()
        if getattr(field.annotation, "model_config", {}).get("frozen")
    ]


def _private_copy(opened: S, document: Document, large: bool) -> S:
    kind = type(opened)
    rest = {name: part for name, part in document.items() if name not in PEOPLE}
    rest |= {name: getattr(opened, name) for name in _frozen_parts(kind)}
    state = read_in_slices(kind, rest) if large else kind.model_validate(rest)
    for name in PEOPLE:
        setattr(state, name, Copies(getattr(opened, name), document.get(name, {})))
    return state


def _stop_copying(state: AnyState) -> None:
    """Make it a plain state again, whose people may no longer be changed."""
    for name in PEOPLE:
        setattr(state, name, as_they_stand(getattr(state, name)))


def first_state(
    game: Game[S], gm: Actor, dice: Dice, fill: Callable[[Play[S]], None] | None = None
) -> Decision[S]:
    """A new campaign's state: empty, or as `fill` leaves it."""
    play = Play(game, game.state_type(), gm, {}, dice)
    if fill:
        fill(play)
        game.settle(play)
    return _conclude(play)


def _conclude(
    play: Play[S], before: tuple[Document, S] | None = None, large: bool = False
) -> Decision[S]:
    if before:
        document, unread = _dump_sharing(play.state, *before, large)
    else:
        document = unread = play.state.model_dump(mode="json")
    try:
        # What is stored must open again, whichever rule or override produced it.
        state = play.game.state_type.model_validate(unread)
    except ValidationError as error:
        # For a player, even the name of what is full may be a secret.
        detail = error.errors(include_url=False, include_input=False)[0]
        named = {**detail, "loc": [step for step in detail["loc"] if isinstance(step, str)][-1:]}
        where = f" {in_form([named])}" if play.is_gm else ""
        raise Refusal(
            "past_limit", f"That would go past one of the table's limits.{where}"
        ) from error
    group, begins = play.undo_group, play.undo_group == play.own_group
    return Decision(
        state, document, play.events, group, play.rolled, play.revealed, play.made, begins
    )


def _dump_sharing(state: S, before: Document, opened: S, large: bool) -> tuple[Document, Document]:
    """The state's document, in which each unchanged part is the one from before.

    Comparing those is then instant. Also returns the document with those parts already read, so
    that only the rest is validated.
    """
    by_entry = {*PEOPLE, *(long_collections(state) if large else ())}
    document: Document = {}
    unread: Document = {}
    changed = set()
    for name in type(state).model_fields:
        part, old, read = getattr(state, name), before.get(name), getattr(opened, name)
        if name in by_entry:
            document[name], unread[name] = _entries_sharing(part, old or {}, read)
        else:
            document[name], unread[name] = old, read
            if name not in before or (part is not read and to_json(part) != encoded(old)):
                changed.add(name)
    dumped = state.model_dump(mode="json", include=changed)
    return document | dumped, unread | dumped


def _entries_sharing(
    entries: Mapping[str, BaseModel], old: Document, read: Document
) -> tuple[Document, Document]:
    dumped, kept = {}, {}
    for id, entry in entries.items():
        if entry is read.get(id) or to_json(entry) == encoded(old.get(id)):
            dumped[id], kept[id] = old[id], read[id]
        else:
            dumped[id] = entry.model_dump(mode="json")
    return (old, read) if [*kept] == [*old] == [*entries] else (dumped, dumped | kept)


def faults(game: Game[S], state: S) -> Iterator[str]:
    """What is inconsistent in a state that has the right shape, each with its place."""
    shared = list(_shared_faults(state))
    return iter(shared) if shared else game.faults(state)


def _shared_faults(state: S) -> Iterator[str]:
    for place in ("characters", "npcs", "prepared", "clocks", "prompts"):
        for id, thing in getattr(state, place).items():
            if thing.id != id:
                yield f"{place}.{id}: its id is {thing.id!r}, not {id!r}."
            number = id.lstrip(string.ascii_lowercase)
            if number.isdecimal() and int(number) > state.aside.serial:
                yield f"{place}.{id}: the id is beyond aside.serial, so it would be used again."
    for id in state.characters.keys() & state.npcs.keys():
        yield f"npcs.{id}: a character has the same id."
    people = state.characters.keys() | state.npcs.keys()
    for scene in state.scenes():
        for id in set(scene.present) - people:
            yield f"scene {scene.id}: {id} is present, and there is no such person."
        if len(set(scene.present)) < len(scene.present):
            yield f"scene {scene.id}: someone is present twice."
    yield from clock_faults(state)
    for prompt in state.prompts.values():
        for fault in _prompt_faults(state, prompt, people):
            yield f"prompts.{prompt.id}: {fault}."


def _prompt_faults(state: S, prompt: Prompt, people: set[str]) -> list[str]:
    wrong = [f"it involves {id}, and there is no such person" for id in prompt.involves() - people]
    if prompt.to and prompt.to not in state.characters:
        wrong.append(f"it asks {prompt.to}, who is not a player character")
    return wrong or list(prompt.faults(state))
