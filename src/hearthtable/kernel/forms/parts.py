"""A form as data, which `schema-form.html` draws."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hearthtable.kernel.forms.shapes import Place, is_blank, value_at

Kind = Literal[
    "group", "list", "item", "sentence", "words", "wanted", "pick", "many", "text", "number", "flag"
]


class Option(NamedTuple):
    value: Any
    label: str
    hint: str = ""
    under: str = ""


@dataclass(slots=True)
class Part:
    kind: Kind
    # Its place, with dots between the steps.
    at: str = ""
    label: str = ""
    help: str = ""
    value: Any = None
    # What it reads as: its words, its chosen values, or what stands in it while it is empty.
    shown: str = ""
    # Whether those are a name that someone wrote, and not the form's own words.
    named: bool = False
    # The punctuation after a blank, which must not start a line.
    then: str = ""
    style: str = ""
    # What a blank can be. For a list, the kinds of item; for a sentence, the places to add; for a
    # text, words that it can be given.
    options: list[Option] = field(default_factory=list)
    parts: list["Part"] = field(default_factory=list)
    # The words for leaving it out, or for adding to it. Without them, that cannot be done.
    action: str = ""
    folds: bool = False
    open: bool = False
    # For a fold whose inside is drawn only when it is asked for, the place to ask by.
    ask: str = ""
    faults: list[str] = field(default_factory=list)
    to_do: int = 0
    # What the table says back about it.
    notes: list[str] = field(default_factory=list)


class ToDo(NamedTuple):
    at: str
    where: str
    # Empty for what is only unwritten.
    cause: str


def dotted(place: Place) -> str:
    return ".".join(map(str, place))


def place_of(at: str) -> Place:
    return tuple(
        int(step) if step.isdecimal() and len(step) < 10 else step for step in at.split(".")
    )


def walk(parts: Iterable[Part], above: tuple[Part, ...] = ()) -> Iterator[tuple[Part, ...]]:
    """Each part, after those that it is in."""
    for part in parts:
        yield (*above, part)
        yield from walk(part.parts, (*above, part))


def mark(parts: list[Part], document: Any, mistakes: Iterable[tuple[Place, str]]) -> list[ToDo]:
    """Put each mistake beside the nearest part, and list them all."""
    chains = {chain[-1].at: chain for chain in walk(parts) if chain[-1].at}
    found = []
    for place, cause in mistakes:
        within = (dotted(place[:end]) for end in range(len(place), 0, -1))
        chain = next((chains[at] for at in within if at in chains), ())
        at = chain[-1].at if chain else ""
        said = "" if at == dotted(place) and is_blank(value_at(document, place)) else cause
        for part in chain:
            part.to_do += 1
        if chain and said:
            next((part for part in chain if part.kind == "sentence"), chain[-1]).faults.append(said)
        steps = [p for p in chain if p.kind != "list" or p is chain[-1]]
        names = dict.fromkeys(part.label for part in steps if part.label and part.kind != "group")
        group = next((part.label for part in chain if part.label), "")
        found.append(ToDo(at, " · ".join(names) or group, said))
    order = {at: number for number, at in enumerate(chains)}
    return sorted(found, key=lambda to_do: order.get(to_do.at, -1))


def fold_away(parts: list[Part], wanted: Container[str]) -> None:
    """Open the folds that hold a wanted place, and empty those that stay shut."""
    chains = list(walk(parts))
    for *_, part in chains:
        if part.folds and (part.at or not part.open):
            part.ask = next((each.at for *_, each in walk([part]) if each.at), "")
    for chain in chains:
        for part in chain if chain[-1].at in wanted else ():
            part.open = part.folds
    for *_, part in chains:
        if part.ask and not part.open:
            part.parts = []


def _said(part: Part, voice: Callable[[str], str]) -> str:
    if part.kind == "wanted":
        return "none"
    if part.kind == "text":
        return f"“{part.value}”"
    return part.shown if part.named else voice(part.shown)


def read_out(part: Part, voice: Callable[[str], str] = str) -> str:
    """Its sentences as plain text. `voice` changes the form's own words, and never a name."""
    if part.kind == "sentence":
        return " ".join(_said(word, voice) + word.then for word in part.parts)
    if part.kind == "item" and part.at in {each.at for each in part.parts if each.kind == "text"}:
        return _said(part.parts[0], voice)
    inner = [said for said in (read_out(each, voice) for each in part.parts) if said]
    if part.kind == "list":
        return "; ".join(said.removesuffix(".") for said in inner) + "." if inner else ""
    return " ".join(inner)
