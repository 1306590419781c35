"""Work as it was last typed, right or wrong. It is kept in the aside until it is put in play."""

import json
from collections.abc import Collection
from functools import cached_property

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.homebrew.files import edition_of
from hearthtable.games.shards.homebrew.mistakes import Mistake
from hearthtable.games.shards.state import Manuscript
from hearthtable.games.shards.workshop.works import Work, work_of
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.forms.drawing import form_of
from hearthtable.kernel.forms.parts import Part, ToDo, fold_away, mark, place_of
from hearthtable.kernel.forms.shapes import fits

# What stands for a text that is not written yet, so that the rest can be checked and shown.
UNWRITTEN = "(unwritten)"


def as_text(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _edition(model: ContentModel | None) -> str:
    return edition_of(model.model_dump_json()) if model else ""


def edition_in_play(work: Work) -> str:
    return _edition(work.in_play())


def _readable(work: Work, kept: Manuscript) -> Document | None:
    """None also for one that changed nothing, so that it cannot bring back what was replaced."""
    try:
        document: Document = json.loads(kept.text)
    except (ValueError, RecursionError):
        return None
    if not fits(work.shape, document):
        return None
    if kept.base and kept.base != edition_in_play(work):
        model = work.read(document)
        if not isinstance(model, list) and _edition(model) == kept.base:
            return None
    return document


class Desk:
    """One work, as its form shows it: the manuscript if there is one, or else what is in play."""

    def __init__(self, work: Work, kept: Manuscript | None) -> None:
        document = _readable(work, kept) if kept else None
        self.work, self.kept = work, None if document is None else kept
        self.document = work.start() if document is None else document

    @property
    def order(self) -> str:
        return self.kept.order if self.kept else edition_of(as_text(self.document))

    @cached_property
    def reading(self) -> ContentModel | list[Mistake]:
        return self.work.read(self.document)

    @property
    def changed(self) -> bool:
        return self.reading != self.work.in_play()

    @property
    def overtaken(self) -> bool:
        """Whether something else has been put in play since this was begun."""
        now = edition_in_play(self.work)
        return bool(self.kept and now and self.kept.base != now)

    @cached_property
    def so_far(self) -> ContentModel | list[Mistake]:
        """As `reading`, but for the texts that are not written yet."""
        unread = isinstance(self.reading, list)
        return self.work.read(self.document, UNWRITTEN) if unread else self.reading

    @cached_property
    def mistakes(self) -> list[Mistake]:
        found = self.so_far if isinstance(self.so_far, list) else self.work.mistakes(self.so_far)
        unread = self.reading if isinstance(self.reading, list) else []
        return list({mistake.place: mistake for mistake in (*found, *unread)}.values())

    def form(self, opened: Collection[str] = ()) -> tuple[list[Part], list[ToDo]]:
        document = self.work.with_ids(self.document)
        wanted = {*map(place_of, opened), *(mistake.place for mistake in self.mistakes)}
        parts = form_of(self.work.wording(document), self.work.shape, document, wanted=wanted)
        to_do = mark(parts, document, ((m.place, m.cause) for m in self.mistakes))
        fold_away(parts, opened)
        return parts, to_do


def desk_of(sight: Sight, key: str) -> Desk | None:
    if not (work := work_of(sight.state.homebrew, key)):
        return None
    kept, (kind, _, id) = sight.state.aside.manuscripts.get(key), key.partition(":")
    desk = Desk(work, None if kept and 0 < kept.played <= sight.state.adoptions else kept)
    begins = kind.startswith("new-") or (kind == "copy" and id in work.content.playbooks)
    return desk if desk.kept or begins or work.in_play() else None


def unfinished(sight: Sight) -> list[Desk]:
    desks = (desk_of(sight, key) for key in sight.state.aside.manuscripts)
    return [desk for desk in desks if desk and desk.kept and desk.changed]
