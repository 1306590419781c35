"""What is left of a damaged campaign: each part that can be read, or else a backup's copy of it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from heapq import merge
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from hearthtable.games import all_games
from hearthtable.kernel.documents.model import Document, Id, Name
from hearthtable.kernel.events import Event, Wording, counted
from hearthtable.kernel.refusal import Malformed, Refusal, TooLarge
from hearthtable.kernel.state import MOST_SEATS, AnyState, Role
from hearthtable.store import bulk, salvage
from hearthtable.store.mending import mend
from hearthtable.store.records import Campaign, Entry, NewPicture, Seat, row_of
from hearthtable.store.store import Store
from hearthtable.table.effect import now
from hearthtable.table.formats import newest_format
from hearthtable.table.keeping.backups import Backups, opened, title_of
from hearthtable.table.keeping.envelope import Key
from hearthtable.table.keeping.exporting import head_of, pictures_in_use, written
from hearthtable.table.keeping.importing import Arrival, read_backup, read_line, read_state
from hearthtable.table.keeping.mended_pages import MendedPages
from hearthtable.table.keeping.pages import change_document, notes_as_pages, read_pages
from hearthtable.table.keeping.pictures import read_picture_row
from hearthtable.table.playtest.records import read_all_filed
from hearthtable.table.playtest.stretches import with_stretch
from hearthtable.table.seats.tokens import new_id, new_token


@dataclass(frozen=True)
class Remains:
    # A sound backup, made of them.
    path: Path
    # What could not be saved, in sentences that the whole table may read.
    lost_play: Sequence[str]
    lost_links: Sequence[str]
    # Which pages those were.
    for_gm: Sequence[str]


def gather(store: Store, backups: Backups, present: Campaign, *also: Path) -> Remains:
    mend(store)
    with ExitStack() as held:
        for path in (*(backup.path for backup in backups.of(present.id)), *also):
            try:
                backup = read_backup(held.enter_context(opened(path)), path, backups.folder)
            except Refusal:
                continue
            return _Gathering(store, present, backup, title_of(path)).into(backups)
        return _Gathering(store, present, None, "").into(backups)


def _valid(kind: Any, value: object) -> Any:
    try:
        return TypeAdapter(kind).validate_python(value, strict=True)
    except ValidationError:
        return None


class _Gathering:
    def __init__(self, store: Store, present: Campaign, backup: Arrival | None, title: str) -> None:
        self.store, self.present, self.backup, self.title = store, present, backup, title
        self.saved = backup.snapshot if backup else None
        saved_at = self.saved.campaign.version if self.saved else 1
        self.version = max(present.version, salvage.last_version(store, present.id), saved_at)
        # How many changes the backup lacks. Any of them may have revoked a link.
        self.since = self.version - saved_at
        self.game = self.saved.game if self.saved else all_games().get(present.game)
        self.lost_play: list[str] = []
        self.lost_links: list[str] = []
        self.for_gm: list[str] = []

    def into(self, backups: Backups) -> Remains:
        id, seats = self.present.id, self._seats()
        gm = next(seat.id for seat in seats if seat.role == "gm")
        state, notes = self._state(gm)
        assert self.game
        name = _valid(Name, self.present.name) or (self.saved and self.saved.campaign.name)
        outline = bulk.Outline(
            id,
            self.game.id,
            name or "A rescued campaign",
            newest_format(),
            self.version,
            self.version,
            self._invite(),
            self.present.status,
            state.model_dump(mode="json"),
            [row_of(seat) for seat in seats],
            [*self._pages(gm), *notes],
        )
        lists: dict[str, Iterable[object]] = {
            "pictures": map(backups.sharer(id), self._pictures(pictures_in_use(outline))),
            "pages": outline.pages,
            "playtesting": with_stretch(self._playtesting(), id, self.present.begun, self.version),
            "log": map(row_of, self._log()),
        }
        content = written(head_of(outline, keys=True), lists)
        path = backups.write(id, self.version, "rescued", content)
        return Remains(path, self.lost_play, self.lost_links, self.for_gm)

    def _state(self, gm: str) -> tuple[AnyState, list[Document]]:
        """With any pages that were part of it, in a campaign that has yet to be upgraded."""
        newer = not self.saved or self.saved.campaign.version <= self.present.version
        if self.game and newer:
            with suppress(Malformed):
                stored = salvage.state(self.store, self.present.id)
                notes = read_pages(notes_as_pages(self.present.format, stored, gm))
                state = read_state(self.game, self.present.format, stored)
                return state, [page.model_dump() for page in notes]
        if not self.backup:
            message = "Its sheets cannot be read, and it has no sound backup to take them from."
            raise Refusal("no_backup", message)
        if self.since:
            self.lost_play.append(
                f"The sheets and the scene went back to {self.title}, which loses what the last "
                f"{counted(self.since, 'change')} did to them."
            )
        older = self.backup.pages() if self.present.format <= self.backup.format == 1 else ()
        return self.backup.snapshot.state, [*map(change_document, older)]

    def _pages(self, gm: str) -> list[Document]:
        mended = MendedPages(gm, played_since_backup=bool(self.since))
        rows = salvage.page_rows(self.store, self.present.id)
        mended.gather(rows, self.backup.pages() if self.backup else ())
        for loss, titles in mended.losses(self.title).items():
            self.lost_play.append(f"{loss}.")
            self.for_gm.append(f"{loss}: {', '.join(titles)}.")
        return [page.model_dump() for page in mended.pages]

    def _pictures(self, in_use: set[str]) -> Iterator[NewPicture]:
        sound, damaged = set(), set()
        for row in salvage.picture_rows(self.store, self.present.id):
            try:
                picture = read_picture_row(row)
            except (Malformed, TooLarge):
                damaged.add(row["id"])
            else:
                sound.add(picture.id)
                yield picture
        for picture in self.backup.pictures if self.backup else ():
            if picture.id in damaged or (picture.id in in_use and picture.id not in sound):
                damaged.discard(picture.id)
                yield picture
        if damaged:
            self.lost_play.append(f"{counted(len(damaged), 'picture')} could not be saved.")

    def _playtesting(self) -> Iterator[Document]:
        saved = {filed["id"]: filed for filed in self.backup.playtesting} if self.backup else {}
        lost = 0
        for row in salvage.filed_rows(self.store, self.present.id):
            try:
                yield from read_all_filed([row.get("body")])
            except Malformed:
                if row["id"] in saved:
                    yield saved[row["id"]]
                else:
                    lost += 1
        if lost:
            self.lost_play.append(
                f"{lost} of its versions, remarks and playtests could not be saved."
            )

    def _invite(self) -> str:
        if _valid(Key, self.present.invite):
            return self.present.invite
        if self.saved and not self.since:
            return self.saved.campaign.invite
        self.lost_links.append("The invitation was lost, and there is a new one.")
        return new_token()

    def _seats(self) -> list[Seat]:
        saved = {seat.id: seat for seat in self.saved.seats} if self.saved else {}
        rows = [r for r in salvage.seated(self.store, self.present.id) if _valid(Id, r["id"])]
        places = {id: seat.position for id, seat in saved.items()}
        rows.sort(key=lambda r: _valid(int, r.get("position")) or places.get(r["id"], MOST_SEATS))
        rows = rows or [{"id": id} for id in saved]
        seats = [self._seat(row, saved.get(row["id"])) for row in rows]
        if not any(seat.role == "gm" for seat in seats):
            gm = next((seat for seat in saved.values() if seat.role == "gm"), None)
            seats[:0] = [self._seat({"id": gm.id if gm else new_id(), "role": "gm"}, gm)]
        return seats

    def _seat(self, row: Document, saved: Seat | None) -> Seat:
        name = _valid(Name, row.get("name")) or (saved.name if saved else "Someone")
        role = _valid(Role, row.get("role"))
        token_hash = _valid(Key, row.get("token_hash"))
        # A seat of an imported campaign may never have had a link.
        had_none = role and row.get("token_hash", ...) is None
        if not (token_hash or had_none):
            if saved and not self.since:
                token_hash = saved.token_hash
            else:
                self.lost_links.append(f"The link for {name} was lost, and a new one is needed.")
        return Seat(row["id"], 0, name, role or (saved.role if saved else "player"), token_hash)

    def _log(self) -> Iterator[Entry]:
        """Numbered afresh, with one line that stands for each run of lost ones."""
        last = Entry(0, 1, "", 0, now(), None, False, _gap(0))
        lost = 0
        for found in self._lines():
            if isinstance(found, int):
                lost += found
                found = replace(last, move="", by=None, undone=False, event=_gap(found))
            version = min(max(found.version, last.version), self.version)
            yield (last := replace(found, number=last.number + 1, version=version))
        if lost:
            self.lost_play.append(f"{counted(lost, 'line')} of the log could not be saved.")

    def _lines(self) -> Iterator[Entry | int]:
        """Each line that can be had, and between them how many cannot."""
        # The log of a backup from before the last restore may tell another story.
        same = self.backup and self.backup.snapshot.campaign.version >= self.present.begun
        saved: Iterable[Entry] = self.backup.entries() if self.backup and same else ()
        copies = merge(self._stored_lines(), ((e.number, e) for e in saved), key=lambda c: c[0])
        had = number = 0
        for number, same_line in groupby(copies, key=lambda copy: copy[0]):
            if line := next((entry for _, entry in same_line if entry), None):
                if number > had + 1:
                    yield number - had - 1
                had = number
                yield line
        if number > had:
            yield number - had

    def _stored_lines(self) -> Iterator[tuple[int, Entry | None]]:
        assert self.game
        for row in salvage.lines(self.store, self.present.id):
            try:
                yield row["number"], read_line("", self.game.id, self.present.format, row)
            except Malformed:
                yield row["number"], None


def _gap(lines: int) -> Event:
    text = f"{counted(lines, 'line')} of the log could not be read here."
    return Event(kind="restore", gm=Wording(text=text))
