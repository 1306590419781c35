"""The Jinja environment. Everything is escaped, and a missing value is an error."""

from functools import cache
from typing import Any

import segno
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_json

from hearthtable.table.editions import fingerprint


class _Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # Views are dicts: try the key first, which is faster and lets a key be called "values".
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def _qr(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    drawn = Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr"))
    return Markup('<div role="img" aria-label="QR code">{}</div>').format(drawn)


templates = _Templates(
    loader=PackageLoader("hearthtable.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
)
templates.filters |= {
    "json": lambda value: to_json(value).decode(),
    "fingerprint": fingerprint,
    "qr": _qr,
}
templates.globals["ui"] = templates.get_template("ui.html").module


@cache
def _all_names() -> frozenset[str]:
    return frozenset(templates.list_templates())


def find_template(game: str, name: str) -> str | None:
    """The game's own template of that name, or else the shared one."""
    return next((path for path in (f"{game}/{name}", name) if path in _all_names()), None)


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(values), status)
