"""From a file as it was sent to the two sizes that are kept, by way of a process of its own.

A small file can ask a decoder for any amount of memory and time. A process can be held to a limit
of each, keeps no thread of ours waiting for the interpreter, and gives all its memory back.
"""

import pickle
import subprocess

from hearthtable.kernel.refusal import Refusal, TooLarge, Unavailable
from hearthtable.store.records import Developed
from hearthtable.table.limits import MB, PICTURE_LIMIT
from hearthtable.table.pictures.kinds import kind_of
from hearthtable.table.processes import ask

MEMORY_LIMIT = 640 * MB
MOST_SECONDS = 60

_DARKROOM = "hearthtable.table.pictures.darkroom"


def develop(data: bytes) -> Developed:
    """Upright, in sRGB and with no metadata. It blocks, and belongs in `Lanes.picture`."""
    kind = kind_of(data)
    try:
        limits = str(MEMORY_LIMIT), str(PICTURE_LIMIT)
        outcome = pickle.loads(ask(_DARKROOM, *limits, given=data, seconds=MOST_SECONDS))
    except subprocess.TimeoutExpired as error:
        message = f"That {kind} takes too long to open. Save it again, or smaller."
        raise TooLarge("too_slow", message) from error
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        message = f"The server could not open that {kind}. It may be short of memory."
        raise Unavailable("not_saved", message) from error
    if isinstance(outcome, Refusal):
        raise outcome
    return Developed(*outcome)
