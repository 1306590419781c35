"""A move as the rules tell it."""

from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.words import TIERS, Tier
from hearthtable.kernel.documents.model import Document


def totals(tier: Tier, bands: Numbers) -> str:
    below_full = bands.full - 1
    partial = f"{bands.partial}–{below_full}" if bands.partial < below_full else f"{below_full}"
    return {"miss": f"{bands.partial - 1} or less", "partial": partial, "full": f"{bands.full}+"}[
        tier
    ]


def outcome_lines(move: MoveRule, bands: Numbers) -> list[Document]:
    told = (tier for tier in TIERS if move.words(tier))
    return [{"totals": totals(tier, bands), "words": move.words(tier)} for tier in told]
