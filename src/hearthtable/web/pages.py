"""A campaign's pages. Which templates exist decides which pages there are."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from hearthtable.kernel.book import excerpt
from hearthtable.kernel.refusal import Missing, Unrecognised
from hearthtable.table.printing.coverage import uncovered
from hearthtable.table.printing.typesetting import can_typeset, volume_of
from hearthtable.web import installing
from hearthtable.web.access import (
    SCREEN_COOKIE,
    SEAT_COOKIE,
    Caller,
    CampaignId,
    Seated,
    cookie_token,
    identify,
    looking_as,
    remember,
)
from hearthtable.web.addresses import origins
from hearthtable.web.public import is_public
from hearthtable.web.regions import Painter, draw_log_page
from hearthtable.web.site import AtSite, Site
from hearthtable.web.templating import find_template, page, templates

# In characters: the ids of the rules that one fold opens.
LONGEST_NAMING = 500

router = APIRouter(include_in_schema=False)
router.include_router(installing.router)


def painter_for(request: Request, caller: Caller) -> Painter:
    query = request.query_params
    actor = looking_as(caller.snapshot, caller.actor, query.get("as", ""))
    return Painter(caller.snapshot, actor, query.get("focus", ""))


def draw_page(request: Request, site: Site, caller: Caller, name: str, /, **values: object) -> str:
    snapshot, painter = caller.snapshot, painter_for(request, caller)
    template = find_template(snapshot.game.id, name)
    if template is None:
        raise Missing("no_page", "This table has no such page.")
    return templates.get_template(template).render(
        **painter.shared(),
        live=painter.live,
        section=painter.section,
        focus=painter.focus,
        actor=painter.actor,
        looking=painter.actor != caller.actor,
        version=snapshot.campaign.version,
        last_line=snapshot.last_number,
        log=partial(draw_log_page, site.tables.store, snapshot, painter.actor),
        rulebook=lambda: snapshot.game.rulebook(snapshot.sight(painter.actor)),
        volume=lambda: volume_of(snapshot.sight(painter.actor)),
        can_typeset=can_typeset,
        uncovered=uncovered,
        origins=lambda: origins(request.url, site.lan),
        afar=is_public(request),
        lasting=installing.is_lasting(request.url),
        **values,
    )


async def table_page(
    request: Request, site: Site, caller: Caller, name: str, /, **values: object
) -> Response:
    draw = partial(draw_page, request, site, caller, name, **values)
    return HTMLResponse(await site.tables.lanes.read(caller.snapshot.campaign.id, draw))


@router.get("/t/{id}/")
async def main_page(caller: Seated, request: Request, site: AtSite) -> Response:
    role = painter_for(request, caller).actor.role
    response = await table_page(request, site, caller, f"{role}.html")
    remember(request, response, SEAT_COOKIE + caller.snapshot.campaign.id, caller.token)
    return response


@router.get("/t/{id}/screen")
async def shared_screen(id: CampaignId, request: Request, site: AtSite) -> Response:
    try:
        caller = await identify(site, id, cookie_token(request, id, screen=True))
    except Unrecognised:
        # Nobody has to fetch the remote control for a TV whose seat has gone.
        return page("tv/code.html", 401, known={}, lapsed=True)
    response = await table_page(request, site, caller, "screen.html")
    remember(request, response, SCREEN_COOKIE + id, caller.token)
    return response


@router.get("/t/{id}/older")
async def older_lines(
    caller: Seated, before: Annotated[int, Query(ge=1)], request: Request, site: AtSite
) -> Response:
    reader = painter_for(request, caller).actor
    draw = partial(draw_log_page, site.tables.store, caller.snapshot, reader, before)
    return HTMLResponse(await site.tables.lanes.read(caller.snapshot.campaign.id, draw))


@router.get("/t/{id}/rule")
async def rule_at_hand(
    caller: Seated, site: AtSite, of: Annotated[str, Query(max_length=LONGEST_NAMING)] = ""
) -> Response:
    snapshot, names = caller.snapshot, of.split()

    def draw() -> Response:
        book = snapshot.game.rulebook(snapshot.sight(caller.actor))
        return page("book/excerpt.html", chapters=excerpt(book, names), names=names)

    return await site.tables.lanes.read(snapshot.campaign.id, draw)


@router.get("/t/{id}/picture-editor")
async def picture_editor(caller: Seated, request: Request, site: AtSite) -> Response:
    return await table_page(request, site, caller, "picture-editor.html")


@router.get("/t/{id}/{name}")
async def other_page(caller: Seated, name: str, request: Request, site: AtSite) -> Response:
    return await table_page(request, site, caller, f"pages/{name}.html")
