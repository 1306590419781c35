"""95% intervals for what a simulation or a record can only estimate."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high


def proportion(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    rate, pull = hits / trials, Z * Z / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = Z * sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(rate, centre - reach if hits else 0.0, centre + reach if rate < 1 else 1.0)


def average(counts: Sequence[int]) -> Estimate:
    """Of at least two counts, by the normal approximation."""
    centre, reach = fmean(counts), Z * stdev(counts) / sqrt(len(counts))
    return Estimate(centre, max(centre - reach, 0.0), centre + reach)


def usual_count(chances: Sequence[float]) -> tuple[int, int]:
    """Where the number of hits falls at least 95% of the time, when each try has its own chance."""
    ways, lowest = [1.0], 0
    for chance in chances:
        ways = [a * (1 - chance) + b * chance for a, b in zip([*ways, 0], [0, *ways], strict=True)]
        # Dropping ends that cannot matter keeps a long record quick.
        while ways[-1] < 1e-9:
            ways.pop()
        while ways[0] < 1e-9:
            lowest, ways = lowest + 1, ways[1:]
    return lowest + _tail(ways), lowest + len(ways) - 1 - _tail(ways[::-1])


def _tail(ways: Sequence[float]) -> int:
    """How many of the first counts have no more than 2.5% between them."""
    place, weight = 0, ways[0]
    while weight <= 0.025:
        place += 1
        weight += ways[place]
    return place
