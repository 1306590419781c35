"""Mistakes in a table's own rules that have the right shape."""

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.homebrew.mistakes import Findings, Mistake, under
from hearthtable.games.shards.homebrew.passage_checks import passage_findings


def rules_mistakes(content: Content) -> list[Mistake]:
    """`content` already has the rules in it. Each place starts with a table of the file."""
    findings = (
        *under(("moves",), _bands(content)),
        *under(("passages",), passage_findings(content)),
    )
    return [Mistake(place, cause) for place, cause in findings]


def _bands(content: Content) -> Findings:
    for id, move in content.own.moves.items():
        bands = move.banded(content.numbers)
        if bands.partial >= bands.full:
            yield (
                (id, "full_at" if move.full_at else "partial_at"),
                f"A full success at {move.name} ({bands.full}) must need more than a partial "
                f"one ({bands.partial}).",
            )
