"""What goes with an NPC or a scene to another campaign. Neither draws on any homebrew playbook."""

from copy import deepcopy
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content.words import (
    MOST_CONDITIONS,
    BarrierKind,
    Die,
    Difficulty,
    Origin,
    Rank,
    Tag,
)
from hearthtable.games.shards.gm.sizing import SIZED, fit
from hearthtable.games.shards.sheet.aspects import add_aspect
from hearthtable.games.shards.sheet.npcs import usual_threat
from hearthtable.games.shards.sheet.people import (
    MOST_ARMOR,
    MOST_BARRIER,
    MOST_MOVES,
    MOST_POWERS,
    MOST_SHARDS,
    FoeMove,
    Npc,
    Power,
)
from hearthtable.kernel.documents.model import (
    NAME_LIMIT,
    Document,
    Model,
    Name,
    OptionalShortText,
    ShortText,
    tidy_short_text,
)
from hearthtable.kernel.people import kits

Texts = Annotated[list[ShortText], Field(max_length=200)]


class WithAspects(Model):
    # Hidden until the Demon Lord reveals them.
    aspects: Texts = Field(default_factory=list)
    open_aspects: Texts = Field(default_factory=list)


class PowerKit(Model):
    name: Name
    die: Die = 6
    tag: Tag = "replace"
    origin: Origin = "innate"
    text: OptionalShortText = ""
    wielded: bool = False


class AsOnTheSheet(Model):
    """What an NPC stores under the same names."""

    difficulty: Difficulty | None = None
    rank: Rank = "minor"
    shards: int = Field(0, ge=0, le=MOST_SHARDS)
    limit: int | None = Field(None, ge=1, le=999)
    most_conditions: int | None = Field(None, ge=0, le=MOST_CONDITIONS)
    armor: int = Field(0, ge=0, le=MOST_ARMOR)
    barrier_kind: BarrierKind = "holy"
    demonic: bool = False
    purifying: bool = False
    on_map: bool = False
    shows_itself: bool = False
    group: Annotated[str, Field(max_length=NAME_LIMIT), BeforeValidator(tidy_short_text)] = ""
    weakness: OptionalShortText = ""
    moves: list[FoeMove] = Field(default_factory=list, max_length=MOST_MOVES)
    warps: list[ShortText] = Field(default_factory=list, max_length=MOST_SHARDS)


class NpcKit(WithAspects, AsOnTheSheet, kits.NpcKit):
    threat: Die | None = None
    barrier: int = Field(0, ge=0, le=MOST_BARRIER)
    powers: list[PowerKit] = Field(default_factory=list, max_length=MOST_POWERS)

    @model_validator(mode="after")
    def _means_one_thing(self) -> Self:
        fields = type(self).model_fields
        for name in SIZED if self.difficulty else ():
            if getattr(self, name) != fields[name].default:
                raise ValueError(f"Its difficulty sets its {name}. Leave one of the two out")
        if sum(power.wielded for power in self.powers) > 1:
            raise ValueError("It can wield only one Power")
        return self


class SceneKit(WithAspects, kits.SceneKit):
    holy: bool = False


def _aspects_on(sight: Sight, id: str, met: bool = False) -> Document:
    """Not what a player wrote or a rally gave. What was found out is to be found out again."""
    own = [a for a in sight.state.aspects.values() if a.on == id and a.gm_written and not a.key]
    return {
        "aspects": [a.text for a in own if a.hidden or met],
        "open_aspects": [a.text for a in own if not (a.hidden or met)],
    }


def _add_aspects(play: Play, on: str, kit: WithAspects) -> None:
    for hidden, texts in ((False, kit.open_aspects), (True, kit.aspects)):
        for text in texts:
            add_aspect(play, on, text, hidden=hidden, gm_written=True)


def pack_npc(sight: Sight, npc: Npc) -> Document:
    powers = [
        power.model_dump(include={*PowerKit.model_fields}) | {"wielded": power.id == npc.wielding}
        for power in npc.powers.values()
        if not power.for_scene
    ]
    as_stored = {*AsOnTheSheet.model_fields, "threat"} - {*(SIZED if npc.difficulty else ())}
    return {
        **npc.model_dump(include=as_stored),
        **_aspects_on(sight, npc.id, met=not npc.hidden),
        "barrier": npc.full_barrier,
        "powers": powers,
    }


def unpack_npc(play: Play, npc: Npc, kit: NpcKit) -> None:
    for name in AsOnTheSheet.model_fields:
        setattr(npc, name, deepcopy(getattr(kit, name)))
    npc.threat = kit.threat or usual_threat(play, kit.rank)
    npc.barrier = npc.full_barrier = kit.barrier
    for given in kit.powers:
        power = Power(id=play.new_id("p"), **given.model_dump(exclude={"wielded"}))
        npc.powers[power.id] = power
        if given.wielded:
            npc.wielding = power.id
    _add_aspects(play, npc.id, kit)
    fit(play, npc)


def pack_scene(sight: Sight, id: str) -> Document:
    return _aspects_on(sight, id) | {"holy": id in sight.state.holy_scenes}


def unpack_scene(play: Play, id: str, kit: SceneKit) -> None:
    _add_aspects(play, id, kit)
    if kit.holy:
        play.state.holy_scenes.append(id)
