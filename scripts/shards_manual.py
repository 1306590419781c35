"""Write the Jewel Shards pages under docs/ from the text that the table itself shows."""

from collections.abc import Iterator
from pathlib import Path

from hearthtable.games.shards.book import manual
from hearthtable.games.shards.book.rulings import rulings
from hearthtable.games.shards.content import built_in
from hearthtable.kernel.book import Block, Chapter, Heading, Items, Passage, Table

DOCS = Path(__file__).parent.parent / "docs"


def _ours(ours: bool) -> str:
    return " *(our addition)*" if ours else ""


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"### {block.text}{_ours(block.ours)}"
        case Passage(term=""):
            return block.text + _ours(block.ours)
        case Passage():
            return f"**{block.term}**{_ours(block.ours)}: {block.text}"
        case Items():
            return "\n".join(f"- {line}" for line in block.lines)
        case Table():
            rows = [block.head, ["---"] * len(block.head), *block.rows]
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _page(title: str, lead: str, source: str, chapters: list[Chapter]) -> str:
    def parts() -> Iterator[str]:
        where = f"src/hearthtable/games/shards/{source}"
        yield f"<!-- Written by scripts/shards_manual.py from {where}. -->"
        yield f"# {title}"
        yield lead
        for chapter in chapters:
            yield f"## {chapter.title}{_ours(bool(chapter.label))}"
            yield from map(_block, chapter.blocks)

    return "\n\n".join(parts()) + "\n"


def pages() -> dict[Path, str]:
    content = built_in()
    rules = "[rules](jewel-shards.md)"
    playbooks = "[playbooks](jewel-shards-playbooks.md)"
    ruled = "[rulings](jewel-shards-rulings.md)"
    return {
        DOCS / "jewel-shards.md": _page(
            "Jewel Shards: the rules",
            f"See also the {playbooks}, our {ruled} on the author's draft, and "
            "[running a campaign](jewel-shards-campaign.md).",
            "book/manual.toml",
            manual.rules(content),
        ),
        DOCS / "jewel-shards-playbooks.md": _page(
            "Jewel Shards: the playbooks",
            f"Every character is made from one of these. The {rules} explain the terms.",
            "content/",
            manual.playbooks(content),
        ),
        DOCS / "jewel-shards-rulings.md": _page(
            "Jewel Shards: rulings, for the author",
            f"The {rules} give the game as the table plays it.",
            "book/rulings.toml",
            rulings(content),
        ),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
