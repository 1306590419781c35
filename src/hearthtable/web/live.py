"""Live updates. A page says what it is showing, and is sent whatever differs from that.

Reconnecting is therefore the same as connecting, and a viewer that stops reading costs one
pending message however much it misses.
"""

import asyncio
from collections import OrderedDict, defaultdict
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, ValidationError
from pydantic_core import to_json

from hearthtable.kernel.documents.model import Document, Id, Model
from hearthtable.kernel.refusal import Refusal, Unavailable
from hearthtable.table.live.editions import Edition
from hearthtable.table.live.presence import GRACE_SECONDS, Presence
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.tables import KEPT_OPEN, Tables
from hearthtable.web.access import CampaignId, cookie_token, looking_as
from hearthtable.web.regions import Painter, draw_log_page

HELLO_SECONDS = 20
# Tells the page to load again, since its seat or its regions are no longer valid.
RELOAD = 4000
TRY_LATER = 1013
# Pages open at one seat, in one process.
MOST_PAGES = 50
# A page asks this of a quiet socket, since a browser shows it nothing of the protocol's own pings.
STILL_THERE = "?"

router = APIRouter()


class Hello(Model):
    regions: dict[Id, Id] = Field(max_length=150)
    # The number of the newest line of the log that the page has, if it shows the log.
    log: int | None = Field(None, ge=0)
    focus: str = Field("", max_length=200)
    looking_as: str = Field("", max_length=200)
    screen: bool = False
    # Whether it is also told who is `here`, and of a `nudge`, in messages that have no `version`.
    presence: bool = False


@dataclass(eq=False, slots=True)
class Viewer:
    socket: WebSocket
    token: str
    showing: Hello
    # The version to show next, if the viewer is behind.
    due: Snapshot | Edition | None = None
    sending: asyncio.Task[None] | None = None
    # The campaign's `begun` when the viewer came.
    begun: int = 0
    seat: str = ""
    # What it has yet to be told of presence.
    untold: Document = field(default_factory=dict)


class Audience:
    def __init__(self, tables: Tables, presence: Presence) -> None:
        self._tables, self._presence = tables, presence
        self._viewers: dict[str, set[Viewer]] = defaultdict(set)
        # The newest of each of the busiest tables.
        self._editions: OrderedDict[str, Edition] = OrderedDict()
        # The nudges that found no page here, by campaign and seat. One may be reconnecting.
        self._missed: set[tuple[str, str]] = set()
        tables.listeners.append(self._announce)
        presence.listeners.append(self)

    async def attend(self, id: str, viewer: Viewer) -> None:
        if sum(other.token == viewer.token for other in self._viewers.get(id, ())) >= MOST_PAGES:
            return await viewer.socket.close(TRY_LATER, f"A seat can have {MOST_PAGES} pages open.")
        self._viewers[id].add(viewer)
        try:
            snapshot = await self._tables.snapshot(id)
            seat = snapshot.seat_of(viewer.token)
            viewer.seat = seat.id
            self._show(viewer, snapshot)
            # This call lasts as long as the page, and must not keep a campaign in memory.
            del snapshot
            with nullcontext() if seat.role == "screen" else self._presence.attending(id, seat.id):
                self._tell(viewer, here=sorted(self._presence.here(id)))
                if (id, seat.id) in self._missed:
                    self.nudged(id, seat.id)
                await _answer_until_closed(viewer.socket)
        finally:
            self._viewers[id].discard(viewer)
            if not self._viewers[id]:
                del self._viewers[id]
            if viewer.sending:
                viewer.sending.cancel()

    def company_changed(self, id: str) -> None:
        here = sorted(self._presence.here(id))
        for viewer in self._viewers.get(id, ()):
            if viewer.seat:
                self._tell(viewer, here=here)

    def nudged(self, id: str, seat: str) -> None:
        pages = [viewer for viewer in self._viewers.get(id, ()) if viewer.seat == seat]
        for viewer in pages:
            self._tell(viewer, nudge=True)
        if pages:
            self._missed.discard((id, seat))
        else:
            self._missed.add((id, seat))
            asyncio.get_running_loop().call_later(GRACE_SECONDS, self._missed.discard, (id, seat))

    def _announce(self, snapshot: Snapshot) -> None:
        id = snapshot.campaign.id
        earlier = self._editions.pop(id, None)
        if id in self._viewers:
            self._editions[id] = edition = Edition(snapshot, earlier)
            if len(self._editions) > KEPT_OPEN:
                self._editions.popitem(last=False)
            for viewer in self._viewers[id]:
                self._show(viewer, edition)

    def _show(self, viewer: Viewer, version: Snapshot | Edition) -> None:
        viewer.due = version
        self._send(viewer)

    def _tell(self, viewer: Viewer, **news: object) -> None:
        if viewer.showing.presence:
            viewer.untold |= news
            self._send(viewer)

    def _send(self, viewer: Viewer) -> None:
        if viewer.sending is None:
            viewer.sending = asyncio.create_task(self._catch_up(viewer))

    async def _catch_up(self, viewer: Viewer) -> None:
        try:
            # Sending to a socket that has just closed raises either of these.
            with suppress(WebSocketDisconnect, RuntimeError):
                while viewer.due or viewer.untold:
                    version, viewer.due = viewer.due, None
                    if version is None:
                        news, viewer.untold = viewer.untold, {}
                        await viewer.socket.send_json(news)
                        continue
                    try:
                        update = await self._update(viewer, version)
                    except Refusal as refusal:
                        return await viewer.socket.close(_closing_code(refusal))
                    except Exception:
                        # Or the page would look connected, and never change again.
                        await viewer.socket.close(TRY_LATER)
                        raise
                    await viewer.socket.send_text(update)
        finally:
            viewer.sending = None

    async def _update(self, viewer: Viewer, version: Snapshot | Edition) -> str:
        snapshot = version.snapshot if isinstance(version, Edition) else version
        showing, seat = viewer.showing, snapshot.unless_deleted().seat_of(viewer.token)
        actor = looking_as(snapshot, seat.actor, showing.looking_as)
        painter = Painter(version, actor, showing.focus)
        if not viewer.begun and not all(map(painter.knows, showing.regions)):
            raise Refusal("stale_page", "The page is from another version.")
        viewer.begun = viewer.begun or snapshot.campaign.begun
        if viewer.begun != snapshot.campaign.begun:
            raise Refusal("stale_page", "The campaign was restored from a backup.")
        missed = 0 if showing.log is None else snapshot.last_number - showing.log

        def update(lines: str, adds: bool) -> str:
            regions = painter.redraw(showing.regions)
            told = {"version": snapshot.campaign.version, "regions": regions}
            if missed:
                told["log"] = {"last": snapshot.last_number, "adds": adds, "html": lines}
                showing.log = snapshot.last_number
            return to_json(told).decode()

        def with_news() -> str | None:
            news = painter.news(missed) if missed else ""
            return None if news is None else update(news, adds=True)

        def with_fresh_log() -> str:
            # The log first, since a read that fails is tried again, and a region is redrawn once.
            return update(draw_log_page(self._tables.store, snapshot, actor), adds=False)

        drawn = await self._tables.drawn(snapshot, with_news)
        return drawn or await self._tables.lanes.read(snapshot.campaign.id, with_fresh_log)


async def _answer_until_closed(socket: WebSocket) -> None:
    while (said := await socket.receive())["type"] != "websocket.disconnect":
        if said.get("text") == STILL_THERE:
            with suppress(RuntimeError):
                await socket.send_text("{}")


def _closing_code(refusal: Refusal) -> int:
    # Loading again while the database is away would replace the table with an error.
    return TRY_LATER if isinstance(refusal, Unavailable) else RELOAD


@router.websocket("/t/{id}/live")
async def watch(id: CampaignId, socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            said = await asyncio.wait_for(socket.receive_text(), HELLO_SECONDS)
            hello = Hello.model_validate_json(said)
            viewer = Viewer(socket, cookie_token(socket, id, hello.screen), hello)
            await socket.app.state.audience.attend(id, viewer)
        except (TimeoutError, KeyError, ValidationError):
            await socket.close()
        except Refusal as refusal:
            await socket.close(_closing_code(refusal))
