"""The rules that a remark can be about: a chapter, a heading with its passages, or a named one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from hearthtable.kernel.book import Block, Chapter, Heading, Passage
from hearthtable.kernel.documents.model import NAME_LIMIT
from hearthtable.kernel.game import Game
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import PUBLIC, Actor
from hearthtable.table.playtest.records import RuleName
from hearthtable.table.snapshot import Snapshot


@dataclass(frozen=True)
class Rule:
    name: RuleName
    # Its chapter, with only its own blocks.
    words: Chapter

    @property
    def is_commentary(self) -> bool:
        return ":" in self.name.id


def address_of(id: str) -> str:
    """Where a rule is read. In a commentary its id is `PAGE:ANCHOR`."""
    page, _, anchor = id.rpartition(":")
    return f"{page or 'rules'}#{anchor}"


def _name(id: str, title: str, chapter: str = "") -> RuleName:
    """An author's own heading can be as long as a passage."""
    return RuleName(id=id, title=title[:NAME_LIMIT], chapter=chapter[:NAME_LIMIT])


def rules_in(book: Sequence[Chapter]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for chapter in book:
        whole = _name(chapter.id, chapter.title)
        names, blocks = {whole.id: whole}, dict[str, list[Block]]({whole.id: []})
        headed = ""
        for block in chapter.blocks:
            id = chapter.anchor(block)
            if isinstance(block, Passage) and block.look == "example":
                continue
            if isinstance(block, Heading):
                headed = id
                names[id] = _name(id, block.text, chapter.title)
            elif headed and id.startswith(f"{headed}."):
                blocks.setdefault(headed, []).append(block)
            elif isinstance(block, Passage) and block.term:
                names[id] = _name(id, block.term, chapter.title)
                blocks[id] = [replace(block, term="")]
            else:
                blocks[whole.id].append(block)
        rules |= {id: Rule(names[id], replace(chapter, blocks=own)) for id, own in blocks.items()}
    return rules


def _with_commentaries(sight: Sight[Any]) -> dict[str, Rule]:
    commentary = (
        replace(chapter, id=f"{page}:{chapter.id}", title=f"{page.title()}: {chapter.title}")
        for page, chapters in sight.game.playtesting.commentaries.items()
        for chapter in chapters(sight.state)
    )
    return rules_in([*sight.game.rulebook(sight), *commentary])


def rules_of(snapshot: Snapshot, actor: Actor) -> dict[str, Rule]:
    return _with_commentaries(snapshot.sight(actor))


def chapters_in(rules: Mapping[str, Rule]) -> list[Rule]:
    """Of the rules themselves."""
    return [rule for rule in rules.values() if not (rule.name.chapter or rule.is_commentary)]


@cache
def original_rules(game: Game[Any]) -> Mapping[str, Rule]:
    return _with_commentaries(Sight(game, game.state_type(), PUBLIC, {}))


def rule_at(rules: Mapping[str, Rule], anchor: str) -> Rule | None:
    """The rule that a passage is part of."""
    while anchor and anchor not in rules:
        anchor = anchor.rpartition(".")[0]
    return rules.get(anchor)


def rules_under(rules: Mapping[str, Rule], anchors: Iterable[str]) -> list[Rule]:
    """A chapter is followed by the rules in it."""
    found = filter(None, (rule_at(rules, anchor) for anchor in anchors))
    tops = [rule.name.id for rule in found]
    ids = (id for top in tops for id in rules if f"{id}.".startswith(f"{top}."))
    return [rules[id] for id in dict.fromkeys(ids)]
