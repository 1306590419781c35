import asyncio
from contextlib import closing

import pytest

from tests.support.server import Server


@pytest.fixture
def pair(tmp_path, postgres):
    """Two servers that share nothing but a PostgreSQL database. `working` has who does chores."""
    working = []

    async def chore(site):
        working.append(site)
        try:
            await asyncio.Future()
        finally:
            working.remove(site)

    with (
        closing(Server(tmp_path, database=postgres, chores=[chore])) as one,
        closing(Server(tmp_path, database=postgres, chores=[chore])) as two,
    ):
        one.working = working
        yield one, two
