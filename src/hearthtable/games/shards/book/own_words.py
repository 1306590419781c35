"""The author's words in place of ours. They are plain text, but for the {names} of figures."""

import re
from collections.abc import Mapping, Sequence

from hearthtable.games.shards.book.readings import placeholders
from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.words import STATS
from hearthtable.kernel.book import Chapter, reworded

_NAMED = re.compile(r"\{(\w+)\}")


def figures(content: Content) -> dict[str, str]:
    """The numbers and the Stats' names, which a passage can name so as to follow their changes."""
    known = placeholders(content).items()
    return {name: str(it) for name, it in known if isinstance(it, int) or name in STATS}


def filled(text: str, known: Mapping[str, str]) -> str:
    return _NAMED.sub(lambda named: known.get(named[1], named[0]), text)


def own_words(content: Content) -> Mapping[str, str]:
    known = figures(content)
    return {id: filled(text, known) for id, text in content.own.passages.items()}


def in_own_words(content: Content, chapters: Sequence[Chapter]) -> list[Chapter]:
    return reworded(chapters, own_words(content))
