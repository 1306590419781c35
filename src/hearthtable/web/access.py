"""Who is asking: a bearer token from a script, or a cookie from a page."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from hearthtable.kernel.refusal import Forbidden, Unrecognised
from hearthtable.kernel.state import Actor
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.tokens import same
from hearthtable.web.site import AtSite, Site

HOST_COOKIE = "hearthtable_host"
SEAT_COOKIE = "hearthtable_seat_"
# Kept apart, so that a TV driven by the GM's own browser never shows the GM's view.
SCREEN_COOKIE = "hearthtable_screen_"
# The longest that browsers allow. Opening a table renews it.
COOKIE_SECONDS = 400 * 24 * 3600

CampaignId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class Caller:
    token: str
    snapshot: Snapshot
    actor: Actor


def remember(request: Request, response: Response, cookie: str, token: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(cookie, token, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")


def cookie_token(connection: HTTPConnection, id: str, screen: bool = False) -> str:
    return connection.cookies.get((SCREEN_COOKIE if screen else SEAT_COOKIE) + id, "")


def is_host(request: Request, site: Site) -> bool:
    return same(request.cookies.get(HOST_COOKIE, ""), site.host_key)


async def identify(site: Site, id: str, token: str) -> Caller:
    if not token:
        raise Unrecognised("no_token", "This needs a seat's token. Open your link to the table.")
    snapshot = await site.tables.snapshot(id)
    return Caller(token, snapshot, snapshot.seat_of(token).actor)


def looking_as(snapshot: Snapshot, actor: Actor, seat: str) -> Actor:
    """The GM may look through a player's eyes, or with `any`, through a newcomer's."""
    if not seat:
        return actor
    if not actor.is_gm:
        raise Forbidden("gm_only", f"Only the {snapshot.game.gm_title} can view as a player.")
    return Actor("any", "A player", "player") if seat == "any" else snapshot.seat(seat).actor


async def _seated(id: CampaignId, request: Request, site: AtSite, bearer: Bearer) -> Caller:
    return await identify(site, id, bearer.credentials if bearer else cookie_token(request, id))


async def _hosting(request: Request, site: AtSite, bearer: Bearer) -> None:
    if not (same(bearer.credentials, site.host_key) if bearer else is_host(request, site)):
        raise Unrecognised(
            "host_only", "This needs the host key, which the server prints at start."
        )


Seated = Annotated[Caller, Depends(_seated)]
Hosting = Depends(_hosting)
