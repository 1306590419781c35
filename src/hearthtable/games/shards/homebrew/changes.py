"""What differs between two sets of a table's own rules, in a line each."""

from collections.abc import Iterator

from hearthtable.games.shards.book.readings import reading
from hearthtable.games.shards.content import overlaid_with
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.rulings import Rulings
from hearthtable.games.shards.content.schema import Homebrew, OwnRules
from hearthtable.games.shards.homebrew.exporting import settings
from hearthtable.games.shards.homebrew.own_rules import TABLES, originals
from hearthtable.games.shards.homebrew.passage_checks import passage_called
from hearthtable.kernel.documents.model import Document

_KINDS = {"moves": "move", "conditions": "Condition"}


def rules_changes(old: OwnRules, new: OwnRules) -> list[str]:
    """Each has no full stop at its end."""
    return [
        line
        for table in TABLES
        if getattr(old, table) != getattr(new, table)
        for line in _table(table, old, new)
    ]


def _table(name: str, old: OwnRules, new: OwnRules) -> Iterator[str]:
    was, now = getattr(old, name), getattr(new, name)
    retold = overlaid_with(Homebrew(rules=new)).retold
    if name == "stats":
        for id, called in (each for each in now if each not in was):
            yield f"The Stat {getattr(was, id)} is renamed {called}"
    elif name == "rulings":
        for key in (key for key, value in now if value != getattr(was, key)):
            title = retold(str(Rulings.model_fields[key].title))
            yield f"{title}: {reading(old, key)} → {reading(new, key)}"
    elif isinstance(now, ContentModel):
        yield from map(retold, _settings(was, now))
    elif name in _KINDS:
        yield from _entries(_KINDS[name], {**originals(name), **was}, {**originals(name), **now})
    else:
        for id in (id for id in was | now if was.get(id) != now.get(id)):
            yield f"{passage_called(id)} is {'rewritten' if id in now else 'as it came'}"


def _settings(old: ContentModel, new: ContentModel) -> Iterator[str]:
    was, fields = settings(old), type(new).model_fields
    for key, now in settings(new).items():
        if now != was[key]:
            yield f"{str(fields[key].description).removesuffix('.')}: {was[key]} → {now}"


def _entries(
    kind: str, old: dict[str, ContentModel], new: dict[str, ContentModel]
) -> Iterator[str]:
    for id, entry in (old | new).items():
        name = dict(old.get(id, entry))["name"]
        if id not in old:
            yield f"A new {kind}: {name}"
        elif id not in new:
            yield f"The {kind} {name} is removed"
        elif entry != old[id]:
            yield from _changed(kind, dict(old[id]), entry)


def _changed(kind: str, was: Document, new: ContentModel) -> Iterator[str]:
    now = dict(new)
    name, changed = now["name"], {key: value for key, value in new if value != was[key]}
    if changed.pop("name", None):
        changed.pop("short", None)
        yield f"The {kind} {was['name']} is renamed {name}"
    if changed.pop("off", None) is not None:
        yield f"{name} is switched {'off' if now['off'] else 'on again'}"
    if changed:
        parts = (_part(type(new), key, value) for key, value in changed.items())
        yield f"{name} changes: {'; '.join(parts)}"


def _part(kind: type[ContentModel], key: str, now: object) -> str:
    title = str(kind.model_fields[key].title)
    title = title[0].lower() + title[1:]
    if now is None and key.endswith("_at"):
        return f"{title} the usual total"
    return f"{title} {now}" if isinstance(now, int) else title
