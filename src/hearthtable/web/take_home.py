"""One file that a seat keeps, and that opens with no server."""

import re
from functools import cache, partial
from urllib.parse import parse_qs, urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from hearthtable.kernel.state import PUBLIC
from hearthtable.store import pictures
from hearthtable.table.effect import now
from hearthtable.table.keeping.exporting import file_name
from hearthtable.table.keeping.keepsake import story_for
from hearthtable.table.limits import MB
from hearthtable.table.log.recap import local_day
from hearthtable.table.notebook.browsing import Reader
from hearthtable.table.notebook.links import Names
from hearthtable.table.pictures.sight import visible
from hearthtable.web.access import Caller, Seated
from hearthtable.web.bodies import saved_as
from hearthtable.web.pages import draw_page, painter_for
from hearthtable.web.self_contained import Packer, data_address, shipped_picture
from hearthtable.web.site import AtSite

# What the file costs of a seat's allowance of requests.
COST = 100
# As they are in the file. Past the first, pictures are small, and past the second left out.
ROOM_FOR_LARGE = 16 * MB
ROOM_FOR_ALL = 24 * MB
# Someone may have pasted a link to a table, or its Discord webhook, into a page or a note.
_KEY_IN_LINK = re.compile(r"(/(?:enter|join|host|create)#|/webhooks/\d+/)[\w%.~-]+")

router = APIRouter()


class _Album:
    """The pictures that this seat may see, for as long as there is room."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._used, self.full = reader, 0, False
        store, ids = reader.store, [each.id for each in pictures.entries(reader.store, reader.id)]
        self._visible = visible(store, reader.snapshot, reader.actor, ids)
        self._shipped = cache(shipped_picture)

    def address(self, given: str) -> str | None:
        if self._used > ROOM_FOR_ALL:
            self.full = True
            return None
        address = self._find(given)
        self._used += len(address or "")
        return address

    def _find(self, given: str) -> str | None:
        url, reader = urlsplit(given), self._reader
        match url.path.split("/"):
            case ["pictures", id] if id in self._visible:
                small = url.query == "size=small" or self._used > ROOM_FOR_LARGE
                found = pictures.content(reader.store, reader.id, id, "small" if small else "large")
                return data_address(found, "image/webp") if found else None
        return self._shipped(url.path)


def _place(reader: Reader, address: str) -> str | None:
    url = urlsplit(address)
    match url.path, parse_qs(url.query):
        case "page", {"focus": [id]}:
            return f"page-{id}"
        case "notebook", {"name": [name]} if target := reader.leads_to(name):
            return f"page-{target.id}"
    return None


def _without_keys(html: str, caller: Caller) -> str:
    html = html.replace(caller.snapshot.campaign.invite, "…").replace(caller.token, "…")
    return _KEY_IN_LINK.sub(r"\1…", html)


@router.get("/t/{id}/take-home", include_in_schema=False)
@router.get("/api/campaigns/{id}/take-home", response_class=HTMLResponse)
async def take_home(request: Request, site: AtSite, caller: Seated) -> Response:
    """One HTML file with this seat's sheets, the map, the recaps, its handouts and its pages."""
    at, painter = caller.snapshot, painter_for(request, caller)
    site.rates.reads.spend((at.campaign.id, caller.actor.seat), COST)
    actor, today = painter.actor, local_day(now())

    def draw() -> Response:
        reader, sight = Reader(site.tables.store, at, actor), at.sight(actor)
        story = story_for(reader)
        page = partial(
            draw_page,
            request,
            site,
            caller,
            "take-home.html",
            story=story,
            names=reader.names,
            public_names=Names(at, PUBLIC),
            played=[each.name for each in at.state.characters.values() if sight.owns(each.id)],
            today=today,
        )

        def pack(cut: bool) -> tuple[str, bool]:
            album, html = _Album(reader), _without_keys(page(cut=cut), caller)
            return Packer(album.address, partial(_place, reader)).pack(html), album.full

        packed, full = pack(story.cut)
        if full and not story.cut:
            packed, _ = pack(cut=True)
        name = file_name(f"{at.campaign.name} {actor.name}", today, ".html")
        return HTMLResponse(packed, headers=saved_as(name))

    return await site.tables.lanes.read(at.campaign.id, draw)
