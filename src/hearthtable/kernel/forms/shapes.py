"""What a document may hold, read off its model's JSON schema."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from hearthtable.kernel.documents.model import Document

# The keys and list positions that lead to a value.
Place = tuple[str | int, ...]
Kind = Literal["text", "number", "flag", "word", "list", "table", "variant"]

_UNBOUNDED = 1_000_000
# A number is kept as it was typed, which may be no number.
_TYPES: dict[Kind, tuple[type, ...]] = {
    "text": (str,),
    "number": (int, str),
    "flag": (bool,),
    "word": (int, str),
    "list": (list,),
    "table": (dict,),
    "variant": (dict,),
}


@dataclass(frozen=True)
class Shape:
    kind: Kind
    # A table's model.
    name: str = ""
    title: str = ""
    help: str = ""
    required: bool = True
    default: Any = None
    words: tuple[str | int, ...] = ()
    # Of a number, or of the length of a text or a list.
    low: int = 0
    high: int = _UNBOUNDED
    # A table's fields, a variant's tables by their words, or a list's "item".
    parts: Mapping[str, "Shape"] = field(default_factory=dict)
    # The field whose word says which of a variant's tables a value is.
    key: str = ""
    # The vocabulary that a text is one of, such as a table's moves.
    names: str = ""
    # The heading that a field goes under.
    topic: str = ""

    @property
    def item(self) -> "Shape":
        return self.parts["item"]

    def of(self, value: Any) -> "Shape":
        """For a variant, the table that this value is."""
        return self.parts[value[self.key]] if self.kind == "variant" else self


def shape_of(schema: Document) -> Shape:
    return _shape(schema, schema.get("$defs", {}), schema.get("title", ""))


def _shape(schema: Document, named: Document, name: str = "") -> Shape:
    shape = _bare(schema, named, name)
    return replace(
        shape,
        title=schema.get("title", shape.title),
        help=" ".join(schema.get("description", shape.help).split()),
        default=schema.get("default"),
        names=schema.get("names", shape.names),
        topic=schema.get("topic", ""),
    )


def _bare(schema: Document, named: Document, name: str) -> Shape:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _shape(named[name], named, name)
    if "anyOf" in schema:
        # Besides null, which is a key left out, only lists of words are ever joined.
        first, *rest = (_shape(s, named) for s in schema["anyOf"] if s.get("type") != "null")
        return replace(first, words=sum((other.words for other in rest), first.words))
    if "discriminator" in schema:
        key, tables = schema["discriminator"]["propertyName"], schema["discriminator"]["mapping"]
        parts = {word: replace(_shape({"$ref": to}, named), key=key) for word, to in tables.items()}
        return Shape("variant", parts=parts, key=key)
    if "const" in schema or "enum" in schema:
        return Shape("word", words=tuple(schema.get("enum") or [schema["const"]]))
    if schema["type"] == "object":
        needed = schema.get("required", ())
        fields = schema["properties"].items()
        parts = {k: replace(_shape(part, named), required=k in needed) for k, part in fields}
        return Shape("table", name, parts=parts)
    if schema["type"] == "boolean":
        return Shape("flag")
    if schema["type"] == "array":
        low, high = schema.get("minItems", 0), schema.get("maxItems", _UNBOUNDED)
        return Shape("list", low=low, high=high, parts={"item": _shape(schema["items"], named)})
    if schema["type"] == "integer":
        return Shape("number", low=schema["minimum"], high=schema["maximum"])
    return Shape("text", low=schema.get("minLength", 0), high=schema.get("maxLength", _UNBOUNDED))


def fits(shape: Shape, value: Any) -> bool:
    """Whether a form can show it. It may still be incomplete, out of range or senseless."""
    if type(value) not in _TYPES[shape.kind]:
        return False
    if shape.kind == "list":
        return len(value) <= shape.high and all(fits(shape.item, item) for item in value)
    if shape.kind == "variant":
        word = value.get(shape.key)
        return isinstance(word, str) and word in shape.parts and fits(shape.parts[word], value)
    if shape.kind == "table":
        return all(key in shape.parts and fits(shape.parts[key], v) for key, v in value.items())
    return True


def value_at(document: Any, place: Place) -> Any:
    """None where there is nothing."""
    for step in place:
        try:
            document = document[step]
        except (LookupError, TypeError):
            return None
    return document


def completed(shape: Shape, value: Any, unwritten: str = "") -> Any:
    """As its model wants it: without optional boxes that are empty, and with every needed key.

    `unwritten` stands in for each needed text that is empty.
    """
    if shape.kind == "list":
        return [completed(shape.item, item, unwritten) for item in value or ()]
    if shape.kind not in ("table", "variant"):
        return unwritten if is_blank(value) and shape.kind == "text" and shape.low else value
    given = value or {}
    return {
        key: completed(part, given.get(key, ""), unwritten)
        for key, part in shape.of(given).parts.items()
        if part.required or not is_blank(given.get(key))
    }


def is_blank(value: object) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())
