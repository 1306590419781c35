"""No file crashes the reader, and no playbook that it accepts crashes or blocks the table."""

import random
import re
from copy import deepcopy

import pytest

from hearthtable.games.shards.content import built_in, overlaid_with
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.schema import Feature, Homebrew, OwnRules, Playbook
from hearthtable.games.shards.content.words import STATS, TIERS
from hearthtable.games.shards.game import GAME
from hearthtable.games.shards.homebrew.exporting import playbook_text, rules_text
from hearthtable.games.shards.homebrew.fields import schema_of, shaped
from hearthtable.games.shards.homebrew.loading import (
    mistakes_in,
    read_definition,
    read_file,
    with_definition,
)
from hearthtable.games.shards.homebrew.playbook_checks import playbook_mistakes
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.refusal import Refusal
from tests.shards.general_rules import watched
from tests.shards.homebrew.files import GHOST, MOVES, NUMBERS, edited, with_file
from tests.shards.random_party import WEIGHTS, play_a_while, random_party
from tests.support.random_play import play_randomly
from tests.support.scene import GM, ONE, MemoryTable

JUNK = [
    *"[]{}=,.\"'#\\\n“",
    '"""',
    "[[",
    "1e9",
    "-1",
    "9" * 5_000,
    "1979-05-27",
    "nan",
    "é",
    "[]",
    "{}",
]
IDS = ["demonic", "visitor", "half-demon", "nobody", "grudge", "rival", "f1", "f2"]


def test_a_mangled_file_is_read_or_refused_by_name():
    rng, refused = random.Random(1), 0
    for _ in range(300):
        parts = re.findall(r"\w+|\s+|.", rng.choice([GHOST, GHOST, NUMBERS, MOVES]))
        for _ in range(rng.randint(1, 3)):
            parts[rng.randrange(len(parts))] = rng.choice([*JUNK, "", *rng.sample(parts, 9)])
        try:
            read_file(Homebrew(), "my.toml", "".join(parts))
        except Refusal as refusal:
            refused += refusal.message.startswith("my.toml") or pytest.fail(refusal.message)
    assert 100 < refused < 300


def invented(rng, schema, definitions):
    """A value that fits a JSON schema, as often as not at its limits."""
    if "$ref" in schema:
        return invented(rng, definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if kinds := schema.get("oneOf") or schema.get("anyOf"):
        return invented(rng, rng.choice([k for k in kinds if k.get("type") != "null"]), definitions)
    if "names" in schema:
        return rng.choice(["strike", "pressure", "ear", "open-up", "shut-up"])
    if "const" in schema or "enum" in schema:
        return schema.get("const") or rng.choice(schema["enum"])
    match schema["type"]:
        case "object":
            keys = [
                k
                for k in schema["properties"]
                if k in schema.get("required", ()) or rng.random() < 0.25
            ]
            return {key: invented(rng, schema["properties"][key], definitions) for key in keys}
        case "array":
            return [invented(rng, schema["items"], definitions) for _ in range(rng.randint(1, 2))]
        case "integer":
            return rng.choice([schema["minimum"], schema["maximum"], 1, 2])
        case "boolean":
            return True
    return rng.choice(IDS) if "pattern" in schema else "<b>{0}</b> 霊"


def wild_homebrew(rng):
    """The Ghost, with each invented effect that the checks let through."""
    book, definitions = read_file(Homebrew(), "", GHOST), schema_of(Playbook)["$defs"]
    effect = definitions["Feature"]["properties"]["effects"]["items"]
    busy = [{"$ref": name} for name in ("Trigger", "Action", "RollEffect", "Guard", "AfterRoll")]
    for _ in range(70):
        drawn = invented(rng, rng.choice([effect, effect, *busy]), definitions)
        feature = shaped(Feature, {"id": "x", "name": "X", "text": "X", "effects": [drawn]})
        if isinstance(feature, Feature):
            key = rng.choice(["abilities", "stunts"])
            first, *rest = getattr(book, key)
            grown = first.model_copy(update={"effects": (*first.effects, *feature.effects)[:20]})
            tried = book.model_copy(update={key: (*rest, grown)})
            if not playbook_mistakes(overlaid_with(with_definition(Homebrew(), tried)), tried):
                book = tried
    # Effects that never apply are left in, as an older campaign may have them.
    homebrew = with_definition(Homebrew(), read_definition("wild.toml", playbook_text(book))[0])
    assert homebrew.playbooks["ghost"] == book
    numbers = invented(rng, schema_of(Numbers), {}) | {"partial": rng.randint(1, 20), "full": 21}
    return with_file(homebrew, "numbers.toml", rules_text(OwnRules(numbers=numbers)))


def go_through_the_evening(table):
    """What no playbook may block, however often it comes."""
    dice = RandomDice(0)
    for _ in range(3):
        for type in ("end_scene", "end_session", "start_session", "start_scene", "call_rest"):
            fields = {"start_scene": {"name": "Again"}, "call_rest": {"full": True}}.get(type, {})
            state = table.state
            over = {"end_scene": not state.scene, "end_session": not state.in_session}
            if not over.get(type):
                table.send(GM, {"type": type, **fields}, dice)


@pytest.mark.parametrize("seed", range(3))
def test_an_invented_playbook_can_be_built_and_played(seed):
    rng = random.Random(seed)
    homebrew = wild_homebrew(rng)
    builder = MemoryTable(GAME, lambda play: setattr(play.state, "homebrew", homebrew))
    builder.do(ONE, "edit_build", playbook="ghost")
    builder.do(ONE, "suggest_build")
    builder.do(ONE, "finish_build")
    assert "(homebrew)" in builder.view(ONE)["sheets"][0]["billing"]
    books = [homebrew.playbooks["ghost"]] * 2 + [built_in().playbooks["rival"]]
    table = random_party(rng, books, 0, homebrew)
    assert play_a_while(table, seed, 50)["roll"]
    go_through_the_evening(table)


def wild_moves(rng):
    """New moves and changes to the five, each with every invented gain that the checks allow."""
    definitions, base, moves = schema_of(MoveRule)["$defs"], built_in(), {}
    gain = definitions["MoveChoice"]["properties"]["gains"]["items"]

    def allowed(id, fields):
        move = shaped(MoveRule, fields)
        if not isinstance(move, MoveRule):
            return None
        rules = OwnRules(numbers=base.numbers, moves=moves | {id: move})
        return None if mistakes_in(Homebrew(), rules) else move

    for id in [*rng.sample([*base.rules.moves], 3), "m1", "m2", "m3", "m4"]:
        was, partial = base.rules.moves.get(id), rng.randint(1, 14)
        fields = {
            "name": f"<b>{id}</b> {{0}}",
            **dict.fromkeys(["trigger", "miss", "partial", "full"], "<b>{0}</b> 霊"),
            **rng.choice([{}, *({"stat": stat} for stat in STATS)]),
            **rng.choice([{}, {}, {}, {}, {"off": True}, {"playbook": "demon"}]),
            **{f"{tier}_picks": rng.randint(tier == "full", 3) for tier in TIERS},
            "aim": was.aim if was else rng.choice(["nobody", "ally", "npc", "anyone"]),
            "partial_at": partial,
            "full_at": partial + rng.randint(1, 6),
            "choices": [{"text": f"<b>{n}</b>"} for n in range(3)],
        }
        for _ in range(24):
            grown = deepcopy(fields)
            places = [
                *((grown, f"{t}_gains") for t in TIERS),
                *((c, "gains") for c in grown["choices"]),
            ]
            owner, key = rng.choice(places)
            owner.setdefault(key, []).append(invented(rng, gain, definitions))
            fields = grown if allowed(id, grown) else fields
        moves[id] = allowed(id, fields)
    return OwnRules(numbers=base.numbers, moves=moves)


def test_invented_moves_are_written_read_back_drawn_and_played():
    asked, books = set(), [built_in().playbooks[id] for id in ("demon", "kid", "rival")]

    def check(table):
        asked.update(
            (p.kind, getattr(p, "rolled", "")[:1] == "m") for p in table.state.prompts.values()
        )

    wanted = {(k, new) for k in ("roll", "missed", "taking", "choosing") for new in (True, False)}
    for seed in range(20):
        rng = random.Random(seed)
        rules = wild_moves(rng)
        homebrew = with_file(Homebrew(), "wild.toml", rules_text(rules))
        assert homebrew.rules == rules
        table = watched(random_party(rng, books, 2, homebrew))
        play_randomly(table, seed, 120, weights=WEIGHTS, check=check)
        assert "<b>m" in str(GAME.rulebook(table.sight(ONE)))
        go_through_the_evening(table)
        if seed and asked >= wanted:
            break
    assert asked >= wanted


def test_triggers_that_pile_things_up_stop_at_the_tables_limits():
    gains = [
        '{ gain = "scene_power", die = 12 }',
        '{ gain = "free_invokes", aspect = "chains", amount = 10 }',
        '{ gain = "boon", stacks = true, until = "adventure", change = { action_steps = 5, '
        "stat_steps = 5, bonus = 12, penalty = 12, damage = 25 } }",
    ]
    flood = f'{{ effect = "trigger", on = "full_rest", gains = [{", ".join(gains * 3)}] }},'
    effects = f'effects = [{{ effect = "aspect", id = "chains", text = "Chains" }}, {flood * 4}'
    homebrew = with_file(Homebrew(), "", edited(GHOST, "effects = [", effects))
    table = random_party(random.Random(0), [homebrew.playbooks["ghost"]], 0, homebrew)
    go_through_the_evening(table)
    for _ in range(5):
        table.do(GM, "call_rest", full=True)
    (ghost,) = table.state.characters.values()
    assert (len(ghost.powers), len(ghost.boons)) == (60, 40)
    foe = table.do(GM, "add_npc", name="Imp").made[0]
    roll = {"type": "roll", "character": ghost.id, "move": "strike", "target": foe}
    table.send(GM, roll, RandomDice(0))
    table.answer(GM, "avoid")
    assert table.state.npcs[foe].damage == 600
