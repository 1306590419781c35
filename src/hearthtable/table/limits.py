"""How large a campaign can grow. The parts add up to less than the largest import."""

from collections.abc import Callable, Iterable, Sequence

from pydantic_core import to_json

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.slices import in_slices
from hearthtable.kernel.refusal import Refusal
from hearthtable.store.records import Entry

MB = 1024 * 1024

IMPORT_LIMIT = 2048 * MB
STATE_LIMIT = 8 * MB
LOG_LIMIT = 240 * MB
PAGE_LIMIT = 2 * MB
MOST_PICTURES = 5_000
# As they are stored, in both sizes: all of a campaign's pictures, and any one of them.
PICTURES_LIMIT = 1024 * MB
PICTURE_LIMIT = 4 * MB
# One picture as it is sent.
UPLOAD_LIMIT = 32 * MB
# The notebook's titles and texts, and how many it has. Deleted pages count until they are erased.
NOTEBOOK_LIMIT = 32 * MB
MOST_PAGES = 5_000
# Playtesting: how many of each a campaign keeps, and the bytes that they come to.
MOST_VERSIONS, VERSIONS_LIMIT = 200, 16 * MB
MOST_REMARKS, REMARKS_LIMIT = 2_000, 2 * MB
MOST_POOLED, POOLED_LIMIT = 200, 16 * MB
MOST_STRETCHES = 1_000
MOST_FILED = MOST_VERSIONS + MOST_REMARKS + MOST_POOLED + MOST_STRETCHES
MOST_REMARKS_EACH, REMARKS_LIMIT_EACH = 300, 256 * 1024
# A full log still has room to pause the table, or to show someone the door.
LOG_RESERVE = 4 * MB
# No line of the log takes as little as 100 bytes.
MOST_LINES = (LOG_LIMIT + LOG_RESERVE) // 100
# A character is part of a state, and their portrait is a third larger in base64.
CHARACTER_LIMIT = STATE_LIMIT + MB + 3 * PICTURE_LIMIT // 2
_RESERVED_FOR = {"safety", "seat"}

# What stands between two lines of the log in an export.
BETWEEN_LINES = b",\n"


def size_of(entries: Iterable[Entry]) -> int:
    # Marking a line as undone only ever shortens it.
    return sum(len(to_json(entry)) + len(BETWEEN_LINES) for entry in entries)


def grown(log_size: int, entries: Sequence[Entry]) -> int:
    """The size of the log with these lines added, if it has room for them."""
    added = size_of(entries)
    reserved = all(entry.event.kind in _RESERVED_FOR for entry in entries)
    limit = LOG_LIMIT + LOG_RESERVE if reserved else LOG_LIMIT
    if added > STATE_LIMIT:
        raise Refusal("past_limit", "That would write too much in the log at once.")
    if log_size + added > limit:
        raise Refusal(
            "log_full",
            f"This campaign's log has reached {LOG_LIMIT // MB} MB. To play on, export the "
            "campaign without its log, and import that. This one stays, with the whole log.",
        )
    return log_size + added


def require_room(state: Document, encode: Callable[[object], bytes] = in_slices) -> bytes:
    """The state as it is stored, if it fits."""
    encoded = encode(state)
    if len(encoded) > STATE_LIMIT:
        raise Refusal(
            "campaign_full",
            f"That would take this campaign past {STATE_LIMIT // MB} MB of sheets and notes. "
            "Remove what you no longer need; an export keeps it all.",
        )
    return encoded


def deeper_than(value: object, most: int) -> bool:
    level = [value]
    for _ in range(most + 1):
        nested = [
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        ]
        if not nested:
            return False
        level = [part for parts in nested for part in parts]
    return True
