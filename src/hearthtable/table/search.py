"""Searching the log. Only the reader's own wording is read, so a search reveals nothing."""

from dataclasses import dataclass

from hearthtable.kernel.model import Document, folded
from hearthtable.kernel.state import Actor
from hearthtable.store import reading
from hearthtable.store.records import Entry
from hearthtable.store.store import Store
from hearthtable.table.views import lines_for


@dataclass(frozen=True)
class Search:
    text: str = ""
    character: str = ""
    session: int | None = None

    def run(
        self, store: Store, id: str, reader: Actor, limit: int, before: int | None = None
    ) -> list[Document]:
        # Matched here and not in SQL, as SQLite knows the cases of ASCII letters only.
        words = folded(self.text).split()

        def wanted(entry: Entry) -> bool:
            wording = entry.event.gm if reader.is_gm else entry.event.players
            if wording is None or (self.character and self.character not in entry.event.about):
                return False
            said = folded(wording.text) if words else ""
            return all(word in said for word in words)

        within = [] if self.session is None else [reading.in_session(self.session)]
        entries = reading.find(store, id, reader, wanted, limit, *within, before=before)
        return lines_for(reader, entries)
