"""A conflict as each seat sees it. Only `_sealed`, and a script's own form, read a script."""

from dataclasses import replace

from hearthtable.games.burning_wheel.aliases import Sight
from hearthtable.games.burning_wheel.conflicts import bodies, scripts, volleys
from hearthtable.games.burning_wheel.conflicts.conflict import (
    SIDES,
    VOLLEYS,
    Beat,
    Conflict,
    running,
)
from hearthtable.games.burning_wheel.conflicts.sides import modifiers
from hearthtable.games.burning_wheel.sheet.sheet import Sheet
from hearthtable.games.burning_wheel.views import conflict_offers as offers
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import counted, listed
from hearthtable.kernel.offers import Offer, offered
from hearthtable.kernel.people.views import PersonView, person_view

_UNSEEN = "/static/unseen.svg"


def _face(sight: Sight, person: Sheet) -> PersonView:
    if sight.sees(person):
        return person_view(person)
    name = person.told(False)
    return {"id": "", "name": name, "picture": None, "emblem": _UNSEEN, "dye": 7, "foe": False}


def _side(sight: Sight, conflict: Conflict, number: int) -> Document:
    side, people = conflict.side(number), conflict.on_side(sight, number)
    leader, acting = conflict.leader(sight, number), {p.id for p in scripts.scripters(sight)}
    seat = sight.seat_playing(leader.id) if leader else None
    return {
        "leader": leader and _face(sight, leader),
        "player": sight.seats[seat] if seat else "The GM",
        "others": listed(person.name for person in people[1:] if sight.sees(person)),
        "stakes": side.stakes,
        "body": side.body,
        "left": side.left,
        "modifiers": [
            sight.tell("{}: {}", person, ", ".join(carried))
            for person in people
            if person.id in acting and (carried := modifiers(conflict.members[person.id]))
        ],
    }


def _beat(sight: Sight, conflict: Conflict, beat: Beat) -> list[Document]:
    def act(who: str) -> Document:
        person, act = sight.state.person(who), beat.acts[who]
        return {
            "who": _face(sight, person),
            "side": conflict.members[who].side,
            "name": act.name,
            "dice": act.dice if sight.sees(person) else [],
            "successes": act.successes if sight.sees(person) else None,
        }

    return sorted(map(act, beat.acts), key=lambda view: view["side"])


def _sealed(sight: Sight, conflict: Conflict, volley: str) -> list[Document]:
    """Who has locked a script, with this volley's actions for those who may read them."""
    slots = [slot for slot in conflict.unrevealed if slot[0] == volley]
    sealed = []
    for person in scripts.scripters(sight):
        if script := conflict.members[person.id].script:
            readable = script.actions if script.seal.opens_for(sight) else {}
            names = [readable[slot] for slot in slots if slot in readable]
            sealed.append({"who": _face(sight, person), "names": names})
    return sealed


def _volleys(sight: Sight, conflict: Conflict, beats: list[Beat]) -> list[Document]:
    return [
        {
            "number": int(volley),
            "beats": [_beat(sight, conflict, beat) for beat in beats if beat.slot[0] == volley],
            "current": bool(beats) and beats[-1].slot[0] == volley,
            "past": bool(beats) and beats[-1].slot[0] > volley,
            "sealed": _sealed(sight, conflict, volley),
        }
        for volley in VOLLEYS
    ]


def _names(sight: Sight, people: list[Sheet]) -> str:
    names = [person.told(sight.is_gm) for person in people]
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])


def _decided(sight: Sight, conflict: Conflict) -> bool:
    return bool(conflict.beaten or (conflict.out_of_it(sight) and not conflict.open_beat))


def _fallen(sight: Sight, conflict: Conflict) -> list[Sheet]:
    lost = conflict.out_of_it(sight) if _decided(sight, conflict) else []
    return [leader for number in lost if (leader := conflict.leader(sight, number))]


def _led_by(sight: Sight, conflict: Conflict) -> str:
    """Who acts for a player whose characters are only with a side."""
    mine = [member for id, member in conflict.members.items() if sight.owns(id)]
    if (
        not mine
        or conflict.kind == "melee"
        or any(sight.owns(p.id) for p in scripts.scripters(sight))
    ):
        return ""
    leader = conflict.leader(sight, mine[0].side)
    return leader.told(False) if leader else ""


def _status(sight: Sight, conflict: Conflict) -> str:
    leaders = {number: conflict.leader(sight, number) for number in SIDES}
    if winner := bodies.winner_of(conflict):
        owed = bodies.in_words(bodies.compromise_owed(conflict.side(winner)))
        return sight.tell("{} wins, and owes {}.", leaders[winner] or "The other side", owed)
    if conflict.beaten:
        return "Both arguments are spent. The sides negotiate."
    if not all(leaders.values()):
        return "One side has nobody left."
    if fallen := _fallen(sight, conflict):
        return f"Nobody is up on {_names(sight, fallen)}’s side."
    unrolled = [p for n, p in leaders.items() if p and not conflict.side(n).body]
    if conflict.kind == "argument" and unrolled:
        return f"Waiting for {_names(sight, unrolled)} to make a case."
    if conflict.open_beat:
        return (
            "Waiting for the GM’s ruling." if volleys.meetings(sight) else "Waiting for the dice."
        )
    if awaited := scripts.awaited(sight):
        return f"Waiting for {_names(sight, awaited)} to script."
    return "" if conflict.revealed else "The scripts are locked."


def _news(sight: Sight, beats: list[Beat]) -> list[str]:
    if not (beats and beats[-1].landed):
        return []
    told = [volleys.upshot_in_words(sight, u, sight.is_gm) for u in beats[-1].upshots]
    return [f"{words}." for words in told] or ["Nothing comes of it."]


def _script_task(sight: Sight, conflict: Conflict, person: Sheet, offer: Offer) -> Document:
    member, melee = conflict.members[person.id], conflict.kind == "melee"
    count = counted(scripts.actions_of(sight, person), "action")
    due = member.script is None and sight.answers_for(person.id) and not _decided(sight, conflict)
    if member.script is None:
        label = "Script for" if due else "Write a script for"
    else:
        label = (
            "Change the script of"
            if sight.answers_for(person.id)
            else "Replace, unseen, the script of"
        )
    side, faced = conflict.side(member.side), conflict.faced_by(sight, person.id)
    facing = sight.tell(" Facing {}.", faced) if faced else ""
    return {
        "who": person_view(person),
        "label": f"{label} {person.name}",
        "due": due and (conflict.kind != "argument" or bool(side.body)),
        "hint": f"{count} in the exchange, spread evenly.{facing}" if melee else "",
        "key": f"{conflict.id}-{conflict.exchange}-{person.id}",
        "offer": offer,
    }


def _tasks(sight: Sight, conflict: Conflict) -> Document:
    members = [p for number in SIDES for p in conflict.on_side(sight, number)]
    mine = [person for person in members if sight.controls(person.id)]
    cases = [(person, offer) for person in mine if (offer := offers.case_offer(sight, person))]
    written = [
        _script_task(sight, conflict, person, offer)
        for person in mine
        if (offer := offers.script_offer(sight, person))
    ]
    rare = [
        replace(o, label=f"Make {p.name}’s case", style="plain")
        for p, o in cases
        if not sight.answers_for(p.id)
    ]
    unwritten: list[Offer] = []
    for person in {conflict.members[p.id].side: p for p in reversed(mine)}.values():
        side = conflict.side(conflict.members[person.id].side)
        due = not (side.stakes or conflict.reveals or cases) and sight.answers_for(person.id)
        label = f"Stakes for {person.name}" if sight.is_gm else "Write the stakes"
        (unwritten if due else rare).extend(offered(offers.stakes_offer(sight, person, label)))
    rare += offered(*(offers.facing_offer(sight, person) for person in mine))
    ruled = volleys.meetings(sight) if sight.is_gm and not conflict.beaten else []
    names = (action.name for action in scripts.repertoire_of(sight).actions)
    melee, begun = conflict.kind == "melee", conflict.revealed
    reveal = "Reveal the next actions" if melee else f"Reveal volley {len(begun) + 1}"
    return {
        "cases": [{"who": person_view(p), "offer": o} for p, o in cases if sight.answers_for(p.id)],
        "stakes": unwritten,
        "scripts": written,
        "names": sorted(names, key=str.casefold) if written else [],
        "reveal": sight.offer(reveal, scripts.RevealActions, style="primary"),
        "rulings": [offers.ruling_view(sight, meeting) for meeting in ruled],
        "end": offers.end_offer(sight),
        "rare": [*rare, *offers.overrides(sight)],
    }


def conflict_asks(sight: Sight) -> bool:
    """Whether a case, a script or a ruling is due from this viewer."""
    if sight.state.conflict is None:
        return False
    tasks = _tasks(sight, sight.state.conflict)
    return bool(tasks["cases"] or tasks["rulings"]) or any(s["due"] for s in tasks["scripts"])


def conflict_section(sight: Sight) -> Document:
    if sight.state.conflict is None:
        return {"running": False, "start": offers.start_offer(sight)}
    conflict, scene = running(sight), sight.state.scene
    # An exchange's last volley stays up until someone has moved on from it.
    fresh = any(member.script for member in conflict.members.values())
    beats = conflict.revealed if fresh else conflict.beats
    decided = _decided(sight, conflict)
    return {
        "running": True,
        "title": conflict.title,
        "scene": scene.name if scene else "",
        "exchange": beats[-1].exchange if beats else conflict.exchange,
        "argument": conflict.kind == "argument",
        "decided": decided,
        # Only an argument ends by itself, so the GM is offered the end between two exchanges.
        "lull": conflict.kind != "argument" and conflict.exchange > 1 and not (fresh or decided),
        "led_by": "" if decided else _led_by(sight, conflict),
        "sides": [_side(sight, conflict, number) for number in SIDES],
        "begun": fresh or bool(beats),
        "volleys": _volleys(sight, conflict, beats),
        "news": _news(sight, beats),
        "status": _status(sight, conflict),
        "glimpsed": scripts.glimpsed(sight),
        "borrowed": any(map(sight.owns, conflict.members)) and sight.actor.borrowed,
        **_tasks(sight, conflict),
    }
