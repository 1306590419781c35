"""A region is one section of a seat's view, drawn by one template, and redrawn when it changes."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cache

from markupsafe import Markup

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.state import Actor
from hearthtable.store.records import Entry
from hearthtable.store.store import Store
from hearthtable.table.live.editions import Edition, NotedSections, Sections
from hearthtable.table.log.paging import changed_moves, whole_moves
from hearthtable.table.log.story import story_lines
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.views import section_names
from hearthtable.web.templating import find_template, templates

LOG_PAGE = 50
KEPT_DRAWN = 256
KEPT_CHARACTERS = 8_000_000

# Players mostly see the same things, so one drawing serves a whole table.
_drawn: OrderedDict[tuple[str, ...], str] = OrderedDict()


def _drawn_once(key: tuple[str, ...], draw: Callable[[], str]) -> str:
    # Taken out and put back, since another thread may drop it between any two steps.
    html = _drawn.pop(key, None)
    if html is None:
        html = draw()
        _make_room(len(html))
    if len(html) <= KEPT_CHARACTERS // 4:
        _drawn[key] = html
    return html


def _make_room(size: int) -> None:
    # Adding up is slow, and small drawings cannot come to much.
    big = KEPT_CHARACTERS // KEPT_DRAWN < size <= KEPT_CHARACTERS // 4
    # An OrderedDict's own `values` would hash every key.
    kept = dict.values(_drawn)
    while len(_drawn) >= KEPT_DRAWN or (big and sum(map(len, kept)) > KEPT_CHARACTERS):
        _drawn.popitem(last=False)


@cache
def _section_of(region: str) -> str:
    return region.partition(".")[0]


class Painter:
    """Draws regions for one viewer at one version."""

    def __init__(self, version: Snapshot | Edition, actor: Actor, focus: str = "") -> None:
        self.actor, self.focus = actor, focus
        self._sections: Sections
        if isinstance(version, Edition):
            self.snapshot, self._sections = version.snapshot, NotedSections(version, actor, focus)
        else:
            self.snapshot, self._sections = version, Sections(version, actor, focus)

    def knows(self, region: str) -> bool:
        named = region.partition(".")[0] in section_names(self.snapshot)
        return named and self._template(region) is not None

    def section(self, name: str) -> object:
        return self._sections.data(name)

    def digest(self, region: str) -> str:
        return self._sections.digest(_section_of(region))

    def draw(self, region: str, digest: str) -> str:
        def draw() -> str:
            name = _section_of(region)
            template = templates.get_template(self._template(region) or f"live/{region}.html")
            return template.render({name: self.section(name)} | self.shared())

        return _drawn_once((self.snapshot.game.id, region, self.actor.role, digest), draw)

    def shared(self) -> Document:
        """All that a region's template gets besides its section. It is part of the cache's key."""
        return {"game": self.snapshot.game, "role": self.actor.role, "is_gm": self.actor.is_gm}

    def live(self, region: str) -> Markup:
        digest = self.digest(region)
        wrapper = Markup('<div class="live" data-live="{}" data-digest="{}">{}</div>')
        return wrapper.format(region, digest, Markup(self.draw(region, digest)))

    def redraw(self, showing: dict[str, str]) -> Document:
        """The regions whose digests differ from those in `showing`, which is brought up to date."""
        changed, digests = {}, self._sections.digests(map(_section_of, showing))
        for (region, shown), digest in zip(showing.items(), digests, strict=True):
            if digest != shown:
                showing[region] = digest
                changed[region] = {"digest": digest, "html": self.draw(region, digest)}
        return changed

    def news(self, missed: int) -> str | None:
        """The episodes to put in a page's log, or None if it is better to start that afresh."""

        def draw(reader: Actor) -> str | None:
            entries = changed_moves(self.snapshot, reader, missed)
            return None if entries is None else str(_draw_log(self.snapshot, reader, entries))

        return self._sections.shared(("log", missed), draw)

    def _template(self, region: str) -> str | None:
        return find_template(self.snapshot.game.id, f"live/{region}.html")


def _draw_log(
    snapshot: Snapshot, reader: Actor, entries: Sequence[Entry], before: int | None = None
) -> Markup:
    lines, template = story_lines(snapshot.state, reader, entries), "log_episodes.html"
    return Markup(templates.get_template(template).render(lines=lines, before=before).strip())


def draw_log_page(
    store: Store, snapshot: Snapshot, reader: Actor, before: int | None = None
) -> Markup:
    return _draw_log(snapshot, reader, *whole_moves(store, snapshot, reader, LOG_PAGE, before))
