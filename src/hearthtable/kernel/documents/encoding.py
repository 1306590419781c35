"""JSON for documents and view data, of which every command writes and compares a good deal."""

from collections.abc import Callable

import msgspec
from pydantic_core import to_json

# msgspec is quicker than pydantic at plain data and dataclasses, and hands it the models.
encoded: Callable[[object], bytes] = msgspec.json.Encoder(
    enc_hook=lambda model: msgspec.Raw(to_json(model))
).encode
