"""What one seat may see. Pages, pushes and the API all read it from here."""

from collections.abc import Callable, Mapping
from typing import TypedDict

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.state import Actor, Role
from hearthtable.store.records import Entry
from hearthtable.table.adventures.views import adventures_section, first_adventure_section
from hearthtable.table.log.lines import may_read
from hearthtable.table.log.moments import moments_section
from hearthtable.table.log.story import StoryLine, story_lines
from hearthtable.table.notebook.handout_views import (
    handing_section,
    handout_section,
    newest_handout_section,
    shelf_section,
)
from hearthtable.table.notebook.pins import pinned_section
from hearthtable.table.notebook.summaries import revision_of, summary_section, summary_view
from hearthtable.table.notebook.views import notebook_section
from hearthtable.table.seats.knocking import knocking_section
from hearthtable.table.seats.seating import returning_section, seats_section
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.tv.remote import remote_section
from hearthtable.table.undo import undo_section

# Rolls and their consequences, not chatter, make the result card.
_NOT_RESULTS = {
    "note",
    "clock",
    "handout",
    "seat",
    "safety",
    "scene",
    "scene_change",
    "scene_end",
    "session",
    "picture",
}


def _latest_section(snapshot: Snapshot, actor: Actor) -> list[StoryLine]:
    """What the newest move of this session did, or the restore that came after it."""
    session, recent = snapshot.state.session, snapshot.recent

    def is_result(entry: Entry) -> bool:
        return (
            entry.event.kind not in _NOT_RESULTS
            and entry.session == session
            and (entry.by is not None or entry.event.kind == "restore")
            and may_read(actor, entry)
        )

    newest = next(filter(is_result, reversed(recent)), None)
    if newest is None:
        return []
    if newest.event.kind == "restore":
        told = [entry for entry in recent if entry.version == newest.version]
    else:
        told = [entry for entry in recent if entry.move == newest.move] if newest.move else [newest]
    return story_lines(snapshot.state, actor, filter(is_result, told))


class LastTimeView(TypedDict):
    session: int
    # Changes with the session's summary and open threads.
    revision: str
    # The summary's first words.
    opening: str


def _last_time_section(snapshot: Snapshot, actor: Actor) -> LastTimeView | None:
    """The session to recall, from the start of the next one until its first roll."""
    state = snapshot.state
    if state.in_session and state.session > 1:
        for entry in reversed(snapshot.recent):
            if entry.event.gm.outcome and not entry.undone:
                break
            if entry.event.kind == "session" and not entry.undone:
                last = state.session - 1
                opening = summary_view(snapshot, actor, last)["summary"]["opening"]
                return {
                    "session": last,
                    "revision": revision_of(snapshot, last),
                    "opening": opening,
                }
    return None


class CampaignView(TypedDict):
    id: str
    name: str
    game: str


def _campaign_section(snapshot: Snapshot, actor: Actor) -> CampaignView:
    campaign = snapshot.campaign
    return {"id": campaign.id, "name": campaign.name, "game": campaign.game}


class MeView(TypedDict):
    seat: str
    name: str
    role: Role


def _me_section(snapshot: Snapshot, actor: Actor) -> MeView:
    return {"seat": actor.seat, "name": actor.name, "role": actor.role}


def _alone_section(snapshot: Snapshot, actor: Actor) -> bool:
    return actor.is_gm and not snapshot.players


def _invite_section(snapshot: Snapshot, actor: Actor) -> str | None:
    return snapshot.campaign.invite if actor.is_gm else None


TABLE_SECTIONS: Mapping[str, Callable[[Snapshot, Actor], object]] = {
    "campaign": _campaign_section,
    "me": _me_section,
    "invite": _invite_section,
    "alone": _alone_section,
    "seats": seats_section,
    "returning": returning_section,
    "knocking": knocking_section,
    "undo": undo_section,
    "notebook": notebook_section,
    "handout": handout_section,
    "handing": handing_section,
    "remote": remote_section,
    "shelf": shelf_section,
    "newest_handout": newest_handout_section,
    "pinned": pinned_section,
    "summary": summary_section,
    "adventures": adventures_section,
    "first_adventure": first_adventure_section,
    "latest": _latest_section,
    "moments": moments_section,
    "last_time": _last_time_section,
}


def section_names(snapshot: Snapshot) -> list[str]:
    return [*TABLE_SECTIONS, *snapshot.game.sections]


def section(snapshot: Snapshot, actor: Actor, name: str, focus: str = "") -> object:
    if name in TABLE_SECTIONS:
        return TABLE_SECTIONS[name](snapshot, actor)
    return snapshot.game.sections[name](snapshot.sight(actor, focus))


def whole_view(snapshot: Snapshot, actor: Actor, focus: str = "") -> Document:
    campaign = snapshot.campaign
    sections = {name: section(snapshot, actor, name, focus) for name in section_names(snapshot)}
    return {"version": campaign.version, **_campaign_section(snapshot, actor), **sections}
