"""What a seat can do in a conflict."""

from dataclasses import replace

from hearthtable.games.burning_wheel.aliases import Sight
from hearthtable.games.burning_wheel.conflicts import bodies, scripts, sides, volleys
from hearthtable.games.burning_wheel.conflicts.conflict import (
    MOST_SCRIPTED,
    SIDES,
    TITLES,
    VOLLEYS,
    running,
    slot_name,
)
from hearthtable.games.burning_wheel.conflicts.ending import EndConflict, unfinished
from hearthtable.games.burning_wheel.conflicts.repertoire import Effect, Handling, Ruling, Test
from hearthtable.games.burning_wheel.conflicts.volleys import Meeting, ResolveActions
from hearthtable.games.burning_wheel.rolls.attempt import MOST_OB
from hearthtable.games.burning_wheel.rolls.pool import MOST_EDGE
from hearthtable.games.burning_wheel.sheet.people import npcs_at_hand
from hearthtable.games.burning_wheel.sheet.sheet import Sheet
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, any_of, offered, one_of
from hearthtable.kernel.people.views import person_view

_TESTS: tuple[Test, ...] = ("versus", "both", "first", "second", "divided", "none")
_EFFECTS: dict[Effect, str] = {
    "body": "Lowers their body",
    "hit": "Hits",
    "advantage": "Gains dice",
    "hindrance": "Raises their Ob",
    "nothing": "Nothing more",
}


def _at_hand(sight: Sight) -> list[Sheet]:
    return [*sight.state.party(), *npcs_at_hand(sight)]


def start_offer(sight: Sight) -> Offer | None:
    people = _at_hand(sight) if sight.is_gm else []
    if not people[1:]:
        return None
    choices, blanks = sight.choices(people), list[Blank]()
    rival = max(people[1:], key=lambda person: (person.is_foe, person.id in sight.state.npcs))
    for side, label, leader in (
        ("first", "First side", people[0]),
        ("second", "Second side", rival),
    ):
        blanks += [
            one_of(f"{side}.leader", label, choices, leader.id),
            any_of(f"{side}.others", f"With the {side}", choices),
        ]
    kind = one_of("kind", "Conflict", (Choice(*titled) for titled in TITLES.items()))
    return sight.offer("Start a conflict", sides.StartConflict, kind, *blanks)


def _ability(sight: Sight, name: str, label: str, person: Sheet, action: str | None) -> Blank:
    usual = volleys.usual_ability(sight, person, action)
    listed = sorted(person.in_order(), key=lambda ability: ability.group != "skill")
    return one_of(name, label, (Choice(a.id, str(a)) for a in listed), usual and usual.id)


def _stakes(sight: Sight, person: Sheet) -> Blank:
    conflict = running(sight)
    stakes = conflict.side(conflict.members[person.id].side).stakes
    return Blank("stakes", "What winning brings", value=stakes, required=False)


def stakes_offer(sight: Sight, person: Sheet, label: str) -> Offer | None:
    return sight.offer(label, sides.WriteStakes, _stakes(sight, person), who=person.id)


def case_offer(sight: Sight, person: Sheet) -> Offer | None:
    offer = sight.offer("Make the case", bodies.MakeCase, who=person.id, style="primary")
    if offer is None or not person.abilities:
        return None
    skill = _ability(sight, "ability", "Argue with", person, None)
    return replace(offer, blanks=(_stakes(sight, person), skill))


def script_offer(sight: Sight, person: Sheet) -> Offer | None:
    offer = sight.offer("Lock the script", scripts.WriteScript, who=person.id, style="primary")
    if offer is None:
        return None
    script = running(sight).members[person.id].script
    written = script.actions if script and script.seal.opens_for(sight) else {}
    slots, total = scripts.open_slots(sight, person), scripts.actions_of(sight, person)
    needed = [slot for volley in VOLLEYS for slot in scripts.needed_slots(slots, total, volley)]
    blanks = [
        Blank(f"actions.{s}", slot_name(s), "name", written.get(s), required=s in needed)
        for s in slots
    ]
    return replace(offer, blanks=blanks)


def facing_offer(sight: Sight, person: Sheet) -> Offer | None:
    conflict = running(sight)
    opponents, faced = conflict.opponents(sight, person.id), conflict.faced_by(sight, person.id)
    against = one_of("against", "Turns on", sight.choices(opponents), faced and faced.id)
    label = f"{person.name}’s opponent"
    return sight.offer(label, sides.FaceOpponent, against, who=person.id) if opponents[1:] else None


def _order_blanks(
    sight: Sight, part: str, person: Sheet, action: str | None, handling: Handling
) -> list[Blank]:
    argument = running(sight).kind == "argument"
    effects = (Choice(*named) for named in _EFFECTS.items() if argument or named[0] != "body")
    ob, size = f"{person.name}’s Ob", f"Dice or Ob that {person.name} gives"
    blanks = [
        one_of(
            f"{part}.effect", f"{action or person.name}, if it succeeds", effects, handling.effect
        ),
        _ability(sight, f"{part}.ability", "Rolls", person, action),
        Blank(f"{part}.ob", ob, "number", handling.ob, low=1, high=MOST_OB),
        Blank(
            f"{part}.size", size, "number", handling.size, (), False, 1, MOST_EDGE, "Or the margin"
        ),
    ]
    if weapon := volleys.usual_weapon(sight, person):
        weapons = (Choice(each.id, each.name) for each in person.weapons.values())
        blanks.append(one_of(f"{part}.weapon", "Hits with", weapons, weapon.id))
    return [blank for blank in blanks if blank.choices or blank.kind != "one"]


def _likeliest(sight: Sight, person: Sheet) -> Handling:
    if running(sight).kind == "argument":
        return Handling(effect="body")
    return Handling(effect="hit" if volleys.can_reach(sight, person) else "advantage")


def _first_guess(sight: Sight, meeting: Meeting) -> Ruling:
    first = _likeliest(sight, meeting.person)
    if meeting.answer:
        return Ruling(test="versus", first=first, second=_likeliest(sight, meeting.opponent))
    return Ruling(test="first", first=first)


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def _ruling_in_words(sight: Sight, meeting: Meeting, ruling: Ruling) -> str:
    words = [_capital(volleys.tested_as(ruling.test, meeting).told(True))]
    parts = (
        (meeting.person, meeting.action, ruling.first),
        (meeting.opponent, meeting.answer, ruling.second),
    )
    for (person, action, handling), rolls in zip(parts, ruling.rollers, strict=True):
        ability = volleys.usual_ability(sight, person, action) if rolls else None
        ob = f" at Ob {handling.ob}" if handling.ob > 1 and not ruling.opposed else ""
        means = f" ({ability.name}{ob})" if ability else ""
        if rolls or handling.effect in ("advantage", "hindrance"):
            does = _EFFECTS[handling.effect]
            words.append(f"{person.name}{means}: {does[0].lower()}{does[1:]}")
    return ". ".join(words) + "."


def ruling_view(sight: Sight, meeting: Meeting) -> Document:
    """One tap for the ruling that this pairing last had, and a form for any other."""
    last = scripts.repertoire_of(sight).ruling(meeting.action, meeting.answer)
    ruling, who = last or _first_guess(sight, meeting), meeting.person.id
    tests = (Choice(t, _capital(volleys.tested_as(t, meeting).told(True))) for t in _TESTS)
    form = sight.offer(
        "Resolve",
        ResolveActions,
        one_of("test", "Test", tests, ruling.test),
        *_order_blanks(sight, "first", meeting.person, meeting.action, ruling.first),
        *_order_blanks(sight, "second", meeting.opponent, meeting.answer, ruling.second),
        Blank("by_hand", "I’ll roll for NPCs myself", "flag", ruling.by_hand),
        who=who,
    )
    again = None
    if last and volleys.can_follow(sight, meeting, last):
        hint, fixed = _ruling_in_words(sight, meeting, last), last.model_dump()
        again = sight.offer(
            "As last time", ResolveActions, hint=hint, style="primary", who=who, **fixed
        )
    return {
        "key": who,
        "title": volleys.pairing_name(meeting),
        "people": [person_view(meeting.person), person_view(meeting.opponent)],
        "again": again,
        "form": form,
    }


def _side_choices(sight: Sight) -> list[Choice]:
    leaders = ((number, running(sight).leader(sight, number)) for number in SIDES)
    return [Choice(n, f"{leader.name}’s side" if leader else f"Side {n}") for n, leader in leaders]


def end_offer(sight: Sight) -> Offer | None:
    if not sight.is_gm:
        return None
    conflict = running(sight)
    winners = [*_side_choices(sight), Choice(None, "Neither")]
    left = [number for number in SIDES if number not in conflict.out_of_it(sight)]
    blanks = [one_of("winner", "Who wins", winners, left[0] if len(left) == 1 else None)]
    if conflict.kind == "argument":
        degrees = (Choice(degree, degree.capitalize()) for degree in bodies.COMPROMISES)
        blanks.append(one_of("compromise", "Compromise", [Choice(None, "As owed"), *degrees]))
    terms = Blank("terms", "What was agreed", required=False)
    label, lost = f"End the {conflict.title}", [*unfinished(sight)]
    return sight.offer(label, EndConflict, *blanks, terms, confirm=lost)


def _adjust_offer(sight: Sight, person: Sheet) -> Offer | None:
    conflict = running(sight)
    member = conflict.members[person.id]
    blanks = [
        Blank("dice", "Dice for the next test", "number", member.dice, high=MOST_EDGE),
        Blank("ob", "Ob for the next test", "number", member.ob, high=MOST_EDGE),
        Blank("hesitates", "Actions lost to hesitation", "number", member.hesitates, high=99),
    ]
    if conflict.kind == "melee":
        label, most = "Actions in an exchange", MOST_SCRIPTED
        hint = "Reflexes, if empty"
        blanks.append(Blank("actions", label, "number", member.actions, (), False, 1, most, hint))
    return sight.offer(f"{person.name}’s modifiers", sides.AdjustMember, *blanks, who=person.id)


def overrides(sight: Sight) -> list[Offer]:
    """The GM's say in everything else."""
    if not sight.is_gm:
        return []
    conflict, named = running(sight), _side_choices(sight)
    members: list[Sheet] = [sight.state.person(id) for id in conflict.members]
    people = {person.id: person for person in (*_at_hand(sight), *members)}
    names = sorted(action.name for action in scripts.repertoire_of(sight).actions)

    def body(choice: Choice, number: int) -> Offer | None:
        side = conflict.side(number)
        whole = Blank("body", "Body", "number", side.body or 1, low=1)
        left = Blank("left", "Left of it", "number", side.body and side.left, required=False)
        return sight.offer(f"Body of {choice.label}", bodies.SetBody, whole, left, side=number)

    def hand_back(person: Sheet) -> Offer | None:
        label, lost = f"Hand back {person.name}’s script", ["It is thrown away, unseen."]
        return sight.offer(label, scripts.HandBackScript, who=person.id, confirm=lost)

    return offered(
        *map(body, named, SIDES),
        *map(hand_back, scripts.scripters(sight)),
        *(_adjust_offer(sight, person) for person in scripts.scripters(sight)),
        sight.offer(
            "Who is in it",
            sides.PlaceInConflict,
            one_of("who", "Who", sight.choices(people.values())),
            one_of("side", "Goes to", [*named, Choice(None, "Neither side")]),
            Blank("leads", "Leads that side", "flag", False),
        ),
        sight.offer(
            "Forget an action",
            scripts.ForgetAction,
            one_of("name", "Action", (Choice(name, name) for name in names)),
            kind=conflict.kind,
        ),
    )
