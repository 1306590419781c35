"""A campaign as one JSON document. A backup is the same document with the keys to its seats."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping

from pydantic_core import to_json

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.slices import in_slices
from hearthtable.store import bulk
from hearthtable.store.reading import batches
from hearthtable.store.records import NewPicture
from hearthtable.store.store import Store
from hearthtable.table.keeping.pages import page_document
from hearthtable.table.keeping.pictures import picture_document, read_picture_row
from hearthtable.table.limits import BETWEEN_LINES
from hearthtable.table.pictures.adding import PICTURE_ID, is_fresh
from hearthtable.table.playtest.stretches import with_stretch

_NAME_BYTES = 120


def export(
    store: Store,
    of: bulk.Outline,
    *,
    log: bool = True,
    keys: bool = False,
    picture: Callable[[NewPicture], Document] = picture_document,
) -> Iterator[bytes]:
    """Blocks for each part, and holds no transaction between two, so a reader may be slow."""
    lists: dict[str, Iterable[object]] = {"log": lines_of(store, of) if log else ()}
    # The release that wrote a format must be able to read the backup from before its upgrade.
    if of.format > 3 and (filed := with_stretch(of.playtesting, of.id, of.begun, of.version)):
        lists = {"playtesting": filed, **lists}
    if of.format > 1:
        pictures, pages = map(picture, pictures_of(store, of)), map(page_document, of.pages)
        # Backups look no further than the first list for the picture files that they share.
        lists = {"pictures": pictures, "pages": pages, **lists}
    return written(head_of(of, keys=keys), lists)


def head_of(of: bulk.Outline, *, keys: bool) -> Document:
    # A shared screen has nobody to ask for its seat back.
    seats = [seat for seat in of.seats if keys or seat["role"] != "screen"]
    head: Document = {
        "hearthtable": "campaign",
        "format": of.format,
        "game": of.game,
        "name": of.name,
        "version": of.version,
        "seats": [{key: seat[key] for key in ("id", "name", "role")} for seat in seats],
        "state": _without_stray_notes(of.state),
    }
    if keys:
        hashes = {seat["id"]: seat["token_hash"] for seat in seats}
        head["keys"] = {"id": of.id, "invite": of.invite, "token_hashes": hashes}
        head["keys"]["deleted"] = of.status == "deleted"
    return head


def _without_stray_notes(state: Document) -> Document:
    """The table keeps the GM's note on what was removed only for undo, which no file carries."""
    here = {"campaign", *state["characters"], *state["npcs"], *state["prepared"]}
    if state["scene"]:
        here.add(state["scene"]["id"])
    notes = {on: text for on, text in state["aside"]["gm_notes"].items() if on in here}
    return state | {"aside": state["aside"] | {"gm_notes": notes}}


def pictures_in_use(of: bulk.Outline) -> set[str]:
    """Found by their ids, so that it holds for a state of any format."""
    users = [of.state, *([page["picture"], page["pictures"]] for page in of.pages)]
    return set(re.findall(PICTURE_ID, in_slices(users).decode()))


def pictures_of(store: Store, of: bulk.Outline) -> Iterator[NewPicture]:
    """Those in use, and any that may be about to be. The table keeps the rest only for undo."""
    in_use = pictures_in_use(of)
    for entry in of.pictures:
        if entry.id in in_use or is_fresh(entry):
            if row := bulk.picture_row(store, of, entry.id):
                yield read_picture_row(row)
            elif entry.id in in_use:
                raise bulk.Replaced("replaced", "A picture was erased meanwhile. Try again.")


def lines_of(store: Store, of: bulk.Outline) -> Iterator[Document]:
    number = 0
    while lines := bulk.lines_after(store, of, number):
        number = lines[-1]["number"]
        yield from lines


def written(head: Document, lists: Mapping[str, Iterable[object]]) -> Iterator[bytes]:
    """One JSON object, with each item of the long lists on a line. No part of it is empty."""
    members = (b"%s: %s" % (to_json(key), in_slices(value)) for key, value in head.items())
    yield b"{\n" + BETWEEN_LINES.join(members)
    for key, items in lists.items():
        yield b",\n%s: [" % to_json(key)
        for index, batch in enumerate(batches(map(to_json, items), len)):
            yield (BETWEEN_LINES if index else b"\n") + BETWEEN_LINES.join(batch)
        yield b"\n]"
    yield b"\n}\n"


def file_name(name: str, kind: str = "campaign", suffix: str = ".json") -> str:
    """The name's letters and digits, in any script. It is safe on every system and in a shell."""
    composed = unicodedata.normalize("NFC", name)
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in composed)
    stem = re.sub(" +", "-", kept.strip()).encode()[:_NAME_BYTES].decode(errors="ignore")
    # The ending also keeps a name such as CON from being a device on Windows.
    return f"{stem.rstrip('-') or 'hearthtable'}-{kind}{suffix}"
