"""The largest things that each game's limits allow."""

import json
from itertools import combinations, cycle, islice, product
from pathlib import Path
from string import ascii_lowercase

from benchmarks import campaigns
from benchmarks.campaigns import Extent, do
from benchmarks.parties import ABILITIES
from hearthtable.games.burning_wheel.imports.files import MOST_CHARACTERS_IN_FILE
from hearthtable.games.burning_wheel.sheet import sheet as wheel
from hearthtable.games.shards.homebrew.source import MOST_CHARACTERS as HOMEBREW_LIMIT
from hearthtable.games.shards.sheet import people
from hearthtable.games.shards.sheet.aspects import add_aspect
from hearthtable.games.shards.sheet.records import Relationship
from hearthtable.kernel import state as kernel
from hearthtable.kernel.documents.model import SHORT_TEXT_LIMIT

MOST_ASPECTS, MOST_RELATIONSHIPS = 20_000, 10_000
CHARRED = Path(__file__).parents[1] / "tests" / "burning_wheel" / "files" / "charred.char"


def fill_largest(play, share):
    """The most people and scenes, and as many small parts as then fit. `share` is 1 for all."""
    most = (kernel.MOST_CHARACTERS, kernel.MOST_NPCS, kernel.MOST_PREPARED)
    campaigns.fill(play, Extent(*(int(n * share) for n in most), on_map=0))
    OF[play.game.id].crowd(play, share)


def _skills(count):
    names = ("Lore" + "".join(letters) + "-wise" for letters in product(ascii_lowercase, repeat=2))
    return [*islice(names, count)]


def _written(skills, rating):
    return ", ".join(f"{skill} {rating}" for skill in skills)


class Shards:
    regions = dict.fromkeys(("party.gm", "scene.gm", "stage", "draft", "prompts"), "none")
    _most = "stat=d12&action_steps=20&stat_steps=20&bonus={0}&penalty={0}".format(
        "d12," * 19 + "d12"
    )
    pool = f"{_most}&compare=on&vs_{_most.replace('&', '&vs_')}"

    def crowd(self, play, share):
        state = play.state
        for npc in state.npcs.values():
            npc.on_map = True
        pairs = combinations([*state.npcs][::-1][:200], 2)
        for ends in islice(pairs, int(MOST_RELATIONSHIPS * share) - len(state.relationships)):
            id = play.new_id("r")
            state.relationships[id] = Relationship(id=id, strings=dict.fromkeys(ends, 1))
        owners = cycle([*state.relationships, *state.npcs])
        while len(state.aspects) < MOST_ASPECTS * share:
            add_aspect(play, next(owners), campaigns.SETTING)

    def burden(self, play):
        play.game.stage_demo(play)
        who, character = next(iter(play.state.characters.items()))
        while len(character.powers) < people.MOST_POWERS:
            do(play, type="add_power", who=who, name=f"Power {len(character.powers)}", die=12)
        while len(character.boons) < people.MOST_BOONS:
            gift = {"bonus": 12, "penalty": 10, "action_steps": 5, "stat_steps": 5}
            do(play, type="give_boon", character=who, name="Luck", until="scene", **gift)

    def heaviest_file(self, sheet):
        return sheet | {"aspects": [{"text": f"Aspect {n}"} for n in range(MOST_ASPECTS)]}

    def rolls(self, who):
        draft = {"type": "draft_roll", "character": who, "move": "strike"}
        return [draft, {"type": "cancel_draft"}]

    def pastes(self):
        monk = Path(people.__file__).parents[1] / "content" / "monk.toml"
        text = monk.read_text("utf-8").replace('name = "The Monk"', 'name = "The Abbot"')
        return [
            {"type": "load_homebrew", "text": text + "#\n" * ((HOMEBREW_LIMIT - len(text)) // 2)}
        ]


class Wheel:
    regions = dict.fromkeys(("party", "scene", "stage", "calls", "prompts"), "none")
    pool = "dice=60&ob=60&open_ended=on&compare=on&vs_dice=60&vs_open_ended=on"

    def crowd(self, play, share):
        first, *others = play.state.npcs.values()
        do(play, type="write_abilities", who=first.id, abilities=_written(_skills(6), "B3"))
        for npc in others:
            npc.abilities = first.abilities

    def burden(self, play):
        play.game.stage_demo(play)
        who, sheet = next(iter(play.state.characters.items()))
        skills = _skills(wheel.MOST_ABILITIES - len(sheet.abilities))
        do(play, type="write_abilities", who=who, abilities=_written(skills, "B10"))
        while len(sheet.entries) < wheel.MOST_ENTRIES:
            do(play, type="add_entry", who=who, kind="belief", text="x" * SHORT_TEXT_LIMIT)
        while len(sheet.wounds) < wheel.MOST_WOUNDS:
            id = play.new_id("w")
            sheet.wounds[id] = wheel.Wound(id=id, severity="light", recovered=1)

    def heaviest_file(self, sheet):
        return sheet

    def rolls(self, who):
        first, *forks = _skills(45)
        test = {"type": "start_test", "who": who, "ability": first, "forks": forks, "ob": 60}
        return [test, {"type": "undo"}]

    def pastes(self):
        block = f"{ABILITIES}, {_written(_skills(280), 'B3')}"
        charred = json.loads(CHARRED.read_bytes())
        skills = [{"name": name, "lifepathPoints": 0, "generalPoints": 2} for name in _skills(280)]
        charred["skills"]["general"] = skills
        charred["gear"] = [{"desc": "x" * SHORT_TEXT_LIMIT}] * (wheel.MOST_ENTRIES - 20)
        text = json.dumps(charred).ljust(MOST_CHARACTERS_IN_FILE)
        return [
            {"type": "create_npc", "name": "Sage", "abilities": block},
            {"type": "import_character", "text": text, "npc": True},
        ]


OF = {"shards": Shards(), "burning-wheel": Wheel()}
