"""Which parts of a state a view section read, and which parts a command changed.

A section is a pure function of its sight, so it comes out the same until something that it read
changes. To learn what it reads, it is given a stand-in for the state. A stand-in holds nothing of
its own: whatever is not a plain read of one field counts as reading the whole thing.

The state, its aside, and each character and NPC are followed field by field, and the open questions
by whom they involve. Anything else counts as part of its field.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from types import FunctionType
from typing import Any, cast

from pydantic import BaseModel

from hearthtable.kernel.documents.patch import same
from hearthtable.kernel.state import PEOPLE, Actor, AnyState, GameState, Person

# The way from the state to a part of it, such as ("characters", "c2", "damage").
Place = tuple[str, ...]

# Ends the place of the people's ids, and their order.
_MEMBERS = ""
# Who is looking, beyond their role. No command changes it.
SEAT: Place = ("", "seat")


def not_at(seat: str) -> Place:
    """That whoever is looking has some other seat than this."""
    return (*SEAT, seat)


def noting_reads(state: AnyState, reads: set[Place]) -> AnyState:
    """A stand-in for the state, which adds each place that is read to `reads`."""
    return cast(AnyState, _stand_in(state, (), reads))


def noting_seat(actor: Actor, reads: set[Place]) -> Actor:
    """A stand-in for the actor, which adds to `reads` whatever is learned beyond its role."""
    return cast(Actor, _ActorStandIn(actor, reads))


def named(value: object) -> str | Place | None:
    """An id as it is, and the stand-in for a person as their place in the state."""
    if type(value) is str:
        return value
    return value._place if isinstance(value, _StandIn) and value._is_person else None


def changes(before: AnyState, after: AnyState) -> set[Place]:
    """Every place that could be read in `before` and that is different in `after`."""
    changed = set() if before is after else set(_changes(before, after, ()))
    if ("prompts",) in changed:
        # Whoever has any question open, since comparing them one by one would save little.
        prompts = (*before.prompts.values(), *after.prompts.values())
        changed.update(("prompts", id) for prompt in prompts for id in prompt.involves())
    return changed


def _changes(before: BaseModel, after: BaseModel, place: Place) -> Iterator[Place]:
    yield place
    for name, old in vars(before).items():
        new, here = getattr(after, name), (*place, name)
        if place or name not in PEOPLE:
            if not _same(old, new):
                yield from _changes(old, new, here) if here == ("aside",) else [here]
        elif [*old] != [*new]:
            yield (*here, _MEMBERS)
        else:
            for id, entry in old.items():
                if not same(entry, new[id]):
                    yield from _changes(entry, new[id], (*here, id))


def _same(old: object, new: object) -> bool:
    """A collection is compared entry by entry, since a large one would hold up other threads."""
    if old is not new and isinstance(old, dict) and isinstance(new, dict):
        return [*old] == [*new] and all(map(same, old.values(), new.values()))
    return same(old, new)


class _StandIn:
    _is_person = False

    def __init__(self, real: Any, place: Place, reads: set[Place]) -> None:
        self._real, self._place, self._reads = real, place, reads

    def _whole(self) -> Any:
        self._reads.add(self._place)
        return self._real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._whole(), name)

    # Python looks these up on the class, and never asks `__getattr__`.
    def __eq__(self, other: object) -> bool:
        return bool(self._whole() == other)

    def __hash__(self) -> int:
        return hash(self._whole())

    def __str__(self) -> str:
        return str(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())

    def __iter__(self) -> Iterator[Any]:
        yield from self._whole()


class _ActorStandIn(_StandIn):
    def __init__(self, real: Actor, reads: set[Place]) -> None:
        super().__init__(real, SEAT, reads)
        self.role, self.is_gm = real.role, real.is_gm

    def sits_at(self, seat: str | None) -> bool:
        there: bool = self._real.sits_at(seat)
        if seat is not None:
            self._reads.add(SEAT if there else not_at(seat))
        return there


class _People(Mapping[str, _StandIn]):
    """Makes each person's stand-in once, and only when it is asked for."""

    def __init__(self, real: dict[str, BaseModel], place: Place, reads: set[Place]) -> None:
        self._real, self._place, self._reads = real, place, reads
        self._made: dict[str, _StandIn] = {}

    def __getitem__(self, id: str) -> _StandIn:
        if id not in self._made:
            self._made[id] = _stand_in(self._real[id], (*self._place, id), self._reads)
        return self._made[id]

    def __contains__(self, id: object) -> bool:
        return id in self._real

    def __iter__(self) -> Iterator[str]:
        return iter(self._real)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._real)

    def __len__(self) -> int:
        return len(self._real)

    def values(self) -> Any:
        return [self[id] for id in self._real]


class _Field:
    """Notes the first read of a field. Later ones find the value on the stand-in, at no cost."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, holder: _StandIn, kind: type) -> Any:
        name, within, reads = self.name, holder._place, holder._reads
        value, place = getattr(holder._real, name), (*within, name)
        if within:
            reads.add(place)
        elif name == "aside":
            value = _stand_in(value, place, reads)
        elif name in PEOPLE:
            reads.add((*place, _MEMBERS))
            value = _People(value, place, reads)
        else:
            reads.add(place)
        setattr(holder, name, value)
        return value


def _prompts_involving(state: _StandIn, id: str) -> Any:
    state._reads.add(("prompts", id))
    return state._real.prompts_involving(id)


def _stand_in(real: BaseModel, place: Place, reads: set[Place]) -> _StandIn:
    return _stand_in_for(type(real))(real, place, reads)


@cache
def _stand_in_for(model: type[BaseModel]) -> type[_StandIn]:
    # The model's own methods and properties run on the stand-in, so their reads are noted too.
    members: dict[str, Any] = {
        name: member
        for base in reversed(model.__mro__)
        if base not in BaseModel.__mro__
        for name, member in vars(base).items()
        if isinstance(member, FunctionType | property) and not name.startswith("__")
    }
    members |= {name: _Field(name) for name in model.model_fields}
    if issubclass(model, GameState):
        members["prompts_involving"] = _prompts_involving
    members["_is_person"] = issubclass(model, Person)
    members["__dict__"] = property(lambda self: vars(self._whole()))
    members["__class__"] = property(lambda _: model)
    return type(f"StandIn{model.__name__}", (_StandIn,), members)
