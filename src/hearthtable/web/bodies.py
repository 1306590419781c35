"""JSON in and out. A body is read only after its sender is known, and only up to a limit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from fastapi import Request, Response
from pydantic import BaseModel
from pydantic_core import from_json, to_json
from starlette.requests import ClientDisconnect

from hearthtable.kernel.documents.model import Document, M, read_model
from hearthtable.kernel.documents.slices import in_slices
from hearthtable.kernel.refusal import Malformed, TooLarge, Unavailable
from hearthtable.table.limits import MB, deeper_than

# A command may carry a file, such as homebrew or a character.
BODY_LIMIT = 4 * MB
FORM_LIMIT = 64 * 1024
DEEPEST = 32
SILENT_SECONDS = 60

# For the OpenAPI schema: a file's bytes, and a request that is those.
BYTES = {"schema": {"type": "string", "format": "binary"}}
TAKES_BYTES = {"requestBody": {"required": True, "content": {"application/octet-stream": BYTES}}}


async def _chunks(request: Request, limit: int, what: str) -> AsyncIterator[bytes]:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // 1024} KB"
    too_large = TooLarge("too_large", f"{what} can be at most {size}.")
    if float(request.headers.get("content-length", 0)) > limit:
        raise too_large
    stream = request.stream()
    while True:
        try:
            async with asyncio.timeout(SILENT_SECONDS):
                chunk = await anext(stream, None)
        except (TimeoutError, ClientDisconnect) as error:
            raise Malformed("cut_short", "The request stopped half way.") from error
        if chunk is None:
            return
        if (limit := limit - len(chunk)) < 0:
            raise too_large
        yield chunk


async def read_object(
    request: Request, limit: int = BODY_LIMIT, charge: Callable[[int], None] | None = None
) -> Document:
    """`charge` is given the size of each part as it arrives, and may refuse it."""
    body = bytearray()
    async for chunk in _chunks(request, limit, "This request"):
        if charge:
            charge(len(chunk))
        body += chunk
    try:
        value = from_json(body.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise Malformed("malformed", f"The body is not JSON in UTF-8: {error}.") from error
    if not isinstance(value, dict):
        raise Malformed("malformed", "The body must be a JSON object.")
    if body.count(b"[") + body.count(b"{") > DEEPEST and deeper_than(value, DEEPEST):
        raise Malformed("too_deep", f"A request can be nested at most {DEEPEST} deep.")
    return value


async def read_body(request: Request, kind: type[M]) -> M:
    """A small form's worth."""
    return read_model(kind, await read_object(request, FORM_LIMIT))


@asynccontextmanager
async def uploaded(
    request: Request, limit: int, what: str = "An import"
) -> AsyncIterator[IO[bytes]]:
    """The body as a file, which is on disk if it is large."""
    with SpooledTemporaryFile(MB) as file:
        async for chunk in _chunks(request, limit, what):
            try:
                file.write(chunk)
            except OSError as error:
                message = f"The server has no room for the upload: {error.strerror}."
                raise Unavailable("not_saved", message) from error
        yield file


def takes(schema: type[BaseModel] | Document) -> Document:
    """Describe such a body in the OpenAPI schema."""
    described = schema if isinstance(schema, dict) else schema.model_json_schema()
    content = {"application/json": {"schema": described}}
    return {"requestBody": {"required": True, "content": content}}


def reply(value: Any, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


def long_reply(value: Any) -> Response:
    """For a thread to make."""
    return Response(in_slices(value), media_type="application/json")


def saved_as(file_name: str) -> dict[str, str]:
    """The header that makes a reply a download. `curl -J` reads only the plain name."""
    plain = file_name.encode("ascii", "ignore").decode().lstrip("-")
    value = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file_name)}"
    return {"Content-Disposition": value}
