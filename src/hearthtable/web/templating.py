"""The Jinja environment. Everything is escaped, and a missing value is an error."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import segno
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_json

from hearthtable.kernel.offers import Blank, Offer
from hearthtable.table.editions import fingerprint

# Of each kind, and in bytes of their data.
KEPT_FORMS = 512
LARGEST_KEPT_FORM = 8 * 1024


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


@dataclass(frozen=True)
class _ByContent:
    content: bytes
    value: object = field(compare=False)


def _keeping_drawings(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """When a region changes, most of its forms have not, and forms are slow to draw."""

    @lru_cache(KEPT_FORMS)
    def kept(first: _ByContent, *rest: str) -> Markup:
        return macro(first.value, *rest)

    def draw(first: object, *rest: object, **named: object) -> Markup:
        plain = isinstance(first, Offer | Blank | list) and all(type(arg) is str for arg in rest)
        if plain and not named and len(content := to_json(first)) <= LARGEST_KEPT_FORM:
            return kept(_ByContent(content, first), *rest)
        return macro(first, *rest, **named)

    return draw


templates.globals["ui"] = _ui = templates.get_template("ui.html").module
for _name in ("offer", "offers", "form", "blank"):
    setattr(_ui, _name, _keeping_drawings(getattr(_ui, _name)))


@cache
def _all_names() -> frozenset[str]:
    return frozenset(templates.list_templates())


def find_template(game: str, name: str) -> str | None:
    """The game's own template of that name, or else the shared one."""
    return next((path for path in (f"{game}/{name}", name) if path in _all_names()), None)


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(values), status)
