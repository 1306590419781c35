"""One small change to a half-written document, as a form's controls send it."""

from copy import deepcopy
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, StrictInt

from hearthtable.kernel.documents.model import Document, Id, Model
from hearthtable.kernel.forms.shapes import Place, Shape, fits, value_at
from hearthtable.kernel.forms.wording import FieldWording, Wording
from hearthtable.kernel.refusal import Malformed, Refusal

Steps = Annotated[tuple[Annotated[StrictInt, Field(ge=0)] | Id, ...], Field(max_length=16)]


class Edit(Model):
    at: Steps = Field(min_length=1, description="The keys and list positions that lead to a value.")
    do: Literal["set", "add", "insert", "remove", "up", "down"] = "set"
    value: JsonValue = Field(
        None, description="For `set`, null leaves the key out. For `add`, the kind of a new item."
    )

    @property
    def shifts(self) -> bool:
        """Whether it can give other items new places."""
        return self.do not in ("set", "add")


def _gone() -> Refusal:
    return Refusal("no_such_place", "That part is not in the form any more.")


def edited(shape: Shape, wording: Wording, document: Document, edit: Edit) -> Document:
    changed = deepcopy(document)
    holder, part, said = _reach(shape, wording, changed, edit.at)
    last: Any = edit.at[-1]
    if edit.do == "add":
        _add(wording, holder, last, part, said, edit.value)
    elif isinstance(holder, list):
        _in_list(holder, last, edit)
    elif edit.do in ("set", "remove") and edit.value is None:
        holder.pop(last, None)
    elif edit.do == "set":
        holder[last] = edit.value
    else:
        raise _gone()
    _prune(changed, edit.at if edit.do == "remove" or edit.value is None else ())
    if not fits(shape, changed):
        raise Malformed("bad_value", "That kind of value, or that many, cannot go there.")
    return changed


def _reach(
    shape: Shape, wording: Wording, document: Document, place: Place
) -> tuple[Any, Shape, FieldWording]:
    """What holds the place, and the place's shape and wording. Missing tables are made."""
    value: Any = document
    holder: Any = None
    said = FieldWording()
    for number, step in enumerate(place, 1):
        if shape.kind == "list" and isinstance(step, int):
            shape = shape.item
        elif shape.kind in ("table", "variant") and step in shape.of(value).parts:
            table = wording.table(shape.of(value), value.get(shape.key, ""))
            shape, said = shape.of(value).parts[str(step)], wording.field(table, str(step))
        else:
            raise _gone()
        holder, value = value, value_at(value, (step,))
        if value is None and number < len(place):
            if isinstance(holder, list) or shape.kind == "variant":
                raise _gone()
            value = holder[step] = [] if shape.kind == "list" else {}
    return holder, shape, said


def _add(
    wording: Wording, holder: Any, key: Any, shape: Shape, said: FieldWording, kind: JsonValue
) -> None:
    """An item at the end of a list, or else the field itself."""
    listed = shape.kind == "list" and not wording.picks(shape.item, said)
    new = shape.item if listed else shape
    word = kind if isinstance(kind, str) else ""
    if isinstance(holder, list) or (new.kind == "variant" and word not in new.parts):
        raise _gone()
    start = deepcopy(wording.start(new, said, word))
    if listed:
        holder.setdefault(key, []).append(start)
    else:
        holder[key] = start


def _in_list(items: list[Any], number: int, edit: Edit) -> None:
    if edit.do == "insert":
        items.insert(min(number, len(items)), edit.value)
    elif number >= len(items):
        raise _gone()
    elif edit.do == "set":
        items[number] = edit.value
    else:
        item = items.pop(number)
        if edit.do != "remove":
            items.insert(max(number - 1, 0) if edit.do == "up" else number + 1, item)


def _prune(document: Document, place: Place) -> None:
    """An empty table or list can mean something else than none does, and no form shows it."""
    for end in range(len(place) - 1, 0, -1):
        holder = value_at(document, place[: end - 1])
        if not isinstance(holder, dict) or holder.get(place[end - 1]) not in ({}, []):
            return
        del holder[place[end - 1]]
