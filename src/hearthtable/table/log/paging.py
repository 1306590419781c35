"""A page of the log. It is limited in bytes as well as in lines, and always has room for one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from hearthtable.kernel.state import Actor
from hearthtable.store import reading
from hearthtable.store.records import Entry
from hearthtable.store.store import Store
from hearthtable.table import limits
from hearthtable.table.log.lines import LogLine, lines_for, may_read, versions_undone
from hearthtable.table.snapshot import Snapshot

# How many lines beyond a page the rest of its moves is looked for.
REACH = 500


@dataclass(frozen=True)
class Page:
    # Oldest first.
    entries: Sequence[LogLine]
    # Where the page before this one ends, if there is one.
    before: int | None


def fitting(
    reader: Actor, entries: Iterable[Entry], limit: int, room: int
) -> tuple[list[LogLine], bool]:
    """The first of these that fit on a page, and whether any were left over."""
    lines: list[LogLine] = []
    for entry in entries:
        # Measured in the reader's own wording, so that where a page ends tells nothing of the GM's.
        for line in lines_for(reader, [entry]):
            room -= len(to_json(line))
            if len(lines) == limit or (lines and room < 0):
                return lines, True
            lines.append(line)
    return lines, False


def entries_fitting(
    reader: Actor, entries: Iterable[Entry], limit: int, room: int
) -> tuple[list[Entry], bool]:
    read: dict[int, Entry] = {}
    lines, more = fitting(reader, (read.setdefault(e.number, e) for e in entries), limit, room)
    return [read[line["number"]] for line in lines], more


def page_of(
    store: Store, id: str, reader: Actor, limit: int, *conditions: Any, room: int | None = None
) -> Page:
    """The newest lines that the reader may see and that pass."""
    entries = reading.walk(store, id, reader, limit + 1, *conditions)
    lines, more = fitting(reader, entries, limit, room or limits.PAGE_LIMIT)
    return Page(lines[::-1], lines[-1]["number"] if more else None)


def log_page(
    store: Store, snapshot: Snapshot, reader: Actor, limit: int, before: int | None = None
) -> Page:
    """As the log stood at this snapshot."""
    end = snapshot.last_number + 1
    return page_of(
        store, snapshot.campaign.id, reader, limit, reading.before(min(before or end, end))
    )


def whole_moves(
    store: Store, snapshot: Snapshot, reader: Actor, limit: int, before: int | None = None
) -> tuple[list[Entry], int | None]:
    """A page with the rest of each move that it cuts, and where the page before it ends."""
    id, last = snapshot.campaign.id, snapshot.last_number + 1
    end = min(before or last, last)

    def read(limit: int, *conditions: Any) -> tuple[list[Entry], bool]:
        entries = reading.walk(store, id, reader, limit + 1, *conditions)
        return entries_fitting(reader, entries, limit, limits.PAGE_LIMIT)

    page, more = read(limit, reading.before(end))
    if not page:
        return [], None
    start, moves = page[-1].number, reading.in_moves({e.move for e in page if e.move})
    for low, high in ((start - REACH, start), (end - 1, min(end + REACH, last))):
        if high - low > 1:
            page += read(REACH, moves, reading.after(low), reading.before(high))[0]
    return sorted(page, key=lambda entry: entry.number), start if more else None


def changed_moves(snapshot: Snapshot, reader: Actor, missed: int) -> list[Entry] | None:
    """Each move that the newest lines add to or undo, or None if they are not all at hand."""
    recent = snapshot.recent
    if not 0 < missed <= len(recent):
        return None
    new, more = entries_fitting(reader, recent[-missed:], missed, limits.PAGE_LIMIT)
    undone = {version for entry in new for version in versions_undone(entry.event)}
    # By the reader's own lines, so that a move is not sent again for a secret that it gained.
    changed = [*new, *(e for e in recent if e.version in undone and may_read(reader, e))]
    moves, numbers = {e.move for e in changed if e.move}, {e.number for e in changed}
    steps = undone | {step.version for step in snapshot.tail if step.move in moves}
    begun_earlier = recent[0].move in moves or any(v <= recent[0].version for v in steps)
    if more or (begun_earlier and recent[0].number > 1):
        return None
    return [entry for entry in recent if entry.move in moves or entry.number in numbers]
