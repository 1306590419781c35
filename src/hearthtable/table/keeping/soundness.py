"""Whether a stored campaign is whole. It is, if a backup of it could be restored."""

from collections import deque
from collections.abc import Iterable

from hearthtable.kernel.refusal import Malformed, TooLarge
from hearthtable.store import bulk, salvage
from hearthtable.store.failures import Damaged
from hearthtable.store.store import Store
from hearthtable.table.formats import newest_format
from hearthtable.table.keeping.envelope import game_of, read_at
from hearthtable.table.keeping.exporting import head_of, lines_of, pictures_of
from hearthtable.table.keeping.importing import Head, read_log, read_seats, read_state
from hearthtable.table.keeping.pages import read_page_row
from hearthtable.table.playtest.records import read_all_filed


def sound_outline(store: Store, id: str, *, log: bool = True) -> bulk.Outline:
    """Reads all of the campaign, or all but its past, and raises `Damaged` unless that is whole."""
    try:
        outline = bulk.outline(store, id)
        members = head_of(outline, keys=True)
        game, head = game_of(members), read_at("", Head, members)
        read_seats(head)
        lines: Iterable[object] = lines_of(store, outline)
        # What an older format's documents should hold is found out by upgrading them.
        if head.format == newest_format():
            read_state(game, head.format, head.state)
            lines = read_log(head, lines)
        deque(map(read_page_row, outline.pages), maxlen=0)
        deque(pictures_of(store, outline), maxlen=0)
        read_all_filed(outline.playtesting)
        if log:
            deque(lines, maxlen=0)
            salvage.read_the_rest(store, id)
    except (Malformed, TooLarge, LookupError, TypeError, AttributeError) as error:
        raise Damaged from error
    return outline
