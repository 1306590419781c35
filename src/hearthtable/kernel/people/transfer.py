"""Moving a character, an NPC or a scene between campaigns. A game says what travels with each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar, get_args

from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Document, Model, OptionalText
from hearthtable.kernel.people.cast import add_npc
from hearthtable.kernel.people.kits import NpcKit, Placed, SceneKit
from hearthtable.kernel.play import Play
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import Character, Npc, Picture, S, Scene

C = TypeVar("C", bound=Character)
T = TypeVar("T", bound=Model)


class Belongings(Model, Generic[C]):
    """A character, with what is theirs but is not on their sheet. It names nobody else."""

    character: C
    gm_note: OptionalText = ""


B = TypeVar("B", bound=Belongings[Any])


class Transfer(ABC, Generic[S, B]):
    """What travels between campaigns. A game declares its own as `Game.transfer`."""

    belongings: type[B]
    npc_kit: type[NpcKit] = NpcKit
    scene_kit: type[SceneKit] = SceneKit

    @abstractmethod
    def pack(self, sight: Sight[S], id: str) -> B:
        """A copy of what this seat can see of the character, cut loose from the campaign."""

    @abstractmethod
    def unpack(self, play: Play[S], belongings: B) -> None:
        """Add what came with the character, who has a new id, and renumber their own parts."""

    @abstractmethod
    def describe(self, belongings: B) -> Iterator[str]:
        """A few lines for `hearthtable check`."""

    def is_a_players(self, npc: Any) -> bool:
        """Whether the NPC is a part of a player's character, and so of no adventure."""
        return False

    def pack_npc(self, sight: Sight[S], npc: Any) -> Document:
        """The fields that the game adds to its `npc_kit`."""
        return {}

    def unpack_npc(self, play: Play[S], npc: Any, kit: Any) -> None:
        """Give a new NPC the game's part of its kit. It logs nothing, and may refuse."""

    def pack_scene(self, sight: Sight[S], scene: str) -> Document:
        """The fields that the game adds to its `scene_kit`."""
        return {}

    def unpack_scene(self, play: Play[S], scene: str, kit: Any) -> None:
        """Give a newly prepared scene the game's part of its kit. It logs nothing."""

    def retold(self, sight: Sight[S], text: str, written: Callable[[str], str]) -> str:
        """One of the game's own texts, with this table's names. `written` escapes each."""
        return text

    def not_played(self, sight: Sight[S], text: str) -> Iterator[str]:
        """A sentence for each thing that an adventure's text counts on, and this table lacks."""
        return iter(())

    def saved_foes(self, sight: Sight[S]) -> Sequence[NpcKit]:
        """What the GM has put by to use again."""
        return ()

    def saving(self, kits: Sequence[Any]) -> Command:
        """The command that adds the foes among these to `saved_foes`."""
        raise Refusal("no_bestiary", "This game keeps no saved foes.")


class SheetAlone(Transfer[S, Belongings[Any]]):
    """For a game that does not say what travels with a character."""

    def __init__(self, state_type: type[S]) -> None:
        _, character = get_args(state_type.model_fields["characters"].annotation)
        self.belongings = Belongings[character]  # type: ignore[valid-type]

    def pack(self, sight: Sight[S], id: str) -> Belongings[Any]:
        return self.belongings(character=sight.state.characters[id].model_copy(deep=True))

    def unpack(self, play: Play[S], belongings: Belongings[Any]) -> None:
        pass

    def describe(self, belongings: Belongings[Any]) -> Iterator[str]:
        return iter(())


def packed(sight: Sight[Any], id: str) -> Belongings[Any]:
    sight.find(sight.state.characters, id, "character")
    sight.require_control(id)
    belongings: Belongings[Any] = sight.game.transfer.pack(sight, id)
    belongings.character.absent = False
    belongings.gm_note = sight.state.aside.gm_notes.get(id, "") if sight.is_gm else ""
    return belongings


def placed(picture: Picture | None) -> Placed | None:
    return Placed(id=picture.id, x=picture.x, y=picture.y) if picture else None


def _shared(sight: Sight[Any], thing: Npc | Scene, kind: type[Model]) -> Document:
    """What every game's kit of this kind has."""
    note = sight.state.aside.gm_notes.get(thing.id, "")
    own = thing.model_dump(include={*kind.model_fields}, exclude={"emblem": {"game"}})
    return own | {"picture": placed(thing.picture), "note": note}


def packed_npc(sight: Sight[Any], id: str) -> NpcKit:
    """For the GM."""
    npc, transfer = sight.find(sight.state.npcs, id, "NPC"), sight.game.transfer
    return transfer.npc_kit(**_shared(sight, npc, NpcKit), **transfer.pack_npc(sight, npc))


def packed_scene(sight: Sight[Any], scene: Scene) -> SceneKit:
    """For the GM. Its `npcs` are left for the caller to name."""
    transfer = sight.game.transfer
    own = transfer.pack_scene(sight, scene.id)
    return transfer.scene_kit(**_shared(sight, scene, SceneKit), **own)


def _keep_note(play: Play[Any], id: str, note: str) -> None:
    if note:
        play.state.aside.gm_notes[id] = note


def unpacked_npc(play: Play[Any], kit: NpcKit) -> Npc:
    """A new NPC: hidden, in no scene and with no picture. Another game's comes without rules."""
    _, kind = get_args(play.game.state_type.model_fields["npcs"].annotation)
    shared = kit.model_dump(include={*NpcKit.model_fields} - {"picture", "note"})
    npc: Npc = kind(id=play.new_id("n"), hidden=True, **shared)
    transfer = play.game.transfer
    add_npc(play, npc)
    own = kit if isinstance(kit, transfer.npc_kit) else transfer.npc_kit(**shared)
    transfer.unpack_npc(play, npc, own)
    _keep_note(play, npc.id, kit.note)
    return npc


def unpacked_scene(play: Play[Any], kit: SceneKit) -> Scene:
    """A new prepared scene, with nobody in it and no picture."""
    scene = Scene(
        id=play.new_id("s"), name=kit.name, text=kit.text, setting=kit.setting.model_copy()
    )
    play.state.prepared[scene.id] = scene
    if isinstance(kit, play.game.transfer.scene_kit):
        play.game.transfer.unpack_scene(play, scene.id, kit)
    _keep_note(play, scene.id, kit.note)
    return scene


def renumbered(
    play: Play[Any], things: Mapping[str, T], prefix: str, fixed: Container[str] = ()
) -> dict[str, T]:
    """Another campaign's ids would collide with those that this one has yet to give out."""
    ids = (id if id in fixed else play.new_id(prefix) for id in things)
    return {id: t.model_copy(update={"id": id}) for id, t in zip(ids, things.values(), strict=True)}
