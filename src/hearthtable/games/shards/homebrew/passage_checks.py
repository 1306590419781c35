"""Mistakes in the author's words for the rules."""

from functools import cache

from hearthtable.games.shards.book import examples, manual
from hearthtable.games.shards.content import Content, built_in
from hearthtable.games.shards.content.passages import COVER, MOST_WORDING
from hearthtable.games.shards.homebrew.mistakes import Findings, quoted, suggestion
from hearthtable.kernel.book import name_id, wordings
from hearthtable.kernel.documents.model import NAME_LIMIT

# Their passages come and go with other homebrew, which may be loaded later or have been removed.
_CHANGING = ("moves.", "conditions.", "playbook-")


@cache
def _fixed() -> dict[str, str]:
    """The kind of each passage that every table has."""
    kinds = {each.id: each.kind for each in wordings(manual.rules(built_in()))}
    return kinds | dict.fromkeys([*examples.ANCHORS, *COVER], "passage")


def passage_findings(content: Content) -> Findings:
    passages = content.own.passages
    for id, text in passages.items():
        block = id.removesuffix(name_id(""))
        is_name = block != id or _fixed().get(id) == "heading"
        longest = COVER.get(id, NAME_LIMIT if is_name else len(text))
        if block not in _fixed() and not id.startswith(_CHANGING):
            hint = suggestion(id, _fixed(), "")
            where = hint if hint.startswith("Did") else "The Rules page gives each passage’s id."
            yield (id,), f"There is no passage {quoted(id)}. {where}"
        elif len(text) > longest:
            yield (id,), f"{quoted(text)} is too long. It can have {longest} characters."
    if (length := sum(map(len, passages.values()))) > MOST_WORDING:
        yield (), f"Your passages come to {length:,} characters, and can have {MOST_WORDING:,}."
