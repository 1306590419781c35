"""Putting the rules, and the book's cover, in the author's own words."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.book import manual
from hearthtable.games.shards.book.own_words import figures
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.homebrew.commands import amend
from hearthtable.kernel.book import Wording, name_id, wordings
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Id, OptionalShortText, OptionalText
from hearthtable.kernel.refusal import Refusal


def originals(sight: Sight) -> dict[str, Wording]:
    """All that can be rewritten, as it comes, with the figures in it still named."""
    book = manual.as_drafted(sight, kept=figures(content_of(sight.state)))
    return {each.id: each for each in wordings(book)}


def _save(play: Play, words: Mapping[str, str], usual: Mapping[str, str]) -> None:
    """What is empty or as usual is not kept, so that it goes on following the rules."""
    old = content_of(play.state).own.passages
    new = {
        id: text
        for id, text in {**old, **words}.items()
        if id not in words or text not in ("", usual.get(id))
    }
    if new != old:
        amend(play, "That cannot be saved.", passages=new)


class RewritePassage(Command):
    """Give a passage, heading or list of the rules your own words, or a chapter its own title."""

    type: Literal["rewrite_passage"] = "rewrite_passage"
    passage: Id = Field(description="Its id, as in a link to it: `rolling.roll`.")
    text: OptionalText = Field("", description="Left out, it is as it came.")
    name: OptionalShortText = Field("", description="Its term, or a chapter's title.")

    def run(self, play: Play) -> None:
        id = self.passage
        was = play.find(originals(play), id, "passage")
        if self.name and was.kind not in ("chapter", "passage"):
            raise Refusal("has_no_name", "A heading or a list has only its text.")
        _save(play, {id: self.text, name_id(id): self.name}, {id: was.text, name_id(id): was.name})


class RestorePassage(Command):
    """Drop your words for a passage, even for one that is no longer in the rules."""

    type: Literal["restore_passage"] = "restore_passage"
    passage: Id

    def check(self, sight: Sight) -> None:
        own = content_of(sight.state).own.passages
        if self.passage not in own and name_id(self.passage) not in own:
            raise Refusal("no_change", "That passage is already as it came.")

    def run(self, play: Play) -> None:
        _save(play, {self.passage: "", name_id(self.passage): ""}, {})


class WriteCover(Command):
    """Say what is on the book's cover. What is left out is as it came."""

    type: Literal["write_cover"] = "write_cover"
    title: OptionalShortText = ""
    pitch: OptionalShortText = Field("", description="A line about the game.")
    author: OptionalShortText = ""

    def run(self, play: Play) -> None:
        words = {"cover.title": self.title, "cover.pitch": self.pitch, "cover.author": self.author}
        _save(play, words, {"cover.title": play.game.title, "cover.pitch": play.game.pitch})
