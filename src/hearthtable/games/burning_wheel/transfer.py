"""A character travels with their whole sheet: tests, artha, wounds and all."""

from collections.abc import Iterator

from hearthtable.games.burning_wheel.aliases import Play, Sight
from hearthtable.games.burning_wheel.conflicts.ending import mark_held
from hearthtable.games.burning_wheel.sheet import kits
from hearthtable.games.burning_wheel.sheet.people import renumber
from hearthtable.games.burning_wheel.sheet.sheet import Character, Npc
from hearthtable.games.burning_wheel.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.people import transfer


class Belongings(transfer.Belongings[Character]):
    pass


class Transfer(transfer.Transfer[State, Belongings]):
    belongings = Belongings
    npc_kit = kits.NpcKit

    def pack_npc(self, sight: Sight, npc: Npc) -> Document:
        return kits.pack_npc(npc)

    def unpack_npc(self, play: Play, npc: Npc, kit: kits.NpcKit) -> None:
        kits.unpack_npc(play, npc, kit)

    def pack(self, sight: Sight, id: str) -> Belongings:
        # A linked test's result was for a roll at the old table.
        unlinked = {"link_dice": 0, "link_ob": 0}
        character = sight.state.characters[id].model_copy(update=unlinked, deep=True)
        mark_held(sight, character)
        return Belongings(character=character)

    def unpack(self, play: Play, belongings: Belongings) -> None:
        renumber(play, belongings.character)

    def describe(self, belongings: Belongings) -> Iterator[str]:
        character = belongings.character
        yield ", ".join(map(str, character.in_order())) or "No abilities."
        for entry in character.entries.values():
            yield f"{entry.kind.replace('_', '-').capitalize()}: {entry.text}"
        will = character.abilities.get("will")
        yield from (f"Spell: {s.name} ({s.figures(will)})" for s in character.spells.values())
        yield from (f"Weapon: {weapon.name}" for weapon in character.weapons.values())
        yield from (f"Armor: {armor.name}" for armor in character.armor.values())
        yield from (f"Wound: {wound.severity}" for wound in character.wounds.values())
