"""Where each roll was made. Copies of a campaign share the rolls from before they parted."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.studies.study import LoggedRoll
from hearthtable.store.store import Store
from hearthtable.table import limits
from hearthtable.table.playtest.records import Playtest, Stretch, Tally, count_rolls, filed
from hearthtable.table.seats.tokens import digest
from hearthtable.table.snapshot import Snapshot


def _current(id: str, begun: int) -> Stretch:
    """An import and a restore each begin one."""
    return Stretch(id=digest("stretch", id, str(begun))[:16], number=begun)


def with_stretch(held: Iterable[Document], id: str, begun: int, version: int) -> list[Document]:
    """What a campaign has filed, for a copy of it, at which its current stretch is an earlier."""
    held = [*held]
    has_room = sum(each["kind"] == Stretch.noun for each in held) < limits.MOST_STRETCHES
    if has_room and version > begun:
        held.append(_current(id, begun).model_dump())
    return sorted(held, key=lambda each: each["id"])


def by_stretch(
    store: Store, snapshot: Snapshot, logged: Iterable[LoggedRoll]
) -> dict[str, list[LoggedRoll]]:
    campaign = snapshot.campaign
    stretches = [*filed(store, campaign.id, Stretch), _current(campaign.id, campaign.begun)]
    starts = [stretch.number for stretch in stretches]
    # An export of an older format names none, but all of its copies have its GM's seat.
    ids = [digest("stretch", snapshot.gm.id)[:16], *(stretch.id for stretch in stretches)]
    made: dict[str, list[LoggedRoll]] = defaultdict(list)
    for roll in logged:
        made[ids[bisect_left(starts, roll.version)]].append(roll)
    return made


def each_once(playtests: Iterable[Playtest]) -> list[Tally]:
    """Of each stretch, the tallies of whichever playtest has the most of it."""
    fullest: dict[str, Sequence[Tally]] = {}
    for playtest in playtests:
        parts: dict[str, list[Tally]] = defaultdict(list)
        for tally in playtest.rolls:
            parts[tally.stretch].append(tally)
        for stretch, tallies in parts.items():
            fullest[stretch] = max(fullest.get(stretch, ()), tallies, key=count_rolls)
    return [tally for tallies in fullest.values() for tally in tallies]
