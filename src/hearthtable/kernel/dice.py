"""Where faces come from: a generator, a script, or dice rolled on the real table."""

import random
import re
from collections import deque
from collections.abc import Iterable
from typing import Annotated, Protocol

from pydantic import BeforeValidator, Field

from hearthtable.kernel.refusal import Refusal

MOST_FACES = 1_000


def split_faces(value: str) -> list[int]:
    """Read faces as people type them: `3,5`, `3 5`, or in the digits of any script."""
    words = [word for word in re.split(r"[\s,;，、،\ufeff]+", value) if word]
    if not all(word.isdecimal() and len(word) < 5 for word in words):
        raise ValueError("type the faces as whole numbers with spaces between, such as 7 3")
    return [int(word) for word in words]


Faces = Annotated[
    list[Annotated[int, Field(ge=1, le=1_000, strict=True)]],
    Field(max_length=MOST_FACES),
    BeforeValidator(lambda value: split_faces(value) if isinstance(value, str) else value),
]


class Dice(Protocol):
    def roll(self, sides: int, label: str = "") -> int:
        """One face. `label` tells a player with physical dice which die is meant."""


class RandomDice:
    """The system's secure generator, or a repeatable one when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int, label: str = "") -> int:
        return self._random.randrange(sides) + 1


class FaceNeeded(Refusal):
    def __init__(self, sides: int, label: str) -> None:
        self.sides = sides
        self.label = label
        super().__init__("face_needed", f"One more face is needed, for {_die(sides, label)}.")


class TypedDice:
    """Faces given in advance, used in order."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = deque(faces)

    def roll(self, sides: int, label: str = "") -> int:
        if not self.left:
            raise FaceNeeded(sides, label)
        face = self.left.popleft()
        if not 1 <= face <= sides:
            raise Refusal("bad_face", f"{face} is not a face of {_die(sides, label)}.")
        return face

    def finish(self) -> None:
        if self.left:
            extra = ", ".join(map(str, self.left))
            raise Refusal("too_many_faces", f"That is more faces than dice: {extra} left over.")


def _die(sides: int, label: str) -> str:
    return f"the d{sides} ({label})" if label else f"a d{sides}"
