"""From a `Volume` to its PDF, by way of a process of its own, so that no table waits for it."""

import subprocess
from collections.abc import Sequence
from dataclasses import asdict
from importlib.util import find_spec
from typing import Any

from pydantic_core import to_json

from hearthtable.kernel.art.catalogue import Art
from hearthtable.kernel.art.designs import DYES
from hearthtable.kernel.book import Chapter, Volume
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.refusal import Missing, Refusal, TooLarge, Unavailable
from hearthtable.kernel.sight import Sight
from hearthtable.table.limits import MB
from hearthtable.table.printing.coverage import lacking
from hearthtable.table.processes import ask

MOST_SECONDS = 120
# Of the chapters as JSON. typst takes about a thousand times that in memory.
BOOK_LIMIT = 1 * MB

_PRESS = "hearthtable.table.printing.press"


def volume_of(sight: Sight[Any]) -> Volume:
    if volume := sight.game.volume(sight):
        return volume
    raise Missing("no_book", f"There is no book of {sight.game.title} to print here.")


def can_typeset() -> bool:
    return find_spec("typst") is not None


def _with_kinds(chapters: Sequence[Chapter]) -> list[Document]:
    return [
        vars(chapter) | {"blocks": [asdict(b) | {"kind": b.kind} for b in chapter.blocks]}
        for chapter in chapters
    ]


def _copy(volume: Volume, art: Art, day: str) -> bytes:
    def drawn(address: str) -> str:
        return art.drawn(*address.split("/")[-2:])

    colours = [*DYES.values()]
    return to_json(
        vars(volume)
        | {
            "day": day,
            "lacking": "".join(f"\\x{{{ord(each):x}}}" for each in lacking(volume)),
            "chapters": _with_kinds(volume.chapters),
            "reference": _with_kinds(volume.reference),
            "cover": drawn(volume.cover),
            "banners": {part: drawn(address) for part, address in volume.banners.items()},
            "crests": {
                id: {"picture": drawn(crest.address), "colour": colours[crest.dye]}
                for id, crest in volume.crests.items()
            },
        }
    )


def typeset(volume: Volume, art: Art, day: str) -> bytes:
    """It blocks, and belongs in `Lanes.book`."""
    if not can_typeset():
        raise Refusal(
            "no_typesetter",
            "The PDF needs the extra “book”. In hearthtable’s folder, run it with "
            '`uv run --extra book hearthtable`, or install it with `uv tool install ".[book]"`.',
        )
    if len(to_json(volume.chapters)) > BOOK_LIMIT:
        message = f"A PDF can have {BOOK_LIMIT // MB} MB of rules. The HTML file has room for more."
        raise TooLarge("too_large", message)
    failed = Unavailable("not_typeset", "The book could not be typeset. Memory may be short.")
    try:
        pdf = ask(_PRESS, given=_copy(volume, art, day), seconds=MOST_SECONDS)
    except subprocess.TimeoutExpired as error:
        message = f"The book takes over {MOST_SECONDS} seconds to typeset. Remove some homebrew."
        raise TooLarge("too_slow", message) from error
    except OSError as error:
        raise failed from error
    if not pdf:
        raise failed
    return pdf
