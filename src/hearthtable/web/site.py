"""What every request handler shares."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from hearthtable.table.tables import Tables


@dataclass(frozen=True)
class Site:
    tables: Tables
    host_key: str
    # Whether other devices can reach this server.
    lan: bool = False


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


AtSite = Annotated[Site, Depends(site_of)]
