"""A Discord webhook: the only addresses that are accepted, and the calls made to one."""

import asyncio
import logging
import re
from dataclasses import dataclass, field
from importlib.metadata import version

import httpx

from hearthtable.kernel.model import Document, tidy_line
from hearthtable.kernel.refusal import Malformed

# Discord refuses names that contain "here" or "discord", so a character's cannot be used.
USERNAME = "hearthtable"
SUPPRESS_EMBEDS = 4
LONGEST_WAIT = 3600.0

_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<id>\d{17,20})/(?P<token>[\w-]{1,200})/?(?:\?thread_id=(?P<thread>\d{17,20}))?",
    re.ASCII | re.IGNORECASE,
)

# httpx logs every address that it calls, and a webhook's address is its password.
logging.getLogger("httpx").setLevel(logging.WARNING)


class Gone(Exception):
    """Discord no longer accepts the webhook. Calling it again could get this host blocked."""


class Unreachable(Exception):
    """Worth trying again later."""


class Rejected(Exception):
    """Discord will never take this one request."""


def new_client(transport: httpx.AsyncBaseTransport | None = None) -> httpx.AsyncClient:
    # Discord requires a URL here. The project has none, and this domain is reserved as nobody's.
    agent = f"DiscordBot (https://hearthtable.invalid, {version('hearthtable')})"
    return httpx.AsyncClient(
        transport=transport, headers={"User-Agent": agent}, follow_redirects=False, timeout=10
    )


@dataclass(frozen=True)
class Webhook:
    id: str
    token: str = field(repr=False)
    thread: str | None

    @classmethod
    def read(cls, address: str) -> "Webhook":
        found = _ADDRESS.fullmatch(str(tidy_line(address)))
        if found is None:
            raise Malformed(
                "bad_webhook",
                "That is not a Discord webhook URL. It starts https://discord.com/api/webhooks/ "
                "and goes on with a long number and a token.",
            )
        return cls(found["id"], found["token"], found["thread"])

    async def check(self, client: httpx.AsyncClient) -> None:
        """Posts nothing. Someone is waiting on this, so it does not sit out a rate limit."""
        _raise_for(await self._send(client, "GET", "", {}))

    async def post(self, client: httpx.AsyncClient, content: str) -> str:
        body = {"username": USERNAME, **_message(content)}
        # Without `wait`, Discord gives no id to edit by, and reports no lost message.
        reply = await self._call(client, "POST", "", {"wait": "true"}, body)
        found = re.fullmatch(r"\d{1,30}", str(_field(reply, "id")), re.ASCII)
        if found is None:
            raise Rejected
        return found[0]

    async def edit(self, client: httpx.AsyncClient, message: str, content: str) -> None:
        await self._call(client, "PATCH", f"/messages/{message}", {}, _message(content))

    async def _call(
        self, client: httpx.AsyncClient, method: str, path: str, query: Document, body: Document
    ) -> httpx.Response:
        query = query | ({"thread_id": self.thread} if self.thread else {})
        while (reply := await self._send(client, method, path, query, body)).status_code == 429:
            wait = _field(reply, "retry_after")
            if not isinstance(wait, int | float):
                raise Unreachable
            await asyncio.sleep(min(wait, LONGEST_WAIT))
        _raise_for(reply)
        return reply

    async def _send(
        self,
        client: httpx.AsyncClient,
        method: str,
        path: str,
        query: Document,
        body: Document | None = None,
    ) -> httpx.Response:
        # Built from the checked parts, so no stored or typed address can lead anywhere else.
        url = f"https://discord.com/api/v10/webhooks/{self.id}/{self.token}{path}"
        try:
            return await client.request(method, url, params=query, json=body)
        except httpx.HTTPError:
            raise Unreachable from None


def _message(content: str) -> Document:
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def _field(reply: httpx.Response, name: str) -> object:
    try:
        return reply.json()[name]
    except (ValueError, LookupError, TypeError):
        return None


def _raise_for(reply: httpx.Response) -> None:
    if reply.status_code in (401, 403, 404):
        raise Gone
    if reply.is_server_error or reply.status_code == 429:
        raise Unreachable
    if not reply.is_success:
        raise Rejected
