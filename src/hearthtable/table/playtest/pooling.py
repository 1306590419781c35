"""Other tables' playtests, as the author pools them. A table counts once, by its newest file."""

from collections.abc import Iterator
from io import BytesIO
from typing import IO, Literal

from pydantic import Field

from hearthtable.games import all_games
from hearthtable.kernel.documents.model import Id, Name
from hearthtable.kernel.events import counted
from hearthtable.kernel.refusal import Refusal, not_utf8
from hearthtable.kernel.state import Actor
from hearthtable.store.store import Store
from hearthtable.table.effect import Effect, TableCommand
from hearthtable.table.keeping.envelope import game_of, read_at, read_members
from hearthtable.table.playtest.leaving import table_id
from hearthtable.table.playtest.records import Playtest, Pooled, count_rolls, filed, find, to_file
from hearthtable.table.snapshot import Snapshot


def read_playtest(file: IO[bytes]) -> Playtest:
    members = read_members(file, "playtest")
    game_of(members)
    return read_at("", Playtest, members)


def describe_playtest(file: IO[bytes]) -> Iterator[str]:
    playtest = read_playtest(file)
    yield f"A playtest of {all_games()[playtest.game].title}."
    yield from (f"Version played: {version}" for version in playtest.versions)
    yield f"Players: {playtest.players}. Sessions: {playtest.sessions}."
    confused = sum(remark.question == "confused" for remark in playtest.remarks)
    answers = counted(len(playtest.remarks) - confused, "answer")
    rolls = counted(count_rolls(playtest.rolls), "roll")
    yield f"{rolls}, {counted(confused, 'confusion')} and {answers}."


class PoolPlaytest(TableCommand):
    """Add another table's playtest to the feedback. It replaces an older file from that table."""

    type: Literal["pool_playtest"] = "pool_playtest"
    text: str = Field(description="The file's contents.")
    name: Name | None = Field(
        None, description="What to call that table. Left out, it is numbered."
    )

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        if "\0" in self.text:
            raise not_utf8("That file")
        playtest = read_playtest(BytesIO(self.text.encode()))
        if playtest.game != snapshot.game.id:
            title = all_games()[playtest.game].title
            raise Refusal("other_game", f"That is a playtest of {title}.")
        if playtest.table == table_id(snapshot):
            raise Refusal(
                "counted_already", "That is this table’s own playtest, and counts already."
            )
        id, held = f"playtest-{playtest.table}", filed(store, snapshot.campaign.id, Pooled)
        earlier = next((pooled for pooled in held if pooled.id == id), None)
        if earlier and (earlier.playtest == playtest or earlier.playtest.as_of > playtest.as_of):
            which = "That file" if earlier.playtest == playtest else "A newer file from that table"
            raise Refusal("counted_already", f"{which} counts already, as “{earlier.name}”.")
        taken = {pooled.name for pooled in held}
        free = next(name for n in range(len(held) + 1) if (name := f"Table {n + 1}") not in taken)
        pooled = Pooled(
            id=id,
            number=earlier.number if earlier else snapshot.campaign.version + 1,
            name=self.name or (earlier.name if earlier else free),
            playtest=playtest,
        )
        reply = {"name": pooled.name, "replaced": earlier is not None}
        return Effect(filed=to_file(held, pooled), made=[id], reply=reply)


class RemovePlaytest(TableCommand):
    """Take another table's playtest out of the feedback."""

    type: Literal["remove_playtest"] = "remove_playtest"
    playtest: Id

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        held = filed(store, snapshot.campaign.id, Pooled)
        return Effect(unfiled=[find(held, self.playtest, Pooled).id])
