"""Scripts, styles, fonts and pictures, with types that do not depend on the host's system."""

import re
from hashlib import sha256
from pathlib import Path, PurePath

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).with_name("static")

# Python would ask the system, and some Windows registries call a script plain text.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}


_LINK = re.compile(r'<link rel="stylesheet" href="/static/([\w,-]+)\.css">')
_FOR_READERS = re.compile(rb"/\*.*?\*/|^ +", re.DOTALL | re.MULTILINE)


def one_stylesheet(head: str) -> Markup:
    """Link as one file what is linked as several, which a phone would fetch at twice the weight."""
    names = ",".join(_LINK.findall(head)).split(",")
    # Of a sheet that is linked twice, it is the later place that counts.
    once = ",".join(reversed(dict.fromkeys(reversed(names))))
    link = f'<link rel="stylesheet" href="/static/{once}.css">' if once else ""
    return Markup(link + _LINK.sub("", head))


def joined_styles(path: str) -> bytes:
    """The stylesheets that `a,b.css` names, in that order and each once, without comments."""
    sheets = {sheet.stem: sheet for sheet in FOLDER.glob("*.css")}
    names = dict.fromkeys(path.removesuffix(".css").split(","))
    if not names.keys() <= sheets.keys():
        raise HTTPException(404)
    return _FOR_READERS.sub(b"", b"".join(sheets[name].read_bytes() for name in names))


def _joined(path: str) -> Response:
    body = joined_styles(path)
    return Response(body, headers={"ETag": f'"{sha256(body).hexdigest()[:16]}"'})


class TypedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        suffix = PurePath(path).suffix.lower()
        if "," in path and suffix == ".css" and scope["method"] in ("GET", "HEAD"):
            response = await run_in_threadpool(_joined, path)
            if self.is_not_modified(response.headers, Headers(scope=scope)):
                response = NotModifiedResponse(response.headers)
        else:
            response = await super().get_response(path, scope)
        response.headers["Content-Type"] = TYPES.get(suffix, "application/octet-stream")
        # The ETag is enough, and a first page has fifty sets of these headers.
        del response.headers["Last-Modified"], response.headers["Accept-Ranges"]
        if suffix == ".woff2":
            # Asking again at each page would show its words in another font meanwhile.
            response.headers["Cache-Control"] = f"max-age={7 * 24 * 60 * 60}"
        return response
