"""Which passages there are, and mistakes in the author's words for them."""

from functools import cache

from hearthtable.games.shards.book import examples, manual
from hearthtable.games.shards.content import Content, built_in
from hearthtable.games.shards.content.passages import COVER, MOST_WORDING
from hearthtable.games.shards.homebrew.mistakes import Findings, quoted, suggestion
from hearthtable.kernel.book import Wording, name_id, wordings
from hearthtable.kernel.documents.model import NAME_LIMIT

# Their passages come and go with other homebrew, which may be loaded later or have been removed.
_CHANGING = ("moves.", "conditions.", "playbook-", "house-rules.rulings")


@cache
def _built_in() -> dict[str, Wording]:
    """All that can be rewritten at a table with no homebrew."""
    book = manual.rules(built_in()) + manual.playbooks(built_in())
    others = [*examples.ANCHORS, *COVER]
    return {each.id: each for each in wordings(book)} | {
        id: Wording(id, "passage", (), "", "") for id in others
    }


def passage_called(id: str) -> str:
    """For the log, where an id would mean nothing."""
    if id in COVER:
        return f"The cover’s {id.removeprefix('cover.')}"
    block = id.removesuffix(name_id(""))
    title = _built_in()[block].title if block in _built_in() else ""
    return f"The {'passage' if block == id else 'name of'} “{title or block}”"


def passage_findings(content: Content) -> Findings:
    passages, known = content.own.passages, _built_in()
    for id, text in passages.items():
        block = id.removesuffix(name_id(""))
        is_name = block != id or (id in known and known[id].kind == "heading")
        longest = COVER.get(id, NAME_LIMIT if is_name else len(text))
        if block not in known and not id.startswith(_CHANGING):
            hint = suggestion(id, known)
            where = hint if hint.startswith("Did") else "The Rules page gives each passage’s id."
            yield (id,), f"There is no passage {quoted(id)}. {where}"
        elif len(text) > longest:
            yield (id,), f"{quoted(text)} is too long. It can have {longest} characters."
    if (length := sum(map(len, passages.values()))) > MOST_WORDING:
        yield (), f"Your passages come to {length:,} characters, and can have {MOST_WORDING:,}."
