"""The Jinja environment. Everything is escaped, and a missing value is an error."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import Any

import segno
from fastapi.responses import HTMLResponse
from jinja2 import PackageLoader, StrictUndefined
from markupsafe import Markup

from hearthtable.kernel.documents.encoding import encoded
from hearthtable.kernel.documents.markdown import to_html
from hearthtable.kernel.documents.model import Model
from hearthtable.kernel.offers import Blank, Offer
from hearthtable.table.limits import MB, UPLOAD_LIMIT
from hearthtable.table.live.editions import fingerprint
from hearthtable.table.log.story import Episode, episodes
from hearthtable.web.engine import Templates, Unindented
from hearthtable.web.framing import framing
from hearthtable.web.static_files import one_stylesheet

KEPT_DRAWINGS = 2_048
# Bytes of view data.
LARGEST_KEPT = 16 * 1024

Macro = Callable[..., Markup]
_VIEW_DATA = (Offer, Blank, Episode, list, dict, Model, str)


def _qr(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    drawn = Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr"))
    return Markup('<div role="img" aria-label="QR code">{}</div>').format(drawn)


def _markdown(text: str, kind: str = "", **drawing: Any) -> Markup:
    classes = f"prose {kind}".strip()
    return Markup('<div class="{}">{}</div>').format(classes, Markup(to_html(text, **drawing)))


def _runs(items: Iterable[object], *names: str) -> list[list[object]]:
    """Neighbours that agree in these values. Jinja's `groupby` would sort them first."""
    grouped = groupby(items, lambda item: [templates.getattr(item, name) for name in names])
    return [list(run) for _, run in grouped]


def _grouped(offers: Iterable[Offer]) -> dict[str, list[Offer]]:
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(offer.group, []).append(offer)
    return groups


def _roll_at_a_tap(offers: Iterable[Offer]) -> bool:
    """Whether any rolls dice with no form, in which physical ones could be chosen."""
    return any(offer.rolls and not offer.blanks for offer in offers)


def _form_key(offer: Offer) -> str:
    """What a page knows a form by, from one drawing to the next."""
    return fingerprint([offer.command, [blank.name for blank in offer.blanks]])


templates = Templates(
    loader=PackageLoader("hearthtable.web"),
    autoescape=True,
    undefined=StrictUndefined,
    extensions=[Unindented],
    auto_reload=False,
    cache_size=-1,
)
templates.filters |= {
    "json": lambda value: encoded(value).decode(),
    "fingerprint": fingerprint,
    "markdown": _markdown,
    "framing": framing,
    "form_key": _form_key,
    "grouped": _grouped,
    "episodes": episodes,
    "one_stylesheet": one_stylesheet,
    "qr": _qr,
    "addressed": lambda pictures: {id: f"pictures/{id}" for id in pictures}.get,
    "roll_at_a_tap": _roll_at_a_tap,
    "runs": _runs,
}


class _ByContent(bytes):
    """View data, which is hashed and compared as its JSON."""

    value: object


@lru_cache(KEPT_DRAWINGS)
def _kept(macro: Macro, first: _ByContent, *rest: str) -> Markup:
    return macro(first.value, *rest)


def _drawn_once(macro: Macro, first: object, *rest: Any, **named: object) -> Markup:
    """Call a macro that draws nothing but its view data, unless it has lately drawn the same.

    When a region changes, most of its forms and rows have not, and they are slow to draw.
    """
    if isinstance(first, _VIEW_DATA) and not named and {*map(type, rest)} <= {str}:
        content = _ByContent(encoded(first))
        if len(content) <= LARGEST_KEPT:
            content.value = first
            return _kept(macro, content, *rest)
    return macro(first, *rest, **named)


templates.globals["picture_mb"] = UPLOAD_LIMIT // MB
templates.globals["once"] = _drawn_once
templates.globals["ui"] = _ui = templates.get_template("ui.html").module
for _name in ("offer", "offers", "more", "form", "blank", "line", "dice", "prose"):
    setattr(_ui, _name, partial(_drawn_once, getattr(_ui, _name)))


@cache
def _all_names() -> frozenset[str]:
    return frozenset(templates.list_templates())


def find_template(game: str, name: str) -> str | None:
    """The game's own template of that name, or else the shared one."""
    own, names = f"{game}/{name}", _all_names()
    return own if own in names else name if name in names else None


templates.tests["template"] = lambda name: name in _all_names()


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(values), status)
