"""A work's form as a browser gets it, and the edits that its controls send."""

import json
from html.parser import HTMLParser

from hearthtable.games.shards.workshop.manuscripts import desk_of
from hearthtable.games.shards.workshop.view import manuscript_section
from hearthtable.kernel.forms.drawing import form_of
from hearthtable.kernel.forms.parts import place_of, walk
from hearthtable.web.templating import templates
from tests.support.scene import GM


class Desk:
    def __init__(self, table, of):
        self.table, self.of = table, of

    def focus(self):
        """With every fold open."""
        desk = desk_of(self.table.sight(GM), self.of)
        parts = form_of(desk.work.wording(desk.document), desk.work.shape, desk.document)
        return ",".join([self.of, "file", *(part.at for *_, part in walk(parts) if part.at)])

    def view(self, focus=None):
        return manuscript_section(self.table.sight(GM, focus or self.focus()))

    def html(self, focus=None):
        template = templates.get_template("shards/live/manuscript.html")
        return template.render(manuscript=self.view(focus))

    def part(self, at):
        return next(part for *_, part in walk(self.view()["parts"]) if part.at == at)

    def edit(self, at, value=None, do="set"):
        self.table.do(GM, "edit_manuscript", of=self.of, at=place_of(at), value=value, do=do)

    def add(self, at, kind=None):
        self.edit(at, kind, "add")

    def write(self, values):
        for at, value in values.items():
            self.edit(at, value)

    def to_do(self):
        return {each.at: each.cause for each in self.view()["to_do"]}

    def play(self, **fields):
        self.table.do(GM, "put_in_play", of=self.of, **fields)


class Controls(HTMLParser):
    """What each control holds, by its place, and the places of the lists' items."""

    def __init__(self, html):
        super().__init__()
        self.values, self.items, self.within = {}, [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("data-edit")
        if tag == "li" and "data-at" in attrs:
            self.items.append(attrs["data-at"])
        elif tag == "option" and "selected" in attrs:
            self.values[self.within] = json.loads(attrs["value"])
        elif kind == "many" and "checked" in attrs:
            self.values.setdefault(name, []).append(json.loads(attrs["value"]))
        elif kind in ("flag", "number"):
            self.values[name] = "checked" in attrs if kind == "flag" else attrs["value"]
        elif kind in ("pick", "text"):
            self.within = name

    def handle_data(self, data):
        if self.within and self.lasttag == "textarea":
            self.values[self.within] = data

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.within = None
