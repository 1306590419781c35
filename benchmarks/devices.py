"""What a browser does on the wire, at as little cost as possible.

Whatever the client spends is added to the product and the floor alike, and flatters their ratio.
"""

import asyncio
import gzip
import json
import re
import secrets
import time
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from hearthtable.web.access import SEAT_COOKIE

PATIENCE = 120


class Device:
    """One seat's browser: a kept-alive connection, and a page with its WebSocket."""

    def __init__(self, port, id, token=""):
        self.port, self.id, self.token = port, id, token
        self.origin = f"http://127.0.0.1:{port}"
        self.version, self.arrived, self.message = 0, 0.0, b""
        self._regions, self._unread = {}, []
        self._http = self._socket = None
        self._used = 0.0
        self._updated = asyncio.Event()

    @property
    def _cookie(self):
        return f"{SEAT_COOKIE}{self.id}={self.token}"

    async def warm(self):
        """The server closes a connection that has been idle for five seconds."""
        if self._http is None or time.monotonic() - self._used > 2:
            self._hang_up()
            self._http = await asyncio.open_connection("127.0.0.1", self.port)
            self._used = time.monotonic()

    async def request(self, path, body=None):
        await self.warm()
        reader, writer = self._http
        content = b"" if body is None else json.dumps(body).encode()
        lines = [
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Origin: {self.origin}",
            f"Cookie: {self._cookie}",
            "Accept-Encoding: gzip, deflate",
            "Content-Type: application/json",
            f"Content-Length: {len(content)}",
            f"Idempotency-Key: {secrets.token_hex(16)}",
        ]
        writer.write("\r\n".join([*lines, "", ""]).encode() + content)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        self._used = time.monotonic()
        if "content-encoding: gzip" in head:
            reply = gzip.decompress(reply)
        assert head.startswith("HTTP/1.1 200"), (path, body, reply[:500])
        if given := re.search(rf"set-cookie: {SEAT_COOKIE}[^=]+=([^;]+)", head):
            self.token = given[1]
        return reply

    async def send(self, body):
        return json.loads(await self.request(f"/api/campaigns/{self.id}/commands", body))

    async def load_page(self):
        """What the page's script would say that it shows."""
        page = (await self.request(f"/t/{self.id}/")).decode()
        _, *parts = re.split(r'data-live="([^"]+)" data-digest="([^"]+)"', page)
        names, digests, self._unread = parts[::3], parts[1::3], []
        assert names, "the page has no live regions"
        drawn = zip(names, digests, parts[2::3], strict=True)
        self._regions = {name: {"digest": digest, "html": html} for name, digest, html in drawn}
        last = int(re.search(r'data-last="(\d+)"', page)[1])
        return {"regions": self.digests(), "log": last}

    def _shown_now(self):
        """Updates are read only here, outside any timing."""
        for message in self._unread:
            self._regions |= json.loads(message)["regions"]
        self._unread = []
        return self._regions

    def digests(self):
        return {name: region["digest"] for name, region in self._shown_now().items()}

    def html(self, only=None):
        return "".join(r["html"] for name, r in self._shown_now().items() if only in (None, name))

    async def watch(self, hello):
        # It offers compression and sends no pings, as browsers do.
        self._socket = await connect(
            f"ws://127.0.0.1:{self.port}/t/{self.id}/live",
            origin=self.origin,
            additional_headers={"Cookie": self._cookie},
            open_timeout=PATIENCE,
            ping_interval=None,
            max_size=None,
            proxy=None,
        )
        await self._socket.send(json.dumps(hello))
        self._listening = asyncio.create_task(self._listen())
        await self.shown(1)

    async def _listen(self):
        with suppress(ConnectionClosed):
            while True:
                self.message = await self._socket.recv(decode=False)
                self.arrived = time.perf_counter()
                self._unread.append(self.message)
                self.version = int(re.match(rb'\{"version":(\d+)', self.message)[1])
                self._updated.set()

    async def shown(self, version):
        """When the page received this version."""
        while self.version < version:
            self._updated.clear()
            async with asyncio.timeout(PATIENCE):
                await self._updated.wait()
        return self.arrived

    @property
    def watching(self):
        return not self._listening.done()

    def _hang_up(self):
        if self._http:
            self._http[1].close()

    async def aclose(self):
        self._hang_up()
        if self._socket:
            await self._socket.close()
