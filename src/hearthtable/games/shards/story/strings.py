"""Strengthening and straining a Relationship, which can set off Abilities and Stunts."""

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.effects import Moment
from hearthtable.games.shards.effects.gains import trigger
from hearthtable.games.shards.sheet.circumstances import Occasion
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.games.shards.sheet.records import Relationship
from hearthtable.games.shards.sheet.relationships import (
    between,
    relate,
    say_of_relationship,
    set_strings,
)


def gives_a_string(sight: Sight, holder: str, other: str) -> bool:
    """Whether strengthening would, or would only end a test."""
    tie = between(sight, holder, other) if rulings_of(sight).mending_gives_no_string else None
    return not (tie and tie.tested)


def end_test(play: Play, relationship: Relationship, *ends: Person) -> None:
    relationship.tested = False
    say_of_relationship(play, relationship, "{} and {} are no longer tested.", *ends)


def strengthen(play: Play, holder: Person, other: Person) -> Relationship:
    """`holder` gains a String on `other`, and any test ends."""
    relationship = relate(play, holder, other)
    if gives_a_string(play, holder.id, other.id):
        event = set_strings(play, relationship, holder, relationship.strings[holder.id] + 1)
        event.retell("{} and {} grow closer.", holder, other, subject=f"closer {relationship.id}")
    if relationship.tested:
        end_test(play, relationship, holder, other)
    _react(play, "strengthened", holder, other)
    return relationship


def strain(play: Play, holder: Person, other: Person) -> Relationship:
    """`holder` loses a String on `other`. With none to lose, the Relationship is tested."""
    relationship = relate(play, holder, other)
    if relationship.strings[holder.id]:
        event = set_strings(play, relationship, holder, relationship.strings[holder.id] - 1)
        subject = f"strained {relationship.id}"
        event.retell("Things are strained between {} and {}.", holder, other, subject=subject)
    else:
        relationship.tested = True
        say_of_relationship(
            play, relationship, "The Relationship of {} and {} is tested.", holder, other
        )
    _react(play, "strained", holder, other)
    return relationship


def spend_string(play: Play, relationship: Relationship, holder: Person) -> None:
    left = relationship.strings[holder.id] - 1
    set_strings(play, relationship, holder, left)
    if rulings_of(play).last_string_tests and not (left or relationship.tested):
        strain(play, holder, play.state.person(relationship.other(holder.id)))


def _react(play: Play, moment: Moment, one: Person, other: Person) -> None:
    for end, far_end in ((one, other), (other, one)):
        if isinstance(end, Character):
            trigger(play, end, moment, Occasion(target=far_end.id))
