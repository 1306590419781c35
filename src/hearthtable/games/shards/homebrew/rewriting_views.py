"""The Demon Lord's forms for the book's cover, and for the passage that a page's focus names."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.book.own_words import figures, filled, own_words
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.passages import COVER
from hearthtable.games.shards.content.words import STATS
from hearthtable.games.shards.homebrew.rewriting import (
    RestorePassage,
    RewritePassage,
    WriteCover,
    originals,
)
from hearthtable.kernel.book import name_id
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Kind, Offer

# For each kind of wording: what its name and its text are called, and the text's kind of blank.
_BLANKS: dict[str, tuple[str, str, Kind]] = {
    "chapter": ("Title", "What it covers", "line"),
    "heading": ("", "Heading", "line"),
    "passage": ("Its name, in bold before it, if any", "Your words", "text"),
    "items": ("", "Your list, an item on each line", "text"),
}
# Where the words that cards and sheets show are changed, by how a passage's id starts.
_HOMES = {
    "moves.": {"name": "the move itself", "address": "moves"},
    "conditions.": {"name": "the Condition itself", "address": "numbers"},
    "playbook-": {"name": "the playbook itself", "address": "homebrew"},
}
# Of the figures that the page offers to put in.
_LABELS: dict[str, str | None] = {
    **dict.fromkeys(map(str, STATS), "Stat"),
    "miss": "Highest miss",
    "below_full": "Highest partial success",
    **{name: field.title for name, field in Numbers.model_fields.items()},
}


def _restore(sight: Sight, id: str, label: str = "Put it back as it came") -> Offer | None:
    return sight.offer(
        label, RestorePassage, confirm=["Your own words for it are removed."], passage=id
    )


def own_words_section(sight: Sight) -> Document | None:
    if not sight.is_gm:
        return None
    content = content_of(sight.state)
    own, read = content.own.passages, own_words(content)
    ids = dict.fromkeys(id.removesuffix(name_id("")) for id in own if id not in COVER)
    book = originals(sight) if ids else {}
    title, pitch = sight.game.title, sight.game.pitch
    return {
        "cover": sight.offer(
            "Save the cover",
            WriteCover,
            Blank("title", "Title", "line", own.get("cover.title", title), required=False),
            Blank(
                "pitch", "A line about it", "line", own.get("cover.pitch", pitch), required=False
            ),
            Blank("author", "Your name", "line", own.get("cover.author", ""), required=False),
        ),
        "rewritten": [
            {"id": id, "title": each.title, "text": read.get(id, "")}
            for id, each in book.items()
            if id in ids
        ],
        "astray": [
            {"id": id, "text": own.get(id, ""), "remove": _restore(sight, id, "Remove")}
            for id in ids
            if id not in book
        ],
    }


def passage_section(sight: Sight) -> Document | None:
    if not (sight.is_gm and (was := originals(sight).get(sight.focus) if sight.focus else None)):
        return None
    content, id = content_of(sight.state), was.id
    own, (named, worded, kind) = content.own.passages, _BLANKS[was.kind]
    name = Blank("name", named, "line", own.get(name_id(id), was.name), required=False)
    text = Blank("text", worded, kind, own.get(id, was.text), required=False)
    return {
        "id": id,
        "ours": filled(was.text, figures(content)),
        "home": next((home for start, home in _HOMES.items() if id.startswith(start)), None),
        "title": was.title,
        "figures": figures(content),
        "labels": _LABELS,
        "save": sight.offer("Save", RewritePassage, *([name] if named else []), text, passage=id),
        "restore": _restore(sight, id),
    }
