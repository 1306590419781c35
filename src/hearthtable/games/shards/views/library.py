"""The rules and the paper sheets, for the pages that show them."""

from typing import Self

from pydantic import PrivateAttr

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.book import manual, paper
from hearthtable.games.shards.book.rulings import rulings
from hearthtable.games.shards.content import content_of
from hearthtable.kernel.book import Chapter
from hearthtable.kernel.documents.model import Document, Model


class Library(Model):
    """A view carries only these lists. The long texts are built when a page asks for them."""

    characters: dict[str, str]
    playbooks: dict[str, str]
    _sight: Sight = PrivateAttr()

    @classmethod
    def of(cls, sight: Sight) -> Self:
        content = content_of(sight.state)
        library = cls(
            characters={c.id: c.name for c in sight.state.characters.values()},
            playbooks={b.id: content.titled(b) for b in content.offered_playbooks()},
        )
        library._sight = sight
        return library

    def reference(self) -> list[Chapter]:
        return manual.reference(self._sight)

    def rulings(self) -> list[Chapter]:
        return rulings(content_of(self._sight.state))

    def sheets(self, wanted: str) -> list[Document]:
        """`wanted` is a character, `blank:` with a playbook or for all, or "" for the party."""
        sight, content = self._sight, content_of(self._sight.state)
        kind, colon, id = wanted.partition(":")
        if colon and kind == "blank":
            books = (book for book in content.offered_playbooks() if id in ("", book.id))
            return [paper.blank_sheet(content, book) for book in books]
        characters = sight.state.characters.values()
        chosen = (c for c in characters if c.id == wanted or (c.in_play and not wanted))
        return [paper.filled_sheet(sight, character) for character in chosen]
