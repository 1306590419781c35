"""The rulings as a document, for the game's author."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from hearthtable.games.shards.book.readings import changed_rulings
from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.rulings import Rulings
from hearthtable.games.shards.content.words import in_sentences
from hearthtable.kernel.book import Block, Chapter, Heading, Items, Passage
from hearthtable.kernel.documents.model import Document


@cache
def _source() -> Document:
    return tomllib.loads(files(__package__).joinpath("rulings.toml").read_text("utf-8"))


def _blocks(content: Content, ruling: Document, changed: dict[str, str]) -> Iterator[Block]:
    def told(key: str) -> str:
        return content.retold(ruling[key].format_map(dict(content.own.stats)))

    id, choices = ruling["id"], ruling.get("choices", [])
    yield Heading(id, told("title"), ruling.get("ours", False))
    yield Passage(f"{id}.draft", told("draft"), "The draft")
    yield Passage(f"{id}.chose", told("chose"), "We chose")
    if here := [changed[name] for name in choices if name in changed]:
        yield Passage(f"{id}.here", " ".join(here), "At this table", tag="this table’s ruling")
    lead = "Under Rulings in the workshop, choose:" if choices else ""
    yield Passage(
        f"{id}.change", in_sentences(content.retold(ruling.get("change", "")), lead), "To change it"
    )
    if choices:
        titles = [f"{Rulings.model_fields[name].title} (`{name}`)" for name in choices]
        yield Items(f"{id}.choices", [*map(content.retold, titles)])


def rulings(content: Content) -> list[Chapter]:
    intro = [Passage(id, text) for id, text in _source()["intro"].items()]
    changed = changed_rulings(content)
    chapters = [Chapter("about", "About these rulings", intro)]
    for topic in _source()["topics"]:
        blocks = [block for one in topic["rulings"] for block in _blocks(content, one, changed)]
        chapters.append(Chapter(topic["id"], topic["title"], blocks))
    return chapters
