"""The one service through which campaigns are opened and changed."""

import asyncio
import json
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from hearthtable.kernel.decide import decide, found
from hearthtable.kernel.dice import Dice, RandomDice
from hearthtable.kernel.game import Game
from hearthtable.kernel.model import Document
from hearthtable.kernel.refusal import Missing, Refusal
from hearthtable.kernel.state import Actor
from hearthtable.store.records import FORMAT, Campaign, Receipt, Step
from hearthtable.store.store import Overtaken, Store
from hearthtable.table import commands, seating
from hearthtable.table.effect import Effect, TableCommand, change_of, log_entries, now
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.tokens import digest, new_id, new_token
from hearthtable.table.views import lines_for

# Idle campaigns cost no memory; these many of the busiest are kept ready.
KEPT_OPEN = 64


class Tables:
    def __init__(self, store: Store, dice: Dice | None = None) -> None:
        self.store = store
        self.dice = dice or RandomDice()
        # Each is told of every committed version, and must not block.
        self.listeners: list[Callable[[Snapshot], None]] = []
        self._open: OrderedDict[str, Snapshot] = OrderedDict()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, game: Game[Any], name: str, demo: bool) -> Document:
        gm, token = seating.new_seat([], game.gm_title, "gm")
        start = found(game, gm.actor, self.dice, game.stage_demo if demo else None)
        campaign = Campaign(new_id(), game.id, name, FORMAT, 1, new_token(), now())
        entries = log_entries(start.events, 1, Step(1, None), start.state.session, None)
        await asyncio.to_thread(self.store.create, campaign, start.document, [gm], entries)
        link = seating.link_to(campaign.id, token)
        return {"id": campaign.id, "token": token, "invite": campaign.invite, "link": link}

    async def snapshot(self, id: str) -> Snapshot:
        if id not in self._open:
            async with self._turn(id):
                return await self._current(id)
        self._open.move_to_end(id)
        return self._open[id]

    async def send(self, id: str, token: str, body: Document, key: str | None = None) -> Document:
        """Run a seat's command. When this returns, the command is on disk."""

        async def attempt(snapshot: Snapshot) -> Document:
            actor = snapshot.seat_of(token).actor
            command = commands.parse(snapshot.game, body)
            by = None if command.anonymous else actor
            receipt = Receipt()
            if key:
                receipt = Receipt(
                    digest(by.seat if by else "", key), digest(json.dumps(body, sort_keys=True))
                )
                if reply := await self._earlier_reply(id, receipt):
                    return reply
            if isinstance(command, TableCommand):
                command.admit(snapshot.sight(actor))
                effect = await asyncio.to_thread(command.effect, snapshot, actor, self.store)
            else:
                game, document = snapshot.game, snapshot.document
                effect = Effect(decide(game, document, actor, command, self.dice, snapshot.players))
            return await self._commit(snapshot, effect, by, receipt)

        return await self._in_turn(id, attempt)

    async def apply(self, id: str, make: Callable[[Snapshot], Effect]) -> Document:
        """Make a change that comes from no seat, such as a newcomer's joining."""
        return await self._in_turn(id, lambda at: self._commit(at, make(at), None, Receipt()))

    async def log(
        self, snapshot: Snapshot, reader: Actor, limit: int, before: int | None = None
    ) -> list[Document]:
        """A page of the log as it stood at this snapshot, oldest first."""
        end = min(before or snapshot.last_number + 1, snapshot.last_number + 1)
        read = self.store.entries
        entries = await asyncio.to_thread(read, snapshot.campaign.id, reader, limit, end)
        return lines_for(reader, entries)

    def _turn(self, id: str) -> asyncio.Lock:
        return self._turns.setdefault(id, asyncio.Lock())

    async def _in_turn(
        self, id: str, attempt: Callable[[Snapshot], Awaitable[Document]]
    ) -> Document:
        async def until_stored() -> Document:
            async with self._turn(id):
                while True:
                    try:
                        return await attempt(await self._current(id))
                    except Overtaken:
                        self._open.pop(id, None)

        # A sender who hangs up must not leave a commit unannounced.
        return await asyncio.shield(until_stored())

    async def _current(self, id: str) -> Snapshot:
        if id in self._open:
            return self._open[id]
        stored = await asyncio.to_thread(self.store.load, id)
        if stored is None:
            raise Missing("no_campaign", "There is no such campaign here.")
        return self._keep(Snapshot.of(stored))

    def _keep(self, snapshot: Snapshot) -> Snapshot:
        self._open[snapshot.campaign.id] = snapshot
        self._open.move_to_end(snapshot.campaign.id)
        while len(self._open) > KEPT_OPEN:
            self._open.popitem(last=False)
        return snapshot

    async def _earlier_reply(self, id: str, receipt: Receipt) -> Document | None:
        earlier = await asyncio.to_thread(self.store.receipt, id, receipt.key or "")
        if earlier is None:
            return None
        version, kept = earlier
        if kept.fingerprint != receipt.fingerprint:
            raise Refusal("key_reused", "That Idempotency-Key was used for a different command.")
        return {"version": version, "made": kept.made}

    async def _commit(
        self, snapshot: Snapshot, effect: Effect, by: Actor | None, receipt: Receipt
    ) -> Document:
        change = change_of(snapshot, effect, by, receipt)
        tail = await asyncio.to_thread(self.store.commit, change)
        state = effect.decision.state if effect.decision else None
        after = self._keep(snapshot.after(change, state, tail))
        for listener in self.listeners:
            listener(after)
        return {"version": change.campaign.version, "made": change.receipt.made, **effect.reply}
