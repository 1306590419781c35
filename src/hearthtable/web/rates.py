"""How often anyone may ask. Each has an allowance that can be spent at once, and refills."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from hearthtable.kernel.refusal import Refusal

# Forgetting someone refills their allowance, so this is far above the seats in use at once.
MOST_REMEMBERED = 20_000
# So that a burst of large commands, waiting for their turns, cannot fill the memory.
BYTES_PER_COMMAND = 32 * 1024


class TooFast(Refusal):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__("too_fast", f"That is too many {what} at once. Wait {seconds} s.")
        self.seconds = seconds


@dataclass
class Allowance:
    what: str
    burst: float
    per_second: float
    clock: Callable[[], float] = time.monotonic
    _left: OrderedDict[object, tuple[float, float]] = field(default_factory=OrderedDict)

    def spend(self, who: object, cost: float = 1) -> None:
        now = self.clock()
        left, then = self._left.pop(who, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.per_second)
        self._left[who] = (left - cost if left >= cost else left, now)
        if len(self._left) > MOST_REMEMBERED:
            self._left.popitem(last=False)
        if left < cost:
            raise TooFast(self.what, math.ceil((cost - left) / self.per_second))


@dataclass
class Rates:
    # By seat. A large command counts as many.
    commands: Allowance = field(default_factory=lambda: Allowance("commands", 1_000, 100))
    reads: Allowance = field(default_factory=lambda: Allowance("requests", 2_000, 200))
    # Each MB counts as one more, so that those waiting for their turns cannot fill the disk.
    pictures: Allowance = field(default_factory=lambda: Allowance("pictures", 1_000, 5))
    # Each keeps a core busy for a second or more.
    books: Allowance = field(default_factory=lambda: Allowance("books", 20, 1 / 15))
    # By the seat that is nudged.
    nudges: Allowance = field(default_factory=lambda: Allowance("nudges", 3, 1 / 20))
    # By address and campaign.
    joins: Allowance = field(default_factory=lambda: Allowance("attempts to join", 300, 5))
    knocks: Allowance = field(default_factory=lambda: Allowance("knocks", 20, 1 / 10))
    # By address, the codes that TVs ask for. By seat, those that are typed.
    new_codes: Allowance = field(default_factory=lambda: Allowance("TV codes", 60, 1 / 5))
    typed_codes: Allowance = field(default_factory=lambda: Allowance("TV codes", 60, 1 / 5))
    # By creator link. The host has no such limit.
    campaigns: Allowance = field(default_factory=lambda: Allowance("new campaigns", 30, 1 / 60))
