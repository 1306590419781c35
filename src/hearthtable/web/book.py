"""A table's rules to take away: the typeset PDF, and one HTML file that opens with no server."""

from datetime import date
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from hearthtable.kernel.book import Volume
from hearthtable.kernel.game import Game
from hearthtable.kernel.state import PUBLIC
from hearthtable.table.effect import now
from hearthtable.table.keeping.exporting import file_name
from hearthtable.table.log.recap import local_day
from hearthtable.table.printing.typesetting import typeset, volume_of
from hearthtable.web.access import Caller, Seated
from hearthtable.web.bodies import BYTES, saved_as
from hearthtable.web.self_contained import Packer, shipped_picture
from hearthtable.web.site import AtSite, Site
from hearthtable.web.templating import templates

# What either file costs of a seat's allowance of requests.
COST = 100

router = APIRouter()


def _today() -> str:
    day = date.fromisoformat(local_day(now()))
    return f"{day.day} {day:%B %Y}"


def book_name(volume: Volume, suffix: str) -> str:
    return file_name(f"{volume.title} {volume.version}", "book", suffix)


def as_pdf(game: Game[Any], volume: Volume) -> bytes:
    return typeset(volume, game.art, _today())


def as_html(game: Game[Any], volume: Volume) -> bytes:
    page = templates.get_template("book/file.html").render(game=game, volume=volume, day=_today())
    return Packer(shipped_picture, lambda _: None).pack(page).encode()


async def _asked_for(site: Site, caller: Caller) -> Volume:
    at = caller.snapshot
    site.rates.reads.spend((at.campaign.id, caller.actor.seat), COST)
    return await site.tables.lanes.read(at.campaign.id, volume_of, at.sight(PUBLIC))


@router.get(
    "/api/campaigns/{id}/book.pdf",
    response_class=Response,
    responses={200: {"content": {"application/pdf": BYTES}}},
)
async def book_as_pdf(site: AtSite, caller: Seated) -> Response:
    """This table's rules, playbooks and blank sheets, typeset. The host needs the extra `book`."""
    at, seat = caller.snapshot, caller.actor.seat
    site.rates.books.spend((at.campaign.id, seat))
    volume = await _asked_for(site, caller)
    pdf = await site.tables.lanes.book(at.campaign.id, partial(as_pdf, at.game, volume), seat)
    return Response(pdf, headers=saved_as(book_name(volume, ".pdf")), media_type="application/pdf")


@router.get("/api/campaigns/{id}/book.html", response_class=HTMLResponse)
async def book_as_html(site: AtSite, caller: Seated) -> Response:
    """This table's rules and playbooks as one HTML file, which opens with no seat."""
    at, volume = caller.snapshot, await _asked_for(site, caller)
    html = await site.tables.lanes.read(at.campaign.id, as_html, at.game, volume)
    return HTMLResponse(html, headers=saved_as(book_name(volume, ".html")))
