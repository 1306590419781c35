"""The way back from one state document to the one before it."""

from collections.abc import Iterator
from typing import Any

from hearthtable.kernel.documents.encoding import encoded
from hearthtable.kernel.documents.model import Document

# Each step is [path, "set", value], [path, "drop"] or [path, "order", keys].
Patch = list[list[Any]]


def same(old: object, new: object) -> bool:
    # Equal dicts can differ in order, which players see: of foes, skills or questions.
    return old is new or (old == new and encoded(old) == encoded(new))


def way_back(before: Document, after: Document) -> Patch:
    """The steps that turn `after` into `before`, leaving the aside as it is."""
    return list(_steps([], before | {"aside": None}, after | {"aside": None}))


def _steps(path: list[str], before: Document, after: Document) -> Iterator[list[Any]]:
    for key, old in before.items():
        new = after.get(key, ...)
        if isinstance(old, dict) and isinstance(new, dict):
            if not same(old, new):
                yield from _steps([*path, key], old, new)
        elif type(old) is not type(new) or old != new:
            yield [[*path, key], "set", old]
    for key in after:
        if key not in before:
            yield [[*path, key], "drop"]
    if list(before) != [key for key in after if key in before]:
        yield [path, "order", list(before)]


def rewind(document: Document, patch: Patch) -> Document:
    """Apply a patch, sharing every untouched part with `document` and changing none of it."""
    for path, action, *value in patch:
        document = _apply(document, path, action, value)
    return document


def _apply(node: Document, path: list[str], action: str, value: list[Any]) -> Document:
    if not path:
        return {key: node[key] for key in value[0]}
    key, *rest = path
    if rest or action == "order":
        return node | {key: _apply(node[key], rest, action, value)}
    if action == "set":
        return node | {key: value[0]}
    return {k: v for k, v in node.items() if k != key}
