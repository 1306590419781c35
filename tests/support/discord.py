"""A stand-in for Discord that enforces its documented rules, and records any that is broken."""

import asyncio
import json
import re
import threading
import time
from collections import deque

import httpx

ID, TOKEN = "123456789012345678", "s3cret-Webhook_token"
URL = f"https://discord.com/api/webhooks/{ID}/{TOKEN}"


class MockDiscord(httpx.AsyncBaseTransport):
    def __init__(self):
        self.requests, self.broken, self.messages = [], [], {}
        # Replies or errors to give before behaving normally again.
        self.trouble = deque()
        self.answering = threading.Event()
        self.answering.set()
        self._not_before = 0
        self._gone = False

    def _require(self, holds, rule):
        if not holds:
            self.broken.append(rule)

    async def handle_async_request(self, request):
        self.requests.append(request)
        while not self.answering.is_set():
            await asyncio.sleep(0.01)
        self._require(str(request.url).startswith("https://discord.com/api/"), "another host")
        agent = request.headers["user-agent"]
        self._require(re.fullmatch(r"DiscordBot \(https://\S+, \S+\)", agent), "the user agent")
        self._require(time.monotonic() >= self._not_before, "retry_after was not waited for")
        self._require(not self._gone or request.method == "GET", "a call after a 401 or 404")
        if self.trouble:
            return self._misbehave(self.trouble.popleft())
        path = re.fullmatch(
            rf"/api/v10/webhooks/{ID}/{TOKEN}(?:/messages/(\d+))?", request.url.path
        )
        if path is None:
            return httpx.Response(404, json={"code": 10015})
        if request.method == "GET":
            self._gone = False
            return httpx.Response(200, json={"id": ID})
        return self._write(request, path[1])

    def _misbehave(self, trouble):
        if isinstance(trouble, Exception):
            raise trouble
        if trouble.status_code == 429:
            self._not_before = time.monotonic() + trouble.json()["retry_after"]
        self._gone = trouble.status_code in (401, 404)
        return trouble

    def _write(self, request, edited):
        body = json.loads(request.content)
        self._require(0 < len(body["content"].encode("utf-16-le")) // 2 <= 2000, "the length")
        self._require(body["allowed_mentions"] == {"parse": []}, "mentions")
        self._require(not re.search("discord|clyde|here", body.get("username", ""), re.I), "name")
        self._require(not body.keys() & {"components", "embeds"}, "buttons or embeds")
        self._require(request.method == ("PATCH" if edited else "POST"), "the method")
        self._require(edited is None or edited in self.messages, "an unknown message")
        id = edited or str(900 + len(self.messages))
        self.messages[id] = body["content"]
        if not edited and request.url.params.get("wait") != "true":
            return httpx.Response(204)
        return httpx.Response(200, json={"id": id})
