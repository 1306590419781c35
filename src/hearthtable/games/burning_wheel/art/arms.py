"""Coats of arms: always metal on colour, as heralds require."""

from random import Random

from hearthtable.kernel.art.svg import BONE, GOLD, SOOT, at, fill, line

_SHIELD = "M-40-46H40V-4C40 23 21 39 0 48C-21 39-40 23-40-4Z"
_CHARGES = (
    "M0-11L3-3H11L5 2 7 10 0 5-7 10-5 2-11-3H-3Z",
    "M0-12L8 0 0 12-8 0Z",
    "M-5-9A10 10 0 1 0 5-9A7.5 7.5 0 1 1-5-9Z",
    "M-8 11L-6-3-9-5V-11H-5V-8H-2V-11H2V-8H5V-11H9V-5L6-3 8 11H2V4H-2V11Z",
    "M0 13L-2.5 8V-4H-7V-7H-1.5V-13H1.5V-7H7V-4H2.5V8Z",
    "M0-13Q6-6 2 2Q10-8 12 2Q7 0 3 5H6V7H2L4 12H-4L-2 7H-6V5H-3Q-7 0-12 2Q-10-8-2 2Q-6-6 0-13Z",
    "M-2-2L-5-11H5L2-2 11-5V5L2 2 5 11H-5L-2 2-11 5V-5Z",
    "M-9 8L-12-7-5-1 0-10 5-1 12-7 9 8Z",
    "M0-13C2-6 9-3 8 5Q6 12 0 12T-8 5Q-8-1-4-5Q-4 0-1 1Q-3-6 0-13Z",
)
# A band of metal, and where the charges stand beside it: x, y and size.
_ORDINARIES = (
    ("M-42 16L0-22 42 16V34L0-4-42 34Z", ((-23, -28, 1), (23, -28, 1), (0, 24, 1))),
    ("M-42-48H-28L44 24 30 38-42-34Z", ((19, -25, 1.2), (-16, 13, 1.2))),
    ("M-42-15H42V5H-42Z", ((-21, -30, 0.9), (21, -30, 0.9), (0, 24, 1.2))),
    ("M-42-48H42V-30L30-20 20-30 10-20 0-30-10-20-20-30-30-20-42-30Z", ((0, 10, 2),)),
    ("M-42 12q10-9 21 0t21 0 21 0 21 0v12q-10 9-21 0t-21 0-21 0-21 0Z", ((0, -19, 1.7),)),
    ("M-8-48H8V-16H42V0H8V50H-8V0H-42V-16H-8Z", ((-24, -31, 0.9), (24, -31, 0.9))),
    (
        "M-42-48H-30L0-14 30-48H42V-38L7 0V50H-7V0L-42-38Z",
        ((0, -34, 0.8), (-22, 10, 0.9), (22, 10, 0.9)),
    ),
)


_RIM = line(_SHIELD, SOOT, 4) + line(_SHIELD, GOLD, 1.8)


def shield(colour: str) -> str:
    return fill(_SHIELD, colour) + _RIM


def ordinary_of(rng: Random) -> tuple[str, tuple[tuple[int, int, float], ...]]:
    return rng.choice(_ORDINARIES)


def arms(rng: Random, colour: str) -> str:
    (band, places), charge = ordinary_of(rng), rng.choice(_CHARGES)
    first, second = rng.sample((BONE, GOLD), 2)
    field = fill(_SHIELD, colour) + fill(band, first)
    field += "".join(at(x, y, size, fill(charge, second)) for x, y, size in places)
    field += fill("M0-50H50V50H0Z", SOOT, 0.14)
    clip = f'<clipPath id="s"><path d="{_SHIELD}"/></clipPath>'
    return f'{clip}<g clip-path="url(#s)">{field}</g>{_RIM}'
