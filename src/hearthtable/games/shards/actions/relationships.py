"""The commands that act on Relationships, and the offers for a line of the map."""

from typing import Literal

from hearthtable.games.shards.actions.demands import Demand
from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.words import Count
from hearthtable.games.shards.moves.pressure import price_of_refusing
from hearthtable.games.shards.sheet.limits import require_room
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.games.shards.sheet.records import Relationship
from hearthtable.games.shards.sheet.relationships import (
    between,
    find_relationship,
    relate,
    say_of_relationship,
    set_strings,
    unrelate,
)
from hearthtable.games.shards.story.strings import gives_a_string, strain, strengthen
from hearthtable.games.shards.story.writing import add_aspect_offer
from hearthtable.kernel.commands import Command, SeatCommand
from hearthtable.kernel.documents.model import Id, ShortText
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of
from hearthtable.kernel.refusal import Refusal


class Relate(SeatCommand):
    """Draw a line from your character to someone, or add to it, with an Aspect and no String."""

    type: Literal["relate"] = "relate"
    who: Id
    other: Id
    text: ShortText

    def authorise(self, sight: Sight) -> None:
        sight.require_control(self.who)

    def run(self, play: Play) -> None:
        relate(play, play.find_person(self.who), play.find_person(self.other), self.text)


class Strengthen(Command):
    """Give `who` a String on `other`, which also ends a test."""

    type: Literal["strengthen"] = "strengthen"
    who: Id
    other: Id

    def check(self, sight: Sight) -> None:
        # An offer may leave `other` blank.
        if relationship := between(sight, self.who, getattr(self, "other", "")):
            holder = sight.state.person(self.who)
            require_room(holder, relationship.strings[self.who] + 1, "Strings on one person")

    def run(self, play: Play) -> None:
        strengthen(play, play.find_person(self.who), play.find_person(self.other))


class Strain(Command):
    """Take one of `who`'s Strings on `other`, or with none to lose, test the Relationship."""

    type: Literal["strain"] = "strain"
    who: Id
    other: Id

    def run(self, play: Play) -> None:
        strain(play, play.find_person(self.who), play.find_person(self.other))


class SetStrings(Command):
    """Set how many Strings one end of a Relationship holds."""

    type: Literal["set_strings"] = "set_strings"
    relationship: Id
    who: Id
    strings: Count

    def run(self, play: Play) -> None:
        relationship = find_relationship(play, self.relationship)
        if self.who not in relationship.strings:
            raise Refusal("not_an_end", "That is not one of the Relationship's two ends.")
        set_strings(play, relationship, play.state.person(self.who), self.strings)


class SetTested(Command):
    """Mark a Relationship as tested, or as no longer so."""

    type: Literal["set_tested"] = "set_tested"
    relationship: Id
    tested: bool

    def run(self, play: Play) -> None:
        relationship = find_relationship(play, self.relationship)
        relationship.tested = self.tested
        ends = map(play.state.person, relationship.strings)
        say_of_relationship(
            play, relationship, "{} and {} are {} tested.", *ends, "now" if self.tested else "not"
        )


class RemoveRelationship(Command):
    """Erase a line, with its Aspects and Strings."""

    type: Literal["remove_relationship"] = "remove_relationship"
    relationship: Id

    def run(self, play: Play) -> None:
        relationship = find_relationship(play, self.relationship)
        ends = map(play.state.person, relationship.strings)
        say_of_relationship(play, relationship, "The line between {} and {} is erased.", *ends)
        unrelate(play, relationship)


def demand_offer(sight: Sight, who: Person, target: Person) -> Offer | None:
    if not isinstance(target, Character):
        return None
    tie = between(sight, who.id, target.id)
    strings = tie.strings[who.id] if tie else 0
    label = f"{who.name}: pull a String" if sight.is_gm else f"Pull a String on {target.name}"
    if not strings:
        label = f"{who.name}: make a demand" if sight.is_gm else f"Make a demand of {target.name}"
    blank = Blank("text", "The demand", required=False)
    price = price_of_refusing(sight, target)
    hint = f"{target.name} complies and marks XP, or {f'must {price}' if price else 'refuses'}"
    if not strings or (strings == 1 and rulings_of(sight).last_string_tests):
        hint += ". It tests the Relationship"
    return sight.offer(label, Demand, blank, hint=hint, who=who.id, target=target.id)


def relationship_offers(sight: Sight, relationship: Relationship) -> list[Offer]:
    """What this viewer can do to a line. `writing.aspect_offers` has those for its Aspects."""
    one, other = map(sight.state.person, relationship.strings)
    offers = [demand_offer(sight, one, other), demand_offer(sight, other, one)]
    if not sight.is_gm:
        return offered(*offers, add_aspect_offer(sight, relationship.id))
    for who, far in ((one, other), (other, one)):
        loss = f"{who.name} loses a String" if relationship.strings[who.id] else "It becomes tested"
        string = gives_a_string(sight, who.id, far.id)
        gain = f"{who.name} gains a String" if string else "The test ends"
        offers.append(
            sight.offer(
                f"Strengthen for {who.name}", Strengthen, hint=gain, who=who.id, other=far.id
            )
        )
        offers.append(
            sight.offer(f"Strain for {who.name}", Strain, hint=loss, who=who.id, other=far.id)
        )
    holder = one_of("who", "Held by", sight.choices((one, other)))
    strings = Blank("strings", "Strings", "number", relationship.strings[one.id])
    test = "End the test" if relationship.tested else "Mark as tested"
    return offered(
        *offers,
        add_aspect_offer(sight, relationship.id),
        sight.offer("Set Strings", SetStrings, holder, strings, relationship=relationship.id),
        sight.offer(test, SetTested, relationship=relationship.id, tested=not relationship.tested),
        sight.offer(
            "Erase the line", RemoveRelationship, relationship=relationship.id, style="danger"
        ),
    )


def others_blank(sight: Sight, person: Person) -> Blank:
    """A choice of the people who matter now: the party, those on the map and those in the scene."""
    state = sight.state
    npcs = (npc for npc in state.npcs.values() if npc.on_map or state.in_scene(npc.id))
    choices: list[Choice] = sight.choices([*state.characters.values(), *npcs])
    return one_of(
        "other", "With whom?", (choice for choice in choices if choice.value != person.id)
    )


def relate_offer(sight: Sight, person: Person) -> Offer | None:
    if not sight.controls(person.id):
        return None
    text = Blank("text", "The Relationship’s Aspect")
    return sight.offer("Draw a line", Relate, others_blank(sight, person), text, who=person.id)
