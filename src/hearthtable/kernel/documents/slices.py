"""Reading and writing what may be large, a little at a time.

Pydantic keeps the interpreter to itself until a call returns. Given a whole state at once, it would
stop every other table's thread for that long.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, TypeVar, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json

from hearthtable.kernel.documents.encoding import encoded
from hearthtable.kernel.documents.model import Document, M

_SLICE = 16
_DEEPEST = 6
_LONG_TEXT = 256 * 1024

T = TypeVar("T")


def _is_long(part: object) -> bool:
    return isinstance(part, dict) and len(part) > _SLICE


def _cut(entries: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(entries)
    while some := [*islice(rest, _SLICE)]:
        yield some


def parse_in_slices(text: str | bytes) -> Any:
    """The same as `from_json`."""
    if len(text) <= _LONG_TEXT:
        return from_json(text)
    # Each call of the hook gives other threads a turn.
    return json.loads(text, object_hook=lambda members: members)


@cache
def _readers(kind: type[BaseModel]) -> dict[str, Callable[[Document], Document]]:
    """For each field that is a collection."""
    return {
        name: TypeAdapter[Any](field.annotation).validate_python
        for name, field in kind.model_fields.items()
        if field.annotation is not None and get_origin(field.annotation) is dict
    }


def read_in_slices(kind: type[M], document: object) -> M:
    """The same as `model_validate`."""
    for name, reader in _readers(kind).items():
        if isinstance(document, dict) and _is_long(document.get(name)):
            read = (reader(dict(some)) for some in _cut(document[name].items()))
            # A mistake is left for the last step to find, which gives its whole place.
            with suppress(ValidationError):
                document = document | {name: {id: e for some in read for id, e in some.items()}}
    return kind.model_validate(document)


def long_collections(model: BaseModel) -> list[str]:
    return [
        name
        for name, part in vars(model).items()
        if _is_long(part) and all(isinstance(entry, BaseModel) for entry in part.values())
    ]


def dump_in_slices(model: BaseModel) -> Document:
    """The same as `model_dump(mode="json")`."""
    long = {
        name: {id: entry.model_dump(mode="json") for id, entry in getattr(model, name).items()}
        for name in long_collections(model)
    }
    parts = model.model_dump(mode="json", exclude={*long} or None) | long
    return {name: parts[name] for name in type(model).model_fields}


def in_slices(value: object) -> bytes:
    """The same bytes as `encoded`, with long lists and objects written a few entries at a time."""
    return b"".join(_slices(value, _DEEPEST))


def _slices(value: object, depth: int) -> Iterator[bytes]:
    if not (isinstance(value, dict | list) and value and depth):
        yield encoded(value)
        return
    keyed = isinstance(value, dict)
    entries: Iterable[Any] = value.items() if isinstance(value, dict) else value
    yield b"{" if keyed else b"["
    # The parts of a state or a view are many, and any one of them may be large.
    if len(value) > _SLICE and not (keyed and depth == _DEEPEST):
        for place, some in enumerate(_cut(entries)):
            yield (b"," if place else b"") + encoded(dict(some) if keyed else some)[1:-1]
    else:
        for place, entry in enumerate(entries):
            yield (b"," if place else b"") + (encoded({entry[0]: 0})[1:-2] if keyed else b"")
            yield from _slices(entry[1] if keyed else entry, depth - 1)
    yield b"}" if keyed else b"]"
