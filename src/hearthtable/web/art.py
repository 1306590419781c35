"""Drawn emblems and backdrops. They belong to no campaign, so anyone may ask for them."""

from fastapi import APIRouter, Response

from hearthtable.games import all_games
from hearthtable.kernel.art.plain import PLAIN

# Not for ever, since a later release may draw it better.
_KEPT = {"Cache-Control": "public, max-age=604800"}

router = APIRouter(include_in_schema=False)


def drawn(game: str, kind: str, name: str) -> str:
    art = all_games()[game].art if game in all_games() else PLAIN
    return art.drawn(kind, name)


@router.get("/art/{game}/{kind}/{name}")
async def drawing(game: str, kind: str, name: str) -> Response:
    return Response(drawn(game, kind, name), headers=_KEPT, media_type="image/svg+xml")
