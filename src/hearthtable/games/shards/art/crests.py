"""Family crests, for heroes and their friends."""

from random import Random

from hearthtable.kernel.art.svg import BONE, GOLD, at, disc, fill, line, turned

# One petal pointing up, the lines cut into it, and how many may go round.
_PETALS = (
    ("M0-4C-16-13-18-29-6-37L0-31 6-37C18-29 16-13 0-4Z", "M0-6V-20", (5,)),
    (disc(0, -23, 12.5), "M0-8V-19", (5,)),
    ("M0-2L-15-20Q-13-31 0-38Q13-31 15-20Z", "M0-8V-25", (5,)),
    ("M0-3L16-20 0-37-16-20Z", "M0-14L6-20 0-26-6-20Z", (4,)),
    ("M0-3Q-3-16-25-22C-19-38-5-38 0-33C5-38 19-38 25-22Q3-16 0-3Z", "M0-34V-22", (3,)),
    ("M0-3C-15-13-13-28 0-39C13-28 15-13 0-3Z", "M0-6V-31M-7-22l7 7 7-7M-5-28l5 5 5-5", (4, 6)),
    ("M0-7L-10-21V-36L0-28 10-36V-21Z", "M0-8V-29", (6, 7)),
    ("M0-8L-6-30A6 6 0 0 1 6-30Z", "", (12, 14)),
    ("M11-10A13 13 0 0 1-13-18C-11-42 36-44 36 9C32-6 24-20 13-20Q14-14 11-10Z", "", (3,)),
)
_RINGS = (
    (disc(0, 0, 43), 4),
    (disc(0, 0, 45) + disc(0, 0, 41), 1.6),
    ("M0-46L40-23V23L0 46-40 23V-23Z", 3),
)


def petal_of(rng: Random) -> tuple[str, str, tuple[int, ...]]:
    return rng.choice(_PETALS)


def crest(rng: Random, cloth: str) -> str:
    shape, cuts, counts = petal_of(rng)
    count, (ring, width) = rng.choice(counts), rng.choice(_RINGS)
    petal = fill(shape, BONE) + line(shape + cuts, cloth, 1.7)
    flower = "".join(turned(360 * n / count, petal) for n in range(count))
    if count > 3:
        flower += fill(disc(0, 0, 8), cloth) + fill(disc(0, 0, 5.5), rng.choice((BONE, GOLD)))
    return fill(disc(0, 0, 50), cloth) + line(ring, BONE, width) + at(0, 0, 0.96, flower)
