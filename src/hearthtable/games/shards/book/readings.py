"""What each {name} in the manual stands for at one table."""

from hearthtable.games.shards.content import Content
from hearthtable.kernel.documents.model import Document


def placeholders(content: Content) -> Document:
    n = content.numbers
    return {
        **n.model_dump(),
        "miss": n.partial - 1,
        "below_full": n.full - 1,
        "villains_limit": n.villain_limit or f"{n.villain_limit_each} for each",
        **content.own.stats.model_dump(),
    }
