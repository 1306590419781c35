"""Reading a document into a model, however its words and dice were typed.

The model's JSON schema says what each value should be, so new vocabulary needs nothing here.
"""

import difflib
import re
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.words import LADDER
from hearthtable.games.shards.homebrew.mistakes import Mistake, Place, quoted, suggestion
from hearthtable.kernel.documents.mistakes import sentence
from hearthtable.kernel.documents.model import (
    SHORT_TEXT_LIMIT,
    Document,
    folded,
    tidy_short_text,
    tidy_text,
)

P = TypeVar("P", bound=ContentModel)

_ID_RULE = "An id is up to 50 of a-z, 0-9 and -. A name can be in any script"
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@cache
def schema_of(kind: type[ContentModel]) -> Document:
    return kind.model_json_schema()


def _squeezed(word: object) -> str:
    return re.sub("[ _-]", "", folded(str(word)))


@cache
def _full_names() -> dict[str, str]:
    """What the rulebook calls things, where a file has a shorter word."""
    moves = built_in().rules.moves.items()
    names = {name: id for id, move in moves for name in (move.name, move.short_name)}
    return {_squeezed(name): _squeezed(id) for name, id in names.items()} | {"keepboth": "keep"}


def _bare(word: object) -> str:
    squeezed = _squeezed(word)
    return _full_names().get(squeezed, squeezed)


def meant(typed: object, words: Iterable[str]) -> str | None:
    """The word that was typed, whatever its case and spacing, or by its name in the rulebook."""
    return next((word for word in words if _bare(word) == _bare(typed)), None)


class _Reader:
    def __init__(self, kind: type[ContentModel]) -> None:
        self.definitions = schema_of(kind).get("$defs", {})
        self.mistakes: list[Mistake] = []

    def wrong(self, place: Place, cause: str) -> None:
        self.mistakes.append(Mistake(place, cause))

    def read(self, value: Any, schema: Document, place: Place) -> Any:
        if "$ref" in schema:
            return self.read(value, self.definitions[schema["$ref"].rpartition("/")[2]], place)
        if "anyOf" in schema:
            # Besides null, which TOML cannot say, only lists of words are ever joined.
            kinds = [kind for kind in schema["anyOf"] if kind.get("type") != "null"]
            merged = {"enum": [word for kind in kinds for word in _words(kind)]}
            only = {"names": schema.get("names"), **kinds[0]}
            return self.read(value, only if len(kinds) == 1 else merged, place)
        if words := _words(schema):
            dice = tuple(words) == LADDER
            return self._die(value, place) if dice else self._word(value, words, place)
        readers = {
            "object": self._table,
            "array": self._list,
            "integer": self._number,
            "boolean": self._flag,
            "string": self._text,
        }
        return readers[schema.get("type", "object")](value, schema, place)

    def _table(self, given: Any, schema: Document, place: Place) -> Any:
        if not isinstance(given, dict):
            return self.wrong(place, "This must be a table, such as { key = value }.")
        if "discriminator" in schema:
            return self._variant(given, schema["discriminator"], place)
        if "properties" not in schema:
            return self._by_id(given, schema, place)
        known, hinted = schema["properties"], ""
        for key in [key for key in given if key not in known]:
            hint = suggestion(key, known, "The keys here are")
            self.wrong((*place, key), f"There is no key {quoted(key)} here. {hint}")
            hinted += hint
        for key in schema.get("required", ()):
            if key not in given and quoted(key) not in hinted:
                self.wrong(place, f"The key {quoted(key)} is missing.")
        return {k: self.read(v, known[k], (*place, k)) for k, v in given.items() if k in known}

    def _by_id(self, given: Document, schema: Document, place: Place) -> Any:
        if len(given) > schema["maxProperties"]:
            return self.wrong(place, f"There can be at most {schema['maxProperties']} of these.")
        ((pattern, each),) = schema["patternProperties"].items()
        for id in given:
            if not re.fullmatch(pattern, id):
                self.wrong((*place, id), f"{quoted(id)} cannot be an id. {_ID_RULE}.")
        return {id: self.read(value, each, (*place, id)) for id, value in given.items()}

    def _variant(self, given: Document, choice: Document, place: Place) -> Any:
        key, kinds = choice["propertyName"], choice["mapping"]
        if key not in given:
            for typed in difflib.get_close_matches(key, given, 1, 0.7):
                cause = f"There is no key {quoted(typed)} here. Did you mean {quoted(key)}?"
                return self.wrong((*place, typed), cause)
            return self.wrong(place, f"The key {quoted(key)} is missing. {suggestion('', kinds)}")
        kind = self._word(given[key], list(kinds), (*place, key))
        return kind and self.read(given, {"$ref": kinds[kind]}, place)

    def _list(self, value: Any, schema: Document, place: Place) -> Any:
        listed = value if isinstance(value, list) else [value]
        if len(listed) > schema.get("maxItems", len(listed)):
            return self.wrong(place, f"This can list at most {schema['maxItems']}.")
        if len(listed) < schema.get("minItems", 0):
            return self.wrong(place, "This cannot be empty.")
        if not isinstance(value, list):
            return [self.read(value, schema["items"], place)]
        return [self.read(item, schema["items"], (*place, n)) for n, item in enumerate(listed)]

    def _word(self, value: Any, words: list[str], place: Place) -> Any:
        if word := meant(value, words):
            return word
        hint = suggestion(folded(str(value)), words)
        return self.wrong(place, f"{quoted(value)} is not a word that can go here. {hint}")

    def _die(self, value: Any, place: Place) -> Any:
        matched = re.fullmatch(r"\+?(?:1?d)?(\d{1,2})", folded(str(value)).replace(" ", ""))
        if matched and int(matched[1]) in LADDER:
            return int(matched[1])
        return self.wrong(place, f"{quoted(value)} is not a die. Use d4, d6, d8, d10 or d12.")

    def _number(self, value: Any, schema: Document, place: Place) -> Any:
        typed = folded(str(value)).replace("−", "-").replace(" ", "")
        low, high = schema["minimum"], schema["maximum"]
        matched = re.fullmatch(r"([+-]?\d{1,9})(\.0+)?", typed)
        if matched and low <= int(matched[1]) <= high:
            return int(matched[1])
        return self.wrong(place, f"Give a whole number from {low} to {high}, not {quoted(value)}.")

    def _flag(self, value: Any, _: Document, place: Place) -> Any:
        if _bare(value) in _TRUTH:
            return _TRUTH[_bare(value)]
        return self.wrong(place, f"Give true or false, not {quoted(value)}.")

    def _text(self, value: Any, schema: Document, place: Place) -> Any:
        if isinstance(value, bool) or not isinstance(value, str | int):
            return self.wrong(place, "This must be text, in quotation marks.")
        has_lines = schema.get("maxLength", 0) > SHORT_TEXT_LIMIT
        text = str((tidy_text if has_lines else tidy_short_text)(str(value)))
        if schema.get("names") == "move":
            text = meant(text, built_in().rules.moves) or text
        elif schema.get("names") == "playbook":
            books = built_in().playbooks.values()
            text = next((book.id for book in books if meant(text, [book.name])), text)
        if "pattern" in schema:
            text = folded(text).replace(" ", "-")
            if not re.fullmatch(schema["pattern"], text):
                self.wrong(place, f"{quoted(value)} cannot be an id. {_ID_RULE}.")
        elif len(text) < schema.get("minLength", 0):
            self.wrong(place, "This cannot be empty.")
        elif len(text) > schema["maxLength"]:
            self.wrong(place, f"This can be at most {schema['maxLength']:,} characters long.")
        return text


def _words(schema: Document) -> list[Any]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def shaped(kind: type[P], document: Document, place: Place = ()) -> P | list[Mistake]:
    reader = _Reader(kind)
    tidied = reader.read(document, schema_of(kind), place)
    if reader.mistakes:
        return reader.mistakes
    try:
        return kind.model_validate(tidied)
    except ValidationError as error:
        details = error.errors(include_url=False, include_input=False)
        return [
            Mistake((*place, *_within(tidied, detail)), sentence(detail))
            for detail in details
            # A list whose items are wrong is also reported as too short.
            if detail["type"] != "too_short" or len(details) == 1
        ]


def _within(value: Any, detail: ErrorDetails) -> Place:
    """pydantic's place for a mistake, without the names of variants that it puts in."""
    place: Place = ()
    for step in (*detail["loc"], *getattr(detail.get("ctx", {}).get("error"), "place", ())):
        if step in (range(len(value)) if isinstance(value, list) else value):
            place, value = (*place, step), value[step]
    return place
