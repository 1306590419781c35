"""A region is one section of a seat's view, drawn by one template, and redrawn when it changes."""

from collections import OrderedDict
from dataclasses import dataclass, field

from markupsafe import Markup

from hearthtable.kernel.model import Document
from hearthtable.kernel.state import Actor
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.views import section, section_names
from hearthtable.web.templating import find_template, fingerprint, templates

KEPT_DRAWN = 256

# Players mostly see the same things, so one drawing serves a whole table.
_drawn: OrderedDict[tuple[str, str, str, str], str] = OrderedDict()


@dataclass
class Painter:
    """Draws regions for one viewer at one version."""

    snapshot: Snapshot
    actor: Actor
    focus: str = ""
    _built: dict[str, object] = field(default_factory=dict)

    def knows(self, region: str) -> bool:
        named = region.partition(".")[0] in section_names(self.snapshot)
        return named and self._template(region) is not None

    def section(self, name: str) -> object:
        if name not in self._built:
            self._built[name] = section(self.snapshot, self.actor, name, self.focus)
        return self._built[name]

    def digest(self, region: str) -> str:
        return fingerprint(self.section(region.partition(".")[0]))

    def draw(self, region: str, digest: str) -> str:
        game, name = self.snapshot.game, region.partition(".")[0]
        key = (game.id, region, self.actor.role, digest)
        # A large campaign is drawn in a thread, and its drawings are too big to keep.
        if self.snapshot.large or key not in _drawn:
            template = templates.get_template(self._template(region) or f"live/{region}.html")
            html = template.render({name: self.section(name)} | self.shared())
            if self.snapshot.large:
                return html
            _drawn[key] = html
            if len(_drawn) > KEPT_DRAWN:
                _drawn.popitem(last=False)
        _drawn.move_to_end(key)
        return _drawn[key]

    def shared(self) -> Document:
        """All that a region's template gets besides its section. It is part of the cache's key."""
        return {"game": self.snapshot.game, "role": self.actor.role, "is_gm": self.actor.is_gm}

    def live(self, region: str) -> Markup:
        digest = self.digest(region)
        wrapper = Markup('<div class="live" data-live="{}" data-digest="{}">{}</div>')
        return wrapper.format(region, digest, Markup(self.draw(region, digest)))

    def _template(self, region: str) -> str | None:
        return find_template(self.snapshot.game.id, f"live/{region}.html")


def draw_log(lines: list[Document]) -> Markup:
    """Newest first."""
    return Markup(templates.get_template("log_lines.html").render(lines=lines[::-1]))
