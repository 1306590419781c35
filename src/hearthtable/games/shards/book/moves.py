"""A move as the rules tell it."""

from collections.abc import Iterator

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.words import TIERS, MoveId, Tier, in_sentences, spelled
from hearthtable.games.shards.dice.pool import outcome
from hearthtable.games.shards.effects.wording import gains_text
from hearthtable.games.shards.moves.basic import MOVES
from hearthtable.kernel.book import Block, Heading, Items, Passage
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import tell


def totals(tier: Tier, bands: Numbers) -> str:
    below_full = bands.full - 1
    partial = f"{bands.partial}–{below_full}" if bands.partial < below_full else f"{below_full}"
    return {"miss": f"{bands.partial - 1} or less", "partial": partial, "full": f"{bands.full}+"}[
        tier
    ]


def outcome_lines(move: MoveRule, bands: Numbers) -> list[Document]:
    told = (tier for tier in TIERS if move.words(tier))
    return [{"totals": totals(tier, bands), "words": move.words(tier)} for tier in told]


def _ended(*parts: str) -> str:
    return tell(True, "{}.", in_sentences(*parts))


def _trigger(content: Content, move: MoveRule) -> str:
    """“When you…” runs on into the roll, and a sentence of its own does not."""
    stat = content.stat_name(move.stat) if move.stat else "the Stat that your approach sets"
    if move.trigger.startswith("When") and move.trigger[-1].isalnum():
        return f"{move.trigger}, roll {stat}."
    return _ended(move.trigger, f"Roll {stat}")


def result_text(content: Content, move: MoveRule, tier: Tier) -> str:
    picks = f"Pick {spelled(move.picks(tier))} of the choices" if move.picks(tier) else ""
    more = [part for part in (gains_text(content, move.gains(tier)), picks) if part]
    return _ended(move.words(tier), *more) if more else move.words(tier)


def choice_texts(content: Content, move: MoveRule) -> list[str]:
    given = ((choice.text, gains_text(content, choice.gains)) for choice in move.choices)
    return [f"{text} ({gains})" if gains else text for text, gains in given]


def _blocks(content: Content, id: MoveId, move: MoveRule) -> Iterator[Block]:
    bands = move.banded(content.numbers)
    yield Heading(id, move.name)
    yield Passage(f"{id}.trigger", _trigger(content, move), look="story")
    for tier in TIERS:
        if result := result_text(content, move, tier):
            yield Passage(f"{id}.{tier}", result, totals(tier, bands), look=outcome(tier).tone)
    if move.choices:
        yield Items(f"{id}.choices", choice_texts(content, move))
    notes = {
        "more": content.retold(move.more),
        "figures": MOVES[id].figures(content) if id in MOVES else "",
        "playbook": move.playbook
        and f"Only {content.playbooks[move.playbook].name} has this move.",
    }
    yield from (Passage(f"{id}.{name}", text) for name, text in notes.items() if text)
    if id in MOVES and (questions := MOVES[id].questions(content)):
        yield Items(f"{id}.questions", questions)


def move_blocks(content: Content) -> Iterator[Block]:
    for id, move in content.moves_on().items():
        yield from _blocks(content, id, move)


def in_a_paragraph(content: Content, move: MoveRule) -> str:
    bands, results = move.banded(content.numbers), {t: result_text(content, move, t) for t in TIERS}
    lines = (f"{totals(tier, bands)}: {text}" for tier, text in results.items() if text)
    choices = f"Choices: {'; '.join(choice_texts(content, move))}" if move.choices else ""
    return _ended(_trigger(content, move), *lines, choices, content.retold(move.more))


def own_moves(content: Content, playbook: str) -> list[Passage]:
    """Those that only this playbook has, as a sheet gives them."""
    moves = ((id, move) for id, move in content.moves_for(playbook).items() if move.playbook)
    return [Passage(f"move.{id}", in_a_paragraph(content, move), move.name) for id, move in moves]
