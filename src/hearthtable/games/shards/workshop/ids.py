"""Ids, which the author never sees. Each is made from a name, and outlasts it."""

from collections.abc import Iterable
from copy import deepcopy

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.effects.gains import DEATH_BOX
from hearthtable.games.shards.homebrew.exporting import follow_ids
from hearthtable.games.shards.homebrew.naming import id_for
from hearthtable.games.shards.phrasebook import features_in
from hearthtable.kernel.documents.model import Document


def _give(things: Iterable[Document], key: str, others: set[str], unnamed: bool) -> dict[str, str]:
    """Returns the ids that were another's, each with what it has become."""
    things, changed = list(things), {}
    taken = others | {thing["id"] for thing in things if "id" in thing}
    for thing in things:
        old, name = thing.get("id"), thing.get(key, "").strip()
        if old in others or (not old and (name or unnamed)):
            thing["id"] = id_for(old or name, taken)
            taken.add(thing["id"])
            changed[old or ""] = thing["id"]
    return {old: new for old, new in changed.items() if old}


def with_ids(content: Content, book: Document, *, unnamed: bool = False) -> Document:
    """A playbook in which all that has a name, or with `unnamed` everything, has an id."""
    book = deepcopy(book)
    others = (other for other in content.playbooks.values() if other.id != book.get("id"))
    used = {DEATH_BOX, *(feature.id for other in others for feature in other.features())}
    changed = _give(features_in(book), "name", used, unnamed)
    _give(features_in(book, "advances", "late_advances"), "text", set(), unnamed)
    effects = [effect for feature in features_in(book) for effect in feature.get("effects", ())]
    # Aspects and traits are words that playbooks share.
    _give((effect for effect in effects if effect["effect"] == "aspect"), "text", set(), unnamed)
    follow_ids([*effects, *book.get("map_steps", ())], changed)
    return book
