"""The threads for the store and for slow work, shared out so that no table can take them all."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from hearthtable.store.database import CONNECTIONS
from hearthtable.store.failures import Away

GLANCES_PER_TABLE = 2
LONG_JOBS = 2

P = ParamSpec("P")
T = TypeVar("T")


def _once_more(work: Callable[[], T]) -> T:
    try:
        return work()
    except Away:
        # After a restart of the database, the first query finds its connection dead.
        return work()


class _InTurns:
    """One thread, at which tables take turns, and a table's seats, however much each asks for."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._turns: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    def _turn_of(self, *who: str) -> asyncio.Semaphore:
        return self._turns.setdefault(who, asyncio.Semaphore())

    async def __call__(self, id: str, work: Callable[[], T], seat: str = "") -> T:
        async with self._turn_of(id, seat), self._turn_of(id):
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)


class Lanes:
    def __init__(self) -> None:
        self._quick = ThreadPoolExecutor(CONNECTIONS, "store")
        self._long = ThreadPoolExecutor(LONG_JOBS, "store-long")
        # One at a time, so that these never take more memory than the largest of them does.
        self.picture = _InTurns("pictures")
        self.book = _InTurns("books")
        self._readers: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._glancers: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def quick(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """A write, or what is done in a table's turn, of which a table has one at a time."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._quick, partial(work, *args, **named))

    async def glance(self, id: str, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """A read that a command may be waiting for, and that so does not queue behind pages."""
        async with self._glancers.setdefault(id, asyncio.Semaphore(GLANCES_PER_TABLE)):
            return await self.quick(_once_more, partial(work, *args, **named))

    async def read(self, id: str, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """A read or a drawing for this table, of which there may be any number waiting."""
        return await self._one_at_a_time(id, partial(_once_more, partial(work, *args, **named)))

    async def stream(self, id: str, parts: Iterator[bytes]) -> AsyncIterator[bytes]:
        """A download, whose parts take turns with the table's reads. None can be tried again."""
        while part := await self._one_at_a_time(id, lambda: next(parts, b"")):
            yield part

    async def _one_at_a_time(self, id: str, work: Callable[[], T]) -> T:
        # Threads share the interpreter evenly, so a second would take from the other tables.
        reader = self._readers.setdefault(id, asyncio.Semaphore())
        await reader.acquire()
        running = asyncio.get_running_loop().run_in_executor(self._quick, work)
        # A thread goes on when whoever asked has hung up, and keeps its place until it ends.
        running.add_done_callback(lambda _: reader.release())
        return await asyncio.shield(running)

    async def long(self, work: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """An import, a backup or a restore."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._long, partial(work, *args, **named))
