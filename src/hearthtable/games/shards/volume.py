"""One table's Jewel Shards as a book to hand out."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.art.catalogue import ART
from hearthtable.games.shards.book import manual, paper
from hearthtable.games.shards.book.own_words import own_words
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.schema import Playbook
from hearthtable.games.shards.content.version import version_of
from hearthtable.games.shards.views.badges import badge
from hearthtable.kernel.art.designs import place_address
from hearthtable.kernel.book import Crest, Volume
from hearthtable.kernel.documents.model import Document

_BANNERS = {
    "How to play": ("road", "day"),
    "Getting hurt": ("graves", "dawn"),
    "The story": ("shrine", "dusk"),
    "Foes": ("castle", "night"),
    "The campaign": ("shore", "day"),
    "Playbooks": ("village", "dusk"),
}
_CREDITS = (
    "These are the rules as one table plays them, with its house rules and homebrew. What is "
    "marked “our addition” was added by hearthtable, and is not in the author’s draft.",
    "Made with hearthtable, and set in Vollkorn and Alegreya Sans.",
)


def _blank_page(content: Content, book: Playbook) -> Document:
    """The blank sheet as sheet.typ takes it, with its track's ranges written out."""
    sheet = paper.blank_sheet(content, book)
    return sheet | {
        "title": f"Sheet: {book.name}",
        "chapter": manual.chapter_id(book),
        "book": book.name,
        "track": [
            {"boxes": span.stop - (span.start or 1), "span": manual.spanned(span), "benefit": gain}
            for span, gain in sheet["track"]
        ],
    }


def volume(sight: Sight) -> Volume:
    game, content = sight.game, content_of(sight.state)
    words, books = own_words(content), content.offered_playbooks()
    badges = {manual.chapter_id(book): badge(book) for book in books}
    return Volume(
        title=words.get("cover.title", game.title),
        pitch=words.get("cover.pitch", game.pitch),
        author=words.get("cover.author", ""),
        version=version_of(sight.state).label or "Playtest draft",
        credits=_CREDITS,
        cover=ART.cover(game.id),
        chapters=manual.rulebook(sight),
        banners={part: place_address(game.id, *setting, 1) for part, setting in _BANNERS.items()},
        crests={id: Crest(each["crest"], each["dye"]) for id, each in badges.items()},
        reference=manual.reference(sight),
        sheets=[_blank_page(content, book) for book in books],
        sheet_layout="/games/shards/book/sheet.typ",
    )
