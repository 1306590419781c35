"""Kills a busy server with SIGKILL, again and again, and checks what it had promised."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import count

import httpx

from hearthtable.games import all_games
from hearthtable.kernel.patch import rewind
from hearthtable.table.backups import Backups, opened
from hearthtable.table.importing import read_export
from tests.support.played import exported, send_import
from tests.support.process import Process, eventually
from tests.support.server import Client, store_in

SENDERS = 3


class Ledger:
    """What was sent to one campaign, and what was acknowledged."""

    def __init__(self, server, game):
        self.gm = server.create(game)
        self.export = exported(self.gm)
        self.first = json.loads(self.export)["state"]
        self.who = next(iter(self.first["characters"]))
        self.serial = count()
        # The version of each command, by its key, which is also in its line of the log.
        self.acknowledged = {}
        self.undos = set()
        self.in_flight = {}

    def send(self, server, key, body):
        self.in_flight[key] = body
        reply = Client(server.http, self.gm.id, self.gm.token, None).post(body, key)
        del self.in_flight[key]
        if reply.status_code != 200:
            assert reply.json()["code"] in ("nothing_to_undo", "too_fast"), reply.text
        elif body["type"] == "undo":
            self.undos.add(reply.json()["version"])
        else:
            self.acknowledged[key] = reply.json()["version"]

    def keep_busy(self, server, rng):
        while True:
            key = f"<{next(self.serial)}>"
            rename = {"type": "rename", "who": self.who, "name": key}
            others = [{"type": "note", "text": key}, {"type": "undo"}]
            self.send(server, key, rng.choice([rename, rename, *others]))

    def check(self, store):
        stored = store.load(self.gm.id)
        lines = store.entries(self.gm.id, stored.seats[0].actor, 10**7)
        assert [line.number for line in lines] == list(range(1, len(lines) + 1))
        lines = [line for line in lines if line.version > 1]
        # Each command writes one line, and all have been answered by now, so this is exact.
        assert [line.version for line in lines] == list(range(2, stored.campaign.version + 1))
        assert {line.version for line in lines if line.event.kind == "undo"} == self.undos
        lines = [line for line in lines if line.event.kind != "undo"]
        marked = [(line.event.gm.text.split()[-1].rstrip("."), line) for line in lines]
        assert sorted((k, line.version) for k, line in marked) == sorted(self.acknowledged.items())

        renames = [(k, line) for k, line in marked if line.event.kind != "note"]
        assert sum(line.undone for _, line in renames) == len(self.undos)
        names = [self.first["characters"][self.who]["name"]]
        names += [key for key, line in renames if not line.undone]
        assert stored.state["characters"][self.who]["name"] == names[-1]
        rewound = reduce(rewind, store.ways_back(self.gm.id, 1), stored.state)
        assert rewound | {"aside": None} == self.first | {"aside": None}


def _until_killed(work, *args):
    try:
        work(*args)
    except httpx.TransportError:
        return


def _keep_importing(server, export, made):
    while True:
        made.append(send_import(server, export).raise_for_status().json()["id"])
        time.sleep(0.3)


def _kill_under_load(server, ledgers, imports, rng):
    before = sum(len(ledger.acknowledged) for ledger in ledgers)
    with ThreadPoolExecutor(SENDERS * len(ledgers) + 1) as threads:
        jobs = [
            threads.submit(_until_killed, ledger.keep_busy, server, random.Random(rng.random()))
            for ledger in ledgers * SENDERS
        ]
        export = rng.choice(ledgers).export
        jobs.append(threads.submit(_until_killed, _keep_importing, server, export, imports))
        try:
            eventually(lambda: sum(len(ledger.acknowledged) for ledger in ledgers) > before)
            time.sleep(rng.uniform(0, 0.5))
        finally:
            server.kill()
    for job in jobs:
        job.result()


def kill_repeatedly(folder, kills, seed, database=None, progress=None):
    """Returns counts of what happened. Any broken promise is an AssertionError."""
    rng, tally, ledgers, imports = random.Random(seed), Counter(), [], []
    for turn in range(kills + 1):
        with Process(folder, database) as server:
            ledgers = ledgers or [Ledger(server, game) for game in all_games()]
            store = store_in(folder, database)
            for ledger in ledgers:
                # As a page does, send again what got no answer. It must happen exactly once.
                version, cut_off = store.version(ledger.gm.id), list(ledger.in_flight.items())
                for key, body in cut_off:
                    ledger.send(server, key, body)
                    tally["saved, but not answered"] += (
                        ledger.acknowledged.get(key, version + 1) <= version
                    )
                tally["cut off"] += len(cut_off)
                ledger.check(store)
            if progress and turn:
                progress(turn)
            if turn == kills:
                _check_the_rest(store, folder, ledgers, imports)
            store.engine.dispose()
            if turn < kills:
                _kill_under_load(server, ledgers, imports, rng)
                tally["kills"] += 1
    tally["acknowledged"] = sum(len(one.acknowledged) + len(one.undos) for one in ledgers)
    tally["imports"] = len(imports)
    return tally


def _check_the_rest(store, folder, ledgers, imports):
    lengths = {len(json.loads(ledger.export)["log"]) for ledger in ledgers}
    copies = {campaign.id for campaign in store.campaigns()} - {one.gm.id for one in ledgers}
    assert copies >= set(imports)
    for id in copies:
        seats = store.load(id).seats
        assert len(store.entries(id, seats[0].actor, 10**7)) in lengths
    for ledger in ledgers:
        for backup in Backups(folder / "backups").of(ledger.gm.id):
            with opened(backup.path) as file:
                assert read_export(file).snapshot.campaign.version == backup.version
