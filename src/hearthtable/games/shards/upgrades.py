"""What a campaign of an older format needs before today's rules can read it."""

import re
from collections import Counter

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.moves.basic import MOVES
from hearthtable.kernel.documents.model import Document

# Format 1 stored every number once any was changed, so this one was not chosen by the table.
_VILLAIN_LIMIT = 25
_VILLAIN_LIMIT_LINE = re.compile(rf"^(\s*villain_limit\s*=\s*){_VILLAIN_LIMIT}\b", re.MULTILINE)
_NUMBERED = re.compile(r"(.+) \d{1,2}")


def upgraded(format: int, state: Document) -> Document:
    step = {1: _from_format_1, 3: _from_format_3}.get(format)
    return step(state) if step else state


def _from_format_3(state: Document) -> Document:
    """The numbers were all of the rules that a table could change."""
    if numbers := state["homebrew"].pop("numbers", None):
        state["homebrew"]["rules"] = {"numbers": built_in().numbers.model_dump() | numbers}
    return state


def _from_format_1(state: Document) -> Document:
    _numbers(state["homebrew"])
    _sides(state)
    _groups(state)
    for npc in state["npcs"].values():
        # Until its next hit, whoever is hurt keeps the limit by which it stands or fell.
        if npc["damage"] and npc["rank"] != "minor":
            npc["held_limit"] = _VILLAIN_LIMIT if npc["rank"] == "villain" else 2 * npc["threat"]
    for prompt in list(state["prompts"].values()):
        if prompt["kind"] == "hit" and prompt["to"] is None:
            prompt["kind"], prompt["npc"] = "brink", prompt.pop("who")
        elif prompt["kind"] == "missed":
            _blow_for_a_miss(state, prompt)
    return state


def _numbers(homebrew: Document) -> None:
    if not (numbers := homebrew["numbers"]):
        return
    if numbers["villain_limit"] == _VILLAIN_LIMIT:
        del numbers["villain_limit"]
        if source := homebrew.get("sources", {}).get("numbers"):
            homebrew["sources"]["numbers"] = _VILLAIN_LIMIT_LINE.sub(r"\g<1>0", source)


def _sides(state: Document) -> None:
    """Whoever a Strike was aimed at unasked is a foe."""
    struck = {character.get("last_struck") for character in state["characters"].values()}
    for npc in state["npcs"].values():
        if npc["maker"] or npc["companion_of"] or npc["rank"] == "incarnation":
            npc["side"] = "ally"
        elif npc["on_map"] and npc["rank"] != "villain" and npc["id"] not in struck:
            npc["side"] = "bystander"
        else:
            npc["side"] = "foe"


def _groups(state: Document) -> None:
    """Minors that were made in one go had one name, and a number after it."""
    minors = (npc for npc in state["npcs"].values() if npc["rank"] == "minor")
    named = [(npc, match[1]) for npc in minors if (match := _NUMBERED.fullmatch(npc["name"]))]
    sizes = Counter(name for _, name in named)
    for npc, name in named:
        npc["group"] = name if sizes[name] > 1 else ""


def _blow_for_a_miss(state: Document, missed: Document) -> None:
    """The foe's blow was one of the answers to a miss, and is now a question of its own."""
    foe, scene = missed.pop("foe"), state["scene"]
    gone = foe and scene and foe not in scene["present"]
    fallen = foe in state["npcs"] and state["npcs"][foe]["fate"] != "active"
    if MOVES[missed["rolled"]].trades_blows and not (gone or fallen):
        state["aside"]["serial"] += 1
        id = f"q{state['aside']['serial']}"
        blow = {"kind": "foe_answers", "foe": foe, "target": missed["character"]}
        state["prompts"][id] = {"id": id, "move": missed["move"], **blow}
