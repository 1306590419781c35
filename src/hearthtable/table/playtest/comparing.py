"""A campaign's versions as their page shows them, and what differs between two, word by word."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypedDict

from hearthtable.kernel.offers import Blank, Choice, Offer
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import AnyState
from hearthtable.kernel.versions import NOW, ORIGINAL, Changed, Difference
from hearthtable.table.playtest.records import KeptVersion
from hearthtable.table.playtest.remarks import played_now
from hearthtable.table.playtest.versions import (
    LoadVersion,
    NameVersion,
    PlayVersion,
    RemoveVersion,
    rules_under,
    versioning_of,
)
from hearthtable.table.snapshot import Snapshot

# Longer texts are shown whole, since matching them up takes time by the square of their length.
_MOST_MATCHED = 600
_WORD = re.compile(r"\w+|\s+|.")


class Run(NamedTuple):
    text: str
    # The other version lacks it.
    differs: bool


def marked(changed: Changed) -> tuple[list[Run], list[Run]]:
    was, now = _WORD.findall(changed.was), _WORD.findall(changed.now)
    if max(len(was), len(now)) > _MOST_MATCHED:
        return [Run(changed.was, True)], [Run(changed.now, True)]
    steps = SequenceMatcher(str.isspace, was, now, autojunk=False).get_opcodes()
    return (
        [Run("".join(was[a:b]), kind != "equal") for kind, a, b, _, _ in steps if a < b],
        [Run("".join(now[a:b]), kind != "equal") for kind, _, _, a, b in steps if a < b],
    )


class Comparison(TypedDict):
    first: str
    second: str
    differences: Sequence[Difference]


def compared(
    snapshot: Snapshot, kept: Sequence[KeptVersion], first: str, second: str
) -> Comparison:
    old, new = (rules_under(snapshot, kept, id).state for id in (first, second))
    found = versioning_of(snapshot.game).differences(old, new)
    return {"first": first, "second": second, "differences": found}


class VersionView(TypedDict):
    id: str
    name: str
    note: str
    at: str
    # The id of the one before it.
    follows: str
    playing: bool
    play: Offer | None
    more: list[Offer | None]


class VersionsView(TypedDict):
    playing: str
    # Whether a version has the rules as they stand.
    kept: bool
    # Newest first, down to the rules as they come.
    versions: list[VersionView]
    choices: list[Choice]
    # The two that are worth comparing until others are chosen.
    usual: tuple[str, str]
    name: Offer | None
    load: Offer | None


def _naming(name: str = "", note: str = "") -> tuple[Blank, Blank]:
    hint = "What changed, and what to watch for. It travels in the file."
    return Blank("name", "Name", "name", name), Blank(
        "note", "Note", "text", note, required=False, hint=hint
    )


def _play(sight: Sight[AnyState], id: str, name: str, kept: bool) -> Offer | None:
    what = [f"The table plays by {name} from now on. This can be undone."]
    what += [] if kept else ["The rules as they stand are first kept as a version."]
    return sight.offer("Go back to it", PlayVersion, confirm=what, version=id)


def _more(sight: Sight[AnyState], version: KeptVersion) -> list[Offer | None]:
    goes = ["This cannot be undone. The table’s rules stay as they are."]
    return [
        sight.offer(
            "Change its name or note",
            NameVersion,
            *_naming(version.name, version.note),
            version=version.id,
        ),
        sight.offer("Remove", RemoveVersion, confirm=goes, style="danger", version=version.id),
    ]


def versions_view(snapshot: Snapshot, kept: Sequence[KeptVersion]) -> VersionsView:
    game, sight, label = snapshot.game, snapshot.sight(snapshot.gm.actor), played_now(snapshot)
    edition_of, original = versioning_of(game).edition, game.playtesting.original
    edition = edition_of(snapshot.state)
    listed = [
        (ORIGINAL, original, edition_of(game.state_type())),
        *((v.id, v.name, v.edition) for v in kept),
    ]
    same = [
        (name == label, place, id) for place, (id, name, its) in enumerate(listed) if its == edition
    ]
    playing = max(same)[2] if same else None
    views: list[VersionView] = []
    for (id, name, its), version in zip(listed, [None, *kept], strict=True):
        views.append(
            {
                "id": id,
                "name": name,
                "note": version.note if version else "",
                "at": version.at if version else "",
                "follows": views[-1]["id"] if views else "",
                "playing": id == playing,
                "play": None if its == edition else _play(sight, id, name, bool(same)),
                "more": _more(sight, version) if version else [],
            }
        )
    lately = [named.name for named in snapshot.state.aside.versions[-1:]]
    begun = next((view["id"] for view in views if view["name"] in lately), ORIGINAL)
    last = next((view["follows"] for view in views if view["playing"]), "")
    return {
        "playing": next((view["name"] for view in views if view["playing"]), label),
        "kept": bool(same),
        "versions": views[::-1],
        "choices": [
            Choice(NOW, "The rules now"),
            *(Choice(v["id"], v["name"]) for v in views[::-1]),
        ],
        "usual": (last or ORIGINAL, playing if playing != ORIGINAL else views[-1]["id"])
        if playing
        else (begun, NOW),
        "name": sight.offer("Name this version", NameVersion, *_naming()),
        "load": sight.offer(
            "Load a version’s file",
            LoadVersion,
            Blank("text", "The file", "file"),
            hint="It replaces all of this table’s homebrew, which is first kept as a version.",
        ),
    }
