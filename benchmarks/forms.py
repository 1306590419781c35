"""The commands that a page's forms would send if their blanks were left as they are."""

import json
import re
from dataclasses import dataclass
from html import unescape
from itertools import count

_FIELD = re.compile(r"<input [^>]*data-kind[^>]*>|<select .*?</select>|<textarea [^>]*>", re.DOTALL)
# A sheet refuses a second contact of one name.
_typed = count(1)


@dataclass
class Form:
    command: dict
    html: str

    @property
    def one_tap(self):
        return "data-kind" not in self.html

    def filled(self):
        body = dict(self.command)
        for field in _FIELD.findall(self.html):
            *inside, name = _attribute(field, "name").split(".")
            if (value := _value(field)) is not None:
                (body.setdefault(inside[0], {}) if inside else body)[name] = value
        return body


def forms_in(html, kind):
    marked = f'data-command="({{&#34;type&#34;:&#34;{kind}&#34;[^"]*)"'
    return [
        Form(json.loads(unescape(found[1])), html[found.end() : html.index("</form>", found.end())])
        for found in re.finditer(marked, html)
    ]


def _attribute(tag, name):
    found = re.search(f' {name}="([^"]*)"', tag)
    return unescape(found[1]) if found else ""


def _value(field):
    kind = _attribute(field, "data-kind")
    if field.startswith("<select"):
        return json.loads(_attribute(re.search("<option [^>]* selected>", field)[0], "value"))
    given, checked = _attribute(field, "value"), field.endswith(" checked>")
    if kind == "flag":
        return checked
    if kind in ("one", "many"):
        return json.loads(given if kind == "one" else f"[{given}]") if checked else None
    if kind == "number":
        return int(given) if given else None
    return given or (f"Something {next(_typed)}" if field.endswith(" required>") else None)
