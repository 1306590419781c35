"""Which of a book's characters its fonts lack, said so that the author can find them."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from pydantic_core import to_json

from hearthtable.kernel.book import Volume

MOST_NAMED = 6

_SYMBOLS = "emoji and symbols"
# Where the first word of a letter's name is not what people call its script.
_SCRIPTS = {"CJK": "Chinese characters or kanji", "IDEOGRAPHIC": "Chinese characters or kanji"}


@cache
def _covered() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("fonts/characters.txt").read_bytes().decode())


def lacking(part: object) -> list[str]:
    """Spaces, joiners and variation selectors need no letter of their own."""
    return [
        character
        for character in dict.fromkeys(to_json(part).decode())
        if character not in _covered()
        and unicodedata.category(character) not in ("Cc", "Cf", "Zs", "Zl", "Zp")
        and not unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    ]


def _script(character: str) -> str:
    if unicodedata.category(character)[0] not in "LM":
        return _SYMBOLS
    word = unicodedata.name(character, "other").replace("-", " ").split()[0]
    return _SCRIPTS.get(word, word.title())


def _parts(volume: Volume) -> Iterator[tuple[str, object]]:
    yield "the cover", [volume.title, volume.pitch, volume.author, volume.version]
    yield from ((f"“{chapter.title}”", chapter) for chapter in volume.chapters)
    # The sheets mostly repeat the chapters, so only what is new in them counts.
    told = lacking(volume.chapters)
    yield "the blank sheets", [each for each in lacking(volume.sheets) if each not in told]


def _some(things: list[str], between: str) -> str:
    return between.join([*things[:MOST_NAMED], *(["…"] if things[MOST_NAMED:] else [])])


def uncovered(volume: Volume) -> str:
    """A message, or nothing if the fonts have every character."""
    found = [(place, these) for place, part in _parts(volume) if (these := lacking(part))]
    if not found:
        return ""
    scripts: dict[str, list[str]] = {}
    for character in dict.fromkeys(each for _, these in found for each in these):
        scripts.setdefault(_script(character), []).append(character)
    named = ", ".join(f"{script} ({_some(each, ' ')})" for script, each in scripts.items())
    return (
        f"The PDF’s fonts cover Latin, Greek and Cyrillic, and print these as boxes: {named}. "
        f"Look in {_some([place for place, _ in found], ', ')}. The HTML file keeps them all."
    )
