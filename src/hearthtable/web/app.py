"""The web application, put together."""

from functools import cache, partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from hearthtable.discord.delivery import Discord
from hearthtable.table.studies.runs import Runs
from hearthtable.web import (
    api,
    art,
    book,
    box,
    chronicle,
    entrance,
    far_away,
    feed,
    lab,
    live,
    notebook,
    pages,
    playtest,
    tv,
)
from hearthtable.web.errors import answer_refusals
from hearthtable.web.gate import Gate
from hearthtable.web.guards import Guards
from hearthtable.web.openapi import describe
from hearthtable.web.pieces import Pieces
from hearthtable.web.site import Site
from hearthtable.web.static_files import FOLDER, TypedFiles


def create_app(site: Site) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN, and a table may have no internet.
    app = FastAPI(
        title="hearthtable", version=version("hearthtable"), docs_url=None, redoc_url=None
    )
    app.state.site = site
    app.state.audience = live.Audience(site.tables, site.presence)
    app.state.discord = discord = Discord(site.tables)
    site.chores.append(lambda _: discord.run())
    app.state.runs = Runs()
    # `pages` comes last: its final route takes any name under a table.
    for routes in (
        api,
        art,
        book,
        box,
        live,
        entrance,
        tv,
        chronicle,
        feed,
        far_away,
        lab,
        notebook,
        playtest,
        pages,
    ):
        app.include_router(routes.router)
    app.mount("/static", TypedFiles(directory=FOLDER))
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Pieces)
    app.add_middleware(Guards)
    app.add_middleware(Gate, site)
    answer_refusals(app)
    app.openapi = cache(partial(describe, app))  # type: ignore[method-assign]
    return app
