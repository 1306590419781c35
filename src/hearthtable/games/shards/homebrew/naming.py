"""Ids that are made from names, for whatever is written without a file."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from itertools import count

from hearthtable.games.shards.homebrew.fields import meant
from hearthtable.games.shards.homebrew.files import edition_of
from hearthtable.games.shards.sheet.records import ONE_OFF


def _ids(name: str) -> Iterator[str]:
    """A name in another script gets an id that another table is unlikely to have used."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", plain.removeprefix("the ").replace("'", ""))
    stem = "-".join(words)[:40]
    if not stem or f"{stem}-".startswith(ONE_OFF):
        stem = f"x{edition_of(name)[:8]}"
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


def id_for(name: str, taken: Container[str]) -> str:
    return next(id for id in _ids(name) if id not in taken)


def entry_id_for(name: str, taken: Iterable[str]) -> str:
    """For a move or a Condition, which a file can also call by other spellings."""
    return next(id for id in _ids(name) if not meant(id, taken))
