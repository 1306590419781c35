"""The workshop's desk: the form for whatever the page's focus names, and its preview.

After the work, the focus lists the places whose folds are open, with commas between.
"""

import json
from contextlib import suppress

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.homebrew.files import file_of, generated, key_of
from hearthtable.games.shards.workshop.commands import (
    DiscardManuscript,
    EditManuscript,
    PutInPlay,
)
from hearthtable.games.shards.workshop.echoes import write_back
from hearthtable.games.shards.workshop.manuscripts import Desk, desk_of
from hearthtable.games.shards.workshop.preview import preview
from hearthtable.games.shards.workshop.works import PlaybookWork, SettingsWork
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.forms.parts import Part, dotted, walk
from hearthtable.kernel.offers import Offer

_AS_IT_CAME = (
    "The table goes on doing what this move came with, whatever its words say. It follows your "
    "totals, and adds what you give. For a move that works another way, switch this one off and "
    "write your own."
)


def manuscript_section(sight: Sight) -> Document | None:
    key, *opened = sight.focus.split(",")
    if not (sight.is_gm and key and (desk := desk_of(sight, key))):
        return None
    work, house = desk.work, sight.state.house_rules
    parts, to_do = desk.form(set(opened))
    write_back(work.content, house, work.with_ids(desk.document), parts)
    if isinstance(work, SettingsWork):
        _note_originals(work, desk.document, parts)
        for *_, part in walk(parts):
            part.label, part.help = map(work.content.retold, (part.label, part.help))
    if work.page == "moves" and work.original():
        next(part for part in parts if part.kind == "group").help = _AS_IT_CAME
    file = work.key if isinstance(work, PlaybookWork) else "numbers"
    return {
        "page": work.page,
        "title": work.title(desk.document),
        "fixed_title": isinstance(work, SettingsWork),
        "edits": {
            "type": EditManuscript.model_fields["type"].default,
            "of": work.key,
            "order": desk.order,
        },
        "parts": parts,
        "removed": _removed(desk),
        "to_do": to_do,
        "begun": bool(desk.kept),
        "changed": desk.changed,
        "preview": preview(desk, house),
        "play": _play_offer(sight, desk, file) if desk.changed else None,
        "discard": sight.offer(
            "Throw away my changes" if work.in_play() else "Throw it away",
            DiscardManuscript,
            confirm=["What you wrote here is lost. Undo does not bring it back."],
            style="danger",
            of=work.key,
        ),
        "download": _download(desk, opened),
        "file": file if work.in_play() else None,
    }


def _note_originals(work: SettingsWork, document: Document, parts: list[Part]) -> None:
    original = dict(work.original() or ())
    for *_, part in walk(parts):
        was = original.get(part.at)
        if part.kind in ("number", "pick") and document.get(part.at, was) != was:
            part.notes = [
                f"It came as {next((o.label for o in part.options if o.value == was), was)}."
            ]


def _removed(desk: Desk) -> Document | None:
    with suppress(ValueError, RecursionError):
        if desk.kept and desk.kept.removed_at:
            return {"at": dotted(desk.kept.removed_at), "value": json.loads(desk.kept.removed)}
    return None


def _play_offer(sight: Sight, desk: Desk, file: str) -> Offer | None:
    warnings = []
    if desk.overtaken:
        warnings.append("This was changed after you began, and yours replaces that change.")
    if "#" in desk.work.homebrew.sources.get(file, ""):
        warnings.append("Its file is written afresh, without any # comments of yours.")
    return sight.offer(
        "Put it in play",
        PutInPlay,
        style="primary",
        confirm=warnings,
        of=desk.work.key,
        anyway=desk.overtaken,
    )


def _download(desk: Desk, opened: list[str]) -> Document | None:
    """As it stands, with a mark for each text that is not written yet."""
    if isinstance(desk.so_far, list):
        return None
    if "file" not in opened:
        return {"name": "", "text": ""}
    definition = desk.work.definition(desk.so_far)
    if not desk.changed and (file := file_of(desk.work.homebrew, key_of(definition))):
        return {"name": file[0], "text": file[1]}
    return {"name": f"{key_of(definition).rpartition(':')[2]}.toml", "text": generated(definition)}
