"""A file of numbers, which can also hold Stats, moves, Conditions and passages.

Each table that it has replaces the campaign's. Within one, what is left out is the draft's.
"""

from collections.abc import Mapping
from difflib import get_close_matches

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.schema import OwnRules
from hearthtable.games.shards.homebrew.fields import meant, shaped
from hearthtable.games.shards.homebrew.mistakes import Mistake, quoted, suggestion
from hearthtable.kernel.documents.model import Document, folded

TABLES = tuple(OwnRules.model_fields)
# TOML has no null, so this takes its Stat from a move that came with one.
ANY_STAT = "any"


def originals(table: str) -> Mapping[str, ContentModel]:
    """The draft's moves or Conditions, which a file changes by naming their ids."""
    return getattr(built_in().rules, table, {})


def inherited(original: ContentModel, name: object) -> Document:
    """What a change to one of the draft's need not say. A new name takes the short one along."""
    kept = original.model_dump(mode="json", exclude_defaults=True)
    if isinstance(original, MoveRule) and name != original.name:
        kept.pop("short", None)
    return kept


def _filled(table: str, given: Document) -> Document | list[Mistake]:
    drafts, filled = originals(table), {}
    for typed, entry in given.items():
        id = meant(typed, drafts) or typed
        if id in filled:
            return [Mistake((table, typed), f"{quoted(id)} is already in this file.")]
        if isinstance(entry, dict):
            if (
                "name" not in entry
                and id not in drafts
                and (near := get_close_matches(id, drafts, 1))
            ):
                cause = f"There is no {table[:-1]} {quoted(id)}. Did you mean {quoted(near[0])}?"
                return [Mistake((table, typed), f"{cause} A new one needs a name.")]
            if id in drafts:
                was = drafts[id]
                entry = inherited(was, entry.get("name", dict(was)["name"])) | entry
            if folded(str(entry.get("stat"))) == ANY_STAT:
                del entry["stat"]
        filled[id] = entry
    return filled


def read_rules(document: Document, current: OwnRules) -> OwnRules | list[Mistake]:
    tables = {key: value for key, value in document.items() if isinstance(value, dict)}
    loose = {key: value for key, value in document.items() if key not in tables}
    mistakes = [
        Mistake((key,), f"There is no such table. {suggestion(key, TABLES)}")
        for key in tables
        if key not in TABLES
    ]
    mistakes += (
        Mistake((key,), "This belongs under a table’s name, such as [numbers].")
        for key in loose
        if "numbers" in tables or key in TABLES
    )
    if mistakes:
        return mistakes
    written = {*tables, *(["numbers"] if loose else [])}
    tables["numbers"] = built_in().numbers.model_dump() | tables.get("numbers", loose)
    for table in ("moves", "conditions"):
        filled = _filled(table, tables.get(table, {}))
        if isinstance(filled, list):
            return filled
        tables[table] = filled
    rules = shaped(OwnRules, tables)
    if isinstance(rules, list):
        # Numbers with no [numbers] above them are found without it.
        return [
            Mistake(m.place[1:], m.cause) if loose and m.place[0] == "numbers" else m for m in rules
        ]
    return trimmed(current.model_copy(update={table: getattr(rules, table) for table in written}))


def trimmed(rules: OwnRules) -> OwnRules:
    """Without the moves and Conditions that are the same as the draft's."""
    changed = {
        table: {
            id: own for id, own in getattr(rules, table).items() if own != originals(table).get(id)
        }
        for table in ("moves", "conditions")
    }
    return rules.model_copy(update=changed)
