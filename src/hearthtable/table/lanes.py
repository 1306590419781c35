"""The threads in which the store is used, shared out so that no table can take them all."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from hearthtable.store.database import CONNECTIONS
from hearthtable.store.failures import Away

READERS_PER_TABLE = 2
LONG_JOBS = 2

P = ParamSpec("P")
T = TypeVar("T")


def _once_more(work: Callable[[], T]) -> T:
    try:
        return work()
    except Away:
        # After a restart of the database, the first query finds its connection dead.
        return work()


class Lanes:
    def __init__(self) -> None:
        self._quick = ThreadPoolExecutor(CONNECTIONS, "store")
        self._long = ThreadPoolExecutor(LONG_JOBS, "store-long")
        self._readers: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def quick(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """A write, or what is done in a table's turn, of which a table has one at a time."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._quick, partial(work, *args, **named))

    async def read(self, id: str, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """A read for this table, of which there may be any number waiting."""
        async with self._reader(id):
            return await self.quick(_once_more, partial(work, *args, **named))

    async def step(self, id: str, parts: Iterator[bytes]) -> bytes:
        """The next part of an export, or none at its end. A failed part cannot be tried again."""
        async with self._reader(id):
            return await self.quick(lambda: next(parts, b""))

    def _reader(self, id: str) -> asyncio.Semaphore:
        return self._readers.setdefault(id, asyncio.Semaphore(READERS_PER_TABLE))

    async def long(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """An import, a backup or a restore."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._long, partial(work, *args, **named))
