"""Which prepared scenes have a fight to forecast. The lab works it out, when a page asks."""

import hashlib
from collections import defaultdict

from pydantic_core import to_json

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.sheet.records import STORY, Aspect
from hearthtable.kernel.documents.model import Document

# A fight in a prepared scene reads none of these, or only what belongs to those who are in it.
_APART = {
    "aside",
    "aspects",
    "clocks",
    "debts",
    "fight",
    "hallowed",
    "holy_scenes",
    "npcs",
    "one_offs",
    "prepared",
    "progress",
    "prompts",
    "scene",
}


def _digest(*parts: object) -> str:
    return hashlib.sha256(to_json(parts)).hexdigest()[:16]


def forecasts_section(sight: Sight) -> Document | None:
    """For each, a stamp that changes with whatever its forecast rests on."""
    if not sight.is_gm:
        return None
    state = sight.state
    foes = {id for id, npc in state.npcs.items() if npc.side == "foe" and npc.taking_part}
    scenes = [scene for scene in state.prepared.values() if foes.intersection(scene.present)]
    if not (scenes and state.party()):
        return {"stamps": {}}
    aspects: dict[str, list[Aspect]] = defaultdict(list)
    for aspect in state.aspects.values():
        aspects[aspect.on].append(aspect)
    npcs = {id: _digest(npc.model_dump(), aspects[id]) for id, npc in state.npcs.items()}
    party = _digest(
        state.model_dump_json(exclude=_APART),
        [aspects[id] for id in (STORY, *state.characters, *state.relationships)],
        [npcs[id] for id, npc in state.npcs.items() if npc.companion_of or npc.maker],
    )
    return {
        "stamps": {
            scene.id: _digest(
                party,
                scene.id in state.holy_scenes,
                aspects[scene.id],
                [npcs.get(id) for id in scene.present],
            )
            for scene in scenes
        }
    }
