"""What a viewer may do, as data. Pages draw these as forms, and scripts can fill them in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import StrictBool, TypeAdapter, ValidationError

from hearthtable.kernel.documents.mistakes import sentence
from hearthtable.kernel.documents.model import Document, Name, OptionalShortText, OptionalText
from hearthtable.kernel.refusal import Malformed

Style = Literal["plain", "primary", "danger"]
Kind = Literal[
    "name", "line", "text", "number", "flag", "one", "many", "file", "portrait", "picture"
]

_READERS: dict[Kind, TypeAdapter[Any]] = {
    "name": TypeAdapter(Name),
    "line": TypeAdapter(OptionalShortText),
    "text": TypeAdapter(OptionalText),
    "file": TypeAdapter(str),
    "number": TypeAdapter(int),
    "flag": TypeAdapter(StrictBool),
}


# These three are never altered. They are not frozen, which would triple the cost of making one.
@dataclass(slots=True)
class Choice:
    value: str | int | None
    label: str
    hint: str = ""


@dataclass(slots=True)
class Blank:
    """A part of a command that the viewer fills in. A dotted name reaches into an object."""

    name: str
    label: str
    kind: Kind = "line"
    value: Any = None
    choices: Sequence[Choice] = ()
    required: bool = True
    low: int = 0
    high: int = 999
    hint: str = ""

    def read(self, given: object) -> Any:
        """The checked value. Commands have their own types; this serves answers to prompts."""
        value = self.value if given is None else given
        if self.kind in ("one", "many"):
            return self._read_choices(value)
        if self.kind == "flag" and value is None:
            return False
        if value is not None:
            try:
                value = _READERS[self.kind].validate_python(value)
            except ValidationError as error:
                raise self._mistake(sentence(error.errors()[0])) from error
        if value is None or value == "":
            if self.required:
                raise self._mistake("Fill this in.")
            return None if self.kind == "number" else ""
        if self.kind == "number" and not self.low <= value <= self.high:
            raise self._mistake(f"Give a number from {self.low} to {self.high}.")
        return value

    def _read_choices(self, value: Any) -> Any:
        legal = [choice.value for choice in self.choices]
        if self.kind == "one":
            if value in legal:
                return legal[legal.index(value)]
        elif isinstance(picked := value or [], list) and all(v in legal for v in picked):
            return [v for v in legal if v in picked]
        raise self._mistake("Pick from the choices offered.")

    def _mistake(self, cause: str) -> Malformed:
        return Malformed("bad_value", f"{self.label}: {cause}")


def one_of(
    name: str, label: str, choices: Iterable[Choice], value: object = None, hint: str = ""
) -> Blank:
    """A choice that starts on `value`, or on the first when that is not among them."""
    listed = tuple(choices)
    if listed and all(choice.value != value for choice in listed):
        value = listed[0].value
    return Blank(name, label, "one", value, listed, hint=hint)


def any_of(
    name: str, label: str, choices: Iterable[Choice], value: Iterable[object] = (), hint: str = ""
) -> Blank:
    return Blank(name, label, "many", list(value), tuple(choices), required=False, hint=hint)


@dataclass(slots=True)
class Offer:
    label: str
    command: Document
    blanks: Sequence[Blank] = ()
    hint: str = ""
    style: Style = "plain"
    # The viewer may add `faces` to roll physical dice.
    rolls: bool = False
    # Consequences that are listed, and agreed to, before the command is sent.
    confirm: Sequence[str] = ()
    # A command to send with the same blanks whenever one changes, as a roll's toggles do.
    on_change: Document | None = None
    group: str = ""


def offered(*offers: Offer | None) -> list[Offer]:
    return [offer for offer in offers if offer is not None]
