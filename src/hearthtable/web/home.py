"""The first page, and the host's page of backups."""

import re
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Request, Response

from hearthtable.games import all_games
from hearthtable.kernel.model import Document
from hearthtable.store import creators
from hearthtable.table.tokens import digest
from hearthtable.web.access import CREATOR_COOKIE, SEAT_COOKIE, Hosting, creator_of, is_host
from hearthtable.web.keeping import describe_backup
from hearthtable.web.site import AtSite
from hearthtable.web.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/")
async def first_page(request: Request, site: AtSite) -> Response:
    store, host = site.tables.store, is_host(request, site)
    held = [digest(v) for name, v in request.cookies.items() if name.startswith(SEAT_COOKIE)]

    def read() -> Document:
        seats = store.seated_at(held)
        keeps = {id for id, seat in seats.items() if seat.role == "gm"}
        return {
            "seats": seats,
            "keeps": keeps,
            "campaigns": [c for c in store.campaigns() if host or c.id in seats],
            "deleted": [c for c in store.campaigns("deleted") if host or c.id in keeps],
            "creators": creators.listed(store) if host else [],
        }

    creator = await creator_of(site, request.cookies.get(CREATOR_COOKIE, ""))
    values = await site.tables.lanes.read("", read)
    return page("home.html", host=host, creator=creator, games=all_games(), **values)


@cache
def _accents() -> str:
    """The `:root` rule of each game's stylesheet, made to apply to that game's cards alone."""
    rules = []
    for id in all_games():
        sheet = (files("hearthtable.web") / "static" / f"{id}.css").read_text("utf-8")
        rules += [
            f".game-{id} {rule}\n" for rule in re.findall(r"^:root\s*({.*?})", sheet, re.M | re.S)
        ]
    return "".join(rules)


@router.get("/accents.css")
async def accents() -> Response:
    return Response(_accents(), media_type="text/css")


@router.get("/backups", dependencies=[Hosting])
async def backups_page(site: AtSite) -> Response:
    store, backups = site.tables.store, site.backups

    def read() -> list[Document]:
        known = {c.id: c for c in (*store.campaigns(), *store.campaigns("deleted"))}
        lost = [id for id in backups.ids() if id not in known]
        return [
            {
                "id": id,
                "name": known[id].name if id in known else backups.name_of(id),
                "status": known[id].status if id in known else "lost",
                "backups": [describe_backup(backup) for backup in backups.of(id)],
            }
            for id in (*lost, *known)
        ]

    campaigns = await site.tables.lanes.long(read)
    return page("backups.html", campaigns=campaigns, folder=backups.folder)
