"""Shades: which faces succeed."""

from collections.abc import Iterable
from typing import Literal

Shade = Literal["black", "grey", "white"]

SHADES: tuple[Shade, ...] = ("black", "grey", "white")
SUCCEEDS_FROM: dict[Shade, int] = {"black": 4, "grey": 3, "white": 2}

_SPELLINGS: dict[str, Shade] = {
    **{spelling: shade for shade in SHADES for spelling in (shade, shade[0])},
    "gray": "grey",
}


def read_shade(word: object) -> Shade:
    shade = _SPELLINGS.get(word.strip().lower()) if isinstance(word, str) else None
    if shade is None:
        raise ValueError(f"a shade is black, grey or white (B, G or W), not {word!r:.40}")
    return shade


def lighter(shade: Shade) -> Shade:
    return "grey" if shade == "black" else "white"


def darkest(shades: Iterable[Shade]) -> Shade:
    return min(shades, key=SHADES.index)


def rating(shade: Shade, exponent: int) -> str:
    return f"{shade[0].upper()}{exponent}"
