"""A playbook or a table's own rules as TOML that is pleasant to edit."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, get_args

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.schema import OwnRules, Playbook
from hearthtable.games.shards.content.words import Die
from hearthtable.games.shards.homebrew.own_rules import ANY_STAT, TABLES, inherited, originals
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.toml import WIDTH, assignment, inline, prose_assignment

_NOTES = {
    "id": "Loading replaces the playbook that has this id. Any other id adds a playbook.",
    "surge": "The Healing Surge die, and how many Surges there are.",
    "arrays": "A player picks one row of Stats.",
    "track": "From `at` damage on, the bonus die is added to those moves.",
    "map_steps": "`to` is pc, npc, anyone or villain. `string` is mine, theirs or none.",
    "given": "Every character of this playbook has these.",
    "abilities": "A player picks one Ability. `text` is what they read, `effects` what happens.",
    "stunts": "A player picks one Stunt. Other playbooks can take these with an advance.",
    "advances": "Each can be taken `times` times, or once.",
    "late_advances": "The second list.",
    "suggestions": "What the builder offers to a player in a hurry.",
}
_SECTIONS = (
    "death_box",
    "given",
    "abilities",
    "stunts",
    "advances",
    "late_advances",
    "suggestions",
)


def _fields(model: ContentModel) -> Iterator[tuple[str, Any]]:
    """Those that are not at their defaults, with the word that names the model's kind first."""
    fields = type(model).model_fields
    for key in sorted(fields, key=lambda key: key not in ("effect", "gain", "give", "id")):
        value, kind = getattr(model, key), fields[key].annotation
        if value != fields[key].default and key != "addition":
            yield key, f"d{value}" if Die in (kind, *get_args(kind)) else value


def _plain(value: Any) -> Any:
    if isinstance(value, ContentModel):
        return {key: _plain(part) for key, part in _fields(value)}
    return [*map(_plain, value)] if isinstance(value, tuple) else value


def _assignment(key: str, value: Any) -> str:
    return assignment(key, _plain(value))


def _table(path: str, model: ContentModel) -> Iterator[str]:
    """Effects that are too long for a line each get a table each."""
    later: tuple[ContentModel, ...] = ()
    for key, value in _fields(model):
        if key == "effects" and any(len(inline(_plain(effect))) > WIDTH for effect in value):
            later = value
        else:
            yield _assignment(key, value)
    for effect in later:
        yield f"\n[[{path}.effects]]"
        yield from _table(path, effect)


def playbook_text(book: Playbook) -> str:
    lines = ["# A Jewel Shards playbook for hearthtable. docs/homebrew.md explains every key."]
    fields = dict(_fields(book))
    sections = {key: fields.pop(key) for key in _SECTIONS if fields.get(key)}
    for key, value in (fields | sections).items():
        gap = "\n" if key in sections else ""
        note = f"\n# {_NOTES[key]}\n" if key in _NOTES else gap
        if key not in sections:
            lines.append(note + _assignment(key, value))
        elif isinstance(value, ContentModel):
            lines += [f"{note}[{key}]", *_table(key, value)]
        else:
            for number, model in enumerate(value):
                lines += [("\n" if number else note) + f"[[{key}]]", *_table(key, model)]
    return "\n".join(lines) + "\n"


def setting_lines(table: ContentModel, but: Container[object] = ()) -> str:
    """Each value of a table such as [numbers], under what it means."""
    fields = type(table).model_fields
    listed = ((key, value) for key, value in settings(table).items() if key not in but)
    return "".join(
        f"\n# {fields[key].description}\n{_assignment(key, value)}\n" for key, value in listed
    )


def settings(table: ContentModel) -> Document:
    """Also those that are at their defaults."""
    return dict(table) | dict(_fields(table))


def differences(entry: ContentModel, original: ContentModel | None) -> Document:
    """What a file has to say of a move or a Condition."""
    if original is None:
        return dict(_fields(entry))
    given = original.model_validate(inherited(original, dict(entry)["name"]))
    was = settings(given)
    changed = {key: now for key, now in settings(entry).items() if now != was[key]}
    return {key: ANY_STAT if now is None else now for key, now in changed.items()}


def _table_text(rules: OwnRules, name: str) -> str:
    table = getattr(rules, name)
    head = f"\n# {OwnRules.model_fields[name].description}\n[{name}]\n"
    if isinstance(table, ContentModel):
        return head + setting_lines(table)
    lines = []
    for id, entry in table.items():
        if isinstance(entry, str):
            lines.append(prose_assignment(inline(id), entry))
        else:
            said = differences(entry, originals(name).get(id))
            lines += [f"\n[{name}.{id}]", *(_assignment(key, value) for key, value in said.items())]
    return head + "".join(f"{line}\n" for line in lines)


def tables_text(rules: OwnRules, but: Container[object] = ()) -> str:
    return "".join(_table_text(rules, name) for name in TABLES if name not in but)


def rules_text(rules: OwnRules) -> str:
    head = "# The rules of Jewel Shards, for hearthtable. A line that you delete is the draft's.\n"
    return head + tables_text(rules)


def follow_ids(referrers: Iterable[Document], ids: Mapping[str, str]) -> None:
    """Point effects and map steps at the new ids of Abilities and Stunts.

    Traits, Aspects and other bonds are words that playbooks share, and so keep theirs.
    """
    for referrer in referrers:
        if "one_of" in referrer:
            referrer["one_of"] = [ids.get(id, id) for id in referrer["one_of"]]
        if "bond" in referrer:
            referrer["bond"] = ids.get(referrer["bond"], referrer["bond"])


def copy_of(content: Content, book: Playbook) -> Playbook:
    """The same playbook under ids that nothing uses yet, to start a new one from."""
    taken = {*content.playbooks, *content.features}
    prefixes = (f"my{number}-".replace("my1-", "my-") for number in range(1, len(taken) + 2))
    prefix = next(p for p in prefixes if not any(id.startswith(p) for id in taken))

    ids = {feature.id: (prefix + feature.id)[:50] for feature in book.features()}
    copy = book.model_dump()
    features = (*copy["given"], *copy["abilities"], *copy["stunts"])
    effects = (effect for feature in features for effect in feature["effects"])
    for feature in features:
        feature["id"] = ids[feature["id"]]
    follow_ids((*effects, *copy["map_steps"]), ids)
    number = prefix.strip("my-")
    name = f"{book.name[:100]} (copy{number and ' '}{number})"
    return Playbook.model_validate(copy | {"id": (prefix + book.id)[:50], "name": name})
