"""Bringing an adventure into a campaign: in one step, and with all of it hidden."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from hearthtable.kernel.art.catalogue import Art
from hearthtable.kernel.art.lights import LIGHTS
from hearthtable.kernel.commands import Command
from hearthtable.kernel.decide import faults
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.documents.mentions import pictures_in
from hearthtable.kernel.documents.model import Document, folded
from hearthtable.kernel.game import Game
from hearthtable.kernel.people.kits import Handle, Placed
from hearthtable.kernel.people.transfer import unpacked_npc, unpacked_scene
from hearthtable.kernel.play import Play
from hearthtable.kernel.refusal import Missing, Refusal
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import MOST_BROUGHT, Actor, Brought, Clock, Picture
from hearthtable.store.records import Developed, PageChange
from hearthtable.store.store import Store
from hearthtable.table.adventures.links import number_clashes
from hearthtable.table.adventures.parts import Adventure, AnyParts
from hearthtable.table.adventures.shipped import shipped
from hearthtable.table.effect import Effect, TableCommand, now
from hearthtable.table.keeping.envelope import read_at
from hearthtable.table.keeping.json_stream import damaged
from hearthtable.table.log.markdown import escape
from hearthtable.table.notebook.links import Names
from hearthtable.table.notebook.pages import new_page, written
from hearthtable.table.notebook.pins import MOST_PINNED, free_pins
from hearthtable.table.pictures.adding import new_picture, room_for
from hearthtable.table.snapshot import Snapshot

AGAIN = "Bring in a second copy, if one with this title has come in before."


def _picture(placed: Placed | None, pictures: Mapping[str, Developed]) -> Picture | None:
    if placed is None:
        return None
    developed = pictures[placed.id]
    return Picture(**dict(placed), width=developed.width, height=developed.height)


class SetUp(Command):
    """The part of an adventure that lives in the state."""

    type: Literal["set_up_adventure"] = "set_up_adventure"
    parts: Any
    pictures: Any = Field(default_factory=dict)
    brought: Brought
    remarks: list[str] = Field(default_factory=list)
    # Filled in as it runs: for each kind of part, the new ids by the file's.
    ids: dict[str, dict[str, str]] = Field(default_factory=dict)

    def run(self, play: Play[Any]) -> None:
        parts, state = self.parts, play.state
        known = set(faults(play.game, state))
        self.ids = {"npcs": {}, "scenes": {}, "clocks": {}}
        npcs, scenes, clocks = self.ids.values()
        for handle, kit in parts.npcs.items():
            try:
                npc = unpacked_npc(play, kit)
            except Refusal as refusal:
                raise damaged(f"npcs.{handle}", refusal.message) from refusal
            npc.picture, npcs[handle] = _picture(kit.picture, self.pictures), npc.id
        for handle, kit in parts.scenes.items():
            scene = unpacked_scene(play, kit)
            scene.present = [npcs[npc] for npc in dict.fromkeys(kit.npcs)]
            scene.picture, scenes[handle] = _picture(kit.picture, self.pictures), scene.id
        for handle, kit in parts.clocks.items():
            own: Document = dict(kit) | {"scene": scenes.get(kit.scene)}
            clock = Clock(id=play.new_id("k"), secret=True, **own)
            state.clocks[clock.id], clocks[handle] = clock, clock.id
        if fault := next((f for f in faults(play.game, state) if f not in known), None):
            for handle, id in npcs.items():
                if fault.startswith((f"npcs.{id}.", f"npcs.{id}:")):
                    raise damaged(f"npcs.{handle}", fault.partition(": ")[2].capitalize())
            raise damaged("", fault)
        kept = [*state.brought.items(), (play.undo_group, self.brought)]
        state.brought = dict(kept[-MOST_BROUGHT:])
        play.whisper("Brought in the adventure {}.", parts.title)
        if self.remarks:
            play.whisper("{}", "\n".join(self.remarks))


def is_here(sight: Sight[Any], title: str) -> bool:
    return any(folded(each.title) == folded(title) for each in sight.state.brought.values())


def start_address(brought: Brought) -> str:
    return f"page?focus={brought.start}" if brought.start else "prepare"


def _not_drawn(parts: AnyParts, art: Art) -> Iterator[str]:
    asked: list[tuple[str, str, str | None, Container[str]]] = [
        *((npc.name, "figure", npc.emblem.figure, art.figures) for npc in parts.npcs.values()),
        *((s.name, "place", s.setting.place, art.places) for s in parts.scenes.values()),
        *((s.name, "light", s.setting.light, LIGHTS) for s in parts.scenes.values()),
    ]
    for name, kind, word, known in asked:
        if word and word not in known:
            yield f"There is no {kind} called “{word}”, so “{name}” is drawn with another."


def _made_to_fit(parts: AnyParts, game: Game[Any], snapshot: Snapshot) -> Iterator[str]:
    """Changes what cannot come in as it is, and says so."""
    if game is not snapshot.game:
        yield f"It was written for {game.title}, so its NPCs and scenes came without their rules."
    else:
        yield from _not_drawn(parts, game.art)
        sight = snapshot.sight(snapshot.gm.actor)
        yield from game.transfer.not_played(sight, "\n".join(parts.texts()))
    for old, new in number_clashes(parts, Names(snapshot, snapshot.gm.actor)).items():
        yield f"“{old}” was here already, so the adventure’s is “{new}”."
    for page in [page for page in parts.pages.values() if page.pinned][free_pins(snapshot) :]:
        page.pinned = False
        yield f"“{page.title}” is not pinned, since {MOST_PINNED} pages are."


def _pages(parts: AnyParts, pictures: Mapping[str, Developed], gm: str) -> dict[str, PageChange]:
    pages = {}
    for handle, kit in parts.pages.items():
        shown = tuple(id for id in pictures_in(kit.text) if id in pictures)
        cover = _picture(kit.picture, pictures)
        page = replace(new_page(gm), pinned=kit.pinned, picture=cover, pictures=shown)
        pages[handle] = written(page, kit.title, kit.text, now())
    return pages


def arrival(adventure: Adventure, snapshot: Snapshot, store: Store, again: bool) -> Effect:
    parts, gm = adventure.parts.model_copy(deep=True), snapshot.gm.actor
    if is_here(snapshot.sight(gm), parts.title) and not again:
        raise Refusal("already_here", f"{parts.title} has been brought in before.")
    start = parts.first_page()
    remarks = [*_made_to_fit(parts, adventure.game, snapshot)]
    new = {handle: new_picture(developed, gm) for handle, developed in adventure.pictures.items()}
    picture_ids = {handle: picture.id for handle, picture in new.items()}
    parts.rename_pictures(picture_ids)
    # New names and ids can make a text longer than it may be.
    parts = read_at("", type(parts), parts.model_dump())
    pictures = {picture.id: picture.developed for picture in new.values()}
    pages = _pages(parts, pictures, gm.seat)
    page_ids = {handle: change.page.id for handle, change in pages.items()}
    brought = Brought(
        title=parts.title, pages=[*page_ids.values()], start=page_ids.get(start or "")
    )
    set_up = SetUp(parts=parts, pictures=pictures, brought=brought, remarks=remarks)
    decision = snapshot.decide(gm, set_up, RandomDice())
    reply: Document = {
        "title": parts.title,
        "ids": {"pages": page_ids, **set_up.ids, "pictures": picture_ids},
        "start": f"/t/{snapshot.campaign.id}/{start_address(brought)}",
        "remarks": remarks,
    }
    return Effect(
        decision,
        pages=[*pages.values()],
        pictures=[*new.values()],
        dropped_pictures=room_for(store, snapshot, [*new.values()]) if new else [],
        made=brought.pages,
        reply=reply,
    )


class BringFile(TableCommand):
    """What an upload comes to. It is in no list of commands, since JSON does not carry it."""

    type: Literal["bring_file"] = "bring_file"
    adventure: Any
    again: bool
    while_paused = False

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        return arrival(self.adventure, snapshot, store, self.again)


class BringAdventure(TableCommand):
    """Bring in an adventure that comes with the game. Players see none of it."""

    type: Literal["bring_adventure"] = "bring_adventure"
    adventure: Handle = Field(description="Its `id` in the view's `adventures`.")
    again: bool = Field(False, description=AGAIN)
    while_paused = False

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        adventure = shipped(snapshot.game).get(self.adventure)
        if adventure is None:
            raise Missing("not_found", f"{snapshot.game.title} comes with no such adventure.")
        parts, sight = adventure.parts.model_copy(deep=True), snapshot.sight(actor)
        parts.reword(lambda text: snapshot.game.transfer.retold(sight, text, escape))
        return arrival(replace(adventure, parts=parts), snapshot, store, self.again)
