"""JSON in and out. A body is read only after its sender is known, and only up to a limit."""

from typing import Any

from fastapi import Request, Response
from pydantic import BaseModel
from pydantic_core import from_json, to_json

from hearthtable.kernel.model import Document, M, read_model
from hearthtable.kernel.refusal import Malformed, TooLarge

BODY_LIMIT = 4 * 1024 * 1024


async def read_object(request: Request, limit: int = BODY_LIMIT) -> Document:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise TooLarge("too_large", f"A request can be at most {limit // 1024 // 1024} MB.")
    try:
        value = from_json(body.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise Malformed("malformed", f"The body is not JSON in UTF-8: {error}.") from error
    if not isinstance(value, dict):
        raise Malformed("malformed", "The body must be a JSON object.")
    return value


async def read_body(request: Request, kind: type[M]) -> M:
    return read_model(kind, await read_object(request))


def takes(schema: type[BaseModel] | Document) -> Document:
    """Describe such a body in the OpenAPI schema."""
    described = schema if isinstance(schema, dict) else schema.model_json_schema()
    content = {"application/json": {"schema": described}}
    return {"requestBody": {"required": True, "content": content}}


def reply(value: Any, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")
